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
    drop(job::list::parse(&String::from_utf8_lossy(input).replace('/', "_"), "jobs".as_ref()));
});
