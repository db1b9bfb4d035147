//! The intrinsic functions, grouped by signature.
//!
//! A signature has at most one generic type, `T`. Its scalar is the one in which the arguments meet, if the signature's
//! [`Kinds`] have it, and its shape is the smallest of theirs.

use crate::hlsl::tree::{Scalar, Shape, TypeId};

/// The scalars that `T` may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kinds {
    All,
    /// Without `bool`.
    Numbers,
    /// Without `double`.
    Floats,
    FloatsAndDouble,
    Float32,
    /// `float16_t` and `float`.
    Classified,
    Integers,
    OnlyUnsigned,
    OnlyDouble,
    Only16Bits,
    Only32Bits,
    /// Integers of 16 or 32 bits.
    Packable,
    OnlySignedPackable,
    /// What the place of an atomic operation may be: integers of 32 or 64 bits.
    Atomic,
    AtomicOrFloat,
    AtomicFloat,
}

impl Kinds {
    /// The scalar that `T` gets for arguments that meet in `found`. The kinds named `Only…` convert nothing.
    pub(crate) fn admit(self, found: Scalar) -> Option<Scalar> {
        use Scalar::*;
        // A `half` of 32 bits is a type of its own only to the program's own overloads.
        let found = if found == Half { Float } else { found };
        let or = |has: bool, fallback| Some(if has { found } else { fallback });
        let only = |has: bool| has.then_some(found);
        match self {
            Self::All => Some(found),
            Self::Numbers => or(found != Bool, Float),
            Self::Floats => or(found.is_float() && found != Double, Float),
            Self::FloatsAndDouble => or(found.is_float(), Float),
            Self::Float32 => Some(Float),
            Self::Classified => or(found == Float16, Float),
            Self::Integers => or(found.is_integer() && !found.is_minimum_precision(), Int),
            Self::OnlyUnsigned if found == LiteralInt => Some(Uint),
            Self::OnlyUnsigned => only(matches!(found, Uint | Uint64)),
            Self::OnlyDouble => (found == Double || found.is_literal()).then_some(Double),
            Self::Only16Bits if found == LiteralInt => Some(Int16),
            Self::Only16Bits if found == LiteralFloat => Some(Float16),
            Self::Only16Bits => only(matches!(found, Float16 | Int16 | Uint16)),
            Self::Only32Bits => only(found.concrete().bits() == 32),
            Self::Packable => or(matches!(found, Int16 | Uint16 | Uint), Int),
            Self::OnlySignedPackable => only(matches!(found, Int16 | Int | LiteralInt)),
            Self::Atomic => only(matches!(found, Int | Uint | Int64 | Uint64)),
            Self::AtomicOrFloat => Self::Atomic.admit(found).or(Self::AtomicFloat.admit(found)),
            Self::AtomicFloat => only(found == Float),
        }
    }
}

/// The shapes that `T` may have. A scalar counts as a vector or a matrix of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shapes {
    Any,
    Vectors,
    Matrices,
    Squares,
    Exactly(Shape),
}

/// A parameter or a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operand {
    T,
    OutT,
    /// The shape of `T`, with another scalar.
    Like(Scalar),
    OutLike(Scalar),
    /// The scalar of `T`, in another shape.
    Shaped(Shape),
    Transposed,
    Is(TypeId),
    Out(TypeId),
    /// The place that an atomic operation works on. It alone decides `T`.
    Place,
    /// Where an atomic operation leaves the old value, if the caller wants it.
    Original,
    /// Anything, as it is.
    Opaque,
    /// An acceleration structure.
    Scene,
    Ray,
    /// Any struct of numbers, which goes in and out.
    Payload,
    /// The same, which only goes in.
    Attributes,
    /// Any ray query.
    Query,
    Hit,
    /// The operands and the result of `mul`, which have a rule of their own.
    Factor,
}

pub(crate) struct Signature {
    pub kinds: Kinds,
    pub shapes: Shapes,
    pub parameters: &'static [Operand],
    pub result: Operand,
}

macro_rules! intrinsics {
    ($($kinds:ident $shapes:expr, ($($parameter:expr),*) -> $result:expr => { $($intrinsic:ident $name:literal)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Intrinsic {
            $($($intrinsic,)*)*
        }

        impl Intrinsic {
            pub(crate) const ALL: &[Self] = &[$($(Self::$intrinsic,)*)*];

            /// Two intrinsics share a name if they take different numbers of arguments.
            pub(crate) fn name(self) -> &'static str {
                const NAMES: &[&str] = &[$($($name,)*)*];
                NAMES[self as usize]
            }

            pub(crate) fn signature(self) -> &'static Signature {
                use {Operand::*, Scalar::*, Shapes::*};
                match self {
                    $($(Self::$intrinsic)|* => const {
                        &Signature { kinds: Kinds::$kinds, shapes: $shapes, parameters: &[$($parameter),*], result: $result }
                    })*
                }
            }
        }
    };
}

