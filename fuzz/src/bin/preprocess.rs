//! HLSL's preprocessor. A form feed parts the input into files: the main one, and then `1.h`, `2.h` and so on.
#![no_main]

use std::io::ErrorKind;

use dixel::{Compiler, Options, Severity};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let files: Vec<&[u8]> = input.split(|&byte| byte == b'\x0C').collect();
    let read = |path: &str| {
        let number = path.rsplit('/').next().and_then(|name| name.strip_suffix(".h")?.parse::<usize>().ok());
        number.and_then(|number| files.get(number)).map(|file| file.to_vec()).ok_or(ErrorKind::NotFound.into())
    };
    let mut options = Options::default();
    options.limits.tokens = 1 << 14;
    options.hlsl.include_folders.push("include".into());
    options.hlsl.legacy_macro_expansion = input.len() % 4 == 0;

    let mut compiler = Compiler::new();
    let first = compiler.preprocess_hlsl(files[0], &options, read);
    assert_eq!(first.output.is_none(), first.messages.iter().any(|message| message.severity == Severity::Error));
    for location in first.messages.iter().filter_map(|message| message.diagnostic.location()) {
        assert!(location.excerpt.get(location.highlight.clone()).is_some(), "a highlight lies in its excerpt");
    }
    let mut alone = options.clone();
    alone.profile = "rootsig_1_1".parse().ok();
    alone.entry = Some("ROOT".into());
    if let Some(container) = compiler.compile_hlsl(files[0], &alone, read).output {
        dixel::reflect(&container).expect("a root signature can be read back");
    }
    let again = compiler.preprocess_hlsl(files[0], &options, read);
    assert_eq!((first.output, first.messages), (again.output, again.messages), "what is kept changes nothing");
});
