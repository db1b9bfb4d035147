//! Copies the exits of blocks. On the way, edges skip empty blocks (jump threading), and those to dead ends are dropped.

use std::collections::BTreeMap;

use super::{EmptyBlocks, Goto, Rebuild};
use crate::dxil::ControlFlowHint;
use crate::shader::analysis::Live;
use crate::shader::builder::Values;
use crate::shader::ir::*;

/// How many empty blocks in a row an edge skips, so that deep nests stay linear.
const MOST_SKIPPED: usize = 8;

/// A new block on the way to a target.
struct Detour {
    block: BlockId,
    /// One of the old edges that take it.
    edge: EdgeId,
    /// The copy that this edge would have had.
    direct: Goto,
}

impl Rebuild<'_> {
    /// The edge that does what `edge` does, past the empty blocks behind it. Their parameters get their values on the way.
    fn skip_empty(&mut self, mut edge: EdgeId) -> EdgeId {
        for _ in 0..MOST_SKIPPED {
            let Some(onward) = self.old.way_through(self.old[edge].to) else { break };
            let old = self.old;
            self.repeat(old[edge].to);
            for param in old.params(old[edge].to) {
                self.values[param] = Some(self.value(old.argument(edge, param)));
            }
            edge = onward;
        }
        edge
    }

    /// The number for which a switch takes an old edge.
    fn case_number(&mut self, edge: EdgeId) -> u64 {
        self.old[edge].case.and_then(|case| self.old.constant(case)).unwrap_or_else(|| {
            self.b.fail("a case has no number");
            0
        })
    }

    /// Whether a switch on `selector`, a new value, would take one of these old edges.
    pub(in crate::shader) fn takes_one_of(&mut self, selector: Value, cases: impl Iterator<Item = EdgeId>) -> Value {
        cases.fold(self.b.bool(false), |any, case| {
            let number = self.case_number(case);
            let matches = self.b.icmp_with(IntPredicate::Eq, selector, number);
            self.b.or(any, matches)
        })
    }

    /// Copies a block's exit.
    pub(in crate::shader) fn end(&mut self, block: BlockId) {
        self.end_with(block, |_, _, _| {});
    }

    /// Copies a block's exit. `change` may add the pass's own arguments to the copy of each edge.
    pub(in crate::shader) fn end_with(&mut self, block: BlockId, change: impl FnMut(&mut Self, EdgeId, &mut Goto)) {
        self.end_among(block, |_| true, change);
    }

    /// Copies a block's exit, with a new block on the way to each target that `needs_detour` picks by its edge.
    ///
    /// `finish` ends each such block. It gets one of the old edges, and the copy that this would have had.
    pub(in crate::shader) fn end_with_detours(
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
                let new = || Detour { block: this.b.block(), edge, direct };
                goto.block = detours.entry(this.old[edge].to).or_insert_with(new).block;
            }
        });
        for Detour { block, edge, direct } in detours.into_values() {
            if self.b.start(block).is_some() {
                finish(self, edge, direct);
            }
        }
    }

    /// Copies a block's exit for a place from which only some of its edges can be taken.
    pub(in crate::shader) fn end_among(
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
    fn way_through(&self, block: BlockId) -> Option<EdgeId> {
        if self[block].exit != Exit::Jump || self.body(block).next().is_some() || self.is_loop_header(block) {
            return None;
        }
        let onward = self.outgoing(block, 0);
        let to = self[onward].to;
        // A block where paths meet stays in two cases: before a loop's header, since a wave's lanes reconverge in it, and
        // if the blocks that it dominates may use its parameters.
        let is_needed = self.is_loop_header(to) || self[to].dominator == block && self.params(block).next().is_some();
        (self.sole_incoming(block).is_some() || !is_needed).then_some(onward)
    }

    fn is_dead_end(&self, block: BlockId) -> bool {
        self[block].exit == Exit::Unreachable && self.body(block).next().is_none()
    }
}
