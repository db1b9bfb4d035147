//! Sampling, gathering from, loading and storing textures, with operands by name.

use smallvec::{SmallVec, smallvec};

use crate::dxil::{Op, TextureOperand};
use crate::shader::{Builder, Ty, Value};

/// What an operation on a texture is given. It takes those that it has a place for, and ignores its other operands.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sample<'a> {
    pub sampler: Option<Value>,
    /// The texture whose use a feedback texture records.
    pub sampled: Option<Value>,
    /// With the layer of an array last.
    pub coordinates: &'a [Value],
    pub offsets: &'a [Value],
    /// The mip level, or the sample of a multisampled texture.
    pub level: Option<Value>,
    pub bias: Option<Value>,
    pub ddx: &'a [Value],
    pub ddy: &'a [Value],
    /// What depths are compared with.
    pub reference: Option<Value>,
    /// What a gather reads.
    pub channel: Option<Value>,
    /// The lowest level that may be read; for `CalculateLOD`, whether its result is clamped.
    pub clamp: Option<Value>,
    /// The four channels that a store writes.
    pub values: &'a [Value],
}

impl Sample<'_> {
    /// Builds `op` for texels of type `ty`.
    pub(crate) fn build(&self, b: &mut Builder, op: Op, texture: Value, ty: Ty) -> Value {
        let overload = if ty.bits() == 64 && op != Op::TextureGatherRaw { Ty::I32 } else { ty };
        let mut operands: SmallVec<[Value; 20]> = smallvec![texture];
        for param in op.params().iter().skip(1) {
            let given = param.on_texture().and_then(|(operand, index)| match operand {
                TextureOperand::Sampler => self.sampler,
                TextureOperand::Sampled => self.sampled,
                TextureOperand::Coordinates => self.coordinates.get(index).copied(),
                TextureOperand::Offsets => self.offsets.get(index).copied(),
                TextureOperand::Level => self.level,
                TextureOperand::Bias => self.bias,
                TextureOperand::Ddx => self.ddx.get(index).copied(),
                TextureOperand::Ddy => self.ddy.get(index).copied(),
                TextureOperand::Reference => self.reference,
                TextureOperand::Channel => self.channel,
                TextureOperand::Clamp => self.clamp,
                TextureOperand::Values => self.values.get(index).copied(),
                TextureOperand::Mask => Some(b.i8(0b1111)),
            });
            operands.push(given.unwrap_or_else(|| b.unused(Ty::of_op(param.ty, overload))));
        }
        b.op(op, overload, &operands)
    }
}

/// The first `count` channels of what an operation read. One of 64 bits is a pair of words.
pub(crate) fn channels(b: &mut Builder, texel: Value, ty: Ty, count: u32) -> impl Iterator<Item = Value> {
    (0..count).map(move |channel| {
        if ty.bits() < 64 {
            return b.extract(texel, channel);
        }
        let [low, high] = [0, 1].map(|word| b.extract(texel, 2 * channel + word));
        b.join(ty, low, high)
    })
}
