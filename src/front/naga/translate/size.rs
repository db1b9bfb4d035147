//! The size of an entry point once every call is inlined, found without inlining any.

use naga::{Block, Function, Module, Statement};

use crate::front::naga::Info;

/// Counts expressions and statements.
pub(super) fn inlined(module: &Module, info: Info, entry: &Function) -> u64 {
    let mut sizes = vec![u64::MAX; module.functions.len()];
    let mut blocks = Vec::new();
    for function in info.callees_first(module) {
        sizes[function.index()] = size_of(&module.functions[function], &sizes, &mut blocks);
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
