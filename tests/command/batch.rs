//! `batch`: job files as people write them, and failures among the jobs.

use dixel_testing::scratch;
use serde_json::Value;

use crate::shaders::{FAULTY_WGSL, LLVM, WGSL, as_people_save};

#[test]
fn each_job_gives_what_compile_gives_on_any_number_of_threads() {
    let scratch = scratch!();
    scratch.write("a.wgsl", WGSL).write("b c.ll", LLVM);
    let jobs =
        ["a.wgsl", "'b c.ll'", "a.wgsl -T cs_6_6", "b\\ c.ll -T cs_6_6", "-g a.wgsl", "a.wgsl -T cs_6_2", "a.wgsl"];
    for threads in ["-j 1", "-j 3", ""] {
        let list: String = jobs.iter().enumerate().map(|(index, job)| format!("{job} -o {index}.dxil\n")).collect();
        assert_eq!(scratch.pipe(&format!("batch - {threads}"), list).printed(), "");
        for (index, job) in jobs.iter().enumerate() {
            assert_eq!(scratch.read(format!("{index}.dxil")), scratch.run(&format!("compile {job} -o -")).bytes());
            std::fs::remove_file(scratch.path(format!("{index}.dxil"))).unwrap();
        }
    }
}

#[test]
fn a_job_file_may_be_saved_anywhere() {
    let jobs = "# It's a comment.\n\n  \t\né.wgsl\t-o é.dxil # too\né.wgsl -Fo \"b c\"\n";
    for (form, bytes) in as_people_save(jobs).into_iter().chain([("CR", jobs.replace('\n', "\r").into())]) {
        let scratch = scratch!();
        scratch.write("é.wgsl", WGSL).write("jobs", bytes).run("batch jobs").succeeds();
        assert_eq!(scratch.names(), ["b c", "jobs", "é.dxil", "é.wgsl"], "{form}");
    }
}

#[test]
fn a_job_file_in_another_encoding_is_refused_whole() {
    let jobs = "a.wgsl\na.wgsl -o été.dxil\n";
    let forms: [(Vec<u8>, _); 4] = [
        (jobs.chars().map(|latin_1| latin_1 as u8).collect(), "line 2"),
        (jobs.encode_utf16().flat_map(u16::to_le_bytes).collect(), "line 1"),
        (
            format!("\u{feff}{jobs}").chars().flat_map(|character| u32::from(character).to_le_bytes()).collect(),
            "line 1",
        ),
        ([0xfeff, 0x61, 0xd800, 0x61].into_iter().flat_map(u16::to_le_bytes).collect(), "line 1"),
    ];
    let scratch = scratch!();
    scratch.write("a.wgsl", WGSL);
    for (bytes, line) in forms {
        assert!(scratch.write("jobs", bytes).run("batch jobs").refuses("batch.encoding").contains(line));
        assert_eq!(scratch.names(), ["a.wgsl", "jobs"]);
    }
    scratch.write("jobs", b"a.wgsl # Gr\xf6\xdfe\n").run("batch jobs").succeeds();
}

/// Elsewhere than on Windows, the backslashes are letters of a file's name.
#[test]
fn a_windows_path_keeps_its_backslashes() {
    let scratch = scratch!();
    let path = r"node_modules\@scope\$old\(1)\#2\-a.wgsl";
    scratch.write(path, WGSL).pipe("batch -", format!("{path} -o it\\'s\\ mine\n")).succeeds();
    assert!(scratch.read("it's mine").starts_with(b"DXBC"));
}

#[test]
fn a_batch_goes_on_past_failures_and_reports_them_in_order() {
    let scratch = scratch!();
    let jobs = [
        ("missing.wgsl", "file.read"),
        ("a.wgsl -o first.dxil", ""),
        ("a.wgsl -o ./first.dxil", "file.same-output"),
        ("a.wgsl -o b.wgsl", "file.output-is-input"),
        ("a.wgsl -o jobs", "file.output-is-input"),
        ("a.wgsl -o 'open", "batch.quoting"),
        ("a.wgsl --help", "usage"),
        ("a.wgsl -o x -o y", "usage"),
        ("a.wgsl -o -", "batch.stream"),
        ("a.wgsl -T cs_7_0 -o z", "target.model"),
        ("b.wgsl -o last.dxil", ""),
    ];
    scratch.write("a.wgsl", WGSL).write("b.wgsl", WGSL).write("jobs", jobs.map(|(job, _)| job).join("\n"));
    let outcome = scratch.run("batch jobs -j 4 --message-format json");
    let messages: Vec<Value> = outcome.stderr.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let found = messages.iter().map(|message| (message["location"]["line"].as_u64(), message["code"].as_str()));
    let failing = (1..).zip(jobs).filter(|(_, (_, code))| !code.is_empty());
    assert_eq!(
        found.collect::<Vec<_>>(),
        failing.map(|(line, (_, code))| (Some(line), Some(code))).collect::<Vec<_>>()
    );
    assert!(!outcome.succeeded);
    assert_eq!(scratch.names(), ["a.wgsl", "b.wgsl", "first.dxil", "jobs", "last.dxil"]);
}

#[test]
fn an_error_in_a_shader_names_its_job_too() {
    let printed = scratch!().write("a.wgsl", FAULTY_WGSL).write("jobs", "\na.wgsl\n").run("batch jobs").stderr;
    assert!(printed.contains("--> a.wgsl:2:13") && printed.contains("in the job at jobs:2"), "{printed}");
}

#[cfg(unix)]
#[test]
fn an_interrupt_ends_the_batch_between_two_outputs() {
    use std::io::Write;
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};

    let scratch = scratch!();
    scratch.write("a.wgsl", WGSL).write("jobs", "a.wgsl\nslow.wgsl\na.wgsl -o never.dxil\n");
    assert!(Command::new("mkfifo").arg(scratch.path("slow.wgsl")).status().unwrap().success());
    let batch = scratch.command("batch jobs -j 1").stderr(Stdio::piped()).spawn().unwrap();
    // Opening returns once the second job has started to read.
    let mut slow = std::fs::File::create(scratch.path("slow.wgsl")).unwrap();
    assert!(Command::new("sh").arg("-c").arg(format!("kill -INT {}", batch.id())).status().unwrap().success());
    slow.write_all(WGSL.as_bytes()).unwrap();
    drop(slow);

    let done = batch.wait_with_output().unwrap();
    let stderr = String::from_utf8_lossy(&done.stderr);
    dixel_testing::raised::in_messages(&stderr);
    assert_eq!(stderr.matches("error[interrupted]").count(), 1);
    assert_eq!(done.status.signal(), Some(2));
    assert_eq!(scratch.names(), ["a.dxil", "a.wgsl", "jobs", "slow.wgsl"]);
}
