//! Functions and global variables: which may be declared, how each must be used, and what a shader takes.

use std::cell::OnceCell;

use hashbrown::HashSet;

use super::context::{Context, Site};
use super::findings::Findings;
use super::table::*;
use super::types::TypeRules;
use crate::dxil::limits::{GROUP_SHARED_BYTES, MESH_GROUP_SHARED_BYTES};
use crate::dxil::{Denormals, Entry, GROUP_SHARED_SPACE, Stages, group_shared_bytes, is_group_shared};
use crate::llvm::{Attribute, ConstId, ConstKind, FunctionId, InstKind, Linkage, TypeId, Value, excerpt};
use crate::target::Stage;

/// How the address of a function or variable is used.
#[derive(Clone, Copy, Default)]
pub(super) struct Use {
    pub is_called: bool,
    /// In any other way, by an instruction or inside a constant.
    pub is_taken: bool,
    /// The first instruction that has it as an operand.
    pub first: Option<Site>,
}

/// The uses of each constant that is an address.
pub(super) struct Uses(Vec<Use>);

impl Uses {
    pub(super) fn new(cx: &Context) -> Self {
        let module = cx.module;
        let constants = cx.module.constants.interned.arena();
        let mut uses = vec![Use::default(); constants.len()];
        for constant in constants.items() {
            module.for_each_constant_operand(constant.kind, |part| uses[part.index()].is_taken = true);
        }
        let initializers = module.globals.items().iter().filter_map(|global| global.initializer);
        for constant in initializers.chain(module.aliases.items().iter().map(|alias| alias.target)) {
            uses[constant.index()].is_taken = true;
        }
        let mut note = |value, is_callee, site| {
            let Value::Const(constant) = value else { return };
            let found = &mut uses[constant.index()];
            *(if is_callee { &mut found.is_called } else { &mut found.is_taken }) = true;
            found.first.get_or_insert(site);
        };
        for function in cx.bodies() {
            for block in module[function].blocks.iter() {
                for inst in module[block].insts.iter() {
                    let site = Site { function, block, inst };
                    match &module[inst].kind {
                        InstKind::Call(call) => {
                            module[call.arguments].iter().for_each(|&argument| note(argument, false, site));
                            note(call.callee, true, site);
                        }
                        InstKind::Binary { .. } | InstKind::ExtractValue { .. } => {}
                        kind => module.for_each_operand(kind, |operand| note(operand, false, site)),
                    }
                }
            }
        }
        Self(uses)
    }

    pub(super) fn of(&self, constant: ConstId) -> Use {
        self.0[constant.index()]
    }
}

pub(super) fn check(cx: &Context, uses: &Uses, types: &mut TypeRules, findings: &mut Findings) {
    let holders = OnceCell::new();
    let mut attributed = HashSet::new();
    for (id, function) in cx.module.functions.iter() {
        if function.is_declaration() {
            external_function(cx, id, uses.of(function.header.address), findings);
            if cx.is_operation(id) || cx.name_of(id).starts_with(b"llvm.") {
                continue;
            }
        } else {
            parameters(cx, id, findings);
        }
        objects_in_signature(cx, id, &holders, findings);
        if function.attributes.is_some_and(|attributes| attributed.insert(attributes)) {
            text_attributes(cx, id, findings);
        }
        for attachment in &cx.module[function.header.attachments] {
            findings.add(MetaUsed { kind: excerpt(&cx.module[attachment.kind]) }, id);
        }
    }
    variables(cx, uses, types, findings);
    group_shared_memory(cx, findings);
}

fn external_function(cx: &Context, function: FunctionId, used: Use, findings: &mut Findings) {
    if cx.is_debug_info(function) || (cx.target.has_dxil(6) && cx.is_lifetime_marker(function)) {
        return;
    }
    if !cx.is_operation(function) && !cx.is_library() {
        findings.add(DeclDxilFnExtern {}, function);
    } else if used.is_taken {
        findings.add(DeclFnIsCalled {}, function);
    } else if !used.is_called {
        findings.add(DeclUsedExternalFunction {}, function);
    }
}

fn parameters(cx: &Context, function: FunctionId, findings: &mut Findings) {
    let (result, params) = cx.signature_of(function);
    let is_shader = cx.entry(function).is_some() || !cx.hulls_of(function).is_empty();
    if is_shader && result != TypeId::VOID {
        findings.add(DeclShaderReturnVoid {}, function);
    }
    if let Some(entry) = cx.entry(function).filter(|entry| ray_parameter_count(entry.stage) > 0) {
        return ray_parameters(cx, function, entry, findings);
    }
    if is_shader && !params.is_empty() {
        findings.add(FlowFunctionCall {}, function);
    }
    let first_struct = params.iter().position(|&ty| cx.is_struct(cx.behind_arrays(cx.behind_pointer(ty))));
    if let (Some(position), false) = (first_struct, cx.is_library()) {
        findings.add(DeclFnFlattenParam { position }, function);
    }
}

fn ray_parameter_count(stage: Stage) -> usize {
    match stage {
        Stage::AnyHit | Stage::ClosestHit => 2,
        Stage::Miss | Stage::Callable => 1,
        _ => 0,
    }
}

