//! Ray queries. With tracking, a word of state turns calls that come out of order into nothing, or into zeros.

use naga::{RayFlag, RayQueryFunction, RayQueryIntersection};

use super::{Context, Expr, Lanes, Operand, malformed};
use crate::diagnostic::Result;
use crate::dxil::Op::{self, *};
use crate::front::common::flow::either;
use crate::shader::{BinaryOp, Builder, FloatPredicate, Home, IntPredicate, Ty, Value, Values};

// The bits of the state.
const STARTED: u64 = 1;
const PROCEEDED: u64 = 2;
const FINISHED: u64 = 4;

// What DXIL calls a candidate, and a committed hit.
const CANDIDATE_TRIANGLE: u64 = 0;
const CANDIDATE_PROCEDURAL: u64 = 1;
const COMMITTED_NOTHING: u64 = 0;
const COMMITTED_TRIANGLE: u64 = 1;

/// A ray may have at most one flag of each set.
const EXCLUSIVE_FLAGS: [RayFlag; 3] = [
    RayFlag::SKIP_TRIANGLES.union(RayFlag::SKIP_AABBS),
    RayFlag::SKIP_TRIANGLES.union(RayFlag::CULL_BACK_FACING).union(RayFlag::CULL_FRONT_FACING),
    RayFlag::FORCE_OPAQUE.union(RayFlag::FORCE_NO_OPAQUE).union(RayFlag::CULL_OPAQUE).union(RayFlag::CULL_NO_OPAQUE),
];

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

#[derive(Clone, Copy)]
struct Query {
    handle: Value,
    /// Points to the state, if that is tracked.
    state: Option<Value>,
}

impl Query {
    /// Whether the state has the bit `set` and lacks the bit `clear`.
    fn is(self, b: &mut Builder, set: u64, clear: u64) -> Value {
        let Some(state) = self.state else { return b.bool(true) };
        let state = b.load(Ty::I32, state);
        let bits = b.binary_with(BinaryOp::And, state, set | clear);
        b.icmp_with(IntPredicate::Eq, bits, set)
    }

    fn mark(self, b: &mut Builder, bits: Value) {
        if let Some(state) = self.state {
            let old = b.load(Ty::I32, state);
            let new = b.or(old, bits);
            b.store(state, new);
        }
    }

    fn has_candidate(self, b: &mut Builder, kind: u64) -> Value {
        let found = b.op(RayQuery_CandidateType, Ty::I32, &[self.handle]);
        b.icmp_with(IntPredicate::Eq, found, kind)
    }

    /// `ray` is flags, mask, the nearest and farthest distance, the origin and the direction.
    fn start(self, b: &mut Builder, scene: Value, ray: [Value; 10]) {
        let [flags, mask, near, far, x, y, z, dx, dy, dz] = ray;
        let is_sound = if self.state.is_some() { is_sound(b, flags, near, far, &ray[2..]) } else { b.bool(true) };
        // A query may be used again, and an unsound ray must not leave the last one's hit in it.
        if let Some(state) = self.state {
            let started = b.int(Ty::I32, STARTED);
            let idle = b.i32(0);
            let reached = b.select(is_sound, started, idle);
            b.store(state, reached);
        }
        b.when(is_sound, |b| {
            b.op(RayQuery_TraceRayInline, Ty::Void, &[self.handle, scene, flags, mask, x, y, z, near, dx, dy, dz, far]);
        });
    }

    fn proceed(self, b: &mut Builder) -> Values {
        let is_running = self.is(b, STARTED, FINISHED);
        let step = |b: &mut Builder| {
            let has_more = b.op(RayQuery_Proceed, Ty::I1, &[self.handle]);
            let [paused, finished] = [PROCEEDED, PROCEEDED | FINISHED].map(|bits| b.int(Ty::I32, bits));
            let reached = b.select(has_more, paused, finished);
            self.mark(b, reached);
            Values::from_slice(&[has_more])
        };
        either(b, is_running, step, |b| Values::from_slice(&[b.bool(false)]))
    }

    /// Commits the candidate: a procedural one at `distance`, or else a triangle.
    fn commit(self, b: &mut Builder, distance: Option<Value>) {
        let is_paused = self.is(b, PROCEEDED, FINISHED);
        b.when(is_paused, |b| {
            let fits = match distance {
                _ if self.state.is_none() => b.bool(true),
                None => self.has_candidate(b, CANDIDATE_TRIANGLE),
                Some(distance) => {
                    let [near, far] =
                        [RayQuery_RayTMin, RayQuery_CommittedRayT].map(|op| b.op(op, Ty::F32, &[self.handle]));
                    let [after, before] =
                        [(near, distance), (distance, far)].map(|(x, y)| b.fcmp(FloatPredicate::Ole, x, y));
                    let is_between = b.and(after, before);
                    let is_procedural = self.has_candidate(b, CANDIDATE_PROCEDURAL);
                    b.and(is_between, is_procedural)
                }
            };
            b.when(fits, |b| {
                match distance {
                    Some(distance) => b.op(RayQuery_CommitProceduralPrimitiveHit, Ty::Void, &[self.handle, distance]),
                    None => b.op(RayQuery_CommitNonOpaqueTriangleHit, Ty::Void, &[self.handle]),
                };
            });
        });
    }

