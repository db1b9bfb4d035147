//! The intrinsics that sample, gather from or load a texture.

use super::{Context, Operand, one, resource};
use crate::diagnostic::Result;
use crate::dxil::{Op, ResourceClass, ResourceKind, ResourceType, TextureOperand};
use crate::front::common::texture::{self, Sample};
use crate::front::llvm::intrinsic::Texture;
use crate::llvm::TypeId;
use crate::shader::{Ty, Value, Values};

pub(super) fn texture_intrinsic(
    cx: &mut Context,
    which: Texture,
    ty: TypeId,
    args: &[Operand],
) -> Result<Option<Values>> {
    // The ranges of offsets, biases and channels are the validator's to check.
    cx.shared.needs_validation = true;
    let &[texture, sampler, place, ref rest @ ..] = args else { return Ok(None) };
    let op = match which {
        Texture::Load => return load(cx, ty, args),
        Texture::Sample(op) | Texture::Gather(op) => op,
        Texture::Lod { .. } => Op::CalculateLOD,
    };
    let is_sampled =
        |ty: ResourceType| ty.class == ResourceClass::Srv && ty.kind.is_texture() && !ty.kind.is_multisampled();
    let (texture, ResourceType { kind, .. }) =
        resource::typed_handle(cx, texture, "a read-only texture with one value a texel", is_sampled)?;
    let (sampler, _) = resource::typed_handle(cx, sampler, "a sampler", |ty| ty.kind == ResourceKind::Sampler)?;
    let sampler = Some(sampler);
    if let Texture::Lod { clamped } = which {
        let clamp = Some(cx.b.bool(clamped));
        let sample = |coordinates| Sample { sampler, coordinates, clamp, ..Sample::default() };
        return Ok(
            lanes(place, kind.gradients()).map(|place| one(sample(place).build(&mut cx.b, op, texture, Ty::F32)))
        );
    }
    sample(op, kind, place, rest).map_or(Ok(None), |sample| texel(cx, op, texture, ty, Sample { sampler, ..sample }))
}

/// The first lanes of an operand, if it has that many.
fn lanes<'v>(operand: Operand<'v>, count: usize) -> Option<&'v [Value]> {
    operand.scalars.get(..count)
}

/// Names the operands after the sampler. They end with the offsets, or with those and a clamp.
fn sample<'v>(op: Op, kind: ResourceKind, place: Operand<'v>, mut rest: &[Operand<'v>]) -> Option<Sample<'v>> {
    let scalar = |operand: &Operand| operand.scalars.first().copied();
    let clamp = if rest.last()?.ty == TypeId::FLOAT { rest.split_off_last().and_then(scalar) } else { None };
    let offsets = lanes(*rest.split_off_last()?, kind.offsets())?;
    let plain = Sample { coordinates: lanes(place, kind.coordinates())?, offsets, clamp, ..Sample::default() };
    if offsets.len() > op.places(TextureOperand::Offsets).len() {
        return None;
    }
    Some(match (op, rest) {
        (Op::Sample, []) => plain,
        (Op::SampleBias, [bias]) => Sample { bias: scalar(bias), ..plain },
        (Op::SampleLevel, [level]) => Sample { level: scalar(level), ..plain },
        (Op::SampleGrad, &[x, y]) => {
            Sample { ddx: lanes(x, kind.gradients())?, ddy: lanes(y, kind.gradients())?, ..plain }
        }
        (Op::SampleCmp | Op::SampleCmpLevelZero, [reference]) => Sample { reference: scalar(reference), ..plain },
        (Op::TextureGather, [channel]) => Sample { channel: scalar(channel), ..plain },
        (Op::TextureGatherCmp, [reference, channel]) => {
            Sample { reference: scalar(reference), channel: scalar(channel), ..plain }
        }
        _ => return None,
    })
}

fn load(cx: &mut Context, ty: TypeId, args: &[Operand]) -> Result<Option<Values>> {
    let &[texture, place, level, offsets] = args else { return Ok(None) };
    let (texture, ResourceType { class, kind, .. }) =
        resource::typed_handle(cx, texture, "a texture but a cube", |ty| ty.kind.is_texture() && !ty.kind.is_cube())?;
    let is_read_only = class == ResourceClass::Srv;
    let level = (is_read_only || kind.is_multisampled()).then_some(level.first()?);
    let offsets = lanes(offsets, if is_read_only { kind.offsets() } else { 0 });
    let Some((coordinates, offsets)) = lanes(place, kind.coordinates()).zip(offsets) else { return Ok(None) };
    texel(cx, Op::TextureLoad, texture, ty, Sample { coordinates, offsets, level, ..Sample::default() })
}

/// The result of an operation as a `ty`.
fn texel(cx: &mut Context, op: Op, texture: Value, ty: TypeId, sample: Sample) -> Result<Option<Values>> {
    let count = cx.leaves(ty)?.len() as u32;
    let lane = cx.lane(ty)?.filter(|lane| lane.bits == lane.ty.bits() && count * lane.bits.div_ceil(32) <= 4);
    Ok(lane.map(|lane| {
        let texel = sample.build(&mut cx.b, op, texture, lane.ty);
        texture::channels(&mut cx.b, texel, lane.ty, count).collect()
    }))
}
