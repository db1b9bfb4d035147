//! The shader IR: scalar SSA that says little more than DXIL can, its builder, and the passes that finish it.
//!
//! Vectors and aggregates exist only in the front ends. A pointer or a handle is a *token*: an ordinary `I32` value
//! that may pass through block parameters, selects and local memory, until `settle` traces each use back to its roots.

mod analysis;
mod builder;
mod dump;
mod endings;
pub(crate) mod expand;
mod ir;
mod legalise;
mod optimise;
mod payload;
mod precise;
mod print;
mod rebuild;
mod segments;
mod settle;
#[cfg(test)]
mod tests;
pub(crate) mod varyings;
#[cfg(debug_assertions)]
mod verify;

pub(crate) use analysis::Live;
pub(crate) use builder::{Builder, To, Values};
pub(crate) use dump::{Dump, Pass};
pub(crate) use ir::*;
pub(crate) use legalise::{Legal, run as legalise};
pub(crate) use payload::{PayloadReads, trim_payload};

use crate::diagnostic::Result;
use crate::dxil::Program;

/// Takes a shader from what a front end built to what `emit` can spell, and lists its resources in `program`.
pub(crate) fn finish(mut shader: Shader, program: &mut Program, dump: &mut Dump) -> Result<Legal> {
    let built = std::mem::take(&mut shader.functions);
    let improved = built.into_iter().map(|function| {
        let live = Live::new(&shader, function);
        improve(&mut shader, live, dump)
    });
    let functions = improved.collect::<Result<_>>()?;
    legalise(shader, functions, program, dump)
}

fn improve(shader: &mut Shader, live: Live, dump: &mut Dump) -> Result<Live> {
    dump.after(Pass::Build, shader, &live);
    let live = endings::run(shader, live)?;
    let mut settled = settle::run(shader, live)?;
    if shader.marks_precise {
        settled = precise::relax(shader, &settled)?;
    }
    dump.after(Pass::Settle, shader, &settled);
    let optimised = optimise::run(shader, settled)?;
    dump.after(Pass::Optimise, shader, &optimised);
    Ok(optimised)
}
