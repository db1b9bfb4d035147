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
    options.limits.instructions = 1 << 15;
    options.debug_info = input.len() % 2 == 1;
    let profile = [None, None, None, Some("cs_6_0"), Some("cs_6_8"), Some("lib_6_6")][input.len() / 2 % 6];
    options.profile = profile.map(|name| name.parse().unwrap());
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
