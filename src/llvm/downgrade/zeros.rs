//! The constants that the older forms of `freeze` and `fneg` need.

use crate::diagnostic::{Limits, Result};
use crate::llvm::{ConstId, ConstKind, FloatKind, Module, Type, TypeId};

pub(super) fn zero(target: &mut Module, ty: TypeId) -> ConstId {
    let kind = match target[ty] {
        Type::Int(_) => ConstKind::Int(0),
        Type::Float(_) => ConstKind::Float(0),
        _ => ConstKind::Zero,
    };
    target.constants.intern(ty, kind)
}

/// Subtracting from it negates, zeros included.
pub(super) fn negative_zero(target: &mut Module, ty: TypeId) -> Result<ConstId> {
    let kind = match target[ty] {
        Type::Float(kind) if kind.bits() <= 64 => ConstKind::Float(1 << (kind.bits() - 1)),
        // It is the sum of two doubles, of which the first has the sign.
        Type::Float(FloatKind::PpcFp128) => ConstKind::Wide(target.constants.words.intern(&[1 << 63, 0])),
        Type::Float(kind) => ConstKind::Wide(target.constants.words.intern(&[0, 1 << (kind.bits() - 65)])),
        Type::Vector { element, len } => {
            Limits::default().check_scalars(len.into())?;
            let lane = negative_zero(target, element)?;
            return Ok(target.aggregate(ty, &vec![lane; len as usize]));
        }
        _ => return Ok(zero(target, ty)),
    };
    Ok(target.constants.intern(ty, kind))
}
