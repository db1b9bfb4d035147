//! LLVM text of both dialects.
#![no_main]

use std::ops::Range;

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

const NUMBERS: [&str; 12] = ["0", "1", "2", "3", "7", "16", "33", "64", "-1", "65536", "2147483648", "4294967295"];
const TYPES: [&str; 10] = ["i1", "i8", "i16", "i32", "i64", "i33", "half", "float", "double", "ptr"];

fuzz_target!(|input: &[u8]| dixel_fuzz::module(input));

// Changing bytes seldom gets past the parser, so most changes are of whole words and lines.
fuzz_mutator!(|data: &mut [u8], size: usize, room: usize, seed: u32| {
    let mut dice = fastrand::Rng::with_seed(seed.into());
    let text = str::from_utf8(&data[..size]).ok().filter(|_| dice.u8(..5) > 0);
    match text.and_then(|text| changed(text, &mut dice)).filter(|text| text.len() <= room) {
        Some(text) => {
            data[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        None => fuzzer_mutate(data, size, room),
    }
});

fn pieces(text: &str, ends: impl Fn(char) -> bool) -> Vec<Range<usize>> {
    let range = |piece: &str| {
        let start = piece.as_ptr().addr() - text.as_ptr().addr();
        start..start + piece.len()
    };
    text.split(ends).filter(|piece| !piece.is_empty()).map(range).collect()
}

fn changed(text: &str, dice: &mut fastrand::Rng) -> Option<String> {
    let with = |range: &Range<usize>, new: &str| [&text[..range.start], new, &text[range.end..]].concat();
    if dice.u8(..4) == 0 {
        let lines = pieces(text, |letter| letter == '\n');
        let line = dice.choice(&lines)?;
        let other = &text[dice.choice(&lines)?.clone()];
        return Some(with(line, dice.choice(["", other, &format!("{}\n{other}", &text[line.clone()])])?));
    }
    let words = pieces(text, |letter| " \n,()[]{}<>=\"*".contains(letter));
    let range = dice.choice(&words)?;
    let word = &text[range.clone()];
    let alike =
        words.iter().map(|other| &text[other.clone()]).filter(|other| other.bytes().next() == word.bytes().next());
    match dice.bool() {
        true if TYPES.contains(&word) => Some(text.replace(word, dice.choice(TYPES)?)),
        true if word.starts_with('%') => Some(with(range, dice.choice(["undef", "poison", "zeroinitializer"])?)),
        _ if word.parse::<i64>().is_ok() => Some(with(range, dice.choice(NUMBERS)?)),
        _ => Some(with(range, dice.choice(alike.collect::<Vec<_>>())?)),
    }
}
