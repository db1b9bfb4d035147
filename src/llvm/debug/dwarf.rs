//! DWARF's and LLVM's words for the numbers in debug nodes.

pub(crate) const TAG_ARRAY_TYPE: u64 = 0x01;
pub(crate) const TAG_CLASS_TYPE: u64 = 0x02;
pub(crate) const TAG_MEMBER: u64 = 0x0d;
pub(crate) const TAG_STRUCTURE_TYPE: u64 = 0x13;
pub(crate) const TAG_TYPEDEF: u64 = 0x16;
pub(crate) const TAG_INHERITANCE: u64 = 0x1c;
pub(crate) const TAG_BASE_TYPE: u64 = 0x24;
pub(crate) const TAG_TEMPLATE_VALUE_PARAMETER: u64 = 0x30;
pub(crate) const TAG_AUTO_VARIABLE: u64 = 0x100;
pub(crate) const TAG_ARG_VARIABLE: u64 = 0x101;

pub(crate) const ENCODING_BOOLEAN: u64 = 0x02;
pub(crate) const ENCODING_FLOAT: u64 = 0x04;
pub(crate) const ENCODING_SIGNED: u64 = 0x05;
pub(crate) const ENCODING_UNSIGNED: u64 = 0x07;

pub(crate) const LANGUAGE_C_PLUS_PLUS: u64 = 0x04;

pub(crate) const OP_DEREF: u64 = 0x06;
pub(crate) const OP_PLUS: u64 = 0x22;
pub(crate) const OP_BIT_PIECE: u64 = 0x9d;
pub(crate) const OP_LLVM_FRAGMENT: u64 = 0x1000;

/// Words that share a prefix.
#[derive(Debug)]
pub(crate) struct Vocabulary {
    pub prefix: &'static str,
    /// Those that LLVM 3.7 prints, without the prefix.
    pub old: &'static [(u64, &'static str)],
    modern: &'static [(u64, &'static str)],
}

impl Vocabulary {
    /// The number for a whole word of either dialect.
    pub(crate) fn number(&self, word: &str) -> Option<u64> {
        let rest = word.strip_prefix(self.prefix)?;
        self.old.iter().chain(self.modern).find(|(_, known)| *known == rest).map(|&(number, _)| number)
    }

    /// LLVM 3.7's word for a number, without the prefix.
    pub(crate) fn word(&self, number: u64) -> Option<&'static str> {
        self.old.iter().find(|&&(known, _)| known == number).map(|&(_, word)| word)
    }
}

#[rustfmt::skip]
pub(crate) const TAGS: Vocabulary = Vocabulary {
    prefix: "DW_TAG_",
    old: &[
        (0x1, "array_type"), (0x2, "class_type"), (0x3, "entry_point"), (0x4, "enumeration_type"),
        (0x5, "formal_parameter"), (0x8, "imported_declaration"), (0xa, "label"), (0xb, "lexical_block"),
        (0xd, "member"), (0xf, "pointer_type"), (0x10, "reference_type"), (0x11, "compile_unit"), (0x12, "string_type"),
        (0x13, "structure_type"), (0x15, "subroutine_type"), (0x16, "typedef"), (0x17, "union_type"),
        (0x18, "unspecified_parameters"), (0x19, "variant"), (0x1a, "common_block"), (0x1b, "common_inclusion"),
        (0x1c, "inheritance"), (0x1d, "inlined_subroutine"), (0x1e, "module"), (0x1f, "ptr_to_member_type"),
        (0x20, "set_type"), (0x21, "subrange_type"), (0x22, "with_stmt"), (0x23, "access_declaration"),
        (0x24, "base_type"), (0x25, "catch_block"), (0x26, "const_type"), (0x27, "constant"), (0x28, "enumerator"),
        (0x29, "file_type"), (0x2a, "friend"), (0x2b, "namelist"), (0x2c, "namelist_item"), (0x2d, "packed_type"),
        (0x2e, "subprogram"), (0x2f, "template_type_parameter"), (0x30, "template_value_parameter"),
        (0x31, "thrown_type"), (0x32, "try_block"), (0x33, "variant_part"), (0x34, "variable"), (0x35, "volatile_type"),
        (0x36, "dwarf_procedure"), (0x37, "restrict_type"), (0x38, "interface_type"), (0x39, "namespace"),
        (0x3a, "imported_module"), (0x3b, "unspecified_type"), (0x3c, "partial_unit"), (0x3d, "imported_unit"),
        (0x3f, "condition"), (0x40, "shared_type"), (0x41, "type_unit"), (0x42, "rvalue_reference_type"),
        (0x43, "template_alias"), (0x100, "auto_variable"), (0x101, "arg_variable"), (0x44, "coarray_type"),
        (0x45, "generic_subrange"), (0x46, "dynamic_type"), (0x4081, "MIPS_loop"), (0x4101, "format_label"),
        (0x4102, "function_template"), (0x4103, "class_template"), (0x4106, "GNU_template_template_param"),
        (0x4107, "GNU_template_parameter_pack"), (0x4108, "GNU_formal_parameter_pack"), (0x4200, "APPLE_property"),
    ],
    modern: &[
        (0x47, "atomic_type"), (0x4b, "immutable_type"),
    ],
};

#[rustfmt::skip]
pub(crate) const ENCODINGS: Vocabulary = Vocabulary {
    prefix: "DW_ATE_",
    old: &[
        (0x1, "address"), (0x2, "boolean"), (0x3, "complex_float"), (0x4, "float"), (0x5, "signed"),
        (0x6, "signed_char"), (0x7, "unsigned"), (0x8, "unsigned_char"), (0x9, "imaginary_float"),
        (0xa, "packed_decimal"), (0xb, "numeric_string"), (0xc, "edited"), (0xd, "signed_fixed"),
        (0xe, "unsigned_fixed"), (0xf, "decimal_float"), (0x10, "UTF"),
    ],
    modern: &[
        (0x11, "UCS"), (0x12, "ASCII"),
    ],
};

