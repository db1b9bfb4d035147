//! Packs the outputs that are kept, and puts each input of the next stage into the registers of its output.

use super::matching::{Given, Match};
use super::{Intake, Junction, PerElement, per_element, spell};
use crate::diagnostic::table::{Internal, Raise, SignatureFull, SplitRows};
use crate::diagnostic::{Diagnostic, Result};
use crate::dxil::{
    Entry, Footprint, Grid, Interpretation, Packing, SIGNATURE_ROWS, SemanticKind, SigPoint, SignatureElement,
    SignatureKind, Signatures,
};
use crate::target::{Stage, Target};

pub(in crate::pipeline) struct Packed {
    /// The outgoing signatures of the stage.
    pub outputs: Signatures,
    /// The position that each output of the source has among those.
    pub new_ids: PerElement<Option<usize>>,
    /// The incoming signatures of the next.
    pub next_signatures: Option<Signatures>,
}

pub(super) fn pack(junction: &Junction, entry: &Entry, target: Target) -> Result<Packed> {
    let kept: Vec<_> = junction.matches.iter().filter(|found| found.taken.new_id.is_some()).collect();
    let mut packed = choose_outputs(junction, entry, &kept);
    if entry.stage == Stage::Pixel {
        return Ok(packed);
    }
    let mut takes_whole_rows = per_element(&packed.outputs, false);
    if let Some(next) = junction.next {
        for found in &kept {
            let input = next.element(&found.taken);
            let is_alike = is_one_element(found, entry);
            if !is_alike && entry.stage == Stage::Hull {
                return Err(split(entry, next, found));
            }
            for &given in &found.rows {
                let id = packed.id_of(given)?;
                takes_whole_rows[given.signature as usize][id] |= !is_alike;
                // The pixel shader says how a value varies. A primitive's values never do.
                if next.entry.stage == Stage::Pixel && given.signature == SignatureKind::Output {
                    packed.outputs[given.signature][id].interpolation = input.interpolation;
                }
            }
        }
    }
    give_registers(&mut packed.outputs, &takes_whole_rows, target)?;
    packed.next_signatures = junction.next.map(|next| follow(&packed, entry, next, &kept)).transpose()?;
    Ok(packed)
}

impl Packed {
    fn id_of(&self, given: Given) -> Result<usize> {
        self.new_ids[given.signature as usize][given.element]
            .ok_or(Internal { what: "an input lost its output" }.into())
    }
}

/// They keep their order. But a hull shader's signatures must be the domain shader's, whose code is finished, so there
/// the order is that of the inputs, and then come the outputs that only the hull shader reads.
fn choose_outputs(junction: &Junction, entry: &Entry, kept: &[&Match]) -> Packed {
    let mut outputs = Signatures::default();
    let mut new_ids = per_element(&entry.signatures, None);
    let taken = kept.iter().filter(|_| entry.stage == Stage::Hull).flat_map(|found| found.rows.first());
    let all = SignatureKind::ALL.iter().flat_map(|&kind| (0..entry.signatures[kind].len()).map(move |at| (kind, at)));
    for (signature, position) in taken.map(|given| (given.signature, given.element)).chain(all) {
        let new_id = &mut new_ids[signature as usize][position];
        if junction.wanted[signature as usize][position].is_some() && new_id.is_none() {
            let id = *new_id.insert(outputs[signature].len()) as u32;
            outputs[signature].push(SignatureElement { id, ..entry.signatures[signature][position].clone() });
        }
    }
    Packed { outputs, new_ids, next_signatures: None }
}

/// Whether an input is all of one output.
fn is_one_element(Match { rows, .. }: &Match, entry: &Entry) -> bool {
    rows.first().is_some_and(|&first| {
        let all_rows = 0..entry.signatures[first.signature][first.element].rows;
        rows.iter().copied().eq(all_rows.map(|row| Given { row, ..first }))
    })
}

fn split(entry: &Entry, next: &Intake, Match { taken, .. }: &Match) -> Diagnostic {
    let semantic = spell(next.element(taken), 0);
    SplitRows { semantic, from: entry.stage.name(), to: next.entry.stage.name() }.at(taken.origin)
}

