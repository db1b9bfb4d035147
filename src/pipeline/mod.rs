//! Compiles the stages of a pipeline together, so that they link and share one layout and one root signature.
//!
//! ```
//! use dixel::Stage;
//! use dixel::pipeline::{RootPlace, Source};
//!
//! let text = b"
//!     struct Look { tint: vec3f, size: f32 }
//!     @group(1) @binding(0) var<uniform> look: Look;
//!     @vertex fn place(@location(0) at: vec2f) -> @builtin(position) vec4f { return vec4(at * look.size, 0, 1); }
//!     @fragment fn paint() -> @location(0) vec4f { return vec4(look.tint, 1); }";
//! let sources = [Stage::Vertex, Stage::Pixel].map(|stage| Source::new(stage, "flat.wgsl", text));
//! let pipeline = dixel::Compiler::new().compile_pipeline(&sources, &Default::default(), |path| std::fs::read(path))?;
//!
//! assert_eq!(pipeline.bindings[0].place, RootPlace::Table { parameter: 0, offset: 0 });
//! assert!(pipeline.rust_module().contains("pub struct Look {"));
//! for (name, bytes) in pipeline.files() {
//!     println!("{name} has {} bytes", bytes.len());
//! }
//! # Ok::<(), dixel::pipeline::Refusal>(())
//! ```

// Each stage takes its language's ordinary way as far as `legalise`, and `detour` stops it there. The last stage goes
// first, so that `varyings` can trim each to what the next one reads. `layout` then joins their resources, `registers`
// places them and `root` makes the root signature, and only then is each stage written. `host` and `json` describe it.

mod agreement;
mod build;
mod detour;
mod host;
mod json;
mod layout;
mod registers;
mod root;
mod settings;
mod varyings;

use std::borrow::Cow;
use std::{fmt, io};

pub(crate) use detour::Detour;

use crate::dxil::SignatureElement;
use crate::shader::{HostTypeId, HostTypes};
use crate::{
    Compiler, Diagnostic, Language, Options, Register, ResourceClass, ResourceKind, RootSignature, ShaderModel, Stage,
};

/// The input for one stage. Several may have the same bytes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Source<'a> {
    /// The stage that it is compiled for.
    pub stage: Stage,
    /// The path that messages and debug info give, and that `#include` starts from.
    pub name: &'a str,
    /// HLSL, WGSL, SPIR-V, LLVM IR or DXIL.
    pub bytes: &'a [u8],
    /// By default it is HLSL if the name ends in `.hlsl`, and else told from the content.
    pub language: Option<Language>,
    /// By default the only entry point of the stage. In HLSL, `main` comes first.
    pub entry: Option<&'a str>,
    /// By default LLVM IR and DXIL keep theirs, and the other languages get the lowest that works.
    pub model: Option<ShaderModel>,
    /// LLVM IR: as [`Options::inputs`].
    pub inputs: Option<Vec<String>>,
    /// LLVM IR: as [`Options::outputs`].
    pub outputs: Option<Vec<String>>,
}

impl<'a> Source<'a> {
    /// A source with all other fields at their defaults. The [module](self) has an example.
    pub fn new(stage: Stage, name: &'a str, bytes: &'a [u8]) -> Self {
        Self { stage, name, bytes, language: None, entry: None, model: None, inputs: None, outputs: None }
    }
}

/// A compiled pipeline. The [module](self) has an example.
#[derive(Debug)]
#[non_exhaustive]
pub struct Pipeline {
    /// In the order in which they run.
    pub stages: Vec<CompiledStage>,
    /// The one that every container embeds.
    pub root_signature: RootSignature,
    /// The resources that some stage uses, in the order of the root signature. One that has several names has an entry
    /// for each.
    pub bindings: Vec<Binding>,
    /// The paths of the files that HLSL has included, each once. A build depends on them.
    pub included: Vec<String>,
    /// The warnings about HLSL, each once.
    #[cfg(feature = "hlsl")]
    pub warnings: Vec<crate::HlslMessage>,
    vertex_inputs: Vec<SignatureElement>,
    types: HostTypes,
}

