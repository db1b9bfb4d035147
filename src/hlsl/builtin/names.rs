//! The built-in types and constants, by name.

use crate::hlsl::tree::{Access, Object, ObjectKind, Scalar, Shape, TypeId};

/// A built-in type that may take template arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Generic {
    Vector,
    Matrix,
    Object(ObjectKind, Access),
    /// `std::is_same`.
    IsSame,
}

/// Each name of a scalar, with its meaning without and with 16-bit types.
const SCALARS: &[(&str, Option<Scalar>, Scalar)] = {
    use Scalar::*;
    &[
        ("float", Some(Float), Float),
        ("uint", Some(Uint), Uint),
        ("int", Some(Int), Int),
        ("bool", Some(Bool), Bool),
        ("half", Some(Half), Float16),
        ("double", Some(Double), Double),
        ("dword", Some(Uint), Uint),
        ("min16float", Some(Min16Float), Min16Float),
        ("min10float", Some(Min10Float), Min10Float),
        ("min16int", Some(Min16Int), Min16Int),
        ("min12int", Some(Min12Int), Min12Int),
        ("min16uint", Some(Min16Uint), Min16Uint),
        ("float16_t", None, Float16),
        ("float32_t", Some(Float), Float),
        ("float64_t", Some(Double), Double),
        ("int16_t", None, Int16),
        ("int32_t", Some(Int), Int),
        ("int64_t", Some(Int64), Int64),
        ("uint16_t", None, Uint16),
        ("uint32_t", Some(Uint), Uint),
        ("uint64_t", Some(Uint64), Uint64),
        ("int8_t4_packed", Some(PackedInt8), PackedInt8),
        ("uint8_t4_packed", Some(PackedUint8), PackedUint8),
    ]
};

/// The type that a name such as `uint`, `half3` or `float4x4` spells.
pub(crate) fn numeric_type(name: &str, has_16_bit_types: bool) -> Option<TypeId> {
    let (stem, shape) = match *name.as_bytes() {
        [.., rows @ b'1'..=b'4', b'x', columns @ b'1'..=b'4'] => {
            (&name[..name.len() - 3], Shape::Matrix(rows - b'0', columns - b'0'))
        }
        [.., len @ b'1'..=b'4'] => (&name[..name.len() - 1], Shape::Vector((len - b'0').into())),
        _ => (name, Shape::Scalar),
    };
    let &(_, without, with) = SCALARS.iter().find(|row| row.0 == stem)?;
    Some(TypeId::of(if has_16_bit_types { with } else { without? }, shape))
}

/// Whether a numeric type's name is one of those with a width that HLSL 2018 has added.
pub(crate) fn came_with_2018(name: &str) -> bool {
    ["16_t", "32_t", "float64_t"].iter().any(|part| name.contains(part))
}

/// The object type of this name, without its template arguments.
pub(crate) fn object_type(name: &str) -> Option<Object> {
    let name = if name == "sampler" { ObjectKind::Sampler.name() } else { name };
    [Access::Write, Access::RasterizerOrdered, Access::Read].into_iter().find_map(|access| {
        let stem = name.strip_prefix(access.prefix())?;
        let &kind = ObjectKind::ALL.iter().find(|kind| kind.name() == stem)?;
        let has_form = kind.has_writable_form() && (access == Access::Write || kind.is_resource());
        (access == Access::Read || has_form).then(|| Object::new(kind, access))
    })
}

/// The types of Direct3D's old effect files. A declaration of one is skipped.
pub(crate) const EFFECT_TYPES: &[&str] = &[
    "BlendState",
    "ComputeShader",
    "DepthStencilState",
    "DepthStencilView",
    "DomainShader",
    "GeometryShader",
    "HullShader",
    "PixelShader",
    "RasterizerState",
    "RenderTargetView",
    "VertexShader",
    "pixelfragment",
    "pixelshader",
    "stateblock",
    "stateblock_state",
    "Texture",
    "texture",
    "texture1D",
    "texture1DArray",
    "texture2D",
    "texture2DArray",
    "texture2DMS",
    "texture2DMSArray",
    "texture3D",
    "textureCube",
    "textureCubeArray",
    "textureCUBE",
    "vertexfragment",
    "vertexshader",
];

const FLOAT2: TypeId = TypeId::vector(Scalar::Float, 2);
const FLOAT3: TypeId = TypeId::vector(Scalar::Float, 3);

