//! Calls of DXIL's operations: the opcode, the declaration, the stage and model, and the rules of the simpler ones.

use super::context::{Context, Site};
use super::findings::Findings;
use super::table::*;
use crate::diagnostic::table::{CallInShader, HalfClass, OperationAttributes};
use crate::dxil::{
    Barrier, BarrierMode, BarrierSemantics, MemoryTypes, NodeLaunch, Op, OpCall, OpType, Overloads, Stages, Traits,
};
use crate::llvm::{self, Attribute, AttributeKind, ConstKind, FunctionId, Type, TypeId, Value};
use crate::target::{DxilVersion, Stage};

/// A call of an operation that is declared rightly, so it has the operation's arguments.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub cx: &'a Context<'a>,
    pub site: Site,
    pub op: Op,
    pub overload: TypeId,
    /// After the opcode.
    pub arguments: &'a [Value],
}

impl<'a> Call<'a> {
    #[inline]
    pub(super) fn argument(&self, position: usize) -> Value {
        self.arguments[position]
    }

    #[inline]
    pub(super) fn is_given(&self, position: usize) -> bool {
        !self.cx.is_undef(self.argument(position))
    }

    #[inline]
    pub(super) fn constant(&self, position: usize) -> Option<u64> {
        self.cx.module.constant_int(self.argument(position))
    }

    /// Reports an argument that is not constant.
    pub(super) fn literal(&self, position: usize, findings: &mut Findings) -> Option<u64> {
        let value = self.constant(position);
        if value.is_none() {
            findings.add(InstrOpConst { operand: self.name_of(position) }, self.site);
        }
        value
    }

    pub(super) fn float(&self, position: usize) -> Option<f64> {
        let ConstKind::Float(bits) = self.cx.constant(self.argument(position))? else { return None };
        let Type::Float(kind) = self.cx.module[self.cx.module.type_of(self.argument(position))] else { return None };
        Some(f64::from_bits(kind.widen(bits)))
    }

    pub(super) fn name_of(&self, position: usize) -> &'static str {
        self.op.params()[position].name
    }

    pub(super) fn as_op_call(&self) -> OpCall<'a> {
        OpCall { op: self.op, arguments: self.arguments }
    }
}

/// How a function compares with the declaration of an operation.
#[derive(Clone, Copy)]
struct Declaration {
    op: Op,
    offered: Overloads,
    overload: Option<TypeId>,
    has_name: bool,
    has_type: bool,
}

/// Recognises calls. For each function it remembers the comparison with the operation that it was last called as.
pub(super) struct Operations(Vec<Option<Declaration>>);

impl Operations {
    pub(super) fn new(cx: &Context) -> Self {
        Self(vec![None; cx.module.functions.len()])
    }

    /// The call, if it is one of an operation that may be used here.
    pub(super) fn recognise<'a>(
        &mut self,
        cx: &'a Context<'a>,
        site: Site,
        call: llvm::Call,
        findings: &mut Findings,
    ) -> Option<Call<'a>> {
        let callee = cx.module.as_function(call.callee)?;
        if !cx.module[callee].is_declaration() && !cx.is_library() {
            findings.warn(CallInShader {}, site);
        }
        if !cx.is_operation(callee) || !cx.module[callee].is_declaration() {
            return None;
        }
        let (&code, arguments) = cx.module[call.arguments].split_first()?;
        let op = opcode(cx, site, code, findings)?;
        let overload = self.declaration(cx, site, op, callee, findings)?;
        if call.attributes.is_some_and(|id| Some(id) != cx.module[callee].attributes) && has_memory_attribute(cx, call)
        {
            findings.warn(OperationAttributes { wanted: wanted_attributes(op) }, site);
        }
        is_available(cx, site, op, findings).then_some(Call { cx, site, op, overload, arguments })
    }

    /// The overload, if `callee` is the operation's function for it.
    fn declaration(
        &mut self,
        cx: &Context,
        site: Site,
        op: Op,
        callee: FunctionId,
        findings: &mut Findings,
    ) -> Option<TypeId> {
        let known = &mut self.0[callee.index()];
        let is_first = known.is_none();
        let declaration = match *known {
            Some(known) if known.op == op || known.op.has_class_of(op) && known.offered == offered(cx, op) => known,
            _ => *known.insert(Declaration::new(cx, op, callee)),
        };
        let operation = op.name();
        match declaration {
            Declaration { overload: Some(overload), has_name: true, has_type: true, .. } => {
                if is_first {
                    attributes(cx, op, callee, findings);
                }
                return Some(overload);
            }
            Declaration { overload: None, .. } | Declaration { has_name: true, .. } => {
                findings.add(InstrOload { operation }, site);
            }
            Declaration { has_type: false, .. } => findings.add(InstrCallOload { operation }, site),
            _ => {}
        }
        if !declaration.has_name || !declaration.has_type {
            findings.add(InstrIllegalDXILOpFunction { operation }, site);
        }
        None
    }
}

