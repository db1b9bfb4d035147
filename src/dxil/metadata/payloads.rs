//! Reads and writes `!dx.dxrPayloadAnnotations`.

use super::{PAYLOADS, annotation_tag, field_tag};
use crate::dxil::PayloadAccess;
use crate::llvm::{ConstKind, MetadataId, Module, TypeId};

/// Each payload of a valid module, with the access to each of its fields.
pub(crate) fn read_payloads(module: &Module) -> impl Iterator<Item = (TypeId, Vec<PayloadAccess>)> {
    let access = |&field: &Option<MetadataId>| {
        let word = field.and_then(|field| module.as_int((*module.as_tuple(field)?.last()?)?));
        word.map_or(PayloadAccess::empty(), |word| PayloadAccess::from_bits_truncate(word as u32))
    };
    module.named_metadata(PAYLOADS).iter().filter_map(move |&node| {
        let &[_, subject, fields] = module.as_tuple(node)?.first_chunk()?;
        Some((module.type_of(module.as_value(subject?)?), module.as_tuple(fields?)?.iter().map(access).collect()))
    })
}

/// Each payload is a struct, with the access to each of its fields.
pub(crate) fn write_payloads<'a>(module: &mut Module, payloads: impl Iterator<Item = (TypeId, &'a [PayloadAccess])>) {
    let mut nodes = Vec::new();
    for (ty, accesses) in payloads {
        let field = |access: &PayloadAccess| {
            let words = [field_tag::PAYLOAD_ACCESS, access.bits()].map(|word| Some(module.md_i32(word)));
            Some(module.md_tuple(&words))
        };
        let fields: Vec<_> = accesses.iter().map(field).collect();
        let subject = module.constants.intern(ty, ConstKind::Undef);
        let operands = [module.md_i32(annotation_tag::STRUCTS), module.md_constant(subject), module.md_tuple(&fields)];
        nodes.push(module.md_tuple(&operands.map(Some)));
    }
    if !nodes.is_empty() {
        module.add_named_metadata(PAYLOADS, nodes);
    }
}