/// One shader of a [`Pipeline`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CompiledStage {
    /// Its stage.
    pub stage: Stage,
    /// The name of its entry point.
    pub entry: String,
    /// The model that it was compiled for.
    pub model: ShaderModel,
    /// The signed container. `CreateRootSignature` takes it too.
    pub container: Vec<u8>,
}

/// Where a resource of the sources went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Binding {
    /// The source's name for it, or a made one for what no source names, such as `runtime_data`.
    pub name: String,
    /// Its group and its binding, in WGSL and SPIR-V.
    pub group_and_binding: Option<(u32, u32)>,
    /// The class of its registers.
    pub class: ResourceClass,
    /// Its shape.
    pub kind: ResourceKind,
    /// Its register, or the first of an array.
    pub register: Register,
    /// How many registers it takes; `None` for an array without a length.
    pub count: Option<u32>,
    /// The stages that use it.
    pub stages: Vec<Stage>,
    /// Where the application binds it.
    pub place: RootPlace,
    content: Option<HostTypeId>,
    /// Whether its language leaves the size of a constant buffer open.
    pads_to_rows: bool,
}

/// A place in the root signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RootPlace {
    /// In a descriptor table.
    Table {
        /// The index of the root parameter.
        parameter: u32,
        /// Descriptors from the start of the table.
        offset: u32,
    },
    /// Root constants.
    Constants {
        /// The index of the root parameter.
        parameter: u32,
    },
    /// A root descriptor.
    Descriptor {
        /// The index of the root parameter.
        parameter: u32,
    },
    /// A static sampler, for which there is nothing to bind.
    StaticSampler {
        /// Its position among those.
        index: u32,
    },
}

impl RootPlace {
    /// The root parameter and the offset in it, which is 0 outside tables. `None` for a static sampler.
    fn parameter_and_offset(self) -> Option<(u32, u32)> {
        match self {
            Self::Table { parameter, offset } => Some((parameter, offset)),
            Self::Constants { parameter } | Self::Descriptor { parameter } => Some((parameter, 0)),
            Self::StaticSampler { .. } => None,
        }
    }
}

/// Why a pipeline was not compiled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refusal {
    /// At least one. Each names its source, in its location or in a note.
    pub errors: Vec<Diagnostic>,
}

impl From<Diagnostic> for Refusal {
    fn from(error: Diagnostic) -> Self {
        Self { errors: vec![error] }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.errors.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Refusal {}

impl Compiler {
    /// Compiles the stages of one pipeline, given in any order. The module [`pipeline`](crate::pipeline) has an example.
    ///
    /// Each stage takes those of the `options` that are for its language, and the overrides that it has. An option that no
    /// stage takes is refused, and so are those that a [`Source`] has in their place. `read` gives the files that HLSL
    /// includes, as for `compile_hlsl`, and is asked at most once for each that exists.
    pub fn compile_pipeline(
        &mut self,
        sources: &[Source<'_>],
        options: &Options,
        mut read: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Pipeline, Refusal> {
        build::pipeline(self, sources, options, &mut read)
    }
}

impl Pipeline {
    /// The text of `pipeline.json`.
    pub fn json(&self) -> String {
        json::write(self, &host::Interface::new(self))
    }

    /// The text of `pipeline.h`, for C11 and C++11.
    pub fn c_header(&self) -> String {
        host::c::write(&host::Interface::new(self))
    }

    /// The text of `pipeline.rs`, for `mod` or `include!`.
    pub fn rust_module(&self) -> String {
        host::rust::write(&host::Interface::new(self))
    }

    /// The name and the content of each file that `dixel pipeline` writes: `vs.dxil` and its kin, and then the three texts.
    pub fn files(&self) -> Vec<(String, Cow<'_, [u8]>)> {
        let interface = host::Interface::new(self);
        let texts = [
            ("pipeline.h", host::c::write(&interface)),
            ("pipeline.rs", host::rust::write(&interface)),
            ("pipeline.json", json::write(self, &interface)),
        ];
        let containers = self.stages.iter().map(|stage| (stage.file_name(), Cow::from(&stage.container[..])));
        containers.chain(texts.map(|(name, text)| (name.to_owned(), text.into_bytes().into()))).collect()
    }
}

impl CompiledStage {
    fn file_name(&self) -> String {
        format!("{}.dxil", self.stage.prefix())
    }
}
