//! What one function's own instructions and signatures need.
//!
//! Microsoft's validator compares flags for equality, so its oddities are part of the format. They are noted below.

use super::{Barrier, Handles, Needs};
use crate::dxil::{
    Entry, GROUP_SHARED_SPACE, Op, OpCall, Program, ResourceClass, SemanticKind, ShaderFlags, SignatureElement, Stages,
    Traits,
};
use crate::llvm::{BinaryOp, CastOp, ConstKind, FunctionId, Inst, InstKind, Module, Type, TypeId, Value};
use crate::target::{ShaderModel, Stage, Target, ValidatorVersion};

pub(super) struct Scanner<'a> {
    pub module: &'a Module,
    pub program: &'a Program,
    pub handles: Handles<'a>,
    /// The flags that every function has, whatever it does.
    pub common: ShaderFlags,
    /// Caller and callee, for every call of a definition.
    pub calls: Vec<(FunctionId, FunctionId)>,
    pub atomic64_uavs: Vec<usize>,
}

impl Scanner<'_> {
    pub(super) fn function(&mut self, function: FunctionId, entry: Option<&Entry>) -> Needs {
        let module = self.module;
        let mut needs = Needs { flags: self.common, ..Needs::NOTHING };
        for inst in module[function].insts.iter() {
            let inst = &module[inst];
            match (&inst.kind, OpCall::of(module, &inst.kind)) {
                (_, Some(call)) => self.operation(call, type_flags(module, inst), &mut needs),
                (InstKind::Call(call), None) => {
                    let callee = module.as_function(call.callee).filter(|&callee| !module[callee].is_declaration());
                    self.calls.extend(callee.map(|callee| (function, callee)));
                }
                (InstKind::ExtractElement { .. } | InstKind::InsertElement { .. }, _) => {}
                _ => needs.flags |= instruction_flags(module, inst),
            }
        }
        if let Some(entry) = entry {
            needs.flags |= entry_flags(entry, needs.flags, self.program.target);
        }
        needs.flags -= self.ignored_flags();
        needs
    }

    /// The flags that the program's versions don't have yet.
    fn ignored_flags(&self) -> ShaderFlags {
        let target = self.program.target;
        let mut ignored = ShaderFlags::empty();
        ignored.set(ShaderFlags::BARYCENTRICS, !target.has_validator(6));
        ignored.set(ShaderFlags::USES_DERIVATIVES | ShaderFlags::REQUIRES_GROUP, !target.has_validator(8));
        let is_mesh_pipeline = matches!(target.stage, Stage::Mesh | Stage::Amplification);
        ignored.set(ShaderFlags::DERIVATIVES_IN_MESH_AND_AMPLIFICATION, !target.has_validator(8) && !is_mesh_pipeline);
        ignored.set(ShaderFlags::SAMPLER_FEEDBACK, !target.has_validator(9));
        ignored.set(ShaderFlags::RESOURCES_MAY_NOT_ALIAS, !target.has_dxil(7) || self.program.resources_may_alias);
        ignored
    }

    fn operation(&mut self, call: OpCall, types: ShaderFlags, needs: &mut Needs) {
        needs.flags |= types | fixed_flags(call.op);
        let is_wide = types.contains(ShaderFlags::INT64);
        match call.op {
            Op::Fma if types.contains(ShaderFlags::DOUBLES) => needs.flags |= ShaderFlags::DOUBLE_EXTENSIONS,
            Op::BufferLoad | Op::TextureLoad => needs.flags |= self.load_flags(call),
            Op::AtomicBinOp | Op::AtomicCompareExchange if is_wide => needs.flags |= self.atomic64_flags(call),
            Op::SampleLevel | Op::SampleCmpLevelZero => needs.flags |= offset_flags(call, 6),
            Op::Sample | Op::SampleBias | Op::SampleGrad | Op::SampleCmp | Op::SampleCmpBias | Op::SampleCmpGrad => {
                needs.flags |= offset_flags(call, 6) | self.clamp_flags(call);
                // Each of these overwrites the flag, so the last in the function decides.
                let compares = matches!(call.op, Op::SampleCmpBias | Op::SampleCmpGrad);
                needs.flags.set(ShaderFlags::SAMPLE_CMP_GRADIENT_OR_BIAS, compares);
            }
            Op::CreateHandleFromHeap if call.constant(self.module, 1).is_some_and(|is_sampler| is_sampler != 0) => {
                needs.flags |= ShaderFlags::SAMPLER_HEAP_INDEXING;
            }
            Op::CreateHandleFromHeap => needs.flags |= ShaderFlags::RESOURCE_HEAP_INDEXING,
            Op::AnnotateHandle | Op::CreateHandle | Op::CreateHandleForLib => needs.flags |= self.handle_flags(call),
            _ => {}
        }
        needs.merge(self.placement(call, is_wide));
    }

    /// The models and stages in which a call may stand.
    fn placement(&self, call: OpCall, is_wide: bool) -> Needs {
        let op = call.op;
        let target = self.program.target;
        let is_library = self.program.is_library();
        let is_translated = is_library && op.is(Traits::LINKER_TRANSLATES);
        let model = if is_translated { ShaderModel::FIRST } else { op.since().model() };
        let mut needs = Needs { model, stages: op.stages_in_any_version(), ..Needs::NOTHING };
        match op {
            _ if op.is(Traits::GRADIENT) && model == ShaderModel::FIRST && !target.has_validator(8) => {
                needs.stages -= Stages::GROUPS - Stages::NODE;
            }
            _ if op.is(Traits::WAVE) && !target.has_validator(5) => needs.stages = Stages::all(),
            _ if op.is(Traits::BARRIER) => return self.barrier(call, needs),
            _ if !target.has_validator(5) => {}
            Op::AtomicBinOp | Op::AtomicCompareExchange if is_wide => needs.model = ShaderModel::new(6, 6),
            Op::AnnotateHandle | Op::CreateHandleFromBinding if target.validator == ValidatorVersion::new(1, 6) => {
                needs.model = op.since().model();
            }
            _ => {}
        }
        needs
    }

    fn barrier(&self, call: OpCall, mut needs: Needs) -> Needs {
        let barrier = Barrier::of(self.module, call);
        needs.flags.set(ShaderFlags::REQUIRES_GROUP, barrier.needs_group);
        if !self.program.target.has_validator(5) {
            return needs;
        }
        if !barrier.has_legacy_form {
            needs.model = call.op.since().model();
        }
        if barrier.reorders && self.program.target.has_validator(9) {
            needs.model = ShaderModel::new(6, 9);
            needs.stages &= Stages::LIBRARY | Stages::RAY_GENERATION;
        } else if barrier.needs_node {
            needs.stages &= Stages::LIBRARY | Stages::NODE;
        } else if barrier.needs_group {
            needs.stages &= Stages::LIBRARY | Stages::GROUPS;
        }
        needs
    }

    fn load_flags(&self, call: OpCall) -> ShaderFlags {
        let mut flags = if call.op == Op::TextureLoad { offset_flags(call, 5) } else { ShaderFlags::empty() };
        let handle = call.arguments.first().map(|&handle| self.handles.resolve(handle)).unwrap_or_default();
        if let Some(ty) = handle.visible_uav() {
            let counts_any_load = !self.program.target.has_validator(1);
            flags.set(ShaderFlags::UAV_LOAD_ADDITIONAL_FORMATS, counts_any_load || ty.components > 1);
        }
        flags
    }

    fn atomic64_flags(&mut self, call: OpCall) -> ShaderFlags {
        let handle = call.arguments.first().map(|&handle| self.handles.resolve(handle)).unwrap_or_default();
        let mut flags = ShaderFlags::empty();
        flags.set(ShaderFlags::ATOMIC64_ON_TYPED_RESOURCE, handle.visible_uav().is_some_and(|ty| ty.kind.is_typed()));
        match handle.resource {
            Some((ResourceClass::Uav, position))
                if handle.is_annotated && !handle.is_annotated_twice && !handle.is_indexed_variable =>
            {
                self.atomic64_uavs.push(position);
            }
            _ => flags |= ShaderFlags::ATOMIC64_ON_HEAP_RESOURCE,
        }
        flags
    }

    fn clamp_flags(&self, call: OpCall) -> ShaderFlags {
        const NEGATIVE_ZERO: u64 = 1 << 31;
        let is_absent = |kind| matches!(kind, ConstKind::Undef | ConstKind::Float(0 | NEGATIVE_ZERO));
        match call.arguments.last() {
            Some(&Value::Const(clamp)) if is_absent(self.module[clamp].kind) => ShaderFlags::empty(),
            _ if self.program.target.has_validator(8) => ShaderFlags::TILED_RESOURCES,
            _ => ShaderFlags::empty(),
        }
    }

    fn handle_flags(&self, call: OpCall) -> ShaderFlags {
        let mut flags = ShaderFlags::empty();
        if let Some(ty) = self.handles.resolve_call(Some(call)).visible_uav() {
            flags = ShaderFlags::RESOURCES_MAY_NOT_ALIAS;
            let is_multisampled = ty.kind.is_multisampled() && self.program.target.has_validator(8);
            flags.set(ShaderFlags::WRITEABLE_MSAA_TEXTURES, is_multisampled);
        }
        flags
    }
}

