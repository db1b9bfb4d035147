//! The steps of one job in a batch: it is prepared, claims its files, and is finished.
//!
//! All jobs take a step before any takes the next. Only once all HLSL is compiled is it known which files are included, and
//! so must not be written. The first and the last step run on all threads.
//!
//! A thread reads the files of a run of jobs, then compiles them all, and then writes them all. The kernel's code and the
//! compiler's do not fit into a core's cache together, so taking turns for each job would cost a tenth more.

use std::borrow::Cow;

use dixel::batch::{Digest, Permutation};

use super::cache::{Cache, Hit, Key};
use crate::job::disk::{Disk, Fetched, Log};
use crate::job::list::{self, Line, Parser};
use crate::job::{Task, Tools};
use crate::support::{Claims, Message, Result, interrupt};

/// One of the jobs that a line stands for.
#[derive(Clone, Copy)]
pub struct Order<'a> {
    pub line: &'a Line,
    pub index: usize,
}

pub enum Prepared {
    Refused(Message),
    Cached(Task, Hit),
    Pending(Pending),
}

pub struct Pending {
    task: Task,
    key: Option<Key>,
    log: Log,
}

impl Prepared {
    fn pending(&mut self) -> Option<&mut Pending> {
        if let Self::Pending(job) = self { Some(job) } else { None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Compiled,
    Cached,
    Failed,
}

pub struct Outcome {
    pub end: End,
    pub messages: Vec<Message>,
    /// Known only if the batch has a summary.
    pub main_output: Option<Digest>,
}

impl Outcome {
    fn failed(messages: Vec<Message>) -> Self {
        Self { end: End::Failed, messages, main_output: None }
    }
}

/// What all jobs of a batch have in common.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    pub cache: Option<&'a Cache>,
    pub has_summary: bool,
}

impl<'a> Order<'a> {
    /// `None` on a line without lists.
    pub fn permutation(self) -> Option<Permutation<'a>> {
        self.line.template.as_ref().ok().filter(|template| template.has_lists())?.permutations.get(self.index)
    }

    fn words(self) -> Result<Cow<'a, [String]>> {
        Ok(self.line.template.as_ref().map_err(Message::clone)?.words(self.permutation()))
    }
}

impl Batch<'_> {
    /// Reads the jobs' words, asks the cache, and compiles HLSL into memory.
    pub fn prepare(self, orders: &[Order], parser: &mut Parser, tools: &mut Tools) -> Vec<Prepared> {
        let parse = |&order| self.parse(order, parser, &mut tools.disk).unwrap_or_else(Prepared::Refused);
        let mut jobs: Vec<_> = orders.iter().map(parse).collect();
        let mut hlsl: Vec<_> = jobs.iter_mut().filter_map(Prepared::pending).filter(|job| job.task.is_hlsl()).collect();
        let sources = fetch(hlsl.iter_mut().map(|job| (&job.task, &mut job.log)), tools);
        for (job, source) in hlsl.iter_mut().zip(sources).take_while(|_| interrupt::check().is_ok()) {
            tools.logging(&mut job.log, |tools| job.task.read_ahead(source, tools));
        }
        hlsl.iter().for_each(|job| job.task.find_outputs());
        jobs
    }

    fn parse(self, order: Order, parser: &mut Parser, disk: &mut Disk) -> Result<Prepared> {
        let words = order.words()?;
        let task = parser.task(&words)?;
        let key = self.cache.map(|cache| cache.key(&words, &task));
        if let Some(hit) = self.cache.zip(key.as_ref()).and_then(|(cache, key)| cache.find(key, disk)) {
            return Ok(Prepared::Cached(task, hit));
        }
        let inputs = key.is_some().then(Vec::new);
        let log = Log { inputs, outputs: self.has_summary.then(Vec::new), has_stream: false };
        Ok(Prepared::Pending(Pending { task, key, log }))
    }

    /// Compiles what is not HLSL, and writes the outputs.
    pub fn finish<'j>(self, jobs: impl Iterator<Item = &'j Prepared> + Clone, tools: &mut Tools) -> Vec<Outcome> {
        let pending = jobs.clone().filter_map(|job| if let Prepared::Pending(job) = job { Some(job) } else { None });
        let mut pending: Vec<_> = pending.map(|job| (&job.task, job.log.clone())).collect();
        let sources = fetch(pending.iter_mut().map(|(task, log)| (*task, log)), tools);
        let compile = |((task, log), source): (&mut (&Task, Log), _)| {
            interrupt::check().and_then(|()| tools.logging(log, |tools| task.compile(source, tools)))
        };
        let compiled: Vec<_> = pending.iter_mut().zip(sources).map(compile).collect();
        let mut compiled = pending.into_iter().map(|(_, log)| log).zip(compiled);
        let outcome = |job: &Prepared| match job {
            Prepared::Refused(error) => Some(Outcome::failed(vec![error.clone()])),
            Prepared::Cached(_, hit) => {
                Some(Outcome { end: End::Cached, messages: hit.warnings.clone(), main_output: hit.main_output })
            }
            Prepared::Pending(job) => compiled.next().map(|(log, container)| self.write(job, log, container, tools)),
        };
        jobs.filter_map(outcome).collect()
    }

    fn write(self, job: &Pending, mut log: Log, container: Result<Option<Vec<u8>>>, tools: &mut Tools) -> Outcome {
        let messages = tools.logging(&mut log, |tools| job.task.write(container, &mut tools.disk));
        if messages.iter().any(Message::is_error) {
            return Outcome::failed(messages);
        }
        if let Some((cache, key)) = self.cache.zip(job.key.as_ref()) {
            cache.keep(key, &log, &messages);
        }
        let main_output = log.outputs.iter().flatten().last().map(|&(_, digest)| digest);
        Outcome { end: End::Compiled, messages, main_output }
    }
}

/// The source of each task that still needs its own, until they fill much memory. The other tasks read theirs later.
fn fetch<'j>(tasks: impl Iterator<Item = (&'j Task, &'j mut Log)>, tools: &mut Tools) -> Vec<Fetched> {
    const MOST_BYTES: usize = 1 << 20;
    let mut bytes = 0;
    let fetch = |(task, log): (&Task, &mut Log)| {
        let source = tools.logging(log, |tools| (bytes < MOST_BYTES).then(|| task.fetch(&mut tools.disk))?);
        bytes += source.iter().flatten().map(|file| file.bytes.len()).sum::<usize>();
        source
    };
    tasks.map(fetch).collect()
}

/// Refuses each job that would write any job's input, a file that `claims` has already, or an earlier job's output.
pub fn refuse_clashes(orders: &[Order], jobs: &mut [Prepared], mut claims: Claims) {
    for (order, job) in orders.iter().zip(&*jobs) {
        match job {
            Prepared::Refused(_) => {
                let words = order.words().unwrap_or_else(|_| list::possible_words(&order.line.text).into());
                list::claim_possible_inputs(&words, &mut claims);
            }
            Prepared::Cached(task, hit) => {
                task.claim_inputs(&mut claims);
                hit.claim_inputs(&mut claims);
            }
            Prepared::Pending(job) => job.task.claim_inputs(&mut claims),
        }
    }
    for job in jobs {
        let claimed = match job {
            Prepared::Refused(_) => Ok(()),
            Prepared::Cached(_, hit) => hit.claim_outputs(&mut claims),
            Prepared::Pending(job) => job.task.claim_outputs(&mut claims),
        };
        if let Err(error) = claimed {
            *job = Prepared::Refused(error);
        }
    }
}
