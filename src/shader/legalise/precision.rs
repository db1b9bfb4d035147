//! Finds whether a finished shader needs the flag for native 16-bit types. Some runtimes refuse a shader with that flag on
//! a device without those types, even if it uses none.

use crate::dxil::{Program, SignatureKind};
use crate::shader::Live;
use crate::shader::ir::*;

/// Whether the code or the interface has a 16-bit type.
pub(super) fn has_16_bit_types(shader: &Shader, functions: &[Live], program: &Program) -> bool {
    let signatures =
        program.entries.iter().flat_map(|entry| SignatureKind::ALL.iter().map(|&kind| &entry.signatures[kind]));
    let declared = shader.slots.items().iter().filter_map(|slot| slot.declared.as_ref());
    signatures.flatten().any(|element| element.component.is_16_bit())
        || declared.flat_map(|declared| &declared.leaves).any(|leaf| leaf.ty.bits() == 16)
        || functions.iter().any(|function| function.insts.ids().any(|value| needs_flag(shader, function, value)))
}

fn needs_flag(shader: &Shader, function: &Live, value: Value) -> bool {
    let Inst { kind, ty, block, .. } = function[value];
    let is_argument = kind.is(Kind::Param) && block == BlockId::ENTRY;
    (function.is_live(value) || is_argument)
        && match kind {
            // An import may use them, and a linked shader gets the flag of its entry point's library.
            Kind::Call(_) => true,
            Kind::Handle { resource, .. } => shader.resources[resource].has_16_bit_data(),
            Kind::Op(_, overload) => overload.bits() == 16,
            _ => ty.bits() == 16,
        }
}
