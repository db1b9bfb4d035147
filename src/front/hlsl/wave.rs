//! The intrinsics of waves and quads.

use super::math::Call;
use crate::dxil::{Op, QuadOpKind, QuadVoteOpKind, SignedOpKind, WaveBitOpKind, WaveMultiPrefixOpKind, WaveOpKind};
use crate::front::common::value::results;
use crate::front::common::wave;
use crate::hlsl::builtin::Intrinsic;
use crate::hlsl::tree::Class;
use crate::shader::{Builder, Ty, Value, Values, expand};

/// An intrinsic's operation, and the constant that says which of its kinds is meant.
fn describe(intrinsic: Intrinsic) -> Option<(Op, Option<u32>)> {
    use Intrinsic::*;
    let (op, kind) = match intrinsic {
        WaveActiveSum => (Op::WaveActiveOp, WaveOpKind::Sum.code()),
        WaveActiveProduct => (Op::WaveActiveOp, WaveOpKind::Product.code()),
        WaveActiveMin => (Op::WaveActiveOp, WaveOpKind::Min.code()),
        WaveActiveMax => (Op::WaveActiveOp, WaveOpKind::Max.code()),
        WaveActiveBitAnd => (Op::WaveActiveBit, WaveBitOpKind::And.code()),
        WaveActiveBitOr => (Op::WaveActiveBit, WaveBitOpKind::Or.code()),
        WaveActiveBitXor => (Op::WaveActiveBit, WaveBitOpKind::Xor.code()),
        WavePrefixSum => (Op::WavePrefixOp, WaveOpKind::Sum.code()),
        WavePrefixProduct => (Op::WavePrefixOp, WaveOpKind::Product.code()),
        WaveMultiPrefixSum => (Op::WaveMultiPrefixOp, WaveMultiPrefixOpKind::Sum.code()),
        WaveMultiPrefixProduct => (Op::WaveMultiPrefixOp, WaveMultiPrefixOpKind::Product.code()),
        WaveMultiPrefixBitAnd => (Op::WaveMultiPrefixOp, WaveMultiPrefixOpKind::And.code()),
        WaveMultiPrefixBitOr => (Op::WaveMultiPrefixOp, WaveMultiPrefixOpKind::Or.code()),
        WaveMultiPrefixBitXor => (Op::WaveMultiPrefixOp, WaveMultiPrefixOpKind::Xor.code()),
        QuadReadAcrossX => (Op::QuadOp, QuadOpKind::ReadAcrossX.code()),
        QuadReadAcrossY => (Op::QuadOp, QuadOpKind::ReadAcrossY.code()),
        QuadReadAcrossDiagonal => (Op::QuadOp, QuadOpKind::ReadAcrossDiagonal.code()),
        QuadAny => (Op::QuadVote, QuadVoteOpKind::Any.code()),
        QuadAll => (Op::QuadVote, QuadVoteOpKind::All.code()),
        _ => {
            let op = match intrinsic {
                WaveIsFirstLane => Op::WaveIsFirstLane,
                WaveGetLaneIndex => Op::WaveGetLaneIndex,
                WaveGetLaneCount => Op::WaveGetLaneCount,
                WaveActiveAnyTrue => Op::WaveAnyTrue,
                WaveActiveAllTrue => Op::WaveAllTrue,
                WaveActiveAllEqual => Op::WaveActiveAllEqual,
                WaveActiveBallot => Op::WaveActiveBallot,
                WaveActiveCountBits => Op::WaveAllBitCount,
                WavePrefixCountBits => Op::WavePrefixBitCount,
                WaveMultiPrefixCountBits => Op::WaveMultiPrefixBitCount,
                WaveMatch => Op::WaveMatch,
                WaveReadLaneAt => Op::WaveReadLaneAt,
                WaveReadLaneFirst => Op::WaveReadLaneFirst,
                QuadReadLaneAt => Op::QuadReadLaneAt,
                _ => return None,
            };
            return Some((op, None));
        }
    };
    Some((op, Some(kind)))
}

/// `None` for an intrinsic of another kind.
pub(super) fn operation(b: &mut Builder, intrinsic: Intrinsic, call: &Call) -> Option<Values> {
    let (op, kind) = describe(intrinsic)?;
    let Some((subjects, others)) = call.values.split_first() else {
        return Some(Values::from_elem(b.op(op, Ty::Void, &[]), 1));
    };
    // After each component come the other arguments, the kind, and perhaps whether the numbers are signed.
    let mut rest: Values = others.iter().flatten().copied().collect();
    rest.extend(kind.map(|kind| b.i8(kind)));
    if 1 + rest.len() < op.params().len() {
        let is_unsigned = call.first.scalar.class() == Class::Unsigned;
        rest.push(b.i8(if is_unsigned { SignedOpKind::Unsigned } else { SignedOpKind::Signed }.code()));
    }
    let each = |&subject: &Value| match op {
        Op::QuadVote => expand::operation(b, op, Ty::I1, &[subject, rest[0]]),
        _ => wave::apply(b, op, subject, &rest),
    };
    let values: Values = subjects.iter().map(each).collect();
    if !matches!(op, Op::WaveActiveBallot | Op::WaveMatch) {
        return Some(values);
    }
    // Two vectors match where all their components do.
    let masks: Vec<_> = values.into_iter().map(|mask| Values::from_slice(&results::<4>(b, mask))).collect();
    masks.into_iter().reduce(|so_far, next| so_far.into_iter().zip(next).map(|(x, y)| b.and(x, y)).collect())
}
