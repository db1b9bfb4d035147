//! Gives signature elements their registers.
//!
//! Direct3D links a vertex and a pixel shader only if each value has the same register in both, though each is compiled
//! without the other. [`Packing`] has the ways to agree. These are the rows of one pixel shader's inputs:
//!
//! | Input | `AsDxc` | `GeneratedLast` | `ByLocation` |
//! | --- | --- | --- | --- |
//! | `float4 : LOC2` | 0 | 0 | 3 |
//! | `SV_PrimitiveID` | 1 | 2 | 31 |
//! | `SV_Position` | 2 | 1 | 0 |

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::{
    Footprint, Grid, InterpolationMode, Interpretation, SemanticKind, SigPoint, SignatureElement, SignatureKind,
    Signatures,
};
use crate::diagnostic::table::{
    BadStage, FlatSemantic, RepeatedSemantic, SemanticIndex, SemanticName, SemanticNeedsModel, SemanticShape,
    SharedRegister, SignatureFull, UnknownSemantic,
};
use crate::diagnostic::{Diagnostic, Result};
use crate::dxil::ComponentType;
use crate::dxil::limits::{CLIP_CULL_ROWS, MAX_SEMANTIC_LEN, SIGNATURE_ROWS, STREAMS};
use crate::target::{ShaderModel, Stage};

/// How many registers are left for locations, beside the position's.
const LOCATION_ROWS: u32 = SIGNATURE_ROWS - 1;

/// How the values of the vertices between a vertex and a pixel shader get their registers.
///
/// All other signatures are packed as by DXC, in order or tightly. That includes a mesh shader's, whose outputs Direct3D
/// finds by semantic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Packing {
    /// Each takes the first place that fits, in the order of declaration. Two stages agree if the inputs are a prefix
    /// of the outputs.
    AsDxc,
    /// The same, but what the rasteriser generates comes last, so that it displaces nothing.
    GeneratedLast,
    /// The index of a semantic alone decides its row, so any subset of the outputs can be read.
    ByLocation,
    /// The largest go first, so that the small ones fill the gaps. Two stages agree only if they have the same elements.
    Tight,
}

impl Signatures {
    /// Checks and packs the signatures of a shader. The elements keep their positions.
    ///
    /// An element needs `name`, `component`, `rows` and `columns`, and may have `interpolation`, `stream`, and its first index
    /// or all. The rest is filled in. Integers become flat, and unsigned where a system value needs that.
    pub(crate) fn pack(
        &mut self,
        stage: Stage,
        model: ShaderModel,
        native_16_bit: bool,
        packing: Packing,
    ) -> Result<()> {
        let mut vertex_rows = 0;
        for &kind in SignatureKind::ALL {
            let elements = &mut self[kind];
            let Some(first) = elements.first() else { continue };
            let point = SigPoint::of(stage, kind).ok_or_else(|| UnknownSemantic {
                semantic: first.name.clone(),
                place: format!("a {stage} shader's {kind}"),
            })?;
            // A mesh shader's vertices and primitives share the registers.
            let rows = SIGNATURE_ROWS - if point == SigPoint::MeshPrimitive { vertex_rows } else { 0 };
            let packing = match (point, packing) {
                (SigPoint::VertexIn | SigPoint::PixelOut, _) => Packing::AsDxc,
                _ if point.is_varying() || packing == Packing::Tight => packing,
                _ => Packing::AsDxc,
            };
            let last_stream = elements.iter().map(|element| element.stream).max().unwrap_or(0);
            if last_stream as usize >= STREAMS {
                return Err(BadStage { stage: stage.name(), cause: "it has more than four streams" }.into());
            }
            for stream in 0..=last_stream {
                let packer = Packer { point, packing, native_16_bit, rows, grid: Grid::default(), distances: None };
                packer.pack(elements, stream, model)?;
            }
            vertex_rows = rows_used(elements);
        }
        Ok(())
    }
}

