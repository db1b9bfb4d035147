//! Files that are cut short or damaged.

use dixel::Diagnostic;
use dixel_testing::scratch;

use super::*;

/// The outcome of each function that takes a container.
fn outcomes(container: &[u8]) -> [Result<(), Diagnostic>; 8] {
    let mut options = dixel::AssembleOptions::default();
    options.parts_from = Some(container);
    [
        dixel::disassemble(container).map(drop),
        dixel::reflect(container).map(drop),
        dixel::validate(container).map(drop),
        dixel::validate_link(VERTEX.as_bytes(), container).map(drop),
        dixel::sign(&mut container.to_vec()),
        dixel::remove_part(container, PartCode::HASH).map(drop),
        dixel::add_part(container, PartCode::RTS0, &root_uav(2)).map(drop),
        dixel::assemble(FILL.as_bytes(), &options).map(drop),
    ]
}

fn with_word(container: &[u8], offset: usize, word: u32) -> Vec<u8> {
    [&container[..offset], &word.to_le_bytes(), &container[offset + 4..]].concat()
}

#[test]
fn every_truncation_is_refused() {
    let container = assembled(FILL);
    for length in (4..container.len()).step_by(7) {
        for outcome in outcomes(&container[..length]) {
            assert_eq!(outcome.unwrap_err().code(), "container.truncated", "{length} bytes");
        }
    }
}

#[test]
fn an_error_names_the_part_and_the_offset() {
    let container = dixel::add_part(&assembled(FILL), PartCode::RTS0, &root_uav(2)).unwrap();
    let start = |code| dixel::parts(&container).unwrap().iter().find(|part| part.code == code).unwrap().offset;
    let cases = [
        (20, 2, "container.field", "at byte 20"),
        (28, u32::MAX, "container.truncated", "at byte 32"),
        (32, u32::MAX, "container.truncated", "at byte 4294967295"),
        (32, start(PartCode::DXIL) as u32 - 8, "container.overlap", "at byte"),
        (start(PartCode::PSV0) - 4, u32::MAX, "container.truncated", "the part is PSV0"),
        (start(PartCode::DXIL) + 8, 0, "container.field", "at byte 8 of the part DXIL"),
        (start(PartCode::DXIL) + 20, u32::MAX, "container.truncated", "at byte 24 of the part DXIL"),
        (start(PartCode::RTS0) + 4, u32::MAX, "container.truncated", "of the part RTS0"),
        (start(PartCode::RTS0) + 28, 9, "container.field", "at byte 28 of the part RTS0"),
    ];
    for (offset, word, code, place) in cases {
        let refusal = scratch!().pipe("inspect -", with_word(&container, offset, word)).refuses(code);
        assert!(refusal.contains(place), "{refusal}");
    }
    let error = dixel::disassemble(&with_word(&container, start(PartCode::DXIL) + 20, 100)).unwrap_err();
    assert!(error.notes().iter().any(|note| note.ends_with("of the part DXIL")), "{error}");
}

#[test]
fn no_damage_to_a_part_panics() {
    let mut rng = fastrand::Rng::with_seed(3);
    let containers =
        [FILL, PIXEL, DEBUG].map(|listing| dixel::add_part(&assembled(listing), PartCode::RTS0, &root_uav(2)).unwrap());
    let mut refusals = 0;
    for _ in 0..400 {
        let container = rng.choice(&containers).unwrap();
        let part = rng.choice(dixel::parts(container).unwrap()).unwrap();
        let offset = rng.usize(part.offset - 8..part.offset + part.data.len().min(200)) & !3;
        let word = [0, 1, rng.u32(..64), rng.u32(..), 1 << 31, u32::MAX][rng.usize(..6)];
        refusals += outcomes(&with_word(container, offset, word)).iter().filter(|outcome| outcome.is_err()).count();
    }
    assert!(refusals > 300, "the damage must reach the readers");
}

#[test]
fn a_program_of_todays_llvm_is_named_as_such() {
    let bitcode = include_bytes!("../../files/bitcode/inputs/common.19.bc");
    let header = [0x5_0060, 6, u32::from_le_bytes(*b"DXIL"), 0x100, 16, bitcode.len() as u32];
    let container = framed(&[(PartCode::DXIL, &[&bytes(&header)[..], bitcode].concat())]);
    scratch!().pipe("dis -", container).refuses("container.dialect");
}
