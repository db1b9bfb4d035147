//! The native vectors of model 6.9. An instruction or operation on vectors is the scalar one, for each component.

use super::module::Type;
use super::operations::{Call, Lanes};
use super::value::{Scalar, Value};
use super::whole::scalars;
use super::{Result, arithmetic};

/// One component of a vector. Anything else stands for every component.
fn component(value: &Value, index: usize) -> Result<Value> {
    if let Value::Aggregate(_) = value { value.member(index).cloned() } else { Ok(value.clone()) }
}

/// `compute` of scalars, or of each component if the first operand is a vector.
pub fn each<const N: usize>(operands: [Value; N], compute: impl Fn([Scalar; N]) -> Result<Scalar>) -> Result<Value> {
    let at = |index| {
        let mut components = [Scalar::word(0); N];
        for (scalar, operand) in components.iter_mut().zip(&operands) {
            *scalar = component(operand, index)?.scalar()?;
        }
        compute(components)
    };
    match &operands[0] {
        Value::Aggregate(components) => {
            Ok(Value::aggregate((0..components.len()).map(at).collect::<Result<Vec<_>>>()?))
        }
        _ => at(0).map(Value::Scalar),
    }
}

/// The condition is one for all, or one for each component.
pub fn select([condition, if_true, if_false]: [Value; 3]) -> Result<Value> {
    if let Value::Scalar(Scalar { undefined: 0, bits, .. }) = condition {
        return Ok(if bits == 0 { if_false } else { if_true });
    }
    each([if_true, if_false, condition], |[if_true, if_false, condition]| match condition {
        Scalar { undefined: 0, bits, .. } => Ok(if bits == 0 { if_false } else { if_true }),
        _ => Ok(arithmetic::either(if_true, if_false)),
    })
}

/// `None` for a call without vectors. `scalar` runs such a call.
pub fn operation(
    call: &Call,
    lanes: &Lanes,
    mut scalar: impl FnMut(&Call, &Lanes) -> Result<Value>,
) -> Result<Option<Value>> {
    let Some(Value::Aggregate(components)) = call.arguments.first() else { return Ok(None) };
    let reduced = |operator, terms: Vec<Scalar>| {
        terms[1..].iter().try_fold(terms[0], |result, &term| arithmetic::combine(operator, result, term))
    };
    let mut by_component = |returns: &Type| {
        let run = |index| {
            let split = |call: &Call| {
                let arguments =
                    call.arguments.iter().map(|argument| component(argument, index)).collect::<Result<_>>()?;
                Ok(Call { name: lanes.calls[0].name, returns, arguments, lane: call.lane })
            };
            let calls = lanes.calls.iter().map(split).collect::<Result<Vec<_>>>()?;
            scalar(&split(call)?, &Lanes { calls: &calls, wave_size: lanes.wave_size })
        };
        (0..components.len()).map(run).collect::<Result<Vec<_>>>()
    };
    Ok(Some(match (call.name, call.returns) {
        ("VectorReduceAnd", _) => reduced("and", scalars(&call.arguments[0]))?.into(),
        ("VectorReduceOr", _) => reduced("or", scalars(&call.arguments[0]))?.into(),
        ("FDot", _) => {
            let factors = [call.arguments[0].clone(), call.arguments[1].clone()];
            reduced("fadd", scalars(&each(factors, |[x, y]| arithmetic::combine("fmul", x, y))?))?.into()
        }
        // Two lanes match where all their components do.
        ("WaveMatch", masks) => {
            let mut each_mask = by_component(masks)?.into_iter();
            let first = each_mask.next().ok_or("a vector is empty")?;
            each_mask.try_fold(first, |all, next| each([all, next], |[x, y]| arithmetic::combine("and", x, y)))?
        }
        (_, Type::Vector { element, .. }) => Value::Aggregate(by_component(element)?.into()),
        _ => return Ok(None),
    }))
}
