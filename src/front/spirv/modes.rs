//! An entry point's execution modes.

use super::context::Context;
use super::{unsupported, wrong_type};
use crate::diagnostic::Result;
use crate::dxil::{
    Denormals, Geometry, MeshTopology, PrimitiveTopology, SemanticKind, TessellatorDomain, TessellatorOutput,
    TessellatorPartitioning,
};
use crate::spirv::grammar::ExecutionMode;
use crate::spirv::{EntryPoint, Instruction, origin};

#[derive(Clone, Copy, Default)]
pub(super) struct Modes {
    pub threads: [u32; 3],
    pub has_early_tests: bool,
    /// The semantic of a depth that promises to move one way.
    pub conservative_depth: Option<SemanticKind>,
    /// Whether the fragments of one pixel reach their critical section in order.
    pub is_interlocked: bool,
    /// Whether infinities, NaN and signed zeros must be kept.
    pub has_strict_floats: bool,
    pub denormals: Option<Denormals>,
    pub needs_full_quads: bool,
    /// In the numbers of [`Geometry::input_primitive`].
    pub input_primitive: u32,
    pub invocations: Option<u32>,
    pub output_vertices: Option<u32>,
    pub output_primitives: u32,
    pub strip: PrimitiveTopology,
    pub mesh_topology: MeshTopology,
    pub domain: Option<TessellatorDomain>,
    pub spacing: Option<TessellatorPartitioning>,
    pub winding: Option<TessellatorOutput>,
    pub makes_points: bool,
}

impl Modes {
    /// With the modes of tessellation that the other stage declares.
    pub(super) fn read(cx: &mut Context, entry: &EntryPoint) -> Result<Self> {
        let mut modes = Self::default();
        for inst in cx.module.execution_modes(entry) {
            modes.add(cx, &inst).map_err(|error| error.or_at(origin(inst.at)))?;
        }
        if let Some(size) = cx.module.workgroup_size.filter(|_| cx.has_groups()) {
            let sides = cx.lanes_of(size)?;
            let sides: Option<Vec<_>> =
                sides.iter().map(|&side| cx.b.as_constant(side).map(|side| side as u32)).collect();
            modes.threads = sides.and_then(|sides| sides.try_into().ok()).ok_or_else(wrong_type)?;
        }
        if let Some(other) = cx.tessellation_partner() {
            let other = other.modes;
            modes.output_vertices = modes.output_vertices.or(other.output_vertices);
            modes.domain = modes.domain.or(other.domain);
            modes.spacing = modes.spacing.or(other.spacing);
            modes.winding = modes.winding.or(other.winding);
            modes.makes_points |= other.makes_points;
        }
        Ok(modes)
    }

    /// Of a geometry shader's primitive.
    pub(super) fn input_vertices(&self) -> u32 {
        Geometry { input_primitive: self.input_primitive, ..Geometry::default() }.input_vertices()
    }

    fn add(&mut self, cx: &mut Context, inst: &Instruction) -> Result<()> {
        use ExecutionMode::*;
        match inst.code(1, ExecutionMode::from_u32)? {
            LocalSize if cx.has_groups() => self.threads = [inst.word(2)?, inst.word(3)?, inst.word(4)?],
            LocalSizeId if cx.has_groups() => {
                self.threads = [cx.constant(inst, 2)?, cx.constant(inst, 3)?, cx.constant(inst, 4)?];
            }
            EarlyFragmentTests => self.has_early_tests = true,
            DepthGreater => self.conservative_depth = Some(SemanticKind::DepthGreaterEqual),
            DepthLess => self.conservative_depth = Some(SemanticKind::DepthLessEqual),
            PixelInterlockOrderedEXT | PixelInterlockUnorderedEXT => self.is_interlocked = true,
            SampleInterlockOrderedEXT | SampleInterlockUnorderedEXT => self.is_interlocked = true,
            SignedZeroInfNanPreserve | FPFastMathDefault | ContractionOff => self.has_strict_floats = true,
            // Direct3D keeps the denormals of halves and doubles.
            DenormPreserve if inst.word(2)? != 32 => {}
            DenormPreserve => self.denormals = Some(Denormals::Preserve),
            DenormFlushToZero if inst.word(2)? == 32 => self.denormals = Some(Denormals::Flush),
            RequireFullQuadsKHR => self.needs_full_quads = true,
            InputPoints => self.input_primitive = 1,
            InputLines => self.input_primitive = 2,
            InputLinesAdjacency => self.input_primitive = 6,
            InputTrianglesAdjacency => self.input_primitive = 7,
            Triangles => {
                self.input_primitive = 3;
                self.domain = Some(TessellatorDomain::Tri);
            }
            Quads => self.domain = Some(TessellatorDomain::Quad),
            Isolines => self.domain = Some(TessellatorDomain::IsoLine),
            SpacingEqual => self.spacing = Some(TessellatorPartitioning::Integer),
            SpacingFractionalEven => self.spacing = Some(TessellatorPartitioning::FractionalEven),
            SpacingFractionalOdd => self.spacing = Some(TessellatorPartitioning::FractionalOdd),
            VertexOrderCw => self.winding = Some(TessellatorOutput::TriangleCw),
            VertexOrderCcw => self.winding = Some(TessellatorOutput::TriangleCcw),
            PointMode => self.makes_points = true,
            Invocations => self.invocations = Some(inst.word(2)?),
            OutputVertices => self.output_vertices = Some(inst.word(2)?),
            OutputPrimitivesEXT => self.output_primitives = inst.word(2)?,
            OutputPoints => self.strip = PrimitiveTopology::PointList,
            OutputLineStrip => self.strip = PrimitiveTopology::LineStrip,
            OutputTriangleStrip => self.strip = PrimitiveTopology::TriangleStrip,
            OutputLinesEXT => self.mesh_topology = MeshTopology::Line,
            OutputTrianglesEXT => self.mesh_topology = MeshTopology::Triangle,
            // What Direct3D does anyway, what its pipeline state says, and promises that it has no use for.
            OriginUpperLeft | DepthReplacing | DepthUnchanged | StencilRefReplacingEXT | RoundingModeRTE | Xfb => {}
            MaximallyReconvergesKHR | SubgroupUniformControlFlowKHR | QuadDerivativesKHR => {}
            DerivativeGroupQuadsKHR | DerivativeGroupLinearKHR => {}
            other => return Err(unsupported(format_args!("the execution mode `{other:?}`"))),
        }
        Ok(())
    }
}
