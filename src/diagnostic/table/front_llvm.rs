//! LLVM IR that is well formed, but has no meaning as a shader.

diagnostics! {
    "entry.none" NoMarkedEntry {} {
        message: "no function of the module is marked as an entry point",
        help: "name one with `-E`, or give it the attribute `\"hlsl.shader\"`",
        explain: "An entry point is a definition with an attribute such as `\"hlsl.shader\"=\"compute\"`. For a front end that \
            cannot write attributes, `-E NAME` makes any definition the entry point, with the stage of the target.",
    }
    "entry.unknown" NoSuchEntryPoint { name: String } {
        message: "the module defines no function named {name:?}",
        help: "give `-E` the name as it stands after the `@`",
        explain: "`-E` takes a function's symbol. C++ and Rust mangle names unless the function is `extern \"C\"` or \
            `#[unsafe(no_mangle)]`.",
    }
    "entry.several" SeveralEntryPoints { first: String, second: String } {
        message: "both {first:?} and {second:?} are entry points of the target's stage",
        help: "choose one with `-E`, or compile a library with `-T lib_6_3`",
        explain: "A shader has one entry point. Only a library can hold several.",
    }
    "entry.stage" OtherStage { name: String, found: &'static str, wanted: &'static str } {
        message: "{name:?} is a {found} shader, but the target's stage is {wanted}",
        help: "make the triple or `-T` agree with the attribute `\"hlsl.shader\"`",
        explain: "The target's stage must be that of the entry point. Ray tracing shaders need the target of a library.",
    }
    "entry.unsupported-stage" UnsupportedStage { stage: &'static str } {
        message: "dixel does not compile {stage} shaders from LLVM IR",
        help: "compile this stage with another compiler",
        explain: "LLVM IR has no form for the properties of hull, domain, geometry, mesh, amplification and node shaders. \
            dixel takes compute, vertex, pixel and ray tracing shaders from it.",
    }
    "entry.no-threads" NoThreadCount { name: String } {
        message: "the compute shader {name:?} has no size for its thread groups",
        help: "pass `--threads X,Y,Z`, or give it the attribute `\"hlsl.numthreads\"=\"X,Y,Z\"`",
        explain: "Direct3D takes the size of a thread group from the shader, not from the dispatch.",
    }
    "entry.attribute" BadEntryAttribute { key: &'static str, found: String, wanted: &'static str } {
        message: "{found:?} is not a value for the attribute \"{key}\"",
        help: "write {wanted}",
        explain: "`\"hlsl.numthreads\"` holds the three sizes of a thread group. `\"hlsl.wavesize\"` holds the least, the \
            greatest and the preferred size of a wave, where 0 leaves one of the last two open.",
    }
    "entry.signature" EntrySignature { name: String, stage: &'static str, wanted: &'static str } {
        message: "{name:?} has the wrong type: a {stage} entry point {wanted}",
        help: "change the function's parameters and result",
        explain: "No entry point has a result. A compute shader may take pointers, which are its buffers. Hit shaders take a \
            payload and attributes, miss and callable shaders one struct, and the others nothing.",
    }
    "entry.name" ReservedName { name: String } {
        message: "{name:?} cannot be the name of an entry point or an export",
        help: "rename the function, or make it `internal`",
        explain: "Such a name must not be empty, hold a zero byte, or start with `dx.` or `llvm.`, which DXIL reserves.",
    }
    "ir.metadata" BadShaderMetadata { name: &'static str, wanted: &'static str } {
        message: "`!{name}` lacks {wanted}",
        help: "write the node as `docs/llvm.md` describes it",
        explain: "One of the nodes that describe the shader has too few operands, or one of the wrong kind.",
    }
    "rootsig.absent" NoRootSignature {} {
        message: "the module has no root signature that stands alone",
        help: "list one in `!dx.rootsignatures`, with `null` for its function",
        explain: "The profiles `rootsig_1_N` take the root signature without a function, or else the module's only one.",
    }
    "call.recursion" Recursion { caller: String, callee: String } {
        message: "{caller:?} calls {callee:?}, which is still running",
        help: "turn the recursion into a loop",
        explain: "A shader has no stack for calls, so dixel inlines them all, and no function may reach itself.",
    }
    "call.indirect" IndirectCall {} {
        message: "this call does not name its function",
        help: "call each possible function by name, under a `switch`",
        explain: "DXIL has no pointers to functions, so closures behind pointers, virtual calls and inline assembly have no form in it.",
    }
    "call.type" CallMismatch { name: String, called: String, declared: String } {
        message: "{name:?} is called as `{called}`, but is a `{declared}`",
        help: "give the call the function's own type",
        explain: "LLVM lets a call have another type than its callee, and leaves the result undefined.",
    }
    "call.undefined" UndefinedFunction { name: String } {
        message: "{name:?} is called, but not defined",
        help: "link its definition into the module, or compile a library",
        explain: "Only a library can call a function of another module. In Rust, build with `-O`, and with `-C lto` if the \
            function is in another crate.",
    }
    "call.intrinsic" UnknownIntrinsic { name: String } {
        message: "dixel has no translation for {name:?}",
        help: "use an intrinsic that `docs/llvm.md` lists, or call a `dx.op` operation",
        explain: "The intrinsic belongs to another machine, has no meaning on a GPU, or is newer than this version of dixel.",
    }
    "call.operands" IntrinsicSignature { name: String, signature: String } {
        message: "{name:?} cannot have the type `{signature}` and these operands",
        help: "compare it with `docs/llvm.md`, or for an operation with what `dixel ops` prints",
        explain: "An intrinsic or operation is called with the wrong number or types of operands, with the wrong type of \
            result, or with sizes that contradict its vectors.",
    }
    "call.opcode" UnknownOpcode { opcode: u64 } {
        message: "no DXIL operation has the opcode {opcode}",
        help: "look the operation up with `dixel ops`",
        explain: "The first argument of every `dx.op` function is the number of the operation.",
    }
    "call.class" OperationName { name: String, opcode: u64, operation: &'static str, class: &'static str } {
        message: "opcode {opcode} is {operation}, which {name:?} does not offer",
        help: "correct the opcode, or call `dx.op.{class}`",
        explain: "Each operation belongs to one class, which names its function. A mismatch is most often a wrong opcode.",
    }
    "ir.not-constant" NotKnown { what: &'static str } {
        message: "{what} must be a constant",
        help: "pass a literal, or optimise the module so that it becomes one",
        explain: "DXIL fixes this operand when the shader is compiled. dixel follows constants through calls and local \
            variables, but not around loops.",
    }
    "ir.type" UnsupportedType { ty: String } {
        message: "a shader cannot hold a value of the type `{ty}`",
        help: "use integers of at most 1024 bits, `half`, `float`, `double`, pointers and handles",
        explain: "Other floats, wider integers and types without a size have no form in DXIL.",
    }
    "ir.unsupported" NoShaderForm { what: &'static str } {
        message: "dixel has no translation for {what}",
        help: "write it another way; `docs/llvm.md` lists what is refused",
        explain: "The IR is valid, but DXIL has no form for it, and dixel knows no exact replacement.",
    }
    "ir.undefined-variable" UndefinedVariable { name: String } {
        message: "the variable {name:?} is used, but not defined",
        help: "give it an initial value, or list it in `!hlsl.cbs`",
        explain: "An external variable must be group-shared or a member of a constant buffer. Nothing else can supply its content.",
    }
    "ir.row-address" RowAddress {} {
        message: "this address into a constant buffer cannot be traced to one of its members' elements",
        help: "use Clang 22 or later",
        explain: "Clang 21 addresses arrays and structs in constant buffers as if they had no padding. dixel corrects that, \
            unless the pointer is chosen at run time or leaves its member.",
    }
    "handle.type" BadHandleType { ty: String, fault: &'static str } {
        message: "`{ty}` is not the type of a handle: {fault}",
        help: "use one of the types that `docs/llvm.md` lists",
        explain: "The parameters of a `target(\"dx.*\")` type say what its resource is, and must describe one that Direct3D has.",
    }
    "handle.kind" WrongHandle { wanted: &'static str, class: &'static str, kind: &'static str } {
        message: "this takes {wanted}, but the handle is that of a {kind} ({class})",
        help: "pass the handle of another resource",
        explain: "Each resource intrinsic works on certain kinds of resources, which the handle's type names.",
    }
    "handle.counter-step" CounterStep { step: i8 } {
        message: "a counter cannot move by {step}",
        help: "pass 1 or -1",
        explain: "The counter of a structured buffer goes up or down by one.",
    }
    "signature.absent" NoSignature { kind: &'static str } {
        message: "the module does not say what the shader's {kind} signature is",
        help: "list the semantics with `--{kind}s`, in the order of their declaration",
        explain: "Released Clangs write no signature for a vertex or pixel shader. Give it with `--inputs` and `--outputs`, \
            such as `--inputs POSITION,TEXCOORD0`, or in the module as `!dx.semantic.signatures`.",
    }
    "signature.option" BadSemantic { text: String } {
        message: "{text:?} is not a semantic with modifiers",
        help: "write a name and an index, then any of `:flat`, `:noperspective`, `:centroid` and `:sample`, and a type \
            such as `:float2` or `:uint:rows=3`, or else `:signed`",
        explain: "`flat` goes with no other interpolation, and `centroid` not with `sample`.",
    }
    "signature.untyped" SemanticNeedsType { semantic: String, reason: &'static str } {
        message: "the type of {semantic} is needed to link the stages, but {reason}",
        help: "give it in the lists of both stages, as in `{semantic}:float2` or `{semantic}:uint4:rows=3`",
        explain: "Direct3D links a vertex and a pixel shader only if each value has the same type and register in both. \
            Where `--inputs` and `--outputs` give no type, the accesses do, but those cannot always tell.",
    }
    "signature.count" SemanticCount { kind: &'static str, calls: usize, named: usize } {
        message: "the shader has {calls} {kind}s, but `--{kind}s` names {named}",
        help: "name each parameter and each field of a struct once, unused ones too",
        explain: "Released Clangs don't number a shader's inputs and outputs, so the semantics are matched by their order.",
    }
    "signature.access" SignatureAccess { kind: &'static str, id: u32, fault: &'static str } {
        message: "{kind} {id} {fault}",
        help: "make the access agree with the signature",
        explain: "An access names an element by its id, then a row and a column in it, and has the element's type.",
    }
    "library.type" ExposedType { ty: String } {
        message: "a library cannot show the type `{ty}`",
        help: "pass numbers of 16, 32 or 64 bits, vectors of them, or a pointer to a struct or array of them",
        explain: "Exports, imported functions and ray payloads keep their types in the output, so those must be types of \
            DXIL. Aggregates go behind pointers, and a boolean in memory is an `i32`.",
    }
    "library.pointee" UnknownPointee { function: String, number: usize } {
        message: "nothing says what parameter {number} of {function:?} points to",
        help: "attach `!dx.pointees` to the function, with a `poison` of that type for each pointer and `null` for the rest",
        explain: "DXIL's pointers have types. dixel takes them from `!dx.pointees`, from `byval` and `sret`, or from the \
            bytes that `dereferenceable` promises.",
    }
    "library.payload" UnknownPayload {} {
        message: "nothing says which struct this operation's pointer leads to",
        help: "end the function's name with the struct's, as in `dx.op.traceRay.Payload`",
        explain: "The type of a payload or of attributes comes from the operation's name, or else from the variable that is passed.",
    }
    "library.constructor" ConstructorInExport { name: String } {
        message: "a global constructor uses the variable {name:?}, in a library that exports functions",
        help: "give the variable a constant initial value",
        explain: "Nothing runs a constructor once before an exported function. dixel repeats it in each export, which is \
            harmless only if it does no more than make handles.",
    }
}
