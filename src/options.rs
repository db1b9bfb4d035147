//! What a caller can choose about a compilation.

mod binding_map;
mod guards;
mod pipeline;
mod wgpu_layout;

use binding_map::read_lines;
pub use binding_map::{BindingMap, Register};
pub use guards::Guards;
pub use pipeline::{FirstIndices, Flip, PipelineOptions};
pub use wgpu_layout::{WgpuEntry, WgpuKind, WgpuLayout};

use crate::diagnostic::Limits;
use crate::target::{Profile, Stage, Triple, ValidatorVersion};

/// The form of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// LLVM IR, as text or bitcode.
    Llvm,
    /// WGSL.
    Wgsl,
    /// SPIR-V, in its binary form.
    SpirV,
    /// HLSL without includes, whose warnings are dropped. [`Compiler::compile_hlsl`](crate::Compiler::compile_hlsl) has both.
    ///
    /// ```
    /// let mut options = dixel::Options::default();
    /// options.language = Some(dixel::Language::Hlsl);
    /// options.profile = Some("cs_6_0".parse()?);
    /// let mut compiler = dixel::Compiler::new();
    /// compiler.compile(b"[numthreads(8, 1, 1)] void main() {}", &options)?;
    /// assert_eq!(compiler.compile(b"\nvoid main() { x; }", &options).unwrap_err().location().unwrap().line, 2);
    /// # Ok::<(), dixel::Diagnostic>(())
    /// ```
    #[cfg(feature = "hlsl")]
    Hlsl,
}

/// How the groups and bindings of WGSL and SPIR-V become registers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bindings {
    /// The group is the space and the binding is the register. Samplers take ordinary `s` registers.
    /// Each location between stages has a register of its own, so stages link though they are compiled apart.
    #[default]
    Direct,
    /// As naga's HLSL back end assigns them by default: the registers of `Direct`, but samplers go through the heap,
    /// and the values between stages are packed as DXC packs them.
    Naga,
    /// As wgpu's pipeline layout assigns them.
    Wgpu {
        /// The text of a layout file. Each line is `immediates`, or `GROUP BINDING KIND` and then perhaps `dynamic`,
        /// `dynamic size=N` or `count=N`, such as `0 1 uniform dynamic`. Without one, the layout holds the shader's own
        /// bindings, or in a [pipeline](crate::pipeline) those of all stages.
        layout: Option<String>,
    },
    /// The same, with the layout as entries.
    WgpuLayout(WgpuLayout),
    /// For SDL's GPU API: as `Direct`, but location n is `TEXCOORD` n, and a read-only storage image of SPIR-V takes a `t`
    /// register. There are no push constants and no runtime data.
    Sdl,
    /// For Godot: all is in space 0, at the register `set * 100000000 + binding * 100000`. Location n is `TEXCOORD` n, and
    /// the position's y is mirrored.
    Godot,
    /// The registers of this map, and all else as with `Direct`. It also moves the registers of DXIL.
    Map(BindingMap),
}

impl Bindings {
    pub(crate) fn is_wgpu(&self) -> bool {
        matches!(self, Self::Wgpu { .. } | Self::WgpuLayout(_))
    }
}

/// Settings for one compilation. Start from [`Options::default`] and set fields.
///
/// A field that is marked for other languages than the input's must keep its default, or compiling is refused.
///
/// ```
/// let source = "override SIDE = 4; @compute @workgroup_size(SIDE, SIDE) fn tiles() {}";
/// let mut options = dixel::Options::default();
/// options.profile = Some("cs_6_6".parse()?);
/// options.overrides.push(("SIDE".into(), 8.0));
///
/// let container = dixel::Compiler::new().compile(source.as_bytes(), &options)?;
/// let shader = dixel::reflect(&container)?.shader.expect("it holds DXIL");
/// assert_eq!(shader.entry_points[0].threads, Some([8, 8, 1]));
/// # Ok::<(), dixel::Diagnostic>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The input's language. By default it is told from the content.
    pub language: Option<Language>,
    /// The stage and shader model. By default LLVM IR has those of its triple, and WGSL and SPIR-V get the lowest model
    /// that works.
    pub profile: Option<Profile>,
    /// LLVM IR: replaces the module's triple, even one for another machine.
    pub triple: Option<Triple>,
    /// Overrides the module's `dx.valver`. Without either, it is 1.8, or what the model needs if that is higher.
    pub validator_version: Option<ValidatorVersion>,
    /// The entry point. Needed only if the input has several.
    pub entry: Option<String>,
    /// Whether to write debug info, in the parts `ILDB` and `ILDN`.
    pub debug_info: bool,
    /// The file name that messages give, and debug info for a WGSL source. For HLSL, also the path that
    /// `#include` starts from.
    pub source_name: Option<String>,
    /// The name in `ILDN`, under which tools look for the debug info. By default it is made from the shader's hash.
    pub debug_name: Option<String>,
    /// Whether to leave out the part `STAT`. Reflection then shows no members of buffers and no counts of instructions.
    pub omit_reflection: bool,
    /// Whether only `STAT` and debug info name the resources, as in DXC's containers. A library always keeps the names.
    pub strip_resource_names: bool,
    /// Whether to drop all fast-math flags, so that neither dixel nor the driver changes a float's result.
    pub strict_float: bool,
    /// LLVM IR: the size of a thread group, for an entry point that has no `"hlsl.numthreads"`.
    pub threads: Option<[u32; 3]>,
    /// LLVM IR: the semantics of the inputs in declaration order, such as `POSITION` or `TEXCOORD0:float2:centroid`.
    pub inputs: Option<Vec<String>>,
    /// LLVM IR: the semantics of the outputs, in the form of [`inputs`](Self::inputs).
    pub outputs: Option<Vec<String>>,
    /// WGSL and SPIR-V: how bindings become registers.
    pub bindings: Bindings,
    /// WGSL and SPIR-V: what the pipeline does around the shader.
    pub pipeline: PipelineOptions,
    /// WGSL and SPIR-V: the guards against faults of the shader.
    pub guards: Guards,
    /// WGSL and SPIR-V: values for overrides and specialization constants, by name or id.
    pub overrides: Vec<(String, f64)>,
    /// WGSL and SPIR-V: the fragment entry point, in the same input, to which a vertex shader's outputs are trimmed.
    pub fragment_entry: Option<String>,
    /// WGSL and SPIR-V: whether a fragment shader's target is multisampled. Conservative depth then becomes plain
    /// depth, because Direct3D would move the shader's position to the centroid.
    pub multisampled: bool,
    /// Libraries from HLSL or DXIL: the functions to offer, as lists for DXC's `-exports`, such as `shade;near,far=trace`. Without
    /// any, the source decides.
    pub exports: Vec<String>,
    /// Libraries from HLSL or DXIL: whether to offer only entry points.
    pub export_shaders_only: bool,
    /// HLSL: its macros, its version, and the other flags of DXC.
    #[cfg(feature = "hlsl")]
    pub hlsl: crate::HlslOptions,
    /// Bounds on the input.
    pub limits: Limits,
    /// Set while the input is compiled as this stage of a pipeline.
    pub(crate) stage_in_pipeline: Option<Stage>,
}
