//! Runs each file in the folders beside this one, and compares the result with its directives and its snapshot.
//!
//! `UPDATE_EXPECT=1` writes the snapshots anew.

mod coverage;

use std::fmt::Write;

use dixel_testing::file_test::{self, FileTest, Run};
use dixel_testing::{Outcome, Scratch, execution, scratch};
use libtest_mimic::{Arguments, Trial};

fn main() {
    let files = file_test::all().into_iter().map(|test| trial(test.name.clone(), move || check(&test)));
    let others = [trial("every_snapshot_has_a_test".into(), coverage::every_snapshot_has_a_test)];
    libtest_mimic::run(&Arguments::from_args(), files.chain(others).collect()).exit();
}

/// A test that fails by panicking, as those of `#[test]` do.
fn trial(name: String, test: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name, || {
        test();
        Ok(())
    })
}

fn check(test: &FileTest) {
    let scratch = scratch!();
    let mut snapshot = String::new();
    for run in test.runs() {
        let outcome = test.execute(&run, &scratch);
        check_messages(&run, &outcome);
        let dumped = run.with("dump").next().map(|_| outcome.stderr.clone());
        if matches!(run.subcommand(), "compile" | "dxc" | "link") {
            check_recompiled(&run, &outcome.stdout);
        }
        let Shown { full, short } = shown(&run, outcome, &scratch);
        let checked = dumped.as_ref().map_or(&full[..], |dumped| last_dump(dumped));
        for directive in run.with("check") {
            assert!(checked.contains(&directive.text), "{}: no `{}` in\n{checked}", run.title(), directive.text);
        }
        for directive in run.with("check-not") {
            assert!(!checked.contains(&directive.text), "{}: `{}` in\n{checked}", run.title(), directive.text);
        }
        if let Err(fault) = execution::check(&run.directives, &full) {
            panic!("{}: {fault}", run.title());
        }
        writeln!(snapshot, "$ {}\n{}\n", run.title(), dumped.unwrap_or(short).trim_end()).unwrap();
    }
    let path = format!("{}.snap", test.path.display());
    expect_test::expect_file![path].assert_eq(&(snapshot.trim_end().to_owned() + "\n"));
}

/// DXIL is an input too, so each container must compile again, and compute the same.
fn check_recompiled(run: &Run, container: &[u8]) {
    if dixel::extract_part(container, dixel::PartCode::DXIL).is_ok() {
        let again = dixel::Compiler::new().compile(container, &dixel::Options::default());
        let again = again.unwrap_or_else(|error| panic!("{}: recompiled:\n{error}", run.title()));
        if run.with("expect").next().is_some() {
            let outcome = execution::check(&run.directives, &dixel::disassemble(&again).unwrap());
            outcome.unwrap_or_else(|fault| panic!("{}: recompiled: {fault}", run.title()));
        }
    }
}

/// The IR after the last step that was dumped, which must have changed it.
fn last_dump(dumped: &str) -> &str {
    let (_, last) = dumped.rsplit_once("; after ").expect("nothing was dumped");
    assert!(last.contains("function"), "the last step has changed nothing:\n{dumped}");
    last
}

/// The run fails if and only if it expects an error, and each expected message is there, at its line.
fn check_messages(run: &Run, outcome: &Outcome) {
    let title = run.title();
    let printed = outcome.printed();
    let said = if outcome.succeeded { &outcome.stderr } else { &printed };
    assert!(outcome.succeeded == run.with("error").next().is_none(), "{title}: the wrong exit status\n{said}");
    for expected in run.with("error").chain(run.with("warning")) {
        let heading = format!("{}[{}]", expected.keyword, expected.text);
        let is_at_line = |after: &str| expected.line.is_none_or(|line| line_of(after) == Some(line));
        let is_there = printed.split(&heading).skip(1).any(is_at_line);
        assert!(is_there, "{title}: no {heading} at line {:?}\n{said}", expected.line);
    }
}

/// The number in the `--> FILE:LINE:COLUMN` under a message's heading.
fn line_of(message: &str) -> Option<usize> {
    message.lines().nth(1)?.rsplit(':').nth(1)?.parse().ok()
}

/// The result of a run, as text.
struct Shown {
    /// What the directives see.
    full: String,
    /// What the snapshot keeps.
    short: String,
}

/// Also validates what `compile` and `link` make, which must not even have a warning.
fn shown(run: &Run, outcome: Outcome, scratch: &Scratch) -> Shown {
    let is_container = outcome.stdout.starts_with(b"DXBC");
    if !is_container && !outcome.stdout.starts_with(b"BC\xC0\xDE") {
        return Shown { full: outcome.printed(), short: outcome.printed() };
    }
    if is_container && dixel::extract_part(&outcome.stdout, dixel::PartCode::DXIL).is_err() {
        let description = scratch.pipe("inspect -", &outcome.stdout).succeeds();
        return Shown { full: description.clone(), short: description };
    }
    if matches!(run.subcommand(), "compile" | "link") {
        let report = dixel::validate(&outcome.stdout).unwrap();
        assert!(report.findings.is_empty(), "{}: the validator finds\n{report}", run.title());
    }
    let listing = dixel::disassemble(&outcome.stdout).unwrap();
    Shown { short: outcome.stderr + &compact(&listing), full: listing }
}

/// Leaves out what most listings share, and of each operation's comment all but its name.
fn compact(listing: &str) -> String {
    const SHARED: [&str; 5] = [";", "target ", "declare ", "attributes ", "%dx.types."];
    let is_label = |line: &str| line.starts_with("; <label>");
    let is_kept =
        |line: &&str| is_label(line) || !line.is_empty() && !SHARED.iter().any(|start| line.starts_with(start));
    let shorten = |line: &str| match line.rsplit_once("  ; ").filter(|(_, comment)| !comment.contains('"')) {
        Some((code, comment)) if line.contains("@dx.op.") => {
            format!("{code}  ; {}\n", comment.split('(').next().unwrap())
        }
        Some((code, comment)) if comment.starts_with("preds") => format!("{}\n", code.trim_end()),
        _ => format!("{line}\n"),
    };
    listing.lines().filter(is_kept).map(shorten).collect()
}
