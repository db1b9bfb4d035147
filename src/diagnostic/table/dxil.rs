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
}
