//! The types of the data in buffers.

use std::fmt;
use std::sync::Arc;

use hashbrown::HashMap;

use crate::diagnostic::{Fixed, Result};
use crate::dxil::{ComponentType, DataMember, DataType, DataTypeId, DataTypes, Dimensions, in_whole_rows, struct_name};

/// A type as it lies in one kind of buffer. It displays as HLSL writes it, such as `row_major float3x4[2]`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TypeInfo {
    /// What it is, or what the innermost elements of an array are. So for the next five fields.
    pub class: TypeClass,
    /// The type of its scalars; `None` for a struct.
    pub component: Option<ComponentType>,
    /// Whether a 16-bit component stands for `min16float` or its kin, and takes 4 bytes.
    pub is_minimum_precision: bool,
    /// 1 for all but a matrix.
    pub rows: u32,
    /// Of a matrix, or the length of a vector. Otherwise 1.
    pub columns: u32,
    /// Of a struct.
    pub structure: Option<Arc<StructInfo>>,
    /// The lengths of an array, from the outside in. Empty for other types.
    pub array_lengths: Vec<u32>,
    /// The bytes from one of an array's innermost elements to the next.
    pub array_stride: Option<u32>,
}

/// The kinds of types that are no arrays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TypeClass {
    /// One number.
    Scalar,
    /// Numbers side by side.
    Vector,
    /// A matrix that is stored row by row.
    RowMajorMatrix,
    /// A matrix that is stored column by column.
    ColumnMajorMatrix,
    /// Members.
    Struct,
}

/// A struct.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StructInfo {
    /// With its namespaces and template arguments. Empty for the variables of a buffer.
    pub name: String,
    /// The name in the module, such as `hostlayout.struct.Light`.
    pub llvm_name: String,
    /// In the order of their declaration. A base comes first, under the name of its type.
    pub members: Vec<MemberInfo>,
}

/// A variable of a constant or texture buffer, or a member of a struct.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MemberInfo {
    /// Empty for a word of bit-fields.
    pub name: String,
    /// In bytes, from the start of the buffer or struct that holds it.
    pub offset: u32,
    /// In bytes. In a constant buffer, the padding after its last scalar does not count.
    pub size: u32,
    /// Its type.
    pub ty: TypeInfo,
    /// Whether the shader may read a variable; `None` for a member of a struct, which nothing records.
    pub is_used: Option<bool>,
    /// The bit-fields that share this word.
    pub bit_fields: Vec<BitFieldInfo>,
}

/// A bit-field.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BitFieldInfo {
    /// Empty for one that only takes room.
    pub name: String,
    /// The type as which it is read.
    pub component: ComponentType,
    /// In bits, from the lowest of its word.
    pub offset: u32,
    /// In bits.
    pub width: u32,
}

impl TypeInfo {
    /// The members of a struct, or of the elements of an array of structs.
    pub fn members(&self) -> &[MemberInfo] {
        self.structure.as_ref().map_or(&[], |structure| &structure.members)
    }

    /// HLSL's name for the type, or for an array's innermost elements: `uint`, `float3x4` or `Light`.
    pub fn name(&self) -> String {
        let scalar = self.component.map_or("", |component| scalar_name(component, self.is_minimum_precision));
        match (&self.structure, self.class) {
            (Some(structure), _) => structure.name.clone(),
            (None, TypeClass::Vector) if self.columns > 4 => format!("vector<{scalar}, {}>", self.columns),
            (None, TypeClass::Vector) => format!("{scalar}{}", self.columns),
            (None, TypeClass::Scalar) => scalar.to_owned(),
            (None, _) => format!("{scalar}{}x{}", self.rows, self.columns),
        }
    }
}

impl fmt::Display for TypeInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let order = if self.class == TypeClass::RowMajorMatrix { "row_major " } else { "" };
        write!(f, "{order}{}", self.name())?;
        self.array_lengths.iter().try_for_each(|len| write!(f, "[{len}]"))
    }
}

fn scalar_name(component: ComponentType, is_minimum_precision: bool) -> &'static str {
    use ComponentType::*;
    let by_precision = |minimum, exact| if is_minimum_precision { minimum } else { exact };
    match component {
        Invalid => "void",
        I1 => "bool",
        I16 => by_precision("min16int", "int16_t"),
        U16 => by_precision("min16uint", "uint16_t"),
        I32 => "int",
        U32 => "uint",
        I64 => "int64_t",
        U64 => "uint64_t",
        F16 | SNormF16 | UNormF16 => by_precision("min16float", "float16_t"),
        F32 | SNormF32 | UNormF32 => "float",
        F64 | SNormF64 | UNormF64 => "double",
        PackedS8x32 => "int8_t4_packed",
        PackedU8x32 => "uint8_t4_packed",
    }
}

