//! Functions: blocks that take parameters instead of phis, and the edges that pass them.
//!
//! Only the builder makes functions, and passes build new ones rather than edit them. So a block's instructions are
//! consecutive, every block is reachable, control flow is reducible, and the dominator tree is always at hand.

use std::ops::Index;

use super::{Access, BinaryOp, Inst, Kind, PrototypeId, ResourceId, Root, SlotId, Ty, Value};
use crate::arena::{Arena, List, Pool, Run, ids};
use crate::diagnostic::Origin;
use crate::dxil::{ControlFlowHint, Denormals};
use crate::target::Stage;

ids! {
    BlockId;
    EdgeId;
}

impl BlockId {
    pub(crate) const ENTRY: Self = Self::new(0);
}

/// What a function is to the outside.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Header {
    pub prototype: PrototypeId,
    /// `Library` for an export that is no entry point.
    pub stage: Stage,
    /// The size of a thread group; zeros where there is none.
    pub threads: [u32; 3],
    pub floats: FloatMode,
    pub origin: Origin,
}

/// What holds for all float arithmetic of a function.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FloatMode {
    /// `None` if the source does not say.
    pub denormals: Option<Denormals>,
    /// Whether another shader must get the same bits from the same formula. That one may know other operands at compile
    /// time, so a fold must give exactly what every GPU gives.
    pub is_invariant: bool,
}

impl Header {
    /// How many threads a group has; 1 where there is none.
    pub(crate) fn thread_count(&self) -> u32 {
        self.threads.iter().fold(1u32, |product, &side| product.saturating_mul(side)).max(1)
    }
}

#[derive(Debug)]
pub(crate) struct Function {
    pub header: Header,
    pub insts: Arena<Value, Inst>,
    pub operands: Pool<Value>,
    /// This also holds blocks that were never started or were merged away. `order` lists the real ones.
    pub blocks: Arena<BlockId, Block>,
    pub edges: Arena<EdgeId, Edge>,
    /// Every block after those with an edge to it, back edges aside.
    pub order: Vec<BlockId>,
    pub debug_values: Vec<DebugValue>,
}

/// Says that a source variable holds a value. It keeps nothing alive, and is dropped with the value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DebugValue {
    /// A number that only the front end can read.
    pub variable: u32,
    pub value: Value,
}

/// What the source says about unrolling a loop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Unroll {
    #[default]
    Unsaid,
    Never,
    Always,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Edges to it may still come.
    Pending,
    Plain,
    /// Back edges may lead to it.
    LoopHeader(Unroll),
}

#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub role: Role,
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

/// A pointer taken apart: `root + dynamic + offset`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    pub root: Value,
    pub dynamic: Option<Value>,
    pub offset: u32,
}

/// A load or store, taken apart.
pub(crate) struct Touch {
    pub place: Place,
    pub access: Access,
    pub ty: Ty,
    pub stored: Option<Value>,
}

impl Function {
    #[inline]
    pub(crate) fn operands(&self, value: Value) -> &[Value] {
        &self.operands[self.insts[value].operands]
    }

    #[inline]
    pub(crate) fn ty(&self, value: Value) -> Ty {
        self.insts[value].ty
    }

    /// The bits of a constant, zero-extended.
    #[inline]
    pub(crate) fn constant(&self, value: Value) -> Option<u64> {
        let Kind::Const([low, high]) = self.insts[value].kind else { return None };
        Some(u64::from(high) << 32 | u64::from(low))
    }

    /// The operands of `value`, if it is of this kind and has `N` of them.
    #[inline(always)]
    pub(crate) fn matches<const N: usize>(&self, value: Value, kind: Kind) -> Option<[Value; N]> {
        if self.insts[value].kind.is(kind) { self.operands(value).try_into().ok() } else { None }
    }

    /// The operands of `value`, if it is `x op constant`.
    #[inline]
    pub(crate) fn with_constant(&self, value: Value, op: BinaryOp) -> Option<(Value, u64)> {
        let [x, constant] = self.matches(value, Kind::Binary(op))?;
        Some((x, self.constant(constant)?))
    }

    /// `value` as `x * factor`, if it is a product or a shift by a constant.
    pub(crate) fn as_multiple(&self, value: Value) -> Option<(Value, u64)> {
        let shifted = self.with_constant(value, BinaryOp::Shl).map(|(x, count)| (x, 1 << count));
        shifted.or_else(|| self.with_constant(value, BinaryOp::Mul))
    }

    #[inline]
    pub(crate) fn place(&self, pointer: Value) -> Place {
        match (self.insts[pointer].kind, self.operands(pointer)) {
            (Kind::Offset(offset), &[root, ref dynamic @ ..]) => {
                Place { root, dynamic: dynamic.first().copied(), offset }
            }
            _ => Place { root: pointer, dynamic: None, offset: 0 },
        }
    }

