//! Joins one stage's outputs to the next one's inputs: matches them, drops what is not read, and packs both sides alike.
//!
//! | The vertex shader gives | The pixel shader | Both get |
//! | --- | --- | --- |
//! | `float2 : UV` | reads it | xy of register 0 |
//! | `float3 : NORMAL` | only declares it | nothing |
//! | `float4 : SV_Position` | lacks it | register 1, for the rasteriser |
//! | `float : FOG` | reads it | z of register 0 |
//!
//! Every error here is at an origin of the later stage.

mod matching;
mod packing;

use self::matching::Match;
pub(super) use self::packing::Packed;
use crate::diagnostic::table::{Raise, UnwrittenInput};
use crate::diagnostic::{Origin, Result};
use crate::dxil::{Entry, SemanticKind, SignatureElement, SignatureKind, Signatures};
use crate::options::{Language, Options};
use crate::shader::varyings::{Cells, VaryingAccess};
use crate::shader::{Live, PayloadReads, Shader};
use crate::target::{Stage, Target};
use crate::validate;

/// Something for each element, by [`SignatureKind`].
type PerElement<T> = [Vec<T>; 3];

fn per_element<T: Clone>(signatures: &Signatures, item: T) -> PerElement<T> {
    [&signatures.input, &signatures.output, &signatures.patch].map(|elements| vec![item.clone(); elements.len()])
}

fn is_incoming(stage: Stage, signature: SignatureKind) -> bool {
    signature == SignatureKind::Input || signature == SignatureKind::Patch && stage == Stage::Domain
}

/// A stage's signatures, with the incoming ones as the stage before has packed them.
pub(super) fn joined(entry: &Entry, from_previous: Option<Signatures>) -> Signatures {
    let mut signatures = entry.signatures.clone();
    if let Some(mut packed) = from_previous {
        for &kind in SignatureKind::ALL.iter().filter(|&&kind| is_incoming(entry.stage, kind)) {
            signatures[kind] = std::mem::take(&mut packed[kind]);
        }
    }
    signatures
}

/// How a stage's source names and types its values.
#[derive(Clone, Copy)]
struct Dialect {
    has_exact_16_bits: bool,
    /// It may be `None` for LLVM IR and DXIL.
    language: Option<Language>,
}

impl Dialect {
    fn new(shader: &Shader, options: &Options) -> Self {
        Self { has_exact_16_bits: shader.native_16_bit, language: options.language }
    }

    /// Whether they have locations, and no semantics of their own.
    fn has_locations(self) -> bool {
        matches!(self.language, Some(Language::Wgsl | Language::SpirV))
    }

    /// Vulkan does not mind an input that nothing gives, as long as nothing reads it.
    fn excuses_unread(self) -> bool {
        self.language == Some(Language::SpirV)
    }
}

/// What a stage takes from the one before it.
#[derive(Clone)]
pub(super) struct Intake {
    /// With the signatures that the source declares.
    entry: Entry,
    origin: Origin,
    dialect: Dialect,
    inputs: Vec<Taken>,
    /// Of a mesh shader.
    payload: Option<PayloadReads>,
}

/// One element of an [`Intake`].
#[derive(Clone, Copy)]
struct Taken {
    signature: SignatureKind,
    position: usize,
    reads: Cells,
    /// Its position among those that are kept.
    new_id: Option<usize>,
    origin: Origin,
}

impl Intake {
    pub(super) fn new(entry: &Entry, shader: &Shader, functions: &[Live], options: &Options) -> Self {
        let origin = functions.first().map(|function| function.header.origin).unwrap_or_default();
        let mut reads = per_element(&entry.signatures, (0, None));
        for access in functions.iter().flat_map(VaryingAccess::all) {
            if let Some((cells, first)) = reads[access.signature as usize].get_mut(access.element) {
                *cells |= access.cells;
                first.get_or_insert(access.origin);
            }
        }
        let mut inputs = Vec::new();
        for &signature in SignatureKind::ALL.iter().filter(|&&kind| is_incoming(entry.stage, kind)) {
            let mut ids = 0..;
            for (position, element) in entry.signatures[signature].iter().enumerate() {
                let (reads, first_read) = reads[signature as usize][position];
                let new_id = (reads != 0 || matters_unread(entry.stage, element)).then(|| ids.next()).flatten();
                let origin = element.source.origin.or(first_read).unwrap_or(origin);
                inputs.push(Taken { signature, position, reads, new_id, origin });
            }
        }
        let payload =
            functions.first().filter(|_| entry.stage == Stage::Mesh).map(|it| PayloadReads::of_mesh(shader, it));
        Self { entry: entry.clone(), origin, dialect: Dialect::new(shader, options), inputs, payload }
    }

    /// What it reads of a payload from a shader in this language. Another might hold the same members at other bytes.
    pub(super) fn payload_reads(&self, language: Option<Language>) -> Option<PayloadReads> {
        self.payload.clone().filter(|_| language == self.dialect.language)
    }

    fn element(&self, taken: &Taken) -> &SignatureElement {
        &self.entry.signatures[taken.signature][taken.position]
    }

    pub(super) fn new_id(&self, signature: SignatureKind, position: usize) -> Option<usize> {
        let found = self.inputs.binary_search_by_key(&(signature, position), |taken| (taken.signature, taken.position));
        self.inputs[found.ok()?].new_id
    }

