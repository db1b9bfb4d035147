//! The front ends: each walks its input once and calls the shader builder.

mod common;
#[cfg(feature = "hlsl")]
pub(crate) mod hlsl;
pub(crate) mod llvm;
#[cfg(feature = "naga-31")]
pub(crate) mod naga;
#[cfg(feature = "spirv")]
pub(crate) mod spirv;

use crate::container::RootSignature;
use crate::diagnostic::{Limits, Origin};
use crate::dxil::{Entry, Program};
use crate::shader::{FloatMode, Header, Prototype, PrototypeId, Shader};
use crate::target::{Stage, Target};

/// What a front end makes of its input.
pub(crate) struct Translation {
    pub shader: Shader,
    /// The entry points, in the order of their functions, with their signatures, and the flags that no analysis can know. The resources are added later.
    pub program: Program,
    pub root_signature: Option<RootSignature>,
    /// Whether the input spelt out operands that only the validator checks, so that the output must pass it first.
    pub needs_validation: bool,
}

impl Translation {
    pub(crate) fn new(target: Target, limits: Limits) -> Self {
        Self {
            shader: Shader::new(target, limits),
            program: Program::new(target),
            root_signature: None,
            needs_validation: false,
        }
    }

    /// Declares an entry point without parameters, as the last of `program.entries`, and gives the header to build it with.
    pub(crate) fn add_entry(&mut self, name: &str, stage: Stage, threads: [u32; 3], origin: Origin) -> Header {
        let header =
            self.add_function(Prototype { name: name.as_bytes().into(), ..Prototype::default() }, stage, origin);
        if let Some(entry) = self.program.entries.last_mut() {
            entry.threads = threads;
        }
        Header { threads, ..header }
    }

    /// The same for a function that may have parameters: a ray tracing shader, or with `Stage::Library` an export, which
    /// is no entry point.
    pub(crate) fn add_function(&mut self, prototype: Prototype, stage: Stage, origin: Origin) -> Header {
        if stage != Stage::Library {
            self.program.entries.push(Entry::new(String::from_utf8_lossy(&prototype.name).into_owned(), None, stage));
        }
        let prototype = self.shader.prototypes.push(prototype);
        Header { prototype, stage, threads: [0; 3], floats: FloatMode::default(), waves_include_helpers: false, origin }
    }

    /// Declares the second function of the last entry point, a hull shader, and gives the header to build it with.
    pub(crate) fn add_patch_constant_function(&mut self, name: &str, origin: Origin) -> Header {
        let prototype = self.shader.prototypes.push(Prototype { name: name.as_bytes().into(), ..Prototype::default() });
        self.use_patch_constant_function(prototype);
        let floats = FloatMode::default();
        Header { prototype, stage: Stage::Hull, threads: [0; 3], floats, waves_include_helpers: false, origin }
    }

    /// Gives the last entry point a second function that is declared already. Hull shaders of a library may share one.
    pub(crate) fn use_patch_constant_function(&mut self, prototype: PrototypeId) {
        self.shader.patch_constant_functions.entry(prototype).or_default().push(self.program.entries.len() - 1);
    }
}
