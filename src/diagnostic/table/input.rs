//! The input as a whole.

diagnostics! {
    "limit" PastLimit { what: &'static str, limit: u32 } {
        message: "the input passes the limit of {limit} {what}",
        help: "make the shader smaller, or split it",
        explain: "dixel bounds the size of an input, its nesting, the instructions after inlining, the scalars in a value and \
            the bytes of local memory, so that no input can exhaust the process. The defaults are far above what real shaders \
            need, but a program that calls the library may have lowered them.",
    }
}
