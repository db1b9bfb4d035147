//! What DXIL or the target cannot do, whatever the input's language.

diagnostics! {
    "internal" Internal { what: &'static str } {
        message: "internal error: {what}",
        help: "this is a fault of dixel, not of the shader; please report it with the input",
        explain: "One step of the compiler has broken a promise that a later one relies on. dixel stops rather than guess, \
            since a guess would be a shader that is valid and wrong.",
    }
    "flow.irreducible" IrreducibleFlow {} {
        message: "this branch enters a loop that has another entrance",
        help: "give the loop one header, for example with LLVM's `fix-irreducible` pass",
        explain: "DXIL demands reducible control flow: every loop is entered through one block. A `goto` into a loop, or an \
            optimiser's jump threading, can break that.",
    }
    "model.too-old" NeedsModel { what: String, model: String, needed: String } {
        message: "{what} needs shader model {needed}, but the target is {model}",
        help: "compile for shader model {needed} or later",
        explain: "The shader model limits the features that reach the driver. Where an older model can do the same exactly, \
            dixel expands the operation; this one has no such expansion. `dixel ops` shows what each model has.",
    }
    "op.overload" NoOverload { operation: &'static str, found: String, offered: String } {
        message: "DXIL has no `{operation}` for {found}",
        help: "convert the operand to {offered}",
        explain: "Each operation exists only for some types; most mathematics stops at 32 bits. Narrowing in silence would \
            change results, so convert in the source. `dixel ops NAME` shows the types.",
    }
    "op.stage" NoStage { operation: &'static str, stage: &'static str, stages: String } {
        message: "a {stage} shader cannot use `{operation}`",
        help: "it exists in these stages: {stages}",
        explain: "Each operation exists only in some stages, and is checked for every entry point that reaches it. \
            `dixel ops NAME` shows the stages.",
    }
    "op.constant" NotConstant { operation: &'static str, operand: &'static str } {
        message: "the operand `{operand}` of `{operation}` is not a constant",
        help: "pass a constant, or branch to one call for each value",
        explain: "Some operands pick the instruction that the GPU runs, so they must be known when the shader is compiled.",
    }
    "op.invalid" InvalidOutput { rule: &'static str, message: String } {
        message: "the shader would not be valid DXIL: {message}",
        help: "`dixel explain {rule}` describes the rule",
        explain: "Operations on textures and direct calls of `dx.op` functions have rules that only the validator knows, such as \
            which coordinates a kind of texture takes. dixel validates such shaders, and refuses one that Direct3D would refuse.",
    }
    "op.quads" NoQuads { operation: &'static str, x: u32, y: u32, z: u32 } {
        message: "`{operation}` takes derivatives, but a group of {x}×{y}×{z} threads does not form quads",
        help: "use one row of a multiple of four threads, or an even width and height",
        explain: "Outside pixel shaders, derivatives come from quads of threads: four in a row in a group of one dimension, \
            and two by two in any other.",
    }
    "op.barrier" BadBarrier { stage: &'static str, cause: &'static str } {
        message: "a barrier in this {stage} shader {cause}",
        help: "name only the memory and the scope that the stage has",
        explain: "Without a thread group, a barrier can only order the accesses of resources across the device.",
    }
    "op.coverage" BothCoverages {} {
        message: "the shader needs both `SV_Coverage` and `SV_InnerCoverage`",
        help: "use one of them; if this comes from `IsHelperLane`, compile for shader model 6.6",
        explain: "Direct3D gives a pixel shader only one kind of coverage. Below shader model 6.6, `IsHelperLane` is worked out \
            from `SV_Coverage`, so it cannot stand beside `SV_InnerCoverage` either.",
    }
    "group.threads" ThreadCount { x: u32, y: u32, z: u32, stage: &'static str, most: u32, deepest: u32 } {
        message: "a {stage} shader cannot have a group of {x}×{y}×{z} threads",
        help: "use 1 to {most} threads in all, and at most {deepest} in depth",
        explain: "A compute shader's group has at most 1,024 threads and a depth of 64. A mesh or amplification shader's has at most 128.",
    }
    "group.memory" SharedMemory { bytes: u64, most: u64, stage: &'static str } {
        message: "the shader uses {bytes} bytes of group-shared memory, but a {stage} shader has {most}",
        help: "use less, or move the data to a buffer",
        explain: "Compute and amplification shaders have 32 KiB of group-shared memory, mesh shaders 28 KiB, and other stages none.",
    }
    "pointer.untraced" UntracedPointer {} {
        message: "cannot tell which variable or resource this pointer or handle leads into",
        help: "keep pointers and handles in values and local variables, and pass an index where one must be stored",
        explain: "DXIL has no pointers at run time, so each access must be traced to the variables or resources that it can \
            reach. That works through calls, phis, selects and local variables, but not through buffers, group-shared memory, \
            arithmetic or the parameters of an exported function.",
    }
    "pointer.unset" NoTarget {} {
        message: "this access goes through a pointer or handle that is never set",
        help: "give it a variable or a resource first, or remove the access",
        explain: "On every path to the access, its pointer or handle is null or undefined. There is nothing that it could \
            read or write.",
    }
    "pointer.roots" ManyRoots { limit: usize } {
        message: "this pointer or handle can lead into more than {limit} different variables or resources",
        help: "put the resources in an array, and choose by index",
        explain: "An access through a pointer or handle that is chosen at run time becomes a switch with one access for each \
            variable or resource that it can reach.",
    }
    "pointer.escapes" PointerAsNumber {} {
        message: "a pointer or handle is used as a number, or leaves the shader",
        help: "store or pass an index instead",
        explain: "DXIL has no pointers at run time, so one cannot be written to a buffer, returned or computed with.",
    }
    "memory.access" BadAccess { cause: &'static str } {
        message: "DXIL cannot make this access: {cause}",
        help: "change the access, or the declaration of the variable or resource",
        explain: "Only writable resources can be written. Atomics work on integers of 32 or 64 bits, in group-shared memory and \
            in writable resources, and a typed resource must have elements of one integer for them. Cube and multisampled \
            textures are read with operations, not through pointers.",
    }
    "resource.invalid" BadResource { name: String, cause: &'static str } {
        message: "the resource {name:?} is not possible in Direct3D: {cause}",
        help: "change its declaration",
        explain: "Direct3D limits resources: a structure has at most 2,048 bytes, a constant buffer 65,536 and a texel 16, a \
            range has at least one register, and only a writable structured buffer has a counter.",
    }
    "resource.index" ResourceIndex { name: String, index: u64, size: u32 } {
        message: "the index {index} is past the end of {name:?}, which has {size} resources",
        help: "use a smaller index, or declare a larger array",
        explain: "A constant index into an array of resources must lie within the array, where every thread uses it. \
            Behind a test it stands for the last element, since the test may keep all threads away.",
    }
    "resource.overlap" OverlappingBindings { first: String, second: String, register: String, space: u32 } {
        message: "{first:?} and {second:?} are both bound to {register} in space {space}",
        help: "move one of them to another register or space",
        explain: "Two resources that a shader uses cannot share a register. An array takes one register for each element, \
            and an unbounded one takes all that follow in its space.",
    }
    "resource.no-registers" NoFreeRegisters { name: String, space: u32 } {
        message: "space {space} has no free registers for {name:?}",
        help: "bind it in another space",
        explain: "A resource without a register gets the lowest free range of its class and space. An unbounded array takes \
            all registers from its first, so a space can hold only one, and nothing after it.",
    }
    "resource.counter" CounterDirections { name: String } {
        message: "the counter of {name:?} is both incremented and decremented",
        help: "use one direction in a shader",
        explain: "Direct3D lets a shader either append to a buffer or consume from it, not both.",
    }
}
