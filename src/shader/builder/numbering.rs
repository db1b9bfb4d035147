//! Finds an earlier instruction that computes the same: global value numbering (GVN).
//!
//! Equal instructions have the same newest operand, and most values have few users. So each value remembers its first few,
//! which lie close to it in memory, and only the rest go into a hash table.

use crate::arena::HashIndex;
use crate::shader::ir::*;

const REMEMBERED: usize = 4;

pub(super) struct Numbering {
    /// By value: instructions of which it is the newest operand.
    users: Vec<[Option<Value>; REMEMBERED]>,
    others: HashIndex<Option<Value>>,
}

impl Numbering {
    pub(super) fn new(size: usize) -> Self {
        let others = HashIndex::with_capacity((size / 2).clamp(28, 896));
        Self { users: vec![[None; REMEMBERED]; size], others }
    }

    /// The latest instruction that computes this, or the empty place for it, which the caller fills.
    #[inline(always)]
    pub(super) fn entry(&mut self, function: &Function, kind: Kind, ty: Ty, operands: &[Value]) -> &mut Option<Value> {
        let mut newest = None;
        for &operand in operands {
            if Some(operand) > newest && !function[operand].kind.is_blockless() {
                newest = Some(operand);
            }
        }
        if let Some(newest) = newest.map(Value::index) {
            if newest >= self.users.len() {
                self.users.resize(2 * newest + 1, [None; REMEMBERED]);
            }
            for user in &mut self.users[newest] {
                match *user {
                    Some(other) if !function.computes(other, kind, ty, operands) => {}
                    _ => return user,
                }
            }
        }
        let hash = match kind {
            Kind::Const([low, high]) => self.others.hash(u64::from(high ^ ty as u32) << 32 | u64::from(low)),
            _ => self.others.hash((kind, operands)),
        };
        self.others.find_or_insert(
            hash,
            |entry| entry.is_none_or(|other| function.computes(other, kind, ty, operands)),
            None,
        )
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
