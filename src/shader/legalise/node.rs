//! Refuses what breaks the rules of a work graph's node.

use hashbrown::HashMap;

use crate::diagnostic::Result;
use crate::diagnostic::table::{BadNode, Raise};
use crate::dxil::{Barrier, Entry, NodeLaunch, Op, Traits};
use crate::shader::Live;
use crate::shader::ir::*;
use crate::target::Stage;

/// Refuses a handle that is chosen at run time, or never set. Drivers have seen neither.
pub(super) fn check_handles(function: &Live) -> Result<()> {
    if function.header.stage != Stage::Node {
        return Ok(());
    }
    let is_unclear = |&user: &Value| {
        function.node_operand(user).is_some_and(|(handle, _)| !matches!(function[handle].kind, Kind::Op(..)))
    };
    let cause = "which output or records this uses must be known at compile time";
    function.instructions().find(is_unclear).map_or(Ok(()), |user| Err(BadNode { cause }.at(function[user].origin)))
}

/// Looks at the finished code of a node.
pub(super) fn check(shader: &Shader, function: &Live, entry: &Entry) -> Result<()> {
    let launch = entry.node.launch;
    // By handle, the blocks in which its records have been completed so far.
    let mut completed = HashMap::<Value, Vec<BlockId>>::new();
    for value in function.instructions() {
        let Inst { kind, block, origin, .. } = function[value];
        let refuse = |cause| Err(BadNode { cause }.at(origin));
        if let Some(cause) = launch_lacks(shader, function, value, launch) {
            return refuse(cause);
        }
        let Some((handle, _)) = function.node_operand(value) else { continue };
        if completed.get(&handle).is_some_and(|blocks| blocks.iter().any(|&above| function.dominates(above, block))) {
            return refuse("its records are used after `OutputComplete`");
        }
        if matches!(kind, Kind::Op(Op::OutputComplete, _)) {
            completed.entry(handle).or_default().push(block);
        }
    }
    Ok(())
}

/// Why a node with this launch cannot run an instruction, if that is so.
fn launch_lacks(shader: &Shader, function: &Live, value: Value, launch: NodeLaunch) -> Option<&'static str> {
    let has_grid = launch == NodeLaunch::Broadcasting;
    let has_group = launch != NodeLaunch::Thread;
    let operands = function.operands(value);
    match function[value].kind {
        Kind::Op(Op::ThreadId | Op::GroupId, _) if !has_grid => Some("only broadcasting launch has a place in a grid"),
        Kind::Op(op, _) if op.is(Traits::GRADIENT) && !has_grid => Some("only broadcasting launch has derivatives"),
        _ if has_group => None,
        Kind::Op(Op::ThreadIdInGroup | Op::FlattenedThreadIdInGroup, _) => Some("thread launch has no group"),
        Kind::Op(op, _) if op.is(Traits::BARRIER) => {
            let barrier = Barrier::with(op, |position| function.constant(operands[position]));
            barrier.needs_group.then_some("thread launch has no group for a barrier")
        }
        kind if kind.is_access() => {
            let slot = function.slot_of(function.operands(operands[0])[0])?;
            shader.slots[slot].is_shared().then_some("thread launch has no group-shared memory")
        }
        _ => None,
    }
}
