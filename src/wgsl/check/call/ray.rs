//! wgpu's ray queries.

use naga::{Expression, RayQueryFunction, Statement};

use super::Arguments;
use super::memory::take_pointer;
use crate::diagnostic::Result;
use crate::wgsl::builtin::RayFunction;
use crate::wgsl::check::Context;
use crate::wgsl::check::value::{self, Value};
use crate::wgsl::types::{Predeclared, Type, TypeId};

pub(super) fn call(cx: &mut Context, function: RayFunction, arguments: &mut Arguments) -> Result<Option<Value>> {
    let span = arguments.span;
    let is_query = |_, to| matches!(cx.types.get(to), Type::RayQuery { .. }).then_some(());
    let query = take_pointer(cx, arguments, "a pointer to a `ray_query`", is_query)?.0.pointer;
    let mut returned = None;
    let fun = match function {
        RayFunction::Initialize => {
            let scene = arguments.take(cx, "the acceleration structure")?;
            if !matches!(cx.types.get(scene.ty), Type::AccelerationStructure { .. }) {
                return Err(value::mismatch(cx, scene, "an `acceleration_structure`"));
            }
            let ray = cx.types.predeclared(Predeclared::RayDesc)?;
            let descriptor = arguments.take_as(cx, "the ray", ray)?;
            RayQueryFunction::Initialize { acceleration_structure: value::lower(cx, scene)?, descriptor }
        }
        RayFunction::Proceed => {
            let (value, result) = value::result(cx, Expression::RayQueryProceedResult, TypeId::BOOL, span);
            returned = Some(value);
            RayQueryFunction::Proceed { result }
        }
        RayFunction::GenerateIntersection => {
            RayQueryFunction::GenerateIntersection { hit_t: arguments.take_as(cx, "the distance", TypeId::F32)? }
        }
        RayFunction::ConfirmIntersection => RayQueryFunction::ConfirmIntersection,
        RayFunction::Terminate => RayQueryFunction::Terminate,
        RayFunction::Intersection { committed } => {
            let ty = cx.types.predeclared(Predeclared::RayIntersection)?;
            cx.body.effects += 1;
            return Ok(Some(value::computed(cx, Expression::RayQueryGetIntersection { query, committed }, ty, span)));
        }
    };
    cx.body.push(Statement::RayQuery { query, fun }, span);
    Ok(returned)
}
