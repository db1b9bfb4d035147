//! Structured control flow: the calls, loops and switches that are open, and the jumps out of them.
//!
//! ```text
//! begin_loop          header:      ...body...          `continue` leads to continuing, `break` to exit
//! begin_continuing    continuing:  ...                 leaves for exit if `break_if` holds
//! end_loop            latch:       jump header
//!                     exit:
//! ```

use crate::diagnostic::Result;
use crate::diagnostic::table::Internal;
use crate::shader::{BlockId, Builder, Unroll, Value, Values};

const UNBALANCED: Internal = Internal { what: "a jump out of a construct that is not open" };

/// A loop or a switch.
#[derive(Clone, Copy)]
struct Breakable {
    exit: BlockId,
    is_loop: bool,
}

struct Loop {
    header: BlockId,
    /// The one block that leads back to the header.
    latch: BlockId,
    /// How many wave operations came before the header.
    wave_operations: u32,
}

struct Call {
    exit: BlockId,
    /// How many of the open loops belong to the callers.
    outer_loops: usize,
}

#[derive(Default)]
pub(crate) struct Flow {
    breakables: Vec<Breakable>,
    loops: Vec<Loop>,
    /// Where `continue` leads, for each loop and each round of an unrolled one.
    continuing: Vec<BlockId>,
    calls: Vec<Call>,
    wave_operations: u32,
}

impl Flow {
    /// Must be called for each, so that what follows it stays in its loop.
    pub(crate) fn note_wave_operation(&mut self) {
        self.wave_operations += 1;
    }

    /// Whether a loop encloses this place, in a caller too.
    pub(crate) fn is_in_loop(&self) -> bool {
        !self.loops.is_empty()
    }

    pub(crate) fn begin_call(&mut self, b: &mut Builder) {
        self.calls.push(Call { exit: b.block(), outer_loops: self.loops.len() });
    }

    pub(crate) fn return_with(&self, b: &mut Builder, result: &[Value]) -> Result<()> {
        leave(b, self.calls.last().ok_or(UNBALANCED)?.exit, result, self.latch_to_keep());
        Ok(())
    }

    /// Goes on after the call, and gives its result unless it never returns.
    pub(crate) fn end_call(&mut self, b: &mut Builder) -> Result<Option<Values>> {
        Ok(b.start(self.calls.pop().ok_or(UNBALANCED)?.exit))
    }

    /// Gives the block after the switch.
    pub(crate) fn begin_switch(&mut self, b: &mut Builder) -> BlockId {
        let exit = b.block();
        self.breakables.push(Breakable { exit, is_loop: false });
        exit
    }

    pub(crate) fn end_switch(&mut self, b: &mut Builder) -> Result<()> {
        b.start(self.breakables.pop().ok_or(UNBALANCED)?.exit);
        Ok(())
    }

    /// A loop that `is_bounded` ends after 2^64 rounds, so that no driver may assume anything of an endless one.
    pub(crate) fn begin_loop(&mut self, b: &mut Builder, unroll: Unroll, is_bounded: bool) {
        let [header, continuing, latch, exit] = [(); 4].map(|()| b.block());
        b.jump(header, &[]);
        b.start_loop(header, unroll);
        if is_bounded {
            let has_expired = b.loop_expired();
            let body = b.block();
            b.branch(has_expired, (exit, &[]), (body, &[]));
            b.start(body);
        }
        self.breakables.push(Breakable { exit, is_loop: true });
        self.continuing.push(continuing);
        self.loops.push(Loop { header, latch, wave_operations: self.wave_operations });
    }

    pub(crate) fn continue_loop(&self, b: &mut Builder) -> Result<()> {
        fall_into(b, *self.continuing.last().ok_or(UNBALANCED)?);
        Ok(())
    }

    /// Starts one round of a loop that the front end unrolls. A switch around all rounds gives `break` its exit.
    pub(crate) fn begin_round(&mut self, b: &mut Builder) {
        self.continuing.push(b.block());
    }

