//! Whether one stage's outputs fit the next one's inputs, which Direct3D checks only when it creates a pipeline.

use hashbrown::HashMap;

use super::findings::{At, Findings, Places};
use super::report::Report;
use crate::container::{Container, PartCode, is_container, names};
use crate::diagnostic::table::{LinkMissing, LinkProperty, LinkRegister, LinkStages, LinkType};
use crate::diagnostic::{Diagnostic, Limits, Result};
use crate::dxil::{
    ComponentType, Entry, Program, SIGNATURE_ROWS, STREAMS, SemanticKind, ShaderFlags, SignatureElement,
};
use crate::llvm::{self, Module, excerpt};
use crate::target::Stage;

/// Checks that a shader gives what the next stage's shader takes. Each is a container, a listing or bare bitcode.
///
/// It does not validate either shader. The findings have the codes `link.*`.
///
/// ```
/// # let vertex = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/listings/vertex.ll"));
/// # let pixel = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/listings/pixel.ll"));
/// assert!(dixel::validate_link(vertex, pixel)?.is_valid());
/// assert_eq!(dixel::validate_link(pixel, vertex)?.findings[0].diagnostic.code(), "link.stages");
/// # Ok::<(), dixel::Diagnostic>(())
/// ```
pub fn validate_link(earlier: &[u8], later: &[u8]) -> Result<Report> {
    let read = |input| read_program(input).map_err(|error| error.located(None));
    let earlier = read(earlier)?;
    let later = read(later)?;
    let mut findings = Findings::default();
    match (earlier.shader(), later.shader()) {
        (Some(from), Some(to)) if follows(from.stage, to.stage) => {
            property_faults(from, to).into_iter().for_each(|fault| findings.add(fault, At::Whole));
            let is_native = [&earlier, &later].map(|program| program.flags.contains(ShaderFlags::NATIVE_LOW_PRECISION));
            Link { from, to, is_native }.check_signatures(&mut findings);
        }
        _ => findings.add(LinkStages { from: earlier.target.stage.name(), to: later.target.stage.name() }, At::Whole),
    }
    Ok(findings.into_report(&Places { module: &Module::default(), debug: None, text: None }))
}

fn read_program(input: &[u8]) -> Result<Program> {
    if is_container(input) {
        names::read_program(Container::read(input)?.required(PartCode::DXIL)?)
    } else {
        Program::read(&llvm::read(input, &Limits::default())?.0)
    }
}

pub(crate) fn follows(from: Stage, to: Stage) -> bool {
    use Stage::*;
    matches!(
        (from, to),
        (Vertex, Hull)
            | (Hull, Domain)
            | (Vertex | Domain, Geometry)
            | (Amplification, Mesh)
            | (Vertex | Domain | Geometry | Mesh, Pixel)
    )
}

/// The properties in which two stages differ, though they must not.
pub(crate) fn property_faults(from: &Entry, to: &Entry) -> Vec<Diagnostic> {
    let mut faults = Vec::new();
    let mut compare = |property, given: String, taken: String| {
        if given != taken {
            faults.push(LinkProperty { property, from: from.stage.name(), to: to.stage.name(), given, taken }.into());
        }
    };
    let given = from.tessellation;
    let taken = to.tessellation;
    match from.stage {
        Stage::Hull => {
            compare("domain", given.domain.to_string(), taken.domain.to_string());
            // A domain shader that takes no patch declares no points.
            if taken.input_control_points != 0 {
                let points = [given.output_control_points, taken.input_control_points];
                compare("number of control points", points[0].to_string(), points[1].to_string());
            }
        }
        Stage::Amplification if to.payload_size != 0 => {
            compare("size of the payload", from.payload_size.to_string(), to.payload_size.to_string());
        }
        _ => {}
    }
    faults
}

/// Whether the rasteriser makes an input of this stage up if no stage writes it.
pub(crate) fn has_default(stage: Stage, kind: SemanticKind) -> bool {
    use SemanticKind::*;
    stage == Stage::Pixel
        && matches!(kind, PrimitiveId | IsFrontFace | RenderTargetArrayIndex | ViewportArrayIndex | ShadingRate)
}

