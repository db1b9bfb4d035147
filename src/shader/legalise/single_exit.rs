//! Gives one exit to each loop that is left for several places, with a number that says which jump is pending.
//!
//! ```text
//! outer: loop {                          outer: loop {
//!     loop {                                 loop {
//!         if a { break outer; }                  if a { pending = 2; break; }
//!         if b { break; }           =>           if b { pending = 1; break; }
//!     }                                      }
//!     ...                                    if pending == 2 { break; }
//! }                                          ...
//!                                        }
//! ```
//!
//! DXIL may be any reducible graph, but on Vulkan it is structured again, and the translators fail or go wrong on exits
//! that leave several constructs at once. A loop whose exits all meet again in one place stays as it is.
//!
//! What the loop has computed passes through its new exit, pointers too, so this runs before they are lowered.

use std::collections::{BTreeMap, BTreeSet};

use hashbrown::HashMap;

use crate::arena::Arena;
use crate::diagnostic::Result;
use crate::llvm::IntPredicate;
use crate::shader::analysis::{Escapes, Loop, LoopId, Loops, Nest, Step};
use crate::shader::ir::*;
use crate::shader::rebuild::{EmptyBlocks, Rebuild};
use crate::shader::{Live, Values, settle};

/// A jump out of a deep nest passes its values through every level. Past this many arguments for each instruction, which
/// no real shader nears, the function stays as it is, so that its size stays linear.
const ARGUMENTS_PER_INSTRUCTION: usize = 64;

/// The one exit of a loop. Its parameters are the pending jump's number, then `arguments`, then `leaving`.
#[derive(Default)]
struct Funnel {
    /// Where the jumps that end after this loop lead, by number.
    targets: BTreeMap<u32, BlockId>,
    /// Whether some jump also leaves the next loop out.
    leads_further: bool,
    /// The pending jump's own arguments. All targets share these, as the first, second and so on of each type.
    arguments: BTreeSet<Argument>,
    /// The loop's values that are used after it.
    leaving: Vec<Value>,
    exit: Option<BlockId>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Argument {
    ty: Ty,
    position: u32,
}

/// A jump that is on its way out.
struct Pending {
    number: Value,
    arguments: BTreeMap<Argument, Value>,
}

struct Plan<'a> {
    function: &'a Live,
    loops: Loops,
    nest: Nest,
    funnels: Arena<LoopId, Option<Funnel>>,
}

pub(super) fn run(shader: &mut Shader, function: Live) -> Result<Live> {
    let Some(mut plan) = Plan::new(&function) else { return Ok(function) };
    let mut rebuild = Rebuild::new(shader, &function, EmptyBlocks::Keep);
    rebuild.keep_invariant_params();
    for step in std::mem::take(&mut plan.nest.steps) {
        match step {
            Step::Block(block) => plan.copy_block(&mut rebuild, block)?,
            Step::Leave(left) => plan.dispatch(&mut rebuild, left),
        }
    }
    let function = rebuild.finish()?;
    settle::run(shader, function)
}

/// Which of a funnel's shared arguments stands for each parameter of a block.
fn arguments_of(function: &Live, target: BlockId) -> impl Iterator<Item = Argument> {
    let mut counts = [0; Ty::Several as usize + 1];
    function.params(target).map(move |param| {
        let ty = function.ty(param);
        counts[ty as usize] += 1;
        Argument { ty, position: counts[ty as usize] }
    })
}

impl<'a> Plan<'a> {
    /// `None` if the function stays as it is.
    fn new(function: &'a Live) -> Option<Self> {
        let loops = Loops::new(function);
        if loops.all.items().iter().all(|around| around.exits.len() < 2 && around.parent.is_none()) {
            return None;
        }
        let nest = Nest::new(function, &loops);
        let mut funnels = Arena::default();
        funnels.items_mut().resize_with(loops.all.len(), || None);
        let mut plan = Self { function, loops, nest, funnels };
        let mut budget = ARGUMENTS_PER_INSTRUCTION * (function.insts.len() + function.edges.len());
        plan.choose_loops(&mut budget)?;
        plan.funnels.items().iter().find(|funnel| funnel.is_some())?;
        plan.find_leaving(&mut budget)?;
        plan.add_targets(&mut budget)?;
        Some(plan)
    }

