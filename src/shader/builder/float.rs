//! Float constants, arithmetic and comparisons.
//!
//! A fold that could change a result needs `fast`. Constants fold as the function's [`FloatMode`] says: denormals are
//! flushed where the GPU would flush them, and an invariant function leaves to the GPU all that GPUs round differently.

use half::f16;

use super::Builder;
use crate::dxil::{Denormals, Op};
use crate::shader::BinaryOp::*;
use crate::shader::ir::*;

/// The half nearest to `number`. Rounding to odd on the way keeps the two steps from rounding twice.
fn nearest_half(number: f64) -> f16 {
    let near = number as f32;
    let overshoots = f64::from(near).abs() > number.abs();
    let odd = (near.to_bits() - u32::from(overshoots)) | u32::from(f64::from(near) != number);
    f16::from_f32_const(f32::from_bits(odd))
}

/// Whether every GPU gives the same bits for `op` of these numbers.
fn has_one_result(op: Op, numbers: &[f64]) -> bool {
    match op {
        Op::IsNaN | Op::IsInf | Op::IsFinite | Op::FAbs => true,
        Op::Round_ne | Op::Round_ni | Op::Round_pi | Op::Round_z => true,
        // Of two zeros, either may be the result.
        Op::FMin | Op::FMax => numbers.iter().any(|&number| number != 0.0),
        Op::Saturate => numbers[0].to_bits() != (-0f64).to_bits(),
        // The validator refuses these on a constant infinity.
        Op::Asin | Op::Acos | Op::Log => numbers[0].is_infinite(),
        Op::DerivCoarseX | Op::DerivCoarseY | Op::DerivFineX | Op::DerivFineY => numbers[0].is_infinite(),
        _ => false,
    }
}

