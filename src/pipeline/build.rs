//! The steps from the sources to a [`Pipeline`], and the runs of the compiler that they need.

use std::io;

use hashbrown::HashMap;

use super::detour::{Detour, Outcome, Plan, Prepared, Task};
use super::layout::{Fault, Layout};
use super::settings::{self, Input};
use super::varyings::Intake;
use super::{CompiledStage, Pipeline, Refusal, Source, root};
use crate::Compiler;
use crate::diagnostic::table::{Internal, NotThatStage};
use crate::diagnostic::{Diagnostic, Place};
use crate::emit::Provenance;
use crate::options::{Language, Options};
use crate::target::{Profile, ShaderModel, Stage};

type Read<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

pub(super) fn pipeline(
    compiler: &mut Compiler,
    sources: &[Source],
    options: &Options,
    read: Read,
) -> Result<Pipeline, Refusal> {
    let mut inputs = settings::inputs(compiler, sources, options)?;
    let mut runner = Runner::new(compiler, read);
    let prepared = runner.prepare_all(&mut inputs)?;

    let planned = root::of_sources(&prepared).and_then(|given| {
        let layout = Layout::new(&inputs, &prepared, given.as_ref())?;
        let root_signature = given.unwrap_or_else(|| root::make(&layout, &prepared));
        Ok((root::bindings(&root_signature, &layout, &prepared)?, root_signature, layout))
    });
    let (bindings, root_signature, layout) = planned.map_err(|fault| runner.locate_fault(&inputs, fault))?;

    let first = &prepared[0].shader.program.entries[0];
    let vertex_inputs = first.signatures.input.clone();
    let mut stages = Vec::new();
    let mut from_previous = None;
    let mut rest = prepared.into_iter().peekable();
    for (position, input) in inputs.iter().enumerate() {
        let Some(Prepared { shader, next_signatures, .. }) = rest.next() else { break };
        let entry = &shader.program.entries[0];
        let signatures = super::varyings::joined(entry, std::mem::replace(&mut from_previous, next_signatures));
        let plan =
            Plan { signatures, registers: layout.registers_of(position), root_signature: root_signature.clone() };
        let (entry, model) = (entry.name.clone(), shader.program.target.model);
        let container = if options.debug_info {
            runner.write_again(input, rest.peek().map(|next| next.intake.clone()), plan)?
        } else {
            let written = runner.compiler.write(plan.apply(shader), &input.options, Provenance::Unknown);
            written.map_err(|error| runner.locate(input, error))?
        };
        stages.push(CompiledStage { stage: input.stage, entry, model, container });
    }
    Ok(Pipeline {
        stages,
        root_signature,
        bindings,
        included: runner.included,
        #[cfg(feature = "hlsl")]
        warnings: runner.warnings,
        vertex_inputs,
        types: layout.types,
    })
}

/// Sends inputs through the compiler, each time with a [`Task`].
struct Runner<'a> {
    compiler: &'a mut Compiler,
    read: Read<'a>,
    /// Every run sees the same text of an included file.
    files: HashMap<String, Vec<u8>>,
    included: Vec<String>,
    #[cfg(feature = "hlsl")]
    warnings: Vec<crate::HlslMessage>,
}

impl<'a> Runner<'a> {
    fn new(compiler: &'a mut Compiler, read: Read<'a>) -> Self {
        Self {
            compiler,
            read,
            files: HashMap::new(),
            included: Vec::new(),
            #[cfg(feature = "hlsl")]
            warnings: Vec::new(),
        }
    }

    /// From the last stage to the first.
    fn prepare_all(&mut self, inputs: &mut [Input]) -> Result<Vec<Prepared>, Refusal> {
        let mut prepared = Vec::<Prepared>::new();
        for position in (0..inputs.len()).rev() {
            // Without debug info, an origin is a plain place.
            inputs[position].options.debug_info = false;
            let next = prepared.first().map(|next| &next.intake);
            let outcome = self.prepare(&mut inputs[position], next)?;
            let input = &mut inputs[position];
            let found = match outcome {
                Some(Outcome::Prepared(stage)) => {
                    input.set_model(stage.shader.program.target.model);
                    prepared.insert(0, *stage);
                    continue;
                }
                // The last stage has no other to blame.
                Some(Outcome::Misfit(error)) => {
                    return Err(self.locate(inputs.get(position + 1).unwrap_or(&inputs[position]), error).into());
                }
                Some(Outcome::Other(target)) => format!("a {} shader", target.stage),
                None => "no shader".to_owned(),
            };
            return Err(Diagnostic::from(NotThatStage { wanted: input.stage.name(), found })
                .in_input(input.name)
                .into());
        }
        Ok(prepared)
    }

