//! The properties that only some stages have. A code that is out of range reads as `Undefined`.

use crate::codes::codes;
use crate::llvm::FunctionId;

/// A single size has only `min`; the others are then 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct WaveSize {
    pub min: u32,
    pub max: u32,
    pub preferred: u32,
}

impl WaveSize {
    /// The fewest and the most lanes; `None` if it demands nothing.
    pub(crate) fn range(self) -> Option<[u32; 2]> {
        (self.min != 0).then_some([self.min, if self.max == 0 { self.min } else { self.max }])
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Geometry {
    /// 1 point, 2 line, 3 triangle, 6 and 7 the last two with adjacency, 7 + N a patch of N control points.
    pub input_primitive: u32,
    pub max_vertices: u32,
    /// A bit for each stream in use.
    pub stream_mask: u32,
    pub topology: PrimitiveTopology,
    pub instances: u32,
}

impl Geometry {
    /// The input primitive that has 1, 2, 3, 4 or 6 vertices and is no patch.
    pub(crate) fn simple_primitive(vertices: u32) -> u32 {
        match vertices {
            4 => 6,
            6 => 7,
            _ => vertices,
        }
    }

    pub(crate) fn patch_primitive(control_points: u32) -> u32 {
        7 + control_points
    }

    /// How many vertices the input primitive has; 0 if it is none.
    pub(crate) fn input_vertices(&self) -> u32 {
        match self.input_primitive {
            simple @ 1..=3 => simple,
            6 => 4,
            7 => 6,
            patch @ 8..=39 => patch - 7,
            _ => 0,
        }
    }
}

codes! {
    /// What a geometry shader's streams hold. The numbers are those of `D3D_PRIMITIVE_TOPOLOGY`.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum PrimitiveTopology {
        #[default]
        Undefined = 0, "undefined";
        PointList = 1, "point";
        LineList = 2, "linelist";
        LineStrip = 3, "line";
        TriangleList = 4, "trianglelist";
        TriangleStrip = 5, "triangle";
    }
}

/// A domain shader has only `domain` and `input_control_points`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tessellation {
    pub domain: TessellatorDomain,
    pub input_control_points: u32,
    pub output_control_points: u32,
    pub patch_constant_function: Option<FunctionId>,
    pub partitioning: TessellatorPartitioning,
    pub output_primitive: TessellatorOutput,
    pub max_factor: f32,
}

codes! {
    /// The shape of a patch. The numbers are those of `D3D_TESSELLATOR_DOMAIN`.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum TessellatorDomain {
        #[default]
        Undefined = 0, "undefined";
        IsoLine = 1, "isoline";
        Tri = 2, "tri";
        Quad = 3, "quad";
    }
}

codes! {
    /// How factors divide an edge. The numbers are those of `D3D_TESSELLATOR_PARTITIONING`.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum TessellatorPartitioning {
        #[default]
        Undefined = 0, "undefined";
        Integer = 1, "integer";
        Pow2 = 2, "pow2";
        FractionalOdd = 3, "fractional_odd";
        FractionalEven = 4, "fractional_even";
    }
}

codes! {
    /// What the tessellator makes. The numbers are those of `D3D_TESSELLATOR_OUTPUT_PRIMITIVE`.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum TessellatorOutput {
        #[default]
        Undefined = 0, "undefined";
        Point = 1, "point";
        Line = 2, "line";
        TriangleCw = 3, "triangle_cw";
        TriangleCcw = 4, "triangle_ccw";
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mesh {
    pub max_vertices: u32,
    pub max_primitives: u32,
    pub topology: MeshTopology,
}

codes! {
    /// The primitives of a mesh shader.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum MeshTopology {
        #[default]
        Undefined = 0, "undefined";
        Line = 1, "line";
        Triangle = 2, "triangle";
    }
}

/// A shader of a work graph.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Node {
    pub launch: NodeLaunch,
    pub is_program_entry: bool,
    pub id: NodeId,
    pub local_root_table_index: Option<u32>,
    /// Its name is empty if the node shares no input.
    pub shares_input_of: NodeId,
    /// Zeros if there is none.
    pub dispatch_grid: [u32; 3],
    /// Zeros if there is none.
    pub max_dispatch_grid: [u32; 3],
    pub max_recursion_depth: u32,
    pub inputs: Vec<NodeIo>,
    pub outputs: Vec<NodeIo>,
}

codes! {
    #[derive(Default)]
    pub(crate) enum NodeLaunch {
        #[default]
        Undefined = 0, "invalid";
        Broadcasting = 1, "broadcasting";
        Coalescing = 2, "coalescing";
        Thread = 3, "thread";
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct NodeId {
    pub name: String,
    pub index: u32,
}

/// An input or output of a node.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct NodeIo {
    pub flags: NodeIoFlags,
    pub record_size: u32,
    pub record_alignment: u32,
    /// The record's `SV_DispatchGrid`.
    pub dispatch_grid: Option<RecordDispatchGrid>,
    /// Its name is empty for an input.
    pub output_id: NodeId,
    pub max_records: u32,
    /// The position of another output.
    pub max_records_shared_with: Option<u32>,
    pub output_array_size: u32,
    pub allows_sparse_nodes: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RecordDispatchGrid {
    pub offset: u32,
    /// The code of a `ComponentType`. `RDAT` must repeat even an unknown one.
    pub component: u32,
    pub components: u32,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct NodeIoFlags: u32 {
        const INPUT = 0x1;
        const OUTPUT = 0x2;
        const READ_WRITE = 0x4;
        const EMPTY_RECORD = 0x8;
        const NODE_ARRAY = 0x10;
        const THREAD_RECORD = 0x20;
        const GROUP_RECORD = 0x40;
        /// Both of the bits before it, so it is also their mask.
        const DISPATCH_RECORD = 0x60;
        const TRACK_RW_INPUT_SHARING = 0x100;
        const GLOBALLY_COHERENT = 0x200;
    }
}

/// The function attribute by which a pixel shader's helper lanes take part in its wave operations.
pub(crate) const HELPER_LANES_ATTRIBUTE: &str = "waveops-include-helper-lanes";
