//! The built-in functions of floats. Each step is rounded to the type, and none uses the host's mathematics library.

use std::cell::Cell;

use naga::MathFunction::{self, *};
use smallvec::{SmallVec, smallvec};

use super::{Lanes, Operand, Outcome, from_float, not_constant};
use crate::wgsl::types::Scalar;

type Floats = SmallVec<[f64; 16]>;

/// Arithmetic in one type. It remembers a step that was not finite, since a later one could hide that.
pub(super) struct Arithmetic {
    scalar: Scalar,
    failed: Cell<Option<f64>>,
}

impl Arithmetic {
    pub fn new(scalar: Scalar) -> Self {
        Self { scalar, failed: Cell::new(None) }
    }

    fn round(&self, exact: f64) -> f64 {
        let rounded = self.scalar.round(exact);
        if !rounded.is_finite() && self.failed.get().is_none() {
            self.failed.set(Some(exact));
        }
        rounded
    }

    pub fn sum_of_products(&self, pairs: impl Iterator<Item = (f64, f64)>) -> f64 {
        pairs.map(|(x, y)| self.round(x * y)).reduce(|sum, product| self.round(sum + product)).unwrap_or(0.0)
    }

    pub fn finish(&self, results: impl Iterator<Item = f64>) -> Outcome {
        let lanes: Lanes = results.map(|result| self.round(result).to_bits()).collect();
        self.failed.get().map_or(Ok(0), |exact| from_float(self.scalar, exact))?;
        Ok(lanes)
    }

    fn dot(&self, x: &[f64], y: &[f64]) -> f64 {
        self.sum_of_products(x.iter().copied().zip(y.iter().copied()))
    }

    fn length(&self, x: &[f64]) -> f64 {
        if let [only] = x { only.abs() } else { self.round(libm::sqrt(self.dot(x, x))) }
    }

    /// `x * scale - y * other_scale`, for each component.
    fn difference(&self, x: &[f64], scale: f64, y: &[f64], other_scale: f64) -> Floats {
        x.iter().zip(y).map(|(&x, &y)| self.sum_of_products([(x, scale), (-y, other_scale)].into_iter())).collect()
    }

    /// Expands along the first column.
    fn determinant(&self, matrix: &[f64], side: usize) -> f64 {
        if side == 1 {
            return matrix[0];
        }
        self.sum_of_products((0..side).map(|row| {
            let minor: Floats = (side..side * side).filter(|at| at % side != row).map(|at| matrix[at]).collect();
            (if row % 2 == 0 { matrix[row] } else { -matrix[row] }, self.determinant(&minor, side - 1))
        }))
    }

    fn refract(&self, incident: &[f64], normal: &[f64], ratio: f64) -> Floats {
        let cosine = self.dot(normal, incident);
        let sine_squared = self.round(1.0 - self.round(cosine * cosine));
        let k = self.round(1.0 - self.round(self.round(ratio * ratio) * sine_squared));
        if k < 0.0 {
            return smallvec![0.0; incident.len()];
        }
        let bend = self.round(self.round(ratio * cosine) + self.round(libm::sqrt(k)));
        self.difference(incident, ratio, normal, bend)
    }

    /// `None` if the function works on each component alone.
    fn across_lanes(&self, function: MathFunction, rows: usize, [x, y, z]: [&[f64]; 3]) -> Option<Floats> {
        Some(match function {
            Dot => smallvec![self.dot(x, y)],
            Length => smallvec![self.length(x)],
            Distance => smallvec![self.length(&self.difference(x, 1.0, y, 1.0))],
            Normalize => {
                let length = self.length(x);
                x.iter().map(|x| x / length).collect()
            }
            Cross => [(1, 2), (2, 0), (0, 1)].iter().map(|&(i, j)| self.dot(&[x[i], -x[j]], &[y[j], y[i]])).collect(),
            FaceForward if self.dot(y, z) < 0.0 => x.into(),
            FaceForward => x.iter().map(|x| -x).collect(),
            Reflect => self.difference(x, 1.0, y, self.round(2.0 * self.dot(y, x))),
            Refract => self.refract(x, y, z[0]),
            Determinant => smallvec![self.determinant(x, rows)],
            Transpose => (0..rows).flat_map(|row| x[row..].iter().step_by(rows).copied()).collect(),
            Modf => x.iter().map(|x| x - x.trunc()).chain(x.iter().map(|x| x.trunc())).collect(),
            _ => return None,
        })
    }

