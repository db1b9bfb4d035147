//! DXIL's metadata and signatures.

diagnostics! {
    "metadata.malformed" MalformedMetadata { subject: &'static str, expected: &'static str } {
        message: "`!{subject}` is missing or malformed: expected {expected}",
        help: "compare it with the listing of a valid shader of the same stage",
        explain: "A DXIL module describes itself in `!dx.version`, `!dx.shaderModel` and `!dx.entryPoints`, whose nodes have \
            fixed shapes. LLVM IR that is not yet DXIL lacks them: use `compile` for that.",
    }
    "metadata.tag" UnknownTag { subject: &'static str, tag: u32 } {
        message: "`!{subject}` has a property with the tag {tag}, which this version of DXIL does not have there",
        help: "remove the tag and its value",
        explain: "The optional properties of entry points, resources and signature elements are lists of tags and values. \
            The validator refuses a tag that it does not know.",
    }
    "metadata.size" RepetitiveMetadata {} {
        message: "the metadata describes far more entry points, resources and signatures than its size allows",
        help: "give each entry point only its own signatures and properties",
        explain: "Metadata nodes can be shared, so a small module can describe an enormous program. No compiler writes that.",
    }
    "signature.semantic" UnknownSemantic { semantic: String, place: String } {
        message: "{semantic:?} is not a semantic of {place}",
        help: "check its spelling and its stage; a pixel shader's outputs are `SV_Target` and other system values",
        explain: "A name that starts with `SV_` is a system value, which only certain stages take or give. Some, such as \
            `SV_ViewID` and a pixel shader's incoming `SV_Coverage`, stand in no signature: an operation reads them.",
    }
    "model.semantic" SemanticNeedsModel { semantic: &'static str, needed: String } {
        message: "`{semantic}` needs shader model {needed}",
        help: "compile for shader model {needed} or later",
        explain: "`SV_Barycentrics` starts at shader model 6.1, and `SV_ShadingRate` at 6.4.",
    }
    "signature.name" SemanticName { semantic: String } {
        message: "{semantic:?} cannot be the name of a semantic",
        help: "use 1 to 64 bytes, none of them zero",
        explain: "Direct3D links stages by the names of their semantics, and limits a name to 64 bytes.",
    }
    "signature.type" SemanticShape { semantic: String, wanted: &'static str } {
        message: "the semantic {semantic:?} has a type that Direct3D cannot pass",
        help: "declare it as {wanted}",
        explain: "A signature holds rows of up to four numbers of at most 32 bits, and most system values have one fixed type. \
            Split a 64-bit value into two words, and an array of render targets into its elements.",
    }
    "signature.index" SemanticIndex { semantic: String, limit: u32 } {
        message: "the index of the semantic {semantic:?} is too high",
        help: "use an index of at most {limit}",
        explain: "There are eight render targets and two sets of barycentrics. Other system values have only the index 0, \
            but for clip and cull distances.",
    }
    "signature.flat" FlatSemantic { semantic: &'static str } {
        message: "`{semantic}` cannot be flat",
        help: "leave out the interpolation mode",
        explain: "The rasteriser always interpolates `SV_Position` and `SV_Barycentrics`.",
    }
    "signature.repeated" RepeatedSemantic { semantic: String, other: String } {
        message: "the semantic {semantic:?} collides with {other:?}",
        help: "give it another name or index, or remove it",
        explain: "A name and index stand once in a signature, in any case of letters, and an array takes an index for each row. \
            A shader has one depth output, and one set of barycentrics with perspective and one without.",
    }
    "signature.location" SharedRegister { location: u32, other: String } {
        message: "location {location} needs the register that {other} has",
        help: "keep the locations between stages below 31",
        explain: "With the default bindings, a location alone decides its register, so that stages link though they are compiled \
            apart. There are 31 registers beside the position's, and locations that differ by a multiple of 31 have the same one.",
    }
    "signature.full" SignatureFull { semantic: String, place: &'static str } {
        message: "there is no room for the semantic {semantic:?} in {place}",
        help: "pass fewer values, or declare those with the same interpolation mode as wider vectors",
        explain: "A signature has 32 registers of four components, which a mesh shader's vertices and primitives share. Values \
            share a register only if they are interpolated alike, and vertex inputs never do. Clip and cull distances have two.",
    }
}