impl Builder<'_> {
    /// The float of this type that is nearest to `number`.
    pub(crate) fn float(&mut self, ty: Ty, number: f64) -> Value {
        // Hosts disagree on the sign of a NaN that they produce.
        let bits = match ty {
            Ty::F16 if number.is_nan() => 0x7E00,
            Ty::F32 if number.is_nan() => 0x7FC0_0000,
            _ if number.is_nan() => 0x7FF8 << 48,
            Ty::F16 => nearest_half(number).to_bits().into(),
            Ty::F32 => (number as f32).to_bits().into(),
            _ => number.to_bits(),
        };
        self.int(ty, bits)
    }

    pub(crate) fn as_float(&self, value: Value) -> Option<f64> {
        self.as_constant(value).map(|bits| self.ty(value).float(bits))
    }

    pub(crate) fn float_mode(&self) -> FloatMode {
        self.function.header.floats
    }

    /// The number that arithmetic takes a constant for. `None` also for a denormal whose fate the GPU must decide.
    fn as_operand(&self, value: Value) -> Option<f64> {
        let number = self.as_float(value)?;
        if self.ty(value) != Ty::F32 || !(number as f32).is_subnormal() {
            return Some(number);
        }
        match self.float_mode() {
            FloatMode { denormals: Some(Denormals::Flush), .. } => Some(0f64.copysign(number)),
            FloatMode { is_invariant: true, .. } => None,
            _ => Some(number),
        }
    }

    /// The constant that arithmetic gives if its exact result is `number`.
    fn as_result(&mut self, ty: Ty, number: f64) -> Option<Value> {
        let rounded = self.float(ty, number);
        self.as_operand(rounded).map(|flushed| self.float(ty, flushed))
    }

    /// Whether an operation that only flushes `x`, such as `x * 1`, has to stay.
    fn needs_flush(&self, x: Value) -> bool {
        let mode = self.float_mode();
        let is_flushed = matches!(self.function[x].kind, Kind::Binary(_));
        let flush_matters = mode.denormals == Some(Denormals::Flush) || mode.is_invariant;
        flush_matters && !self.fast && self.ty(x) == Ty::F32 && !is_flushed
    }

    /// `value`, behind a fence that no rewrite of fast arithmetic crosses: `fence(x * 3) * 5` stays two products.
    pub(crate) fn arithmetic_fence(&mut self, value: Value) -> Value {
        let kind = self.function[value].kind;
        if kind.is_blockless() || kind.is(Kind::ArithmeticFence) {
            return value;
        }
        self.function.insts[value].fast = false;
        self.number(Kind::ArithmeticFence, self.ty(value), &[value])
    }

    /// `a op number`, the constant taking the type of `a`.
    pub(crate) fn float_with(&mut self, op: BinaryOp, a: Value, number: f64) -> Value {
        let b = self.float(self.ty(a), number);
        self.binary(op, a, b)
    }

    pub(crate) fn fneg(&mut self, value: Value) -> Value {
        let ty = self.ty(value);
        let sign = 1 << (ty.bits() - 1);
        if let Some(bits) = self.as_operand(value).and(self.as_constant(value)) {
            return self.int(ty, bits ^ sign);
        }
        let negative_zero = self.int(ty, sign);
        self.fsub(negative_zero, value)
    }

    /// The `x` of a value that is `-x`.
    fn negated_float(&self, value: Value) -> Option<Value> {
        let [zero, x] = self.function.matches(value, Kind::Binary(FSub))?;
        (self.as_constant(zero)? == 1 << (self.ty(value).bits() - 1)).then_some(x)
    }

    pub(super) fn fold_float(&mut self, op: BinaryOp, a: Value, b: Value) -> Option<Value> {
        let ty = self.ty(a);
        match (op, self.as_operand(a), self.as_operand(b)) {
            // A double holds enough digits that rounding again to a narrower type gives the exact result.
            (FAdd, Some(a), Some(b)) => self.as_result(ty, a + b),
            (FSub, Some(a), Some(b)) => self.as_result(ty, a - b),
            (FMul, Some(a), Some(b)) => self.as_result(ty, a * b),
            // Direct3D rounds sums and products as IEEE 754 does, but not quotients.
            (FDiv | FRem, ..) if self.float_mode().is_invariant => None,
            (FDiv, Some(a), Some(b)) => self.as_result(ty, a / b),
            (FRem, Some(a), Some(b)) => self.as_result(ty, libm::fmod(a, b)),
            (_, None, Some(number)) => self.fold_float_constant(op, a, number),
            (FSub, ..) if self.fast && a == b => Some(self.zero(ty)),
            (FSub, ..) => self.negated_float(b).map(|b| self.fadd(a, b)),
            (FAdd, ..) => {
                let (kept, taken) =
                    self.negated_float(b).map(|b| (a, b)).or_else(|| Some((b, self.negated_float(a)?)))?;
                Some(self.fsub(kept, taken))
            }
            (FMul, ..) => {
                let a = self.negated_float(a)?;
                let b = self.negated_float(b)?;
                Some(self.fmul(a, b))
            }
            _ => None,
        }
    }

    fn fold_float_constant(&mut self, op: BinaryOp, x: Value, number: f64) -> Option<Value> {
        match op {
            FMul | FDiv if number == 1.0 => (!self.needs_flush(x)).then_some(x),
            FAdd | FSub if number == 0.0 && (self.fast || number.is_sign_negative() == (op == FAdd)) => {
                (!self.needs_flush(x)).then_some(x)
            }
            FMul if number == 0.0 && self.fast => Some(self.zero(self.ty(x))),
            FMul | FDiv if self.negated_float(x).is_some() => {
                self.negated_float(x).map(|x| self.float_with(op, x, -number))
            }
            FMul if self.fast && self.function[x].fast => {
                let [inner, first] = self.function.matches(x, Kind::Binary(FMul))?;
                let product = self.float(self.ty(x), self.as_float(first)? * number);
                self.as_float(product)
                    .filter(|&product| (product as f32).is_normal())
                    .map(|_| self.fmul(inner, product))
            }
            _ => None,
        }
    }

    /// A conversion to or from a float. One to an integer saturates, as it does on a GPU.
    pub(super) fn convert_constant(&mut self, op: CastOp, value: Value, to: Ty) -> Option<Value> {
        let from = self.ty(value);
        if !from.is_float() {
            let bits = self.as_constant(value)?;
            let whole = if op == CastOp::SiToFp { i128::from(from.signed(bits)) } else { i128::from(bits) };
            let converted = self.float(to, if to == Ty::F64 { whole as f64 } else { (whole as f32).into() });
            let is_exact = self.as_float(converted)? as i128 == whole;
            return (is_exact || !self.float_mode().is_invariant).then_some(converted);
        }
        let number = self.as_operand(value)?;
        let largest = (to.mask() >> 1) as i64;
        match op {
            CastOp::FpToUi => Some(self.int(to, (number as u64).min(to.mask()))),
            CastOp::FpToSi => Some(self.int(to, (number as i64).clamp(-largest - 1, largest) as u64)),
            CastOp::FpTrunc | CastOp::FpExt => {
                let converted = self.as_result(to, number)?;
                let is_exact = self.as_float(converted) == Some(number) || number.is_nan();
                (is_exact || !self.float_mode().is_invariant).then_some(converted)
            }
            _ => None,
        }
    }

    /// Compares with a constant of the type of `a`.
    pub(crate) fn fcmp_with(&mut self, predicate: FloatPredicate, a: Value, number: f64) -> Value {
        let b = self.float(self.ty(a), number);
        self.fcmp(predicate, a, b)
    }

    pub(crate) fn fcmp(&mut self, predicate: FloatPredicate, a: Value, b: Value) -> Value {
        let a = self.defined(a);
        let b = self.defined(b);
        debug_assert_eq!(self.ty(a), self.ty(b), "the operands of {predicate}");
        match (predicate, self.as_operand(a), self.as_operand(b)) {
            (FloatPredicate::False | FloatPredicate::True, ..) => self.bool(predicate == FloatPredicate::True),
            (_, Some(a), Some(b)) => self.bool(predicate.holds(a, b)),
            _ => self.number(Kind::CompareFloat(predicate), Ty::I1, &[a, b]),
        }
    }

    /// An operation on float constants. The validator refuses some of these on literals, so they fold even without `fast`.
    pub(super) fn evaluate_float_op(&mut self, op: Op, ty: Ty, operands: &[Value]) -> Option<Value> {
        if !operands.iter().all(|&value| self.function[value].kind.is_blockless()) {
            return None;
        }
        let numbers: smallvec::SmallVec<[f64; 8]> =
            operands.iter().map(|&value| self.as_operand(value)).collect::<Option<_>>()?;
        if self.float_mode().is_invariant && !has_one_result(op, &numbers) {
            return None;
        }
        let result = match (op, &numbers[..]) {
            (Op::IsNaN, &[x]) => return Some(self.bool(x.is_nan())),
            (Op::IsInf, &[x]) => return Some(self.bool(x.is_infinite())),
            (Op::IsFinite, &[x]) => return Some(self.bool(x.is_finite())),
            (Op::FAbs, _) => return self.as_float(operands[0]).map(|unflushed| self.float(ty, unflushed.abs())),
            (Op::Saturate, &[x]) => {
                if x > 0.0 {
                    x.min(1.0)
                } else {
                    0.0
                }
            }
            (Op::Cos, &[x]) => libm::cos(x),
            (Op::Sin, &[x]) => libm::sin(x),
            (Op::Tan, &[x]) => libm::tan(x),
            (Op::Acos, &[x]) => libm::acos(x),
            (Op::Asin, &[x]) => libm::asin(x),
            (Op::Atan, &[x]) => libm::atan(x),
            (Op::Hcos, &[x]) => libm::cosh(x),
            (Op::Hsin, &[x]) => libm::sinh(x),
            (Op::Htan, &[x]) => libm::tanh(x),
            (Op::Exp, &[x]) => libm::exp2(x),
            (Op::Log, &[x]) => libm::log2(x),
            (Op::Frc, &[x]) => x - libm::floor(x),
            (Op::Sqrt, &[x]) => libm::sqrt(x),
            (Op::Rsqrt, &[x]) => 1.0 / libm::sqrt(x),
            (Op::Round_ne, &[x]) => libm::rint(x),
            (Op::Round_ni, &[x]) => libm::floor(x),
            (Op::Round_pi, &[x]) => libm::ceil(x),
            (Op::Round_z, &[x]) => libm::trunc(x),
            (Op::DerivCoarseX | Op::DerivCoarseY | Op::DerivFineX | Op::DerivFineY, _) => 0.0,
            (Op::FMax, &[a, b]) => libm::fmax(a, b),
            (Op::FMin, &[a, b]) => libm::fmin(a, b),
            (Op::Fma, &[a, b, c]) => libm::fma(a, b, c),
            (Op::FMad, &[a, b, c]) if self.fast => a * b + c,
            // Without `fast` it is not fused.
            (Op::FMad, &[a, b, c]) => {
                let product = self.as_result(ty, a * b)?;
                self.as_float(product)? + c
            }
            (Op::Dot2 | Op::Dot3 | Op::Dot4, _) if self.fast => {
                let (left, right) = numbers.split_at(numbers.len() / 2);
                left.iter().zip(right).fold(0.0, |sum, (a, b)| sum + a * b)
            }
            _ => return None,
        };
        self.as_result(ty, result)
    }
}
