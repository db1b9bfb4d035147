//! The limits that Direct3D sets for a shader. The compiler and the validator both read them here.
//!
//! dixel's own limits, which bound its time and memory, are in `diagnostic::limits`.

use std::ops::RangeInclusive;

/// How large a thread group may be.
#[derive(Clone, Copy)]
pub(crate) struct Threads {
    pub along_axes: [u32; 3],
    pub total: u32,
}

/// Also for nodes.
pub(crate) const COMPUTE_THREADS: Threads = Threads { along_axes: [1024, 1024, 64], total: 1024 };
/// Also for amplification shaders.
pub(crate) const MESH_THREADS: Threads = Threads { along_axes: [128; 3], total: 128 };

pub(crate) const GROUP_SHARED_BYTES: u64 = 32 << 10;
pub(crate) const MESH_GROUP_SHARED_BYTES: u64 = 28 << 10;

/// How many lanes a wave may have. Only the powers of two among these exist.
pub(crate) const WAVE_LANES: RangeInclusive<u32> = 4..=128;

pub(crate) fn is_wave_size(lanes: u32) -> bool {
    lanes.is_power_of_two() && WAVE_LANES.contains(&lanes)
}

/// The size of an element of a structured buffer.
pub(crate) const STRIDE_BYTES: u32 = 2048;
pub(crate) const CONSTANT_BUFFER_BYTES: u32 = 64 << 10;

/// What a sample may add to its level of detail.
pub(crate) const BIAS: RangeInclusive<f32> = -16.0..=15.99;
/// What a sample or a load may add to its coordinates.
pub(crate) const TEXEL_OFFSETS: RangeInclusive<i64> = -8..=7;

/// How many registers a signature has.
pub(crate) const SIGNATURE_ROWS: u32 = 32;
/// How many sets of them a geometry shader's outputs have.
pub(crate) const STREAMS: usize = 4;
/// How many registers all clip and cull distances may take.
pub(crate) const CLIP_CULL_ROWS: u32 = 2;
/// The longest name of a semantic, in bytes.
pub(crate) const MAX_SEMANTIC_LEN: usize = 64;

pub(crate) const MESH_VERTICES: u32 = 256;
pub(crate) const MESH_PRIMITIVES: u32 = 256;
pub(crate) const MESH_PAYLOAD_BYTES: u64 = 16 << 10;
pub(crate) const MESH_OUTPUT_BYTES: u64 = 32 << 10;
pub(crate) const MESH_PAYLOAD_AND_OUTPUT_BYTES: u64 = 47 << 10;

/// How many a patch may have.
pub(crate) const CONTROL_POINTS: u32 = 32;
/// The scalars of all the control points that a hull shader gives.
pub(crate) const CONTROL_POINT_SCALARS: u64 = 3968;
pub(crate) const TESSELLATION_FACTORS: RangeInclusive<f32> = 1.0..=64.0;

pub(crate) const GEOMETRY_VERTICES: u32 = 1024;
/// The scalars of all those vertices.
pub(crate) const GEOMETRY_SCALARS: u64 = 1024;
pub(crate) const GEOMETRY_INSTANCES: u32 = 32;

/// The most lanes of a vector, from shader model 6.9.
pub(crate) const LONGEST_VECTOR: u32 = 1024;

/// The most groups of a node's dispatch along one axis, and in all.
pub(crate) const GRID_SIDE: u32 = 65_535;
pub(crate) const GRID_GROUPS: u64 = (1 << 24) - 1;
/// How often a node may pass records to itself.
pub(crate) const NODE_RECURSION: u32 = 32;
