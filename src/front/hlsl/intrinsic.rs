//! Calls of intrinsics: their arguments, and those that have effects or read the stage's state.

use smallvec::SmallVec;

use super::convert::ty_of;
use super::place::{Owner, Place};
use super::{Walk, malformed, math, node, origin_of, unsupported, wave};
use crate::diagnostic::Result;
use crate::diagnostic::table::BadAccess;
use crate::dxil::{AtomicBinOp, BarrierMode, MemoryTypes, Op};
use crate::front::common::resource::barrier;
use crate::front::common::stage::mesh::set_counts;
use crate::front::common::stage::pixel::read_again;
use crate::front::common::texture::channels;
use crate::hlsl::builtin::Intrinsic;
use crate::hlsl::tree::{Argument, Direction, Expr, Numeric, Scalar, Shape, TypeId};
use crate::shader::{FloatPredicate, Ty, Value, Values, expand};
use crate::target::Stage;

/// The arguments of an intrinsic or a method, once they are evaluated.
pub(super) struct Operands<'a> {
    pub arguments: &'a [Argument],
    /// Empty for one that is written to.
    pub values: SmallVec<[Values; 3]>,
    /// For those that are written to, by their positions.
    places: SmallVec<[(usize, Place); 1]>,
}

impl Operands<'_> {
    pub(super) fn place(&self, position: usize) -> Option<&Place> {
        self.places.iter().find(|found| found.0 == position).map(|found| &found.1)
    }
}

