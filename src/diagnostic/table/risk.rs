//! The validator's warnings about a module: what Microsoft's validator lets through, but is wrong or breaks a driver.

diagnostics! {
    "risk.overlooked" Overlooked { message: String, right: String } {
        message: "{message}",
        help: "{right}",
        explain: "The module breaks one of Microsoft's rules in a way that its validator 1.8 does not notice, such as a loop \
            with two entries in a function that is not the last. Drivers rely on the rule all the same.",
    }
    "risk.code" UnknownCode { subject: &'static str, code: u32 } {
        message: "`!{subject}` has the code {code} where no such code exists",
        help: "use a kind of sampler, or of partitioning, that DXIL defines",
        explain: "For some enumerations, Microsoft's validator refuses only the one code that stands for \"invalid\". What a \
            driver makes of another unknown code is undefined.",
    }
    "risk.shape" LooseMetadata { what: &'static str } {
        message: "the metadata has {what}",
        help: "write it as a compiler does; until then, the signature parts, PSV0 and RDAT cannot be checked against it",
        explain: "Microsoft's validator accepts some metadata that contradicts itself, and then builds the parts from \
            whatever lies in its memory. What the runtime reads about such a shader is undefined.",
    }
    "risk.layout" ForeignLayout {} {
        message: "the data layout is missing, or is not one of DXIL's",
        help: "copy the line `target datalayout` from a listing that DXC or dixel made",
        explain: "The sizes of variables, payloads and records follow from the data layout, and drivers assume DXIL's.",
    }
    "risk.metadata" MissingMetadata { name: &'static str } {
        message: "the module has no `!{name}`",
        help: "add it, as compilers do",
        explain: "Every module that DXC writes has `!llvm.ident` and `!dx.valver`, and tools expect both. Without the second, \
            the module counts as one for validator 1.0.",
    }
    "risk.validator-version" OldValidator { validator: String, model: String } {
        message: "the validator version {validator} is older than shader model {model}",
        help: "name at least validator 1.N for shader model 6.N",
        explain: "Drivers read the validator version, and one has failed on a work graph that claimed an older version.",
    }
    "risk.attributes" OperationAttributes { wanted: String } {
        message: "the operation is not declared with exactly `{wanted}`, or its call has attributes",
        help: "put these attributes on the declaration, and none on the call",
        explain: "A driver's optimiser trusts the attributes, so it may drop a store that is declared `readnone`. GPU-based \
            validation expects them on the declaration.",
    }
    "risk.type" OddValueType { ty: String } {
        message: "the instruction computes a `{ty}`, which DXIL does not have here",
        help: "compute on scalars of 1, 16, 32 or 64 bits",
        explain: "Microsoft's validator looks at the types in memory only. Drivers handle no other integer widths, and no \
            arithmetic on vectors below shader model 6.9.",
    }
    "risk.undefined-output" UndefinedOutputValue {} {
        message: "the output is set to `undef`",
        help: "store a constant, or leave the store out",
        explain: "Storing `undef` to an output has crashed the WARP rasterizer.",
    }
    "risk.position" PerspectivePosition {} {
        message: "a pixel shader's SV_Position is not `noperspective`",
        help: "give it the interpolation mode 4, 5 or 7",
        explain: "The position is in screen space. The debug build of the WARP rasterizer asserts on any other mode.",
    }
    "risk.semantic-name" ForeignSemanticName { kind: &'static str } {
        message: "the element's kind is {kind}, and its name is another",
        help: "name it {kind}, or make it an ordinary element",
        explain: "The container's signatures show a system value under its own name, whatever the module calls it, so the \
            two would disagree.",
    }
    "risk.usage-mask" UnderstatedUsage { declared: u8, used: u8 } {
        message: "the usage mask is {declared:#06b}, and the code uses the components {used:#06b}",
        help: "set a bit for each component that the shader reads or writes",
        explain: "The runtime tells drivers from the mask which inputs to supply, so a component outside it may hold anything.",
    }
    "risk.view-id-state" WrongViewIdState {} {
        message: "`!dx.viewIdState` is missing, or leaves out a dependency that the code has",
        help: "compile the shader again, or copy the node from a compiler's output for the same code",
        explain: "The node says which outputs depend on which inputs and on the view. It is copied into PSV0 unchecked, and \
            the runtime sizes view instancing by it.",
    }
    "risk.stride" PastStride { offset: u64, stride: u32 } {
        message: "the access starts at byte {offset} of an element of {stride} bytes",
        help: "reach the next element through the index",
        explain: "An offset past a structured buffer's stride gives undefined results.",
    }
    "risk.alignment" OverstatedAlignment { alignment: u64 } {
        message: "the raw access claims an alignment of {alignment} bytes",
        help: "claim no more than the size of one component",
        explain: "DXC never claims more than 8 bytes, and older versions of the WARP rasterizer fail on a larger alignment.",
    }
    "risk.half-class" HalfClass { operation: &'static str } {
        message: "{operation} is applied to `half` below shader model 6.9",
        help: "test the value's bits, or widen it to `float`",
        explain: "Microsoft's validator refuses 16-bit IsNaN, IsInf, IsFinite and IsNormal below shader model 6.9 from release \
            1.9.2602 on.",
    }
    "risk.call" CallInShader {} {
        message: "a shader that is no library calls a function",
        help: "inline the function",
        explain: "Compilers inline every call outside libraries, so drivers are seldom tested on calls. They have given wrong \
            values, and hung.",
    }
    "risk.digest" BadDigest { state: &'static str } {
        message: "the digest is not the container's hash: its state is `{state}`",
        help: "`dixel sign` writes the right one",
        explain: "Direct3D refuses a container whose digest is zero or wrong. The two bypass values need a recent Agility SDK. \
            A wrong digest is an error, since the container has changed after it was signed. The others are warnings.",
    }
    "risk.header" WrongProgramHeader { header: String, module: String } {
        message: "the header of the part DXIL says \"{header}\", and the module says \"{module}\"",
        help: "assemble the container again",
        explain: "The runtime takes the stage and the shader model from the header, and the driver from the module. Later \
            releases of Microsoft's validator refuse a difference.",
    }
    "risk.hash" StaleHash {} {
        message: "the part HASH is not the hash of the bitcode",
        help: "assemble the container again, or remove the part",
        explain: "Tools know a shader by this hash, so a stale one can give it another shader's debug info.",
    }
    "risk.pipeline-state" OldPipelineState { version: usize, wanted: usize, validator: String } {
        message: "the part PSV0 has version {version}, and validator version {validator} calls for {wanted}",
        help: "assemble the container again",
        explain: "Microsoft's validator 1.8 accepts any older form of PSV0, but later releases accept only the one that goes \
            with the module's validator version.",
    }
    "risk.reflection" JunkReflection {} {
        message: "the part STAT does not hold a module",
        help: "remove it with `dixel parts --remove STAT`",
        explain: "DXC's reflection and its disassembler read this part as a second module. Private data belongs in PRIV.",
    }
}