    /// `base`, with those members read that only a triangle has, or all the others.
    fn read_members(self, b: &mut Builder, base: &Values, committed: bool, of_triangle: bool) -> Values {
        let mut values = base.clone();
        let mut position = 1;
        for (ops, ty, scalars) in MEMBERS {
            let op = ops[usize::from(committed)];
            let needs_triangle = scalars == 2 || ty == Ty::I1 || op == RayQuery_CandidateTriangleRayT;
            for index in (0..scalars).filter(|_| needs_triangle == of_triangle) {
                values[(position + index) as usize] = match scalars {
                    1 => b.op(op, ty, &[self.handle]),
                    2 => {
                        let component = b.i8(index);
                        b.op(op, ty, &[self.handle, component])
                    }
                    _ => {
                        let row = b.i32(index % 3);
                        let column = b.i8(index / 3);
                        b.op(op, ty, &[self.handle, row, column])
                    }
                };
            }
            position += scalars;
        }
        values
    }

    fn intersection(self, b: &mut Builder, committed: bool) -> Values {
        let types = MEMBERS.iter().flat_map(|&(_, ty, scalars)| (0..scalars).map(move |_| ty));
        let nothing: Values = std::iter::once(Ty::I32).chain(types).map(|ty| b.zero(ty)).collect();
        let of_hit = |b: &mut Builder, kind: Value, is_triangle: Value| {
            let mut common = self.read_members(b, &nothing, committed, false);
            common[0] = kind;
            either(b, is_triangle, |b| self.read_members(b, &common, committed, true), |_| common.clone())
        };
        let read = |b: &mut Builder| {
            if committed {
                let kind = b.op(RayQuery_CommittedStatus, Ty::I32, &[self.handle]);
                let [has_missed, is_triangle] =
                    [COMMITTED_NOTHING, COMMITTED_TRIANGLE].map(|it| b.icmp_with(IntPredicate::Eq, kind, it));
                return either(b, has_missed, |_| nothing.clone(), |b| of_hit(b, kind, is_triangle));
            }
            let is_triangle = self.has_candidate(b, CANDIDATE_TRIANGLE);
            let [triangle, aabb] =
                [RayQueryIntersection::Triangle, RayQueryIntersection::Aabb].map(|kind| b.i32(kind as u32));
            let kind = b.select(is_triangle, triangle, aabb);
            of_hit(b, kind, is_triangle)
        };
        let is_ready = if committed { self.is(b, FINISHED, 0) } else { self.is(b, PROCEEDED, FINISHED) };
        either(b, is_ready, read, |_| nothing.clone())
    }
}

/// NaNs are told by their bits, since fast arithmetic may assume that there are none.
fn is_sound(b: &mut Builder, flags: Value, near: Value, far: Value, numbers: &[Value]) -> Value {
    let is_ahead = b.fcmp_with(FloatPredicate::Oge, near, 0.0);
    let is_ordered = b.fcmp(FloatPredicate::Ole, near, far);
    let mut is_sound = b.and(is_ahead, is_ordered);
    for &number in numbers {
        let bits = b.bitcast(number, Ty::I32);
        let magnitude = b.binary_with(BinaryOp::And, bits, i32::MAX as u64);
        let is_number = b.icmp_with(IntPredicate::Ule, magnitude, f32::INFINITY.to_bits().into());
        is_sound = b.and(is_sound, is_number);
    }
    EXCLUSIVE_FLAGS.iter().fold(is_sound, |is_sound, set| {
        let chosen = b.binary_with(BinaryOp::And, flags, set.bits().into());
        let count = b.apply(Countbits, &[chosen]);
        let agrees = b.icmp_with(IntPredicate::Ule, count, 1);
        b.and(is_sound, agrees)
    })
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
        RayQueryFunction::Terminate => {
            let has_started = query.is(&mut cx.b, STARTED, 0);
            cx.b.when(has_started, |b| _ = b.op(RayQuery_Abort, Ty::Void, &[query.handle]));
        }
    }
    Ok(())
}

pub(super) fn intersection(cx: &mut Context, variable: Expr, committed: bool, out: &mut Lanes) -> Result<()> {
    out.extend(query_in(cx, variable)?.intersection(&mut cx.b, committed));
    Ok(())
}
