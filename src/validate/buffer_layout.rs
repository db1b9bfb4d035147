//! The fields of constant buffers, where the module has annotations that give their offsets.

use std::collections::BTreeMap;

use hashbrown::HashSet;

use super::context::Context;
use super::findings::Findings;
use super::table::*;
use crate::diagnostic::table::RepetitiveMetadata;
use crate::dxil::{FieldAnnotation, Resource, ResourceClass, Rule, StructAnnotations, read_annotations};
use crate::llvm::{Type, TypeId};

const ROW_BYTES: u64 = 16;
/// How many fields a module's buffers may have once arrays of structs are spelled out: 256 of the largest.
const MAX_FIELDS: usize = 4 << 20;

/// The struct of one buffer, also where the resource is an array.
pub(super) fn buffer_struct(cx: &Context, resource: &Resource) -> Option<TypeId> {
    let declared = resource.declared_type(cx.module)?;
    let ty = match cx.module[declared] {
        Type::Array { element, .. } => element,
        _ => Some(declared).filter(|_| resource.range_size == 1)?,
    };
    cx.is_struct(ty).then_some(ty)
}

pub(super) fn check(cx: &Context, findings: &mut Findings) {
    let structs = match read_annotations(cx.module, cx.target) {
        Ok(structs) => structs,
        Err(fault) => return findings.add_fault(fault),
    };
    let mut checked = HashSet::new();
    let mut steps = 0..MAX_FIELDS;
    for resource in &cx.program.resources[ResourceClass::CBuffer] {
        let Some(ty) = buffer_struct(cx, resource).filter(|&ty| structs.contains_key(&ty) && checked.insert(ty)) else {
            continue;
        };
        let mut buffer =
            Buffer { cx, resource, structs: &structs, taken: BTreeMap::new(), steps: &mut steps, findings };
        if buffer.place_struct(ty, 0).is_none() {
            return findings.add_as(Rule::MetaWellFormed, RepetitiveMetadata {}.into(), resource);
        }
    }
}

struct Buffer<'a> {
    cx: &'a Context<'a>,
    resource: &'a Resource,
    structs: &'a StructAnnotations,
    /// From the first byte of each field to the one after it.
    taken: BTreeMap<u64, u64>,
    steps: &'a mut std::ops::Range<usize>,
    findings: &'a mut Findings,
}

impl Buffer<'_> {
    /// `None` once the steps are spent. The limit on the nesting of types bounds the recursion.
    fn place_struct(&mut self, ty: TypeId, base: u64) -> Option<()> {
        self.steps.next()?;
        let annotation = self.structs.get(&ty)?;
        let types = self.cx.module.types.fields(ty)?;
        for (field, &ty) in annotation.fields.iter().zip(types) {
            self.steps.next()?;
            if let Some(offset) = field.offset {
                self.place_field(field, ty, base, offset.into(), annotation.size.into())?;
            }
        }
        Some(())
    }

    fn place_field(&mut self, field: &FieldAnnotation, ty: TypeId, base: u64, offset: u64, room: u64) -> Option<()> {
        let mut element = ty;
        let mut count = 1u64;
        while let Type::Array { element: inner, len } = self.cx.module[element] {
            element = inner;
            count = count.saturating_mul(len);
        }
        let size = self.size(field, element);
        let stride = size.next_multiple_of(ROW_BYTES);
        let whole = stride.saturating_mul(count.saturating_sub(1)).saturating_add(size);
        if element != ty && !offset.is_multiple_of(ROW_BYTES) {
            self.findings.add(SmCBufferArrayOffsetAlignment { offset }, self.resource);
        } else if whole.saturating_add(offset) > room {
            self.findings.add(SmCBufferElementOverflow { offset: base + offset }, self.resource);
        } else if self.structs.contains_key(&element) && size > 0 {
            (0..count).try_for_each(|index| self.place_struct(element, base + offset + index * stride))?;
        } else if whole > 0 {
            self.take(base + offset, whole);
        }
        Some(())
    }

    fn size(&self, field: &FieldAnnotation, ty: TypeId) -> u64 {
        let component = match field.component {
            component if component.is_64_bit() => 8,
            component if component.is_16_bit() && !self.cx.has_minimum_precision() => 2,
            _ => 4,
        };
        match (self.cx.module[ty], self.structs.get(&ty), field.matrix()) {
            (_, Some(annotation), _) => annotation.size.into(),
            (Type::Vector { len, .. }, ..) => component * u64::from(len),
            _ if !self.cx.is_struct(ty) => component,
            (.., Some((rows, columns))) => ROW_BYTES * u64::from(rows.saturating_sub(1)) + 4 * u64::from(columns),
            _ => 0,
        }
    }

    fn take(&mut self, offset: u64, size: u64) {
        match self.taken.range(..offset + size).next_back() {
            Some((&start, &end)) if end > offset => {
                self.findings.add(SmCBufferOffsetOverlap { offset: offset.max(start) }, self.resource);
            }
            _ => drop(self.taken.insert(offset, offset + size)),
        }
    }
}
