//! LLVM's operators and scalar types as the shader's.

use crate::codes::same_variant;
use crate::dxil::AtomicBinOp;
use crate::llvm::{self, RmwOp, TypeId};
use crate::shader::expand::Update;
use crate::shader::{BinaryOp, CastOp, FloatPredicate, IntPredicate, Ty};

pub(super) fn binary(op: llvm::BinaryOp) -> BinaryOp {
    use llvm::BinaryOp as Given;
    same_variant!(op, Given => BinaryOp: Add Sub Mul UDiv SDiv URem SRem Shl LShr AShr And Or Xor FAdd FSub FMul FDiv FRem)
}

/// `None` for a cast of pointers.
pub(super) fn cast(op: llvm::CastOp) -> Option<CastOp> {
    use llvm::CastOp as Given;
    Some(same_variant!(op, Given => CastOp: Trunc ZExt SExt FpToUi FpToSi UiToFp SiToFp FpTrunc FpExt Bitcast;
        Given::PtrToInt | Given::IntToPtr | Given::AddrSpaceCast => return None
    ))
}

pub(super) fn int_predicate(predicate: llvm::IntPredicate) -> IntPredicate {
    use llvm::IntPredicate as Given;
    same_variant!(predicate, Given => IntPredicate: Eq Ne Ugt Uge Ult Ule Sgt Sge Slt Sle)
}

pub(super) fn float_predicate(predicate: llvm::FloatPredicate) -> FloatPredicate {
    use llvm::FloatPredicate as Given;
    same_variant!(predicate, Given => FloatPredicate: False Oeq Ogt Oge Olt Ole One Ord Uno Ueq Ugt Uge Ult Ule Une True)
}

pub(super) fn update(op: RmwOp) -> Update {
    same_variant!(op, RmwOp => Update: Sub Nand FAdd FSub FMax FMin FMaximum FMinimum UIncWrap UDecWrap USubCond USubSat;
        RmwOp::Xchg => Update::Native(AtomicBinOp::Exchange),
        RmwOp::Add => Update::Native(AtomicBinOp::Add),
        RmwOp::And => Update::Native(AtomicBinOp::And),
        RmwOp::Or => Update::Native(AtomicBinOp::Or),
        RmwOp::Xor => Update::Native(AtomicBinOp::Xor),
        RmwOp::Max => Update::Native(AtomicBinOp::IMax),
        RmwOp::Min => Update::Native(AtomicBinOp::IMin),
        RmwOp::UMax => Update::Native(AtomicBinOp::UMax),
        RmwOp::UMin => Update::Native(AtomicBinOp::UMin),
    )
}

/// The scalar that DXIL has for a type, in values as well as in memory.
pub(super) fn scalar(ty: TypeId) -> Option<Ty> {
    Some(same_variant!(ty, TypeId => Ty: I1 I16 I32 I64;
        TypeId::HALF => Ty::F16,
        TypeId::FLOAT => Ty::F32,
        TypeId::DOUBLE => Ty::F64,
        _ => return None,
    ))
}
