//! The methods of the built-in objects.
//!
//! A row lists its parameters by their *roles*. The object decides a role's type, and whether it exists at all: a cube has
//! no `Offset`. So one row serves every kind of texture, and a front end finds an argument by its role.

use super::Intrinsic;
use crate::arena::ids;
use crate::hlsl::tree::{Access, Object, ObjectKind, Scalar, Shape, Takes, TypeId};

ids! {
    /// A row of the table.
    MethodId;
}

/// What a method does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// Any of the `Sample…` methods. The roles say which.
    Sample,
    SampleCmpLevelZero,
    /// With its channel.
    Gather(u8),
    GatherRaw,
    LevelOfDetail {
        is_clamped: bool,
    },
    WriteFeedback,
    /// Of an element.
    Load,
    LoadBytes,
    StoreBytes,
    /// On a byte-address buffer, what the intrinsic does on a place.
    Atomic(Intrinsic),
    Dimensions,
    SamplePosition,
    /// With its step.
    Counter(i8),
    Append,
    Consume,
    Node(NodeMethod),
    /// Of a ray query, whose operations have the methods' names.
    Query,
    /// Of a hit object, likewise.
    Hit,
    /// Of a geometry shader's stream.
    Stream,
}

/// What a method of a work graph's object does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NodeMethod {
    Record,
    Count,
    FinishedSharing,
    /// One of an array of outputs.
    Output,
    IsValid,
    Allocate,
    Increment {
        per_thread: bool,
    },
    Complete,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Sampler,
    ComparisonSampler,
    AnySampler,
    /// The texture whose use a feedback texture records.
    Sampled,
    /// Floats, with an array's layer.
    Coordinates,
    /// Floats, without the layer.
    Direction,
    Ddx,
    Ddy,
    /// Integers, with the layer, and the mip level if there are any.
    Location,
    SampleIndex,
    Offset,
    /// One of the three further offsets of a gather that has one for each texel.
    TexelOffset,
    Bias,
    Level,
    Reference,
    Clamp,
    Status,
    /// In bytes.
    Address,
    /// The object's element.
    Element,
    /// Of the template argument's type, or else of its own.
    Any,
    /// An operand of an atomic operation.
    Operand(TypeId),
    /// The same, but signed if the argument is.
    Ordered(TypeId),
    /// Where the value before an atomic operation goes.
    Original,
    /// The mip level that `GetDimensions` asks about.
    Mip,
    /// A result of `GetDimensions`. It stands for as many as the object has.
    Size,
    /// The number of mip levels.
    Levels,
    Scene,
    Ray,
    /// Any struct of numbers, which a hit object fills.
    Attributes,
    Is(TypeId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gives {
    Element,
    /// Four of the element's scalar.
    Four,
    /// The template argument, or else `uint`.
    Chosen,
    /// An object of this kind, with the same element.
    Object(ObjectKind),
    Is(TypeId),
}

pub(crate) struct Row {
    pub name: &'static str,
    pub method: Method,
    pub is_of: fn(Object) -> bool,
    required: &'static [Role],
    /// A call may stop before any of these.
    optional: &'static [Role],
    pub result: Gives,
}

impl MethodId {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..ROWS.len()).map(Self::new)
    }

    pub(crate) fn row(self) -> &'static Row {
        &ROWS[self.index()]
    }

    /// The parameters on this object, of which the first [`Self::required`] must be given.
    pub(crate) fn roles(self, object: Object) -> impl Iterator<Item = Role> {
        let row = self.row();
        row.required.iter().chain(row.optional).flat_map(move |&role| std::iter::repeat_n(role, role.count(object)))
    }

    pub(crate) fn required(self, object: Object) -> usize {
        self.row().required.iter().map(|role| role.count(object)).sum()
    }
}

impl Role {
    fn count(self, object: Object) -> usize {
        let kind = object.kind;
        match self {
            Self::Offset => usize::from(!kind.is_cube() && kind != ObjectKind::Buffer && object.access == Access::Read),
            Self::SampleIndex => usize::from(kind.is_multisampled()),
            // The number of elements, and their stride.
            Self::Size if kind.takes() == Takes::Data => 2,
            Self::Size if kind.is_cube() => kind.coordinates() - 1,
            Self::Size => kind.coordinates().max(1) + usize::from(kind.is_multisampled()),
            _ => 1,
        }
    }
}

