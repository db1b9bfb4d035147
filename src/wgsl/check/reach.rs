//! The rules on all that an entry point reaches through its calls.

use hashbrown::{HashMap, HashSet};
use naga::{AddressSpace, GlobalVariable, ResourceBinding};

use super::entry::stage_name;
use super::{Context, Global};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::wgsl::builtin::Stages;
use crate::wgsl::outline;

pub(super) fn check(cx: &mut Context) -> Result<()> {
    let usages = &cx.module.usages;
    let order = outline::in_order(&cx.tokens, &cx.declarations, |index| &usages[index as usize].uses)?;
    // By declaration, the stages that may reach it.
    let mut allowed = vec![Stages::all(); usages.len()];
    for index in order.into_iter().map(|index| index as usize) {
        let own = usages[index].restrictions.iter().map(|restriction| restriction.stages);
        let inherited = usages[index].uses.iter().map(|used| allowed[used.declaration as usize]);
        allowed[index] = own.chain(inherited).fold(Stages::all(), Stages::intersection);
        if let Global::Function(signature) = cx.globals[index] {
            cx.module.callees_first.extend(cx.signatures[signature as usize].handle);
        }
    }
    let may_clash = may_clash(cx);
    for entry in 0..cx.module.entries.len() {
        if !allowed[cx.module.entries[entry].declaration as usize]
            .contains(cx.module.ir.entry_points[entry].stage.into())
        {
            return Err(wrong_stage(cx, entry, &allowed));
        }
        if may_clash {
            let steps = check_variables(cx, entry)?;
            cx.spend(steps, entry_name(cx, entry))?;
        }
    }
    Ok(())
}

fn entry_name(cx: &Context, entry: usize) -> Span {
    cx.declarations[cx.module.entries[entry].declaration as usize].name.span
}

/// Follows the uses from the entry point to what its stage cannot have.
#[cold]
fn wrong_stage(cx: &Context, entry: usize, allowed: &[Stages]) -> Diagnostic {
    let stage = cx.module.ir.entry_points[entry].stage;
    let forbids = |stages: Stages| !stages.contains(stage.into());
    let mut usage = &cx.module.usages[cx.module.entries[entry].declaration as usize];
    let mut last_step = None;
    let what = loop {
        if let Some(restriction) = usage.restrictions.iter().find(|restriction| forbids(restriction.stages)) {
            break restriction.what;
        }
        let Some(used) = usage.uses.iter().find(|used| forbids(allowed[used.declaration as usize])) else {
            break entry_name(cx, entry);
        };
        last_step = Some(used.span);
        usage = &cx.module.usages[used.declaration as usize];
    };
    let error =
        fault!(WgslInterface, what, "a {} shader cannot have `{:.40}`", stage_name(stage), cx.tokens.text(what));
    let error = last_step.into_iter().fold(error, |error, step| error.with_label(step, "it is reached through this"));
    error.with_label(entry_name(cx, entry), "in this entry point")
}

/// What only one variable of an entry point may have.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Slot {
    Binding(ResourceBinding),
    Immediates,
}

fn slot(variable: &GlobalVariable) -> Option<Slot> {
    if variable.space == AddressSpace::Immediate { Some(Slot::Immediates) } else { variable.binding.map(Slot::Binding) }
}

/// Few modules have variables that could clash, and the others need no walk for each entry point.
fn may_clash(cx: &Context) -> bool {
    let variables = &cx.module.ir.global_variables;
    let mut taken = HashSet::with_capacity(variables.len());
    variables
        .iter()
        .any(|(_, it)| it.space == AddressSpace::TaskPayload || slot(it).is_some_and(|slot| !taken.insert(slot)))
}

/// Gives the number of steps that it took.
fn check_variables(cx: &Context, entry: usize) -> Result<u64> {
    let variables = &cx.module.ir.global_variables;
    let point = &cx.module.ir.entry_points[entry];
    let span_of = |handle| Span::from(variables.get_span(handle).to_range().unwrap_or_default());
    let mut taken = HashMap::new();
    let mut steps = cx.module.usages.len() as u64 / 64;
    for usage in cx.module.reached([entry]) {
        steps += usage.uses.len() as u64;
        let Some(handle) = usage.variable else { continue };
        let refused = |what: &str| fault!(WgslInterface, span_of(handle), "`{}` uses {what}", point.name);
        if variables[handle].space == AddressSpace::TaskPayload && point.task_payload != Some(handle) {
            return Err(refused("this payload, but does not name it with `@payload`"));
        }
        let Some(slot) = slot(&variables[handle]) else { continue };
        if let Some(other) = taken.insert(slot, handle) {
            let what = match slot {
                Slot::Binding(at) => format!("two variables at group {}, binding {}", at.group, at.binding),
                Slot::Immediates => "two variables of immediates".to_owned(),
            };
            return Err(refused(&what).with_label(span_of(other), "the other is here"));
        }
    }
    Ok(steps)
}
