//! Reads what a compiler notes about HLSL's types and functions. Only what it says of structs is kept.

use hashbrown::HashMap;

use super::reader::{Fault, Operand, Read, Reader};
use super::{PAYLOADS, TYPES, annotation_tag, field_tag, matrix_order, template_tag};
use crate::dxil::{ComponentType, Dimensions};
use crate::llvm::{Module, Type, TypeId};
use crate::target::Target;

/// Whether each of four stages reads and writes a payload's field.
const PAYLOAD_ACCESS_BITS: u32 = crate::dxil::PayloadAccess::all().bits();

/// A struct as a constant buffer lays it out.
#[derive(Clone, Debug)]
pub(crate) struct StructAnnotation {
    pub size: u32,
    /// Empty for a struct without size.
    pub fields: Vec<FieldAnnotation>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FieldAnnotation {
    pub offset: Option<u32>,
    pub component: ComponentType,
    /// Of a matrix, and from DXC 1.7 of a vector.
    pub dimensions: Option<Dimensions>,
    pub name: Operand,
    pub is_used: bool,
    /// A tuple with the annotation of each bit-field in this word.
    pub bit_fields: Operand,
    pub bit_width: u32,
}

impl FieldAnnotation {
    /// A matrix's registers, and the components in each.
    pub(crate) fn matrix(&self) -> Option<(u32, u32)> {
        let lines = self.dimensions.filter(|found| matches!(found, Dimensions::Matrix { .. }))?.lines();
        Some((lines.count, lines.len))
    }
}

pub(crate) type StructAnnotations = HashMap<TypeId, StructAnnotation>;

/// The annotations of structs, or the first fault in any annotation.
pub(crate) fn read_annotations(module: &Module, target: Target) -> Result<StructAnnotations, Fault> {
    let mut reader = Reader::new(module);
    let mut structs = HashMap::new();
    reader.subject = TYPES;
    if module.named_metadata(TYPES).len() > 2 {
        return Err(reader.malformed("one node for structs and one for functions"));
    }
    for &node in module.named_metadata(TYPES) {
        reader.annotations(Some(node), target, &mut structs)?;
    }
    reader.subject = PAYLOADS;
    for &node in module.named_metadata(PAYLOADS) {
        reader.payload(Some(node), target)?;
    }
    reader.faults.into_iter().next().map_or(Ok(structs), Err)
}

/// The annotations of structs, less the tags that later compilers have added.
pub(super) fn read_known_annotations(module: &Module, target: Target) -> Result<StructAnnotations, Fault> {
    let mut reader = Reader::new(module);
    let mut structs = HashMap::new();
    reader.subject = TYPES;
    module.named_metadata(TYPES).iter().try_for_each(|&node| reader.annotations(Some(node), target, &mut structs))?;
    Ok(structs)
}

impl Reader<'_> {
    /// A tag, then pairs of a subject and its annotation.
    fn annotations(&mut self, node: Operand, target: Target, structs: &mut StructAnnotations) -> Read<()> {
        let [tag] = self.leading(node)?;
        let operands = self.tuple(node)?;
        let tag = self.word(tag)?;
        let (pairs, rest) = operands[1..].as_chunks();
        if !rest.is_empty() || target.has_dxil(2) && pairs.is_empty() {
            return Err(self.malformed("pairs after the tag"));
        }
        if tag > annotation_tag::FUNCTIONS && target.has_dxil(2) {
            self.unknown_tag(tag);
        }
        for &[subject, annotation] in pairs {
            if tag == annotation_tag::STRUCTS {
                let (ty, fields) = self.annotated_struct(subject)?;
                structs.insert(ty, self.struct_annotation(annotation, fields)?);
            } else {
                self.function_annotation(subject, annotation)?;
            }
        }
        Ok(())
    }

    /// The type of a constant that stands for a struct, and how many fields it has.
    fn annotated_struct(&self, node: Operand) -> Read<(TypeId, usize)> {
        let ty = self.module[self.constant(node)?].ty;
        Ok((ty, self.module.types.fields(ty).ok_or_else(|| self.malformed("a struct"))?.len()))
    }

