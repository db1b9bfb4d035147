//! What DXIL lacks, spelt with what it has. Expansions see only scalars, and leave constants and repeats to the builder.

mod atomic;
mod bulk;
mod common;
#[cfg(feature = "spirv")]
mod double;
pub(crate) mod elementary;
#[cfg(any(feature = "hlsl", feature = "spirv"))]
mod geometry;
pub(crate) mod ieee;
pub(crate) mod odd_width;
mod older_models;
#[cfg(feature = "spirv")]
mod webgpu;
pub(crate) mod words;

pub(crate) use atomic::*;
pub(crate) use bulk::*;
pub(crate) use common::*;
#[cfg(feature = "spirv")]
pub(crate) use double::*;
#[cfg(any(feature = "hlsl", feature = "spirv"))]
pub(crate) use geometry::*;
pub(crate) use older_models::*;
#[cfg(feature = "spirv")]
pub(crate) use webgpu::*;
