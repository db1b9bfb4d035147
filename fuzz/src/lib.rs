//! What the targets do with an input. Any refusal is fine. A panic is a finding, and so is an output that dixel refuses.

use dixel::{AssembleOptions, Compiler, Options};

/// Follows a module, as text or as bitcode, through everything that takes one.
pub fn module(input: &[u8]) {
    compile(input);
    validate(input);
    if let Ok(bitcode) = dixel::assemble_bitcode(input) {
        list(&bitcode);
        if let Ok(container) = dixel::assemble(input, &AssembleOptions::default()) {
            dixel::reflect(&container).expect("what `as` writes can be read");
        }
    }
}

/// The input's length picks the options, so that a finding needs nothing but its file.
fn compile(input: &[u8]) {
    let mut options = Options::default();
    options.debug_info = input.len() % 2 == 1;
    let profile = [None, None, None, Some("cs_6_0"), Some("cs_6_8"), Some("lib_6_6")][input.len() / 2 % 6];
    options.profile = profile.map(|name| name.parse().unwrap());
    compile_with(input, options);
}

pub fn compile_with(input: &[u8], mut options: Options) {
    options.limits.instructions = 1 << 15;
    let Ok(container) = Compiler::new().compile(input, &options) else { return };
    let report = dixel::validate(&container).expect("what `compile` writes can be read");
    assert!(report.is_valid(), "what `compile` writes is valid:\n{report}");
    list(&container);
}

fn list(own: &[u8]) {
    if let Err(error) = dixel::disassemble(own) {
        assert_eq!(error.code(), "limit", "what dixel writes can be listed:\n{error}");
    }
}

fn validate(input: &[u8]) {
    drop(dixel::validate(input).map(|report| report.to_string()));
}

/// Follows a container through everything that takes one.
pub fn container(input: &[u8]) {
    validate(input);
    compile(input);
    drop(dixel::reflect(input));
    drop(dixel::sign(&mut input.to_vec()));
    let parts = dixel::parts(input).unwrap_or_default();
    if let Some(part) = parts.get(input.len() % parts.len().max(1))
        && let Ok(smaller) = dixel::remove_part(input, part.code)
    {
        drop(dixel::add_part(&smaller, part.code, part.data));
    }
    if let Ok(listing) = dixel::disassemble(input) {
        let mut options = AssembleOptions::default();
        options.parts_from = Some(input);
        drop(dixel::assemble(listing.as_bytes(), &options));
    }
}

/// A mutator for source text. Changing bytes seldom gets past a parser, so most changes put one token in the place of
/// another, which comes from the text or from `words`.
pub fn change_token(data: &mut [u8], size: usize, room: usize, seed: u32, words: &[&str]) -> usize {
    let mut dice = fastrand::Rng::with_seed(seed.into());
    let text = str::from_utf8(&data[..size]).ok().filter(|_| dice.u8(..5) > 0);
    match text.and_then(|text| changed(text, words, &mut dice)).filter(|text| text.len() <= room) {
        Some(text) => {
            data[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(data, size, room),
    }
}

fn changed(text: &str, words: &[&str], dice: &mut fastrand::Rng) -> Option<String> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let mut tokens: Vec<&[u8]> = text.as_bytes().chunk_by(|one, next| is_word(one) && is_word(next)).collect();
    let place = dice.choice((0..tokens.len()).filter(|&place| tokens[place] != b" ").collect::<Vec<_>>())?;
    let alike: Vec<_> =
        tokens.iter().copied().filter(|other| is_word(&other[0]) == is_word(&tokens[place][0])).collect();
    tokens[place] = if dice.bool() { dice.choice(words)?.as_bytes() } else { dice.choice(alike)? };
    String::from_utf8(tokens.concat()).ok()
}
