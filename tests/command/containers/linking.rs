//! `validate --link`. The witness tests cover the stages that only DXC compiles.

use dixel_testing::{raised, scratch};

use super::*;

const SHADE: &str = "!\"SHADE\", i8 9, i8 0, !7, i8 2, i32 1, i8 1, i32 1, i8 0";

/// The findings once the pixel shader declares its input as `element`.
fn messages(element: &str) -> Vec<String> {
    let report = dixel::validate_link(VERTEX.as_bytes(), edited(PIXEL, SHADE, element).as_bytes()).unwrap();
    report
        .findings
        .iter()
        .map(|found| format!("{}: {}", raised(found.diagnostic.code()), found.diagnostic.message()))
        .collect()
}

#[test]
fn stages_are_linked_in_the_order_of_the_files() {
    let scratch = scratch!();
    scratch
        .write("vs.dxil", assembled(VERTEX))
        .write("ps.ll", PIXEL)
        .write("other.ll", edited(PIXEL, "SHADE\"", "TINT\""));
    scratch.run("validate --strict --link vs.dxil ps.ll").succeeds();
    scratch.run("validate vs.dxil other.ll").succeeds();
    assert!(scratch.run("validate --link vs.dxil other.ll").refuses("link.missing").contains("TINT0"));
    scratch.run("validate --link ps.ll vs.dxil").refuses("link.stages");
    scratch.run("validate --link vs.dxil").refuses("usage");
}

#[test]
fn an_input_must_have_the_outputs_place_and_type() {
    assert_eq!(messages(&SHADE.replace("SHADE", "shade")), [""; 0]);
    assert_eq!(
        messages(&SHADE.replace("i32 1, i8 0", "i32 2, i8 0")),
        [
            "link.register: the vertex shader gives SHADE0 in x of register 1, and the pixel shader takes it from x of register 2"
        ]
    );
    assert!(messages(&SHADE.replace("i32 1, i8 1", "i32 1, i8 2"))[0].starts_with("link.register"));
    assert!(messages(&SHADE.replace("i32 1, i8 0", "i32 1, i8 3"))[0].starts_with("link.register"));
    assert!(messages(&SHADE.replace("i8 9", "i8 5"))[0].starts_with("link.type"));
}

#[test]
fn the_rasteriser_makes_up_some_inputs() {
    assert_eq!(messages("!\"SV_IsFrontFace\", i8 5, i8 13, !7, i8 1, i32 1, i8 1, i32 2, i8 0"), [""; 0]);
    assert!(
        messages("!\"SV_ClipDistance\", i8 9, i8 6, !7, i8 2, i32 1, i8 1, i32 2, i8 0")[0].starts_with("link.missing")
    );
}

#[test]
fn a_mesh_shader_takes_the_payload_that_it_is_given() {
    let mesh = include_str!("../../rules/mesh.ll");
    let scratch = scratch!();
    scratch.write("as.ll", include_str!("../../rules/amplification.ll")).write("ms.ll", mesh);
    scratch.run("validate --link as.ll ms.ll").succeeds();
    scratch.write("ms.ll", edited(mesh, "i32 1, i32 2, i32 16}", "i32 1, i32 2, i32 32}"));
    scratch.run("validate --link as.ll ms.ll").refuses("link.property");
}
