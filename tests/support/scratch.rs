//! A temporary folder in which a test runs the command.

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub struct Scratch {
    folder: tempfile::TempDir,
    program: PathBuf,
}

/// A new [`Scratch`] for the `dixel` that Cargo has built for this test.
#[macro_export]
macro_rules! scratch {
    () => {
        $crate::Scratch::new(env!("CARGO_BIN_EXE_dixel"))
    };
}

impl Scratch {
    pub fn new(program: impl Into<PathBuf>) -> Self {
        Self { folder: tempfile::tempdir().unwrap(), program: program.into() }
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes a file, and makes the folders on the way to it.
    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    #[track_caller]
    pub fn read(&self, name: impl AsRef<Path>) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    #[track_caller]
    pub fn text(&self, name: impl AsRef<Path>) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The names in the folder, sorted.
    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.folder).unwrap();
        let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().to_string_lossy().into()).collect();
        names.sort();
        names
    }

    /// The command in this folder, with `arguments` split as a shell does.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.current_dir(&self.folder).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR").env_remove("DIXEL_DUMP");
        command.args(shlex::split(arguments).expect("the quotes are balanced"));
        command
    }

    #[track_caller]
    pub fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }

    #[track_caller]
    pub fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Outcome {
        Outcome::with_input(&mut self.command(arguments), input.as_ref())
    }
}

/// A run that has ended with 0 or 1. Any other end fails the test.
pub struct Outcome {
    pub succeeded: bool,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Outcome {
    #[track_caller]
    pub fn of(command: &mut Command) -> Self {
        let Output { status, stdout, stderr } = command.output().unwrap();
        let stderr = String::from_utf8_lossy(&stderr).into_owned();
        assert!(matches!(status.code(), Some(0 | 1)), "{command:?} ended with {status}:\n{stderr}");
        crate::raised::in_messages(&stderr);
        Self { succeeded: status.success(), stdout, stderr }
    }

    #[track_caller]
    pub fn with_input(command: &mut Command, input: &[u8]) -> Self {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input).and_then(|()| file.rewind()).unwrap();
        Self::of(command.stdin(file))
    }

    /// Standard output and then standard error.
    pub fn printed(&self) -> String {
        String::from_utf8_lossy(&self.stdout).into_owned() + &self.stderr
    }

    /// Asserts success, and returns standard output.
    #[track_caller]
    pub fn bytes(self) -> Vec<u8> {
        assert!(self.succeeded, "the command failed:\n{}", self.printed());
        self.stdout
    }

    /// Asserts success, and returns standard output as text.
    #[track_caller]
    pub fn succeeds(self) -> String {
        String::from_utf8(self.bytes()).unwrap()
    }

    /// Asserts a refusal with this code, and returns what was printed.
    #[track_caller]
    pub fn refuses(self, code: &str) -> String {
        let printed = self.printed();
        let is_in_dxc_form = |line: &str| line.contains("error: ") && line.ends_with(&format!(" [{code}]"));
        let has_code = printed.contains(&format!("error[{code}]")) || printed.lines().any(is_in_dxc_form);
        assert!(!self.succeeded && has_code, "expected {code}, got:\n{printed}");
        printed
    }
}
