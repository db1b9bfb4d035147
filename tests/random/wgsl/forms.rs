//! The forms of expressions, by their type. A sign and a letter stand for a part that is chosen anew:
//!
//! | Sign | Part |
//! | --- | --- |
//! | `$` | an expression that is not constant |
//! | `=` | the last such expression again |
//! | `#` | a literal |
//! | `?` | a literal that is not zero |
//! | `@` | the name of the type |
//!
//! | Letter | Type |
//! | --- | --- |
//! | `T`, `S` | that of the result, and its scalar |
//! | `B`, `I`, `U`, `F` | `bool`, `i32`, `u32` and `f32` in the shape of the result |
//! | `N`, `J` | some number, and some integer, in that shape |
//! | `C`, `W` | one `bool` and one `u32` |
//! | `V` | some vector of the result's scalar |
//! | `M`, `L` | a matrix whose columns are `T`, and one whose rows are, both with `V` as their other side |
//! | `H` | like `U`, but its literals are less than the result's width |

use super::types::{Scalar, Type};

const ANY: &[&str] = &["select($T, $T, $C)", "select($T, #T, $B)", "select(#T, #T, $B)", "select($T, select($T, $T, $C), =C)"];

const BOOLEAN: &[&str] = &[
    "$N < $N", "$N <= $N", "$N == $N", "$N != $N", "$N > $N", "$N >= =N", "$N < #N", "$N <= #N", "$N > #N", "$N >= #N",
    "$N == #N", "$N != #N", "#N < $N", "#N >= $N", "($J & #J) < #J", "($J & #J) == #J", "($J % ?J) > #J", "@J($B) == #J",
    "select(#N, #N, $B) < #N", "!$T", "!($N < $N)", "$T & $T", "$T | $T", "$T == $T", "$T != #T", "@T($N)",
    "select($T, $T, =T)", "select(=T, $T, =T)",
];
const ONE_BOOLEAN: &[&str] = &["$T && $T", "$T || $T", "$T && !=T", "any($V)", "all($V)", "($W & 3u) == 0u", "$W < 4u"];

const INTEGER: &[&str] = &[
    "$T + $T", "$T - $T", "$T * $T", "$T / $T", "$T % $T", "$T & $T", "$T | $T", "$T ^ $T", "$T << $U", "$T >> $U",
    "$T + #T", "$T - #T", "#T - $T", "$T * #S", "$T / ?T", "$T % ?T", "#T / $T", "$T & #T", "$T | #T", "$T ^ #T",
    "$T << #H", "$T >> #H", "~$T", "$T - =T", "$T ^ =T", "($T + $T) - =T", "$T + (@T() - $T)", "$T - (@T() - $T)",
    "($T + #T) + #T", "($T * #T) * #T", "($T << #H) * #T", "($T << #H) & #T", "($T >> #H) >> #H", "($T >> #H) & #T",
    "($T & #T) / ?T", "($T & #T) % ?T", "($T & #T) >> #H", "(($T & #T) + ($T & #T)) & #T", "($T % ?T) * #T",
    "min($T, $T)", "max($T, $T)", "min($T, #T)", "max(#T, $T)", "clamp($T, @T(1), @T(6))", "abs($T)",
    "clamp($T, min($T, #T), max(=T, #T))", "@T($N)", "@T($J)", "@T($B)", "@T(@J($T) * #J)", "@T(@J($U) + @J($I))",
];
const WORD: &[&str] = &[
    "countOneBits($T)", "reverseBits($T)", "firstLeadingBit($T)", "firstTrailingBit($T)", "countLeadingZeros($T)",
    "countTrailingZeros($T)", "extractBits($T, $W, $W)", "extractBits($T, 3u, 7u)", "insertBits($T, $T, $W, $W)",
    "insertBits($T, #T, 24u, 8u)", "bitcast<@T>($I)", "bitcast<@T>($U)", "bitcast<@T>(abs($F) + 1.0)",
    "@T($F * 1073741824.0)",
];
const LONG: &[&str] = &["@T($U) | (@T($U) << @U(32))", "$T >> @U(32)"];
/// HLSL's `sign` gives an `int`, which naga does not widen. The product does.
const SIGNED: &[&str] = &["-$T", "sign($T) * @T(1)"];
const ONE_INTEGER: &[&str] = &["dot($V, $V)", "dot($V, #V)"];
/// naga's HLSL for unsigned packing lacks its outer parentheses, which `abs` supplies.
const ONE_U32: &[&str] = &[
    "abs(pack4xU8(vec4($T, $T, #T, =T)))", "pack4xI8Clamp(vec4($I, #I, =I, #I))", "abs(pack4xU8Clamp(vec4($T, #T, =T, #T)))",
    "unpack4xU8($T).z", "dot4U8Packed($T, $T)", "pack2x16float(abs(vec2($F, #F)) + 1.0)",
    "pack4x8unorm(floor(vec4($F, #F, =F, #F)))", "pack2x16snorm(floor(vec2($F, #F)))", "arrayLength(&records)",
];
const ONE_I32: &[&str] = &["unpack4xI8($W).y", "dot4I8Packed($W, $W)", "frexp(abs($F) + 0.5).exp"];

