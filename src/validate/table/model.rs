//! The rules `Sm.*`: what a shader model and a stage allow.

rules! {
    Sm64bitRawBufferLoadStore {} "the raw access has 64-bit components"
        => "Below shader model 6.3, access two 32-bit halves.";
    SmAmplificationShaderPayloadSize { size: u64 } "the payload has {size} bytes"
        => "An amplification shader passes at most 16,384 bytes.";
    SmAmplificationShaderPayloadSizeDeclared { size: u64, declared: u32 } "the payload needs {size} bytes, and {declared} are declared"
        => "The entry point's payload size must cover what DispatchMesh passes.";
    SmCBufferArrayOffsetAlignment { offset: u64 } "an array starts at byte {offset}"
        => "An array in a constant buffer starts on a row, at a multiple of 16.";
    SmCBufferElementOverflow { offset: u64 } "the field at byte {offset} runs past the end of its struct"
        => "The size in a struct's annotation must cover all its fields.";
    SmCBufferOffsetOverlap { offset: u64 } "two fields overlap at byte {offset}"
        => "Give each field of a constant buffer bytes of its own.";
    SmCBufferSize { size: u32 } "the constant buffer has {size} bytes"
        => "A constant buffer has at most 65,536 bytes. Use a structured buffer for more.";
    SmCBufferTemplateTypeMustBeStruct {} "the constant buffer's type is not a struct for each register"
        => "Its variable points to a struct, or for a range of registers to an array of structs.";
    SmCSNoSignatures {} "the compute shader has a signature"
        => "A compute shader has no inputs or outputs. It reads its ids with operations.";
    SmCompletePosition {} "not all of SV_Position is written"
        => "Store all four components.";
    SmConstantInterpMode {} "a primitive's output does not have constant interpolation"
        => "Values of a whole primitive have the interpolation mode 1.";
    SmCounterOnlyOnStructBuf {} "a counter is used with a resource that is not a structured buffer"
        => "Only a structured UAV has a counter.";
    SmDSInputControlPointCountRange { found: u32 } "the domain shader takes {found} control points"
        => "A patch has at most 32.";
    SmDomainLocationIdxOOB { found: u64 } "the domain location has no component {found}"
        => "A quad has two coordinates, and a triangle three.";
    SmDxilVersion { found: String, wanted: String } "the DXIL version is {found}, and the shader model needs {wanted}"
        => "Shader model 6.N goes with DXIL 1.N.";
    SmGSInstanceCountRange { found: u32 } "the geometry shader has {found} instances"
        => "It has 1 to 32.";
    SmGSOutputVertexCountRange { found: u32 } "the geometry shader emits up to {found} vertices"
        => "It may emit 1,024 at most.";
    SmGSTotalOutputVertexDataRange { vertices: u32, scalars: u64 } "the geometry shader emits {vertices} vertices of {scalars} scalars"
        => "All its vertices together have at most 1,024 scalars.";
    SmGSValidInputPrimitive {} "the input primitive is unknown"
        => "Use a point, a line or a triangle, one of the last two with adjacency, or a patch of 1 to 32 control points.";
    SmGSValidOutputPrimitiveTopology {} "the geometry shader has no stream with a valid topology"
        => "At least one stream must be active, as a point list, a line strip or a triangle strip.";
    SmHSInputControlPointCountRange { found: u32 } "the hull shader takes {found} control points"
        => "A patch has at most 32.";
    SmHullPassThruControlPointCountMatch { input: u32, output: u32 } "the hull shader has no body, takes {input} control points, and gives {output}"
        => "Without a body it passes its control points through, so it cannot give more than it takes.";
    SmIncompatibleCallInEntry { callee: String } "the entry point reaches `{callee}`, which does something that it cannot do"
        => "A function must suit each entry point that calls it. The findings that follow say what conflicts.";
    SmIncompatibleDerivInComputeShaderModel {} "derivatives are taken in a thread group below shader model 6.6"
        => "Compute, mesh and amplification shaders have derivatives from shader model 6.6. Below it, sample with a \
            level or gradients.";
    SmIncompatibleDerivLaunch { launch: &'static str } "derivatives are taken in a node with {launch} launch"
        => "Only broadcasting launch arranges threads in quads.";
    SmIncompatibleOperation {} "the entry point does something that its stage or properties rule out"
        => "The findings that follow say what conflicts.";
    SmIncompatibleRequiresGroup {} "a thread group is needed, and the entry point has none"
        => "Group-shared memory and group barriers need a compute, mesh or amplification shader, or a node without \
            thread launch.";
    SmIncompatibleShaderModel { needed: String } "shader model {needed} is needed"
        => "Raise the shader model, or do without the operations and features that need it.";
    SmIncompatibleStage { stage: &'static str } "an operation is not available to a {stage} shader"
        => "Each operation that an entry point reaches must exist in its stage. `dixel ops` lists the stages.";
    SmIncompatibleThreadGroupDim { x: u32, y: u32, z: u32 } "derivatives are taken in a group of {x} by {y} by {z} threads"
        => "The threads must form quads: a line whose length is a multiple of 4, or an even width and height.";
    SmInsideTessFactorSizeMatchDomain { rows: u32, columns: u32, wanted: u32 } "SV_InsideTessFactor is {rows} by {columns}, and the domain has {wanted} by 1"
        => "A quad has two inside factors, a triangle one, and an isoline none, each in a row of its own.";
    SmInvalidResourceCompType {} "the resource has no valid component type"
        => "A texture or typed buffer names its components in its metadata: integers of 16 to 64 bits, floats, or \
            normalised 32-bit floats.";
    SmInvalidResourceKind {} "the resource's kind is not one of an SRV or UAV"
        => "Use a kind of texture or buffer, or an acceleration structure.";
    SmInvalidSamplerFeedbackType {} "the feedback texture's type is unknown"
        => "It is 0 (smallest mip level) or 1 (mip regions used).";
    SmInvalidTextureKindOnUAV {} "the UAV is a cube"
        => "Write a cube through a view of it as an array of 2D textures.";
    SmIsoLineOutputPrimitiveMismatch {} "the isoline domain is tessellated into triangles"
        => "Isolines give points or lines.";
    SmMaxMSSMSize { size: u64 } "the mesh shader has {size} bytes of group-shared memory"
        => "A mesh shader has at most 28,672.";
    SmMaxTGSMSize { size: u64 } "the module has {size} bytes of group-shared memory"
        => "All group-shared variables together have at most 32,768.";
    SmMaxTheadGroup { found: u64, limit: u32 } "the group has {found} threads, and the stage allows {limit}"
        => "A compute or node group has at most 1,024 threads, and a mesh or amplification group 128.";
    SmMeshPSigRowCount { rows: u32 } "the primitive outputs take {rows} rows"
        => "They may take 32.";
    SmMeshShaderInOutSize { size: u64 } "payload and outputs take {size} bytes"
        => "Together they may take 48,128. Vertices and primitives count in whole multiples of 32.";
    SmMeshShaderMaxPrimitiveCount { found: u32 } "the mesh shader gives up to {found} primitives"
        => "It may give 256 at most.";
    SmMeshShaderMaxVertexCount { found: u32 } "the mesh shader gives up to {found} vertices"
        => "It may give 256 at most.";
    SmMeshShaderOutputSize { size: u64 } "the outputs take {size} bytes"
        => "They may take 32,768. Vertices and primitives count in whole multiples of 32.";
    SmMeshShaderPayloadSize { size: u32 } "the payload has {size} bytes"
        => "A mesh shader takes at most 16,384 bytes.";
    SmMeshShaderPayloadSizeDeclared { size: u64, declared: u32 } "the payload needs {size} bytes, and {declared} are declared"
        => "The entry point's payload size must cover the type that GetMeshPayload gives.";
    SmMeshTotalSigRowCount { rows: u64 } "vertex and primitive outputs take {rows} rows"
        => "Together they may take 32.";
    SmMeshVSigRowCount { rows: u32 } "the vertex outputs take {rows} rows"
        => "They may take 32.";
    SmMultiStreamMustBePoint {} "the element is in a further stream, and the output is not a point list"
        => "A geometry shader with more than one stream emits points only.";
    SmName { found: String } "the shader model {found} is unknown to this validator version"
        => "`!dx.shaderModel` names a stage and a model from 6.0 on that has this stage. Model 6.9 needs validator \
            version 1.9.";
    SmNoInterpMode {} "the element has an interpolation mode"
        => "Vertex inputs, pixel outputs and patch constants are not interpolated. Their mode is 0.";
    SmNoPSOutputIdx {} "SV_Target is an array"
        => "Declare an element of one row for each render target.";
    SmOpcode { operation: &'static str, stage: &'static str, model: String } "a {stage} shader of model {model} does not have {operation}"
        => "Raise the shader model, or move the work to another stage. `dixel ops` says where an operation exists.";
    SmOpcodeInInvalidFunction { operation: &'static str } "{operation} cannot be called in this function"
        | NeedsModel66 { operation: &'static str } "{operation} needs shader model 6.6 here"
        | WideAtomic {} "a 64-bit atomic needs shader model 6.6"
        => "OutputControlPointID belongs in a hull shader, and StorePatchConstant and LoadOutputControlPoint in its patch \
            constant function. CreateHandleForLib belongs in a library, and CreateHandle outside one, below shader model \
            6.6. 64-bit atomics, and derivatives in a thread group, need 6.6.";
    SmOperand {} "LoadInput names a vertex in a stage that has only one"
        => "In a vertex or pixel shader the last operand is `undef`.";
    SmOutputControlPointCountRange { found: u32 } "the hull shader gives {found} control points"
        => "It gives 1 to 32.";
    SmOutputControlPointsTotalScalars { found: u64 } "the output control points have {found} scalars"
        => "All of them together have at most 3,968.";
    SmPSConsistentInterp {} "SV_Position is taken at the pixel's centre, and the shader writes a conservative depth"
        => "Give the position the mode `noperspective centroid` or `noperspective sample`, or run once for each sample.";
    SmPSCoverageAndInnerCoverage {} "the shader reads both SV_Coverage and SV_InnerCoverage"
        => "A pixel shader may read one of the two.";
    SmPSMultipleDepthSemantic {} "the shader has a second depth output"
        => "Keep one of SV_Depth, SV_DepthGreaterEqual and SV_DepthLessEqual.";
    SmPSOutputSemantic {} "a pixel shader cannot give this output"
        => "Its outputs are SV_Target, a depth, SV_Coverage and SV_StencilRef.";
    SmPSTargetCol0 {} "SV_Target does not start in the first column"
        => "Set its start column to 0.";
    SmPSTargetIndexMatchesRow { index: u32 } "SV_Target{index} is not in row {index}"
        => "A render target's row is its semantic index.";
    SmROVOnlyInPS {} "a rasterizer ordered view is declared outside a pixel shader"
        => "Only pixels have an order of rasterization. Use an ordinary UAV.";
    SmRayShaderPayloadSize { position: usize, size: u64, declared: u32 } "parameter {position} needs {size} bytes, and {declared} are declared"
        => "The entry point's payload and attribute sizes must cover the types of its parameters.";
    SmRayShaderSignatures {} "the ray tracing shader has a signature"
        => "It has no inputs or outputs but its parameters.";
    SmResourceRangeOverlap { other: String } "the resource's registers overlap those of {other}"
        => "In one class and space, each register belongs to one resource. An unbounded array takes all that follow it.";
    SmSampleCountOnlyOn2DMS {} "the resource has a sample count, and is not multisampled"
        => "Set the count to 0.";
    SmSemantic { stage: &'static str } "the semantic has no place in this signature of a {stage} shader"
        => "Each system value exists only at some points of the pipeline, and at some of them is read with an operation \
            in place of an element.";
    SmStreamIndexRange { found: u32 } "the element is in stream {found}"
        => "A geometry shader's outputs have the streams 0 to 3. Every other element is in stream 0.";
    SmTGSMUnsupported { stage: &'static str } "a {stage} shader has no group-shared memory"
        => "Only compute, mesh, amplification and node shaders have it.";
    SmTessFactorForDomain { name: &'static str } "the patch constants lack {name}"
        => "A hull shader gives edge factors, and but for isolines also inside factors.";
    SmTessFactorSizeMatchDomain { rows: u32, columns: u32, wanted: u32 } "SV_TessFactor is {rows} by {columns}, and the domain has {wanted} by 1"
        => "A quad has four edge factors, a triangle three, and an isoline two, each in a row of its own.";
    SmThreadGroupChannelRange { axis: char, found: u32, limit: u32 } "the group has {found} threads along {axis}, and the stage allows 1 to {limit}"
        => "A compute or node group reaches 1,024 along x and y, and 64 along z. A mesh or amplification group reaches \
            128 along each.";
    SmTriOutputPrimitiveMismatch {} "a triangle or quad domain is tessellated into lines"
        => "These domains give points or triangles.";
    SmUndefinedOutput {} "not each component of the system value is written"
        => "Store every component, or remove the element.";
    SmValidDomain {} "the tessellation domain is unknown"
        => "Use 1 (isoline), 2 (triangle) or 3 (quad).";
    SmViewIDNeedsSlot {} "the inputs leave no room for the view's id"
        => "A pixel shader that calls ViewID needs one free component at the end of a row with constant interpolation, \
            or a free row.";
    SmWaveSizeAllZeroWhenUndefined {} "the wave size has no minimum, but a maximum or a preferred size"
        => "Give a minimum, or set all three to 0.";
    SmWaveSizeExpectsOneParam { found: usize } "the fixed wave size has {found} operands"
        => "The node of tag 11 holds one integer.";
    SmWaveSizeMaxAndPreferredZeroWhenNoRange {} "the wave size has a preferred size, but no maximum"
        => "Give a maximum, or set the preferred size to 0.";
    SmWaveSizeMaxGreaterThanMin { min: u32, max: u32 } "the wave size ranges from {min} down to {max}"
        => "The minimum comes first.";
    SmWaveSizeNeedsConstantOperands {} "the wave size has an operand that is not a constant"
        => "Its node holds integers.";
    SmWaveSizeNeedsSM66or67 {} "the fixed wave size is used outside shader models 6.6 and 6.7"
        => "From shader model 6.8, give the range of tag 23, with a maximum of 0 for one size.";
    SmWaveSizeOnComputeOrNode { stage: &'static str } "a {stage} shader asks for a wave size"
        => "Only compute and node shaders can.";
    SmWaveSizePreferredInRange { min: u32, max: u32, preferred: u32 } "the preferred wave size {preferred} is not from {min} to {max}"
        => "Prefer a size within the range, or none, with 0.";
    SmWaveSizeRangeExpectsThreeParams { found: usize } "the range of wave sizes has {found} operands"
        => "The node of tag 23 holds the minimum, the maximum and the preferred size.";
    SmWaveSizeRangeNeedsSM68Plus {} "a range of wave sizes is used below shader model 6.8"
        => "Shader models 6.6 and 6.7 have the fixed size of tag 11.";
    SmWaveSizeTagDuplicate {} "the entry point gives its wave size twice"
        => "Keep one property of tag 11 or 23.";
    SmWaveSizeValue { found: u32 } "the wave size {found} does not exist"
        => "A wave size is a power of two from 4 to 128.";
    SmZeroHSInputControlPointWithInput {} "the hull shader has inputs, but no input control points"
        => "Give the number of control points in a patch, or remove the inputs.";
}
