//! What only a library has: exports and subobjects.

use std::fmt;

use hashbrown::HashMap;

use super::BindingInfo;
use crate::container::{Part, RootSignature, read_functions, read_subobjects};
use crate::diagnostic::Result;
use crate::diagnostic::table::Internal;
use crate::dxil::{self, Demangled};
use crate::target::Stage;

/// A function that a library defines.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ExportInfo {
    /// Its name as its source has it, with any namespaces. Overloads share it.
    pub name: String,
    /// Its name in the module, which is mangled for all but the graphics, compute and node stages.
    pub symbol: String,
    /// What a mangled symbol says, such as `float3 Tone::map(float3, inout uint)`.
    pub declaration: Option<String>,
    /// Its stage, or [`Stage::Library`] if it is no entry point.
    pub stage: Stage,
    /// The optional features that it needs, as `D3D_SHADER_FEATURE_*` bits.
    pub features: u64,
    /// The resources that it uses, as positions in [`ShaderInfo::bindings`](super::ShaderInfo::bindings).
    pub bindings: Vec<usize>,
    /// The functions that it needs from other libraries, by their names in the source.
    pub imports: Vec<String>,
}

/// A part of a ray tracing state object. It displays as its declaration in HLSL, with flags as numbers.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SubobjectInfo {
    /// Its name.
    pub name: String,
    /// What it says.
    pub kind: SubobjectKind,
}

/// What a subobject says.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SubobjectKind {
    /// `D3D12_STATE_OBJECT_FLAGS`.
    StateObjectConfig(u32),
    /// The root signature of all shaders.
    GlobalRootSignature(RootSignature),
    /// The root signature of a shader record.
    LocalRootSignature(RootSignature),
    /// Applies a subobject to shaders.
    #[non_exhaustive]
    Association {
        /// The name of the subobject.
        subobject: String,
        /// The shaders and hit groups. Without any, it is the default for all.
        exports: Vec<String>,
    },
    /// The largest sizes of a ray's data.
    #[non_exhaustive]
    ShaderConfig {
        /// In bytes.
        max_payload_size: u32,
        /// In bytes.
        max_attribute_size: u32,
    },
    /// How rays are traced.
    #[non_exhaustive]
    PipelineConfig {
        /// How deeply `TraceRay` may nest.
        max_recursion_depth: u32,
        /// `D3D12_RAYTRACING_PIPELINE_FLAGS`, which only a `RaytracingPipelineConfig1` has.
        flags: Option<u32>,
    },
    /// The shaders for one kind of geometry.
    #[non_exhaustive]
    HitGroup {
        /// Whether it is for procedural primitives, and not for triangles.
        is_procedural: bool,
        /// Its any hit shader.
        any_hit: Option<String>,
        /// Its closest hit shader.
        closest_hit: Option<String>,
        /// Its intersection shader.
        intersection: Option<String>,
    },
}

