//! What becomes of a stage's shader once its front end has built it, in place of the compiler's usual steps.
//!
//! Only a front end can read origins, and it is gone by the time that all stages are known. So an error that is found then
//! is sent through the front end again, to get its place, and debug info is written on a second way through it. A pipeline
//! without either runs each front end once.

use super::root::ALLOWS_STREAM_OUTPUT;
use super::varyings::{Intake, Junction, Packed};
use crate::compile::Legalised;
use crate::container::RootSignature;
use crate::diagnostic::{Diagnostic, Result};
use crate::dxil::{Entry, Signatures};
use crate::emit::Provenance;
use crate::front::Translation;
use crate::options::{Bindings, Options, Register};
use crate::shader::varyings::{self, VaryingAccess};
use crate::shader::{self, Dump, Live, Placement, Purpose, Resource, ResourceId, Shader};
use crate::target::Target;
use crate::{Compiler, Stage};

pub(crate) struct Detour {
    pub(super) task: Task,
    pub(super) outcome: Option<Outcome>,
}

pub(super) enum Task {
    /// Stop before the shader is written. With what the next stage takes, if there is one.
    Prepare(Option<Intake>),
    /// The same, and then write it.
    Write(Option<Intake>, Box<Plan>),
    /// Fail with this error.
    Locate(Diagnostic),
}

pub(super) enum Outcome {
    Prepared(Box<Prepared>),
    /// The input is a library, or a shader of another stage.
    Other(Target),
    /// An error at an origin of the next stage.
    Misfit(Diagnostic),
}

/// A stage that lacks only what depends on the stages before it, and on the layout.
pub(super) struct Prepared {
    pub shader: Legalised,
    pub intake: Intake,
    /// The next stage's signatures, in the registers of this one's outputs.
    pub next_signatures: Option<Signatures>,
}

/// What the other stages have decided for one.
#[derive(Clone)]
pub(super) struct Plan {
    pub signatures: Signatures,
    pub registers: Vec<(ResourceId, Register)>,
    pub root_signature: RootSignature,
}

impl Plan {
    pub(super) fn apply(self, mut shader: Legalised) -> Legalised {
        for (id, Register { space, number }) in self.registers {
            let binding = &mut shader.legal.shader.resources[id].binding;
            let listed = &mut shader.program.resources[binding.ty.class][binding.id as usize];
            (binding.space, binding.lower_bound) = (space, number);
            (listed.space, listed.lower_bound) = (space, number);
        }
        shader.program.entries[0].signatures = self.signatures;
        Legalised { root_signature: Some(self.root_signature), ..shader }
    }
}

impl Detour {
    /// Gives a container only for [`Task::Write`].
    pub(crate) fn follow(
        &mut self,
        compiler: &mut Compiler,
        translation: Translation,
        options: &Options,
        provenance: Provenance,
    ) -> Result<Vec<u8>> {
        let next = match &self.task {
            Task::Locate(error) => return Err(error.clone()),
            Task::Prepare(next) | Task::Write(next, _) => next.as_ref(),
        };
        match (prepare(translation, options, next, &mut compiler.dump)?, &self.task) {
            (Outcome::Prepared(prepared), Task::Write(_, plan)) => {
                return compiler.write(Plan::clone(plan).apply(prepared.shader), options, provenance);
            }
            (outcome, _) => self.outcome = Some(outcome),
        }
        Ok(Vec::new())
    }
}

/// Whether the layout may give a resource other registers than its binding says: an array that would cover its neighbours.
pub(super) fn is_movable(resource: &Resource, options: &Options) -> bool {
    options.bindings == Bindings::Direct
        && matches!(resource.purpose, Purpose::Binding { .. })
        && resource.binding.range_size != 1
}

fn prepare(translation: Translation, options: &Options, next: Option<&Intake>, dump: &mut Dump) -> Result<Outcome> {
    let Translation { mut shader, mut program, root_signature, needs_validation } = translation;
    if Some(program.target.stage) != options.stage_in_pipeline {
        return Ok(Outcome::Other(program.target));
    }
    let entry = &mut program.entries[0];
    let streams_out = root_signature.as_ref().is_some_and(|root| root.flags & ALLOWS_STREAM_OUTPUT != 0);
    let mut junction = match Junction::new(entry, &shader, options, next, streams_out) {
        Ok(junction) => junction,
        Err(misfit) => return Ok(Outcome::Misfit(misfit)),
    };
    let mut functions = improve(&mut shader, entry, &mut junction, dump)?;
    if let Some(reads) = next.and_then(|next| next.payload_reads(options.language)) {
        let trimmed = functions.into_iter().map(|function| shader::trim_payload(&mut shader, function, reads.clone()));
        functions = trimmed.collect::<Result<_>>()?;
    }
    let Packed { outputs, new_ids, next_signatures } = match junction.pack(entry, &functions, shader.target) {
        Ok(packed) => packed,
        Err(misfit) => return Ok(Outcome::Misfit(misfit)),
    };
    let intake = Intake::new(entry, &shader, &functions, options);
    entry.signatures = intake.kept_beside(outputs);

    shader.is_in_pipeline = false;
    let new_id = |access: &VaryingAccess| {
        let of_output = new_ids[access.signature as usize].get(access.element).copied().flatten();
        of_output.or_else(|| intake.new_id(access.signature, access.element)).unwrap_or(access.element)
    };
    let functions = functions.into_iter().map(|function| varyings::renumber(&mut shader, function, new_id));
    let functions = functions.collect::<Result<_>>()?;

    let movable = open_registers(&mut shader, options);
    let mut legal = shader::legalise(shader, functions, &mut program, dump)?;
    for (id, register) in movable {
        legal.shader.resources[id].placement = Placement::Fixed;
        legal.shader.resources[id].binding.lower_bound = register;
    }
    let shader = Legalised { legal, program, root_signature, needs_validation };
    Ok(Outcome::Prepared(Box::new(Prepared { shader, intake, next_signatures })))
}

/// A hull shader's patch constant function goes first, since it may read control points that no later stage does.
fn improve(shader: &mut Shader, entry: &Entry, junction: &mut Junction, dump: &mut Dump) -> Result<Vec<Live>> {
    let mut functions = Vec::new();
    for function in std::mem::take(&mut shader.functions).into_iter().rev() {
        let improved = varyings::improve_for(shader, function, dump, |store| junction.wants(store))?;
        if entry.stage == Stage::Hull {
            VaryingAccess::all(&improved).for_each(|access| junction.note_own_access(entry, &access));
        }
        functions.insert(0, improved);
    }
    Ok(functions)
}

/// Keeps `legalise` from placing what the layout places. Gives the movable arrays, each with the register that it asks for.
fn open_registers(shader: &mut Shader, options: &Options) -> Vec<(ResourceId, u32)> {
    shader.leaves_registers_open = true;
    let mut movable = Vec::new();
    for id in shader.resources.ids() {
        let resource = &mut shader.resources[id];
        if is_movable(resource, options) {
            resource.placement = Placement::Implicit(0);
            movable.push((id, resource.binding.lower_bound));
        }
    }
    movable
}
