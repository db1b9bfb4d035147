//! LLVM's own instructions: which ones DXIL has, and what they may work on. Calls of operations are in `operations`.

use super::context::{Context, Site};
use super::findings::Findings;
use super::table::*;
use super::types::TypeRules;
use crate::arena::List;
use crate::diagnostic::table::OddValueType;
use crate::dxil::{GENERIC_SPACE, GROUP_SHARED_SPACE, NODE_RECORD_SPACE};
use crate::llvm::{AttributeKind, BinaryOp, CastOp, ConstId, ConstKind, Inst, InstId, InstKind, Type, TypeId, Value};
use crate::target::Stage;

#[inline]
pub(super) fn check(cx: &Context, site: Site, inst: &Inst, types: &mut TypeRules, findings: &mut Findings) {
    if !is_allowed(cx, site, &inst.kind) {
        return findings.add(InstrAllowed {}, site);
    }
    match inst.kind {
        InstKind::Call(_) => return,
        InstKind::Binary { op, right, .. } => division_by_zero(cx, site, op, right, findings),
        InstKind::ExtractValue { aggregate, .. } => extracted_aggregate(cx, site, aggregate, types, findings),
        InstKind::Alloca { allocated, .. } => types.check_memory(allocated, site, findings),
        InstKind::Load { .. } => types.check_memory(inst.ty, site, findings),
        InstKind::Store { value, .. } => types.check_memory(cx.module.type_of(value), site, findings),
        InstKind::Gep { source, indices, .. } => {
            types.check_memory(cx.behind_pointer(inst.ty), site, findings);
            constant_bounds(cx, site, source, indices, findings);
        }
        InstKind::Cast { op: CastOp::AddrSpaceCast, value } => address_space_cast(cx, site, value, findings),
        InstKind::Cast { op: CastOp::Bitcast, value } => bitcast(cx, site, value, findings),
        InstKind::AtomicRmw { pointer, .. } | InstKind::CmpXchg { pointer, .. } => atomic(cx, site, pointer, findings),
        _ => {}
    }
    operands(cx, site, &inst.kind, findings);
    if !matches!(inst.ty, TypeId::VOID | TypeId::I1 | TypeId::I32 | TypeId::FLOAT) {
        result_type(cx, site, findings);
    }
}

#[inline(always)]
fn is_allowed(cx: &Context, site: Site, kind: &InstKind) -> bool {
    use InstKind::*;
    let keeps_hlsl_types = || matches!(cx.target.stage, Stage::Library | Stage::Mesh | Stage::Amplification);
    match *kind {
        Call(call) => cx.module.as_function(call.callee).is_some(),
        ExtractElement { .. } | InsertElement { .. } | ShuffleVector { .. } => {
            keeps_hlsl_types() || cx.target.has_model(9)
        }
        Unreachable => keeps_hlsl_types() && follows_no_return(cx, site),
        Cast { op: CastOp::PtrToInt | CastOp::IntToPtr, .. } => false,
        InsertValue { .. } | Fence(_) | VaArg(_) | FNeg(_) | Freeze(_) => false,
        _ => true,
    }
}

fn follows_no_return(cx: &Context, site: Site) -> bool {
    let attributes = &cx.module.attributes;
    let callee = cx.module[site.block].insts.iter().nth_back(1).and_then(|before| cx.callee(before));
    callee.filter(|&callee| cx.is_operation(callee)).is_some_and(|callee| {
        attributes.find(attributes.get(cx.module[callee].attributes).function, AttributeKind::NoReturn).is_some()
    })
}

#[inline(always)]
fn operands(cx: &Context, site: Site, kind: &InstKind, findings: &mut Findings) {
    let module = cx.module;
    let mut reads_undef = false;
    let mut reads_byte = false;
    let is_undef = |operand| {
        let Value::Const(constant) = operand else { return false };
        !matches!(module[constant].kind, ConstKind::Int(_) | ConstKind::Float(_))
            && is_forbidden_undef(cx, kind, constant)
    };
    match *kind {
        // Half of all instructions, and both operands have one type.
        InstKind::Binary { left, right, .. } => {
            (reads_undef, reads_byte) = (is_undef(left) || is_undef(right), module.type_of(left) == TypeId::I8);
        }
        _ => module.for_each_operand(kind, |operand| {
            reads_undef |= is_undef(operand);
            reads_byte |= module.type_of(operand) == TypeId::I8;
        }),
    }
    if reads_undef {
        findings.add(InstrNoReadingUninitialized {}, site);
    }
    if reads_byte {
        findings.add(TypesI8 {}, site);
    }
}

