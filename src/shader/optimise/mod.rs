//! Reshapes control flow: small branches become selects, what both ways of a branch compute moves before it, and counted
//! loops lose their guards or are unrolled. The local arrays that are left then are split.
//!
//! Everything else that makes code smaller happens in the builder, each time a function is copied.

mod flatten;
mod hoist;
mod unroll;

use hashbrown::HashMap;

use super::analysis::{Counter, Loops};
use super::ir::*;
use super::rebuild::{EmptyBlocks, Rebuild};
use super::{Live, settle};
use crate::diagnostic::Result;
use flatten::Diamond;
use hoist::Hoisting;
use unroll::Unrolled;

/// Each round reshapes the innermost of what is left.
const MOST_ROUNDS: usize = 4;
/// Hoisting alone is worth a copy if it saves one in so many instructions.
const HOISTING_PAYS: usize = 32;

/// What one round does.
#[derive(Default)]
struct Reshaping {
    /// By header, the loops that are sure to end.
    counters: HashMap<BlockId, Counter>,
    /// By header.
    unrolled: HashMap<BlockId, Unrolled>,
    /// By the block that branches.
    diamonds: HashMap<BlockId, Diamond>,
    hoisting: Hoisting,
}

pub(super) fn run(shader: &mut Shader, function: Live) -> Result<Live> {
    let function = reshape(shader, function)?;
    match settle::split_arrays(shader, &function)? {
        Some(split) => reshape(shader, split),
        None => Ok(function),
    }
}

fn reshape(shader: &mut Shader, mut function: Live) -> Result<Live> {
    let mut are_counters_new = true;
    for _ in 0..MOST_ROUNDS {
        let plan = Reshaping::new(shader, &function);
        // A counter is worth a copy if its bound may remove guards, or if it makes the loop's own bound needless.
        let helps = |(&header, counter): (_, &Counter)| {
            are_counters_new && counter.at_most().is_some() || function.expiry(header).is_some()
        };
        let hoists_much = plan.hoisting.saved * HOISTING_PAYS > function.instructions().len();
        if !hoists_much && plan.unrolled.is_empty() && plan.diamonds.is_empty() && !plan.counters.iter().any(helps) {
            break;
        }
        function = plan.apply(shader, &function)?;
        are_counters_new = !plan.unrolled.is_empty();
        if are_counters_new {
            function = settle::run(shader, function)?;
        }
    }
    Ok(function)
}

impl Reshaping {
    fn new(shader: &Shader, function: &Live) -> Self {
        if function.order.len() == 1 {
            return Self::default();
        }
        let loops = Loops::new(function);
        let counted =
            loops.all.items().iter().filter_map(|around| Some((around.header, Counter::find(function, around)?)));
        let counters = counted.collect();
        let unrolled = unroll::plan(shader, function, &loops, &counters);
        let diamonds: HashMap<_, _> =
            function.order.iter().filter_map(|&block| Some((block, Diamond::at(shader, function, block)?))).collect();
        let hoisting = Hoisting::new(shader, function, |block| diamonds.contains_key(&block));
        Self { counters, unrolled, diamonds, hoisting }
    }

    fn apply(&self, shader: &mut Shader, function: &Live) -> Result<Live> {
        // Unrolling adds parameters to the block after a loop.
        let empty_blocks = if self.unrolled.is_empty() { EmptyBlocks::Skip } else { EmptyBlocks::Keep };
        let mut rebuild = Rebuild::new(shader, function, empty_blocks);
        let mut leaving = HashMap::<BlockId, &[Value]>::new();
        for block in function.dominator_order() {
            if let Some(unrolled) = self.unrolled.get(&block) {
                unrolled.build(&mut rebuild)?;
                leaving.extend(unrolled.after.map(|after| (after, &unrolled.leaving[..])));
            } else if let Some(passed) = rebuild.start(block) {
                for (&old, new) in leaving.get(&block).into_iter().copied().flatten().zip(passed) {
                    rebuild.set(old, new);
                }
                self.copy_block(&mut rebuild, block)?;
            }
        }
        rebuild.finish()
    }

    fn copy_block(&self, rebuild: &mut Rebuild, block: BlockId) -> Result<()> {
        let counter = self.counters.get(&block);
        if let Some((counter, most)) = counter.and_then(|counter| Some((counter, counter.at_most()?))) {
            let param = rebuild.value(counter.param);
            rebuild.b.assume_at_most(param, most);
        }
        rebuild.copy_loop_body(block, counter.is_some())?;
        for &value in self.hoisting.before_branch.get(&block).into_iter().flatten() {
            rebuild.focus(value)?;
            rebuild.copy(value);
        }
        match self.diamonds.get(&block) {
            Some(diamond) => diamond.build(rebuild)?,
            None => rebuild.end(block),
        }
        Ok(())
    }
}
