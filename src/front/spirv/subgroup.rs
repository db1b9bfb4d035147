//! Subgroup and quad operations. A scan or a cluster that DXIL lacks becomes a loop over the lanes.

use super::context::{Context, Lanes, one};
use super::types::Numeric;
use super::{invalid, unsupported, wrong_type};
use crate::diagnostic::Result;
use crate::dxil::{Op, QuadOpKind, QuadVoteOpKind, SignedOpKind, WaveBitOpKind, WaveOpKind};
use crate::front::common::value::results;
use crate::front::common::wave::{self, Reduction};
use crate::shader::{BinaryOp, Builder, IntPredicate, Ty, Unroll, Value, expand};
use crate::spirv::grammar::{BuiltIn, GroupOperation};
use crate::spirv::{Instruction, Opcode};

/// `None` for an instruction of another family.
pub(super) fn operate(cx: &mut Context, inst: &Instruction) -> Result<Option<Lanes>> {
    use Opcode::*;
    // The scope comes first in the newer instructions, and is always the subgroup.
    let inst = match inst.op {
        SubgroupBallotKHR => inst.shifted(GroupNonUniformBallot, 0),
        SubgroupFirstInvocationKHR => inst.shifted(GroupNonUniformBroadcastFirst, 0),
        SubgroupReadInvocationKHR => inst.shifted(GroupNonUniformBroadcast, 0),
        SubgroupAllKHR => inst.shifted(GroupNonUniformAll, 0),
        SubgroupAnyKHR => inst.shifted(GroupNonUniformAny, 0),
        SubgroupAllEqualKHR => inst.shifted(GroupNonUniformAllEqual, 0),
        GroupNonUniformQuadAllKHR | GroupNonUniformQuadAnyKHR => *inst,
        op if op == GroupNonUniformRotateKHR || (GroupNonUniformElect..=GroupNonUniformQuadSwap).contains(&op) => {
            inst.shifted(op, 1)
        }
        _ => return Ok(None),
    };
    cx.wave_operations += 1;
    let lanes = match inst.op {
        GroupNonUniformElect => one(cx.b.op(Op::WaveIsFirstLane, Ty::Void, &[])),
        GroupNonUniformAll | GroupNonUniformAny | GroupNonUniformQuadAllKHR | GroupNonUniformQuadAnyKHR => {
            one(vote(cx, &inst)?)
        }
        GroupNonUniformAllEqual => {
            let (lanes, _) = cx.numbers(&inst, 0)?;
            let b = &mut cx.b;
            one(lanes.into_iter().fold(b.bool(true), |so_far, x| {
                let is_same = wave::apply(b, Op::WaveActiveAllEqual, x, &[]);
                b.and(so_far, is_same)
            }))
        }
        GroupNonUniformBallot => {
            let vote = cx.scalar(&inst, 0, Ty::I1)?;
            Lanes::from_slice(&ballot(&mut cx.b, vote))
        }
        op if (GroupNonUniformInverseBallot..=GroupNonUniformBallotFindMSB).contains(&op) => one(of_ballot(cx, &inst)?),
        op if (GroupNonUniformIAdd..=GroupNonUniformLogicalXor).contains(&op) => combine(cx, &inst)?,
        _ => exchange(cx, &inst)?,
    };
    Ok(Some(lanes))
}

fn vote(cx: &mut Context, inst: &Instruction) -> Result<Value> {
    let condition = cx.scalar(inst, 0, Ty::I1)?;
    let kind = match inst.op {
        Opcode::GroupNonUniformAll => return Ok(wave::reduce(&mut cx.b, Reduction::All, condition)),
        Opcode::GroupNonUniformAny => return Ok(wave::reduce(&mut cx.b, Reduction::Any, condition)),
        Opcode::GroupNonUniformQuadAllKHR => QuadVoteOpKind::All,
        _ => QuadVoteOpKind::Any,
    };
    let kind = cx.b.i8(kind.code());
    Ok(expand::operation(&mut cx.b, Op::QuadVote, Ty::I1, &[condition, kind]))
}

fn ballot(b: &mut Builder, vote: Value) -> [Value; 4] {
    let votes = b.op(Op::WaveActiveBallot, Ty::Void, &[vote]);
    results(b, votes)
}

fn own_lane(b: &mut Builder) -> Value {
    b.op(Op::WaveGetLaneIndex, Ty::Void, &[])
}

