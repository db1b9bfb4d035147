//! Entry points and their signatures.

use crate::container::{RootSignature, signature};
use crate::diagnostic::Result;
use crate::dxil::{
    self, ComponentType, InterpolationMode, MeshTopology, PrimitiveTopology, SemanticKind, TessellatorDomain,
    TessellatorOutput, TessellatorPartitioning,
};
use crate::target::Stage;

/// An entry point.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EntryPointInfo {
    /// Its name. That of a ray tracing shader is mangled.
    pub name: String,
    /// The name as its source has it, with any namespaces.
    pub source_name: String,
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
    /// In bytes: the payload of a ray tracing, mesh or amplification shader, or a callable shader's parameter.
    pub payload_size: Option<u32>,
    /// In bytes: the attributes of a hit.
    pub attribute_size: Option<u32>,
    /// Whether a pixel shader demands that the depth and stencil tests come first.
    pub early_depth_stencil: bool,
    /// Of a geometry shader.
    pub geometry: Option<GeometryInfo>,
    /// Of a hull or domain shader.
    pub tessellation: Option<TessellationInfo>,
    /// Of a mesh shader.
    pub mesh: Option<MeshInfo>,
    /// That of an entry point in a library. A shader's own is [`Reflection::root_signature`](super::Reflection::root_signature).
    pub root_signature: Option<RootSignature>,
}

/// What a geometry shader takes and makes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GeometryInfo {
    /// `D3D_PRIMITIVE`.
    pub input_primitive: u32,
    /// What its streams hold.
    pub topology: PrimitiveTopology,
    /// How many vertices it may emit.
    pub max_vertices: u32,
    /// How often it runs for each primitive.
    pub instances: u32,
}

/// How patches are tessellated. A domain shader has only the domain and the input control points.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TessellationInfo {
    /// The shape of a patch.
    pub domain: TessellatorDomain,
    /// How many control points it reads.
    pub input_control_points: u32,
    /// How many a hull shader writes.
    pub output_control_points: u32,
    /// How factors divide an edge.
    pub partitioning: TessellatorPartitioning,
    /// What the tessellator makes.
    pub output_primitive: TessellatorOutput,
}

/// What a mesh shader makes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshInfo {
    /// Its primitives.
    pub topology: MeshTopology,
    /// How many vertices a group may write.
    pub max_vertices: u32,
    /// How many primitives.
    pub max_primitives: u32,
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
    /// The `D3D_NAME` of its first row; 0 for a semantic that has none.
    pub system_value: u32,
    /// The type of a component.
    pub component: ComponentType,
    /// The number of components in a row.
    pub columns: u32,
    /// The register of the first row; `None` for an element that takes none, such as `SV_Depth`.
    pub register: Option<u32>,
    /// The first component in the register, from 0 for x.
    pub first_column: u32,
    /// A bit for each of its columns that the shader reads or writes, from the lowest for the first.
    pub used_columns: u8,
    /// How it is interpolated.
    pub interpolation: InterpolationMode,
    /// A geometry shader's output stream.
    pub stream: u32,
}

impl EntryPointInfo {
    pub(super) fn new(entry: dxil::Entry) -> Result<Self> {
        let dxil::Entry { stage, geometry, tessellation, mesh, .. } = entry;
        let elements = |list: Vec<_>| list.into_iter().map(|one| ElementInfo::new(one, tessellation.domain)).collect();
        let is_hit = matches!(stage, Stage::AnyHit | Stage::ClosestHit);
        let has_payload = is_hit || matches!(stage, Stage::Miss | Stage::Callable | Stage::Mesh | Stage::Amplification);
        let root_signature = Some(&entry.root_signature[..]).filter(|bytes| !bytes.is_empty());
        Ok(Self {
            source_name: dxil::demangle(&entry.name).name,
            name: entry.name,
            stage,
            threads: Some(entry.threads).filter(|&threads| threads != [0; 3]),
            wave_sizes: entry.wave_size.and_then(|size| size.range()),
            inputs: elements(entry.signatures.input),
            outputs: elements(entry.signatures.output),
            patch_constants: elements(entry.signatures.patch),
            payload_size: has_payload.then_some(entry.payload_size),
            attribute_size: is_hit.then_some(entry.attribute_size),
            early_depth_stencil: entry.early_depth_stencil,
            geometry: (stage == Stage::Geometry).then_some(GeometryInfo {
                input_primitive: geometry.input_primitive,
                topology: geometry.topology,
                max_vertices: geometry.max_vertices,
                instances: geometry.instances,
            }),
            tessellation: matches!(stage, Stage::Hull | Stage::Domain).then_some(TessellationInfo {
                domain: tessellation.domain,
                input_control_points: tessellation.input_control_points,
                output_control_points: tessellation.output_control_points,
                partitioning: tessellation.partitioning,
                output_primitive: tessellation.output_primitive,
            }),
            mesh: (stage == Stage::Mesh).then_some(MeshInfo {
                topology: mesh.topology,
                max_vertices: mesh.max_vertices,
                max_primitives: mesh.max_primitives,
            }),
            root_signature: root_signature.map(RootSignature::read).transpose()?,
        })
    }
}

impl ElementInfo {
    fn new(element: dxil::SignatureElement, domain: TessellatorDomain) -> Self {
        Self {
            semantic: element.name,
            indices: element.indices.into_vec(),
            is_system_value: element.kind != SemanticKind::Arbitrary,
            system_value: signature::system_value(element.kind, domain),
            component: element.component,
            columns: element.columns.into(),
            register: element.start.map(|(row, _)| row),
            first_column: element.start.map_or(0, |(_, column)| column.into()),
            used_columns: element.usage_mask,
            interpolation: element.interpolation,
            stream: element.stream,
        }
    }
}
