//! Ray queries. A variable holds the query's number, and after it the word of state that the guard tracks.

use super::context::{Context, Lanes, Operand};
use super::{memory, ray, wrong_type};
use crate::diagnostic::Result;
use crate::dxil::Op::{self, *};
use crate::front::common::flow::either;
use crate::front::common::ray::{Form, state};
use crate::front::common::ray_query::Query;
use crate::shader::{Builder, Ty, Values};
use crate::spirv::{Instruction, Opcode, Type};

/// Gives each query of a new variable its number.
pub(super) fn allocate(cx: &mut Context, variable: Operand) -> Result<()> {
    let ty = memory::pointee(cx, variable)?;
    let zero = cx.b.i32(0);
    let mut scalars = Lanes::new();
    for _ in 0..cx.shared.types.leaves(ty)?.len() / 2 {
        scalars.extend([cx.b.op(AllocateRayQuery, Ty::Void, &[zero]), zero]);
    }
    let queries = cx.value(&scalars, ty)?;
    memory::write(cx, variable, queries, 0)
}

fn query(cx: &mut Context, inst: &Instruction) -> Result<Query> {
    let pointer = cx.operand(inst, 0)?;
    let (address, _) = memory::address(cx, pointer)?;
    if !matches!(cx.module[memory::pointee(cx, pointer)?], Type::RayQuery) {
        return Err(wrong_type());
    }
    let state = cx.guards().track_ray_queries.then(|| cx.b.offset_by(address, 4));
    Ok(Query { handle: cx.b.load(Ty::I32, address), state })
}

/// What can be asked of a query: the operations for a candidate and for the committed hit, and what they give.
fn question(op: Opcode) -> Option<([Op; 2], Ty, Form)> {
    use Form::{Columns, Scalar, Vector};
    use Opcode::*;
    Some(match op {
        RayQueryGetRayTMinKHR => ([RayQuery_RayTMin; 2], Ty::F32, Scalar),
        RayQueryGetRayFlagsKHR => ([RayQuery_RayFlags; 2], Ty::I32, Scalar),
        RayQueryGetWorldRayOriginKHR => ([RayQuery_WorldRayOrigin; 2], Ty::F32, Vector(3)),
        RayQueryGetWorldRayDirectionKHR => ([RayQuery_WorldRayDirection; 2], Ty::F32, Vector(3)),
        RayQueryGetIntersectionCandidateAABBOpaqueKHR => {
            ([RayQuery_CandidateProceduralPrimitiveNonOpaque; 2], Ty::I1, Scalar)
        }
        RayQueryGetIntersectionTypeKHR => ([RayQuery_CandidateType, RayQuery_CommittedStatus], Ty::I32, Scalar),
        RayQueryGetIntersectionTKHR => ([RayQuery_CandidateTriangleRayT, RayQuery_CommittedRayT], Ty::F32, Scalar),
        RayQueryGetIntersectionInstanceCustomIndexKHR => {
            ([RayQuery_CandidateInstanceID, RayQuery_CommittedInstanceID], Ty::I32, Scalar)
        }
        RayQueryGetIntersectionInstanceIdKHR => {
            ([RayQuery_CandidateInstanceIndex, RayQuery_CommittedInstanceIndex], Ty::I32, Scalar)
        }
        RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR => (
            [
                RayQuery_CandidateInstanceContributionToHitGroupIndex,
                RayQuery_CommittedInstanceContributionToHitGroupIndex,
            ],
            Ty::I32,
            Scalar,
        ),
        RayQueryGetIntersectionGeometryIndexKHR => {
            ([RayQuery_CandidateGeometryIndex, RayQuery_CommittedGeometryIndex], Ty::I32, Scalar)
        }
        RayQueryGetIntersectionPrimitiveIndexKHR => {
            ([RayQuery_CandidatePrimitiveIndex, RayQuery_CommittedPrimitiveIndex], Ty::I32, Scalar)
        }
        RayQueryGetIntersectionBarycentricsKHR => {
            ([RayQuery_CandidateTriangleBarycentrics, RayQuery_CommittedTriangleBarycentrics], Ty::F32, Vector(2))
        }
        RayQueryGetIntersectionFrontFaceKHR => {
            ([RayQuery_CandidateTriangleFrontFace, RayQuery_CommittedTriangleFrontFace], Ty::I1, Scalar)
        }
        RayQueryGetIntersectionObjectRayOriginKHR => {
            ([RayQuery_CandidateObjectRayOrigin, RayQuery_CommittedObjectRayOrigin], Ty::F32, Vector(3))
        }
        RayQueryGetIntersectionObjectRayDirectionKHR => {
            ([RayQuery_CandidateObjectRayDirection, RayQuery_CommittedObjectRayDirection], Ty::F32, Vector(3))
        }
        RayQueryGetIntersectionObjectToWorldKHR => {
            ([RayQuery_CandidateObjectToWorld3x4, RayQuery_CommittedObjectToWorld3x4], Ty::F32, Columns)
        }
        RayQueryGetIntersectionWorldToObjectKHR => {
            ([RayQuery_CandidateWorldToObject3x4, RayQuery_CommittedWorldToObject3x4], Ty::F32, Columns)
        }
        _ => return None,
    })
}

/// `None` for an instruction of another family.
pub(super) fn operate(cx: &mut Context, inst: &Instruction) -> Result<Option<Lanes>> {
    use Opcode::*;
    match inst.op {
        RayQueryInitializeKHR => {
            let query = query(cx, inst)?;
            let scene = ray::scene(cx, inst, 1)?;
            let flags = cx.word(inst, 2)?;
            let mask = cx.word(inst, 3)?;
            let [x, y, z, near, dx, dy, dz, far] = ray::ray(cx, inst, 4)?[..] else { return Err(wrong_type()) };
            query.start(&mut cx.b, scene, [flags, mask, near, far, x, y, z, dx, dy, dz]);
        }
        RayQueryProceedKHR => return Ok(Some(Lanes::from_slice(&query(cx, inst)?.proceed(&mut cx.b)))),
        RayQueryConfirmIntersectionKHR => query(cx, inst)?.commit(&mut cx.b, None),
        RayQueryGenerateIntersectionKHR => {
            let distance = cx.scalar(inst, 1, Ty::F32)?;
            query(cx, inst)?.commit(&mut cx.b, Some(distance));
        }
        RayQueryTerminateKHR => query(cx, inst)?.abort(&mut cx.b),
        op => return question(op).map(|(ops, ty, form)| answer(cx, inst, ops, ty, form)).transpose(),
    }
    Ok(Some(Lanes::new()))
}

/// With the guard, a query that has not been started gives zeros.
fn answer(cx: &mut Context, inst: &Instruction, [candidate, committed]: [Op; 2], ty: Ty, form: Form) -> Result<Lanes> {
    let query = query(cx, inst)?;
    let op = if candidate == committed || cx.constant(inst, 1)? == 0 { candidate } else { committed };
    let count = cx.numeric(inst.ty)?.count();
    let read = |b: &mut Builder| {
        let mut scalars = state(b, op, ty, Some(query.handle), form);
        scalars.resize(count, scalars[0]);
        if op == RayQuery_CandidateProceduralPrimitiveNonOpaque {
            scalars[0] = b.not(scalars[0]);
        }
        scalars
    };
    let has_started = query.has_started(&mut cx.b);
    Ok(Lanes::from_slice(&either(&mut cx.b, has_started, read, |b| Values::from_elem(b.zero(ty), count))))
}
