//! The elements of an entry point's signatures: each by itself, and all of one signature together.

use hashbrown::HashSet;
use smallvec::SmallVec;

use super::context::Context;
use super::findings::{At, Findings};
use super::table::*;
use crate::diagnostic::table::{ForeignSemanticName, PerspectivePosition, WrongViewIdState};
use crate::dxil::{
    CLIP_CULL_ROWS, ComponentType, Conflict, Entry, Footprint, Grid, InterpolationMode, Interpretation,
    MAX_SEMANTIC_LEN, PrimitiveTopology, SIGNATURE_ROWS, STREAMS, SemanticKind, ShaderFlags, SigPoint,
    SignatureElement, SignatureKind, view_id_state, view_id_state_at_most,
};
use crate::llvm::excerpt;
use crate::target::Stage;

/// An element, and where it stands.
#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    pub entry: &'a Entry,
    pub signature: SignatureKind,
    pub element: &'a SignatureElement,
}

impl From<Element<'_>> for At {
    fn from(Element { entry, signature, element }: Element) -> Self {
        let name = excerpt(element.name.as_bytes());
        let index = element.indices.first().copied().unwrap_or(0);
        Self::Declared(format!("the element `{name}` (index {index}) of the {signature} signature"), entry.function)
    }
}

pub(super) fn check(cx: &Context, entry: &Entry, uses_view_id: bool, findings: &mut Findings) {
    for &signature in SignatureKind::ALL.iter().filter(|_| !entry.stage.is_ray_tracing()) {
        let mut streams = SmallVec::<[Stream; 1]>::new();
        for element in &entry.signatures[signature] {
            let at = Element { entry, signature, element };
            let interpretation = at.check(cx, findings);
            let stream =
                if at.has_streams(cx) && (element.stream as usize) < STREAMS { element.stream as usize } else { 0 };
            if streams.len() <= stream {
                streams.resize_with(stream + 1, Stream::default);
            }
            streams[stream].add(cx, at, interpretation, findings);
        }
        if let Some(inputs) = streams.first_mut()
            && (cx.target.stage, signature, uses_view_id) == (Stage::Pixel, SignatureKind::Input, true)
        {
            inputs.room_for_view_id(entry, findings);
        }
    }
    if entry.stage == Stage::Pixel {
        pixel_position(entry, findings);
    }
}

