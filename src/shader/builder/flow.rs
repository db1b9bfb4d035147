//! Blocks and their exits.

use smallvec::SmallVec;

use super::Builder;
use crate::arena::{List, Run};
use crate::diagnostic::table::{IrreducibleFlow, Raise};
use crate::dxil::{ControlFlowHint, Op};
use crate::shader::ir::*;

/// Where an edge leads, with the arguments that it passes. All edges to a block pass the same types.
pub(crate) type To<'a> = (BlockId, &'a [Value]);

pub(crate) type Values = SmallVec<[Value; 8]>;

/// How many of the parameters before it a new one is compared with, to find one that always gets the same arguments.
const COMPARED: usize = 16;

impl Builder<'_> {
    /// A block to which edges may lead until it is started.
    pub(crate) fn block(&mut self) -> BlockId {
        self.function.blocks.push(Block {
            state: BlockState::Pending,
            params: List::EMPTY,
            insts: Run::default(),
            exit: Exit::Unreachable,
            hint: None,
            origin: self.origin,
            outgoing: Run::default(),
            incoming: None,
            dominator: BlockId::ENTRY,
            depth: 0,
            shortcut: BlockId::ENTRY,
        })
    }

    /// Whether a block is being filled. After an exit none is, and only constants may be made until the next start.
    #[inline]
    pub(crate) fn is_open(&self) -> bool {
        self.is_open
    }

    /// Goes on in `block`, to which no further edge will lead, and gives the values of its arguments.
    ///
    /// If no edge leads to it, it gives `None` and no block is open.
    pub(crate) fn start(&mut self, block: BlockId) -> Option<Values> {
        self.function.blocks[block].state = BlockState::Plain;
        let last = self.function[block].incoming?;
        let Edge { from, arguments, earlier, .. } = self.function[last];
        // The only way here is a jump from the block before, so that block just goes on.
        if earlier.is_none() && from == self.current && self.function[from].exit == Exit::Jump {
            self.function.edges.items_mut().pop();
            self.function.blocks[block].incoming = None;
            self.is_open = true;
            return Some(Values::from_slice(&self.function[arguments]));
        }
        self.open(block, last);
        if earlier.is_none() {
            self.learn_from(last);
        }
        Some(self.merge_arguments(block, arguments.len()))
    }

    /// Like [`Self::start`], for a block to which an edge is known to lead.
    pub(in crate::shader) fn start_reached(&mut self, block: BlockId) -> Values {
        self.start(block).unwrap_or_else(|| {
            self.fail("no edge leads to the block where paths meet");
            Values::new()
        })
    }

    /// Like [`Self::start`], for a block to which back edges may still lead.
    pub(crate) fn start_loop(&mut self, block: BlockId, unroll: Unroll) -> Option<Values> {
        self.function.blocks[block].state = BlockState::Plain;
        let last = self.function[block].incoming?;
        let arguments = self.function[last].arguments;
        self.function.blocks[block].state = BlockState::LoopHeader(unroll);
        self.open(block, last);
        self.memory.forget_all();
        let params: Values = (0..arguments.len()).map(|at| self.param_like(self.function[arguments][at])).collect();
        self.function.blocks[block].params = self.list(&params);
        Some(params)
    }

    fn param_like(&mut self, value: Value) -> Value {
        self.append(Kind::Param, self.ty(value), &[])
    }

    /// Makes `block` the open one, and hangs it into the dominator tree. `last` is the latest edge to it.
    fn open(&mut self, block: BlockId, last: EdgeId) {
        if self.is_open {
            self.fail("a block starts before the one before it has an exit");
        }
        let function = &mut self.function;
        let other_sources = function.incoming(block).skip(1).map(|edge| function[edge].from);
        let dominator = other_sources.fold(function[last].from, |a, b| function.common_dominator(a, b));
        // If the dominator's shortcut and the one after it are equally long, this block's spans both. Otherwise it is one
        // step. That makes a skew-binary list, in which any ancestor is a logarithmic number of hops away.
        let near = function[dominator].shortcut;
        let depth = function[dominator].depth;
        let far = function[near].shortcut;
        let joins = depth - function[near].depth == function[near].depth - function[far].depth;
        let first = function.insts.next_id();
        let started = &mut function.blocks[block];
        started.dominator = dominator;
        started.depth = depth + 1;
        started.shortcut = if joins { far } else { dominator };
        started.insts = Run::new(first, first);
        function.order.push(block);
        self.current = block;
        self.is_open = true;
    }

    /// Makes a parameter for each argument on which the edges disagree, and drops the other arguments from them.
    fn merge_arguments(&mut self, block: BlockId, count: usize) -> Values {
        let mut values = Values::new();
        if count == 0 {
            return values;
        }
        let lists: SmallVec<[_; 4]> =
            self.function.incoming(block).map(|edge| (edge, self.function[edge].arguments)).collect();
        let mut params = Values::new();
        for position in 0..count {
            let passed = |&(_, list): &(EdgeId, List<Value>)| self.function[list][position];
            let mut defined = lists.iter().map(passed).filter(|&value| self.function[value].kind != Kind::Undefined);
            // If every edge passes an undefined value, so does the block.
            let first = defined.next().unwrap_or(passed(&lists[0]));
            if defined.all(|value| value == first) && self.function.dominates(self.function[first].block, block) {
                values.push(first);
                continue;
            }
            let is_same = |&kept: &usize| {
                lists.iter().all(|&(_, list)| self.function[list][kept] == self.function[list][position])
            };
            if let Some(kept) = (params.len().saturating_sub(COMPARED)..params.len()).find(is_same) {
                values.push(params[kept]);
                continue;
            }
            for &(_, list) in &lists {
                self.function.operands[list].swap(params.len(), position);
            }
            params.push(self.param_like(first));
            values.extend(params.last().copied());
        }
        for (edge, list) in lists {
            self.function.edges[edge].arguments = List::new(list.range().start..list.range().start + params.len());
        }
        self.function.blocks[block].params = self.list(&params);
        values
    }

    /// Says how the branch or switch that ends the open block should be compiled.
    pub(crate) fn hint(&mut self, hint: Option<ControlFlowHint>) {
        self.function.blocks[self.current].hint = hint;
    }

    pub(crate) fn jump(&mut self, to: BlockId, arguments: &[Value]) {
        self.hint(None);
        self.close(Exit::Jump, [(None, (to, arguments))]);
    }

    pub(crate) fn branch(&mut self, condition: Value, then: To, otherwise: To) {
        if self.function[condition].kind.is(Kind::OpaqueTruth) {
            return self.opaque_branch(then, otherwise);
        }
        let condition = self.known_here(condition);
        if let Some(taken) = self.as_constant(condition) {
            let (to, arguments) = if taken != 0 { then } else { otherwise };
            return self.jump(to, arguments);
        }
        if let Some((plain, 1)) = self.with_constant(condition, BinaryOp::Xor) {
            return self.branch(plain, otherwise, then);
        }
        let (then_block, then_arguments) = then;
        let (other_block, other_arguments) = otherwise;
        if then_block == other_block {
            let pairs = then_arguments.iter().zip(other_arguments);
            let chosen: Values = pairs.map(|(&a, &b)| self.select(condition, a, b)).collect();
            return self.jump(then_block, &chosen);
        }
        self.close(Exit::Branch(condition), [(None, then), (None, otherwise)]);
    }

    /// Always goes to `taken`, but looks to every optimiser as if it could go to `never`.
    ///
    /// With `never` in a loop, that keeps the open block in the loop, and so its wave operations see one iteration's lanes.
    pub(crate) fn opaque_branch(&mut self, taken: To, never: To) {
        let (taken_block, arguments) = taken;
        let (never_block, _) = never;
        if taken_block == never_block {
            return self.jump(taken_block, arguments);
        }
        self.close(Exit::Opaque, [(None, taken), (None, never)]);
    }

    /// The condition of an opaque branch, for an input that joins it with others.
    pub(crate) fn opaque_truth(&mut self) -> Value {
        self.number(Kind::OpaqueTruth, Ty::I1, &[])
    }

    /// The cases' numbers are distinct. Edges that lead to the same block pass the same arguments.
    pub(crate) fn switch(&mut self, selector: Value, default: To, cases: &[(u64, To)]) {
        let selector = self.defined(selector);
        let ty = self.ty(selector);
        let (default_block, default_arguments) = default;
        // A case that leads where the default does is needless.
        let mut needed = cases.iter().filter(|&&(_, (block, _))| block != default_block);
        if let Some(bits) = self.as_constant(selector) {
            let (to, arguments) =
                needed.find(|&&(number, _)| number & ty.mask() == bits).map_or(default, |&(_, to)| to);
            return self.jump(to, arguments);
        }
        if ty == Ty::I64 && needed.clone().nth(1).is_some() {
            let mut cases: Vec<_> = needed.map(|&(bits, to)| (bits & ty.mask(), to)).collect();
            let word = self.word_selector(selector, &mut cases);
            return self.switch(word, default, &cases);
        }
        let cases: Vec<_> = needed.map(|&(bits, to)| (Some(self.int(ty, bits)), to)).collect();
        match cases[..] {
            [] => self.jump(default_block, default_arguments),
            [(Some(case), to)] => {
                let matches = self.eq(selector, case);
                self.branch(matches, to, default);
            }
            _ => self.close(Exit::Switch(selector), [(None, default)].into_iter().chain(cases)),
        }
    }

    /// A word that tells the cases of a 64-bit selector apart, whose numbers it changes to match. dxil-spirv takes no wider selector.
    fn word_selector(&mut self, selector: Value, cases: &mut [(u64, To)]) -> Value {
        let highest = cases.iter().map(|&(number, _)| number).fold(0, u64::max);
        if highest < u32::MAX.into() {
            let past_all = self.int(Ty::I64, highest + 1);
            let clamped = self.apply(Op::UMin, &[selector, past_all]);
            return self.resize(clamped, Ty::I32, false);
        }
        (1..).zip(cases).fold(self.i32(0), |chosen, (position, (number, _))| {
            let matches = self.icmp_with(IntPredicate::Eq, selector, std::mem::replace(number, position.into()));
            let position = self.i32(position);
            self.select(matches, position, chosen)
        })
    }

    /// Returns the scalars of the function's result.
    pub(crate) fn ret(&mut self, results: &[Value]) {
        let results = self.list(results);
        self.close(Exit::Return(results), []);
    }

    /// Ends a block that no thread reaches.
    pub(crate) fn unreachable(&mut self) {
        self.close(Exit::Unreachable, []);
    }

    /// Whether the innermost loop has run 2⁶⁴ times. Leaving the loop on this, at its top, makes it finite for any optimiser.
    ///
    /// It becomes a countdown, or false if the loop provably ends anyway.
    pub(crate) fn loop_expired(&mut self) -> Value {
        self.append(Kind::LoopExpired, Ty::I1, &[])
    }

    fn close<'t>(&mut self, exit: Exit, edges: impl IntoIterator<Item = (Option<Value>, To<'t>)>) {
        if !self.is_open {
            self.fail("a block gets a second exit");
        }
        let from = self.current;
        let first_edge = self.function.edges.next_id();
        for (case, (to, arguments)) in edges {
            let is_natural = match self.function[to].state {
                BlockState::Pending => true,
                BlockState::LoopHeader(_) => self.function.dominates(to, from),
                BlockState::Plain => false,
            };
            if !is_natural {
                self.fault.get_or_insert_with(|| IrreducibleFlow {}.at(self.origin));
            }
            let edge = Edge { from, to, arguments: self.list(arguments), case, earlier: self.function[to].incoming };
            self.function.blocks[to].incoming = Some(self.function.edges.push(edge));
        }
        let end = self.function.insts.next_id();
        let end_edge = self.function.edges.next_id();
        let block = &mut self.function.blocks[from];
        block.exit = exit;
        block.origin = self.origin;
        block.outgoing = Run::new(first_edge, end_edge);
        block.insts = block.insts.up_to(end);
        self.is_open = false;
    }

    /// Builds `body` to run only if `condition` holds.
    pub(crate) fn when(&mut self, condition: Value, body: impl FnOnce(&mut Self)) {
        let then = self.block();
        let after = self.block();
        self.branch(condition, (then, &[]), (after, &[]));
        if self.start(then).is_some() {
            body(self);
            self.jump(after, &[]);
        }
        self.start(after);
    }

    /// Builds `body` to run for `first`, `first + step` and so on, while that is below `end`, which lies far from overflow.
    pub(crate) fn count_up(&mut self, first: Value, end: Value, step: u32, body: impl FnOnce(&mut Self, Value)) {
        let header = self.block();
        let after = self.block();
        let enters = self.ult(first, end);
        self.branch(enters, (header, &[first]), (after, &[]));
        if let Some(&[index]) = self.start_loop(header, Unroll::Unsaid).as_deref() {
            body(self, index);
            let step = self.int(self.ty(index), step.into());
            let next = self.add(index, step);
            let repeats = self.ult(next, end);
            self.branch(repeats, (header, &[next]), (after, &[]));
        }
        self.start(after);
    }
}
