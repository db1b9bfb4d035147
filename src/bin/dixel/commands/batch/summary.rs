//! What a batch with permutations or a cache prints at its end.

use std::collections::HashSet;
use std::fmt;

use dixel::batch::count_identical;
use dixel::printable;
use serde::Serialize;

use super::steps::{End, Outcome};
use crate::job::list::Line;

/// The fields are those of its JSON.
#[derive(Serialize)]
pub struct Summary<'a> {
    jobs: usize,
    compiled: usize,
    cached: usize,
    failed: usize,
    /// The main outputs that equal another one.
    identical: usize,
    /// How many main outputs are left without the copies.
    distinct: usize,
    no_effect: Vec<Inert<'a>>,
}

/// A list whose values all give the same outputs.
#[derive(Serialize)]
struct Inert<'a> {
    line: usize,
    name: &'a str,
}

impl<'a> Summary<'a> {
    /// `outcomes` has one for each job of each line.
    pub fn new(lines: &'a [Line], outcomes: &[Outcome]) -> Self {
        let outputs: Vec<_> = outcomes.iter().map(|outcome| outcome.main_output).collect();
        let mut rest = &outputs[..];
        let mut no_effect = Vec::new();
        for line in lines {
            let (own, later) = rest.split_at(line.jobs());
            let names = line.template.iter().flat_map(|template| template.permutations.without_effect(own));
            no_effect.extend(names.map(|name| Inert { line: line.number, name }));
            rest = later;
        }
        let count = |end| outcomes.iter().filter(|outcome| outcome.end == end).count();
        Self {
            jobs: outcomes.len(),
            compiled: count(End::Compiled),
            cached: count(End::Cached),
            failed: count(End::Failed),
            identical: count_identical(outputs.iter().flatten()),
            distinct: outputs.iter().flatten().collect::<HashSet<_>>().len(),
            no_effect,
        }
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { jobs, compiled, cached, failed, identical, distinct, no_effect } = self;
        let noun = if *jobs == 1 { "job" } else { "jobs" };
        writeln!(f, "{jobs} {noun}: {compiled} compiled, {cached} cached, {failed} failed")?;
        writeln!(f, "{identical} outputs are identical to another; {distinct} distinct")?;
        no_effect
            .iter()
            .try_for_each(|Inert { line, name }| writeln!(f, "line {line}: {} changes nothing", printable(name)))
    }
}
