//! Finds what a debugger must be told before each instruction, so that it shows nothing that is untrue at that one's site.
//!
//! The optimiser drops, joins and repeats blocks, so a note has no block of its own to go to. But each step from one
//! instruction to the next passes some notes. A step forwards applies them. A step backwards, as to the next round of a
//! loop, makes their subjects `undef`. So does a value that is gone, or is not computed on every path to the step.

use std::ops::Range;

use hashbrown::{HashMap, HashSet};

use crate::emit::trace::{Trace, TracedFunction};
use crate::graph::{Dominators, Graph};
use crate::llvm::{InstId, InstKind, Module, Value};
use crate::shader::{DebugTable, News, Note, Site, Subject};

pub(super) struct Change {
    pub before: InstId,
    pub subject: Subject,
    pub value: Option<Value>,
}

/// The notes that lie between an instruction and those that may run just before it.
struct Step {
    to: InstId,
    forwards: Range<usize>,
    backwards: Range<usize>,
    /// Whether it leads to code that the optimiser has added where paths meet, whose site lies on only one of them.
    is_shared: bool,
}

/// In the order of the instructions, each of which has its entry in `sites`. There are none if the work would be out of
/// proportion.
pub(super) fn find(module: &Module, trace: &Trace, table: &DebugTable, sites: &[Site]) -> Vec<Change> {
    let traced: HashMap<_, _> = trace.values.iter().map(|traced| (traced.variable, traced.value)).collect();
    let mut budget = DebugTable::budget(table.notes.len(), sites.len());
    let mut block_of = vec![0; sites.len()];
    let mut changes = Vec::new();
    for function in trace.functions.iter().filter(|_| !table.notes.is_empty()) {
        let blocks = module[function.function].blocks;
        let successors = |node: u32| {
            let targets = blocks.get(node as usize).into_iter().flat_map(|block| module.successors(block));
            targets.filter_map(|target| Some(blocks.position(target)? as u32))
        };
        let graph = Graph::new(blocks.len(), successors);
        for (node, block) in (0..).zip(blocks.iter()) {
            module[block].insts.iter().for_each(|inst| block_of[inst.index()] = node);
        }
        let first_note = table.site(function.origin).map_or(0, |site| site.notes as usize);
        let steps = steps(module, function, &graph, sites, first_note);
        let work = steps.iter().map(|step| step.forwards.len() + step.backwards.len()).sum();
        let Some(left) = budget.checked_sub(work) else { return Vec::new() };
        budget = left;

        let dominators = Dominators::new(&graph);
        for step in steps {
            let is_ready = |value: &Value| match *value {
                Value::Inst(inst) => {
                    inst < step.to && dominators.dominates(block_of[inst.index()], block_of[step.to.index()])
                }
                _ => true,
            };
            step.add_changes(&table.notes, |number| traced.get(&number).copied().filter(is_ready), &mut changes);
        }
    }
    changes
}

/// The notes before `first_note` are those of earlier functions.
fn steps(module: &Module, function: &TracedFunction, graph: &Graph, sites: &[Site], first_note: usize) -> Vec<Step> {
    let insts: Vec<_> = module[function.function].blocks.iter().map(|block| module[block].insts).collect();
    let notes_before = |inst: InstId| sites[inst.index()].notes as usize;
    let is_step = |&inst: &InstId| inst.index() >= function.prologue && !matches!(module[inst].kind, InstKind::Phi(_));
    let mut steps = Vec::new();
    for (node, own) in (0..).zip(&insts) {
        let exits = graph.predecessors(node).iter().filter_map(|&from| insts[from as usize].iter().next_back());
        let mut earliest = exits.clone().map(notes_before).min().unwrap_or(first_note);
        let mut latest = exits.clone().map(notes_before).max().unwrap_or(first_note);
        let from_above = exits.filter(|&exit| own.get(0).is_some_and(|first| exit < first)).map(notes_before);
        let mut last_arm = from_above.max().unwrap_or(0);
        for to in own.iter().filter(is_step) {
            let here = notes_before(to);
            if earliest != here || latest != here {
                let is_shared = here <= last_arm;
                steps.push(Step {
                    to,
                    forwards: earliest.min(here)..here,
                    backwards: here..latest.max(here),
                    is_shared,
                });
            }
            earliest = here;
            latest = here;
            last_arm = 0;
        }
    }
    steps
}

impl Step {
    /// Only the last word on each subject counts.
    fn add_changes(&self, notes: &[Note], value_of: impl Fn(u32) -> Option<Value>, changes: &mut Vec<Change>) {
        let value_of = |number| value_of(number).filter(|_| !self.is_shared);
        let undone = notes[self.backwards.clone()].iter().map(|note| (note.subject, None));
        let applied = notes[self.forwards.clone()].iter().filter_map(|note| match note.news {
            News::Written(number) => Some((note.subject, value_of(number))),
            News::Read(number) => Some((note.subject, Some(value_of(number)?))),
            News::Unknown => Some((note.subject, None)),
        });
        let first = changes.len();
        let mut settled = HashSet::new();
        for (subject, value) in undone.chain(applied).rev() {
            if !settled.contains(&Subject { piece: None, ..subject }) && settled.insert(subject) {
                changes.push(Change { before: self.to, subject, value });
            }
        }
        changes[first..].reverse();
    }
}
