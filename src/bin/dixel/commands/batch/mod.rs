//! `dixel batch`: many compilations in one process, on every core.

mod cache;
mod steps;
mod summary;
mod warnings;
mod workers;

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::thread;

use self::cache::Cache;
use self::steps::{Batch, Order, Outcome, Prepared};
use self::summary::Summary;
use self::workers::Workers;
use crate::job::Tools;
use crate::job::list::{self, Parser};
use crate::support::{Claims, Dump, InFile, Location, Message, Reporter, Result, files, interrupt, json};

const EXAMPLES: &str = "\
Examples:
  dixel batch jobs.txt
  dixel batch jobs.txt --cache .shader-cache
  ls *.wgsl | dixel batch - -j 4

A job file:
  # Blank lines and comments are skipped.
  blur.wgsl -o blur.dxil
  'my scene.wgsl' -E vs_main -o scene_vs.dxil
  dxc lights.hlsl -P -D COUNT=4 -Fi lights_4.i
  # Six jobs:
  k.hlsl -T cs_6_0 -D A={1,2,3} -D B={0,1} -o k{A}_{B}.dxil";

/// Compile many shaders and their permutations in one process, going on past failures
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A file with the arguments of one `compile` on each line, or `dxc` and its arguments; `-` is standard input
    jobs: PathBuf,

    /// How many jobs run at once [default: the number of cores]
    #[arg(short = 'j', long = "jobs", value_name = "N")]
    threads: Option<NonZeroUsize>,

    /// Skip each job whose inputs, flags, compiler and outputs are as this folder records them
    #[arg(long, value_name = "FOLDER")]
    cache: Option<PathBuf>,
}

pub fn run(arguments: Arguments, reporter: &Reporter) -> Result<()> {
    let mut claims = Claims::default();
    let lines = list::parse(&claims.read(&arguments.jobs)?).in_file(&arguments.jobs)?;
    interrupt::watch();
    let threads = arguments.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let workers = Workers { threads, shows_progress: reporter.is_for_a_person() && io::stderr().is_terminal() };
    let dump = Dump::from_environment()?;
    let cache = arguments.cache.as_deref().map(Cache::open).transpose()?;
    let has_lists = lines.iter().flat_map(|line| &line.template).any(|template| template.has_lists());
    let batch = Batch { cache: cache.as_ref(), has_summary: has_lists || cache.is_some() };

    let orders: Vec<_> =
        lines.iter().flat_map(|line| (0..line.jobs()).map(move |index| Order { line, index })).collect();
    let mut jobs = workers.map(
        &orders,
        || (Parser::default(), Tools::new(&dump)),
        |orders, (parser, tools)| batch.prepare(orders, parser, tools),
    );
    interrupt::check()?;
    steps::refuse_clashes(&orders, &mut jobs, claims);
    let ordered: Vec<_> = orders.iter().copied().zip(&jobs).collect();
    let finish = |run: &[(Order, &Prepared)], tools: &mut Tools| {
        let outcomes = batch.finish(run.iter().map(|&(_, job)| job), tools).into_iter().zip(run);
        outcomes.map(|(outcome, &(order, _))| (shown(&outcome, order, &arguments.jobs, reporter), outcome)).collect()
    };
    let (texts, outcomes): (String, Vec<_>) = workers.map(&ordered, || Tools::new(&dump), finish).into_iter().unzip();
    reporter.print(&texts);
    // The process is about to end, and freeing every job would only delay that.
    std::mem::forget(jobs);

    interrupt::check()?;
    let summary = batch.has_summary.then(|| Summary::new(&lines, &outcomes));
    cache.and_then(Cache::warning).inspect(|warning| reporter.report(warning));
    match summary {
        Some(summary) if reporter.is_for_a_person() => files::print(summary),
        Some(summary) => files::print(json::for_terminal(&format!("{}\n", serde_json::json!(summary)))),
        None => Ok(()),
    }
}

/// The messages of one job.
fn shown(outcome: &Outcome, order: Order, file: &Path, reporter: &Reporter) -> String {
    let of_line = order.line.template.iter().flat_map(|template| &template.warnings);
    let is_interrupt = |message: &Message| interrupt::check().is_err_and(|own| own.code == message.code);
    let messages = of_line.chain(&outcome.messages).filter(|message| !is_interrupt(message));
    messages.map(|message| reporter.prepare(&at_line(message.clone(), file, order))).collect()
}

/// A message about a shader gets a note with the job's line; any other is shown at that line.
fn at_line(mut message: Message, file: &Path, order: Order) -> Message {
    const MOST_SHOWN: usize = 400;
    let line = order.line;
    if message.file.is_some() {
        message.notes.push(format!("in the job at {}:{}", files::input_name(file), line.number));
    } else {
        let excerpt: String = line.text.chars().take(MOST_SHOWN).collect();
        message.location = Some(Location { line: line.number, column: 1, highlight: 0..excerpt.len(), excerpt });
    }
    message.notes.extend(order.permutation().map(|permutation| format!("in the permutation {permutation}")));
    message.in_file(file)
}
