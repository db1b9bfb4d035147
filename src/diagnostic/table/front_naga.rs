//! naga's IR, which WGSL ends in.

diagnostics! {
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