fn opcode(cx: &Context, site: Site, code: Value, findings: &mut Findings) -> Option<Op> {
    let Some(found) = cx.module.constant_int(code) else {
        findings.add(InstrOpConst { operand: "opcode" }, site);
        return None;
    };
    // Only a validator that knows the module's model can judge it, whichever one the module names.
    let is_known = |minor| minor <= 8 || cx.target.has_validator(minor) || cx.target.has_model(minor);
    let op = Op::from_code(found).filter(|op| is_known(op.since().minor));
    if op.is_none() {
        findings.add(InstrIllegalDXILOpCode { found }, site);
    }
    op
}

/// Validator 1.8 allows its own overloads in every model. Rules of their own cover those that came late.
/// It also allows a few that the compiler must not use.
fn offered(cx: &Context, op: Op) -> Overloads {
    let tolerated = match op {
        Op::IsNaN | Op::IsInf | Op::IsFinite | Op::IsNormal if !cx.target.has_validator(9) => Overloads::F16,
        Op::Msad | Op::Ibfe | Op::Ubfe => Overloads::I64,
        _ => Overloads::empty(),
    };
    op.overloads(cx.target.dxil.max(DxilVersion::new(1, 8))) | tolerated
}

impl Declaration {
    fn new(cx: &Context, op: Op, callee: FunctionId) -> Self {
        let (result, params) = cx.signature_of(callee);
        let wanted = || [op.result(), OpType::I32].into_iter().chain(op.params().iter().map(|param| param.ty));
        let pairs = || wanted().zip([result].into_iter().chain(params.iter().copied()));
        let shown = pairs().find_map(|(wanted, found)| match wanted {
            OpType::Overload => Some(found),
            _ if wanted.is_overloaded_struct() => cx.module.types.member(found, 0),
            _ => None,
        });
        let offered = offered(cx, op);
        let mut usual = [TypeId::I1, TypeId::I32, TypeId::FLOAT, TypeId::DOUBLE].into_iter();
        let sole = usual.find(|&ty| offered == Overloads::of_scalar(ty));
        let overload = sole.or(shown).unwrap_or(TypeId::VOID);
        let has_own_name = || {
            let mut name = Vec::with_capacity(cx.name_of(callee).len());
            op.write_callee_name(cx.module, overload, &mut name);
            cx.name_of(callee) == name
        };
        // Linking renames structs, so the names of these overloads do not count.
        let is_users_type = cx.is_struct(cx.behind_pointer(overload));
        let is_variadic = matches!(cx.module[cx.module[callee].header.ty], Type::Function { variadic: true, .. });
        let has_count = params.len() == op.params().len() + 1 && !is_variadic;
        Self {
            op,
            offered,
            overload: offered.allows(cx.module, overload).then_some(overload),
            has_name: is_users_type || has_own_name(),
            has_type: has_count && pairs().all(|(wanted, found)| is_type(cx, wanted, overload, found)),
        }
    }
}

fn is_type(cx: &Context, wanted: OpType, overload: TypeId, found: TypeId) -> bool {
    let module = cx.module;
    let has_shape = |element| match module[overload] {
        Type::Vector { len, .. } => module[found] == Type::Vector { element, len },
        _ => found == element,
    };
    match (wanted, wanted.scalar()) {
        (_, Some(scalar)) => found == scalar,
        (OpType::Overload, _) => found == overload,
        (OpType::Element, _) => found == module.types.scalar(overload),
        (OpType::ShapedI1, _) => has_shape(TypeId::I1),
        (OpType::ShapedI32, _) => has_shape(TypeId::I32),
        (OpType::FloatPointer, _) => module[found] == Type::Pointer { pointee: Some(TypeId::FLOAT), space: 0 },
        _ => {
            let wanted = wanted.as_struct(module, overload, !cx.has_minimum_precision());
            wanted.is_some_and(|wanted| wanted.name == cx.struct_name(found))
        }
    }
}

fn wanted_attributes(op: Op) -> String {
    op.memory().attribute().map_or("nounwind".to_owned(), |memory| format!("nounwind {memory}"))
}

fn has_memory_attribute(cx: &Context, call: llvm::Call) -> bool {
    let set = &cx.module[cx.module.attributes.get(call.attributes).function];
    set.iter().any(|attribute| matches!(attribute.kind(), Some(AttributeKind::ReadNone | AttributeKind::ReadOnly)))
}

fn attributes(cx: &Context, op: Op, callee: FunctionId, findings: &mut Findings) {
    let found = &cx.module[cx.module.attributes.get(cx.module[callee].attributes).function];
    let wanted = || op.memory().attribute().into_iter().chain([AttributeKind::NoUnwind]).map(Attribute::Flag);
    if found.len() != wanted().count() || !wanted().all(|attribute| found.contains(&attribute)) {
        findings.warn(OperationAttributes { wanted: wanted_attributes(op) }, callee);
    }
}

