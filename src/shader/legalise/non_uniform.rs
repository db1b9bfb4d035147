//! Marks the handles whose index depends on a value that the source called non-uniform.

use crate::arena::Arena;
use crate::shader::Live;
use crate::shader::ir::*;

/// After this many sweeps, what is left is marked too. Marking too much only costs speed.
const MOST_SWEEPS: usize = 8;

pub(super) fn mark(function: &mut Live) {
    if !function.has_non_uniform {
        return;
    }
    let mut marked = Arena::<Value, bool>::filled(function.insts.len(), false);
    let mut is_in_memory = false;
    let is_stable = (0..MOST_SWEEPS).any(|_| !sweep(function, &mut marked, &mut is_in_memory));
    for value in function.insts.ids() {
        let is_varying = function.operands(value).first().is_some_and(|&index| function.constant(index).is_none());
        if let Kind::Handle { non_uniform, .. } = &mut function.function.insts[value].kind {
            *non_uniform = is_varying && (marked[value] || !is_stable);
        }
    }
}

/// Says whether it marked anything new.
fn sweep(function: &Live, marked: &mut Arena<Value, bool>, is_in_memory: &mut bool) -> bool {
    let mut has_changed = false;
    for value in function.insts.ids().filter(|&value| function.is_live(value)) {
        let kind = function[value].kind;
        let operands = function.operands(value);
        let is_of_slot = kind.is_access() && function.slot_of(operands[0]).is_some();
        let is_marked = match kind {
            Kind::NonUniform => true,
            Kind::Param => function.passed(value).any(|argument| marked[argument]),
            _ => operands.iter().any(|&operand| marked[operand]) || is_of_slot && *is_in_memory,
        };
        *is_in_memory |= is_marked && is_of_slot && kind.has_effect();
        has_changed |= is_marked && !std::mem::replace(&mut marked[value], true);
    }
    has_changed
}
