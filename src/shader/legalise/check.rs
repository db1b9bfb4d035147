//! Refuses, at its origin, what the stage or the shader model does not allow.

use crate::diagnostic::table::*;
use crate::diagnostic::{Diagnostic, Result};
use crate::dxil::{Op, Overloads, ResourceClass, ShaderFlags, Traits, first_version_with, limits};
use crate::shader::Live;
use crate::shader::ir::*;
use crate::target::{DxilVersion, ShaderModel, Stage, Target};

pub(super) fn function(shader: &Shader, function: &Live) -> Result<()> {
    as_part_of(shader, function, function.header)
}

/// `header` is the function's own, or that of an entry point that calls it.
pub(super) fn as_part_of(shader: &Shader, function: &Live, header: Header) -> Result<()> {
    thread_group(header).map_err(|error| error.or_at(header.origin))?;
    let mut shared_bytes = 0;
    for &(address, slot) in function.addresses() {
        let slot = &shader.slots[slot];
        if slot.is_shared() {
            shared_bytes += u64::from(slot.elements()) * u64::from(slot.element.bytes());
            shared_memory(header.stage, shared_bytes).map_err(|error| error.or_at(function[address].origin))?;
        }
    }
    let mut coverage = None;
    let mut available = [None; 16];
    for value in function.instructions() {
        let Inst { kind, origin, .. } = function[value];
        if let Kind::Op(op @ (Op::Coverage | Op::InnerCoverage), _) = kind
            && *coverage.get_or_insert(op) != op
        {
            return Err(BothCoverages {}.at(origin));
        }
        instruction(shader, function, value, header, &mut available).map_err(|error| error.or_at(origin))?;
    }
    if shader.native_16_bit || shader.minimum_precision {
        return Ok(());
    }
    let is_16_bit = |&value: &Value| function.ty(value).bits() == 16 && function.is_live(value);
    let Some(narrow) = function.insts.ids().find(is_16_bit) else { return Ok(()) };
    Err(needs("a 16-bit type".to_owned(), DxilVersion::new(1, 2), shader.target).or_at(function[narrow].origin))
}

fn thread_group(Header { stage, threads, .. }: Header) -> Result<()> {
    let limits::Threads { along_axes: [.., deepest], total: most } = match stage {
        Stage::Compute | Stage::Node => limits::COMPUTE_THREADS,
        Stage::Mesh | Stage::Amplification => limits::MESH_THREADS,
        _ => return Ok(()),
    };
    let [x, y, z] = threads;
    let fits = (1..=most).contains(&x.saturating_mul(y).saturating_mul(z)) && z <= deepest;
    if fits { Ok(()) } else { Err(ThreadCount { x, y, z, stage: stage.name(), most, deepest }.into()) }
}

fn shared_memory(stage: Stage, bytes: u64) -> Result<()> {
    let most = match stage {
        Stage::Compute | Stage::Amplification | Stage::Node | Stage::Library => limits::GROUP_SHARED_BYTES,
        Stage::Mesh => limits::MESH_GROUP_SHARED_BYTES,
        _ => 0,
    };
    if bytes <= most { Ok(()) } else { Err(SharedMemory { bytes, most, stage: stage.name() }.into()) }
}

/// `available` remembers, by opcode, some operations that have passed.
fn instruction(
    shader: &Shader,
    function: &Live,
    value: Value,
    header: Header,
    available: &mut [Option<(Op, Ty)>; 16],
) -> Result<()> {
    let Inst { kind, ty, .. } = function[value];
    let operands = function.operands(value);
    let target = shader.target;
    match kind {
        Kind::Op(op, overload) => {
            if available[op.code() as usize % available.len()].replace((op, overload)) != Some((op, overload)) {
                availability(op, overload, header.stage, target)?;
                derivatives(op, header, target)?;
            }
            if op.is(Traits::BARRIER) {
                super::barrier::check(function, op, operands, header.stage, target)?;
            }
            super::library::ray_operation(shader, function, op, operands)?;
            constant_operands(function, op, operands)
        }
        Kind::Atomic(_) | Kind::CompareExchange if ty == Ty::I64 && !target.has_model(6) => {
            Err(needs("a 64-bit atomic".to_owned(), DxilVersion::new(1, 6), target))
        }
        Kind::Handle { resource, .. } => handle(&shader.resources[resource], target),
        _ => Ok(()),
    }
}

