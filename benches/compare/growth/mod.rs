//! How time grows with the size of the input: for each language, with debug info, and for the tools that read the output.
//!
//! Each run is a process of its own. Otherwise only the large input would pay for fresh pages of memory.

mod shapes;

use dixel_testing::{Scratch, scratch};

use self::shapes::{ENTRY_POINTS, SHAPES, Shape};
use crate::measure::{least_of_turns, time};
use crate::report::{Report, cell, row, table};

const SMALL: usize = 1_500;
const LARGE: usize = 10 * SMALL;
const SIZES: [usize; 2] = [SMALL, LARGE];

/// Each reads what those before it have written.
const COMMANDS: [(&str, &str); 6] = [
    ("compile", "compile SOURCE -T PROFILE -o plain"),
    ("-g", "compile SOURCE -T PROFILE -g -o debug"),
    ("link", "link plain -T PROFILE -o linked"),
    ("validate", "validate plain"),
    ("dis", "dis debug -o listing"),
    ("as", "as listing -o assembled"),
];

pub fn of_all(_: &[crate::Shader], _: &mut Report) {
    let title = format!("Times as long for {LARGE} of each thing as for {SMALL}, from start to exit");
    let columns: Vec<_> = ["Thing", "Large, ms"].into_iter().chain(COMMANDS.map(|(name, _)| name)).collect();
    table(&title, &columns);
    for shape in SHAPES {
        let folders = SIZES.map(|size| folder(shape, size));
        let run = |(_, command): (_, &str)| {
            times(&folders, &command.replace("SOURCE", &shape.file()).replace("PROFILE", shape.profile))
        };
        let times = COMMANDS.map(run);
        let growths = times.map(|[small, large]| cell(large / small, 1));
        row([format!("{}: {}", shape.ending, shape.thing), cell(times[0][1], 0)].into_iter().chain(growths));
    }

    let folders = SIZES.map(|size| {
        let job = |number| format!("{} -E e{number} -T cs_6_0 -o {number}\n", ENTRY_POINTS.file());
        let folder = folder(&ENTRY_POINTS, size);
        folder.write("jobs", (0..size).map(job).collect::<String>());
        folder
    });
    let [small, large] = times(&folders, "batch jobs -j 1");
    row(["ll: a job for each entry point".to_owned(), cell(large, 0), cell(large / small, 1)]);
}

fn folder(shape: &Shape, size: usize) -> Scratch {
    let scratch = scratch!();
    scratch.write(shape.file(), shape.source(size));
    scratch
}

fn times(folders: &[Scratch; 2], command: &str) -> [f64; 2] {
    let turn = || folders.each_ref().map(|folder| Some(time(|| folder.run(command).succeeds())));
    least_of_turns(1, turn).map(Option::unwrap)
}
