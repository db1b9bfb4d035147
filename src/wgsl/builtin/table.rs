//! The built-in functions. Those of numbers have a row for each family of overloads: the class of its scalar, its
//! parameters and its result.

use naga::{
    AtomicFunction, Barrier, CollectiveOperation, DerivativeAxis, DerivativeControl, Direction, GatherMode, ImageQuery,
    MathFunction, RelationalFunction, SubgroupOperation,
};

use super::functions::*;
use crate::wgsl::types::{Scalar, TypeId};

macro_rules! builtins {
    (
        $($class:ident, ($($parameter:expr),*) -> $result:expr => $kind:ident { $($name:literal $action:tt)* })*
        ;
        $($other:literal => $builtin:expr,)*
    ) => {
        pub(super) static BUILTINS: &[(&str, Builtin)] = {
            use Pattern::*;
            builtins!(@rows [$($other => $builtin,)*] $(
                Family { class: Class::$class, parameters: &[$($parameter),*], result: $result },
                $kind { $($name $action)* }
            )*)
        };
    };
    (@rows [$($other:literal => $builtin:expr,)*] $($family:expr, $kind:ident { $($name:literal $action:tt)* })*) => {
        &[$($(($name, Builtin::Regular($family, builtins!(@action $kind $action))),)*)* $(($other, $builtin),)*]
    };
    (@action math $function:ident) => { Action::Math(MathFunction::$function) };
    (@action derivative [$axis:ident $control:ident]) => {
        Action::Derivative(DerivativeAxis::$axis, DerivativeControl::$control)
    };
    (@action combine [$op:ident $over:ident]) => { Action::Combine(SubgroupOperation::$op, CollectiveOperation::$over) };
    (@action other [$($action:tt)*]) => { Action::$($action)* };
}

const BOOL: Pattern = Pattern::Exactly(TypeId::BOOL);
const I32: Pattern = Pattern::Exactly(TypeId::I32);
const U32: Pattern = Pattern::Exactly(TypeId::U32);
const VEC2F: Pattern = Pattern::Exactly(Scalar::F32.vector(2));
const VEC4F: Pattern = Pattern::Exactly(Scalar::F32.vector(4));
const VEC4I: Pattern = Pattern::Exactly(Scalar::I32.vector(4));
const VEC4U: Pattern = Pattern::Exactly(Scalar::U32.vector(4));

const fn sample(sampling: Sampling) -> Builtin {
    Builtin::Texture(TextureFunction::Sample(sampling))
}

const fn query(query: ImageQuery) -> Builtin {
    Builtin::Texture(TextureFunction::Query(query))
}

const fn texel_atomic(function: AtomicFunction) -> Builtin {
    Builtin::Texture(TextureFunction::Atomic(function))
}

const fn atomic(function: AtomicFunction) -> Builtin {
    Builtin::Memory(MemoryFunction::AtomicUpdate(function))
}

const fn barrier(memory: Barrier) -> Builtin {
    Builtin::Memory(MemoryFunction::Barrier(memory))
}

const POSITIONS: Builtin = Builtin::Unavailable("the vertex positions of a hit", Unavailable::Positions);
const PIPELINE: &str = "a ray tracing pipeline";
const HIT_OBJECT: &str = "a hit object";
const COOPERATIVE: &str = "a cooperative matrix";

