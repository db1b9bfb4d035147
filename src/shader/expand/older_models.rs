//! Newer operations, spelt exactly with those of an older model.

use super::ieee;
use crate::dxil::{Op, PackMode, QuadOpKind, QuadVoteOpKind, Traits, UnpackMode};
use crate::shader::BinaryOp::{AShr, Shl};
use crate::shader::{Builder, CastOp, Home, Initial, IntPredicate, Slot, Ty, Value};
use crate::target::Stage;

/// An operation, or its expansion if the target lacks it and has one.
pub(crate) fn operation(b: &mut Builder, op: Op, overload: Ty, operands: &[Value]) -> Value {
    for_older_model(b, op, overload, operands).unwrap_or_else(|| b.op(op, overload, operands))
}

fn for_older_model(b: &mut Builder, op: Op, overload: Ty, operands: &[Value]) -> Option<Value> {
    let dxil = b.shader.target.dxil;
    match (op, operands) {
        (Op::IsNaN | Op::IsInf | Op::IsFinite | Op::IsNormal, &[x])
            if overload == Ty::F64 || overload == Ty::F16 && !b.shader.target.has_dxil(9) =>
        {
            Some(ieee::classify(b, op, x))
        }
        (Op::Discard, &[condition]) if dxil < Op::IsHelperLane.since() => {
            let flag = discarded(b);
            let before = b.load(Ty::I1, flag);
            let after = b.or(before, condition);
            b.store(flag, after);
            None
        }
        _ if !op.is(Traits::EXPANDED) || dxil >= op.since() => None,
        (Op::RawBufferLoad, &[ref place @ .., _, _]) if overload.bits() == 32 => {
            Some(b.op(Op::BufferLoad, overload, place))
        }
        (Op::RawBufferStore, &[ref rest @ .., _]) if overload.bits() == 32 => {
            Some(b.op(Op::BufferStore, overload, rest))
        }
        (Op::IsHelperLane, _) => Some(is_helper_lane(b)),
        (Op::QuadVote, &[condition, kind]) => {
            Some(quad_vote(b, condition, QuadVoteOpKind::from_code(b.as_constant(kind)?)?))
        }
        (Op::Dot4AddI8Packed | Op::Dot4AddU8Packed, &[sum, left, right]) => Some((0..4).fold(sum, |sum, index| {
            let [left, right] = [left, right].map(|packed| byte(b, packed, index, op == Op::Dot4AddI8Packed));
            b.apply(Op::IMad, &[left, right, sum])
        })),
        (Op::Dot2AddHalf, &[sum, ax, ay, bx, by]) => {
            let wide = [ax, ay, bx, by].map(|half| b.cast(CastOp::FpExt, half, Ty::F32));
            let product = b.apply(Op::Dot2, &wide);
            Some(b.fadd(product, sum))
        }
        (Op::Pack4x8, &[mode, ref values @ ..]) => Some(pack(b, PackMode::from_code(b.as_constant(mode)?)?, values)),
        (Op::Unpack4x8, &[mode, packed]) => {
            let signed = UnpackMode::from_code(b.as_constant(mode)?)? == UnpackMode::Signed;
            let bytes = [0, 1, 2, 3].map(|index| {
                let byte = byte(b, packed, index, signed);
                b.resize(byte, overload, signed)
            });
            Some(b.bundle(&bytes))
        }
        _ => None,
    }
}

/// One of the four bytes of a word, extended.
pub(crate) fn byte(b: &mut Builder, word: Value, index: u32, signed: bool) -> Value {
    if !signed {
        return b.bytes_of(word, index, 1);
    }
    let on_top = b.binary_with(Shl, word, (24 - 8 * index).into());
    b.binary_with(AShr, on_top, 24)
}

/// Both clamping modes read their inputs as signed.
fn pack(b: &mut Builder, mode: PackMode, values: &[Value]) -> Value {
    let piece = |(index, &value)| {
        let mut word = b.resize(value, Ty::I32, true);
        if mode != PackMode::Trunc {
            let [least, most] =
                if mode == PackMode::UClamp { [0, 255] } else { [-128, 127] }.map(|bound: i32| b.i32(bound as u32));
            let raised = b.apply(Op::IMax, &[word, least]);
            word = b.apply(Op::IMin, &[raised, most]);
        }
        (index, b.low_bytes(word, 1))
    };
    let pieces: Vec<_> = (0..).zip(values).map(piece).collect();
    b.assemble(Ty::I32, &pieces)
}

fn quad_vote(b: &mut Builder, condition: Value, kind: QuadVoteOpKind) -> Value {
    let own = b.resize(condition, Ty::I32, false);
    let votes = QuadOpKind::ALL.iter().fold(own, |votes, direction| {
        let direction = b.i8(direction.code());
        let other = b.apply(Op::QuadOp, &[own, direction]);
        if kind == QuadVoteOpKind::Any { b.or(votes, other) } else { b.and(votes, other) }
    });
    b.icmp_with(IntPredicate::Ne, votes, 0)
}

/// A helper covers no sample, or has been discarded. Only pixel shaders have helpers.
fn is_helper_lane(b: &mut Builder) -> Value {
    if b.function().header.stage != Stage::Pixel {
        return b.bool(false);
    }
    let coverage = b.op(Op::Coverage, Ty::I32, &[]);
    let flag = discarded(b);
    let is_uncovered = b.icmp_with(IntPredicate::Eq, coverage, 0);
    let is_discarded = b.load(Ty::I1, flag);
    b.or(is_uncovered, is_discarded)
}

/// The pointer to the flag that any discard so far has set. If nothing reads it, it goes with the dead code.
fn discarded(b: &mut Builder) -> Value {
    let flag = Slot { initial: Initial::ZERO, ..Slot::new(Home::Local, Ty::I1.bytes()) };
    let slot = *b.discarded.get_or_insert_with(|| b.shader.slots.push(flag));
    b.address(slot)
}
