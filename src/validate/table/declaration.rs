//! The rules `Decl.*`, `Types.*` and `Flow.*`.

rules! {
    DeclAttrStruct {} "the second parameter, the hit attributes, is not a struct"
        => "A hit shader takes its attributes as a pointer to a struct.";
    DeclDxilFnExtern {} "the function is declared without a body, and is not a DXIL operation"
        => "Outside a library only `dx.op` functions may be declared, and from DXIL 1.6 the lifetime markers. Link or \
            inline anything else.";
    DeclDxilNsReserved { ty: String } "the type `{ty}` has a reserved name"
        => "Struct names that start with `dx.` belong to DXIL, and only handles among them may be kept in memory.";
    DeclExtraArgs { found: usize, wanted: usize } "the shader has {found} parameters, and its stage passes {wanted}"
        => "A hit shader takes a payload and attributes, a miss shader a payload, and a callable shader one parameter.";
    DeclFnAttribute { key: String, value: String } "the function has the attribute \"{key}\"=\"{value}\""
        => "Outside a library the only text attributes are \"waveops-include-helper-lanes\", and \"fp32-denorm-mode\" \
            with the value any, ftz or preserve.";
    DeclFnFlattenParam { position: usize } "parameter {position} is a struct"
        => "Outside a library, pass the fields of a struct one by one, or inline the function.";
    DeclFnIsCalled {} "the address of the function is used other than to call it"
        => "DXIL has no function pointers. A declared function can only be called.";
    DeclMultipleNodeInputs { found: usize } "the node has {found} input records"
        => "A node takes at most one input record.";
    DeclNodeLaunchInputType { launch: &'static str } "the input record does not suit a node with {launch} launch"
        => "Broadcasting launch takes a dispatch record, coalescing launch group records, and thread launch a thread \
            record. An empty input suits all three.";
    DeclNotUsedExternal {} "an instruction uses a variable that is neither internal nor group-shared"
        => "Give a private variable `internal` linkage. Reach a resource through a handle; only a library loads one from \
            its variable.";
    DeclParamStruct {} "the parameter of the callable shader is not a struct"
        => "A callable shader takes its parameter as a pointer to a struct.";
    DeclPayloadStruct {} "the first parameter, the payload, is not a struct"
        => "A hit or miss shader takes its payload as a pointer to a struct.";
    DeclResourceInFnSig {} "a parameter or the result is a resource, or contains one"
        => "Handles and other objects cannot cross a call. Inline the function, or create the handle inside it.";
    DeclShaderMissingArg { found: usize, wanted: usize } "the shader has {found} parameters, and its stage passes {wanted}"
        => "A hit shader must declare both payload and attributes, and a miss or callable shader its one parameter, even \
            if it reads none of them.";
    DeclShaderReturnVoid {} "the shader returns a value"
        => "An entry point or patch constant function returns `void`, and writes its outputs with operations.";
    DeclUsedExternalFunction {} "the function is declared, but never called"
        => "Remove the declaration with its last call.";
    DeclUsedInternal {} "nothing uses the variable"
        => "Remove an internal or group-shared variable, or a library's resource, with its last use.";

    TypesDefined { ty: String } "DXIL cannot keep `{ty}` in memory"
        => "Memory holds half, float, double and integers, and arrays and structs of them.";
    TypesI8 {} "the instruction works on `i8`"
        => "`i8` serves only for constant arguments of operations, and from shader model 6.6 for the pointer of a \
            lifetime marker. Compute in `i32`, and mask.";
    TypesIntWidth { ty: String } "DXIL has no `{ty}`"
        => "An integer in memory has 1, 8, 16, 32 or 64 bits.";
    TypesNoMultiDim { ty: String } "`{ty}` is an array of arrays"
        => "Flatten the array to one dimension. Only a field of a struct may have more.";
    TypesNoPtrToPtr { ty: String } "`{ty}` keeps a pointer in memory"
        => "A pointer cannot point to a pointer, or be a field of a struct. Store an index in its place.";
    TypesNoVector { ty: String } "`{ty}` is a vector"
        => "Below shader model 6.9 only a library keeps vectors in memory. Use an array, or scalars.";

    FlowDeadLoop {} "the function has a loop with no way out"
        => "Each outermost loop needs a branch that leaves it, even if that is never taken.";
    FlowFunctionCall {} "the shader has parameters"
        => "Only hit, miss and callable shaders take parameters. Other stages read their inputs with operations.";
    FlowNoRecursion {} "the function calls itself, directly or through others"
        => "A shader has no stack. Turn the recursion into a loop.";
    FlowReducible {} "a loop can be entered at more than one block"
        => "Each loop must have one header that dominates it. Duplicate blocks, or enter through one block that \
            dispatches.";
}
