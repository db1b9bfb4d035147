//! Job files. They are parsed but never run, since a job writes files and can start Clang.
#![no_main]

#[path = "../../../src/bin/dixel/job/mod.rs"]
#[expect(dead_code, reason = "only the parser is called")]
mod job;
#[path = "../../../src/bin/dixel/support/mod.rs"]
#[expect(dead_code, unused_imports, reason = "only the parser is called")]
mod support;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // The parser looks at the files that a line names. Without slashes they are in the empty folder of the run.
    let input: Vec<u8> = input.iter().map(|&byte| if byte == b'/' { b'_' } else { byte }).collect();
    if let Ok(mut lines) = job::list::parse(&input) {
        job::list::refuse_clashes(&mut lines, support::Claims::default());
    }
});
