//! What follows from a module's code: its shader flags, and the models and stages that each function needs.
//!
//! One pass over the instructions, then a worklist over the calls, which visits each a bounded number of times.

mod barrier;
mod counters;
mod function;
mod handle;
mod reads;
mod usage;
mod view_id;

pub(crate) use barrier::Barrier;
pub(crate) use counters::count_instructions;
pub(crate) use handle::*;
pub(crate) use reads::Reads;
pub(crate) use usage::*;
pub(crate) use view_id::{view_id_state, view_id_state_at_most};

use self::function::Scanner;
use super::{Entry, Program, ResourceClass, ShaderFlags, Stages};
use crate::arena::Arena;
use crate::llvm::{FunctionId, Module};
use crate::target::{DxilVersion, ShaderModel, Stage};

/// How many UAVs every device has.
const FEW_UAVS: u64 = 8;

/// The model that brought each flag, as N of 6.N. Native 16-bit types, of 6.2, are two flags together.
const FLAG_MODELS: [(ShaderFlags, u32); 14] = [
    (ShaderFlags::VIEW_ID, 1),
    (ShaderFlags::BARYCENTRICS, 1),
    (ShaderFlags::LOW_PRECISION.union(ShaderFlags::NATIVE_LOW_PRECISION), 2),
    (ShaderFlags::SHADING_RATE, 4),
    (ShaderFlags::RAYTRACING_TIER_1_1, 5),
    (ShaderFlags::SAMPLER_FEEDBACK, 5),
    (ShaderFlags::ATOMIC64_ON_TYPED_RESOURCE, 6),
    (ShaderFlags::ATOMIC64_ON_GROUP_SHARED, 6),
    (ShaderFlags::ATOMIC64_ON_HEAP_RESOURCE, 6),
    (ShaderFlags::RESOURCE_HEAP_INDEXING, 6),
    (ShaderFlags::SAMPLER_HEAP_INDEXING, 6),
    (ShaderFlags::ADVANCED_TEXTURE_OPS, 7),
    (ShaderFlags::WRITEABLE_MSAA_TEXTURES, 7),
    (ShaderFlags::SAMPLE_CMP_GRADIENT_OR_BIAS, 8),
];

/// The first version of DXIL that has all of `flags`.
pub(crate) fn first_version_with(flags: ShaderFlags) -> DxilVersion {
    let minors = FLAG_MODELS.into_iter().filter(|&(row, _)| flags.contains(row)).map(|(_, minor)| minor);
    DxilVersion::new(1, minors.max().unwrap_or(0))
}

/// What a function needs in order to run. From validator 1.8 on it includes what its callees need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Needs {
    pub flags: ShaderFlags,
    /// The lowest model.
    pub model: ShaderModel,
    /// The stages that may call it. For an entry point, its own stage, or none if that does not suit it.
    pub stages: Stages,
}

impl Needs {
    const NOTHING: Self = Self { flags: ShaderFlags::empty(), model: ShaderModel::FIRST, stages: Stages::all() };

    fn merge(&mut self, other: Self) {
        self.flags |= other.flags;
        self.model = self.model.max(other.model);
        self.stages &= other.stages;
    }

    fn need_model(&mut self, minor: u32) {
        self.model = self.model.max(ShaderModel::new(6, minor));
    }

    /// Adds what the flags and the entry point's properties imply.
    fn finish(&mut self, program: &Program, entry: Option<&Entry>) {
        let is_thorough = program.target.has_validator(8);
        let known = [8, 5].into_iter().find(|&minor| program.target.has_validator(minor)).unwrap_or(4);
        self.stages &= match entry.filter(|entry| entry.stage != Stage::Library) {
            Some(entry) => Stages::of(entry.stage),
            None => Stages::existing(DxilVersion::new(1, known)),
        };
        for (flags, minor) in FLAG_MODELS {
            if self.flags.contains(flags) && (is_thorough || minor <= 2) {
                self.need_model(minor);
            }
        }
        let Some(entry) = entry.filter(|entry| is_thorough && entry.stage != Stage::Library) else { return };
        self.need_model(entry.stage.since().minor);
        if let Some(size) = entry.wave_size.filter(|size| size.min != 0) {
            self.need_model(if size.max == 0 { 6 } else { 8 });
        }
        if self.flags.contains(ShaderFlags::USES_DERIVATIVES) && Stages::GROUPS.has(entry.stage) {
            self.need_model(6);
            if matches!(entry.stage, Stage::Mesh | Stage::Amplification) {
                self.flags |= ShaderFlags::DERIVATIVES_IN_MESH_AND_AMPLIFICATION;
            }
        }
    }
}

