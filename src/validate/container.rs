//! A container's frame, and its parts against the module: the runtime reads the parts, and the driver the module.

use hashbrown::HashSet;

use super::findings::{At, Findings};
use super::table::{
    ContainerPartInvalid, ContainerPartMatches, ContainerPartMissing, ContainerPartRepeated, GapsBetweenParts,
    PartDiffers,
};
use crate::container::debug::{self, ShaderHash};
use crate::container::pipeline_state::{self, PipelineState};
use crate::container::signature::{self, Order};
use crate::container::{
    Container, DigestState, Part, PartCode, ProgramPart, RootSignature, check_root_signature, described_parts,
    is_version_part, write_described,
};
use crate::diagnostic::table::{
    BadDigest, JunkReflection, LooseMetadata, OldPipelineState, StaleHash, WrongProgramHeader,
};
use crate::diagnostic::{Diagnostic, Result};
use crate::dxil::{self, Analysis, Entry, Program, Rule};
use crate::llvm::{Module, bitcode};
use crate::target::{Stage, Target};

/// Parts whose content the validator leaves alone, or reads as a module.
const FREE_PARTS: [PartCode; 6] =
    [PartCode::DXIL, PartCode::ILDB, PartCode::ILDN, PartCode::STAT, PartCode::PRIV, PartCode::RDEF];

/// What needs no module.
pub(super) fn check_frame(container: &Container, findings: &mut Findings) {
    if !container.is_packed() {
        findings.add(GapsBetweenParts {}, At::Whole);
    }
    let mut seen = HashSet::new();
    for part in container.parts.iter().filter(|part| !seen.insert(part.code)) {
        findings.add(ContainerPartRepeated { part: part.code.to_string() }, At::Whole);
    }
    match container.digest() {
        DigestState::Valid => {}
        // The container has changed since it was signed.
        state @ DigestState::Wrong => findings.add(BadDigest { state: state.name() }, At::Whole),
        state => findings.warn(BadDigest { state: state.name() }, At::Whole),
    }
}

/// The part `RTS0`, if the container is a root signature alone.
pub(super) fn lone_root_signature<'a>(container: &Container<'a>) -> Option<Part<'a>> {
    let is_alone = container.parts.iter().all(|part| matches!(part.code, PartCode::RTS0 | PartCode::PRIV));
    container.part(PartCode::RTS0).filter(|_| is_alone)
}

pub(super) fn check_lone_root_signature(part: Part, findings: &mut Findings) {
    report_root_signature(RootSignature::read(part.data).and_then(|signature| signature.check().map(drop)), findings);
}

/// A listing may hold its root signature as metadata.
pub(super) fn check_embedded_root_signature(module: &Module, program: &Program, findings: &mut Findings) {
    let check = |bytes: Vec<u8>| check_root_signature(&RootSignature::read(&bytes)?, program);
    report_root_signature(dxil::root_signature(module).and_then(|bytes| bytes.map_or(Ok(()), check)), findings);
}

fn report_root_signature(outcome: Result<()>, findings: &mut Findings) {
    if let Err(error) = outcome {
        findings.add_as(Rule::ContainerRootSignatureIncompatible, error, At::Whole);
    }
}

/// The module is valid, so the parts that it gives can be built.
pub(super) fn check_parts(
    container: &Container,
    module: &Module,
    program: &Program,
    analysis: &Analysis,
    findings: &mut Findings,
) {
    if program.shader().is_some_and(|entry| !pipeline_state::has_whole_dependencies(program, entry)) {
        findings.warn(LooseMetadata { what: "a `!dx.viewIdState` that disagrees with its own counts" }, At::Whole);
    }
    let is_loose = findings.has_code("risk.shape");
    let mut parts = Parts { container, module, program, analysis, is_loose, expected: Vec::new(), findings };
    let mut seen = HashSet::new();
    container.parts.iter().filter(|part| seen.insert(part.code)).for_each(|&part| parts.check(part));
    // A library needs neither its features nor its compiler's version.
    let is_required = |&code: &PartCode| !program.is_library() || code == PartCode::RDAT;
    for code in described_parts(program).into_iter().filter(is_required) {
        if container.part(code).is_none() {
            findings.add(ContainerPartMissing { part: code.to_string() }, At::Whole);
        }
    }
}

struct Parts<'a> {
    container: &'a Container<'a>,
    module: &'a Module,
    program: &'a Program,
    analysis: &'a Analysis,
    /// The metadata does not determine the signature parts, `PSV0` and `RDAT`.
    is_loose: bool,
    /// The part that the module gives.
    expected: Vec<u8>,
    findings: &'a mut Findings,
}

