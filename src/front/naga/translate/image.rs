//! Sampling, loading, storing and measuring textures.

use naga::{Expression, ImageClass, ImageQuery, SampleLevel, Scalar, TypeInner};

use super::resource::{has_one_channel, texture_kind};
use super::shape::scalar_type;
use super::{Expr, Lanes, Translator, external, malformed, operator, results, unsupported};
use crate::diagnostic::Result;
use crate::dxil::limits::TEXEL_OFFSETS;
use crate::dxil::{Op, ResourceKind};
use crate::shader::{Builder, Ty, Value};

/// Appends `values`, and then as many ignored operands as make `len`.
fn pad(b: &mut Builder, operands: &mut Lanes, values: &[Value], len: usize, ty: Ty) {
    let end = operands.len() + len;
    operands.extend_from_slice(values);
    operands.resize(end, b.unused(ty));
}

/// The four sizes of a texture at `level`, which storage and multisampled textures do not take.
pub(super) fn dimensions(b: &mut Builder, texture: Value, level: Option<Value>) -> Value {
    let level = level.unwrap_or_else(|| b.unused(Ty::I32));
    b.op(Op::GetDimensions, Ty::Void, &[texture, level])
}

/// `level` is the sample of a multisampled texture, and a storage texture has none.
pub(super) fn load(b: &mut Builder, texture: Value, ty: Ty, level: Option<Value>, coordinates: &[Value]) -> Value {
    let mut operands = Lanes::from_slice(&[texture]);
    pad(b, &mut operands, level.as_slice(), 1, Ty::I32);
    pad(b, &mut operands, coordinates, 6, Ty::I32);
    b.op(Op::TextureLoad, ty, &operands)
}

impl Translator<'_, '_> {
    fn image_type(&self, image: Expr) -> Result<(ResourceKind, ImageClass)> {
        let TypeInner::Image { dim, arrayed, class } = *self.type_of(image) else { return Err(malformed()) };
        Ok((texture_kind(dim, arrayed, class)?, class))
    }

    fn add_floats(&mut self, of: Expr, out: &mut Lanes) -> Result<()> {
        let from = self.scalar_of(of);
        self.each(of, out, |b, value| operator::convert(b, value, from, Scalar::F32))
    }

    fn add_padded_floats(&mut self, of: impl IntoIterator<Item = Expr>, len: usize, out: &mut Lanes) -> Result<()> {
        let end = out.len() + len;
        of.into_iter().try_for_each(|expression| self.add_floats(expression, out))?;
        out.resize(end, self.b.unused(Ty::F32));
        Ok(())
    }

    pub(super) fn sample(&mut self, handle: Expr, expression: &Expression, out: &mut Lanes) -> Result<()> {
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
        let (kind, class) = self.image_type(image)?;
        let texture = self.lanes(image)?;
        let sampler = self.single(sampler)?;
        let mut operands = Lanes::from_slice(&[texture[0], sampler]);
        self.add_padded_floats([Some(coordinate), array_index].into_iter().flatten(), 4, &mut operands)?;
        if clamp_to_edge {
            out.extend(external::sample_clamped(&mut self.b, &texture, sampler, [operands[2], operands[3]]));
            return Ok(());
        }
        let offsets = self.texel_offsets(kind, offset, gather.is_some())?;
        pad(&mut self.b, &mut operands, &offsets, if gather.is_some() { 2 } else { 3 }, Ty::I32);
        operands.extend(gather.map(|channel| self.b.i32(if class.is_depth() { 0 } else { channel as u32 })));
        depth_ref.map(|reference| self.add_floats(reference, &mut operands)).transpose()?;
        let [plain, comparing] = match level {
            _ if gather.is_some() => [Op::TextureGather, Op::TextureGatherCmp],
            SampleLevel::Auto => [Op::Sample, Op::SampleCmp],
            SampleLevel::Zero => {
                operands.extend(depth_ref.is_none().then(|| self.b.zero(Ty::F32)));
                [Op::SampleLevel, Op::SampleCmpLevelZero]
            }
            SampleLevel::Exact(level) => {
                self.add_floats(level, &mut operands)?;
                [Op::SampleLevel, Op::SampleCmpLevel]
            }
            SampleLevel::Bias(bias) => {
                self.add_floats(bias, &mut operands)?;
                [Op::SampleBias, Op::SampleCmpBias]
            }
            SampleLevel::Gradient { x, y } => {
                [x, y].into_iter().try_for_each(|slope| self.add_padded_floats([slope], 3, &mut operands))?;
                [Op::SampleGrad, Op::SampleCmpGrad]
            }
        };
        let op = if depth_ref.is_some() { comparing } else { plain };
        // Some end with a clamp on the level, which WebGPU lacks.
        operands.resize(op.params().len(), self.b.unused(Ty::F32));
        let texel = self.b.op(op, scalar_type(self.scalar_of(handle)), &operands);
        let channels = if class.is_depth() && gather.is_none() { 1 } else { 4 };
        out.extend((0..channels).map(|channel| self.b.extract(texel, channel)));
        Ok(())
    }

