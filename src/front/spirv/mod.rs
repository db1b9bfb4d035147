//! The front end for SPIR-V: one walk over the blocks that an entry point reaches builds the shader, with Vulkan's meaning.
//!
//! | Files | Job |
//! | --- | --- |
//! | `job`, `capability`, `modes` | choose the entry points, and read what the module and the options say of them |
//! | `context`, `types`, `constant` | the value of each id, as a run of scalars |
//! | `plan`, `walk` | blocks, phis and inlined calls; `walk` sends each other instruction to the file of its family |
//! | `variable`, `resource`, `interface` | what pointers lead to |
//! | `stage` | what a shader does before and after its function |
//!
//! Nothing checks the module beforehand. Each instruction checks the operands that it uses, so code that no entry point
//! reaches costs one pass of the reader.

mod arithmetic;
mod atomic;
mod capability;
mod composite;
mod constant;
mod context;
mod convert;
mod debug;
mod host_type;
mod image;
mod inspect;
mod interface;
mod job;
mod math;
mod memory;
mod modes;
mod plan;
mod ray;
mod ray_query;
mod reflection;
mod resource;
mod stage;
mod subgroup;
mod types;
mod variable;
mod walk;

pub(crate) use debug::locate;
pub(crate) use inspect::inspect;
pub(crate) use job::Job;

use crate::diagnostic::Diagnostic;
use crate::diagnostic::table::{InvalidSpirV, UnsupportedSpirV};

#[cold]
fn invalid(reason: impl ToString) -> Diagnostic {
    InvalidSpirV { reason: reason.to_string() }.into()
}

#[cold]
fn wrong_type() -> Diagnostic {
    invalid("an operand or the result has a type that does not suit the instruction")
}

#[cold]
fn unsupported(what: impl ToString) -> Diagnostic {
    UnsupportedSpirV { what: what.to_string() }.into()
}
