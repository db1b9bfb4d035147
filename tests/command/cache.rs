//! `batch --cache`: what makes a job run again, and that nothing else does.

use std::fs;
use std::process::Stdio;

use dixel_testing::{Outcome, Scratch, scratch};

use crate::shaders::WGSL;

const KERNEL: &str = "#include \"n.h\"\nRWBuffer<uint> o; [numthreads(1, 1, 1)] void main() { o[0] = N; }";
const JOB: &str = "k.hlsl -T cs_6_0 -I near -I far -o k.dxil";

fn project(jobs: &str) -> Scratch {
    let scratch = scratch!();
    scratch.write("k.hlsl", KERNEL).write("far/n.h", "#define N 1").write("jobs", jobs);
    scratch
}

fn count_compiled(summary: &str) -> usize {
    summary.split(' ').nth(2).unwrap().parse().unwrap()
}

/// How many jobs a batch compiles. A second one must then compile none.
#[track_caller]
fn compiled(scratch: &Scratch) -> usize {
    let [first, second] = [(); 2].map(|()| count_compiled(&scratch.run("batch jobs --cache deep/cache").succeeds()));
    assert_eq!(second, 0);
    first
}

#[track_caller]
fn assert_fresh(scratch: &Scratch) {
    assert_eq!(scratch.read("k.dxil"), scratch.run(&format!("compile {}", JOB.replace("k.dxil", "-"))).bytes());
}

#[test]
fn the_same_content_leaves_the_output_untouched() {
    let scratch = project(JOB);
    assert_eq!(compiled(&scratch), 1);
    let output = || fs::File::options().write(true).open(scratch.path("k.dxil")).unwrap();
    output().set_modified(std::time::UNIX_EPOCH).unwrap();
    scratch.write("k.hlsl", KERNEL).write("far/n.h", "#define N 1").write("far/other.h", "");
    assert_eq!(compiled(scratch.write("jobs", format!("# Moved.\n  {} # here", JOB.replace("far", "'far'")))), 0);
    assert_eq!(output().metadata().unwrap().modified().unwrap(), std::time::UNIX_EPOCH);
}

#[test]
fn each_change_of_a_file_runs_the_job_again() {
    let changes: [fn(&Scratch); 7] = [
        |_| {},
        |scratch| _ = scratch.write("k.hlsl", KERNEL.replace("o[0]", "o[1]")),
        |scratch| _ = scratch.write("far/n.h", "#define N 2"),
        |scratch| _ = scratch.write("near/n.h", "#define N 3"),
        |scratch| fs::remove_file(scratch.path("near/n.h")).unwrap(),
        |scratch| fs::remove_file(scratch.path("k.dxil")).unwrap(),
        |scratch| _ = scratch.write("k.dxil", scratch.read("k.dxil").into_iter().rev().collect::<Vec<_>>()),
    ];
    for job in [JOB.to_owned(), format!("dxc {}", JOB.replace("-o", "-Fo"))] {
        let scratch = project(&job);
        for (number, change) in changes.iter().enumerate() {
            change(&scratch);
            assert_eq!(compiled(&scratch), 1, "change {number} of {job}");
            assert_fresh(&scratch);
        }
    }
}

#[test]
fn files_that_flags_name_count_too() {
    let jobs =
        "a.wgsl -o plain\na.wgsl --binding-map map -o mapped -MF rule\ndxc k.hlsl -I far @flags -setprivate data -Fo k";
    let scratch = project(jobs);
    let source = "@group(0) @binding(0) var<storage, read_write> o: u32; @compute @workgroup_size(1) fn f() { o = 1; }";
    scratch.write("a.wgsl", source).write("map", "0 0 u1").write("flags", "-T cs_6_0").write("data", "1234");
    assert_eq!(compiled(&scratch), 3);
    for (file, content) in [("map", "0 0 u2"), ("rule", ""), ("flags", "-T cs_6_2"), ("data", "4321")] {
        assert_eq!(compiled(scratch.write(file, content)), 1, "{file}");
    }
    assert_eq!(compiled(scratch.write("a.wgsl", source.replace("o = 1", "o = 2"))), 2);
}

