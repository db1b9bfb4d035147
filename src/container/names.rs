//! Reads the program of a part, and finds the names and types that a compiler strips from it.

use hashbrown::HashMap;

use super::{Container, Part, PartCode, ProgramPart};
use crate::diagnostic::Result;
use crate::dxil::{self, Content, DataTypes, Program, Resource};
use crate::llvm::Module;

pub(crate) fn read_program(part: Part) -> Result<Program> {
    Program::read(&ProgramPart::read(part)?.module()?)
}

/// DXC moves the names of resources out of `DXIL`, into parts that nothing else depends on and that may hold anything.
pub(crate) fn with_names(mut program: Program, container: &Container) -> Program {
    if program.resources.iter().any(|resource| resource.name.is_empty()) {
        let parts = [PartCode::STAT, PartCode::ILDB].into_iter().filter_map(|code| container.part(code));
        parts
            .filter_map(|part| ProgramPart::read(part).ok())
            .find_map(|part| program.resources.take_names(part.bitcode));
    }
    program
}

/// A copy of the container's module that still has the source's types.
pub(crate) struct Described {
    pub module: Module,
    pub program: Program,
}

/// That of `STAT`, or else of `ILDB`, if it can be read.
pub(crate) fn described(container: &Container) -> Option<Described> {
    [PartCode::STAT, PartCode::ILDB].into_iter().filter_map(|code| container.part(code)).find_map(|part| {
        let module = ProgramPart::read(part).ok()?.module().ok()?;
        Some(Described { program: Program::read(&module).ok()?, module })
    })
}

/// One for each resource of `program`, which is that of `module`. A resource that `described` has with the same id, kind
/// and registers gets its content from there.
pub(crate) fn contents(
    described: Option<&Described>,
    module: &Module,
    program: &Program,
    table: &mut DataTypes,
) -> Vec<Content> {
    let key =
        |resource: &Resource| (resource.ty.class, resource.id, resource.ty.kind, resource.space, resource.lower_bound);
    let mut read = |module, program: &Program| {
        let contents = dxil::read_contents(module, program, table).ok()?;
        Some(program.resources.iter().map(key).zip(contents).collect::<HashMap<_, _>>())
    };
    let found = described.and_then(|described| read(&described.module, &described.program));
    let mut found = found.or_else(|| read(module, program)).unwrap_or_default();
    program.resources.iter().map(|resource| found.remove(&key(resource)).unwrap_or_default()).collect()
}