    /// Goes on if `condition` holds, and else leaves the innermost loop.
    pub(crate) fn break_unless(&self, b: &mut Builder, condition: Value) -> Result<()> {
        let rest = b.block();
        b.branch(condition, (rest, &[]), (self.breakables.last().ok_or(UNBALANCED)?.exit, &[]));
        b.start(rest);
        Ok(())
    }

    /// Ends the body of a loop or of a round.
    pub(crate) fn begin_continuing(&mut self, b: &mut Builder) -> Result<()> {
        self.continue_loop(b)?;
        b.start(self.continuing.pop().ok_or(UNBALANCED)?);
        Ok(())
    }

    pub(crate) fn end_loop(&mut self, b: &mut Builder, break_if: Option<Value>) -> Result<()> {
        let Loop { header, latch, .. } = self.loops.pop().ok_or(UNBALANCED)?;
        let exit = self.breakables.pop().ok_or(UNBALANCED)?.exit;
        match break_if {
            Some(condition) => b.branch(condition, (exit, &[]), (latch, &[])),
            None => fall_into(b, latch),
        }
        b.start(latch);
        fall_into(b, header);
        b.start(exit);
        Ok(())
    }

    pub(crate) fn break_out(&self, b: &mut Builder) -> Result<()> {
        let Breakable { exit, is_loop } = *self.breakables.last().ok_or(UNBALANCED)?;
        leave(b, exit, &[], self.latch_to_keep().filter(|_| is_loop));
        Ok(())
    }

    /// Where an edge may lead in place of a block that only breaks.
    pub(crate) fn plain_break(&self) -> Option<BlockId> {
        self.breakables.last().filter(|_| self.latch_to_keep().is_none()).map(|breakable| breakable.exit)
    }

    /// The latch of this function's innermost loop, if its body has had a wave operation.
    ///
    /// Code that only leads out of a loop is not part of it, so a driver could run it once for the lanes of all
    /// iterations. An edge to the latch that is never taken keeps it inside.
    fn latch_to_keep(&self) -> Option<BlockId> {
        let innermost = self.loops[self.calls.last()?.outer_loops..].last()?;
        (innermost.wave_operations != self.wave_operations).then_some(innermost.latch)
    }
}

fn leave(b: &mut Builder, exit: BlockId, values: &[Value], latch_to_keep: Option<BlockId>) {
    match latch_to_keep {
        Some(latch) => b.opaque_branch((exit, values), (latch, &[])),
        None => b.jump(exit, values),
    }
}

/// Ends the current block with a jump, unless it has ended.
pub(crate) fn fall_into(b: &mut Builder, block: BlockId) {
    if b.is_open() {
        b.jump(block, &[]);
    }
}

/// A branch each of whose two sides gives values.
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    pub then: BlockId,
    pub otherwise: BlockId,
    after: BlockId,
}

impl Choice {
    pub(crate) fn begin(b: &mut Builder, condition: Value) -> Self {
        let [then, otherwise, after] = [(); 3].map(|()| b.block());
        b.branch(condition, (then, &[]), (otherwise, &[]));
        Self { then, otherwise, after }
    }

    /// Ends the side that is open.
    pub(crate) fn give(self, b: &mut Builder, values: &[Value]) {
        b.jump(self.after, values);
    }

    pub(crate) fn end(self, b: &mut Builder) -> Values {
        b.start(self.after).into_iter().flatten().collect()
    }
}

/// The values of `then` if `condition` holds, and else those of `otherwise`. Only the chosen side runs.
pub(crate) fn either(
    b: &mut Builder,
    condition: Value,
    then: impl FnOnce(&mut Builder) -> Values,
    otherwise: impl FnOnce(&mut Builder) -> Values,
) -> Values {
    let choice = Choice::begin(b, condition);
    if b.start(choice.then).is_some() {
        let values = then(b);
        choice.give(b, &values);
    }
    if b.start(choice.otherwise).is_some() {
        let values = otherwise(b);
        choice.give(b, &values);
    }
    choice.end(b)
}
