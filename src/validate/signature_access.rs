//! Operations on a stage's inputs and outputs, and whether they write all that the stage must give.

use std::cell::OnceCell;

use hashbrown::HashSet;

use super::calls::{call_graph, is_exported};
use super::context::Context;
use super::findings::Findings;
use super::operations::Call;
use super::signatures::Element;
use super::table::*;
use crate::diagnostic::table::{UndefinedOutputValue, UnderstatedUsage};
use crate::dxil::{
    Entry, InterpolationMode, Op, SIGNATURE_ROWS, STREAMS, SemanticKind, SignatureElement, SignatureKind,
    TessellatorDomain,
};
use crate::llvm::{FunctionId, excerpt};
use crate::target::Stage;

/// What the code of one entry point uses.
#[derive(Default)]
pub(super) struct Used {
    /// For each signature and element, a bit for each column.
    columns: [Vec<u32>; 3],
    pub view_id: bool,
    coverage: bool,
    inner_coverage: bool,
}

impl Used {
    fn columns_of(&self, signature: SignatureKind, position: usize) -> u32 {
        self.columns[signature as usize][position]
    }
}

pub(super) struct SignatureAccesses {
    /// By entry point.
    pub used: Vec<Used>,
    /// The element, row and column of each store that a patch constant function has made.
    patch_constants: HashSet<(FunctionId, [Option<u64>; 3])>,
    /// By function, whether it may run outside the patch constant phase.
    is_main_phase: OnceCell<Vec<bool>>,
}

impl SignatureAccesses {
    pub(super) fn new(cx: &Context) -> Self {
        let unused = |entry: &Entry| {
            let signatures = &entry.signatures;
            let columns = [&signatures.input, &signatures.output, &signatures.patch].map(|all| vec![0; all.len()]);
            Used { columns, ..Used::default() }
        };
        Self {
            used: cx.program.entries.iter().map(unused).collect(),
            patch_constants: HashSet::new(),
            is_main_phase: OnceCell::new(),
        }
    }

    pub(super) fn check(&mut self, call: &Call, findings: &mut Findings) {
        use Op::*;
        #[rustfmt::skip]
        let needs_entry = matches!(
            call.op,
            LoadInput | StoreOutput | StoreVertexOutput | StorePrimitiveOutput | LoadOutputControlPoint | StorePatchConstant
                | EvalCentroid | EvalSampleIndex | EvalSnapped | AttributeAtVertex | DomainLocation | OutputControlPointID
                | Coverage | InnerCoverage | ViewID | EmitStream | CutStream | EmitThenCutStream
        );
        if !needs_entry {
            return;
        }
        let cx = call.cx;
        let function = call.site.function;
        let operation = call.op.name();
        let own = cx.entry_position(function);
        let Some(position) = own.or(cx.hulls_of(function).first().copied()) else {
            return findings.add(InstrSignatureOperationNotInEntry { operation }, call.site);
        };
        let is_misplaced = match call.op {
            OutputControlPointID => own.is_none(),
            StorePatchConstant => own.is_some(),
            LoadOutputControlPoint => self.is_main_phase(cx, function),
            _ => false,
        };
        if is_misplaced {
            findings.add(SmOpcodeInInvalidFunction { operation }, call.site);
        } else if call.op == StorePatchConstant {
            self.patch_constant(call, findings);
        } else {
            check_in_entry(call, &cx.program.entries[position], &mut self.used[position], findings);
        }
    }

    /// The store must suit each hull shader that shares the function. Both may be many, so repeats and faults end early.
    fn patch_constant(&mut self, call: &Call, findings: &mut Findings) {
        let cx = call.cx;
        let row = call.constant(1).map(|row| row.min(SIGNATURE_ROWS.into()));
        let is_new = self.patch_constants.insert((call.site.function, [call.constant(0), row, call.constant(2)]));
        let hulls = cx.hulls_of(call.site.function);
        for &hull in if is_new { hulls } else { &hulls[..1] } {
            if access(call, &cx.program.entries[hull], SignatureKind::Patch, &mut self.used[hull], findings).is_none() {
                return;
            }
        }
    }

    /// In a library, Microsoft's validator counts all that is exported.
    fn is_main_phase(&self, cx: &Context, function: FunctionId) -> bool {
        let reached = self.is_main_phase.get_or_init(|| {
            let is_root = |&function: &FunctionId| match cx.is_library() {
                true => is_exported(cx, function),
                false => cx.entry(function).is_some(),
            };
            let mut reached = vec![false; cx.module.functions.len() + 1];
            let order = call_graph(cx, &cx.bodies().filter(is_root).collect::<Vec<_>>()).reverse_postorder();
            order.into_iter().for_each(|node| reached[node as usize] = true);
            reached
        });
        reached[function.index() + 1]
    }
}

