//! What a handle's `target("dx.*")` type says about its resource.

use crate::dxil::{ComponentType, FeedbackKind, ResourceClass, ResourceKind, ResourceType, SamplerKind};
use crate::llvm::{DataLayout, Module, Type, TypeId};

/// Reads a handle's type, or says what is wrong with it.
pub(super) fn read(module: &Module, layout: &DataLayout, ty: TypeId) -> Result<ResourceType, &'static str> {
    let Type::Target { name, types, integers } = module[ty] else { return Err("it is not a target type") };
    let of = |class, kind| ResourceType { class, kind, ..ResourceType::default() };
    let view = |kind, writable: u32, ordered: u32| match (writable, ordered) {
        (0, 0) => Ok(of(ResourceClass::Srv, kind)),
        (1, 0 | 1) => Ok(ResourceType { rasterizer_ordered: ordered == 1, ..of(ResourceClass::Uav, kind) }),
        _ => Err("the flags for writing and for rasterizer order must be 0 or 1, and the second needs the first"),
    };
    let kind = |code: u32, fits: fn(ResourceKind) -> bool| {
        ResourceKind::from_code(code.into()).filter(|&kind| fits(kind)).ok_or("it names another kind of resource")
    };
    let size = |ty| layout.size(ty).map(|bytes| bytes.min(u32::MAX.into()) as u32).ok_or("its content has no size");
    Ok(match (&module[name], &module[types], &module.types.integers[integers]) {
        (b"dx.RawBuffer", [TypeId::I8], &[writable, ordered]) => view(ResourceKind::RawBuffer, writable, ordered)?,
        (b"dx.RawBuffer", &[element], &[writable, ordered]) => {
            let stride = size(element)?;
            let align_log2 = layout.align(element).map_or(0, |align| align.min(8).ilog2() as u8);
            ResourceType { stride, align_log2, ..view(ResourceKind::StructuredBuffer, writable, ordered)? }
        }
        (b"dx.TypedBuffer", &[element], &[writable, ordered, signed]) => {
            typed(module, view(ResourceKind::TypedBuffer, writable, ordered)?, element, signed)?
        }
        (b"dx.Texture", &[element], &[writable, ordered, signed, code]) => {
            let kind = kind(code, |kind| kind.is_texture() && !kind.is_multisampled())?;
            typed(module, view(kind, writable, ordered)?, element, signed)?
        }
        (b"dx.MSTexture", &[element], &[writable, sample_count, signed, code]) => {
            let view = view(kind(code, ResourceKind::is_multisampled)?, writable, 0)?;
            ResourceType { sample_count, ..typed(module, view, element, signed)? }
        }
        (b"dx.FeedbackTexture", [], &[feedback @ (0 | 1), code]) => {
            let feedback = FeedbackKind::from_code(feedback.into()).unwrap_or_default();
            ResourceType { feedback, ..of(ResourceClass::Uav, kind(code, ResourceKind::is_feedback)?) }
        }
        (b"dx.Sampler", [], &[code @ 0..=2]) => {
            let sampler = SamplerKind::from_code(code.into()).unwrap_or_default();
            ResourceType { sampler, ..of(ResourceClass::Sampler, ResourceKind::Sampler) }
        }
        (b"dx.CBuffer", &[content], []) => {
            ResourceType { size: size(content)?, ..of(ResourceClass::CBuffer, ResourceKind::CBuffer) }
        }
        (b"dx.AccelerationStructure", [], []) => of(ResourceClass::Srv, ResourceKind::RTAccelerationStructure),
        _ => return Err("no handle type has this name and these parameters"),
    })
}

fn typed(module: &Module, view: ResourceType, texel: TypeId, signed: u32) -> Result<ResourceType, &'static str> {
    let lanes = if let Type::Vector { len, .. } = module[texel] { len } else { 1 };
    let by_sign = |when_signed, otherwise| if signed == 0 { otherwise } else { when_signed };
    let element = match module.types.scalar(texel) {
        TypeId::HALF => ComponentType::F16,
        TypeId::FLOAT => ComponentType::F32,
        TypeId::DOUBLE => ComponentType::F64,
        TypeId::I16 => by_sign(ComponentType::I16, ComponentType::U16),
        TypeId::I32 => by_sign(ComponentType::I32, ComponentType::U32),
        TypeId::I64 => by_sign(ComponentType::I64, ComponentType::U64),
        _ => return Err("a texel consists of 16-, 32- or 64-bit numbers"),
    };
    Ok(ResourceType { element, components: u8::try_from(lanes).unwrap_or(u8::MAX), ..view })
}