    fn texel_offsets(&mut self, kind: ResourceKind, offset: Option<Expr>, is_gather: bool) -> Result<Lanes> {
        let mut offsets = offset.map(|offset| self.lanes(offset)).transpose()?.unwrap_or_default();
        let fits = |&offset: &Value| {
            self.b.as_constant(offset).is_some_and(|bits| TEXEL_OFFSETS.contains(&Ty::I32.signed(bits)))
        };
        if !is_gather && !offsets.iter().all(fits) {
            return Err(unsupported("a texel offset that is not a constant from -8 to 7"));
        }
        offsets.resize(kind.offsets(), self.b.i32(0));
        Ok(offsets)
    }

    pub(super) fn texel_coordinates(&mut self, coordinate: Expr, layer: Option<Expr>) -> Result<Lanes> {
        let mut coordinates = Lanes::new();
        for part in [Some(coordinate), layer].into_iter().flatten() {
            let is_signed = self.is_signed(part);
            self.each(part, &mut coordinates, |b, value| b.resize(value, Ty::I32, is_signed))?;
        }
        Ok(coordinates)
    }

    pub(super) fn load_texel(
        &mut self,
        image: Expr,
        coordinate: Expr,
        layer: Option<Expr>,
        level: Option<Expr>,
        out: &mut Lanes,
    ) -> Result<()> {
        let (kind, class) = self.image_type(image)?;
        let texture = self.lanes(image)?;
        let coordinates = self.texel_coordinates(coordinate, layer)?;
        let level = level.map(|level| self.word(level)).transpose()?.unwrap_or(self.b.i32(0));
        let b = &mut self.b;
        let (scalar, level, channels) = match class {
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
        let texel = load(b, texture[0], if ty == Ty::I64 { Ty::I32 } else { ty }, level, &coordinates);
        if ty == Ty::I64 {
            let [low, high] = results(b, texel);
            out.push(b.join(ty, low, high));
        } else {
            out.extend((0..channels).map(|channel| b.extract(texel, channel)));
        }
        if channels == 1 && !class.is_depth() {
            out.extend([b.zero(ty), b.zero(ty), if ty.is_float() { b.float(ty, 1.0) } else { b.int(ty, 1) }]);
        }
        Ok(())
    }

    pub(super) fn store_texel(
        &mut self,
        image: Expr,
        coordinate: Expr,
        layer: Option<Expr>,
        value: Expr,
    ) -> Result<()> {
        let mut operands = Lanes::from_slice(&[self.single(image)?]);
        let coordinates = self.texel_coordinates(coordinate, layer)?;
        let mut texel = self.lanes(value)?;
        if self.b.ty(texel[0]) == Ty::I64 {
            texel = self.b.split(texel[0]).into_iter().cycle().take(4).collect();
        } else if matches!(self.image_type(image)?.1, ImageClass::Storage { format, .. } if has_one_channel(format)) {
            // Every store names four channels, but these need not be computed.
            texel.truncate(1);
        }
        texel.resize(4, texel[0]);
        pad(&mut self.b, &mut operands, &coordinates, 3, Ty::I32);
        operands.extend(texel.iter().copied().chain([self.b.i8(0b1111)]));
        self.b.op(Op::TextureStore, self.b.ty(texel[0]), &operands);
        Ok(())
    }

    pub(super) fn query_image(&mut self, image: Expr, query: ImageQuery, out: &mut Lanes) -> Result<()> {
        let (kind, class) = self.image_type(image)?;
        let texture = self.lanes(image)?;
        if class == ImageClass::External {
            out.extend(external::size(&mut self.b, &texture));
            return Ok(());
        }
        let sides = if kind.is_cube() { 2 } else { kind.offsets() as u32 };
        let (level, wanted) = match query {
            ImageQuery::Size { level } => (level, 0..sides),
            ImageQuery::NumLayers => (None, sides..sides + 1),
            ImageQuery::NumLevels | ImageQuery::NumSamples => (None, 3..4),
        };
        let level = level.map(|level| self.word(level)).transpose()?.unwrap_or(self.b.i32(0));
        let sizes = dimensions(&mut self.b, texture[0], class.is_mipmapped().then_some(level));
        out.extend(wanted.map(|index| self.b.extract(sizes, index)));
        Ok(())
    }
}