/// The flags that an operation sets whatever its arguments.
fn fixed_flags(op: Op) -> ShaderFlags {
    match op {
        Op::CheckAccessFullyMapped => ShaderFlags::TILED_RESOURCES,
        Op::Msad => ShaderFlags::MSAD,
        Op::InnerCoverage => ShaderFlags::INNER_COVERAGE,
        Op::ViewID => ShaderFlags::VIEW_ID,
        Op::AllocateRayQuery | Op::AllocateRayQuery2 | Op::GeometryIndex => ShaderFlags::RAYTRACING_TIER_1_1,
        Op::AttributeAtVertex => ShaderFlags::BARYCENTRICS,
        Op::TextureStoreSample => ShaderFlags::WRITEABLE_MSAA_TEXTURES | ShaderFlags::ADVANCED_TEXTURE_OPS,
        Op::SampleCmpLevel | Op::TextureGatherRaw => ShaderFlags::ADVANCED_TEXTURE_OPS,
        Op::StartVertexLocation | Op::StartInstanceLocation => ShaderFlags::EXTENDED_COMMAND_INFO,
        _ if op.is(Traits::WAVE) => ShaderFlags::WAVE_OPS,
        _ if op.is(Traits::FEEDBACK) => ShaderFlags::SAMPLER_FEEDBACK,
        _ if op.is(Traits::GRADIENT) => ShaderFlags::USES_DERIVATIVES,
        _ => ShaderFlags::empty(),
    }
}

