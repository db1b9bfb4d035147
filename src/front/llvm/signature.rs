//! The inputs and outputs of a vertex or pixel shader, from `!dx.semantic.signatures` or from the options.

use hashbrown::HashMap;

use super::metadata::Operands;
use crate::diagnostic::Result;
use crate::diagnostic::table::{BadSemantic, NoSignature, SemanticNeedsModel, SignatureAccess};
use crate::dxil::{
    ComponentType, InterpolationMode, Interpretation, Op, SIGNATURE_ROWS, SemanticKind, SigPoint, SignatureElement,
    SignatureKind, Signatures,
};
use crate::llvm::{FunctionId, Module, excerpt};
use crate::options::Options;
use crate::shader::Ty;
use crate::target::{ShaderModel, Stage};

const KINDS: [SignatureKind; 2] = [SignatureKind::Input, SignatureKind::Output];

pub(super) struct Interface {
    stage: Stage,
    model: ShaderModel,
    signatures: Signatures,
    /// By the id that the code uses; `None` where nothing gives the signature.
    ports: [Option<HashMap<u32, Port>>; 2],
    /// Whether the elements have their types, rather than take them from the accesses.
    pub is_declared: bool,
}

/// How the code reaches an input or an output.
#[derive(Clone, Copy)]
pub(super) enum Port {
    Element {
        id: u32,
        is_signed: bool,
    },
    /// A system value that has an operation of its own.
    Operation(Op),
}

/// The inputs and outputs that `!dx.semantic.signatures` lists for each function.
pub(super) fn declared(module: &Module) -> Result<HashMap<FunctionId, Operands<'_>>> {
    let owner = |mut node| Ok((Operands::function(&mut node)?, node));
    Operands::of_named(module, "dx.semantic.signatures").map(|node| owner(node?)).collect()
}

impl Interface {
    pub(super) fn new(stage: Stage, model: ShaderModel, node: Option<Operands>, options: &Options) -> Result<Self> {
        let (signatures, ports) = Default::default();
        let mut interface = Self { stage, model, signatures, ports, is_declared: node.is_some() };
        if let Some(mut node) = node {
            for kind in KINDS {
                let elements = node.tuple()?.tuples(read_element)?;
                interface.add(kind, elements)?;
            }
            return Ok(interface);
        }
        for (kind, semantics) in KINDS.into_iter().zip([&options.inputs, &options.outputs]) {
            if let Some(semantics) = semantics {
                let elements = (0..).zip(semantics).map(|(id, semantic)| parse_element(id, semantic));
                interface.add(kind, elements.collect::<Result<_>>()?)?;
            }
        }
        Ok(interface)
    }

    fn add(&mut self, kind: SignatureKind, elements: Vec<SignatureElement>) -> Result<()> {
        let mut ports = HashMap::new();
        for mut element in elements {
            let semantic = SemanticKind::of_name(&element.name);
            if self.model < semantic.since() {
                return Err(
                    SemanticNeedsModel { semantic: semantic.name(), needed: semantic.since().to_string() }.into()
                );
            }
            let passing = SigPoint::of(self.stage, kind).and_then(|point| semantic.interpretation(point));
            let has_operation = matches!(passing, Some(Interpretation::Shadow | Interpretation::NotInSignature));
            let id = self.signatures[kind].len() as u32;
            let is_signed = element.component == ComponentType::I32;
            let operation = operation(semantic).filter(|_| has_operation);
            ports.insert(element.id, operation.map_or(Port::Element { id, is_signed }, Port::Operation));
            if !self.is_declared {
                element.component = ComponentType::Invalid;
            }
            if operation.is_none() || passing == Some(Interpretation::Shadow) {
                self.signatures[kind].push(element);
            }
        }
        self.ports[kind as usize] = Some(ports);
        Ok(())
    }

    /// How many inputs or outputs there are; `None` if nothing says.
    pub(super) fn len(&self, kind: SignatureKind) -> Option<usize> {
        self.ports[kind as usize].as_ref().map(HashMap::len)
    }

    /// Checks an access to a column of a row, and lets an element without a declared type grow to hold it.
    pub(super) fn access(
        &mut self,
        kind: SignatureKind,
        id: u32,
        row: Option<u32>,
        column: u32,
        ty: Ty,
    ) -> Result<Port> {
        let fault = |fault| Err(SignatureAccess { kind: kind.name(), id, fault }.into());
        let ports = self.ports[kind as usize].as_ref().ok_or(NoSignature { kind: kind.name() })?;
        let (element, is_signed, port) = match ports.get(&id) {
            None => return fault("is not in the signature"),
            Some(&port @ Port::Operation(_)) if (row, column, ty) == (Some(0), 0, Ty::I32) => return Ok(port),
            Some(Port::Operation(_)) => return fault("is one 32-bit integer"),
            Some(&port @ Port::Element { id, is_signed }) => (&mut self.signatures[kind][id as usize], is_signed, port),
        };
        if !self.is_declared {
            let Some(row) = row else { return fault("has no declared size, so its row must be constant") };
            if element.component == ComponentType::Invalid {
                element.component = component(ty, is_signed);
            }
            element.rows = element.rows.max(row.min(SIGNATURE_ROWS) + 1);
            element.columns = element.columns.max(column.min(3) as u8 + 1);
        }
        let held = if element.component == ComponentType::I1 { ComponentType::U32 } else { element.component };
        match () {
            () if held.llvm() != ty.llvm() || ty.bits() > 32 => fault("holds another type, of at most 32 bits"),
            () if row.is_some_and(|row| row >= element.rows) => fault("has fewer rows"),
            () if column >= element.columns.into() => fault("has fewer columns"),
            () => Ok(port),
        }
    }