use ObjectKind as Kind;

fn sampled(object: Object) -> bool {
    object.has_mips()
}

fn compared(object: Object) -> bool {
    sampled(object) && object.kind != Kind::Texture3D
}

fn gathered(object: Object) -> bool {
    compared(object) && object.kind.dimensions() > 1
}

fn flat(object: Object) -> bool {
    gathered(object) && !object.kind.is_cube()
}

fn typed(object: Object) -> bool {
    object.kind.takes() == Takes::Texel && !object.kind.is_cube()
}

fn multisampled(object: Object) -> bool {
    object.kind.is_multisampled()
}

fn feedback(object: Object) -> bool {
    object.kind.is_feedback()
}

fn sized(object: Object) -> bool {
    object.kind as usize <= Kind::Consume as usize
}

fn structured(object: Object) -> bool {
    object.kind == Kind::Structured
}

fn counted(object: Object) -> bool {
    structured(object) && object.is_writable()
}

fn appended(object: Object) -> bool {
    object.kind == Kind::Append
}

fn consumed(object: Object) -> bool {
    object.kind == Kind::Consume
}

fn bytes(object: Object) -> bool {
    object.kind == Kind::ByteAddress
}

fn writable_bytes(object: Object) -> bool {
    bytes(object) && object.is_writable()
}

fn query(object: Object) -> bool {
    object.kind == Kind::RayQuery
}

fn hit(object: Object) -> bool {
    object.kind == Kind::HitObject
}

fn stream(object: Object) -> bool {
    object.kind.is_stream()
}

fn one_record(object: Object) -> bool {
    matches!(object.kind, Kind::DispatchInput | Kind::ThreadInput)
}

fn records(object: Object) -> bool {
    object.kind == Kind::GroupInputs || output_records(object)
}

fn output_records(object: Object) -> bool {
    matches!(object.kind, Kind::GroupOutputs | Kind::ThreadOutputs)
}

fn coalesced(object: Object) -> bool {
    matches!(object.kind, Kind::GroupInputs | Kind::EmptyInput)
}

fn shared_record(object: Object) -> bool {
    object.kind == Kind::DispatchInput && object.is_writable()
}

fn output(object: Object) -> bool {
    object.kind == Kind::NodeOutput
}

fn outputs(object: Object) -> bool {
    object.kind == Kind::NodeOutputs
}

fn empty_output(object: Object) -> bool {
    object.kind == Kind::EmptyOutput
}

fn empty_outputs(object: Object) -> bool {
    object.kind == Kind::EmptyOutputs
}

macro_rules! methods {
    ($($is_of:ident $required:tt $optional:tt -> $result:expr => { $($name:literal $method:expr),* $(,)? })*) => {
        static ROWS: &[Row] = {
            use Intrinsic::{CompareExchange, CompareStore, InterlockedAdd, InterlockedAnd, InterlockedExchange};
            use Intrinsic::{InterlockedMax, InterlockedMin, InterlockedOr, InterlockedXor};
            use {Method::*, Role::*};
            &[$($(Row {
                name: $name,
                method: $method,
                is_of: $is_of,
                required: &$required,
                optional: &$optional,
                result: $result,
            },)*)*]
        };
    };
}

const fn gives(scalar: Scalar, shape: Shape) -> Gives {
    Gives::Is(TypeId::of(scalar, shape))
}

const fn words(len: usize) -> TypeId {
    TypeId::vector(Scalar::Uint, len)
}

const VOID: Gives = Gives::Is(TypeId::VOID);
const FLOAT: Gives = Gives::Is(TypeId::FLOAT);
const WORD: TypeId = TypeId::UINT;
const LONG: TypeId = TypeId::scalar(Scalar::Uint64);
const REAL: TypeId = TypeId::FLOAT;

