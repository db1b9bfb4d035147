//! Turns what survived optimisation into what DXIL can spell, and refuses what the target cannot do.

mod atomics;
mod barrier;
mod buffer;
mod check;
mod element;
mod exits;
mod handles;
mod initial;
mod library;
mod lower;
mod narrow;
mod node;
mod precision;
mod registers;
mod resources;
mod single_exit;
mod single_latch;
mod stage;
mod switches;
mod tokens;
mod units;

use super::ir::*;
use super::{Dump, Live, Pass};
use crate::diagnostic::Result;
use crate::dxil::Program;

/// A shader in which every access is of a `Cell` or is an operation, and every resource in use has its id and registers.
pub(crate) struct Legal {
    pub shader: Shader,
    pub functions: Vec<Live>,
    /// Those in use that have registers.
    pub resources: Vec<ResourceId>,
}

pub(crate) fn run(mut shader: Shader, functions: Vec<Live>, program: &mut Program, dump: &mut Dump) -> Result<Legal> {
    shader.native_16_bit &= shader.target.has_model(2);
    let doubled = resources::give_texels_words(&mut shader);
    element::choose(&mut shader, &functions);
    let legalise = |function| run_passes(&mut shader, function, dump);
    let functions: Vec<_> = functions.into_iter().map(legalise).collect::<Result<_>>()?;
    stage::check(&shader, &functions, &program.entries)?;
    library::callees(&shader, &functions, &program.entries)?;
    library::shared_memory(&shader, &functions)?;
    let resources = resources::bind(&mut shader, &functions, &doubled, program)?;
    shader.native_16_bit = shader.native_16_bit && precision::has_16_bit_types(&shader, &functions, program);
    Ok(Legal { shader, functions, resources })
}

fn run_passes(shader: &mut Shader, function: Live, dump: &mut Dump) -> Result<Live> {
    tokens::check(shader, &function)?;
    node::check_handles(&function)?;
    let function = single_exit::run(shader, function)?;
    dump.after(Pass::SingleExit, shader, &function);
    let mut function = initial::run(shader, function)?;
    dump.after(Pass::Initial, shader, &function);
    handles::run(shader, &mut function)?;
    dump.after(Pass::Handles, shader, &function);
    resources::make_coherent(shader, &function);
    let function = atomics::run(shader, function)?;
    dump.after(Pass::Atomics, shader, &function);
    let function = narrow::run(shader, function)?;
    dump.after(Pass::Narrow, shader, &function);
    let function = lower::run(shader, function)?;
    dump.after(Pass::Lower, shader, &function);
    let function = switches::run(shader, function)?;
    dump.after(Pass::Switches, shader, &function);
    let function = exits::run(shader, function)?;
    dump.after(Pass::Exits, shader, &function);
    let function = single_latch::run(shader, function)?;
    dump.after(Pass::SingleLatch, shader, &function);
    check::function(shader, &function)?;
    #[cfg(debug_assertions)]
    assert_legal(&function);
    Ok(function)
}

/// Only what DXIL can spell is left.
#[cfg(debug_assertions)]
fn assert_legal(function: &Live) {
    for value in function.instructions() {
        let kind = function[value].kind;
        assert!(
            !matches!(kind, Kind::NonUniform | Kind::LoopExpired | Kind::PointerRoot | Kind::PointerOffset),
            "{kind:?} is left"
        );
        assert!(
            !kind.is_access() || function[function.operands(value)[0]].kind.is(Kind::Cell),
            "{kind:?} is not lowered"
        );
    }
}
