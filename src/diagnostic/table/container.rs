//! Containers, their parts, DXIL metadata and root signatures.

diagnostics! {
    "container.debug-file" NotDebugFile {} {
        message: "this is no debug file",
        help: "give a PDB, a container, or a part `ILDB` in a file of its own",
        explain: "The file starts neither as a PDB does, nor as a container or its part `ILDB` does.",
    }
    "container.magic" NotContainer {} {
        message: "the file is not a container, since it does not start with `DXBC`",
        help: "give a compiled shader; `dixel as` makes one from a listing",
        explain: "A compiled shader is a container of parts, and its first four bytes are `DXBC`. This file is something else, \
            such as source text or bare bitcode.",
    }
    "container.not-binary" NotBinary {} {
        message: "the file is neither a container nor bitcode",
        help: "give a compiled shader; if this is a listing, `dixel as` assembles it",
        explain: "`dixel dis` takes a container, which starts with `DXBC`, LLVM bitcode, or the debug file that `-Fd` writes.",
    }
    "container.assembled" AlreadyAssembled {} {
        message: "the file is a compiled container already",
        help: "`dixel dis` turns it into a listing, and `dixel sign` signs it",
        explain: "`dixel as` takes a module as text or as bare bitcode. The container that a \
            listing came from goes to `--parts-from`.",
    }
    "container.dialect" ModernBitcode { part: String } {
        message: "the part {part} holds bitcode of a newer LLVM than 3.7",
        help: "build the container with `dixel compile` or `dixel as`",
        explain: "DXIL is bitcode of LLVM 3.7, and drivers read no other.",
    }
    "container.truncated" CutShort { what: &'static str, size: u64, left: usize } {
        message: "{what} needs {size} bytes, but {left} are left",
        help: "the file is cut short or damaged: copy or build it again",
        explain: "A size, a count or an offset in the container points past the end of the file or of its part. Copying a \
            container as text damages it in this way.",
    }
    "container.field" BadField { what: &'static str, found: u32 } {
        message: "{what} cannot be {found:#x}",
        help: "the file is damaged, or of a newer format: build it again",
        explain: "A field of the container holds a value that the format does not define.",
    }
    "container.overlap" OverlappingParts { part: String } {
        message: "the part {part} shares its bytes with another part or with the header",
        help: "the file is damaged: copy or build it again",
        explain: "The parts that the container's table lists are together larger than the container.",
    }
    "container.fxc" FxcContainer {} {
        message: "the container is FXC's: it holds DXBC code for shader model 5.1 or older, and no DXIL",
        help: "compile the shader for model 6.0 or later; `dixel inspect` lists this container's parts",
        explain: "FXC and DXC use the same container, but FXC's program, in the part `SHDR` or `SHEX`, is in another \
            instruction set, which dixel does not read.",
    }
    "container.missing-part" MissingPart { part: String } {
        message: "the container has no part {part}",
        help: "`dixel inspect` lists the parts that it has",
        explain: "The job needs a part that this container lacks. A root signature alone has no `DXIL`, and a shader that was \
            compiled without `-g` has no `ILDB`. Part codes are case-sensitive.",
    }
    "container.part-code" BadPartCode { found: String } {
        message: "{found:?} is not the code of a part",
        help: "write four characters, such as `RTS0` or `PRIV`",
        explain: "A part is named by exactly four bytes. `dixel inspect` lists those of a container.",
    }
    "container.unaligned" UnalignedPart { part: String, size: usize } {
        message: "the part {part} would have {size} bytes, which is no multiple of 4",
        help: "check that the file holds this part, or add it as `PRIV`, which may have any size",
        explain: "Parts start at multiples of 4 bytes. Only private data, which stands last, may have another size.",
    }
    "container.debug-name" LongDebugName { length: usize } {
        message: "the name of the debug file has {length} bytes",
        help: "use a name of at most 65,535 bytes",
        explain: "The part `ILDN` gives the name's length in 16 bits.",
    }
    "rootsig.syntax" RootSyntax { expected: String, found: String } {
        message: "expected {expected} in the root signature, but found {found}",
        help: "write it like `CBV(b0), DescriptorTable(SRV(t0, numDescriptors = 4)), StaticSampler(s0)`",
        explain: "The text of a root signature is a list of elements, each with its register and with arguments that may \
            stand once, in any order. `flags` needs version 1.1, and for a static sampler 1.2.",
    }
    "rootsig.no-macro" RootNoMacro {} {
        message: "the macro that is to hold the root signature is not defined at the end of the source",
        help: "name the macro that holds the root signature with `-E`",
        explain: "With a profile such as `rootsig_1_1`, HLSL gives a root signature alone, and `-E` names the macro that \
            holds its text.",
    }
    "rootsig.library" RootInLibrary {} {
        message: "a library cannot have the part RTS0",
        help: "give the root signature to the state object, or to a shader that is compiled alone",
        explain: "A library's root signatures are subobjects, or belong to its entry points. The validator refuses `RTS0` there.",
    }
    "rootsig.version" RootVersion {} {
        message: "a shader cannot hold a root signature that needs version 1.2",
        help: "drop the static samplers' flags, or compile the root signature alone with `-T rootsig_1_2`",
        explain: "Microsoft's validator reads root signatures of versions 1.0 and 1.1, and refuses a shader with any other. \
            One of version 1.2 that uses nothing new is written as version 1.1.",
    }
    "rootsig.flags" RootFlags { slot: String, flags: u32, fault: &'static str } {
        message: "the flags {flags:#x} of {slot} {fault}",
        help: "remove the flag that does not belong",
        explain: "A descriptor or a range takes at most one of DATA_VOLATILE, DATA_STATIC and DATA_STATIC_WHILE_SET_AT_EXECUTE, \
            and a range of samplers none. DATA_STATIC does not go with DESCRIPTORS_VOLATILE. Static samplers have flags from \
            version 1.2.",
    }
    "rootsig.range" RootRange { slot: String, fault: &'static str } {
        message: "{slot} {fault}",
        help: "change its number of descriptors, its first register or its offset",
        explain: "A descriptor range holds at least one descriptor, and its last register and last offset fit in 32 bits. \
            A range that follows an unbounded one needs an offset of its own.",
    }
    "rootsig.mixed-table" RootMixedTable { parameter: usize } {
        message: "the table in root parameter {parameter} mixes samplers with other descriptors",
        help: "move the samplers to a table of their own",
        explain: "Samplers live in another descriptor heap than CBVs, SRVs and UAVs, and a table points into one heap.",
    }
    "rootsig.space" RootReservedSpace { slot: String, space: u32 } {
        message: "{slot} is in the register space {space:#x}, which is reserved",
        help: "use a space below 0xfffffff0",
        explain: "Direct3D keeps the last sixteen register spaces for itself.",
    }
    "rootsig.overlap" RootOverlap { first: String, second: String, registers: String } {
        message: "{first} and {second} both bind {registers}",
        help: "move one of them, or make them visible to different stages",
        explain: "A stage may see each register through only one root parameter, range or static sampler.",
    }
    "rootsig.sampler" RootSampler { slot: String, field: &'static str, found: String, allowed: &'static str } {
        message: "the {field} of {slot} cannot be {found}",
        help: "use {allowed}",
        explain: "A static sampler's fields take the values that `D3D12_STATIC_SAMPLER_DESC` allows.",
    }
    "rootsig.uncovered" RootUncovered { stage: &'static str, resource: String } {
        message: "the root signature does not bind {resource} for the {stage} stage",
        help: "add a root parameter or a range that holds all its registers and is visible to that stage",
        explain: "Direct3D creates a pipeline only if each resource of the shader lies within one root parameter, descriptor \
            range or static sampler that its stage can see. A compute shader sees only what is visible to all stages.",
    }
    "rootsig.descriptor" RootDescriptorMisfit { resource: String, kind: &'static str, slot: String } {
        message: "{resource} is a {kind}, which the root descriptor in {slot} cannot hold",
        help: "bind it through a descriptor table",
        explain: "A root descriptor is a bare address, with no format and no counter. It serves constant buffers, raw and \
            structured buffers and acceleration structures.",
    }
    "rootsig.denied" RootAccessDenied { stage: &'static str, resource: String } {
        message: "the root signature denies the {stage} stage all access, but the shader binds {resource}",
        help: "remove that stage's DENY flag from the root signature",
        explain: "A flag such as DENY_PIXEL_SHADER_ROOT_ACCESS promises that the stage uses no resource.",
    }
}
