//! Compiles a [`naga::Module`] of naga 31, as wgpu's Direct3D 12 back end holds it.
//!
//! The container takes the place of what naga's HLSL back end and DXC make of the same module and options.
//!
//! ```
//! use dixel::naga_31::{Request, naga};
//! use naga::back::hlsl;
//! use naga::valid::Validator;
//!
//! let module = naga::front::wgsl::parse_str("@fragment fn red() -> @location(0) vec4f { return vec4(1, 0, 0, 1); }")?;
//! let info = Validator::new(Default::default(), Default::default()).validate(&module)?;
//! let options = hlsl::Options { shader_model: hlsl::ShaderModel::V6_0, ..Default::default() };
//!
//! let request = Request::new(&module, &info, naga::ShaderStage::Fragment, "red", &options);
//! let container = request.compile(&mut dixel::Compiler::new())?;
//! assert!(dixel::validate(&container)?.is_valid());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use naga;
use naga::back::hlsl;
use naga::valid::ModuleInfo;
use naga::{Module, ShaderStage};

use crate::diagnostic::Result;
use crate::diagnostic::table::UnknownModel;
use crate::front::naga::{Info, Job, conventions, declared_locations, find_entry, locate, stage_of};
use crate::target::Target;
use crate::{Compiler, Limits, Options, ShaderModel, ValidatorVersion};

/// One stage of a pipeline. Make it with [`Request::new`], and set the other fields as needed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request<'a> {
    /// A module in which the entry point uses no overrides: [`naga::back::pipeline_constants`] folds them.
    pub module: &'a Module,
    /// What naga's validator returned for exactly that module.
    pub info: &'a ModuleInfo,
    /// The stage of the entry point.
    pub stage: ShaderStage,
    /// The name of the entry point.
    pub entry: &'a str,
    /// The shader model, which must be 6.0 or later, the registers and the safety switches.
    pub options: &'a hlsl::Options,
    /// Whether a fragment shader's target is multisampled, which turns conservative depth into plain depth.
    pub multisampled: bool,
    /// Whether each constant buffer of `dynamic_storage_buffer_offsets_targets` goes on, after the offsets, with the
    /// size in bytes of each binding. Without them, `arrayLength` counts from a dynamic offset to the end of the view.
    pub has_dynamic_sizes: bool,
    /// The module and name of the fragment entry point to whose inputs a vertex shader's outputs are trimmed.
    pub fragment: Option<(&'a Module, &'a str)>,
    /// The text from which the module was read. With it, a diagnostic has a line and a column.
    pub source: Option<&'a str>,
    /// As [`Options::validator_version`].
    pub validator_version: Option<ValidatorVersion>,
    /// Bounds on the shader.
    pub limits: Limits,
}

impl<'a> Request<'a> {
    /// A request for a target that is not multisampled, with outputs that are not trimmed.
    pub fn new(
        module: &'a Module,
        info: &'a ModuleInfo,
        stage: ShaderStage,
        entry: &'a str,
        options: &'a hlsl::Options,
    ) -> Self {
        Self {
            module,
            info,
            stage,
            entry,
            options,
            multisampled: false,
            has_dynamic_sizes: false,
            fragment: None,
            source: None,
            validator_version: None,
            limits: Limits::default(),
        }
    }

    /// Compiles the entry point to a signed container without a root signature. The [module](self) has an example.
    ///
    /// # Panics
    ///
    /// It may if `info` belongs to another module, as naga's own back ends do.
    pub fn compile(&self, compiler: &mut Compiler) -> Result<Vec<u8>> {
        self.run(compiler).map_err(|error| locate(error, self.source))
    }

    fn run(&self, compiler: &mut Compiler) -> Result<Vec<u8>> {
        let stage = stage_of(self.stage)?;
        let kept_locations = self.fragment.map(|(module, name)| declared_locations(module, name)).transpose()?;
        let job = Job {
            module: self.module,
            info: Info::Validated(self.info),
            entry: find_entry(self.module, Some(self.entry), Some(stage))?,
            conventions: &conventions::of_wgpu(self.options, self.has_dynamic_sizes),
            multisampled: self.multisampled,
            kept_locations: kept_locations.as_deref(),
            is_in_pipeline: false,
            strict_float: false,
            limits: self.limits,
        };
        let model = self.options.shader_model.to_str();
        let model = ShaderModel::from_profile(model).ok_or_else(|| UnknownModel { found: model.to_owned() })?;
        let target = Target::new(stage, model, self.validator_version)?;
        let options = Options { validator_version: self.validator_version, ..Options::default() };
        compiler.compile_job(&job, target, self.source, &options)
    }
}
