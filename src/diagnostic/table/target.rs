//! Triples, profiles and versions.

diagnostics! {
    "target.machine" OtherMachine { triple: String } {
        message: "the target triple {triple:?} is not for DXIL",
        help: "replace it with `--target`, for example `--target dxil-pc-shadermodel6.0-compute`",
        explain: "The module was built for another machine. A front end that cannot name DXIL may still produce usable IR: \
            say so by replacing the triple with `--target`.",
    }
    "target.model" UnknownModel { found: String } {
        message: "{found:?} is not a shader model that dixel knows",
        help: "use a shader model from 6.0 to 6.9",
        explain: "DXIL starts at shader model 6.0, and dixel knows the models up to 6.9. Older models are DXBC, another format.",
    }
    "target.no-model" NoModel {} {
        message: "the target names no shader model and stage",
        help: "give a profile such as `-T cs_6_0`, or a triple such as `dxil-pc-shadermodel6.0-compute`",
        explain: "A triple such as `dxilv1.3-unknown-unknown` is well formed, but compiling needs a shader model and a stage. \
            Put them in the module's triple, or pass `-T` or `--target`.",
    }
    "target.stage" UnknownStage { found: String } {
        message: "{found:?} is not a shader stage",
        help: "name a stage such as `compute`, `vertex`, `pixel` or `library`",
        explain: "The last part of a triple, and the attribute `\"hlsl.shader\"`, name a stage: pixel, vertex, geometry, hull, \
            domain, compute, library, raygeneration, intersection, anyhit, closesthit, miss, callable, mesh, amplification or node.",
    }
    "target.stage-model" StageNeedsModel { stage: &'static str, model: String, needed: String } {
        message: "shader model {model} has no {stage} stage",
        help: "use shader model {needed} or later",
        explain: "Libraries and ray tracing start at shader model 6.3, mesh and amplification shaders at 6.5, and work graphs at 6.8.",
    }
    "target.profile" UnknownProfile { found: String } {
        message: "{found:?} is not a profile",
        help: "write a stage and a shader model, such as `cs_6_0`, `ps_6_6` or `lib_6_3`, or `rootsig_1_1`",
        explain: "A profile is one of ps, vs, gs, hs, ds, cs, ms, as and lib, then `_6_` and a digit. \
            `rootsig_1_0` to `rootsig_1_2` ask for a root signature alone.",
    }
    "target.dxil-version" VersionMismatch { dxil: String, model: String, wanted: String } {
        message: "DXIL {dxil} does not go with shader model {model}",
        help: "leave the version out of the triple, or write `dxilv{wanted}`",
        explain: "Shader model 6.N goes with DXIL 1.N. A driver for the model knows no newer DXIL, and the validator accepts no older.",
    }
    "target.validator-version" UnknownValidator { found: String } {
        message: "{found:?} is not a validator version that dixel knows",
        help: "use a version from 1.0 to 1.10",
        explain: "The validator version picks the layout of a container's parts. It comes from `--validator-version`, from \
            `!dx.valver` or from the module flag of that name. Version 0.0 means that a container is not to be validated, \
            and Direct3D loads no such container.",
    }
}
