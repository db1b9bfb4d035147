//! Every word that means something before any declaration: keywords, types, enumerants and functions.

use std::sync::LazyLock;

use hashbrown::HashMap;
use naga::ImageDimension::{Cube, D1, D2, D3};
use naga::{
    AddressSpace, CooperativeRole, CooperativeSize, ImageClass, ImageDimension, RayFlag, RayQueryIntersection,
    StorageAccess, StorageFormat,
};

use super::functions::Builtin;
use super::table::BUILTINS;
use crate::wgsl::text::Kind;
use crate::wgsl::types::{Predeclared, Scalar, Texture, Type, TypeId};

/// A declaration may take any name but a keyword or a reserved word, and then hides what is predeclared.
#[derive(Clone, Copy)]
pub(in crate::wgsl) enum Word {
    Keyword(Kind),
    Reserved,
    Type(Generator),
    Function(&'static Builtin),
    Constant(u32),
    Space(AddressSpace),
    Access(StorageAccess),
    Format(StorageFormat),
    Role(CooperativeRole),
    VertexReturn,
}

/// A type, or what makes one from a template list.
#[derive(Clone, Copy)]
pub(in crate::wgsl) enum Generator {
    Numbers(TypeId),
    /// A sampler or a texture that has no template list.
    Handle(&'static Type),
    RayStruct(&'static Predeclared),
    /// A vector or a matrix.
    Shape {
        columns: u8,
        rows: u8,
    },
    Array,
    Atomic,
    Buffer,
    Pointer,
    SampledTexture {
        dim: ImageDimension,
        arrayed: bool,
        multi: bool,
    },
    StorageTexture {
        dim: ImageDimension,
        arrayed: bool,
    },
    BindingArray,
    AccelerationStructure,
    RayQuery,
    HitObject,
    CooperativeMatrix(CooperativeSize),
}

pub(in crate::wgsl) fn word(spelling: &str) -> Option<Word> {
    static WORDS: LazyLock<HashMap<Box<str>, Word>> = LazyLock::new(all_words);
    WORDS.get(spelling).copied()
}

fn all_words() -> HashMap<Box<str>, Word> {
    let mut words = HashMap::with_capacity(512);
    let mut add = |name: &str, word| _ = words.insert(name.into(), word);
    Kind::KEYWORDS.iter().for_each(|&(name, kind)| add(name, Word::Keyword(kind)));
    RESERVED.split_ascii_whitespace().for_each(|name| add(name, Word::Reserved));
    HANDLES.iter().for_each(|(name, ty)| add(name, Word::Type(Generator::Handle(ty))));
    BUILTINS.iter().for_each(|(name, function)| add(name, Word::Function(function)));
    ADDRESS_SPACES.iter().for_each(|&(name, space)| add(name, Word::Space(space)));
    ACCESS_MODES.iter().for_each(|&(name, access)| add(name, Word::Access(access)));
    GENERATORS.iter().for_each(|&(name, generator)| add(name, Word::Type(generator)));
    TEXEL_FORMATS.iter().for_each(|&(name, format)| add(name, Word::Format(format)));
    OTHERS.iter().for_each(|&(name, word)| add(name, word));
    for (name, flag) in RayFlag::all().iter_names() {
        add(&format!("RAY_FLAG_{name}"), Word::Constant(flag.bits()));
    }
    for scalar in Scalar::ALL.iter().filter(|scalar| !scalar.is_abstract()) {
        add(scalar.name(), Word::Type(Generator::Numbers(scalar.ty())));
    }
    // `vec3` and `mat4x3`, and their short forms such as `vec3u` and `mat4x3f`.
    for (columns, rows) in (1..=4).flat_map(|columns| (2..=4).map(move |rows| (columns, rows))) {
        let name = if columns == 1 { format!("vec{rows}") } else { format!("mat{columns}x{rows}") };
        add(&name, Word::Type(Generator::Shape { columns, rows }));
        let scalars = [Scalar::F32, Scalar::F16, Scalar::I32, Scalar::U32];
        for (letter, scalar) in "fhiu".chars().zip(scalars).filter(|(_, scalar)| columns == 1 || scalar.is_float()) {
            add(&format!("{name}{letter}"), Word::Type(Generator::Numbers(scalar.matrix(columns, rows))));
        }
    }
    words
}

const fn sampled(dim: ImageDimension, arrayed: bool) -> Generator {
    Generator::SampledTexture { dim, arrayed, multi: false }
}

const GENERATORS: &[(&str, Generator)] = &[
    ("array", Generator::Array),
    ("atomic", Generator::Atomic),
    ("buffer", Generator::Buffer),
    ("ptr", Generator::Pointer),
    ("texture_1d", sampled(D1, false)),
    ("texture_2d", sampled(D2, false)),
    ("texture_2d_array", sampled(D2, true)),
    ("texture_3d", sampled(D3, false)),
    ("texture_cube", sampled(Cube, false)),
    ("texture_cube_array", sampled(Cube, true)),
    ("texture_multisampled_2d", Generator::SampledTexture { dim: D2, arrayed: false, multi: true }),
    ("texture_storage_1d", Generator::StorageTexture { dim: D1, arrayed: false }),
    ("texture_storage_2d", Generator::StorageTexture { dim: D2, arrayed: false }),
    ("texture_storage_2d_array", Generator::StorageTexture { dim: D2, arrayed: true }),
    ("texture_storage_3d", Generator::StorageTexture { dim: D3, arrayed: false }),
    ("binding_array", Generator::BindingArray),
    ("acceleration_structure", Generator::AccelerationStructure),
    ("ray_query", Generator::RayQuery),
    ("RayDesc", Generator::RayStruct(&Predeclared::RayDesc)),
    ("RayIntersection", Generator::RayStruct(&Predeclared::RayIntersection)),
    ("hit_object", Generator::HitObject),
    ("coop_mat8x8", Generator::CooperativeMatrix(CooperativeSize::Eight)),
    ("coop_mat16x16", Generator::CooperativeMatrix(CooperativeSize::Sixteen)),
];

const fn depth(dim: ImageDimension, arrayed: bool, multi: bool) -> Type {
    Type::Texture(Texture { dim, arrayed, class: ImageClass::Depth { multi } })
}

static HANDLES: &[(&str, Type)] = &[
    ("sampler", Type::Sampler { comparison: false }),
    ("sampler_comparison", Type::Sampler { comparison: true }),
    ("texture_depth_2d", depth(D2, false, false)),
    ("texture_depth_2d_array", depth(D2, true, false)),
    ("texture_depth_cube", depth(Cube, false, false)),
    ("texture_depth_cube_array", depth(Cube, true, false)),
    ("texture_depth_multisampled_2d", depth(D2, false, true)),
    ("texture_external", Type::Texture(Texture { dim: D2, arrayed: false, class: ImageClass::External })),
];

pub(in crate::wgsl) const ADDRESS_SPACES: &[(&str, AddressSpace)] = &[
    ("function", AddressSpace::Function),
    ("private", AddressSpace::Private),
    ("workgroup", AddressSpace::WorkGroup),
    ("uniform", AddressSpace::Uniform),
    ("storage", AddressSpace::Storage { access: StorageAccess::LOAD }),
    ("immediate", AddressSpace::Immediate),
    ("task_payload", AddressSpace::TaskPayload),
    ("ray_payload", AddressSpace::RayPayload),
    ("incoming_ray_payload", AddressSpace::IncomingRayPayload),
];

/// As a word, `atomic` is the type.
pub(in crate::wgsl) const ACCESS_MODES: &[(&str, StorageAccess)] = &[
    ("read", StorageAccess::LOAD),
    ("write", StorageAccess::STORE),
    ("read_write", StorageAccess::LOAD.union(StorageAccess::STORE)),
    ("atomic", StorageAccess::all()),
];

const OTHERS: &[(&str, Word)] = &[
    ("vertex_return", Word::VertexReturn),
    ("A", Word::Role(CooperativeRole::A)),
    ("B", Word::Role(CooperativeRole::B)),
    ("C", Word::Role(CooperativeRole::C)),
    ("RAY_FLAG_NONE", Word::Constant(0)),
    ("RAY_QUERY_INTERSECTION_NONE", Word::Constant(RayQueryIntersection::None as u32)),
    ("RAY_QUERY_INTERSECTION_TRIANGLE", Word::Constant(RayQueryIntersection::Triangle as u32)),
    ("RAY_QUERY_INTERSECTION_GENERATED", Word::Constant(RayQueryIntersection::Generated as u32)),
    ("RAY_QUERY_INTERSECTION_AABB", Word::Constant(RayQueryIntersection::Aabb as u32)),
];

macro_rules! formats {
    ($($name:literal $format:ident)*) => { &[$(($name, StorageFormat::$format)),*] };
}

pub(in crate::wgsl) const TEXEL_FORMATS: &[(&str, StorageFormat)] = formats! {
    "r8unorm" R8Unorm "rg8unorm" Rg8Unorm "rgba8unorm" Rgba8Unorm "bgra8unorm" Bgra8Unorm
    "r8snorm" R8Snorm "rg8snorm" Rg8Snorm "rgba8snorm" Rgba8Snorm
    "r8uint" R8Uint "rg8uint" Rg8Uint "rgba8uint" Rgba8Uint
    "r8sint" R8Sint "rg8sint" Rg8Sint "rgba8sint" Rgba8Sint
    "r16unorm" R16Unorm "rg16unorm" Rg16Unorm "rgba16unorm" Rgba16Unorm
    "r16snorm" R16Snorm "rg16snorm" Rg16Snorm "rgba16snorm" Rgba16Snorm
    "r16uint" R16Uint "rg16uint" Rg16Uint "rgba16uint" Rgba16Uint
    "r16sint" R16Sint "rg16sint" Rg16Sint "rgba16sint" Rgba16Sint
    "r16float" R16Float "rg16float" Rg16Float "rgba16float" Rgba16Float
    "r32uint" R32Uint "rg32uint" Rg32Uint "rgba32uint" Rgba32Uint
    "r32sint" R32Sint "rg32sint" Rg32Sint "rgba32sint" Rgba32Sint
    "r32float" R32Float "rg32float" Rg32Float "rgba32float" Rgba32Float
    "rgb10a2uint" Rgb10a2Uint "rgb10a2unorm" Rgb10a2Unorm "rg11b10ufloat" Rg11b10Ufloat "r64uint" R64Uint
};

const RESERVED: &str = "
    NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto await become cast catch class
    co_await co_return co_yield coherent column_major common compile compile_fragment concept const_cast consteval
    constexpr constinit crate debugger decltype delete demote demote_to_helper do dynamic_cast enum explicit export
    extends extern external fallthrough filter final finally friend from fxgroup get goto groupshared highp impl
    implements import inline instanceof interface layout lowp macro macro_rules match mediump meta mod module move
    mut mutable namespace new nil noexcept noinline nointerpolation non_coherent noncoherent noperspective null
    nullptr of operator package packoffset partition pass patch pixelfragment precise precision premerge priv
    protected pub public readonly ref regardless register reinterpret_cast require resource restrict self set shared
    sizeof smooth snorm static static_assert static_cast std subroutine super target template this thread_local throw
    trait try type typedef typeid typename typeof union unless unorm unsafe unsized use using varying virtual
    volatile wgsl where with writeonly yield
";
