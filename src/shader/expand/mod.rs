//! What DXIL lacks, spelt with what it has. Expansions see only scalars, and leave constants and repeats to the builder.

mod atomic;
mod bulk;
mod common;
pub(crate) mod elementary;
#[cfg(any(feature = "hlsl", feature = "naga-31"))]
mod geometry;
pub(crate) mod ieee;
pub(crate) mod odd_width;
mod older_models;
#[cfg(feature = "naga-31")]
mod webgpu;
pub(crate) mod words;

pub(crate) use atomic::*;
pub(crate) use bulk::*;
pub(crate) use common::*;
#[cfg(any(feature = "hlsl", feature = "naga-31"))]
pub(crate) use geometry::*;
pub(crate) use older_models::*;
#[cfg(feature = "naga-31")]
pub(crate) use webgpu::*;
