//! WGSL and SPIR-V.

diagnostics! {
    "wgsl.parse" BadWgsl { reason: String } {
        message: "{reason}",
        help: "correct the source; dixel reads the WGSL of naga 31",
        explain: "naga, which reads WGSL for dixel and for wgpu, found a fault in the grammar, a name or a type. \
            The message and its notes are naga's.",
    }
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
        explain: "A loop's `continuing` block may use a `let` of the loop's body only if no `continue` skips the declaration. \
            WGSL forbids that, but naga does not check it.",
    }
    "naga.entry" NoEntry { wanted: String, known: String } {
        message: "the shader has no entry point{wanted}",
        help: "its entry points are: {known}",
        explain: "`-E` and `--fragment-entry` name a function with a stage attribute, and the stage in `-T` must be that \
            function's. A module with no entry point has nothing to compile.",
    }
    "naga.several-entries" SeveralNagaEntries { known: String } {
        message: "the shader has several entry points",
        help: "pick one with `-E`, or with the stage in `-T`: {known}",
        explain: "A container holds one stage, so each entry point is a compilation of its own. `dixel batch` runs many.",
    }
    "override.unknown" UnknownOverride { name: String, known: String } {
        message: "the shader has no override {name:?}",
        help: "its overrides are: {known}",
        explain: "`--override` takes the name or the id of a WGSL `override` or of a SPIR-V specialization constant.",
    }
    "override.value" BadOverride { reason: String } {
        message: "the overrides cannot be resolved: {reason}",
        help: "give each a value that fits its type and its uses, with `--override NAME=VALUE`",
        explain: "An override that the entry point uses needs a default or a given value. Expressions of overrides are evaluated \
            while compiling, so an overflow or a division by zero in one is an error.",
    }
    "bindings.missing" MissingBinding { what: String } {
        message: "the layout has no register for {what}",
        help: "add it to the layout",
        explain: "With wgpu's conventions, registers come from the pipeline layout. Every binding that the entry point uses must \
            be in it, and so must immediates and the constants behind `num_workgroups`.",
    }
    "bindings.layout" BadLayout { number: usize, line: String } {
        message: "line {number} of the layout is malformed, or repeats a binding: {line:?}",
        help: "write `immediates`, or `GROUP BINDING KIND` and perhaps `dynamic` or `count=N`, such as `0 1 uniform dynamic`",
        explain: "A layout file lists a wgpu pipeline layout, one binding a line. KIND is uniform, read-only-storage, storage, \
            texture, storage-texture, external-texture, sampler or acceleration-structure. Only buffers can be `dynamic`, \
            and a dynamic storage buffer may add `size=N`, the bytes that are bound.",
    }
    "bindings.mismatch" LayoutMismatch { group: u32, binding: u32, declared: String, listed: &'static str } {
        message: "group {group}, binding {binding} is `{declared}` in the shader, but `{listed}` in the layout",
        help: "correct one of them",
        explain: "The kind of a binding decides its class of registers, and an array takes several. wgpu does not compare \
            a passthrough shader with its layout, so one that disagreed would read another resource.",
    }
    "bindings.array" ArrayCoversBinding { group: u32, binding: u32, other: u32 } {
        message: "the array at group {group}, binding {binding} also takes the register of binding {other}",
        help: "move one of them to another group or binding, or give a pipeline layout with `--layout`",
        explain: "Without a layout, a binding's number is its register, and an array takes a register for each element. One \
            without a size takes all that follow in its group. No entry point may use another resource in one of those.",
    }
    "bindings.needs-layout" NeedsLayout { group: u32, binding: u32 } {
        message: "the shader does not say which registers group {group}, binding {binding} takes",
        help: "give the pipeline's layout in a layout file",
        explain: "Without a layout file, `--bindings wgpu` assumes a layout of exactly the module's bindings. That fails for a \
            binding array without a size, and for two variables of different kinds on one binding.",
    }
}
