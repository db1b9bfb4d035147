//! Operations on textures and buffers: the class and kind that each takes, and its coordinates, offsets and masks.

use std::ops::Range;

use hashbrown::{HashMap, HashSet};

use super::context::Site;
use super::findings::Findings;
use super::handles;
use super::operations::Call;
use super::table::*;
use crate::diagnostic::table::{OverstatedAlignment, PastStride};
use crate::dxil::TextureOperand::{Bias, Coordinates, Level, Offsets, Values};
use crate::dxil::limits::{BIAS, TEXEL_OFFSETS};
use crate::dxil::{ComponentType, Op, OpType, ResourceClass, ResourceKind, ResourceType, SamplerKind};
use crate::llvm::{InstId, InstKind, TypeId};

/// The field of a result that holds the status.
const STATUS: u32 = 4;

/// What earlier calls have shown.
#[derive(Default)]
pub(super) struct ResourceAccesses {
    /// For a UAV's position, whether its counter is raised.
    counters: HashMap<usize, bool>,
    /// The users of dimensions that were checked, with the kind that they were checked for.
    dimension_users: HashSet<(InstId, ResourceKind)>,
}

impl ResourceAccesses {
    /// The call's handles must be known to show their resources.
    pub(super) fn check(&mut self, call: &Call, findings: &mut Findings) {
        if call.op == Op::CheckAccessFullyMapped {
            return status(call, findings);
        }
        let takes_handle = call.op.params().first().is_some_and(|param| param.ty == OpType::Handle);
        let Some((ty, handle)) = takes_handle.then(|| handles::resolve(call.cx, call.argument(0))).flatten() else {
            return;
        };
        match call.op {
            Op::Sample | Op::SampleBias | Op::SampleLevel | Op::SampleGrad => sample(call, ty, false, findings),
            Op::SampleCmp | Op::SampleCmpBias | Op::SampleCmpLevel | Op::SampleCmpLevelZero | Op::SampleCmpGrad => {
                sample(call, ty, true, findings);
            }
            Op::TextureGather | Op::TextureGatherCmp => gather(call, ty, findings),
            Op::CalculateLOD => level_of_detail(call, ty, findings),
            Op::TextureLoad => texture_load(call, ty, findings),
            Op::TextureStore => texture_store(call, ty, findings),
            Op::BufferLoad | Op::RawBufferLoad | Op::RawBufferVectorLoad => {
                readable(call, ty, findings);
                buffer(call, ty, findings);
            }
            Op::BufferStore | Op::RawBufferStore | Op::RawBufferVectorStore => buffer_store(call, ty, findings),
            Op::CBufferLoad => constant_buffer(call, ty, 1, findings),
            Op::CBufferLoadLegacy => constant_buffer(call, ty, 16, findings),
            Op::GetDimensions => self.dimensions(call, ty.kind, findings),
            Op::BufferUpdateCounter => {
                let position = handle.resource.filter(|_| !handle.is_annotated && !call.cx.is_library());
                self.counter(call, ty, position.map(|(_, position)| position), findings);
            }
            Op::AtomicBinOp | Op::AtomicCompareExchange => atomic(call, ty, findings),
            Op::TraceRay | Op::HitObject_TraceRay => trace_ray(call, ty.kind, findings),
            _ => {}
        }
    }

    fn counter(&mut self, call: &Call, ty: ResourceType, position: Option<usize>, findings: &mut Findings) {
        if ty.class != ResourceClass::Uav {
            findings.add(InstrBufferUpdateCounterOnUAV {}, call.site);
        }
        if ty.kind != ResourceKind::StructuredBuffer {
            findings.add(SmCounterOnlyOnStructBuf {}, call.site);
        }
        if !ty.has_counter {
            findings.add(InstrBufferUpdateCounterOnResHasCounter {}, call.site);
        }
        if let (Some(step), Some(position)) = (call.literal(1, findings), position)
            && *self.counters.entry(position).or_insert(step == 1) != (step == 1)
        {
            findings.add(InstrOnlyOneAllocConsume {}, call.site);
        }
    }