/// Whole rows come first, and then the kinds in the order in which they must stand within a row.
fn tight_order(element: &SignatureElement, is: Interpretation) -> impl Ord + use<> {
    let round = match is {
        Interpretation::Arbitrary | Interpretation::System if element.columns == 4 => 0,
        Interpretation::TessFactor if element.rows > 1 => 1,
        Interpretation::Arbitrary => 2,
        Interpretation::ClipCull => 4,
        Interpretation::Generated => 5,
        _ => 3,
    };
    (round, element.interpolation.code(), Reverse((element.rows, element.columns)))
}

/// One past the last row that the elements take.
fn rows_used(elements: &[SignatureElement]) -> u32 {
    elements.iter().filter_map(|element| Some(element.start?.0 + element.rows)).max().unwrap_or(0)
}

/// Fills in what follows from the element's name and place.
fn settle(element: &mut SignatureElement, point: SigPoint, model: ShaderModel) -> Result<Interpretation> {
    let named = SemanticKind::of_name(&element.name);
    let interpretation = named.interpretation(point).filter(|&is| is != Interpretation::NotInSignature);
    let interpretation = interpretation
        .ok_or_else(|| UnknownSemantic { semantic: element.name.clone(), place: point.name().to_owned() })?;
    if model < named.since() {
        return Err(SemanticNeedsModel { semantic: named.name(), needed: named.since().to_string() }.into());
    }
    element.kind = named.at(point);
    if element.kind != SemanticKind::Arbitrary {
        element.kind.name().clone_into(&mut element.name);
    }
    let is_unsigned = element.kind.value_type().is_some_and(|ty| ty.components[0] == ComponentType::U32);
    element.component = match element.component {
        ComponentType::I32 | ComponentType::U32 | ComponentType::I1 if named == SemanticKind::CullPrimitive => {
            ComponentType::I1
        }
        ComponentType::I1 | ComponentType::I32 if is_unsigned => ComponentType::U32,
        ComponentType::I16 if is_unsigned => ComponentType::U16,
        component => component,
    };
    element.interpolation = interpolation(element, point);
    if element.indices.len() != element.rows as usize {
        let first = element.indices.first().copied().unwrap_or(0);
        element.indices = (0..element.rows.min(SIGNATURE_ROWS)).map(|row| first.wrapping_add(row)).collect();
    }
    Ok(interpretation)
}

fn interpolation(element: &SignatureElement, point: SigPoint) -> InterpolationMode {
    use InterpolationMode::*;
    match (element.interpolation, element.kind == SemanticKind::Position) {
        _ if !point.interpolates() => Undefined,
        // It belongs to the whole primitive, and not to a vertex.
        _ if (point, element.kind) == (SigPoint::GeometryIn, SemanticKind::PrimitiveId) => Undefined,
        _ if point == SigPoint::MeshPrimitive || !element.component.is_float() => Constant,
        (Undefined | Linear, true) => LinearNoperspective,
        (LinearCentroid, true) => LinearNoperspectiveCentroid,
        (LinearSample, true) => LinearNoperspectiveSample,
        (Undefined, false) => Linear,
        (mode, _) => mode,
    }
}

fn check(element: &SignatureElement) -> Result<()> {
    let kind = element.kind;
    let semantic = || element.name.clone();
    let is_plain = (1..=4).contains(&element.columns)
        && element.rows > 0
        && element.component != ComponentType::Invalid
        && !element.component.is_64_bit();
    let shape = |wanted| Err(SemanticShape { semantic: semantic(), wanted }.into());
    match kind.value_type() {
        _ if !(1..=MAX_SEMANTIC_LEN).contains(&element.name.len()) || element.name.contains('\0') => {
            Err(SemanticName { semantic: semantic() }.into())
        }
        Some(ty) if !ty.accepts(element) => shape(ty.name),
        _ if !is_plain => shape("rows of one to four numbers of at most 32 bits"),
        _ if element.rows > 1 && !kind.allows_rows() => shape("a single row"),
        _ if element.indices[0] > kind.max_index() => {
            Err(SemanticIndex { semantic: semantic(), limit: kind.max_index() }.into())
        }
        _ if matches!(kind, SemanticKind::Position | SemanticKind::Barycentrics)
            && element.interpolation == InterpolationMode::Constant =>
        {
            Err(FlatSemantic { semantic: kind.name() }.into())
        }
        _ => Ok(()),
    }
}

