//! Chooses the element type of each variable that stays in memory, from all its accesses.

use hashbrown::{HashMap, HashSet};

use crate::shader::Live;
use crate::shader::ir::*;

/// How often a slot is accessed as integers and as floats, of two, four and eight bytes.
#[derive(Default)]
struct Tally {
    by_width: [Counts; 3],
    /// Accesses that no other width can serve: atomics, and single bytes, which need words.
    demanded: Option<Ty>,
    /// A constant fits any type, so its store is not counted. This notes one of four bytes.
    stores_constant_word: bool,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    integers: u32,
    floats: u32,
}

pub(super) fn choose(shader: &mut Shader, functions: &[Live]) {
    drop_unfit_types(shader, functions);
    let mut tallies = HashMap::<SlotId, Tally>::new();
    for function in functions.iter().filter(|function| !function.addresses().is_empty()) {
        for value in function.instructions().filter(|&value| function[value].kind.is_access()) {
            if let Some(slot) = function.slot_of(function.operands(value)[0]) {
                tallies.entry(slot).or_default().add(function, value, &shader.slots[slot], shader.may_have_16_bits());
            }
        }
    }
    for (slot, tally) in tallies {
        let slot = &mut shader.slots[slot];
        let element = tally.element();
        // Half of a shared element is written with atomics, and those of 64 bits need shader model 6.6.
        let is_too_wide = element.bytes() == 8 && tally.stores_constant_word && tally.demanded.is_none();
        slot.element = if is_too_wide && slot.is_shared() { Ty::I32 } else { element };
    }
}

/// A variable that only keeps its vectors becomes plain bytes, unless every access is of one of its scalars.
fn drop_unfit_types(shader: &mut Shader, functions: &[Live]) {
    if !shader.target.has_model(9) {
        return;
    }
    let mut is_used = HashSet::new();
    for function in functions {
        for value in function.instructions().filter(|&value| function[value].kind.is_access()) {
            let pointer = function.operands(value)[0];
            let Some(id) = function.slot_of(pointer).filter(|&slot| shader.slots[slot].only_keeps_vectors) else {
                continue;
            };
            let slot = &mut shader.slots[id];
            let ty = function.touch(value).map_or(function.ty(value), |touch| touch.ty);
            let is_whole = function.touch(value).is_none_or(|touch| u32::from(touch.access.bytes) == ty.bytes());
            let member = slot.declared.as_ref().and_then(|declared| declared.member(function, function.place(pointer)));
            if is_whole && member.is_some_and(|member| member.ty == ty) {
                is_used.insert(id);
            } else {
                slot.declared = None;
            }
        }
    }
    for (id, slot) in shader.slots.ids().zip(shader.slots.items_mut()).filter(|(_, slot)| slot.only_keeps_vectors) {
        let has_content = matches!(&slot.initial, Initial::Bytes(content) if content.iter().any(|&byte| byte != 0));
        if has_content || !is_used.contains(&id) {
            slot.declared = None;
        }
    }
}

impl Tally {
    fn add(&mut self, function: &Function, value: Value, slot: &Slot, has_16_bits: bool) {
        // An access that is no load or store is an atomic operation.
        let Some(touch) = function.touch(value) else {
            self.demanded = self.demanded.max(Some(function.ty(value)));
            return;
        };
        let align = function.alignment(touch.place).max(touch.access.align.into());
        let bytes = align.min(touch.access.bytes.into());
        if touch.access.sharing == Sharing::Atomic && slot.is_shared() {
            self.demanded = self.demanded.max(Some(if touch.access.bytes == 8 { Ty::I64 } else { Ty::I32 }));
        } else if bytes == 1 || bytes == 2 && !has_16_bits {
            self.demanded = self.demanded.max(Some(Ty::I32));
        } else if touch.stored.is_none_or(|stored| function.constant(stored).is_none()) || bytes < 4 {
            let counts = &mut self.by_width[bytes.ilog2() as usize - 1];
            if touch.ty.is_float() { counts.floats += 1 } else { counts.integers += 1 }
        } else {
            self.stores_constant_word |= bytes == 4;
        }
    }

    /// The narrowest width in use, so that wider accesses split and none has to read before it writes.
    fn element(&self) -> Ty {
        let types = [[Ty::I16, Ty::F16], [Ty::I32, Ty::F32], [Ty::I64, Ty::F64]];
        let narrowest = self.by_width.iter().zip(types).find(|(counts, _)| counts.integers + counts.floats > 0);
        // A GPU may flush or quiet a float that it only moves, so integers never travel as floats.
        let suggested = narrowest.map(|(counts, [integer, float])| if counts.integers == 0 { float } else { integer });
        // Words serve a variable whose accesses say nothing.
        self.demanded.or(suggested).unwrap_or(Ty::I32)
    }
}