    /// The packed signatures. Where the module places every element of one, they stay there.
    pub(super) fn finish(mut self, native_16_bit: bool) -> Result<Signatures> {
        for kind in KINDS.into_iter().filter(|_| !self.is_declared) {
            self.signatures[kind].iter_mut().for_each(complete_type);
        }
        let placed = KINDS.map(|kind| self.signatures[kind].iter_mut().map(|e| e.start.take()).collect::<Vec<_>>());
        self.signatures.pack(self.stage, self.model, native_16_bit)?;
        for (kind, placed) in KINDS.into_iter().zip(placed) {
            let elements = &mut self.signatures[kind];
            if elements.iter().zip(&placed).all(|(element, start)| element.start.is_some() == start.is_some()) {
                elements.iter_mut().zip(placed).for_each(|(element, start)| element.start = start);
            }
        }
        Ok(self.signatures)
    }
}

fn operation(semantic: SemanticKind) -> Option<Op> {
    Some(match semantic {
        SemanticKind::SampleIndex => Op::SampleIndex,
        SemanticKind::Coverage => Op::Coverage,
        SemanticKind::InnerCoverage => Op::InnerCoverage,
        SemanticKind::ViewId => Op::ViewID,
        SemanticKind::StartVertexLocation => Op::StartVertexLocation,
        SemanticKind::StartInstanceLocation => Op::StartInstanceLocation,
        _ => return None,
    })
}

fn component(ty: Ty, is_signed: bool) -> ComponentType {
    match (ty, is_signed) {
        (Ty::F16, _) => ComponentType::F16,
        (Ty::F32, _) => ComponentType::F32,
        (Ty::I16, true) => ComponentType::I16,
        (Ty::I16, false) => ComponentType::U16,
        (_, true) => ComponentType::I32,
        (_, false) => ComponentType::U32,
    }
}

/// A system value has the columns that it must have, and an element that nothing uses is a `float4`.
fn complete_type(element: &mut SignatureElement) {
    let demanded = SemanticKind::of_name(&element.name).value_type();
    if element.component == ComponentType::Invalid {
        element.component = demanded.map_or(ComponentType::F32, |ty| ty.components[0]);
        (element.rows, element.columns) = (1, demanded.and_then(|ty| ty.columns).unwrap_or(4));
    }
    element.columns = element.columns.max(demanded.and_then(|ty| ty.columns).unwrap_or(0));
}

fn read_element(mut node: Operands) -> Result<SignatureElement> {
    let id = node.int()?;
    let name = String::from_utf8_lossy(node.string()?).into_owned();
    let component = node.code("a component type", ComponentType::from_code)?;
    let _kind = node.int()?;
    let mut indices = node.tuple()?;
    let first = if indices.is_empty() { 0 } else { indices.int()? };
    let interpolation = node.code("an interpolation mode", InterpolationMode::from_code)?;
    let rows = node.int()?;
    let columns = node.code("a number of columns", |columns| u8::try_from(columns).ok())?;
    let row = node.int()?;
    let column = node.int()?;
    let start = (row < SIGNATURE_ROWS && column < 4).then_some((row, column as u8));
    let indices = smallvec::smallvec![first];
    Ok(SignatureElement { id, name, indices, component, interpolation, rows, columns, start, ..Default::default() })
}

/// Reads `NAME[INDEX][:MODIFIER]...`.
fn parse_element(id: u32, text: &str) -> Result<SignatureElement> {
    use InterpolationMode::*;
    let bad = || BadSemantic { text: excerpt(text.as_bytes()) };
    let mut words = text.trim().split(':');
    let semantic = words.next().unwrap_or_default();
    let (name, digits) = semantic.split_at(semantic.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let index = if digits.is_empty() { 0 } else { digits.parse().map_err(|_| bad())? };
    let mut interpolation = Undefined;
    let mut component = ComponentType::Invalid;
    for word in words {
        interpolation = match (word, interpolation) {
            ("signed", _) => {
                component = ComponentType::I32;
                continue;
            }
            ("flat", Undefined) => Constant,
            ("noperspective", Undefined) => LinearNoperspective,
            ("centroid", Undefined) => LinearCentroid,
            ("sample", Undefined) => LinearSample,
            ("centroid", LinearNoperspective) | ("noperspective", LinearCentroid) => LinearNoperspectiveCentroid,
            ("sample", LinearNoperspective) | ("noperspective", LinearSample) => LinearNoperspectiveSample,
            _ => return Err(bad().into()),
        };
    }
    let name = name.to_owned();
    let indices = smallvec::smallvec![index];
    Ok(SignatureElement { id, name, indices, component, interpolation, ..Default::default() })
}
