//! Runs one function of a library in one thread: a ray tracing shader, an export, or any other entry point.
//!
//! A `World` stands for all that lies outside. It gives the arguments and answers the calls, and the run lists what it was told.

use crate::interpreter::memory::Contents;
use crate::interpreter::module::{Action, Argument, Library, Module, Type};
use crate::interpreter::operations::{self, Call, Lanes};
use crate::interpreter::resources::{Resources, View};
use crate::interpreter::thread::Thread;
use crate::interpreter::value::{Scalar, ScalarType, Value};
use crate::interpreter::{Result, read, whole};

const STEP_LIMIT: usize = 200_000;
/// The operations that only read what their pointer leads to. The others overwrite it.
const ONLY_READ: [&str; 2] = ["ReportHit", "HitObject_FromRayQueryWithAttrs"];
const ENDINGS: [&str; 2] = ["IgnoreHit", "AcceptHitAndEndSearch"];

pub trait World {
    /// The next scalar of the arguments, and after those of what calls give back.
    fn next(&mut self, ty: ScalarType) -> Result<Scalar>;

    /// What an operation without an effect gives, such as `RayTMin`. It must not depend on the order of the questions.
    fn state(&mut self, name: &str, operands: &[Scalar], ty: ScalarType) -> Result<Scalar>;
}

/// A call that leaves the library, with its operands and what its pointers lead to. The last of a run is `return`, with the
/// result and what the function's own pointers lead to.
#[derive(Debug)]
pub struct Event {
    pub name: String,
    pub values: Vec<Scalar>,
}

/// Runs the function with this plain or mangled name. Before an export, it runs the library's constructor, as a linker would.
pub fn call(listing: &str, name: &str, world: &mut dyn World, resources: &mut Resources) -> Result<Vec<Event>> {
    run(&read::library(listing)?, name, world, resources)
}

pub fn run(library: &Library, name: &str, world: &mut dyn World, resources: &mut Resources) -> Result<Vec<Event>> {
    let function = library.function(name).ok_or_else(|| format!("the library defines no `{name}`"))?;
    let memory = Contents::new(&function.variables);
    let mut run = Run { library, world, resources, memory, events: Vec::new(), steps: 0, has_ended: false };
    let mut arguments = Vec::new();
    for parameter in &function.parameters {
        let value = run.made(&parameter.ty, |world, ty| world.next(ty))?;
        arguments.push(match parameter.pointer {
            Some(pointer) => whole::store(&mut run.memory.alone(&function.variables), pointer, &parameter.ty, &value)
                .map(|()| Value::Pointer(pointer))?,
            None => value,
        });
    }
    if let Some(constructor) = library.constructor().filter(|_| !function.entry.is_entry_point) {
        run.function(constructor, Vec::new())?;
    }
    let mut values = whole::scalars(&run.function(function, arguments)?);
    for parameter in &function.parameters {
        if let Some(pointer) = parameter.pointer {
            values.extend(whole::scalars(&whole::load(
                &mut run.memory.alone(&function.variables),
                pointer,
                &parameter.ty,
            )?));
        }
    }
    run.events.push(Event { name: "return".to_owned(), values });
    Ok(run.events)
}

struct Run<'a> {
    library: &'a Library,
    world: &'a mut dyn World,
    resources: &'a mut Resources,
    /// All variables, since the thread is alone in its group.
    memory: Contents,
    events: Vec<Event>,
    steps: usize,
    /// Whether an operation has ended the shader.
    has_ended: bool,
}

