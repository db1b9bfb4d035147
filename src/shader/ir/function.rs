//! Functions, and the questions that passes ask of their instructions and edges.
//!
//! Only the builder makes functions, and passes build new ones rather than edit them. So a block's instructions are
//! consecutive, every block is reachable, control flow is reducible, and the dominator tree is always at hand.

use std::ops::Index;

use super::block::{Block, Edge, Exit};
use super::header::Header;
use super::ids::{BlockId, EdgeId, Value};
use super::inst::{Inst, Kind};
use super::operator::BinaryOp;
use super::ty::Ty;
use crate::arena::{Arena, List, Pool};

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

    /// Whether a driver may rewrite a float operation. DXIL has no fence, but nothing is joined with what is not fast.
    pub(crate) fn is_fast(&self, value: Value) -> bool {
        self[value].fast && !self.operands(value).iter().any(|&operand| self[operand].kind.is(Kind::ArithmeticFence))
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
        if let Kind::Subscript(stride) = self.insts[value].kind {
            return Some((self.operands(value)[0], stride.into()));
        }
        let shifted = self.with_constant(value, BinaryOp::Shl).map(|(x, count)| (x, 1 << count));
        shifted.or_else(|| self.with_constant(value, BinaryOp::Mul))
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

    /// What each edge to a parameter's block passes for it.
    pub(in crate::shader) fn passed(&self, param: Value) -> impl Iterator<Item = Value> + Clone {
        self.incoming(self[param].block).map(move |edge| self.argument(edge, param))
    }

    /// What an edge passes for a parameter of its target.
    pub(crate) fn argument(&self, edge: EdgeId, param: Value) -> Value {
        let first = self[self[self[param].block].params][0];
        self[self[edge].arguments][param.index() - first.index()]
    }

    /// The values that a block's exit tests or returns.
    pub(in crate::shader) fn exit_operands(&self, block: BlockId) -> &[Value] {
        match &self[block].exit {
            Exit::Branch(value) | Exit::Switch(value) => std::slice::from_ref(value),
            Exit::Return(results) => &self[*results],
            _ => &[],
        }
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
