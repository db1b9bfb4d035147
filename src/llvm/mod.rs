//! LLVM modules, in today's dialect and in DXIL's LLVM 3.7: the model, and its text and bitcode forms.

pub(crate) mod bitcode;
pub(crate) mod debug;
pub(crate) mod downgrade;
pub(crate) mod inlining;
mod input;
pub(crate) mod layout;
mod model;
pub(crate) mod print;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod verify;

pub(crate) use debug::{DebugKind, Field};
pub(crate) use downgrade::downgrade;
pub(crate) use input::read;
pub(crate) use layout::DataLayout;
pub(crate) use model::*;
pub(crate) use print::excerpt;
pub(crate) use verify::verify;
