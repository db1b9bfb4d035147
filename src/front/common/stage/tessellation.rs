//! Turns the factors that a hull shader wishes for into those that the tessellator will use.

use crate::dxil::{Op, TessellatorPartitioning as Partitioning};
use crate::shader::{BinaryOp, Builder, FloatPredicate, Ty, Value, Values};

/// With odd partitioning, an inside factor below this gives no inner ring, which would show beside finer edges.
const FIRST_RING: f64 = 3.0;

/// How the factors of several edges give one for the inside.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reduction {
    Average,
    Greatest,
    Least,
}

/// A factor within the range of its partitioning.
#[derive(Clone, Copy)]
pub(crate) struct Factor {
    pub unrounded: Value,
    pub rounded: Value,
}

impl Factor {
    pub(crate) fn new(b: &mut Builder, wish: Value, partitioning: Partitioning) -> Self {
        let unrounded = match partitioning {
            Partitioning::FractionalEven => clamp(b, wish, 2.0, 64.0),
            Partitioning::FractionalOdd => clamp(b, wish, 1.0, 63.0),
            Partitioning::Integer | Partitioning::Pow2 | Partitioning::Undefined => clamp(b, wish, 1.0, 64.0),
        };
        let rounded = match partitioning {
            Partitioning::Integer => b.apply(Op::Round_pi, &[unrounded]),
            Partitioning::Pow2 => next_power_of_two(b, unrounded),
            _ => unrounded,
        };
        Self { unrounded, rounded }
    }
}

/// The inside factors: one for each of `scales`, which shares the `edges` equally with the others.
pub(crate) fn inside_factors(
    b: &mut Builder,
    edges: &[Value],
    scales: &[Value],
    reduction: Reduction,
    partitioning: Partitioning,
) -> Vec<Factor> {
    let edges: Values = edges.iter().map(|&edge| with(b, Op::FMax, edge, 1.0)).collect();
    let factor = |(edges, &scale): (&[Value], &Value)| {
        let scale = clamp(b, scale, 0.0, 1.0);
        let reduced = reduce(b, edges, reduction);
        let wish = b.fmul(reduced, scale);
        let factor = Factor::new(b, wish, partitioning);
        if partitioning != Partitioning::FractionalOdd {
            return factor;
        }
        let unscaled = if reduction == Reduction::Least { reduce(b, edges, Reduction::Average) } else { reduced };
        with_first_ring(b, factor.rounded, unscaled)
    };
    let mut factors: Vec<_> = edges.chunks(edges.len() / scales.len()).zip(scales).map(factor).collect();
    if let (&[u, v], Partitioning::FractionalOdd) = (&factors[..], partitioning) {
        let finer = b.apply(Op::FMax, &[u.rounded, v.rounded]);
        factors = [u, v].map(|axis| with_first_ring(b, axis.rounded, finer)).into();
    }
    factors
}

/// A fractional factor that gives no ring yields to `other`, as far as the first ring.
fn with_first_ring(b: &mut Builder, factor: Value, other: Value) -> Factor {
    let lacks_ring = b.fcmp_with(FloatPredicate::Olt, factor, FIRST_RING);
    let other = with(b, Op::FMin, other, FIRST_RING);
    let chosen = b.select(lacks_ring, other, factor);
    Factor { unrounded: chosen, rounded: chosen }
}

fn reduce(b: &mut Builder, edges: &[Value], reduction: Reduction) -> Value {
    let combined = combine(b, edges, reduction);
    let share = b.float(Ty::F32, 1.0 / edges.len() as f64);
    if reduction == Reduction::Average { b.fmul(combined, share) } else { combined }
}

/// In pairs, which decides how a sum is rounded.
fn combine(b: &mut Builder, edges: &[Value], reduction: Reduction) -> Value {
    if let &[only] = edges {
        return only;
    }
    let (first, second) = edges.split_at(edges.len().div_ceil(2));
    let [first, second] = [first, second].map(|half| combine(b, half, reduction));
    match reduction {
        Reduction::Average => b.fadd(first, second),
        Reduction::Greatest => b.apply(Op::FMax, &[first, second]),
        Reduction::Least => b.apply(Op::FMin, &[first, second]),
    }
}

/// Any bit of the mantissa carries into the exponent.
fn next_power_of_two(b: &mut Builder, positive: Value) -> Value {
    const MANTISSA: u64 = (1 << (f32::MANTISSA_DIGITS - 1)) - 1;
    let bits = b.bitcast(positive, Ty::I32);
    let carried = b.binary_with(BinaryOp::Add, bits, MANTISSA);
    let exponent = b.binary_with(BinaryOp::And, carried, !MANTISSA);
    b.bitcast(exponent, Ty::F32)
}

/// A NaN becomes `least`.
fn clamp(b: &mut Builder, value: Value, least: f64, most: f64) -> Value {
    let raised = with(b, Op::FMax, value, least);
    with(b, Op::FMin, raised, most)
}

fn with(b: &mut Builder, op: Op, value: Value, constant: f64) -> Value {
    let constant = b.float(Ty::F32, constant);
    b.apply(op, &[value, constant])
}