impl Parts<'_> {
    fn check(&mut self, part: Part) {
        match (part.code, self.program.shader()) {
            (code, _) if FREE_PARTS.contains(&code) => {}
            (PartCode::HASH, _) if part.data.len() == ShaderHash::BYTES => {}
            (PartCode::VERS, None) if is_version_part(part.data) => {}
            (PartCode::RDAT, None) if self.is_loose => {}
            (PartCode::SFI0, _) | (PartCode::RDAT, None) => self.check_bytes(part),
            (PartCode::PSG1, Some(entry)) if !entry.has_patch_signature() => self.mismatch(part),
            (PartCode::ISG1 | PartCode::OSG1 | PartCode::PSG1 | PartCode::PSV0, Some(_)) if self.is_loose => {}
            (PartCode::ISG1 | PartCode::OSG1 | PartCode::PSG1, Some(entry)) => self.check_signature(part, entry),
            (PartCode::PSV0, Some(entry)) => {
                if let Err(error) = self.check_pipeline_state(part, entry) {
                    self.findings.add_as(Rule::ContainerPartMatches, error, At::Whole);
                }
            }
            (PartCode::RTS0, Some(_)) => {
                let outcome =
                    RootSignature::read(part.data).and_then(|found| check_root_signature(&found, self.program));
                report_root_signature(outcome, self.findings);
            }
            (code, _) => self.findings.add(ContainerPartInvalid { part: code.to_string() }, At::Whole),
        }
    }

    fn mismatch(&mut self, part: Part) {
        self.findings.add(ContainerPartMatches { part: part.code.to_string() }, At::Whole);
    }

    fn check_bytes(&mut self, part: Part) {
        self.expected.clear();
        match write_described(
            &mut self.expected,
            part.code,
            self.module,
            self.program,
            self.analysis,
            Some(self.container),
        ) {
            Ok(()) if self.expected == part.data => {}
            Ok(()) => self.findings.add(first_difference(part, &self.expected), At::Whole),
            Err(error) => self.findings.add_as(Rule::ContainerPartMatches, error, At::Whole),
        }
    }

    fn check_signature(&mut self, part: Part, entry: &Entry) {
        for order in [Order::Partitioned, Order::Stable] {
            self.expected.clear();
            signature::write(&mut self.expected, self.program, entry, part.code, order);
            if self.expected == part.data {
                return;
            }
        }
        self.findings.add(first_difference(part, &self.expected), At::Whole);
    }

    /// Validators up to 1.8 compare bytes, and later ones content.
    fn check_pipeline_state(&mut self, part: Part, entry: &Entry) -> Result<()> {
        let found = PipelineState::read(part.data)?;
        let target = self.program.target;
        let version = found.version();
        let wanted = pipeline_state::version_for(target);
        if version < wanted {
            self.findings
                .warn(OldPipelineState { version, wanted, validator: target.validator.to_string() }, At::Whole);
        }
        self.expected.clear();
        pipeline_state::write(&mut self.expected, self.module, self.program, entry, version.min(wanted));
        if self.expected == part.data {
            return Ok(());
        }
        let place = match found.difference(&PipelineState::read(&self.expected)?) {
            Some(section) => format!("in its {section}"),
            None if target.has_validator(9) && found.uses_all_tables() => return Ok(()),
            None => "in the layout of its strings and indices".to_owned(),
        };
        Err(PartDiffers { part: part.code.to_string(), place }.into())
    }
}

fn first_difference(part: Part, expected: &[u8]) -> Diagnostic {
    let place = match part.data.iter().zip(expected).position(|(found, expected)| found != expected) {
        Some(offset) => {
            format!("at byte {offset}, which is {:#04x} and not {:#04x}", part.data[offset], expected[offset])
        }
        None => format!("in its size, which is {} bytes and not {}", part.data.len(), expected.len()),
    };
    PartDiffers { part: part.code.to_string(), place }.into()
}

/// What Microsoft's validator 1.8 does not look at, though the runtime or a tool does.
pub(super) fn warn_of_unread_parts(container: &Container, target: Target, findings: &mut Findings) {
    let program = |code| container.part(code).map(ProgramPart::read);
    if let Some(Ok(program)) = program(PartCode::DXIL) {
        if (program.stage, program.model, program.dxil) != (target.stage.code(), target.model, target.dxil) {
            let stage = program.known_stage().map_or("unknown", Stage::name);
            let header = format!("{stage}, model {}, DXIL {}", program.model, program.dxil);
            let module = format!("{}, model {}, DXIL {}", target.stage, target.model, target.dxil);
            findings.warn(WrongProgramHeader { header, module }, At::Whole);
        }
        let hash = container.part(PartCode::HASH).and_then(|part| debug::read_hash(part).ok());
        if hash.is_some_and(|hash| !hash.includes_source && hash != ShaderHash::of(program.bitcode)) {
            findings.warn(StaleHash {}, At::Whole);
        }
    }
    if program(PartCode::STAT).is_some_and(|read| !read.is_ok_and(|program| bitcode::is_bitcode(program.bitcode))) {
        findings.warn(JunkReflection {}, At::Whole);
    }
}
