//! HLSL's `precise`, which acts backwards: on all that a marked value is computed from.
//!
//! The builder folds as it goes, and cannot know yet which values a later mark will reach. So such a shader is built
//! strictly, with a fence on each marked value. Once variables have become values, this pass makes fast whatever no fence
//! reaches, and drops the fences.
//!
//! ```text
//! p = fmul a, b            p = fmul a, b
//! m = fence p        =>    q = fadd fast p, c
//! q = fadd m, c
//! ```

use hashbrown::HashMap;

use super::Live;
use super::ir::*;
use super::rebuild::{EmptyBlocks, Rebuild};
use crate::arena::Arena;
use crate::diagnostic::Result;

pub(super) fn relax(shader: &mut Shader, function: &Live) -> Result<Live> {
    let is_precise = Search::run(function);
    Rebuild::new(shader, function, EmptyBlocks::Keep).each(|rebuild, value| {
        if let Some([marked]) = function.matches(value, Kind::ArithmeticFence) {
            let marked = rebuild.value(marked);
            return rebuild.set(value, marked);
        }
        rebuild.b.fast = !is_precise[value];
        rebuild.copy(value);
    })
}

/// Goes back from the fences: to operands, to the stores that a load may see, and to the branches that choose.
struct Search<'a> {
    function: &'a Live,
    is_reached: Arena<Value, bool>,
    queue: Vec<Value>,
    /// The stores to each variable that no load has been reached of.
    stores: HashMap<SlotId, Vec<Value>>,
    /// The blocks on whose every way in the conditions have been queued.
    is_traced: Arena<BlockId, bool>,
}

impl Search<'_> {
    fn run(function: &Live) -> Arena<Value, bool> {
        let mut search = Search {
            function,
            is_reached: Arena::filled(function.insts.len(), false),
            queue: Vec::new(),
            stores: HashMap::new(),
            is_traced: Arena::filled(function.blocks.len(), false),
        };
        for value in function.instructions() {
            match (function[value].kind, search.variable_of(value)) {
                (Kind::ArithmeticFence, _) => search.queue.push(value),
                (Kind::Store(_), Some(slot)) => search.stores.entry(slot).or_default().push(value),
                _ => {}
            }
        }
        while let Some(value) = search.queue.pop() {
            if !std::mem::replace(&mut search.is_reached[value], true) {
                search.visit(value);
            }
        }
        search.is_reached
    }

    fn variable_of(&self, access: Value) -> Option<SlotId> {
        self.function.touch(access).and_then(|touch| self.function.slot_of(touch.place.root))
    }

    fn visit(&mut self, value: Value) {
        let Inst { kind, block, .. } = self.function[value];
        self.queue.extend(self.function.operands(value));
        match kind {
            Kind::Param => {
                self.queue.extend(self.function.passed(value));
                self.trace_branches(block);
            }
            Kind::Store(_) => self.trace_branches(block),
            Kind::Load(_) => {
                let stores = self.variable_of(value).and_then(|slot| self.stores.remove(&slot));
                self.queue.extend(stores.into_iter().flatten());
            }
            _ => {}
        }
    }

    /// Queues every condition on a way to `block`. That is more than choose its values, but takes one visit of each block.
    fn trace_branches(&mut self, block: BlockId) {
        let mut stack = vec![block];
        while let Some(block) = stack.pop() {
            if !std::mem::replace(&mut self.is_traced[block], true) {
                for from in self.function.incoming(block).map(|edge| self.function[edge].from) {
                    self.queue.extend(self.function.exit_operands(from));
                    stack.push(from);
                }
            }
        }
    }
}
