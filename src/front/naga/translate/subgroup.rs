//! Subgroup and quad operations.

use naga::{BallotFindBitOrder, CollectiveOperation, Direction, GatherMode, ScalarKind, SubgroupOperation};

use super::{Context, Expr, Lanes, malformed, unsupported};
use crate::diagnostic::Result;
use crate::dxil::{Op, QuadOpKind, SignedOpKind, WaveBitOpKind, WaveOpKind};
use crate::front::common::value::results;
use crate::front::common::wave::{self, Reduction};
use crate::shader::{BinaryOp, Ty, Value};

pub(super) fn ballot(cx: &mut Context, predicate: Option<Expr>, result: Expr) -> Result<()> {
    cx.flow.note_wave_operation();
    let vote = predicate.map(|predicate| cx.single(predicate)).transpose()?.unwrap_or(cx.b.bool(true));
    let ballot = cx.b.op(Op::WaveActiveBallot, Ty::Void, &[vote]);
    let words = results::<4>(&mut cx.b, ballot);
    cx.define_as(result, &words);
    Ok(())
}

pub(super) fn gather_lanes(cx: &mut Context, mode: GatherMode, argument: Expr, result: Expr) -> Result<()> {
    let (op, extra) = match mode {
        GatherMode::BroadcastFirst => (Op::WaveReadLaneFirst, None),
        GatherMode::Broadcast(lane) | GatherMode::Shuffle(lane) => (Op::WaveReadLaneAt, Some(cx.word(lane)?)),
        GatherMode::ShuffleDown(by) => (Op::WaveReadLaneAt, Some(relative_lane(cx, BinaryOp::Add, by)?)),
        GatherMode::ShuffleUp(by) => (Op::WaveReadLaneAt, Some(relative_lane(cx, BinaryOp::Sub, by)?)),
        GatherMode::ShuffleXor(by) => (Op::WaveReadLaneAt, Some(relative_lane(cx, BinaryOp::Xor, by)?)),
        GatherMode::QuadBroadcast(lane) => (Op::QuadReadLaneAt, Some(cx.word(lane)?)),
        GatherMode::QuadSwap(direction) => {
            let across = match direction {
                Direction::X => QuadOpKind::ReadAcrossX,
                Direction::Y => QuadOpKind::ReadAcrossY,
                Direction::Diagonal => QuadOpKind::ReadAcrossDiagonal,
            };
            (Op::QuadOp, Some(cx.b.i8(across.code())))
        }
    };
    let mut lanes = Lanes::new();
    cx.flow.note_wave_operation();
    cx.each(argument, &mut lanes, |b, value| wave::apply(b, op, value, extra.as_slice()))?;
    cx.define_as(result, &lanes);
    Ok(())
}

fn relative_lane(cx: &mut Context, op: BinaryOp, by: Expr) -> Result<Value> {
    let own = cx.b.op(Op::WaveGetLaneIndex, Ty::Void, &[]);
    let by = cx.word(by)?;
    Ok(cx.b.binary(op, own, by))
}

pub(super) fn combine_lanes(
    cx: &mut Context,
    op: SubgroupOperation,
    over: CollectiveOperation,
    argument: Expr,
    result: Expr,
) -> Result<()> {
    use SubgroupOperation::*;
    // `wgsl` spells `subgroupElect` as this scan, which naga's validator does not allow.
    if (over, op) == (CollectiveOperation::ExclusiveScan, All) {
        cx.flow.note_wave_operation();
        let is_first = cx.b.op(Op::WaveIsFirstLane, Ty::Void, &[]);
        cx.define_as(result, &[is_first]);
        return Ok(());
    }
    let kind = cx.scalar_of(argument)?.kind;
    let sign = if kind == ScalarKind::Uint { SignedOpKind::Unsigned } else { SignedOpKind::Signed };
    let reduction = match (over == CollectiveOperation::Reduce, op) {
        (true, All) => Reduction::All,
        (true, Any) => Reduction::Any,
        (true, And) => Reduction::Bits(WaveBitOpKind::And),
        (true, Or) => Reduction::Bits(WaveBitOpKind::Or),
        (true, Xor) => Reduction::Bits(WaveBitOpKind::Xor),
        (true, Add) => Reduction::Arithmetic(WaveOpKind::Sum, sign),
        (true, Mul) => Reduction::Arithmetic(WaveOpKind::Product, sign),
        (true, Min) => Reduction::Arithmetic(WaveOpKind::Min, sign),
        (true, Max) => Reduction::Arithmetic(WaveOpKind::Max, sign),
        (false, Add) => Reduction::Prefix(WaveOpKind::Sum, sign),
        (false, Mul) => Reduction::Prefix(WaveOpKind::Product, sign),
        (false, _) => return Err(unsupported("a scan that is neither a sum nor a product")),
    };
    let mut lanes = Lanes::new();
    cx.flow.note_wave_operation();
    cx.each(argument, &mut lanes, |b, value| wave::reduce(b, reduction, value))?;
    if over == CollectiveOperation::InclusiveScan {
        let [sum, product] =
            if kind == ScalarKind::Float { [BinaryOp::FAdd, BinaryOp::FMul] } else { [BinaryOp::Add, BinaryOp::Mul] };
        for (before, own) in lanes.iter_mut().zip(cx.lanes(argument)?) {
            *before = cx.b.binary(if op == Add { sum } else { product }, *before, own);
        }
    }
    cx.define_as(result, &lanes);
    Ok(())
}

pub(super) fn find_ballot_bit(cx: &mut Context, order: BallotFindBitOrder, ballot: Expr, result: Expr) -> Result<()> {
    let words = cx.lanes(ballot)?[..].try_into().map_err(|_| malformed())?;
    let found = wave::find_ballot_bit(&mut cx.b, words, order == BallotFindBitOrder::Lsb);
    cx.define_as(result, &[found]);
    Ok(())
}
