//! The values of built-in inputs, with Vulkan's meaning.

use super::elements::implied;
use super::{Port, Role, input};
use crate::diagnostic::Result;
use crate::dxil::{Op, SignatureKind, TessellatorDomain};
use crate::front::common::bindings::RuntimeWord;
use crate::front::common::stage::system_value;
use crate::front::common::wave;
use crate::front::spirv::context::{Context, Lanes, one};
use crate::front::spirv::{invalid, ray, subgroup, unsupported, wrong_type};
use crate::shader::{BinaryOp, CastOp, Ty, Value, expand};
use crate::spirv::TypeId;
use crate::spirv::grammar::BuiltIn;
use crate::target::Stage;

/// A built-in that is one scalar of the type `ty`.
pub(in crate::front::spirv) fn read_built_in(cx: &mut Context, built_in: BuiltIn, ty: TypeId) -> Result<Lanes> {
    let ty = cx.numeric(ty)?.ty;
    input::read(cx, &implied(SignatureKind::Input, built_in, ty), None).map(one)
}

/// The whole coordinates of the fragment's pixel.
pub(in crate::front::spirv) fn pixel(cx: &mut Context) -> Result<[Value; 2]> {
    if cx.stage != Stage::Pixel {
        return Err(invalid("only a fragment shader has input attachments"));
    }
    let mut elements = std::mem::take(&mut cx.interface.elements);
    let port = elements.add_position(cx)?;
    cx.interface.elements = elements;
    let mut along = |index| {
        let centre =
            input::read(cx, &Port { role: Role::BuiltIn { built_in: BuiltIn::FragCoord, index }, ..port }, None)?;
        Result::<_>::Ok(cx.b.cast(CastOp::FpToSi, centre, Ty::I32))
    };
    Ok([along(0)?, along(1)?])
}

/// Whether a built-in is just what its cell holds.
pub(super) fn is_plain(built_in: BuiltIn) -> bool {
    use BuiltIn::*;
    matches!(built_in, Position | ClipDistance | CullDistance | TessLevelOuter | TessLevelInner)
}

/// The scalar `index` of a built-in. `cell` reads what its signature holds of it.
pub(super) fn value(
    cx: &mut Context,
    built_in: BuiltIn,
    index: u32,
    cell: impl FnOnce(&mut Context) -> Value,
) -> Result<Value> {
    use BuiltIn::*;
    if let Some(scalars) = cx.stage.is_ray_tracing().then(|| ray::built_in(cx, built_in)).flatten() {
        return scalars.get(index as usize).copied().ok_or_else(wrong_type);
    }
    Ok(match built_in {
        FragCoord if index == 3 => {
            // Direct3D gives the clip-space w, and Vulkan its reciprocal.
            let w = cell(cx);
            if !cx.b.ty(w).is_float() {
                return Err(wrong_type());
            }
            let unit = cx.b.float(cx.b.ty(w), 1.0);
            cx.b.fdiv(unit, w)
        }
        VertexIndex | InstanceIndex => {
            let counted = Some(cell(cx)).filter(|&counted| cx.b.ty(counted) == Ty::I32).ok_or_else(wrong_type)?;
            let first = cx.shared.resources.binder.first_index(&mut cx.b, built_in == InstanceIndex)?;
            cx.b.add(first, counted)
        }
        BaseVertex | BaseInstance => cx.shared.resources.binder.first_index(&mut cx.b, built_in == BaseInstance)?,
        DrawIndex => cx.shared.resources.binder.runtime_word(&mut cx.b, RuntimeWord::DrawIndex)?,
        PrimitiveId if cx.stage != Stage::Pixel => system_value(&mut cx.b, Op::PrimitiveID, 0),
        FragCoord | FrontFacing | PrimitiveId | Layer | ViewportIndex | ShadingRateKHR | BaryCoordKHR
        | BaryCoordNoPerspKHR => cell(cx),
        _ if is_plain(built_in) => cell(cx),
        // Points are one pixel wide, so a fragment lies in the middle of its point.
        PointSize => cx.b.float(Ty::F32, 1.0),
        PointCoord => cx.b.float(Ty::F32, 0.5),
        DeviceIndex => cx.b.i32(0),
        ViewIndex => system_value(&mut cx.b, Op::ViewID, 0),
        InvocationId if cx.stage == Stage::Geometry => system_value(&mut cx.b, Op::GSInstanceID, 0),
        InvocationId => cx.thread.invocation.unwrap_or_else(|| system_value(&mut cx.b, Op::OutputControlPointID, 0)),
        PatchVertices => cx.b.i32(cx.interface.control_points),
        TessCoord if index >= 2 && cx.interface.modes.domain != Some(TessellatorDomain::Tri) => cx.b.zero(Ty::F32),
        TessCoord => system_value(&mut cx.b, Op::DomainLocation, index),
        SampleId | SamplePosition | SampleMask | HelperInvocation | FullyCoveredEXT => of_fragment(cx, built_in, index),
        SubgroupEqMask | SubgroupGeMask | SubgroupGtMask | SubgroupLeMask | SubgroupLtMask => {
            subgroup::mask(&mut cx.b, built_in)[index as usize % 4]
        }
        _ => of_group(cx, built_in, index % 3)?,
    })
}

