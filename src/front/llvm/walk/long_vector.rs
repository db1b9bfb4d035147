//! From model 6.9, a variable with long vectors keeps its type, so that one instruction can load or store a whole vector.
//! `legalise` makes plain bytes of it again if the code reaches into it in another way.

use super::Walk;
use crate::dxil::limits::LONGEST_VECTOR;
use crate::front::llvm::exposed::Pointee;
use crate::llvm::{Module, Type, TypeId};
use crate::shader::SlotId;

impl Walk<'_, '_> {
    pub(super) fn keep_vectors(&mut self, slot: SlotId, ty: TypeId) {
        let shader = &mut *self.cx.b.shader;
        if !shader.target.has_model(9) || !holds_long_vectors(self.module, ty) {
            return;
        }
        // A type that DXIL cannot declare is served as bytes.
        if let Ok(declared) = self.state.exposer.slot(shader, Pointee::Type(ty)) {
            self.cx.shared.work += declared.leaves.len() as u64;
            shader.slots[slot].declared = Some(Box::new(declared));
            shader.slots[slot].only_keeps_vectors = true;
        }
    }
}

/// Whether it is a long vector, or an array or a struct with some directly in it.
fn holds_long_vectors(module: &Module, ty: TypeId) -> bool {
    let is_long = |ty| matches!(module[ty], Type::Vector { len: 5..=LONGEST_VECTOR, .. });
    let is_long_or_array = |ty| is_long(if let Type::Array { element, .. } = module[ty] { element } else { ty });
    let is_plain = |ty| matches!(module[ty], Type::Int(_) | Type::Float(_)) || is_long_or_array(ty);
    match module.types.fields(ty) {
        Some(fields) => {
            fields.iter().all(|&field| is_plain(field)) && fields.iter().any(|&field| is_long_or_array(field))
        }
        None => is_long_or_array(ty),
    }
}
