//! Turns variables into values (`promote`) and traces pointers to their roots (`resolve`).
//!
//! The two take turns, since each can reveal work for the other: a pointer kept in a variable can be traced once that is
//! promoted, and a variable can be promoted once all pointers to it are traced. Afterwards every access and every handle
//! operand plainly names one slot or resource.

mod copy;
mod frontier;
mod promote;
mod resolve;
mod roots;
mod split;
mod survey;

use hashbrown::HashSet;

use super::{Live, Shader};
use crate::diagnostic::Result;
use crate::diagnostic::table::{Raise, UntracedPointer};

/// Each round sees through one more pointer that is kept behind a pointer.
const MOST_ROUNDS: usize = 24;

/// Splits the variables that have stayed in memory, and settles their parts. This waits until loops have been unrolled,
/// which frees most arrays whole.
pub(super) fn split_arrays(shader: &mut Shader, function: &Live) -> Result<Option<Live>> {
    let Some(by_members) = split::run(shader, function)? else { return Ok(None) };
    let by_columns = split::run(shader, &by_members)?.unwrap_or(by_members);
    run(shader, by_columns).map(Some)
}

pub(super) fn run(shader: &mut Shader, mut function: Live) -> Result<Live> {
    // The variables that pointers are loaded from. They must be promoted at any price.
    let mut hold_tokens = HashSet::new();
    for round in 0.. {
        let may_go_on = round < MOST_ROUNDS;
        if may_go_on && let Some(plan) = survey::plan(shader, &function, &hold_tokens) {
            function = promote::run(shader, &function, &plan)?;
            continue;
        }
        let Some(traced) = roots::Traced::new(shader, &function)? else { break };
        let known = hold_tokens.len();
        hold_tokens.extend(&traced.holders);
        if may_go_on && traced.has_progress {
            function = resolve::run(shader, &function, &traced)?;
        } else if !may_go_on || hold_tokens.len() == known {
            return Err(UntracedPointer {}.at(traced.first_use));
        }
    }
    Ok(function)
}
