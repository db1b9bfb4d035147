//! SPIR-V, in a build without its reader.

diagnostics! {
    "spirv.feature" WithoutSpirV {} {
        message: "this build of dixel does not read SPIR-V",
        help: "enable its Cargo feature `spirv`",
        explain: "The reader of SPIR-V is behind a feature, which is on by default, so that a program that only signs or \
            disassembles need not build it.",
    }
}
