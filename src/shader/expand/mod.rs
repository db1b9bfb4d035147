//! What DXIL lacks, spelt with what it has. Expansions see only scalars, and leave constants and repeats to the builder.

mod atomic;
mod bulk;
mod common;
mod older_models;

pub(crate) use atomic::*;
pub(crate) use bulk::*;
pub(crate) use common::*;
pub(crate) use older_models::*;
