//! DXIL as input: recompiling a container, and what linking refuses. `tests/files/link` runs linked shaders.

use dixel_testing::{Scratch, scratch};

const KERNEL: &str = r#"[shader("compute")] [numthreads(1, 1, 1)] void main()"#;
const OUT: &str = "RWStructuredBuffer<uint> results : register(u0);";

/// Compiles HLSL to `NAME.dxil`.
fn compiled(scratch: &Scratch, name: &str, flags: &str, source: &str) {
    scratch.write(format!("{name}.hlsl"), source).run(&format!("dxc {name}.hlsl {flags} -Fo {name}.dxil")).succeeds();
}

/// `a.dxil` and `b.dxil`.
fn libraries(flags: &str, a: &str, b: &str) -> Scratch {
    let scratch = scratch!();
    compiled(&scratch, "a", flags, a);
    compiled(&scratch, "b", flags, b);
    scratch
}

fn listing(scratch: &Scratch, arguments: &str) -> String {
    scratch.pipe("dis -", scratch.run(&format!("{arguments} -o -")).bytes()).succeeds()
}

#[track_caller]
fn assert_has(text: &str, wanted: &[&str]) {
    wanted.iter().for_each(|wanted| assert!(text.contains(wanted), "no `{wanted}` in\n{text}"));
}

#[test]
fn a_container_keeps_its_interface_and_its_root_signature() {
    let source = r#"
        Texture2D picture : register(t3);
        SamplerState filter : register(s0);
        [RootSignature("DescriptorTable(SRV(t0, numDescriptors = 8)), StaticSampler(s0)")] [earlydepthstencil]
        float4 main(float4 unread : SV_Position, centroid float2 at : UV) : SV_Target { return picture.Sample(filter, at); }"#;
    let scratch = scratch!();
    compiled(&scratch, "a", "-T ps_6_0", source);
    scratch.run("compile a.dxil -T ps_6_6 -o b.dxil").succeeds();
    for part in [dixel::PartCode::ISG1, dixel::PartCode::OSG1, dixel::PartCode::RTS0] {
        let [old, new] =
            ["a.dxil", "b.dxil"].map(|name| dixel::extract_part(&scratch.read(name), part).unwrap().to_vec());
        assert_eq!(old, new);
    }
    let raised = scratch.run("dis b.dxil").succeeds();
    assert_has(&raised, &["createHandleFromBinding", "!\"picture\"", "i32 0, i64 8}"]);
    assert_has(&listing(&scratch, "compile b.dxil -T ps_6_0"), &["@dx.op.createHandle(i32 57, i8 0, i32 0, i32 3,"]);
    // The default name of the output is the input's.
    scratch.run("compile a.dxil").refuses("file.output-is-input");
    assert_has(&scratch.run("compile a.dxil -T vs_6_0 -o -").refuses("link.entry"), &["`main` (pixel)"]);
    scratch.run("compile a.dxil --threads 1,1,1 -o -").refuses("option.language");

    scratch.write("within.txt", "0 3 t5").write("beyond.txt", "0 3 t9");
    assert_has(
        &listing(&scratch, "compile a.dxil --binding-map within.txt"),
        &["i8 0, i32 0, i32 5,", "i8 3, i32 0, i32 0,"],
    );
    assert_has(&scratch.run("compile a.dxil --binding-map beyond.txt -o -").printed(), &["error[rootsig.", "picture"]);
}

#[test]
fn a_lower_model_expands_an_operation_or_names_it() {
    let scratch = scratch!();
    let doubles = "RWStructuredBuffer<double2> pairs; [numthreads(1, 1, 1)] void main() { pairs[0] = pairs[1].yx; }";
    compiled(&scratch, "a", "-T cs_6_6", doubles);
    let lowered = listing(&scratch, "compile a.dxil -T cs_6_0");
    assert!(lowered.contains("@dx.op.bufferStore.i32") && !lowered.contains("rawBuffer"), "{lowered}");
    for (attribute, value, named) in
        [("", "WaveMatch(results[1]).x", "`WaveMatch`"), ("[WaveSize(32)]", "1", "a wave size")]
    {
        let source = format!("{OUT} {attribute} [numthreads(1, 1, 1)] void main() {{ results[0] = {value}; }}");
        compiled(&scratch, "b", "-T cs_6_6", &source);
        assert_has(&scratch.run("compile b.dxil -T cs_6_4 -o -").printed(), &["error[", named, "6.4"]);
    }
}

#[test]
fn a_higher_model_does_not_promise_that_resources_are_apart() {
    const MAY_NOT_ALIAS: &str = "i64 8589934608";
    let scratch = scratch!();
    let source = format!("{OUT} [numthreads(1, 1, 1)] void main() {{ results[0] = 1; }}");
    compiled(&scratch, "old", "-T cs_6_6", &source);
    compiled(&scratch, "new", "-T cs_6_7", &source);
    assert!(!listing(&scratch, "compile old.dxil -T cs_6_8").contains(MAY_NOT_ALIAS));
    assert!(listing(&scratch, "compile new.dxil -T cs_6_8").contains(MAY_NOT_ALIAS));
}

