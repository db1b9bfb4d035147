//! Writing and reading a program's metadata.

use super::*;

const FUNCTIONS: &str = "define void @main() {\n ret void\n}\ndefine void @other() {\n ret void\n}";

const COMPUTE: &str = r#"
    define void @main() {
      ret void
    }
    !dx.version = !{!0}
    !dx.shaderModel = !{!1}
    !dx.entryPoints = !{!2}
    !0 = !{i32 1, i32 0}
    !1 = !{!"cs", i32 6, i32 0}
    !2 = !{void ()* @main, !"main", null, null, !3}
    !3 = !{i32 4, !4}
    !4 = !{i32 8, i32 4, i32 2}"#;

fn assert_round_trip(mut module: Module, mut program: Program) {
    complete(&mut module, &mut program, &mut Declarations::new(false));
    let (read, faults) = Program::read_with_faults(&module).unwrap();
    assert_eq!((read, faults.len()), (program, 0));
}

fn add_every_kind_of_resource(program: &mut Program) {
    for &kind in &ResourceKind::ALL[1..] {
        let class = match kind {
            ResourceKind::TBuffer => continue,
            ResourceKind::CBuffer => ResourceClass::CBuffer,
            ResourceKind::Sampler => ResourceClass::Sampler,
            _ if kind.is_feedback() || kind.is_raw_or_structured() => ResourceClass::Uav,
            _ => ResourceClass::Srv,
        };
        let mut resource = resource(class, kind, [1, 3, Resource::UNBOUNDED][kind as usize % 3]);
        resource.space = kind.code();
        resource.lower_bound = 5;
        if kind == ResourceKind::StructuredBuffer {
            resource.ty.stride = 6;
            resource.ty.has_counter = true;
        }
        program.resources.add(resource);
    }
}

#[test]
fn shaders_read_back_as_they_were_written() {
    for (profile, validator) in
        [("cs_6_6", 6), ("cs_6_8", 8), ("ps_6_0", 0), ("vs_6_0", 8), ("ms_6_5", 8), ("as_6_5", 5)]
    {
        let module = parse(FUNCTIONS);
        let mut program = program(&module, profile, validator);
        add_every_kind_of_resource(&mut program);
        let entry = &mut program.entries[0];
        let range = u32::from(validator == 8);
        match entry.stage {
            Stage::Compute => entry.wave_size = Some(WaveSize { min: 8, max: 64 * range, preferred: 32 * range }),
            Stage::Pixel => {
                entry.signatures = signatures(entry.stage, ["A3:f32x2x2 B:i32x1", "SV_Depth:f32x1", ""]);
                entry.early_depth_stencil = true;
            }
            Stage::Vertex => entry.signatures = signatures(entry.stage, ["A:f32x2", "SV_Position:f32x4", ""]),
            Stage::Mesh => {
                entry.signatures = signatures(entry.stage, ["", "A:f32x2", "SV_CullPrimitive:i1x1 B:f32x1"]);
                entry.mesh = Mesh { max_vertices: 3, max_primitives: 1, topology: MeshTopology::Line };
            }
            _ => entry.payload_size = 12,
        }
        if Stages::GROUPS.has(entry.stage) {
            entry.threads = [4, 2, 1];
        }
        program.resources_may_alias = true;
        assert_round_trip(module, program);
    }
}

#[test]
fn libraries_read_back_as_they_were_written() {
    for profile in ["lib_6_3", "lib_6_7"] {
        let mut module = parse(FUNCTIONS);
        let mut declarations = Declarations::new(false);
        let mut program = program(&module, profile, 8);
        add_every_kind_of_resource(&mut program);
        for resource in program.resources.iter_mut() {
            let name = module.symbol(&resource.name);
            let variable = declarations.variable(&mut module, program.target, resource, name);
            assert_eq!(module[resource.variable(&module).unwrap()].header.address, variable);
        }
        let root_signature = if program.target.has_dxil(7) { vec![2, 0, 0, 0] } else { Vec::new() };
        program.entries = vec![
            Entry { payload_size: 16, attribute_size: 8, ..entry(&module, "main", Stage::ClosestHit) },
            Entry { threads: [1, 1, 1], root_signature, ..entry(&module, "other", Stage::Compute) },
        ];
        program.resources_may_alias = true;
        assert_round_trip(module, program);
    }
}

