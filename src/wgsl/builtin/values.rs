//! Stages, and the built-in values that enter and leave them.

use bitflags::bitflags;
use naga::{Binding, BuiltIn, ConservativeDepth, ShaderStage};

use super::Extension;
use crate::diagnostic::Span;
use crate::wgsl::types::{Scalar, TypeId};

bitflags! {
    #[derive(Clone, Copy, PartialEq)]
    pub(in crate::wgsl) struct Stages: u16 {
        const VERTEX = 1;
        const FRAGMENT = 2;
        const COMPUTE = 4;
        const TASK = 8;
        const MESH = 16;
        const RAY_GENERATION = 32;
        const MISS = 64;
        const ANY_HIT = 128;
        const CLOSEST_HIT = 256;
        /// The primitives that a mesh shader puts out. `MESH` stands for its vertices.
        const PRIMITIVE = 512;

        const WITH_GROUPS = Self::COMPUTE.bits() | Self::TASK.bits() | Self::MESH.bits();
        const HIT = Self::ANY_HIT.bits() | Self::CLOSEST_HIT.bits();
        const AFTER_TRACING = Self::HIT.bits() | Self::MISS.bits();
        const RAYS = Self::AFTER_TRACING.bits() | Self::RAY_GENERATION.bits();
    }
}

impl From<ShaderStage> for Stages {
    fn from(stage: ShaderStage) -> Self {
        match stage {
            ShaderStage::Vertex => Self::VERTEX,
            ShaderStage::Fragment => Self::FRAGMENT,
            ShaderStage::Compute => Self::COMPUTE,
            ShaderStage::Task => Self::TASK,
            ShaderStage::Mesh => Self::MESH,
            ShaderStage::RayGeneration => Self::RAY_GENERATION,
            ShaderStage::Miss => Self::MISS,
            ShaderStage::AnyHit => Self::ANY_HIT,
            ShaderStage::ClosestHit => Self::CLOSEST_HIT,
        }
    }
}

/// What the attributes of an input or an output say.
#[derive(Clone)]
pub(in crate::wgsl) struct Port {
    pub binding: Binding,
    /// `None` for a location.
    pub built_in: Option<&'static BuiltInValue>,
    /// From `@builtin(frag_depth, greater)`.
    pub depth: Option<ConservativeDepth>,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::wgsl) enum Holds {
    Exactly(TypeId),
    /// A `u32` that numbers the points of a grid, of which `built_in` gives the coordinates.
    LinearIndex,
    /// Up to eight `f32` in an array.
    Distances,
    /// An array of a mesh's vertices or primitives.
    Structs,
}

pub(in crate::wgsl) struct BuiltInValue {
    pub name: &'static str,
    pub built_in: BuiltIn,
    pub holds: Holds,
    pub inputs: Stages,
    pub outputs: Stages,
    pub extension: Option<Extension>,
}

impl BuiltInValue {
    pub fn named(name: &str) -> Option<&'static Self> {
        VALUES.iter().find(|value| value.name == name)
    }
}

const BOOL: Holds = Holds::Exactly(TypeId::BOOL);
const U32: Holds = Holds::Exactly(TypeId::U32);
const F32: Holds = Holds::Exactly(TypeId::F32);
const VEC2U: Holds = Holds::Exactly(Scalar::U32.vector(2));
const VEC3U: Holds = Holds::Exactly(Scalar::U32.vector(3));
const VEC2F: Holds = Holds::Exactly(Scalar::F32.vector(2));
const VEC3F: Holds = Holds::Exactly(Scalar::F32.vector(3));
const VEC4F: Holds = Holds::Exactly(Scalar::F32.vector(4));
const MAT4X3F: Holds = Holds::Exactly(Scalar::F32.matrix(4, 3));

macro_rules! values {
    (@extension) => { None };
    (@extension $extension:ident) => { Some(Extension::$extension) };
    ($($name:literal $built_in:expr, $holds:expr, [$($input:ident)*] -> [$($output:ident)*] $($extension:ident)?;)*) => {
        static VALUES: &[BuiltInValue] = {
            use {BuiltIn::*, Holds::*};
            &[$(BuiltInValue {
                name: $name,
                built_in: $built_in,
                holds: $holds,
                inputs: Stages::empty()$(.union(Stages::$input))*,
                outputs: Stages::empty()$(.union(Stages::$output))*,
                extension: values!(@extension $($extension)?),
            }),*]
        };
    };
}