#[rustfmt::skip]
pub(crate) const LANGUAGES: Vocabulary = Vocabulary {
    prefix: "DW_LANG_",
    old: &[
        (0x1, "C89"), (0x2, "C"), (0x3, "Ada83"), (0x4, "C_plus_plus"), (0x5, "Cobol74"), (0x6, "Cobol85"),
        (0x7, "Fortran77"), (0x8, "Fortran90"), (0x9, "Pascal83"), (0xa, "Modula2"), (0xb, "Java"), (0xc, "C99"),
        (0xd, "Ada95"), (0xe, "Fortran95"), (0xf, "PLI"), (0x10, "ObjC"), (0x11, "ObjC_plus_plus"), (0x12, "UPC"),
        (0x13, "D"), (0x14, "Python"), (0x15, "OpenCL"), (0x16, "Go"), (0x17, "Modula3"), (0x18, "Haskell"),
        (0x19, "C_plus_plus_03"), (0x1a, "C_plus_plus_11"), (0x1b, "OCaml"), (0x1c, "Rust"), (0x1d, "C11"),
        (0x1e, "Swift"), (0x1f, "Julia"), (0x20, "Dylan"), (0x21, "C_plus_plus_14"), (0x22, "Fortran03"),
        (0x23, "Fortran08"), (0x8001, "Mips_Assembler"),
    ],
    modern: &[
        (0x27, "Zig"), (0x2a, "C_plus_plus_17"), (0x2b, "C_plus_plus_20"), (0x2c, "C17"), (0x34, "GLSL"),
        (0x36, "HLSL"),
    ],
};

#[rustfmt::skip]
pub(crate) const VIRTUALITIES: Vocabulary = Vocabulary {
    prefix: "DW_VIRTUALITY_",
    old: &[
        (0x0, "none"), (0x1, "virtual"), (0x2, "pure_virtual"),
    ],
    modern: &[],
};

#[rustfmt::skip]
pub(crate) const EMISSION_KINDS: Vocabulary = Vocabulary {
    prefix: "",
    old: &[],
    modern: &[
        (0x0, "NoDebug"), (0x1, "FullDebug"), (0x2, "LineTablesOnly"), (0x3, "DebugDirectivesOnly"),
    ],
};

/// The two lowest bits are one number.
#[rustfmt::skip]
pub(crate) const FLAGS: Vocabulary = Vocabulary {
    prefix: "DIFlag",
    old: &[
        (0x1, "Private"), (0x2, "Protected"), (0x3, "Public"), (0x4, "FwdDecl"), (0x8, "AppleBlock"),
        (0x10, "BlockByrefStruct"), (0x20, "Virtual"), (0x40, "Artificial"), (0x80, "Explicit"), (0x100, "Prototyped"),
        (0x200, "ObjcClassComplete"), (0x400, "ObjectPointer"), (0x800, "Vector"), (0x1000, "StaticMember"),
        (0x2000, "LValueReference"), (0x4000, "RValueReference"),
    ],
    modern: &[
        (0x0, "Zero"), (0x80000, "BitField"),
    ],
};

#[rustfmt::skip]
pub(crate) const SUBPROGRAM_FLAGS: Vocabulary = Vocabulary {
    prefix: "DISPFlag",
    old: &[],
    modern: &[
        (0x0, "Zero"), (0x1, "Virtual"), (0x2, "PureVirtual"), (0x4, "LocalToUnit"), (0x8, "Definition"),
        (0x10, "Optimized"),
    ],
};

#[rustfmt::skip]
pub(crate) const OPERATIONS: Vocabulary = Vocabulary {
    prefix: "DW_OP_",
    old: &[
        (0x6, "deref"), (0x22, "plus"), (0x9d, "bit_piece"),
    ],
    modern: &[
        (0x3, "addr"), (0x10, "constu"), (0x11, "consts"), (0x12, "dup"), (0x13, "drop"), (0x14, "over"),
        (0x15, "pick"), (0x16, "swap"), (0x17, "rot"), (0x18, "xderef"), (0x19, "abs"), (0x1a, "and"), (0x1b, "div"),
        (0x1c, "minus"), (0x1d, "mod"), (0x1e, "mul"), (0x1f, "neg"), (0x20, "not"), (0x21, "or"),
        (0x23, "plus_uconst"), (0x24, "shl"), (0x25, "shr"), (0x26, "shra"), (0x27, "xor"), (0x2f, "skip"),
        (0x28, "bra"), (0x29, "eq"), (0x2a, "ge"), (0x2b, "gt"), (0x2c, "le"), (0x2d, "lt"), (0x2e, "ne"),
        (0x90, "regx"), (0x91, "fbreg"), (0x92, "bregx"), (0x93, "piece"), (0x94, "deref_size"), (0x95, "xderef_size"),
        (0x96, "nop"), (0x97, "push_object_address"), (0x9b, "form_tls_address"), (0x9e, "implicit_value"),
        (0x9f, "stack_value"), (0x30, "lit0"), (0x1000, "LLVM_fragment"), (0x1001, "LLVM_convert"),
        (0x1002, "LLVM_tag_offset"), (0x1003, "LLVM_entry_value"), (0x1004, "LLVM_implicit_pointer"),
        (0x1005, "LLVM_arg"), (0x1006, "LLVM_extract_bits_sext"), (0x1007, "LLVM_extract_bits_zext"),
    ],
};
