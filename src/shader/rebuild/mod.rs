//! Copies a function through the builder, which is how every pass changes one.
//!
//! The copy alone drops dead code and needless parameters, folds what has become constant, and merges blocks. A pass walks
//! the old blocks, replaces the instructions that it is about, and may add parameters of its own after the old ones.

mod exits;
mod invariant;

use hashbrown::{HashMap, HashSet};

use self::invariant::invariant_params;
use super::analysis::Live;
use super::builder::{Builder, To, Values};
use super::ir::*;
use crate::arena::Arena;
use crate::diagnostic::Result;

/// Whether edges go past empty blocks. A pass that adds parameters to other blocks than loop headers must keep them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EmptyBlocks {
    Keep,
    Skip,
}

/// The copy of an edge, which a pass may extend or send elsewhere before it is made.
pub(super) struct Goto {
    pub block: BlockId,
    pub arguments: Values,
}

impl Goto {
    pub(super) fn as_to(&self) -> To<'_> {
        (self.block, &self.arguments)
    }
}

pub(super) struct Rebuild<'a> {
    pub b: Builder<'a>,
    pub old: &'a Live,
    values: Arena<Value, Option<Value>>,
    blocks: Arena<BlockId, Option<BlockId>>,
    /// Parameters that only ever get one value.
    invariant: HashMap<Value, Value>,
    empty_blocks: EmptyBlocks,
    /// The blocks whose values get several copies, so that no one copy may stand for them in a debug value.
    repeated: HashSet<BlockId>,
}

impl<'a> Rebuild<'a> {
    pub(super) fn new(shader: &'a mut Shader, old: &'a Live, empty_blocks: EmptyBlocks) -> Self {
        let mut rebuild = Self {
            b: Builder::new(shader, old.header, old.insts.len() + 16),
            old,
            values: Arena::filled(old.insts.len(), None),
            blocks: Arena::filled(old.blocks.len(), None),
            invariant: invariant_params(old),
            empty_blocks,
            repeated: HashSet::new(),
        };
        let arguments = &old[old[BlockId::ENTRY].params];
        let types: Vec<_> = arguments.iter().map(|&argument| old.ty(argument)).collect();
        for (&argument, new) in arguments.iter().zip(rebuild.b.arguments(&types)) {
            rebuild.set(argument, new);
        }
        rebuild
    }

    /// The whole of a pass that only replaces instructions: `replace` calls [`Self::set`] or [`Self::copy`].
    pub(super) fn each(mut self, mut replace: impl FnMut(&mut Self, Value)) -> Result<Live> {
        let old = self.old;
        for block in old.dominator_order() {
            if self.start(block).is_some() {
                for value in old.body(block) {
                    self.focus(value)?;
                    replace(&mut self, value);
                }
                self.end(block);
            }
        }
        self.finish()
    }

    /// Says that the values of a block may get more than one copy.
    pub(super) fn repeat(&mut self, block: BlockId) {
        if !self.old.debug_values.is_empty() {
            self.repeated.insert(block);
        }
    }

    pub(super) fn finish(mut self) -> Result<Live> {
        for &debug in &self.old.debug_values {
            let Inst { kind, block, .. } = self.old[debug.value];
            if !kind.is_blockless() && self.repeated.contains(&block) {
                continue;
            }
            if let Some(value) =
                self.values[debug.value].or_else(|| kind.is_blockless().then(|| self.value(debug.value)))
            {
                self.b.function.debug_values.push(DebugValue { value, ..debug });
            }
        }
        let (shader, function) = self.b.into_function()?;
        Ok(Live::new(shader, function))
    }

    /// The new value for an old one.
    #[inline(always)]
    pub(super) fn value(&mut self, old: Value) -> Value {
        self.values[old].unwrap_or_else(|| self.first_use(old))
    }

    /// Blockless values are copied when they are first needed. Any other must have been copied by then.
    #[inline(never)]
    fn first_use(&mut self, old: Value) -> Value {
        let Inst { kind, ty, .. } = self.old[old];
        if !kind.is_blockless() {
            return self.b.failed_value(ty, "a value is used before it is copied");
        }
        let new = self.b.make(kind, ty, &[]);
        *self.values[old].insert(new)
    }

    #[inline]
    pub(super) fn operands(&mut self, old: Value) -> Values {
        let function = self.old;
        let mut operands = Values::new();
        for &operand in function.operands(old) {
            operands.push(self.value(operand));
        }
        operands
    }

