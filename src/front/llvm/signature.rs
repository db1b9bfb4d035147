//! The inputs and outputs of a vertex or pixel shader, from `!dx.semantic.signatures` or from the options.
//!
//! The options need not give types. An element's type is then inferred from its accesses, which may touch only a part
//! of it, and another part in the next stage. So that both stages still agree, such an element takes a whole register.

use hashbrown::{HashMap, HashSet};

use super::Survey;
use super::metadata::Operands;
use crate::diagnostic::Result;
use crate::diagnostic::table::{BadSemantic, NoSignature, SemanticNeedsModel, SemanticNeedsType, SignatureAccess};
use crate::dxil::{
    ComponentType, InterpolationMode, Interpretation, Op, Packing, SIGNATURE_ROWS, SemanticKind, SigPoint,
    SignatureElement, SignatureKind, Signatures,
};
use crate::front::common::stage;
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
    /// The positions of the elements that take their types from the accesses.
    inferred: [HashSet<u32>; 2],
    /// Whether each access covers its whole element, so that the inferred types are the source's.
    pub has_whole_accesses: [bool; 2],
    /// Whether the module gives the signatures, rather than the options.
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
pub(super) fn declared<'a>(module: &'a Module, survey: &Survey, function: FunctionId) -> Result<Option<Operands<'a>>> {
    const NAME: &str = "dx.semantic.signatures";
    let owner = |&node| Ok((Operands::new(module, NAME, node)?.function()?, node));
    let nodes = survey.signatures.get(|| module.named_metadata(NAME).iter().map(owner).collect())?;
    let Some(&node) = nodes.get(&function) else { return Ok(None) };
    let mut operands = Operands::new(module, NAME, node)?;
    operands.function().map(|_| Some(operands))
}