    fn in_lane(&self, function: MathFunction, [x, y, z]: [f64; 3]) -> Outcome<f64> {
        Ok(match function {
            Abs => x.abs(),
            Sign => f64::from(i8::from(x > 0.0) - i8::from(x < 0.0)),
            Min => x.min(y),
            Max => x.max(y),
            Clamp if y > z => return Err(format!("the lower bound {y} is above the upper bound {z}")),
            Clamp => x.max(y).min(z),
            Saturate => x.clamp(0.0, 1.0),
            Ceil => x.ceil(),
            Floor => x.floor(),
            Round => x.round_ties_even(),
            Trunc => x.trunc(),
            Fract => x - x.floor(),
            Radians => x.to_radians(),
            Degrees => x.to_degrees(),
            InverseSqrt => 1.0 / libm::sqrt(x),
            Atan2 => libm::atan2(x, y),
            Pow if x < 0.0 => f64::NAN,
            Pow => libm::pow(x, y),
            Step => f64::from(u8::from(x <= y)),
            Fma => libm::fma(x, y, z),
            Mix => self.dot(&[x, y], &[self.round(1.0 - z), z]),
            SmoothStep => {
                let t = self.round(self.round(z - x) / self.round(y - x)).clamp(0.0, 1.0);
                self.round(t * t) * self.round(3.0 - 2.0 * t)
            }
            QuantizeToF16 => f64::from_bits(from_float(Scalar::F16, x)?),
            _ => elementary(function).ok_or_else(not_constant)?(x),
        })
    }
}

fn elementary(function: MathFunction) -> Option<fn(f64) -> f64> {
    Some(match function {
        Sin => libm::sin,
        Cos => libm::cos,
        Tan => libm::tan,
        Asin => libm::asin,
        Acos => libm::acos,
        Atan => libm::atan,
        Sinh => libm::sinh,
        Cosh => libm::cosh,
        Tanh => libm::tanh,
        Asinh => libm::asinh,
        Acosh => libm::acosh,
        Atanh => libm::atanh,
        Exp => libm::exp,
        Exp2 => libm::exp2,
        Log => libm::log,
        Log2 => libm::log2,
        Sqrt => libm::sqrt,
        _ => return None,
    })
}

pub(super) fn evaluate(function: MathFunction, arguments: &[Operand]) -> Outcome {
    let first = arguments[0];
    let lanes = 0..first.lanes.len();
    let arithmetic = Arithmetic::new(first.numbers.scalar);
    // A function ignores the arguments that it does not have.
    let operands = [0, 1, 2].map(|index| arguments.get(index).copied().unwrap_or(first));
    match function {
        Frexp => {
            let parts = || lanes.clone().map(|at| libm::frexp(first.float(at)));
            let exponents = parts().map(|(_, exponent)| i64::from(exponent) as u64);
            return Ok(parts().map(|(fraction, _)| fraction.to_bits()).chain(exponents).collect());
        }
        Ldexp => {
            let exponent = |at| operands[1].integer(at).clamp(-4096, 4096) as i32;
            return arithmetic.finish(lanes.map(|at| libm::scalbn(first.float(at), exponent(at))));
        }
        _ => {}
    }
    let [x, y, z] = operands.map(|operand| operand.lanes.iter().map(|&bits| f64::from_bits(bits)).collect::<Floats>());
    let results = match arithmetic.across_lanes(function, first.numbers.rows.into(), [&x, &y, &z]) {
        Some(results) => results,
        None => {
            let in_lane = |at| arithmetic.in_lane(function, operands.map(|operand| operand.float(at)));
            lanes.map(in_lane).collect::<Outcome<_>>()?
        }
    };
    arithmetic.finish(results.into_iter())
}
