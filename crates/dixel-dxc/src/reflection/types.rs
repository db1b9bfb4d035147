//! `ID3D12ShaderReflectionType`.

use std::ffi::{CString, c_char};
use std::ptr;

use dixel::{BitFieldInfo, ComponentType, MemberInfo, TypeClass, TypeInfo};

use super::{Pointer, c_string, invalid};
use crate::com::{Member, NarrowText, Out, Result, Slot, slots};

/// `D3D_SHADER_VARIABLE_CLASS`.
mod class {
    pub const SCALAR: u32 = 0;
    pub const VECTOR: u32 = 1;
    pub const MATRIX_ROWS: u32 = 2;
    pub const MATRIX_COLUMNS: u32 = 3;
    pub const STRUCT: u32 = 5;
    pub const BIT_FIELD: u32 = 8;
}

const VOID: u32 = 0;
const S_FALSE: u32 = 1;

/// `D3D12_SHADER_TYPE_DESC`.
#[repr(C)]
struct Description {
    shape: Shape,
    name: *const c_char,
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct Shape {
    class: u32,
    scalar: u32,
    rows: u32,
    /// Of a struct: how many scalars it has. Of a bit-field: its width.
    columns: u32,
    /// Of all dimensions together; 0 if it is no array.
    pub elements: u32,
    members: u32,
    offset: u32,
}

/// The default is what a structured buffer's element has in a container without reflection.
#[derive(Default)]
pub(super) struct Type {
    pub shape: Shape,
    name: Option<CString>,
    fields: Vec<Field>,
}

struct Field {
    name: CString,
    ty: Member<Type>,
}

impl Type {
    const SLOTS: &[Slot<Self>] = slots![
        Self::get_desc,
        Self::get_member_type_by_index,
        Self::get_member_type_by_name,
        Self::get_member_type_name,
        Self::compare,  // IsEqual
        Self::no_class, // GetSubType
        Self::no_class, // GetBaseClass
        Self::get_num_interfaces,
        Self::get_interface_by_index,
        Self::compare, // IsOfType
        Self::compare, // ImplementsInterface
    ];

    /// `offset` is from the start of the struct that holds it.
    pub(super) fn new(info: &TypeInfo, offset: u32) -> Self {
        let fields: Vec<_> = info.members().iter().map(Field::new).collect();
        let class = match info.class {
            TypeClass::Scalar => class::SCALAR,
            TypeClass::Vector => class::VECTOR,
            TypeClass::RowMajorMatrix => class::MATRIX_ROWS,
            TypeClass::ColumnMajorMatrix => class::MATRIX_COLUMNS,
            _ => class::STRUCT,
        };
        let shape = Shape {
            class,
            scalar: scalar_type(info),
            rows: info.rows,
            columns: if class == class::STRUCT { count_scalars(&fields) } else { info.columns },
            elements: info.array_lengths.iter().copied().reduce(u32::wrapping_mul).unwrap_or(0),
            members: fields.len() as u32,
            offset,
        };
        Self { shape, name: Some(c_string(&name(info))), fields }
    }

    pub(super) fn into_member(self) -> Member<Self> {
        Member::new(Self::SLOTS, self)
    }

    /// Bit-fields are members of their word. Their offsets count only the bit-fields that are listed.
    fn add_bit_fields(&mut self, parts: &[BitFieldInfo]) {
        let mut offset = 0u32;
        for part in parts {
            let shape = Shape { class: class::BIT_FIELD, columns: part.width, members: 0, offset, ..self.shape };
            let ty = Self { shape, name: self.name.clone(), fields: Vec::new() };
            self.fields.push(Field { name: c_string(&part.name), ty: ty.into_member() });
            offset = offset.wrapping_add(part.width);
        }
        self.shape.members = self.fields.len() as u32;
    }

    fn get_desc(&self, out: Out<Description>) -> Result {
        out.set(Description { shape: self.shape, name: self.name.as_ref().map_or(ptr::null(), |name| name.as_ptr()) })
    }

    fn get_member_type_by_index(&self, index: u32) -> Pointer {
        self.fields.get(index as usize).map_or_else(invalid::ty, |field| field.ty.pointer())
    }

    /// Unlike the other look-ups, it gives a null pointer for a name that is not there.
    fn get_member_type_by_name(&self, name: NarrowText) -> Pointer {
        let found = name.get().ok().and_then(|name| self.fields.iter().find(|field| *field.name == *name));
        found.map_or(ptr::null(), |field| field.ty.pointer())
    }

    fn get_member_type_name(&self, index: u32) -> *const c_char {
        self.fields.get(index as usize).map_or(ptr::null(), |field| field.name.as_ptr())
    }

    // The rest serves FXC's classes and interfaces, which DXIL lacks.

    fn compare(&self, _other: Pointer) -> u32 {
        S_FALSE
    }

    fn no_class(&self) -> Pointer {
        ptr::null()
    }

    fn get_num_interfaces(&self) -> u32 {
        0
    }

    fn get_interface_by_index(&self, _index: u32) -> Pointer {
        ptr::null()
    }
}

impl Field {
    fn new(member: &MemberInfo) -> Self {
        let mut ty = Type::new(&member.ty, member.offset);
        ty.add_bit_fields(&member.bit_fields);
        Self { name: c_string(&member.name), ty: ty.into_member() }
    }
}

/// An empty struct counts as one scalar, but only in an array.
fn count_scalars(fields: &[Field]) -> u32 {
    let shapes = fields.iter().map(|field| field.ty.shape).filter(|shape| shape.columns != 0 || shape.elements != 0);
    let scalars = |shape: Shape| shape.columns.max(1).wrapping_mul(shape.rows).wrapping_mul(shape.elements.max(1));
    shapes.map(scalars).fold(0, u32::wrapping_add)
}

/// `D3D_SHADER_VARIABLE_TYPE`.
fn scalar_type(info: &TypeInfo) -> u32 {
    use ComponentType::*;
    let by_precision = |minimum, exact| if info.is_minimum_precision { minimum } else { exact };
    match info.component {
        Some(I1) => 1,
        Some(I32) => 2,
        Some(F32 | SNormF32 | UNormF32) => 3,
        Some(U32) => 19,
        Some(F64 | SNormF64 | UNormF64) => 39,
        Some(F16 | SNormF16 | UNormF16) => by_precision(54, 60),
        Some(I16) => by_precision(56, 58),
        Some(U16) => by_precision(57, 59),
        Some(I64) => 61,
        Some(U64) => 62,
        _ => VOID,
    }
}

fn name(info: &TypeInfo) -> String {
    if let Some(structure) = &info.structure {
        // DXC trims the letters of these prefixes, and not the prefixes, so its `struct.test` is `est`.
        let prefixes = ["dx.alignment.legacy.", "hostlayout.", "struct."];
        let trim = |name: &'_ str, prefix: &str| name.trim_start_matches(|letter| prefix.contains(letter)).to_owned();
        return prefixes.into_iter().fold(structure.llvm_name.clone(), |name, prefix| trim(&name, prefix));
    }
    match (info.class, info.component) {
        (TypeClass::Scalar, Some(ComponentType::U32)) => "dword".to_owned(),
        (TypeClass::Scalar, _) if scalar_type(info) == VOID => String::new(),
        _ => info.name(),
    }
}
