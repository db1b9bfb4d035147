//! What memory is known to hold, so that loads are not repeated and overwritten stores are dropped: store-to-load
//! forwarding and dead store elimination.
//!
//! Nothing is ever erased. Each fact carries the time at which it was learnt, and each region the time of its last write.
//! Blocks are built after all that can run before them, loops aside, so a fact from a dominating block holds if nothing
//! built since has written its place. A loop's header forgets everything.

use hashbrown::HashMap;

use super::Builder;
use crate::shader::ir::*;

/// Memory that no other region overlaps, unless it is `Unknown`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Region {
    Unchanging,
    /// A slot of this thread.
    Own(SlotId),
    /// A slot of the thread group.
    Group(SlotId),
    /// All writable resources, since two may be views of the same memory.
    Device {
        coherent: bool,
    },
    /// No memory at all, but operations.
    Signature(SignatureVariableId),
    Unknown,
}

/// Accesses that differ only in their constant offset, by whole multiples of their size: they overlap only if they are equal.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Stripe {
    root: Value,
    dynamic: Option<Value>,
    bytes: u8,
    /// The constant offset, modulo `bytes`.
    phase: u8,
}

impl Stripe {
    fn of(place: PointerParts, access: Access) -> Self {
        Self {
            root: place.root,
            dynamic: place.dynamic,
            bytes: access.bytes,
            phase: place.offset as u8 & (access.bytes - 1),
        }
    }
}

/// The times at which some memory was last touched.
#[derive(Clone, Copy, Default)]
struct History {
    read: u32,
    written: u32,
    /// The stripe of the last write, and the time of the last write in any other.
    stripe: Option<Stripe>,
    written_elsewhere: u32,
}

/// The last load or store of a place.
#[derive(Clone, Copy)]
struct Content {
    access: Value,
    time: u32,
}

/// An earlier load or store whose value a place still holds.
struct LastAccess {
    access: Value,
    /// Whether anything may have read the place since.
    is_read: bool,
}

#[derive(Default)]
pub(super) struct Knowledge {
    clock: u32,
    /// Accesses that may touch anything.
    anywhere: History,
    /// Accesses that may touch anything that other threads see.
    outside: History,
    device: History,
    slots: HashMap<SlotId, History>,
    contents: HashMap<PointerParts, Content>,
}

impl Knowledge {
    pub(super) fn new() -> Self {
        Self { slots: HashMap::with_capacity(14), contents: HashMap::with_capacity(56), ..Self::default() }
    }

    fn tick(&mut self) -> u32 {
        self.clock += 1;
        self.clock
    }

    pub(super) fn forget_all(&mut self) {
        self.anywhere.written = self.tick();
    }

    pub(super) fn forget_outside(&mut self) {
        self.outside.written = self.tick();
    }

    pub(super) fn note_outside_read(&mut self) {
        self.outside.read = self.tick();
    }

    fn history_mut(&mut self, region: Region) -> &mut History {
        match region {
            Region::Own(slot) | Region::Group(slot) => self.slots.entry(slot).or_default(),
            Region::Device { .. } => &mut self.device,
            Region::Unchanging | Region::Signature(_) | Region::Unknown => &mut self.anywhere,
        }
    }

    /// The histories that bear on a region: its own, then the wider ones.
    fn histories(&self, region: Region) -> Option<[History; 3]> {
        let of_slot = |slot| self.slots.get(&slot).copied().unwrap_or_default();
        match region {
            Region::Own(slot) => Some([of_slot(slot), self.anywhere, self.anywhere]),
            Region::Group(slot) => Some([of_slot(slot), self.anywhere, self.outside]),
            Region::Device { coherent: false } => Some([self.device, self.anywhere, self.outside]),
            Region::Device { coherent: true } | Region::Unchanging | Region::Signature(_) | Region::Unknown => None,
        }
    }
}

impl Builder<'_> {
    /// The last access of a place, if it had the same size and the place has not changed since.
    fn last_access(&self, region: Region, place: PointerParts, access: Access) -> Option<LastAccess> {
        let Content { access: last, time } = *self.memory.contents.get(&place).filter(|_| !access.is_volatile())?;
        let histories @ [own, wide, wider] = self.memory.histories(region)?;
        let written = if own.stripe == Some(Stripe::of(place, access)) { own.written_elsewhere } else { own.written };
        let (Kind::Load(earlier) | Kind::Store(earlier)) = self.function[last].kind else { return None };
        let holds = earlier.bytes == access.bytes
            && !earlier.is_volatile()
            && time > written.max(wide.written).max(wider.written);
        let is_read = histories.iter().any(|history| history.read > time);
        (holds && self.function.dominates(self.function[last].block, self.current))
            .then_some(LastAccess { access: last, is_read })
    }

    /// The value that a load would give.
    pub(super) fn remembered(&self, region: Region, place: PointerParts, access: Access) -> Option<Value> {
        let last = self.last_access(region, place, access)?.access;
        match self.function.operands(last) {
            // A resource may convert what is written, or drop it for being out of bounds.
            &[_, stored] => (!matches!(region, Region::Device { .. })).then_some(stored),
            // A boolean tells only whether its bytes are zero.
            _ => (self.ty(last) != Ty::I1 || matches!(region, Region::Own(_) | Region::Group(_))).then_some(last),
        }
    }

    /// Whether a variable starts with zeros, and nothing can have written it yet.
    #[inline]
    pub(super) fn is_still_zero(&self, slot: SlotId) -> bool {
        matches!(&self.shader.slots[slot].initial, Initial::Bytes(content) if content.is_empty())
            && self.memory.anywhere.written == 0
            && self.memory.slots.get(&slot).is_none_or(|history| history.written == 0)
    }

    pub(super) fn note_load(&mut self, region: Region, place: PointerParts, access: Access, load: Value) {
        let time = self.memory.tick();
        self.memory.history_mut(region).read = time;
        if access.is_volatile() {
            self.memory.forget_outside();
        }
        self.memory.contents.insert(place, Content { access: load, time });
    }

    pub(super) fn note_store(&mut self, region: Region, place: PointerParts, access: Access, store: Value) {
        if let Some(LastAccess { access: last, is_read: false }) = self.last_access(region, place, access)
            && self.function[last].ty == Ty::Void
            && self.function[last].block == self.current
        {
            self.function.insts[last].kind = Kind::Removed;
        }
        let time = self.memory.tick();
        let stripe = Some(Stripe::of(place, access));
        let history = self.memory.history_mut(region);
        if history.stripe != stripe {
            history.stripe = stripe;
            history.written_elsewhere = history.written;
        }
        history.written = time;
        self.memory.contents.insert(place, Content { access: store, time });
    }
}
