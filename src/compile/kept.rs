//! The last input and its module, if that has several entry points, so that compiling them in a row reads it only once.

use crate::diagnostic::Limits;
use crate::front::llvm::Survey;

pub(super) struct Kept {
    pub input: Vec<u8>,
    pub limits: Limits,
    pub module: KeptModule,
}

pub(super) enum KeptModule {
    /// It has been verified.
    Llvm(Box<(crate::llvm::Module, Survey)>),
    #[cfg(feature = "spirv")]
    SpirV(Box<crate::spirv::Module>),
}