methods! {
    sampled [Sampler, Coordinates] [Offset, Clamp, Status] -> Gives::Element => { "Sample" Sample }
    sampled [Sampler, Coordinates, Level] [Offset, Status] -> Gives::Element => { "SampleLevel" Sample }
    sampled [Sampler, Coordinates, Bias] [Offset, Clamp, Status] -> Gives::Element => { "SampleBias" Sample }
    sampled [Sampler, Coordinates, Ddx, Ddy] [Offset, Clamp, Status] -> Gives::Element => { "SampleGrad" Sample }
    typed [Location, SampleIndex] [Offset, Status] -> Gives::Element => { "Load" Load }
    structured [Location] [Status] -> Gives::Element => { "Load" Load }
    sized [Size] [] -> VOID => { "GetDimensions" Dimensions }
    sampled [Mip, Size, Levels] [] -> VOID => { "GetDimensions" Dimensions }
    multisampled [SampleIndex] [] -> gives(Scalar::Float, Shape::Vector(2)) => { "GetSamplePosition" SamplePosition }
    sampled [AnySampler, Direction] [] -> FLOAT => {
        "CalculateLevelOfDetail" LevelOfDetail { is_clamped: true },
        "CalculateLevelOfDetailUnclamped" LevelOfDetail { is_clamped: false },
    }

    compared [ComparisonSampler, Coordinates, Reference] [Offset, Clamp, Status] -> FLOAT => { "SampleCmp" Sample }
    compared [ComparisonSampler, Coordinates, Reference] [Offset, Status] -> FLOAT => {
        "SampleCmpLevelZero" SampleCmpLevelZero
    }
    compared [ComparisonSampler, Coordinates, Reference, Level] [Offset, Status] -> FLOAT => { "SampleCmpLevel" Sample }
    compared [ComparisonSampler, Coordinates, Reference, Bias] [Offset, Clamp, Status] -> FLOAT => { "SampleCmpBias" Sample }
    compared [ComparisonSampler, Coordinates, Reference, Ddx, Ddy] [Offset, Clamp, Status] -> FLOAT => {
        "SampleCmpGrad" Sample
    }

    gathered [Sampler, Coordinates] [Offset, Status] -> Gives::Four => {
        "Gather" Gather(0), "GatherRed" Gather(0), "GatherGreen" Gather(1), "GatherBlue" Gather(2), "GatherAlpha" Gather(3)
    }
    flat [Sampler, Coordinates, Offset, TexelOffset, TexelOffset, TexelOffset] [Status] -> Gives::Four => {
        "GatherRed" Gather(0), "GatherGreen" Gather(1), "GatherBlue" Gather(2), "GatherAlpha" Gather(3)
    }
    gathered [ComparisonSampler, Coordinates, Reference] [Offset, Status] -> Gives::Four => {
        "GatherCmp" Gather(0), "GatherCmpRed" Gather(0), "GatherCmpGreen" Gather(1), "GatherCmpBlue" Gather(2),
        "GatherCmpAlpha" Gather(3)
    }
    flat [ComparisonSampler, Coordinates, Reference, Offset, TexelOffset, TexelOffset, TexelOffset] [Status] -> Gives::Four => {
        "GatherCmpRed" Gather(0), "GatherCmpGreen" Gather(1), "GatherCmpBlue" Gather(2), "GatherCmpAlpha" Gather(3)
    }
    flat [Sampler, Coordinates] [Offset, Status] -> Gives::Four => { "GatherRaw" GatherRaw }

    feedback [Sampled, Sampler, Coordinates] [Clamp] -> VOID => { "WriteSamplerFeedback" WriteFeedback }
    feedback [Sampled, Sampler, Coordinates, Bias] [Clamp] -> VOID => { "WriteSamplerFeedbackBias" WriteFeedback }
    feedback [Sampled, Sampler, Coordinates, Ddx, Ddy] [Clamp] -> VOID => { "WriteSamplerFeedbackGrad" WriteFeedback }
    feedback [Sampled, Sampler, Coordinates, Level] [] -> VOID => { "WriteSamplerFeedbackLevel" WriteFeedback }

    counted [] [] -> Gives::Is(WORD) => { "IncrementCounter" Counter(1), "DecrementCounter" Counter(-1) }
    appended [Element] [] -> VOID => { "Append" Append }
    consumed [] [] -> Gives::Element => { "Consume" Consume }

    bytes [Address] [Status] -> Gives::Chosen => { "Load" LoadBytes }
    bytes [Address] [Status] -> Gives::Is(words(2)) => { "Load2" LoadBytes }
    bytes [Address] [Status] -> Gives::Is(words(3)) => { "Load3" LoadBytes }
    bytes [Address] [Status] -> Gives::Is(words(4)) => { "Load4" LoadBytes }
    writable_bytes [Address, Any] [] -> VOID => { "Store" StoreBytes }
    writable_bytes [Address, Is(words(2))] [] -> VOID => { "Store2" StoreBytes }
    writable_bytes [Address, Is(words(3))] [] -> VOID => { "Store3" StoreBytes }
    writable_bytes [Address, Is(words(4))] [] -> VOID => { "Store4" StoreBytes }
    writable_bytes [Address, Operand(WORD)] [Original] -> VOID => {
        "InterlockedAdd" Atomic(InterlockedAdd), "InterlockedAnd" Atomic(InterlockedAnd),
        "InterlockedOr" Atomic(InterlockedOr), "InterlockedXor" Atomic(InterlockedXor),
    }
    writable_bytes [Address, Operand(LONG)] [Original] -> VOID => {
        "InterlockedAdd64" Atomic(InterlockedAdd), "InterlockedAnd64" Atomic(InterlockedAnd),
        "InterlockedOr64" Atomic(InterlockedOr), "InterlockedXor64" Atomic(InterlockedXor),
    }
    writable_bytes [Address, Ordered(WORD)] [Original] -> VOID => {
        "InterlockedMin" Atomic(InterlockedMin), "InterlockedMax" Atomic(InterlockedMax)
    }
    writable_bytes [Address, Ordered(LONG)] [Original] -> VOID => {
        "InterlockedMin64" Atomic(InterlockedMin), "InterlockedMax64" Atomic(InterlockedMax)
    }
    writable_bytes [Address, Operand(WORD), Original] [] -> VOID => { "InterlockedExchange" Atomic(InterlockedExchange) }
    writable_bytes [Address, Operand(LONG), Original] [] -> VOID => { "InterlockedExchange64" Atomic(InterlockedExchange) }
    writable_bytes [Address, Operand(REAL), Original] [] -> VOID => { "InterlockedExchangeFloat" Atomic(InterlockedExchange) }
    writable_bytes [Address, Operand(WORD), Operand(WORD)] [] -> VOID => { "InterlockedCompareStore" Atomic(CompareStore) }
    writable_bytes [Address, Operand(LONG), Operand(LONG)] [] -> VOID => { "InterlockedCompareStore64" Atomic(CompareStore) }
    writable_bytes [Address, Operand(REAL), Operand(REAL)] [] -> VOID => {
        "InterlockedCompareStoreFloatBitwise" Atomic(CompareStore)
    }
    writable_bytes [Address, Operand(WORD), Operand(WORD), Original] [] -> VOID => {
        "InterlockedCompareExchange" Atomic(CompareExchange)
    }
    writable_bytes [Address, Operand(LONG), Operand(LONG), Original] [] -> VOID => {
        "InterlockedCompareExchange64" Atomic(CompareExchange)
    }
    writable_bytes [Address, Operand(REAL), Operand(REAL), Original] [] -> VOID => {
        "InterlockedCompareExchangeFloatBitwise" Atomic(CompareExchange)
    }

    query [Scene, Is(WORD), Is(WORD), Ray] [] -> VOID => { "TraceRayInline" Query }
    query [] [] -> VOID => { "Abort" Query, "CommitNonOpaqueTriangleHit" Query }
    query [Is(REAL)] [] -> VOID => { "CommitProceduralPrimitiveHit" Query }
    query [] [] -> Gives::Is(TypeId::BOOL) => {
        "Proceed" Query, "CandidateProceduralPrimitiveNonOpaque" Query, "CandidateTriangleFrontFace" Query,
        "CommittedTriangleFrontFace" Query,
    }
    query [] [] -> Gives::Is(WORD) => {
        "CommittedStatus" Query, "CandidateType" Query, "RayFlags" Query,
        "CandidateInstanceIndex" Query, "CandidateInstanceID" Query, "CandidateGeometryIndex" Query,
        "CandidatePrimitiveIndex" Query, "CandidateInstanceContributionToHitGroupIndex" Query,
        "CommittedInstanceIndex" Query, "CommittedInstanceID" Query, "CommittedGeometryIndex" Query,
        "CommittedPrimitiveIndex" Query, "CommittedInstanceContributionToHitGroupIndex" Query,
    }
    query [] [] -> FLOAT => { "RayTMin" Query, "CandidateTriangleRayT" Query, "CommittedRayT" Query }
    query [] [] -> gives(Scalar::Float, Shape::Vector(2)) => {
        "CandidateTriangleBarycentrics" Query, "CommittedTriangleBarycentrics" Query
    }
    query [] [] -> gives(Scalar::Float, Shape::Vector(3)) => {
        "WorldRayOrigin" Query, "WorldRayDirection" Query, "CandidateObjectRayOrigin" Query,
        "CandidateObjectRayDirection" Query, "CommittedObjectRayOrigin" Query, "CommittedObjectRayDirection" Query,
    }
    query [] [] -> gives(Scalar::Float, Shape::Matrix(3, 4)) => {
        "CandidateObjectToWorld3x4" Query, "CandidateWorldToObject3x4" Query,
        "CommittedObjectToWorld3x4" Query, "CommittedWorldToObject3x4" Query,
    }
    query [] [] -> gives(Scalar::Float, Shape::Matrix(4, 3)) => {
        "CandidateObjectToWorld4x3" Query, "CandidateWorldToObject4x3" Query,
        "CommittedObjectToWorld4x3" Query, "CommittedWorldToObject4x3" Query,
    }

    one_record [] [] -> Gives::Element => { "Get" Node(NodeMethod::Record) }
    records [] [Is(WORD)] -> Gives::Element => { "Get" Node(NodeMethod::Record), "[]" Node(NodeMethod::Record) }
    coalesced [] [] -> Gives::Is(WORD) => { "Count" Node(NodeMethod::Count) }
    shared_record [] [] -> Gives::Is(TypeId::BOOL) => { "FinishedCrossGroupSharing" Node(NodeMethod::FinishedSharing) }
    outputs [Is(WORD)] [] -> Gives::Object(Kind::NodeOutput) => { "[]" Node(NodeMethod::Output) }
    empty_outputs [Is(WORD)] [] -> Gives::Object(Kind::EmptyOutput) => { "[]" Node(NodeMethod::Output) }
    output [] [] -> Gives::Is(TypeId::BOOL) => { "IsValid" Node(NodeMethod::IsValid) }
    empty_output [] [] -> Gives::Is(TypeId::BOOL) => { "IsValid" Node(NodeMethod::IsValid) }
    output [Is(WORD)] [] -> Gives::Object(Kind::GroupOutputs) => { "GetGroupNodeOutputRecords" Node(NodeMethod::Allocate) }
    output [Is(WORD)] [] -> Gives::Object(Kind::ThreadOutputs) => { "GetThreadNodeOutputRecords" Node(NodeMethod::Allocate) }
    empty_output [Is(WORD)] [] -> VOID => {
        "GroupIncrementOutputCount" Node(NodeMethod::Increment { per_thread: false }),
        "ThreadIncrementOutputCount" Node(NodeMethod::Increment { per_thread: true }),
    }
    output_records [] [] -> VOID => { "OutputComplete" Node(NodeMethod::Complete) }
    hit [] [] -> Gives::Is(TypeId::BOOL) => { "IsMiss" Hit, "IsHit" Hit, "IsNop" Hit }
    hit [] [] -> Gives::Is(WORD) => {
        "GetRayFlags" Hit, "GetGeometryIndex" Hit, "GetInstanceIndex" Hit, "GetInstanceID" Hit, "GetPrimitiveIndex" Hit,
        "GetHitKind" Hit, "GetShaderTableIndex" Hit,
    }
    hit [] [] -> FLOAT => { "GetRayTMin" Hit, "GetRayTCurrent" Hit }
    hit [] [] -> gives(Scalar::Float, Shape::Vector(3)) => {
        "GetWorldRayOrigin" Hit, "GetWorldRayDirection" Hit, "GetObjectRayOrigin" Hit, "GetObjectRayDirection" Hit
    }
    hit [] [] -> gives(Scalar::Float, Shape::Matrix(3, 4)) => { "GetObjectToWorld3x4" Hit, "GetWorldToObject3x4" Hit }
    hit [] [] -> gives(Scalar::Float, Shape::Matrix(4, 3)) => { "GetObjectToWorld4x3" Hit, "GetWorldToObject4x3" Hit }
    hit [Attributes] [] -> VOID => { "GetAttributes" Hit }
    hit [Is(WORD)] [] -> VOID => { "SetShaderTableIndex" Hit }
    hit [Is(WORD)] [] -> Gives::Is(WORD) => { "LoadLocalRootTableConstant" Hit }

    stream [Element] [] -> VOID => { "Append" Stream }
    stream [] [] -> VOID => { "RestartStrip" Stream }
}