const fn vector(scalar: Scalar, len: usize) -> Operand {
    Operand::Is(TypeId::vector(scalar, len))
}

const fn out_floats(len: usize) -> Operand {
    Operand::Out(TypeId::vector(Scalar::Float, len))
}

const fn floats(rows: u8, columns: u8) -> Operand {
    Operand::Is(TypeId::of(Scalar::Float, Shape::Matrix(rows, columns)))
}

const VOID: Operand = Operand::Is(TypeId::VOID);
const BOOL: Operand = Operand::Is(TypeId::BOOL);
const INT: Operand = Operand::Is(TypeId::INT);
const UINT: Operand = Operand::Is(TypeId::UINT);
const FLOAT: Operand = Operand::Is(TypeId::FLOAT);
const MASK: Operand = vector(Scalar::Uint, 4);
const COMPONENT: Operand = Operand::Shaped(Shape::Scalar);
const SIGNED_BYTES: Operand = Operand::Is(TypeId::scalar(Scalar::PackedInt8));
const UNSIGNED_BYTES: Operand = Operand::Is(TypeId::scalar(Scalar::PackedUint8));
const SCALAR: Shapes = Shapes::Exactly(Shape::Scalar);
const THREE: Shapes = Shapes::Exactly(Shape::Vector(3));
const FOUR: Shapes = Shapes::Exactly(Shape::Vector(4));

