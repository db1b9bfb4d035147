//! Subgroup and quad operations.

use naga::{BallotFindBitOrder, CollectiveOperation, Direction, GatherMode, ScalarKind, SubgroupOperation};

use super::{Expr, Lanes, Translator, results, unsupported};
use crate::diagnostic::Result;
use crate::dxil::{Op, QuadOpKind, SignedOpKind, WaveBitOpKind, WaveOpKind};
use crate::shader::{BinaryOp, IntPredicate, Ty, Value, expand};

impl Translator<'_, '_> {
    /// Applies a wave operation to each scalar of `argument`, with `extra` operands after it.
    fn on_wave(&mut self, op: Op, argument: Expr, extra: &[Value]) -> Result<Lanes> {
        self.wave_operations += 1;
        let mut lanes = Lanes::new();
        self.each(argument, &mut lanes, |b, value| {
            let operands: Lanes = std::iter::once(value).chain(extra.iter().copied()).collect();
            b.op(op, if op.is_overloaded() { b.ty(value) } else { Ty::Void }, &operands)
        })?;
        Ok(lanes)
    }

    pub(super) fn ballot(&mut self, predicate: Option<Expr>, result: Expr) -> Result<()> {
        self.wave_operations += 1;
        let vote = predicate.map(|predicate| self.single(predicate)).transpose()?.unwrap_or(self.b.bool(true));
        let ballot = self.b.op(Op::WaveActiveBallot, Ty::Void, &[vote]);
        let words = results::<4>(&mut self.b, ballot);
        self.define_as(result, &words);
        Ok(())
    }

    pub(super) fn gather_lanes(&mut self, mode: GatherMode, argument: Expr, result: Expr) -> Result<()> {
        let (op, extra) = match mode {
            GatherMode::BroadcastFirst => (Op::WaveReadLaneFirst, None),
            GatherMode::Broadcast(lane) | GatherMode::Shuffle(lane) => (Op::WaveReadLaneAt, Some(self.word(lane)?)),
            GatherMode::ShuffleDown(by) => (Op::WaveReadLaneAt, Some(self.relative_lane(BinaryOp::Add, by)?)),
            GatherMode::ShuffleUp(by) => (Op::WaveReadLaneAt, Some(self.relative_lane(BinaryOp::Sub, by)?)),
            GatherMode::ShuffleXor(by) => (Op::WaveReadLaneAt, Some(self.relative_lane(BinaryOp::Xor, by)?)),
            GatherMode::QuadBroadcast(lane) => (Op::QuadReadLaneAt, Some(self.word(lane)?)),
            GatherMode::QuadSwap(direction) => {
                let across = match direction {
                    Direction::X => QuadOpKind::ReadAcrossX,
                    Direction::Y => QuadOpKind::ReadAcrossY,
                    Direction::Diagonal => QuadOpKind::ReadAcrossDiagonal,
                };
                (Op::QuadOp, Some(self.b.i8(across.code())))
            }
        };
        let lanes = self.on_wave(op, argument, extra.as_slice())?;
        self.define_as(result, &lanes);
        Ok(())
    }

    fn relative_lane(&mut self, op: BinaryOp, by: Expr) -> Result<Value> {
        let own = self.b.op(Op::WaveGetLaneIndex, Ty::Void, &[]);
        let by = self.word(by)?;
        Ok(self.b.binary(op, own, by))
    }

    pub(super) fn combine_lanes(
        &mut self,
        op: SubgroupOperation,
        over: CollectiveOperation,
        argument: Expr,
        result: Expr,
    ) -> Result<()> {
        use SubgroupOperation::*;
        let kind = self.scalar_of(argument).kind;
        let sign =
            self.b.i8(if kind == ScalarKind::Uint { SignedOpKind::Unsigned } else { SignedOpKind::Signed }.code());
        let code = self.b.i8(match op {
            Add | All | Any => WaveOpKind::Sum.code(),
            Mul => WaveOpKind::Product.code(),
            Min => WaveOpKind::Min.code(),
            Max => WaveOpKind::Max.code(),
            And => WaveBitOpKind::And.code(),
            Or => WaveBitOpKind::Or.code(),
            Xor => WaveBitOpKind::Xor.code(),
        });
        let mut lanes = match (over, op) {
            (CollectiveOperation::Reduce, All) => self.on_wave(Op::WaveAllTrue, argument, &[]),
            (CollectiveOperation::Reduce, Any) => self.on_wave(Op::WaveAnyTrue, argument, &[]),
            (CollectiveOperation::Reduce, And | Or | Xor) => self.on_wave(Op::WaveActiveBit, argument, &[code]),
            (CollectiveOperation::Reduce, _) => self.on_wave(Op::WaveActiveOp, argument, &[code, sign]),
            (_, Add | Mul) => self.on_wave(Op::WavePrefixOp, argument, &[code, sign]),
            _ => Err(unsupported("a scan that is neither a sum nor a product")),
        }?;
        if over == CollectiveOperation::InclusiveScan {
            let [sum, product] = if kind == ScalarKind::Float {
                [BinaryOp::FAdd, BinaryOp::FMul]
            } else {
                [BinaryOp::Add, BinaryOp::Mul]
            };
            for (before, own) in lanes.iter_mut().zip(self.lanes(argument)?) {
                *before = self.b.binary(if op == Add { sum } else { product }, *before, own);
            }
        }
        self.define_as(result, &lanes);
        Ok(())
    }

    pub(super) fn find_ballot_bit(&mut self, order: BallotFindBitOrder, ballot: Expr, result: Expr) -> Result<()> {
        let words = self.lanes(ballot)?;
        let b = &mut self.b;
        let is_lowest = order == BallotFindBitOrder::Lsb;
        let mut found = None;
        // A word later in this order overrides those before it.
        for index in if is_lowest { [3, 2, 1, 0] } else { [0, 1, 2, 3] } {
            let word = words[index];
            let within =
                if is_lowest { b.apply(Op::FirstbitLo, &[word]) } else { expand::highest_bit(b, Op::FirstbitHi, word) };
            let position = b.binary_with(BinaryOp::Add, within, 32 * index as u64);
            let has_bit = b.icmp_with(IntPredicate::Ne, word, 0);
            found = Some(found.map_or(position, |earlier| b.select(has_bit, position, earlier)));
        }
        self.define_as(result, found.as_slice());
        Ok(())
    }
}
