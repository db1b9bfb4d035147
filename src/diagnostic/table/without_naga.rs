//! WGSL and SPIR-V, in a build without naga.

diagnostics! {
    "naga.feature" WithoutNaga {} {
        message: "this build of dixel reads only LLVM IR",
        help: "enable its Cargo feature `naga-31` for WGSL and SPIR-V",
        explain: "naga reads WGSL and SPIR-V. It is behind a feature, which is on by default, so that a program that only \
            signs or disassembles need not build it.",
    }
}