#[test]
fn a_module_without_a_validator_version_has_the_first() {
    let program = Program::read(&parse(COMPUTE)).unwrap();
    assert_eq!((program.target.validator, program.entries[0].threads), (ValidatorVersion::new(1, 0), [8, 4, 2]));
}

#[test]
fn faults_have_their_rules() {
    let first_fault = |old, new| {
        let read = Program::read_with_faults(&parse(&COMPUTE.replace(old, new)));
        let (is_fatal, fault) = read.map_or_else(|fault| (true, fault), |(_, faults)| (false, faults[0].clone()));
        (is_fatal, fault.rule, fault.diagnostic.code())
    };
    let malformed = (true, Some(Rule::MetaWellFormed), "metadata.malformed");
    assert_eq!(first_fault("!dx.version", "!other"), malformed);
    assert_eq!(first_fault("i32 8, i32 4, i32 2", "i32 8, null, i32 2"), malformed);
    assert_eq!(first_fault("i32 4, !4", "i32 4"), malformed);
    assert_eq!(first_fault("!{!2}", "!{!2, !2}"), malformed);
    assert_eq!(first_fault("\"cs\"", "\"ms\""), (true, Some(Rule::SmName), "target.profile"));
    assert_eq!(first_fault("i32 4, !4", "i32 99, !4"), (false, Some(Rule::MetaWellFormed), "metadata.tag"));
}

#[test]
fn shared_nodes_cannot_describe_an_enormous_program() {
    let text = COMPUTE
        .replace("!\"cs\", i32 6, i32 0", "!\"lib\", i32 6, i32 3")
        .replace("!\"main\"", &format!("!\"{}\"", "a".repeat(100_000)))
        .replace("!{!2}", &format!("!{{{}!2}}", "!2, ".repeat(1000)));
    assert_eq!(Program::read(&parse(&text)).unwrap_err().code(), "metadata.size");
}

#[test]
fn shared_indices_cannot_describe_millions_of_rows() {
    let elements = format!("!{{!{{{}!5}}, null, null}}", "!5, ".repeat(1000));
    let element = r#"!5 = !{i32 0, !"A", i8 9, i8 0, !6, i8 0, i32 1, i8 1, i32 0, i8 0, null}"#;
    let signed = COMPUTE.replace("!\"main\", null", &format!("!\"main\", {elements}"));
    let text = format!("{signed}\n{element}\n!6 = !{{{}i32 0}}", "i32 0, ".repeat(1000));
    assert_eq!(Program::read(&parse(&text)).unwrap_err().code(), "metadata.size");
}

/// Resources of every kind without their names, and bitcode in which `name` gives them.
fn stripped_and_named(name: impl Fn(&Resource) -> String, more: u32) -> (Resources, Vec<u8>) {
    // The pointer makes it text of LLVM 3.7, which alone can be written.
    let mut module = parse(&format!("{FUNCTIONS}\n@typed = external global i8*"));
    let mut program = program(&module, "cs_6_0", 8);
    add_every_kind_of_resource(&mut program);
    for lower_bound in (0..more).map(|number| !number) {
        program.resources.add(Resource { lower_bound, ..resource(ResourceClass::Srv, ResourceKind::RawBuffer, 1) });
    }
    program.resources.iter_mut().for_each(|resource| resource.name = name(resource));
    complete(&mut module, &mut program, &mut Declarations::new(false));
    let bitcode = llvm::bitcode::write(&module).unwrap();
    program.resources.iter_mut().for_each(|resource| resource.name.clear());
    (program.resources, bitcode)
}

#[test]
fn names_go_to_the_resources_with_the_same_registers() {
    let name = |resource: &Resource| format!("{} {}", resource.ty.class, resource.id);
    let (mut resources, bitcode) = stripped_and_named(name, 2);
    resources[ResourceClass::Uav][0].space += 1;
    assert_eq!(resources.take_names(&bitcode[..bitcode.len() / 2]), None);
    assert_eq!(resources.take_names(&bitcode), Some(()));
    let unnamed: Vec<_> = resources.iter().filter(|resource| resource.name != name(resource)).map(name).collect();
    assert_eq!(unnamed, ["UAV 0"]);
}

#[test]
fn a_shared_name_is_not_copied_without_end() {
    let (mut resources, bitcode) = stripped_and_named(|_| "a".repeat(10_000), 100);
    resources.take_names(&bitcode);
    let copied: usize = resources.iter().map(|resource| resource.name.len()).sum();
    assert!((10_000..500_000).contains(&copied), "{copied}");
}
