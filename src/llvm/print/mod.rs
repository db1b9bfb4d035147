//! Prints a module as LLVM's text.

mod names;
mod types;

pub(crate) use names::excerpt;
