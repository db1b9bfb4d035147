//! Sampling, reading, writing and measuring images.

mod operands;
mod sample;
mod texel;

pub(super) use texel::{texel_pointer, write};

use super::context::{Context, Lanes, one};
use super::{reflection, unsupported, wrong_type};
use crate::diagnostic::Result;
use crate::dxil::{ComponentType, Op, ResourceClass, ResourceKind, ResourceType};
use crate::front::common::resource::dimensions;
use crate::front::common::texture::channels;
use crate::shader::{BinaryOp, IntPredicate, Ty, Value};
use crate::spirv::grammar::{Dim, ImageFormat};
use crate::spirv::{Image, Instruction, Opcode, Type};

const FACES: u64 = 6;

/// A storage cube is an array of its faces.
fn kind_of(image: Image) -> Result<ResourceKind> {
    use ResourceKind::*;
    Ok(match (image.dim, image.is_arrayed, image.is_multisampled) {
        (Dim::Dim1D, false, false) => Texture1D,
        (Dim::Dim1D, true, false) => Texture1DArray,
        (Dim::Dim2D | Dim::DimSubpassData, false, false) => Texture2D,
        (Dim::Dim2D, true, false) => Texture2DArray,
        (Dim::Dim2D | Dim::DimSubpassData, false, true) => Texture2DMS,
        (Dim::Dim2D, true, true) => Texture2DMSArray,
        (Dim::Dim3D, false, false) => Texture3D,
        (Dim::DimCube, _, false) if image.is_storage => Texture2DArray,
        (Dim::DimCube, false, false) => TextureCube,
        (Dim::DimCube, true, false) => TextureCubeArray,
        (Dim::DimBuffer, false, false) => TypedBuffer,
        _ => return Err(unsupported("this kind of image")),
    })
}

fn is_writable(image: Image) -> bool {
    image.is_storage && image.dim != Dim::DimSubpassData
}

/// How many channels a shader gets from the image. Loading from a storage image of one needs no optional feature.
fn channel_count(image: Image) -> u8 {
    use ImageFormat::*;
    match image.format {
        _ if !is_writable(image) => 4,
        R32f | R16f | R16 | R8 | R16Snorm | R8Snorm | R32i | R16i | R8i | R32ui | R16ui | R8ui | R64ui | R64i => 1,
        Rg32f | Rg16f | Rg16 | Rg8 | Rg16Snorm | Rg8Snorm | Rg32i | Rg16i | Rg8i | Rg32ui | Rg16ui | Rg8ui => 2,
        R11fG11fB10f => 3,
        _ => 4,
    }
}

pub(super) fn resource_type(cx: &Context, image: Image) -> Result<ResourceType> {
    use ImageFormat::*;
    let channel = cx.numeric(image.channel)?;
    let element = match image.format {
        _ if !is_writable(image) || channel.ty != Ty::F32 => reflection::component(channel),
        Rgba8 | Rgba16 | Rgb10A2 | Rg16 | Rg8 | R16 | R8 => ComponentType::UNormF32,
        Rgba8Snorm | Rgba16Snorm | Rg16Snorm | Rg8Snorm | R16Snorm | R8Snorm => ComponentType::SNormF32,
        _ => ComponentType::F32,
    };
    let class = if is_writable(image) { ResourceClass::Uav } else { ResourceClass::Srv };
    let components = if channel.bits == 64 { 1 } else { channel_count(image) };
    Ok(ResourceType { class, kind: kind_of(image)?, element, components, ..Default::default() })
}

/// An operand that is an image, perhaps with its sampler.
#[derive(Clone, Copy)]
struct Texture {
    image: Image,
    kind: ResourceKind,
    /// The type of a channel.
    ty: Ty,
    handle: Value,
    /// For plain and for comparing uses.
    samplers: Option<[Value; 2]>,
}

impl Texture {
    fn new(cx: &Context, image: Image, handles: &[Value]) -> Result<Self> {
        let channel = Some(cx.numeric(image.channel)?).filter(|channel| channel.count() == 1 && channel.bits >= 16);
        let (ty, &handle) = channel.map(|channel| channel.ty).zip(handles.first()).ok_or_else(wrong_type)?;
        Ok(Self { image, kind: kind_of(image)?, ty, handle, samplers: handles[1..].try_into().ok() })
    }

    fn of(cx: &mut Context, inst: &Instruction) -> Result<Self> {
        let operand = cx.operand(inst, 0)?;
        let (Type::Image(image) | Type::SampledImage(image)) = cx.module[operand.ty] else { return Err(wrong_type()) };
        Self::new(cx, image, &cx.pool[operand.range()])
    }

    /// Whether operations on it name a mip level, as they do for a storage image that has a `t` register.
    fn has_levels(self, cx: &Context) -> bool {
        let class =
            cx.b.function().resource_of(self.handle).map(|resource| cx.b.shader.resources[resource].binding.ty.class);
        let is_read_only = class.map_or(!is_writable(self.image), |class| class == ResourceClass::Srv);
        is_read_only && self.kind.is_texture() && !self.kind.is_multisampled()
    }
}

