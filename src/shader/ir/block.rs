//! Basic blocks, which take parameters instead of phis, and the edges that pass arguments to them.

use super::ids::{BlockId, EdgeId, Value};
use crate::arena::{List, Run};
use crate::diagnostic::Origin;
use crate::dxil::ControlFlowHint;

/// What the source says about unrolling a loop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Unroll {
    #[default]
    Unsaid,
    Never,
    Always,
}

/// Which edges may lead to a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BlockState {
    /// It has not been started, so any edge may still come.
    Pending,
    /// Only those that it had when it was started.
    Plain,
    /// Back edges may lead to it.
    LoopHeader(Unroll),
}

#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub state: BlockState,
    /// The entry block's are the scalars of the function's parameters, pointers aside.
    pub params: List<Value>,
    /// Its instructions, among which lie parameters and blockless values that were first needed here.
    pub insts: Run<Value>,
    pub exit: Exit,
    pub hint: Option<ControlFlowHint>,
    /// Of the exit.
    pub origin: Origin,
    pub outgoing: Run<EdgeId>,
    /// The latest edge to the block, which links to the earlier ones.
    pub incoming: Option<EdgeId>,
    /// The immediate dominator; the entry block's is itself.
    pub dominator: BlockId,
    /// The distance from the entry block in the dominator tree.
    pub depth: u32,
    /// A dominator further up, chosen so that reaching any depth takes a logarithmic number of steps.
    pub shortcut: BlockId,
}

/// How a block ends. The comments list its edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Jump,
    /// True, false.
    Branch(Value),
    /// Always taken, never taken. No pass folds it, and neither can a driver.
    Opaque,
    /// The default, then the cases.
    Switch(Value),
    Return(List<Value>),
    Unreachable,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub from: BlockId,
    pub to: BlockId,
    pub arguments: List<Value>,
    /// The constant of a switch's case.
    pub case: Option<Value>,
    /// The edge to the same block that was made before this one.
    pub earlier: Option<EdgeId>,
}
