//! Finds an earlier instruction that computes the same.
//!
//! Equal instructions have the same newest operand, and most values have few users. So each value remembers its first few,
//! which lie close to it in memory, and only the rest go into a hash table.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::shader::ir::*;

const REMEMBERED: usize = 4;

pub(super) struct Numbering {
    /// By value: instructions of which it is the newest operand.
    users: Vec<[Option<Value>; REMEMBERED]>,
    /// Each with the hash of what it computes.
    others: HashTable<(u32, Option<Value>)>,
    hasher: DefaultHashBuilder,
}

impl Numbering {
    pub(super) fn new(size: usize) -> Self {
        let others = HashTable::with_capacity((size / 2).clamp(28, 896));
        Self { users: vec![[None; REMEMBERED]; size], others, hasher: DefaultHashBuilder::default() }
    }

    /// The latest instruction that computes this, or the empty place for it, which the caller fills.
    #[inline]
    pub(super) fn entry(&mut self, function: &Function, kind: Kind, ty: Ty, operands: &[Value]) -> &mut Option<Value> {
        let is_free_or_equal =
            |entry: &Option<Value>| entry.is_none_or(|other| function.computes(other, kind, ty, operands));
        let mut newest = None;
        for &operand in operands {
            if Some(operand) > newest && !function[operand].kind.floats() {
                newest = Some(operand);
            }
        }
        if let Some(newest) = newest.map(Value::index) {
            if newest >= self.users.len() {
                self.users.resize(2 * newest + 1, [None; REMEMBERED]);
            }
            if let Some(position) = self.users[newest].iter().position(is_free_or_equal) {
                return &mut self.users[newest][position];
            }
        }
        let hash = match kind {
            Kind::Const([low, high]) => self.hasher.hash_one(u64::from(high ^ ty as u32) << 32 | u64::from(low)),
            _ => self.hasher.hash_one((kind, operands)),
        } as u32;
        let spread = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let entry = self.others.entry(
            spread(hash),
            |entry| entry.0 == hash && is_free_or_equal(&entry.1),
            |entry| spread(entry.0),
        );
        &mut entry.or_insert((hash, None)).into_mut().1
    }
}

impl Function {
    /// The cheapest tests come first, since most candidates fail.
    #[inline(always)]
    fn computes(&self, value: Value, kind: Kind, ty: Ty, operands: &[Value]) -> bool {
        let inst = &self[value];
        inst.ty == ty
            && inst.operands.len() == operands.len()
            && inst.kind.is(kind)
            && self[inst.operands].iter().eq(operands)
    }
}
