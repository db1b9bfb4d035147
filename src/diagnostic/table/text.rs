//! Reading and checking LLVM's text.

diagnostics! {
    "llvm.syntax" Expected { what: String, found: String } {
        message: "expected {what}, found {found}",
        help: "write the module as LLVM 15 or later prints it, or as a DXIL listing",
        explain: "The text does not follow LLVM's grammar at this place. dixel reads the text of LLVM 15 and later, \
            and the LLVM 3.7 listings that DXC and `dixel dis` print.",
    }
    "llvm.literal" OutOfRange { text: String, what: String } {
        message: "`{text}` is not valid for {what}",
        help: "write a number that fits",
        explain: "A number is too large for its place, or has the wrong form. A float needs a decimal point, and one \
            in hexadecimal must be exact in its type. An alignment is a power of two.",
    }
    "llvm.unsupported" Unsupported { what: String } {
        message: "DXIL has nothing that corresponds to {what}",
        help: "compile the source without exceptions, inline assembly, computed jumps and types of other processors",
        explain: "The module is valid LLVM, but uses something that only means anything on a CPU: exceptions, inline \
            assembly, block addresses, indirect functions, scalable vectors or another target's types.",
    }
    "llvm.undefined" Undefined { name: String } {
        message: "`{name}` is not defined",
        help: "define or declare it, or correct the name",
        explain: "A value, block, type, global or metadata node is used, but the file has no definition of it. A local \
            name holds only in its function. A file that was cut short also gives this.",
    }
    "llvm.redefined" Redefined { name: String } {
        message: "`{name}` is defined twice",
        help: "rename one of the two",
        explain: "Each name has one definition. Values and blocks of a function share their names. A name for a type \
            that is no struct must also be defined before it is used.",
    }
    "llvm.numbering" Misnumbered { number: u32, next: u64 } {
        message: "`%{number}` comes too late: the next free number is {next}",
        help: "renumber the values, or give them names",
        explain: "Unnamed parameters, blocks and values take rising numbers in the order of the text. A block without \
            a label takes one, and so does a call whose result is not assigned.",
    }
    "llvm.type" WrongType { what: &'static str, found: String, wanted: String } {
        message: "{what} has the type `{found}`, but {wanted} is needed",
        help: "correct the type, or convert the value",
        explain: "LLVM converts nothing by itself. Each use of a value repeats the type of its definition, and each \
            instruction demands certain types of its operands.",
    }
    "llvm.type-use" BadPart { found: String, role: &'static str } {
        message: "`{found}` cannot be {role}",
        help: "use a type that has a size, such as a number, a pointer or a defined struct",
        explain: "`void`, labels, metadata, functions and opaque structs have no size, so they cannot be held in \
            memory or be parts of other types. A vector holds only integers, floats or pointers.",
    }
    "llvm.recursive-type" TypeContainsItself { name: String } {
        message: "the type `{name}` contains itself",
        help: "refer to it through a pointer",
        explain: "A struct that holds itself, directly or through other structs and arrays, would have no finite size.",
    }
    "llvm.elements" ElementCount { ty: String, found: usize, wanted: u64 } {
        message: "the constant has {found} elements, but `{ty}` has {wanted}",
        help: "correct the constant or its type",
        explain: "A constant array, vector, struct or string lists exactly as many elements as its type has. A \
            string's closing zero counts.",
    }
    "llvm.indices" BadIndices { ty: String } {
        message: "the indices select no member of `{ty}`",
        help: "index a struct with a constant `i32` below its number of fields, and stop at a scalar",
        explain: "Each index of `getelementptr` after the first, and each of `extractvalue` and `insertvalue`, steps \
            into an aggregate. A field's number must be constant and in range.",
    }
    "llvm.cast" BadCast { op: &'static str, from: String, to: String } {
        message: "`{op}` cannot convert `{from}` to `{to}`",
        help: "choose the cast that fits these types",
        explain: "Each cast converts between certain kinds of type. `trunc` narrows, `zext` and `sext` widen, and \
            `bitcast` keeps the number of bits and the address space. All but `bitcast` keep a vector's length.",
    }
    "llvm.mask" BadMask { lanes: u64 } {
        message: "the mask must consist of constants below {lanes}, or `poison`",
        help: "use `extractelement` for an index that is known only at run time",
        explain: "The mask of `shufflevector` is a constant. Each of its elements numbers an element of the two \
            operands, or is `poison` or `undef`.",
    }
    "llvm.arguments" ArgumentCount { signature: String, found: usize, wanted: usize } {
        message: "the call has {found} arguments, but `{signature}` takes {wanted}",
        help: "make the call agree with the declaration",
        explain: "A call passes one argument for each parameter of the function that it names.",
    }
    "llvm.ordering" BadOrdering { ordering: &'static str } {
        message: "this instruction cannot have the ordering `{ordering}`",
        help: "use `seq_cst`, which every atomic instruction allows",
        explain: "A load cannot release and a store cannot acquire. `atomicrmw` and `cmpxchg` are at least \
            `monotonic`, and a fence is stronger than that.",
    }
    "llvm.switch" BadSwitch {} {
        message: "the cases of a switch must be different integer constants",
        help: "remove the case that is repeated or not a number",
        explain: "A switch goes to one block for each value, so no value may have two cases, and each must be a plain \
            number.",
    }
    "llvm.entry-block" BranchToEntry {} {
        message: "a branch goes to the function's first block",
        help: "add a new first block that jumps to the old one",
        explain: "The first block of a function runs once, on entry. It has no predecessors and no phis.",
    }
    "llvm.phi-place" MisplacedPhi {} {
        message: "a phi follows another kind of instruction",
        help: "move it to the top of its block",
        explain: "Phis choose their values as control enters a block, so they stand before its other instructions.",
    }
    "llvm.phi-edges" PhiMismatch { edges: usize } {
        message: "the phi's entries do not match the edges into its block, of which there are {edges}",
        help: "give it one entry for each branch to the block",
        explain: "A phi lists each predecessor of its block as often as that block branches to it, and gives the same \
            value each time.",
    }
    "llvm.dominance" NotDominated { value: String } {
        message: "{value} is not defined on every path to this instruction",
        help: "move the definition up, or merge the values with a phi",
        explain: "Every path from the function's entry to a use must pass the definition. For a phi, that holds for \
            the end of the block that the value comes from.",
    }
    "llvm.data-layout" BadDataLayout { part: String } {
        message: "`{part}` cannot be part of a data layout for DXIL",
        help: "remove `target datalayout`, or use the one that Clang writes for DXIL",
        explain: "The module's data layout gives each type its size and alignment. It must follow LLVM's grammar, with \
            alignments that are powers of two, and it must be little-endian, as GPUs are.",
    }
}
