//! Reading and writing bitcode, and downgrading a module to LLVM 3.7.

diagnostics! {
    "bitcode.magic" NotBitcode {} {
        message: "this is not LLVM bitcode",
        help: "give a file that starts with the bytes `42 43 C0 DE`",
        explain: "Bitcode starts with `BC` and the bytes C0 DE, or with a wrapper header that says where those stand.",
    }
    "bitcode.version" OtherVersion { found: String } {
        message: "this bitcode is from a version that dixel does not read ({found})",
        help: "write it with LLVM 15 or later, or convert it with that version's `llvm-dis`",
        explain: "dixel reads the LLVM 3.7 bitcode of DXIL, and that of LLVM 15 and later. The versions between differ from both.",
    }
    "bitcode.truncated" BitcodeEnds {} {
        message: "the bitcode ends in the middle of a block",
        help: "the file is cut short or damaged; make it again",
        explain: "A block or a record says that it is longer than what remains of the file.",
    }
    "bitcode.number" OverlongNumber {} {
        message: "a number in the bitcode has more than 64 bits",
        help: "the file is damaged; make it again",
        explain: "Bitcode stores a number in chunks, each of which says whether another follows. This one has too many.",
    }
    "bitcode.abbreviation" BadAbbreviation {} {
        message: "the bitcode has an abbreviation that is undefined or not valid",
        help: "the file is damaged; make it again",
        explain: "An abbreviation says how the fields of a record are stored. A record names one that its block lacks, or one is \
            defined in a way that the format does not allow.",
    }
    "bitcode.record" RecordLength {} {
        message: "a record of the bitcode has the wrong number of fields",
        help: "the file is damaged; make it again",
        explain: "A record ends before the fields that its code or its type calls for, or goes on after them.",
    }
    "bitcode.field" BadRecordField { what: &'static str, number: u64 } {
        message: "the bitcode has {number} where it needs a valid {what}",
        help: "the file is damaged; make it again",
        explain: "A field of a record allows only some numbers, such as the codes of operations or the indices of a struct.",
    }
    "bitcode.reference" BadReference { what: &'static str, number: u64 } {
        message: "the bitcode names {what} {number}, which does not exist or cannot be used there",
        help: "the file is damaged; make it again",
        explain: "Records name types, values, blocks and metadata by number. This number has no definition, or one of a kind that \
            the record does not allow.",
    }
    "bitcode.type" OperandType { found: String, expected: String } {
        message: "the bitcode has `{found}` where it needs `{expected}`",
        help: "the file is damaged; make it again",
        explain: "An operand's type differs from the one that its instruction, constant or variable calls for.",
    }
    "bitcode.misplaced-type" MisplacedType { found: String } {
        message: "the bitcode has `{found}` where that kind of type is not allowed",
        help: "the file is damaged; make it again",
        explain: "A record needs a type of some kind, such as a pointer to load from or a function type to call, and names another.",
    }
    "bitcode.blocks" BadBlocks {} {
        message: "a function in the bitcode does not have the blocks that it declares",
        help: "the file is damaged; make it again",
        explain: "A function's body says how many blocks it has. That many instructions must be terminators, and the last must be one.",
    }
    "bitcode.missing" BitcodeLacks { what: &'static str } {
        message: "the bitcode lacks {what}",
        help: "the file is cut short or damaged; make it again",
        explain: "One part of the file needs another, which is not there.",
    }
    "bitcode.name" NameTwice { name: String } {
        message: "two globals in the bitcode have the name `{name}`",
        help: "the file is damaged; make it again",
        explain: "Variables, functions and aliases share one set of names.",
    }
    "bitcode.inflated" Inflated {} {
        message: "the bitcode stands for far more than a file of its size can hold",
        help: "make its largest constants smaller",
        explain: "A few records can describe a constant or a list that would take gigabytes to spell out. dixel refuses those, \
            so that time and memory stay in proportion to the file.",
    }
    "bitcode.unsupported" UnreadableFeature { what: String } {
        message: "the bitcode has {what}, which dixel does not read",
        help: "leave out exceptions, assembly code and whatever else has no meaning on a GPU",
        explain: "dixel reads the part of LLVM that a shader can use. The record belongs to another part, or to a version of LLVM \
            that is newer than dixel.",
    }
    "downgrade.no-form" NoOlderForm { what: String } {
        message: "LLVM 3.7 has no form for {what}",
        help: "express it another way, or use `dixel compile`, which lowers more than `dixel as` does",
        explain: "DXIL is LLVM 3.7 bitcode. `dixel as` writes a module of a newer LLVM in that format without lowering it, so \
            each type, instruction and metadata node needs an equivalent there.",
    }
}
