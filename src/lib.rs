//! A compiler, assembler, disassembler and validator for DXIL, the shader format of Direct3D 12.

#![cfg_attr(not(feature = "naga-31"), expect(dead_code, reason = "some of the builder serves only WGSL"))]

mod arena;
mod codes;
mod compile;
mod container;
mod diagnostic;
mod dxil;
mod emit;
mod front;
mod graph;
mod listing;
mod llvm;
#[cfg(feature = "naga-31")]
pub mod naga_31;
mod options;
mod shader;
mod source;
mod target;
mod toolchain;
mod validate;

pub use compile::Compiler;
pub use container::root_signature::{
    DescriptorRange, RootParameter, RootParameterKind, RootSignature, RootSignatureVersion, ShaderVisibility,
    StaticSampler,
};
pub use container::{DigestState, Part, PartCode};
pub use diagnostic::{Diagnostic, Explanation, Limits, Location};
#[doc(hidden)]
pub use dxil::OperationSummary;
pub use dxil::{ComponentType, InterpolationMode, ResourceClass, ResourceKind};
pub use options::{Bindings, Language, Options};
pub use target::{DxilVersion, Profile, ShaderModel, Stage, Triple, ValidatorVersion};
pub use toolchain::{
    AssembleOptions, BindingInfo, ElementInfo, EntryPointInfo, Reflection, ShaderInfo, add_part, assemble,
    assemble_bitcode, disassemble, extract_part, parts, reflect, remove_part, sign,
};
pub use validate::{Finding, Report, Severity, SourceLine, validate, validate_link};
