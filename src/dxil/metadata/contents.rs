//! Reads the source's types of buffers back from LLVM's structs and their annotations.

use hashbrown::HashMap;

use super::annotations::{FieldAnnotation, StructAnnotations, read_known_annotations};
use super::reader::{Read, Reader};
use crate::diagnostic::Result;
use crate::dxil::{
    DataBitField, DataMember, DataType, DataTypeId, DataTypes, Dimensions, Program, Reads, Resource, ResourceKind,
    ShaderFlags,
};
use crate::llvm::{Module, Type, TypeId};

/// What a module says of the type of one resource.
#[derive(Clone, Debug, Default)]
pub(crate) struct Content {
    /// A structured buffer's element, or a struct of the variables of a constant or texture buffer.
    pub ty: Option<DataTypeId>,
    /// Those of an array of resources, from the outside in.
    pub array_lengths: Vec<u32>,
    /// Of a texel that is a scalar or a vector.
    pub lanes: Option<u32>,
}

/// One for each of the program's resources, in the order of [`Resources::iter`](crate::dxil::Resources::iter).
pub(crate) fn read_contents(module: &Module, program: &Program, table: &mut DataTypes) -> Result<Vec<Content>> {
    let annotations = read_known_annotations(module, program.target).map_err(|fault| fault.diagnostic)?;
    table.has_minimum_precision = !program.flags.contains(ShaderFlags::NATIVE_LOW_PRECISION);
    let mut reader = Reader::new(module);
    reader.subject = super::TYPES;
    // Before validator 1.5, only the code shows which variables are read.
    let reads = (!program.target.has_validator(5) && !module.insts.is_empty()).then(|| Reads::new(module, program));
    let mut contents = ContentReader { reader, annotations: &annotations, table, known: HashMap::new(), reads };
    let all: Read<_> = program.resources.iter().map(|resource| contents.resource(resource)).collect();
    all.map_err(|fault| fault.diagnostic)
}

struct ContentReader<'a> {
    reader: Reader<'a>,
    annotations: &'a StructAnnotations,
    table: &'a mut DataTypes,
    known: HashMap<TypeId, DataTypeId>,
    reads: Option<Reads>,
}

impl ContentReader<'_> {
    fn resource(&mut self, resource: &Resource) -> Read<Content> {
        let module = self.reader.module;
        let Some(declared) = resource.declared_type(module) else { return Ok(Content::default()) };
        let (object, mut array_lengths) = without_arrays(module, declared);
        array_lengths.iter_mut().filter(|len| **len == 0).for_each(|len| *len = Resource::UNBOUNDED);
        let ty = match (self.annotations.get(&object), resource.element_type(module)) {
            (Some(_), _) if resource.ty.kind.has_variables() => Some(self.variables(resource, object)?),
            (Some(annotation), Some(element)) if resource.ty.kind == ResourceKind::StructuredBuffer => {
                Some(self.field(element, &annotation.fields.first().copied().unwrap_or_default())?)
            }
            _ => None,
        };
        let texel = resource.element_type(module).filter(|_| resource.ty.kind.is_typed());
        let lanes = texel.and_then(|texel| match module[texel] {
            Type::Vector { len, .. } => Some(len),
            Type::Int(_) | Type::Float(_) => Some(1),
            _ => None,
        });
        Ok(Content { ty, array_lengths, lanes })
    }

    fn variables(&mut self, resource: &Resource, object: TypeId) -> Read<DataTypeId> {
        let mut variables = self.members(object)?;
        let is_alone = variables.len() == 1;
        for (variable, annotation) in variables.iter_mut().zip(&self.annotations[&object].fields) {
            let buffer = (resource.ty.class, resource.id as usize);
            let is_read =
                self.reads.as_ref().map_or(annotation.is_used, |reads| reads.has(buffer, variable, self.table));
            variable.may_be_read = is_alone || is_read;
        }
        Ok(self.table.add_struct("", &variables))
    }

    /// A struct without an annotation has none.
    fn members(&mut self, ty: TypeId) -> Read<Vec<DataMember>> {
        let fields = self.reader.module.types.fields(ty).unwrap_or_default();
        let annotations = self.annotations.get(&ty).map_or(&[][..], |annotation| &annotation.fields);
        let mut members = Vec::new();
        for (&field, annotation) in fields.iter().zip(self.reader.spend(annotations, size_of::<DataMember>())?) {
            let part = self.field(field, annotation)?;
            let member = self.table.member(&self.name(annotation)?, part, annotation.offset.unwrap_or(0));
            let bit_fields = self.bit_fields(annotation)?;
            members.push(DataMember { bit_fields: self.table.add_bit_fields(&bit_fields), ..member });
        }
        Ok(members)
    }

    fn name(&self, annotation: &FieldAnnotation) -> Read<String> {
        annotation.name.map_or(Ok(String::new()), |name| self.reader.text(Some(name)))
    }

    fn bit_fields(&mut self, word: &FieldAnnotation) -> Read<Vec<DataBitField>> {
        let mut parts = Vec::new();
        for &node in self.reader.list(word.bit_fields)? {
            let part = self.reader.field(node)?;
            let name = self.table.add_name(&self.name(&part)?);
            let offset = part.offset.unwrap_or(0);
            parts.push(DataBitField { name, component: part.component, offset, width: part.bit_width });
        }
        Ok(parts)
    }

    /// A vector or a matrix may be spelt with arrays too. Its annotation says how many scalars it has.
    fn field(&mut self, ty: TypeId, annotation: &FieldAnnotation) -> Read<DataTypeId> {
        let module = self.reader.module;
        let (leaf, mut lengths) = without_arrays(module, ty);
        self.reader.spend(&lengths, size_of::<DataType>())?;
        let lanes = if let Type::Vector { len, .. } = module[leaf] { Some(len) } else { None };
        let is_struct = module.types.body(leaf).is_some();
        let element = match annotation.dimensions.or(lanes.map(Dimensions::Vector)) {
            Some(dimensions) => {
                let lines = dimensions.lines();
                let mut scalars = if is_struct { u32::MAX } else { lanes.unwrap_or(1) };
                while scalars < lines.count.saturating_mul(lines.len)
                    && let Some(len) = lengths.pop()
                {
                    scalars = scalars.saturating_mul(len);
                }
                self.table.numbers(annotation.component, dimensions)
            }
            None if is_struct => self.structure(leaf)?,
            None => self.table.numbers(annotation.component, Dimensions::Scalar),
        };
        Ok(lengths.into_iter().rfold(element, |element, len| self.table.array(element, len)))
    }

    fn structure(&mut self, ty: TypeId) -> Read<DataTypeId> {
        if let Some(&known) = self.known.get(&ty) {
            return Ok(known);
        }
        let module = self.reader.module;
        let name = if let Type::Named(id) = module[ty] { module.text(module[id].name) } else { "".into() };
        let members = self.members(ty)?;
        let described = self.table.add_llvm_struct(&[&name], &members);
        self.known.insert(ty, described);
        Ok(described)
    }
}

/// The innermost element, and the lengths around it from the outside in.
fn without_arrays(module: &Module, mut ty: TypeId) -> (TypeId, Vec<u32>) {
    let mut lengths = Vec::new();
    while let Type::Array { element, len } = module[ty] {
        lengths.push(len.try_into().unwrap_or(u32::MAX));
        ty = element;
    }
    (ty, lengths)
}
