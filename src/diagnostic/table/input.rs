//! The input as a whole.

diagnostics! {
    "limit" PastLimit { what: &'static str, limit: u32 } {
        message: "the input passes the limit of {limit} {what}",
        help: "make the shader smaller, or split it",
        explain: "dixel bounds the size of an input, its nesting, the instructions after inlining, the scalars in a value, \
            the bytes of local memory and the work of macros and includes, so that no input can exhaust the process. The defaults are far above what real shaders \
            need, but a program that calls the library may have lowered them.",
    }
    "input.language" ForeignText { what: String, way_out: &'static str } {
        message: "this text {what}",
        help: "{way_out}",
        explain: "The input is text, but not in the language that its name or its first word suggests. GLSL, Metal and the \
            assembly form of SPIR-V are recognised and refused. HLSL is compiled only if the file's name or the caller says so.",
    }
    "option.language" OtherLanguage { option: &'static str, only: &'static str } {
        message: "`{option}` is only for {only}",
        help: "leave it out for this input",
        explain: "The option would do nothing for an input in this language, so the shader would not be the one that was \
            asked for. `--target`, `--threads`, `--inputs` and `--outputs` are for LLVM IR and HLSL. `--bindings`, `--layout`, \
            `--override`, `--fragment-entry` and `--multisampled` are for WGSL and SPIR-V.",
    }
}
