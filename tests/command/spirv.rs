//! SPIR-V as a binary: its byte order, damage, size, and the modules of neighbouring stages.

use dixel::{Compiler, Diagnostic, Options};
use dixel_testing::spirv::assemble;
use dixel_testing::{execution, file_test, raised, scratch};

const KERNEL: &str = "; include: kernel\n%_ = OpFunctionCall %void %put %a\n; include: end";

fn compile(module: &[u8]) -> Result<Vec<u8>, Diagnostic> {
    Compiler::new().compile(module, &Options::default())
}

#[test]
fn either_byte_order_is_told_by_its_content() {
    let little = assemble(KERNEL);
    let big: Vec<_> = little.chunks(4).flat_map(|word| word.iter().rev().copied()).collect();
    assert_eq!(compile(&little).unwrap(), compile(&big).unwrap());
}

#[test]
fn a_module_that_is_cut_off_is_refused_with_its_word() {
    let module = assemble(KERNEL);
    for len in 4..module.len() {
        assert!(compile(&module[..len]).is_err(), "{len} bytes");
    }
    let error = compile(&module[..module.len() - 4]).unwrap_err();
    assert_eq!(raised(error.code()), "spirv.parse");
    assert_eq!(error.notes(), [format!("at word {}", module.len() / 4 - 1)]);
}

