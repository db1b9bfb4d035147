//! Statements that hold no others: stores, atomics and barriers.

use naga::{AtomicFunction, Barrier, ScalarKind, Statement};

use super::{Expr, Translator, malformed, unsupported};
use crate::diagnostic::Result;
use crate::dxil::{AtomicBinOp, BarrierMode, Op};
use crate::shader::expand::{self, Update};
use crate::shader::{Ty, Value};

impl Translator<'_, '_> {
    pub(super) fn statement(&mut self, statement: &Statement) -> Result<()> {
        match *statement {
            Statement::Store { pointer, value } => self.store_through(pointer, value)?,
            Statement::Kill => {
                let always = self.b.bool(true);
                expand::operation(&mut self.b, Op::Discard, Ty::Void, &[always]);
            }
            Statement::ControlBarrier(memory) => self.fence(memory, true),
            Statement::MemoryBarrier(memory) => self.fence(memory, false),
            Statement::WorkGroupUniformLoad { pointer, result } => {
                self.wait_for_group();
                let value = self.load_through(pointer)?;
                let value = self.copied_if_indexed(result, value)?;
                self.define(result, value);
                self.wait_for_group();
            }
            Statement::Atomic { pointer, fun, value, result } => {
                let pointer = self.single(pointer)?;
                self.atomic(pointer, fun, value, result)?;
            }
            Statement::ImageAtomic { image, coordinate, array_index, fun, value } => {
                let image = self.single(image)?;
                let coordinates = self.texel_coordinates(coordinate, array_index)?;
                let texel = self.b.element(image, &coordinates);
                self.atomic(texel, fun, value, None)?;
            }
            Statement::ImageStore { image, coordinate, array_index, value } => {
                self.store_texel(image, coordinate, array_index, value)?
            }
            Statement::RayQuery { query, ref fun } => self.ray_query(query, fun)?,
            Statement::SubgroupBallot { result, predicate } => self.ballot(predicate, result)?,
            Statement::SubgroupGather { mode, argument, result } => self.gather_lanes(mode, argument, result)?,
            Statement::SubgroupCollectiveOperation { op, collective_op, argument, result } => {
                self.combine_lanes(op, collective_op, argument, result)?;
            }
            Statement::SubgroupBallotFindBit { order, argument, result } => {
                self.find_ballot_bit(order, argument, result)?
            }
            Statement::CooperativeStore { .. } => return Err(unsupported("a cooperative matrix")),
            Statement::RayPipelineFunction(_) | Statement::HitObject { .. } => {
                return Err(unsupported("a ray tracing pipeline"));
            }
            Statement::DebugPrintf { .. } => return Err(unsupported("`debugPrintf`")),
            _ => return Err(malformed()),
        }
        Ok(())
    }

    fn atomic(&mut self, pointer: Value, function: AtomicFunction, value: Expr, result: Option<Expr>) -> Result<()> {
        let kind = self.scalar_of(value).kind;
        let value = self.single(value)?;
        let op = match (function, kind) {
            (AtomicFunction::Exchange { compare: Some(expected) }, _) => {
                let expected = self.single(expected)?;
                let old = self.b.compare_exchange(pointer, expected, value);
                let exchanged = self.b.eq(old, expected);
                result.inspect(|&result| self.define_as(result, &[old, exchanged]));
                return Ok(());
            }
            (AtomicFunction::Exchange { .. }, _) => Update::Native(AtomicBinOp::Exchange),
            (AtomicFunction::Add, ScalarKind::Float) => Update::FAdd,
            (AtomicFunction::Subtract, ScalarKind::Float) => Update::FSub,
            (_, ScalarKind::Float) => return Err(malformed()),
            (AtomicFunction::Add, _) => Update::Native(AtomicBinOp::Add),
            (AtomicFunction::Subtract, _) => Update::Sub,
            (AtomicFunction::And, _) => Update::Native(AtomicBinOp::And),
            (AtomicFunction::InclusiveOr, _) => Update::Native(AtomicBinOp::Or),
            (AtomicFunction::ExclusiveOr, _) => Update::Native(AtomicBinOp::Xor),
            (AtomicFunction::Min, ScalarKind::Sint) => Update::Native(AtomicBinOp::IMin),
            (AtomicFunction::Max, ScalarKind::Sint) => Update::Native(AtomicBinOp::IMax),
            (AtomicFunction::Min, _) => Update::Native(AtomicBinOp::UMin),
            (AtomicFunction::Max, _) => Update::Native(AtomicBinOp::UMax),
        };
        let old = expand::atomic(&mut self.b, op, pointer, value);
        result.inspect(|&result| self.define_as(result, &[old]));
        Ok(())
    }

    /// The lanes of a subgroup run in step, so a barrier for them alone orders memory and waits for no one.
    fn fence(&mut self, memory: Barrier, waits: bool) {
        let has_groups = self.job.entry_point().stage.compute_like();
        let waits = waits && has_groups && memory != Barrier::SUB_GROUP;
        let mut mode = BarrierMode::empty();
        mode.set(BarrierMode::UAV_FENCE_GLOBAL, memory.intersects(Barrier::STORAGE | Barrier::TEXTURE));
        // Waiting is valid only together with a fence.
        let orders_group = memory.intersects(Barrier::WORK_GROUP | Barrier::SUB_GROUP) || waits && mode.is_empty();
        mode.set(BarrierMode::GROUP_SHARED_FENCE, orders_group && has_groups);
        mode.set(BarrierMode::SYNC_THREAD_GROUP, waits);
        if !mode.is_empty() {
            let mode = self.b.i32(mode.bits());
            self.b.op(Op::Barrier, Ty::Void, &[mode]);
        }
    }

    pub(super) fn wait_for_group(&mut self) {
        self.fence(Barrier::WORK_GROUP, true);
    }
}
