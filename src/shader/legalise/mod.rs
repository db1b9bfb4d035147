//! Turns what survived optimisation into what DXIL can spell, and refuses what the target cannot do.

mod buffer;
mod check;
mod element;
mod lower;
mod narrow;
mod non_uniform;
mod resources;

use hashbrown::HashMap;

use super::Live;
use super::analysis::Loops;
use super::ir::*;
use super::rebuild::{EmptyBlocks, Rebuild};
use crate::diagnostic::Result;
use crate::dxil::Program;

/// A shader in which every access is of a `Cell` or is an operation, and every resource in use has its id and registers.
pub(crate) struct Legal {
    pub shader: Shader,
    pub functions: Vec<Live>,
    /// Those in use that have registers.
    pub resources: Vec<ResourceId>,
}

pub(super) fn run(mut shader: Shader, functions: Vec<Live>, program: &mut Program) -> Result<Legal> {
    shader.native_16_bit &= shader.target.has_model(2);
    resources::give_texels_words(&mut shader);
    element::choose(&mut shader, &functions);
    let lower = |mut function: Live| {
        check::tokens(&shader, &function)?;
        non_uniform::mark(&mut function);
        let narrowed = narrow::run(&mut shader, function)?;
        let lowered = lower::run(&mut shader, narrowed)?;
        let function = give_loops_exits(&mut shader, lowered)?;
        check::function(&shader, &function)?;
        #[cfg(debug_assertions)]
        super::verify::legal(&function);
        Ok(function)
    };
    let functions: Vec<_> = functions.into_iter().map(lower).collect::<Result<_>>()?;
    let resources = resources::bind(&mut shader, &functions, program)?;
    Ok(Legal { shader, functions, resources })
}

/// The validator refuses a loop without an exit, so such a loop gets one that is never taken.
///
/// An exit that is also the back edge of an outer loop gets a block of its own, since dxil-spirv cannot structure it.
fn give_loops_exits(shader: &mut Shader, mut function: Live) -> Result<Live> {
    // Copying folds, which can take another loop's last exit.
    loop {
        let loops = Loops::new(&function);
        let is_endless =
            |block| loops.of(block).is_some_and(|id| loops.all[id].header == block && loops.all[id].is_endless());
        let exits = loops.all.items().iter().flat_map(|around| &around.exits);
        let mut outer_headers = HashMap::<BlockId, Vec<BlockId>>::new();
        for &exit in exits.filter(|&&exit| function.is_back_edge(exit)) {
            outer_headers.entry(function[exit].from).or_default().push(function[exit].to);
        }
        if outer_headers.is_empty() && !loops.all.items().iter().any(|around| around.is_endless()) {
            return Ok(function);
        }
        let mut rebuild = Rebuild::new(shader, &function, EmptyBlocks::Keep);
        for block in function.dominator_order() {
            if rebuild.start(block).is_none() {
                continue;
            }
            if is_endless(block) {
                let b = &mut rebuild.b;
                let (onward, out) = (b.block(), b.block());
                b.opaque_branch((onward, &[]), (out, &[]));
                b.start(out);
                b.unreachable();
                b.start(onward);
            }
            for value in function.body(block) {
                rebuild.focus(value)?;
                rebuild.copy(value);
            }
            let mut headers = outer_headers.remove(&block).unwrap_or_default();
            headers.sort_unstable();
            headers.dedup();
            rebuild.end_with_latches(block, &headers);
        }
        function = rebuild.finish()?;
    }
}
