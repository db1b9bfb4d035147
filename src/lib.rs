//! A compiler, assembler, disassembler and validator for DXIL, the shader format of Direct3D 12.

mod arena;
mod codes;
mod compile;
mod diagnostic;
mod dxil;
mod graph;
mod llvm;
mod options;
mod target;

pub use compile::Compiler;
pub use diagnostic::{Diagnostic, Explanation, Limits, Location};
pub use options::{Bindings, Language, Options};
pub use target::{DxilVersion, Profile, ShaderModel, Stage, Triple, ValidatorVersion};
