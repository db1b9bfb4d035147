//! `compile`: what its flags do to the files that it writes, and how it shows an error.

use dixel::PartCode;
use dixel_testing::{Scratch, scratch};
use serde_json::{Value, json};

use crate::shaders::{FAULTY_WGSL, LLVM, WGSL, as_people_save};

fn with_shaders() -> Scratch {
    let scratch = scratch!();
    scratch.write("a.wgsl", WGSL).write("b.ll", LLVM).write("faulty.wgsl", FAULTY_WGSL);
    scratch
}

#[test]
fn the_command_writes_what_the_library_returns() {
    let scratch = with_shaders();
    for (name, source) in [("a.wgsl", WGSL), ("b.ll", LLVM)] {
        let expected = dixel::Compiler::new().compile(source.as_bytes(), &dixel::Options::default()).unwrap();
        assert_eq!(scratch.run(&format!("compile {name} --validate -o -")).bytes(), expected);
        assert_eq!(scratch.pipe("compile -", source).bytes(), expected);
    }
}

#[test]
fn the_output_is_named_after_the_input_or_as_dxc_names_it() {
    let scratch = with_shaders();
    for flags in ["", "-Fo apart.dxil", "-Fojoined.dxil"] {
        assert_eq!(scratch.run(&format!("compile a.wgsl {flags}")).succeeds(), "");
    }
    assert_eq!(scratch.read("a.dxil"), scratch.read("apart.dxil"));
    assert_eq!(scratch.read("a.dxil"), scratch.read("joined.dxil"));
}

#[test]
fn neither_encoding_nor_name_changes_the_container() {
    let scratch = scratch!();
    for (source, ending, comment) in [(WGSL, "wgsl", "//"), (LLVM, "ll", ";")] {
        let expected = scratch.pipe("compile -", source).bytes();
        let latin_1 = ("Latin-1", [comment.as_bytes(), b" Gr\xf6\xdfe\n", source.as_bytes()].concat());
        for (form, bytes) in as_people_save(source).into_iter().chain([latin_1]) {
            for name in [format!("é 影.{}", ending.to_uppercase()), "shader.txt".into()] {
                assert_eq!(
                    scratch.write(&name, &bytes).run(&format!("compile '{name}' -o -")).bytes(),
                    expected,
                    "{form}"
                );
            }
        }
    }
}

#[test]
fn target_flags_reach_the_container() {
    let scratch = with_shaders();
    let listing = |flags| scratch.run(&format!("compile b.ll --emit listing {flags}")).succeeds();
    assert!(listing("-T cs_6_6").contains("!{!\"cs\", i32 6, i32 6}"));
    assert!(listing("--target dxil-pc-shadermodel6.3-compute").contains("!{!\"cs\", i32 6, i32 3}"));
    assert!(listing("--validator-version 1.6").contains("!{i32 1, i32 6}"));
    assert!(listing("").contains("fmul fast") && !listing("--strict-float").contains(" fast "));
}

#[test]
fn overrides_take_numbers_and_truth_values() {
    let source = "override on: bool; override gain: u32; @group(0) @binding(0) var<storage, read_write> out: u32;
        @compute @workgroup_size(1) fn main() { out = select(0, gain, on); }";
    let listing =
        scratch!().pipe("compile - --emit listing --override on=true --override gain=4711", source).succeeds();
    assert!(listing.contains("i32 4711"));
}

#[test]
fn a_listing_is_what_dis_prints() {
    let scratch = with_shaders();
    scratch.run("compile a.wgsl").succeeds();
    assert_eq!(scratch.run("compile a.wgsl --emit listing").succeeds(), scratch.run("dis a.dxil").succeeds());
}

#[test]
fn a_header_holds_the_container_under_a_name_that_c_takes() {
    let scratch = with_shaders();
    scratch.run("compile a.wgsl --emit header -o '3d blur-cs.h'").succeeds();
    let header = scratch.text("3d blur-cs.h");
    let list = header.strip_prefix("const unsigned char g_3d_blur_cs[] = {").unwrap().strip_suffix(",\n};\n").unwrap();
    let bytes: Vec<_> = list.split(',').map(|byte| u8::from_str_radix(&byte.trim()[2..], 16).unwrap()).collect();
    assert_eq!(bytes, scratch.run("compile a.wgsl -o -").bytes());
    assert!(scratch.pipe("compile - --emit header", WGSL).succeeds().starts_with("const unsigned char g_shader[]"));
}