    fn dimensions(&mut self, call: &Call, kind: ResourceKind, findings: &mut Findings) {
        let cx = call.cx;
        let is_buffer = is_buffer(kind);
        if !is_buffer && !kind.is_texture() {
            return findings.add(InstrResourceKindForGetDim { kind: kind.name() }, call.site);
        }
        if is_buffer && call.is_given(1) {
            findings.add(InstrMipLevelForGetDimension {}, call.site);
        }
        let extents = if is_buffer { 1 } else { kind.coordinates() - usize::from(kind.is_cube()) };
        let mut pending: Vec<_> = cx.users(call.site.inst).collect();
        while let Some(inst) = pending.pop() {
            let site = Site { inst, ..call.site };
            match cx.module[inst].kind {
                InstKind::Phi(_) if self.dimension_users.insert((inst, kind)) => pending.extend(cx.users(inst)),
                InstKind::Phi(_) => {}
                InstKind::ExtractValue { indices, .. } => match cx.module[indices].first().copied().unwrap_or(0) {
                    index if index > STATUS => findings.add(InstrDxilStructUserOutOfBound { index }, site),
                    index if (index as usize) < extents || (index == 3 && !is_buffer) => {}
                    index => findings.add(InstrUndefResultForGetDimension { kind: kind.name(), index }, site),
                },
                _ => findings.add(InstrDxilStructUser { ty: cx.spell(cx.module[call.site.inst].ty) }, site),
            }
        }
    }
}

fn is_buffer(kind: ResourceKind) -> bool {
    kind.is_raw_or_structured() || matches!(kind, ResourceKind::TypedBuffer | ResourceKind::TBuffer)
}

fn can_be_sampled(kind: ResourceKind) -> bool {
    kind.is_texture() && !kind.is_multisampled()
}

/// Whether the second argument is a comparison sampler; `None` if it is no sampler.
fn compares(call: &Call) -> Option<bool> {
    let (sampler, _) = handles::resolve(call.cx, call.argument(1))?;
    (sampler.class == ResourceClass::Sampler).then_some(sampler.sampler == SamplerKind::Comparison)
}

fn sampler(call: &Call, is_comparison: bool, findings: &mut Findings) {
    match compares(call) {
        found if found == Some(is_comparison) => {}
        _ if is_comparison => findings.add(InstrSamplerModeForSampleC {}, call.site),
        _ => findings.add(InstrSamplerModeForSample {}, call.site),
    }
}

fn sampled_class(call: &Call, ty: ResourceType, findings: &mut Findings) {
    if ty.class != ResourceClass::Srv {
        findings.add(InstrResourceClassForSamplerGather {}, call.site);
    }
}

fn sample(call: &Call, ty: ResourceType, is_comparison: bool, findings: &mut Findings) {
    sampler(call, is_comparison, findings);
    sampled_class(call, ty, findings);
    sampled_components(call, ty.element, is_comparison, findings);
    bias(call, findings);
    let kind = ty.kind.name();
    if is_comparison && (!can_be_sampled(ty.kind) || ty.kind == ResourceKind::Texture3D) {
        findings.add(InstrResourceKindForSampleC { kind }, call.site);
    } else if !can_be_sampled(ty.kind) {
        findings.add(InstrResourceKindForSample { kind }, call.site);
    } else {
        coordinates(call, kind, ty.kind.coordinates(), findings);
        offsets(call, ty.kind, findings);
        small_offsets(call, findings);
    }
}

fn sampled_components(call: &Call, element: ComponentType, is_comparison: bool, findings: &mut Findings) {
    use ComponentType::{I16, I32, U16, U32};
    let is_float = element.is_float() && !element.is_64_bit();
    let is_integer = matches!(element, I16 | U16 | I32 | U32) && !is_comparison && call.cx.target.has_model(7);
    if !is_float && !is_integer {
        findings.add(InstrSampleCompType {}, call.site);
    }
}

fn bias(call: &Call, findings: &mut Findings) {
    let is_outside = |bias: &f64| !BIAS.contains(&(*bias as f32)) && !bias.is_nan();
    if let Some(found) = call.op.places(Bias).find_map(|position| call.float(position)).filter(is_outside) {
        findings.add(InstrImmBiasForSampleB { found }, call.site);
    }
}

fn coordinates(call: &Call, kind: &'static str, wanted: usize, findings: &mut Findings) {
    let positions = call.op.places(Coordinates);
    if positions.clone().take(wanted).any(|position| !call.is_given(position)) {
        findings.add(InstrResourceCoordinateMiss { kind, wanted }, call.site);
    }
    if positions.skip(wanted).any(|position| call.is_given(position)) {
        findings.add(InstrResourceCoordinateTooMany { kind, wanted }, call.site);
    }
}