fn check_in_entry(call: &Call, entry: &Entry, used: &mut Used, findings: &mut Findings) {
    match call.op {
        Op::LoadInput => {
            access(call, entry, SignatureKind::Input, used, findings);
            vertex(call, entry, findings);
        }
        Op::EvalCentroid | Op::EvalSampleIndex | Op::EvalSnapped | Op::AttributeAtVertex => {
            access(call, entry, SignatureKind::Input, used, findings).inspect(|input| evaluated(call, input, findings));
        }
        Op::StoreOutput | Op::StoreVertexOutput | Op::LoadOutputControlPoint => {
            access(call, entry, SignatureKind::Output, used, findings);
        }
        Op::StorePrimitiveOutput => {
            access(call, entry, SignatureKind::Patch, used, findings);
        }
        Op::DomainLocation => domain_location(call, entry, findings),
        Op::EmitStream | Op::CutStream | Op::EmitThenCutStream => stream(call, entry, findings),
        Op::ViewID => used.view_id = true,
        Op::Coverage | Op::InnerCoverage => {
            *(if call.op == Op::Coverage { &mut used.coverage } else { &mut used.inner_coverage }) = true;
            if used.coverage && used.inner_coverage {
                findings.add(SmPSCoverageAndInnerCoverage {}, call.site);
            }
        }
        _ => {}
    }
    if call.op == Op::StoreOutput && !call.is_given(3) {
        findings.warn(UndefinedOutputValue {}, call.site);
    }
}

fn out_of_range(call: &Call, position: usize, count: u32) -> InstrOperandRange {
    let found = call.cx.signed(call.argument(position)).unwrap_or(0);
    InstrOperandRange { operand: call.name_of(position), found, count }
}

/// The first three arguments are the element, the row and the column.
fn access<'a>(
    call: &Call,
    entry: &'a Entry,
    signature: SignatureKind,
    used: &mut Used,
    findings: &mut Findings,
) -> Option<&'a SignatureElement> {
    let position = call.literal(0, findings)? as usize;
    let Some(element) = entry.signatures[signature].get(position) else {
        findings.add(InstrOpConstRange { operand: call.name_of(0) }, call.site);
        return None;
    };
    if call.constant(1).is_some_and(|row| row >= element.rows.into()) {
        findings.add(out_of_range(call, 1, element.rows), call.site);
    }
    let column = call.literal(2, findings)? as u32;
    let columns = u32::from(element.columns);
    if column > columns {
        findings.add(out_of_range(call, 2, columns), call.site);
        return Some(element);
    } else if column == columns {
        findings.overlooked(out_of_range(call, 2, columns), call.site);
    }
    used.columns[signature as usize][position] |= 1u32.checked_shl(column).unwrap_or(0);
    Some(element)
}

fn vertex(call: &Call, entry: &Entry, findings: &mut Findings) {
    let count = match entry.stage {
        Stage::Vertex | Stage::Pixel if call.is_given(3) => return findings.add(SmOperand {}, call.site),
        Stage::Geometry => entry.geometry.input_vertices(),
        Stage::Hull | Stage::Domain => entry.tessellation.input_control_points,
        _ => 0,
    };
    if call.constant(3).is_some_and(|vertex| vertex >= count.into()) {
        findings.add(out_of_range(call, 3, count), call.site);
    }
}

fn evaluated(call: &Call, input: &SignatureElement, findings: &mut Findings) {
    let name = || excerpt(input.name.as_bytes());
    if call.op == Op::AttributeAtVertex {
        if input.interpolation != InterpolationMode::Constant {
            findings.add(InstrAttributeAtVertexNoInterpolation { name: name() }, call.site);
        }
        return;
    }
    if !input.interpolation.is_linear() {
        findings.add(InstrEvalInterpolationMode { name: name() }, call.site);
    }
    if input.kind == SemanticKind::Position {
        findings.add(InstrCannotPullPosition {}, call.site);
    }
}

fn domain_location(call: &Call, entry: &Entry, findings: &mut Findings) {
    let count = match entry.tessellation.domain {
        TessellatorDomain::Undefined => 0,
        TessellatorDomain::Quad => 2,
        TessellatorDomain::IsoLine | TessellatorDomain::Tri => 3,
    };
    if let Some(found) = call.literal(0, findings).filter(|&found| found >= count) {
        findings.add(SmDomainLocationIdxOOB { found }, call.site);
    }
}

fn stream(call: &Call, entry: &Entry, findings: &mut Findings) {
    if let Some(found) =
        call.literal(0, findings).filter(|&id| id >= STREAMS as u64 || entry.geometry.stream_mask >> id & 1 == 0)
    {
        findings.add(InactiveStream { found }, call.site);
    }
}

/// Once all code was seen.
pub(super) fn check_written(cx: &Context, entry: &Entry, used: &Used, findings: &mut Findings) {
    let signature = if entry.stage == Stage::Hull { SignatureKind::Patch } else { SignatureKind::Output };
    for (position, element) in entry.signatures[signature].iter().enumerate() {
        let all = 1u32.checked_shl(element.columns.into()).map_or(u32::MAX, |end| end - 1);
        let written = used.columns_of(signature, position);
        let at = Element { entry, signature, element };
        if written != all && !matches!(element.kind, SemanticKind::Arbitrary | SemanticKind::Target) {
            findings.add(SmUndefinedOutput {}, at);
        }
        if written != 0xF && element.kind == SemanticKind::Position {
            findings.add(SmCompletePosition {}, at);
        }
    }
    if cx.target.has_validator(5) && !cx.is_library() {
        usage_masks(entry, used, findings);
    }
}

fn usage_masks(entry: &Entry, used: &Used, findings: &mut Findings) {
    for &signature in SignatureKind::ALL {
        for (position, element) in entry.signatures[signature].iter().enumerate() {
            let declared = element.usage_mask;
            let used = used.columns_of(signature, position) as u8 & 0xF;
            if used & !declared != 0 {
                findings.warn(UnderstatedUsage { declared, used }, Element { entry, signature, element });
            }
        }
    }
}
