//! Attributes of functions, calls and parameters.
//!
//! The model holds what LLVM 3.7 knows. Readers translate newer attributes (`memory(none)` is `readnone`) or drop them:
//! they only promise more, so a module means the same without them.

use super::Symbol;
use crate::arena::{Interner, List, ListInterner, ids};
use crate::codes::codes;

/// The attributes that say what arithmetic does with denormals: those of all types, and those of `float`.
pub(crate) const DENORMAL_MODE: &str = "denormal-fp-math";
pub(crate) const DENORMAL_MODE_OF_FLOAT: &str = "denormal-fp-math-f32";

ids! {
    AttributesId;
}

codes! {
    /// The codes are those of bitcode, in every version.
    pub(crate) enum AttributeKind {
        Align = 1, "align";
        AlwaysInline = 2, "alwaysinline";
        ByVal = 3, "byval";
        InlineHint = 4, "inlinehint";
        InReg = 5, "inreg";
        MinSize = 6, "minsize";
        Naked = 7, "naked";
        Nest = 8, "nest";
        NoAlias = 9, "noalias";
        NoBuiltin = 10, "nobuiltin";
        NoCapture = 11, "nocapture";
        NoDuplicate = 12, "noduplicate";
        NoImplicitFloat = 13, "noimplicitfloat";
        NoInline = 14, "noinline";
        NonLazyBind = 15, "nonlazybind";
        NoRedZone = 16, "noredzone";
        NoReturn = 17, "noreturn";
        NoUnwind = 18, "nounwind";
        OptSize = 19, "optsize";
        ReadNone = 20, "readnone";
        ReadOnly = 21, "readonly";
        Returned = 22, "returned";
        ReturnsTwice = 23, "returns_twice";
        SignExt = 24, "signext";
        AlignStack = 25, "alignstack";
        Ssp = 26, "ssp";
        SspReq = 27, "sspreq";
        SspStrong = 28, "sspstrong";
        StructRet = 29, "sret";
        SanitizeAddress = 30, "sanitize_address";
        SanitizeThread = 31, "sanitize_thread";
        SanitizeMemory = 32, "sanitize_memory";
        UwTable = 33, "uwtable";
        ZeroExt = 34, "zeroext";
        Builtin = 35, "builtin";
        Cold = 36, "cold";
        OptNone = 37, "optnone";
        InAlloca = 38, "inalloca";
        NonNull = 39, "nonnull";
        JumpTable = 40, "jumptable";
        Dereferenceable = 41, "dereferenceable";
        DereferenceableOrNull = 42, "dereferenceable_or_null";
        Convergent = 43, "convergent";
        SafeStack = 44, "safestack";
        ArgMemOnly = 45, "argmemonly";
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Attribute {
    Flag(AttributeKind),
    Number(AttributeKind, u64),
    /// Today's `byval(T)`, `sret(T)` and `inalloca(T)`.
    Typed(AttributeKind, super::TypeId),
    /// `"key"="value"`; the value may be empty.
    Text(Symbol, Symbol),
}

impl Attribute {
    /// What LLVM 3.7 can say of today's `memory(...)`.
    pub(crate) fn for_memory(reads: bool, writes: bool, only_arguments: bool) -> impl Iterator<Item = Self> {
        let kinds = [
            (!reads && !writes, AttributeKind::ReadNone),
            (reads && !writes, AttributeKind::ReadOnly),
            ((reads || writes) && only_arguments, AttributeKind::ArgMemOnly),
        ];
        kinds.into_iter().filter_map(|(holds, kind)| holds.then_some(Self::Flag(kind)))
    }

    pub(crate) fn kind(self) -> Option<AttributeKind> {
        match self {
            Self::Flag(kind) | Self::Number(kind, _) | Self::Typed(kind, _) => Some(kind),
            Self::Text(..) => None,
        }
    }
}

/// Attributes in the order of their source. The printer and the writer put them in LLVM 3.7's.
pub(crate) type AttributeSet = List<Attribute>;

/// All attributes of a function or a call. `params` leaves out empty sets at its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CallAttributes {
    pub function: AttributeSet,
    pub result: AttributeSet,
    pub params: List<AttributeSet>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Attributes {
    pub sets: ListInterner<Attribute>,
    pub lists: ListInterner<AttributeSet>,
    pub interned: Interner<AttributesId, CallAttributes>,
}

impl Attributes {
    pub(super) fn clear(&mut self) {
        let Self { sets, lists, interned } = self;
        sets.clear();
        lists.clear();
        interned.clear();
    }

    /// `None` stands for no attributes at all.
    #[inline(always)]
    pub(crate) fn intern(
        &mut self,
        function: AttributeSet,
        result: AttributeSet,
        params: &[AttributeSet],
    ) -> Option<AttributesId> {
        let used = params.iter().rposition(|set| !set.is_empty()).map_or(0, |last| last + 1);
        let attributes = CallAttributes { function, result, params: self.lists.intern(&params[..used]) };
        (attributes != CallAttributes::default()).then(|| self.interned.intern(attributes))
    }

    pub(crate) fn get(&self, id: Option<AttributesId>) -> CallAttributes {
        id.map(|id| self.interned[id]).unwrap_or_default()
    }

    pub(crate) fn of_param(&self, id: Option<AttributesId>, param: usize) -> AttributeSet {
        self.lists[self.get(id).params].get(param).copied().unwrap_or_default()
    }

    pub(crate) fn find(&self, set: AttributeSet, kind: AttributeKind) -> Option<Attribute> {
        self.sets[set].iter().copied().find(|attribute| attribute.kind() == Some(kind))
    }
}

impl super::Module {
    /// Puts attributes in LLVM 3.7's order: flags, then numbers, then strings.
    pub(crate) fn sort_attributes(&self, attributes: &mut [Attribute]) {
        use AttributeKind::*;
        #[rustfmt::skip]
        const ORDER: [AttributeKind; 45] = [
            Align, AlwaysInline, Builtin, ByVal, InAlloca, Cold, Convergent, InlineHint, InReg, JumpTable, MinSize, Naked,
            Nest, NoAlias, NoBuiltin, NoCapture, NoDuplicate, NoImplicitFloat, NoInline, NonLazyBind, NonNull,
            Dereferenceable, DereferenceableOrNull, NoRedZone, NoReturn, NoUnwind, OptSize, OptNone, ReadNone, ReadOnly,
            ArgMemOnly, Returned, ReturnsTwice, SignExt, AlignStack, Ssp, SspReq, SspStrong, SafeStack, StructRet,
            SanitizeAddress, SanitizeThread, SanitizeMemory, UwTable, ZeroExt,
        ];
        let rank = |kind| ORDER.iter().position(|&listed| listed == kind);
        attributes.sort_by_key(|attribute| match *attribute {
            Attribute::Flag(kind) | Attribute::Typed(kind, _) => (0, rank(kind), &[][..]),
            Attribute::Number(kind, _) => (1, rank(kind), &[][..]),
            Attribute::Text(key, _) => (2, None, &self[key]),
        });
    }
}
