//! Two or four floats in one word, the first in the lowest bits.

use crate::dxil::Op;
use crate::shader::BinaryOp::{AShr, And, FDiv, FMul, LShr, Shl};
use crate::shader::{Builder, CastOp, Ty, Value, Values};

/// The number that stands for 1 in a field of this many bits.
fn unit(bits: u64, signed: bool) -> f64 {
    ((1u64 << (bits - u64::from(signed))) - 1) as f64
}

/// Packs numbers from -1 or 0 up to 1, and clamps those beyond.
pub(crate) fn pack_normalised(b: &mut Builder, numbers: &[Value], signed: bool) -> Value {
    let bits = 32 / numbers.len() as u64;
    let least = b.float(Ty::F32, if signed { -1.0 } else { 0.0 });
    let most = b.float(Ty::F32, 1.0);
    (0..).zip(numbers).fold(b.i32(0), |word, (position, &number)| {
        let raised = b.apply(Op::FMax, &[number, least]);
        let clamped = b.apply(Op::FMin, &[raised, most]);
        let scaled = b.float_with(FMul, clamped, unit(bits, signed));
        let rounded = b.apply(Op::Round_ne, &[scaled]);
        let mut field = b.cast(if signed { CastOp::FpToSi } else { CastOp::FpToUi }, rounded, Ty::I32);
        if signed && (position + 1) * bits < 32 {
            field = b.binary_with(And, field, (1 << bits) - 1);
        }
        let placed = b.binary_with(Shl, field, position * bits);
        b.or(word, placed)
    })
}

/// The lowest signed field stands for -1, as the one above it does.
pub(crate) fn unpack_normalised(b: &mut Builder, word: Value, count: u64, signed: bool) -> Values {
    let bits = 32 / count;
    let unpack = |position| {
        let field = if signed {
            let raised = b.binary_with(Shl, word, 32 - bits * (position + 1));
            b.binary_with(AShr, raised, 32 - bits)
        } else {
            let lowered = b.binary_with(LShr, word, bits * position);
            b.binary_with(And, lowered, (1 << bits) - 1)
        };
        let number = b.cast(if signed { CastOp::SiToFp } else { CastOp::UiToFp }, field, Ty::F32);
        let share = b.float_with(FDiv, number, unit(bits, signed));
        let least = b.float(Ty::F32, -1.0);
        if signed { b.apply(Op::FMax, &[share, least]) } else { share }
    };
    (0..count).map(unpack).collect()
}

pub(crate) fn pack_halves(b: &mut Builder, first: Value, second: Value) -> Value {
    let [low, high] = [first, second].map(|number| b.op(Op::LegacyF32ToF16, Ty::Void, &[number]));
    let high = b.binary_with(Shl, high, 16);
    b.or(low, high)
}

pub(crate) fn unpack_halves(b: &mut Builder, word: Value) -> [Value; 2] {
    [word, b.binary_with(LShr, word, 16)].map(|half| b.op(Op::LegacyF16ToF32, Ty::Void, &[half]))
}
