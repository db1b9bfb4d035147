//! Ray queries. With tracking, a word of state turns calls that come out of order into nothing, or into zeros.

use naga::{RayQueryFunction, RayQueryIntersection};

use super::{Context, Expr, Lanes, Operand, malformed};
use crate::diagnostic::Result;
use crate::dxil::Op::{self, *};
use crate::front::common::flow::either;
use crate::front::common::ray_query::Query;
use crate::shader::{Builder, Home, IntPredicate, Ty, Value, Values};

// What DXIL calls a committed hit.
const COMMITTED_NOTHING: u64 = 0;
const COMMITTED_TRIANGLE: u64 = 1;

/// The members of `RayIntersection` after its kind: the operations for a candidate and for a committed hit, the type,
/// and the number of scalars.
const MEMBERS: [([Op; 2], Ty, u32); 10] = [
    ([RayQuery_CandidateTriangleRayT, RayQuery_CommittedRayT], Ty::F32, 1),
    ([RayQuery_CandidateInstanceID, RayQuery_CommittedInstanceID], Ty::I32, 1),
    ([RayQuery_CandidateInstanceIndex, RayQuery_CommittedInstanceIndex], Ty::I32, 1),
    (
        [RayQuery_CandidateInstanceContributionToHitGroupIndex, RayQuery_CommittedInstanceContributionToHitGroupIndex],
        Ty::I32,
        1,
    ),
    ([RayQuery_CandidateGeometryIndex, RayQuery_CommittedGeometryIndex], Ty::I32, 1),
    ([RayQuery_CandidatePrimitiveIndex, RayQuery_CommittedPrimitiveIndex], Ty::I32, 1),
    ([RayQuery_CandidateTriangleBarycentrics, RayQuery_CommittedTriangleBarycentrics], Ty::F32, 2),
    ([RayQuery_CandidateTriangleFrontFace, RayQuery_CommittedTriangleFrontFace], Ty::I1, 1),
    ([RayQuery_CandidateObjectToWorld3x4, RayQuery_CommittedObjectToWorld3x4], Ty::F32, 12),
    ([RayQuery_CandidateWorldToObject3x4, RayQuery_CommittedWorldToObject3x4], Ty::F32, 12),
];

/// `base`, with those members read that only a triangle has, or all the others.
fn read_members(query: Query, b: &mut Builder, base: &Values, committed: bool, of_triangle: bool) -> Values {
    let mut values = base.clone();
    let mut position = 1;
    for (ops, ty, scalars) in MEMBERS {
        let op = ops[usize::from(committed)];
        let needs_triangle = scalars == 2 || ty == Ty::I1 || op == RayQuery_CandidateTriangleRayT;
        for index in (0..scalars).filter(|_| needs_triangle == of_triangle) {
            values[(position + index) as usize] = match scalars {
                1 => b.op(op, ty, &[query.handle]),
                2 => {
                    let component = b.i8(index);
                    b.op(op, ty, &[query.handle, component])
                }
                _ => {
                    let row = b.i32(index % 3);
                    let column = b.i8(index / 3);
                    b.op(op, ty, &[query.handle, row, column])
                }
            };
        }
        position += scalars;
    }
    values
}

fn read_intersection(query: Query, b: &mut Builder, committed: bool) -> Values {
    let types = MEMBERS.iter().flat_map(|&(_, ty, scalars)| (0..scalars).map(move |_| ty));
    let nothing: Values = std::iter::once(Ty::I32).chain(types).map(|ty| b.zero(ty)).collect();
    let of_hit = |b: &mut Builder, kind: Value, is_triangle: Value| {
        let mut common = read_members(query, b, &nothing, committed, false);
        common[0] = kind;
        either(b, is_triangle, |b| read_members(query, b, &common, committed, true), |_| common.clone())
    };
    let read = |b: &mut Builder| {
        if committed {
            let kind = b.op(RayQuery_CommittedStatus, Ty::I32, &[query.handle]);
            let [has_missed, is_triangle] =
                [COMMITTED_NOTHING, COMMITTED_TRIANGLE].map(|it| b.icmp_with(IntPredicate::Eq, kind, it));
            return either(b, has_missed, |_| nothing.clone(), |b| of_hit(b, kind, is_triangle));
        }
        let is_triangle = query.has_triangle(b);
        let [triangle, aabb] =
            [RayQueryIntersection::Triangle, RayQueryIntersection::Aabb].map(|kind| b.i32(kind as u32));
        let kind = b.select(is_triangle, triangle, aabb);
        of_hit(b, kind, is_triangle)
    };
    let is_ready = if committed { query.is_finished(b) } else { query.is_paused(b) };
    either(b, is_ready, read, |_| nothing.clone())
}

/// The value of the variable is the query's handle, and a pointer to its state.
pub(super) fn new_ray_query(cx: &mut Context) -> Result<Operand> {
    let slot = cx.b.shader.add_slot(Home::Local, 4)?;
    let zero = cx.b.i32(0);
    let handle = cx.b.op(AllocateRayQuery, Ty::Void, &[zero]);
    let state = cx.b.address(slot);
    cx.b.store(state, zero);
    Ok(cx.keep(&[handle, state]))
}

fn query_in(cx: &mut Context, variable: Expr) -> Result<Query> {
    let [handle, state] = cx.lanes(variable)?[..] else { return Err(malformed()) };
    Ok(Query { handle, state: cx.job.conventions.guards.track_ray_queries.then_some(state) })
}

pub(super) fn ray_query(cx: &mut Context, variable: Expr, function: &RayQueryFunction) -> Result<()> {
    let query = query_in(cx, variable)?;
    match *function {
        RayQueryFunction::Begin => {
            let zero = cx.b.i32(0);
            query.state.inspect(|&state| cx.b.store(state, zero));
        }
        RayQueryFunction::Initialize { acceleration_structure, descriptor } => {
            let scene = cx.single(acceleration_structure)?;
            let ray = cx.lanes(descriptor)?;
            query.start(&mut cx.b, scene, ray[..].try_into().map_err(|_| malformed())?);
        }
        RayQueryFunction::Proceed { result } => {
            let has_more = query.proceed(&mut cx.b);
            cx.define_as(result, &has_more);
        }
        RayQueryFunction::GenerateIntersection { hit_t } => {
            let distance = cx.single(hit_t)?;
            query.commit(&mut cx.b, Some(distance));
        }
        RayQueryFunction::ConfirmIntersection => query.commit(&mut cx.b, None),
        RayQueryFunction::Terminate => query.abort(&mut cx.b),
    }
    Ok(())
}

pub(super) fn intersection(cx: &mut Context, variable: Expr, committed: bool, out: &mut Lanes) -> Result<()> {
    out.extend(read_intersection(query_in(cx, variable)?, &mut cx.b, committed));
    Ok(())
}
