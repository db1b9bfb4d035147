//! Turns what survived optimisation into what DXIL can spell, and refuses what the target cannot do.

mod atomics;
mod buffer;
mod check;
mod element;
mod exits;
mod handles;
mod initial;
mod lower;
mod narrow;
mod precision;
mod resources;
mod single_exit;
mod single_latch;
mod switches;
mod units;

use super::Live;
use super::ir::*;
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
    let lower = |function: Live| {
        check::tokens(&shader, &function)?;
        let function = single_exit::run(&mut shader, function)?;
        let mut function = initial::run(&mut shader, function)?;
        handles::run(&shader, &mut function)?;
        resources::make_coherent(&mut shader, &function);
        let function = atomics::run(&mut shader, function)?;
        let narrowed = narrow::run(&mut shader, function)?;
        let lowered = lower::run(&mut shader, narrowed)?;
        let untangled = switches::run(&mut shader, lowered)?;
        let function = exits::run(&mut shader, untangled)?;
        let function = single_latch::run(&mut shader, function)?;
        check::function(&shader, &function)?;
        #[cfg(debug_assertions)]
        super::verify::legal(&function);
        Ok(function)
    };
    let functions: Vec<_> = functions.into_iter().map(lower).collect::<Result<_>>()?;
    let resources = resources::bind(&mut shader, &functions, program)?;
    shader.native_16_bit = shader.native_16_bit && precision::has_16_bit_types(&shader, &functions, program);
    Ok(Legal { shader, functions, resources })
}
