//! Gives one exit to each construct that is left for several places, with a number that says which jump is pending.
//!
//! Here `b2` is a loop inside another. `b8` follows the inner loop, and `b9` the outer one:
//!
//! ```text
//! b2:                        b2:
//!   branch %0, b9, b3   =>     branch %0, b4(9), b3
//! b3:                        b3:
//!   branch %1, b8, b2          branch %1, b4(8), b2
//!                            b4(%2: i32):
//!                              %3: i1 = icmp.ugt %2, 8
//!                              branch %3, b9, b8
//! ```
//!
//! DXIL may be any reducible graph, but on Vulkan it is structured again, and the translators fail or go wrong on jumps
//! that leave several constructs at once. A loop whose exits all meet again in one place stays as it is.
//!
//! What a construct has computed passes through its new exit, pointers too, so this runs before they are lowered.

mod constructs;
mod plan;

use std::collections::BTreeMap;

use self::constructs::{ConstructId, Constructs, number_of_step};
use self::plan::{Argument, Funnels, arguments_of};
use crate::diagnostic::Result;
use crate::shader::analysis::Step;
use crate::shader::ir::*;
use crate::shader::rebuild::{EmptyBlocks, Goto, Rebuild};
use crate::shader::{Live, Values, settle};

/// The smallest tangle is a branch inside a branch, with two places to go on.
const FEWEST_BLOCKS: usize = 4;

/// A jump that is on its way out.
struct Pending {
    number: Value,
    arguments: BTreeMap<Argument, Value>,
}

struct Rewriter<'a> {
    constructs: &'a Constructs<'a>,
    funnels: Funnels,
}

pub(super) fn run(shader: &mut Shader, function: Live) -> Result<Live> {
    if function.order.len() < FEWEST_BLOCKS {
        return Ok(function);
    }
    let constructs = Constructs::new(&function);
    let Some(funnels) = plan::funnels(&function, &constructs) else { return Ok(function) };
    let mut rewriter = Rewriter { constructs: &constructs, funnels };
    let mut rebuild = Rebuild::new(shader, &function, EmptyBlocks::Keep);
    rebuild.keep_invariant_params();
    let mut open = None;
    for (position, &step) in (0..).zip(&constructs.nest.steps) {
        while let Some(ended) = open.filter(|&id| constructs.all[id].end <= number_of_step(position)) {
            rewriter.dispatch(&mut rebuild, ended);
            open = constructs.all[ended].parent;
        }
        if let Step::Block(block) = step {
            open = constructs.innermost(block);
            rewriter.copy_block(&mut rebuild, block)?;
        }
    }
    let function = rebuild.finish()?;
    settle::run(shader, function)
}

impl Rewriter<'_> {
    fn copy_block(&mut self, rebuild: &mut Rebuild, block: BlockId) -> Result<()> {
        let old = rebuild.old;
        let constructs = self.constructs;
        if rebuild.start(block).is_none() {
            return Ok(());
        }
        rebuild.copy_body(block)?;
        let Some(around) = constructs.innermost(block).filter(|&around| self.funnels[around].is_some()) else {
            rebuild.end(block);
            return Ok(());
        };
        let is_exit = |edge| constructs.number_of_edge(edge) > constructs.all[around].end;
        let leave = |rebuild: &mut Rebuild, edge: EdgeId, direct: Goto| {
            let number = rebuild.b.i32(constructs.number_of_edge(edge));
            let arguments = arguments_of(old, old[edge].to).zip(direct.arguments).collect();
            self.leave(rebuild, around, &Pending { number, arguments });
        };
        rebuild.end_with_detours(block, is_exit, leave);
        Ok(())
    }

    /// Ends the open block with a jump to a construct's exit.
    fn leave(&mut self, rebuild: &mut Rebuild, left: ConstructId, pending: &Pending) {
        let Some(funnel) = &mut self.funnels[left] else {
            return rebuild.b.fail("a jump leaves a construct that has no single exit");
        };
        let mut passed = Values::from_slice(&[pending.number]);
        for argument in &funnel.arguments {
            // An argument that this jump lacks is for another jump's target.
            passed.push(pending.arguments.get(argument).copied().unwrap_or_else(|| rebuild.b.undefined(argument.ty)));
        }
        for &value in &funnel.leaving {
            // A value that this way has not computed is not used where it leads.
            passed.push(rebuild.visible(value).unwrap_or_else(|| rebuild.b.undefined(rebuild.old.ty(value))));
        }
        let exit = *funnel.exit.get_or_insert_with(|| rebuild.b.block());
        rebuild.b.jump(exit, &passed);
    }

    /// Builds a construct's exit, which sends each pending jump on.
    fn dispatch(&mut self, rebuild: &mut Rebuild, left: ConstructId) {
        let Some(funnel) = self.funnels[left].take() else { return };
        // Folding may have removed every jump to the exit.
        let Some(passed) = funnel.exit.and_then(|exit| rebuild.b.start(exit)) else { return };
        let Some((&number, passed)) = passed.split_first() else {
            return rebuild.b.fail("a pending jump has no number");
        };
        let (arguments, leaving) = passed.split_at(funnel.arguments.len());
        funnel.leaving.iter().zip(leaving).for_each(|(&old, &new)| rebuild.set(old, new));
        let pending =
            Pending { number, arguments: funnel.arguments.into_iter().zip(arguments.iter().copied()).collect() };

        let mut targets = funnel.targets.into_iter().rev().peekable();
        if let Some(outer) = self.constructs.all[left].parent.filter(|_| funnel.leads_further) {
            let leaves_outer = rebuild.b.icmp_with(IntPredicate::Ugt, number, self.constructs.all[outer].end.into());
            let is_last = targets.peek().is_none();
            exit_if(rebuild, leaves_outer, is_last, |rebuild| self.leave(rebuild, outer, &pending));
        }
        while let Some((own, target)) = targets.next().filter(|_| rebuild.b.is_open()) {
            let is_meant = rebuild.b.icmp_with(IntPredicate::Eq, number, own.into());
            exit_if(rebuild, is_meant, targets.peek().is_none(), |rebuild| {
                let arguments = arguments_of(rebuild.old, target).map(|argument| pending.arguments[&argument]);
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
