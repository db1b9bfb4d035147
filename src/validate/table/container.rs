//! The rules `Bitcode.*` and `Container.*`.

rules! {
    BitcodeValid {} "the module is not in the dialect of LLVM 3.7"
        | UnfitLinkage { linkage: &'static str } "`{linkage}` linkage does not suit this function or declaration"
        | UnfitAttribute { attribute: &'static str } "the attribute `{attribute}` does not suit its place, or another attribute"
        | MisdeclaredIntrinsic {} "one of LLVM's own functions has a body, or another type than LLVM gives it"
        | UnfitRange {} "`!range` is not a list of intervals of the integer that a load or call gives"
        | UnalignedAtomic {} "the atomic access has no alignment"
        | MalformedNamed { name: &'static str } "an operand of `!{name}` is malformed"
        => "The module must be valid LLVM 3.7: types that match, each value defined before its uses, and attributes, \
            linkage and metadata as LLVM defines them.";
    ContainerPartInvalid { part: String } "the part {part} is malformed, or has no place in this container"
        | GapsBetweenParts {} "the parts do not follow each other in the order of their table, with no byte between or after"
        => "A container may hold only the parts that are known for its kind of shader. Private data belongs in PRIV.";
    ContainerPartMatches { part: String } "the part {part} does not match the module"
        | PartDiffers { part: String, place: String } "the part {part} differs from what the module gives {place}"
        => "The runtime reads the parts and the driver reads the module, so each part must be exactly what the module's \
            metadata gives. After a change to the module, assemble the container again.";
    ContainerPartMissing { part: String } "the container lacks the part {part}"
        => "A shader needs SFI0, ISG1, OSG1, PSV0, and PSG1 if it has patch constants or primitive outputs. A library \
            needs RDAT.";
    ContainerPartRepeated { part: String } "the part {part} appears more than once"
        => "Each kind of part may appear once in a container.";
    ContainerRootSignatureIncompatible { cause: String } "the root signature does not fit the shader: {cause}"
        => "The root signature must be well formed, and must bind each register that the shader declares, visibly to \
            its stage.";
}