/// Where a struct lies.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Layout {
    /// It is the whole of a constant or texture buffer.
    Variables,
    /// Inside one of those.
    Rows,
    /// In a structured buffer.
    Packed,
}

/// A struct, and how much it spells out to: one for each member at any depth, and more for long names.
#[derive(Clone)]
struct Weighed {
    structure: Arc<StructInfo>,
    weight: usize,
}

/// Structs share their parts. The total weight is bounded, so that callers can walk every member without care.
pub(super) struct TypeReader<'a> {
    table: &'a DataTypes,
    known: HashMap<(DataTypeId, Layout), Weighed>,
    weight: usize,
}

impl<'a> TypeReader<'a> {
    /// As many bytes of a name weigh as much as a member.
    const NAME_BYTES: usize = 256;

    pub(super) fn new(table: &'a DataTypes) -> Self {
        Self { table, known: HashMap::new(), weight: 0 }
    }

    pub(super) fn content(&mut self, mut id: DataTypeId, layout: Layout) -> Result<TypeInfo> {
        let table = self.table;
        let mut ty = TypeInfo {
            class: TypeClass::Struct,
            component: None,
            is_minimum_precision: false,
            rows: 1,
            columns: 1,
            structure: None,
            array_lengths: Vec::new(),
            array_stride: None,
        };
        while let DataType::Array { element, len } = table[id] {
            let extent = table.extent(element);
            let in_rows = in_whole_rows(extent.in_rows);
            ty.array_lengths.push(len);
            ty.array_stride = Some(if layout == Layout::Packed { extent.packed } else { in_rows });
            id = element;
        }
        let DataType::Numbers { component, dimensions } = table[id] else {
            return Ok(TypeInfo { structure: Some(self.structure(id, layout)?), ..ty });
        };
        ty.component = Some(component);
        ty.is_minimum_precision = component.is_16_bit() && table.has_minimum_precision;
        Ok(match dimensions {
            Dimensions::Scalar => TypeInfo { class: TypeClass::Scalar, ..ty },
            Dimensions::Vector(columns) => TypeInfo { class: TypeClass::Vector, columns, ..ty },
            Dimensions::Matrix { rows, columns, is_row_major } => {
                let class = if is_row_major { TypeClass::RowMajorMatrix } else { TypeClass::ColumnMajorMatrix };
                TypeInfo { class, rows, columns, ..ty }
            }
        })
    }

    fn structure(&mut self, id: DataTypeId, layout: Layout) -> Result<Arc<StructInfo>> {
        if let Some(Weighed { structure, weight }) = self.known.get(&(id, layout)).cloned() {
            return self.add_weight(weight).map(|()| structure);
        }
        let table = self.table;
        let weight_before = self.weight;
        let llvm_name = match table[id] {
            DataType::Struct { name, .. } if layout != Layout::Variables => self.text(&table[name])?,
            _ => String::new(),
        };
        let members = table.members(id).iter().zip(table.packed_offsets(id));
        let members = members.map(|(member, packed)| self.member(member, packed, layout)).collect::<Result<_>>()?;
        let structure = Arc::new(StructInfo { name: struct_name(&llvm_name).to_owned(), llvm_name, members });
        self.known.insert((id, layout), Weighed { structure: structure.clone(), weight: self.weight - weight_before });
        Ok(structure)
    }

    fn member(&mut self, member: &DataMember, packed_offset: u32, layout: Layout) -> Result<MemberInfo> {
        let table = self.table;
        let extent = table.extent(member.ty);
        let is_packed = layout == Layout::Packed;
        let mut bit_fields = Vec::new();
        for part in &table[member.bit_fields] {
            let name = self.text(&table[part.name])?;
            bit_fields.push(BitFieldInfo { name, component: part.component, offset: part.offset, width: part.width });
        }
        let ty = self.content(member.ty, if is_packed { layout } else { Layout::Rows })?;
        self.add_weight(1 + bit_fields.len() + ty.array_lengths.len())?;
        Ok(MemberInfo {
            name: self.text(&table[member.name])?,
            offset: if is_packed { packed_offset } else { member.offset },
            size: if is_packed { extent.packed } else { extent.in_rows },
            ty,
            is_used: (layout == Layout::Variables).then_some(member.may_be_read),
            bit_fields,
        })
    }

    fn text(&mut self, name: &[u8]) -> Result<String> {
        self.add_weight(name.len() / Self::NAME_BYTES).map(|()| String::from_utf8_lossy(name).into_owned())
    }

    fn add_weight(&mut self, weight: usize) -> Result<()> {
        self.weight += weight;
        Fixed::REFLECTED_MEMBERS.check(self.weight)
    }
}
