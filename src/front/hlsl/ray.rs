//! The intrinsics of ray tracing shaders.

use super::convert::ty_of;
use super::intrinsic::Operands;
use super::{Walk, malformed};
use crate::diagnostic::Result;
use crate::dxil::Op;
use crate::front::common::ray::{self, Form};
use crate::hlsl::builtin::Intrinsic;
use crate::hlsl::tree::{Direction, Modifiers, Numeric, Shape};
use crate::shader::{Ty, Value, Values};

/// How an operation gives a result of this type. DXIL has only the matrices of 3×4, of which the others are the transposes.
pub(super) fn form_of(shape: Shape) -> Form {
    match shape {
        Shape::Scalar => Form::Scalar,
        Shape::Vector(_) => Form::Vector(shape.len() as u32),
        Shape::Matrix(..) if shape.rows() == 3 => Form::Rows,
        Shape::Matrix(..) => Form::Columns,
    }
}

impl Walk<'_, '_> {
    /// `None` for an intrinsic of another kind.
    pub(super) fn ray_intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        operands: &Operands,
        result: Numeric,
    ) -> Result<Option<Values>> {
        use Intrinsic as I;
        let op = match intrinsic {
            I::DispatchRaysIndex => Op::DispatchRaysIndex,
            I::DispatchRaysDimensions => Op::DispatchRaysDimensions,
            I::WorldRayOrigin => Op::WorldRayOrigin,
            I::WorldRayDirection => Op::WorldRayDirection,
            I::ObjectRayOrigin => Op::ObjectRayOrigin,
            I::ObjectRayDirection => Op::ObjectRayDirection,
            I::RayTMin => Op::RayTMin,
            I::RayTCurrent => Op::RayTCurrent,
            I::RayFlags => Op::RayFlags,
            I::PrimitiveIndex => Op::PrimitiveIndex,
            I::InstanceId => Op::InstanceID,
            I::InstanceIndex => Op::InstanceIndex,
            I::GeometryIndex => Op::GeometryIndex,
            I::HitKind => Op::HitKind,
            I::ObjectToWorld | I::ObjectToWorld3x4 | I::ObjectToWorld4x3 => Op::ObjectToWorld,
            I::WorldToObject | I::WorldToObject3x4 | I::WorldToObject4x3 => Op::WorldToObject,
            I::TraceRay => return self.ray_action(Op::TraceRay, &[], operands).map(Some),
            I::CallShader => return self.ray_action(Op::CallShader, &[], operands).map(Some),
            I::ReportHit => return self.ray_action(Op::ReportHit, &[], operands).map(Some),
            I::IgnoreHit => return self.ray_action(Op::IgnoreHit, &[], operands).map(Some),
            I::AcceptHitAndEndSearch => return self.ray_action(Op::AcceptHitAndEndSearch, &[], operands).map(Some),
            _ => return self.hit_object_intrinsic(intrinsic, operands),
        };
        Ok(Some(ray::state(&mut self.b, op, ty_of(result.scalar), None, form_of(result.shape))))
    }

    /// An operation that takes `leading` and then the scalars of the arguments. If it is overloaded, the last argument is a
    /// struct, of which it takes the address.
    pub(super) fn ray_action(&mut self, op: Op, leading: &[Value], operands: &Operands) -> Result<Values> {
        let plain = operands.arguments.len() - usize::from(op.is_overloaded());
        let mut all: Values = leading.iter().chain(operands.values[..plain].iter().flatten()).copied().collect();
        let lent = match operands.arguments.get(plain) {
            None => None,
            Some(data) if data.direction == Direction::In => {
                Some(self.lend_values(&operands.values[plain], data.ty, Modifiers::empty())?)
            }
            Some(&data) => {
                let place = operands.place(plain).ok_or_else(|| malformed("a payload without a place"))?;
                Some(self.lend(data, place.clone(), Modifiers::empty(), &[])?)
            }
        };
        all.extend(lent.as_ref().map(|lent| lent.pointer));
        let result = self.b.op(op, Ty::Void, &all);
        lent.map_or(Ok(()), |lent| self.take_back(lent))?;
        Ok(Some(result).filter(|&result| self.b.ty(result) != Ty::Void).into_iter().collect())
    }
}
