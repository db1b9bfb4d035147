//! `dixel batch`: many compilations in one process, on every core.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use dixel::Compiler;
use indicatif::ProgressBar;

use crate::job::Task;
use crate::job::list::{self, Line};
use crate::support::table::Interrupted;
use crate::support::{Claims, Dump, InFile, Location, Message, Reporter, Result, files, interrupt};

const EXAMPLES: &str = "\
Examples:
  dixel batch jobs.txt
  ls *.wgsl | dixel batch - -j 4

A job file:
  # Blank lines and comments are skipped.
  blur.wgsl -o blur.dxil
  'my scene.wgsl' -E vs_main -o scene_vs.dxil
  dxc lights.hlsl -P -D COUNT=4 -Fi lights_4.i";

/// Compile many shaders in one process, going on past failures
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A file with the arguments of one `compile` on each line, or `dxc` and its arguments; `-` is standard input
    jobs: PathBuf,

    /// How many jobs run at once [default: the number of cores]
    #[arg(short = 'j', long = "jobs", value_name = "N")]
    threads: Option<NonZeroUsize>,
}

pub fn run(arguments: Arguments, reporter: &Reporter) -> Result<()> {
    let mut claims = Claims::default();
    let mut lines = list::parse(&claims.read(&arguments.jobs)?).in_file(&arguments.jobs)?;
    interrupt::watch();
    let threads = arguments.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let shows_progress = reporter.is_for_a_person() && io::stderr().is_terminal();
    let workers = Workers { threads, shows_progress, dump: Dump::from_environment()? };

    // All HLSL is read first, since only then is it known which files are included and must not be written.
    let hlsl_jobs: Vec<&Task> = lines.iter().flat_map(|line| &line.job).filter(|job| job.is_hlsl()).collect();
    workers.map(&hlsl_jobs, |job, compiler| job.read_ahead(compiler));
    list::refuse_clashes(&mut lines, claims);
    let outcomes = workers.map(&lines, |line, compiler| match &line.job {
        Ok(job) => job.run(compiler),
        Err(message) => vec![message.clone()],
    });

    let interrupted = Message::from(Interrupted {}).code;
    for (line, messages) in lines.iter().zip(outcomes) {
        for message in messages.into_iter().flatten().filter(|message| message.code != interrupted) {
            reporter.report(&at_line(message, &arguments.jobs, line));
        }
    }
    interrupt::check()
}

struct Workers {
    threads: usize,
    shows_progress: bool,
    dump: Dump,
}

impl Workers {
    /// The result of `task` for each item, or `None` for one that an interrupt has kept from running.
    fn map<T: Sync, R: Send + Sync>(
        &self,
        items: &[T],
        task: impl Fn(&T, &mut Compiler) -> R + Sync,
    ) -> Vec<Option<R>> {
        let progress = (self.shows_progress && !items.is_empty()).then(|| ProgressBar::new(items.len() as u64));
        let results: Vec<OnceLock<R>> = items.iter().map(|_| OnceLock::new()).collect();
        let next = AtomicUsize::new(0);
        let work = || {
            let mut compiler = self.dump.compiler();
            while interrupt::check().is_ok() {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(item) = items.get(index) else { break };
                results[index].get_or_init(|| task(item, &mut compiler));
                progress.as_ref().inspect(|bar| bar.inc(1));
            }
        };
        thread::scope(|scope| {
            // The calling thread is one of the workers. If the system has no more threads to give, fewer do the work.
            for _ in 1..self.threads.min(items.len()) {
                if thread::Builder::new().spawn_scoped(scope, work).is_err() {
                    break;
                }
            }
            work();
        });
        progress.inspect(ProgressBar::finish_and_clear);
        results.into_iter().map(OnceLock::into_inner).collect()
    }
}

/// A message about a shader gets a note with the job's line; any other is shown at that line.
fn at_line(mut message: Message, file: &Path, line: &Line) -> Message {
    const MOST_SHOWN: usize = 400;
    if message.file.is_some() {
        message.notes.push(format!("in the job at {}:{}", files::input_name(file), line.number));
    } else {
        let excerpt: String = line.text.chars().take(MOST_SHOWN).collect();
        message.location = Some(Location { line: line.number, column: 1, highlight: 0..excerpt.len(), excerpt });
    }
    message.in_file(file)
}