/// The first offset says whether there are any. Only a gather is refused one on a cube.
fn offsets(call: &Call, kind: ResourceKind, findings: &mut Findings) {
    let positions = call.op.places(Offsets);
    let wanted = kind.offsets();
    let kind = kind.name();
    if call.is_given(positions.start) && positions.clone().take(wanted).any(|position| !call.is_given(position)) {
        findings.add(InstrResourceOffsetMiss { kind, wanted }, call.site);
    }
    let is_gather = matches!(call.op, Op::TextureGather | Op::TextureGatherCmp);
    if positions.skip(wanted.max(usize::from(!is_gather))).any(|position| call.is_given(position)) {
        findings.add(InstrResourceOffsetTooMany { kind, wanted }, call.site);
    }
}

fn small_offsets(call: &Call, findings: &mut Findings) {
    let mut positions = call.op.places(Offsets);
    let is_large = |position| {
        call.is_given(position)
            && call.cx.signed(call.argument(position)).is_none_or(|offset| !TEXEL_OFFSETS.contains(&offset))
    };
    if !call.cx.target.has_model(7) && call.is_given(positions.start) && positions.any(is_large) {
        findings.add(InstrTextureOffset {}, call.site);
    }
}

fn gather(call: &Call, ty: ResourceType, findings: &mut Findings) {
    sampler(call, call.op == Op::TextureGatherCmp, findings);
    sampled_class(call, ty, findings);
    coordinates(call, ty.kind.name(), ty.kind.coordinates(), findings);
    if ty.kind.is_cube() || matches!(ty.kind, ResourceKind::Texture2D | ResourceKind::Texture2DArray) {
        offsets(call, ty.kind, findings);
    } else {
        findings.add(InstrResourceKindForGather { kind: ty.kind.name() }, call.site);
    }
}

fn level_of_detail(call: &Call, ty: ResourceType, findings: &mut Findings) {
    if compares(call).is_none_or(|compares| compares && !call.cx.target.has_model(8)) {
        findings.add(InstrSamplerModeForLOD {}, call.site);
    }
    sampled_class(call, ty, findings);
    if can_be_sampled(ty.kind) {
        coordinates(call, ty.kind.name(), ty.kind.gradients(), findings);
    } else {
        findings.add(InstrResourceKindForCalcLOD { kind: ty.kind.name() }, call.site);
    }
}

fn readable(call: &Call, ty: ResourceType, findings: &mut Findings) {
    if !matches!(ty.class, ResourceClass::Srv | ResourceClass::Uav) {
        findings.add(InstrResourceClassForLoad {}, call.site);
    }
}

fn writable(call: &Call, ty: ResourceType, findings: &mut Findings) {
    if ty.class != ResourceClass::Uav {
        findings.add(InstrResourceClassForUAVStore {}, call.site);
    }
}

fn texture_load(call: &Call, ty: ResourceType, findings: &mut Findings) {
    let has_level = call.is_given(call.op.places(Level).start);
    let is_uav = ty.class == ResourceClass::Uav;
    readable(call, ty, findings);
    if is_uav && call.op.places(Offsets).any(|position| call.is_given(position)) {
        findings.add(InstrOffsetOnUAVLoad {}, call.site);
    }
    if is_uav && has_level && !ty.kind.is_multisampled() {
        findings.add(InstrMipOnUAVLoad {}, call.site);
    }
    if !has_level && ty.kind.is_multisampled() {
        findings.add(InstrSampleIndexForLoad2DMS {}, call.site);
    }
    if !ty.kind.is_texture() || ty.kind.is_cube() {
        return findings.add(InstrResourceKindForTextureLoad { kind: ty.kind.name() }, call.site);
    }
    offsets(call, ty.kind, findings);
    small_offsets(call, findings);
}

fn texture_store(call: &Call, ty: ResourceType, findings: &mut Findings) {
    writable(call, ty, findings);
    write_mask(call, call.op.places(Values), true, findings);
    if !ty.kind.is_texture() || ty.kind.is_cube() {
        findings.add(InstrResourceKindForTextureStore { kind: ty.kind.name() }, call.site);
    }
}

fn buffer_store(call: &Call, ty: ResourceType, findings: &mut Findings) {
    writable(call, ty, findings);
    if call.op != Op::RawBufferVectorStore {
        let is_typed = call.op == Op::BufferStore && is_buffer(ty.kind) && !ty.kind.is_raw_or_structured();
        write_mask(call, call.op.places(Values), is_typed, findings);
    }
    buffer(call, ty, findings);
}

