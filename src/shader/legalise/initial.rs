//! Stores the initial values that the declaration of a variable cannot hold, at the start of the function.
//!
//! ```text
//! $0 = shared, 16 bytes, initially zero   =>   %0: i32 = FlattenedThreadIdInGroup.i32
//!                                              %1: i32 = shl %0, 2
//!                                              %2: i32 = offset $0, %1
//!                                              store %2, 0
//!                                              Barrier 9
//! ```
//!
//! DXIL's group-shared memory starts undefined, so the threads of a group share the stores and then wait for each other.
//! A variable of an exported function is an `alloca`, since the function may run twice in one thread.

use crate::diagnostic::Result;
use crate::dxil::{BarrierMode, Op};
use crate::shader::ir::*;
use crate::shader::rebuild::{EmptyBlocks, Rebuild};
use crate::shader::{Builder, Live, expand};
use crate::target::Stage;

pub(super) fn run(shader: &mut Shader, function: Live) -> Result<Live> {
    let is_library = shader.target.stage == Stage::Library;
    let has_groups = function.header.threads != [0; 3];
    let needs_stores = |slot: &Slot| match slot.home {
        _ if slot.initial == Initial::Undefined => false,
        Home::Local => is_library || slot.declared.is_some(),
        _ => slot.is_shared() && has_groups,
    };
    let used = function.addresses().iter().map(|&(_, slot)| slot);
    let initialised: Vec<_> = used.filter(|&slot| needs_stores(&shader.slots[slot])).collect();
    if initialised.is_empty() {
        return Ok(function);
    }
    let mut rebuild = Rebuild::new(shader, &function, EmptyBlocks::Keep);
    let b = &mut rebuild.b;
    let (shared, own): (Vec<_>, Vec<_>) = initialised.into_iter().partition(|&slot| b.shader.slots[slot].is_shared());
    own.into_iter().for_each(|slot| store_own(b, slot));
    shared.iter().for_each(|&slot| store_shared(b, slot));
    if !shared.is_empty() {
        let mode = b.i32((BarrierMode::SYNC_THREAD_GROUP | BarrierMode::GROUP_SHARED_FENCE).bits());
        b.op(Op::Barrier, Ty::Void, &[mode]);
    }
    rebuild.each(Rebuild::copy)
}

fn store_own(b: &mut Builder, id: SlotId) {
    let slot = &mut b.shader.slots[id];
    let Initial::Bytes(content) = std::mem::replace(&mut slot.initial, Initial::Undefined) else {
        return b.fail("a variable has lost its initial value");
    };
    let parts: Vec<_> = match &slot.declared {
        Some(declared) => declared.leaves.iter().map(|leaf| (leaf.offset, leaf.ty)).collect(),
        None => (0..slot.bytes).step_by(slot.element.bytes() as usize).map(|offset| (offset, slot.element)).collect(),
    };
    let address = b.address(id);
    for (offset, ty) in parts {
        let pointer = b.offset_by(address, offset);
        let value = b.int(ty, read_number(&content, offset, ty.bytes()));
        b.store(pointer, value);
    }
}

/// Each thread copies its share from a constant table, which folds away if it is all zeros.
fn store_shared(b: &mut Builder, id: SlotId) {
    let slot = &b.shader.slots[id];
    let element = slot.element;
    let count = slot.elements();
    let table = Slot { initial: slot.initial.clone(), element, ..Slot::new(Home::Constant, slot.bytes) };
    let table = b.shader.slots.push(table);
    let [to, from] = [id, table].map(|slot| b.address(slot));
    expand::in_group(b, count, |b, index| {
        let [to, from] = [to, from].map(|start| b.index(start, index, element.bytes()));
        let value = b.load(element, from);
        b.store(to, value);
    });
}
