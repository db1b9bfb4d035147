//! Splits a local variable that is indexed at run time into one for each member, and an array of vectors or structs into
//! an array for each of their scalars: a structure of arrays.
//!
//! ```text
//! $0 = local, 64 bytes                $1 = local, 16 bytes
//! %1: i32 = shl %0, 4            =>   %1: i32 = shl %0, 2
//! %2: i32 = offset $0, %1, +8         %2: i32 = offset $1, %1
//! %3: f32 = load %2                   %3: f32 = load %2
//! ```
//!
//! Each part then has its own type and takes the source's index as it is. One that no computed index reaches can be
//! promoted, and one that nothing loads is dropped with its stores.

use std::ops::Range;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::survey::{self, Uses};
use crate::diagnostic::Result;
use crate::shader::Live;
use crate::shader::ir::*;
use crate::shader::rebuild::{EmptyBlocks, Rebuild};

/// The most products that a computed offset may be the sum of.
const MOST_TERMS: usize = 8;

/// Where an access lies: a constant and a sum of products, in bytes. All are signed.
struct Sum {
    offset: i32,
    terms: SmallVec<[Term; 2]>,
}

struct Term {
    index: Value,
    stride: i32,
}

impl Sum {
    /// `None` if anything else was added to the pointer.
    fn of(function: &Function, place: PointerParts) -> Option<Self> {
        let mut sum = Self { offset: place.offset as i32, terms: SmallVec::new() };
        let mut pending: SmallVec<[Value; 4]> = place.dynamic.into_iter().collect();
        for _ in 0..2 * MOST_TERMS {
            let Some(bytes) = pending.pop() else { return Some(sum) };
            if let Some(constant) = function.constant(bytes) {
                sum.offset = sum.offset.wrapping_add(constant as i32);
            } else if let Some((index, stride)) = function.as_multiple(bytes) {
                sum.terms.push(Term { index, stride: stride as i32 });
            } else {
                pending.extend(function.matches::<2>(bytes, Kind::Binary(BinaryOp::Add))?);
            }
        }
        None
    }
}

/// A variable that is split, and the new variable for each of its parts.
struct Split {
    rows: Rows,
    slots: Vec<SlotId>,
}

/// Splits what can be split, once. A member that is an array of vectors takes a second turn.
pub(super) fn run(shader: &mut Shader, function: &Live) -> Result<Option<Live>> {
    let mut splits = HashMap::new();
    for uses in survey::uses(shader, function).into_iter().filter(|uses| !uses.escapes) {
        if let Some(rows) = choose_rows(function, &shader.slots[uses.slot], &uses) {
            let slots = rows.parts.iter().map(|part| add_part(shader, uses.slot, rows.bytes, part)).collect();
            splits.insert(uses.slot, Split { rows, slots });
        }
    }
    if splits.is_empty() {
        return Ok(None);
    }
    let rebuilt = Rebuild::new(shader, function, EmptyBlocks::Skip).each(|rebuild, value| {
        let moved =
            function.touch(value).and_then(|touch| Some((splits.get(&function.slot_of(touch.place.root)?)?, touch)));
        let Some((split, touch)) = moved else { return rebuild.copy(value) };
        let Some(pointer) = split.pointer(rebuild, touch.place) else {
            return rebuild.b.fail("an access lies in no part of its variable");
        };
        match touch.stored.map(|stored| rebuild.value(stored)) {
            Some(stored) => rebuild.b.store_with(pointer, stored, touch.access),
            None => {
                let loaded = rebuild.b.load_with(touch.ty, pointer, touch.access);
                rebuild.set(value, loaded);
            }
        }
    });
    rebuilt.map(Some)
}

