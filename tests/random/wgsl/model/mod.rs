//! Evaluates the WGSL that the generator writes, with a parser of its own and by the words of the specification.
//!
//! It knows only what the generator uses, and panics at anything else. It shares nothing with the compiler or with
//! naga.

mod builtins;
mod operators;
mod parse;
mod syntax;
mod thread;
mod value;

use super::THREADS;
use super::types::{Scalar, Type};
use syntax::Module;
use thread::{Binding, Names, Thread};
use value::{Number, Value};

/// A buffer after the dispatch.
pub struct Outcome {
    pub binding: usize,
    ty: Type,
    value: Value,
}

impl Outcome {
    /// What the buffer must hold, given what it held at first.
    pub fn expected(&self, initial: &[u8]) -> Vec<u8> {
        let mut bytes = initial.to_vec();
        self.value.write(&self.ty, &mut bytes);
        bytes
    }

    /// `found` with the zeros that `expected` would have.
    pub fn normalised(&self, found: &[u8]) -> Vec<u8> {
        let mut bytes = found.to_vec();
        Value::from_bytes(&self.ty, found).write(&self.ty, &mut bytes);
        bytes
    }
}

/// Runs `main` in `THREADS` threads, `group_size` to a workgroup. `buffers` holds the bytes of each binding.
pub fn run(shader: &str, group_size: usize, buffers: &[Vec<u8>]) -> Vec<Outcome> {
    let module = parse::module(shader);
    let mut variables = Vec::new();
    let mut bound = Names::new();
    for global in &module.globals {
        if let Some(binding) = global.binding {
            bound.insert(global.name, Binding::Variable(variables.len()));
            variables.push(Value::from_bytes(&global.ty, &buffers[binding]));
        }
    }
    for first in (0..THREADS).step_by(group_size) {
        run_workgroup(&module, &mut variables, &bound, first..first + group_size);
    }
    let buffers = module.globals.iter().filter_map(|global| Some((global.binding?, global.ty.clone())));
    buffers.zip(variables).map(|((binding, ty), value)| Outcome { binding, ty, value }).collect()
}

/// What the names mean in one thread.
struct Scopes<'a> {
    globals: Names<'a>,
    locals: Names<'a>,
}

fn run_workgroup<'a>(module: &'a Module, variables: &mut Vec<Value>, bound: &Names<'a>, ids: std::ops::Range<usize>) {
    let main = &module.functions["main"];
    let in_workgroup = declare(module, variables, bound, "workgroup");
    let mut threads = Vec::new();
    for id in ids {
        let position = [id, 0, 0].map(|number| Number::Int(Some(Scalar::U32), number as i128).into());
        let locals = Names::from([(main.parameters[0], Binding::Value(position.into_iter().collect()))]);
        threads.push(Scopes { globals: declare(module, variables, &in_workgroup, "private"), locals });
    }
    // Barriers stand only at the top level of `main`, so it is enough that all threads end each statement there
    // together.
    for statement in &main.body {
        for Scopes { globals, locals } in &mut threads {
            let outcome = Thread { module, variables, globals, locals }.statement(statement);
            assert!(outcome.is_ok(), "`main` runs to its end");
        }
    }
}

/// Makes the variables of one address space anew, and returns their names together with the `outer` ones.
fn declare<'a>(module: &'a Module, variables: &mut Vec<Value>, outer: &Names<'a>, space: &str) -> Names<'a> {
    let mut names = outer.clone();
    for global in module.globals.iter().filter(|global| global.space == space) {
        let mut thread = Thread { module, variables, globals: outer, locals: &mut Names::new() };
        let value = global.initial.as_ref().map_or_else(|| Value::zero(&global.ty), |initial| thread.value(initial));
        names.insert(global.name, Binding::Variable(variables.len()));
        variables.push(value);
    }
    names
}