    #[inline(always)]
    pub(crate) fn touch(&self, value: Value) -> Option<Touch> {
        let (Kind::Load(access) | Kind::Store(access)) = self[value].kind else { return None };
        let pointer = self.operands(value)[0];
        let stored = self.operands(value).get(1).copied();
        Some(Touch { place: self.place(pointer), access, ty: self.ty(stored.unwrap_or(value)), stored })
    }

    /// The coordinates of the element that a pointer leads into; none for other pointers.
    #[inline(always)]
    pub(crate) fn coordinates(&self, token: Value) -> &[Value] {
        let root = self.base(token);
        if matches!(self[root].kind, Kind::Element) { &self.operands(root)[1..] } else { &[] }
    }

    /// A pointer without what has been added to it.
    #[inline(always)]
    fn base(&self, pointer: Value) -> Value {
        if matches!(self.insts[pointer].kind, Kind::Offset(_)) { self.operands(pointer)[0] } else { pointer }
    }

    /// The `Address` or `Handle` that a token was made from, if it was made from one directly.
    #[inline(always)]
    fn source(&self, token: Value) -> Value {
        let base = self.base(token);
        if matches!(self.insts[base].kind, Kind::Element) { self.operands(base)[0] } else { base }
    }

    /// The slot that a pointer leads into, where that is plain to see.
    #[inline]
    pub(crate) fn slot_of(&self, pointer: Value) -> Option<SlotId> {
        if let Kind::Address(slot) = self.insts[self.base(pointer)].kind { Some(slot) } else { None }
    }

    /// The `Handle` that a token was made from, where that is plain to see.
    #[inline]
    pub(crate) fn handle_of(&self, token: Value) -> Option<Value> {
        Some(self.source(token)).filter(|&source| matches!(self.insts[source].kind, Kind::Handle { .. }))
    }

    #[inline(always)]
    pub(crate) fn resource_of(&self, token: Value) -> Option<ResourceId> {
        if let Kind::Handle { resource, .. } = self.insts[self.source(token)].kind { Some(resource) } else { None }
    }

    /// What a pointer or handle leads into, where that is plain to see.
    #[inline(always)]
    pub(crate) fn root(&self, token: Value) -> Option<Root> {
        self.resource_of(token).map(Root::Resource).or_else(|| self.slot_of(token).map(Root::Slot))
    }

    /// The edges to a block, latest first.
    pub(crate) fn incoming(&self, block: BlockId) -> impl Iterator<Item = EdgeId> + Clone {
        std::iter::successors(self.blocks[block].incoming, |&edge| self.edges[edge].earlier)
    }

    /// The block's only incoming edge.
    pub(crate) fn sole_incoming(&self, block: BlockId) -> Option<EdgeId> {
        self.blocks[block].incoming.filter(|&edge| self.edges[edge].earlier.is_none())
    }

    /// The edge that leaves a block at `position`, which its exit is known to have.
    pub(crate) fn outgoing(&self, block: BlockId, position: usize) -> EdgeId {
        self.blocks[block].outgoing.get(position).expect("the exit has that edge")
    }

    pub(crate) fn is_back_edge(&self, edge: EdgeId) -> bool {
        let Edge { from, to, .. } = self.edges[edge];
        self.blocks[to].role != Role::Plain && self.dominates(to, from)
    }

    #[inline]
    pub(crate) fn dominates(&self, above: BlockId, below: BlockId) -> bool {
        above == below || above == BlockId::ENTRY || self.ancestor(below, self.blocks[above].depth) == above
    }

    /// The deepest block that dominates both.
    pub(crate) fn common_dominator(&self, a: BlockId, b: BlockId) -> BlockId {
        let (mut a, mut b) = (self.ancestor(a, self.blocks[b].depth), self.ancestor(b, self.blocks[a].depth));
        while a != b {
            let left = &self.blocks[a];
            let right = &self.blocks[b];
            let overshoots = left.shortcut == right.shortcut;
            (a, b) = if overshoots { (left.dominator, right.dominator) } else { (left.shortcut, right.shortcut) };
        }
        a
    }

    /// The dominator of `block` at `depth`, or the block itself if it lies no deeper.
    fn ancestor(&self, mut block: BlockId, depth: u32) -> BlockId {
        while self.blocks[block].depth > depth {
            let Block { shortcut, dominator, .. } = self.blocks[block];
            block = if self.blocks[shortcut].depth >= depth { shortcut } else { dominator };
        }
        block
    }
}

macro_rules! index_by {
    ($($id:ty => $output:ty, $field:ident;)*) => {$(
        impl Index<$id> for Function {
            type Output = $output;

            #[inline]
            fn index(&self, id: $id) -> &$output {
                &self.$field[id]
            }
        }
    )*};
}

index_by! {
    Value => Inst, insts;
    BlockId => Block, blocks;
    EdgeId => Edge, edges;
    List<Value> => [Value], operands;
}
