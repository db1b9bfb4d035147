//! Job files. They are parsed but never run, since a job writes files.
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
    let mut parser = job::list::Parser::default();
    let mut claims = support::Claims::default();
    for line in job::list::parse(&input).unwrap_or_default() {
        job::list::claim_possible_inputs(&job::list::possible_words(&line.text), &mut claims);
        let Ok(template) = &line.template else { continue };
        for index in [0, line.jobs() - 1] {
            if let Ok(task) = parser.task(&template.words(template.permutations.get(index))) {
                task.claim_inputs(&mut claims);
                _ = task.claim_outputs(&mut claims);
            }
        }
    }
});
