//! Statements that hold no others: stores, atomics and barriers.

use naga::{AtomicFunction, Barrier, ScalarKind, Statement};

use super::{Context, Expr, access, image, indexed, malformed, ray_query, subgroup, unsupported};
use crate::diagnostic::Result;
use crate::dxil::{AtomicBinOp, BarrierMode, Op};
use crate::front::common::resource::barrier;
use crate::shader::expand::{self, Update};
use crate::shader::{Ty, Value};

pub(super) fn statement(cx: &mut Context, statement: &Statement) -> Result<()> {
    match *statement {
        Statement::Store { pointer, value } => access::store_through(cx, pointer, value)?,
        Statement::Kill => {
            let always = cx.b.bool(true);
            expand::operation(&mut cx.b, Op::Discard, Ty::Void, &[always]);
        }
        Statement::ControlBarrier(memory) => fence(cx, memory, true),
        Statement::MemoryBarrier(memory) => fence(cx, memory, false),
        Statement::WorkGroupUniformLoad { pointer, result } => {
            fence(cx, Barrier::WORK_GROUP, true);
            let value = access::load_through(cx, pointer)?;
            let value = indexed::copied_if_indexed(cx, result, value)?;
            cx.define(result, value);
            fence(cx, Barrier::WORK_GROUP, true);
        }
        Statement::Atomic { pointer, fun, value, result } => {
            let pointer = cx.single(pointer)?;
            atomic(cx, pointer, fun, value, result)?;
        }
        Statement::ImageAtomic { image, coordinate, array_index, fun, value } => {
            let image = cx.single(image)?;
            let coordinates = image::texel_coordinates(cx, coordinate, array_index)?;
            let texel = cx.b.element(image, &coordinates);
            atomic(cx, texel, fun, value, None)?;
        }
        Statement::ImageStore { image, coordinate, array_index, value } => {
            image::store_texel(cx, image, coordinate, array_index, value)?
        }
        Statement::RayQuery { query, ref fun } => ray_query::ray_query(cx, query, fun)?,
        Statement::SubgroupBallot { result, predicate } => subgroup::ballot(cx, predicate, result)?,
        Statement::SubgroupGather { mode, argument, result } => subgroup::gather_lanes(cx, mode, argument, result)?,
        Statement::SubgroupCollectiveOperation { op, collective_op, argument, result } => {
            subgroup::combine_lanes(cx, op, collective_op, argument, result)?;
        }
        Statement::SubgroupBallotFindBit { order, argument, result } => {
            subgroup::find_ballot_bit(cx, order, argument, result)?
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

fn atomic(cx: &mut Context, pointer: Value, function: AtomicFunction, value: Expr, result: Option<Expr>) -> Result<()> {
    let kind = cx.scalar_of(value)?.kind;
    let value = cx.single(value)?;
    let op = match (function, kind) {
        (AtomicFunction::Exchange { compare: Some(expected) }, _) => {
            let expected = cx.single(expected)?;
            let old = cx.b.compare_exchange(pointer, expected, value);
            let exchanged = cx.b.eq(old, expected);
            result.inspect(|&result| cx.define_as(result, &[old, exchanged]));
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
    let old = expand::atomic(&mut cx.b, op, pointer, value);
    result.inspect(|&result| cx.define_as(result, &[old]));
    Ok(())
}

/// The lanes of a subgroup run in step, so a barrier for them alone orders memory and waits for no one.
fn fence(cx: &mut Context, memory: Barrier, waits: bool) {
    let has_groups = cx.job.entry_point().stage.compute_like();
    let waits = waits && has_groups && memory != Barrier::SUB_GROUP;
    let mut mode = BarrierMode::empty();
    mode.set(BarrierMode::UAV_FENCE_GLOBAL, memory.intersects(Barrier::STORAGE | Barrier::TEXTURE));
    // Waiting is valid only together with a fence.
    let orders_group = memory.intersects(Barrier::WORK_GROUP | Barrier::SUB_GROUP) || waits && mode.is_empty();
    mode.set(BarrierMode::GROUP_SHARED_FENCE, orders_group && has_groups);
    mode.set(BarrierMode::SYNC_THREAD_GROUP, waits);
    if !mode.is_empty() {
        barrier(&mut cx.b, mode);
    }
}
