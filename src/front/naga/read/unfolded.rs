//! Takes back what naga folds on the way when it gives the overrides their values.
//!
//! It evaluates all that it can, such as `sin(a)` after `let a = 1.7`, but only in an entry point that uses an override.
//! An invariant position would thus depend on whether something else in the shader does.

use naga::{Arena, Expression, Function, Handle, Module};

/// Gives `specialised`, which naga made of `original` for its entry point `entry`, the functions as they were written,
/// with a constant for each override.
pub(super) fn restore_functions(specialised: &mut Module, original: &Module, entry: usize) {
    // The same steps as naga's first ones, so that both modules have the same handles.
    let mut written = original.clone();
    written.entry_points = vec![written.entry_points.swap_remove(entry)];
    naga::compact::compact(&mut written, naga::compact::KeepUnused::No);

    let Module { functions, entry_points, overrides, global_expressions, .. } = specialised;
    let entries = entry_points.iter_mut().map(|entry| &mut entry.function);
    let folded_functions = functions.iter_mut().map(|(_, function)| function).chain(entries);
    let written_entries = written.entry_points.into_iter().map(|entry| entry.function);
    let written_functions = written.functions.drain().map(|(_, function, _)| function).chain(written_entries);
    for (folded, mut function) in folded_functions.zip(written_functions) {
        for (_, expression) in function.expressions.iter_mut() {
            if let Expression::Override(handle) = *expression
                && let Some(value) = overrides[handle].init
            {
                *expression = global_expressions[value].clone();
            }
        }
        take_initial_values(&mut function, folded);
        *folded = function;
    }
}

/// A variable's initial value must be a constant, so it stays folded. Only an override can have kept it from being one.
fn take_initial_values(function: &mut Function, folded: &Function) {
    let copies = copy_constants(&folded.expressions, &mut function.expressions);
    for (handle, variable) in function.local_variables.iter_mut() {
        let constant = folded.local_variables[handle].init.and_then(|init| copies[init.index()]);
        variable.init = constant.or(variable.init);
    }
}

/// For each expression of `from` that is a constant, its copy in `to`.
fn copy_constants(from: &Arena<Expression>, to: &mut Arena<Expression>) -> Vec<Option<Handle<Expression>>> {
    let mut copies: Vec<Option<Handle<Expression>>> = Vec::with_capacity(from.len());
    for (handle, expression) in from.iter() {
        let copy = match *expression {
            Expression::Literal(_) | Expression::Constant(_) | Expression::ZeroValue(_) => Some(expression.clone()),
            Expression::Splat { size, value } => copies[value.index()].map(|value| Expression::Splat { size, value }),
            Expression::Compose { ty, ref components } => {
                let components: Option<_> = components.iter().map(|part| copies[part.index()]).collect();
                components.map(|components| Expression::Compose { ty, components })
            }
            _ => None,
        };
        copies.push(copy.map(|copy| to.append(copy, from.get_span(handle))));
    }
    copies
}