/// Packs stand-ins, so that the elements themselves keep their semantics. Outputs that are the pieces of one input, or
/// that an input takes a piece of, get whole rows in the order of their semantics.
fn give_registers(outputs: &mut Signatures, takes_whole_rows: &PerElement<bool>, target: Target) -> Result<()> {
    let mut stand_ins = Signatures::default();
    let mut orders = PerElement::<usize>::default();
    for &signature in SignatureKind::ALL {
        let elements = &outputs[signature];
        let is_wide =
            |id: usize| takes_whole_rows[signature as usize][id] && elements[id].kind == SemanticKind::Arbitrary;
        let order = &mut orders[signature as usize];
        order.extend(0..elements.len());
        // In a pixel shader's row nothing may follow the primitive's id, though in a mesh shader's it may.
        let is_last = |id: usize| elements[id].kind == SemanticKind::PrimitiveId;
        order.sort_by_key(|&id| (is_last(id), is_wide(id).then(|| (&elements[id].name, &elements[id].indices))));
        for &id in order.iter() {
            let mut stand_in = elements[id].clone();
            if SemanticKind::of_name(&stand_in.name) == SemanticKind::Arbitrary {
                stand_in.indices = smallvec::smallvec![id as u32 * SIGNATURE_ROWS];
            }
            stand_in.columns = if is_wide(id) { 4 } else { stand_in.columns };
            stand_ins[signature].push(stand_in);
        }
    }
    stand_ins.pack(target.stage, target.model, true, Packing::Tight)?;
    for &signature in SignatureKind::ALL {
        for (&id, stand_in) in orders[signature as usize].iter().zip(&stand_ins[signature]) {
            outputs[signature][id].start = stand_in.start;
        }
    }
    Ok(())
}

/// The next stage's incoming signatures.
fn follow(packed: &Packed, entry: &Entry, next: &Intake, kept: &[&Match]) -> Result<Signatures> {
    let outputs = &packed.outputs;
    if entry.stage == Stage::Hull {
        let has_points = next.entry.tessellation.input_control_points > 0;
        let input = if has_points { outputs.output.clone() } else { Vec::new() };
        return Ok(Signatures { input, output: Vec::new(), patch: outputs.patch.clone() });
    }
    let mut signatures = next.kept_beside(Signatures::default());
    let mut is_placed: Vec<_> = signatures.input.iter().map(|input| input.start.is_none()).collect();
    // A mesh's primitives come after its vertices.
    let vertex_rows = rows_used(&outputs.output);
    for found in kept {
        let place = |given: Given| -> Result<_> {
            let output = &outputs[given.signature][packed.id_of(given)?];
            let skipped = if given.signature == SignatureKind::Patch { vertex_rows } else { 0 };
            Ok((output, output.start.map(|(row, column)| (skipped + row + given.row, column))))
        };
        let (Some(id), Some(&first)) = (found.taken.new_id, found.rows.first()) else { continue };
        let (output, start) = place(first)?;
        for (step, &given) in (0..).zip(&found.rows) {
            if place(given)?.1 != start.map(|(row, column)| (row + step, column)) {
                return Err(split(entry, next, found));
            }
        }
        let input = &mut signatures.input[id];
        input.start = start;
        input.name.clone_from(&output.name);
        if next.entry.stage != Stage::Pixel || first.signature == SignatureKind::Patch {
            input.interpolation = output.interpolation;
        }
        is_placed[id] = true;
    }
    let stream = kept.iter().find_map(|found| found.rows.first());
    let stream = stream.map_or(0, |given| entry.signatures[given.signature][given.element].stream);
    let given = outputs.output.iter().filter(|output| output.stream == stream);
    place_generated(&mut signatures.input, &is_placed, given, vertex_rows + rows_used(&outputs.patch))?;
    Ok(signatures)
}

fn rows_used(elements: &[SignatureElement]) -> u32 {
    elements.iter().filter_map(|element| Some(element.start?.0 + element.rows)).max().unwrap_or(0)
}

/// What the rasteriser makes up goes into the rows from `free` on, and where none is left, beside the outputs.
fn place_generated<'a>(
    inputs: &mut [SignatureElement],
    is_placed: &[bool],
    outputs: impl Iterator<Item = &'a SignatureElement>,
    free: u32,
) -> Result<()> {
    let footprint = |element: &SignatureElement| {
        let is = element.kind.interpretation(SigPoint::PixelIn).unwrap_or(Interpretation::Arbitrary);
        Footprint::of(element, is, true)
    };
    let mut grid = Grid::default();
    let placed = inputs.iter().zip(is_placed).filter(|&(_, &is_placed)| is_placed).map(|(input, _)| input.clone());
    for element in outputs.cloned().chain(placed) {
        // An input has the cells of its output, which are then taken already.
        element.start.inspect(|&start| _ = grid.place(footprint(&element), start));
    }
    for (input, _) in inputs.iter_mut().zip(is_placed).filter(|&(_, &is_placed)| !is_placed) {
        let start = [free, 0].into_iter().find_map(|row| grid.place_first(footprint(input), row..SIGNATURE_ROWS));
        let full = || SignatureFull { semantic: input.name.clone(), place: SigPoint::PixelIn.name() };
        input.start = Some(start.ok_or_else(full)?);
    }
    Ok(())
}
