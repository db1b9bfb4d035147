//! WGSL, from its text to a container for each entry point.
#![no_main]

use dixel::{Compiler, Language, Options};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

#[rustfmt::skip]
const WORDS: &[&str] = &[
    "bool", "i32", "u32", "f32", "f16", "u64", "vec2", "vec3f", "vec4u", "mat2x3f", "array", "atomic", "ptr", "buffer", "let",
    "var", "const", "override", "private", "workgroup", "storage", "uniform", "return", "break", "continue", "discard", "0",
    "1", "-1", "4u", "4096", "0.5", "1e38", "true", "xy", "(", ")", "()", "[", "]", "{", "}", "<", ">", ",", ";", ".", ":", "=",
    "+=", "++", "&", "*", "<<", "&&", "",
];

fuzz_target!(|input: &[u8]| {
    let text = String::from_utf8_lossy(input);
    let mut options = Options::default();
    options.language = Some(Language::Wgsl);
    options.debug_info = input.len() % 2 == 1;
    options.limits.instructions = 1 << 16;
    options.limits.scalars = 1 << 12;

    let mut compiler = Compiler::new();
    let names = text.split("fn ").skip(1).filter_map(|rest| rest.split('(').next());
    for entry in names.take(4).map(|name| Some(name.to_owned())).chain([None]) {
        options.entry = entry;
        let outcome = compiler.compile(input, &options);
        match &outcome {
            Ok(container) => {
                let report = dixel::validate(container).expect("a container can be read back");
                assert!(report.is_valid(), "{report}");
            }
            Err(error) => assert_ne!(error.code(), "internal", "{error}"),
        }
        assert_eq!(outcome, Compiler::new().compile(input, &options), "what is kept changes nothing");
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, room: usize, seed: u32| {
    dixel_fuzz::change_token(data, size, room, seed, WORDS)
});
