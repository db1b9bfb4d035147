//! The shader's scalar types, numbers and operators as LLVM's.

use crate::codes::same_variant;
use crate::dxil::AtomicBinOp;
use crate::llvm::{self, ConstKind, Predicate, RmwOp, TypeId};
use crate::shader::{BinaryOp, CastOp, FloatPredicate, IntPredicate, Ty};

/// An operation's several results have a struct of their own, which its declaration gives. So has a hit object.
pub(super) fn ty(ty: Ty) -> TypeId {
    same_variant!(ty, Ty => TypeId: I1 I8 I16 I32 I64;
        Ty::F16 => TypeId::HALF,
        Ty::F32 => TypeId::FLOAT,
        Ty::F64 => TypeId::DOUBLE,
        Ty::Void | Ty::HitObject | Ty::Several => TypeId::VOID,
    )
}

pub(super) fn number(ty: Ty, bits: u64) -> ConstKind {
    if ty.is_float() { ConstKind::Float(bits) } else { ConstKind::Int(bits) }
}

pub(super) fn binary(op: BinaryOp) -> llvm::BinaryOp {
    use llvm::BinaryOp as Spelt;
    same_variant!(op, BinaryOp => Spelt: Add Sub Mul UDiv SDiv URem SRem Shl LShr AShr And Or Xor FAdd FSub FMul FDiv FRem)
}

pub(super) fn cast(op: CastOp) -> llvm::CastOp {
    use llvm::CastOp as Spelt;
    same_variant!(op, CastOp => Spelt: Trunc ZExt SExt FpToUi FpToSi UiToFp SiToFp FpTrunc FpExt Bitcast)
}

pub(super) fn int_predicate(predicate: IntPredicate) -> Predicate {
    use llvm::IntPredicate as Spelt;
    Predicate::Int(same_variant!(predicate, IntPredicate => Spelt: Eq Ne Ugt Uge Ult Ule Sgt Sge Slt Sle))
}

pub(super) fn float_predicate(predicate: FloatPredicate) -> Predicate {
    use llvm::FloatPredicate as Spelt;
    Predicate::Float(
        same_variant!(predicate, FloatPredicate => Spelt: False Oeq Ogt Oge Olt Ole One Ord Uno Ueq Ugt Uge Ult Ule Une True),
    )
}

pub(super) fn atomic(op: AtomicBinOp) -> RmwOp {
    same_variant!(op, AtomicBinOp => RmwOp: Add And Or Xor UMin UMax;
        AtomicBinOp::IMin => RmwOp::Min,
        AtomicBinOp::IMax => RmwOp::Max,
        AtomicBinOp::Exchange => RmwOp::Xchg,
    )
}
