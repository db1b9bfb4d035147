//! The parts `ISG1`, `OSG1` and `PSG1`: a record for each row of each element, sorted by register, and then the names.

mod order;

use hashbrown::HashMap;
use smallvec::SmallVec;

pub(crate) use self::order::Order;
use super::PartCode;
use super::bytes::{pad, put};
use crate::dxil::{ComponentType, Entry, Program, SemanticKind, ShaderFlags, SignatureElement, TessellatorDomain};
use crate::target::{Stage, Target};

const HEADER_BYTES: usize = 8;
const NO_REGISTER: u32 = u32::MAX;
const LINE_DETAIL: u32 = 15;
const LINE_DENSITY: u32 = 16;

/// Stream, name, index, system value, component type, register, masks, minimum precision.
type Row = [u32; 8];

/// Appends the part `code`, which is one of the three.
pub(crate) fn write(out: &mut Vec<u8>, program: &Program, entry: &Entry, code: PartCode, order: Order) {
    let (elements, is_input) = match code {
        PartCode::ISG1 => (&entry.signatures.input, true),
        PartCode::OSG1 => (&entry.signatures.output, false),
        _ => (&entry.signatures.patch, entry.stage == Stage::Domain),
    };
    let count: usize = elements.iter().map(|element| element.indices.len()).sum();
    let mut names = Names { start: HEADER_BYTES + count * size_of::<Row>(), ..Names::default() };
    let mut rows = SmallVec::<[Row; 16]>::new();
    for element in elements {
        let name = names.offset(element.semantic(), element.kind.is_system_value() || program.target.has_validator(7));
        let mut value = system_value(element.kind, entry.tessellation.domain);
        let component = component_code(element.component, program.target);
        let masks = masks(element, is_input, program.target);
        let is_native = program.flags.contains(ShaderFlags::NATIVE_LOW_PRECISION);
        let precision = if is_native { 0 } else { minimum_precision(element.component) };
        for (row, &index) in (0..).zip(&element.indices) {
            let register = element.start.map_or(NO_REGISTER, |(first, _)| first.wrapping_add(row));
            rows.push([element.stream, name, index, value, component, register, masks, precision]);
            if value == LINE_DENSITY {
                value = LINE_DETAIL;
            }
        }
    }
    order.sort(&mut rows, |&[stream, name, _, _, _, register, ..]| (stream, register, name));

    let start = out.len();
    put(out, &[count as u32, HEADER_BYTES as u32]);
    put(out, rows.as_flattened());
    out.extend_from_slice(&names.bytes);
    if program.target.has_validator(7) {
        pad(out, start);
    }
}

#[derive(Default)]
struct Names<'a> {
    start: usize,
    bytes: SmallVec<[u8; 128]>,
    shared: HashMap<&'a str, u32>,
}

impl<'a> Names<'a> {
    fn offset(&mut self, name: &'a str, may_share: bool) -> u32 {
        let next = (self.start + self.bytes.len()) as u32;
        let offset = if may_share { *self.shared.entry(name).or_insert(next) } else { next };
        if offset == next {
            self.bytes.extend_from_slice(name.as_bytes());
            self.bytes.push(0);
        }
        offset
    }
}

/// The columns that the element has, and above them those that are always read or never written.
fn masks(element: &SignatureElement, is_input: bool, target: Target) -> u32 {
    let first = element.start.map_or(0, |(_, column)| column.min(3));
    let columns = element.column_mask();
    let used = element.usage_mask << first;
    let usage = match (target.has_validator(5), is_input) {
        (true, true) => used,
        (true, false) => !used & 0xf,
        (false, true) => 0,
        (false, false) => !columns,
    };
    u32::from_le_bytes([columns, usage, 0, 0])
}

/// `D3D_NAME`.
pub(crate) fn system_value(kind: SemanticKind, domain: TessellatorDomain) -> u32 {
    use SemanticKind::*;
    match (kind, domain) {
        (Position, _) => 1,
        (ClipDistance, _) => 2,
        (CullDistance, _) => 3,
        (RenderTargetArrayIndex, _) => 4,
        (ViewportArrayIndex, _) => 5,
        (VertexId, _) => 6,
        (PrimitiveId, _) => 7,
        (InstanceId, _) => 8,
        (IsFrontFace, _) => 9,
        (SampleIndex, _) => 10,
        (TessFactor, TessellatorDomain::Quad) => 11,
        (InsideTessFactor, TessellatorDomain::Quad) => 12,
        (TessFactor, TessellatorDomain::Tri) => 13,
        (InsideTessFactor, TessellatorDomain::Tri) => 14,
        (TessFactor, TessellatorDomain::IsoLine) => LINE_DENSITY,
        (Barycentrics, _) => 23,
        (ShadingRate, _) => 24,
        (CullPrimitive, _) => 25,
        (Target, _) => 64,
        (Depth, _) => 65,
        (Coverage, _) => 66,
        (DepthGreaterEqual, _) => 67,
        (DepthLessEqual, _) => 68,
        (StencilRef, _) => 69,
        (InnerCoverage, _) => 70,
        _ => 0,
    }
}

/// `D3D_REGISTER_COMPONENT_TYPE`.
pub(super) fn component_code(component: ComponentType, target: Target) -> u32 {
    match component {
        ComponentType::I1 => target.has_validator(5).into(),
        ComponentType::U32 => 1,
        ComponentType::I32 => 2,
        ComponentType::F32 => 3,
        ComponentType::U16 => 4,
        ComponentType::I16 => 5,
        ComponentType::F16 => 6,
        ComponentType::U64 => 7,
        ComponentType::I64 => 8,
        ComponentType::F64 => 9,
        _ => 0,
    }
}

/// `D3D_MIN_PRECISION`.
fn minimum_precision(component: ComponentType) -> u32 {
    match component {
        ComponentType::F16 => 1,
        ComponentType::I16 => 4,
        ComponentType::U16 => 5,
        _ => 0,
    }
}