    /// Tries again where the input leaves open what went wrong: the model, or the entry point.
    fn prepare(&mut self, input: &mut Input, next: Option<&Intake>) -> Result<Option<Outcome>, Refusal> {
        loop {
            let (result, outcome) = self.run(input, &input.options, Task::Prepare(next.cloned()));
            let model = match input.options.profile {
                Some(Profile::Shader(_, model)) => Some(model),
                _ => None,
            };
            let refusal = match (result, outcome) {
                (Ok(_), Some(Outcome::Other(target))) if target.stage == Stage::Library && model.is_none() => {
                    input.set_model(target.dxil.model().max(input.stage.since()));
                    continue;
                }
                (Ok(_), outcome) => return Ok(outcome),
                (Err(refusal), _) => refusal,
            };
            let has = |code| refusal.errors.iter().any(|error| error.code().starts_with(code));
            match model.filter(|_| input.has_open_model) {
                None if input.language == Language::Llvm && has("target.no-model") => {
                    input.set_model(input.stage.since())
                }
                Some(model) if model < ShaderModel::LATEST && has("model.") => {
                    input.set_model(ShaderModel::new(model.major, model.minor + 1));
                }
                _ if has("hlsl.entry") && input.options.entry.is_none() => {
                    input.options.entry = Some(self.only_hlsl_entry(input).ok_or(refusal)?);
                }
                _ => return Err(refusal),
            }
        }
    }

    /// The container is empty unless the task is to write one.
    fn run(&mut self, input: &Input, options: &Options, task: Task) -> (Result<Vec<u8>, Refusal>, Option<Outcome>) {
        self.compiler.detour = Some(Box::new(Detour { task, outcome: None }));
        let mut result = match input.language {
            #[cfg(feature = "hlsl")]
            Language::Hlsl => self.compile_hlsl(input, options),
            _ => self.compiler.compile(input.bytes, options).map_err(Refusal::from),
        };
        if let Err(Refusal { errors }) = &mut result {
            *errors = errors.drain(..).map(|error| error.in_input(input.name)).collect();
        }
        (result, self.compiler.detour.take().and_then(|detour| detour.outcome))
    }

    /// With debug info.
    fn write_again(&mut self, input: &Input, next: Option<Intake>, plan: Plan) -> Result<Vec<u8>, Refusal> {
        let options = Options { debug_info: true, ..input.options.clone() };
        match self.run(input, &options, Task::Write(next, Box::new(plan))) {
            (result, None) => result,
            _ => Err(Diagnostic::from(Internal { what: "debug info has changed a stage" }).into()),
        }
    }

    /// Moves an error from an origin of this input to its place.
    fn locate(&mut self, input: &Input, error: Diagnostic) -> Diagnostic {
        if error.place() == Place::Nowhere {
            return error.in_input(input.name);
        }
        let located = self.run(input, &input.options, Task::Locate(error)).0.err();
        let located = located.and_then(|refusal| refusal.errors.into_iter().next());
        located.unwrap_or_else(|| Internal { what: "an error was lost" }.into())
    }

    fn locate_fault(&mut self, inputs: &[Input], Fault { error, stage, other }: Fault) -> Diagnostic {
        let Some(stage) = stage else { return error };
        let located = self.locate(&inputs[stage], error.clone());
        let Some((stage, origin)) = other else { return located };
        let text = format!("the {} shader's", inputs[stage].stage);
        located.with_place_of(self.locate(&inputs[stage], error.moved_to(origin)), text)
    }

    #[cfg(feature = "hlsl")]
    fn compile_hlsl(&mut self, input: &Input, options: &Options) -> Result<Vec<u8>, Refusal> {
        let read = |path: &str| read_once(&mut self.files, self.read, path);
        let outcome = self.compiler.compile_hlsl(input.bytes, options, read);
        let (errors, warnings): (Vec<_>, _) =
            outcome.messages.into_iter().partition(|message| message.severity == crate::Severity::Error);
        let Some(container) = outcome.output else {
            return Err(Refusal { errors: errors.into_iter().map(|message| message.diagnostic).collect() });
        };
        add_new(&mut self.warnings, warnings);
        add_new(&mut self.included, outcome.included);
        Ok(container)
    }

    /// The name of the one function that can be the stage's entry point.
    fn only_hlsl_entry(&mut self, input: &Input) -> Option<String> {
        #[cfg(feature = "hlsl")]
        let held = {
            let read = |path: &str| read_once(&mut self.files, self.read, path);
            self.compiler.inspect_hlsl(input.bytes, &input.options, read).output?
        };
        #[cfg(not(feature = "hlsl"))]
        let held = self.compiler.inspect(input.bytes, &input.options).ok()?;
        let mut fitting = held.entry_points.into_iter().filter(|entry| entry.stage == Some(input.stage));
        fitting.next().filter(|_| fitting.next().is_none()).map(|entry| entry.name)
    }
}

#[cfg(feature = "hlsl")]
fn read_once(files: &mut HashMap<String, Vec<u8>>, read: Read, path: &str) -> io::Result<Vec<u8>> {
    if let Some(known) = files.get(path) {
        return Ok(known.clone());
    }
    read(path).inspect(|bytes| _ = files.insert(path.to_owned(), bytes.clone()))
}

/// Stages that come from one file give the same again.
#[cfg(feature = "hlsl")]
fn add_new<T: PartialEq>(known: &mut Vec<T>, mut more: Vec<T>) {
    more.retain(|item| !known.contains(item));
    known.append(&mut more);
}
