//! Ray queries. A query is the number that `AllocateRayQuery` gives, and each method is the operation of the same name.

use super::convert::ty_of;
use super::method::MethodCall;
use super::ray::form_of;
use super::{Walk, malformed};
use crate::diagnostic::Result;
use crate::dxil::Op;
use crate::front::common::ray;
use crate::hlsl::tree::{Numeric, ObjectKind, TypeId};
use crate::shader::{Ty, Values};

impl Walk<'_, '_> {
    /// The value with which a variable starts if it holds ray queries. Its other leaves are undefined.
    pub(super) fn new_ray_queries(&mut self, ty: TypeId) -> Result<Option<Values>> {
        let types = self.types;
        if !types.contents(ty).has_objects {
            return Ok(None);
        }
        let mut values = self.undefined(ty)?;
        let mut rest = values.iter_mut();
        let mut has_queries = false;
        types.for_each_leaf(ty, &mut |leaf, _| {
            if let (Some(value), Some(query)) =
                (rest.next(), types.object(leaf).filter(|object| object.kind == ObjectKind::RayQuery))
            {
                let flags = self.b.i32(query.number);
                *value = self.b.op(Op::AllocateRayQuery, Ty::Void, &[flags]);
                has_queries = true;
            }
        });
        Ok(has_queries.then_some(values))
    }

    pub(super) fn ray_query(&mut self, name: &str, call: &MethodCall) -> Result<Values> {
        let stem = name.strip_suffix("4x3");
        let name = stem.map_or_else(|| format!("RayQuery_{name}"), |stem| format!("RayQuery_{stem}3x4"));
        let op = Op::all()
            .find(|op| op.name() == name)
            .ok_or_else(|| malformed("a method of ray queries without an operation"))?;
        let b = &mut self.b;
        let Some(Numeric { scalar, shape }) = call.result.numeric() else {
            let operands: Vec<_> =
                [call.handle].into_iter().chain(call.operands.values.iter().flatten().copied()).collect();
            b.op(op, Ty::Void, &operands);
            return Ok(Values::new());
        };
        Ok(ray::state(b, op, ty_of(scalar), Some(call.handle), form_of(shape)))
    }
}
