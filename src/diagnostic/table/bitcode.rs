//! Reading and writing bitcode, and downgrading a module to LLVM 3.7.

diagnostics! {
    "downgrade.no-form" NoOlderForm { what: String } {
        message: "LLVM 3.7 has no form for {what}",
        help: "express it another way, or use `dixel compile`, which lowers more than `dixel as` does",
        explain: "DXIL is LLVM 3.7 bitcode. `dixel as` writes a module of a newer LLVM in that format without lowering it, so \
            each type, instruction and metadata node needs an equivalent there.",
    }
}
