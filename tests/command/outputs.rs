//! An output is written whole or not at all, wherever it goes.

use dixel_testing::scratch;

use crate::shaders::{FAULTY_WGSL, WGSL};

#[test]
fn a_refusal_leaves_an_earlier_output_and_a_success_replaces_it() {
    let scratch = scratch!();
    scratch.write("a.wgsl", FAULTY_WGSL).write("a.dxil", "earlier");
    assert!(!scratch.run("compile a.wgsl").succeeded);
    assert_eq!(scratch.text("a.dxil"), "earlier");
    scratch.write("a.wgsl", WGSL).run("compile a.wgsl").succeeds();
    assert!(scratch.read("a.dxil").starts_with(b"DXBC"));
    assert_eq!(scratch.names(), ["a.dxil", "a.wgsl"]);
}

#[test]
fn missing_files_and_folders_are_named() {
    let scratch = scratch!();
    scratch.write("folder/a.wgsl", WGSL);
    assert!(scratch.run("compile none.wgsl").refuses("file.read").contains("none.wgsl"));
    scratch.run("compile folder -o a.dxil").refuses("file.read");
    assert!(scratch.run("compile folder/a.wgsl -o none/a.dxil").refuses("file.write").contains("none/a.dxil"));
    scratch.run("compile folder/a.wgsl -o folder").refuses("file.write");
    assert_eq!(scratch.names(), ["folder"]);
}

#[test]
fn an_output_replaces_neither_an_input_nor_another_output() {
    let scratch = scratch!();
    scratch.write("folder/a.wgsl", WGSL);
    scratch.run("compile folder/a.wgsl -o ./folder/../folder/a.wgsl").refuses("file.output-is-input");
    scratch.run("compile folder/a.wgsl -MF folder/a.wgsl").refuses("file.output-is-input");
    scratch.run("compile folder/a.wgsl -o a -Fd ./a").refuses("file.same-output");
    assert_eq!(scratch.text("folder/a.wgsl"), WGSL);
}

#[test]
fn a_job_that_fails_replaces_none_of_its_outputs() {
    let scratch = scratch!();
    scratch.write("a.wgsl", WGSL).write("folder/file", "").write("old", "earlier");
    let modified = |name| scratch.path(name).metadata().unwrap().modified().unwrap();
    // The last is too long for a name, which shows only after the other outputs have got theirs.
    for unwritable in ["none/a", "folder", &"n".repeat(300)] {
        for flags in ["-Fd old -MF new -o", "-Fd new -MF old -o", "-o old -Fd new -MF", "-o new -MF old -Fd"] {
            let before = modified("old");
            scratch.run(&format!("compile a.wgsl {flags} {unwritable}")).refuses("file.write");
            assert_eq!(scratch.names(), ["a.wgsl", "folder", "old"], "{flags} {unwritable}");
            assert_eq!(scratch.text("old"), "earlier");
            assert_eq!(modified("old"), before);
        }
    }
    scratch.run("compile a.wgsl -Fd old -MF rule -o new").succeeds();
    assert_eq!(scratch.names(), ["a.wgsl", "folder", "new", "old", "rule"]);
}

#[test]
#[cfg(windows)]
fn nul_is_a_device() {
    let scratch = scratch!();
    scratch.write("a.wgsl", WGSL).run("compile a.wgsl -o NUL -MF nul").succeeds();
    assert_eq!(scratch.names(), ["a.wgsl"]);
}

#[cfg(target_os = "linux")]
mod linux {
    use std::ffi::OsStr;
    use std::fs;
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
    use std::process::{Command, Stdio};

    use dixel_testing::{Outcome, Scratch, scratch};

    use crate::shaders::WGSL;

    fn with_shader() -> Scratch {
        let scratch = scratch!();
        scratch.write("a.wgsl", WGSL);
        scratch
    }

    /// Runs a shell script, in which `$0` is the command.
    fn shell(scratch: &Scratch, script: &str) -> Outcome {
        Outcome::of(Command::new("sh").args(["-c", script, env!("CARGO_BIN_EXE_dixel")]).current_dir(scratch.path("")))
    }

    #[test]
    fn a_device_is_written_to_and_not_replaced() {
        let scratch = with_shader();
        scratch.run("compile a.wgsl -o /dev/null -MF /dev/null").succeeds();
        assert!(fs::metadata("/dev/null").unwrap().file_type().is_char_device());
        assert!(scratch.run("compile a.wgsl -o /dev/stdout").bytes().starts_with(b"DXBC"));
        assert!(scratch.run("compile a.wgsl -o /dev/full").refuses("file.write").contains("No space"));
    }

