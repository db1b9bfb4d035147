//! Tests with DXC as an outside witness. They fail unless `DXC_LIBRARY` names its library.

mod bitcode;
mod containers;
mod files;
mod listings;
mod operations;
mod rules;
mod runtime_data;
mod rust_kernel;
mod twins;
mod wgpu;
