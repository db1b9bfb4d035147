//! The intrinsics that sample, gather from or load a texture.

use super::{Walk, one};
use crate::diagnostic::Result;
use crate::dxil::{Op, ResourceClass, ResourceKind, ResourceType};
use crate::front::llvm::intrinsic::Texture;
use crate::llvm::{TypeId, Value as Operand};
use crate::shader::{Ty, Value, Values};

impl Walk<'_, '_> {
    pub(super) fn texture_intrinsic(&mut self, which: Texture, ty: TypeId, args: &[Operand]) -> Result<Option<Values>> {
        // The ranges of offsets, biases and channels are the validator's to check.
        self.state.needs_validation = true;
        let (op, mut list, rest, kind) = match (which, args) {
            (Texture::Load, &[texture, place, level, offsets]) => {
                return self.load_texel(ty, texture, [place, level, offsets]);
            }
            (Texture::Sample(op) | Texture::Gather(op), &[texture, sampler, ref rest @ ..]) => {
                let (list, kind) = self.sampled(texture, sampler)?;
                (op, list, rest, kind)
            }
            (Texture::Lod { clamped }, &[texture, sampler, place]) => {
                let (mut list, kind) = self.sampled(texture, sampler)?;
                self.push_padded(&mut list, place, kind.gradients(), 3)?;
                list.push(self.b.bool(clamped));
                return Ok((list.len() == 6).then(|| one(self.b.op(Op::CalculateLOD, Ty::F32, &list))));
            }
            _ => return Ok(None),
        };
        // The offsets come last but for a clamp, while the operation takes them first.
        let is_clamp = |&&last: &&Operand| self.module.type_of(last) == TypeId::FLOAT;
        let clamp = rest.last().filter(is_clamp);
        let &[place, ref extras @ .., offsets] = &rest[..rest.len() - usize::from(clamp.is_some())] else {
            return Ok(None);
        };
        let gathers = matches!(which, Texture::Gather(_));
        self.push_padded(&mut list, place, kind.coordinates(), 4)?;
        self.push_padded(&mut list, offsets, kind.offsets(), if gathers { 2 } else { 3 })?;
        match op {
            Op::SampleGrad => extras.iter().try_for_each(|&d| self.push_padded(&mut list, d, kind.gradients(), 3))?,
            _ => list.extend(self.all_values(extras.iter().rev().copied())?),
        }
        if op.params().last().is_some_and(|param| param.name == "clamp") {
            list.push(match clamp {
                Some(&clamp) => self.value(clamp)?,
                None => self.b.unused(Ty::F32),
            });
        }
        self.texel(op, ty, &list)
    }

    fn sampled(&mut self, texture: Operand, sampler: Operand) -> Result<(Values, ResourceKind)> {
        let is_sampled =
            |ty: ResourceType| ty.class == ResourceClass::Srv && ty.kind.is_texture() && !ty.kind.is_multisampled();
        let (texture, ty) = self.handle(texture, "a read-only texture with one value a texel", is_sampled)?;
        let (sampler, _) = self.handle(sampler, "a sampler", |ty| ty.kind == ResourceKind::Sampler)?;
        Ok((Values::from_slice(&[texture, sampler]), ty.kind))
    }

    /// Appends the first `used` lanes, and unused operands up to `room`. Missing lanes leave the list too short.
    fn push_padded(&mut self, list: &mut Values, operand: Operand, used: usize, room: usize) -> Result<()> {
        let lanes = self.values(operand)?;
        let unused = self.b.unused(lanes.first().map_or(Ty::I32, |&lane| self.b.ty(lane)));
        list.extend(lanes.into_iter().take(used).chain((used..room).map(|_| unused)));
        Ok(())
    }

    fn load_texel(
        &mut self,
        ty: TypeId,
        texture: Operand,
        [place, level, offsets]: [Operand; 3],
    ) -> Result<Option<Values>> {
        let (texture, handle) =
            self.handle(texture, "a texture but a cube", |ty| ty.kind.is_texture() && !ty.kind.is_cube())?;
        let kind = handle.kind;
        let is_read_only = handle.class == ResourceClass::Srv;
        let mut list = one(texture);
        self.push_padded(&mut list, level, usize::from(is_read_only || kind.is_multisampled()), 1)?;
        self.push_padded(&mut list, place, kind.coordinates(), 3)?;
        self.push_padded(&mut list, offsets, if is_read_only { kind.offsets() } else { 0 }, 3)?;
        self.texel(Op::TextureLoad, ty, &list)
    }

    /// The result of an operation as a `ty`. Lanes of 64 bits are pairs of words.
    fn texel(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> Result<Option<Values>> {
        let (Some(lane), count) = (self.lane(ty)?, self.shape(ty)?.len() as u32) else { return Ok(None) };
        let words = lane.bits.div_ceil(32);
        if operands.len() != op.params().len() || lane.bits != lane.ty.bits() || count * words > 4 {
            return Ok(None);
        }
        let b = &mut self.b;
        let texel = b.op(op, if words == 2 { Ty::I32 } else { lane.ty }, operands);
        let component = |at| {
            if words == 1 {
                return b.extract(texel, at);
            }
            let [low, high] = [2 * at, 2 * at + 1].map(|word| b.extract(texel, word));
            b.join(lane.ty, low, high)
        };
        Ok(Some((0..count).map(component).collect()))
    }
}
