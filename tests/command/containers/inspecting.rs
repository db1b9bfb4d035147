//! `inspect`, and names that try to be more than text.

use dixel_testing::scratch;
use expect_test::expect_file;
use serde_json::{Value, json};

use super::*;

/// A table with an unbounded range at u2, root constants, a root SRV for pixel shaders, and a static sampler.
#[rustfmt::skip]
const ROOT_SIGNATURE: &[u32] = &[
    2, 3, 24, 1, 116, 1,
    0, 0, 60, 1, 0, 92, 3, 5, 104,
    1, 68, 1, u32::MAX, 2, 0, 2, u32::MAX,
    0, 1, 4,
    7, 0, 8,
    0x15, 1, 2, 3, 0, 16, 4, 2, 0, 0x4120_0000, 5, 0, 0,
];

fn samples() -> [Vec<u8>; 2] {
    [dixel::add_part(&assembled(FILL), PartCode::RTS0, &bytes(ROOT_SIGNATURE)).unwrap(), assembled(VERTEX)]
}

fn as_json(container: &[u8]) -> Value {
    serde_json::from_str(&scratch!().pipe("inspect - --json", container).succeeds()).unwrap()
}

/// Keeps the snapshots free of what depends on the bytes of the bitcode.
fn without_bitcode(container: &[u8]) -> Vec<u8> {
    let mut program = part(container, PartCode::DXIL).to_vec();
    program.resize(2048, 0);
    let container = dixel::add_part(container, PartCode::DXIL, &program).unwrap();
    dixel::add_part(&container, PartCode::HASH, &bytes(&[0, 1, 2, 3, 4])).unwrap()
}

#[test]
fn tables_show_the_shader_and_its_root_signature() {
    let tables = samples().map(|container| scratch!().pipe("inspect -", without_bitcode(&container)).succeeds());
    expect_file!["inspect.txt"].assert_eq(&tables.join("\n---\n\n"));
}

#[test]
fn json_has_the_documented_shape() {
    let described = Value::from_iter(samples().map(|container| as_json(&without_bitcode(&container))));
    expect_file!["inspect.json"].assert_eq(&format!("{described:#}\n"));
    crate::reflection::assert_documented(vec![described]);
}

#[test]
fn features_are_named() {
    let shader = &as_json(&assembled(&edited(FILL, "i64 16,", "i64 524304,")))["shader"];
    assert_eq!((&shader["feature_bits"], &shader["features"]), (&json!(0x4000), &json!(["Wave level operations"])));
}

#[test]
fn stripped_names_come_from_the_reflection_part() {
    let name = |container: &[u8]| dixel::reflect(container).unwrap().shader.unwrap().bindings.remove(0).name;
    let stripped = assembled(&edited(FILL, "!\"values\"", "!\"\""));
    let with = |reflection: &[u8]| dixel::add_part(&stripped, PartCode::STAT, reflection).unwrap();
    assert_eq!(name(&with(part(&assembled(FILL), PartCode::DXIL))), "values");
    assert_eq!(name(&with(b"junk")), "");
}

#[test]
fn a_root_signature_alone_has_no_shader() {
    let container = framed(&[(PartCode::RTS0, &root_uav(2))]);
    let described = as_json(&container);
    assert_eq!((&described["shader"], &described["root_signature"]["version"]), (&Value::Null, &json!("1.1")));
    scratch!().pipe("dis -", container).refuses("container.missing-part");
}

#[test]
fn fxc_is_named_and_its_parts_are_listed() {
    let scratch = scratch!();
    scratch.write("a.dxbc", framed(&[(PartCode(*b"ISGN"), &bytes(&[0, 8])), (PartCode::SHEX, &bytes(&[0x5_0050, 2]))]));
    scratch.run("dis a.dxbc").refuses("container.fxc");
    scratch.run("validate a.dxbc").refuses("container.fxc");
    let tables = scratch.run("inspect a.dxbc").succeeds();
    assert!(["FXC's DXBC", "ISGN", "SHEX", "unsigned"].iter().all(|word| tables.contains(word)), "{tables}");
    scratch.run("sign a.dxbc").succeeds();
    let described = as_json(&scratch.read("a.dxbc"));
    assert_eq!((&described["format"], &described["digest"]), (&json!("fxc"), &json!("valid")));
}

#[test]
fn hostile_names_stay_text() {
    const NAME: &str = "a\"\n!x = \x1b[2J\r";
    let spelled = r#"!"a\22\0A!x = \1B[2J\0D""#;
    let fill = edited(&edited(FILL, "!\"values\"", spelled), "!\"fill\"", spelled);
    let debug_name = [&bytes(&[(NAME.len() as u32) << 16]), NAME.as_bytes(), &[0; 3]].concat();
    let scratch = scratch!();
    for listing in [&fill, &edited(VERTEX, "!\"SHADE\"", spelled)] {
        let plain = assembled(listing);
        let container = dixel::add_part(&plain, PartCode::ILDN, &debug_name).unwrap();
        let container = dixel::add_part(&container, PartCode(*b"\n!\x1b\""), &[]).unwrap();
        for command in ["inspect -", "inspect - --json", "parts -", "dis -", "validate -"] {
            let printed = scratch.pipe(command, &container).printed();
            assert!(!printed.contains(['\x1b', '\r']) && !printed.contains("\n!x"), "{command}:\n{printed}");
        }
        assert_eq!(assembled(&dixel::disassemble(&container).unwrap()), plain);
        assert_eq!(as_json(&container)["debug_name"], NAME);
    }
    assert_eq!(as_json(&assembled(&fill))["shader"]["bindings"][0]["name"], NAME);
}