impl Walk<'_, '_> {
    pub(super) fn operands<'a>(&mut self, arguments: &'a [Argument]) -> Result<Operands<'a>> {
        let mut operands = Operands {
            arguments,
            values: SmallVec::from_elem(Values::new(), arguments.len()),
            places: SmallVec::new(),
        };
        for (position, argument) in arguments.iter().enumerate().rev() {
            match argument.direction {
                Direction::In => operands.values[position] = self.value(argument.value)?,
                _ => operands.places.push((position, self.target(argument.value)?)),
            }
        }
        Ok(operands)
    }

    /// Writes to the `out` argument at a position, if the call has one there.
    pub(super) fn give(&mut self, operands: &Operands, position: usize, values: &[Value]) -> Result<()> {
        operands.place(position).map_or(Ok(()), |place| self.copy_out(values, &operands.arguments[position], place))
    }

    pub(super) fn intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[Argument], expr: &Expr) -> Result<Values> {
        if intrinsic == Intrinsic::DispatchMesh {
            return self.dispatch_mesh(arguments, expr);
        }
        let operands = self.operands(arguments)?;
        self.b.origin = origin_of(expr.at);
        let numeric = |ty: TypeId| ty.numeric().unwrap_or(Numeric { scalar: Scalar::Uint, shape: Shape::Scalar });
        let call = math::Call {
            values: &operands.values,
            first: numeric(arguments.first().map_or(expr.ty, |first| first.ty)),
            last: numeric(arguments.last().map_or(expr.ty, |last| last.ty)),
            result: numeric(expr.ty),
            version: self.source.options.hlsl.version,
        };
        if let Some(values) = math::pure(&mut self.b, intrinsic, &call) {
            return Ok(values);
        }
        if let Some(values) = wave::operation(&mut self.b, intrinsic, &call) {
            self.flow.note_wave_operation();
            return Ok(values);
        }
        if let Some([result, others @ ..]) = math::with_outputs(&mut self.b, intrinsic, &call) {
            (1..).zip(&others).try_for_each(|(position, values)| self.give(&operands, position, values))?;
            return Ok(result);
        }
        if let Some(values) = self.ray_intrinsic(intrinsic, &operands, call.result)? {
            return Ok(values);
        }
        if self.process_factors(intrinsic, &operands)? {
            return Ok(Values::new());
        }
        self.stage_intrinsic(intrinsic, &operands, call.result)
    }

    fn stage_intrinsic(&mut self, intrinsic: Intrinsic, operands: &Operands, result: Numeric) -> Result<Values> {
        use Intrinsic::*;
        let b = &mut self.b;
        let values = &operands.values;
        let one = |value| Ok(Values::from_elem(value, 1));
        match intrinsic {
            Clip => {
                let mut is_outside = b.bool(false);
                for &x in &values[0] {
                    let is_negative = b.fcmp_with(FloatPredicate::Olt, x, 0.0);
                    is_outside = b.or(is_outside, is_negative);
                }
                expand::operation(b, Op::Discard, Ty::Void, &[is_outside]);
            }
            GetRemainingRecursionLevels => return one(b.op(Op::GetRemainingRecursionLevels, Ty::Void, &[])),
            IsHelperLane => return one(expand::operation(b, Op::IsHelperLane, Ty::I1, &[])),
            GetRenderTargetSampleCount => return one(b.op(Op::RenderTargetGetSampleCount, Ty::Void, &[])),
            GetRenderTargetSamplePosition => {
                let position = b.op(Op::RenderTargetGetSamplePosition, Ty::Void, &values[0]);
                return Ok(channels(b, position, Ty::F32, 2).collect());
            }
            EvaluateAttributeCentroid => return self.at_other_place(Op::EvalCentroid, &values[0], &[], result),
            EvaluateAttributeAtSample => {
                return self.at_other_place(Op::EvalSampleIndex, &values[0], &values[1], result);
            }
            EvaluateAttributeSnapped => return self.at_other_place(Op::EvalSnapped, &values[0], &values[1], result),
            GetAttributeAtVertex => {
                let vertex =
                    b.as_constant(values[1][0]).ok_or_else(|| unsupported("a vertex that is chosen at run time"))?;
                let vertex = b.i8(vertex as u32);
                return self.at_other_place(Op::AttributeAtVertex, &values[0], &[vertex], result);
            }
            SetMeshOutputCounts => set_counts(b, values[0][0], values[1][0]),
            Barrier => self.barrier_by_flags(operands)?,
            _ if operands.arguments.first().is_some_and(|first| first.direction == Direction::InOut) => {
                self.interlocked(intrinsic, operands)?
            }
            _ => {
                let mode = barrier_mode(intrinsic)
                    .ok_or_else(|| unsupported(format!("`{}` in this stage", intrinsic.name())))?;
                // Other stages have no group, nor its memory.
                self.needs_validation |= b.function().header.threads == [0; 3];
                barrier(b, mode);
            }
        }
        Ok(Values::new())
    }

    /// Reads the inputs that `values` were read from again, with another operation.
    fn at_other_place(&mut self, op: Op, values: &[Value], further: &[Value], result: Numeric) -> Result<Values> {
        self.needs_validation = true;
        let ty = ty_of(result.scalar);
        let again = |&value: &Value| {
            read_again(&mut self.b, value, op, ty, further)
                .ok_or_else(|| unsupported("the evaluation of anything but an input, or a choice among inputs"))
        };
        values.iter().map(again).collect()
    }

    /// `Barrier`, on kinds of memory or on one resource.
    fn barrier_by_flags(&mut self, operands: &Operands) -> Result<()> {
        let (&[subject], &[semantics]) = (&operands.values[0][..], &operands.values[1][..]) else {
            return Err(unsupported("a barrier on several things"));
        };
        let ty = operands.arguments[0].ty;
        if let Some(object) = self.types.object(ty) {
            if object.node_flags().is_some() {
                node::check_barrier(object, self.b.as_constant(semantics))?;
            }
            let op = if object.is_records() { Op::BarrierByNodeRecordHandle } else { Op::BarrierByMemoryHandle };
            self.b.op(op, Ty::Void, &[subject, semantics]);
            return Ok(());
        }
        let mut kinds = self.convert(&[subject], ty, TypeId::UINT)?[0];
        // `ALL_MEMORY` means all that the stage has.
        let header = self.b.function().header;
        let may_have_all = matches!(header.stage, Stage::Node | Stage::Library);
        if self.b.as_constant(kinds) == Some(MemoryTypes::all().bits().into()) && !may_have_all {
            let shared = if header.threads != [0; 3] { MemoryTypes::GROUP_SHARED } else { MemoryTypes::empty() };
            kinds = self.b.i32((MemoryTypes::UAV | shared).bits());
        }
        self.b.op(Op::BarrierByMemoryType, Ty::Void, &[kinds, semantics]);
        Ok(())
    }

    fn interlocked(&mut self, intrinsic: Intrinsic, operands: &Operands) -> Result<()> {
        let pointer = match operands.place(0) {
            Some(Place::Memory(memory)) if memory.owner == Owner::Many => memory.pointer,
            _ => {
                return Err(BadAccess { cause: "atomics work on group-shared memory and on writable resources" }.into());
            }
        };
        self.atomic(intrinsic, pointer, operands)
    }

    /// The operands follow the first argument, which has given the pointer. The last may take the old value.
    pub(super) fn atomic(&mut self, intrinsic: Intrinsic, pointer: Value, operands: &Operands) -> Result<()> {
        use Intrinsic::*;
        let value = operands.values[1][0];
        let is_signed = self.scalar_of(operands.arguments[1].ty).is_some_and(Scalar::is_signed);
        let op = match intrinsic {
            InterlockedAdd => AtomicBinOp::Add,
            InterlockedAnd => AtomicBinOp::And,
            InterlockedOr => AtomicBinOp::Or,
            InterlockedXor => AtomicBinOp::Xor,
            InterlockedMin if is_signed => AtomicBinOp::IMin,
            InterlockedMin => AtomicBinOp::UMin,
            InterlockedMax if is_signed => AtomicBinOp::IMax,
            InterlockedMax => AtomicBinOp::UMax,
            InterlockedExchange => AtomicBinOp::Exchange,
            CompareStore | CompareExchange | CompareStoreFloat | CompareExchangeFloat => {
                let old = self.b.compare_exchange(pointer, value, operands.values[2][0]);
                return self.give(operands, 3, &[old]);
            }
            _ => return Err(malformed("an atomic operation of no known kind")),
        };
        let old = self.b.atomic(op, pointer, value);
        self.give(operands, 2, &[old])
    }
}

fn barrier_mode(intrinsic: Intrinsic) -> Option<BarrierMode> {
    use Intrinsic::*;
    let device = BarrierMode::UAV_FENCE_GLOBAL;
    let group = BarrierMode::GROUP_SHARED_FENCE;
    let sync = BarrierMode::SYNC_THREAD_GROUP;
    Some(match intrinsic {
        AllMemoryBarrier => device | group,
        AllMemoryBarrierWithGroupSync => device | group | sync,
        DeviceMemoryBarrier => device,
        DeviceMemoryBarrierWithGroupSync => device | sync,
        GroupMemoryBarrier => group,
        GroupMemoryBarrierWithGroupSync => group | sync,
        _ => return None,
    })
}
