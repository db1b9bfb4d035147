//! Writes `!dx.dxrPayloadAnnotations`.

use super::{PAYLOADS, annotation_tag, field_tag};
use crate::dxil::PayloadAccess;
use crate::llvm::{ConstKind, Module, TypeId};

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
