//! Containers and their parts. No reader stops at a wrong digest, so inputs need not be signed.
#![no_main]

use dixel::PartCode;
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

/// How much one change may add to a part.
const GROWTH: usize = 64;
const PROGRAM_HEADER_BYTES: usize = 24;
const WORDS: [u32; 8] = [0, 1, 2, 4, 32, 255, 1 << 31, u32::MAX];

type Parts = Vec<(PartCode, Vec<u8>)>;

fuzz_target!(|input: &[u8]| {
    dixel_fuzz::container(input);
    drop(dixel::dxc::DebugInfo::read(input));
    // A pixel shader, so that the outputs of most stages are compared with something.
    drop(dixel::validate_link(input, include_bytes!("../../../tests/listings/pixel.ll")));
});

// Most bytes are bitcode, and a change of length breaks the frame. So most changes are to one part, which is framed anew.
fuzz_mutator!(|data: &mut [u8], size: usize, room: usize, seed: u32| {
    let mut dice = fastrand::Rng::with_seed(seed.into());
    let parts = dixel::parts(&data[..size]).ok().filter(|_| dice.u8(..8) > 0).unwrap_or_default();
    let parts = parts.iter().map(|part| (part.code, part.data.to_vec())).collect();
    match changed(parts, &mut dice).map(|parts| framed(&parts)).filter(|container| container.len() <= room) {
        Some(container) => {
            data[..container.len()].copy_from_slice(&container);
            container.len()
        }
        None => fuzzer_mutate(data, size, room),
    }
});

fn changed(mut parts: Parts, dice: &mut fastrand::Rng) -> Option<Parts> {
    // A change to the module reaches the most code.
    let program = parts.iter().position(|part| part.0 == PartCode::DXIL).filter(|_| dice.bool());
    let position = program.or(dice.choice(0..parts.len()))?;
    let (code, data) = &mut parts[position];
    let len = data.len();
    let has_bitcode = matches!(*code, PartCode::DXIL | PartCode::ILDB | PartCode::STAT) && len > PROGRAM_HEADER_BYTES;
    match dice.u8(..16) {
        0 => drop(parts.remove(position)),
        // Bitcode does not survive a change of length, and its fields are not bytes.
        1..12 if has_bitcode => data[dice.usize(PROGRAM_HEADER_BYTES..len)] ^= 1 << dice.u8(..8),
        1..6 => *dice.choice(data.as_chunks_mut().0)? = dice.choice(WORDS)?.to_le_bytes(),
        _ => {
            let room = if has_bitcode { len } else { len + GROWTH };
            data.resize(room, 0);
            let len = fuzzer_mutate(data, len, room);
            data.truncate(len);
        }
    }
    Some(parts)
}

fn framed(parts: &Parts) -> Vec<u8> {
    let word = |value: usize| (value as u32).to_le_bytes();
    let start = 32 + 4 * parts.len();
    let mut table = Vec::new();
    let mut body = Vec::new();
    for (code, data) in parts {
        table.extend(word(start + body.len()));
        body.extend([&code.0, &word(data.len()), &data[..]].concat());
    }
    let header = [1, start + body.len(), parts.len()].map(word);
    [b"DXBC", &[0; 16][..], header.as_flattened(), &table, &body].concat()
}
