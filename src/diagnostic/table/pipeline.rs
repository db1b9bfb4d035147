//! Stages that do not make one pipeline.

diagnostics! {
    "pipeline.stages" NoPipeline { cause: String } {
        message: "these stages make no pipeline: {cause}",
        help: "give a compute shader alone, or start with a vertex, amplification or mesh shader",
        explain: "A pipeline is a compute shader; or a vertex shader, then perhaps a hull and a domain shader, a geometry \
            shader and a pixel shader; or perhaps an amplification shader, a mesh shader and perhaps a pixel shader.",
    }
    "pipeline.other-stage" NotThatStage { wanted: &'static str, found: String } {
        message: "the source for the {wanted} stage holds {found}",
        help: "give it for its own stage, or name another entry point",
        explain: "LLVM IR and DXIL say their stage themselves, and it must be the one that they are given for.",
    }
    "pipeline.option" NotInPipeline { option: &'static str } {
        message: "`{option}` is for one shader, and not for a pipeline",
        help: "leave it out",
        explain: "Each stage of a pipeline has its own entry point, model and semantics, and knows the stages around it.",
    }
    "pipeline.unwritten" UnwrittenInput { semantic: String, from: &'static str, to: &'static str } {
        message: "the {to} shader reads {semantic}, which the {from} shader declares but never writes",
        help: "write the output, or remove the input",
        explain: "No component that the later stage reads gets a value on any way through the earlier one.",
    }
    "pipeline.rows" SplitRows { semantic: String, from: &'static str, to: &'static str } {
        message: "the {to} shader takes {semantic} in other pieces than the {from} shader gives it",
        help: "declare it as the same array, matrix or vector in both",
        explain: "An array or a matrix takes registers that follow each other, so the outputs that make it up must be able \
            to. A hull and a domain shader must declare their values alike.",
    }
    "pipeline.binding" BindingsDisagree { name: String, stage: &'static str, other: &'static str, difference: String } {
        message: "the {stage} and the {other} shader disagree on `{name}`: {difference}",
        help: "declare it alike in both, or bind them apart",
        explain: "One layout serves all stages. What has one register, or in HLSL one name, is one resource, and must have one \
            type, one length and one content. Only the immediates may have other members in each stage, where those do not \
            overlap. A root signature in the source may give each stage a resource of its own in one register.",
    }
    "pipeline.root-size" LargeRootSignature { words: u64, constants: u64 } {
        message: "the root signature takes {words} words, of which {constants} are constants, and Direct3D has 64",
        help: "move some of the constants to a uniform buffer, or use fewer groups or spaces",
        explain: "A table takes one word, a root descriptor two, and root constants one for every four bytes. Immediates and \
            runtime data are root constants.",
    }
    "pipeline.root-differs" RootSignaturesDiffer { stage: &'static str, other: &'static str } {
        message: "the {stage} and the {other} shader have different root signatures",
        help: "give both the same, or give only one of them any",
        explain: "A pipeline has one root signature. That of any stage serves them all.",
    }
    "pipeline.root-constants" FewRootConstants { name: String, read: u32, given: u32 } {
        message: "the shader reads {read} words of `{name}`, and the root signature gives it {given}",
        help: "raise `num32BitConstants`, or bind it as a buffer",
        explain: "Direct3D does not bound the reads of root constants, so what lies past them is undefined.",
    }
    "pipeline.root-heap" HeapWithoutFlag { stage: &'static str, flag: &'static str } {
        message: "the {stage} shader indexes a descriptor heap, which the root signature does not allow",
        help: "add `{flag}` to its `RootFlags`",
        explain: "Direct3D refuses a pipeline whose root signature lacks the flag for a heap that a shader indexes.",
    }
}
