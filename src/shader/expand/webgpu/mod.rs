//! WGSL's operators and built-in functions, with the results that WebGPU gives them.

mod float;
mod integer;
mod packing;

pub(crate) use float::*;
pub(crate) use integer::*;
pub(crate) use packing::*;