impl Interface {
    pub(super) fn new(stage: Stage, model: ShaderModel, node: Option<Operands>, options: &Options) -> Result<Self> {
        let mut interface = Self {
            stage,
            model,
            signatures: Signatures::default(),
            ports: [None, None],
            inferred: Default::default(),
            has_whole_accesses: [false; 2],
            is_declared: node.is_some(),
        };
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
                let elements = elements.collect::<Result<Vec<_>>>()?;
                elements.iter().try_for_each(|element| element.check_exact_type(model))?;
                interface.add(kind, elements)?;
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
            let operation = stage::operation(semantic).filter(|_| has_operation);
            ports.insert(element.id, operation.map_or(Port::Element { id, is_signed }, Port::Operation));
            if operation.is_none() || passing == Some(Interpretation::Shadow) {
                if !self.is_declared && element.columns == 0 {
                    element.component = ComponentType::Invalid;
                    self.inferred[kind as usize].insert(id);
                }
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
        let (position, is_signed, port) = match ports.get(&id) {
            None => return fault("is not in the signature"),
            Some(&port @ Port::Operation(_)) if (row, column, ty) == (Some(0), 0, Ty::I32) => return Ok(port),
            Some(Port::Operation(_)) => return fault("is one 32-bit integer"),
            Some(&port @ Port::Element { id, is_signed }) => (id, is_signed, port),
        };
        let element = &mut self.signatures[kind][position as usize];
        if self.inferred[kind as usize].contains(&position) {
            let Some(row) = row else { return fault("has no declared size, so its row must be constant") };
            if element.component == ComponentType::Invalid {
                element.component = stage::component(ty, is_signed).unwrap_or(ComponentType::Invalid);
            }
            element.rows = element.rows.max(row.min(SIGNATURE_ROWS) + 1);
            element.columns = element.columns.max(column.min(3) as u8 + 1);
        }
        let held = if element.component == ComponentType::I1 { ComponentType::U32 } else { element.component };
        match () {
            () if Ty::of_component(held) != Some(ty) || ty.bits() > 32 => {
                fault("holds another type, of at most 32 bits")
            }
            () if row.is_some_and(|row| row >= element.rows) => fault("has fewer rows"),
            () if column >= element.columns.into() => fault("has fewer columns"),
            () => Ok(port),
        }
    }

    /// Whether the options give an element a 16-bit type, which is then native even if nothing reads it.
    pub(super) fn names_16_bit_type(&self) -> bool {
        let mut elements = KINDS.into_iter().flat_map(|kind| &self.signatures[kind]);
        !self.is_declared && elements.any(|element| element.component.is_16_bit())
    }

    /// The positions of the elements between the stages whose accesses may not show all of their types.
    fn uncertain(&self, kind: SignatureKind) -> impl Iterator<Item = usize> {
        let is_uncertain = move |&position: &usize| {
            let element = &self.signatures[kind][position];
            !self.has_whole_accesses[kind as usize]
                && self.inferred[kind as usize].contains(&(position as u32))
                && (is_distance(element) || SemanticKind::of_name(&element.name) == SemanticKind::Arbitrary)
        };
        (0..self.signatures[kind].len()).filter(is_uncertain)
    }

    /// Refuses an element whose inferred type might keep the stages from linking, even with a whole register.
    fn check_inferred(&self, kind: SignatureKind, position: usize) -> Result<()> {
        let element = &self.signatures[kind][position];
        let later = &self.signatures[kind][position + 1..];
        let reason = if kind == SignatureKind::Input && element.component == ComponentType::Invalid {
            "nothing reads it"
        } else if kind == SignatureKind::Input && is_distance(element) && later.iter().any(is_distance) {
            "the next distance is packed beside it, and only a part of it may be read"
        } else if element.rows > 1 && !later.is_empty() {
            "it has several rows, and another stage may touch fewer"
        } else {
            return Ok(());
        };
        let semantic = format!("{}{}", excerpt(element.name.as_bytes()), element.indices[0]);
        Err(SemanticNeedsType { semantic, reason }.into())
    }

    /// The packed signatures. Where the module places every element of one, they stay there.
    pub(super) fn finish(mut self, native_16_bit: bool) -> Result<Signatures> {
        let between = if self.stage == Stage::Pixel { SignatureKind::Input } else { SignatureKind::Output };
        let uncertain: Vec<_> = self.uncertain(between).collect();
        uncertain.iter().try_for_each(|&position| self.check_inferred(between, position))?;
        for kind in KINDS {
            for &position in &self.inferred[kind as usize] {
                complete_type(&mut self.signatures[kind][position as usize]);
            }
        }
        // These are four columns wide while they are packed. Distances have only two registers among them.
        let mut widths = Vec::new();
        for position in uncertain {
            let element = &mut self.signatures[between][position];
            if !is_distance(element) {
                widths.push((position, std::mem::replace(&mut element.columns, 4)));
            }
        }
        let is_hlsl = self.is_declared || self.has_whole_accesses[between as usize];
        let packing = if is_hlsl { Packing::AsDxc } else { Packing::GeneratedLast };
        let placed = KINDS.map(|kind| self.signatures[kind].iter_mut().map(|e| e.start.take()).collect::<Vec<_>>());
        self.signatures.pack(self.stage, self.model, native_16_bit, packing)?;
        for (position, columns) in widths {
            self.signatures[between][position].columns = columns;
        }
        for (kind, placed) in KINDS.into_iter().zip(placed) {
            let elements = &mut self.signatures[kind];
            if elements.iter().zip(&placed).all(|(element, start)| element.start.is_some() == start.is_some()) {
                elements.iter_mut().zip(placed).for_each(|(element, start)| element.start = start);
            }
        }
        Ok(self.signatures)
    }
}

fn is_distance(element: &SignatureElement) -> bool {
    matches!(SemanticKind::of_name(&element.name), SemanticKind::ClipDistance | SemanticKind::CullDistance)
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

/// Reads a scalar or vector type as HLSL spells it, such as `uint` or `half3`.
fn parse_type(word: &str) -> Option<(ComponentType, u8)> {
    use ComponentType::*;
    let scalars = [("float", F32), ("half", F16), ("int", I32), ("uint", U32), ("int16_t", I16), ("uint16_t", U16)];
    scalars.into_iter().find_map(|(name, component)| match word.strip_prefix(name)?.as_bytes() {
        [] => Some((component, 1)),
        [digit @ b'1'..=b'4'] => Some((component, digit - b'0')),
        _ => None,
    })
}

/// Reads `NAME[INDEX][:MODIFIER]...`. An element without a type has no columns.
fn parse_element(id: u32, text: &str) -> Result<SignatureElement> {
    use InterpolationMode::*;
    let bad = || BadSemantic { text: excerpt(text.as_bytes()) };
    let mut words = text.trim().split(':');
    let semantic = words.next().unwrap_or_default();
    let (name, digits) = semantic.split_at(semantic.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let index = if digits.is_empty() { 0 } else { digits.parse().map_err(|_| bad())? };
    let mut interpolation = Undefined;
    let mut component = ComponentType::Invalid;
    let mut rows = 0;
    let mut columns = 0;
    for word in words {
        if let Some(ty) = parse_type(word).filter(|_| component == ComponentType::Invalid) {
            (component, columns) = ty;
            rows = 1;
            continue;
        }
        if let Some(count) = word.strip_prefix("rows=").filter(|_| columns > 0) {
            rows = count.parse().ok().filter(|rows| (1..=SIGNATURE_ROWS).contains(rows)).ok_or_else(bad)?;
            continue;
        }
        interpolation = match (word, interpolation) {
            ("signed", _) if columns == 0 => {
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
    Ok(SignatureElement { id, name, indices, component, interpolation, rows, columns, ..Default::default() })
}