fn lane_count(b: &mut Builder) -> Value {
    b.op(Op::WaveGetLaneCount, Ty::Void, &[])
}

/// A ballot with the bits of the lanes below `end`.
fn lanes_below(b: &mut Builder, end: Value) -> [Value; 4] {
    [0, 32, 64, 96].map(|first| {
        let lowest = b.i32(1);
        let within = b.binary_with(BinaryOp::And, end, 31);
        let bit = b.shl(lowest, within);
        let some = b.sub(bit, lowest);
        let [none, all] = [0, u32::MAX].map(|word| b.i32(word));
        let is_before = b.icmp_with(IntPredicate::Ult, end, first);
        let is_past = b.icmp_with(IntPredicate::Uge, end, first + 32);
        let word = b.select(is_before, none, some);
        b.select(is_past, all, word)
    })
}

/// One of the five built-ins that compare each lane with this one.
pub(super) fn mask(b: &mut Builder, built_in: BuiltIn) -> [Value; 4] {
    let own = own_lane(b);
    let next = b.binary_with(BinaryOp::Add, own, 1);
    let [first, end] = match built_in {
        BuiltIn::SubgroupEqMask => [own, next],
        BuiltIn::SubgroupLtMask => return lanes_below(b, own),
        BuiltIn::SubgroupLeMask => return lanes_below(b, next),
        BuiltIn::SubgroupGeMask => [own, lane_count(b)],
        _ => [next, lane_count(b)],
    };
    let [before, all] = [first, end].map(|end| lanes_below(b, end));
    std::array::from_fn(|word| b.xor(all[word], before[word]))
}

fn has_bit(b: &mut Builder, words: &[Value], lane: Value) -> Value {
    let position = b.binary_with(BinaryOp::LShr, lane, 5);
    let word = b.select_among(position, words);
    let shifted = expand::masked_shift(b, BinaryOp::LShr, word, lane);
    let bit = b.binary_with(BinaryOp::And, shifted, 1);
    b.icmp_with(IntPredicate::Ne, bit, 0)
}

/// What is read from a ballot. Its bits past the last lane do not count.
fn of_ballot(cx: &mut Context, inst: &Instruction) -> Result<Value> {
    use Opcode::*;
    let is_count = inst.op == GroupNonUniformBallotBitCount;
    let words = cx.exactly(inst, is_count.into(), Ty::I32, 4)?;
    let counted = match inst.op {
        GroupNonUniformInverseBallot | GroupNonUniformBallotBitExtract => {
            let lane = if inst.op == GroupNonUniformInverseBallot { own_lane(&mut cx.b) } else { cx.word(inst, 1)? };
            return Ok(has_bit(&mut cx.b, &words, lane));
        }
        _ if is_count && inst.word(0)? == GroupOperation::InclusiveScan as u32 => {
            mask(&mut cx.b, BuiltIn::SubgroupLeMask)
        }
        _ if is_count && inst.word(0)? == GroupOperation::ExclusiveScan as u32 => {
            mask(&mut cx.b, BuiltIn::SubgroupLtMask)
        }
        _ => {
            let lanes = lane_count(&mut cx.b);
            lanes_below(&mut cx.b, lanes)
        }
    };
    let result = Some(cx.numeric(inst.ty)?).filter(|result| result.is_integer()).ok_or_else(wrong_type)?;
    let b = &mut cx.b;
    let words: [Value; 4] = std::array::from_fn(|word| b.and(words[word], counted[word]));
    let found = if is_count {
        words.into_iter().fold(b.i32(0), |sum, word| {
            let count = b.apply(Op::Countbits, &[word]);
            b.add(sum, count)
        })
    } else {
        wave::find_ballot_bit(b, words, inst.op == GroupNonUniformBallotFindLSB)
    };
    Ok(b.resize(found, result.ty, false))
}