/// These leave a float tame.
const FLOAT: &[&str] = &["-$T", "abs($T)", "min($T, $T)", "max($T, #T)", "saturate($T)", "@T($B)", "@T($J % 9)", "clamp($T, @T(0), @T(1))"];
const NARROW_FLOAT: &[&str] = &[
    "floor($T)", "ceil($T)", "round($T)", "trunc($T)", "fract($T)", "sign($T)", "step($T, $T)", "$T % 4.0", "@T($F)",
];

/// These are exact, and need taming.
const GROWING: &[&str] = &[
    "$T + $T", "$T - $T", "$T * $T", "$T * $S", "$T + #T", "#T - $T", "$T * #T", "$T / 4.0", "$T - =T", "$T + -$T",
    "$T - -$T", "-$T * -$T", "-$T * #T", "$T * #T * 0.5", "$T * $T + $T", "fma($T, $T, $T)", "fma($T, #T, #T)",
    "@T($J % 64)",
];
const NARROW_GROWING: &[&str] = &["mix($T, $T, fract($T))", "ldexp($T, $I % 3)", "smoothstep(@T(0), @T(1), $T) * 4.0"];
const ONE_GROWING: &[&str] = &["dot($V, $V)", "dot($V, #V)"];
const VECTOR_GROWING: &[&str] = &[
    "$M * $V", "$V * $L", "($M * $L)[1]", "($M - $M)[0]", "($S * $M)[1]", "faceForward($T, $T, $T)",
    "reflect(trunc($T), sign($T))",
];
/// These are for `f32` alone. Some are inexact, but for no tame operand near a place where taming rounds.
const ROUGH: &[&str] = &[
    "sin($T) * 3.0 + 0.13", "cos($T) * 3.0 + 0.13", "exp2($T * 0.25) + 0.13", "exp($T * 0.25) + 0.13",
    "log2(abs($T) + 1.0) + 0.13", "log(abs($T) + 1.0) + 0.13", "sqrt(abs($T)) + 0.13", "atan($T) + 0.13",
    "inverseSqrt(abs($T) + 1.0) * 4.0 + 0.13", "tanh($T) * 3.0 + 0.13", "pow(abs($T) + 1.0, @T(1.5)) + 0.13",
    "$T / (abs($T) + 1.0) + 0.013", "quantizeToF16($T)", "degrees($T) * 0.01 + 0.13", "modf($T).whole", "modf($T).fract",
];
const ONE_ROUGH: &[&str] = &["length($V) + 0.13", "determinant(mat2x2($T, #T, $T, $T))", "unpack2x16float($W & 0x7C000000u | 0x4200u).x"];

const MATRIX: &[&str] = &["$T * -1.0"];

pub struct Form {
    pub text: &'static str,
    /// Whether its result must be brought back to a multiple of a half from -8 to 8.
    pub needs_taming: bool,
}

pub fn of(ty: &Type) -> Vec<Form> {
    let forms = |groups: Vec<&'static [&str]>, needs_taming| {
        groups.into_iter().flatten().map(move |&text| Form { text, needs_taming })
    };
    forms(tame_groups(ty), false).chain(forms(growing_groups(ty), true)).collect()
}

fn tame_groups(ty: &Type) -> Vec<&'static [&'static str]> {
    let (scalar, is_one) = match *ty {
        Type::Scalar(scalar) => (scalar, true),
        Type::Vector(_, scalar) => (scalar, false),
        Type::Matrix(..) => return vec![MATRIX],
        _ => return Vec::new(),
    };
    let only_for_one = |group: &'static [&'static str]| if is_one { group } else { &[] };
    match scalar {
        Scalar::Bool => vec![ANY, BOOLEAN, only_for_one(ONE_BOOLEAN)],
        Scalar::I32 => vec![ANY, INTEGER, WORD, SIGNED, only_for_one(ONE_INTEGER), only_for_one(ONE_I32)],
        Scalar::U32 => vec![ANY, INTEGER, WORD, only_for_one(ONE_INTEGER), only_for_one(ONE_U32)],
        Scalar::I64 => vec![ANY, INTEGER, LONG, SIGNED, only_for_one(ONE_INTEGER)],
        Scalar::U64 => vec![ANY, INTEGER, LONG, only_for_one(ONE_INTEGER)],
        Scalar::F16 | Scalar::F32 => vec![ANY, FLOAT, NARROW_FLOAT],
        Scalar::F64 => vec![ANY, FLOAT],
    }
}

fn growing_groups(ty: &Type) -> Vec<&'static [&'static str]> {
    let cross: &[&str] = if matches!(ty, Type::Vector(3, _)) { &["cross($T, $T)"] } else { &[] };
    match *ty {
        Type::Scalar(Scalar::F16) => vec![GROWING, NARROW_GROWING, ONE_GROWING],
        Type::Scalar(Scalar::F32) => vec![GROWING, NARROW_GROWING, ONE_GROWING, ROUGH, ONE_ROUGH],
        Type::Vector(_, Scalar::F16) => vec![GROWING, NARROW_GROWING, VECTOR_GROWING, cross],
        Type::Vector(_, Scalar::F32) => vec![GROWING, NARROW_GROWING, VECTOR_GROWING, cross, ROUGH],
        Type::Scalar(Scalar::F64) | Type::Vector(_, Scalar::F64) => vec![GROWING],
        _ => Vec::new(),
    }
}
