//! Computes scalars while checking, for array lengths and their like, and for literals.
//!
//! Arithmetic among literals is done here in 64 bits, and so never reaches a shader. All else is left to a front end's own
//! folding, which is why `None` is always a right answer.

use super::Checker;
use crate::diagnostic::Result;
use crate::diagnostic::table::{NeedsConstant, Raise};
use crate::hlsl::builtin::Intrinsic;
use crate::hlsl::tree::*;

impl Checker<'_> {
    /// The value of a literal, an enumerator or a `const` scalar that was given one.
    #[inline]
    pub(crate) fn known(&self, expr: ExprId) -> Option<Constant> {
        let expr = &self.tree[expr];
        match expr.kind {
            ExprKind::Constant(value) => Some(value),
            ExprKind::Variable(id) if expr.is_constant => match self.tree[self.tree[id].initialiser?].kind {
                ExprKind::Constant(value) => Some(value),
                _ => None,
            },
            _ => None,
        }
    }

    /// The value of an integer that `what` needs while compiling.
    pub(crate) fn integer(&self, expr: ExprId, what: &'static str) -> Result<i64> {
        let is_integer =
            self.tree.types.arithmetic(self.type_of(expr)).is_some_and(|numeric| !numeric.scalar.is_float());
        let value = self.known(expr).filter(|_| is_integer);
        value.map(Constant::int).ok_or_else(|| NeedsConstant { what }.at(self.tree[expr].at))
    }
}

/// A 16-bit float's constant is not rounded yet, so nothing may be computed from it.
fn is_exact(scalar: Scalar) -> bool {
    !scalar.is_float() || scalar.bits() > 16
}

pub(super) fn convert(value: Constant, from: Scalar, to: Scalar) -> Option<Constant> {
    is_exact(from).then(|| match (from.class(), to.class()) {
        (Class::Float, Class::Float) => Constant::from_float(value.float(), to),
        (Class::Float, Class::Bool) => Constant::from_int((value.float() != 0.0).into(), to),
        // Out of range, a GPU gives the nearest integer.
        (Class::Float, Class::Signed) => {
            let most = i64::MAX >> (64 - to.bits());
            Constant::from_int((value.float() as i64).clamp(-most - 1, most), to)
        }
        (Class::Float, Class::Unsigned) => {
            Constant::from_int((value.float() as u64).min(u64::MAX >> (64 - to.bits())) as i64, to)
        }
        (Class::Signed, Class::Float) if to.bits() == 32 => Constant::from_float((value.int() as f32).into(), to),
        (Class::Signed, Class::Float) => Constant::from_float(value.int() as f64, to),
        (_, Class::Float) if to.bits() == 32 => Constant::from_float((value.int() as u64 as f32).into(), to),
        (_, Class::Float) => Constant::from_float(value.int() as u64 as f64, to),
        (_, Class::Bool) => Constant::from_int((value.int() != 0).into(), to),
        _ => Constant::from_int(value.int(), to),
    })
}

pub(super) fn unary(op: UnaryOp, value: Constant, scalar: Scalar) -> Constant {
    match op {
        UnaryOp::Negate if scalar.is_float() => Constant::from_float(-value.float(), scalar),
        UnaryOp::Negate => Constant::from_int(value.int().wrapping_neg(), scalar),
        UnaryOp::Not => Constant::from_int(!value.int(), scalar),
    }
}

/// An integer as the number that it stands for.
fn wide(value: Constant, scalar: Scalar) -> i128 {
    if scalar.is_signed() { value.int().into() } else { (value.int() as u64).into() }
}