intrinsics! {
    // Component by component.
    Floats Any, (T) -> T => {
        Acos "acos" Asin "asin" Atan "atan" Ceil "ceil" Cos "cos" Cosh "cosh" Degrees "degrees" Exp "exp" Exp2 "exp2"
        Floor "floor" Frac "frac" Log "log" Log10 "log10" Log2 "log2" Radians "radians" Round "round" Rsqrt "rsqrt"
        Sin "sin" Sinh "sinh" Sqrt "sqrt" Tan "tan" Tanh "tanh" Trunc "trunc"
        Ddx "ddx" DdxCoarse "ddx_coarse" DdxFine "ddx_fine" Ddy "ddy" DdyCoarse "ddy_coarse" DdyFine "ddy_fine"
        Fwidth "fwidth"
    }
    Floats Any, (T, T) -> T => { Atan2 "atan2" Fmod "fmod" Ldexp "ldexp" Pow "pow" Step "step" }
    Floats Any, (T, T, T) -> T => { Lerp "lerp" Smoothstep "smoothstep" }
    Floats Any, (T, OutT) -> T => { Modf "modf" }
    Floats Any, (T, OutT, OutT) -> VOID => { Sincos "sincos" }
    FloatsAndDouble Any, (T) -> T => { Rcp "rcp" Saturate "saturate" }
    Float32 Any, (T, OutT) -> T => { Frexp "frexp" }
    Classified Any, (T) -> Like(Bool) => { IsFinite "isfinite" IsInf "isinf" IsNan "isnan" IsNormal "isnormal" }
    OnlyDouble Any, (T, T, T) -> T => { Fma "fma" }
    Numbers Any, (T) -> T => { Abs "abs" }
    Numbers Any, (T) -> Like(Int) => { Sign "sign" }
    Numbers Any, (T, T) -> T => { Max "max" Min "min" }
    Numbers Any, (T, T, T) -> T => { Clamp "clamp" Mad "mad" }
    Integers Any, (T) -> Like(Uint) => { CountBits "countbits" FirstBitHigh "firstbithigh" FirstBitLow "firstbitlow" }
    Integers Any, (T) -> T => { ReverseBits "reversebits" }
    All Any, (Like(Bool), Like(Bool)) -> Like(Bool) => { And "and" Or "or" }
    All Any, (Like(Bool), T, T) -> T => { Select "select" }
    All Any, (T) -> T => { NonUniformResourceIndex "NonUniformResourceIndex" }

    // Vectors and matrices.
    All Any, (Like(Bool)) -> BOOL => { AllOf "all" AnyOf "any" }
    Numbers Vectors, (T, T) -> COMPONENT => { Dot "dot" }
    Numbers FOUR, (T, T) -> T => { Dst "dst" }
    Numbers Any, (Factor, Factor) -> Factor => { Mul "mul" }
    Floats THREE, (T, T) -> T => { Cross "cross" }
    Floats Vectors, (T) -> COMPONENT => { Length "length" }
    Floats Vectors, (T, T) -> COMPONENT => { Distance "distance" }
    Floats Vectors, (T) -> T => { Normalize "normalize" }
    Floats Vectors, (T, T) -> T => { Reflect "reflect" }
    Floats Vectors, (T, T, COMPONENT) -> T => { Refract "refract" }
    Floats Vectors, (T, T, T) -> T => { FaceForward "faceforward" }
    Floats SCALAR, (T, T, T) -> Shaped(Shape::Vector(4)) => { Lit "lit" }
    Floats Squares, (T) -> COMPONENT => { Determinant "determinant" }
    All Matrices, (T) -> Transposed => { Transpose "transpose" }

    // Bits and packed numbers.
    Only32Bits Any, (T) -> Like(Float) => { AsFloat "asfloat" }
    Only32Bits Any, (T) -> Like(Int) => { AsInt "asint" }
    Only32Bits Any, (T) -> Like(Uint) => { AsUint "asuint" }
    Only16Bits Any, (T) -> Like(Float16) => { AsFloat16 "asfloat16" }
    Only16Bits Any, (T) -> Like(Int16) => { AsInt16 "asint16" }
    Only16Bits Any, (T) -> Like(Uint16) => { AsUint16 "asuint16" }
    All Any, (Like(Uint), Like(Uint)) -> Like(Double) => { AsDouble "asdouble" }
    All Any, (Like(Double), OutLike(Uint), OutLike(Uint)) -> VOID => { SplitDouble "asuint" }
    All Any, (Like(Uint)) -> Like(Float) => { F16ToF32 "f16tof32" }
    All Any, (Like(Float)) -> Like(Uint) => { F32ToF16 "f32tof16" }
    All Vectors, (Like(Uint), Like(Uint)) -> Like(Uint) => { AddUint64 "AddUint64" }
    All Any, (vector(Float, 4)) -> vector(Int, 4) => { ColorToBytes "D3DCOLORtoUBYTE4" }
    All Any, (UINT, vector(Uint, 2), vector(Uint, 4)) -> vector(Uint, 4) => { Msad4 "msad4" }
    All Any, (UINT, UINT, UINT) -> UINT => { Dot4AddU8 "dot4add_u8packed" }
    All Any, (UINT, UINT, INT) -> INT => { Dot4AddI8 "dot4add_i8packed" }
    All Any, (vector(Float16, 2), vector(Float16, 2), FLOAT) -> FLOAT => { Dot2Add "dot2add" }
    All Any, (SIGNED_BYTES) -> vector(Int16, 4) => { UnpackS8S16 "unpack_s8s16" }
    All Any, (SIGNED_BYTES) -> vector(Int, 4) => { UnpackS8S32 "unpack_s8s32" }
    All Any, (UNSIGNED_BYTES) -> vector(Uint16, 4) => { UnpackU8U16 "unpack_u8u16" }
    All Any, (UNSIGNED_BYTES) -> vector(Uint, 4) => { UnpackU8U32 "unpack_u8u32" }
    Packable FOUR, (T) -> SIGNED_BYTES => { PackS8 "pack_s8" }
    Packable FOUR, (T) -> UNSIGNED_BYTES => { PackU8 "pack_u8" }
    OnlySignedPackable FOUR, (T) -> SIGNED_BYTES => { PackClampS8 "pack_clamp_s8" }
    OnlySignedPackable FOUR, (T) -> UNSIGNED_BYTES => { PackClampU8 "pack_clamp_u8" }

    // Memory.
    All Any, () -> VOID => {
        AllMemoryBarrier "AllMemoryBarrier" AllMemoryBarrierWithGroupSync "AllMemoryBarrierWithGroupSync"
        DeviceMemoryBarrier "DeviceMemoryBarrier" DeviceMemoryBarrierWithGroupSync "DeviceMemoryBarrierWithGroupSync"
        GroupMemoryBarrier "GroupMemoryBarrier" GroupMemoryBarrierWithGroupSync "GroupMemoryBarrierWithGroupSync"
    }
    All Any, (Opaque, UINT) -> VOID => { Barrier "Barrier" }
    Atomic SCALAR, (Place, T, Original) -> VOID => {
        InterlockedAdd "InterlockedAdd" InterlockedAnd "InterlockedAnd" InterlockedMax "InterlockedMax"
        InterlockedMin "InterlockedMin" InterlockedOr "InterlockedOr" InterlockedXor "InterlockedXor"
    }
    AtomicOrFloat SCALAR, (Place, T, OutT) -> VOID => { InterlockedExchange "InterlockedExchange" }
    Atomic SCALAR, (Place, T, T) -> VOID => { CompareStore "InterlockedCompareStore" }
    Atomic SCALAR, (Place, T, T, OutT) -> VOID => { CompareExchange "InterlockedCompareExchange" }
    AtomicFloat SCALAR, (Place, T, T) -> VOID => { CompareStoreFloat "InterlockedCompareStoreFloatBitwise" }
    AtomicFloat SCALAR, (Place, T, T, OutT) -> VOID => { CompareExchangeFloat "InterlockedCompareExchangeFloatBitwise" }
    OnlyUnsigned SCALAR, (T) -> BOOL => { CheckAccessFullyMapped "CheckAccessFullyMapped" }

    // Waves and quads.
    All Any, () -> BOOL => { WaveIsFirstLane "WaveIsFirstLane" IsHelperLane "IsHelperLane" }
    All Any, () -> UINT => { WaveGetLaneIndex "WaveGetLaneIndex" WaveGetLaneCount "WaveGetLaneCount" }
    All Any, (BOOL) -> BOOL => {
        WaveActiveAnyTrue "WaveActiveAnyTrue" WaveActiveAllTrue "WaveActiveAllTrue" QuadAny "QuadAny" QuadAll "QuadAll"
    }
    All Any, (BOOL) -> MASK => { WaveActiveBallot "WaveActiveBallot" }
    All Any, (BOOL) -> UINT => { WaveActiveCountBits "WaveActiveCountBits" WavePrefixCountBits "WavePrefixCountBits" }
    All Any, (T) -> Like(Bool) => { WaveActiveAllEqual "WaveActiveAllEqual" }
    All Any, (T) -> T => { WaveReadLaneFirst "WaveReadLaneFirst" }
    All Any, (T, UINT) -> T => { WaveReadLaneAt "WaveReadLaneAt" }
    Numbers Any, (T) -> T => {
        WaveActiveSum "WaveActiveSum" WaveActiveProduct "WaveActiveProduct" WaveActiveMin "WaveActiveMin"
        WaveActiveMax "WaveActiveMax" WavePrefixSum "WavePrefixSum" WavePrefixProduct "WavePrefixProduct"
        QuadReadAcrossX "QuadReadAcrossX" QuadReadAcrossY "QuadReadAcrossY" QuadReadAcrossDiagonal "QuadReadAcrossDiagonal"
    }
    OnlyUnsigned Any, (T) -> T => {
        WaveActiveBitAnd "WaveActiveBitAnd" WaveActiveBitOr "WaveActiveBitOr" WaveActiveBitXor "WaveActiveBitXor"
    }
    Numbers Any, (T, UINT) -> T => { QuadReadLaneAt "QuadReadLaneAt" }
    Numbers Any, (T) -> MASK => { WaveMatch "WaveMatch" }
    Numbers Any, (T, MASK) -> T => { WaveMultiPrefixSum "WaveMultiPrefixSum" WaveMultiPrefixProduct "WaveMultiPrefixProduct" }
    Integers Any, (T, MASK) -> T => {
        WaveMultiPrefixBitAnd "WaveMultiPrefixBitAnd" WaveMultiPrefixBitOr "WaveMultiPrefixBitOr"
        WaveMultiPrefixBitXor "WaveMultiPrefixBitXor"
    }
    All Any, (BOOL, MASK) -> UINT => { WaveMultiPrefixCountBits "WaveMultiPrefixCountBits" }

    // Pixel shaders.
    Float32 Any, (T) -> VOID => { Clip "clip" }
    Numbers Any, (T) -> T => { EvaluateAttributeCentroid "EvaluateAttributeCentroid" }
    Numbers Any, (T, UINT) -> T => {
        EvaluateAttributeAtSample "EvaluateAttributeAtSample" GetAttributeAtVertex "GetAttributeAtVertex"
    }
    Numbers Any, (T, vector(Int, 2)) -> T => { EvaluateAttributeSnapped "EvaluateAttributeSnapped" }
    All Any, () -> UINT => { GetRenderTargetSampleCount "GetRenderTargetSampleCount" }
    All Any, (INT) -> vector(Float, 2) => { GetRenderTargetSamplePosition "GetRenderTargetSamplePosition" }

    // Other stages. A source may hold their entry points beside the one that is compiled.
    All Any, (UINT, UINT) -> VOID => { SetMeshOutputCounts "SetMeshOutputCounts" }
    All Any, (UINT, UINT, UINT, Opaque) -> VOID => { DispatchMesh "DispatchMesh" }
    All Any, (Scene, UINT, UINT, UINT, UINT, UINT, Ray, Payload) -> VOID => { TraceRay "TraceRay" }
    All Any, (FLOAT, UINT, Attributes) -> BOOL => { ReportHit "ReportHit" }
    All Any, (UINT, Payload) -> VOID => { CallShader "CallShader" }
    All Any, () -> VOID => { IgnoreHit "IgnoreHit" AcceptHitAndEndSearch "AcceptHitAndEndSearch" Abort "abort" }
    All Any, () -> vector(Uint, 3) => { DispatchRaysIndex "DispatchRaysIndex" DispatchRaysDimensions "DispatchRaysDimensions" }
    All Any, () -> vector(Float, 3) => {
        WorldRayOrigin "WorldRayOrigin" WorldRayDirection "WorldRayDirection"
        ObjectRayOrigin "ObjectRayOrigin" ObjectRayDirection "ObjectRayDirection"
    }
    All Any, () -> FLOAT => { RayTMin "RayTMin" RayTCurrent "RayTCurrent" }
    All Any, () -> UINT => {
        PrimitiveIndex "PrimitiveIndex" InstanceId "InstanceID" InstanceIndex "InstanceIndex" GeometryIndex "GeometryIndex"
        HitKind "HitKind" RayFlags "RayFlags" GetRemainingRecursionLevels "GetRemainingRecursionLevels"
    }
    All Any, () -> floats(3, 4) => {
        ObjectToWorld "ObjectToWorld" WorldToObject "WorldToObject"
        ObjectToWorld3x4 "ObjectToWorld3x4" WorldToObject3x4 "WorldToObject3x4"
    }
    All Any, () -> floats(4, 3) => { ObjectToWorld4x3 "ObjectToWorld4x3" WorldToObject4x3 "WorldToObject4x3" }
    All Any, () -> Hit => { MakeNop "dx::HitObject::MakeNop" }
    All Any, (UINT, UINT, Ray) -> Hit => { MakeMiss "dx::HitObject::MakeMiss" }
    All Any, (Query) -> Hit => { FromRayQuery "dx::HitObject::FromRayQuery" }
    All Any, (Query, UINT, Attributes) -> Hit => { FromRayQueryWithAttributes "dx::HitObject::FromRayQuery" }
    All Any, (Scene, UINT, UINT, UINT, UINT, UINT, Ray, Payload) -> Hit => { TraceHit "dx::HitObject::TraceRay" }
    All Any, (Hit, Payload) -> VOID => { Invoke "dx::HitObject::Invoke" }
    All Any, (Hit) -> VOID => { ReorderByHit "dx::MaybeReorderThread" }
    All Any, (UINT, UINT) -> VOID => { ReorderByHint "dx::MaybeReorderThread" }
    All Any, (Hit, UINT, UINT) -> VOID => { ReorderByHitAndHint "dx::MaybeReorderThread" }
    All Any, (FLOAT, FLOAT, out_floats(1), out_floats(1)) -> VOID => { IsolineFactors "ProcessIsolineTessFactors" }
    All Any, (vector(Float, 3), FLOAT, out_floats(3), out_floats(1), out_floats(1)) -> VOID => {
        TriFactorsAvg "ProcessTriTessFactorsAvg" TriFactorsMax "ProcessTriTessFactorsMax"
        TriFactorsMin "ProcessTriTessFactorsMin"
    }
    All Any, (vector(Float, 4), FLOAT, out_floats(4), out_floats(2), out_floats(2)) -> VOID => {
        QuadFactorsAvg "ProcessQuadTessFactorsAvg" QuadFactorsMax "ProcessQuadTessFactorsMax"
        QuadFactorsMin "ProcessQuadTessFactorsMin"
    }
    All Any, (vector(Float, 4), vector(Float, 2), out_floats(4), out_floats(2), out_floats(2)) -> VOID => {
        Quad2dFactorsAvg "Process2DQuadTessFactorsAvg" Quad2dFactorsMax "Process2DQuadTessFactorsMax"
        Quad2dFactorsMin "Process2DQuadTessFactorsMin"
    }
}
