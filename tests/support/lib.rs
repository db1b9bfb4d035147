//! What the test targets and the benchmark share. It is a crate of its own so that each may use only a part of it.

pub mod dxc;
pub mod execution;
pub mod file_test;
pub mod interpreter;
pub mod libraries;
pub mod meshes;
pub mod nodes;
pub mod raised;
pub mod reflected;
pub mod rule_test;
mod scratch;
pub mod spirv;

pub use raised::raised;
pub use scratch::{Outcome, Scratch};
