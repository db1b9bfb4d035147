//! Values, which are runs of scalars: constant ones, and their elements at an index that is known only at run time.

use super::layout::{Leaf, Role};
use crate::shader::{Builder, IntPredicate, Kind, Value, Values};

/// The first `N` results of an operation.
pub(crate) fn results<const N: usize>(b: &mut Builder, operation: Value) -> [Value; N] {
    std::array::from_fn(|index| b.extract(operation, index as u32))
}

pub(crate) fn zeros(b: &mut Builder, leaves: &[Leaf]) -> Values {
    leaves.iter().map(|leaf| b.zero(leaf.ty)).collect()
}

/// The spare bits of an odd width must be zero even here.
pub(crate) fn undefined(b: &mut Builder, leaves: &[Leaf]) -> Values {
    leaves.iter().map(|leaf| if leaf.bits < leaf.ty.bits() { b.zero(leaf.ty) } else { b.undefined(leaf.ty) }).collect()
}

/// Writes a value to the start of zeroed bytes. Gives whether it is plain numbers.
pub(crate) fn write_constant(b: &Builder, leaves: &[Leaf], values: &[Value], bytes: &mut [u8]) -> bool {
    leaves.iter().zip(values).all(|(leaf, &value)| match b.as_constant(value) {
        Some(bits) if leaf.role != Role::Token => {
            write_bits(bytes, leaf.offset, bits);
            true
        }
        _ => b.function()[value].kind == Kind::Undefined,
    })
}

/// Adds a number to zeroed bytes, `offset` bits from their start.
pub(crate) fn write_bits(bytes: &mut [u8], offset: u64, bits: u64) {
    let placed = (u128::from(bits) << (offset % 8)).to_le_bytes();
    bytes.iter_mut().skip((offset / 8) as usize).zip(placed).for_each(|(byte, more)| *byte |= more);
}

/// For each scalar of an element that has `scalars`, that scalar of every element.
pub(crate) fn candidates(whole: &[Value], scalars: usize) -> impl Iterator<Item = Values> {
    (0..scalars.min(whole.len())).map(move |first| whole[first..].iter().copied().step_by(scalars).collect())
}

/// The element at `index`, by selects. Any index past the end gives the last one.
pub(crate) fn clamped_element(b: &mut Builder, whole: &[Value], scalars: usize, index: Value) -> Values {
    let (earlier, last) = whole.split_at(whole.len() - scalars);
    let mut chosen = Values::from_slice(last);
    for (position, element) in earlier.chunks_exact(scalars.max(1)).enumerate().rev() {
        select_at(b, index, position, element, &mut chosen);
    }
    chosen
}

/// Replaces the element at `index`. An index past the end changes nothing.
pub(crate) fn replace_element(b: &mut Builder, whole: &mut [Value], index: Value, new: &[Value]) {
    let mut elements = whole.chunks_exact_mut(new.len().max(1));
    match b.as_constant(index) {
        Some(position) => elements.nth(position as usize).into_iter().for_each(|old| old.copy_from_slice(new)),
        None => elements.enumerate().for_each(|(position, old)| select_at(b, index, position, new, old)),
    }
}

/// Lets `new` take the place of `old` if `index` is `position`.
fn select_at(b: &mut Builder, index: Value, position: usize, new: &[Value], old: &mut [Value]) {
    let is_meant = b.icmp_with(IntPredicate::Eq, index, position as u64);
    old.iter_mut().zip(new).for_each(|(old, &new)| *old = b.select(is_meant, new, *old));
}
