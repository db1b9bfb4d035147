//! The public functions that work on compiled shaders, one file for each job.

mod assemble;
mod debug_file;
mod disassemble;
mod parts;
mod reflect;
mod sign;
mod stat;

pub use assemble::{AssembleOptions, assemble, assemble_bitcode};
pub use debug_file::{DebugFile, read_debug_file, write_debug_file};
pub use disassemble::disassemble;
pub use parts::{add_part, extract_part, parts, remove_part};
pub use reflect::*;
pub use sign::sign;
