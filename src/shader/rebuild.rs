//! Copies a function through the builder, which is how every pass changes one.
//!
//! The copy alone drops dead code and needless parameters, folds what has become constant, and merges blocks. A pass walks
//! the old blocks, replaces the instructions that it is about, and may add parameters of its own after the old ones.

use std::collections::BTreeMap;

use hashbrown::HashMap;

use super::analysis::Live;
use super::ir::*;
use super::{Builder, To, Values};
use crate::arena::Arena;
use crate::diagnostic::Result;
use crate::dxil::ControlFlowHint;

/// How many empty blocks in a row an edge skips, so that deep nests stay linear.
const MOST_SKIPPED: usize = 8;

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

    pub(super) fn finish(mut self) -> Result<Live> {
        for &debug in &self.old.debug_values {
            let kind = self.old[debug.value].kind;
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
    pub(super) fn place(&mut self, pointer: Value) -> Place {
        let Place { root, dynamic, offset } = self.old.place(pointer);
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
        (self.b.origin, self.b.fast) = (self.old[old].origin, self.old[old].fast);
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

    /// Starts the copy of a block, and gives the values of the pass's own parameters; `None` if nothing reaches it.
    pub(super) fn start(&mut self, block: BlockId) -> Option<Values> {
        if block == BlockId::ENTRY {
            return Some(Values::new());
        }
        let new = self.blocks[block]?;
        let arguments = match self.old[block].role {
            Role::LoopHeader(unroll) if self.old.is_loop_header(block) => self.b.start_loop(new, unroll),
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

    /// The edge that does what `edge` does, past the empty blocks behind it. Their parameters get their values on the way.
    pub(super) fn skip_empty(&mut self, mut edge: EdgeId) -> EdgeId {
        for _ in 0..MOST_SKIPPED {
            let Some(onward) = self.old.way_through(self.old[edge].to) else { break };
            let old = self.old;
            for param in old.params(old[edge].to) {
                self.values[param] = Some(self.value(old.argument(edge, param)));
            }
            edge = onward;
        }
        edge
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

    /// The number for which a switch takes an old edge.
    fn case_number(&mut self, edge: EdgeId) -> u64 {
        self.old[edge].case.and_then(|case| self.old.constant(case)).unwrap_or_else(|| {
            self.b.fail("a case has no number");
            0
        })
    }

    /// Whether a switch on `selector`, a new value, would take one of these old edges.
    pub(super) fn takes_one_of(&mut self, selector: Value, cases: impl Iterator<Item = EdgeId>) -> Value {
        cases.fold(self.b.bool(false), |any, case| {
            let number = self.case_number(case);
            let matches = self.b.icmp_with(IntPredicate::Eq, selector, number);
            self.b.or(any, matches)
        })
    }

    /// Copies a block's exit.
    pub(super) fn end(&mut self, block: BlockId) {
        self.end_with(block, |_, _, _| {});
    }

    /// Copies a block's exit. `change` may add the pass's own arguments to the copy of each edge.
    pub(super) fn end_with(&mut self, block: BlockId, change: impl FnMut(&mut Self, EdgeId, &mut Goto)) {
        self.end_among(block, |_| true, change);
    }

    /// Copies a block's exit, with a new block on the way to each target that `needs_detour` picks by its edge.
    ///
    /// `finish` ends each such block. It gets one of the old edges, and the copy that this would have had.
    pub(super) fn end_with_detours(
        &mut self,
        block: BlockId,
        needs_detour: impl Fn(EdgeId) -> bool,
        mut finish: impl FnMut(&mut Self, EdgeId, Goto),
    ) {
        let mut detours = BTreeMap::new();
        self.end_with(block, |this, edge, goto| {
            if needs_detour(edge) {
                let arguments = std::mem::take(&mut goto.arguments);
                let direct = Goto { block: goto.block, arguments };
                let (detour, ..) = detours.entry(this.old[edge].to).or_insert_with(|| (this.b.block(), edge, direct));
                goto.block = *detour;
            }
        });
        for (detour, edge, direct) in detours.into_values() {
            if self.b.start(detour).is_some() {
                finish(self, edge, direct);
            }
        }
    }

    /// Copies a block's exit for a place from which only some of its edges can be taken.
    pub(super) fn end_among(
        &mut self,
        block: BlockId,
        can_be_taken: impl Fn(EdgeId) -> bool,
        mut change: impl FnMut(&mut Self, EdgeId, &mut Goto),
    ) {
        let old = self.old;
        let Block { exit, hint, origin, outgoing, .. } = old[block];
        self.b.origin = origin;
        // A branch whose two edges came to lead to one block would vanish.
        let must_stay = hint == Some(ControlFlowHint::Branch) || exit == Exit::Opaque;
        let skips = self.empty_blocks == EmptyBlocks::Skip && !must_stay;
        let mut follow = |this: &mut Self, edge: EdgeId| {
            let onward = if skips { this.skip_empty(edge) } else { edge };
            // Two cases that meet must pass the same arguments.
            let may_clash = matches!(exit, Exit::Switch(_))
                && (old.params(old[onward].to).next().is_some() || old.is_loop_header(old[onward].to));
            let edge = if may_clash { edge } else { onward };
            let mut goto = this.edge(edge);
            change(this, edge, &mut goto);
            goto
        };
        let mut possible = outgoing
            .iter()
            .filter(|&edge| can_be_taken(edge) && (exit == Exit::Opaque || !old.is_dead_end(old[edge].to)));
        self.b.hint(hint);
        match (exit, possible.next(), possible.next()) {
            (Exit::Return(_), ..) => {
                let results: Values = old.exit_operands(block).iter().map(|&result| self.value(result)).collect();
                self.b.ret(&results);
            }
            (_, None, _) => self.b.unreachable(),
            (_, Some(only), None) => {
                let only = follow(self, only);
                self.b.jump(only.block, &only.arguments);
            }
            (Exit::Switch(selector), Some(default), Some(second)) => {
                let selector = self.value(selector);
                let default = follow(self, default);
                let cases: Vec<_> = [second]
                    .into_iter()
                    .chain(possible)
                    .map(|edge| (self.case_number(edge), follow(self, edge)))
                    .collect();
                let cases: Vec<_> = cases.iter().map(|(number, to)| (*number, to.as_to())).collect();
                self.b.switch(selector, default.as_to(), &cases);
            }
            (Exit::Branch(condition), Some(then), Some(otherwise)) => {
                let then = follow(self, then);
                let otherwise = follow(self, otherwise);
                let condition = self.value(condition);
                self.b.branch(condition, then.as_to(), otherwise.as_to());
            }
            (Exit::Opaque, Some(taken), Some(never)) => {
                let taken = follow(self, taken);
                let never = follow(self, never);
                self.b.opaque_branch(taken.as_to(), never.as_to());
            }
            (Exit::Jump | Exit::Unreachable, Some(_), Some(_)) => self.b.fail("a block has more edges than its exit"),
        }
    }
}

impl Live {
    /// The jump of a block that does nothing else, and that edges can go past.
    pub(super) fn way_through(&self, block: BlockId) -> Option<EdgeId> {
        if self[block].exit != Exit::Jump || self.body(block).next().is_some() || self.is_loop_header(block) {
            return None;
        }
        let onward = self.outgoing(block, 0);
        let to = self[onward].to;
        // Lanes reunite where paths meet before a loop's next round, and blocks below this one may use its parameters.
        let is_needed = self.is_loop_header(to) || self[to].dominator == block && self.params(block).next().is_some();
        (self.sole_incoming(block).is_some() || !is_needed).then_some(onward)
    }

    fn is_dead_end(&self, block: BlockId) -> bool {
        self[block].exit == Exit::Unreachable && self.body(block).next().is_none()
    }
}

/// Parameters that get one value and otherwise themselves, as a variable that a loop leaves alone does.
fn invariant_params(function: &Live) -> HashMap<Value, Value> {
    const MOST_SWEEPS: usize = 4;
    let mut invariant = HashMap::new();
    let mut is_open = function.order.iter().any(|&block| function[block].role != Role::Plain);
    for sweep in 0..MOST_SWEEPS {
        if !std::mem::take(&mut is_open) {
            break;
        }
        // Going back sees through a nest of loops at once, and going forward through a row of them.
        let blocks = &function.order[1..];
        let block_at = |step| blocks[if sweep % 2 == 0 { step } else { blocks.len() - 1 - step }];
        for param in (0..blocks.len()).flat_map(|step| function.params(block_at(step))) {
            let resolved = |value| {
                std::iter::successors(Some(value), |value| invariant.get(value).copied()).take(MOST_SWEEPS).last()
            };
            let mut others = function.passed(param).filter_map(resolved).filter(|&value| value != param);
            let Some(only) = others.next().filter(|&first| others.all(|value| value == first)) else { continue };
            let defined_in = function[only].block;
            let block = function[param].block;
            if defined_in != block && function.dominates(defined_in, block) {
                is_open |= invariant.insert(param, only).is_none();
            }
        }
    }
    invariant
}
