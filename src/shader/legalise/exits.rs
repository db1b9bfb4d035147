//! Gives the exits of loops the forms that the validator and the translators to structured control flow demand.
//!
//! Here the inner loop `b2` is left by the back edge of the outer loop `b1`, which gets a block of its own:
//!
//! ```text
//! b2:                   =>   b2:
//!   branch %0, b1, b2          branch %0, b3, b2
//!                            b3:
//!                              jump b1
//! ```
//!
//! The validator refuses a loop without an exit. dxil-spirv, through which Direct3D 12 runs on Vulkan, fails on a loop that
//! only a switch leaves, on an exit that is also the back edge of an outer loop, and on exits to several blocks unless
//! nothing else leads to those.

use hashbrown::{HashMap, HashSet};

use crate::diagnostic::Result;
use crate::shader::analysis::Loops;
use crate::shader::ir::*;
use crate::shader::rebuild::{EmptyBlocks, Rebuild};
use crate::shader::{Builder, Live};

#[derive(Default)]
struct Repairs {
    /// The headers of loops without an exit.
    endless: HashSet<BlockId>,
    /// The exits of loops that only switches leave.
    cases: HashSet<EdgeId>,
    /// The exits that need an empty block on their way.
    detours: HashSet<EdgeId>,
}

pub(super) fn run(shader: &mut Shader, mut function: Live) -> Result<Live> {
    // Copying folds, which can take another loop's last exit.
    while let Some(repairs) = Repairs::find(&function) {
        let mut rebuild = Rebuild::new(shader, &function, EmptyBlocks::Keep);
        for block in function.dominator_order() {
            if rebuild.start(block).is_none() {
                continue;
            }
            if repairs.endless.contains(&block) {
                add_unused_exit(&mut rebuild.b);
            }
            rebuild.copy_body(block)?;
            if function[block].outgoing.iter().any(|edge| repairs.cases.contains(&edge)) {
                branch_before_switch(&mut rebuild, block, &repairs.cases);
                continue;
            }
            let needs_detour = |edge| repairs.detours.contains(&edge);
            rebuild.end_with_detours(block, needs_detour, |rebuild, _, direct| {
                rebuild.b.jump(direct.block, &direct.arguments)
            });
        }
        function = rebuild.finish()?;
    }
    Ok(function)
}

impl Repairs {
    fn find(function: &Function) -> Option<Self> {
        let mut repairs = Self::default();
        for around in Loops::new(function).all.items() {
            repairs.endless.extend(around.is_endless().then_some(around.header));
            if around.exits.iter().all(|&exit| matches!(function[function[exit].from].exit, Exit::Switch(_))) {
                repairs.cases.extend(&around.exits);
            }
            let mut ways = HashMap::<BlockId, usize>::new();
            around.exits.iter().for_each(|&exit| *ways.entry(function[exit].to).or_default() += 1);
            let is_shared = |to| ways.len() > 1 && function.incoming(to).nth(ways[&to]).is_some();
            let shared: HashSet<_> = ways.keys().copied().filter(|&to| is_shared(to)).collect();
            let needs_detour = |&&exit: &&EdgeId| function.is_back_edge(exit) || shared.contains(&function[exit].to);
            repairs.detours.extend(around.exits.iter().filter(needs_detour));
        }
        (repairs.endless.len() + repairs.cases.len() + repairs.detours.len() > 0).then_some(repairs)
    }
}

fn add_unused_exit(b: &mut Builder) {
    let onward = b.block();
    let out = b.block();
    b.opaque_branch((onward, &[]), (out, &[]));
    b.start(out);
    b.unreachable();
    b.start(onward);
}

/// Ends a block with a branch on whether its switch leaves the loop, and then a switch among the cases of either kind.
fn branch_before_switch(rebuild: &mut Rebuild, block: BlockId, exits: &HashSet<EdgeId>) {
    let old = rebuild.old;
    let selector = rebuild.value(old.exit_operands(block)[0]);
    let is_like_default = |edge| exits.contains(&edge) == exits.contains(&old.outgoing(block, 0));
    let others = old[block].outgoing.iter().filter(|&edge| !is_like_default(edge));
    let is_other = rebuild.takes_one_of(selector, others);
    let b = &mut rebuild.b;
    let sides = [b.block(), b.block()];
    b.branch(is_other, (sides[0], &[]), (sides[1], &[]));
    for (side, has_default) in sides.into_iter().zip([false, true]) {
        if rebuild.b.start(side).is_some() {
            rebuild.end_among(block, |edge| is_like_default(edge) == has_default, |_, _, _| {});
        }
    }
}
