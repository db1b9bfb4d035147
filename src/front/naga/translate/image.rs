//! Sampling, loading, storing and measuring textures.

use naga::{Expression, ImageClass, ImageQuery, SampleLevel, Scalar, TypeInner};

use super::resource::{has_one_channel, texture_kind};
use super::shape::scalar_type;
use super::{Context, Expr, Lanes, external, malformed, operator, unsupported};
use crate::diagnostic::Result;
use crate::dxil::limits::TEXEL_OFFSETS;
use crate::dxil::{Op, ResourceKind};
use crate::front::common::resource::dimensions;
use crate::front::common::texture::{Sample, channels};
use crate::shader::{Ty, Value};

fn image_type(cx: &Context, image: Expr) -> Result<(ResourceKind, ImageClass)> {
    let TypeInner::Image { dim, arrayed, class } = *cx.type_of(image) else { return Err(malformed()) };
    Ok((texture_kind(dim, arrayed, class)?, class))
}

/// The scalars of those expressions that are there, as floats.
fn floats<const N: usize>(cx: &mut Context, expressions: [Option<Expr>; N]) -> Result<Lanes> {
    let mut floats = Lanes::new();
    for expression in expressions.into_iter().flatten() {
        operator::convert(cx, expression, Scalar::F32, &mut floats)?;
    }
    Ok(floats)
}

pub(super) fn sample(cx: &mut Context, handle: Expr, expression: &Expression, out: &mut Lanes) -> Result<()> {
    let &Expression::ImageSample {
        image,
        sampler,
        gather,
        coordinate,
        array_index,
        offset,
        level,
        depth_ref,
        clamp_to_edge,
    } = expression
    else {
        return Err(malformed());
    };
    let (kind, class) = image_type(cx, image)?;
    let texture = cx.lanes(image)?;
    let sampler = cx.single(sampler)?;
    let coordinates = floats(cx, [Some(coordinate), array_index])?;
    if let (true, &[u, v, ..]) = (clamp_to_edge, &coordinates[..]) {
        out.extend(external::sample_clamped(&mut cx.b, &texture, sampler, [u, v]));
        return Ok(());
    }
    let offsets = texel_offsets(cx, kind, offset, gather.is_some())?;
    let mut sample = Sample {
        sampler: Some(sampler),
        coordinates: &coordinates,
        offsets: &offsets,
        channel: gather.map(|channel| cx.b.i32(if class.is_depth() { 0 } else { channel as u32 })),
        reference: floats(cx, [depth_ref])?.pop(),
        ..Sample::default()
    };
    let slopes;
    let [plain, comparing] = match level {
        _ if gather.is_some() => [Op::TextureGather, Op::TextureGatherCmp],
        SampleLevel::Auto => [Op::Sample, Op::SampleCmp],
        SampleLevel::Zero => {
            sample.level = Some(cx.b.zero(Ty::F32));
            [Op::SampleLevel, Op::SampleCmpLevelZero]
        }
        SampleLevel::Exact(level) => {
            sample.level = floats(cx, [Some(level)])?.pop();
            [Op::SampleLevel, Op::SampleCmpLevel]
        }
        SampleLevel::Bias(bias) => {
            sample.bias = floats(cx, [Some(bias)])?.pop();
            [Op::SampleBias, Op::SampleCmpBias]
        }
        SampleLevel::Gradient { x, y } => {
            slopes = floats(cx, [Some(x), Some(y)])?;
            (sample.ddx, sample.ddy) = slopes.split_at(slopes.len() / 2);
            [Op::SampleGrad, Op::SampleCmpGrad]
        }
    };
    let ty = scalar_type(cx.scalar_of(handle)?);
    let texel = sample.build(&mut cx.b, if depth_ref.is_some() { comparing } else { plain }, texture[0], ty);
    out.extend(channels(&mut cx.b, texel, ty, if class.is_depth() && gather.is_none() { 1 } else { 4 }));
    Ok(())
}

fn texel_offsets(cx: &mut Context, kind: ResourceKind, offset: Option<Expr>, is_gather: bool) -> Result<Lanes> {
    let mut offsets = offset.map(|offset| cx.lanes(offset)).transpose()?.unwrap_or_default();
    let fits =
        |&offset: &Value| cx.b.as_constant(offset).is_some_and(|bits| TEXEL_OFFSETS.contains(&Ty::I32.signed(bits)));
    if !is_gather && !offsets.iter().all(fits) {
        return Err(unsupported("a texel offset that is not a constant from -8 to 7"));
    }
    offsets.resize(kind.offsets(), cx.b.i32(0));
    Ok(offsets)
}

