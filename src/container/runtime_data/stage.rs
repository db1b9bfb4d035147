//! The records that describe a library's graphics and compute entry points, from validator version 1.9.
//!
//! Microsoft's releases disagree on them: 1.9.2602 demands them, and from 1.9.2607 they are refused. Both forms are valid
//! here. What is built anew has them.

use super::tables::{NULL, Section, Tables};
use crate::dxil::{Entry, Needs, SemanticKind, ShaderFlags, SignatureElement, Signatures};
use crate::target::Stage;

/// The offset and the size of a table of ViewID dependencies, which DXC leaves empty.
const NO_BYTES: [u32; 2] = [0; 2];

impl Tables {
    /// The entry point's record in the table of its stage, if that has one.
    pub(super) fn stage(&mut self, entry: &Entry, group_shared_bytes: u32) -> u32 {
        let Entry { signatures: Signatures { input, output, patch }, tessellation, geometry, mesh, .. } = entry;
        let (section, signatures, view_id_tables): (_, &[&Vec<_>], _) = match entry.stage {
            Stage::Vertex => (Section::VertexShaders, &[input, output], 1),
            Stage::Pixel => (Section::PixelShaders, &[input, output], 0),
            Stage::Hull => (Section::HullShaders, &[input, output, patch], 4),
            Stage::Domain => (Section::DomainShaders, &[input, output, patch], 3),
            Stage::Geometry => (Section::GeometryShaders, &[input, output], 2),
            Stage::Compute => (Section::ComputeShaders, &[], 0),
            Stage::Mesh => (Section::MeshShaders, &[output, patch], 2),
            Stage::Amplification => (Section::AmplificationShaders, &[], 0),
            _ => return NULL,
        };
        let mut record: Vec<u32> = signatures.iter().map(|elements| self.signature(elements)).collect();
        record.extend(NO_BYTES.repeat(view_id_tables));
        if matches!(entry.stage, Stage::Compute | Stage::Mesh | Stage::Amplification) {
            record.extend([self.list(&entry.threads), group_shared_bytes]);
        }
        let points = tessellation.input_control_points;
        let domain = tessellation.domain.code();
        match entry.stage {
            Stage::Hull => {
                let primitive = tessellation.output_primitive.code();
                record.push(bytes([points, tessellation.output_control_points, domain, primitive]));
            }
            Stage::Domain => record.push(bytes([points, domain, 0, 0])),
            Stage::Geometry => {
                let streams = output.iter().fold(0, |mask, element| mask | 1 << (element.stream & 3));
                record.push(bytes([
                    geometry.input_primitive,
                    geometry.topology.code(),
                    geometry.max_vertices,
                    streams,
                ]));
            }
            Stage::Mesh => {
                let counts = mesh.max_vertices & 0xFFFF | mesh.max_primitives << 16;
                record.extend([0, entry.payload_size, counts, mesh.topology.code()]);
            }
            Stage::Amplification => record.push(entry.payload_size),
            _ => {}
        }
        self.record(section, &record)
    }

    fn signature(&mut self, elements: &[SignatureElement]) -> u32 {
        let records: Vec<u32> = elements.iter().map(|element| self.element(element)).collect();
        self.list(&records)
    }

    fn element(&mut self, element: &SignatureElement) -> u32 {
        let name = self.string(element.semantic());
        let indices = self.list(&element.indices);
        let (row, column) = element.start.unwrap_or((u32::MAX, u8::MAX));
        let meaning = bytes([element.kind.code(), element.component.code(), element.interpolation.code(), row]);
        let columns = element.columns.wrapping_sub(1) & 3 | (column & 3) << 2 | (element.stream as u8 & 3) << 4;
        let masks = element.usage_mask & 0xF | element.dynamic_mask << 4;
        self.record(Section::SignatureElements, &[name, indices, meaning, u32::from_le_bytes([columns, masks, 0, 0])])
    }
}

/// What the function's own record says of its signatures.
pub(super) fn flags(entry: &Entry, needs: Needs) -> u32 {
    let Signatures { input, output, .. } = &entry.signatures;
    let writes = |kinds: &[SemanticKind]| output.iter().any(|element| kinds.contains(&element.kind));
    let is_pixel = entry.stage == Stage::Pixel;
    let may_place_vertices = matches!(entry.stage, Stage::Vertex | Stage::Domain | Stage::Geometry | Stage::Mesh);
    let position = may_place_vertices && writes(&[SemanticKind::Position]);
    let depth =
        is_pixel && writes(&[SemanticKind::Depth, SemanticKind::DepthLessEqual, SemanticKind::DepthGreaterEqual]);
    let by_sample = is_pixel && input.iter().any(SignatureElement::varies_by_sample);
    let view_id = needs.flags.contains(ShaderFlags::VIEW_ID);
    u32::from(position) << 1 | u32::from(depth) << 2 | u32::from(by_sample) << 3 | u32::from(view_id) << 4
}

/// The low byte of each number, in one word.
fn bytes(numbers: [u32; 4]) -> u32 {
    u32::from_le_bytes(numbers.map(|number| number as u8))
}
