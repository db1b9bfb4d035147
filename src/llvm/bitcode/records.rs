//! The numbers of blocks and records, and how fields that many records share are encoded.

use crate::llvm::{BinaryOp, Flags, Predicate};

macro_rules! numbers {
    ($($(#[$doc:meta])* $group:ident { $($name:ident = $number:literal),* $(,)? })*) => {$(
        $(#[$doc])*
        pub(super) mod $group {
            $(pub(crate) const $name: u32 = $number;)*
        }
    )*};
}

numbers! {
    block {
        MODULE = 8, ATTRIBUTES = 9, ATTRIBUTE_GROUPS = 10, CONSTANTS = 11, FUNCTION = 12, IDENTIFICATION = 13,
        SYMBOLS = 14, METADATA = 15, ATTACHMENTS = 16, TYPES = 17, BUNDLE_TAGS = 21, METADATA_KINDS = 22, STRINGS = 23,
    }
    module {
        VERSION = 1, TRIPLE = 2, DATA_LAYOUT = 3, ASSEMBLY = 4, SECTION = 5, VARIABLE = 7, FUNCTION = 8, OLD_ALIAS = 9,
        ALIAS = 14, SOURCE_FILENAME = 16, INDIRECT_FUNCTION = 18,
    }
    attribute { LIST = 2, GROUP = 3 }
    /// The field that opens each attribute of a group.
    attribute_form { FLAG = 0, NUMBER = 1, KEY = 3, KEY_AND_VALUE = 4, NO_TYPE = 5, TYPE = 6, RANGE = 7, RANGES = 8 }
    types {
        COUNT = 1, VOID = 2, FLOAT = 3, DOUBLE = 4, LABEL = 5, OPAQUE = 6, INTEGER = 7, POINTER = 8, HALF = 10, ARRAY = 11,
        VECTOR = 12, X86_FP80 = 13, FP128 = 14, PPC_FP128 = 15, METADATA = 16, STRUCT = 18, NAME = 19, NAMED_STRUCT = 20,
        FUNCTION = 21, TOKEN = 22, BFLOAT = 23, OPAQUE_POINTER = 25, TARGET = 26,
    }
    constant {
        SET_TYPE = 1, NULL = 2, UNDEF = 3, INTEGER = 4, WIDE_INTEGER = 5, FLOAT = 6, AGGREGATE = 7, STRING = 8,
        C_STRING = 9, BINARY = 10, CAST = 11, PLAIN_GEP = 12, SELECT = 13, EXTRACT_ELEMENT = 14, INSERT_ELEMENT = 15,
        SHUFFLE = 16, COMPARE = 17, RESIZING_SHUFFLE = 19, INBOUNDS_GEP = 20, DATA = 22, INDEXED_RANGE_GEP = 24,
        POISON = 26, RANGE_GEP = 31, GEP = 32,
    }
    metadata {
        STRING = 1, VALUE = 2, TUPLE = 3, NAME = 4, DISTINCT_TUPLE = 5, KIND = 6, NAMED = 10, ATTACHMENT = 11,
        EXPRESSION = 29, STRINGS = 35, GLOBAL_ATTACHMENT = 36, INDEX_OFFSET = 38, INDEX = 39, ARG_LIST = 46,
    }
    symbol { VALUE = 1, BLOCK = 2 }
    function {
        BLOCKS = 1, BINARY = 2, CAST = 3, EXTRACT_ELEMENT = 6, INSERT_ELEMENT = 7, SHUFFLE = 8, RETURN = 10, BRANCH = 11,
        SWITCH = 12, UNREACHABLE = 15, PHI = 16, ALLOCA = 19, LOAD = 20, VA_ARG = 23, EXTRACT_VALUE = 26,
        INSERT_VALUE = 27, COMPARE = 28, SELECT = 29, SAME_LOCATION = 33, CALL = 34, LOCATION = 35, FENCE = 36,
        OLD_ATOMIC_RMW = 38, ATOMIC_LOAD = 41, GEP = 43, STORE = 44, ATOMIC_STORE = 45, CMP_XCHG = 46, BUNDLE = 55,
        UNARY = 56, FREEZE = 58, ATOMIC_RMW = 59, DEBUG_VALUE = 61, DEBUG_DECLARE = 62,
        DEBUG_SIMPLE_VALUE = 64, DEBUG_LABEL = 65, DEBUG_DECLARE_VALUE = 66,
    }
    /// Positions in the field of a call that holds its calling convention.
    call_bit { TAIL = 0, CONVENTION = 1, MUST_TAIL = 14, EXPLICIT_TYPE = 15, FAST_MATH = 17 }
    /// Positions in the field of an `alloca` that holds its alignment.
    alloca_bit { IN_ALLOCA = 5, EXPLICIT_TYPE = 6 }
}

/// The slot of an attribute group that applies to the function itself. Slot 0 is the result, and parameters follow.
pub(super) const FUNCTION_SLOT: u32 = u32::MAX;

/// The keywords that a binary operation can have, from the lowest bit of its field up. Float operations aside.
pub(super) fn integer_flags(op: BinaryOp) -> &'static [Flags] {
    match op {
        BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul | BinaryOp::Shl => &[Flags::NUW, Flags::NSW],
        BinaryOp::UDiv | BinaryOp::SDiv | BinaryOp::LShr | BinaryOp::AShr => &[Flags::EXACT],
        _ => &[],
    }
}

/// The fast-math flags that LLVM 3.7 has besides `fast`. Their bits in [`Flags`] are those of bitcode.
pub(super) const OLD_FAST_MATH: Flags = Flags::NNAN.union(Flags::NINF).union(Flags::NSZ).union(Flags::ARCP);

pub(super) fn predicate_code(predicate: Predicate) -> u64 {
    match predicate {
        Predicate::Int(predicate) => predicate.code().into(),
        Predicate::Float(predicate) => predicate.code().into(),
    }
}

/// An alignment as its logarithm plus one, or 0 for none. LLVM 3.7 has none above 2²⁹.
pub(super) fn align_code(bytes: u32) -> u64 {
    (u32::BITS - bytes.leading_zeros()).min(30).into()
}

/// The magnitude, with the sign in the lowest bit.
pub(super) fn signed_code(value: i64) -> u64 {
    value.unsigned_abs() << 1 | u64::from(value < 0)
}

pub(super) fn signed_value(code: u64) -> i64 {
    match (code & 1, (code >> 1) as i64) {
        (0, magnitude) => magnitude,
        (_, 0) => i64::MIN,
        (_, magnitude) => -magnitude,
    }
}