builtins! {
    Float, (T) -> T => math {
        "acos" Acos "acosh" Acosh "asin" Asin "asinh" Asinh "atan" Atan "atanh" Atanh "ceil" Ceil "cos" Cos "cosh" Cosh
        "degrees" Degrees "exp" Exp "exp2" Exp2 "floor" Floor "fract" Fract "inverseSqrt" InverseSqrt "log" Log
        "log2" Log2 "radians" Radians "round" Round "saturate" Saturate "sin" Sin "sinh" Sinh "sqrt" Sqrt "tan" Tan
        "tanh" Tanh "trunc" Trunc
    }
    Float, (T, T) -> T => math { "atan2" Atan2 "pow" Pow "step" Step }
    Float, (T, T, T) -> T => math { "fma" Fma "smoothstep" SmoothStep }
    Float, (T, T, Factor) -> T => math { "mix" Mix }
    Float, (T, Exponent) -> T => math { "ldexp" Ldexp }
    Float, (T) -> Parts => math { "frexp" Frexp "modf" Modf }
    F32, (T) -> T => math { "quantizeToF16" QuantizeToF16 }
    Numeric, (T) -> T => math { "abs" Abs }
    Signed, (T) -> T => math { "sign" Sign }
    Numeric, (T, T) -> T => math { "min" Min "max" Max }
    Numeric, (T, T, T) -> T => math { "clamp" Clamp }

    Numeric, (Vector, Vector) -> S => math { "dot" Dot }
    Float, (T) -> S => math { "length" Length }
    Float, (T, T) -> S => math { "distance" Distance }
    Float, (Vector) -> T => math { "normalize" Normalize }
    Float, (Vector3, Vector3) -> T => math { "cross" Cross }
    Float, (Vector, Vector) -> T => math { "reflect" Reflect }
    Float, (Vector, Vector, S) -> T => math { "refract" Refract }
    Float, (Vector, Vector, Vector) -> T => math { "faceForward" FaceForward }
    Float, (Square) -> S => math { "determinant" Determinant }
    Float, (Matrix) -> Transposed => math { "transpose" Transpose }

    Integer, (T) -> T => math {
        "countLeadingZeros" CountLeadingZeros "countOneBits" CountOneBits "countTrailingZeros" CountTrailingZeros
        "firstLeadingBit" FirstLeadingBit "firstTrailingBit" FirstTrailingBit "reverseBits" ReverseBits
    }
    Integer, (T, U32, U32) -> T => math { "extractBits" ExtractBits }
    Integer, (T, T, U32, U32) -> T => math { "insertBits" InsertBits }
    Any, (U32, U32) -> U32 => math { "dot4U8Packed" Dot4U8Packed }
    Any, (U32, U32) -> I32 => math { "dot4I8Packed" Dot4I8Packed }
    Any, (VEC4F) -> U32 => math { "pack4x8snorm" Pack4x8snorm "pack4x8unorm" Pack4x8unorm }
    Any, (VEC2F) -> U32 => math { "pack2x16snorm" Pack2x16snorm "pack2x16unorm" Pack2x16unorm "pack2x16float" Pack2x16float }
    Any, (VEC4I) -> U32 => math { "pack4xI8" Pack4xI8 "pack4xI8Clamp" Pack4xI8Clamp }
    Any, (VEC4U) -> U32 => math { "pack4xU8" Pack4xU8 "pack4xU8Clamp" Pack4xU8Clamp }
    Any, (U32) -> VEC4F => math { "unpack4x8snorm" Unpack4x8snorm "unpack4x8unorm" Unpack4x8unorm }
    Any, (U32) -> VEC2F => math {
        "unpack2x16snorm" Unpack2x16snorm "unpack2x16unorm" Unpack2x16unorm "unpack2x16float" Unpack2x16float
    }
    Any, (U32) -> VEC4I => math { "unpack4xI8" Unpack4xI8 }
    Any, (U32) -> VEC4U => math { "unpack4xU8" Unpack4xU8 }

    Any, (T, T, Condition) -> T => other { "select" [Select] }
    Bool, (T) -> S => other { "all" [Relational(RelationalFunction::All)] "any" [Relational(RelationalFunction::Any)] }
    F32, (T) -> T => derivative {
        "dpdx" [X None] "dpdxCoarse" [X Coarse] "dpdxFine" [X Fine]
        "dpdy" [Y None] "dpdyCoarse" [Y Coarse] "dpdyFine" [Y Fine]
        "fwidth" [Width None] "fwidthCoarse" [Width Coarse] "fwidthFine" [Width Fine]
    }

    Numeric, (T) -> T => combine {
        "subgroupAdd" [Add Reduce] "subgroupExclusiveAdd" [Add ExclusiveScan] "subgroupInclusiveAdd" [Add InclusiveScan]
        "subgroupMul" [Mul Reduce] "subgroupExclusiveMul" [Mul ExclusiveScan] "subgroupInclusiveMul" [Mul InclusiveScan]
        "subgroupMin" [Min Reduce] "subgroupMax" [Max Reduce]
    }
    Integer, (T) -> T => combine { "subgroupAnd" [And Reduce] "subgroupOr" [Or Reduce] "subgroupXor" [Xor Reduce] }
    Any, (BOOL) -> BOOL => combine { "subgroupAll" [All Reduce] "subgroupAny" [Any Reduce] }
    Any, (BOOL) -> VEC4U => other { "subgroupBallot" [Ballot] }
    Any, () -> BOOL => other { "subgroupElect" [Elect] }
    Numeric, (T) -> T => other {
        "subgroupBroadcastFirst" [Gather(GatherMode::BroadcastFirst)]
        "quadSwapX" [Gather(GatherMode::QuadSwap(Direction::X))]
        "quadSwapY" [Gather(GatherMode::QuadSwap(Direction::Y))]
        "quadSwapDiagonal" [Gather(GatherMode::QuadSwap(Direction::Diagonal))]
    }
    Numeric, (T, Index) -> T => other {
        "subgroupBroadcast" [GatherFrom { mode: GatherMode::Broadcast, needs_constant: true }]
        "subgroupShuffle" [GatherFrom { mode: GatherMode::Shuffle, needs_constant: false }]
        "quadBroadcast" [GatherFrom { mode: GatherMode::QuadBroadcast, needs_constant: true }]
    }
    Numeric, (T, U32) -> T => other {
        "subgroupShuffleDown" [GatherFrom { mode: GatherMode::ShuffleDown, needs_constant: false }]
        "subgroupShuffleUp" [GatherFrom { mode: GatherMode::ShuffleUp, needs_constant: false }]
        "subgroupShuffleXor" [GatherFrom { mode: GatherMode::ShuffleXor, needs_constant: false }]
    }
    ;
    "bitcast" => Builtin::Bitcast,

    "textureSample" => sample(Sampling::Plain),
    "textureSampleBias" => sample(Sampling::Bias),
    "textureSampleLevel" => sample(Sampling::Level),
    "textureSampleGrad" => sample(Sampling::Grad),
    "textureSampleCompare" => sample(Sampling::Compare),
    "textureSampleCompareLevel" => sample(Sampling::CompareLevel),
    "textureSampleBaseClampToEdge" => sample(Sampling::BaseClampToEdge),
    "textureGather" => sample(Sampling::Gather),
    "textureGatherCompare" => sample(Sampling::GatherCompare),
    "textureLoad" => Builtin::Texture(TextureFunction::Load),
    "textureStore" => Builtin::Texture(TextureFunction::Store),
    "textureDimensions" => query(ImageQuery::Size { level: None }),
    "textureNumLayers" => query(ImageQuery::NumLayers),
    "textureNumLevels" => query(ImageQuery::NumLevels),
    "textureNumSamples" => query(ImageQuery::NumSamples),
    "textureAtomicAdd" => texel_atomic(AtomicFunction::Add),
    "textureAtomicAnd" => texel_atomic(AtomicFunction::And),
    "textureAtomicOr" => texel_atomic(AtomicFunction::InclusiveOr),
    "textureAtomicXor" => texel_atomic(AtomicFunction::ExclusiveOr),
    "textureAtomicMin" => texel_atomic(AtomicFunction::Min),
    "textureAtomicMax" => texel_atomic(AtomicFunction::Max),

    "arrayLength" => Builtin::Memory(MemoryFunction::ArrayLength),
    "bufferView" => Builtin::Buffer(BufferFunction::View),
    "bufferArrayView" => Builtin::Buffer(BufferFunction::ArrayView),
    "bufferLength" => Builtin::Buffer(BufferFunction::Length),
    "workgroupUniformLoad" => Builtin::Memory(MemoryFunction::UniformLoad),
    "workgroupBarrier" => barrier(Barrier::WORK_GROUP),
    "storageBarrier" => barrier(Barrier::STORAGE),
    "textureBarrier" => barrier(Barrier::TEXTURE),
    "subgroupBarrier" => barrier(Barrier::SUB_GROUP),
    "atomicLoad" => Builtin::Memory(MemoryFunction::AtomicLoad),
    "atomicStore" => Builtin::Memory(MemoryFunction::AtomicStore),
    "atomicCompareExchangeWeak" => Builtin::Memory(MemoryFunction::CompareExchange),
    "atomicExchange" => atomic(AtomicFunction::Exchange { compare: None }),
    "atomicAdd" => atomic(AtomicFunction::Add),
    "atomicSub" => atomic(AtomicFunction::Subtract),
    "atomicAnd" => atomic(AtomicFunction::And),
    "atomicOr" => atomic(AtomicFunction::InclusiveOr),
    "atomicXor" => atomic(AtomicFunction::ExclusiveOr),
    "atomicMin" => atomic(AtomicFunction::Min),
    "atomicMax" => atomic(AtomicFunction::Max),

    "rayQueryInitialize" => Builtin::Ray(RayFunction::Initialize),
    "rayQueryProceed" => Builtin::Ray(RayFunction::Proceed),
    "rayQueryGenerateIntersection" => Builtin::Ray(RayFunction::GenerateIntersection),
    "rayQueryConfirmIntersection" => Builtin::Ray(RayFunction::ConfirmIntersection),
    "rayQueryTerminate" => Builtin::Ray(RayFunction::Terminate),
    "rayQueryGetCommittedIntersection" => Builtin::Ray(RayFunction::Intersection { committed: true }),
    "rayQueryGetCandidateIntersection" => Builtin::Ray(RayFunction::Intersection { committed: false }),

    "getCommittedHitVertexPositions" => POSITIONS,
    "getCandidateHitVertexPositions" => POSITIONS,
    "traceRay" => Builtin::Unavailable(PIPELINE, Unavailable::Nothing),
    "reorderThread" => Builtin::Unavailable(PIPELINE, Unavailable::Nothing),
    "hitObjectTraceRay" => Builtin::Unavailable(HIT_OBJECT, Unavailable::Nothing),
    "hitObjectRecordMiss" => Builtin::Unavailable(HIT_OBJECT, Unavailable::Nothing),
    "hitObjectRecordFromQuery" => Builtin::Unavailable(HIT_OBJECT, Unavailable::Nothing),
    "hitObjectRecordEmpty" => Builtin::Unavailable(HIT_OBJECT, Unavailable::Nothing),
    "hitObjectExecuteShader" => Builtin::Unavailable(HIT_OBJECT, Unavailable::Nothing),
    "hitObjectIsEmpty" => Builtin::Unavailable(HIT_OBJECT, Unavailable::Bool),
    "hitObjectIsHit" => Builtin::Unavailable(HIT_OBJECT, Unavailable::Bool),
    "hitObjectIsMiss" => Builtin::Unavailable(HIT_OBJECT, Unavailable::Bool),
    "hitObjectGetIntersection" => Builtin::Unavailable(HIT_OBJECT, Unavailable::Intersection),
    "coopLoad" => Builtin::Unavailable(COOPERATIVE, Unavailable::Template),
    "coopLoadT" => Builtin::Unavailable(COOPERATIVE, Unavailable::Template),
    "coopStore" => Builtin::Unavailable(COOPERATIVE, Unavailable::Nothing),
    "coopStoreT" => Builtin::Unavailable(COOPERATIVE, Unavailable::Nothing),
    "coopMultiplyAdd" => Builtin::Unavailable(COOPERATIVE, Unavailable::LastArgument),
    "debugPrintf" => Builtin::Unavailable("`debugPrintf`", Unavailable::Printed),
}
