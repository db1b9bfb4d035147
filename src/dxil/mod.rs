//! The vocabulary of DXIL as tables, and a module's shaders as typed data.

mod rule;

pub(crate) use rule::Rule;
