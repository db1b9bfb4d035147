//! The rules `Meta.*`.

rules! {
    MetaBarycentricsFloat3 { columns: u32 } "SV_Barycentrics has {columns} components"
        => "It is three floats, a weight for each vertex.";
    MetaBarycentricsInterpolation {} "SV_Barycentrics is not interpolated"
        => "Give it one of the linear modes.";
    MetaBarycentricsTwoPerspectives {} "SV_Barycentrics repeats a kind of perspective"
        => "A shader may read it twice at most: once with perspective correction, and once without.";
    MetaBranchFlatten {} "the hint asks both to branch and to flatten"
        => "Keep one of the two.";
    MetaClipCullMaxComponents { found: u64 } "clip and cull distances take {found} components"
        => "Together they may take 8.";
    MetaClipCullMaxRows {} "clip and cull distances take more than two rows"
        => "Pack all of them into two rows.";
    MetaComputeWithNode {} "the compute shader has the properties of a node"
        => "Make it a node shader, or remove the launch type and the other node properties.";
    MetaControlFlowHintNotOnControlFlow {} "`!dx.controlflow.hints` is on an instruction that ends no block"
        => "Attach the hint to the branch or switch that it is about.";
    MetaDenseResIDs { found: u32, wanted: usize } "the resource has the id {found} at position {wanted}"
        => "In each class, ids count from 0 in the order of the list.";
    MetaDuplicateSysValue {} "the system value appears twice"
        => "A signature, or one stream of it, holds each system value once.";
    MetaEntryFunction {} "the entry point has no body"
        => "Define the function. Only a hull shader that passes its control points through may be a declaration.";
    MetaFlagsUsage { declared: u64, wanted: u64, names: String } "the shader flags are {declared}, and must be {wanted}: they differ in {names}"
        => "The flags that follow from the code must be exact: one too many fails like one too few.";
    MetaForceCaseOnSwitch {} "the hint `forcecase` is not on a switch"
        => "A branch takes the hints `branch` and `flatten` only.";
    MetaGlcNotOnAppendConsume {} "the UAV has a counter and is globally coherent"
        => "A buffer with a counter cannot be `globallycoherent`. Drop one of the two.";
    MetaIntegerInterpMode {} "an integer element is interpolated"
        => "Give integers and booleans constant interpolation.";
    MetaInterpModeInOneRow {} "the element shares a row with one of another interpolation mode"
        => "A row is interpolated as a whole. Move the element to another.";
    MetaInterpModeValid {} "the interpolation mode is unknown"
        => "The modes are 0 (none), 1 (constant), and the linear ones from 2 to 7.";
    MetaInvalidControlFlowHint { found: u64 } "the control flow hint {found} is not allowed"
        => "The hints are 1 (branch), 2 (flatten) and 5 (forcecase).";
    MetaKnown { name: String } "the named metadata `!{name}` is not part of DXIL"
        => "Remove it. Debug info and sources belong in the module of the part ILDB, and a root signature in RTS0.";
    MetaMaxTessFactor { found: f32 } "the largest tessellation factor is {found}"
        => "It lies between 1 and 64.";
    MetaNoEntryPropsForEntry {} "the entry point names no function"
        => "Outside a library, `!dx.entryPoints` has one node, whose first operand is the function.";
    MetaNoSemanticOverlap { index: u32 } "the semantic appears twice with the index {index}"
        => "Name and index identify an element, whatever the case of the name. Each pair may appear once.";
    MetaSemaKindValid {} "the system value cannot be an element of a signature"
        => "Read it with its operation.";
    MetaSemanticCompType { wanted: &'static str } "the system value is not {wanted}"
        => "Each system value has a fixed type, and most a fixed number of components.";
    MetaSemanticIndexMax { limit: u32 } "the semantic index goes past {limit}"
        => "SV_Target counts to 7 and SV_Barycentrics to 1. Clip and cull distances are free. Other system values have \
            the index 0.";
    MetaSemanticLen { found: usize } "the semantic's name has {found} characters"
        => "A name has 1 to 64.";
    MetaSemanticShouldBeAllocated {} "the element has no row and column"
        => "This element is passed in a register, so it needs a start row and column.";
    MetaSemanticShouldNotBeAllocated {} "the element has a row and column"
        => "This system value takes no register here. Set its start row and column to -1.";
    MetaSignatureCompType {} "the component type is not one that a signature can hold"
        => "Use a boolean, an integer or a float.";
    MetaSignatureDataWidth {} "the element shares a row with one of another width"
        => "With native 16-bit types, a row holds either 16-bit or 32-bit components.";
    MetaSignatureIllegalComponentOrder {} "the element is out of order in its row"
        => "In a row, the shader's own values come first, then system values, then those that the system generates.";
    MetaSignatureIndexConflict {} "the element conflicts with an array in its rows"
        => "A system value cannot share rows with an array, and an array beside tessellation factors must stay within \
            their rows.";
    MetaSignatureOutOfRange {} "the element does not fit the registers"
        => "A signature has 32 rows of 4 columns.";
    MetaSignatureOverlap {} "the element overlaps another"
        => "Each column of a row belongs to one element.";
    MetaStructBufAlignment { stride: u32 } "the stride {stride} is not a multiple of 4"
        => "Pad the element. Other strides need native 16-bit types.";
    MetaStructBufAlignmentOutOfBound { stride: u32 } "the stride is {stride}"
        => "An element of a structured buffer has at most 2048 bytes. Use a raw buffer for more.";
    MetaSystemValueRows { rows: u32 } "the system value takes {rows} rows"
        => "Among system values, only tessellation factors and clip and cull distances may be arrays.";
    MetaTarget { triple: String } "the target triple is \"{triple}\""
        => "The triple of DXIL is \"dxil-ms-dx\".";
    MetaTessellatorOutputPrimitive {} "the hull shader names no output primitive"
        => "Use 1 (point), 2 (line), 3 (clockwise triangle) or 4 (counterclockwise triangle).";
    MetaTessellatorPartition {} "the hull shader names no partitioning"
        => "Use 1 (integer), 2 (power of two), 3 (fractional odd) or 4 (fractional even).";
    MetaTextureType { size: u64 } "an element has {size} bytes"
        => "An element of a texture or typed buffer has at most 16.";
    MetaUsed { kind: String } "`!{kind}` is not allowed here"
        => "A function carries no metadata. An instruction may carry control flow hints, `dx.precise`, `llvm.loop`, \
            `tbaa`, `range` and alias scopes, and in a library `dx.nonuniform`.";
    MetaValidSamplerMode {} "the sampler's kind is not valid"
        => "A sampler is 0 (default), 1 (comparison) or 2 (mono).";
    MetaValueRange { kind: &'static str, found: u64 } "`!{kind}` has the value {found}"
        => "`dx.precise` holds 0 or 1, and `dx.nonuniform` holds 1.";
    MetaVersionSupported { found: String, latest: String } "the validator version is {found}, and dixel knows 1.0 to {latest}"
        | UnknownDxilVersion { found: String } "the DXIL version {found} is unknown"
        => "`!dx.valver` and `!dx.version` must name versions that exist. Validator version 0.0 marks a module that is \
            not meant to be validated or run.";
    MetaWellFormed { kind: &'static str } "`!{kind}` is malformed"
        => "Each of DXIL's metadata nodes has a fixed number of operands, of fixed kinds, and only known tags.";
}
