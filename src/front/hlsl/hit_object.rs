//! Hit objects and the reordering of threads, which shader model 6.9 has in the namespace `dx`.

use super::convert::ty_of;
use super::intrinsic::Operands;
use super::ray::form_of;
use super::{Walk, malformed, origin_of};
use crate::diagnostic::Result;
use crate::dxil::Op;
use crate::front::common::ray;
use crate::hlsl::builtin::Intrinsic;
use crate::hlsl::tree::{Argument, Expr, ExprId, Numeric};
use crate::shader::{Ty, Values};

impl Walk<'_, '_> {
    /// `None` for an intrinsic of another kind.
    pub(super) fn hit_object_intrinsic(&mut self, intrinsic: Intrinsic, operands: &Operands) -> Result<Option<Values>> {
        let mut leading = Values::new();
        let op = match intrinsic {
            Intrinsic::MakeNop => Op::HitObject_MakeNop,
            Intrinsic::MakeMiss => Op::HitObject_MakeMiss,
            Intrinsic::FromRayQuery => Op::HitObject_FromRayQuery,
            Intrinsic::FromRayQueryWithAttributes => Op::HitObject_FromRayQueryWithAttrs,
            Intrinsic::TraceHit => Op::HitObject_TraceRay,
            Intrinsic::Invoke => Op::HitObject_Invoke,
            Intrinsic::ReorderByHitAndHint => Op::MaybeReorderThread,
            Intrinsic::ReorderByHint => {
                leading.push(self.b.op(Op::HitObject_MakeNop, Ty::Void, &[]));
                Op::MaybeReorderThread
            }
            Intrinsic::ReorderByHit => {
                let [hint, bits] = [self.b.unused(Ty::I32), self.b.i32(0)];
                self.b.op(Op::MaybeReorderThread, Ty::Void, &[operands.values[0][0], hint, bits]);
                return Ok(Some(Values::new()));
            }
            _ => return Ok(None),
        };
        self.ray_action(op, &leading, operands).map(Some)
    }

    /// Each method is the operation of its name, less any `Get`.
    pub(super) fn hit_object_method(
        &mut self,
        name: &str,
        object: ExprId,
        arguments: &[Argument],
        expr: &Expr,
    ) -> Result<Values> {
        let ty = self.tree[object].ty;
        let place = self.place(object)?;
        let operands = self.operands(arguments)?;
        self.b.origin = origin_of(expr.at);
        let hit = self.load(&place, ty)?[0];
        let name = format!("HitObject_{}", name.strip_prefix("Get").unwrap_or(name).replace("4x3", "3x4"));
        let op = Op::all().find(|op| op.name() == name);
        let op = op.ok_or_else(|| malformed("a method of hit objects without an operation"))?;
        match (op, expr.ty.numeric()) {
            (Op::HitObject_SetShaderTableIndex, _) => {
                let changed = self.ray_action(op, &[hit], &operands)?;
                self.store(&place, ty, &changed).map(|()| Values::new())
            }
            (_, Some(Numeric { scalar, shape })) if arguments.is_empty() => {
                Ok(ray::state(&mut self.b, op, ty_of(scalar), Some(hit), form_of(shape)))
            }
            _ => self.ray_action(op, &[hit], &operands),
        }
    }
}
