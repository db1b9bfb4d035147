//! The built-in functions of textures. The texture's type says which arguments follow it.

use naga::ImageDimension::{Cube, D1, D2, D3};
use naga::{
    AtomicFunction, Expression, ImageClass, ImageQuery, SampleLevel, ScalarKind, Statement, StorageAccess,
    StorageFormat, SwizzleComponent,
};

use super::Arguments;
use crate::diagnostic::Result;
use crate::dxil::limits::TEXEL_OFFSETS;
use crate::wgsl::builtin::{Sampling, Stages, TextureFunction};
use crate::wgsl::check::known::{self, Phase};
use crate::wgsl::check::value::{self, Value};
use crate::wgsl::check::{Context, Expr};
use crate::wgsl::types::{Scalar, Texture, Type, TypeId};

impl Texture {
    /// How many coordinates a point in it has.
    fn coordinates(self) -> u8 {
        match self.dim {
            D1 => 1,
            D2 => 2,
            D3 | Cube => 3,
        }
    }

    fn channel(self) -> Scalar {
        let kind = match self.class {
            ImageClass::Storage { format: StorageFormat::R64Uint, .. } => return Scalar::U64,
            ImageClass::Storage { format, .. } => naga::Scalar::from(format).kind,
            ImageClass::Sampled { kind, .. } => kind,
            ImageClass::Depth { .. } | ImageClass::External => ScalarKind::Float,
        };
        match kind {
            ScalarKind::Sint => Scalar::I32,
            ScalarKind::Uint => Scalar::U32,
            _ => Scalar::F32,
        }
    }

    fn texel(self) -> TypeId {
        self.channel().vector(if self.class.is_depth() { 1 } else { 4 })
    }

    fn allows(self, wanted: StorageAccess) -> bool {
        matches!(self.class, ImageClass::Storage { access, .. } if access.contains(wanted))
    }

    fn has(self, function: TextureFunction) -> bool {
        let is_storage = matches!(self.class, ImageClass::Storage { .. });
        match function {
            TextureFunction::Sample(sampling) => self.can_be_sampled(sampling),
            TextureFunction::Load => self.dim != Cube && (!is_storage || self.allows(StorageAccess::LOAD)),
            TextureFunction::Store => self.allows(StorageAccess::STORE),
            TextureFunction::Atomic(fun) => match self.class {
                _ if !self.allows(StorageAccess::ATOMIC) => false,
                ImageClass::Storage { format: StorageFormat::R32Uint | StorageFormat::R32Sint, .. } => true,
                _ => self.channel() == Scalar::U64 && matches!(fun, AtomicFunction::Min | AtomicFunction::Max),
            },
            TextureFunction::Query(ImageQuery::Size { .. }) => true,
            TextureFunction::Query(ImageQuery::NumLayers) => self.arrayed,
            TextureFunction::Query(ImageQuery::NumLevels) => self.class.is_mipmapped(),
            TextureFunction::Query(ImageQuery::NumSamples) => self.class.is_multisampled(),
        }
    }

    fn can_be_sampled(self, sampling: Sampling) -> bool {
        let is_colour = self.class == ImageClass::Sampled { kind: ScalarKind::Float, multi: false };
        let is_depth = self.class == ImageClass::Depth { multi: false };
        match sampling {
            Sampling::Plain | Sampling::Level => is_colour || is_depth,
            Sampling::Bias | Sampling::Grad => is_colour && self.dim != D1,
            Sampling::Compare | Sampling::CompareLevel | Sampling::GatherCompare => is_depth,
            Sampling::BaseClampToEdge => {
                self.dim == D2 && !self.arrayed && (is_colour || self.class == ImageClass::External)
            }
            Sampling::Gather => self.class.is_mipmapped() && matches!(self.dim, D2 | Cube),
        }
    }
}

pub(super) fn call(cx: &mut Context, function: TextureFunction, arguments: &mut Arguments) -> Result<Option<Value>> {
    let span = arguments.span;
    let is_gather = matches!(function, TextureFunction::Sample(Sampling::Gather));
    let has_channel = is_gather && arguments.rest.first().is_some_and(|first| first.ty.numbers().is_some());
    let channel = has_channel.then(|| take_channel(cx, arguments)).transpose()?;
    let argument = arguments.take(cx, "the texture")?;
    let Type::Texture(texture) = cx.types.get(argument.ty) else {
        return Err(value::mismatch(cx, argument, "a texture"));
    };
    let name = cx.tokens.text(arguments.name);
    if !texture.has(function) {
        return Err(fault!(WgslType, argument.span, "`{name}` does not take `{}`", cx.types.name(argument.ty)));
    }
    if is_gather && has_channel == texture.class.is_depth() {
        return Err(fault!(WgslType, span, "`{name}` takes a component first for a colour texture, and only for that"));
    }
    let image = value::lower(cx, argument)?;
    cx.body.effects += 1;
    let (expression, ty) = match function {
        TextureFunction::Sample(sampling) => sample(cx, image, texture, sampling, channel, arguments)?,
        TextureFunction::Query(query) => measure(cx, image, texture, query, arguments)?,
        _ => return access_texel(cx, image, texture, function, arguments),
    };
    Ok(Some(value::computed(cx, expression, ty, span)))
}

