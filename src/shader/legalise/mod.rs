//! Turns what survived optimisation into what DXIL can spell, and refuses what the target cannot do.

mod buffer;
mod check;
mod element;
mod lower;
mod narrow;
mod non_uniform;
mod resources;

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
fn give_loops_exits(shader: &mut Shader, mut function: Live) -> Result<Live> {
    // Copying folds, which can take another loop's last exit.
    loop {
        let loops = Loops::new(&function);
        let is_endless =
            |block| loops.of(block).is_some_and(|id| loops.all[id].header == block && loops.all[id].is_endless());
        if !loops.all.items().iter().any(|around| around.is_endless()) {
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
            rebuild.end(block, |_, _, _| {});
        }
        function = rebuild.finish()?;
    }
}
