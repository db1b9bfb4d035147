//! The shader IR: scalar SSA that says little more than DXIL can, its builder, and the passes that finish it.
//!
//! Vectors and aggregates exist only in the front ends. A pointer or a handle is a *token*: an ordinary `I32` value
//! that may pass through block parameters, selects and local memory, until `settle` traces each use back to its roots.

mod builder;
pub(crate) mod expand;
mod ir;

pub(crate) use builder::{Builder, To, Values};
pub(crate) use ir::*;