#[test]
fn invalid_dxil_is_refused_by_its_rule_and_its_file() {
    let divides = format!("{OUT} export void Divide(uint x) {{ results[0] = x / 77; }}");
    let scratch = libraries("-T lib_6_3", &format!("{KERNEL} {{}}"), &divides);
    scratch.write("b.ll", scratch.run("dis b.dxil").succeeds().replace(", 77", ", 0"));
    scratch.run("as b.ll --no-validate -o bad.dxil").succeeds();
    assert_has(&scratch.run("link a.dxil bad.dxil -T cs_6_3").refuses("Instr.NoUDivByZero"), &["in bad.dxil"]);
    assert_has(&scratch.run("link a.dxil b.ll -T cs_6_3").refuses("Instr.NoUDivByZero"), &["--> b.ll:"]);
    scratch.run("compile bad.dxil -o out.dxil").refuses("Instr.NoUDivByZero");
    assert!(!scratch.path("out.dxil").exists());
    scratch.run("link a.dxil b.dxil -T cs_6_3 -o b.dxil").refuses("file.output-is-input");
}

#[test]
fn a_missing_or_repeated_function_is_named_as_its_author_wrote_it() {
    let caller = format!("namespace Far {{ void Work(int x); }} {KERNEL} {{ Far::Work(1); }}");
    let scratch = libraries("-T lib_6_3", &caller, "namespace Far { export void Work(float x) {} }");
    let missing = scratch.run("link a.dxil b.dxil -T cs_6_3").refuses("link.undefined");
    assert_has(&missing, &["`Far::Work` is called in a.dxil", "b.dxil defines `Far::Work` with other types"]);
    scratch.write("c.dxil", scratch.read("b.dxil"));
    let twice = scratch.run("link b.dxil c.dxil -T lib_6_3").refuses("link.defined-twice");
    assert_has(&twice, &["`Far::Work` is defined both in b.dxil and in c.dxil"]);
    scratch.run("link a.dxil -T cs_6_3 -E other").refuses("link.entry");
    let nothing = dixel::Compiler::new().link(&[], &dixel::Options::default()).unwrap_err();
    assert_eq!(nothing.code(), "link.nothing");
    dixel_testing::raised(nothing.code());
}

#[test]
fn one_name_that_is_declared_in_two_ways_is_refused_where_both_are_used() {
    let cases = [
        ("Buffer<uint> thing;", "StructuredBuffer<uint> thing;", "thing[0]", "their types"),
        ("Buffer<uint> thing : register(t0);", "Buffer<uint> thing : register(t1);", "thing[0]", "their registers"),
        ("Buffer<uint> thing[2];", "Buffer<uint> thing[3];", "thing[1][0]", "their lengths"),
        ("cbuffer thing { uint x; };", "cbuffer thing { uint4 y; uint x; };", "x", "their members"),
        ("cbuffer thing { uint x; uint y; };", "cbuffer thing { uint y; uint x; };", "x", "their members"),
        ("groupshared uint thing[2];", "groupshared uint thing[3];", "thing[results[1]]", "their types"),
    ];
    for (first, second, read, difference) in cases {
        let entries = r#"[shader("compute")] [numthreads(1, 1, 1)] void alone() {}"#;
        let a = format!("{OUT} {first} uint Read(); {KERNEL} {{ results[0] = Read() + {read}; }} {entries}");
        let scratch = libraries("-T lib_6_3", &a, &format!("{OUT} {second} export uint Read() {{ return {read}; }}"));
        let printed = scratch.run("link a.dxil b.dxil -T cs_6_3").refuses("link.conflict");
        assert_has(&printed, &["`thing`", "in a.dxil and in b.dxil", difference]);
        scratch.run("link a.dxil b.dxil -T cs_6_3 -E alone -o out.dxil").succeeds();
    }
}

#[test]
fn native_16_bit_types_do_not_mix_with_minimum_precision() {
    let scratch = scratch!();
    compiled(&scratch, "a", "-T lib_6_3 -enable-16bit-types", "export half Twice(half x) { return 2 * x; }");
    compiled(&scratch, "b", "-T lib_6_3", "export min16float Thrice(min16float x) { return 3 * x; }");
    compiled(&scratch, "c", "-T lib_6_3", "export float Once(float x) { return x; }");
    scratch.run("link a.dxil b.dxil -T lib_6_3").refuses("link.precision");
    assert_has(&listing(&scratch, "link c.dxil a.dxil -T lib_6_3"), &["i16:16"]);
    assert_has(&listing(&scratch, "link c.dxil b.dxil -T lib_6_3"), &["i16:32"]);
}

