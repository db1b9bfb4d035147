//! Flattens the entry point's parameters and result into the elements of signatures.
//!
//! Each scalar, vector or matrix is one element, with a row for each line of a matrix and each element of the arrays
//! around it. A semantic on a struct overrides those of its fields, and counts up through them:
//!
//! ```hlsl
//! struct S { float2 a : IGNORED; float b; };
//! void main(S s[2] : A1)    // two elements: `a` has the rows A1 and A3, `b` has A2 and A4
//! ```
//!
//! Without such a semantic, the fields' own count for the array's first element only. As in DXC, the further rows have no index.

mod port;

pub(super) use port::{Passage, Port};

use self::port::Route;
use super::convert::component_type;
use super::{Source, origin_of, unsupported};
use crate::diagnostic::Result;
use crate::diagnostic::table::{BadDeclaration, Raise, SemanticNeedsModel, SemanticShape, UnknownSemantic};
use crate::dxil::{
    ElementSource, Entry, InterpolationMode, Interpretation, Op, Packing, SIGNATURE_ROWS, SemanticKind, SigPoint,
    SignatureElement, SignatureKind, Signatures,
};
use crate::front::common::stage::{self, Sampling};
use crate::hlsl::tree::{Function, Modifiers, Numeric, Scalar, Semantic, Type, TypeId, Variable};
use crate::hlsl::{HlslOptions, Position, Symbol};
use crate::shader::Ty;
use crate::target::{ShaderModel, Target};

/// What a parameter, a result or a field says of itself.
#[derive(Clone, Copy)]
pub(super) struct Declaration {
    name: Symbol,
    at: Position,
    modifiers: Modifiers,
    semantic: Option<Semantic>,
}

impl From<&Variable> for Declaration {
    fn from(&Variable { name, at, modifiers, semantic, .. }: &Variable) -> Self {
        Self { name, at, modifiers, semantic }
    }
}

impl From<&Function> for Declaration {
    fn from(&Function { name, at, modifiers, semantic, .. }: &Function) -> Self {
        Self { name, at, modifiers, semantic }
    }
}

/// A semantic that is being counted up.
#[derive(Clone, Copy)]
struct Counter<'a> {
    name: &'a str,
    next: u32,
    first: u32,
    at: Position,
}

/// How far the walk over one parameter has come. Each element of an array goes over the same stretch again, and so finds
/// the elements and counters that the first one made.
#[derive(Clone, Copy, Default)]
struct Progress {
    elements: usize,
    counters: usize,
}

pub(super) struct Interface<'a> {
    source: Source<'a>,
    target: Target,
    pub signatures: Signatures,
    /// Whether the function is the second of a hull shader.
    pub gives_patch_constants: bool,
    passage: Passage,
    counters: Vec<Counter<'a>>,
    /// The elements of the parameter being added, by their positions in the signature.
    elements: Vec<usize>,
    progress: Progress,
    ports: Vec<Port>,
}

impl<'a> Interface<'a> {
    pub(super) fn new(source: Source<'a>, target: Target) -> Self {
        Self {
            source,
            target,
            signatures: Default::default(),
            gives_patch_constants: false,
            passage: Passage::plain(target.stage, false, SignatureKind::Input),
            counters: Default::default(),
            elements: Default::default(),
            progress: Default::default(),
            ports: Default::default(),
        }
    }

    /// Adds the elements of a parameter or result, and gives a port for each of its leaves.
    pub(super) fn add(&mut self, kind: SignatureKind, ty: TypeId, declaration: Declaration) -> Result<Vec<Port>> {
        self.add_through(Passage::plain(self.target.stage, self.gives_patch_constants, kind), ty, declaration)
    }

    /// The same for one vertex of a primitive, a patch, a stream or a mesh.
    pub(super) fn add_vertex(&mut self, passage: Passage, ty: TypeId, declaration: Declaration) -> Result<Vec<Port>> {
        let ports = self.add_through(passage, ty, declaration)?;
        if !ports.iter().all(Port::has_register) {
            return Err(
                self.refusal(declaration, "`SV_PrimitiveID` is no part of a vertex, but a parameter of its own")
            );
        }
        Ok(ports)
    }