/// Few elements can come before one: each took a register, or is a system value that stands once or twice.
fn check_repeats(element: &SignatureElement, earlier: &[SignatureElement]) -> Result<()> {
    let repeats = |other: &&SignatureElement| {
        let has_same_perspective = other.interpolation.is_noperspective() == element.interpolation.is_noperspective();
        let shares_index = || other.indices.iter().any(|index| element.indices.contains(index));
        other.kind.is_depth() && element.kind.is_depth()
            || other.name.eq_ignore_ascii_case(&element.name)
                && (shares_index() || element.kind == SemanticKind::Barycentrics && has_same_perspective)
    };
    match earlier.iter().filter(|other| other.stream == element.stream).find(repeats) {
        Some(other) => Err(RepeatedSemantic { semantic: spell(element), other: spell(other) }.into()),
        None => Ok(()),
    }
}

/// A semantic with its first index.
fn spell(element: &SignatureElement) -> String {
    format!("{}{}", element.name, element.indices[0])
}

/// The row of a location. A location that no device allows wraps around, and so still has a row that stages agree on.
fn row_of_location(element: &SignatureElement) -> u32 {
    1 + element.indices[0] % LOCATION_ROWS
}

struct Packer {
    point: SigPoint,
    packing: Packing,
    native_16_bit: bool,
    rows: u32,
    grid: Grid,
    distances: Option<Box<Distances>>,
}

/// Clip and cull distances are packed among themselves, into rows that they then take whole.
#[derive(Default)]
struct Distances {
    grid: Grid,
    /// The signature's row for each row of `grid`.
    rows: SmallVec<[u32; CLIP_CULL_ROWS as usize]>,
}

impl Packer {
    /// Checks and places the elements of one stream.
    fn pack(mut self, elements: &mut [SignatureElement], stream: u32, model: ShaderModel) -> Result<()> {
        let mut postponed = SmallVec::<[(usize, Interpretation); 2]>::new();
        for id in 0..elements.len() {
            let (earlier, rest) = elements.split_at_mut(id);
            let element = &mut rest[0];
            if element.stream != stream {
                continue;
            }
            element.id = id as u32;
            let interpretation = settle(element, self.point, model)?;
            check(element)?;
            check_repeats(element, earlier)?;
            match (self.packing, interpretation) {
                _ if !interpretation.takes_register() => {}
                (Packing::Tight, _) | (Packing::GeneratedLast | Packing::ByLocation, Interpretation::Generated) => {
                    self.count(element, postponed.len())?;
                    postponed.push((id, interpretation));
                }
                _ => element.start = Some(self.place(element, interpretation, earlier)?),
            }
        }
        if self.packing == Packing::Tight {
            postponed.sort_by_key(|&(id, is)| tight_order(&elements[id], is));
        }
        for group in postponed.chunk_by(|one, next| [one.1, next.1] == [Interpretation::ClipCull; 2]) {
            match *group {
                [(id, is)] if is != Interpretation::ClipCull => {
                    elements[id].start = Some(self.place(&elements[id], is, &[])?);
                }
                _ => self.place_distances_tightly(elements, &group.iter().map(|&(id, _)| id).collect::<Vec<_>>())?,
            }
        }
        Ok(())
    }