#[test]
fn a_cached_job_shows_its_warnings_and_a_failed_one_runs_again() {
    let scratch = project(&format!("{JOB}\nmissing.wgsl"));
    scratch.write("far/n.h", "#define N 0\n#define N uint2(1, 2)");
    for format in ["human", "json"] {
        let run = || scratch.run(&format!("batch jobs --cache {format} --message-format {format}"));
        let [first, second] = [run(), run()];
        assert!(first.stderr.contains("hlsl.truncation") && first.stderr.contains("file.read"), "{}", first.stderr);
        assert_eq!(first.stderr, second.stderr);
        assert!(first.stdout != second.stdout && !second.succeeded);
    }
}

#[test]
fn what_a_cached_job_includes_is_still_safe_from_other_jobs() {
    let scratch = project(JOB);
    assert_eq!(compiled(&scratch), 1);
    scratch.write("a.wgsl", WGSL).write("jobs", format!("{JOB}\na.wgsl -o far/n.h\na.wgsl -o k.dxil"));
    assert!(scratch.run("batch jobs --cache deep/cache").refuses("file.output-is-input").contains("file.same-output"));
    assert_fresh(&scratch);
}

#[test]
fn a_damaged_cache_costs_only_a_compilation() {
    let damages: [fn(&mut Vec<u8>); 4] =
        [Vec::clear, |bytes| _ = bytes.pop(), |bytes| bytes.fill(0xff), |bytes| bytes[50] ^= 1];
    let scratch = project(JOB);
    assert_eq!(compiled(&scratch), 1);
    let entries = || fs::read_dir(scratch.path("deep/cache")).unwrap().map(|entry| entry.unwrap().path());
    for damage in damages {
        for path in entries().collect::<Vec<_>>() {
            let mut bytes = fs::read(&path).unwrap();
            damage(&mut bytes);
            fs::write(path, bytes).unwrap();
        }
        assert_eq!(compiled(&scratch), 1);
    }
    for path in entries().collect::<Vec<_>>() {
        fs::remove_file(&path).and_then(|()| fs::create_dir(&path)).unwrap();
    }
    let outcome = scratch.write("far/n.h", "#define N 2").run("batch jobs --cache deep/cache");
    assert!(outcome.succeeded && outcome.stderr.starts_with("warning[batch.cache]"), "{}", outcome.stderr);
    assert_fresh(&scratch);
    scratch.run("batch jobs --cache k.hlsl").refuses("file.write");
}

#[test]
fn checkouts_share_a_cache_at_once_and_in_turn() {
    let projects = [project(JOB), project(JOB)];
    projects[1].write("far/n.h", "#define N 2");
    let cache = scratch!();
    let command = |project: &Scratch| {
        let mut command = project.command("batch jobs --cache");
        command.arg(cache.path("")).stdout(Stdio::piped());
        command
    };
    let running = projects.each_ref().map(|project| command(project).spawn().unwrap());
    assert!(running.into_iter().all(|mut batch| batch.wait().unwrap().success()));
    let in_turn = || projects.each_ref().map(|project| count_compiled(&Outcome::of(&mut command(project)).succeeds()));
    in_turn();
    assert_eq!(in_turn(), [0, 0]);
    // The other checkout's receipt knows this output, but not with these sources.
    projects[0].write("k.dxil", projects[1].read("k.dxil"));
    assert_eq!(in_turn(), [1, 0]);
    projects.iter().for_each(assert_fresh);
}

/// The copy is made by a shell, since a program cannot start while a child of this process has it open for writing.
#[cfg(target_os = "linux")]
#[test]
fn the_compiler_is_known_by_its_content() {
    let scratch = project(JOB);
    assert_eq!(compiled(&scratch), 1);
    let after = |step: &str| {
        let script = format!("{step} && ./copy batch jobs --cache deep/cache");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_dixel")]).current_dir(scratch.path(""));
        count_compiled(&Outcome::of(&mut shell).succeeds())
    };
    assert_eq!([after("cp \"$0\" copy"), after("echo >> copy"), after("true")], [0, 1, 0]);
}

#[cfg(unix)]
#[test]
fn a_job_with_a_stream_always_runs() {
    let scratch = project("/dev/stdin -o piped\nk.hlsl -T cs_6_0 -I far -o /dev/null");
    for _ in 0..2 {
        let mut batch = scratch.command("batch jobs --cache cache");
        let (reader, mut writer) = std::io::pipe().unwrap();
        std::io::Write::write_all(&mut writer, WGSL.as_bytes()).unwrap();
        drop(writer);
        assert_eq!(count_compiled(&Outcome::of(batch.stdin(reader)).succeeds()), 2);
    }
}