/// Looks at the three texel offsets that start at argument `first`.
fn offset_flags(call: OpCall, first: usize) -> ShaderFlags {
    // Microsoft's validator passes over a load's second offset.
    let step = if call.op == Op::TextureLoad { 2 } else { 1 };
    let varies =
        call.arguments.iter().skip(first).take(3).step_by(step).any(|offset| !matches!(offset, Value::Const(_)));
    if varies { ShaderFlags::ADVANCED_TEXTURE_OPS } else { ShaderFlags::empty() }
}

/// The flags for the types of an instruction's result and operands.
#[inline(always)]
fn type_flags(module: &Module, inst: &Inst) -> ShaderFlags {
    let of_type =
        |ty| if ty == TypeId::I32 || ty == TypeId::FLOAT { ShaderFlags::empty() } else { flags_of(module, ty) };
    let mut flags = of_type(inst.ty);
    match inst.kind {
        // No operand of these has a flag that the result lacks.
        InstKind::Binary { .. } | InstKind::Phi(_) | InstKind::Select { .. } | InstKind::ExtractValue { .. } => {}
        InstKind::Call(call) => {
            module[call.arguments].iter().for_each(|&value| flags |= of_type(module.type_of(value)))
        }
        _ => module.for_each_operand(&inst.kind, |operand| flags |= of_type(module.type_of(operand))),
    }
    flags
}

fn flags_of(module: &Module, ty: TypeId) -> ShaderFlags {
    match ty {
        TypeId::DOUBLE => ShaderFlags::DOUBLES,
        TypeId::I64 => ShaderFlags::INT64,
        TypeId::HALF | TypeId::I16 => ShaderFlags::LOW_PRECISION,
        _ if matches!(module[ty], Type::Pointer { space: GROUP_SHARED_SPACE, .. }) => ShaderFlags::REQUIRES_GROUP,
        _ => ShaderFlags::empty(),
    }
}

fn instruction_flags(module: &Module, inst: &Inst) -> ShaderFlags {
    let types = type_flags(module, inst);
    match inst.kind {
        InstKind::Binary { op: BinaryOp::FDiv, .. }
        | InstKind::Cast { op: CastOp::UiToFp | CastOp::SiToFp | CastOp::FpToUi | CastOp::FpToSi, .. }
            if types.contains(ShaderFlags::DOUBLES) =>
        {
            types | ShaderFlags::DOUBLE_EXTENSIONS
        }
        InstKind::AtomicRmw { .. } | InstKind::CmpXchg { .. } if types.contains(ShaderFlags::INT64) => {
            types | ShaderFlags::ATOMIC64_ON_GROUP_SHARED
        }
        _ => types,
    }
}

/// The flags that follow from an entry point's stage and signatures.
fn entry_flags(entry: &Entry, of_code: ShaderFlags, target: Target) -> ShaderFlags {
    use SemanticKind::*;
    let has = |elements: &[SignatureElement], kind| elements.iter().any(|element| element.kind == kind);
    let has_layer = |elements| has(elements, ViewportArrayIndex) || has(elements, RenderTargetArrayIndex);
    let input = &entry.signatures.input[..];
    let output = &entry.signatures.output[..];
    let stage = entry.stage;
    let tessellates = matches!(stage, Stage::Hull | Stage::Domain);
    let takes_layer = (stage == Stage::Geometry || tessellates && target.has_validator(4)) && has_layer(input);
    let gives_layer = (stage == Stage::Vertex || tessellates) && has_layer(output);
    let is_mesh_pipeline = matches!(stage, Stage::Mesh | Stage::Amplification);
    let conditions = [
        (ShaderFlags::VIEWPORT_AND_RT_ARRAY_INDEX, takes_layer || gives_layer),
        (ShaderFlags::SHADING_RATE, has(input, ShadingRate) || has(output, ShadingRate)),
        (ShaderFlags::BARYCENTRICS, has(input, Barycentrics)),
        (ShaderFlags::STENCIL_REF, stage == Stage::Pixel && has(output, StencilRef)),
        (ShaderFlags::INNER_COVERAGE, stage == Stage::Pixel && has(output, InnerCoverage)),
        (
            ShaderFlags::DERIVATIVES_IN_MESH_AND_AMPLIFICATION,
            is_mesh_pipeline && of_code.contains(ShaderFlags::USES_DERIVATIVES),
        ),
    ];
    conditions.into_iter().filter(|condition| condition.1).map(|condition| condition.0).collect()
}