#[derive(Debug)]
pub(crate) struct Analysis {
    /// The flags that the program must declare: those that follow from the module, and the chosen ones that it has.
    pub flags: ShaderFlags,
    /// A declaration needs nothing.
    pub functions: Arena<FunctionId, Needs>,
    /// The positions of the UAVs that 64-bit atomics use, with repeats.
    pub atomic64_uavs: Vec<usize>,
}

impl Analysis {
    pub(crate) fn new(module: &Module, program: &Program) -> Self {
        let entries = program.entries_by_function(module);
        let handles = Handles::new(module, program);
        let common = common_flags(program);
        let mut scanner = Scanner { module, program, handles, common, calls: Vec::new(), atomic64_uavs: Vec::new() };
        let mut functions = Arena::filled(module.functions.len(), Needs::NOTHING);
        let definitions = || module.functions.ids().filter(|&function| !module[function].is_declaration());
        for function in definitions() {
            functions[function] = scanner.function(function, entries[function]);
        }
        if program.target.has_validator(8) {
            pass_to_callers(&mut functions, scanner.calls);
        }
        let mut flags = resource_flags(program) | program.flags & ShaderFlags::CHOSEN;
        for function in definitions() {
            functions[function].finish(program, entries[function]);
            flags |= functions[function].flags;
        }
        if program.target.has_validator(5) && !program.target.has_validator(8) {
            // These validators set it for subobjects too, which the module may no longer have.
            flags |= program.flags & ShaderFlags::RAYTRACING_TIER_1_1;
        }
        flags -= ShaderFlags::USES_DERIVATIVES | ShaderFlags::REQUIRES_GROUP;
        Self { flags, functions, atomic64_uavs: scanner.atomic64_uavs }
    }
}

fn pass_to_callers(functions: &mut Arena<FunctionId, Needs>, mut calls: Vec<(FunctionId, FunctionId)>) {
    calls.sort_unstable_by_key(|&(caller, callee)| (callee, caller));
    calls.dedup();
    let mut pending: Vec<FunctionId> = calls.chunk_by(|a, b| a.1 == b.1).map(|calls| calls[0].1).collect();
    while let Some(callee) = pending.pop() {
        let first = calls.partition_point(|call| call.1 < callee);
        for &(caller, _) in calls[first..].iter().take_while(|call| call.1 == callee) {
            let before = functions[caller];
            let of_callee = functions[callee];
            functions[caller].merge(of_callee);
            if functions[caller] != before {
                pending.push(caller);
            }
        }
    }
}

/// The flags of every function. Validators before 1.8 judge a function by the module's UAVs, not by those it uses.
fn common_flags(program: &Program) -> ShaderFlags {
    let mut flags = program.flags & ShaderFlags::NATIVE_LOW_PRECISION;
    if !program.target.has_validator(8) {
        let uavs = &program.resources[ResourceClass::Uav];
        flags.set(ShaderFlags::RESOURCES_MAY_NOT_ALIAS, !uavs.is_empty());
        flags.set(ShaderFlags::WRITEABLE_MSAA_TEXTURES, uavs.iter().any(|uav| uav.ty.kind.is_multisampled()));
    }
    flags
}

fn resource_flags(program: &Program) -> ShaderFlags {
    let target = program.target;
    let uavs = &program.resources[ResourceClass::Uav];
    let registers: u64 = uavs.iter().map(|uav| u64::from(uav.range_size)).sum();
    let is_unusual_stage = match target.stage {
        Stage::Compute | Stage::Pixel => false,
        Stage::Vertex | Stage::Hull | Stage::Domain | Stage::Geometry => true,
        _ => !target.has_validator(8),
    };
    let mut flags = ShaderFlags::empty();
    flags.set(ShaderFlags::MANY_UAVS, if target.has_validator(6) { registers } else { uavs.len() as u64 } > FEW_UAVS);
    flags.set(ShaderFlags::UAVS_AT_EVERY_STAGE, registers > 0 && is_unusual_stage);
    flags.set(ShaderFlags::ROVS, uavs.iter().any(|uav| uav.ty.rasterizer_ordered));
    let has_raw_buffers = program.resources.iter().any(|resource| resource.ty.kind.is_raw_or_structured());
    flags.set(ShaderFlags::RAW_AND_STRUCTURED_BUFFERS, has_raw_buffers);
    flags
}
