//! Finds the insertions that may change their aggregate in place, since nothing reads the old one afterwards.
//!
//! ```text
//! %b = insertvalue [9000 x i32] %a, i32 %x, 0
//! %c = insertvalue [9000 x i32] %b, i32 %y, 1      ; the heir of %b, which takes over its scalars
//! ```
//!
//! With a copy for each, a chain that fills an aggregate would take time in the square of its length.

use std::hash::Hash;

use hashbrown::HashMap;

/// A smaller aggregate is copied, which costs less than finding its heir.
pub(crate) const LEAST_SCALARS: usize = 64;

/// The uses of some values. They must be noted in the order of each block's instructions.
pub(crate) struct Heirs<Id, Block>(HashMap<Id, Fate<Id, Block>>);

#[derive(Clone, Copy)]
enum Fate<Id, Block> {
    /// So far, only this block has read it.
    Read(Block),
    Inherited(Id),
    Shared,
}

impl<Id: Copy + Eq + Hash, Block: Copy + Eq> Heirs<Id, Block> {
    pub(crate) fn new() -> Self {
        Self(HashMap::new())
    }

    /// An instruction that copies what it needs of `value`.
    pub(crate) fn note_read(&mut self, value: Id, block: Block) {
        self.note(value, block, Fate::Read(block));
    }

    pub(crate) fn note_insertion(&mut self, value: Id, block: Block, result: Id) {
        self.note(value, block, Fate::Inherited(result));
    }

    /// A use that may need `value` at any time, such as a phi.
    pub(crate) fn note_shared(&mut self, value: Id) {
        self.0.insert(value, Fate::Shared);
    }

    /// Blocks may be walked in any order, so only the reads in the insertion's own block surely come before it.
    fn note(&mut self, value: Id, block: Block, new: Fate<Id, Block>) {
        let after =
            |fate: &mut _| *fate = if matches!(*fate, Fate::Read(own) if own == block) { new } else { Fate::Shared };
        self.0.entry(value).and_modify(after).or_insert(new);
    }

    pub(crate) fn is_heir(&self, result: Id, value: Id) -> bool {
        matches!(self.0.get(&value), Some(&Fate::Inherited(heir)) if heir == result)
    }
}
