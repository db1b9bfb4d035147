//! What DXIL or the target cannot do, whatever the input's language.

diagnostics! {
    "flow.irreducible" IrreducibleFlow {} {
        message: "this branch enters a loop that has another entrance",
        help: "give the loop one header, for example with LLVM's `fix-irreducible` pass",
        explain: "DXIL demands reducible control flow: every loop is entered through one block. A `goto` into a loop, or an \
            optimiser's jump threading, can break that.",
    }
}
