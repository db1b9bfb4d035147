//! What a barrier demands of the shader around it.

use crate::dxil::{BarrierMode, BarrierSemantics, MemoryTypes, Op, OpCall};
use crate::llvm::Module;

/// The demands of a barrier's constant operands.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Barrier {
    pub needs_group: bool,
    pub needs_node: bool,
    pub reorders: bool,
    /// The operation `Barrier`, which every model has, can say the same.
    pub has_legacy_form: bool,
}

impl Barrier {
    pub(crate) fn of(module: &Module, call: OpCall) -> Self {
        Self::with(call.op, |position| call.constant(module, position))
    }

    /// `constant` gives the operand at a position, if it is one.
    pub(crate) fn with(op: Op, constant: impl Fn(usize) -> Option<u64>) -> Self {
        let operand = |position| constant(position).map(|bits| bits as u32);
        if op == Op::Barrier {
            let needs_group = operand(0).is_some_and(|mode| mode != BarrierMode::UAV_FENCE_GLOBAL.bits());
            return Self { needs_group, has_legacy_form: true, ..Self::default() };
        }
        let semantics = BarrierSemantics::from_bits_retain(operand(1).unwrap_or(0));
        let memory = operand(0).filter(|_| op == Op::BarrierByMemoryType).unwrap_or(0);
        let memory = MemoryTypes::from_bits_retain(memory);
        // All memory means all that the stage has.
        let is_all = memory == MemoryTypes::all();
        let named = if is_all { MemoryTypes::empty() } else { memory };
        let scopes = BarrierSemantics::GROUP_SCOPE | BarrierSemantics::DEVICE_SCOPE;
        let has_effect = memory.contains(MemoryTypes::GROUP_SHARED)
            || memory.contains(MemoryTypes::UAV) && semantics.intersects(scopes)
            || semantics.contains(BarrierSemantics::GROUP_SYNC);
        Self {
            needs_group: named.contains(MemoryTypes::GROUP_SHARED)
                || semantics.intersects(BarrierSemantics::GROUP_SYNC | BarrierSemantics::GROUP_SCOPE),
            needs_node: op == Op::BarrierByNodeRecordHandle
                || named.intersects(MemoryTypes::NODE_INPUT | MemoryTypes::NODE_OUTPUT),
            reorders: semantics.contains(BarrierSemantics::REORDER_SCOPE),
            has_legacy_form: has_effect && (MemoryTypes::UAV | MemoryTypes::GROUP_SHARED).contains(named),
        }
    }
}