/// Each struct with its fields.
pub(crate) const STRUCTS: &[(&str, &[(&str, TypeId)])] = &[
    ("RayDesc", &[("Origin", FLOAT3), ("TMin", TypeId::FLOAT), ("Direction", FLOAT3), ("TMax", TypeId::FLOAT)]),
    ("BuiltInTriangleIntersectionAttributes", &[("barycentrics", FLOAT2)]),
];

/// The flag of a ray, and that of a ray query, for opacity micromaps.
pub(crate) const FORCE_TWO_STATES: u32 = 0x400;
pub(crate) const ALLOW_MICROMAPS: u32 = 0x1;

/// The constants, all of type `uint`, under the name of their type, which is a `uint` too.
pub(crate) const CONSTANTS: &[(&str, &[(&str, u32)])] = &[
    (
        "RAY_FLAG",
        &[
            ("RAY_FLAG_NONE", 0),
            ("RAY_FLAG_FORCE_OPAQUE", 0x1),
            ("RAY_FLAG_FORCE_NON_OPAQUE", 0x2),
            ("RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH", 0x4),
            ("RAY_FLAG_SKIP_CLOSEST_HIT_SHADER", 0x8),
            ("RAY_FLAG_CULL_BACK_FACING_TRIANGLES", 0x10),
            ("RAY_FLAG_CULL_FRONT_FACING_TRIANGLES", 0x20),
            ("RAY_FLAG_CULL_OPAQUE", 0x40),
            ("RAY_FLAG_CULL_NON_OPAQUE", 0x80),
            ("RAY_FLAG_SKIP_TRIANGLES", 0x100),
            ("RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES", 0x200),
            ("RAY_FLAG_FORCE_OMM_2_STATE", FORCE_TWO_STATES),
        ],
    ),
    ("RAYQUERY_FLAG", &[("RAYQUERY_FLAG_NONE", 0), ("RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS", ALLOW_MICROMAPS)]),
    (
        "COMMITTED_STATUS",
        &[("COMMITTED_NOTHING", 0), ("COMMITTED_TRIANGLE_HIT", 1), ("COMMITTED_PROCEDURAL_PRIMITIVE_HIT", 2)],
    ),
    (
        "STATE_OBJECT_FLAGS",
        &[
            // DXC spells these in both ways, and with this slip.
            ("STATE_OBJECT_FLAG_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS", 0x1),
            ("STATE_OBJECT_FLAGS_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS", 0x1),
            ("STATE_OBJECT_FLAG_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS", 0x2),
            ("STATE_OBJECT_FLAGS_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS", 0x2),
            ("STATE_OBJECT_FLAG_ALLOW_STATE_OBJECT_ADDITIONS", 0x4),
        ],
    ),
    (
        "RAYTRACING_PIPELINE_FLAGS",
        &[
            ("RAYTRACING_PIPELINE_FLAG_NONE", 0),
            ("RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES", 0x100),
            ("RAYTRACING_PIPELINE_FLAG_SKIP_PROCEDURAL_PRIMITIVES", 0x200),
            ("RAYTRACING_PIPELINE_FLAG_ALLOW_OPACITY_MICROMAPS", 0x400),
        ],
    ),
    ("CANDIDATE_TYPE", &[("CANDIDATE_NON_OPAQUE_TRIANGLE", 0), ("CANDIDATE_PROCEDURAL_PRIMITIVE", 1)]),
    ("HIT_KIND", &[("HIT_KIND_NONE", 0), ("HIT_KIND_TRIANGLE_FRONT_FACE", 254), ("HIT_KIND_TRIANGLE_BACK_FACE", 255)]),
    ("SAMPLER_FEEDBACK_TYPE", &[("SAMPLER_FEEDBACK_MIN_MIP", 0), ("SAMPLER_FEEDBACK_MIP_REGION_USED", 1)]),
    (
        "MEMORY_TYPE_FLAG",
        &[
            ("UAV_MEMORY", 0x1),
            ("GROUP_SHARED_MEMORY", 0x2),
            ("NODE_INPUT_MEMORY", 0x4),
            ("NODE_OUTPUT_MEMORY", 0x8),
            ("ALL_MEMORY", 0xf),
        ],
    ),
    (
        "BARRIER_SEMANTIC_FLAG",
        &[("GROUP_SYNC", 0x1), ("GROUP_SCOPE", 0x2), ("DEVICE_SCOPE", 0x4), ("REORDER_SCOPE", 0x8)],
    ),
];
