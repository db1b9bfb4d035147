//! HLSL, from its tokens to a container. Words anywhere in the input, as in a test's `run:` comment, choose the options.
#![no_main]

use std::io::ErrorKind;

use dixel::{Compiler, HlslVersion, Options, Severity};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

#[rustfmt::skip]
const WORDS: &[&str] = &[
    "bool", "int", "uint2", "half3", "float4", "double", "float2x3", "min16int", "uint64_t", "void", "struct", "static",
    "const", "out", "inout", "precise", "row_major", "groupshared", "0", "1", "-1", "4", "65536", "0.5", "this", "(", ")",
    "[", "]", "[]", "{", "}", "<", ">", ",", ";", ".", "::", "?", ":", "=", "++", "&&", "",
];

fuzz_target!(|input: &[u8]| {
    let text = String::from_utf8_lossy(input);
    let mut options = Options::default();
    let profile = ["cs_6_0", "vs_6_0", "ps_6_0", "cs_6_2"].into_iter().find(|profile| text.contains(profile));
    options.profile = profile.unwrap_or("cs_6_8").parse().ok();
    options.debug_info = text.contains("-Zi");
    options.hlsl.enable_16bit_types = text.contains("-enable-16bit-types");
    options.hlsl.version = if text.contains("2018") { HlslVersion::V2018 } else { HlslVersion::V2021 };
    options.limits.tokens = 1 << 14;
    options.limits.instructions = 1 << 16;
    options.limits.scalars = 1 << 10;

    let mut compiler = Compiler::new();
    let mut compile = || compiler.compile_hlsl(input, &options, |_| Err(ErrorKind::NotFound.into()));
    let (first, again) = (compile(), compile());
    assert_eq!(first.output.is_none(), first.messages.iter().any(|message| message.severity == Severity::Error));
    assert!(first.messages.iter().all(|message| message.diagnostic.code() != "internal"), "{:?}", first.messages);
    if let Some(container) = &first.output {
        let report = dixel::validate(container).expect("a container can be read back");
        assert!(report.is_valid(), "{:?}", report.findings);
    }
    assert_eq!((first.output, first.messages), (again.output, again.messages), "what is kept changes nothing");
});

fuzz_mutator!(|data: &mut [u8], size: usize, room: usize, seed: u32| {
    dixel_fuzz::change_token(data, size, room, seed, WORDS)
});
