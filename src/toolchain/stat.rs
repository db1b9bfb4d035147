//! Whether the part `STAT` still describes a shader that has been edited.
//!
//! `STAT` is a second module, with the shader's metadata and no code. Direct3D's reflection reads it in place of the
//! shader, so a stale one would make a program bind the wrong registers. A change to the code alone leaves it in use:
//! only its statistics, such as counts of instructions, are then those of the original.

use crate::container::{Part, names};
use crate::dxil::{Entry, Program, Resource, Signatures};

pub(super) fn describes(stat: Part, program: &Program) -> bool {
    let Ok(described) = names::read_program(stat) else { return false };
    described.target.stage == program.target.stage
        && described.target.model == program.target.model
        && described.flags.features() == program.flags.features()
        && described.entries.iter().map(interface).eq(program.entries.iter().map(interface))
        && described.resources.len() == program.resources.len()
        && described.resources.iter().zip(program.resources.iter()).all(|(old, new)| is_same_resource(old, new))
}

/// What reflection shows of an entry point.
///
/// The id of a function means nothing outside its own module. DXC may keep a root signature and the masks of the columns
/// in use in `STAT` while it leaves them out of the shader.
fn interface(entry: &Entry) -> Entry {
    let mut entry = entry.clone();
    entry.function = None;
    entry.root_signature.clear();
    entry.tessellation.patch_constant_function = None;
    let Signatures { input, output, patch } = &mut entry.signatures;
    for element in [input, output, patch].into_iter().flatten() {
        element.usage_mask = 0;
        element.dynamic_mask = 0;
    }
    entry
}

/// DXC strips the names from the shader itself, so a resource without one may have any in `STAT`.
fn is_same_resource(described: &Resource, resource: &Resource) -> bool {
    let name = if resource.name.is_empty() { &described.name } else { &resource.name };
    *described == Resource { name: name.clone(), symbol: described.symbol, ..resource.clone() }
}
