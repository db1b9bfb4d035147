//! Reflection: what a container says of its shader, as typed data.

use crate::container::{Container, DigestState, Part, PartCode, RootSignature, debug, names};
use crate::diagnostic::Result;
use crate::dxil::{
    self, ComponentType, InterpolationMode, Program, Resource, ResourceClass, ResourceKind, SamplerKind, SemanticKind,
};
use crate::target::{DxilVersion, ShaderModel, Stage, ValidatorVersion};

/// What a container holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reflection<'a> {
    /// Its parts, in order.
    pub parts: Vec<Part<'a>>,
    /// Whether it is signed.
    pub digest: DigestState,
    /// Whether FXC wrote it. Its program is then not DXIL, and `shader` is `None`.
    pub is_fxc: bool,
    /// The shader or library; `None` in a container without DXIL, such as a root signature alone.
    pub shader: Option<ShaderInfo>,
    /// The root signature in `RTS0`.
    pub root_signature: Option<RootSignature>,
    /// The hash in `HASH`, by which tools know the shader.
    pub hash: Option<[u8; 16]>,
    /// The name in `ILDN`, under which tools look for the debug info.
    pub debug_name: Option<String>,
}

/// A shader or a library.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShaderInfo {
    /// Its stage, or [`Stage::Library`].
    pub stage: Stage,
    /// The shader model.
    pub model: ShaderModel,
    /// The DXIL version.
    pub dxil_version: DxilVersion,
    /// The validator version.
    pub validator_version: ValidatorVersion,
    /// The optional features that it needs, as `D3D_SHADER_FEATURE_*` bits.
    pub features: u64,
    /// One for a shader. A library has one for each function with a stage.
    pub entry_points: Vec<EntryPointInfo>,
    /// Its resources: constant buffers, samplers, SRVs and UAVs, in that order.
    pub bindings: Vec<BindingInfo>,
}

impl ShaderInfo {
    /// The names of the [`features`](Self::features).
    pub fn feature_names(&self) -> impl Iterator<Item = &'static str> + use<> {
        dxil::feature_names(self.features)
    }
}

/// An entry point.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EntryPointInfo {
    /// Its name. That of a ray tracing shader is mangled.
    pub name: String,
    /// Its stage.
    pub stage: Stage,
    /// The size of a thread group, in a stage that has one.
    pub threads: Option<[u32; 3]>,
    /// The smallest and the largest wave size, if it demands any.
    pub wave_sizes: Option<[u32; 2]>,
    /// The input signature.
    pub inputs: Vec<ElementInfo>,
    /// The output signature.
    pub outputs: Vec<ElementInfo>,
    /// A hull or domain shader's patch constants, or a mesh shader's outputs for each primitive.
    pub patch_constants: Vec<ElementInfo>,
}

/// An element of a signature.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ElementInfo {
    /// The semantic, without its index.
    pub semantic: String,
    /// The semantic's index, for each row.
    pub indices: Vec<u32>,
    /// Whether the semantic is a system value here.
    pub is_system_value: bool,
    /// The type of a component.
    pub component: ComponentType,
    /// The number of components in a row.
    pub columns: u32,
    /// The register of the first row; `None` for an element that takes none, such as `SV_Depth`.
    pub register: Option<u32>,
    /// The first component in the register, from 0 for x.
    pub first_column: u32,
    /// How it is interpolated.
    pub interpolation: InterpolationMode,
    /// A geometry shader's output stream.
    pub stream: u32,
}

/// A resource, and its registers.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BindingInfo {
    /// Its name; empty if the container has none for it.
    pub name: String,
    /// The class of its registers.
    pub class: ResourceClass,
    /// Its shape.
    pub kind: ResourceKind,
    /// The register space.
    pub space: u32,
    /// The first register; `None` for a library's resource that is left for the linker to bind.
    pub register: Option<u32>,
    /// The number of registers; `None` for an unbounded array.
    pub count: Option<u32>,
    /// The component type of a texture or typed buffer.
    pub component: Option<ComponentType>,
    /// In bytes: the size of a constant buffer, or of a structured buffer's element.
    pub size: Option<u32>,
    /// Whether a structured buffer has a counter.
    pub has_counter: bool,
    /// Whether a sampler compares.
    pub is_comparison: bool,
}

