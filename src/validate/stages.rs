//! The properties of an entry point, by its stage: threads, wave sizes, tessellation, geometry, meshes and nodes.

use super::context::Context;
use super::findings::Findings;
use super::table::*;
use crate::dxil::limits::{self, CONTROL_POINTS, SIGNATURE_ROWS, Threads, is_wave_size};
use crate::dxil::{
    Entry, NodeIoFlags, NodeLaunch, PrimitiveTopology, SemanticKind, SignatureElement, TessellatorDomain,
    TessellatorOutput, TessellatorPartitioning, WaveSize,
};
use crate::target::Stage;

pub(super) fn check(cx: &Context, entry: &Entry, findings: &mut Findings) {
    body(cx, entry, findings);
    properties(entry, findings);
}

/// The first rule that an entry point's declaration breaks. The compiler asks this before it writes any.
pub(crate) fn stage_properties(entry: &Entry) -> crate::diagnostic::Result<()> {
    let mut findings = Findings::default();
    properties(entry, &mut findings);
    findings.into_first_error().map_or(Ok(()), Err)
}

fn properties(entry: &Entry, findings: &mut Findings) {
    entry.wave_size.inspect(|&size| wave_size(entry, size, findings));
    match entry.stage {
        Stage::Compute => compute(entry, findings),
        Stage::Node => node(entry, findings),
        Stage::Mesh => mesh(entry, findings),
        Stage::Amplification => threads(entry, limits::MESH_THREADS, findings),
        Stage::Hull => hull(entry, findings),
        Stage::Domain => domain(entry, findings),
        Stage::Geometry => geometry(entry, findings),
        stage if stage.is_ray_tracing() && !entry.signatures.is_empty() => {
            findings.add(SmRayShaderSignatures {}, entry)
        }
        _ => {}
    }
}

/// How many scalars the elements have together.
fn scalars(elements: &[SignatureElement]) -> u64 {
    elements.iter().fold(0, |sum, element| sum.saturating_add(u64::from(element.rows) * u64::from(element.columns)))
}

fn body(cx: &Context, entry: &Entry, findings: &mut Findings) {
    match entry.function {
        Some(function) if !cx.module[function].is_declaration() => {}
        _ if entry.stage == Stage::Hull => pass_through(entry, findings),
        Some(_) => findings.add(MetaEntryFunction {}, entry),
        None => findings.add(MetaNoEntryPropsForEntry {}, entry),
    }
}

fn pass_through(entry: &Entry, findings: &mut Findings) {
    let input = entry.tessellation.input_control_points;
    let output = entry.tessellation.output_control_points;
    if input < output {
        findings.add(SmHullPassThruControlPointCountMatch { input, output }, entry);
    }
    let found = scalars(&entry.signatures.output).saturating_mul(output.into());
    if found > limits::CONTROL_POINT_SCALARS {
        findings.add(SmOutputControlPointsTotalScalars { found }, entry);
    }
}

fn wave_size(entry: &Entry, WaveSize { min, max, preferred }: WaveSize, findings: &mut Findings) {
    match (min, max, preferred) {
        (0, 0, 0) => return,
        (0, ..) => return findings.add(SmWaveSizeAllZeroWhenUndefined {}, entry),
        _ if !is_wave_size(min) => findings.add(SmWaveSizeValue { found: min }, entry),
        (_, 0, 0) => {}
        (_, 0, _) => findings.add(SmWaveSizeMaxAndPreferredZeroWhenNoRange {}, entry),
        _ if !is_wave_size(max) => findings.add(SmWaveSizeValue { found: max }, entry),
        _ if max < min => findings.add(SmWaveSizeMaxGreaterThanMin { min, max }, entry),
        _ if preferred == 0 || min == max => {}
        _ if !is_wave_size(preferred) => findings.add(SmWaveSizeValue { found: preferred }, entry),
        _ if (min..=max).contains(&preferred) => {}
        _ => findings.add(SmWaveSizePreferredInRange { min, max, preferred }, entry),
    }
    if entry.stage != Stage::Compute && entry.stage != Stage::Node {
        findings.add(SmWaveSizeOnComputeOrNode { stage: entry.stage.name() }, entry);
    }
}

