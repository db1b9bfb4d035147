//! Finds the parameters that a copy can drop: trivial phis.

use hashbrown::HashMap;

use crate::shader::analysis::Live;
use crate::shader::ir::*;

/// Parameters that get one value and otherwise themselves, as a variable that a loop leaves alone does.
pub(super) fn invariant_params(function: &Live) -> HashMap<Value, Value> {
    const MOST_SWEEPS: usize = 4;
    let mut invariant = HashMap::new();
    let mut may_find_more = function.order.iter().any(|&block| function[block].state != BlockState::Plain);
    for sweep in 0..MOST_SWEEPS {
        if !std::mem::take(&mut may_find_more) {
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
                may_find_more |= invariant.insert(param, only).is_none();
            }
        }
    }
    invariant
}
