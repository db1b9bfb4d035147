//! Turns a small switch whose cases go on in different places into a chain of branches.
//!
//! ```text
//! switch %0, b3, 0 => b1, 1 => b2   =>     %1: i1 = icmp.eq %0, 0
//!                                          branch %1, b1, b4
//!                                        b4:
//!                                          %2: i1 = icmp.eq %0, 1
//!                                          branch %2, b2, b3
//! ```
//!
//! dxil-spirv, through which Direct3D 12 runs on Vulkan, loses cases of some such switches. `single_exit` has untangled
//! most, but leaves one whose cases never meet, as when some repeat a loop and others leave it. A large switch stays as
//! DXC would leave it, since a driver may make a jump table of it.

use hashbrown::HashSet;

use crate::diagnostic::Result;
use crate::shader::ir::*;
use crate::shader::rebuild::{EmptyBlocks, Goto, Rebuild};
use crate::shader::{Live, Values};

const MOST_CASES: usize = 8;

pub(super) fn run(shader: &mut Shader, function: Live) -> Result<Live> {
    let tangled = tangled(&function);
    if tangled.is_empty() {
        return Ok(function);
    }
    let mut rebuild = Rebuild::new(shader, &function, EmptyBlocks::Keep);
    for block in function.dominator_order() {
        if rebuild.start(block).is_some() {
            rebuild.copy_body(block)?;
            if tangled.contains(&block) { end_in_branches(&mut rebuild, block) } else { rebuild.end(block) }
        }
    }
    rebuild.finish()
}

pub(super) fn is_large_switch(function: &Function, block: BlockId) -> bool {
    function[block].outgoing.len() > 1 + MOST_CASES
}

fn tangled(function: &Function) -> HashSet<BlockId> {
    let is_small_switch =
        |block: BlockId| matches!(function[block].exit, Exit::Switch(_)) && !is_large_switch(function, block);
    if !function.order.iter().any(|&block| is_small_switch(block)) {
        return HashSet::new();
    }
    let escapes = function.escapes();
    let is_tangled = |&switch: &BlockId| {
        let onward = |case: BlockId| {
            let is_own =
                function.incoming(case).all(|edge| function[edge].from == switch || function.is_back_edge(edge));
            if is_own && function[case].depth > function[switch].depth { escapes[case] } else { [Some(case), None] }
        };
        let mut places = function[switch].outgoing.iter().flat_map(|edge| onward(function[edge].to)).flatten();
        places.next().is_some_and(|first| places.any(|other| other != first))
    };
    function.order.iter().copied().filter(|&block| is_small_switch(block)).filter(is_tangled).collect()
}

/// One branch for each block that cases lead to.
fn end_in_branches(rebuild: &mut Rebuild, block: BlockId) {
    let old = rebuild.old;
    let selector = rebuild.value(old.exit_operands(block)[0]);
    let mut cases: Vec<_> = old[block].outgoing.iter().skip(1).collect();
    cases.sort_by_key(|&edge| old[edge].to);
    rebuild.b.origin = old[block].origin;
    let mut groups = cases.chunk_by(|&a, &b| old[a].to == old[b].to).peekable();
    while let Some(alike) = groups.next() {
        let to = rebuild.edge(alike[0]);
        let is_last = groups.peek().is_none();
        let next = match is_last {
            true => rebuild.edge(old.outgoing(block, 0)),
            false => Goto { block: rebuild.b.block(), arguments: Values::new() },
        };
        let is_taken = rebuild.takes_one_of(selector, alike.iter().copied());
        let b = &mut rebuild.b;
        b.hint(old[block].hint);
        b.branch(is_taken, to.as_to(), next.as_to());
        if is_last || b.start(next.block).is_none() {
            return;
        }
    }
}
