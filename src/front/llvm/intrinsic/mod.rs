//! The intrinsics that have a meaning in a shader, and the operands that each takes.

mod table;

use crate::dxil::{BarrierMode, Op};
use crate::llvm::{FloatKind, Module, Type, TypeId};
use crate::shader::BinaryOp;
use crate::shader::expand::Update;

/// No intrinsic has more bytes before its types.
const LONGEST_NAME: usize = 96;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Intrinsic {
    /// A promise or a marker, which has no effect.
    Ignored,
    DebugValue,
    DebugDeclare,
    /// Gives its first operand.
    Identity,
    /// Gives zero, or a token.
    Zero,
    ObjectSize,
    Trap,
    /// One operation for each lane, with the lane's operands and then these constants.
    Operation(Op, &'static [u32]),
    Barrier(BarrierMode),
    Integer(Integer),
    Float(Float),
    /// -1, 0 or 1 for each lane.
    SignOf,
    Vector(Vector),
    Memory(Memory),
    Resource(Resource),
    Texture(Texture),
    LoadInput,
    StoreOutput,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    Signed,
    Unsigned,
}

/// A function of each lane of integers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Integer {
    Abs,
    Min(Sign),
    Max(Sign),
    Clamp(Sign),
    Compare(Sign),
    CountOnes,
    LeadingZeros,
    TrailingZeros,
    ReverseBits,
    SwapBytes,
    FunnelLeft,
    FunnelRight,
    CarrylessMultiply,
    Overflowing(BinaryOp, Sign),
    Saturating(BinaryOp, Sign),
    FixedMultiply { sign: Sign, saturates: bool },
    FixedDivide { sign: Sign, saturates: bool },
}

/// A function of each lane of floats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Float {
    Fence,
    Canonicalize,
    Abs,
    /// An operation whose result has the sign of its operand.
    Odd(Op),
    /// One of the four `Round_` operations.
    Round(Op),
    RoundAway,
    RoundAwayToInteger,
    RoundEvenToInteger,
    Saturating(Sign),
    CopySign,
    MinNumber,
    MaxNumber,
    Minimum,
    Maximum,
    Clamp,
    Fma,
    Exp,
    Exp10,
    Log,
    Log10,
    Pow,
    IntegerPow,
    Atan2,
    SinCos,
    SinCosPi,
    Modf,
    Frexp,
    Ldexp,
    IsClass,
    FromHalfBits,
    ToHalfBits,
    ToNearestHalfBits,
    Degrees,
    Radians,
    Lerp,
    Step,
}

/// A function of whole vectors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Vector {
    Reduce(BinaryOp),
    ReduceInteger(Integer),
    ReduceFloat(Float),
    All,
    Any,
    Dot,
    Cross,
    Normalize,
    Reverse,
    Splice,
    Insert,
    Extract,
    Interleave,
    Deinterleave,
    Steps,
    MatrixMultiply,
    MatrixTranspose,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Memory {
    Copy,
    Move,
    Fill,
    MaskedLoad,
    MaskedStore,
    MatrixLoad,
    MatrixStore,
    Atomic(Update),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Resource {
    FromBinding,
    FromImplicitBinding,
    FromHeap,
    NonUniformIndex,
    Pointer,
    BasePointer,
    Load,
    Store,
    LoadRow,
    UpdateCounter,
    Atomic,
    CompareExchange,
    Dimensions,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Texture {
    Sample(Op),
    Gather(Op),
    Load,
    Lod { clamped: bool },
}

/// What an operand must be.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Operand {
    /// A float or a vector of floats. All operands of this kind and the next two have one type.
    Floats,
    Ints,
    Numbers,
    /// One lane of that type.
    Element,
    /// A scalar or vector of `float`.
    F32s,
    /// A scalar or vector of `i32`.
    I32s,
    /// A scalar or vector of any integer.
    AnyInts,
    AnyInt,
    I1,
    I8,
    I32,
    F16,
    F32,
    Pointer,
    Handle,
    Any,
}

impl Intrinsic {
    /// The intrinsic of that name, and whether the function type `signature` has the operands for it.
    pub(super) fn find(module: &Module, name: &[u8], signature: TypeId) -> Option<(Self, bool)> {
        let mut name = without_types(&name[..name.len().min(LONGEST_NAME)]).strip_prefix(b"llvm.")?;
        let (intrinsic, forms) = loop {
            match table::row(name) {
                Some(row) => break row,
                // Nobody spells out a handle's type by hand, and LLVM takes any ending in its place.
                None if name.starts_with(b"dx.resource.") => name = &name[..name.iter().rposition(|&c| c == b'.')?],
                None => return None,
            }
        };
        let Type::Function { params, .. } = module[signature] else { return None };
        Some((intrinsic, forms.is_empty() || forms.iter().any(|form| fits(module, form, &module[params]))))
    }

    /// Whether its result depends on which lanes run it together.
    pub(super) fn joins_lanes(self) -> bool {
        matches!(self, Self::Operation(op, _) | Self::Texture(Texture::Sample(op)) if op.is_convergent())
    }
}

/// Cuts a name before the first of the types that LLVM appends to it.
fn without_types(name: &[u8]) -> &[u8] {
    let is_type = |part: &[u8]| match part {
        b"tdx" | b"bf16" | b"ppcf128" | [b's', b'_', ..] | [b's', b'l', b'_', ..] => true,
        [b'i' | b'f', digits @ ..] => !digits.is_empty() && digits.iter().all(u8::is_ascii_digit),
        [b'v' | b'p' | b'a', digit, ..] => digit.is_ascii_digit(),
        _ => false,
    };
    let kept: usize = name.split(|&byte| byte == b'.').take_while(|part| !is_type(part)).map(|p| p.len() + 1).sum();
    &name[..kept.saturating_sub(1)]
}

fn fits(module: &Module, form: &[Operand], params: &[TypeId]) -> bool {
    use Operand::*;
    let operands = || form.iter().zip(params.iter().copied());
    let overload = operands().find(|(operand, _)| matches!(operand, Floats | Ints | Numbers)).map(|found| found.1);
    let fits_one = |(operand, ty): (&Operand, TypeId)| {
        let lane = module.types.scalar(ty);
        let is_int = matches!(module[lane], Type::Int(_));
        let is_float = matches!(module[lane], Type::Float(FloatKind::Half | FloatKind::Float | FloatKind::Double));
        match operand {
            Floats => is_float && Some(ty) == overload,
            Ints => is_int && Some(ty) == overload,
            Numbers => (is_int || is_float) && Some(ty) == overload,
            Element => Some(ty) == overload.map(|overload| module.types.scalar(overload)),
            F32s => lane == TypeId::FLOAT,
            I32s => lane == TypeId::I32,
            AnyInts => is_int,
            AnyInt => is_int && lane == ty,
            I1 => ty == TypeId::I1,
            I8 => ty == TypeId::I8,
            I32 => ty == TypeId::I32,
            F16 => ty == TypeId::HALF,
            F32 => ty == TypeId::FLOAT,
            Pointer => matches!(module[lane], Type::Pointer { .. }),
            Handle => matches!(module[ty], Type::Target { .. }),
            Any => !matches!(module[ty], Type::Metadata | Type::Label | Type::Token),
        }
    };
    form.len() == params.len() && operands().all(fits_one)
}
