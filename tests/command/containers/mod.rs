//! `dis`, `as`, `inspect`, `sign` and `parts`, and what `validate` says of containers.

mod assembling;
mod damage;
mod editing;
mod inspecting;
mod linking;
mod signing;
mod validating;

use dixel::PartCode;

const FILL: &str = include_str!("../../listings/fill.ll");
const VERTEX: &str = include_str!("../../listings/vertex.ll");
const PIXEL: &str = include_str!("../../listings/pixel.ll");
const DEBUG: &str = include_str!("../../listings/debug.ll");

#[track_caller]
fn assembled(listing: &str) -> Vec<u8> {
    dixel::assemble(listing.as_bytes(), &Default::default()).unwrap()
}

#[track_caller]
fn edited(listing: &str, old: &str, new: &str) -> String {
    assert!(listing.contains(old), "the listing lacks `{old}`");
    listing.replace(old, new)
}

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// A root signature of version 1.1 with one root UAV.
fn root_uav(register: u32) -> Vec<u8> {
    bytes(&[2, 1, 24, 0, 48, 0, 4, 0, 36, register, 0, 0])
}

/// An unsigned container of any parts.
fn framed(parts: &[(PartCode, &[u8])]) -> Vec<u8> {
    let mut table = Vec::new();
    let mut body = Vec::new();
    let start = 32 + 4 * parts.len();
    for (code, data) in parts {
        table.push((start + body.len()) as u32);
        body.extend([&code.0, &bytes(&[data.len() as u32])[..], data].concat());
    }
    let header = bytes(&[0, 0, 0, 0, 1, (start + body.len()) as u32, parts.len() as u32]);
    [b"DXBC".into(), header, bytes(&table), body].concat()
}

fn codes(container: &[u8]) -> String {
    dixel::parts(container).unwrap().iter().map(|part| part.code.to_string()).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn part(container: &[u8], code: PartCode) -> &[u8] {
    dixel::extract_part(container, code).unwrap()
}

fn is_signed(container: &[u8]) -> bool {
    dixel::reflect(container).unwrap().digest == dixel::DigestState::Valid
}
