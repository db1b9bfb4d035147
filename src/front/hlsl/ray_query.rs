//! Ray queries. A query is the number that `AllocateRayQuery` gives, and each method is the operation of the same name.

use super::convert::ty_of;
use super::method::MethodCall;
use super::ray::form_of;
use super::{Walk, malformed};
use crate::diagnostic::Result;
use crate::dxil::Op;
use crate::front::common::ray;
use crate::hlsl::tree::{Numeric, Object, ObjectKind, TypeId};
use crate::shader::{Builder, Ty, Value, Values};

impl Walk<'_, '_> {
    /// The value with which a variable starts if it holds ray queries or hit objects. Its other leaves are undefined.
    pub(super) fn new_objects(&mut self, ty: TypeId) -> Result<Option<Values>> {
        let types = self.types;
        if !types.contents(ty).has_objects {
            return Ok(None);
        }
        let mut values = self.undefined(ty)?;
        let mut rest = values.iter_mut();
        let mut has_new = false;
        types.for_each_leaf(ty, &mut |leaf, _| {
            let new = types.object(leaf).and_then(|object| new_object(&mut self.b, object));
            if let (Some(value), Some(new)) = (rest.next(), new) {
                *value = new;
                has_new = true;
            }
        });
        Ok(has_new.then_some(values))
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

/// `None` for an object that has no constructor.
fn new_object(b: &mut Builder, Object { kind, number, query_flags, .. }: Object) -> Option<Value> {
    let (op, flags): (_, &[_]) = match kind {
        ObjectKind::RayQuery if query_flags == 0 => (Op::AllocateRayQuery, &[number]),
        ObjectKind::RayQuery => (Op::AllocateRayQuery2, &[number, query_flags]),
        ObjectKind::HitObject => (Op::HitObject_MakeNop, &[]),
        _ => return None,
    };
    let flags: Values = flags.iter().map(|&flags| b.i32(flags)).collect();
    Some(b.op(op, Ty::Void, &flags))
}