/// `None` for an instruction of another family.
pub(super) fn operate(cx: &mut Context, inst: &Instruction) -> Result<Option<Lanes>> {
    use Opcode::*;
    let lanes = match inst.op {
        SampledImage | Image => combine(cx, inst),
        ImageFetch | ImageRead | ImageSparseFetch | ImageSparseRead => texel::read(cx, inst),
        ImageQuerySize | ImageQuerySizeLod | ImageQueryLevels | ImageQuerySamples => measure(cx, inst),
        ImageQueryLod => sample::level_of_detail(cx, inst),
        ImageSparseTexelsResident => cx.word(inst, 0).map(|code| one(cx.b.icmp_with(IntPredicate::Ne, code, 0))),
        op if (ImageSampleImplicitLod..=ImageDrefGather).contains(&op) => sample::sample(cx, inst),
        op if (ImageSparseSampleImplicitLod..=ImageSparseDrefGather).contains(&op) => sample::sample(cx, inst),
        _ => return Ok(None),
    };
    lanes.map(Some)
}

/// `OpSampledImage` puts an image and a sampler together, and `OpImage` takes the image back.
fn combine(cx: &mut Context, inst: &Instruction) -> Result<Lanes> {
    let texture = Texture::of(cx, inst)?;
    let (Type::Image(result) | Type::SampledImage(result)) = cx.module[inst.ty] else { return Err(wrong_type()) };
    if resource_type(cx, result)? != resource_type(cx, texture.image)? {
        return Err(wrong_type());
    }
    let mut handles = one(texture.handle);
    if inst.op == Opcode::SampledImage {
        let sampler = Some(cx.operand(inst, 1)?).filter(|sampler| matches!(cx.module[sampler.ty], Type::Sampler));
        handles.extend_from_slice(&cx.pool[sampler.ok_or_else(wrong_type)?.range()]);
    }
    Ok(handles)
}

fn measure(cx: &mut Context, inst: &Instruction) -> Result<Lanes> {
    let texture = Texture::of(cx, inst)?;
    let Texture { image, kind, .. } = texture;
    let result = Some(cx.numeric(inst.ty)?).filter(|result| result.is_integer()).ok_or_else(wrong_type)?;
    let level = if inst.op == Opcode::ImageQuerySizeLod { cx.word(inst, 1)? } else { cx.b.i32(0) };
    let level = texture.has_levels(cx).then_some(level);
    let sizes = dimensions(&mut cx.b, texture.handle, level);
    let sides = if image.dim == Dim::DimCube { 2 } else { kind.offsets().max(1) as u32 };
    let mut lanes: Lanes = match inst.op {
        Opcode::ImageQueryLevels if level.is_some() => one(cx.b.extract(sizes, 3)),
        Opcode::ImageQuerySamples if kind.is_multisampled() => one(cx.b.extract(sizes, 3)),
        Opcode::ImageQueryLevels | Opcode::ImageQuerySamples => one(cx.b.i32(1)),
        _ => (0..sides + u32::from(image.is_arrayed)).map(|side| cx.b.extract(sizes, side)).collect(),
    };
    if let (Dim::DimCube, ResourceKind::Texture2DArray, [_, _, layers]) = (image.dim, kind, &mut lanes[..]) {
        *layers = cx.b.binary_with(BinaryOp::UDiv, *layers, FACES);
    }
    Ok(lanes.into_iter().map(|size| cx.b.resize(size, result.ty, false)).collect())
}

/// The result of an instruction whose channels come from these operations in turn. A sparse one starts with a code that is
/// not 0 if all texels are resident.
fn result(cx: &mut Context, inst: &Instruction, ty: Ty, operations: &[Value], is_sparse: bool) -> Result<Lanes> {
    let texel_type = if is_sparse { cx.module.part(inst.ty, 1).ok_or_else(wrong_type)? } else { inst.ty };
    let count = cx.numeric(texel_type)?.count().min(4);
    let b = &mut cx.b;
    let mut lanes = Lanes::new();
    if is_sparse {
        let resident = operations.iter().fold(b.bool(true), |so_far, &operation| {
            let status = b.extract(operation, 4);
            let is_mapped = b.op(Op::CheckAccessFullyMapped, Ty::I32, &[status]);
            b.and(so_far, is_mapped)
        });
        lanes.push(b.resize(resident, Ty::I32, false));
    }
    match *operations {
        // A texel holds one number of 64 bits.
        [only] if ty.bits() == 64 => {
            let first = channels(b, only, ty, 1).next();
            lanes.extend(first.into_iter().cycle().take(count));
        }
        [only] => lanes.extend(channels(b, only, ty, count as u32)),
        // Each gather of four gives the texel at its own offset, which is the last.
        _ => lanes.extend(operations.iter().map(|&gather| b.extract(gather, 3))),
    }
    Ok(lanes)
}
