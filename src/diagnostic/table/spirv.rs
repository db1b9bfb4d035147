//! SPIR-V.

diagnostics! {
    "spirv.parse" BadSpirV { reason: String } {
        message: "this SPIR-V is damaged: {reason}",
        help: "check the module with `spirv-val`; assemble text with `spirv-as` first",
        explain: "dixel reads the binary form of SPIR-V 1.0 to 1.6, in either byte order. The words of this file do not make \
            a module: it is cut off, or its ids, types or blocks are not well formed. Words are counted from 0.",
    }
    "spirv.invalid" InvalidSpirV { reason: String } {
        message: "this SPIR-V is not valid for Vulkan: {reason}",
        help: "check the module with `spirv-val --target-env vulkan1.3`; SPIR-V from HLSL must be legalised first",
        explain: "An instruction that the entry point reaches breaks a rule of SPIR-V or of Vulkan. dixel checks what it \
            needs to translate it, so a module that compiles may still break other rules.",
    }
    "spirv.capability" NoCapability { capability: String } {
        message: "the capability `{capability}` cannot be compiled for Direct3D 12",
        help: "build the shader for Direct3D without that feature",
        explain: "Direct3D has nothing for some of Vulkan's features, such as buffer device addresses, and dixel takes no \
            vendor's extension that would change what a module means. The capability is refused even if nothing uses it.",
    }
    "spirv.unsupported" UnsupportedSpirV { what: String } {
        message: "{what} cannot be compiled for Direct3D 12",
        help: "keep it out of the entry points that run on Direct3D",
        explain: "Some things that Vulkan allows have no form in Direct3D, such as meshes of points and atomic operations on \
            multisampled images. They are refused only where the chosen entry point uses them.",
    }
    "spirv.tessellation" MissingMode { what: &'static str, flag: &'static str } {
        message: "this stage of tessellation does not declare {what}",
        help: "give the module of the other stage with `{flag}`, or declare it in both",
        explain: "Vulkan lets either stage of tessellation declare a mode. Direct3D's hull shader needs them all, and its \
            domain shader the domain and the number of control points.",
    }
    "spirv.neighbour" BadNeighbour { which: &'static str, cause: String } {
        message: "the {which} stage cannot be used: {cause}",
        help: "give the SPIR-V module of the stage that stands right beside this one in the pipeline",
        explain: "`--previous-stage` and `--next-stage` each take a module with exactly one entry point whose stage can stand \
            there: vertex, tessellation control, tessellation evaluation, geometry and fragment in that order, or mesh and \
            fragment.",
    }
}