impl Element<'_> {
    /// Returns how the element is passed, if it may stand in this signature.
    fn check(self, cx: &Context, findings: &mut Findings) -> Option<Interpretation> {
        let point = SigPoint::of(self.entry.stage, self.signature);
        let interpretation = point.and_then(|point| self.element.kind.interpretation(point));
        self.name(findings);
        self.component_type(findings);
        self.interpolation(findings);
        self.stream(cx, findings);
        if self.entry.stage == Stage::Pixel && self.signature == SignatureKind::Output {
            self.pixel_output(findings);
        }
        let Some(interpretation) = interpretation.filter(|&is| is != Interpretation::NotInSignature) else {
            if interpretation.is_some() && self.element.kind.value_type().is_none() {
                findings.add(MetaSemaKindValid {}, self);
            }
            findings.add(SmSemantic { stage: self.entry.stage.name() }, self);
            return None;
        };
        self.register(interpretation, findings);
        self.indices(findings);
        Some(interpretation)
    }

    fn name(self, findings: &mut Findings) {
        let found = self.element.semantic().len();
        if !(1..=MAX_SEMANTIC_LEN).contains(&found) {
            findings.add(MetaSemanticLen { found }, self);
        }
        if !self.element.semantic().eq_ignore_ascii_case(&self.element.name) {
            findings.warn(ForeignSemanticName { kind: self.element.kind.name() }, self);
        }
    }

    fn component_type(self, findings: &mut Findings) {
        let element = self.element;
        if !(ComponentType::I1..=ComponentType::UNormF64).contains(&element.component) {
            findings.add(MetaSignatureCompType {}, self);
        }
        if element.kind == SemanticKind::Barycentrics && element.columns != 3 {
            findings.add(MetaBarycentricsFloat3 { columns: element.columns.into() }, self);
        } else if let Some(wanted) = element.kind.value_type().filter(|wanted| !wanted.accepts(element)) {
            findings.add(MetaSemanticCompType { wanted: wanted.name }, self);
        }
    }

    fn interpolation(self, findings: &mut Findings) {
        let element = self.element;
        let mode = self.element.interpolation;
        if mode == InterpolationMode::Invalid {
            findings.add(MetaInterpModeValid {}, self);
        }
        if mode.is_linear() && (ComponentType::I1..=ComponentType::U64).contains(&element.component) {
            findings.add(MetaIntegerInterpMode {}, self);
        }
        if element.kind == SemanticKind::Barycentrics && !mode.is_linear() {
            findings.add(MetaBarycentricsInterpolation {}, self);
        }
        match SigPoint::of(self.entry.stage, self.signature) {
            Some(SigPoint::MeshPrimitive) if mode != InterpolationMode::Constant => {
                findings.add(SmConstantInterpMode {}, self);
            }
            Some(point) if !point.interpolates() && mode != InterpolationMode::Undefined => {
                findings.add(SmNoInterpMode {}, self);
            }
            _ => {}
        }
    }

    /// Microsoft's validator goes by the module's stage, so a library's geometry shader has one stream.
    fn has_streams(self, cx: &Context) -> bool {
        cx.target.stage == Stage::Geometry && self.signature == SignatureKind::Output
    }

    fn stream(self, cx: &Context, findings: &mut Findings) {
        let found = self.element.stream;
        if found as usize >= if self.has_streams(cx) { STREAMS } else { 1 } {
            findings.add(SmStreamIndexRange { found }, self);
        }
        if found > 0
            && cx.target.stage == Stage::Geometry
            && self.entry.geometry.topology != PrimitiveTopology::PointList
        {
            findings.add(SmMultiStreamMustBePoint {}, self);
        }
    }

    fn pixel_output(self, findings: &mut Findings) {
        let kind = self.element.kind;
        if !kind.is_depth() && !matches!(kind, SemanticKind::Target | SemanticKind::Coverage | SemanticKind::StencilRef)
        {
            findings.add(SmPSOutputSemantic {}, self);
        }
    }

    fn register(self, interpretation: Interpretation, findings: &mut Findings) {
        let element = self.element;
        match (element.start, interpretation.takes_register()) {
            (None, true) => findings.add(MetaSemanticShouldBeAllocated {}, self),
            (Some(_), false) => findings.add(MetaSemanticShouldNotBeAllocated {}, self),
            _ => {}
        }
        if element.columns.saturating_add(element.start.map_or(0, |(_, column)| column)) > 4 {
            findings.add(MetaSignatureOutOfRange {}, self);
        }
        if interpretation == Interpretation::Target {
            self.render_target(findings);
        }
    }

    fn render_target(self, findings: &mut Findings) {
        let (element, Some((row, column))) = (self.element, self.element.start) else { return };
        let mut rows = element.indices.iter().zip(u64::from(row)..);
        if let Some((&index, _)) = rows.find(|&(&index, row)| u64::from(index) != row) {
            findings.add(SmPSTargetIndexMatchesRow { index }, self);
        }
        if column != 0 {
            findings.add(SmPSTargetCol0 {}, self);
        }
        if row.saturating_add(element.rows) > element.kind.max_index() + 1 {
            findings.add(MetaSemanticIndexMax { limit: element.kind.max_index() }, self);
        }
        if element.rows > 1 {
            findings.add(SmNoPSOutputIdx {}, self);
        }
    }

    fn indices(self, findings: &mut Findings) {
        let element = self.element;
        let kind = self.element.kind;
        if kind == SemanticKind::Target {
            return;
        }
        if element.indices.first().is_some_and(|&first| first > kind.max_index()) {
            findings.add(MetaSemanticIndexMax { limit: kind.max_index() }, self);
        }
        if element.rows > 1 && !kind.allows_rows() {
            findings.add(MetaSystemValueRows { rows: element.rows }, self);
        }
    }
}

/// What the earlier elements of one stream have taken.
#[derive(Default)]
struct Stream {
    grid: Grid,
    semantics: HashSet<(SmallVec<[u8; 32]>, u32)>,
    /// A bit for each kind.
    system_values: u64,
    has_depth: bool,
    /// Without perspective correction, and with it.
    has_barycentrics: [bool; 2],
    distance_rows: SmallVec<[u32; 3]>,
    distance_components: u64,
}

impl Stream {
    fn add(&mut self, cx: &Context, at: Element, interpretation: Option<Interpretation>, findings: &mut Findings) {
        let element = at.element;
        let name: SmallVec<_> =
            element.semantic().bytes().take(MAX_SEMANTIC_LEN + 1).map(|c| c.to_ascii_uppercase()).collect();
        if let Some(&index) = element.indices.iter().find(|&&index| !self.semantics.insert((name.clone(), index))) {
            return findings.add(MetaNoSemanticOverlap { index }, at);
        }
        self.system_value(at, findings);
        let is_packed = |is: &Interpretation| is.takes_register() && *is != Interpretation::Target;
        let (Some(interpretation), Some(start)) = (interpretation.filter(is_packed), element.start) else { return };
        match self.grid.place(Footprint::of(element, interpretation, !cx.has_minimum_precision()), start) {
            Ok(()) => {}
            Err(Conflict::OutOfRange) => findings.add(MetaSignatureOutOfRange {}, at),
            Err(Conflict::Indexing) => findings.add(MetaSignatureIndexConflict {}, at),
            Err(Conflict::Interpolation) => findings.add(MetaInterpModeInOneRow {}, at),
            Err(Conflict::Width) => findings.add(MetaSignatureDataWidth {}, at),
            Err(Conflict::Overlap) => findings.add(MetaSignatureOverlap {}, at),
            Err(Conflict::Order) => findings.add(MetaSignatureIllegalComponentOrder {}, at),
        }
    }

