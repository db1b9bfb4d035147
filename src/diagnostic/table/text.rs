//! Reading and checking LLVM's text.

diagnostics! {
    "llvm.data-layout" BadDataLayout { part: String } {
        message: "`{part}` cannot be part of a data layout for DXIL",
        help: "remove `target datalayout`, or use the one that Clang writes for DXIL",
        explain: "The module's data layout gives each type its size and alignment. It must follow LLVM's grammar, with \
            alignments that are powers of two, and it must be little-endian, as GPUs are.",
    }
}
