//! `batch --cache`: a first run that fills the cache, and a second that finds nothing to do.
//!
//! `DIXEL_JOBS=FILE` adds a row for that job file, which runs in its own folder and writes its outputs where it says.

use std::path::{self, Path, PathBuf};
use std::{env, fs};

use dixel_testing::{Outcome, scratch};

use crate::command::write_permutations;
use crate::measure::{TURNS, least_of_turns, time_with};
use crate::report::{Report, cell, row, table};

pub fn second_run(_: &[crate::Shader], _: &mut Report) {
    table(
        "`batch --cache -j 1`, from start to exit",
        &["Jobs", "First run, ms", "Second run, ms", "Second over first"],
    );
    let own = scratch!();
    write_permutations(&own);
    measure("HLSL permutations", &own.path("jobs"));
    if let Some(file) = env::var_os("DIXEL_JOBS").map(PathBuf::from) {
        measure(&file.file_name().unwrap().to_string_lossy(), &path::absolute(&file).unwrap());
    }
}

fn measure(name: &str, jobs: &Path) {
    let scratch = scratch!();
    let cache = scratch.path("cache");
    // The summary starts as `6 jobs: 6 compiled, 0 cached`.
    let run = |expected: &str| {
        let mut command = scratch.command("batch -j 1 --cache");
        let summary = Outcome::of(command.args([&cache, jobs]).current_dir(jobs.parent().unwrap())).succeeds();
        assert!(summary.contains(expected), "{summary}");
        summary
    };
    let turn = || {
        let first = time_with(|| _ = fs::remove_dir_all(&cache), |()| run(", 0 cached"));
        [Some(first), Some(time_with(|| (), |()| run(": 0 compiled")))]
    };
    let [first, second] = least_of_turns(TURNS / 3, turn).map(Option::unwrap);
    let count = run("").split(' ').next().unwrap().to_owned();
    row([format!("{name}, {count} jobs"), cell(first, 0), cell(second, 1), cell(second / first, 3)]);
}
