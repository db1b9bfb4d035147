//! The rules `Container.*`, and the warnings about parts.

use dixel_testing::raised;

use super::assembling::with_root_signature;
use super::*;

/// The codes of the findings.
#[track_caller]
fn findings(input: &[u8]) -> Vec<&'static str> {
    dixel::validate(input).unwrap().findings.iter().map(|finding| raised(finding.diagnostic.code())).collect()
}

/// A signed copy, with the parts changed and nothing checked.
fn changed(container: &[u8], change: impl FnOnce(&mut Vec<(PartCode, Vec<u8>)>)) -> Vec<u8> {
    let mut parts = dixel::parts(container).unwrap().iter().map(|part| (part.code, part.data.to_vec())).collect();
    change(&mut parts);
    let mut container = framed(&parts.iter().map(|(code, data)| (*code, &data[..])).collect::<Vec<_>>());
    dixel::sign(&mut container).unwrap();
    container
}

fn with_part(container: &[u8], code: PartCode, data: &[u8]) -> Vec<u8> {
    changed(container, |parts| {
        parts.retain(|part| part.0 != code);
        parts.push((code, data.to_vec()));
    })
}

fn with_byte_flipped(container: &[u8], code: PartCode, offset: usize) -> Vec<u8> {
    let mut data = part(container, code).to_vec();
    data[offset] ^= 1;
    with_part(container, code, &data)
}

fn for_validator(minor: u32) -> Vec<u8> {
    assembled(&edited(VERTEX, "!{i32 1, i32 8}", &format!("!{{i32 1, i32 {minor}}}")))
}

#[test]
fn parts_may_stand_in_any_order_but_only_once() {
    let container = assembled(VERTEX);
    assert_eq!(findings(&changed(&container, |parts| parts.reverse())), [""; 0]);
    assert_eq!(findings(&changed(&container, |parts| parts.push(parts[0].clone()))), ["Container.PartRepeated"]);
}

#[test]
fn parts_leave_no_gaps() {
    let mut container = assembled(VERTEX);
    container[32..40].rotate_left(4);
    dixel::sign(&mut container).unwrap();
    assert_eq!(findings(&container), ["Container.PartInvalid"]);
}

#[test]
fn what_the_runtime_reads_is_required_and_must_match() {
    let container = assembled(VERTEX);
    for code in [PartCode::SFI0, PartCode::ISG1, PartCode::OSG1, PartCode::PSV0] {
        assert_eq!(findings(&dixel::remove_part(&container, code).unwrap()), ["Container.PartMissing"], "{code}");
        for offset in 0..part(&container, code).len() {
            assert_eq!(
                findings(&with_byte_flipped(&container, code, offset)),
                ["Container.PartMatches"],
                "{code} {offset}"
            );
        }
    }
}

#[test]
fn a_mismatch_says_where() {
    let message = |code, offset| {
        let report = dixel::validate(&with_byte_flipped(&assembled(FILL), code, offset)).unwrap();
        report.findings[0].diagnostic.message().to_owned()
    };
    assert!(message(PartCode::SFI0, 1).ends_with("at byte 1, which is 0x01 and not 0x00"));
    assert!(message(PartCode::PSV0, 72).ends_with("in its bindings"));
}

#[test]
fn only_parts_of_the_shaders_kind_are_allowed() {
    let container = assembled(VERTEX);
    for code in [PartCode::RDAT, PartCode::VERS, PartCode::HASH, PartCode::SRCI, PartCode(*b"MINE")] {
        assert_eq!(findings(&with_part(&container, code, &[0; 16])), ["Container.PartInvalid"], "{code}");
    }
    assert_eq!(findings(&with_part(&container, PartCode::PSG1, &bytes(&[0, 8]))), ["Container.PartMatches"]);
    assert_eq!(findings(&with_part(&container, PartCode::PRIV, b"anything")), [""; 0]);
}

#[test]
fn the_root_signature_is_checked_wherever_it_stands() {
    const INCOMPATIBLE: &[&str] = &["Container.RootSignatureIncompatible"];
    let errors =
        |input: &[u8]| findings(input).into_iter().filter(|code| !code.starts_with("risk.")).collect::<Vec<_>>();
    for (signature, expected) in [(root_uav(2), &[][..]), (root_uav(3), INCOMPATIBLE), (bytes(&[2, 9]), INCOMPATIBLE)] {
        assert_eq!(errors(&with_part(&assembled(FILL), PartCode::RTS0, &signature)), expected);
        assert_eq!(errors(with_root_signature(FILL, &signature).as_bytes()), expected);
    }
    assert_eq!(errors(&framed(&[(PartCode::RTS0, &root_uav(3))])), [""; 0]);
    assert_eq!(errors(&framed(&[(PartCode::RTS0, &bytes(&[2, 0, 24, 0, 24, 0x1000]))])), INCOMPATIBLE);
}

#[test]
fn from_1_9_the_strings_of_the_pipeline_state_may_stand_in_any_order() {
    const ENTRY_NAME: usize = 52;
    const STRINGS: usize = 64;
    let reordered = |minor, strings: &[u8; 24], [entry, distance, shade]: [u8; 3]| {
        let container = for_validator(minor);
        let mut state = part(&container, PartCode::PSV0).to_vec();
        assert_eq!(&state[STRINGS..][..24], b"\0DISTANCE\0SHADE\0vertex\0\0");
        state[STRINGS..][..24].copy_from_slice(strings);
        let elements = STRINGS + 24 + 12;
        (state[ENTRY_NAME], state[elements], state[elements + 32]) = (entry, distance, shade);
        findings(&with_part(&container, PartCode::PSV0, &state))
    };
    assert_eq!(reordered(9, b"\0vertex\0SHADE\0DISTANCE\0\0", [1, 14, 8]), [""; 0]);
    assert_eq!(reordered(8, b"\0vertex\0SHADE\0DISTANCE\0\0", [1, 14, 8]), ["Container.PartMatches"]);
    assert_eq!(reordered(9, b"\0vertex\0SHADE\0DISTANCE\0\0", [1, 8, 14]), ["Container.PartMatches"]);
    assert_eq!(reordered(9, b"\0vertex\0SHADE\0DISTANCE\0x", [1, 14, 8]), ["Container.PartMatches"]);
}

#[test]
fn what_microsofts_validator_lets_through_is_a_warning() {
    let container = assembled(VERTEX);
    let old = for_validator(7);
    let mut unsigned = container.clone();
    unsigned[4..20].fill(0);
    let cases = [
        (unsigned, "risk.digest"),
        (with_byte_flipped(&container, PartCode::DXIL, 0), "risk.header"),
        (with_byte_flipped(&container, PartCode::DXIL, 2), "risk.header"),
        (with_byte_flipped(&container, PartCode::DXIL, 12), "risk.header"),
        (with_byte_flipped(&container, PartCode::HASH, 4), "risk.hash"),
        (with_part(&container, PartCode::PSV0, part(&old, PartCode::PSV0)), "risk.pipeline-state"),
        (with_part(&container, PartCode::STAT, b"junk"), "risk.reflection"),
    ];
    for (container, code) in cases {
        assert_eq!(findings(&container), [code]);
        assert!(dixel::validate(&container).unwrap().is_valid());
    }
    assert_eq!(findings(&with_part(&old, PartCode::PSV0, part(&container, PartCode::PSV0))), ["Container.PartMatches"]);
}
