//! What is known of an integer: its largest value (a value range) and its low zero bits (known bits). This is what removes
//! guards that cannot fire.
//!
//! Each question looks only a few instructions back, so it costs constant time.

use super::Builder;
use crate::dxil::Op;
use crate::dxil::limits::WAVE_LANES;
use crate::shader::BinaryOp::*;
use crate::shader::ir::*;

const DEPTH: u32 = 4;
const MOST_LANES: u64 = *WAVE_LANES.end() as u64;
/// Far above the longest side of a texture that Direct3D allows, which has grown over time.
const MOST_TEXELS: u64 = 1 << 24;

/// What holds of a value in the blocks that `block` dominates.
#[derive(Clone, Copy)]
struct Fact {
    block: BlockId,
    least: u64,
    most: u64,
}

/// The latest fact about each value that has one. A hash table would miss the cache in a large function.
#[derive(Default)]
pub(super) struct Facts {
    /// By value, one more than the position of its fact.
    positions: Vec<u32>,
    all: Vec<Fact>,
}

impl Facts {
    fn insert(&mut self, value: Value, fact: Fact) {
        if value.index() >= self.positions.len() {
            self.positions.resize(2 * value.index() + 1, 0);
        }
        self.all.push(fact);
        self.positions[value.index()] = self.all.len() as u32;
    }

    #[inline]
    fn get(&self, value: Value) -> Option<Fact> {
        Some(self.all[self.positions.get(value.index())?.checked_sub(1)? as usize])
    }
}

impl Builder<'_> {
    /// Notes what taking `edge`, the only way into the open block, says.
    pub(super) fn learn_from(&mut self, edge: EdgeId) {
        let from = self.function[edge].from;
        if let Exit::Branch(condition) = self.function[from].exit {
            self.learn(condition, edge == self.function.outgoing(from, 0), 2);
        }
    }

    fn learn(&mut self, condition: Value, holds: bool, depth: u32) {
        self.facts.insert(condition, Fact { block: self.current, least: holds.into(), most: holds.into() });
        let &[a, b] = self.function.operands(condition) else { return };
        match (self.function[condition].kind, self.as_constant(b)) {
            (Kind::Binary(op), _) if depth > 0 && op == if holds { And } else { Or } => {
                self.learn(a, holds, depth - 1);
                self.learn(b, holds, depth - 1);
            }
            (Kind::CompareInt(predicate), Some(bound)) => {
                let predicate = if holds { predicate } else { predicate.inverse() };
                let are_positive = self.at_most(a).max(bound) <= self.ty(a).mask() >> 1;
                match if are_positive { predicate.unsigned() } else { predicate } {
                    IntPredicate::Ult => self.assume_at_most(a, bound.saturating_sub(1)),
                    IntPredicate::Ule | IntPredicate::Eq => self.assume_at_most(a, bound),
                    _ => {}
                }
            }
            _ => {}
        }
    }

    /// Takes it as given that `value` is at most `most` in the open block and those that it dominates.
    pub(crate) fn assume_at_most(&mut self, value: Value, most: u64) {
        if most < self.at_most(value) {
            self.facts.insert(value, Fact { block: self.current, least: 0, most });
        }
    }

    fn fact(&self, value: Value) -> Option<Fact> {
        self.facts.get(value).filter(|fact| self.function.dominates(fact.block, self.current))
    }

    /// A condition, or the constant that the branches on the way here show it to be.
    pub(super) fn known_here(&mut self, condition: Value) -> Value {
        match self.fact(condition) {
            Some(Fact { least, most, .. }) if least == most => self.bool(most != 0),
            _ => self.defined(condition),
        }
    }

    /// A bound on `value`, read as unsigned.
    pub(crate) fn at_most(&self, value: Value) -> u64 {
        self.bound(value, DEPTH)
    }

    fn bound(&self, value: Value, depth: u32) -> u64 {
        if let Some(bits) = self.as_constant(value) {
            return bits;
        }
        let known = self.fact(value).map_or(self.ty(value).mask(), |fact| fact.most);
        depth.checked_sub(1).and_then(|depth| self.computed_bound(value, depth)).map_or(known, |most| most.min(known))
    }

    fn computed_bound(&self, value: Value, depth: u32) -> Option<u64> {
        let bound = |value| self.bound(value, depth);
        let threads = self.function.header.threads.map(u64::from);
        match (self.function[value].kind, self.function.operands(value)) {
            (Kind::Binary(And) | Kind::Op(Op::UMin, _), &[a, b]) => Some(bound(a).min(bound(b))),
            (Kind::Binary(Or | Xor), &[a, b]) => Some(smeared(bound(a) | bound(b))),
            (Kind::Binary(Add), &[a, b]) => bound(a).checked_add(bound(b)),
            (Kind::Binary(Mul), &[a, b]) => bound(a).checked_mul(bound(b)),
            (Kind::Binary(Shl), &[a, b]) => bound(a).checked_mul(1u64.checked_shl(bound(b).try_into().ok()?)?),
            // An unknown count may be as low as 0.
            (Kind::Binary(LShr), &[a, b]) => Some(bound(a) >> self.as_constant(b).unwrap_or(0)),
            (Kind::Binary(UDiv), &[a, b]) => bound(a).checked_div(self.as_constant(b)?),
            (Kind::Binary(URem), &[_, b]) => self.as_constant(b)?.checked_sub(1),
            (Kind::Select, &[_, a, b]) | (Kind::Op(Op::UMax, _), &[a, b]) => Some(bound(a).max(bound(b))),
            (Kind::Cast(CastOp::ZExt | CastOp::Trunc) | Kind::NonUniform | Kind::Wrapped, &[a]) => Some(bound(a)),
            (Kind::Load(access), _) if access.bytes < 4 => Some((1 << (8 * access.bytes)) - 1),
            (Kind::Extract(_), &[results]) => {
                let [handle, _] = self.function.matches(results, Kind::Op(Op::GetDimensions, Ty::Void))?;
                let resource = &self.shader.resources[self.function.resource_of(handle)?];
                resource.binding.ty.kind.is_texture().then_some(MOST_TEXELS)
            }
            (Kind::Op(Op::Countbits, overload), _) => Some(overload.bits().into()),
            (Kind::Op(Op::LegacyF32ToF16, _), _) => Some(0xFFFF),
            (Kind::Op(Op::WaveGetLaneIndex, _), _) => Some(MOST_LANES - 1),
            (Kind::Op(Op::WaveGetLaneCount, _), _) => Some(MOST_LANES),
            (Kind::Op(Op::ThreadIdInGroup, _), &[axis]) => {
                threads.get(self.as_constant(axis)? as usize)?.checked_sub(1)
            }
            (Kind::Op(Op::FlattenedThreadIdInGroup, _), _) => {
                (threads[0] * threads[1]).checked_mul(threads[2])?.checked_sub(1)
            }
            _ => None,
        }
    }

    /// How many of the lowest bits are surely zero.
    pub(crate) fn trailing_zeros(&self, value: Value) -> u32 {
        self.function.trailing_zeros(value, DEPTH + 2)
    }

    /// The bits that may be set.
    pub(super) fn possible_bits(&self, value: Value) -> u64 {
        smeared(self.at_most(value)) & u64::MAX.checked_shl(self.trailing_zeros(value)).unwrap_or(0)
    }
}

