//! The command as people use it, one module for each subject.

mod batch;
#[cfg(unix)]
mod clang;
mod compile;
mod manual;
mod outputs;
mod shaders;
mod ops;
mod usage;
