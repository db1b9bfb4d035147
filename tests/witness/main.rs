//! Tests with DXC as an outside witness. They fail unless `DXC_LIBRARY` names its library.

mod bitcode;
mod containers;
mod debug_files;
mod files;
mod interpreter;
mod libraries;
mod listings;
mod naga_hlsl;
mod nodes;
mod operations;
mod pipelines;
mod reflection;
mod root_signatures;
mod rules;
mod runtime_data;
mod rust_kernel;
mod stages;
mod twins;
mod wgpu;
