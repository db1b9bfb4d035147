//! What a shader is compiled for: a stage and three distinct versions.

use std::fmt;
use std::str::FromStr;

use crate::codes::codes;
use crate::diagnostic::table::{
    NeedsModel, NoModel, OtherMachine, StageNeedsModel, UnknownModel, UnknownProfile, UnknownStage, UnknownValidator,
    VersionMismatch,
};
use crate::diagnostic::{Diagnostic, Result};

codes! {
    /// The kind of a shader.
    #[non_exhaustive]
    pub enum Stage {
        Pixel = 0, "pixel";
        Vertex = 1, "vertex";
        Geometry = 2, "geometry";
        Hull = 3, "hull";
        Domain = 4, "domain";
        Compute = 5, "compute";
        Library = 6, "library";
        RayGeneration = 7, "raygeneration";
        Intersection = 8, "intersection";
        AnyHit = 9, "anyhit";
        ClosestHit = 10, "closesthit";
        Miss = 11, "miss";
        Callable = 12, "callable";
        Mesh = 13, "mesh";
        Amplification = 14, "amplification";
        Node = 15, "node";
    }
}

impl Stage {
    /// The stage's name in a profile and in `!dx.shaderModel`. Ray tracing and node shaders live in libraries.
    pub(crate) fn prefix(self) -> &'static str {
        match self {
            Self::Pixel => "ps",
            Self::Vertex => "vs",
            Self::Geometry => "gs",
            Self::Hull => "hs",
            Self::Domain => "ds",
            Self::Compute => "cs",
            Self::Mesh => "ms",
            Self::Amplification => "as",
            _ => "lib",
        }
    }

    pub(crate) fn from_prefix(prefix: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|stage| stage.prefix() == prefix)
    }

    pub(crate) fn is_ray_tracing(self) -> bool {
        (Self::RayGeneration..=Self::Callable).contains(&self)
    }

    /// The first shader model with this stage.
    pub(crate) const fn since(self) -> ShaderModel {
        match self {
            Self::Node => ShaderModel::new(6, 8),
            Self::Mesh | Self::Amplification => ShaderModel::new(6, 5),
            _ if self.code() >= Self::Library.code() => ShaderModel::new(6, 3),
            _ => ShaderModel::FIRST,
        }
    }
}

macro_rules! versions {
    ($($(#[$doc:meta])* $name:ident)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name {
            /// The number before the dot.
            pub major: u32,
            /// The number after the dot.
            pub minor: u32,
        }

        impl $name {
            /// The version `major.minor`.
            pub const fn new(major: u32, minor: u32) -> Self {
                Self { major, minor }
            }

            /// A version without a dot has the minor number 0.
            fn from_dotted(text: &str) -> Option<Self> {
                let (major, minor) = text.split_once('.').unwrap_or((text, "0"));
                Some(Self::new(major.parse().ok()?, minor.parse().ok()?))
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}.{}", self.major, self.minor)
            }
        }
    )*};
}

versions! {
    /// A shader model, which limits the features that a shader may use. dixel compiles for 6.0 to 6.9.
    ShaderModel
    /// A version of DXIL, which picks the form of each operation. Shader model 6.N goes with 1.N.
    DxilVersion
    /// A validator version, which picks the layout of a container's parts and the rules for shader flags.
    ValidatorVersion
}

impl ShaderModel {
    pub(crate) const FIRST: Self = Self::new(6, 0);
    pub(crate) const LATEST: Self = Self::new(6, 9);
    /// That of `lib_6_x`, a library that is only meant for linking.
    pub(crate) const OFFLINE: Self = Self::new(6, 15);

    /// Reads the end of a profile, such as `6_0`.
    pub(crate) fn from_profile(text: &str) -> Option<Self> {
        let (major, minor) = text.split_once('_')?;
        Some(Self::new(major.parse().ok()?, minor.parse().ok()?))
    }

    /// The one DXIL version that goes with this model.
    pub(crate) fn dxil(self) -> DxilVersion {
        DxilVersion::new(1, if self == Self::OFFLINE { ValidatorVersion::DEFAULT.minor } else { self.minor })
    }