impl SubobjectKind {
    /// The name of its type in HLSL, such as `TriangleHitGroup`.
    pub fn name(&self) -> &'static str {
        use dxil::SubobjectKind as Code;
        match self {
            Self::StateObjectConfig(_) => Code::StateObjectConfig.name(),
            Self::GlobalRootSignature(_) => Code::GlobalRootSignature.name(),
            Self::LocalRootSignature(_) => Code::LocalRootSignature.name(),
            Self::Association { .. } => Code::Association.name(),
            Self::ShaderConfig { .. } => Code::ShaderConfig.name(),
            Self::PipelineConfig { flags: None, .. } => Code::PipelineConfig.name(),
            Self::PipelineConfig { .. } => Code::PipelineConfig1.name(),
            Self::HitGroup { is_procedural: false, .. } => "TriangleHitGroup",
            Self::HitGroup { .. } => "ProceduralPrimitiveHitGroup",
        }
    }

    fn new(subobject: &dxil::Subobject) -> Result<Self> {
        use dxil::SubobjectKind as Code;
        let root_signature = || RootSignature::read(&subobject.root_signature);
        let shader = |name: &String| Some(name.clone()).filter(|name| !name.is_empty());
        Ok(match (subobject.kind, &subobject.words[..], &subobject.names[..]) {
            (Code::StateObjectConfig, &[flags], _) => Self::StateObjectConfig(flags),
            (Code::GlobalRootSignature, ..) => Self::GlobalRootSignature(root_signature()?),
            (Code::LocalRootSignature, ..) => Self::LocalRootSignature(root_signature()?),
            (Code::Association, _, [name]) => {
                Self::Association { subobject: name.clone(), exports: subobject.exports.clone() }
            }
            (Code::ShaderConfig, &[max_payload_size, max_attribute_size], _) => {
                Self::ShaderConfig { max_payload_size, max_attribute_size }
            }
            (Code::PipelineConfig | Code::PipelineConfig1, &[max_recursion_depth, ref flags @ ..], _) => {
                Self::PipelineConfig { max_recursion_depth, flags: flags.first().copied() }
            }
            (Code::HitGroup, &[geometry], [any_hit, closest_hit, intersection]) => Self::HitGroup {
                is_procedural: geometry != 0,
                any_hit: shader(any_hit),
                closest_hit: shader(closest_hit),
                intersection: shader(intersection),
            },
            _ => return Err(Internal { what: "a subobject lacks its fields" }.into()),
        })
    }

    /// What stands between the braces of its declaration.
    fn initialisers(&self) -> Vec<String> {
        let quoted = |text: &str| format!("{text:?}");
        match self {
            Self::StateObjectConfig(flags) => vec![flags.to_string()],
            Self::GlobalRootSignature(signature) | Self::LocalRootSignature(signature) => {
                // The kind of subobject implies that flag.
                vec![quoted(&signature.without_local_flag().to_string().replace('\n', " "))]
            }
            Self::Association { subobject, exports } => vec![quoted(subobject), quoted(&exports.join(";"))],
            Self::ShaderConfig { max_payload_size, max_attribute_size } => {
                vec![max_payload_size.to_string(), max_attribute_size.to_string()]
            }
            Self::PipelineConfig { max_recursion_depth, flags } => {
                std::iter::once(max_recursion_depth).chain(flags).map(u32::to_string).collect()
            }
            Self::HitGroup { is_procedural, any_hit, closest_hit, intersection } => {
                let shaders = [any_hit, closest_hit].into_iter().chain(is_procedural.then_some(intersection));
                shaders.map(|name| quoted(name.as_deref().unwrap_or_default())).collect()
            }
        }
    }
}

impl fmt::Display for SubobjectInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} = {{ {} }};", self.kind.name(), self.name, self.kind.initialisers().join(", "))
    }
}

/// `part` is `RDAT`.
pub(super) fn exports(part: Part, bindings: &[BindingInfo]) -> Result<Vec<ExportInfo>> {
    let positions: HashMap<_, _> = bindings.iter().map(|binding| (binding.class, binding.id)).zip(0..).collect();
    let mut exports = Vec::new();
    for function in read_functions(part)? {
        let Demangled { name, declaration } = dxil::demangle(&function.symbol);
        let position = |resource: &(_, u32)| {
            positions.get(resource).copied().ok_or_else(|| part.reader().bad("the id of a resource", resource.1))
        };
        exports.push(ExportInfo {
            name,
            declaration,
            stage: function.stage,
            features: function.features,
            bindings: function.resources.iter().map(position).collect::<Result<_>>()?,
            imports: function.imports.iter().map(|symbol| dxil::demangle(symbol).name).collect(),
            symbol: function.symbol,
        });
    }
    Ok(exports)
}

/// Those in `RDAT`, or without that part the module's own.
pub(super) fn subobjects(part: Option<Part>, own: Vec<dxil::Subobject>) -> Result<Vec<SubobjectInfo>> {
    let described = |one: dxil::Subobject| Ok(SubobjectInfo { kind: SubobjectKind::new(&one)?, name: one.name });
    part.map_or(Ok(own), read_subobjects)?.into_iter().map(described).collect()
}
