//! What goes through a sampler.

use super::operands::{Optional, floats};
use super::{Texture, is_writable, result};
use crate::diagnostic::Result;
use crate::dxil::limits::TEXEL_OFFSETS;
use crate::dxil::{Op, ResourceKind};
use crate::front::common::texture::Sample;
use crate::front::spirv::context::{Context, Lanes};
use crate::front::spirv::wrong_type;
use crate::shader::{Builder, Ty, Value, Values};
use crate::spirv::grammar::ImageOperands as Mask;
use crate::spirv::{Instruction, Opcode};

/// What an opcode says of its sample.
#[derive(Clone, Copy)]
struct Variant {
    is_sparse: bool,
    is_gather: bool,
    compares: bool,
    is_projective: bool,
}

impl Variant {
    /// The sparse opcodes repeat the plain ones in order: eight samples, whose numbers' bits tell them apart, a fetch, and
    /// two gathers.
    fn of(op: Opcode) -> Self {
        let is_sparse = op >= Opcode::ImageSparseSampleImplicitLod;
        let first = if is_sparse { Opcode::ImageSparseSampleImplicitLod } else { Opcode::ImageSampleImplicitLod };
        let number = op as u32 - first as u32;
        Self { is_sparse, is_gather: number >= 8, compares: number & 2 != 0, is_projective: number & 4 != 0 }
    }
}

/// The image of an instruction, and its sampler for this kind of use.
fn sampled(cx: &mut Context, inst: &Instruction, compares: bool) -> Result<(Texture, Value)> {
    let texture = Texture::of(cx, inst)?;
    let is_fit = texture.kind.is_texture()
        && !texture.kind.is_multisampled()
        && !is_writable(texture.image)
        && texture.ty.bits() < 64;
    let sampler = texture.samplers.filter(|_| is_fit).ok_or_else(wrong_type)?[usize::from(compares)];
    let resource = cx.b.function().resource_of(sampler);
    cx.shared.needs_validation |=
        !resource.is_some_and(|resource| cx.shared.resources.is_consistent(resource, compares));
    Ok((texture, sampler))
}

pub(super) fn sample(cx: &mut Context, inst: &Instruction) -> Result<Lanes> {
    let variant = Variant::of(inst.op);
    let (texture, sampler) = sampled(cx, inst, variant.compares)?;
    let kind = texture.kind;
    let optional = Optional::new(inst, 2 + usize::from(variant.compares || variant.is_gather));
    let mut coordinates = floats(cx, inst, 1, kind.coordinates() + usize::from(variant.is_projective))?;
    let mut reference = variant.compares.then(|| floats(cx, inst, 2, 1)).transpose()?.map(|lanes| lanes[0]);
    if let Some(divisor) = variant.is_projective.then(|| coordinates.pop()).flatten() {
        coordinates.iter_mut().chain(&mut reference).for_each(|x| *x = cx.b.fdiv(*x, divisor));
    }
    let offsets = optional.offsets(cx, inst, kind.offsets())?;
    let slopes = optional.position(Mask::GRAD).map(|position| {
        Result::<_>::Ok([
            floats(cx, inst, position, kind.gradients())?,
            floats(cx, inst, position + 1, kind.gradients())?,
        ])
    });
    let [ddx, ddy] = slopes.transpose()?.unwrap_or_default();
    let sample = Sample {
        sampler: Some(sampler),
        coordinates: &coordinates,
        offsets: &offsets,
        level: optional.float(cx, inst, Mask::LOD)?,
        bias: optional.float(cx, inst, Mask::BIAS)?,
        ddx: &ddx,
        ddy: &ddy,
        reference,
        clamp: optional.float(cx, inst, Mask::MIN_LOD)?,
        ..Sample::default()
    };
    let is_plain =
        |&offset: &Value| cx.b.as_constant(offset).is_some_and(|bits| TEXEL_OFFSETS.contains(&Ty::I32.signed(bits)));
    let is_flat = matches!(kind, ResourceKind::Texture2D | ResourceKind::Texture2DArray) || kind.is_cube();
    cx.shared.needs_validation |= !texture.ty.is_float() && (variant.compares || !variant.is_gather)
        || !offsets.iter().all(is_plain)
        || !is_flat && (variant.is_gather || variant.compares);
    let operations = if variant.is_gather {
        gather(cx, inst, texture, sample, optional)?
    } else {
        let op = operation(&cx.b, &sample);
        Values::from_elem(sample.build(&mut cx.b, op, texture.handle, texture.ty), 1)
    };
    result(cx, inst, texture.ty, &operations, variant.is_sparse)
}

/// A comparison at level 0, or with gradients of 0, is the one kind that every model has outside pixel shaders.
fn operation(b: &Builder, sample: &Sample) -> Op {
    let is_zero = |&x: &Value| b.as_float(x) == Some(0.0);
    let has_slopes = !sample.ddx.is_empty();
    let is_level = has_slopes && sample.clamp.is_none() && sample.ddx.iter().chain(sample.ddy).all(is_zero);
    let [plain, comparing] = match (sample.level, sample.bias) {
        (Some(level), _) => {
            [Op::SampleLevel, if is_zero(&level) { Op::SampleCmpLevelZero } else { Op::SampleCmpLevel }]
        }
        _ if has_slopes => [Op::SampleGrad, if is_level { Op::SampleCmpLevelZero } else { Op::SampleCmpGrad }],
        (_, Some(_)) => [Op::SampleBias, Op::SampleCmpBias],
        _ => [Op::Sample, Op::SampleCmp],
    };
    if sample.reference.is_some() { comparing } else { plain }
}

/// One gather, or with an offset for each texel, four.
fn gather(
    cx: &mut Context,
    inst: &Instruction,
    texture: Texture,
    sample: Sample,
    optional: Optional,
) -> Result<Values> {
    let (op, channel) =
        if sample.reference.is_some() { (Op::TextureGatherCmp, 0) } else { (Op::TextureGather, cx.constant(inst, 2)?) };
    let sample = Sample { channel: Some(cx.b.i32(channel % 4)), ..sample };
    let Some(position) = optional.position(Mask::CONST_OFFSETS).or(optional.position(Mask::OFFSETS)) else {
        return Ok(Values::from_elem(sample.build(&mut cx.b, op, texture.handle, texture.ty), 1));
    };
    let pairs = cx.operand(inst, position)?;
    let offsets = Lanes::from_slice(&cx.pool[pairs.range()]);
    if offsets.len() != 8
        || cx.shared.types[pairs.ty].has_tokens
        || offsets.iter().any(|&offset| cx.b.ty(offset) != Ty::I32)
    {
        return Err(wrong_type());
    }
    cx.shared.needs_validation = true;
    Ok(offsets
        .chunks(2)
        .map(|offsets| Sample { offsets, ..sample }.build(&mut cx.b, op, texture.handle, texture.ty))
        .collect())
}

/// The level that would be read, and the one before clamping.
pub(super) fn level_of_detail(cx: &mut Context, inst: &Instruction) -> Result<Lanes> {
    let (texture, sampler) = sampled(cx, inst, false)?;
    let coordinates = floats(cx, inst, 1, texture.kind.gradients())?;
    let level = |is_clamped| {
        let clamp = Some(cx.b.bool(is_clamped));
        let sample = Sample { sampler: Some(sampler), coordinates: &coordinates, clamp, ..Sample::default() };
        sample.build(&mut cx.b, Op::CalculateLOD, texture.handle, Ty::F32)
    };
    Ok([true, false].into_iter().map(level).collect())
}
