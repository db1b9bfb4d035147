//! The rules of hull, domain, geometry, mesh and amplification shaders, whatever the input's language.

diagnostics! {
    "stage.node" BadNode { cause: &'static str } {
        message: "this node is not possible in a work graph: {cause}",
        help: "change the node's launch, its parameters, or this use of them",
        explain: "A node's launch decides its input and its system values. Broadcasting launch runs a grid of groups for one \
            record, coalescing launch one group for several records, and thread launch one thread for one record.",
    }
    "stage.invalid" BadStage { stage: &'static str, cause: &'static str } {
        message: "this {stage} shader is not possible in Direct3D: {cause}",
        help: "change the declaration of the entry point",
        explain: "A geometry shader has up to four streams, which must be of points if there are several. The payload between \
            an amplification shader and its mesh shaders has at most 16 KiB.",
    }
    "stage.index" StageIndex { what: &'static str, index: u64, count: u32 } {
        message: "there is no {what} {index}: the shader has {count}",
        help: "use an index below {count}",
        explain: "A constant index into the vertices of a primitive, the control points of a patch or an array of inputs or \
            outputs must be in range, even in code that never runs. A location in a quad has two coordinates.",
    }
    "stage.unwritten" UnwrittenOutput { semantic: &'static str } {
        message: "the shader does not write all of `{semantic}`",
        help: "write each of its components, or remove the output",
        explain: "The hardware reads the system values that a stage declares as outputs. A geometry shader writes them when it \
            appends a vertex to their stream.",
    }
    "stage.mesh-call" MeshCall { operation: &'static str, cause: &'static str } {
        message: "`{operation}` {cause}",
        help: "call it in one place, outside branches and loops",
        explain: "A mesh shader calls `SetMeshOutputCounts` once, before it writes any output. An amplification shader calls \
            `DispatchMesh` exactly once. A function that is called twice, or a loop that is unrolled, has its calls twice.",
    }
}