    fn place(
        &mut self,
        element: &SignatureElement,
        is: Interpretation,
        earlier: &[SignatureElement],
    ) -> Result<(u32, u8)> {
        let footprint = Footprint::of(element, is, self.native_16_bit);
        let is_by_location = self.packing == Packing::ByLocation;
        let start = match is {
            Interpretation::Target => Some((element.indices[0], 0)),
            Interpretation::ClipCull => self.place_distance(footprint),
            // In the last column they leave the most room, since plain data must stand to their left.
            Interpretation::TessFactor if element.rows > 1 && element.columns == 1 => {
                (0..self.rows).map(|row| (row, 3)).find(|&start| self.grid.place(footprint, start).is_ok())
            }
            Interpretation::Arbitrary if is_by_location => {
                let start = (row_of_location(element), 0);
                let is_there = |other: &&SignatureElement| (other.stream, other.start) == (element.stream, Some(start));
                if let Some(other) = earlier.iter().find(is_there) {
                    return Err(SharedRegister { location: element.indices[0], other: spell(other) }.into());
                }
                self.grid.place(footprint, start).ok().map(|()| start)
            }
            // The last rows are the least likely to hold an output that this shader does not read.
            Interpretation::Generated if is_by_location => {
                (0..self.rows).rev().find_map(|row| self.grid.place_first(footprint, row..row + 1))
            }
            _ if is_by_location && element.kind == SemanticKind::Position => self.grid.place_first(footprint, 0..1),
            _ if self.point == SigPoint::VertexIn => {
                let row = rows_used(earlier);
                (element.rows <= self.rows - row).then_some((row, 0))
            }
            _ => self.grid.place_first(footprint, 0..self.rows),
        };
        start.ok_or_else(|| self.full(element))
    }

    fn full(&self, element: &SignatureElement) -> Diagnostic {
        SignatureFull { semantic: element.name.clone(), place: self.point.name() }.into()
    }

    /// Refuses an element that cannot fit after so many others, whatever their sizes.
    fn count(&self, element: &SignatureElement, others: usize) -> Result<()> {
        if others < 4 * self.rows as usize { Ok(()) } else { Err(self.full(element)) }
    }

    /// Packs all distances among themselves, and then finds room for each of their rows.
    fn place_distances_tightly(&mut self, elements: &mut [SignatureElement], ids: &[usize]) -> Result<()> {
        let footprint = |&id: &usize| Footprint::of(&elements[id], Interpretation::ClipCull, self.native_16_bit);
        let footprints: Vec<_> = ids.iter().map(footprint).collect();
        let starts = if footprints.iter().any(|footprint| footprint.rows > 1) {
            // An array links the two rows, so they are neighbours.
            (0..=self.rows - CLIP_CULL_ROWS).find_map(|row| self.grid.place_all(&footprints, row..row + CLIP_CULL_ROWS))
        } else {
            let starts = Grid::default().place_all(&footprints, 0..CLIP_CULL_ROWS);
            starts.and_then(|starts| self.move_rows(&footprints, starts))
        };
        for (&id, start) in ids.iter().zip(starts.ok_or_else(|| self.full(&elements[ids[0]]))?) {
            elements[id].start = Some(start);
        }
        Ok(())
    }

    /// Moves each row of distances, as one block, from a grid of their own into the signature.
    fn move_rows(&mut self, footprints: &[Footprint], own: Vec<(u32, u8)>) -> Option<Vec<(u32, u8)>> {
        let mut moved = own.clone();
        for row in 0..CLIP_CULL_ROWS {
            let members = (0..own.len()).filter(|&index| own[index].0 == row);
            let Some(first) = members.clone().next() else { continue };
            let columns = members.clone().map(|index| footprints[index].columns).sum();
            let (row, column) = self.grid.place_first(Footprint { columns, ..footprints[first] }, 0..self.rows)?;
            members.for_each(|index| moved[index] = (row, column + own[index].1));
        }
        Some(moved)
    }

    fn place_distance(&mut self, footprint: Footprint) -> Option<(u32, u8)> {
        let distances = self.distances.get_or_insert_default();
        let (row, column) = distances.grid.place_first(footprint, 0..CLIP_CULL_ROWS)?;
        let missing = (row + footprint.rows).saturating_sub(distances.rows.len() as u32);
        if missing > 0 {
            let from = distances.rows.first().filter(|_| footprint.rows > 1).map_or(0, |first| first + 1);
            // The position's row stays free, in whichever order the two are declared.
            let from = from.max((self.packing == Packing::ByLocation).into());
            let whole = Footprint { rows: missing, columns: 4, ..footprint };
            let (first, _) = self.grid.place_first(whole, from..self.rows)?;
            distances.rows.extend(first..first + missing);
        }
        let start = *distances.rows.get(row as usize)?;
        (footprint.rows == 1 || distances.rows[..] == [start, start + 1]).then_some((start, column))
    }
}