/// The type as the signature's part has it. `is_native` says whether the shader's 16-bit types are exact.
pub(crate) fn component_name(component: ComponentType, is_native: bool) -> String {
    match component {
        ComponentType::I1 => ComponentType::U32.to_string(),
        component if component.is_16_bit() && !is_native => format!("{component} of minimum precision"),
        component => component.to_string(),
    }
}

struct Link<'a> {
    from: &'a Entry,
    to: &'a Entry,
    /// Whether 16-bit types are exact, in either shader.
    is_native: [bool; 2],
}

/// One row of an element.
#[derive(Clone, Copy)]
struct Row<'a> {
    element: &'a SignatureElement,
    index: u32,
    register: Option<u32>,
}

/// By semantic, in capitals, and its index.
type Outputs<'a> = HashMap<(String, u32), Row<'a>>;

fn rows<'a>(elements: impl IntoIterator<Item = &'a SignatureElement>) -> impl Iterator<Item = Row<'a>> {
    elements.into_iter().flat_map(|element| {
        let register = move |row| element.start.map(|(first, _)| first.saturating_add(row));
        (0..SIGNATURE_ROWS).zip(&element.indices).map(move |(row, &index)| Row {
            element,
            index,
            register: register(row),
        })
    })
}

fn outputs<'a>(elements: impl IntoIterator<Item = &'a SignatureElement>) -> Outputs<'a> {
    rows(elements).map(|row| (row.key(), row)).collect()
}

impl Link<'_> {
    fn check_signatures(&self, findings: &mut Findings) {
        let given = &self.from.signatures;
        let taken = &self.to.signatures;
        // The pipeline picks which of a geometry shader's streams is rasterised, so the one that fits best counts.
        let per_primitive = if self.from.stage == Stage::Mesh { &given.patch[..] } else { &[] };
        let stream =
            |stream| outputs(given.output.iter().filter(|output| output.stream == stream).chain(per_primitive));
        let faults =
            (0..STREAMS as u32).map(stream).enumerate().filter(|(number, outputs)| *number == 0 || !outputs.is_empty());
        let mut faults =
            faults.map(|(_, outputs)| self.faults(&outputs, &taken.input)).min_by_key(Vec::len).unwrap_or_default();
        if self.from.stage == Stage::Hull {
            faults.extend(self.faults(&outputs(&given.patch), &taken.patch));
        }
        faults.into_iter().for_each(|fault| findings.add(fault, At::Whole));
    }

    fn faults(&self, outputs: &Outputs, inputs: &[SignatureElement]) -> Vec<Diagnostic> {
        let inputs = rows(inputs).filter(|input| input.register.is_some());
        inputs.filter_map(|input| self.fault(outputs.get(&input.key()).copied(), input)).collect()
    }

    fn fault(&self, output: Option<Row>, input: Row) -> Option<Diagnostic> {
        let from = self.from.stage.name();
        let to = self.to.stage.name();
        let semantic = format!("{}{}", excerpt(input.element.name.as_bytes()), input.index);
        let Some(output) = output else {
            return (!has_default(self.to.stage, input.element.kind))
                .then(|| LinkMissing { semantic, from, to }.into());
        };
        let given = component_name(output.element.component, self.is_native[0]);
        let taken = component_name(input.element.component, self.is_native[1]);
        if given != taken {
            return Some(LinkType { semantic, from, to, given, taken }.into());
        }
        // Only after a mesh shader are outputs found by their semantics, wherever they are packed.
        let fits = if self.from.stage == Stage::Mesh {
            output.element.columns >= input.element.columns
        } else {
            output.register == input.register && output.mask() & input.mask() == input.mask()
        };
        (!fits).then(|| LinkRegister { semantic, from, to, given: output.place(), taken: input.place() }.into())
    }
}

impl Row<'_> {
    fn key(self) -> (String, u32) {
        (self.element.name.to_ascii_uppercase(), self.index)
    }

    fn mask(self) -> u8 {
        self.element.column_mask()
    }

    fn place(self) -> String {
        let columns: String =
            (0..).zip("xyzw".chars()).filter(|(bit, _)| self.mask() >> bit & 1 != 0).map(|(_, name)| name).collect();
        self.register.map_or_else(|| "no register".to_owned(), |register| format!("{columns} of register {register}"))
    }
}
