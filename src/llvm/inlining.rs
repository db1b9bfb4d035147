//! Numbers each instruction once for every place where it is inlined, and finds it again from that number.
//!
//! Whoever inlines the module fills this in. Messages and debug info read it.

use std::ops::RangeInclusive;

use hashbrown::HashMap;

use super::{ConstId, Field, FunctionId, InstId, Module, excerpt};
use crate::arena::Run;
use crate::diagnostic::{Diagnostic, Origin, Place};

/// A function's copy takes one number for the function itself, then one for each instruction.
#[derive(Debug, Default)]
pub(crate) struct Origins {
    copies: Vec<Inlined>,
    next: u32,
    /// With debug info: where variables get their values, and the call of `llvm.dbg.declare` for each variable's memory.
    pub assignments: Vec<Assignment>,
    pub declarations: HashMap<usize, Origin>,
}

#[derive(Clone, Copy, Debug)]
struct Inlined {
    first: u32,
    function: FunctionId,
    /// The instructions that it has: all of the function's, or one.
    insts: Run<InstId>,
    call: Option<Origin>,
}

/// What an origin stands for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Site {
    pub function: FunctionId,
    /// The origin of this copy of the function as a whole.
    pub copy: Origin,
    /// `None` for the function as a whole.
    pub inst: Option<InstId>,
    /// The call for which the function was inlined.
    pub call: Option<Origin>,
}

impl Origins {
    /// Gives the origin of a new copy of `function`, which those of its instructions follow.
    pub(crate) fn add(&mut self, module: &Module, function: FunctionId, call: Option<Origin>) -> Origin {
        self.add_copy(function, module[function].insts, call)
    }

    /// The same for a copy of one instruction alone.
    pub(crate) fn add_one(&mut self, function: FunctionId, inst: InstId, call: Origin) -> Origin {
        self.add_copy(function, Run::new(inst, InstId::new(inst.index() + 1)), Some(call))
    }

    fn add_copy(&mut self, function: FunctionId, insts: Run<InstId>, call: Option<Origin>) -> Origin {
        let first = self.next;
        self.copies.push(Inlined { first, function, insts, call });
        self.next += 1 + insts.len() as u32;
        Origin(first)
    }

    /// The function and the instructions of each copy.
    pub(crate) fn copied(&self) -> impl Iterator<Item = (FunctionId, Run<InstId>)> {
        self.copies.iter().map(|copy| (copy.function, copy.insts))
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = Origin> + use<> {
        (0..self.next).map(Origin)
    }

    /// The origin of each inlined copy and of its call, callers first.
    pub(crate) fn inlined(&self) -> impl Iterator<Item = (Origin, Origin)> {
        self.copies.iter().filter_map(|copy| Some((Origin(copy.first), copy.call?)))
    }

    pub(crate) fn site(&self, origin: Origin) -> Option<Site> {
        let after = self.copies.partition_point(|copy| copy.first <= origin.0);
        let Inlined { first, function, insts, call } = *self.copies.get(after.checked_sub(1)?)?;
        let inst = (origin.0 - first).checked_sub(1).and_then(|at| insts.get(at as usize));
        Some(Site { function, copy: Origin(first), inst, call })
    }

    /// Moves a diagnostic from an origin to its place in the text, and notes what else is known of that place.
    pub(crate) fn locate(&self, module: &Module, mut error: Diagnostic) -> Diagnostic {
        let Place::Origin(origin) = error.place() else { return error };
        let Some(site) = self.site(origin) else { return error };
        let name = |site: Site| excerpt(&module[module[site.function].header.name]);
        let callers = std::iter::successors(Some(site), |site| self.site(site.call?)).skip(1);
        let span = site.inst.map_or(module[site.function].header.span, |inst| module[inst].span);
        if let Some(root) = callers.last() {
            error = error.with_note(format_args!("in {:?}, which {:?} reaches", name(site), name(root)));
        } else if span.end == 0 {
            error = error.with_note(format_args!("in {:?}", name(site)));
        }
        if let Some(location) = site.inst.and_then(|inst| module[inst].location) {
            let file = module.debug_ref(location, Field::Scope).and_then(|scope| module.debug_ref(scope, Field::File));
            let file = excerpt(file.map_or(&[], |file| module.debug_string(file, Field::Filename)));
            let line = module.debug_int(location, Field::Line);
            let column = module.debug_int(location, Field::Column);
            error = error.with_note(format_args!("compiled from {}:{line}:{column}", file.escape_debug()));
        }
        error.moved_to(if span.end == 0 { Place::Nowhere } else { span.into() })
    }
}

/// A place where a variable, or a piece of one, gets a value.
#[derive(Clone, Debug)]
pub(crate) struct Assignment {
    pub subject: Subject,
    /// The offset and the size in bits; `None` for all of the subject.
    pub piece: Option<(u64, u64)>,
    pub held: Held,
    /// The origin of the entry point or export that it is inlined into.
    pub root: Origin,
    pub origin: Origin,
    /// The origins of its block.
    pub block: RangeInclusive<u32>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Subject {
    /// What the call of `llvm.dbg.value` at its origin names.
    Named,
    /// Whatever a call of `llvm.dbg.declare` has put in the memory with this number.
    Stored(usize),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Held {
    /// The shader's debug value whose number is the assignment's position.
    Traced,
    Constant(ConstId),
    Unknown,
}
