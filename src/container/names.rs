//! Reads the program of a part, and finds the names that DXC strips from it.

use hashbrown::HashMap;

use super::{Container, Part, PartCode, ProgramPart};
use crate::diagnostic::Result;
use crate::dxil::{Program, Resource};

pub(crate) fn read_program(part: Part) -> Result<Program> {
    Program::read(&ProgramPart::read(part)?.module()?)
}

/// DXC moves the names of resources out of `DXIL`, into parts that nothing else depends on and that may hold anything.
pub(crate) fn with_names(mut program: Program, container: &Container) -> Program {
    let key = |resource: &Resource| (resource.ty.class, resource.id, resource.space, resource.lower_bound);
    if program.resources.iter().any(|resource| resource.name.is_empty())
        && let Some(named) =
            [PartCode::STAT, PartCode::ILDB].iter().find_map(|&code| read_program(container.part(code)?).ok())
    {
        let names: HashMap<_, _> = named.resources.iter().map(|resource| (key(resource), &resource.name)).collect();
        for resource in program.resources.iter_mut().filter(|resource| resource.name.is_empty()) {
            resource.name = names.get(&key(resource)).map(|&name| name.clone()).unwrap_or_default();
        }
    }
    program
}
