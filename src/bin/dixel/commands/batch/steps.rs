//! The steps of one job in a batch: it is prepared, claims its files, and is finished.
//!
//! All jobs take a step before any takes the next. Only once all HLSL is compiled is it known which files are included, and
//! so must not be written. The first and the last step run on all threads.

use std::borrow::Cow;
use std::mem;

use dixel::batch::{Digest, Permutation};

use super::cache::{Cache, Hit, Key};
use crate::job::disk::Log;
use crate::job::list::{self, Line, Parser};
use crate::job::{Task, Tools};
use crate::support::{Claims, Message, Result};

/// One of the jobs that a line stands for.
#[derive(Clone, Copy)]
pub struct Order<'a> {
    pub line: &'a Line,
    pub index: usize,
}

pub enum Prepared {
    Refused(Message),
    Cached(Task, Hit),
    Pending { task: Task, key: Option<Key>, log: Log },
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
    /// Reads the job's words, asks the cache, and compiles HLSL into memory.
    pub fn prepare(self, order: Order, parser: &mut Parser, tools: &mut Tools) -> Result<Prepared> {
        let words = order.words()?;
        let task = parser.task(&words)?;
        let key = self.cache.map(|cache| cache.key(&words, &task));
        if let Some(hit) = self.cache.zip(key.as_ref()).and_then(|(cache, key)| cache.find(key, &mut tools.disk)) {
            return Ok(Prepared::Cached(task, hit));
        }
        let inputs = key.is_some().then(Vec::new);
        tools.disk.log = Log { inputs, outputs: self.has_summary.then(Vec::new), has_stream: false };
        if task.is_hlsl() {
            task.read_ahead(tools);
        }
        Ok(Prepared::Pending { task, key, log: mem::take(&mut tools.disk.log) })
    }

    /// Compiles what is not HLSL, and writes the outputs.
    pub fn finish(self, job: &Prepared, tools: &mut Tools) -> Outcome {
        match job {
            Prepared::Refused(error) => Outcome { end: End::Failed, messages: vec![error.clone()], main_output: None },
            Prepared::Cached(_, hit) => {
                Outcome { end: End::Cached, messages: hit.warnings.clone(), main_output: hit.main_output }
            }
            Prepared::Pending { task, key, log } => {
                tools.disk.log.clone_from(log);
                let messages = task.run(tools);
                if messages.iter().any(Message::is_error) {
                    return Outcome { end: End::Failed, messages, main_output: None };
                }
                let log = &tools.disk.log;
                if let Some((cache, key)) = self.cache.zip(key.as_ref()) {
                    cache.keep(key, log, &messages);
                }
                let main_output = log.outputs.iter().flatten().last().map(|&(_, digest)| digest);
                Outcome { end: End::Compiled, messages, main_output }
            }
        }
    }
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
            Prepared::Pending { task, .. } => task.claim_inputs(&mut claims),
        }
    }
    for job in jobs {
        let claimed = match job {
            Prepared::Refused(_) => Ok(()),
            Prepared::Cached(_, hit) => hit.claim_outputs(&mut claims),
            Prepared::Pending { task, .. } => task.claim_outputs(&mut claims),
        };
        if let Err(error) = claimed {
            *job = Prepared::Refused(error);
        }
    }
}
