//! Operations on floats. Functions are computed in doubles and then rounded, which is closer than Direct3D demands.

use super::Call;
use crate::interpreter::Result;
use crate::interpreter::arithmetic::{cast, combine};
use crate::interpreter::value::{Scalar, ScalarType, Value, round_to_half};

const LARGEST_HALF: f64 = 65504.0;

pub fn evaluate(call: &Call, operands: &[Scalar]) -> Result<Option<Value>> {
    let result = match (call.name, operands) {
        ("FAbs", &[x]) => Scalar::new(x.ty, x.bits & x.ty.mask() >> 1),
        ("FMin", &[a, b]) => combine("fmin", a, b)?,
        ("FMax", &[a, b]) => combine("fmax", a, b)?,
        // A driver may fuse `FMad` and the dot products. Only `Fma` must be fused.
        ("FMad", &[a, b, c]) => combine("fadd", combine("fmul", a, b)?, c)?,
        ("Fma", &[a, b, c]) => Scalar::from_float(a.ty, a.float().mul_add(b.float(), c.float())),
        ("Dot2" | "Dot3" | "Dot4", _) => dot(operands)?,
        ("Dot2AddHalf", &[sum, ref halves @ ..]) => {
            let widened: Result<Vec<_>> = halves.iter().map(|&half| cast("fpext", half, sum.ty)).collect();
            combine("fadd", sum, dot(&widened?)?)?
        }
        ("IsNaN", &[x]) => Scalar::boolean(x.float().is_nan()),
        ("IsInf", &[x]) => Scalar::boolean(x.float().is_infinite()),
        ("IsFinite", &[x]) => Scalar::boolean(x.float().is_finite()),
        ("IsNormal", &[x]) => {
            let least_normal = if x.ty == ScalarType::F16 { 2f64.powi(-14) } else { f32::MIN_POSITIVE.into() };
            Scalar::boolean(x.float().is_finite() && x.float().abs() >= least_normal)
        }
        ("LegacyF32ToF16", &[x]) => Scalar::new(ScalarType::I32, half_towards_zero(x.float()).bits),
        ("LegacyF16ToF32", &[x]) => {
            return Ok(Some(cast("fpext", cast("trunc", x, ScalarType::F16)?, ScalarType::F32)?.into()));
        }
        ("MakeDouble", &[low, high]) => {
            let undefined = high.undefined << 32 | low.undefined;
            return Ok(Some(Scalar::partly_defined(ScalarType::F64, high.bits << 32 | low.bits, undefined).into()));
        }
        ("SplitDouble", &[x]) => {
            let word = |shift: u32| Scalar::partly_defined(ScalarType::I32, x.bits >> shift, x.undefined >> shift);
            return Ok(Some(Value::aggregate([word(0), word(32)])));
        }
        (name, &[x]) if name.starts_with("Bitcast") => {
            return Ok(Some(cast("bitcast", x, call.result_type()?)?.into()));
        }
        (name, &[x]) => match function(name) {
            Some(function) => Scalar::from_float(x.ty, function(x.float())),
            None => return Ok(None),
        },
        _ => return Ok(None),
    };
    Ok(Some(result.computed_from(operands).into()))
}

fn function(name: &str) -> Option<fn(f64) -> f64> {
    Some(match name {
        "Saturate" => |x| if x > 0.0 { x.min(1.0) } else { 0.0 },
        "Cos" => f64::cos,
        "Sin" => f64::sin,
        "Tan" => f64::tan,
        "Acos" => f64::acos,
        "Asin" => f64::asin,
        "Atan" => f64::atan,
        "Hcos" => f64::cosh,
        "Hsin" => f64::sinh,
        "Htan" => f64::tanh,
        "Exp" => f64::exp2,
        "Log" => f64::log2,
        "Frc" => |x| x - x.floor(),
        "Sqrt" => f64::sqrt,
        "Rsqrt" => |x| 1.0 / x.sqrt(),
        "Round_ne" => f64::round_ties_even,
        "Round_ni" => f64::floor,
        "Round_pi" => f64::ceil,
        "Round_z" => f64::trunc,
        _ => return None,
    })
}

/// `operands` holds one vector and then the other.
fn dot(operands: &[Scalar]) -> Result<Scalar> {
    let (left, right) = operands.split_at(operands.len() / 2);
    let mut sum = combine("fmul", left[0], right[0])?;
    for (&a, &b) in left.iter().zip(right).skip(1) {
        sum = combine("fadd", sum, combine("fmul", a, b)?)?;
    }
    Ok(sum)
}

/// Direct3D's `f32tof16` rounds towards zero, so no finite number becomes infinite.
fn half_towards_zero(number: f64) -> Scalar {
    let bounded = if number.is_finite() { number.clamp(-LARGEST_HALF, LARGEST_HALF) } else { number };
    Scalar::from_float(ScalarType::F16, round_to_half(bounded, f64::trunc))
}
