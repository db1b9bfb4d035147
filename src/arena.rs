//! Flat storage for both IRs: 32-bit ids, the arenas they index, pools of short lists, and interning.

use std::hash::{BuildHasher, Hash};
use std::marker::PhantomData;
use std::ops::{Index, IndexMut, Range};

use hashbrown::{DefaultHashBuilder, HashTable};

/// A position in an [`Arena`].
pub(crate) trait Id: Copy {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

/// Defines id types. `Option<Id>` takes four bytes too. The size limits keep every index far below 2³².
macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(std::num::NonZeroU32);

        impl $name {
            #[inline]
            pub(crate) const fn new(index: usize) -> Self {
                Self(std::num::NonZeroU32::MIN.saturating_add(index as u32))
            }

            #[inline]
            pub(crate) const fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }

        impl $crate::arena::Id for $name {
            #[inline]
            fn new(index: usize) -> Self {
                Self::new(index)
            }

            #[inline]
            fn index(self) -> usize {
                self.index()
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{}{}", stringify!($name), self.index())
            }
        }
    )*};
}
pub(crate) use ids;

/// A vector indexed by one type of id.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Arena<I, T> {
    items: Vec<T>,
    id: PhantomData<I>,
}

impl<I, T> Default for Arena<I, T> {
    fn default() -> Self {
        Self { items: Vec::new(), id: PhantomData }
    }
}

impl<I: Id, T> Arena<I, T> {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Self { items: Vec::with_capacity(capacity), id: PhantomData }
    }

    /// A side table with `len` copies of `item`.
    pub(crate) fn filled(len: usize, item: T) -> Self
    where
        T: Clone,
    {
        Self { items: vec![item; len], id: PhantomData }
    }

    #[inline]
    pub(crate) fn push(&mut self, item: T) -> I {
        let id = self.next_id();
        self.items.push(item);
        id
    }

    #[inline]
    pub(crate) fn next_id(&self) -> I {
        I::new(self.items.len())
    }

    #[inline]
    pub(crate) fn get(&self, id: I) -> Option<&T> {
        self.items.get(id.index())
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.items.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub(crate) fn ids(&self) -> impl DoubleEndedIterator<Item = I> + ExactSizeIterator + Clone + use<I, T> {
        (0..self.items.len()).map(I::new)
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = (I, &T)> + ExactSizeIterator {
        self.items.iter().enumerate().map(|(index, item)| (I::new(index), item))
    }

    pub(crate) fn items(&self) -> &[T] {
        &self.items
    }

    pub(crate) fn items_mut(&mut self) -> &mut Vec<T> {
        &mut self.items
    }

    pub(crate) fn clear(&mut self) {
        self.items.clear();
    }
}

impl<I: Id, T> Index<I> for Arena<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        &self.items[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for Arena<I, T> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.items[id.index()]
    }
}

/// A run of items in a [`Pool`].
pub(crate) struct List<T> {
    start: u32,
    len: u32,
    item: PhantomData<fn() -> T>,
}

impl<T> List<T> {
    pub(crate) const EMPTY: Self = Self::new(0..0);

    #[inline]
    pub(crate) const fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, len: (range.end - range.start) as u32, item: PhantomData }
    }

    #[inline]
    pub(crate) fn len(self) -> usize {
        self.len as usize
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.len == 0
    }

    #[inline]
    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

impl<T> Clone for List<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for List<T> {}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T> PartialEq for List<T> {
    fn eq(&self, other: &Self) -> bool {
        (self.start, self.len) == (other.start, other.len)
    }
}

impl<T> Eq for List<T> {}

impl<T> Hash for List<T> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.start) << 32 | u64::from(self.len));
    }
}

impl<T> std::fmt::Debug for List<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.range().fmt(f)
    }
}

/// Consecutive ids of one arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Run<I>(List<I>);

impl<I> Default for Run<I> {
    fn default() -> Self {
        Self(List::EMPTY)
    }
}

impl<I: Id> Run<I> {
    /// From `first` up to, but without, `end`.
    #[inline]
    pub(crate) fn new(first: I, end: I) -> Self {
        Self(List::new(first.index()..end.index()))
    }

