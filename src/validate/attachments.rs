//! Metadata on instructions: hints for branches and loops, `dx.precise`, `dx.nonuniform` and alias information.

use hashbrown::HashSet;

use super::context::{Context, Site};
use super::findings::Findings;
use super::table::*;
use crate::dxil::{ControlFlowHint, ShaderFlags};
use crate::llvm::{Attachment, Inst, InstKind, MetadataId, Module, Symbol, TypeId, excerpt};

/// The nodes that were read already, with the kind that they were read as. Many instructions may share a large one.
#[derive(Default)]
pub(super) struct Attachments(HashSet<(Symbol, MetadataId, bool)>);

impl Attachments {
    pub(super) fn check(&mut self, cx: &Context, site: Site, findings: &mut Findings) {
        let module = cx.module;
        let inst = &cx.module[site.inst];
        for &Attachment { kind, node } in &module[inst.attachments] {
            let is_switch = matches!(inst.kind, InstKind::Switch { .. });
            let mut is_new = |node| self.0.insert((kind, node, is_switch));
            match &module[kind] {
                b"dx.controlflow.hints" if !inst.kind.is_terminator() => {
                    findings.add(MetaControlFlowHintNotOnControlFlow {}, site);
                }
                b"dx.controlflow.hints" if is_new(node) => hints(module, site, node, is_switch, findings),
                b"dx.precise" => precise(cx, site, node, findings),
                b"dx.nonuniform" => non_uniform(cx, site, node, findings),
                b"llvm.loop" if !is_loop(module, node, &mut is_new) => {
                    findings.add(MetaWellFormed { kind: "llvm.loop" }, site);
                }
                b"tbaa" if !is_type_tag(module, node, &mut is_new) => {
                    findings.add(MetaWellFormed { kind: "tbaa" }, site)
                }
                b"range" if !is_range(module, inst, node, is_new(node)) => findings.add(UnfitRange {}, site),
                b"dx.controlflow.hints" | b"llvm.loop" | b"tbaa" | b"range" | b"noalias" | b"alias.scope" => {}
                other => findings.add(MetaUsed { kind: excerpt(other) }, site),
            }
        }
    }
}

/// The node names itself and its kind, then lists the hints.
fn hints(module: &Module, site: Site, node: MetadataId, is_switch: bool, findings: &mut Findings) {
    let mut branches = false;
    let mut flattens = false;
    for operand in module.as_tuple(node).unwrap_or(&[]).iter().skip(2) {
        let Some(found) = operand.and_then(|operand| module.as_int(operand)) else {
            return findings.add(MetaWellFormed { kind: "dx.controlflow.hints" }, site);
        };
        match ControlFlowHint::from_code(found) {
            Some(ControlFlowHint::Branch) => branches = true,
            Some(ControlFlowHint::Flatten) => flattens = true,
            Some(ControlFlowHint::ForceCase) if is_switch => {}
            Some(ControlFlowHint::ForceCase) => findings.add(MetaForceCaseOnSwitch {}, site),
            _ => findings.add(MetaInvalidControlFlowHint { found }, site),
        }
    }
    if branches && flattens {
        findings.add(MetaBranchFlatten {}, site);
    }
}

fn only_integer(module: &Module, node: MetadataId) -> Option<u64> {
    let &[Some(operand)] = module.as_tuple(node)? else { return None };
    module.as_int(operand)
}

/// Only a module with minimum precision has its marks read.
fn precise(cx: &Context, site: Site, node: MetadataId, findings: &mut Findings) {
    if !cx.has_minimum_precision() || !cx.program.flags.contains(ShaderFlags::LOW_PRECISION) {
        return;
    }
    let mut is_narrow = false;
    cx.module.for_each_operand(&cx.module[site.inst].kind, |operand| {
        is_narrow |= matches!(cx.module.type_of(operand), TypeId::HALF | TypeId::I16);
    });
    match only_integer(cx.module, node) {
        Some(1) if is_narrow => findings.add(InstrMinPrecisionNotPrecise {}, site),
        Some(0 | 1) => {}
        Some(found) => findings.add(MetaValueRange { kind: "dx.precise", found }, site),
        None => findings.add(MetaWellFormed { kind: "dx.precise" }, site),
    }
}

fn non_uniform(cx: &Context, site: Site, node: MetadataId, findings: &mut Findings) {
    const KIND: &str = "dx.nonuniform";
    if !cx.is_library() {
        findings.add(MetaUsed { kind: KIND.to_owned() }, site);
    }
    match (cx.module[site.inst].kind, only_integer(cx.module, node)) {
        (InstKind::Gep { .. }, Some(1)) => {}
        (InstKind::Gep { .. }, Some(found)) => findings.add(MetaValueRange { kind: KIND, found }, site),
        _ => findings.add(MetaWellFormed { kind: KIND }, site),
    }
}

/// A loop's node names itself, and then at most one thing: another loop's node, or a hint about unrolling.
fn is_loop(module: &Module, mut node: MetadataId, is_new: &mut impl FnMut(MetadataId) -> bool) -> bool {
    while is_new(node) {
        node = match *module.as_tuple(node).unwrap_or(&[]) {
            [Some(own)] if own == node => return true,
            [Some(own), Some(next)] if own == node => next,
            _ => return false,
        };
        let operands = module.as_tuple(node).unwrap_or(&[]);
        if operands.first() != Some(&Some(node)) {
            return is_unrolling(module, operands);
        }
    }
    true
}

fn is_unrolling(module: &Module, operands: &[Option<MetadataId>]) -> bool {
    let Some((&Some(name), rest)) = operands.split_first() else { return false };
    match (module.as_string(name), rest) {
        (Some(b"llvm.loop.unroll.full" | b"llvm.loop.unroll.disable"), [] | [_]) => true,
        (Some(b"llvm.loop.unroll.count"), &[Some(count)]) => module.as_int(count).is_some(),
        _ => false,
    }
}

/// A chain of nodes, each with its parent second and perhaps a boolean third, that ends in a name.
fn is_type_tag(module: &Module, mut node: MetadataId, is_new: &mut impl FnMut(MetadataId) -> bool) -> bool {
    while is_new(node) {
        node = match *module.as_tuple(node).unwrap_or(&[]) {
            [Some(name)] => return module.as_string(name).is_some(),
            [_, Some(parent)] => parent,
            [_, Some(parent), Some(is_constant)] if matches!(module.as_int(is_constant), Some(0 | 1)) => parent,
            _ => return false,
        };
    }
    true
}

/// Pairs of different integers of the type that a load or call gives. A node that is not new has one type throughout.
fn is_range(module: &Module, inst: &Inst, node: MetadataId, is_new: bool) -> bool {
    let bound = |node: Option<MetadataId>| {
        module
            .as_value(node?)
            .filter(|&value| module.type_of(value) == inst.ty)
            .and_then(|value| module.constant_int(value))
    };
    let is_interval = |&[low, high]: &[_; 2]| bound(low).zip(bound(high)).is_some_and(|(low, high)| low != high);
    let (pairs @ [_, ..], []) = module.as_tuple(node).unwrap_or(&[]).as_chunks() else { return false };
    matches!(inst.kind, InstKind::Load { .. } | InstKind::Call(_))
        && pairs.iter().take(if is_new { pairs.len() } else { 1 }).all(is_interval)
}
