//! LLVM modules, in today's dialect and in DXIL's LLVM 3.7: the model, and its text and bitcode forms.

mod model;

pub(crate) use model::*;
