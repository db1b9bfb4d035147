//! Reads the program of a part, and finds the names that DXC strips from it.

use super::{Container, Part, PartCode, ProgramPart};
use crate::diagnostic::Result;
use crate::dxil::Program;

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
