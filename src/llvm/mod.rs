//! LLVM modules, in today's dialect and in DXIL's LLVM 3.7: the model, and its text and bitcode forms.

pub(crate) mod debug;
mod model;

pub(crate) use debug::{DebugKind, Field};
pub(crate) use model::*;
