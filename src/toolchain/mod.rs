//! The public functions that work on compiled shaders, one file for each job.

mod parts;
mod sign;

pub use parts::{add_part, extract_part, parts, remove_part};
pub use sign::sign;