    fn system_value(&mut self, at: Element, findings: &mut Findings) {
        use std::mem::replace;
        match at.element.kind {
            SemanticKind::Arbitrary | SemanticKind::Invalid | SemanticKind::Target => {}
            SemanticKind::ClipDistance | SemanticKind::CullDistance => self.distance(at, findings),
            SemanticKind::Barycentrics => {
                if replace(&mut self.has_barycentrics[usize::from(!at.element.interpolation.is_noperspective())], true)
                {
                    findings.add(MetaBarycentricsTwoPerspectives {}, at);
                }
            }
            kind if kind.is_depth() => {
                if replace(&mut self.has_depth, true) {
                    findings.add(SmPSMultipleDepthSemantic {}, at);
                }
            }
            kind if self.system_values >> kind.code() & 1 != 0 => findings.add(MetaDuplicateSysValue {}, at),
            kind => self.system_values |= 1 << kind.code(),
        }
    }

    fn distance(&mut self, at: Element, findings: &mut Findings) {
        let first = at.element.start.map_or(u32::MAX, |(row, _)| row);
        for row in (0..at.element.rows.min(CLIP_CULL_ROWS + 1)).map(|row| first.wrapping_add(row)) {
            if !self.distance_rows.contains(&row) && self.distance_rows.len() <= CLIP_CULL_ROWS as usize {
                self.distance_rows.push(row);
            }
        }
        if self.distance_rows.len() > CLIP_CULL_ROWS as usize {
            findings.add(MetaClipCullMaxRows {}, at);
        }
        self.distance_components += u64::from(at.element.columns);
        if self.distance_components > u64::from(4 * CLIP_CULL_ROWS) {
            findings.add(MetaClipCullMaxComponents { found: self.distance_components }, at);
        }
    }

    fn room_for_view_id(&mut self, entry: &Entry, findings: &mut Findings) {
        let interpretation = Interpretation::Generated;
        let interpolation = InterpolationMode::Constant;
        let view_id = Footprint { rows: 1, columns: 1, interpretation, interpolation, is_16_bit: Some(false) };
        if self.grid.place_first(view_id, 0..SIGNATURE_ROWS).is_none() {
            findings.add(SmViewIDNeedsSlot {}, entry);
        }
    }
}

/// A conservative depth is compared with the position's, which must then lie inside the primitive.
fn pixel_position(entry: &Entry, findings: &mut Findings) {
    use InterpolationMode::*;
    let inputs = &entry.signatures.input;
    let Some(element) = inputs.iter().rfind(|input| input.kind == SemanticKind::Position) else { return };
    let at = Element { entry, signature: SignatureKind::Input, element };
    let is_per_sample = inputs.iter().any(SignatureElement::varies_by_sample);
    let depth = entry.signatures.output.iter().map(|output| output.kind).find(|kind| kind.is_depth());
    let is_conservative = depth.is_some_and(|depth| depth != SemanticKind::Depth);
    if is_conservative && !is_per_sample && !matches!(element.interpolation, Undefined | LinearNoperspectiveCentroid) {
        findings.add(SmPSConsistentInterp {}, at);
    } else if !element.interpolation.is_noperspective() {
        findings.warn(PerspectivePosition {}, at);
    }
}

/// Only for a valid shader that calls no function. The analysis is finer than DXC's, so only an empty set counts as wrong.
pub(super) fn check_view_id_state(cx: &Context, findings: &mut Findings) {
    let is_analysed = |entry: &&Entry| matches!(entry.stage, Stage::Vertex | Stage::Pixel | Stage::Mesh);
    let Some(entry) = cx.program.shader().filter(is_analysed) else { return };
    if !cx.target.has_validator(1) || cx.bodies().count() > 1 {
        return;
    }
    let declared = &cx.program.view_id_state;
    let uses_view_id = cx.program.flags.contains(ShaderFlags::VIEW_ID);
    if !declared.is_empty() && !declared.contains(&0) {
        return;
    }
    let lacks_any = |computed: Vec<u32>| {
        declared.len() != computed.len()
            || computed.iter().zip(declared).any(|(&ours, &theirs)| ours != 0 && theirs == 0)
    };
    // Most empty sets are of inputs that nothing reads, which the cheap bound shows.
    if lacks_any(view_id_state_at_most(cx.module, entry, uses_view_id))
        && lacks_any(view_id_state(cx.module, entry, uses_view_id))
    {
        findings.warn(WrongViewIdState {}, At::Whole);
    }
}