    fn struct_annotation(&mut self, node: Operand, count: usize) -> Read<StructAnnotation> {
        let [size] = self.leading(node)?;
        let operands = self.tuple(node)?;
        let (fields, extras) = match operands[1..].split_at_checked(count) {
            _ if operands.len() == 1 => (&[][..], None),
            Some((fields, [])) => (fields, None),
            Some((fields, &[extras])) => (fields, extras),
            _ => return Err(self.malformed("an annotation for each field")),
        };
        for (tag, arguments) in self.tagged(extras.filter(|&extras| self.module.as_tuple(extras).is_some()))? {
            match tag {
                template_tag::ARGUMENTS => {
                    self.tuple(arguments)?.iter().try_for_each(|&one| self.template_argument(one))?
                }
                _ => self.unknown_tag(tag),
            }
        }
        let size = self.word(size)?;
        let mut fields = fields.iter().map(|&field| self.field(field)).collect::<Read<Vec<_>>>()?;
        fields.retain(|_| size > 0);
        Ok(StructAnnotation { size, fields })
    }

    fn template_argument(&mut self, node: Operand) -> Read<()> {
        let [tag, value] = self.fields(node)?;
        match self.word(tag)? {
            template_tag::TYPE => drop(self.constant(value)?),
            template_tag::INTEGER => drop(self.int(value)?),
            tag => self.unknown_tag(tag),
        }
        Ok(())
    }

    pub(super) fn field(&mut self, node: Operand) -> Read<FieldAnnotation> {
        let mut field = FieldAnnotation::default();
        self.tuple(node)?;
        for (tag, value) in self.tagged(node)? {
            match tag {
                field_tag::OFFSET => field.offset = Some(self.word(value)?),
                field_tag::COMPONENT => {
                    field.component = ComponentType::from_code(self.int(value)?).unwrap_or_default()
                }
                field_tag::MATRIX => {
                    let [rows, columns, orientation] = self.words(self.fields(value)?)?;
                    let is_row_major = orientation != matrix_order::COLUMN_MAJOR;
                    field.dimensions = Some(Dimensions::Matrix { rows, columns, is_row_major });
                }
                field_tag::VECTOR_SIZE => {
                    let len = Some(self.word(value)?).filter(|&len| len != 0);
                    field.dimensions = field.dimensions.or(len.map(Dimensions::Vector));
                }
                field_tag::NAME => field.name = self.text(value).map(|_| value)?,
                field_tag::IS_USED => field.is_used = self.int(value)? != 0,
                field_tag::BIT_FIELDS => field.bit_fields = self.tuple(value).map(|_| value)?,
                field_tag::BIT_WIDTH => field.bit_width = self.word(value)?,
                field_tag::SEMANTIC => drop(self.text(value)?),
                field_tag::RESOURCE => drop(self.constant(value)?),
                field_tag::INTERPOLATION | field_tag::PRECISE => drop(self.int(value)?),
                _ => self.unknown_tag(tag),
            }
        }
        Ok(field)
    }

    /// The result, then each parameter, has a qualifier, the annotation of a field, and semantic indices.
    fn function_annotation(&mut self, function: Operand, node: Operand) -> Read<()> {
        let signature = self.module[self.function(function)?].header.ty;
        let params = self.tuple(node)?;
        if !matches!(self.module[signature], Type::Function { params: types, .. } if types.len() + 1 == params.len()) {
            return Err(self.malformed("an annotation for the result and for each parameter"));
        }
        for &param in params {
            let [qualifier, field, indices] = self.fields(param)?;
            self.field(field)?;
            self.tuple(indices)?.iter().chain([&qualifier]).try_for_each(|&number| self.int(number).map(drop))?;
        }
        Ok(())
    }

    fn payload(&mut self, node: Operand, target: Target) -> Read<()> {
        let [tag, subject, fields] = self.leading(node)?;
        let count = self.annotated_struct(subject)?.1;
        let fields = self.tuple(fields)?;
        let is_known = target.has_validator(6) || target.has_model(6);
        if !is_known || self.word(tag)? != annotation_tag::STRUCTS || fields.len() != count {
            return Err(self.malformed("a struct, the accesses to each field, and validator 1.6 or later"));
        }
        for &field in fields {
            for (tag, access) in self.tagged(field)? {
                if tag != field_tag::PAYLOAD_ACCESS || self.word(access)? & !PAYLOAD_ACCESS_BITS != 0 {
                    return Err(self.malformed("the accesses to a field"));
                }
            }
        }
        Ok(())
    }
}