fn take_channel(cx: &mut Context, arguments: &mut Arguments) -> Result<SwizzleComponent> {
    use SwizzleComponent::{W, X, Y, Z};
    let channel = arguments.take(cx, "the component").and_then(|channel| value::integers(cx, channel, 1))?;
    channel.require_known(Phase::Const, "the component")?;
    known::check_integers(cx, channel, |it| (!(0..4).contains(&it)).then(|| format!("{it} is not from 0 to 3")))?;
    Ok([X, Y, Z, W][cx.constants.integer(channel).map_or(0, |channel| channel as usize % 4)])
}

fn take_layer(cx: &mut Context, texture: Texture, arguments: &mut Arguments) -> Result<Option<Expr>> {
    texture.arrayed.then(|| arguments.take_integers(cx, "the array index", 1)).transpose()
}

fn sample(
    cx: &mut Context,
    image: Expr,
    texture: Texture,
    sampling: Sampling,
    channel: Option<SwizzleComponent>,
    arguments: &mut Arguments,
) -> Result<(Expression, TypeId)> {
    use Sampling::*;
    if matches!(sampling, Plain | Bias | Compare) {
        cx.restrict(Stages::FRAGMENT, arguments.name);
    }
    let comparison = matches!(sampling, Compare | CompareLevel | GatherCompare);
    let sampler_type = cx.types.simple(Type::Sampler { comparison });
    let point = Scalar::F32.vector(texture.coordinates());
    let sampler = arguments.take_as(cx, "the sampler", sampler_type)?;
    let coordinate = arguments.take_as(cx, "the coordinates", point)?;
    let array_index = take_layer(cx, texture, arguments)?;
    let depth_ref = comparison.then(|| arguments.take_as(cx, "the depth to compare with", TypeId::F32)).transpose()?;
    let level = match sampling {
        Plain | Compare => SampleLevel::Auto,
        Bias => SampleLevel::Bias(arguments.take_as(cx, "the bias", TypeId::F32)?),
        Level if texture.class.is_depth() => SampleLevel::Exact(arguments.take_integers(cx, "the level", 1)?),
        Level => SampleLevel::Exact(arguments.take_as(cx, "the level", TypeId::F32)?),
        Grad => SampleLevel::Gradient {
            x: arguments.take_as(cx, "the derivative in x", point)?,
            y: arguments.take_as(cx, "the derivative in y", point)?,
        },
        CompareLevel | BaseClampToEdge | Gather | GatherCompare => SampleLevel::Zero,
    };
    let clamp_to_edge = sampling == BaseClampToEdge;
    let has_offset = !arguments.rest.is_empty() && matches!(texture.dim, D2 | D3) && !clamp_to_edge;
    let offset = has_offset.then(|| take_offset(cx, texture, arguments)).transpose()?;
    let gather = matches!(sampling, Gather | GatherCompare).then_some(channel.unwrap_or(SwizzleComponent::X));
    let ty = if gather.is_some() { texture.channel().vector(4) } else { texture.texel() };
    let sample = Expression::ImageSample {
        image,
        sampler,
        gather,
        coordinate,
        array_index,
        offset,
        level,
        depth_ref,
        clamp_to_edge,
    };
    Ok((sample, ty))
}

fn take_offset(cx: &mut Context, texture: Texture, arguments: &mut Arguments) -> Result<Expr> {
    let offset = arguments.take(cx, "the offset")?;
    let offset = value::convert(cx, offset, Scalar::I32.vector(texture.coordinates()))?;
    offset.require_known(Phase::Const, "a texel offset")?;
    known::check_integers(cx, offset, |texels| {
        (!TEXEL_OFFSETS.contains(&(texels as i64))).then(|| format!("the texel offset {texels} is not from -8 to 7"))
    })?;
    value::lower(cx, offset)
}

fn measure(
    cx: &mut Context,
    image: Expr,
    texture: Texture,
    query: ImageQuery,
    arguments: &mut Arguments,
) -> Result<(Expression, TypeId)> {
    let ImageQuery::Size { .. } = query else { return Ok((Expression::ImageQuery { image, query }, TypeId::U32)) };
    let has_level = !arguments.rest.is_empty() && texture.class.is_mipmapped();
    let level = has_level.then(|| arguments.take_integers(cx, "the level", 1)).transpose()?;
    let sides = if texture.dim == Cube { 2 } else { texture.coordinates() };
    Ok((Expression::ImageQuery { image, query: ImageQuery::Size { level } }, Scalar::U32.vector(sides)))
}

/// A load, a store or an atomic operation.
fn access_texel(
    cx: &mut Context,
    image: Expr,
    texture: Texture,
    function: TextureFunction,
    arguments: &mut Arguments,
) -> Result<Option<Value>> {
    let coordinate = arguments.take_integers(cx, "the coordinates", texture.coordinates())?;
    let array_index = take_layer(cx, texture, arguments)?;
    let statement = match function {
        TextureFunction::Store => {
            let value = arguments.take_as(cx, "the texel", texture.texel())?;
            Statement::ImageStore { image, coordinate, array_index, value }
        }
        TextureFunction::Atomic(fun) => {
            let value = arguments.take_as(cx, "the value", texture.channel().ty())?;
            Statement::ImageAtomic { image, coordinate, array_index, fun, value }
        }
        _ => {
            let mut take_if = |is_there: bool, what| is_there.then(|| arguments.take_integers(cx, what, 1)).transpose();
            let level = take_if(texture.class.is_mipmapped(), "the level")?;
            let sample = take_if(texture.class.is_multisampled(), "the sample index")?;
            let load = Expression::ImageLoad { image, coordinate, array_index, sample, level };
            return Ok(Some(value::computed(cx, load, texture.texel(), arguments.span)));
        }
    };
    cx.body.push(statement, arguments.span);
    Ok(None)
}
