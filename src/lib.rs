//! A compiler, assembler, disassembler and validator for DXIL, the shader format of Direct3D 12.
//!
//! HLSL, LLVM IR, WGSL or SPIR-V goes in. A signed container comes out, whose bytes are what a `D3D12_SHADER_BYTECODE` takes.
//!
//! ```
//! let source = "
//!     @group(0) @binding(3) var<storage, read_write> values: array<f32>;
//!     @compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) { values[id.x] *= 2; }";
//! let container = dixel::Compiler::new().compile(source.as_bytes(), &dixel::Options::default())?;
//!
//! let shader = dixel::reflect(&container)?.shader.expect("it holds DXIL");
//! assert_eq!((shader.stage, shader.bindings[0].register), (dixel::Stage::Compute, Some(3)));
//! # Ok::<(), dixel::Diagnostic>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | compile a shader | [`Compiler`], with [`Options`] |
//! | compile the stages of a pipeline together, with a root signature and structs for the CPU | the module [`pipeline`] |
//! | compile HLSL, or only expand its includes and macros | `Compiler::compile_hlsl`, `Compiler::preprocess_hlsl` |
//! | learn a source's entry points and overrides | [`Compiler::inspect`], `Compiler::inspect_hlsl` |
//! | raise the model of DXIL, move its registers, or link it | [`Compiler::compile`], [`Compiler::link`] |
//! | compile the module that wgpu holds | the module `naga_31` |
//! | learn a container's bindings, members of buffers, signatures and exports | [`reflect`], [`separate_reflection`] |
//! | check DXIL from any compiler | [`validate`], [`validate_link`] |
//! | read and edit its code | [`disassemble`], [`assemble`], [`assemble_bitcode`] |
//! | compare two shaders | `diff` |
//! | keep debug info in a PDB | [`write_debug_file`], [`read_debug_file`] |
//! | compile permutations, and skip what is unchanged | the module `batch` |
//! | take the command line of Microsoft's dxc | the module `dxc` |
//! | change the container | [`sign`], [`parts`], [`extract_part`], [`add_part`], [`remove_part`] |
//!
//! Every refusal is a [`Diagnostic`], and [`Limits`] bound what a shader may cost. No function touches a file or starts
//! a process. Items that are hidden from these pages serve dixel's own command and benchmark, and change in any release.
//!
//! # Features
//!
//! All are on by default.
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `hlsl` | HLSL as input |
//! | `spirv` | SPIR-V as input, with no need of naga |
//! | `naga-31` | WGSL as input, `spirv`, and the module `naga_31`, the only place where another crate's types appear |
//! | `dxc` | the module `dxc`, and `hlsl` |
//! | `batch` | the module `batch` |
//! | `diff` | the function `diff` |
//! | `cli` | the `dixel` command and its dependencies, `dxc`, `batch` and `diff` |

#![cfg_attr(not(feature = "naga-31"), expect(dead_code, reason = "some of the builder serves only WGSL"))]
#![cfg_attr(all(feature = "naga-31", not(feature = "hlsl")), expect(dead_code, reason = "some limits serve only HLSL"))]

mod arena;
#[cfg(feature = "batch")]
pub mod batch;
mod codes;
mod compile;
mod container;
mod diagnostic;
#[cfg(feature = "diff")]
mod diff;
#[cfg(feature = "dxc")]
pub mod dxc;
mod dxil;
mod emit;
mod exports;
mod front;
mod graph;
#[cfg(feature = "hlsl")]
mod hlsl;
mod link;
mod listing;
mod llvm;
#[cfg(feature = "naga-31")]
pub mod naga_31;
mod options;
pub mod pipeline;
mod shader;
mod source;
mod source_info;
#[cfg(feature = "spirv")]
mod spirv;
mod target;
mod toolchain;
mod validate;
#[cfg(feature = "naga-31")]
mod wgsl;

#[cfg(feature = "hlsl")]
pub use compile::HlslOutcome;
pub use compile::{Compiler, Library};
pub use container::root_signature::{
    DescriptorRange, RootParameter, RootParameterKind, RootSignature, ShaderVisibility, StaticSampler,
};
pub use container::{DigestState, Part, PartCode};
pub use diagnostic::{Diagnostic, Explanation, Label, Limits, Location};
#[cfg(feature = "diff")]
pub use diff::{Change, Difference, Hunk, diff};
#[doc(hidden)]
pub use dxil::OperationSummary;
pub use dxil::{
    ComponentType, InterpolationMode, MeshTopology, PrimitiveTopology, ResourceClass, ResourceKind, TessellatorDomain,
    TessellatorOutput, TessellatorPartitioning,
};
#[cfg(feature = "hlsl")]
pub use hlsl::{
    BranchPreference, DenormalMode, HlslMessage, HlslOptions, HlslVersion, Linkage, MatrixOrder, WarningLevel,
};
pub use options::{
    BindingMap, Bindings, FirstIndices, Flip, Guards, Language, Options, PipelineOptions, Register, WgpuEntry,
    WgpuKind, WgpuLayout,
};
#[doc(hidden)]
pub use source::printable;
pub use source_info::{OverrideInfo, SourceEntryPoint, SourceInfo};
pub use target::{DxilVersion, Profile, RootSignatureVersion, ShaderModel, Stage, Triple, ValidatorVersion};
pub use toolchain::{
    AssembleOptions, BindingInfo, BitFieldInfo, ElementInfo, EntryPointInfo, ExportInfo, GeometryInfo, MemberInfo,
    MeshInfo, Reflection, ShaderInfo, StructInfo, SubobjectInfo, SubobjectKind, TessellationInfo, TypeClass, TypeInfo,
    add_part, assemble, assemble_bitcode, disassemble, extract_part, parts, reflect, remove_part, separate_reflection,
    sign,
};
pub use toolchain::{DebugFile, read_debug_file, write_debug_file};
pub use validate::{Finding, Report, Severity, SourceLine, validate, validate_link};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