    /// The new place for an old pointer, which need not have been copied itself.
    #[inline]
    pub(super) fn place(&mut self, pointer: Value) -> PointerParts {
        let PointerParts { root, dynamic, offset } = self.old.place(pointer);
        let root = self.value(root);
        let dynamic = dynamic.map(|dynamic| self.value(dynamic));
        self.b.place_after(root, dynamic, offset)
    }

    #[inline]
    pub(super) fn set(&mut self, old: Value, new: Value) {
        self.values[old] = Some(new);
    }

    /// Makes what is built next stand for `old`.
    #[inline]
    pub(super) fn focus(&mut self, old: Value) -> Result<()> {
        self.b.origin = self.old[old].origin;
        self.b.fast = self.old[old].fast;
        self.b.check_size()
    }

    #[inline]
    pub(super) fn copy(&mut self, old: Value) {
        let Inst { kind, ty, block, .. } = self.old[old];
        let new = match *self.old.operands(old) {
            _ if kind.is(Kind::LoopExpired) && !self.old.is_loop_header(block) => self.b.bool(false),
            [a, b] => {
                let operands = [self.value(a), self.value(b)];
                self.b.make(kind, ty, &operands)
            }
            _ => {
                let operands = self.operands(old);
                self.b.make(kind, ty, &operands)
            }
        };
        self.set(old, new);
    }

    pub(super) fn copy_body(&mut self, block: BlockId) -> Result<()> {
        let old = self.old;
        old.body(block).try_for_each(|value| self.focus(value).map(|()| self.copy(value)))
    }

    /// Like [`Self::copy_body`]. In the header of a loop that `is_finite`, the test of its bound becomes false.
    pub(super) fn copy_loop_body(&mut self, block: BlockId, is_finite: bool) -> Result<()> {
        let old = self.old;
        for value in old.body(block) {
            self.focus(value)?;
            if is_finite && old[value].kind.is(Kind::LoopExpired) {
                let never = self.b.bool(false);
                self.set(value, never);
            } else {
                self.copy(value);
            }
        }
        Ok(())
    }

    /// Starts the copy of a block, and gives the values of the pass's own parameters; `None` if nothing reaches it.
    pub(super) fn start(&mut self, block: BlockId) -> Option<Values> {
        if block == BlockId::ENTRY {
            return Some(Values::new());
        }
        let new = self.blocks[block]?;
        let arguments = match self.old[block].state {
            BlockState::LoopHeader(unroll) if self.old.is_loop_header(block) => self.b.start_loop(new, unroll),
            _ => self.b.start(new),
        };
        Some(self.take_arguments(block, arguments?))
    }

    /// Starts one of several copies of a block. Edges made from now on lead to the next copy.
    pub(super) fn start_once(&mut self, block: BlockId) -> Option<Values> {
        let arguments = self.b.start(self.blocks[block].take()?)?;
        Some(self.take_arguments(block, arguments))
    }

    fn take_arguments(&mut self, block: BlockId, arguments: Values) -> Values {
        let old = self.old;
        let mut arguments = arguments.into_iter();
        for param in old.params(block) {
            let same = self.invariant.get(&param).copied();
            self.values[param] = same.map(|same| self.value(same)).or_else(|| arguments.next());
        }
        arguments.collect()
    }

    /// The copy of an edge.
    pub(super) fn edge(&mut self, edge: EdgeId) -> Goto {
        let old = self.old;
        let to = self.old[edge].to;
        let mut arguments = Values::new();
        for param in old.params(to) {
            if !self.invariant.contains_key(&param) {
                arguments.push(self.value(old.argument(edge, param)));
            }
        }
        Goto { block: self.block(to), arguments }
    }

    /// The copy of a block, which may not have been started yet.
    pub(super) fn block(&mut self, old: BlockId) -> BlockId {
        *self.blocks[old].get_or_insert_with(|| self.b.block())
    }

    /// Gives each parameter that matters an argument on every edge, even one that always gets the same.
    pub(super) fn keep_invariant_params(&mut self) {
        self.invariant.clear();
    }

    /// The new value for an old one, if it has been made and the open block can see it.
    pub(super) fn visible(&self, old: Value) -> Option<Value> {
        self.values[old].filter(|&new| self.b.can_see(new))
    }
}