    /// Numbers a jump by where it leads, so that one comparison tells those that leave a loop from those that stay in it.
    fn number(&self, edge: EdgeId) -> u32 {
        let to = self.function[edge].to;
        match self.loops.headed_by(to).filter(|_| self.function.is_back_edge(edge)) {
            Some(repeated) => self.nest.end[repeated],
            None => self.nest.position[to],
        }
    }

    /// The loops that an edge leaves, from the inside out.
    fn left_by(&self, edge: EdgeId) -> impl Iterator<Item = LoopId> + use<'_> {
        let number = self.number(edge);
        self.loops.around(self.function[edge].from).take_while(move |&around| self.nest.end[around] < number)
    }

    fn exits(&self) -> Vec<EdgeId> {
        self.loops.all.items().iter().flat_map(|around| &around.exits).copied().collect()
    }

    fn choose_loops(&mut self, budget: &mut usize) -> Option<()> {
        let escapes = self.function.escapes();
        for (id, around) in self.loops.all.iter() {
            if !exits_meet(self.function, around, &escapes) {
                self.funnels[id] = Some(Funnel::default());
            }
        }
        for exit in self.exits() {
            let left: Vec<_> = self.left_by(exit).collect();
            *budget = budget.checked_sub(left.len())?;
            if left.len() > 1 {
                left.into_iter().for_each(|id| self.funnels[id] = Some(Funnel::default()));
            }
        }
        Some(())
    }

    fn find_leaving(&mut self, budget: &mut usize) -> Option<()> {
        let function = self.function;
        let mut last_use = Arena::<Value, u32>::filled(function.insts.len(), 0);
        function.for_each_use(|value, block, _| last_use[value] = last_use[value].max(self.nest.position[block]));
        for (value, inst) in function.insts.iter() {
            for id in self.loops.around(inst.block).take_while(|&around| self.nest.end[around] < last_use[value]) {
                *budget = budget.checked_sub(1)?;
                match &mut self.funnels[id] {
                    // No parameter can hold the several results of an operation.
                    Some(_) if inst.ty == Ty::Several => return None,
                    Some(funnel) => funnel.leaving.push(value),
                    None => {}
                }
            }
        }
        Some(())
    }

    fn add_targets(&mut self, budget: &mut usize) -> Option<()> {
        for exit in self.exits() {
            let target = self.function[exit].to;
            let number = self.number(exit);
            let left: Vec<_> = self.left_by(exit).collect();
            for (level, &id) in left.iter().enumerate() {
                let Some(funnel) = &mut self.funnels[id] else { continue };
                funnel.arguments.extend(arguments_of(self.function, target));
                *budget = budget.checked_sub(funnel.arguments.len() + funnel.leaving.len())?;
                if level + 1 < left.len() {
                    funnel.leads_further = true;
                } else {
                    funnel.targets.insert(number, target);
                }
            }
        }
        Some(())
    }

    fn copy_block(&mut self, rebuild: &mut Rebuild, block: BlockId) -> Result<()> {
        if rebuild.start(block).is_none() {
            return Ok(());
        }
        rebuild.copy_body(block)?;
        let Some(innermost) = self.loops.of(block).filter(|&id| self.funnels[id].is_some()) else {
            rebuild.end(block);
            return Ok(());
        };
        let function = self.function;
        let numbers: HashMap<_, _> = function[block].outgoing.iter().map(|edge| (edge, self.number(edge))).collect();
        let end = self.nest.end[innermost];
        rebuild.end_with_detours(
            block,
            |edge| numbers[&edge] > end,
            |rebuild, edge, direct| {
                let number = rebuild.b.i32(numbers[&edge]);
                let arguments = arguments_of(function, function[edge].to).zip(direct.arguments).collect();
                self.leave(rebuild, innermost, &Pending { number, arguments });
            },
        );
        Ok(())
    }

    /// Ends the open block with a jump to a loop's exit.
    fn leave(&mut self, rebuild: &mut Rebuild, left: LoopId, pending: &Pending) {
        let Some(funnel) = &mut self.funnels[left] else { return };
        let mut passed = Values::from_slice(&[pending.number]);
        for argument in &funnel.arguments {
            passed.push(pending.arguments.get(argument).copied().unwrap_or_else(|| rebuild.b.undefined(argument.ty)));
        }
        for &value in &funnel.leaving {
            // A value that this way has not computed is not used where it leads.
            passed.push(rebuild.visible(value).unwrap_or_else(|| rebuild.b.undefined(self.function.ty(value))));
        }
        let exit = *funnel.exit.get_or_insert_with(|| rebuild.b.block());
        rebuild.b.jump(exit, &passed);
    }

    /// Builds a loop's exit, which sends each pending jump on.
    fn dispatch(&mut self, rebuild: &mut Rebuild, left: LoopId) {
        let Some(funnel) = self.funnels[left].take() else { return };
        let passed = funnel.exit.and_then(|exit| rebuild.b.start(exit)).unwrap_or_default();
        let Some((&number, passed)) = passed.split_first() else { return };
        let (arguments, leaving) = passed.split_at(funnel.arguments.len());
        funnel.leaving.iter().zip(leaving).for_each(|(&old, &new)| rebuild.set(old, new));
        let pending =
            Pending { number, arguments: funnel.arguments.into_iter().zip(arguments.iter().copied()).collect() };

        let mut targets = funnel.targets.into_iter().rev().peekable();
        if let Some(outer) = self.loops.all[left].parent.filter(|_| funnel.leads_further) {
            let leaves_outer = rebuild.b.icmp_with(IntPredicate::Ugt, number, self.nest.end[outer].into());
            let is_last = targets.peek().is_none();
            exit_if(rebuild, leaves_outer, is_last, |rebuild| self.leave(rebuild, outer, &pending));
        }
        while let Some((own, target)) = targets.next().filter(|_| rebuild.b.is_open()) {
            let is_meant = rebuild.b.icmp_with(IntPredicate::Eq, number, own.into());
            exit_if(rebuild, is_meant, targets.peek().is_none(), |rebuild| {
                let arguments = arguments_of(self.function, target).map(|argument| pending.arguments[&argument]);
                let block = rebuild.block(target);
                rebuild.b.jump(block, &arguments.collect::<Values>());
            });
        }
    }
}

/// Lets `jump` end a block that runs if `condition` holds, and goes on in the other. The last choice needs no test.
fn exit_if(rebuild: &mut Rebuild, condition: Value, is_last: bool, jump: impl FnOnce(&mut Rebuild)) {
    if is_last {
        return jump(rebuild);
    }
    let taken = rebuild.b.block();
    let rest = rebuild.b.block();
    rebuild.b.branch(condition, (taken, &[]), (rest, &[]));
    if rebuild.b.start(taken).is_some() {
        jump(rebuild);
    }
    rebuild.b.start(rest);
}

/// Whether all exits of a loop lead to one block, each perhaps through code that only it runs, as in `if c { ...; break; }`.
fn exits_meet(function: &Function, around: &Loop, escapes: &Arena<BlockId, Escapes>) -> bool {
    let onward = |&exit: &EdgeId| {
        let target = function[exit].to;
        let is_own = function.sole_incoming(target).is_some() && escapes[target] != [None; 2];
        if is_own { escapes[target] } else { [Some(target), None] }
    };
    let mut places = around.exits.iter().flat_map(onward).flatten();
    around.exits.len() < 2 || places.next().is_none_or(|first| places.all(|other| other == first))
}
