//! `insertvalue` and `insertelement` in place, where they are the [heir](crate::front::common::heirs) of a large value.

use super::Walk;
use crate::diagnostic::Result;
use crate::front::common::heirs::{Heirs, LEAST_SCALARS};
use crate::llvm::{BlockId, Function, InstId, InstKind, Metadata, Module, Value as Operand};

impl Walk<'_, '_> {
    /// Says whether it has translated the instruction.
    pub(super) fn insert_in_place(&mut self, id: InstId) -> Result<bool> {
        let module = self.module;
        let Some((Operand::Inst(old), new)) = insertion(module, id) else { return Ok(false) };
        let whole = self.state.results[old];
        let function = self.frame.function;
        let heirs = self.state.heirs.entry(function.header.address);
        if whole.len() < LEAST_SCALARS || !heirs.or_insert_with(|| heirs_in(module, function)).is_heir(id, old) {
            return Ok(false);
        }
        let new = self.values(new)?;
        let start = match module[id].kind {
            InstKind::InsertValue { indices, .. } => {
                Some(self.cx.shared.types.member(module[id].ty, &module[indices])?.start)
            }
            InstKind::InsertElement { index, .. } => {
                module.constant_int(index).and_then(|lane| usize::try_from(lane).ok()?.checked_mul(new.len()))
            }
            _ => None,
        };
        let scalars = &mut self.scalars[whole.range()];
        let Some(part) = start.and_then(|start| scalars.get_mut(start..)?.get_mut(..new.len())) else {
            return Ok(false);
        };
        part.copy_from_slice(&new);
        self.state.results[id] = whole;
        Ok(true)
    }
}

/// The whole, and what is put into it.
fn insertion(module: &Module, id: InstId) -> Option<(Operand, Operand)> {
    match module[id].kind {
        InstKind::InsertValue { aggregate, value, .. } => Some((aggregate, value)),
        InstKind::InsertElement { vector, element, .. } => Some((vector, element)),
        _ => None,
    }
}

fn heirs_in(module: &Module, function: &Function) -> Heirs<InstId, BlockId> {
    let mut heirs = Heirs::new();
    for (block, id) in function.blocks.iter().flat_map(|block| module[block].insts.iter().map(move |id| (block, id))) {
        let whole = insertion(module, id).map(|(whole, _)| whole);
        module.for_each_operand(&module[id].kind, |operand| match unwrapped(module, operand) {
            Operand::Inst(used) if matches!(module[id].kind, InstKind::Phi(_)) => heirs.note_shared(used),
            Operand::Inst(used) if whole == Some(operand) => heirs.note_insertion(used, block, id),
            Operand::Inst(used) => heirs.note_read(used, block),
            _ => {}
        });
    }
    heirs
}

/// The value that a call for debug info describes.
fn unwrapped(module: &Module, operand: Operand) -> Operand {
    let Operand::Metadata(wrapper) = operand else { return operand };
    let wrapper = match module[wrapper] {
        Metadata::ArgList(list) if list.len() == 1 => module[list][0],
        _ => Some(wrapper),
    };
    wrapper.and_then(|wrapper| module.as_value(wrapper)).unwrap_or(operand)
}
