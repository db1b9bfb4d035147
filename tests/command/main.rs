//! The command as people use it, one module for each subject.

mod batch;
mod compile;
mod containers;
mod debug;
mod debug_files;
mod depfiles;
mod dump;
mod dxc;
mod dxc_outputs;
mod hlsl;
mod hlsl_compile;
mod inputs;
mod limits;
mod link;
mod manual;
mod ops;
mod outputs;
mod reflection;
mod shaders;
mod sources;
mod spirv;
mod stages;
mod terminal;
mod usage;
mod validate;
mod wgsl;