    /// The ports of a vertex whose elements the signature has already, perhaps in another struct and order.
    pub(super) fn find_vertex(&mut self, passage: Passage, ty: TypeId, declaration: Declaration) -> Result<Vec<Port>> {
        let known = std::mem::take(&mut self.signatures[passage.kind]);
        let mut ports = self.add_vertex(passage, ty, declaration)?;
        let wanted = std::mem::replace(&mut self.signatures[passage.kind], known);
        let find = |wanted: &SignatureElement| {
            let serves = |known: &SignatureElement| {
                known.name.eq_ignore_ascii_case(&wanted.name)
                    && known.indices.starts_with(&wanted.indices)
                    && known.columns >= wanted.columns
                    && Ty::of_component(known.component) == Ty::of_component(wanted.component)
            };
            let position = self.signatures[passage.kind].iter().position(serves);
            position.ok_or_else(|| self.refusal(declaration, "the hull shader's control points lack one of its fields"))
        };
        let positions = wanted.iter().map(find).collect::<Result<Vec<_>>>()?;
        ports.iter_mut().for_each(|port| port.element = positions[port.element as usize] as u32);
        Ok(ports)
    }

    fn refusal(&self, declaration: Declaration, cause: &'static str) -> crate::diagnostic::Diagnostic {
        BadDeclaration { name: self.source.symbols.text(declaration.name).to_owned(), cause }.at(declaration.at)
    }

    fn add_through(&mut self, passage: Passage, ty: TypeId, declaration: Declaration) -> Result<Vec<Port>> {
        self.passage = passage;
        self.counters.clear();
        self.elements.clear();
        self.progress = Progress::default();
        self.declared(ty, declaration, None).map_err(|error| error.or_at(declaration.at))?;
        Ok(std::mem::take(&mut self.ports))
    }

    /// `counter` is that of the semantic of something around it.
    fn declared(&mut self, ty: TypeId, declaration: Declaration, mut counter: Option<usize>) -> Result<()> {
        if let (None, Some(Semantic { name, at })) = (counter, declaration.semantic) {
            if self.progress.counters == self.counters.len() {
                let text = self.source.symbols.text(name);
                let (name, digits) = text.split_at(text.trim_end_matches(|letter: char| letter.is_ascii_digit()).len());
                let first = if digits.is_empty() { 0 } else { digits.parse().unwrap_or(u32::MAX) };
                self.counters.push(Counter { name, next: first, first, at });
            }
            let found = &mut self.counters[self.progress.counters];
            if SemanticKind::of_name(found.name) == SemanticKind::Arbitrary {
                found.next = found.first;
            }
            counter = Some(self.progress.counters);
            self.progress.counters += 1;
        }
        let first_element = self.signatures.output.len();
        let first_port = self.ports.len();
        self.flatten(ty, declaration, counter)?;
        let types = &self.source.tree.types;
        let is_array_of_numbers = types.contents(ty).has_arrays && types.innermost(ty).numeric().is_some();
        if self.passage.point == Some(SigPoint::PixelOut) && is_array_of_numbers {
            // DXC numbers an array of render targets from its end, and reflection lists them in that order.
            self.signatures.output[first_element..].reverse();
            let mirror = (first_element + self.signatures.output.len()) as u32;
            self.ports[first_port..].iter_mut().for_each(|port| port.element = mirror - 1 - port.element);
        }
        Ok(())
    }

