//! Runs the benchmark again as a new process, for a figure that earlier work in this one would change.

use std::env;
use std::process::Command;

/// What the process prints. The first argument is a section's `CHILD_FLAG`.
pub fn output(arguments: [&str; 3]) -> String {
    let child = Command::new(env::current_exe().unwrap()).args(arguments).output().unwrap();
    assert!(child.status.success(), "{}", String::from_utf8_lossy(&child.stderr));
    String::from_utf8(child.stdout).unwrap()
}
