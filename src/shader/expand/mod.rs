//! What DXIL lacks, spelt with what it has. Expansions see only scalars, and leave constants and repeats to the builder.

mod atomic;
mod bulk;
mod common;
pub(crate) mod elementary;
pub(crate) mod ieee;
pub(crate) mod odd_width;
mod older_models;
#[cfg(feature = "naga-31")]
mod webgpu;
pub(crate) mod words;

pub(crate) use atomic::*;
pub(crate) use bulk::*;
pub(crate) use common::*;
pub(crate) use older_models::*;
#[cfg(feature = "naga-31")]
pub(crate) use webgpu::*;