fn ray_parameters(cx: &Context, function: FunctionId, entry: &Entry, findings: &mut Findings) {
    let params = cx.signature_of(function).1;
    let found = params.len();
    let wanted = ray_parameter_count(entry.stage);
    if found > wanted {
        findings.add(DeclExtraArgs { found, wanted }, function);
    } else if found < wanted {
        findings.add(DeclShaderMissingArg { found, wanted }, function);
    }
    let sizes = [entry.payload_size, entry.attribute_size];
    for (position, (&ty, declared)) in params.iter().zip(sizes).take(wanted).enumerate() {
        let ty = cx.behind_pointer(ty);
        match position {
            _ if cx.is_struct(ty) => {}
            0 if entry.stage == Stage::Callable => findings.add(DeclParamStruct {}, function),
            0 => findings.add(DeclPayloadStruct {}, function),
            _ => findings.add(DeclAttrStruct {}, function),
        }
        if cx.size(ty) > declared.into() {
            findings.add(SmRayShaderPayloadSize { position, size: cx.size(ty), declared }, function);
        }
    }
}

fn objects_in_signature(cx: &Context, function: FunctionId, holders: &OnceCell<Vec<bool>>, findings: &mut Findings) {
    let is_holder =
        || holders.get_or_init(|| super::types::holders_of_objects(cx))[cx.module[function].header.ty.index()];
    if !matches!(cx.signature_of(function), (TypeId::VOID, [])) && is_holder() {
        findings.add(DeclResourceInFnSig {}, function);
    }
}

fn text_attributes(cx: &Context, function: FunctionId, findings: &mut Findings) {
    let module = cx.module;
    for &attribute in &module[module.attributes.get(module[function].attributes).function] {
        let Attribute::Text(key, value) = attribute else { continue };
        match (&module[key], &module[value]) {
            _ if cx.is_library() => {}
            (key, _) if key == crate::dxil::HELPER_LANES_ATTRIBUTE.as_bytes() => {}
            (key, value) if key == Denormals::ATTRIBUTE.as_bytes() && Denormals::named(value).is_some() => {}
            (key, value) => {
                let key = excerpt(key);
                let value = excerpt(value);
                findings.add(DeclFnAttribute { key, value }, function);
            }
        }
    }
}

fn variables(cx: &Context, uses: &Uses, types: &mut TypeRules, findings: &mut Findings) {
    let mut is_resource = vec![false; cx.module.globals.len()];
    for resource in cx.program.resources.iter().filter(|_| cx.is_library()) {
        if let Some(global) = resource.variable(cx.module) {
            is_resource[global.index()] = true;
        }
    }
    for (id, global) in cx.module.globals.iter() {
        let header = global.header;
        let used = uses.of(global.header.address);
        let space = cx.address_space(cx.module[header.address].ty);
        let is_memory = space == Some(GROUP_SHARED_SPACE) || (space == Some(0) && header.linkage == Linkage::Internal);
        let is_helper_flag = cx.is_library() && cx.module[header.name] == *b"dx.ishelper" && header.ty == TypeId::I32;
        if is_memory {
            types.check_memory(header.ty, id, findings);
        }
        if is_memory || is_helper_flag || is_resource[id.index()] {
            if !used.is_taken {
                findings.add(DeclUsedInternal {}, id);
            }
        } else if let Some(site) = used.first {
            findings.add(DeclNotUsedExternal {}, site);
        }
    }
}

fn group_shared_memory(cx: &Context, findings: &mut Findings) {
    let shared = || cx.module.globals.ids().filter(|&global| is_group_shared(cx.module, global));
    let (Some(last), stage) = (shared().next_back(), cx.target.stage) else { return };
    if cx.is_library() {
        cx.bodies().filter_map(|function| cx.entry(function)).for_each(|entry| group_shared_use(cx, entry, findings));
    } else if !Stages::GROUPS.has(stage) {
        shared().for_each(|global| findings.add(SmTGSMUnsupported { stage: stage.name() }, global));
    }
    // From validator 1.9, a library's entry points each have their own budget.
    let size = group_shared_bytes(cx.module, &cx.layout, shared());
    if stage == Stage::Mesh && size > MESH_GROUP_SHARED_BYTES {
        findings.add(SmMaxMSSMSize { size }, last);
    } else if size > GROUP_SHARED_BYTES && !(cx.is_library() && cx.target.has_validator(9)) {
        findings.add(SmMaxTGSMSize { size }, last);
    }
}

fn group_shared_use(cx: &Context, entry: &Entry, findings: &mut Findings) {
    let Some(function) = entry.function.filter(|_| !Stages::GROUPS.has(entry.stage)) else { return };
    for site in cx.sites_in(function) {
        cx.module.for_each_operand(&cx.module[site.inst].kind, |operand| {
            if let Some(ConstKind::Global(global)) = cx.constant(operand)
                && is_group_shared(cx.module, global)
            {
                findings.add(SmTGSMUnsupported { stage: entry.stage.name() }, site);
            }
        });
    }
}