    fn flatten(&mut self, ty: TypeId, declaration: Declaration, counter: Option<usize>) -> Result<()> {
        let types = &self.source.tree.types;
        match (types.get(ty), types.arithmetic(ty)) {
            _ if types.contents(ty).leaves == 0 => Ok(()),
            (_, Some(numeric)) => {
                let counter = counter.ok_or_else(|| {
                    self.refusal(declaration, "each input and output of an entry point needs a semantic")
                })?;
                self.numbers(numeric, declaration.modifiers, counter)
                    .map_err(|error| error.or_at(self.counters[counter].at))
            }
            (Type::Array { element, len: Some(len) }, _) => {
                let start = self.progress;
                (0..len).try_for_each(|_| {
                    self.progress = start;
                    self.flatten(element, declaration, counter)
                })
            }
            (Type::Struct(id), _) => types[id].fields.iter().try_for_each(|field| {
                let is_own = field.modifiers.intersects(Modifiers::INTERPOLATION);
                let inherited =
                    if is_own { Modifiers::empty() } else { declaration.modifiers & Modifiers::INTERPOLATION };
                let inner = Declaration {
                    name: field.name.unwrap_or(declaration.name),
                    at: field.at.unwrap_or(declaration.at),
                    modifiers: field.modifiers | inherited,
                    semantic: field.semantic,
                };
                self.declared(field.ty, inner, counter)
            }),
            _ => Err(self.refusal(declaration, "an entry point of this stage passes only numbers")),
        }
    }

    fn numbers(&mut self, Numeric { scalar, shape }: Numeric, modifiers: Modifiers, counter: usize) -> Result<()> {
        let Counter { name, next, at, .. } = self.counters[counter];
        let Passage { point, kind, op, stream } = self.passage;
        let name = if self.source.options.hlsl.direct3d_9 { from_direct3d_9(name, point) } else { name };
        let semantic = SemanticKind::of_name(name);
        let passing = point.and_then(|point| semantic.interpretation(point));
        let place = || match point {
            Some(point) if point != SigPoint::GroupIn => point.name().to_owned(),
            _ => format!("a {} shader's {kind}", self.target.stage),
        };
        let passing = passing.ok_or_else(|| UnknownSemantic { semantic: name.to_owned(), place: place() })?;
        if self.target.model < semantic.since() {
            return Err(SemanticNeedsModel { semantic: semantic.name(), needed: semantic.since().to_string() }.into());
        }
        let by_columns = shape.is_matrix() && !modifiers.contains(Modifiers::ROW_MAJOR);
        let (rows, columns) =
            if by_columns { (shape.columns(), shape.rows()) } else { (shape.rows(), shape.columns()) };
        self.counters[counter].next = next.saturating_add(rows as u32);
        let route = match passing {
            Interpretation::Shadow | Interpretation::NotInSignature => own_route(semantic, shape.len())?,
            _ => Route::Register,
        };
        if point == Some(SigPoint::MeshPrimitive) && interpolation(modifiers).is_linear() {
            let error = self.refusal((&self.source.tree[self.source.entry]).into(), "a primitive's outputs are flat");
            return Err(error.with_label(self.counters[counter].at, "this one is interpolated"));
        }
        let mut starts = [(0, 0); 4];
        if passing != Interpretation::NotInSignature {
            let blank = || SignatureElement {
                name: name.to_owned(),
                component: component_type(scalar, modifiers.norm()),
                interpolation: interpolation(modifiers),
                columns: columns as u8,
                stream,
                source: ElementSource::whole_at(origin_of(at)),
                ..SignatureElement::default()
            };
            for (row, start) in starts[..rows].iter_mut().enumerate() {
                *start = self.add_row(next.saturating_add(row as u32), passing, blank)?;
            }
            self.progress.elements += usize::from(passing != Interpretation::Target);
        }
        self.ports.extend((0..shape.len()).map(|index| {
            let line = index / shape.columns();
            let within = index % shape.columns();
            let (line, column) = if by_columns { (within, line) } else { (line, within) };
            let (element, row) = starts[line];
            Port { scalar, route, op, element, row, column: column as u32 }
        }));
        Ok(())
    }

    /// Gives the current element another row with this semantic index. Each render target is an element of its own.
    fn add_row(
        &mut self,
        index: u32,
        passing: Interpretation,
        blank: impl Fn() -> SignatureElement,
    ) -> Result<(u32, u32)> {
        let signature = &mut self.signatures[self.passage.kind];
        let known = self.elements.get(self.progress.elements).copied().filter(|_| passing != Interpretation::Target);
        let position = known.unwrap_or(signature.len());
        if known.is_none() {
            signature.push(blank());
            self.elements.extend((passing != Interpretation::Target).then_some(position));
        }
        let element = &mut signature[position];
        element.indices.push(index);
        element.rows += 1;
        if element.rows > SIGNATURE_ROWS {
            return Err(SemanticShape { semantic: element.name.clone(), wanted: "at most 32 rows" }.into());
        }
        Ok((position as u32, element.rows - 1))
    }

