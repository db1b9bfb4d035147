//! Ray queries. A query is the number that `AllocateRayQuery` gives, and each method is the operation of the same name.

use super::convert::ty_of;
use super::method::MethodCall;
use super::{Walk, malformed};
use crate::diagnostic::Result;
use crate::dxil::Op;
use crate::hlsl::tree::{Numeric, ObjectKind, Shape, TypeId};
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
        // DXIL has only the matrices of 3×4, of which the others are the transposes.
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
        let component = |index: usize| {
            let row = (index / shape.columns()) as u32;
            let column = (index % shape.columns()) as u32;
            let operands = match shape {
                Shape::Scalar => vec![call.handle],
                Shape::Vector(_) => vec![call.handle, b.i8(column)],
                Shape::Matrix(..) if stem.is_some() => vec![call.handle, b.i32(column), b.i8(row)],
                Shape::Matrix(..) => vec![call.handle, b.i32(row), b.i8(column)],
            };
            b.op(op, ty_of(scalar), &operands)
        };
        Ok((0..shape.len()).map(component).collect())
    }
}