fn threads(entry: &Entry, Threads { along_axes, total }: Threads, findings: &mut Findings) {
    for ((axis, found), limit) in ['x', 'y', 'z'].into_iter().zip(entry.threads).zip(along_axes) {
        if !(1..=limit).contains(&found) {
            findings.add(SmThreadGroupChannelRange { axis, found, limit }, entry);
        }
    }
    let found = entry.threads.iter().fold(1, |product: u64, &count| product.saturating_mul(count.into()));
    if found > total.into() {
        findings.add(SmMaxTheadGroup { found, limit: total }, entry);
    }
}

fn compute(entry: &Entry, findings: &mut Findings) {
    threads(entry, limits::COMPUTE_THREADS, findings);
    if entry.stage == Stage::Compute && entry.node.launch != NodeLaunch::Undefined {
        findings.add(MetaComputeWithNode {}, entry);
    }
    if entry.stage == Stage::Compute && !entry.signatures.is_empty() {
        findings.add(SmCSNoSignatures {}, entry);
    }
}

fn node(entry: &Entry, findings: &mut Findings) {
    compute(entry, findings);
    let launch = entry.node.launch;
    let inputs = &entry.node.inputs;
    if inputs.len() > 1 {
        findings.add(DeclMultipleNodeInputs { found: inputs.len() }, entry);
    }
    let wanted = match launch {
        NodeLaunch::Broadcasting => Some(NodeIoFlags::DISPATCH_RECORD),
        NodeLaunch::Coalescing => Some(NodeIoFlags::GROUP_RECORD),
        NodeLaunch::Thread => Some(NodeIoFlags::THREAD_RECORD),
        NodeLaunch::Undefined => None,
    };
    for input in inputs.iter().filter(|input| !input.flags.contains(NodeIoFlags::INPUT | NodeIoFlags::EMPTY_RECORD)) {
        if Some(input.flags & NodeIoFlags::DISPATCH_RECORD) != wanted {
            findings.add(DeclNodeLaunchInputType { launch: launch.name() }, entry);
        }
    }
}

fn mesh(entry: &Entry, findings: &mut Findings) {
    threads(entry, limits::MESH_THREADS, findings);
    if entry.mesh.max_vertices > limits::MESH_VERTICES {
        findings.add(SmMeshShaderMaxVertexCount { found: entry.mesh.max_vertices }, entry);
    }
    if entry.mesh.max_primitives > limits::MESH_PRIMITIVES {
        findings.add(SmMeshShaderMaxPrimitiveCount { found: entry.mesh.max_primitives }, entry);
    }
    mesh_rows(entry, findings);
    mesh_bytes(entry, findings);
}

fn mesh_rows(entry: &Entry, findings: &mut Findings) {
    // An element without a register starts at row -1.
    let end = |element: &SignatureElement| element.start.map_or(u32::MAX, |(row, _)| row).wrapping_add(element.rows);
    let rows = |elements: &[SignatureElement]| elements.iter().map(end).max().unwrap_or(0);
    let vertex = rows(&entry.signatures.output);
    let primitive = rows(&entry.signatures.patch);
    if vertex > SIGNATURE_ROWS {
        findings.add(SmMeshVSigRowCount { rows: vertex }, entry);
    }
    if primitive > SIGNATURE_ROWS {
        findings.add(SmMeshPSigRowCount { rows: primitive }, entry);
    }
    let rows = u64::from(vertex) + u64::from(primitive);
    if rows > SIGNATURE_ROWS.into() {
        findings.add(SmMeshTotalSigRowCount { rows }, entry);
    }
}

fn mesh_bytes(entry: &Entry, findings: &mut Findings) {
    let bytes = |elements, count: u32| scalars(elements).saturating_mul(4 * u64::from(count).next_multiple_of(32));
    let vertices = bytes(&entry.signatures.output, entry.mesh.max_vertices);
    let size = vertices.saturating_add(bytes(&entry.signatures.patch, entry.mesh.max_primitives));
    if size > limits::MESH_OUTPUT_BYTES {
        findings.add(SmMeshShaderOutputSize { size }, entry);
    }
    let size = size.saturating_add(entry.payload_size.into());
    if size > limits::MESH_PAYLOAD_AND_OUTPUT_BYTES {
        findings.add(SmMeshShaderInOutSize { size }, entry);
    }
}