    pub(super) fn is_position(&self, port: &Port) -> bool {
        SemanticKind::of_name(&self.signatures.output[port.element as usize].name) == SemanticKind::Position
    }

    pub(super) fn add_clip_distance(&mut self, index: u32) -> Port {
        let scalar = Scalar::Float;
        self.signatures.output.push(SignatureElement {
            name: SemanticKind::ClipDistance.name().to_owned(),
            indices: smallvec::smallvec![index],
            component: component_type(scalar, None),
            rows: 1,
            columns: 1,
            ..SignatureElement::default()
        });
        let element = self.signatures.output.len() as u32 - 1;
        Port { scalar, route: Route::Register, op: Op::StoreOutput, element, row: 0, column: 0 }
    }
}

/// Gives the elements of a finished entry point their registers.
pub(super) fn pack(entry: &mut Entry, model: ShaderModel, options: &HlslOptions) -> Result<()> {
    let packing = if options.pack_optimized { Packing::Tight } else { Packing::AsDxc };
    entry.signatures.pack(entry.stage, model, options.enable_16bit_types, packing)?;
    // The rows that repeat the indices of an array's first element get none.
    let Signatures { input, output, patch } = &mut entry.signatures;
    for SignatureElement { indices, .. } in input.iter_mut().chain(output).chain(patch) {
        let repeated = (1..indices.len()).find(|&row| indices[row] == indices[0]);
        indices.truncate(repeated.unwrap_or(indices.len()));
    }
    Ok(())
}

/// The system value that a semantic stood for in Direct3D 9, or else the semantic itself.
fn from_direct3d_9(name: &str, point: Option<SigPoint>) -> &str {
    let (old, new): (&[&str], &[SemanticKind]) = match point {
        Some(SigPoint::VertexOut) => (&["POSITION"], &[SemanticKind::Position]),
        Some(SigPoint::PixelIn) => (&["VPOS"], &[SemanticKind::Position]),
        Some(SigPoint::PixelOut) => (&["COLOR", "DEPTH"], &[SemanticKind::Target, SemanticKind::Depth]),
        _ => return name,
    };
    old.iter().zip(new).find(|(old, _)| old.eq_ignore_ascii_case(name)).map_or(name, |(_, new)| new.name())
}

/// How a system value of `len` components is read, which no register holds.
fn own_route(semantic: SemanticKind, len: usize) -> Result<Route> {
    if semantic == SemanticKind::CullPrimitive {
        return Ok(Route::False);
    }
    let op = stage::operation(semantic).ok_or_else(|| unsupported(format!("`{}` as an input", semantic.name())))?;
    let (most, wanted) = if op.params().is_empty() { (1, "one integer") } else { (3, "up to three numbers") };
    if len > most {
        return Err(SemanticShape { semantic: semantic.name().to_owned(), wanted }.into());
    }
    Ok(Route::Operation(op))
}

fn interpolation(modifiers: Modifiers) -> InterpolationMode {
    let is_unsaid = !modifiers.intersects(Modifiers::INTERPOLATION);
    let sampling = match modifiers {
        // DXC counts a normalised float among the integers here.
        _ if modifiers.intersects(Modifiers::NORM) && is_unsaid => return InterpolationMode::Constant,
        _ if is_unsaid => return InterpolationMode::Undefined,
        _ if modifiers.contains(Modifiers::NOINTERPOLATION) => return InterpolationMode::Constant,
        _ if modifiers.contains(Modifiers::SAMPLE) => Sampling::Sample,
        _ if modifiers.contains(Modifiers::CENTROID) => Sampling::Centroid,
        _ => Sampling::Centre,
    };
    stage::interpolation(!modifiers.contains(Modifiers::NOPERSPECTIVE), sampling)
}
