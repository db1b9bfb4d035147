//! Turns what the walk has noted about variables into calls of `llvm.dbg.value`, one for each scalar.
//!
//! A value that did not survive becomes `undef`, so that a debugger does not go on showing the one before it.

use hashbrown::{HashMap, HashSet};

use super::location::Locator;
use crate::diagnostic::table::Internal;
use crate::diagnostic::{NESTING, Result};
use crate::emit::debug::calls::{DebugCall, wrap};
use crate::emit::trace::Trace;
use crate::llvm::downgrade::Expression;
use crate::llvm::inlining::{Assignment, Held, Subject};
use crate::llvm::{DebugKind, Field, InstKind, MetadataId, Module, Value};

/// What the output says of an assignment.
struct Description {
    variable: MetadataId,
    location: MetadataId,
    expression: Expression,
}

impl Description {
    /// Each inlined copy of a function has its own variables.
    fn instance(&self, output: &Module) -> (MetadataId, Option<MetadataId>) {
        (self.variable, output.debug_ref(self.location, Field::InlinedAt))
    }
}

pub(super) fn calls(locator: &mut Locator, output: &mut Module, trace: &Trace) -> Result<Vec<DebugCall>> {
    let traced: HashMap<_, _> = trace.values.iter().map(|traced| (traced.variable, traced.value)).collect();
    let functions: HashMap<_, _> = trace.functions.iter().map(|traced| (traced.origin, traced.function)).collect();
    let mut described = Vec::new();
    let mut ever_known = HashSet::new();
    for (number, assignment) in (0..).zip(&locator.origins.assignments) {
        let Some(description) = describe(locator, output, assignment)? else { continue };
        let value = match assignment.held {
            Held::Traced => traced.get(&number).copied(),
            Held::Constant(constant) => locator.importer.constant(output, constant).ok().map(Value::Const),
            Held::Unknown => None,
        };
        ever_known.extend(value.map(|_| description.instance(output)));
        described.push((assignment, description, value));
    }
    described.retain(|(_, description, _)| ever_known.contains(&description.instance(output)));
    let mut calls = Vec::new();
    for (assignment, Description { variable, location, expression }, value) in described {
        let function =
            *functions.get(&assignment.root).ok_or(Internal { what: "an assignment lies in no function" })?;
        let wrapper = wrap(output, value);
        let mut call = locator.importer.debug_functions.call(output, false, wrapper, variable, &expression);
        call.location = Some(location);
        calls.push(DebugCall { function, call, wrapper, origin: assignment.origin.0, block: assignment.block.clone() });
    }
    Ok(calls)
}

/// `None` if no variable is meant, or what is meant lies outside it.
fn describe(locator: &mut Locator, output: &mut Module, assignment: &Assignment) -> Result<Option<Description>> {
    let input = locator.input;
    let origins = locator.origins;
    let origin = match assignment.subject {
        Subject::Named => Some(assignment.origin),
        Subject::Stored(slot) => origins.declarations.get(&slot).copied(),
    };
    let Some((origin, inst)) = origin.and_then(|origin| Some((origin, &input[origins.site(origin)?.inst?]))) else {
        return Ok(None);
    };
    let (InstKind::Call(call), Some(location)) = (inst.kind, inst.location) else { return Ok(None) };
    let [_, Value::Metadata(variable), Value::Metadata(expression), ..] = input[call.arguments] else {
        return Ok(None);
    };
    let is_in_scope = input.debug_kind(variable) == Some(DebugKind::LocalVariable)
        && locator.subprogram(variable) == locator.subprogram(location);
    let size = size(input, variable);
    let (start, room) = Expression::of(input, expression).piece.unwrap_or((0, size));
    let (offset, bits) = assignment.piece.unwrap_or((0, room));
    if !is_in_scope || offset.saturating_add(bits) > room || start.saturating_add(room) > size {
        return Ok(None);
    }
    let expression = Expression::of_piece((bits < size).then_some((start + offset, bits)));
    let variable = locator.importer.node(output, variable)?;
    let location = locator.translated(output, location, origin)?;
    Ok(variable.zip(location).map(|(variable, location)| Description { variable, location, expression }))
}

/// A variable's size in bits. A typedef or a qualifier has that of its base type.
fn size(input: &Module, variable: MetadataId) -> u64 {
    let types =
        std::iter::successors(input.debug_ref(variable, Field::Type), |&ty| input.debug_ref(ty, Field::BaseType));
    types.take(NESTING as usize).map(|ty| input.debug_int(ty, Field::Size)).find(|&bits| bits > 0).unwrap_or(0)
}
