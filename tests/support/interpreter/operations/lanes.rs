//! Operations that see other lanes: those of waves and quads, and derivatives. A lane that is not active reads as
//! undefined.

use super::Call;
use crate::interpreter::Result;
use crate::interpreter::arithmetic::{combine, compare};
use crate::interpreter::value::{Scalar, ScalarType, Value};

/// The lanes that make one call together.
pub struct Lanes<'a> {
    /// In the order of the lanes.
    pub calls: &'a [Call<'a>],
    pub wave_size: usize,
}

impl Lanes<'_> {
    /// The first argument of each active lane that `includes` picks.
    fn values(&self, includes: impl Fn(usize) -> bool) -> Result<Vec<Scalar>> {
        self.calls.iter().filter(|call| includes(call.lane)).map(|call| call.scalar(0)).collect()
    }

    /// The first argument in one lane.
    fn value_at(&self, lane: usize) -> Result<Scalar> {
        match self.calls.iter().find(|call| call.lane == lane) {
            Some(call) => call.scalar(0),
            None => Ok(Scalar::undefined(self.calls[0].scalar(0)?.ty)),
        }
    }

    /// Four words with a bit for each active lane whose first argument passes `test`.
    fn ballot(&self, test: impl Fn(Scalar) -> bool) -> Result<Value> {
        let values = self.values(|_| true)?;
        let passing = self.calls.iter().zip(&values).filter(|(_, value)| test(**value));
        let mask: u128 = passing.map(|(call, _)| 1 << call.lane).sum();
        Ok(Value::aggregate([0, 32, 64, 96].map(|shift| Scalar::word((mask >> shift) as u32).computed_from(&values))))
    }
}

pub fn evaluate(call: &Call, lanes: &Lanes) -> Result<Option<Value>> {
    let lane = call.lane;
    let all = || lanes.values(|_| true);
    let earlier = || lanes.values(|other| other < lane);
    let in_quad = |corner: usize| lanes.value_at(lane & !3 | corner);
    let difference = |to: usize, from: usize| combine("fsub", in_quad(to)?, in_quad(from)?);
    let result = match call.name {
        "WaveGetLaneIndex" => Scalar::word(lane as u32),
        "WaveGetLaneCount" => Scalar::word(lanes.wave_size as u32),
        "WaveIsFirstLane" => Scalar::boolean(lane == lanes.calls[0].lane),
        "WaveReadLaneFirst" => lanes.calls[0].scalar(0)?,
        "WaveReadLaneAt" => lanes.value_at(call.scalar(1)?.defined("a lane")? as usize)?,
        "WaveAnyTrue" => reduce("or", call, &all()?)?,
        "WaveAllTrue" => reduce("and", call, &all()?)?,
        "WaveActiveAllEqual" => {
            let values = all()?;
            let equal = if values[0].ty.is_float() { "oeq" } else { "eq" };
            let answers: Result<Vec<_>> = values.iter().map(|&value| compare(equal, value, values[0])).collect();
            reduce("and", call, &answers?)?
        }
        "WaveActiveBallot" => return lanes.ballot(|value| value.bits == 1).map(Some),
        "WaveMatch" => {
            let own = call.scalar(0)?;
            return lanes.ballot(|value| value == own).map(Some);
        }
        "WaveActiveOp" => reduce(arithmetic_operator(call)?, call, &all()?)?,
        "WavePrefixOp" => reduce(arithmetic_operator(call)?, call, &earlier()?)?,
        "WaveActiveBit" => reduce(call.choice(1, &["and", "or", "xor"])?, call, &all()?)?,
        "WaveAllBitCount" => count(&all()?),
        "WavePrefixBitCount" => count(&earlier()?),
        "WaveMultiPrefixBitCount" => count(&earlier_in_mask(call, lanes)?),
        "WaveMultiPrefixOp" => {
            let is_float = call.scalar(0)?.ty.is_float();
            let operators = if is_float { ["fadd", "", "", "", "fmul"] } else { ["add", "and", "or", "xor", "mul"] };
            reduce(call.choice(5, &operators)?, call, &earlier_in_mask(call, lanes)?)?
        }
        "QuadReadLaneAt" => in_quad(call.choice(1, &[0, 1, 2, 3])?)?,
        // Across x, across y, or across the diagonal.
        "QuadOp" => lanes.value_at(lane ^ call.choice(1, &[1, 2, 3])?)?,
        "QuadVote" => {
            let quad = [in_quad(0)?, in_quad(1)?, in_quad(2)?, in_quad(3)?];
            reduce(call.choice(1, &["or", "and"])?, call, &quad)?
        }
        "DerivCoarseX" => difference(1, 0)?,
        "DerivCoarseY" => difference(2, 0)?,
        "DerivFineX" => difference(lane & 2 | 1, lane & 2)?,
        "DerivFineY" => difference(lane & 1 | 2, lane & 1)?,
        _ => return Ok(None),
    };
    Ok(Some(result.into()))
}

/// The second argument picks sum, product, minimum or maximum, and the third says whether integers are unsigned.
fn arithmetic_operator(call: &Call) -> Result<&'static str> {
    let operators = if call.scalar(0)?.ty.is_float() {
        ["fadd", "fmul", "fmin", "fmax"]
    } else {
        call.choice(2, &[["add", "mul", "min", "max"], ["add", "mul", "umin", "umax"]])?
    };
    call.choice(1, &operators)
}

/// Combines `values` from the first on. A prefix operation has none in its first lane, and yields the identity.
fn reduce(operator: &str, call: &Call, values: &[Scalar]) -> Result<Scalar> {
    if let Some((&first, rest)) = values.split_first() {
        return rest.iter().try_fold(first, |result, &value| combine(operator, result, value));
    }
    let ty = call.result_type()?;
    Ok(match operator {
        "add" | "fadd" | "or" | "xor" => Scalar::new(ty, 0),
        "mul" => Scalar::new(ty, 1),
        "fmul" => Scalar::from_float(ty, 1.0),
        "and" => Scalar::new(ty, u64::MAX),
        _ => return Err(format!("there is no prefix operation `{operator}`")),
    })
}

fn count(conditions: &[Scalar]) -> Scalar {
    Scalar::new(ScalarType::I32, conditions.iter().map(|condition| condition.bits).sum()).computed_from(conditions)
}

/// The values of the earlier lanes that the four words after the first argument name.
fn earlier_in_mask(call: &Call, lanes: &Lanes) -> Result<Vec<Scalar>> {
    let mut mask = 0;
    for word in 0..4 {
        mask |= u128::from(call.scalar(1 + word)?.defined("a mask of lanes")?) << (32 * word);
    }
    lanes.values(|other| other < call.lane && mask >> other & 1 == 1)
}