    #[test]
    fn a_descriptor_keeps_what_it_holds() {
        let scratch = with_shader();
        let listing = scratch.run("compile a.wgsl --emit listing").succeeds();
        symlink("/dev/stdout", scratch.path("link")).unwrap();
        for name in ["/dev/stdout", "/dev/stderr", "/dev/fd/1", "/proc/self/fd/1", "link"] {
            let steps = format!("echo before; \"$0\" compile a.wgsl --emit listing -o {name}; echo after");
            shell(&scratch, &format!("({steps}) >log 2>&1")).succeeds();
            assert_eq!(scratch.text("log"), format!("before\n{listing}after\n"), "{name}");
        }
        shell(&scratch, "echo before >log; \"$0\" compile a.wgsl --emit listing -o /dev/fd/3 3>>log").succeeds();
        assert_eq!(scratch.text("log"), format!("before\n{listing}"));
    }

    #[test]
    fn an_input_is_not_written_through_a_descriptor() {
        let scratch = with_shader();
        scratch.run("compile a.wgsl").succeeds();
        shell(&scratch, "\"$0\" compile a.wgsl -o /dev/stdout >>a.wgsl").refuses("file.output-is-input");
        shell(&scratch, "\"$0\" compile /dev/stdin -o a.wgsl <a.wgsl").refuses("file.output-is-input");
        shell(&scratch, "\"$0\" sign /dev/stdin <a.dxil").refuses("file.output-is-input");
    }

    #[test]
    fn a_device_that_fails_keeps_the_files_from_being_replaced() {
        let scratch = with_shader();
        scratch.write("a.d", "earlier").run("compile a.wgsl -MF a.d -o /dev/full").refuses("file.write");
        assert_eq!(scratch.text("a.d"), "earlier");
    }

    #[test]
    fn a_write_that_fails_halfway_leaves_the_earlier_file() {
        let scratch = with_shader();
        scratch.write("a.dxil", "earlier");
        for output in ["a.dxil", "new.dxil"] {
            shell(&scratch, &format!("trap '' XFSZ; ulimit -f 1; \"$0\" compile a.wgsl -o {output}"))
                .refuses("file.write");
        }
        assert_eq!(scratch.text("a.dxil"), "earlier");
        assert_eq!(scratch.names(), ["a.dxil", "a.wgsl"]);
    }

    #[test]
    fn a_link_stays_and_its_target_is_made_or_replaced() {
        let scratch = with_shader();
        scratch.write("folder/old", "earlier");
        for target in ["old", "new"] {
            let link = format!("folder/to-{target}");
            symlink(target, scratch.path(&link)).unwrap();
            scratch.run(&format!("compile a.wgsl -o {link}")).succeeds();
            assert!(scratch.path(link).is_symlink() && scratch.read(format!("folder/{target}")).starts_with(b"DXBC"));
        }
    }

    #[test]
    fn links_to_the_input_and_cycles_of_links_are_refused() {
        let scratch = with_shader();
        symlink("a.wgsl", scratch.path("link")).unwrap();
        symlink("cycle", scratch.path("cycle")).unwrap();
        scratch.run("compile a.wgsl -o link").refuses("file.output-is-input");
        scratch.run("compile link -o a.wgsl").refuses("file.output-is-input");
        scratch.run("compile a.wgsl -o cycle").refuses("file.write");
    }

    #[test]
    fn permissions_follow_the_umask_or_the_file_that_is_replaced() {
        let scratch = with_shader();
        shell(&scratch, "umask 027; \"$0\" compile a.wgsl").succeeds();
        let mode = || fs::metadata(scratch.path("a.dxil")).unwrap().permissions().mode() & 0o777;
        assert_eq!(mode(), 0o640);
        shell(&scratch, "umask 022; \"$0\" sign a.dxil").succeeds();
        assert_eq!(mode(), 0o640);
    }

    #[test]
    fn a_name_need_not_be_unicode() {
        let scratch = scratch!();
        let name = OsStr::from_bytes(b"\xff.wgsl");
        Outcome::of(scratch.write(name, WGSL).command("compile").arg(name)).succeeds();
        assert!(scratch.read(OsStr::from_bytes(b"\xff.dxil")).starts_with(b"DXBC"));
    }

    #[test]
    fn a_closed_pipe_is_no_error() {
        for arguments in ["compile a.wgsl -o -", "explain", "completions bash", "--help"] {
            let (reader, writer) = std::io::pipe().unwrap();
            drop(reader);
            let outcome = Outcome::of(with_shader().command(arguments).stdout(Stdio::from(writer)));
            assert!(outcome.succeeded && outcome.stderr.is_empty(), "{arguments}: {}", outcome.stderr);
        }
    }

    #[test]
    fn a_container_is_not_written_to_a_terminal() {
        let terminal = fs::File::options().write(true).open("/dev/ptmx").unwrap();
        Outcome::of(with_shader().command("compile a.wgsl -o -").stdout(terminal)).refuses("file.terminal");
    }
}
