//! Integers of more than 64 bits as `I32` words, the lowest first, and the regrouping of any values' bits.

use super::odd_width::{Int, multiply_high};
use crate::shader::BinaryOp::{self, *};
use crate::shader::IntPredicate::{self, *};
use crate::shader::{Builder, Ty, Value, Values};

/// The bits of values in a row, the lowest first, which can be read in other groups.
pub(crate) struct Bits {
    /// `I32` values and how many bits each has left, in reverse order.
    chunks: Vec<(Value, u32)>,
    /// What follows the last bit.
    filler: Value,
}

impl Bits {
    /// Each value comes with its width. With `signed`, the last bit repeats for ever; otherwise zeros follow.
    pub(crate) fn new(b: &mut Builder, values: impl Iterator<Item = (Value, u32)>, signed: bool) -> Self {
        let mut chunks = Vec::new();
        for (value, bits) in values {
            if bits > 32 {
                chunks.extend(b.split(value).into_iter().zip([32, bits - 32]));
            } else {
                chunks.push((b.reinterpret(value, Ty::I32), bits));
            }
        }
        let filler = match chunks.last() {
            Some(&(last, bits)) if signed => {
                let raised = b.binary_with(Shl, last, (32 - bits).into());
                b.binary_with(AShr, raised, 31)
            }
            _ => b.i32(0),
        };
        chunks.reverse();
        Self { chunks, filler }
    }

    /// The next `bits` bits, held in `ty`.
    pub(crate) fn take(&mut self, b: &mut Builder, ty: Ty, bits: u32) -> Value {
        let low = self.take_word(b, bits.min(32));
        if ty.bits() == 64 {
            let high = self.take_word(b, bits - 32);
            return b.join(ty, low, high);
        }
        let narrowed = b.resize(low, ty.as_int(), false);
        b.bitcast(narrowed, ty)
    }

    fn take_word(&mut self, b: &mut Builder, bits: u32) -> Value {
        let mut word = b.i32(0);
        let mut filled = 0;
        while filled < bits {
            // Past the last value come copies of the sign, or zeros.
            let (chunk, len) = self.chunks.pop().unwrap_or((self.filler, 32));
            let taken = len.min(bits - filled);
            if taken < len {
                self.chunks.push((b.binary_with(LShr, chunk, taken.into()), len - taken));
            }
            word = if filled == 0 {
                chunk
            } else {
                let placed = b.binary_with(Shl, chunk, filled.into());
                b.or(word, placed)
            };
            filled += taken;
        }
        if bits == 1 { word } else { Int::unsigned(bits).wrap(b, word) }
    }
}

/// Any operation but a division.
pub(crate) fn binary(b: &mut Builder, op: BinaryOp, x: &[Value], y: &[Value], bits: u32) -> Option<Values> {
    let mut result = match op {
        And | Or | Xor => x.iter().zip(y).map(|(&x, &y)| b.binary(op, x, y)).collect(),
        Add | Sub => sum(b, op, x, y),
        Mul => product(b, x, y),
        Shl | LShr | AShr => {
            let x = extended(b, x, Int { bits, signed: op == AShr });
            shifted(b, op, x, y[0])
        }
        _ => return None,
    };
    let last = result.last_mut()?;
    *last = top(Int::unsigned(bits)).wrap(b, *last);
    Some(result)
}

pub(crate) fn compare(b: &mut Builder, predicate: IntPredicate, x: &[Value], y: &[Value], bits: u32) -> Value {
    let int = Int { bits, signed: predicate != predicate.unsigned() };
    let x = extended(b, x, int);
    let y = extended(b, y, int);
    let mut holds = b.icmp(predicate.unsigned(), x[0], y[0]);
    for at in 1..x.len() {
        let here = b.icmp(if at + 1 == x.len() { predicate } else { predicate.unsigned() }, x[at], y[at]);
        let is_undecided = b.icmp(Eq, x[at], y[at]);
        holds = b.select(is_undecided, holds, here);
    }
    holds
}

/// The highest word of such an integer.
fn top(int: Int) -> Int {
    Int { bits: (int.bits - 1) % 32 + 1, ..int }
}

fn extended(b: &mut Builder, x: &[Value], int: Int) -> Values {
    let mut words = Values::from_slice(x);
    words[x.len() - 1] = top(int).extend(b, x[x.len() - 1]);
    words
}

fn sum(b: &mut Builder, op: BinaryOp, x: &[Value], y: &[Value]) -> Values {
    let mut carry = b.i32(0);
    let add = |(&x, &y)| {
        let [partial, first] = Int::unsigned(32).overflowing(b, op, x, y);
        let [word, second] = Int::unsigned(32).overflowing(b, op, partial, carry);
        let carries = b.or(first, second);
        carry = b.resize(carries, Ty::I32, false);
        word
    };
    x.iter().zip(y).map(add).collect()
}

fn product(b: &mut Builder, x: &[Value], y: &[Value]) -> Values {
    let zeros = Values::from_elem(b.i32(0), x.len());
    let mut total = zeros.clone();
    for (row, &factor) in y.iter().enumerate() {
        let mut lows = zeros.clone();
        let mut highs = zeros.clone();
        lows.iter_mut().skip(row).zip(x).for_each(|(low, &word)| *low = b.mul(word, factor));
        highs.iter_mut().skip(row + 1).zip(x).for_each(|(high, &word)| *high = multiply_high(b, word, factor));
        total = sum(b, Add, &total, &lows);
        total = sum(b, Add, &total, &highs);
    }
    total
}

/// Moves whole words by each bit of the amount that counts words, then shifts within them.
fn shifted(b: &mut Builder, op: BinaryOp, mut words: Values, amount: Value) -> Values {
    let filler = if op == AShr { b.binary_with(AShr, words[words.len() - 1], 31) } else { b.i32(0) };
    let neighbour = |words: &[Value], at: usize, distance| {
        let source = if op == Shl { at.checked_sub(distance) } else { Some(at + distance) };
        source.and_then(|source| words.get(source)).copied().unwrap_or(filler)
    };
    for distance in (0..words.len().next_power_of_two().ilog2()).map(|step| 1 << step) {
        let bit = b.binary_with(And, amount, 32 * distance as u64);
        let moves = b.icmp_with(Ne, bit, 0);
        words = (0..words.len()).map(|at| b.select(moves, neighbour(&words, at, distance), words[at])).collect();
    }
    let shift = |at| match (words[at], neighbour(&words, at, 1)) {
        (high, low) if op == Shl => Int::unsigned(32).funnel_shift(b, Shl, high, low, amount),
        (low, high) => Int::unsigned(32).funnel_shift(b, LShr, high, low, amount),
    };
    (0..words.len()).map(shift).collect()
}
