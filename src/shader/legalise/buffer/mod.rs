//! Turns scalar accesses of resources into operations, each of which moves up to four neighbours: load and store
//! vectorisation. `lower` calls it.

mod constant;
mod loads;
mod operations;
mod stores;

pub(super) use loads::Loads;
pub(super) use operations::atomic;
pub(super) use stores::Stores;