fn handle(resource: &Resource, target: Target) -> Result<()> {
    let demand = |what: &str, flag| {
        let version = first_version_with(flag);
        if target.has_model(version.minor) { Ok(()) } else { Err(needs(what.to_owned(), version, target)) }
    };
    if resource.placement == Placement::Heap {
        demand("indexing a descriptor heap", ShaderFlags::RESOURCE_HEAP_INDEXING)?;
    }
    let ty = &resource.binding.ty;
    if ty.class == ResourceClass::Uav && ty.kind.is_multisampled() {
        demand("a writable multisampled texture", ShaderFlags::WRITEABLE_MSAA_TEXTURES)?;
    }
    Ok(())
}

pub(super) fn needs(what: String, version: DxilVersion, target: Target) -> Diagnostic {
    NeedsModel { what, model: target.model.to_string(), needed: version.model().to_string() }.into()
}

fn availability(op: Op, overload: Ty, stage: Stage, target: Target) -> Result<()> {
    let wanted = overload.as_overload();
    let has_overload = |version| op.overloads(version).contains(wanted);
    let is_allowed =
        |&version: &DxilVersion| op.since() <= version && has_overload(version) && op.stages(version).has(stage);
    if is_allowed(&target.dxil) {
        return Ok(());
    }
    let operation = op.name();
    let found = wanted.names().concat();
    let latest = ShaderModel::LATEST.dxil();
    Err(match (target.dxil.minor..=latest.minor).map(|minor| DxilVersion::new(1, minor)).find(is_allowed) {
        Some(version) if op.since() > target.dxil => needs(format!("`{operation}`"), version, target),
        Some(version) if !has_overload(target.dxil) => needs(format!("`{operation}` for {found}"), version, target),
        Some(version) => needs(format!("`{operation}` in a {stage} shader"), version, target),
        None if !has_overload(latest) => NoOverload {
            operation,
            found,
            offered: (op.overloads(target.dxil) - Overloads::VECTORS).names().join(" or "),
        }
        .into(),
        None => {
            let stages: Vec<_> = op.stages(latest).members().map(Stage::name).collect();
            NoStage { operation, stage: stage.name(), stages: stages.join(", ") }.into()
        }
    })
}

fn constant_operands(function: &Function, op: Op, operands: &[Value]) -> Result<()> {
    for (param, &operand) in op.params().iter().zip(operands).filter(|(param, _)| param.constant) {
        if function.constant(operand).is_none() {
            return Err(NotConstant { operation: op.name(), operand: param.name }.into());
        }
    }
    Ok(())
}

/// Derivatives need threads that form quads.
fn derivatives(op: Op, Header { stage, threads: [x, y, z], .. }: Header, target: Target) -> Result<()> {
    let has_group = matches!(stage, Stage::Compute | Stage::Mesh | Stage::Amplification);
    if op.is(Traits::GRADIENT) && has_group && target.stage == Stage::Library && !target.has_validator(8) {
        let stages = "pixel, in a library for a validator before 1.8".to_owned();
        return Err(NoStage { operation: op.name(), stage: stage.name(), stages }.into());
    }
    let forms_quads = if y == 1 && z == 1 { x % 4 == 0 } else { x % 2 == 0 && y % 2 == 0 };
    let is_refused = op.is(Traits::GRADIENT) && stage != Stage::Pixel && !forms_quads;
    if is_refused { Err(NoQuads { operation: op.name(), x, y, z }.into()) } else { Ok(()) }
}
