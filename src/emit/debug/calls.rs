//! Puts the calls of `llvm.dbg.value` in their places among the instructions of a finished module.

use std::ops::RangeInclusive;

use crate::arena::{Arena, Run};
use crate::emit::trace::Trace;
use crate::llvm::{ConstKind, FunctionId, Inst, InstId, InstKind, Metadata, MetadataId, Module, TypeId, Value};

/// A call of `llvm.dbg.value` that awaits its place.
pub(super) struct DebugCall {
    pub function: FunctionId,
    pub call: Inst,
    /// The node that wraps its value. No other call shares it, unless the value is a constant.
    pub wrapper: MetadataId,
    pub origin: u32,
    /// The origins of the input's block in which it stands.
    pub block: RangeInclusive<u32>,
}

/// Puts each call beside what is left of its neighbours in the input, but never before its value's definition.
/// The call of a constant whose whole block has gone is dropped.
pub(super) fn insert_all(module: &mut Module, trace: &Trace, mut calls: Vec<DebugCall>) {
    let mut by_origin: Vec<_> = trace.origins.iter().map(|origin| origin.0).zip(module.insts.ids()).collect();
    by_origin.sort_unstable();
    calls.sort_by_key(|call| call.origin);
    let mut placed: Vec<_> =
        calls.iter().filter_map(|call| Some((place(module, &by_origin, call)?, call.call))).collect();
    placed.sort_by_key(|&(before, _)| before);
    insert_placed(module, &placed, calls.iter().map(|call| call.wrapper));
}

/// The node through which a call names a value, or else `undef`.
pub(super) fn wrap(module: &mut Module, value: Option<Value>) -> MetadataId {
    match value.unwrap_or_else(|| module.constants.intern(TypeId::I32, ConstKind::Undef).into()) {
        Value::Const(constant) => module.md_constant(constant),
        local => module.metadata.nodes.push_distinct(Metadata::Value(local)),
    }
}

/// Inserts calls before instructions, given in ascending order, and keeps the `wrappers` of their values true.
pub(super) fn insert_placed(
    module: &mut Module,
    placed: &[(InstId, Inst)],
    wrappers: impl IntoIterator<Item = MetadataId>,
) {
    let moved = insert(module, placed);
    for wrapper in wrappers {
        if let Some(Value::Inst(inst)) = module.as_value(wrapper) {
            module.metadata.nodes.replace(wrapper, Metadata::Value(Value::Inst(moved[inst])));
        }
    }
}

/// The instruction that a call goes before.
fn place(module: &Module, by_origin: &[(u32, InstId)], call: &DebugCall) -> Option<InstId> {
    let insts = module[call.function].insts;
    let after = |inst: InstId| if module[inst].kind.is_terminator() { inst } else { InstId::new(inst.index() + 1) };
    let neighbour = |position: usize| {
        let &(origin, inst) = by_origin.get(position)?;
        (call.block.contains(&origin) && insts.position(inst).is_some()).then_some(inst)
    };
    let next = by_origin.partition_point(|&(origin, _)| origin < call.origin);
    let beside = neighbour(next).or_else(|| neighbour(next.checked_sub(1)?).map(after));
    let earliest = match module.as_value(call.wrapper)? {
        Value::Inst(definition) => Some(after(definition)),
        Value::Param(_) => insts.get(0),
        Value::Const(_) | Value::Metadata(_) => None,
    };
    beside.max(earliest)
}

/// Inserts instructions before others, given in ascending order, but behind phis. Returns the new id of each old one.
fn insert(module: &mut Module, mut placed: &[(InstId, Inst)]) -> Arena<InstId, InstId> {
    let old = std::mem::take(&mut module.insts);
    let mut moved = Arena::default();
    for block in module.blocks.items_mut() {
        let first = module.insts.next_id();
        for id in block.insts.iter() {
            while let Some((&(before, call), rest)) = placed.split_first()
                && before <= id
                && !matches!(old[id].kind, InstKind::Phi(_))
            {
                module.insts.push(call);
                placed = rest;
            }
            moved.push(module.insts.push(old[id]));
        }
        block.insts = Run::new(first, module.insts.next_id());
    }
    for function in module.functions.items_mut() {
        let mut insts = function.blocks.iter().flat_map(|block| module.blocks[block].insts.iter());
        if let (Some(first), last) = (insts.next(), insts.next_back()) {
            function.insts = Run::new(first, InstId::new(last.unwrap_or(first).index() + 1));
        }
    }
    let follow = |value: &mut Value| {
        if let Value::Inst(inst) = value {
            *inst = moved[*inst];
        }
    };
    moved.items().iter().for_each(|&inst| module.patch_operands(inst, follow, |_| {}));
    moved
}