/// Whether an operand is `undef` where that is not allowed, or is an expression of `undef`.
fn is_forbidden_undef(cx: &Context, user: &InstKind, operand: ConstId) -> bool {
    match (cx.module[operand].kind, *user) {
        (ConstKind::Aggregate(_), _) | (ConstKind::Undef, InstKind::Phi(_)) => false,
        (
            ConstKind::Undef,
            InstKind::InsertElement { vector: free, .. }
            | InstKind::ShuffleVector { right: free, .. }
            | InstKind::Store { value: free, .. },
        ) => free != operand.into(),
        (ConstKind::Undef, _) => true,
        (expression, _) => {
            let mut has_undef = false;
            cx.module.for_each_constant_operand(expression, |part| has_undef |= cx.is_undef(part.into()));
            has_undef
        }
    }
}

fn result_type(cx: &Context, site: Site, findings: &mut Findings) {
    let inst = &cx.module[site.inst];
    if cx.behind_arrays(cx.behind_pointer(inst.ty)) == TypeId::I8 && !is_lifetime_pointer(cx, site.inst) {
        findings.add(TypesI8 {}, site);
    }
    let is_odd = match cx.module[inst.ty] {
        Type::Int(width) => !matches!(width, 1 | 8 | 16 | 32 | 64),
        Type::Float(_) => !matches!(inst.ty, TypeId::HALF | TypeId::FLOAT | TypeId::DOUBLE),
        Type::Vector { .. } => {
            let computes = matches!(inst.kind, InstKind::Binary { .. } | InstKind::Compare { .. });
            computes && !cx.target.has_model(9)
        }
        _ => false,
    };
    if is_odd {
        findings.warn(OddValueType { ty: cx.spell(inst.ty) }, site);
    }
    if cx.address_space(inst.ty) == Some(GROUP_SHARED_SPACE) && !is_traceable(cx, inst.kind) {
        findings.add(InstrFailToResloveTGSMPointer {}, site);
    }
}

fn is_lifetime_pointer(cx: &Context, inst: InstId) -> bool {
    cx.target.has_model(6)
        && matches!(cx.module[inst].kind, InstKind::Cast { op: CastOp::Bitcast, .. })
        && cx.users(inst).all(|user| cx.callee(user).is_some_and(|callee| cx.is_lifetime_marker(callee)))
}

/// Only a literal zero counts: a divisor that is zero at run time is valid.
fn division_by_zero(cx: &Context, site: Site, op: BinaryOp, divisor: Value, findings: &mut Findings) {
    match op {
        BinaryOp::SDiv if cx.module.constant_int(divisor) == Some(0) => findings.add(InstrNoIDivByZero {}, site),
        BinaryOp::UDiv if cx.module.constant_int(divisor) == Some(0) => findings.add(InstrNoUDivByZero {}, site),
        _ => {}
    }
}

fn extracted_aggregate(cx: &Context, site: Site, aggregate: Value, types: &mut TypeRules, findings: &mut Findings) {
    let is_exchange = matches!(cx.definition(aggregate), Some(InstKind::CmpXchg { .. }));
    if !is_exchange && !types.is_result(cx.module.type_of(aggregate)) {
        findings.add(InstrExtractValue {}, site);
    }
}

fn constant_bounds(cx: &Context, site: Site, source: TypeId, indices: List<Value>, findings: &mut Findings) {
    let Some(offset) = constant_offset(cx, source, &cx.module[indices]) else { return };
    let end = offset.wrapping_add(cx.size(cx.behind_pointer(cx.module[site.inst].ty)));
    // Microsoft's validator adds in 32 bits, so it misses an element that ends where the variable starts.
    if u64::from(end as u32) > cx.size(source) {
        findings.add(InstrInBoundsAccess {}, site);
    } else if offset.max(end) > cx.size(source) {
        findings.overlooked(InstrInBoundsAccess {}, site);
    }
}