// The name, naga's, the type, the stages that read it and those that write it, and the extension.
values! {
    "position" Position { invariant: false }, VEC4F, [FRAGMENT] -> [VERTEX MESH];
    "global_invocation_id" GlobalInvocationId, VEC3U, [WITH_GROUPS] -> [];
    "global_invocation_index" GlobalInvocationId, LinearIndex, [WITH_GROUPS] -> [];
    "local_invocation_id" LocalInvocationId, VEC3U, [WITH_GROUPS] -> [];
    "local_invocation_index" LocalInvocationIndex, U32, [WITH_GROUPS] -> [];
    "workgroup_id" WorkGroupId, VEC3U, [WITH_GROUPS] -> [];
    "workgroup_index" WorkGroupId, LinearIndex, [WITH_GROUPS] -> [];
    "num_workgroups" NumWorkGroups, VEC3U, [WITH_GROUPS] -> [];
    "vertex_index" VertexIndex, U32, [VERTEX] -> [];
    "instance_index" InstanceIndex, U32, [VERTEX HIT] -> [];
    "clip_distances" ClipDistances, Distances, [] -> [VERTEX MESH] ClipDistances;
    "front_facing" FrontFacing, BOOL, [FRAGMENT] -> [];
    "frag_depth" FragDepth, F32, [] -> [FRAGMENT];
    "primitive_index" PrimitiveIndex, U32, [FRAGMENT HIT] -> [PRIMITIVE] PrimitiveIndex;
    "sample_index" SampleIndex, U32, [FRAGMENT] -> [];
    "sample_mask" SampleMask, U32, [FRAGMENT] -> [FRAGMENT];
    "subgroup_id" SubgroupId, U32, [WITH_GROUPS] -> [];
    "num_subgroups" NumSubgroups, U32, [WITH_GROUPS] -> [];
    "subgroup_size" SubgroupSize, U32, [WITH_GROUPS FRAGMENT RAYS] -> [];
    "subgroup_invocation_id" SubgroupInvocationId, U32, [WITH_GROUPS FRAGMENT RAYS] -> [];

    "view_index" ViewIndex, U32, [VERTEX FRAGMENT TASK MESH] -> [];
    "draw_index" DrawIndex, U32, [VERTEX TASK MESH] -> [] DrawIndex;
    "barycentric" Barycentric { perspective: true }, VEC3F, [FRAGMENT] -> [];
    "barycentric_no_perspective" Barycentric { perspective: false }, VEC3F, [FRAGMENT] -> [];

    "mesh_task_size" MeshTaskSize, VEC3U, [] -> [TASK];
    "cull_primitive" CullPrimitive, BOOL, [] -> [PRIMITIVE] MeshShader;
    "point_index" PointIndex, U32, [] -> [PRIMITIVE] MeshShader;
    "line_indices" LineIndices, VEC2U, [] -> [PRIMITIVE] MeshShader;
    "triangle_indices" TriangleIndices, VEC3U, [] -> [PRIMITIVE] MeshShader;
    "vertex_count" VertexCount, U32, [] -> [] MeshShader;
    "vertices" Vertices, Structs, [] -> [] MeshShader;
    "primitive_count" PrimitiveCount, U32, [] -> [] MeshShader;
    "primitives" Primitives, Structs, [] -> [] MeshShader;

    "ray_invocation_id" RayInvocationId, VEC3U, [RAYS] -> [];
    "num_ray_invocations" NumRayInvocations, VEC3U, [RAYS] -> [];
    "world_ray_origin" WorldRayOrigin, VEC3F, [AFTER_TRACING] -> [];
    "world_ray_direction" WorldRayDirection, VEC3F, [AFTER_TRACING] -> [];
    "ray_t_min" RayTmin, F32, [AFTER_TRACING] -> [];
    "ray_t_current_max" RayTCurrentMax, F32, [AFTER_TRACING] -> [];
    "instance_custom_data" InstanceCustomData, U32, [HIT] -> [];
    "geometry_index" GeometryIndex, U32, [HIT] -> [];
    "object_ray_origin" ObjectRayOrigin, VEC3F, [HIT] -> [];
    "object_ray_direction" ObjectRayDirection, VEC3F, [HIT] -> [];
    "object_to_world" ObjectToWorld, MAT4X3F, [HIT] -> [];
    "world_to_object" WorldToObject, MAT4X3F, [HIT] -> [];
    "hit_kind" HitKind, U32, [HIT] -> [];
    "hit_barycentrics" HitBarycentrics, VEC2F, [HIT] -> [];
}
