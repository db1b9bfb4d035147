//! Stores in which equal items share an id, and the hash table behind them.

use std::hash::{BuildHasher, Hash};
use std::ops::Index;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::{Arena, Id, List, Pool};

/// What an interner makes room for at its first use. Growing from nothing would be much of a small shader's cost.
const FIRST_CAPACITY: usize = 28;

/// A hash table that keeps each entry's hash, so that neither growing nor a near miss has to look at what it stands for.
#[derive(Clone, Debug)]
pub(crate) struct HashIndex<T> {
    table: HashTable<(u32, T)>,
    hasher: DefaultHashBuilder,
}

impl<T> Default for HashIndex<T> {
    fn default() -> Self {
        Self::with_capacity(0)
    }
}

impl<T> HashIndex<T> {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Self { table: HashTable::with_capacity(capacity), hasher: DefaultHashBuilder::default() }
    }

    #[inline(always)]
    pub(crate) fn hash(&self, key: impl Hash) -> u32 {
        self.hasher.hash_one(key) as u32
    }

    /// The table takes its position from the low bits and its tag from the high ones.
    #[inline(always)]
    fn widen(hash: u32) -> u64 {
        u64::from(hash) << 32 | u64::from(hash)
    }

    #[inline(always)]
    fn find(&self, hash: u32, is_meant: impl Fn(&T) -> bool) -> Option<&T> {
        self.table.find(Self::widen(hash), |entry| entry.0 == hash && is_meant(&entry.1)).map(|entry| &entry.1)
    }

    #[inline(always)]
    pub(crate) fn find_or_insert(&mut self, hash: u32, is_meant: impl Fn(&T) -> bool, new: T) -> &mut T {
        let entry = self.table.entry(
            Self::widen(hash),
            |entry| entry.0 == hash && is_meant(&entry.1),
            |entry| Self::widen(entry.0),
        );
        &mut entry.or_insert((hash, new)).into_mut().1
    }
}

/// An arena in which equal items share an id. Ids follow first use, so no hash order shows.
#[derive(Clone, Debug)]
pub(crate) struct Interner<I, T> {
    items: Arena<I, T>,
    index: HashIndex<I>,
}

impl<I, T> Default for Interner<I, T> {
    fn default() -> Self {
        Self { items: Arena::default(), index: HashIndex::default() }
    }
}

impl<I: Id, T: Hash + Eq> Interner<I, T> {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Self { items: Arena::with_capacity(capacity), index: HashIndex::with_capacity(capacity) }
    }

    #[inline]
    pub(crate) fn intern(&mut self, item: T) -> I {
        if self.items.items.capacity() == 0 {
            *self = Self::with_capacity(FIRST_CAPACITY);
        }
        let Self { items, index } = self;
        let id = *index.find_or_insert(index.hash(&item), |&id| items[id] == item, items.next_id());
        if id.index() == items.len() {
            items.push(item);
        }
        id
    }

    pub(crate) fn clear(&mut self) {
        self.items.clear();
        self.index.table.clear();
    }

    /// Adds an item that is shared with no other, and that [`Self::replace`] may change.
    pub(crate) fn push_distinct(&mut self, item: T) -> I {
        self.items.push(item)
    }

    /// Fills in an item from [`Self::push_distinct`], as forward references need.
    pub(crate) fn replace(&mut self, id: I, item: T) {
        self.items[id] = item;
    }

    pub(crate) fn arena(&self) -> &Arena<I, T> {
        &self.items
    }
}

impl<I: Id, T> Index<I> for Interner<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        &self.items[id]
    }
}

/// A pool in which equal lists are stored once, so that comparing two [`List`]s compares their items.
#[derive(Clone, Debug)]
pub(crate) struct ListInterner<T> {
    pool: Pool<T>,
    index: HashIndex<List<T>>,
}

impl<T> Default for ListInterner<T> {
    fn default() -> Self {
        Self { pool: Pool::default(), index: HashIndex::default() }
    }
}

impl<T: Copy + Hash + Eq> ListInterner<T> {
    pub(crate) fn with_capacity(lists: usize, items: usize) -> Self {
        Self { pool: Pool::with_capacity(items), index: HashIndex::with_capacity(lists) }
    }

    #[inline(always)]
    pub(crate) fn intern(&mut self, items: &[T]) -> List<T> {
        if items.is_empty() { List::EMPTY } else { self.intern_filled(items) }
    }

    fn intern_filled(&mut self, items: &[T]) -> List<T> {
        if self.pool.0.capacity() == 0 {
            *self = Self::with_capacity(FIRST_CAPACITY, 4 * FIRST_CAPACITY);
        }
        let Self { pool, index } = self;
        let new = List::new(pool.len()..pool.len() + items.len());
        let list = *index.find_or_insert(index.hash(items), |&list| pool[list] == *items, new);
        if list == new {
            pool.0.extend_from_slice(items);
        }
        list
    }

    pub(crate) fn clear(&mut self) {
        self.pool.clear();
        self.index.table.clear();
    }

    /// How many items all the lists hold.
    pub(crate) fn items(&self) -> usize {
        self.pool.len()
    }

    pub(crate) fn find(&self, items: &[T]) -> Option<List<T>> {
        if items.is_empty() {
            return Some(List::EMPTY);
        }
        self.index.find(self.index.hash(items), |&list| self.pool[list] == *items).copied()
    }
}

impl<T> Index<List<T>> for ListInterner<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: List<T>) -> &[T] {
        &self.pool[list]
    }
}
