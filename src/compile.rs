//! The pipeline from an input to a signed container.

use crate::diagnostic::Result;
use crate::diagnostic::table::NoModel;
use crate::options::Options;

/// Compiles shaders, and keeps its buffers between them.
#[derive(Debug, Default)]
pub struct Compiler {}

impl Compiler {
    /// A compiler with empty buffers.
    pub fn new() -> Self {
        Self::default()
    }

    /// Compiles `input` to a signed container.
    pub fn compile(&mut self, _input: &[u8], _options: &Options) -> Result<Vec<u8>> {
        Err(NoModel {}.into())
    }
}