/// Reads what a container says of its shader: stage, versions, entry points, bindings, signatures and root signature.
///
/// ```
/// # let container = dixel::assemble(include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/listings/fill.ll")), &Default::default())?;
/// let shader = dixel::reflect(&container)?.shader.expect("it holds DXIL");
/// assert_eq!(shader.entry_points[0].threads, Some([64, 1, 1]));
/// assert_eq!((shader.bindings[0].class, shader.bindings[0].register), (dixel::ResourceClass::Uav, Some(2)));
/// # Ok::<(), dixel::Diagnostic>(())
/// ```
pub fn reflect(container: &[u8]) -> Result<Reflection<'_>> {
    Container::read(container).and_then(Reflection::new).map_err(|error| error.located(None))
}

impl<'a> Reflection<'a> {
    fn new(container: Container<'a>) -> Result<Self> {
        let program = container.part(PartCode::DXIL).map(names::read_program).transpose()?;
        Ok(Self {
            digest: container.digest(),
            is_fxc: container.is_fxc(),
            shader: program.map(|program| ShaderInfo::new(names::with_names(program, &container))),
            root_signature: container.part(PartCode::RTS0).map(|part| RootSignature::read(part.data)).transpose()?,
            hash: container.part(PartCode::HASH).map(debug::read_hash).transpose()?.map(|hash| hash.digest),
            debug_name: container.part(PartCode::ILDN).map(debug::read_name).transpose()?,
            parts: container.parts,
        })
    }
}

impl ShaderInfo {
    fn new(program: Program) -> Self {
        Self {
            stage: program.target.stage,
            model: program.target.model,
            dxil_version: program.target.dxil,
            validator_version: program.target.validator,
            features: program.flags.features(),
            entry_points: program.entries.into_iter().map(EntryPointInfo::new).collect(),
            bindings: program.resources.iter().map(BindingInfo::new).collect(),
        }
    }
}

impl EntryPointInfo {
    fn new(entry: dxil::Entry) -> Self {
        let elements = |list: Vec<_>| list.into_iter().map(ElementInfo::new).collect();
        Self {
            name: entry.name,
            stage: entry.stage,
            threads: Some(entry.threads).filter(|&threads| threads != [0; 3]),
            wave_sizes: entry.wave_size.and_then(|size| size.range()),
            inputs: elements(entry.signatures.input),
            outputs: elements(entry.signatures.output),
            patch_constants: elements(entry.signatures.patch),
        }
    }
}

impl ElementInfo {
    fn new(element: dxil::SignatureElement) -> Self {
        Self {
            semantic: element.name,
            indices: element.indices.into_vec(),
            is_system_value: element.kind != SemanticKind::Arbitrary,
            component: element.component,
            columns: element.columns.into(),
            register: element.start.map(|(row, _)| row),
            first_column: element.start.map_or(0, |(_, column)| column.into()),
            interpolation: element.interpolation,
            stream: element.stream,
        }
    }
}

impl BindingInfo {
    fn new(resource: &Resource) -> Self {
        let ty = resource.ty;
        let is_bound = resource.lower_bound != u32::MAX;
        Self {
            name: resource.name.clone(),
            class: ty.class,
            kind: ty.kind,
            space: resource.space,
            register: is_bound.then_some(resource.lower_bound),
            count: Some(resource.range_size).filter(|&count| count != Resource::UNBOUNDED),
            component: ty.kind.is_typed().then_some(ty.element),
            size: match ty.kind {
                ResourceKind::CBuffer => Some(ty.size),
                ResourceKind::StructuredBuffer => Some(ty.stride),
                _ => None,
            },
            has_counter: ty.has_counter,
            is_comparison: ty.sampler == SamplerKind::Comparison,
        }
    }
}
