//! Checks the indices of handles, and marks those that may differ between the lanes of a wave: a uniformity analysis.
//!
//! ```text
//! %0: i32 = ThreadId.i32 0   =>   %0: i32 = ThreadId.i32 0
//! %1: i32 = handle r0, %0         %1: i32 = handle.non_uniform r0, %0
//! ```
//!
//! A driver reads an unmarked index from one lane, and gives all lanes that lane's resource. Marking too much only costs
//! speed, so an index counts as uniform only where that is plain to see, or where the source's own marks say so.

use crate::arena::Arena;
use crate::diagnostic::Result;
use crate::diagnostic::table::{Raise, ResourceIndex};
use crate::dxil::{Memory, Op, OpType, ResourceClass};
use crate::shader::Live;
use crate::shader::ir::*;

/// Each sweep follows the source's marks back through one more loop. After this many, every index counts as marked.
const MOST_SWEEPS: usize = 8;

pub(super) fn run(shader: &Shader, function: &mut Live) -> Result<()> {
    // A library may have far more resources than each of its functions has instructions.
    if shader.resources.len() <= function.insts.len() && shader.resources.items().iter().all(Resource::is_single) {
        return Ok(());
    }
    check_constant_indices(shader, function)?;
    let may_differ = if shader.marks_non_uniform { follow_marks(function) } else { find_divergent(shader, function) };
    for value in function.insts.ids() {
        let varies = function.operands(value).first().is_some_and(|&index| function.constant(index).is_none());
        if let Kind::Handle { non_uniform, .. } = &mut function.function.insts[value].kind {
            *non_uniform = varies && may_differ[value];
        }
    }
    Ok(())
}

/// Refuses an index past the end that every thread uses. Behind a test, inlining or unrolling may have made it, for
/// code that never runs; the validator would refuse that too, so `emit` clamps it.
fn check_constant_indices(shader: &Shader, function: &Live) -> Result<()> {
    let ends = function.order.iter().copied().filter(|&block| function[block].outgoing.is_empty());
    // A function that never ends is only known to run its entry block.
    let last_common = ends.reduce(|a, b| function.common_dominator(a, b)).unwrap_or(BlockId::ENTRY);
    for user in function.instructions() {
        let Inst { kind, block, .. } = function[user];
        if !kind.is_access() && !matches!(kind, Kind::Op(..)) {
            continue;
        }
        for handle in function.operands(user).iter().filter_map(|&operand| function.handle_of(operand)) {
            if let Kind::Handle { resource, .. } = function[handle].kind
                && let Some(index) = function.constant(function.operands(handle)[0])
                && index > shader.resources[resource].last_index().into()
                && function.dominates(block, last_common)
            {
                let binding = &shader.resources[resource].binding;
                return Err(ResourceIndex { name: binding.name.clone(), index, size: binding.range_size }
                    .at(function[handle].origin));
            }
        }
    }
    Ok(())
}

/// The values that are not computed from constants, the group's id and read-only resources alone.
///
/// Every phi is among them, since lanes may have come to it by different paths, or after different numbers of rounds.
fn find_divergent(shader: &Shader, function: &Live) -> Arena<Value, bool> {
    let is_read_only = |token| {
        let class = function.resource_of(token).map(|resource| shader.resources[resource].binding.ty.class);
        class.is_some_and(|class| class != ResourceClass::Uav)
            || function.slot_of(token).is_some_and(|slot| shader.slots[slot].home == Home::Constant)
    };
    let mut divergent = Arena::with_capacity(function.insts.len());
    for (value, inst) in function.insts.iter() {
        let operands = function.operands(value);
        let follows_operands = match inst.kind {
            Kind::Param | Kind::NonUniform | Kind::Call(_) | Kind::Atomic(_) | Kind::CompareExchange => false,
            Kind::Load(_) => is_read_only(operands[0]),
            Kind::Op(Op::GroupId | Op::GetDimensions, _) => true,
            Kind::Op(op, _) => match op.params().first().map(|first| first.ty) {
                Some(OpType::Overload) => op.memory() == Memory::None && !op.is_convergent(),
                Some(OpType::Handle) => is_read_only(operands[0]),
                _ => false,
            },
            _ => true,
        };
        divergent.push(!follows_operands || operands.iter().any(|&operand| divergent[operand]));
    }
    divergent
}

/// The values that depend on one that the source marked, as an operand, through a variable, or through a branch.
fn follow_marks(function: &Live) -> Arena<Value, bool> {
    let mut marks = Marks { marked: Arena::filled(function.insts.len(), false), in_memory: false, in_branch: false };
    let is_stable = (0..MOST_SWEEPS).any(|_| !marks.sweep(function));
    if is_stable { marks.marked } else { Arena::filled(function.insts.len(), true) }
}

struct Marks {
    marked: Arena<Value, bool>,
    /// Whether any variable may hold a marked value.
    in_memory: bool,
    /// Whether any branch tests one.
    in_branch: bool,
}

impl Marks {
    /// Says whether it found anything new.
    fn sweep(&mut self, function: &Live) -> bool {
        let before = (self.in_memory, self.in_branch);
        let mut has_marked = false;
        for value in function.insts.ids().filter(|&value| function.is_live(value)) {
            let kind = function[value].kind;
            let operands = function.operands(value);
            let is_of_variable = kind.is_access() && function.slot_of(operands[0]).is_some();
            let is_marked = match kind {
                Kind::NonUniform => true,
                Kind::Param => self.in_branch || function.passed(value).any(|argument| self.marked[argument]),
                _ if is_of_variable && (self.in_memory || self.in_branch) => true,
                _ => operands.iter().any(|&operand| self.marked[operand]),
            };
            self.in_memory |= is_marked && is_of_variable && kind.has_effect();
            has_marked |= is_marked && !std::mem::replace(&mut self.marked[value], true);
        }
        let tests_mark = |&block: &BlockId| match function[block].exit {
            Exit::Branch(tested) | Exit::Switch(tested) => self.marked[tested],
            _ => false,
        };
        self.in_branch = function.order.iter().any(tests_mark);
        has_marked || before != (self.in_memory, self.in_branch)
    }
}