impl Function {
    /// The largest power of two, up to 16, of which a place's offset is surely a multiple.
    pub(crate) fn alignment(&self, place: PointerParts) -> u32 {
        let dynamic = place.dynamic.map_or(u32::MAX, |dynamic| self.trailing_zeros(dynamic, DEPTH + 2));
        1 << dynamic.min(place.offset.trailing_zeros()).min(4)
    }

    fn trailing_zeros(&self, value: Value, depth: u32) -> u32 {
        let zeros = |value| self.trailing_zeros(value, depth - 1);
        match (self[value].kind, self.operands(value)) {
            (Kind::Const([0, high]), _) => 32 + high.trailing_zeros(),
            (Kind::Const([low, _]), _) => low.trailing_zeros(),
            _ if depth == 0 => 0,
            // An unknown count may be as low as 0.
            (Kind::Binary(Shl), &[a, b]) => zeros(a) + self.constant(b).unwrap_or(0) as u32,
            (Kind::Binary(Mul), &[a, b]) => zeros(a) + zeros(b),
            (Kind::Subscript(stride), _) => stride.trailing_zeros(),
            (Kind::Binary(And), &[a, b]) => zeros(a).max(zeros(b)),
            (Kind::Binary(Add | Sub | Or | Xor), &[a, b]) | (Kind::Select, &[_, a, b]) => match zeros(a) {
                0 => 0,
                first => first.min(zeros(b)),
            },
            (Kind::Cast(CastOp::ZExt | CastOp::SExt | CastOp::Trunc) | Kind::Wrapped, &[a]) => zeros(a),
            _ => 0,
        }
    }
}

/// All bits up to the highest one that is set.
fn smeared(bits: u64) -> u64 {
    u64::MAX.checked_shr(bits.leading_zeros()).unwrap_or(0)
}
