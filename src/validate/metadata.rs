//! The module as a whole: its triple, its versions, its named metadata, and the tags that give a wave size.

use super::context::Context;
use super::findings::{At, Findings};
use super::table::*;
use crate::diagnostic::table::{ForeignLayout, MissingMetadata, OldValidator};
use crate::dxil::entry_tag::{WAVE_RANGE, WAVE_SIZE};
use crate::dxil::{ENTRY_POINTS, MOVED_TO_PARTS, NAMED_METADATA, SOURCE_METADATA, VALIDATOR_VERSION};
use crate::llvm::{MODULE_FLAGS, MetadataId, Module, debug, excerpt};
use crate::target::{DxilVersion, ShaderModel, Target, ValidatorVersion};

pub(super) const IDENT: &str = "llvm.ident";

pub(super) fn check(cx: &Context, findings: &mut Findings) {
    let module = cx.module;
    if module[module.triple] != *b"dxil-ms-dx" {
        findings.add(MetaTarget { triple: excerpt(&module[module.triple]) }, At::Whole);
    }
    if !module[module.data_layout].starts_with(b"e-m:e-p:32:32-i1:32-") {
        findings.warn(ForeignLayout {}, At::Whole);
    }
    for name in module.metadata.named.iter().map(|named| &module[named.name]) {
        let mut moved = SOURCE_METADATA.iter().chain(&MOVED_TO_PARTS).chain([&debug::PREFIX]);
        let is_moved = cx.is_listing && moved.any(|start| name.starts_with(start.as_bytes()));
        if !is_moved && !NAMED_METADATA.iter().chain(&[IDENT, MODULE_FLAGS]).any(|known| known.as_bytes() == name) {
            findings.add(MetaKnown { name: excerpt(name) }, At::Whole);
        }
    }
    for name in [IDENT, VALIDATOR_VERSION].into_iter().filter(|name| module.named_metadata(name).is_empty()) {
        findings.warn(MissingMetadata { name }, At::Whole);
    }
    versions(cx.target, findings);
}

fn versions(Target { model, dxil, validator, .. }: Target, findings: &mut Findings) {
    if !(ValidatorVersion::new(1, 0)..=ValidatorVersion::LATEST).contains(&validator) {
        let latest = ValidatorVersion::LATEST.to_string();
        findings.add(MetaVersionSupported { found: validator.to_string(), latest }, At::Whole);
    }
    // Each validator knows the versions up to its own number, and the oldest that dixel follows is 1.8. A module of a newer
    // model is for a newer validator, whatever `!dx.valver` says.
    let is_newer_model = model <= ShaderModel::LATEST && dxil == model.dxil();
    let follows = validator.minor.max(if is_newer_model { dxil.minor } else { 0 });
    let newest = DxilVersion::new(1, follows.clamp(8, ValidatorVersion::LATEST.minor));
    if !(DxilVersion::new(1, 0)..=newest).contains(&dxil) {
        findings.add(UnknownDxilVersion { found: dxil.to_string() }, At::Whole);
    }
    let wanted = if model == ShaderModel::OFFLINE { newest } else { model.dxil() };
    if wanted > newest {
        findings.add(SmName { found: model.to_string() }, At::Whole);
    } else if dxil != wanted {
        findings.add(SmDxilVersion { found: dxil.to_string(), wanted: wanted.to_string() }, At::Whole);
    } else if validator.major == 1 && validator.minor < dxil.minor {
        findings.warn(OldValidator { validator: validator.to_string(), model: model.to_string() }, At::Whole);
    }
}

/// Reads the nodes themselves, since a program keeps only the last wave size. `target` is `None` if it is unreadable.
pub(super) fn check_wave_size_tags(module: &Module, target: Option<Target>, findings: &mut Findings) {
    let tuple = |node: Option<MetadataId>| node.and_then(|node| module.as_tuple(node)).unwrap_or(&[]);
    let mut lists: Vec<_> =
        module.named_metadata(ENTRY_POINTS).iter().map(|&entry| tuple(Some(entry)).get(4)).collect();
    lists.sort_unstable();
    lists.dedup();
    for &properties in lists.into_iter().flatten() {
        let tagged = tuple(properties).chunks_exact(2).filter_map(|pair| Some((module.as_int(pair[0]?)?, pair[1])));
        let sizes = tagged.filter(|&(tag, _)| tag == u64::from(WAVE_SIZE) || tag == u64::from(WAVE_RANGE));
        for (position, (tag, value)) in sizes.enumerate() {
            if position > 0 {
                findings.add(SmWaveSizeTagDuplicate {}, At::Whole);
            }
            wave_size_tag(module, target, tag == u64::from(WAVE_RANGE), tuple(value), findings);
        }
    }
}

fn wave_size_tag(
    module: &Module,
    target: Option<Target>,
    is_range: bool,
    operands: &[Option<MetadataId>],
    findings: &mut Findings,
) {
    match (is_range, operands.len()) {
        (false, found @ (0 | 2..)) => findings.add(SmWaveSizeExpectsOneParam { found }, At::Whole),
        (true, found @ (0..=2 | 4..)) => findings.add(SmWaveSizeRangeExpectsThreeParams { found }, At::Whole),
        _ if operands.iter().all(|operand| operand.is_some_and(|operand| module.as_int(operand).is_some())) => {}
        _ => findings.add(SmWaveSizeNeedsConstantOperands {}, At::Whole),
    }
    match (is_range, target.map(|target| target.model.minor)) {
        (true, Some(..8)) => findings.add(SmWaveSizeRangeNeedsSM68Plus {}, At::Whole),
        (false, Some(..6 | 8..)) => findings.add(SmWaveSizeNeedsSM66or67 {}, At::Whole),
        _ => {}
    }
}
