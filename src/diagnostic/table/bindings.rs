//! What WGSL and SPIR-V share: entry points, overrides and bindings.

diagnostics! {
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
        explain: "With wgpu's conventions or a map of bindings, registers come from the caller. Every binding that the entry \
            point uses must be listed. Immediates, or push constants, and the runtime data behind `num_workgroups` need \
            registers too, which SDL's conventions lack: `--push-constants` and `--runtime-data` give them.",
    }
    "bindings.layout" BadLayout { number: usize, line: String } {
        message: "line {number} of the layout is malformed, or repeats a binding: {line:?}",
        help: "write `immediates`, or `GROUP BINDING KIND` and perhaps `dynamic` or `count=N`, such as `0 1 uniform dynamic`",
        explain: "A layout file lists a wgpu pipeline layout, one binding a line. KIND is uniform, read-only-storage, storage, \
            texture, storage-texture, external-texture, sampler or acceleration-structure. Only buffers can be `dynamic`, \
            and a dynamic storage buffer may add `size=N`, the bytes that are bound.",
    }
    "bindings.layout-entry" BadLayoutEntry { group: u32, binding: u32 } {
        message: "the fields of the layout's entry for group {group}, binding {binding} do not go together",
        help: "give a dynamic offset only to a buffer that is no array, and a size only to a storage buffer with such an offset",
        explain: "A `WgpuEntry` can say more than wgpu takes. Only a single buffer has a dynamic offset, and only a storage \
            buffer with one needs its size.",
    }
    "bindings.mismatch" LayoutMismatch { group: u32, binding: u32, declared: String, listed: &'static str } {
        message: "group {group}, binding {binding} is `{declared}` in the shader, but `{listed}` in the layout",
        help: "correct one of them",
        explain: "The kind of a binding decides its class of registers, and an array takes several. wgpu does not compare \
            a passthrough shader with its layout, so one that disagreed would read another resource.",
    }
    "bindings.array" ArrayCoversBinding { group: u32, binding: u32, other: u32 } {
        message: "the array at group {group}, binding {binding} also takes the register of binding {other}",
        help: "move one of them to another group or binding, or compile the stages together, as a pipeline",
        explain: "Without a layout, a binding's number is its register, and an array takes a register for each element. One \
            without a size takes all that follow in its group. No entry point may use another resource in one of those.",
    }
    "bindings.needs-layout" NeedsLayout { group: u32, binding: u32 } {
        message: "the shader does not say which registers group {group}, binding {binding} takes",
        help: "give the pipeline's layout in a layout file",
        explain: "Without a layout file, `--bindings wgpu` assumes a layout of exactly the module's bindings. That fails for a \
            binding array without a size, and for two variables of different kinds on one binding.",
    }
    "bindings.other-stages" NeedsOtherStages { group: u32, binding: u32 } {
        message: "the register of group {group}, binding {binding} depends on what the pipeline's other stages bind",
        help: "compile the stages together, as a pipeline, or give the pipeline's layout",
        explain: "wgpu counts registers through the whole pipeline layout. A module that has a vertex or a fragment shader, but \
            not both, is taken for that layout only if nothing can come before the bindings that it uses: they are in group 0, \
            with no gap below them, and are no uniform buffers beside immediates. Use `dixel pipeline`, or `--layout`.",
    }
    "bindings.map" BadBindingMap { number: usize, line: String } {
        message: "line {number} of the map is malformed, or repeats a register: {line:?}",
        help: "write `SET BINDING REGISTER...`, such as `0 1 t3,space2 s0`",
        explain: "A map lists one binding a line, with a register of each class that it needs: `b`, `t`, `u` or `s`. \
            Without `,spaceN`, a register is in space 0.",
    }
    "bindings.register" BadRegister { found: String } {
        message: "{found:?} is not the register of a constant buffer",
        help: "write it as `b0` or `b0,space1`",
        explain: "Push constants and runtime data are constant buffers, so each takes a `b` register.",
    }
    "bindings.semantic" BadLocationSemantic { found: String } {
        message: "{found:?} cannot be the semantic of locations",
        help: "use a name such as `TEXCOORD`",
        explain: "The name is made of ASCII letters, digits and `_`. It neither starts nor ends with a digit, since the \
            location follows it, and it does not start with `SV_`.",
    }
}
