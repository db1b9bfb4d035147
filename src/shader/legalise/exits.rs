//! Gives the exits of loops the forms that the validator and the translators to structured control flow demand.
//!
//! The validator refuses a loop without an exit. dxil-spirv, through which Direct3D 12 runs on Vulkan, fails on a loop that
//! only a switch leaves, and on an exit that is also the back edge of an outer loop.

use hashbrown::{HashMap, HashSet};

use crate::diagnostic::Result;
use crate::llvm::IntPredicate;
use crate::shader::analysis::Loops;
use crate::shader::ir::*;
use crate::shader::rebuild::{EmptyBlocks, Rebuild};
use crate::shader::{Builder, Live};

#[derive(Default)]
struct Faults {
    /// The headers of loops without an exit.
    endless: HashSet<BlockId>,
    /// The exits of loops that only switches leave.
    cases: HashSet<EdgeId>,
    /// By block: the headers of outer loops to which it leaves an inner one.
    outer_headers: HashMap<BlockId, Vec<BlockId>>,
}

pub(super) fn run(shader: &mut Shader, mut function: Live) -> Result<Live> {
    // Copying folds, which can take another loop's last exit.
    while let Some(mut faults) = Faults::find(&function) {
        let mut rebuild = Rebuild::new(shader, &function, EmptyBlocks::Keep);
        for block in function.dominator_order() {
            if rebuild.start(block).is_none() {
                continue;
            }
            if faults.endless.contains(&block) {
                add_unused_exit(&mut rebuild.b);
            }
            for value in function.body(block) {
                rebuild.focus(value)?;
                rebuild.copy(value);
            }
            if function[block].outgoing.iter().any(|edge| faults.cases.contains(&edge)) {
                branch_before_switch(&mut rebuild, block, &faults.cases);
                continue;
            }
            let mut headers = faults.outer_headers.remove(&block).unwrap_or_default();
            headers.sort_unstable();
            headers.dedup();
            rebuild.end_with_latches(block, &headers);
        }
        function = rebuild.finish()?;
    }
    Ok(function)
}

impl Faults {
    fn find(function: &Function) -> Option<Self> {
        let mut faults = Self::default();
        for around in Loops::new(function).all.items() {
            faults.endless.extend(around.is_endless().then_some(around.header));
            if around.exits.iter().all(|&exit| matches!(function[function[exit].from].exit, Exit::Switch(_))) {
                faults.cases.extend(&around.exits);
            }
            for &exit in around.exits.iter().filter(|&&exit| function.is_back_edge(exit)) {
                faults.outer_headers.entry(function[exit].from).or_default().push(function[exit].to);
            }
        }
        (faults.endless.len() + faults.cases.len() + faults.outer_headers.len() > 0).then_some(faults)
    }
}

fn add_unused_exit(b: &mut Builder) {
    let (onward, out) = (b.block(), b.block());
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
    let b = &mut rebuild.b;
    let is_other = others.filter_map(|edge| old.constant(old[edge].case?)).fold(b.bool(false), |any, number| {
        let matches = b.icmp_with(IntPredicate::Eq, selector, number);
        b.or(any, matches)
    });
    let sides = [b.block(), b.block()];
    b.branch(is_other, (sides[0], &[]), (sides[1], &[]));
    for (side, has_default) in sides.into_iter().zip([false, true]) {
        if rebuild.b.start(side).is_some() {
            rebuild.end_among(block, |edge| is_like_default(edge) == has_default, |_, _, _| {});
        }
    }
}