/// The mask follows the values.
fn write_mask(call: &Call, positions: Range<usize>, is_typed: bool, findings: &mut Findings) {
    let Some(mask) = call.literal(positions.end, findings) else { return };
    let values = positions.rev().fold(0, |bits, position| bits << 1 | u64::from(call.is_given(position)));
    if is_typed && mask != 0xF {
        findings.add(InstrWriteMaskForTypedUAVStore { mask }, call.site);
    }
    if !matches!(mask, 0x1 | 0x3 | 0x7 | 0xF) {
        findings.add(InstrWriteMaskGapForUAV { mask }, call.site);
    }
    if mask & !values != 0 {
        findings.add(InstrUndefinedValueForUAVStore {}, call.site);
    } else if mask != values {
        findings.add(InstrWriteMaskMatchValueForUAVStore { mask, values }, call.site);
    }
}

fn buffer(call: &Call, ty: ResourceType, findings: &mut Findings) {
    let is_raw_operation = !matches!(call.op, Op::BufferLoad | Op::BufferStore);
    if is_raw_operation {
        raw_access(call, findings);
    }
    match (ty.kind, call.constant(2)) {
        (ResourceKind::StructuredBuffer, Some(offset)) if offset >= ty.stride.into() => {
            findings.warn(PastStride { offset, stride: ty.stride }, call.site);
        }
        (ResourceKind::StructuredBuffer, _) if call.is_given(2) => {}
        (ResourceKind::StructuredBuffer, _) => findings.add(InstrCoordinateCountForStructBuf {}, call.site),
        (kind, _) if !is_buffer(kind) || (is_raw_operation && kind != ResourceKind::RawBuffer) => {
            findings.add(InstrResourceKindForBufferLoadStore { kind: kind.name() }, call.site);
        }
        _ if call.is_given(2) => findings.add(InstrCoordinateCountForRawTypedBuf {}, call.site),
        _ => {}
    }
}

/// The alignment is the last argument.
fn raw_access(call: &Call, findings: &mut Findings) {
    if !call.cx.target.has_model(3) && call.cx.size(call.overload) > 4 {
        findings.add(Sm64bitRawBufferLoadStore {}, call.site);
    }
    match call.constant(call.arguments.len() - 1) {
        None => findings.add(VariableAlignment {}, call.site),
        Some(alignment @ 9..) if !call.cx.target.has_model(9) => {
            findings.warn(OverstatedAlignment { alignment }, call.site)
        }
        Some(_) => {}
    }
}

/// Microsoft's validator looks only at loads with a constant offset, which it takes as a signed word.
fn constant_buffer(call: &Call, ty: ResourceType, unit: u32, findings: &mut Findings) {
    let offset = call.constant(1).map(|index| index * u64::from(unit));
    let size = ty.size;
    match (ty.class, offset) {
        (ResourceClass::CBuffer, Some(offset)) if size as i32 > 0 && offset as i32 >= size as i32 => {
            findings.add(InstrCBufferOutOfBound { offset, size }, call.site);
        }
        (ResourceClass::CBuffer, Some(offset)) if size > 0 && offset >= size.into() => {
            findings.overlooked(InstrCBufferOutOfBound { offset, size }, call.site);
        }
        (ResourceClass::CBuffer, _) => {}
        (_, Some(_)) => findings.add(InstrCBufferClassForCBufferHandle {}, call.site),
        (_, None) => findings.overlooked(InstrCBufferClassForCBufferHandle {}, call.site),
    }
}

fn atomic(call: &Call, ty: ResourceType, findings: &mut Findings) {
    if call.overload == TypeId::I64 && !call.cx.target.has_model(6) {
        findings.add(WideAtomic {}, call.site);
    }
    if ty.class != ResourceClass::Uav {
        findings.add(InstrAtomicIntrinNonUAV {}, call.site);
    }
}

fn trace_ray(call: &Call, kind: ResourceKind, findings: &mut Findings) {
    let row = InstrResourceKindForTraceRay { kind: kind.name() };
    match kind {
        ResourceKind::RTAccelerationStructure => {}
        _ if call.cx.target.has_validator(9) => findings.add(row, call.site),
        _ => findings.overlooked(row, call.site),
    }
}

fn status(call: &Call, findings: &mut Findings) {
    let cx = call.cx;
    let module = call.cx.module;
    let is_status = match cx.definition(call.argument(0)) {
        Some(InstKind::ExtractValue { aggregate, indices }) => {
            let ty = module.type_of(aggregate);
            let last = module.types.fields(ty).map_or(0, |fields| fields.len().saturating_sub(1) as u32);
            cx.struct_name(ty).starts_with(b"dx.types.ResRet.") && module[indices] == [last]
        }
        _ => false,
    };
    if !is_status {
        findings.add(InstrCheckAccessFullyMapped {}, call.site);
    }
}