/// Most changes put another id or a small number in the place of a word, since those get past the reader.
#[test]
fn damaged_modules_are_refused_or_valid() {
    let rounds = std::env::var("ROUNDS").map_or(20, |rounds| rounds.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(rounds);
    let mut sources: Vec<_> =
        file_test::all().iter().filter(|test| test.is_spirv()).flat_map(|test| test.runs()).collect();
    sources.dedup_by(|run, earlier| run.source == earlier.source);
    for run in sources {
        let module = assemble(&run.source);
        for _ in 0..rounds {
            let mut damaged = module.clone();
            let (words, _) = damaged.as_chunks_mut::<4>();
            let at = random.usize(5..words.len());
            match random.u8(..4) {
                0 => words[at][random.usize(..4)] ^= 1 << random.u8(..8),
                1 => words[at] = words[random.usize(..words.len())],
                _ => words[at][0] = words[at][0].wrapping_add(random.u8(..16)).wrapping_sub(8),
            }
            let place = format!("{}, with {:?} at word {at}", run.title(), words[at]);
            match std::panic::catch_unwind(|| compile(&damaged)).unwrap_or_else(|_| panic!("{place}")) {
                Ok(container) => {
                    let report = dixel::validate(&container).unwrap();
                    assert!(report.is_valid(), "{place}: {report}");
                }
                Err(error) => assert_ne!(error.code(), "internal", "{place}: {error}"),
            }
        }
    }
}

/// The low limits would refuse a copy of the table for each read, or of all variables for each function.
#[test]
fn work_grows_in_proportion_to_the_module() {
    let repeated = |count, line: &dyn Fn(u32) -> String| (0..count).map(line).collect::<String>();
    let entries = repeated(4096, &|index| format!(" %uint_{}", index % 7));
    let reads = repeated(500, &|n| {
        format!(
            "%copy{n} = OpVariable %_ptr_Function__arr_uint_uint_4096 Function\nOpStore %copy{n} %table
            %at{n} = OpAccessChain %_ptr_Function_uint %copy{n} %a\n%read{n} = OpLoad %uint %at{n}\n"
        )
    });
    let calls = repeated(3000, &|n| format!("%_ = OpFunctionCall %void %function{n}\n"));
    let functions = repeated(3000, &|n| {
        format!(
            "%private{n} = OpVariable %_ptr_Private_uint Private\nOpEntryPoint GLCompute %function{n} \"entry{n}\"
            %function{n} = OpFunction %void None %fn_void\n%_ = OpLabel\nOpStore %private{n} %uint_1\nOpReturn\nOpFunctionEnd\n"
        )
    });
    let module = assemble(&format!(
        "%table = OpConstantComposite %_arr_uint_uint_4096{entries}\n; include: kernel\n{reads}{calls}
        %_ = OpFunctionCall %void %put %read499\n; include: end\n{functions}"
    ));
    let mut options = Options::default();
    options.entry = Some("main".into());
    options.limits.instructions = 50_000;
    options.limits.memory_bytes = 40_000;
    let listing = dixel::disassemble(&Compiler::new().compile(&module, &options).unwrap()).unwrap();
    execution::check_script("input: t0 3 0 8 0 4095 0 0 0; expect: u1 3 1 0 0", &listing).unwrap();
}

/// A shader of this model with a float at each location of `inputs` and `outputs`. Each output is the first input.
fn stage(model: &str, modes: &[&str], inputs: &[u32], outputs: &[u32]) -> Vec<u8> {
    let [input_type, output_type] = match model {
        "TessellationControl" => ["_arr_float_uint_3"; 2],
        "TessellationEvaluation" | "Geometry" => ["_arr_float_uint_3", "float"],
        _ => ["float"; 2],
    };
    let mut text = String::from("OpCapability Tessellation\nOpCapability Geometry\n");
    let mut names = String::new();
    for (class, ty, locations) in [("Input", input_type, inputs), ("Output", output_type, outputs)] {
        for location in locations {
            let name = format!("%{class}{location}");
            text += &format!("{name} = OpVariable %_ptr_{class}_{ty} {class}\nOpDecorate {name} Location {location}\n");
            names += &format!(" {name}");
        }
    }
    let first = |ty| if ty == "float" { "" } else { "%uint_0" };
    text += &format!("OpEntryPoint {model} %main \"main\"{names}\n; include: main\n");
    text.extend(modes.iter().map(|mode| format!("OpExecutionMode %main {mode}\n")));
    text += &format!("%from = OpAccessChain %_ptr_Input_float %Input{} {}\n", inputs[0], first(input_type));
    for location in outputs {
        text += &format!("%to{location} = OpAccessChain %_ptr_Output_float %Output{location} {}\n", first(output_type));
        text += &format!("OpCopyMemory %to{location} %from\n");
    }
    assemble(&(text + "; include: end"))
}

#[test]
fn stages_that_are_compiled_alone_link_though_one_skips_a_location() {
    let geometry_modes = ["Triangles", "Invocations 1", "OutputPoints", "OutputVertices 1"];
    let scratch = scratch!();
    scratch.write("v.spv", stage("Vertex", &[], &[0], &[0, 1, 2]));
    scratch.write("g.spv", stage("Geometry", &geometry_modes, &[2], &[3, 5]));
    scratch.write("f.spv", stage("Fragment", &["OriginUpperLeft"], &[5, 9], &[0]));
    for name in ["v", "g", "f"] {
        scratch.run(&format!("compile {name}.spv")).succeeds();
    }
    let register = |file: &str, signature: fn(dixel::EntryPointInfo) -> Vec<dixel::ElementInfo>, location| {
        let elements = signature(dixel::reflect(&scratch.read(file)).unwrap().shader.unwrap().entry_points.remove(0));
        elements.into_iter().find(|element| element.indices[0] == location).map(|element| element.register)
    };
    assert_eq!(register("v.dxil", |entry| entry.outputs, 2), Some(Some(3)));
    assert_eq!(register("g.dxil", |entry| entry.inputs, 2), Some(Some(3)));
    assert_eq!(register("g.dxil", |entry| entry.outputs, 5), Some(Some(6)));
    assert_eq!(register("f.dxil", |entry| entry.inputs, 5), Some(Some(6)));
    assert_eq!(register("f.dxil", |entry| entry.inputs, 9), None, "nothing reads it, and nothing writes it");
}

#[test]
fn a_neighbour_drops_what_only_one_side_has() {
    let scratch = scratch!();
    scratch.write("v.spv", stage("Vertex", &[], &[0], &[0, 1, 2]));
    scratch.write("f.spv", stage("Fragment", &["OriginUpperLeft"], &[1], &[0]));
    scratch.write("other.spv", stage("Fragment", &["OriginUpperLeft"], &[7], &[0]));
    let trimmed = scratch.run("compile v.spv --next-stage f.spv --emit listing").succeeds();
    execution::check_script("expect: told f32 1", &trimmed).unwrap();
    let unfed = scratch.run("compile other.spv --previous-stage v.spv --emit listing").succeeds();
    execution::check_script("expect: told f32 0", &unfed).unwrap();
    assert!(!unfed.contains("LOC"));

    scratch.run("compile v.spv --previous-stage f.spv").refuses("spirv.neighbour");
    scratch
        .write("cut.spv", &scratch.read("f.spv")[..30])
        .run("compile v.spv --next-stage cut.spv")
        .refuses("spirv.neighbour");
    scratch.run("compile v.spv --next-stage f.spv -o f.spv").refuses("file.output-is-input");
}

#[test]
fn the_stages_of_tessellation_share_their_modes_and_their_signatures() {
    let scratch = scratch!();
    scratch.write("c.spv", stage("TessellationControl", &["OutputVertices 3"], &[0], &[0, 4]));
    scratch
        .write("e.spv", stage("TessellationEvaluation", &["Triangles", "SpacingEqual", "VertexOrderCw"], &[4], &[0]));
    scratch.run("compile c.spv --next-stage e.spv").succeeds();
    scratch.run("compile e.spv --previous-stage c.spv").succeeds();
    let [control, evaluation] = ["c.dxil", "e.dxil"]
        .map(|file| dixel::reflect(&scratch.read(file)).unwrap().shader.unwrap().entry_points.remove(0));
    let places = |elements: &[dixel::ElementInfo]| {
        elements.iter().map(|element| (element.indices[0], element.register)).collect::<Vec<_>>()
    };
    assert_eq!(places(&control.outputs), [(0, Some(1)), (4, Some(5))]);
    assert_eq!(places(&evaluation.inputs), places(&control.outputs));
    let listing = dixel::disassemble(&scratch.read("e.dxil")).unwrap();
    execution::check_script("expect: told f32 101", &listing).unwrap();
}

#[test]
fn a_module_that_is_kept_gives_what_a_new_one_gives() {
    let module = |threads: u32| {
        let entry = |name: &str, threads| {
            format!(
                "OpEntryPoint GLCompute %{name} \"{name}\"\nOpExecutionMode %{name} LocalSize {threads} 1 1
                %{name} = OpFunction %void None %fn_void\n%_ = OpLabel\nOpReturn\nOpFunctionEnd\n"
            )
        };
        assemble(&(entry("one", threads) + &entry("other", 2 * threads)))
    };
    let mut compiler = Compiler::new();
    for (threads, entry) in [(1, "one"), (1, "other"), (4, "other"), (4, "one")] {
        let mut options = Options::default();
        options.entry = Some(entry.into());
        let fresh = Compiler::new().compile(&module(threads), &options).unwrap();
        assert_eq!(compiler.compile(&module(threads), &options).unwrap(), fresh);
    }
}