/// The operations that give a lane the value of another.
fn exchange(cx: &mut Context, inst: &Instruction) -> Result<Lanes> {
    use Opcode::*;
    let (lanes, numeric) = cx.numbers(inst, 0)?;
    let (op, source) = match inst.op {
        GroupNonUniformBroadcastFirst => (Op::WaveReadLaneFirst, None),
        GroupNonUniformBroadcast | GroupNonUniformShuffle => (Op::WaveReadLaneAt, Some(cx.word(inst, 1)?)),
        GroupNonUniformQuadBroadcast => (Op::QuadReadLaneAt, Some(cx.word(inst, 1)?)),
        GroupNonUniformQuadSwap => {
            let across = QuadOpKind::from_code(cx.constant(inst, 1)?.into())
                .ok_or_else(|| invalid("a quad has three directions"))?;
            (Op::QuadOp, Some(cx.b.i8(across.code())))
        }
        _ => (Op::WaveReadLaneAt, Some(relative_lane(cx, inst)?)),
    };
    let b = &mut cx.b;
    let read = |x| {
        let held = b.reinterpret(x, numeric.ty.in_signature());
        let found = wave::apply(b, op, held, source.as_slice());
        b.reinterpret(found, numeric.ty)
    };
    Ok(lanes.into_iter().map(read).collect())
}

fn relative_lane(cx: &mut Context, inst: &Instruction) -> Result<Value> {
    let by = cx.word(inst, 1)?;
    let own = own_lane(&mut cx.b);
    Ok(match inst.op {
        Opcode::GroupNonUniformShuffleXor => cx.b.xor(own, by),
        Opcode::GroupNonUniformShuffleUp => cx.b.sub(own, by),
        Opcode::GroupNonUniformShuffleDown => cx.b.add(own, by),
        // A rotation stays within its cluster.
        _ => {
            let size = if inst.operands.len() > 2 { cx.word(inst, 2)? } else { lane_count(&mut cx.b) };
            let b = &mut cx.b;
            let last = b.binary_with(BinaryOp::Sub, size, 1);
            let moved = b.add(own, by);
            let changed = b.xor(moved, own);
            let within = b.and(changed, last);
            b.xor(own, within)
        }
    })
}

/// How two values become one.
#[derive(Clone, Copy)]
enum Operator {
    Arithmetic(WaveOpKind, SignedOpKind),
    Bits(WaveBitOpKind),
}

impl Operator {
    /// Also says whether it suits the type.
    fn of(op: Opcode, numeric: Numeric) -> (Self, bool) {
        use {Opcode::*, SignedOpKind::*, WaveOpKind::*};
        let operator = match op {
            GroupNonUniformIAdd | GroupNonUniformFAdd => Self::Arithmetic(Sum, Signed),
            GroupNonUniformIMul | GroupNonUniformFMul => Self::Arithmetic(Product, Signed),
            GroupNonUniformSMin | GroupNonUniformFMin => Self::Arithmetic(Min, Signed),
            GroupNonUniformSMax | GroupNonUniformFMax => Self::Arithmetic(Max, Signed),
            GroupNonUniformUMin => Self::Arithmetic(Min, Unsigned),
            GroupNonUniformUMax => Self::Arithmetic(Max, Unsigned),
            GroupNonUniformBitwiseAnd | GroupNonUniformLogicalAnd => Self::Bits(WaveBitOpKind::And),
            GroupNonUniformBitwiseOr | GroupNonUniformLogicalOr => Self::Bits(WaveBitOpKind::Or),
            _ => Self::Bits(WaveBitOpKind::Xor),
        };
        let fits = match op {
            GroupNonUniformFAdd | GroupNonUniformFMul | GroupNonUniformFMin | GroupNonUniformFMax => {
                numeric.ty.is_float()
            }
            GroupNonUniformLogicalAnd | GroupNonUniformLogicalOr | GroupNonUniformLogicalXor => numeric.ty == Ty::I1,
            _ => numeric.is_integer(),
        };
        (operator, fits)
    }

    fn apply(self, b: &mut Builder, x: Value, y: Value) -> Value {
        use {SignedOpKind::*, WaveOpKind::*};
        match (self, b.ty(x).is_float()) {
            (Self::Arithmetic(Sum, _), true) => b.fadd(x, y),
            (Self::Arithmetic(Sum, _), false) => b.add(x, y),
            (Self::Arithmetic(Product, _), true) => b.fmul(x, y),
            (Self::Arithmetic(Product, _), false) => b.mul(x, y),
            (Self::Arithmetic(kind, _), true) => b.apply(if kind == Min { Op::FMin } else { Op::FMax }, &[x, y]),
            (Self::Arithmetic(kind, Signed), _) => b.apply(if kind == Min { Op::IMin } else { Op::IMax }, &[x, y]),
            (Self::Arithmetic(kind, Unsigned), _) => b.apply(if kind == Min { Op::UMin } else { Op::UMax }, &[x, y]),
            (Self::Bits(WaveBitOpKind::And), _) => b.and(x, y),
            (Self::Bits(WaveBitOpKind::Or), _) => b.or(x, y),
            (Self::Bits(WaveBitOpKind::Xor), _) => b.xor(x, y),
        }
    }