    fn known(self) -> Result<Self> {
        let is_known = (Self::FIRST..=Self::LATEST).contains(&self);
        if is_known { Ok(self) } else { Err(UnknownModel { found: self.to_string() }.into()) }
    }
}

impl DxilVersion {
    /// The shader model that goes with this version.
    pub(crate) fn model(self) -> ShaderModel {
        ShaderModel::new(6, self.minor)
    }
}

impl ValidatorVersion {
    /// Says that no validator has seen the module.
    pub(crate) const NONE: Self = Self::new(0, 0);
    const DEFAULT: Self = Self::new(1, 8);
    pub(crate) const LATEST: Self = Self::new(1, 10);

    fn known(self) -> Result<Self> {
        let is_known = (Self::new(1, 0)..=Self::LATEST).contains(&self);
        if is_known { Ok(self) } else { Err(UnknownValidator { found: self.to_string() }.into()) }
    }
}

impl FromStr for ValidatorVersion {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        Self::from_dotted(text).ok_or_else(|| UnknownValidator { found: text.to_owned() })?.known()
    }
}

codes! {
    /// The version of a root signature. 1.1 adds flags to ranges and descriptors, and 1.2 to static samplers.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum RootSignatureVersion {
        V1_0 = 1, "1.0";
        #[default]
        V1_1 = 2, "1.1";
        V1_2 = 3, "1.2";
    }
}

/// What to compile: the value of `-T`. It is parsed and shown as DXC spells it.
///
/// ```
/// use dixel::{Profile, ShaderModel, Stage};
///
/// assert_eq!("ps_6_6".parse(), Ok(Profile::Shader(Stage::Pixel, ShaderModel::new(6, 6))));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Profile {
    /// A shader or a library, such as `cs_6_0`.
    Shader(Stage, ShaderModel),
    /// A root signature alone, such as `rootsig_1_1`.
    RootSignature(RootSignatureVersion),
}

const OFFLINE_PROFILE: &str = "lib_6_x";

impl FromStr for Profile {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        let unknown = || UnknownProfile { found: text.to_owned() };
        if text == OFFLINE_PROFILE {
            return Ok(Self::Shader(Stage::Library, ShaderModel::OFFLINE));
        }
        let (prefix, version) = text.split_once('_').ok_or_else(unknown)?;
        let version = ShaderModel::from_profile(version).ok_or_else(unknown)?;
        if prefix == "rootsig" {
            return Ok(Self::RootSignature(RootSignatureVersion::from_name(&version.to_string()).ok_or_else(unknown)?));
        }
        let stage = Stage::from_prefix(prefix).ok_or_else(unknown)?;
        Ok(Self::Shader(stage, version.known()?))
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shader(Stage::Library, ShaderModel::OFFLINE) => f.write_str(OFFLINE_PROFILE),
            Self::Shader(stage, model) => write!(f, "{}_{}_{}", stage.prefix(), model.major, model.minor),
            Self::RootSignature(version) => write!(f, "rootsig_{}", version.name().replace('.', "_")),
        }
    }
}

/// An LLVM target triple for DXIL: `dxil[v1.N]-VENDOR-shadermodel6.N-STAGE`.
///
/// ```
/// let mut options = dixel::Options::default();
/// options.triple = Some("dxil-pc-shadermodel6.0-compute".parse()?);
/// # Ok::<(), dixel::Diagnostic>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Triple {
    dxil: Option<DxilVersion>,
    profile: Option<Profile>,
}

impl Triple {
    /// The profile that the triple names, if it names one that can be compiled for.
    pub(crate) fn profile(self) -> Result<Profile> {
        match (self.profile.ok_or(NoModel {})?, self.dxil) {
            (Profile::Shader(_, model), Some(dxil)) if dxil != model.dxil() => {
                let dxil = dxil.to_string();
                let wanted = model.dxil().to_string();
                Err(VersionMismatch { dxil, model: model.to_string(), wanted }.into())
            }
            (profile, _) => Ok(profile),
        }
    }
}

