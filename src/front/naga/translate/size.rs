//! The size of an entry point once every call is inlined, found without inlining any.

use naga::{Block, Function, Module, Statement};

/// Counts expressions and statements. naga lists each function after all that it calls.
pub(super) fn inlined(module: &Module, entry: &Function) -> u64 {
    let mut sizes = Vec::with_capacity(module.functions.len());
    let mut blocks = Vec::new();
    for (_, function) in module.functions.iter() {
        sizes.push(size_of(function, &sizes, &mut blocks));
    }
    size_of(entry, &sizes, &mut blocks)
}

fn size_of<'a>(function: &'a Function, callees: &[u64], blocks: &mut Vec<&'a Block>) -> u64 {
    let mut size = (function.expressions.len() + function.local_variables.len()) as u64;
    blocks.push(&function.body);
    while let Some(block) = blocks.pop() {
        size = size.saturating_add(block.len() as u64);
        for statement in block {
            match statement {
                Statement::Block(inner) => blocks.push(inner),
                Statement::If { accept, reject, .. } => blocks.extend([accept, reject]),
                Statement::Loop { body, continuing, .. } => blocks.extend([body, continuing]),
                Statement::Switch { cases, .. } => blocks.extend(cases.iter().map(|case| &case.body)),
                Statement::Call { function, .. } => {
                    size = size.saturating_add(callees.get(function.index()).copied().unwrap_or(u64::MAX));
                }
                _ => {}
            }
        }
    }
    size
}
