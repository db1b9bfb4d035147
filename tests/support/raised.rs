//! A record of the error codes that tests have seen raised, which `tests/raised.rs` compares with all codes.
//!
//! Each test target runs as a process of its own, so each keeps a file, and starts it anew in every run.

use std::env;
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex};

static RECORD: LazyLock<Mutex<File>> = LazyLock::new(|| {
    // Cargo names a test's program `TARGET-HASH`.
    let program = env::current_exe().unwrap();
    let (target, _) = program.file_stem().unwrap().to_str().unwrap().rsplit_once('-').unwrap();
    Mutex::new(File::create(record_of(target)).unwrap())
});

fn record_of(target: &str) -> PathBuf {
    env::current_exe().unwrap().with_file_name(format!("{target}.raised"))
}

/// Records the code of an error or a warning that the library has returned, and passes it on.
pub fn raised(code: &str) -> &str {
    RECORD.lock().unwrap().write_all(format!("{code}\n").as_bytes()).unwrap();
    code
}

/// Records the code of each message in the command's standard error, in any format.
pub fn in_messages(stderr: &str) {
    const BEFORE_A_CODE: [&str; 4] =
        ["error[", "warning[", r#"{"severity":"error","code":""#, r#"{"severity":"warning","code":""#];
    for line in stderr.lines() {
        let rest = BEFORE_A_CODE.iter().find_map(|start| line.strip_prefix(start));
        if let Some((code, _)) = rest.and_then(|rest| rest.split_once([']', '"'])) {
            raised(code);
        } else if let Some((_, code)) = line.strip_suffix(']').and_then(|line| line.rsplit_once(" [")) {
            raised(code);
        }
    }
}

/// The codes that the latest run of a test target has seen; `None` if it has not run.
pub fn by_target(target: &str) -> Option<Vec<String>> {
    Some(fs::read_to_string(record_of(target)).ok()?.lines().map(str::to_owned).collect())
}