    #[inline]
    pub(crate) fn len(self) -> usize {
        self.0.len()
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub(crate) fn iter(self) -> impl DoubleEndedIterator<Item = I> + ExactSizeIterator + Clone {
        self.0.range().map(I::new)
    }

    #[inline]
    pub(crate) fn get(self, position: usize) -> Option<I> {
        (position < self.len()).then(|| I::new(self.0.range().start + position))
    }

    /// The run with the same start that stops before `end`.
    #[inline]
    pub(crate) fn up_to(self, end: I) -> Self {
        Self(List::new(self.0.range().start..end.index()))
    }

    /// How far into the run `id` lies.
    #[inline]
    pub(crate) fn position(self, id: I) -> Option<usize> {
        Some(id.index().wrapping_sub(self.0.range().start)).filter(|&position| position < self.len())
    }
}

/// Many short lists in one allocation.
#[derive(Clone, Debug)]
pub(crate) struct Pool<T>(Vec<T>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Pool<T> {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity))
    }

    #[inline]
    pub(crate) fn add(&mut self, items: impl IntoIterator<Item = T>) -> List<T> {
        let start = self.0.len();
        self.0.extend(items);
        List::new(start..self.0.len())
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn items_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }
}

impl<T> Index<List<T>> for Pool<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: List<T>) -> &[T] {
        &self.0[list.range()]
    }
}

impl<T> IndexMut<List<T>> for Pool<T> {
    #[inline]
    fn index_mut(&mut self, list: List<T>) -> &mut [T] {
        &mut self.0[list.range()]
    }
}

/// What an interner makes room for at its first use. Growing from nothing would be much of a small shader's cost.
const FIRST_CAPACITY: usize = 28;

/// An arena in which equal items share an id. Ids follow first use, so no hash order shows.
#[derive(Clone, Debug)]
pub(crate) struct Interner<I, T> {
    items: Arena<I, T>,
    table: HashTable<I>,
    hasher: DefaultHashBuilder,
}

impl<I, T> Default for Interner<I, T> {
    fn default() -> Self {
        Self { items: Arena::default(), table: HashTable::new(), hasher: DefaultHashBuilder::default() }
    }
}

impl<I: Id, T: Hash + Eq> Interner<I, T> {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Self { items: Arena::with_capacity(capacity), table: HashTable::with_capacity(capacity), ..Self::default() }
    }

    #[inline]
    pub(crate) fn intern(&mut self, item: T) -> I {
        let Self { items, table, hasher } = self;
        let hash = hasher.hash_one(&item);
        if let Some(&found) = table.find(hash, |&id| items[id] == item) {
            return found;
        }
        if table.capacity() == 0 {
            *table = HashTable::with_capacity(FIRST_CAPACITY);
            items.items.reserve(FIRST_CAPACITY);
        }
        let id = items.push(item);
        table.insert_unique(hash, id, |&id| hasher.hash_one(&items[id]));
        id
    }

    pub(crate) fn clear(&mut self) {
        self.items.clear();
        self.table.clear();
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
    table: HashTable<List<T>>,
    hasher: DefaultHashBuilder,
}

impl<T> Default for ListInterner<T> {
    fn default() -> Self {
        Self { pool: Pool::default(), table: HashTable::new(), hasher: DefaultHashBuilder::default() }
    }
}

impl<T: Copy + Hash + Eq> ListInterner<T> {
    pub(crate) fn with_capacity(lists: usize, items: usize) -> Self {
        Self { pool: Pool::with_capacity(items), table: HashTable::with_capacity(lists), ..Self::default() }
    }

    #[inline(always)]
    pub(crate) fn intern(&mut self, items: &[T]) -> List<T> {
        if items.is_empty() { List::EMPTY } else { self.intern_filled(items) }
    }

    fn intern_filled(&mut self, items: &[T]) -> List<T> {
        let Self { pool, table, hasher } = self;
        let hash = hasher.hash_one(items);
        if let Some(&found) = table.find(hash, |&list| pool[list] == *items) {
            return found;
        }
        if table.capacity() == 0 {
            (*table, *pool) = (HashTable::with_capacity(FIRST_CAPACITY), Pool::with_capacity(4 * FIRST_CAPACITY));
        }
        let list = pool.add(items.iter().copied());
        table.insert_unique(hash, list, |&list| hasher.hash_one(&pool[list]));
        list
    }

    pub(crate) fn clear(&mut self) {
        self.pool.clear();
        self.table.clear();
    }

    /// How many items all the lists hold.
    pub(crate) fn items(&self) -> usize {
        self.pool.len()
    }

    pub(crate) fn find(&self, items: &[T]) -> Option<List<T>> {
        if items.is_empty() {
            return Some(List::EMPTY);
        }
        self.table.find(self.hasher.hash_one(items), |&list| self.pool[list] == *items).copied()
    }
}

impl<T> Index<List<T>> for ListInterner<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: List<T>) -> &[T] {
        &self.pool[list]
    }
}