fn of_fragment(cx: &mut Context, built_in: BuiltIn, index: u32) -> Value {
    let b = &mut cx.b;
    match built_in {
        BuiltIn::SampleId => system_value(b, Op::SampleIndex, 0),
        BuiltIn::SamplePosition => {
            let sample = system_value(b, Op::SampleIndex, 0);
            let position = b.op(Op::RenderTargetGetSamplePosition, Ty::Void, &[sample]);
            let from_centre = b.extract(position, index % 2);
            b.float_with(BinaryOp::FAdd, from_centre, 0.5)
        }
        BuiltIn::SampleMask if index > 0 => b.i32(0),
        // An invocation for one sample covers only that.
        BuiltIn::SampleMask if cx.interface.elements.is_per_sample => {
            let [coverage, sample] = [Op::Coverage, Op::SampleIndex].map(|op| system_value(b, op, 0));
            let lowest = b.i32(1);
            let own = b.shl(lowest, sample);
            b.and(coverage, own)
        }
        BuiltIn::SampleMask => system_value(b, Op::Coverage, 0),
        BuiltIn::FullyCoveredEXT => {
            let inner = system_value(b, Op::InnerCoverage, 0);
            let lowest = b.binary_with(BinaryOp::And, inner, 1);
            b.reinterpret(lowest, Ty::I1)
        }
        _ => expand::operation(b, Op::IsHelperLane, Ty::I1, &[]),
    }
}

fn of_group(cx: &mut Context, built_in: BuiltIn, axis: u32) -> Result<Value> {
    let header = cx.b.function().header;
    let side = header.threads[axis as usize];
    let binder = &mut cx.shared.resources.binder;
    let b = &mut cx.b;
    Ok(match built_in {
        BuiltIn::GlobalInvocationId | BuiltIn::WorkgroupId => {
            let is_global = built_in == BuiltIn::GlobalInvocationId;
            let id = system_value(b, if is_global { Op::ThreadId } else { Op::GroupId }, axis);
            if !cx.job.options.pipeline.base_group {
                return Ok(id);
            }
            let base = binder.runtime_word(b, RuntimeWord::BaseGroup(axis))?;
            let skipped = b.binary_with(BinaryOp::Mul, base, if is_global { side.into() } else { 1 });
            b.add(id, skipped)
        }
        BuiltIn::LocalInvocationId => system_value(b, Op::ThreadIdInGroup, axis),
        BuiltIn::LocalInvocationIndex => system_value(b, Op::FlattenedThreadIdInGroup, 0),
        BuiltIn::WorkgroupSize => b.i32(side),
        BuiltIn::NumWorkgroups => binder.runtime_word(b, RuntimeWord::GroupCount(axis))?,
        BuiltIn::SubgroupSize => b.op(Op::WaveGetLaneCount, Ty::Void, &[]),
        BuiltIn::SubgroupLocalInvocationId => b.op(Op::WaveGetLaneIndex, Ty::Void, &[]),
        BuiltIn::SubgroupId => wave::index_in_group(b),
        BuiltIn::NumSubgroups => wave::count_in_group(b),
        other => return Err(unsupported(format_args!("the built-in input `{other:?}`"))),
    })
}
