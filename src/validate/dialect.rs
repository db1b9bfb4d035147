//! What LLVM 3.7 demands of a module beyond the types and dominance that `llvm::verify` checks: attributes that fit,
//! linkage, and the shapes of its own metadata.

use hashbrown::HashSet;

use super::context::{Context, Site};
use super::findings::{At, Findings};
use super::metadata::IDENT;
use super::table::*;
use crate::llvm::{
    Attribute, AttributeKind, AttributeSet, AttributesId, FunctionId, Header, Inst, InstKind, Linkage, MODULE_FLAGS,
    MetadataId, Module, Ordering, Type, TypeId,
};

/// Pairs that cannot stand in one set.
const EXCLUSIVE: [(AttributeKind, AttributeKind); 9] = {
    use AttributeKind::*;
    [
        (ReadNone, ReadOnly),
        (NoInline, AlwaysInline),
        (OptNone, OptSize),
        (OptNone, MinSize),
        (ZeroExt, SignExt),
        (StructRet, Returned),
        (StructRet, ByVal),
        (ByVal, Nest),
        (ByVal, InReg),
    ]
};

/// The lists of attributes that were checked, with the function type that each was checked for.
pub(super) type Checked = HashSet<(AttributesId, TypeId)>;

#[inline]
pub(super) fn check_instruction(cx: &Context, site: Site, inst: &Inst, checked: &mut Checked, findings: &mut Findings) {
    match inst.kind {
        InstKind::Call(call) => attributes(cx.module, call.attributes, call.signature, checked, site, findings),
        InstKind::Load { align: 0, ordering, .. } | InstKind::Store { align: 0, ordering, .. }
            if ordering != Ordering::NotAtomic =>
        {
            findings.add(UnalignedAtomic {}, site);
        }
        _ => {}
    }
}

pub(super) fn check(cx: &Context, findings: &mut Findings) {
    let module = cx.module;
    let mut checked = Checked::with_capacity(module.functions.len());
    for (id, function) in module.functions.iter() {
        if !has_fitting_linkage(function.header, function.is_declaration())
            || function.header.linkage == Linkage::Common
        {
            findings.add(UnfitLinkage { linkage: function.header.linkage.name() }, id);
        }
        intrinsic(cx, id, findings);
        attributes(module, function.attributes, function.header.ty, &mut checked, id, findings);
    }
    for (id, global) in module.globals.iter() {
        if !has_fitting_linkage(global.header, global.initializer.is_none()) {
            findings.add(UnfitLinkage { linkage: global.header.linkage.name() }, id);
        }
    }
    named_metadata(module, findings);
}

fn has_fitting_linkage(header: Header, is_declaration: bool) -> bool {
    !is_declaration || matches!(header.linkage, Linkage::External | Linkage::ExternWeak)
}

fn intrinsic(cx: &Context, function: FunctionId, findings: &mut Findings) {
    let byte_pointer = Type::Pointer { pointee: Some(TypeId::I8), space: 0 };
    let is_marker =
        matches!(cx.signature_of(function), (TypeId::VOID, &[TypeId::I64, to]) if cx.module[to] == byte_pointer);
    let is_defined = cx.name_of(function).starts_with(b"llvm.") && !cx.module[function].is_declaration();
    if is_defined || (cx.is_lifetime_marker(function) && !is_marker) {
        findings.add(MisdeclaredIntrinsic {}, function);
    }
}

#[inline]
fn attributes(
    module: &Module,
    id: Option<AttributesId>,
    signature: TypeId,
    checked: &mut Checked,
    at: impl Into<At>,
    findings: &mut Findings,
) {
    let (Some(id), Type::Function { result, params, .. }) = (id, module[signature]) else { return };
    if !checked.insert((id, signature)) {
        return;
    }
    let all = module.attributes.get(Some(id));
    let param_types = module[params].iter().copied().chain(std::iter::repeat(TypeId::VOID));
    let of_values = module[all.params].iter().copied().zip(param_types).chain([(all.result, result)]);
    let mut sets = of_values.map(|(set, ty)| (set, Some(ty))).chain([(all.function, None)]);
    if let Some(attribute) = sets.find_map(|(set, ty)| unfit_attribute(module, set, ty, result)) {
        findings.add(UnfitAttribute { attribute: attribute.name() }, at);
    }
}

/// `value` is the type of the parameter or result, or `None` for the function itself.
fn unfit_attribute(module: &Module, set: AttributeSet, value: Option<TypeId>, result: TypeId) -> Option<AttributeKind> {
    use AttributeKind::*;
    let ty = value.map(|value| module[value]);
    let kinds = || module[set].iter().copied().filter_map(Attribute::kind);
    let bits = kinds().fold(0, |bits, kind| bits | 1u64 << kind.code());
    let is_pointer = matches!(ty, Some(Type::Pointer { .. }));
    let has = |kind: AttributeKind| bits >> kind.code() & 1 != 0;
    let fits = |kind| match kind {
        ZeroExt | SignExt => matches!(ty, Some(Type::Int(_))),
        ByVal
        | Nest
        | NoAlias
        | NoCapture
        | NonNull
        | Dereferenceable
        | DereferenceableOrNull
        | StructRet
        | InAlloca => is_pointer,
        ReadNone | ReadOnly => is_pointer || ty.is_none(),
        Align | InReg => ty.is_some(),
        Returned => value == Some(result) || (is_pointer && matches!(module[result], Type::Pointer { .. })),
        OptNone => ty.is_none() && has(NoInline),
        _ => ty.is_none(),
    };
    kinds().find(|&kind| !fits(kind) || EXCLUSIVE.iter().any(|&(one, other)| other == kind && has(one)))
}

fn named_metadata(module: &Module, findings: &mut Findings) {
    let operands = |&node: &MetadataId| module.as_tuple(node).unwrap_or(&[]);
    let is_name = |operands: &[_]| matches!(*operands, [Some(name)] if module.as_string(name).is_some());
    if !module.named_metadata(IDENT).iter().map(operands).all(is_name) {
        findings.add(MalformedNamed { name: IDENT }, At::Whole);
    }
    // A flag is how it merges, its name, and its value. Only a requirement, 3, may repeat a name.
    let mut names = HashSet::new();
    let is_flag = |operands: &[_]| {
        let &[Some(merge), Some(name), _] = operands else { return false };
        matches!((module.as_int(merge), module.as_string(name)), (Some(merge @ 1..=6), Some(name)) if merge == 3 || names.insert(name))
    };
    if !module.named_metadata(MODULE_FLAGS).iter().map(operands).all(is_flag) {
        findings.add(MalformedNamed { name: MODULE_FLAGS }, At::Whole);
    }
}
