//! The rules `Instr.*`.

rules! {
    InstrAllowed {} "DXIL does not have this instruction here"
        => "DXIL has no `fence`, `va_arg`, `ptrtoint`, `inttoptr` or indirect call. Vector instructions need a library, a \
            mesh or amplification shader, or shader model 6.9. `unreachable` may only follow an operation that never \
            returns.";
    InstrAtomicConst {} "the atomic instruction changes a constant"
        => "Its pointer must lead to a variable that is not marked `constant`.";
    InstrAtomicIntrinNonUAV {} "the atomic operation's handle is not a UAV"
        => "Atomic operations write, so they need a UAV.";
    InstrAtomicOpNonGroupsharedOrRecord { space: u32 } "the atomic instruction points into address space {space}"
        => "`atomicrmw` and `cmpxchg` work on group-shared memory (3) and node records (6). On a resource, call an atomic \
            operation.";
    InstrAttributeAtVertexNoInterpolation { name: String } "the input `{name}` is interpolated"
        => "AttributeAtVertex reads only inputs with constant interpolation (`nointerpolation`).";
    InstrBarrierFlagInvalid { found: u64, known: u64 } "the barrier's flags {found:#x} go beyond {known:#x}"
        => "A barrier has four bits of memory types and three of semantics.";
    InstrBarrierModeForNonCS { stage: &'static str } "the barrier needs a thread group, and a {stage} shader has none"
        => "Outside compute, mesh, amplification and node shaders, a barrier may only fence UAVs across the device.";
    InstrBarrierModeNoMemory {} "the barrier fences no memory"
        => "Set one of the bits for UAVs across the device (2), UAVs in the group (4) and group-shared memory (8).";
    InstrBarrierModeUselessUGroup {} "the barrier fences UAVs both across the device and in the group"
        => "The fence across the device (2) includes the one in the group (4). Set only one.";
    InstrBarrierNonConstantFlagArgument {} "the barrier's flags are not constant"
        => "Memory types and semantics must be literal integers.";
    InstrBarrierRequiresNode {} "the barrier names node records outside a node shader"
        => "Only a node has input and output records. Elsewhere name UAVs, group-shared memory, or all memory.";
    InstrBufferUpdateCounterOnResHasCounter {} "the buffer has no counter"
        => "Mark the UAV as having a counter, in its metadata or in the handle's annotation.";
    InstrBufferUpdateCounterOnUAV {} "the counter's handle is not a UAV"
        => "Only a structured UAV has a counter.";
    InstrCBufferClassForCBufferHandle {} "the handle is not a constant buffer"
        => "CBufferLoad and CBufferLoadLegacy read constant buffers only.";
    InstrCBufferOutOfBound { offset: u64, size: u32 } "the load starts at byte {offset} of a constant buffer of {size}"
        => "A constant offset must lie within the declared size. CBufferLoadLegacy counts in rows of 16 bytes.";
    InstrCallOload { operation: &'static str } "the function's type is not that of {operation}"
        => "Declare an operation with exactly its own parameters and result. `dixel ops` lists them.";
    InstrCannotPullPosition {} "SV_Position cannot be evaluated at another location"
        => "Read the position with LoadInput, or pass a copy of it as another input.";
    InstrCheckAccessFullyMapped {} "the argument is not the status of a resource access"
        => "Pass field 4 of a load's or sample's result, straight from `extractvalue`.";
    InstrCoordinateCountForRawTypedBuf {} "the access gives a second coordinate to a buffer that takes one"
        | VariableAlignment {} "the alignment of the access is not constant"
        => "On a raw or typed buffer the offset within the element must be `undef`. A raw access has a literal alignment.";
    InstrCoordinateCountForStructBuf {} "the access gives no offset within the element"
        => "A structured buffer takes two coordinates: the element, and a byte offset in it.";
    InstrDxilStructUser { ty: String } "a whole `{ty}` is used as a value"
        => "Take an operation's result apart with `extractvalue`. It cannot be stored or passed on.";
    InstrDxilStructUserOutOfBound { index: u32 } "the result has no field {index}"
        => "GetDimensions gives four fields.";
    InstrEvalInterpolationMode { name: String } "the input `{name}` is not interpolated"
        => "The Eval operations need an input with one of the linear modes.";
    InstrExtractValue {} "`extractvalue` takes apart a value of the shader's own type"
        => "Only the results of operations and of `cmpxchg` are aggregate values. Keep other fields as scalars.";
    InstrFailToResloveTGSMPointer {} "the pointer into group-shared memory does not come straight from one variable"
        => "Use one `getelementptr` on the variable, and at most a `bitcast` after it. Choose between indices, not \
            between pointers.";
    InstrHandleNotFromCreateHandle {} "the handle's resource is not known"
        => "A handle must come straight from the operation that creates it, or from shader model 6.6 from AnnotateHandle. \
            It cannot pass through a phi, a select or memory.";
    InstrIllegalDXILOpCode { found: u64 } "no operation has the code {found}"
        => "The first argument of a `dx.op` call is an opcode that the validator's version knows.";
    InstrIllegalDXILOpFunction { operation: &'static str } "the function is not one of those of {operation}"
        => "Call an operation through `dx.op.CLASS.OVERLOAD`, with its own class and type. `dixel ops` lists them.";
    InstrImmBiasForSampleB { found: f64 } "the bias is {found}"
        => "A constant bias lies between -16 and 15.99.";
    InstrInBoundsAccess {} "the constant indices lead outside the variable"
        => "A `getelementptr` with only constant indices must stay within what its pointer points to.";
    InstrMinPrecisionNotPrecise {} "a precise instruction has an operand of minimum precision"
        => "A driver may compute 16-bit values of minimum precision at any width. Widen the operand, or use native \
            16-bit types.";
    InstrMinPrecisonBitCast {} "`bitcast` works on a type of minimum precision"
        => "A 16-bit type has a fixed layout only with the shader flag for native low precision.";
    InstrMipLevelForGetDimension {} "GetDimensions names a mip level of a buffer"
        => "For a buffer the mip level must be `undef`.";
    InstrMipOnUAVLoad {} "the load names a mip level of a UAV"
        => "A UAV is a view of one level, so the mip level must be `undef`.";
    InstrMissingSetMeshOutputCounts {} "the mesh shader writes an output, but never sets its counts"
        => "Call SetMeshOutputCounts before writing a vertex, a primitive or indices.";
    InstrMultipleGetMeshPayload {} "GetMeshPayload is called a second time"
        => "Call it once, and reuse the pointer.";
    InstrMultipleSetMeshOutputCounts {} "SetMeshOutputCounts is called a second time"
        => "Call it in one place, with counts chosen by a phi or a select if need be.";
    InstrNoGenericPtrAddrSpaceCast {} "the cast is between two specific address spaces"
        => "One side of an `addrspacecast` must be the generic address space, 4.";
    InstrNoIDivByZero {} "`sdiv` divides by the constant 0"
        => "Fold the division away. A divisor that is zero at run time is valid.";
    InstrNoIndefiniteAcos {} "Acos is applied to a constant infinity"
        => "Replace the call with its result, NaN.";
    InstrNoIndefiniteAsin {} "Asin is applied to a constant infinity"
        => "Replace the call with its result, NaN.";
    InstrNoIndefiniteDsxy {} "a derivative is taken of a constant infinity"
        => "Replace the call with a constant.";
    InstrNoIndefiniteLog {} "Log is applied to a constant infinity"
        => "Replace the call with its result.";
    InstrNoReadingUninitialized {} "the instruction reads `undef`"
        | EmptyHandle {} "the handle is `undef` or `zeroinitializer`"
        => "Only a phi, a stored value, the vector under `insertelement`, the second one of `shufflevector`, and a call's \
            unused scalar arguments may be undefined. Give the value a definition.";
    InstrNoUDivByZero {} "`udiv` divides by the constant 0"
        => "Fold the division away. A divisor that is zero at run time is valid.";
    InstrNodeRecordHandleUseAfterComplete {} "the record handle is used after OutputComplete"
        => "OutputComplete hands the records over. Make it the last use of their handle.";
    InstrNonDominatingDispatchMesh {} "the shader can return without calling DispatchMesh"
        => "Every path through an amplification shader must pass its one call of DispatchMesh.";
    InstrNonDominatingSetMeshOutputCounts {} "the output can be written before SetMeshOutputCounts is called"
        => "The call of SetMeshOutputCounts must dominate each write of a vertex, a primitive or indices.";
    InstrNotOnceDispatchMesh {} "DispatchMesh is called a second time"
        | NoDispatchMesh {} "the amplification shader never calls DispatchMesh"
        => "An amplification shader calls DispatchMesh in exactly one place.";
    InstrOffsetOnUAVLoad {} "the load from a UAV has texel offsets"
        => "Add the offsets to the coordinates, and pass `undef` for them.";
    InstrOload { operation: &'static str } "{operation} has no overload of this type"
        => "Convert the operands to a type that the operation offers, and declare it with its own parameters. \
            `dixel ops` lists them.";
    InstrOnlyOneAllocConsume {} "the UAV's counter is both raised and lowered"
        => "One shader may append to a buffer or consume from it, not both.";
    InstrOpConst { operand: &'static str } "the operand `{operand}` is not constant"
        => "Drivers read this operand when they compile, so it must be a literal integer.";
    InstrOpConstRange { operand: &'static str } "the operand `{operand}` names nothing that the shader declares"
        => "The id of a signature element, and a resource's class and range, are constants that name a declaration. An \
            index into a range is a register within it, and varies only for an array. An annotation names a kind.";
    InstrOperandRange { operand: &'static str, found: i64, count: u32 } "the operand `{operand}` is {found}, out of {count}"
        | InactiveStream { found: u64 } "stream {found} is not one of the shader's"
        => "Rows, columns, vertices and streams count from 0, and must exist in what the entry point declares.";
    InstrPtrBitCast { from: u64, to: u64 } "the cast turns a pointer to {from} bytes into one to {to}"
        => "A `bitcast` of a pointer must keep the size of what it points to.";
    InstrResourceClassForLoad {} "the load's handle is neither an SRV nor a UAV"
        => "Buffer and texture loads read SRVs and UAVs. A constant buffer has operations of its own.";
    InstrResourceClassForSamplerGather {} "the sampled texture is not an SRV"
        => "Sampling, gathering and CalculateLOD read SRVs only.";
    InstrResourceClassForUAVStore {} "the store's handle is not a UAV"
        => "Only a UAV can be written.";
    InstrResourceCoordinateMiss { kind: &'static str, wanted: usize } "a coordinate is `undef`, and {kind} takes {wanted} here"
        => "Give each coordinate that the texture's kind has.";
    InstrResourceCoordinateTooMany { kind: &'static str, wanted: usize } "there are too many coordinates: {kind} takes {wanted} here"
        => "Pass `undef` for the coordinates that the texture's kind lacks.";
    InstrResourceKindForBufferLoadStore { kind: &'static str } "the buffer operation is used on {kind}"
        => "BufferLoad and BufferStore take typed, raw and structured buffers. The raw operations take the last two.";
    InstrResourceKindForCalcLOD { kind: &'static str } "CalculateLOD is used on {kind}"
        => "It takes a 1D, 2D, 3D or cube texture, or an array of one, without multisampling.";
    InstrResourceKindForGather { kind: &'static str } "the gather is used on {kind}"
        => "A gather takes a 2D or cube texture, or an array of one.";
    InstrResourceKindForGetDim { kind: &'static str } "GetDimensions is used on {kind}"
        => "It takes a texture or a buffer, but no constant buffer or feedback texture.";
    InstrResourceKindForSample { kind: &'static str } "{kind} is sampled"
        => "Sampling takes a 1D, 2D, 3D or cube texture, or an array of one, without multisampling.";
    InstrResourceKindForSampleC { kind: &'static str } "{kind} is sampled with a comparison"
        => "A comparison takes a 1D, 2D or cube texture, or an array of one, without multisampling.";
    InstrResourceKindForTextureLoad { kind: &'static str } "TextureLoad is used on {kind}"
        => "It takes a 1D, 2D, 3D or multisampled texture, or an array of one. A cube can only be sampled.";
    InstrResourceKindForTextureStore { kind: &'static str } "TextureStore is used on {kind}"
        => "It takes a 1D, 2D, 3D or multisampled texture, or an array of one.";
    InstrResourceMapToSingleEntry {} "the resource's variable also stands for a resource of another kind"
        => "In a library, give each resource a variable of its own.";
    InstrResourceOffsetMiss { kind: &'static str, wanted: usize } "a texel offset is `undef`, and {kind} takes {wanted}"
        => "Give all offsets of the texture's kind, or none.";
    InstrResourceOffsetTooMany { kind: &'static str, wanted: usize } "there are too many texel offsets: {kind} takes {wanted}"
        => "Pass `undef` for the offsets that the texture's kind lacks. A cube has none.";
    InstrResourceUser {} "the resource's variable is used other than to make a handle"
        => "In a library, a resource's variable may only be indexed, loaded, and passed to CreateHandleForLib.";
    InstrSVConflictingLaunchMode { operation: &'static str, launch: &'static str } "{operation} has no value in a node with {launch} launch"
        => "ThreadId and GroupId need broadcasting launch. The ids within a group also exist with coalescing launch.";
    InstrSampleCompType {} "the texture's component type cannot be sampled"
        => "Sampling needs 16- or 32-bit floats, or from shader model 6.7 and without a comparison, integers of those \
            widths.";
    InstrSampleIndexForLoad2DMS {} "the load from a multisampled texture names no sample"
        => "Pass the sample's index where other textures take the mip level.";
    InstrSamplerModeForLOD {} "CalculateLOD lacks a sampler that it can use"
        => "Pass an ordinary sampler, or from shader model 6.8 a comparison sampler.";
    InstrSamplerModeForSample {} "the sampler operand is not an ordinary sampler"
        => "An operation without a comparison takes a sampler of the default kind.";
    InstrSamplerModeForSampleC {} "the sampler operand is not a comparison sampler"
        => "An operation with a comparison takes a sampler that is declared for comparisons.";
    InstrSignatureOperationNotInEntry { operation: &'static str } "{operation} is called outside an entry point"
        => "Only an entry point or a patch constant function has signatures. Inline the function.";
    InstrStructBitCast {} "`bitcast` works on a pointer to a struct"
        => "Outside a library, reach the fields of a struct with `getelementptr`.";
    InstrTextureOffset {} "a texel offset is not a constant from -8 to 7"
        => "Other offsets need shader model 6.7. Below it, add them to the coordinates.";
    InstrUndefResultForGetDimension { kind: &'static str, index: u32 } "field {index} of the dimensions is used, and {kind} has none"
        => "A buffer gives only its size, in field 0. A texture gives its extents and layers, and in field 3 its levels \
            or samples.";
    InstrUndefinedValueForUAVStore {} "the store writes `undef`"
        => "Each component that the write mask names needs a value. On a typed UAV that is all four: repeat the first.";
    InstrWriteMaskForTypedUAVStore { mask: u64 } "the store to a typed UAV has the write mask {mask}"
        => "A typed store writes a whole element, so its mask is 15, whatever the format.";
    InstrWriteMaskGapForUAV { mask: u64 } "the write mask {mask} is empty or has a gap"
        => "A mask is 1, 3, 7 or 15. Split any other store in two.";
    InstrWriteMaskMatchValueForUAVStore { mask: u64, values: u64 } "the write mask is {mask}, and the values that are given make {values}"
        => "Pass `undef` for each component that the mask leaves out.";
    InstrResourceKindForTraceRay { kind: &'static str } "TraceRay is used on {kind}"
        => "Its handle must be an acceleration structure.";
}
