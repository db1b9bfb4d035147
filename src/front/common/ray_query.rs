//! The calls on a ray query. With tracking, a word of state turns those that come out of order into nothing.

use super::flow::either;
use crate::dxil::Op::*;
use crate::shader::{BinaryOp, Builder, FloatPredicate, IntPredicate, Ty, Value, Values};

// The bits of the state.
const STARTED: u64 = 1;
const PROCEEDED: u64 = 2;
const FINISHED: u64 = 4;

// What DXIL calls a candidate.
const CANDIDATE_TRIANGLE: u64 = 0;
const CANDIDATE_PROCEDURAL: u64 = 1;

/// A ray may have at most one flag of each set: those that skip a kind of geometry, those that cull triangles, and those
/// about opacity.
const EXCLUSIVE_FLAGS: [u64; 3] = [0x300, 0x130, 0xc3];

#[derive(Clone, Copy)]
pub(crate) struct Query {
    pub handle: Value,
    /// Points to the state, if that is tracked.
    pub state: Option<Value>,
}

impl Query {
    /// Whether the state has the bit `set` and lacks the bit `clear`.
    fn is(self, b: &mut Builder, set: u64, clear: u64) -> Value {
        let Some(state) = self.state else { return b.bool(true) };
        let state = b.load(Ty::I32, state);
        let bits = b.binary_with(BinaryOp::And, state, set | clear);
        b.icmp_with(IntPredicate::Eq, bits, set)
    }

    pub(crate) fn has_started(self, b: &mut Builder) -> Value {
        self.is(b, STARTED, 0)
    }

    /// Whether it has stopped at a candidate.
    pub(crate) fn is_paused(self, b: &mut Builder) -> Value {
        self.is(b, PROCEEDED, FINISHED)
    }

    pub(crate) fn is_finished(self, b: &mut Builder) -> Value {
        self.is(b, FINISHED, 0)
    }

    pub(crate) fn has_triangle(self, b: &mut Builder) -> Value {
        self.has_candidate(b, CANDIDATE_TRIANGLE)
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
    pub(crate) fn start(self, b: &mut Builder, scene: Value, ray: [Value; 10]) {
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

    pub(crate) fn proceed(self, b: &mut Builder) -> Values {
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
    pub(crate) fn commit(self, b: &mut Builder, distance: Option<Value>) {
        let is_paused = self.is_paused(b);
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

    pub(crate) fn abort(self, b: &mut Builder) {
        let has_started = self.has_started(b);
        b.when(has_started, |b| _ = b.op(RayQuery_Abort, Ty::Void, &[self.handle]));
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
        let chosen = b.binary_with(BinaryOp::And, flags, *set);
        let count = b.apply(Countbits, &[chosen]);
        let agrees = b.icmp_with(IntPredicate::Ule, count, 1);
        b.and(is_sound, agrees)
    })
}
