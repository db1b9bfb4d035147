//! Turns what the walk has noted about variables into calls of `llvm.dbg.value`, one for each scalar.
//!
//! A value that did not survive becomes `undef`, so that a debugger does not go on showing the one before it.

use std::ops::RangeInclusive;

use hashbrown::{HashMap, HashSet};

use super::Locator;
use crate::diagnostic::{NESTING, Origin, Result};
use crate::emit::Trace;
use crate::emit::debug::DebugCall;
use crate::llvm::downgrade::Expression;
use crate::llvm::{
    ConstId, ConstKind, DebugKind, Field, FunctionId, InstKind, Metadata, MetadataId, Module, TypeId, Value,
};
use crate::shader::SlotId;

/// A place where a variable, or a piece of one, gets a value.
#[derive(Clone, Debug)]
pub(crate) struct Assignment {
    pub subject: Subject,
    /// The offset and the size in bits; `None` for all of the subject.
    pub piece: Option<(u64, u64)>,
    pub held: Held,
    /// The output's function.
    pub function: FunctionId,
    pub origin: Origin,
    /// The origins of its block.
    pub block: RangeInclusive<u32>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Subject {
    /// What the call of `llvm.dbg.value` at its origin names.
    Named,
    /// Whatever a call of `llvm.dbg.declare` has put in this memory.
    Stored(SlotId),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Held {
    /// The shader's debug value whose number is the assignment's position.
    Traced,
    Constant(ConstId),
    Unknown,
}

/// The output's variable, location and expression for an assignment.
type Description = (MetadataId, MetadataId, Expression);

pub(super) fn calls(locator: &mut Locator, output: &mut Module, trace: &Trace) -> Result<Vec<DebugCall>> {
    let traced: HashMap<_, _> = trace.values.iter().map(|traced| (traced.variable, traced.value)).collect();
    let mut described = Vec::new();
    let mut ever_known = HashSet::new();
    for (number, assignment) in (0..).zip(&locator.origins.assignments) {
        let Some(description) = describe(locator, output, assignment)? else { continue };
        let value = match assignment.held {
            Held::Traced => traced.get(&number).copied(),
            Held::Constant(constant) => locator.importer.constant(output, constant).ok().map(Value::Const),
            Held::Unknown => None,
        };
        let instance = (description.0, output.debug_ref(description.1, Field::InlinedAt));
        ever_known.extend(value.map(|_| instance));
        described.push((assignment, description, value, instance));
    }
    described.retain(|(.., instance)| ever_known.contains(instance));
    let call =
        |(assignment, (variable, location, expression), value, _): (&Assignment, Description, Option<Value>, _)| {
            let wrapper = match value.unwrap_or_else(|| output.constants.intern(TypeId::I32, ConstKind::Undef).into()) {
                Value::Const(constant) => output.md_constant(constant),
                local => output.metadata.nodes.push_distinct(Metadata::Value(local)),
            };
            let mut call = locator.importer.debug_call(output, false, wrapper, variable, &expression);
            call.location = Some(location);
            DebugCall {
                function: assignment.function,
                call,
                wrapper,
                origin: assignment.origin.0,
                block: assignment.block.clone(),
            }
        };
    Ok(described.into_iter().map(call).collect())
}

/// `None` if no variable is meant, or what is meant lies outside it.
fn describe(locator: &mut Locator, output: &mut Module, assignment: &Assignment) -> Result<Option<Description>> {
    let input = locator.input;
    let origins = locator.origins;
    let origin = match assignment.subject {
        Subject::Named => Some(assignment.origin),
        Subject::Stored(slot) => origins.declarations.get(&slot).copied(),
    };
    let Some((origin, inst)) = origin.and_then(|origin| Some((origin, &input[origins.site(input, origin)?.inst?])))
    else {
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
    Ok(variable.zip(location).map(|(variable, location)| (variable, location, expression)))
}

/// A variable's size in bits. A typedef or a qualifier has that of its base type.
fn size(input: &Module, variable: MetadataId) -> u64 {
    let types =
        std::iter::successors(input.debug_ref(variable, Field::Type), |&ty| input.debug_ref(ty, Field::BaseType));
    types.take(NESTING as usize).map(|ty| input.debug_int(ty, Field::Size)).find(|&bits| bits > 0).unwrap_or(0)
}
