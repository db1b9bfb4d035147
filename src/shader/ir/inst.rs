//! Instructions.

use super::{BinaryOp, BlockId, CastOp, FloatPredicate, IntPredicate, PrototypeId, ResourceId, SlotId, Ty, Value};
use crate::arena::List;
use crate::diagnostic::Origin;
use crate::dxil::{AtomicBinOp, Memory, Op, Traits};

/// What other threads may do to a place while it is loaded or stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sharing {
    /// Nothing.
    Exclusive,
    /// They may write it, so the access is neither merged nor left out.
    Volatile,
    /// As `Volatile`, and they see all of the access or none of it. DXIL has that only in its atomic operations.
    Atomic,
}

/// How a load or store touches memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Access {
    /// 1, 2, 4 or 8. An `I32` may stand for one or two bytes, zero-extended, and an `I1` for one or four.
    pub bytes: u8,
    /// What the address is promised to be a multiple of: a power of two, at most `bytes`.
    pub align: u8,
    pub sharing: Sharing,
    /// Whether a store is of a vector's lane other than its first.
    pub continues_vector: bool,
}

impl Access {
    /// A whole, aligned value.
    pub(crate) fn of(ty: Ty) -> Self {
        Self::new(ty.bytes(), ty.bytes())
    }

    pub(crate) fn new(bytes: u32, align: u32) -> Self {
        let align = 1 << (align | bytes | 8).trailing_zeros();
        Self { bytes: bytes as u8, align, sharing: Sharing::Exclusive, continues_vector: false }
    }

    pub(crate) fn is_volatile(self) -> bool {
        self.sharing != Sharing::Exclusive
    }
}

/// What an instruction does. The comments list its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    /// The low and high words of its bits. Like the next three, it belongs to no block.
    Const([u32; 2]),
    /// Any value will do. Where the validator would refuse `undef`, it becomes zero.
    Undefined,
    /// The `undef` that an operation demands for an operand that it ignores.
    Unused,
    /// The pointer to a slot's first byte.
    Address(SlotId),
    /// A parameter of its block.
    Param,
    Binary(BinaryOp),
    CompareInt(IntPredicate),
    CompareFloat(FloatPredicate),
    Cast(CastOp),
    /// Condition, then, otherwise.
    Select,
    /// An operation with its overload. The operands are those after the opcode, with tokens for handles and payloads.
    Op(Op, Ty),
    /// A call of an external function: the scalars of its arguments, and a declared slot for each pointer.
    Call(PrototypeId),
    /// The several results of an operation that was expanded. Only `Extract` uses it, and that folds. After
    /// `lower`, the lanes that one `RawBufferVectorStore` writes.
    Bundle,
    /// One result of an operation or call.
    Extract(u32),
    /// Index from the lower bound. It is also the pointer to the first byte of a raw or constant buffer.
    Handle {
        resource: ResourceId,
        non_uniform: bool,
    },
    /// Handle, coordinates: the pointer to an element of a structured buffer, a typed buffer or a texture. Or address,
    /// handle, index: the pointer to a node's record.
    Element,
    /// Pointer, and optionally a number of bytes: the pointer moved by those and by the constant.
    Offset(u32),
    /// Its operand, which may differ between lanes where it indexes resources.
    NonUniform,
    /// Its operand, a byte offset such as `i * 4` that may have wrapped around. The mark keeps `legalise` from taking `i`
    /// for the element's index, which would be out of bounds where the offset is not.
    Wrapped,
    /// Index: the distance of an element in an array with this stride, as a product that nothing folds. See `subscript`.
    Subscript(u32),
    /// Its operand, a float. Nothing that makes it may be joined with anything that uses it.
    ArithmeticFence,
    /// Pointer: a number that is the same for pointers into the same variable or buffer, and 0 only for null.
    PointerRoot,
    /// Pointer: its distance from the start of that variable or buffer, in bytes.
    PointerOffset,
    /// Pointer.
    Load(Access),
    /// Pointer, value.
    Store(Access),
    /// Pointer, value. It gives the old value.
    Atomic(AtomicBinOp),
    /// Pointer, expected, replacement. It gives the old value.
    CompareExchange,
    /// Whether the innermost loop has run 2⁶⁴ times.
    LoopExpired,
    /// True, in a way that neither a pass nor a driver sees. A branch on it alone is an opaque one.
    OpaqueTruth,
    /// Address, index: the pointer to an element of a slot, as LLVM's `getelementptr` gives. It is the only pointer that `legalise` leaves.
    /// In a declared slot the index is that of a leaf. Pairs follow it: a step of the leaf's path, and the index to take there.
    /// An `Unused` index ends the path, at a struct that is a payload. Only such a cell exists before `legalise`.
    Cell,
    /// A store that a later one made needless.
    Removed,
}

impl Kind {
    /// `self == other`, but quick to say no, which it mostly does.
    #[inline(always)]
    pub(crate) fn is(self, other: Self) -> bool {
        match (self, other) {
            // The neighbours of an access differ only in these numbers.
            (Self::Offset(a), Self::Offset(b)) | (Self::Extract(a), Self::Extract(b)) => a == b,
            _ => std::mem::discriminant(&self) == std::mem::discriminant(&other) && self == other,
        }
    }

    /// Whether the value lies outside all blocks, as a constant does, and so can be used anywhere.
    #[inline]
    pub(crate) fn is_blockless(self) -> bool {
        matches!(self, Self::Const(_) | Self::Undefined | Self::Unused | Self::Address(_))
    }

    /// Whether it runs as a step of its block, unlike a parameter or a blockless value.
    #[inline]
    pub(crate) fn executes(self) -> bool {
        !self.is_blockless() && !matches!(self, Self::Param | Self::Removed)
    }

    /// Whether the instruction must run even if nothing uses its result.
    #[inline]
    pub(crate) fn has_effect(self) -> bool {
        match self {
            Self::Op(op, _) => !matches!(op.memory(), Memory::None | Memory::Read) && !op.is(Traits::WAVE),
            Self::Call(_) | Self::Store(_) | Self::Atomic(_) | Self::CompareExchange => true,
            _ => false,
        }
    }

    /// Whether the first operand is a pointer that the instruction reads or writes through.
    #[inline]
    pub(crate) fn is_access(self) -> bool {
        matches!(self, Self::Load(_) | Self::Store(_) | Self::Atomic(_) | Self::CompareExchange)
    }

    /// Whether it involves other lanes, so that nothing may move it across control flow.
    #[inline]
    pub(crate) fn is_convergent(self) -> bool {
        match self {
            Self::Op(op, _) => op.is_convergent(),
            _ => matches!(self, Self::Call(_)),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Inst {
    pub kind: Kind,
    pub ty: Ty,
    /// Whether a float operation may be rewritten as if floats were real numbers.
    pub fast: bool,
    pub operands: List<Value>,
    pub block: BlockId,
    pub origin: Origin,
}