fn hull(entry: &Entry, findings: &mut Findings) {
    let tessellation = entry.tessellation;
    match tessellation.input_control_points {
        0 if !entry.signatures.input.is_empty() => findings.add(SmZeroHSInputControlPointWithInput {}, entry),
        0..=CONTROL_POINTS => {}
        found => findings.add(SmHSInputControlPointCountRange { found }, entry),
    }
    if !(1..=CONTROL_POINTS).contains(&tessellation.output_control_points) {
        findings.add(SmOutputControlPointCountRange { found: tessellation.output_control_points }, entry);
    }
    if tessellation.partitioning == TessellatorPartitioning::Undefined {
        findings.add(MetaTessellatorPartition {}, entry);
    }
    if !limits::TESSELLATION_FACTORS.contains(&tessellation.max_factor) && !tessellation.max_factor.is_nan() {
        findings.add(MetaMaxTessFactor { found: tessellation.max_factor }, entry);
    }
    output_primitive(entry, findings);
    tessellation_factors(entry, findings);
}

fn output_primitive(entry: &Entry, findings: &mut Findings) {
    use {TessellatorDomain as Domain, TessellatorOutput as Output};
    match (entry.tessellation.domain, entry.tessellation.output_primitive) {
        (_, Output::Undefined) => findings.add(MetaTessellatorOutputPrimitive {}, entry),
        (Domain::IsoLine, Output::TriangleCw | Output::TriangleCcw) => {
            findings.add(SmIsoLineOutputPrimitiveMismatch {}, entry);
        }
        (Domain::Tri | Domain::Quad, Output::Line) => findings.add(SmTriOutputPrimitiveMismatch {}, entry),
        _ => {}
    }
}

fn domain(entry: &Entry, findings: &mut Findings) {
    if entry.tessellation.input_control_points > CONTROL_POINTS {
        findings.add(SmDSInputControlPointCountRange { found: entry.tessellation.input_control_points }, entry);
    }
    tessellation_factors(entry, findings);
}

fn tessellation_factors(entry: &Entry, findings: &mut Findings) {
    let (edges, inside) = match entry.tessellation.domain {
        TessellatorDomain::IsoLine => (2, 0),
        TessellatorDomain::Tri => (3, 1),
        TessellatorDomain::Quad => (4, 2),
        TessellatorDomain::Undefined => return findings.add(SmValidDomain {}, entry),
    };
    for (kind, wanted) in [(SemanticKind::TessFactor, edges), (SemanticKind::InsideTessFactor, inside)] {
        let factors = entry.signatures.patch.iter().filter(|element| element.kind == kind);
        if entry.stage == Stage::Hull && wanted > 0 && factors.clone().next().is_none() {
            findings.add(SmTessFactorForDomain { name: kind.name() }, entry);
        }
        for element in factors.filter(|element| element.rows != wanted || element.columns > 1) {
            let rows = element.rows;
            let columns = element.columns.into();
            match kind {
                SemanticKind::TessFactor => findings.add(SmTessFactorSizeMatchDomain { rows, columns, wanted }, entry),
                _ => findings.add(SmInsideTessFactorSizeMatchDomain { rows, columns, wanted }, entry),
            }
        }
    }
}

fn geometry(entry: &Entry, findings: &mut Findings) {
    use PrimitiveTopology::{LineStrip, PointList, TriangleStrip};
    let geometry = entry.geometry;
    let scalars = scalars(&entry.signatures.output);
    if geometry.max_vertices > limits::GEOMETRY_VERTICES {
        findings.add(SmGSOutputVertexCountRange { found: geometry.max_vertices }, entry);
    }
    if scalars.saturating_mul(geometry.max_vertices.into()) > limits::GEOMETRY_SCALARS {
        findings.add(SmGSTotalOutputVertexDataRange { vertices: geometry.max_vertices, scalars }, entry);
    }
    if !(1..=limits::GEOMETRY_INSTANCES).contains(&geometry.instances) {
        findings.add(SmGSInstanceCountRange { found: geometry.instances }, entry);
    }
    if geometry.stream_mask & 0xF == 0 || !matches!(geometry.topology, PointList | LineStrip | TriangleStrip) {
        findings.add(SmGSValidOutputPrimitiveTopology {}, entry);
    }
    if geometry.input_primitive != 0 && geometry.input_vertices() == 0 {
        findings.add(SmGSValidInputPrimitive {}, entry);
    }
}
