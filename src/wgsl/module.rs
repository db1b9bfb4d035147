//! A checked module, and what each of its entry points reaches.

use std::collections::BTreeMap;

use naga::{Block, Function, GlobalVariable, Handle, Statement, Type};

use super::builtin::Stages;
use super::outline::Use;
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::source_info::OverrideInfo;

/// The IR is naga's, with these liberties, which only dixel's own walk over it takes:
///
/// - overrides are gone, and functions stand in the order of the text;
/// - `Compose` may list a value's scalars in place of its parts, and a scalar operand is not splatted;
/// - `Emit` may cover expressions that need none;
/// - a `Compose` of a pointer type is a view of a `buffer`: a pointer, an offset, a size, and whether it has room;
/// - `subgroupElect` is the exclusive scan of `all` over `false`.
#[derive(Default)]
pub(crate) struct Module {
    pub ir: naga::Module,
    /// The functions, each after all that it calls.
    pub callees_first: Vec<Handle<Function>>,
    /// By the handle of the function.
    pub(super) functions: Vec<Facts>,
    pub entries: Vec<Entry>,
    /// By the declaration's position in the text. A value that the caller has given counts as the default.
    pub overrides: BTreeMap<u32, OverrideInfo>,
    /// By the declaration's position in the text.
    pub(super) usages: Vec<Usage>,
    /// Whether blocks may nest too deeply to be dropped by recursion.
    pub(super) is_deep: bool,
}

/// What is known of a function besides its IR.
#[derive(Default)]
pub(crate) struct Facts {
    /// By expression.
    pub types: Vec<Handle<Type>>,
    /// By local variable: whether it is assigned before any use, and so needs no zeros.
    pub is_assigned: Vec<bool>,
}

/// What is known of an entry point besides its IR.
pub(crate) struct Entry {
    pub name: naga::Span,
    pub subgroup_size: Option<u32>,
    /// Each location that it takes, in order, and where that is written.
    pub input_locations: Vec<(u32, naga::Span)>,
    pub(super) declaration: u32,
    pub(super) facts: Facts,
}

/// What follows for an entry point that reaches a declaration.
#[derive(Default)]
pub(super) struct Usage {
    pub uses: Vec<Use>,
    pub variable: Option<Handle<GlobalVariable>>,
    /// Why it cannot be compiled: an override without a value, say.
    pub failure: Option<Diagnostic>,
    pub restrictions: Vec<Restriction>,
}

/// Something that only some stages may do.
pub(super) struct Restriction {
    pub stages: Stages,
    pub what: Span,
}

impl Module {
    pub(crate) fn function_facts(&self, function: Handle<Function>) -> &Facts {
        &self.functions[function.index()]
    }

    pub(crate) fn entry_facts(&self, entry: usize) -> &Facts {
        &self.entries[entry].facts
    }

    /// The declarations of the entry points and all that they use, however indirectly.
    pub(super) fn reached(&self, entries: impl IntoIterator<Item = usize>) -> impl Iterator<Item = &Usage> {
        let mut pending: Vec<_> = entries.into_iter().map(|entry| self.entries[entry].declaration).collect();
        let mut is_seen = vec![false; self.usages.len()];
        std::iter::from_fn(move || {
            let usage = &self.usages[pending.pop()? as usize];
            let named = usage.uses.iter().rev().map(|used| used.declaration);
            pending.extend(named.filter(|&next| !std::mem::replace(&mut is_seen[next as usize], true)));
            Some(usage)
        })
    }

    /// By variable, whether any of the entry points names it.
    pub(crate) fn variables_used(&self, entries: impl IntoIterator<Item = usize>) -> Vec<bool> {
        let mut is_used = vec![false; self.ir.global_variables.len()];
        self.reached(entries).filter_map(|usage| usage.variable).for_each(|variable| is_used[variable.index()] = true);
        is_used
    }

    /// Refuses an entry point that reaches what the rest of a valid module need not be able to compile.
    pub(crate) fn check_entry(&self, entry: usize) -> Result<()> {
        self.reached([entry]).find_map(|usage| usage.failure.clone()).map_or(Ok(()), Err)
    }
}

impl Drop for Module {
    fn drop(&mut self) {
        if self.is_deep {
            let functions = self.ir.functions.iter_mut().map(|(_, function)| function);
            let entries = self.ir.entry_points.iter_mut().map(|entry| &mut entry.function);
            functions.chain(entries).for_each(|function| take_apart(std::mem::take(&mut function.body)));
        }
    }
}

/// Drops a block without recursion. Each `else if` nests in the one before it.
pub(super) fn take_apart(block: Block) {
    let mut blocks = vec![block];
    while let Some(block) = blocks.pop() {
        for (statement, _) in block.span_into_iter() {
            match statement {
                Statement::If { accept, reject, .. } => blocks.extend([accept, reject]),
                Statement::Loop { body, continuing, .. } => blocks.extend([body, continuing]),
                Statement::Switch { cases, .. } => blocks.extend(cases.into_iter().map(|case| case.body)),
                _ => {}
            }
        }
    }
}
