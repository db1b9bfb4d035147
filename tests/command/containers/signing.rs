//! A signature vouches for a shader, so no command signs an invalid one unless it is told to.

use dixel_testing::{Scratch, scratch};

use super::*;

fn with_invalid_shader() -> Scratch {
    let listing = edited(FILL, "shl i32 %id, 2", "udiv i32 %id, 0");
    let mut unsigned = assembled(&listing);
    unsigned[4..20].fill(0);
    let scratch = scratch!();
    scratch.write("bad.ll", listing).write("bad.dxil", unsigned);
    scratch
}

#[test]
fn an_invalid_shader_is_signed_only_if_no_validate_comes_last() {
    let scratch = with_invalid_shader();
    for command in ["as bad.ll", "sign bad.dxil", "parts bad.dxil --remove HASH", "parts bad.dxil --add PRIV=bad.ll"] {
        for flags in ["", "--validate", "--no-validate --validate", "--validate --validate"] {
            let printed = scratch.run(&format!("{command} {flags} -o new")).refuses("validate.refused");
            assert!(printed.contains("error[Instr.NoUDivByZero]"), "{printed}");
        }
        for flags in ["--no-validate", "--validate --no-validate", "--no-validate --no-validate"] {
            assert!(is_signed(&scratch.run(&format!("{command} {flags} -o -")).bytes()));
        }
    }
    assert_eq!(scratch.names(), ["bad.dxil", "bad.ll"]);
}

#[test]
fn an_edit_that_breaks_a_valid_shader_is_refused() {
    let scratch = scratch!();
    scratch.write("a.dxil", assembled(FILL));
    scratch.run("parts a.dxil --remove PSV0").refuses("Container.PartMissing");
    scratch.run("parts a.dxil --remove DXIL").refuses("validate.refused");
    assert_eq!(scratch.read("a.dxil"), assembled(FILL));
}

#[test]
fn bare_bitcode_has_no_signature_and_is_validated_only_on_request() {
    let scratch = with_invalid_shader();
    scratch.run("as bad.ll --emit bitcode").bytes();
    scratch.run("as bad.ll --emit bitcode --validate").refuses("Instr.NoUDivByZero");
}

#[test]
fn fxcs_container_is_signed_with_a_warning_since_it_cannot_be_validated() {
    let scratch = scratch!();
    scratch.write("a.dxbc", framed(&[(PartCode::SHEX, &bytes(&[0x5_0050, 2]))]));
    scratch.run("sign a.dxbc --validate").refuses("container.fxc");
    let outcome = scratch.run("sign a.dxbc -o -");
    assert!(outcome.stderr.contains("warning[validate.skipped]"));
    assert!(is_signed(&outcome.bytes()));
}

#[test]
fn a_wrong_digest_is_invalid_but_a_missing_one_is_not() {
    let scratch = scratch!();
    let mut container = assembled(FILL);
    container[4] ^= 1;
    scratch.pipe("validate -", &container).refuses("risk.digest");
    for unsigned_or_bypass in [0, 1, 2] {
        container[4..20].fill(unsigned_or_bypass);
        let outcome = scratch.pipe("validate -", &container);
        assert!(outcome.succeeded && outcome.stderr.contains("warning[risk.digest]"));
    }
}

#[test]
fn many_files_are_signed_in_place_past_a_faulty_one() {
    let scratch = scratch!();
    let signed = scratch.pipe("compile -", crate::shaders::WGSL).bytes();
    let unsigned = [&signed[..4], &[0; 16], &signed[20..]].concat();
    scratch.write("a", &unsigned).write("bad", "text").write("b", &unsigned);
    scratch.run("sign a b -o c").refuses("usage");
    assert!(scratch.run("sign a bad b").refuses("container.magic").contains("--> bad"));
    assert_eq!([scratch.read("a"), scratch.read("b")], [signed.clone(), signed]);
}