impl Run<'_> {
    fn function(&mut self, function: &Module, arguments: Vec<Value>) -> Result<Value> {
        let mut thread = Thread::new(function, 0);
        for (parameter, argument) in function.parameters.iter().zip(arguments) {
            thread.locals[parameter.local] = argument;
        }
        loop {
            for instruction in &function.blocks[thread.block].instructions {
                self.steps += 1;
                if self.steps > STEP_LIMIT {
                    return Err(format!("the run does not end within {STEP_LIMIT} instructions"));
                }
                if self.has_ended || matches!(instruction.action, Action::Return) {
                    return Ok(thread.locals[function.result].clone());
                }
                let value = self.step(function, &mut thread, &instruction.action);
                let value = value.map_err(|fault| format!("{fault}, at\n  {}", instruction.text))?;
                if let Some(result) = instruction.result {
                    thread.locals[result] = value;
                }
            }
        }
    }

    fn step(&mut self, function: &Module, thread: &mut Thread, action: &Action) -> Result<Value> {
        match action {
            Action::Jump { selector, cases, otherwise } => {
                thread.jump(selector.as_ref(), cases, *otherwise).map(|()| Value::Nothing)
            }
            Action::Operation { name, returns, arguments } => {
                let arguments = arguments.iter().map(|argument| thread.value(argument)).collect();
                self.operation(function, Call { name, returns, arguments, lane: 0 })
            }
            Action::Call { name, returns, arguments } => {
                let values: Vec<_> = arguments.iter().map(|argument| thread.value(&argument.value)).collect();
                match self.library.function(name) {
                    Some(callee) => self.function(callee, values),
                    None => self.call_outside(function, name, returns, arguments, &values),
                }
            }
            _ => thread.evaluate_alone(action, &mut self.memory),
        }
    }

    /// An operation that the interpreter does not know is the world's: an event if it has an effect, and else a question.
    fn operation(&mut self, function: &Module, call: Call) -> Result<Value> {
        let has_buffer = !matches!(call.arguments.first(), Some(Value::Handle(handle)) if handle.view == View::Other);
        if has_buffer || call.name == "AnnotateHandle" {
            let lanes = Lanes { calls: std::slice::from_ref(&call), wave_size: 4 };
            match operations::evaluate(&call, &lanes, &function.entry, self.resources) {
                Err(fault) if fault.starts_with("unknown operation") => {}
                known => return known,
            }
        }
        let Call { name, returns, .. } = call;
        let mut operands: Vec<_> = call.arguments.iter().flat_map(told).collect();
        if matches!(returns, Type::Void) || name == "RayQuery_Proceed" {
            self.has_ended = ENDINGS.contains(&name);
            self.events.push(Event { name: name.to_owned(), values: operands });
            return self.made(returns, |world, ty| world.next(ty));
        }
        if name.starts_with("RayQuery_") || name == "RayTCurrent" {
            // Events change the answer.
            operands.push(Scalar::word(self.events.len() as u32));
        }
        self.made(returns, |world, ty| {
            let answer = world.state(name, &operands, ty);
            operands.push(Scalar::word(0));
            answer
        })
    }

    /// An import, or an operation on a payload. An import sets only what is undefined, unless its name starts with `change`.
    fn call_outside(
        &mut self,
        function: &Module,
        name: &str,
        returns: &Type,
        arguments: &[Argument],
        values: &[Value],
    ) -> Result<Value> {
        let is_import = name.starts_with('@');
        let overwrites = if is_import { name.contains("?change") } else { !ONLY_READ.contains(&name) };
        let mut event = Event { name: name.to_owned(), values: Vec::new() };
        let result = self.made(returns, |world, ty| world.next(ty))?;
        for (argument, value) in arguments.iter().zip(values) {
            let Some(ty) = &argument.pointee else {
                event.values.extend(told(value));
                continue;
            };
            let pointer = whole::address(value)?;
            let old = whole::scalars(&whole::load(&mut self.memory.alone(&function.variables), pointer, ty)?);
            event.values.extend(old.iter().filter(|_| name != "HitObject_Attributes"));
            if is_import || overwrites {
                let mut old = old.into_iter();
                let new = self.made(ty, |world, ty| {
                    let new = world.next(ty)?;
                    Ok(old.next().filter(|old| old.is_defined() && !overwrites).unwrap_or(new))
                })?;
                whole::store(&mut self.memory.alone(&function.variables), pointer, ty, &new)?;
            }
        }
        self.events.push(event);
        Ok(result)
    }

    /// A value whose scalars `make` gives in order. The pointer inside a hit object is a word here.
    fn made(&mut self, ty: &Type, mut make: impl FnMut(&mut dyn World, ScalarType) -> Result<Scalar>) -> Result<Value> {
        fn build(ty: &Type, make: &mut dyn FnMut(ScalarType) -> Result<Scalar>) -> Result<Value> {
            Ok(match ty {
                Type::Void => Value::Nothing,
                Type::Scalar(scalar) => make(*scalar)?.into(),
                Type::Pointer => make(ScalarType::I32)?.into(),
                _ => Value::Aggregate(whole::parts(ty).map(|part| build(part, make)).collect::<Result<_>>()?),
            })
        }
        build(ty, &mut |ty| make(self.world, ty))
    }
}

/// What the world sees of an operand. Of a handle, that is its space and its register.
fn told(value: &Value) -> Vec<Scalar> {
    match value {
        Value::Handle(handle) => vec![Scalar::word(handle.register.space), Scalar::word(handle.register.number)],
        _ => whole::scalars(value),
    }
}