pub(super) fn binary(op: BinaryOp, left: Constant, right: Constant, scalar: Scalar) -> Option<Constant> {
    use BinaryOp::*;
    if !is_exact(scalar) {
        return None;
    }
    if op.is_comparison() {
        let order = match scalar.is_float() {
            true => left.float().partial_cmp(&right.float())?,
            false => wide(left, scalar).cmp(&wide(right, scalar)),
        };
        let holds = match op {
            Less => order.is_lt(),
            LessEqual => order.is_le(),
            Greater => order.is_gt(),
            GreaterEqual => order.is_ge(),
            Equal => order.is_eq(),
            _ => order.is_ne(),
        };
        return Some(Constant::from_int(holds.into(), Scalar::Bool));
    }
    if scalar.is_float() {
        // A double has more than twice a float's digits, so rounding twice gives what rounding once would.
        let left = left.float();
        let right = right.float();
        let result = match op {
            Add => left + right,
            Subtract => left - right,
            Multiply => left * right,
            Divide => left / right,
            _ => libm::fmod(left, right),
        };
        return Some(Constant::from_float(if result.is_nan() { f64::NAN } else { result }, scalar));
    }
    let count = right.int() as u32 % scalar.bits();
    let left = wide(left, scalar);
    let right = wide(right, scalar);
    let result = match op {
        Add => left + right,
        Subtract => left - right,
        Multiply => left.wrapping_mul(right),
        Divide => left.checked_div(right)?,
        Remainder => left.checked_rem(right)?,
        ShiftLeft => left << count,
        ShiftRight => left >> count,
        And => left & right,
        Or => left | right,
        _ => left ^ right,
    };
    Some(Constant::from_int(result as i64, scalar))
}

/// An intrinsic whose arguments and result all have the type `scalar`.
///
/// Like DXC, it gives the true value where the shader's own formula would not: `pow(-2.0, 3.0)` is -8, and not NaN.
pub(super) fn intrinsic(intrinsic: Intrinsic, arguments: &[Constant], scalar: Scalar) -> Option<Constant> {
    use Intrinsic::*;
    let pick = |op, a, b| Some(if binary(op, a, b, scalar)?.int() != 0 { a } else { b });
    let result = match (intrinsic, arguments) {
        (Min, &[a, b]) => return pick(BinaryOp::Less, a, b),
        (Max, &[a, b]) => return pick(BinaryOp::Greater, a, b),
        (Clamp, &[x, low, high]) => return pick(BinaryOp::Less, pick(BinaryOp::Greater, x, low)?, high),
        (Abs, &[x]) if scalar.is_signed() => return Some(Constant::from_int(x.int().wrapping_abs(), scalar)),
        _ if !scalar.is_float() || !is_exact(scalar) => return None,
        (Pow, &[x, y]) => libm::pow(x.float(), y.float()),
        (Atan2, &[y, x]) => libm::atan2(y.float(), x.float()),
        (_, &[x]) => function_of_one(intrinsic)?(x.float()),
        _ => return None,
    };
    (!result.is_nan()).then(|| Constant::from_float(result, scalar))
}

fn function_of_one(intrinsic: Intrinsic) -> Option<fn(f64) -> f64> {
    use Intrinsic::*;
    Some(match intrinsic {
        Abs => f64::abs,
        Acos => libm::acos,
        Asin => libm::asin,
        Atan => libm::atan,
        Ceil => libm::ceil,
        Cos => libm::cos,
        Cosh => libm::cosh,
        Degrees => f64::to_degrees,
        Exp => libm::exp,
        Exp2 => libm::exp2,
        Floor => libm::floor,
        Frac => |x| x - libm::floor(x),
        Log => libm::log,
        Log10 => libm::log10,
        Log2 => libm::log2,
        Radians => f64::to_radians,
        Rcp => f64::recip,
        Round => libm::rint,
        Rsqrt => |x| libm::sqrt(x).recip(),
        Saturate => |x| x.clamp(0.0, 1.0),
        Sin => libm::sin,
        Sinh => libm::sinh,
        Sqrt => libm::sqrt,
        Tan => libm::tan,
        Tanh => libm::tanh,
        Trunc => libm::trunc,
        _ => return None,
    })
}
