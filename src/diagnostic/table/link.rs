//! Two stages that do not fit together.

diagnostics! {
    "link.stages" LinkStages { from: &'static str, to: &'static str } {
        message: "the {to} stage cannot follow the {from} stage",
        help: "name the shaders in the pipeline's order",
        explain: "A pipeline runs vertex, hull, domain, geometry and pixel shaders in that order, or amplification, mesh and \
            pixel shaders. Hull and domain shaders come together. Compute shaders and libraries link to nothing.",
    }
    "link.missing" LinkMissing { semantic: String, from: &'static str, to: &'static str } {
        message: "the {to} shader takes {semantic}, which the {from} shader does not give",
        help: "add the output, or remove the input",
        explain: "Each input must be an output of the stage before, even if the shader never reads it. The rasteriser makes \
            up only the primitive id, the face, the render target and viewport indices, and the shading rate.",
    }
    "link.type" LinkType { semantic: String, from: &'static str, to: &'static str, given: String, taken: String } {
        message: "the {from} shader gives {semantic} as {given}, and the {to} shader takes it as {taken}",
        help: "declare it with one type in both",
        explain: "Nothing converts a value between two stages. A 16-bit type is exact in a shader with native 16-bit types, \
            and of minimum precision in any other.",
    }
    "link.register" LinkRegister { semantic: String, from: &'static str, to: &'static str, given: String, taken: String } {
        message: "the {from} shader gives {semantic} in {given}, and the {to} shader takes it from {taken}",
        help: "declare the same values in the same order in both; only the last ones may be left out of the inputs",
        explain: "Stages are joined by register, and each shader's values are packed in the order of their declaration. \
            An input that is left out moves those after it. For WGSL, `--fragment-entry` trims a vertex shader's outputs to fit.",
    }
    "link.property" LinkProperty { property: &'static str, from: &'static str, to: &'static str, given: String, taken: String } {
        message: "the {property} is {given} in the {from} shader, and {taken} in the {to} shader",
        help: "declare the same in both",
        explain: "A hull and a domain shader must agree on the domain and on the control points between them, and an \
            amplification and a mesh shader on the size of the payload.",
    }
}
