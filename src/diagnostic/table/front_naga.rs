//! WGSL and SPIR-V.

diagnostics! {
    "spirv.parse" BadSpirV { reason: String } {
        message: "naga cannot read this SPIR-V: {reason}",
        help: "check the module with `spirv-val`, and keep to what wgpu accepts",
        explain: "naga reads a subset of SPIR-V for Vulkan: logical addressing, separate images and samplers, and no geometry or \
            tessellation stage. The module is damaged or goes beyond that subset.",
    }
    "naga.invalid" InvalidShader { reason: String } {
        message: "{reason}",
        help: "correct the shader; wgpu refuses it too",
        explain: "The shader was read, but breaks a rule that naga's validator checks, such as the layout of a buffer or the \
            bindings of an entry point. The message names the declaration first and the cause last.",
    }
    "naga.failed" NagaFailed { reason: String } {
        message: "naga gave up on this shader: {reason}",
        help: "if the shader is valid, report it to the wgpu project",
        explain: "naga panicked while it read or validated the shader, which mostly happens on damaged SPIR-V. dixel catches the \
            panic, unless the program was built with `panic = \"abort\"`.",
    }
    "naga.stack" NoStack { mebibytes: usize, reason: String } {
        message: "this shader may need {mebibytes} MiB of stack, and no thread with as much could be started: {reason}",
        help: "split long expressions, and long chains of `else if`",
        explain: "naga recurses on nested and chained code. When a shader might not fit the caller's stack, dixel reads it on a \
            thread with a stack of the right size. The system refused that thread, or has no threads.",
    }
    "naga.unsupported" NotInDirect3D { what: String } {
        message: "{what} cannot be compiled for Direct3D 12",
        help: "keep it out of the entry points that run on Direct3D",
        explain: "naga's IR has features that only Vulkan or Metal offer, such as point meshes, float atomics, cooperative \
            matrices and the draw index. They are refused only where the chosen entry point uses them.",
    }
    "naga.scope" OutOfScope {} {
        message: "this value is used on a path that does not compute it",
        help: "declare it ahead of every `continue` in its loop",
        explain: "A loop's `continuing` block may use a `let` of the loop's body only if no `continue` skips the declaration.",
    }
}
