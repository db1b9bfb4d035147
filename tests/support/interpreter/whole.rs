//! Instructions on whole vectors and structs, which libraries have where they meet the outside.

use super::Result;
use super::memory::Memory;
use super::module::{Operand, Type};
use super::value::{Pointer, Scalar, Value};

pub enum Whole {
    Load { pointer: Operand, ty: Type },
    Store { pointer: Operand, value: Operand, ty: Type },
    Extract { vector: Operand, index: Operand },
    Insert { vector: Operand, element: Operand, index: Operand },
    Shuffle { left: Operand, right: Operand, mask: Operand },
}

impl Whole {
    pub fn evaluate(&self, value: impl Fn(&Operand) -> Value, memory: &mut Memory) -> Result<Value> {
        let lane = |index: &Operand| Ok::<_, String>(value(index).scalar()?.defined("an address")? as usize);
        Ok(match self {
            Self::Load { pointer, ty } => load(memory, address(&value(pointer))?, ty)?,
            Self::Store { pointer, value: stored, ty } => {
                store(memory, address(&value(pointer))?, ty, &value(stored))?;
                Value::Nothing
            }
            Self::Extract { vector, index } => value(vector).member(lane(index)?)?.clone(),
            Self::Insert { vector, element, index } => {
                let mut lanes = scalars(&value(vector));
                *lanes.get_mut(lane(index)?).ok_or("a lane is out of range")? = value(element).scalar()?;
                Value::aggregate(lanes)
            }
            Self::Shuffle { left, right, mask } => {
                let lanes = [scalars(&value(left)), scalars(&value(right))].concat();
                let pick = |index: Scalar| lanes[index.bits as usize].computed_from(&[index]);
                Value::aggregate(scalars(&value(mask)).into_iter().map(pick))
            }
        })
    }
}

pub fn address(value: &Value) -> Result<Pointer> {
    match *value {
        Value::Pointer(pointer) => Ok(pointer),
        _ => Err("an undefined value is used as an address".into()),
    }
}

/// All the numbers in a value, in order.
pub fn scalars(value: &Value) -> Vec<Scalar> {
    match value {
        Value::Scalar(scalar) => vec![*scalar],
        Value::Aggregate(parts) => parts.iter().flat_map(scalars).collect(),
        _ => Vec::new(),
    }
}

/// The members or elements of a type.
pub fn parts(ty: &Type) -> impl Iterator<Item = &Type> {
    let count = match ty {
        Type::Array { length, .. } | Type::Vector { length, .. } => *length,
        _ => usize::MAX,
    };
    (0..count).map_while(|index| ty.part(index))
}

fn part_at(pointer: Pointer, ty: &Type, index: usize) -> Pointer {
    Pointer { offset: pointer.offset + ty.offset_of(index) as i64, ..pointer }
}

pub fn load(memory: &mut Memory, pointer: Pointer, ty: &Type) -> Result<Value> {
    if let Type::Scalar(scalar) = ty {
        return Ok(memory.load(pointer, *scalar)?.into());
    }
    let loaded = parts(ty).enumerate().map(|(index, part)| load(memory, part_at(pointer, ty, index), part));
    Ok(Value::Aggregate(loaded.collect::<Result<_>>()?))
}

pub fn store(memory: &mut Memory, pointer: Pointer, ty: &Type, value: &Value) -> Result<()> {
    if let Type::Scalar(_) = ty {
        return memory.store(pointer, value.scalar()?);
    }
    let mut parts = parts(ty).enumerate();
    parts.try_for_each(|(index, part)| store(memory, part_at(pointer, ty, index), part, value.member(index)?))
}