#[test]
fn the_debug_part_moves_to_its_own_file_and_the_container_names_that() {
    let scratch = with_shaders();
    let both = scratch.run("compile a.wgsl -g -Fd ./a.pdb -o -").bytes();
    let stripped = scratch.run("compile a.wgsl -Fd ./a.pdb -o -").bytes();
    let in_pdb = dixel::read_debug_file(&scratch.read("a.pdb")).unwrap().container;
    assert_eq!(dixel::extract_part(&both, PartCode::ILDB), dixel::extract_part(&in_pdb, PartCode::ILDB));
    assert!(dixel::extract_part(&stripped, PartCode::ILDB).is_err());
    assert!(dixel::extract_part(&stripped, PartCode::ILDN).unwrap()[4..].starts_with(b"a.pdb\0"));
    scratch.pipe("validate -", stripped).succeeds();
}

#[test]
fn an_error_shows_its_line_with_a_caret() {
    let printed = with_shaders().run("compile faulty.wgsl").stderr;
    assert!(printed.contains("--> faulty.wgsl:2:13\n"), "{printed}");
    assert!(printed.contains("2 |     let x = missing;\n  |             ^^^^^^^\n"), "{printed}");
}

#[test]
fn the_column_counts_from_the_start_of_a_long_line() {
    let source = FAULTY_WGSL.replace("let", &(" ".repeat(5000) + "let"));
    let printed = scratch!().pipe("compile -", source).stderr;
    assert!(printed.contains("--> <stdin>:2:5013\n") && printed.len() < 1500, "{printed}");
}

#[test]
fn an_error_is_one_line_of_json_for_editors() {
    let printed = with_shaders().run("compile faulty.wgsl --message-format json").stderr;
    assert_eq!(printed.lines().count(), 1);
    let message: Value = serde_json::from_str(&printed).unwrap();
    assert_eq!((&message["severity"], &message["file"]), (&json!("error"), &json!("faulty.wgsl")));
    let place =
        json!({"line": 2, "column": 13, "excerpt": "    let x = missing;", "highlight": {"start": 12, "end": 19}});
    assert_eq!(message["location"], place);
}

#[test]
fn flags_for_hlsl_are_refused_for_other_inputs() {
    for flags in ["-D X", "-Iinclude", "-enable-16bit-types"] {
        with_shaders().run(&format!("compile a.wgsl {flags}")).refuses("hlsl.only");
    }
}

#[test]
fn flags_for_another_language_are_refused() {
    let scratch = with_shaders();
    for flags in ["--threads 8,8,1", "--inputs A", "--outputs A", "--target dxil-pc-shadermodel6.0-compute"] {
        scratch.run(&format!("compile a.wgsl {flags}")).refuses("option.language");
    }
    for flags in ["--bindings wgpu", "--override A=1", "--fragment-entry main"] {
        scratch.run(&format!("compile b.ll {flags}")).refuses("option.language");
    }
}

#[test]
fn a_name_after_two_dashes_is_no_flag() {
    let scratch = scratch!();
    scratch.write("-Fog.wgsl", WGSL).run("compile -- -Fog.wgsl").succeeds();
    scratch.pipe("batch -", "-Fo batch.dxil -- -Fog.wgsl").succeeds();
    assert_eq!(scratch.read("-Fog.dxil"), scratch.read("batch.dxil"));
}

#[test]
fn a_layout_file_may_be_saved_anywhere() {
    let scratch = with_shaders();
    let layout = "# A comment.\n0 0 read-only-storage\n\n0 1 storage dynamic\n";
    let compiled = |layout: &[u8]| scratch.write("layout", layout).run("compile a.wgsl --layout layout -o -").bytes();
    for (form, bytes) in as_people_save(layout).into_iter().chain([("CR", layout.replace('\n', "\r").into())]) {
        assert_eq!(compiled(&bytes), compiled(layout.as_bytes()), "{form}");
    }
}
