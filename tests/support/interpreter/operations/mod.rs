//! The `dx.op` calls that every stage has. Each file serves one family, and answers `None` for the others.

mod buffers;
mod floats;
mod handles;
mod integers;
mod lanes;

pub use lanes::Lanes;

use super::module::{Entry, Type};
use super::resources::Resources;
use super::value::{Scalar, ScalarType, Value};
use super::{Result, vector};

/// An operation as one lane calls it.
pub struct Call<'a> {
    pub name: &'a str,
    pub returns: &'a Type,
    /// Those after the opcode.
    pub arguments: Vec<Value>,
    pub lane: usize,
}

impl Call<'_> {
    pub fn scalar(&self, index: usize) -> Result<Scalar> {
        self.arguments[index].scalar()
    }

    /// The one of `choices` that an argument picks by its number.
    pub fn choice<T: Copy>(&self, index: usize, choices: &[T]) -> Result<T> {
        let number = self.scalar(index)?.defined("a mode")?;
        choices.get(number as usize).copied().ok_or_else(|| format!("`{}` has no mode {number}", self.name))
    }

    /// The type of the result, or of its first member.
    fn result_type(&self) -> Result<ScalarType> {
        match self.returns.part(0).unwrap_or(self.returns) {
            Type::Scalar(ty) => Ok(*ty),
            other => Err(format!("expected a scalar result, found {other:?}")),
        }
    }
}

pub fn evaluate(call: &Call, lanes: &Lanes, entry: &Entry, resources: &mut Resources) -> Result<Value> {
    if let Some(value) = handles::evaluate(call, entry)? {
        return Ok(value);
    }
    if let Some(value) = vector::operation(call, lanes, |call, lanes| evaluate(call, lanes, entry, resources))? {
        return Ok(value);
    }
    if let Some(value) = buffers::evaluate(call, entry, resources)? {
        return Ok(value);
    }
    if let Some(value) = lanes::evaluate(call, lanes)? {
        return Ok(value);
    }
    // What is left is arithmetic, which takes only scalars.
    if let Ok(operands) = call.arguments.iter().map(Value::scalar).collect::<Result<Vec<_>>>() {
        if let Some(value) = integers::evaluate(call, &operands)? {
            return Ok(value);
        }
        if let Some(value) = floats::evaluate(call, &operands)? {
            return Ok(value);
        }
    }
    Err(format!("unknown operation `{}`", call.name))
}

/// For a barrier, whether it waits for the group. It need do no more, since every store is seen by all at once.
pub fn barrier(call: &Call) -> Result<Option<bool>> {
    let flags = match call.name {
        "Barrier" => call.scalar(0)?,
        "BarrierByMemoryType" | "BarrierByMemoryHandle" | "BarrierByNodeRecordHandle" => call.scalar(1)?,
        _ => return Ok(None),
    };
    Ok(Some(flags.bits & 1 == 1))
}