fn is_available(cx: &Context, site: Site, op: Op, findings: &mut Findings) -> bool {
    let stage = cx.stage_of(site.function);
    let model = cx.target.model;
    let is_available = model >= op.since().model() && op.stages_in_any_version().has(stage);
    if !is_available {
        findings.add(SmOpcode { operation: op.name(), stage: stage.name(), model: model.to_string() }, site);
    }
    is_available
}

/// The rules of operations that touch neither resources nor signatures.
pub(super) fn check(call: &Call, findings: &mut Findings) {
    let cx = call.cx;
    let site = call.site;
    let operation = call.op.name();
    let is_infinite = || call.float(0).is_some_and(f64::is_infinite);
    match call.op {
        Op::Asin if is_infinite() => findings.add(InstrNoIndefiniteAsin {}, site),
        Op::Acos if is_infinite() => findings.add(InstrNoIndefiniteAcos {}, site),
        Op::Log if is_infinite() => findings.add(InstrNoIndefiniteLog {}, site),
        Op::DerivCoarseX | Op::DerivCoarseY | Op::DerivFineX | Op::DerivFineY if is_infinite() => {
            findings.add(InstrNoIndefiniteDsxy {}, site);
        }
        Op::IsNaN | Op::IsInf | Op::IsFinite | Op::IsNormal
            if call.overload == TypeId::HALF && !cx.target.has_model(9) =>
        {
            findings.warn(HalfClass { operation }, site);
        }
        Op::ThreadId | Op::GroupId => launch(call, &[NodeLaunch::Broadcasting], findings),
        Op::ThreadIdInGroup | Op::FlattenedThreadIdInGroup => {
            launch(call, &[NodeLaunch::Broadcasting, NodeLaunch::Coalescing], findings);
        }
        Op::Barrier => barrier_mode(call, findings),
        op if op.is(Traits::BARRIER) => barrier_flags(call, findings),
        _ => {}
    }
    if call.op.is(Traits::GRADIENT) && Stages::GROUPS.has(cx.target.stage) && !cx.target.has_model(6) {
        findings.add(NeedsModel66 { operation }, site);
    }
}

fn launch(call: &Call, allowed: &[NodeLaunch], findings: &mut Findings) {
    if let Some(entry) = call.cx.entry(call.site.function)
        && entry.stage == Stage::Node
        && !allowed.contains(&entry.node.launch)
    {
        let operation = call.op.name();
        let launch = entry.node.launch.name();
        findings.add(InstrSVConflictingLaunchMode { operation, launch }, call.site);
    }
}

/// A function of a library may yet be called from a stage with groups.
fn may_have_group(stage: Stage) -> bool {
    (Stages::GROUPS | Stages::LIBRARY).has(stage)
}

fn barrier_mode(call: &Call, findings: &mut Findings) {
    let Some(mode) = call.literal(0, findings) else { return };
    let mode = BarrierMode::from_bits_retain(mode as u32);
    let stage = call.cx.stage_of(call.site.function);
    let uavs = BarrierMode::UAV_FENCE_GLOBAL | BarrierMode::UAV_FENCE_THREAD_GROUP;
    if !may_have_group(stage) {
        if mode != BarrierMode::UAV_FENCE_GLOBAL {
            findings.add(InstrBarrierModeForNonCS { stage: stage.name() }, call.site);
        }
    } else if mode.contains(uavs) {
        findings.add(InstrBarrierModeUselessUGroup {}, call.site);
    } else if !mode.intersects(uavs | BarrierMode::GROUP_SHARED_FENCE) {
        findings.add(InstrBarrierModeNoMemory {}, call.site);
    }
}

fn barrier_flags(call: &Call, findings: &mut Findings) {
    let mut semantics = BarrierSemantics::all();
    semantics.set(BarrierSemantics::REORDER_SCOPE, call.cx.target.has_model(9));
    let memory = (call.op == Op::BarrierByMemoryType).then_some((0, MemoryTypes::all().bits()));
    for (position, known) in memory.into_iter().chain([(1, semantics.bits())]) {
        match (call.constant(position), u64::from(known)) {
            (None, _) => findings.add(InstrBarrierNonConstantFlagArgument {}, call.site),
            (Some(found), known) if found & !known != 0 => {
                findings.add(InstrBarrierFlagInvalid { found, known }, call.site)
            }
            _ => {}
        }
    }
    let barrier = Barrier::of(call.cx.module, call.as_op_call());
    let stage = call.cx.stage_of(call.site.function);
    if barrier.needs_node && !(Stages::NODE | Stages::LIBRARY).has(stage) {
        findings.add(InstrBarrierRequiresNode {}, call.site);
    }
    if barrier.needs_group && !may_have_group(stage) {
        findings.add(InstrBarrierModeForNonCS { stage: stage.name() }, call.site);
    }
}
