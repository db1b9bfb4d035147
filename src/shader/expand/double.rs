//! The functions that GLSL has for doubles, and DXIL only for floats.

use super::ieee;
use crate::dxil::Op;
use crate::shader::BinaryOp::{AShr, And, FAdd, FMul};
use crate::shader::{Builder, CastOp, FloatPredicate, Ty, Value};

/// An operation on one float. For a double it is spelt out, if it rounds or takes a root.
pub(crate) fn unary_of_any_width(b: &mut Builder, op: Op, x: Value) -> Value {
    match op {
        _ if b.ty(x) != Ty::F64 => b.apply(op, &[x]),
        Op::Round_ne | Op::Round_ni | Op::Round_pi | Op::Round_z => ieee::round(b, op, x),
        Op::Frc => {
            let below = ieee::round(b, Op::Round_ni, x);
            b.fsub(x, below)
        }
        Op::Sqrt => square_root(b, x),
        Op::Rsqrt => {
            let root = square_root(b, x);
            let one = b.float(Ty::F64, 1.0);
            b.fdiv(one, root)
        }
        _ => b.apply(op, &[x]),
    }
}

/// Takes an even power of two out of `x`, so that a float holds the rest. Each of two steps of Newton's method then
/// doubles the digits of that float's root.
fn square_root(b: &mut Builder, x: Value) -> Value {
    let [fraction, exponent] = ieee::frexp(b, x);
    let half_exponent = b.binary_with(AShr, exponent, 1);
    let odd_part = b.binary_with(And, exponent, 1);
    let is_odd = b.reinterpret(odd_part, Ty::I1);
    let doubled = b.float_with(FMul, fraction, 2.0);
    let rest = b.select(is_odd, doubled, fraction);
    let narrow = b.cast(CastOp::FpTrunc, rest, Ty::F32);
    let guess = b.apply(Op::Sqrt, &[narrow]);
    let guess = b.cast(CastOp::FpExt, guess, Ty::F64);
    let refined = (0..2).fold(guess, |root, _| {
        let other = b.fdiv(rest, root);
        let sum = b.binary(FAdd, root, other);
        b.float_with(FMul, sum, 0.5)
    });
    // Zeros and the infinity are their own roots, and the steps would make NaN of them.
    let is_own_root = b.fcmp(FloatPredicate::Oeq, doubled, fraction);
    let root = ieee::ldexp(b, refined, half_exponent);
    b.select(is_own_root, guess, root)
}
