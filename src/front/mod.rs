//! The front ends: each walks its input once and calls the shader builder.

pub(crate) mod llvm;
#[cfg(feature = "naga-31")]
pub(crate) mod naga;

use crate::container::RootSignature;
use crate::diagnostic::{Limits, Origin};
use crate::dxil::{Entry, Program};
use crate::llvm::{Dialect, Module, TypeId};
use crate::shader::{FloatMode, Header, Shader};
use crate::target::{Stage, Target};

/// What a front end makes of its input.
pub(crate) struct Translation {
    pub shader: Shader,
    /// The output so far: the functions' declarations, the types that they expose, and module flags.
    pub module: Module,
    /// The entry points with their signatures, and the flags that no analysis can know. The resources are added later.
    pub program: Program,
    pub root_signature: Option<RootSignature>,
    /// Whether the input spelt out operands that only the validator checks, so that the output must pass it first.
    pub needs_validation: bool,
}

impl Translation {
    /// `module` only lends its buffers.
    pub(crate) fn new(target: Target, limits: Limits, mut module: Module) -> Self {
        module.reset(Dialect::Dxil);
        Self {
            shader: Shader::new(target, limits),
            module,
            program: Program::new(target),
            root_signature: None,
            needs_validation: false,
        }
    }

    /// Declares an entry point without parameters, as the last of `program.entries`, and gives the header to build it with.
    pub(crate) fn add_entry(&mut self, name: &str, stage: Stage, threads: [u32; 3], origin: Origin) -> Header {
        let symbol = self.module.symbol(name);
        let ty = self.module.types.function(TypeId::VOID, &[]);
        let declaration = self.module.add_function(symbol, ty, None);
        self.program.entries.push(Entry { threads, ..Entry::new(name.to_owned(), Some(declaration), stage) });
        Header { declaration, stage, threads, floats: FloatMode::default(), origin }
    }
}