#[test]
fn a_library_for_linking_passes_resources() {
    let caller = format!(
        "{OUT} Buffer<uint> tables[4] : register(t2); uint Read(uint at, Buffer<uint> from);
         {KERNEL} {{ results[0] = Read(7, tables[NonUniformResourceIndex(results[1])]); }}"
    );
    let scratch = libraries("-T lib_6_x", &caller, "uint Read(uint at, Buffer<uint> from) { return from[at]; }");
    scratch.run("compile a.dxil -T lib_6_x -o a2.dxil").succeeds();
    scratch.run("compile b.dxil -T lib_6_x -o b2.dxil").succeeds();
    for inputs in ["a.dxil b.dxil", "a2.dxil b2.dxil"] {
        assert_has(
            &listing(&scratch, &format!("link {inputs} -T cs_6_0")),
            &["i1 true)", "i32 7, i32 undef)", ", 2\n"],
        );
    }
    assert_has(&scratch.run("link a.dxil b.dxil -T lib_6_6").refuses("link.resource"), &["`Read`"]);
    scratch.run("link a.dxil b.dxil -T lib_6_6 --export-shaders-only -o out.dxil").succeeds();
}

#[test]
fn subobjects_and_the_members_of_buffers_are_reflected_as_in_the_inputs() {
    let a = "RaytracingShaderConfig sizes = { 4, 8 }; export void Rest() {}";
    let b = "cbuffer Light { float3 colour; float power; }; export float Power() { return power; }";
    let scratch = libraries("-T lib_6_3", a, b);
    scratch.run("link a.dxil b.dxil -T lib_6_3 -o out.dxil").succeeds();
    let wanted = ["RaytracingShaderConfig sizes = { 4, 8 };", "colour", "power"];
    assert_has(&scratch.run("inspect out.dxil").succeeds(), &wanted);
}

#[test]
fn a_function_for_patch_constants_follows_its_hull_shaders_and_can_be_renamed() {
    let hull = r#"[shader("hull")] [domain("isoline")] [partitioning("integer")] [outputtopology("line")]
        [outputcontrolpoints(1)] [patchconstantfunc("Factors")]"#;
    let a = format!(
        "void Factors(out float edges[2] : SV_TessFactor) {{ edges[0] = edges[1] = 2; }}
         {hull} float First() : A {{ return 1; }} {hull} float Second() : A {{ return 2; }}"
    );
    let scratch = libraries("-T lib_6_3", &a, "export void Rest() {}");
    let linked = listing(&scratch, "link a.dxil b.dxil -T lib_6_3 --exports First;Second;Edges=Factors");
    assert_eq!(linked.matches("define void").count(), 3);
    assert_has(&linked, &["?Edges@@"]);
    assert_has(&listing(&scratch, "link a.dxil b.dxil -T hs_6_0 -E Second"), &["storePatchConstant"]);
}

/// Copying either into each of its users would make the output grow with the square of the input.
#[test]
fn a_large_initialiser_and_a_large_export_are_written_once() {
    let steps = |factor: u32| format!("x = (x ^ x >> 3) * {factor};").repeat(200);
    let first = steps(1001);
    let later = steps(1003);
    let shared = format!(
        "cbuffer Start {{ uint start; }}; uint First(uint x) {{ {first} return x; }} static uint seed = First(start);
         export uint Later() {{ uint x = seed; {later} return x; }}"
    );
    let entries: String = (0..5)
        .map(|at| format!(r#"[shader("raygeneration")] void Ray{at}() {{ results[{at}] = Later(); }}"#))
        .collect();
    let scratch = libraries("-T lib_6_3", &format!("{OUT} uint Later(); {entries}"), &shared);
    let linked = listing(&scratch, "link a.dxil b.dxil -T lib_6_3");
    assert_eq!([", 1001", ", 1003"].map(|factor| linked.matches(factor).count()), [200; 2]);
    assert_eq!(linked.matches("call void @_GLOBAL__sub_I_").count(), 5);
}

#[test]
fn a_compiler_links_what_it_is_given_whatever_it_has_kept() {
    let scratch = scratch!();
    compiled(&scratch, "main", "-T lib_6_3", &format!("{OUT} uint F(); {KERNEL} {{ results[0] = F(); }}"));
    for number in ["7", "8"] {
        compiled(&scratch, number, "-T lib_6_3 -Zi -Qembed_debug", &format!("export uint F() {{ return {number}; }}"));
    }
    let link = |compiler: &mut dixel::Compiler, name: &str, debug_info| {
        let files = [scratch.read("main.dxil"), scratch.read(name)];
        let mut options = dixel::Options::default();
        options.profile = "cs_6_0".parse().ok();
        options.debug_info = debug_info;
        compiler.link(&files.each_ref().map(|bytes| dixel::Library::new("same name", bytes)), &options).unwrap()
    };
    let mut kept = dixel::Compiler::new();
    for (name, debug_info) in [("7.dxil", false), ("8.dxil", false), ("7.dxil", true), ("7.dxil", false)] {
        assert!(link(&mut kept, name, debug_info) == link(&mut dixel::Compiler::new(), name, debug_info), "{name}");
    }
}