pub(super) fn texel_coordinates(cx: &mut Context, coordinate: Expr, layer: Option<Expr>) -> Result<Lanes> {
    let mut coordinates = Lanes::new();
    for part in [Some(coordinate), layer].into_iter().flatten() {
        let is_signed = cx.is_signed(part)?;
        cx.each(part, &mut coordinates, |b, value| b.resize(value, Ty::I32, is_signed))?;
    }
    Ok(coordinates)
}

pub(super) fn load_texel(
    cx: &mut Context,
    image: Expr,
    coordinate: Expr,
    layer: Option<Expr>,
    level: Option<Expr>,
    out: &mut Lanes,
) -> Result<()> {
    let (kind, class) = image_type(cx, image)?;
    let texture = cx.lanes(image)?;
    let coordinates = texel_coordinates(cx, coordinate, layer)?;
    let level = level.map(|level| cx.word(level)).transpose()?.unwrap_or(cx.b.i32(0));
    let b = &mut cx.b;
    let (scalar, level, count) = match class {
        _ if kind.is_cube() => return Err(unsupported("a load from a cube")),
        ImageClass::External => {
            out.extend(external::load(b, &texture, [coordinates[0], coordinates[1]]));
            return Ok(());
        }
        ImageClass::Sampled { kind, .. } => (Scalar { kind, width: 4 }, Some(level), 4),
        ImageClass::Depth { .. } => (Scalar::F32, Some(level), 1),
        ImageClass::Storage { format, .. } => (format.into(), None, if has_one_channel(format) { 1 } else { 4 }),
    };
    let ty = scalar_type(scalar);
    let texel =
        Sample { coordinates: &coordinates, level, ..Sample::default() }.build(b, Op::TextureLoad, texture[0], ty);
    out.extend(channels(b, texel, ty, count));
    if count == 1 && !class.is_depth() {
        out.extend([b.zero(ty), b.zero(ty), if ty.is_float() { b.float(ty, 1.0) } else { b.int(ty, 1) }]);
    }
    Ok(())
}

pub(super) fn store_texel(
    cx: &mut Context,
    image: Expr,
    coordinate: Expr,
    layer: Option<Expr>,
    value: Expr,
) -> Result<()> {
    let texture = cx.single(image)?;
    let coordinates = texel_coordinates(cx, coordinate, layer)?;
    let mut texel = cx.lanes(value)?;
    if cx.b.ty(texel[0]) == Ty::I64 {
        texel = cx.b.split(texel[0]).into_iter().cycle().take(4).collect();
    } else if matches!(image_type(cx, image)?.1, ImageClass::Storage { format, .. } if has_one_channel(format)) {
        // Every store names four channels, but these need not be computed.
        texel.truncate(1);
    }
    texel.resize(4, texel[0]);
    let ty = cx.b.ty(texel[0]);
    Sample { coordinates: &coordinates, values: &texel, ..Sample::default() }.build(
        &mut cx.b,
        Op::TextureStore,
        texture,
        ty,
    );
    Ok(())
}

pub(super) fn query_image(cx: &mut Context, image: Expr, query: ImageQuery, out: &mut Lanes) -> Result<()> {
    let (kind, class) = image_type(cx, image)?;
    let texture = cx.lanes(image)?;
    if class == ImageClass::External {
        out.extend(external::size(&mut cx.b, &texture));
        return Ok(());
    }
    let sides = if kind.is_cube() { 2 } else { kind.offsets() as u32 };
    let (level, wanted) = match query {
        ImageQuery::Size { level } => (level, 0..sides),
        ImageQuery::NumLayers => (None, sides..sides + 1),
        ImageQuery::NumLevels | ImageQuery::NumSamples => (None, 3..4),
    };
    let level = level.map(|level| cx.word(level)).transpose()?.unwrap_or(cx.b.i32(0));
    let sizes = dimensions(&mut cx.b, texture[0], class.is_mipmapped().then_some(level));
    out.extend(wanted.map(|index| cx.b.extract(sizes, index)));
    Ok(())
}
