//! Counts a module's instructions by kind, as `!dx.counters` records them and `D3D12_SHADER_DESC` shows them.

use super::handle::pointer_base;
use crate::codes::codes;
use crate::dxil::{Op, OpCall, is_group_shared};
use crate::llvm::{BinaryOp, CastOp, ConstKind, GlobalId, InstKind, Module, Predicate, Type, TypeId, Value};

codes! {
    /// The codes mean nothing outside this table. A static array is a thread's own, and one in TGSM is its group's.
    pub(crate) enum Counter {
        LocalArrayBytes = 0, "array_local_bytes";
        LocalArrayAccesses = 1, "array_local_ldst";
        StaticArrayBytes = 2, "array_static_bytes";
        StaticArrayAccesses = 3, "array_static_ldst";
        SharedArrayBytes = 4, "array_tgsm_bytes";
        SharedArrayAccesses = 5, "array_tgsm_ldst";
        Atomics = 6, "atomic";
        Barriers = 7, "barrier";
        Branches = 8, "branches";
        Floats = 9, "floats";
        Cuts = 10, "gs_cut";
        Emits = 11, "gs_emit";
        Instructions = 12, "insts";
        Signed = 13, "ints";
        InputLoads = 14, "sig_ld";
        OutputStores = 15, "sig_st";
        BiasedSamples = 16, "tex_bias";
        Comparisons = 17, "tex_cmp";
        GradientSamples = 18, "tex_grad";
        ResourceLoads = 19, "tex_load";
        Samples = 20, "tex_norm";
        ResourceStores = 21, "tex_store";
        Unsigned = 22, "uints";
    }
}

/// Those that are not 0.
pub(crate) fn count_instructions(module: &Module) -> impl Iterator<Item = (Counter, u32)> + use<> {
    let mut counts = [0u32; Counter::ALL.len()];
    let mut add = |counter: Counter, count| counts[counter as usize] = counts[counter as usize].saturating_add(count);
    add(Counter::Instructions, module.insts.len() as u32);
    for (id, global) in module.globals.iter() {
        if let Some(array) = global_array(module, id) {
            add(array.bytes, array_bytes(module, global.header.ty));
        }
    }
    for inst in module.insts.items() {
        match (&inst.kind, OpCall::of(module, &inst.kind).map(|call| call.op)) {
            (_, Some(Op::EmitThenCutStream)) => {
                [Counter::Emits, Counter::Cuts].into_iter().for_each(|both| add(both, 1))
            }
            (_, Some(op)) => of_operation(op).into_iter().for_each(|counter| add(counter, 1)),
            (&InstKind::Alloca { allocated, .. }, _) => add(Counter::LocalArrayBytes, array_bytes(module, allocated)),
            (kind, _) => of_instruction(module, kind).into_iter().for_each(|counter| add(counter, 1)),
        }
    }
    Counter::ALL.iter().copied().zip(counts).filter(|&(_, count)| count > 0)
}

