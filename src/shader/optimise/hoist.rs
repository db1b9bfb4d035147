//! Computes before a branch what both its ways start by computing: code hoisting.
//!
//! ```text
//!   branch %0, b1, b2            %2: i32 = mul %1, 3
//! b1:                            branch %0, b1, b2
//!   %2: i32 = mul %1, 3   =>   b1:
//!   ...                          ...
//! b2:                          b2:
//!   %3: i32 = mul %1, 3          ...
//! ```
//!
//! Only the first copy is made here. The builder finds it for both ways, and for all that follows the branch.

use hashbrown::HashMap;

use super::flatten::cost;
use crate::arena::Arena;
use crate::shader::ir::*;
use crate::shader::{Live, Values};

/// What is hoisted in a function.
#[derive(Default)]
pub(super) struct Hoisting {
    /// By the block that branches: instructions of its first way, in order.
    pub before_branch: HashMap<BlockId, Vec<Value>>,
    /// How many instructions that saves at least.
    pub saved: usize,
}

/// What an instruction computes, with the first way's values for their twins in the second.
#[derive(PartialEq, Eq, Hash)]
struct Formula {
    /// The block that branches, so that one table serves all.
    branch: BlockId,
    kind: Kind,
    ty: Ty,
    fast: bool,
    operands: Values,
}

struct Search<'a> {
    shader: &'a Shader,
    function: &'a Live,
    formulas: HashMap<Formula, Value>,
    /// For a value that could stand before the branch, the one of the first way that computes the same.
    twins: Arena<Value, Option<Value>>,
}

impl Hoisting {
    pub(super) fn new(shader: &Shader, function: &Live, is_flattened: impl Fn(BlockId) -> bool) -> Self {
        let mut hoisting = Self::default();
        let mut search = None;
        for &block in function.order.iter().filter(|&&block| matches!(function[block].exit, Exit::Branch(_))) {
            let ways = [0, 1].map(|position| function[function.outgoing(block, position)].to);
            let may_share =
                |&way: &BlockId| function.sole_incoming(way).is_some() && function.body(way).next().is_some();
            if !ways.iter().all(may_share) || is_flattened(block) {
                continue;
            }
            let search = search.get_or_insert_with(|| Search {
                shader,
                function,
                formulas: HashMap::new(),
                twins: Arena::filled(function.insts.len(), None),
            });
            let shared = search.shared(block, ways);
            if !shared.is_empty() {
                hoisting.saved += shared.iter().filter(|&&value| cost(shader, function, value) != Some(0)).count();
                hoisting.before_branch.insert(block, shared);
            }
        }
        hoisting
    }
}

impl Search<'_> {
    /// The instructions that two ways have in common. The shorter way's are listed, and given.
    fn shared(&mut self, branch: BlockId, mut ways: [BlockId; 2]) -> Vec<Value> {
        let function = self.function;
        ways.sort_by_key(|&way| function.body(way).size_hint().0);
        for value in function.body(ways[0]) {
            if let Some(formula) = self.formula(branch, value) {
                self.twins[value] = Some(value);
                self.formulas.insert(formula, value);
            }
        }
        let mut shared = Vec::new();
        for value in function.body(ways[1]) {
            self.twins[value] = self.formula(branch, value).and_then(|formula| self.formulas.get(&formula).copied());
            shared.extend(self.twins[value]);
        }
        shared.sort_unstable();
        shared.dedup();
        shared
    }

    /// `None` if the instruction, or one that it needs, has to stay in its block.
    fn formula(&self, branch: BlockId, value: Value) -> Option<Formula> {
        let function = self.function;
        let Inst { kind, ty, fast, block, .. } = function[value];
        let mut operands = Values::new();
        for &operand in function.operands(value) {
            operands.push(if function[operand].block == block { self.twins[operand]? } else { operand });
        }
        cost(self.shader, function, value)?;
        if matches!(kind, Kind::Binary(op) if op.commutes()) {
            operands.sort_unstable();
        }
        Some(Formula { branch, kind, ty, fast, operands })
    }
}
