//! How the output relates to the input, which debug info is made from, and which gives a validator's finding its place.

use crate::diagnostic::Origin;
use crate::llvm::inlining::Origins;
use crate::llvm::{FunctionId, Module, Value};
use crate::shader::{DebugTable, LineAndColumn};

/// Finds the name of an origin's file, and its place there.
pub(crate) type Locate<'a> = &'a dyn Fn(Origin) -> Option<(&'a str, LineAndColumn)>;

/// What a shader's origins point into.
#[derive(Clone, Copy)]
pub(crate) enum Provenance<'a> {
    /// Nothing that is at hand, such as the text that a caller's module was read from.
    Unknown,
    /// The bytes of this text.
    Text { name: &'a str, text: &'a str },
    /// The sites of this table. Its places lie in several files, which are given by name and text, the main one first.
    Table { table: &'a DebugTable, files: &'a [(&'a str, &'a str)], place: Locate<'a> },
    /// The inlined instructions of this module. Its module flags and its debug info are carried over.
    Llvm { module: &'a Module, origins: &'a Origins },
}

#[derive(Default)]
pub(crate) struct Trace {
    /// Those that have a body.
    pub(super) functions: Vec<TracedFunction>,
    /// For each instruction of the module.
    pub(super) origins: Vec<Origin>,
    /// The debug values that survived.
    pub(super) values: Vec<TracedValue>,
}

impl Trace {
    /// The origin of the instruction at `position` in the function of this name, or without a position the function's own.
    pub(crate) fn origin(&self, module: &Module, name: &str, position: Option<usize>) -> Option<Origin> {
        let traced =
            self.functions.iter().find(|traced| module[module[traced.function].header.name] == *name.as_bytes())?;
        let inst = position.and_then(|position| module[traced.function].insts.get(position));
        Some(inst.and_then(|inst| self.origins.get(inst.index()).copied()).unwrap_or(traced.origin))
    }
}

#[derive(Clone, Copy)]
pub(super) struct TracedFunction {
    pub function: FunctionId,
    pub origin: Origin,
    /// The number of its first instruction after those that make variables and handles, out of the source's order.
    pub prologue: usize,
}

pub(super) struct TracedValue {
    pub variable: u32,
    pub value: Value,
}
