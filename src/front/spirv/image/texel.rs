//! Single texels, at whole coordinates.

use super::operands::{Optional, words};
use super::{Texture, channel_count, is_writable, result};
use crate::diagnostic::Result;
use crate::dxil::limits::TEXEL_OFFSETS;
use crate::dxil::{Op, ResourceClass, ResourceKind};
use crate::front::common::texture::Sample;
use crate::front::spirv::context::{Context, Lanes, Operand, Place};
use crate::front::spirv::{interface, invalid, memory, unsupported, wrong_type};
use crate::shader::{Ty, Value};
use crate::spirv::grammar::{Dim, ImageOperands as Mask};
use crate::spirv::{Instruction, Opcode, Type};

/// Those of an input attachment are counted from the fragment's own pixel.
fn coordinates(cx: &mut Context, inst: &Instruction, texture: Texture) -> Result<Lanes> {
    if texture.kind.is_cube() {
        return Err(invalid("a texel is fetched from a cube"));
    }
    let mut coordinates = words(cx, inst, 1, texture.kind.coordinates())?;
    if texture.image.dim == Dim::DimSubpassData {
        coordinates.iter_mut().zip(interface::pixel(cx)?).for_each(|(x, own)| *x = cx.b.add(own, *x));
    }
    Ok(coordinates)
}

pub(super) fn read(cx: &mut Context, inst: &Instruction) -> Result<Lanes> {
    let texture = Texture::of(cx, inst)?;
    let Texture { kind, ty, handle, .. } = texture;
    let optional = Optional::new(inst, 2);
    optional.share(cx, handle);
    let mut coordinates = coordinates(cx, inst, texture)?;
    let mut offsets = optional.offsets(cx, inst, kind.offsets())?;
    // An offset that the operation cannot take is added beforehand.
    let is_plain =
        |&offset: &Value| cx.b.as_constant(offset).is_some_and(|bits| TEXEL_OFFSETS.contains(&Ty::I32.signed(bits)));
    if is_writable(texture.image) || !offsets.iter().all(is_plain) {
        coordinates.iter_mut().zip(offsets.drain(..)).for_each(|(x, offset)| *x = cx.b.add(*x, offset));
    }
    let plane = optional.word(cx, inst, if kind.is_multisampled() { Mask::SAMPLE } else { Mask::LOD })?;
    let level = (texture.has_levels(cx) || kind.is_multisampled()).then(|| plane.unwrap_or(cx.b.i32(0)));
    let loaded = if kind == ResourceKind::TypedBuffer {
        let unused = cx.b.unused(Ty::I32);
        cx.b.op(Op::BufferLoad, if ty.bits() == 64 { Ty::I32 } else { ty }, &[handle, coordinates[0], unused])
    } else {
        let sample = Sample { coordinates: &coordinates, offsets: &offsets, level, ..Sample::default() };
        sample.build(&mut cx.b, Op::TextureLoad, handle, ty)
    };
    let is_sparse = matches!(inst.op, Opcode::ImageSparseFetch | Opcode::ImageSparseRead);
    let mut lanes = result(cx, inst, ty, &[loaded], is_sparse)?;
    // The channels that the format lacks read as 0, 0 and 1.
    let present = if ty.bits() == 64 { 1 } else { channel_count(texture.image).into() };
    for (channel, lane) in lanes[is_sparse.into()..].iter_mut().enumerate().skip(present) {
        let is_alpha = u8::from(channel == 3);
        *lane = if ty.is_float() { cx.b.float(ty, is_alpha.into()) } else { cx.b.int(ty, is_alpha.into()) };
    }
    Ok(lanes)
}

pub(in crate::front::spirv) fn write(cx: &mut Context, inst: &Instruction) -> Result<()> {
    let texture = Texture::of(cx, inst)?;
    let Texture { kind, handle, .. } = texture;
    let (mut texel, numeric) = cx.numbers(inst, 2)?;
    if numeric.ty != texture.ty || !is_writable(texture.image) {
        return Err(wrong_type());
    }
    let resource = cx.b.function().resource_of(handle).map(|resource| &cx.b.shader.resources[resource]);
    if resource.is_some_and(|resource| resource.binding.ty.class != ResourceClass::Uav) {
        return Err(invalid("an image that is declared `NonWritable` is written"));
    }
    let optional = Optional::new(inst, 3);
    optional.share(cx, handle);
    let coordinates = coordinates(cx, inst, texture)?;
    // Every store names four channels, but those that the format lacks need not be computed.
    texel.truncate(channel_count(texture.image).into());
    if numeric.bits == 64 {
        texel = Lanes::from_slice(&cx.b.split(texel[0]));
    }
    let values: Lanes = texel.iter().copied().cycle().take(4).collect();
    let ty = cx.b.ty(values[0]);
    if kind == ResourceKind::TypedBuffer {
        let operands =
            [handle, coordinates[0], cx.b.unused(Ty::I32), values[0], values[1], values[2], values[3], cx.b.i8(0b1111)];
        cx.b.op(Op::BufferStore, ty, &operands);
        return Ok(());
    }
    let level = Some(optional.word(cx, inst, Mask::SAMPLE)?.unwrap_or(cx.b.i32(0)));
    let op = if kind.is_multisampled() { Op::TextureStoreSample } else { Op::TextureStore };
    Sample { coordinates: &coordinates, values: &values, level, ..Sample::default() }.build(&mut cx.b, op, handle, ty);
    Ok(())
}

/// The pointer through which atomic operations reach a texel.
pub(in crate::front::spirv) fn texel_pointer(cx: &mut Context, inst: &Instruction) -> Result<Operand> {
    let pointer = cx.operand(inst, 0)?;
    let loaded = memory::read(cx, pointer, 0)?;
    let Type::Image(image) = cx.module[loaded.ty] else { return Err(wrong_type()) };
    let texture = Texture::new(cx, image, &cx.pool[loaded.range()])?;
    if image.is_multisampled {
        return Err(unsupported("an atomic operation on a multisampled image"));
    }
    let coordinates = coordinates(cx, inst, texture)?;
    let texel = cx.b.element(texture.handle, &coordinates);
    let result =
        cx.keep(&[texel], inst.ty, Place::Memory { shape: cx.shared.types[image.channel].shape, is_bounded: true });
    if memory::pointee(cx, result)? == image.channel { Ok(result) } else { Err(wrong_type()) }
}