/// By the source's members if it has told them, and else by the columns that the accesses show.
fn choose_rows(function: &Function, slot: &Slot, uses: &Uses) -> Option<Rows> {
    let touches = || uses.touches(function);
    if slot.declared.is_some() || touches().all(|touch| touch.place.dynamic.is_none()) {
        return None;
    }
    let taken_apart = |touch: Touch| Some((Sum::of(function, touch.place)?, touch.access));
    let sums: Vec<_> = touches().map(taken_apart).collect::<Option<_>>()?;
    let serves = |rows: &Rows| {
        rows.parts.first().is_some_and(|first| first.len() < rows.bytes as usize)
            && sums.iter().all(|(sum, access)| holds(rows, sum, *access))
    };
    slot.members.as_deref().cloned().filter(serves).or_else(|| columns(&sums, slot.bytes).filter(serves))
}

/// Rows as long as the greatest common divisor of all strides, so that no index changes an access's place in its row.
fn columns(sums: &[(Sum, Access)], size: u32) -> Option<Rows> {
    let strides = sums.iter().flat_map(|(sum, _)| &sum.terms).map(|term| term.stride.unsigned_abs());
    let bytes = strides.fold(0, greatest_common_divisor);
    if bytes == 0 || bytes > size {
        return None;
    }
    let span = |(sum, access): &(Sum, Access)| {
        let start = sum.offset.rem_euclid(bytes as i32) as u32;
        start..start + u32::from(access.bytes)
    };
    let mut parts: Vec<_> = sums.iter().map(span).collect();
    parts.sort_unstable_by_key(|part| part.start);
    parts.dedup_by(|later, earlier| {
        let overlaps = later.start < earlier.end;
        if overlaps {
            earlier.end = earlier.end.max(later.end);
        }
        overlaps
    });
    // An access that runs into the next row would touch two parts.
    (parts.last()?.end <= bytes).then_some(Rows { bytes, parts })
}

fn greatest_common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

/// The position of the part in which an offset lies, and the distance from that part's start.
fn locate(rows: &Rows, offset: i32) -> Option<(usize, u32)> {
    let in_row = offset.rem_euclid(rows.bytes as i32) as u32;
    let position = rows.parts.partition_point(|part| part.end <= in_row);
    Some((position, in_row.checked_sub(rows.parts.get(position)?.start)?))
}

/// Whether an access lies in one part, and is as well aligned in a variable that has only that.
fn holds(rows: &Rows, sum: &Sum, access: Access) -> bool {
    let Some((position, within)) = locate(rows, sum.offset) else { return false };
    let Range { start, end } = rows.parts[position];
    let width = end - start;
    let stays = |term: &Term| term.stride % rows.bytes as i32 == 0 || term.stride.unsigned_abs() <= width;
    within + u32::from(access.bytes) <= width
        && (start | width | rows.bytes).is_multiple_of(access.align.into())
        && sum.terms.iter().all(stays)
}

/// Adds the variable that has one part of each row. Together the parts take the place of the whole, within its limit.
fn add_part(shader: &mut Shader, whole: SlotId, row_bytes: u32, part: &Range<u32>) -> SlotId {
    let whole = &shader.slots[whole];
    let mut slot = Slot::new(Home::Local, whole.bytes.div_ceil(row_bytes) * part.len() as u32);
    if let Initial::Bytes(content) = &whole.initial {
        let rows = content.chunks(row_bytes as usize);
        let bytes = rows.flat_map(|row| row.iter().take(part.end as usize).skip(part.start as usize));
        slot.initial = Initial::new(bytes.copied().collect());
    }
    shader.slots.push(slot)
}

impl Split {
    /// The new pointer for an old place.
    fn pointer(&self, rebuild: &mut Rebuild, place: PointerParts) -> Option<Value> {
        let Sum { offset, terms } = Sum::of(rebuild.old, place)?;
        let (position, within) = locate(&self.rows, offset)?;
        let row_bytes = self.rows.bytes as i32;
        let width = self.rows.parts[position].len() as i32;
        let mut pointer = rebuild.b.address(self.slots[position]);
        for Term { index, stride } in terms {
            let index = rebuild.value(index);
            let stride = if stride % row_bytes == 0 { stride / row_bytes * width } else { stride };
            pointer = rebuild.b.index(pointer, index, stride as u32);
        }
        let row_start = offset.div_euclid(row_bytes).wrapping_mul(width);
        Some(rebuild.b.offset_by(pointer, within.wrapping_add_signed(row_start)))
    }
}
