//! Where handles come from: each must show its resource, and a library's variables must lead to nothing else.

use hashbrown::HashMap;

use super::context::{Context, Site};
use super::findings::Findings;
use super::operations::Call;
use super::table::*;
use crate::dxil::{
    Handle, Op, OpCall, OpType, ResourceClass, ResourceKind, ResourceType, SamplerKind, constant_root, constant_words,
};
use crate::llvm::{CastOp, ConstKind, InstId, InstKind, Type, Value};

/// What a valid handle shows. Its class is the one that its kind implies.
pub(super) fn resolve(cx: &Context, value: Value) -> Option<(ResourceType, Handle)> {
    let source = OpCall::of_value(cx.module, value)?;
    let shows_resource = match source.op {
        Op::CreateHandle => !cx.is_library(),
        Op::CreateHandleForLib => cx.is_library(),
        op => op == Op::AnnotateHandle,
    };
    let handle = shows_resource.then(|| cx.handles.resolve_call(Some(source)))?;
    let mut ty = handle.ty.filter(|ty| ty.sampler != SamplerKind::Invalid)?;
    ty.class = match ty.kind {
        ResourceKind::Invalid if annotated_kind(cx, source).is_none_or(|code| code == 0) => return None,
        ResourceKind::CBuffer => ResourceClass::CBuffer,
        ResourceKind::Sampler => ResourceClass::Sampler,
        _ if ty.class == ResourceClass::Uav => ResourceClass::Uav,
        _ => ResourceClass::Srv,
    };
    Some((ty, handle))
}

/// Whether every handle among the arguments shows its resource.
pub(super) fn check(call: &Call, findings: &mut Findings) -> bool {
    let cx = call.cx;
    let operation = call.op.name();
    match call.op {
        Op::CreateHandle if cx.is_library() || cx.target.has_dxil(6) => {
            findings.add(SmOpcodeInInvalidFunction { operation }, call.site);
        }
        Op::CreateHandle => range(call, findings),
        Op::CreateHandleForLib if !cx.is_library() => findings.add(SmOpcodeInInvalidFunction { operation }, call.site),
        Op::AnnotateHandle => annotation(call, findings),
        _ => {}
    }
    let is_source = matches!(call.op, Op::AnnotateHandle | Op::AnnotateNodeHandle | Op::AnnotateNodeRecordHandle);
    let mut are_known = true;
    for (param, &argument) in call.op.params().iter().zip(call.arguments) {
        if !matches!(param.ty, OpType::Handle | OpType::NodeHandle | OpType::NodeRecordHandle) {
            continue;
        }
        match cx.constant(argument) {
            Some(ConstKind::Undef | ConstKind::Zero) if is_source => findings.overlooked(EmptyHandle {}, call.site),
            Some(ConstKind::Undef | ConstKind::Zero) => findings.add(EmptyHandle {}, call.site),
            _ if is_source || param.ty != OpType::Handle || resolve(cx, argument).is_some() => continue,
            _ => findings.add(InstrHandleNotFromCreateHandle {}, call.site),
        }
        are_known = false;
    }
    are_known
}

fn range(call: &Call, findings: &mut Findings) {
    let cx = call.cx;
    let class = call.constant(0).and_then(ResourceClass::from_code);
    let resource = class.zip(call.constant(1)).and_then(|(class, id)| cx.program.resources[class].get(id as usize));
    let position = match (resource, call.constant(2)) {
        (None, _) => usize::from(class.is_some()),
        (Some(range), Some(index)) if (range.lower_bound..=range.upper_bound()).contains(&(index as u32)) => return,
        (Some(range), None)
            if range.declared_type(cx.module).is_some_and(|ty| matches!(cx.module[ty], Type::Array { .. })) =>
        {
            return;
        }
        _ => 2,
    };
    findings.add(InstrOpConstRange { operand: call.name_of(position) }, call.site);
}

/// The code of the kind that an annotation gives.
fn annotated_kind(cx: &Context, call: OpCall) -> Option<u8> {
    let properties = call.arguments.get(1).filter(|_| call.op == Op::AnnotateHandle)?;
    constant_words(cx.module, *properties).map(|[basics, _]| basics as u8)
}

fn annotation(call: &Call, findings: &mut Findings) {
    let row = InstrOpConstRange { operand: call.name_of(1) };
    match annotated_kind(call.cx, call.as_op_call()) {
        None | Some(0) => findings.add(row, call.site),
        Some(code) if ResourceKind::from_code(code.into()).is_none() => findings.overlooked(row, call.site),
        Some(_) => {}
    }
}

/// A library's variable stands for one resource, and is only indexed, loaded, and passed to calls.
pub(super) fn check_variables(cx: &Context, findings: &mut Findings) {
    let mut variables = HashMap::new();
    for resource in cx.program.resources.iter() {
        let Some(variable) = resource.variable(cx.module) else { continue };
        if *variables.entry(variable).or_insert(resource.ty.to_words()) != resource.ty.to_words() {
            findings.add(InstrResourceMapToSingleEntry {}, resource);
        }
    }
    if variables.is_empty() {
        return;
    }
    let sites = || cx.bodies().flat_map(|function| cx.sites_in(function));
    let mut pending = Vec::new();
    let mut is_user = vec![false; cx.module.insts.len()];
    for site in sites() {
        cx.module.for_each_operand(&cx.module[site.inst].kind, |operand| {
            let Value::Const(address) = operand else { return };
            match constant_root(cx.module, address) {
                (ConstKind::Global(variable), _) if !variables.contains_key(&variable) => {}
                (ConstKind::Global(_), false) => pending.push(site.inst),
                (ConstKind::Global(_), true) => findings.add(InstrResourceUser {}, site),
                _ => {}
            }
        });
    }
    while let Some(inst) = pending.pop() {
        let passes_on = matches!(cx.module[inst].kind, InstKind::Gep { .. } | InstKind::Load { .. });
        if !std::mem::replace(&mut is_user[inst.index()], true) && passes_on {
            pending.extend(cx.users(inst));
        }
    }
    let is_misuse = |site: &Site| is_user[site.inst.index()] && !may_use_variable(cx, site.inst);
    sites().filter(is_misuse).for_each(|site| findings.add(InstrResourceUser {}, site));
}

fn may_use_variable(cx: &Context, inst: InstId) -> bool {
    match cx.module[inst].kind {
        InstKind::Gep { .. } | InstKind::Load { .. } | InstKind::Call(_) => true,
        InstKind::Cast { op: CastOp::Bitcast, .. } => cx.users(inst).next().is_none(),
        _ => false,
    }
}