/// Negative offsets wrap around.
fn constant_offset(cx: &Context, source: TypeId, indices: &[Value]) -> Option<u64> {
    let (first, rest) = indices.split_first()?;
    let mut ty = source;
    let mut offset = (cx.signed(*first)? as u64).wrapping_mul(cx.size(source));
    for &index in rest {
        let index = cx.signed(index)? as u64;
        let member = cx.module.types.member(ty, index)?;
        let field = cx.layout.offsets(ty).get(index as usize).copied();
        offset = offset.wrapping_add(field.unwrap_or(index.wrapping_mul(cx.size(member))));
        ty = member;
    }
    Some(offset)
}

fn address_space_cast(cx: &Context, site: Site, value: Value, findings: &mut Findings) {
    let sides = [cx.module.type_of(value), cx.module[site.inst].ty];
    if !sides.iter().any(|&side| cx.address_space(cx.module.types.scalar(side)) == Some(GENERIC_SPACE)) {
        findings.add(InstrNoGenericPtrAddrSpaceCast {}, site);
    }
}

fn bitcast(cx: &Context, site: Site, value: Value, findings: &mut Findings) {
    let sides = [cx.module.type_of(value), cx.module[site.inst].ty];
    if cx.target.has_model(6) && cx.module[sides[1]] == (Type::Pointer { pointee: Some(TypeId::I8), space: 0 }) {
        return;
    }
    let [from, to] = sides.map(|side| cx.size(cx.behind_pointer(side)));
    let elements = sides.map(|side| cx.behind_arrays(cx.behind_pointer(side)));
    if cx.address_space(sides[0]).is_some() && from != to {
        findings.add(InstrPtrBitCast { from, to }, site);
    } else if !cx.is_library() && elements.iter().any(|&ty| cx.is_struct(ty)) {
        findings.add(InstrStructBitCast {}, site);
    } else if cx.has_minimum_precision() && elements.iter().any(|&ty| cx.layout.store_size(ty) < Some(4)) {
        findings.add(InstrMinPrecisonBitCast {}, site);
    }
}

fn atomic(cx: &Context, site: Site, pointer: Value, findings: &mut Findings) {
    let ty = cx.module.type_of(pointer);
    if cx.behind_pointer(ty) == TypeId::I64 && !cx.target.has_model(6) {
        findings.add(WideAtomic {}, site);
    }
    if let Some(space) = cx.address_space(ty).filter(|space| ![GROUP_SHARED_SPACE, NODE_RECORD_SPACE].contains(space)) {
        findings.add(InstrAtomicOpNonGroupsharedOrRecord { space }, site);
    }
    // A valid pointer takes three steps at most. Unreachable code may even hold a cycle.
    let root = std::iter::successors(Some(pointer), |&pointer| derived_from(cx, pointer)).take(8).last();
    if matches!(root.and_then(|root| cx.constant(root)), Some(ConstKind::Global(id)) if cx.module[id].is_constant) {
        findings.add(InstrAtomicConst {}, site);
    }
}

fn derived_from(cx: &Context, pointer: Value) -> Option<Value> {
    match cx.definition(pointer) {
        Some(InstKind::Gep { base, .. } | InstKind::Cast { op: CastOp::Bitcast, value: base }) => Some(base),
        _ => constant_base(cx, pointer),
    }
}

/// The base of a constant `getelementptr`.
fn constant_base(cx: &Context, pointer: Value) -> Option<Value> {
    let ConstKind::Gep { operands, .. } = cx.constant(pointer)? else { return None };
    cx.module[operands].first().map(|&base| base.into())
}

/// Whether the instruction shows which group-shared variable its pointer belongs to.
fn is_traceable(cx: &Context, kind: InstKind) -> bool {
    let is_variable = |base| matches!(cx.constant(constant_base(cx, base).unwrap_or(base)), Some(ConstKind::Global(_)));
    match kind {
        InstKind::Gep { base, .. } => is_variable(base),
        InstKind::Cast { op: CastOp::Bitcast, value } => {
            is_variable(value) || matches!(cx.definition(value), Some(InstKind::Gep { .. }))
        }
        _ => false,
    }
}