fn of_operation(op: Op) -> Option<Counter> {
    use Op::*;
    let is_among = |first, last| (first..=last).contains(&op);
    Some(match op {
        LoadInput | LoadOutputControlPoint | LoadPatchConstant => Counter::InputLoads,
        StoreOutput | StorePatchConstant | StoreVertexOutput | StorePrimitiveOutput => Counter::OutputStores,
        FMax | FMin | Fma | Dot2 | Dot3 | Dot4 | Dot2AddHalf => Counter::Floats,
        IMax | IMin | IMul | IMad | Ibfe | Dot4AddI8Packed => Counter::Signed,
        UMax | UMin | UMul | UDiv | UAddc | USubb | UMad | Msad | Ubfe | Bfi | Dot4AddU8Packed => Counter::Unsigned,
        Sample | SampleLevel | TextureGather | TextureGatherRaw => Counter::Samples,
        SampleBias => Counter::BiasedSamples,
        SampleGrad => Counter::GradientSamples,
        SampleCmp | SampleCmpLevel | SampleCmpLevelZero | TextureGatherCmp => Counter::Comparisons,
        TextureLoad | BufferLoad | RawBufferLoad | RawBufferVectorLoad => Counter::ResourceLoads,
        TextureStore | TextureStoreSample | BufferStore | RawBufferStore | RawBufferVectorStore => {
            Counter::ResourceStores
        }
        AtomicBinOp | AtomicCompareExchange | BufferUpdateCounter => Counter::Atomics,
        Barrier => Counter::Barriers,
        EmitStream => Counter::Emits,
        CutStream => Counter::Cuts,
        _ if is_among(FAbs, Round_z) => Counter::Floats,
        _ if is_among(Bfrev, FirstbitSHi) => Counter::Unsigned,
        _ if is_among(WriteSamplerFeedback, WriteSamplerFeedbackGrad) => Counter::ResourceStores,
        _ => return None,
    })
}

fn of_instruction(module: &Module, kind: &InstKind) -> Option<Counter> {
    use BinaryOp::{AShr, Add, Mul, SDiv, SRem, Sub};
    Some(match *kind {
        InstKind::Binary { op, .. } if op.is_float() => Counter::Floats,
        InstKind::Binary { op: Add | Sub | Mul | SDiv | SRem | AShr, .. }
        | InstKind::Cast { op: CastOp::Trunc | CastOp::SExt, .. }
        | InstKind::Compare { predicate: Predicate::Int(_), .. } => Counter::Signed,
        InstKind::Binary { .. } | InstKind::Cast { op: CastOp::ZExt, .. } => Counter::Unsigned,
        InstKind::Cast { op, .. } if (CastOp::FpToUi..=CastOp::FpExt).contains(&op) => Counter::Floats,
        InstKind::Compare { .. } => Counter::Floats,
        InstKind::AtomicRmw { .. } | InstKind::CmpXchg { .. } => Counter::Atomics,
        InstKind::Branch { .. } => Counter::Branches,
        InstKind::Load { pointer, .. } | InstKind::Store { pointer, .. } => return of_access(module, pointer),
        _ => return None,
    })
}

/// Only the elements of arrays count.
fn of_access(module: &Module, pointer: Value) -> Option<Counter> {
    match pointer_base(module, pointer)? {
        Value::Inst(inst) => {
            let InstKind::Alloca { allocated, .. } = module[inst].kind else { return None };
            matches!(module[allocated], Type::Array { .. }).then_some(Counter::LocalArrayAccesses)
        }
        Value::Const(address) => {
            let ConstKind::Global(global) = module[address].kind else { return None };
            Some(global_array(module, global)?.accesses)
        }
        _ => None,
    }
}

struct ArrayCounters {
    bytes: Counter,
    accesses: Counter,
}

/// `None` for a constant, and for a variable that is no array.
fn global_array(module: &Module, id: GlobalId) -> Option<ArrayCounters> {
    let is_variable_array = !module[id].is_constant && matches!(module[module[id].header.ty], Type::Array { .. });
    is_variable_array.then(|| match is_group_shared(module, id) {
        true => ArrayCounters { bytes: Counter::SharedArrayBytes, accesses: Counter::SharedArrayAccesses },
        false => ArrayCounters { bytes: Counter::StaticArrayBytes, accesses: Counter::StaticArrayAccesses },
    })
}

/// The compiler's arrays hold scalars.
fn array_bytes(module: &Module, ty: TypeId) -> u32 {
    let Type::Array { element, len } = module[ty] else { return 0 };
    let bytes = match element {
        TypeId::I16 | TypeId::HALF => 2,
        TypeId::I64 | TypeId::DOUBLE => 8,
        _ => 4,
    };
    len.saturating_mul(bytes).try_into().unwrap_or(u32::MAX)
}