impl FromStr for Triple {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        let mut parts = text.splitn(4, '-');
        let other_machine = || OtherMachine { triple: text.to_owned() };
        let dxil = match parts.next().and_then(|machine| machine.strip_prefix("dxil")).ok_or_else(other_machine)? {
            "" => None,
            version => Some(version.strip_prefix('v').and_then(DxilVersion::from_dotted).ok_or_else(other_machine)?),
        };
        let model = parts.nth(1).and_then(|system| system.strip_prefix("shadermodel"));
        let (Some(model), Some(stage)) = (model, parts.next()) else { return Ok(Self { dxil, profile: None }) };
        let unknown_model = || UnknownModel { found: model.to_owned() };
        let profile = if stage == "rootsignature" {
            Profile::RootSignature(RootSignatureVersion::from_name(model).ok_or_else(unknown_model)?)
        } else {
            let model = ShaderModel::from_dotted(model).ok_or_else(unknown_model)?.known()?;
            Profile::Shader(Stage::from_name(stage).ok_or_else(|| UnknownStage { found: stage.to_owned() })?, model)
        };
        Ok(Self { dxil, profile: Some(profile) })
    }
}

/// A stage and its versions. One that was read from a container may hold any numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Target {
    pub stage: Stage,
    pub model: ShaderModel,
    pub dxil: DxilVersion,
    pub validator: ValidatorVersion,
}

impl Target {
    /// A target to compile for. A validator version that is named is kept, even below the model's.
    pub(crate) fn new(stage: Stage, model: ShaderModel, validator: Option<ValidatorVersion>) -> Result<Self> {
        if model.known()? < stage.since() {
            let model = model.to_string();
            let needed = stage.since().to_string();
            return Err(StageNeedsModel { stage: stage.name(), model, needed }.into());
        }
        let default = ValidatorVersion::DEFAULT.max(ValidatorVersion::new(1, model.minor));
        let stage = if stage.prefix() == Stage::Library.prefix() { Stage::Library } else { stage };
        Ok(Self { stage, model, dxil: model.dxil(), validator: validator.unwrap_or(default).known()? })
    }

    /// A library. One for a model that no runtime loads, which are 6.1, 6.2 and 6.x, is only for linking. As in DXC's, its
    /// validator version is 0.0.
    pub(crate) fn library(model: ShaderModel, validator: Option<ValidatorVersion>) -> Result<Self> {
        if model != ShaderModel::OFFLINE && (model == ShaderModel::FIRST || model >= Stage::Library.since()) {
            return Self::new(Stage::Library, model, validator);
        }
        Ok(Self { stage: Stage::Library, model, dxil: model.dxil(), validator: ValidatorVersion::NONE })
    }

    /// Refuses an entry point of a stage that the model lacks.
    pub(crate) fn admit(self, stage: Stage) -> Result<()> {
        Self::new(stage, self.model.min(ShaderModel::LATEST), None).map(drop)
    }

    /// Whether the shader model is 6.`minor` or later.
    pub(crate) fn has_model(self, minor: u32) -> bool {
        let model = if self.model == ShaderModel::OFFLINE { self.dxil.model() } else { self.model };
        model >= ShaderModel::new(6, minor)
    }

    /// Refuses `what` before model 6.`minor`.
    pub(crate) fn require_model(self, minor: u32, what: &str) -> Result<()> {
        let needed = ShaderModel::new(6, minor);
        if self.model < needed {
            return Err(NeedsModel {
                what: what.to_owned(),
                model: self.model.to_string(),
                needed: needed.to_string(),
            }
            .into());
        }
        Ok(())
    }

    /// Whether the DXIL version is 1.`minor` or later.
    pub(crate) fn has_dxil(self, minor: u32) -> bool {
        self.dxil >= DxilVersion::new(1, minor)
    }

    /// Whether the validator version is 1.`minor` or later. Version 0.0, "not validated", has the newest layouts.
    pub(crate) fn has_validator(self, minor: u32) -> bool {
        self.validator >= ValidatorVersion::new(1, minor) || self.validator == ValidatorVersion::NONE
    }
}