    /// What changes no value of this type, held as `ty`.
    fn identity(self, b: &mut Builder, numeric: Numeric, ty: Ty) -> Value {
        use WaveOpKind::*;
        let (float, bits) = match self {
            Self::Arithmetic(Product, _) => (1.0, 1),
            Self::Arithmetic(Min, sign) => (f64::INFINITY, numeric.int(sign == SignedOpKind::Signed).limits().1),
            Self::Arithmetic(Max, SignedOpKind::Signed) => (f64::NEG_INFINITY, u64::MAX << (numeric.bits - 1)),
            Self::Bits(WaveBitOpKind::And) => (0.0, u64::MAX),
            _ => (0.0, 0),
        };
        if ty.is_float() { b.float(ty, float) } else { b.int(ty, bits) }
    }
}

/// Reductions and scans. Booleans and bytes take part as words.
fn combine(cx: &mut Context, inst: &Instruction) -> Result<Lanes> {
    use GroupOperation::*;
    let over = inst.code(0, GroupOperation::from_u32)?;
    let (lanes, numeric) = cx.numbers(inst, 1)?;
    let (operator, true) = Operator::of(inst.op, numeric) else { return Err(wrong_type()) };
    let cluster = match over {
        Reduce | InclusiveScan | ExclusiveScan => None,
        ClusteredReduce => Some(cx.constant(inst, 2)?).filter(|size| size.is_power_of_two()),
        _ => return Err(unsupported("a partitioned subgroup operation")),
    };
    let int = numeric.int(matches!(operator, Operator::Arithmetic(_, SignedOpKind::Signed)));
    let b = &mut cx.b;
    let combine_one = |x| {
        let held = if numeric.bits == 8 { int.extend(b, x) } else { b.reinterpret(x, numeric.ty.in_signature()) };
        let mut found = match (over, operator) {
            (Reduce, Operator::Arithmetic(kind, sign)) => wave::reduce(b, Reduction::Arithmetic(kind, sign), held),
            (Reduce, Operator::Bits(kind)) => wave::reduce(b, Reduction::Bits(kind), held),
            (
                InclusiveScan | ExclusiveScan,
                Operator::Arithmetic(kind @ (WaveOpKind::Sum | WaveOpKind::Product), sign),
            ) => wave::reduce(b, Reduction::Prefix(kind, sign), held),
            _ => {
                let identity = operator.identity(b, numeric, b.ty(held));
                lane_by_lane(b, operator, identity, held, cluster)
            }
        };
        if over == InclusiveScan {
            found = operator.apply(b, found, held);
        }
        if numeric.bits == 8 { int.wrap(b, found) } else { b.reinterpret(found, numeric.ty) }
    };
    Ok(lanes.into_iter().map(combine_one).collect())
}

/// Combines the values of the active lanes in this one's cluster of that size, or else of those below this one.
///
/// All active lanes visit all active lanes together, so none reads from one that has left the loop or never came.
fn lane_by_lane(b: &mut Builder, operator: Operator, identity: Value, value: Value, cluster: Option<u32>) -> Value {
    let always = b.bool(true);
    let active = ballot(b, always);
    let own = own_lane(b);
    let end = lane_count(b);
    let [round, after] = [(); 2].map(|()| b.block());
    let first = b.i32(0);
    b.jump(round, &[first, identity]);
    let Some(&[lane, so_far]) = b.start_loop(round, Unroll::Never).as_deref() else {
        return b.failed_value(b.ty(value), "nothing enters the loop over a wave's lanes");
    };
    let is_active = has_bit(b, &active, lane);
    let source = b.select(is_active, lane, own);
    let other = wave::apply(b, Op::WaveReadLaneAt, value, &[source]);
    let is_included = match cluster {
        Some(size) => {
            let differing = b.xor(lane, own);
            b.icmp_with(IntPredicate::Ult, differing, size.into())
        }
        None => b.ult(lane, own),
    };
    let counts = b.and(is_active, is_included);
    let combined = operator.apply(b, so_far, other);
    let total = b.select(counts, combined, so_far);
    let next = b.binary_with(BinaryOp::Add, lane, 1);
    let repeats = b.ult(next, end);
    b.branch(repeats, (round, &[next, total]), (after, &[]));
    b.start(after);
    total
}
