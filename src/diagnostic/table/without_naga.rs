//! WGSL, in a build without naga.

diagnostics! {
    "naga.feature" WithoutNaga {} {
        message: "this build of dixel does not read WGSL",
        help: "enable its Cargo feature `naga-31`",
        explain: "WGSL needs naga, which is behind a feature, which is on by default, so that a program that only \
            signs or disassembles need not build it.",
    }
}
