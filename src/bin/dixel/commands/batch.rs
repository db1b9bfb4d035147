//! `dixel batch`: many compilations in one process, on every core.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use dixel::Compiler;
use indicatif::ProgressBar;

use crate::job::list::{self, Line};
use crate::support::table::Interrupted;
use crate::support::{Message, Place, Reporter, Result, files, interrupt};

const EXAMPLES: &str = "\
Examples:
  dixel batch jobs.txt
  ls *.wgsl | dixel batch - -j 4

A job file:
  # Blank lines and comments are skipped.
  blur.wgsl -o blur.dxil
  'my scene.wgsl' -E vs_main -o scene_vs.dxil";

/// Compile many shaders in one process, going on past failures
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A file with the arguments of one `compile` on each line; `-` is standard input
    jobs: PathBuf,

    /// How many jobs run at once [default: the number of cores]
    #[arg(short = 'j', long = "jobs", value_name = "N")]
    threads: Option<NonZeroUsize>,
}

pub fn run(arguments: Arguments, reporter: &Reporter) -> Result<()> {
    let text = files::read_text(&arguments.jobs)?;
    interrupt::watch();
    let lines = list::parse(&text, &arguments.jobs);
    let threads = arguments.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let shows_progress = reporter.is_for_a_person() && io::stderr().is_terminal();
    let progress = shows_progress.then(|| ProgressBar::new(lines.len() as u64));
    let outcomes = run_all(&lines, threads.min(lines.len()), progress.as_ref());
    progress.iter().for_each(ProgressBar::finish_and_clear);

    let interrupted = Message::from(Interrupted {}).code;
    for (line, messages) in lines.iter().zip(outcomes) {
        for message in messages.into_inner().into_iter().flatten().filter(|message| message.code != interrupted) {
            reporter.report(&at_line(message, &arguments.jobs, line));
        }
    }
    interrupt::check()
}

/// The messages of each job that was run. The calling thread is one of the workers.
fn run_all(lines: &[Line], threads: usize, progress: Option<&ProgressBar>) -> Vec<OnceLock<Vec<Message>>> {
    let outcomes = vec![OnceLock::new(); lines.len()];
    let next = AtomicUsize::new(0);
    let work = || {
        let mut compiler = Compiler::new();
        while interrupt::check().is_ok() {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(line) = lines.get(index) else { break };
            outcomes[index].get_or_init(|| match &line.job {
                Ok(job) => job.run(&mut compiler),
                Err(message) => vec![message.clone()],
            });
            progress.inspect(|bar| bar.inc(1));
        }
    };
    thread::scope(|scope| {
        // If the system has no more threads to give, the others do the work.
        let _ = (1..threads).try_for_each(|_| thread::Builder::new().spawn_scoped(scope, work).map(drop));
        work();
    });
    outcomes
}

/// A message about a shader gets a note with the job's line; any other is shown at that line.
fn at_line(mut message: Message, file: &Path, line: &Line) -> Message {
    if message.file.is_some() {
        message.notes.push(format!("in the job at {}:{}", files::input_name(file), line.number));
    } else {
        let excerpt: String = line.text.chars().take(400).collect();
        message.location = Some(Place { line: line.number, column: 1, highlight: 0..excerpt.len(), excerpt });
    }
    message.in_file(file)
}
