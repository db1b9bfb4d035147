//! Takes pointers and handles apart, as far as the instructions that made them show.
//!
//! A *root* is the slot or resource that one leads into. It is *plain to see* if no parameter, select or load lies on the
//! way there, and `settle` makes it so for every use.

use super::function::Function;
use super::ids::Value;
use super::inst::{Access, Kind};
use super::storage::{ResourceId, Root, SlotId};
use super::ty::Ty;
use crate::dxil::OpType;

/// A pointer taken apart: `root + dynamic + offset`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PointerParts {
    /// The pointer before anything was added.
    pub root: Value,
    /// The bytes that are only known at run time.
    pub dynamic: Option<Value>,
    pub offset: u32,
}

/// A load or store, taken apart.
pub(crate) struct Touch {
    pub place: PointerParts,
    pub access: Access,
    pub ty: Ty,
    pub stored: Option<Value>,
}

impl Function {
    #[inline]
    pub(crate) fn place(&self, pointer: Value) -> PointerParts {
        match (self.insts[pointer].kind, self.operands(pointer)) {
            (Kind::Offset(offset), &[root, ref dynamic @ ..]) => {
                PointerParts { root, dynamic: dynamic.first().copied(), offset }
            }
            _ => PointerParts { root: pointer, dynamic: None, offset: 0 },
        }
    }

    #[inline(always)]
    pub(crate) fn touch(&self, value: Value) -> Option<Touch> {
        let (Kind::Load(access) | Kind::Store(access)) = self[value].kind else { return None };
        let pointer = self.operands(value)[0];
        let stored = self.operands(value).get(1).copied();
        Some(Touch { place: self.place(pointer), access, ty: self.ty(stored.unwrap_or(value)), stored })
    }

    /// The coordinates of the element that a pointer leads into; none for other pointers.
    #[inline(always)]
    pub(crate) fn coordinates(&self, token: Value) -> &[Value] {
        let root = self.base(token);
        if matches!(self[root].kind, Kind::Element) { &self.operands(root)[1..] } else { &[] }
    }

    /// A pointer without what has been added to it.
    #[inline(always)]
    fn base(&self, pointer: Value) -> Value {
        if matches!(self.insts[pointer].kind, Kind::Offset(_)) { self.operands(pointer)[0] } else { pointer }
    }

    /// The `Address` or `Handle` that a token was made from, if it was made from one directly.
    #[inline(always)]
    fn source(&self, token: Value) -> Value {
        let base = self.base(token);
        if matches!(self.insts[base].kind, Kind::Element) { self.operands(base)[0] } else { base }
    }

    /// The slot that a pointer leads into, where that is plain to see.
    #[inline]
    pub(crate) fn slot_of(&self, pointer: Value) -> Option<SlotId> {
        if let Kind::Address(slot) = self.insts[self.source(pointer)].kind { Some(slot) } else { None }
    }

    /// The `Handle` that a token was made from, where that is plain to see.
    #[inline]
    pub(crate) fn handle_of(&self, token: Value) -> Option<Value> {
        Some(self.source(token)).filter(|&source| matches!(self.insts[source].kind, Kind::Handle { .. }))
    }

    #[inline(always)]
    pub(crate) fn resource_of(&self, token: Value) -> Option<ResourceId> {
        if let Kind::Handle { resource, .. } = self.insts[self.source(token)].kind { Some(resource) } else { None }
    }

    /// The node or the records that an instruction uses, with the type of that handle.
    pub(crate) fn node_operand(&self, user: Value) -> Option<(Value, OpType)> {
        match (self[user].kind, self.operands(user)) {
            (Kind::Op(op, _), &[handle, ..]) => {
                let ty = op.params()[0].ty;
                matches!(ty, OpType::NodeHandle | OpType::NodeRecordHandle).then_some((handle, ty))
            }
            (Kind::Element, &[_, handle, _]) => self.slot_of(user).map(|_| (handle, OpType::NodeRecordHandle)),
            _ => None,
        }
    }

    /// What a pointer or handle leads into, where that is plain to see.
    #[inline(always)]
    pub(crate) fn root(&self, token: Value) -> Option<Root> {
        self.resource_of(token).map(Root::Resource).or_else(|| self.slot_of(token).map(Root::Slot))
    }
}