    /// Adds the inputs that are kept to the stage's outgoing signatures.
    pub(super) fn kept_beside(&self, mut signatures: Signatures) -> Signatures {
        for taken in &self.inputs {
            let renumbered = |id| SignatureElement { id: id as u32, ..self.element(taken).clone() };
            signatures[taken.signature].extend(taken.new_id.map(renumbered));
        }
        signatures
    }
}

/// Whether an input stays although nothing reads it. Those of a vertex shader are the application's to know.
fn matters_unread(stage: Stage, element: &SignatureElement) -> bool {
    match stage {
        _ if element.start.is_none() => true,
        Stage::Vertex => true,
        Stage::Pixel => element.kind != SemanticKind::Arbitrary || element.varies_by_sample(),
        _ => is_factor(element),
    }
}

fn is_factor(element: &SignatureElement) -> bool {
    matches!(element.kind, SemanticKind::TessFactor | SemanticKind::InsideTessFactor)
}

/// The semantic of one row, for a message.
fn spell(element: &SignatureElement, row: usize) -> String {
    let index = element.indices.get(row).or(element.indices.first()).copied().unwrap_or(0);
    format!("{}{index}", crate::llvm::excerpt(element.name.as_bytes()))
}

/// What is wanted of one stage's outputs.
pub(super) struct Junction<'a> {
    next: Option<&'a Intake>,
    matches: Vec<Match>,
    /// `None` for an output that is dropped.
    wanted: PerElement<Option<Cells>>,
}

impl<'a> Junction<'a> {
    /// `streams_out` says that the application may capture what the stage before the rasteriser gives.
    pub(super) fn new(
        entry: &Entry,
        shader: &Shader,
        options: &Options,
        next: Option<&'a Intake>,
        streams_out: bool,
    ) -> Result<Self> {
        let mut matches = Vec::new();
        if let Some(next) = next {
            if let Some(fault) = validate::property_faults(entry, &next.entry).into_iter().next() {
                return Err(fault.or_at(next.origin));
            }
            matches = matching::all(entry, Dialect::new(shader, options), next)?;
        }
        let is_last = next.is_none_or(|next| next.entry.stage == Stage::Pixel);
        let has_streams = entry.signatures.output.iter().any(|output| output.stream > 0);
        let keeps_all = is_last && (streams_out || has_streams);
        let mut junction = Self { next, matches: Vec::new(), wanted: per_element(&entry.signatures, None) };
        for &signature in SignatureKind::ALL.iter().filter(|&&kind| !is_incoming(entry.stage, kind)) {
            for (position, element) in entry.signatures[signature].iter().enumerate() {
                if keeps_all || is_factor(element) || is_last && element.kind != SemanticKind::Arbitrary {
                    junction.want(entry, signature, position, Cells::MAX);
                }
            }
        }
        for Match { taken, rows } in matches.iter().filter(|found| found.taken.new_id.is_some()) {
            for (row, given) in rows.iter().enumerate() {
                junction.want(entry, given.signature, given.element, given.cells_for(taken.reads, row));
            }
        }
        Ok(Self { matches, ..junction })
    }

    /// Direct3D wants all of a system value written.
    fn want(&mut self, entry: &Entry, signature: SignatureKind, position: usize, cells: Cells) {
        let Some(element) = entry.signatures[signature].get(position) else { return };
        let cells = if element.kind == SemanticKind::Arbitrary { cells } else { Cells::MAX };
        *self.wanted[signature as usize][position].get_or_insert(0) |= cells;
    }

    /// A store to an element that does not exist stays, for the validator to refuse.
    pub(super) fn wants(&self, store: &VaryingAccess) -> bool {
        let wanted = self.wanted[store.signature as usize].get(store.element);
        wanted.is_none_or(|wanted| wanted.is_some_and(|cells| cells & store.cells != 0))
    }

    /// Keeps the outputs that a hull shader reads itself.
    pub(super) fn note_own_access(&mut self, entry: &Entry, access: &VaryingAccess) {
        if !access.is_store && !is_incoming(entry.stage, access.signature) {
            self.want(entry, access.signature, access.element, access.cells);
        }
    }

    /// `functions` hold only the stores that are wanted.
    pub(super) fn pack(&self, entry: &Entry, functions: &[Live], target: Target) -> Result<Packed> {
        self.check_written(entry, functions)?;
        packing::pack(self, entry, target).map_err(|error| match self.next {
            Some(next) => error.or_at(next.origin),
            None => error,
        })
    }

    fn check_written(&self, entry: &Entry, functions: &[Live]) -> Result<()> {
        let Some(next) = self.next else { return Ok(()) };
        let mut written = per_element::<Cells>(&entry.signatures, 0);
        for store in functions.iter().flat_map(VaryingAccess::all).filter(|it| it.is_store && !it.is_undefined) {
            written[store.signature as usize]
                .get_mut(store.element)
                .into_iter()
                .for_each(|cells| *cells |= store.cells);
        }
        for Match { taken, rows } in self.matches.iter().filter(|found| found.taken.reads != 0) {
            let is_written = rows.iter().enumerate().any(|(row, given)| {
                written[given.signature as usize][given.element] & given.cells_for(taken.reads, row) != 0
            });
            if !is_written && next.element(taken).kind == SemanticKind::Arbitrary {
                let semantic = spell(next.element(taken), 0);
                return Err(
                    UnwrittenInput { semantic, from: entry.stage.name(), to: next.entry.stage.name() }.at(taken.origin)
                );
            }
        }
        Ok(())
    }
}
