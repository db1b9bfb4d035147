//! The optional operands of an instruction on an image, which follow a mask in the order of its bits.

use crate::diagnostic::Result;
use crate::dxil::ResourceClass;
use crate::front::spirv::context::{Context, Lanes};
use crate::front::spirv::wrong_type;
use crate::shader::{CastOp, Ty, Value};
use crate::spirv::Instruction;
use crate::spirv::grammar::ImageOperands as Mask;

#[derive(Clone, Copy)]
pub(super) struct Optional {
    mask: Mask,
    /// The position of the first.
    first: usize,
}

impl Optional {
    /// `position` is that of the mask, which may be left out.
    pub(super) fn new(inst: &Instruction, position: usize) -> Self {
        Self { mask: Mask::from_bits_truncate(inst.operands.get(position).copied().unwrap_or(0)), first: position + 1 }
    }

    /// Where an operand stands, if it is given.
    pub(super) fn position(self, operand: Mask) -> Option<usize> {
        let without_word =
            Mask::NON_PRIVATE_TEXEL | Mask::VOLATILE_TEXEL | Mask::SIGN_EXTEND | Mask::ZERO_EXTEND | Mask::NONTEMPORAL;
        let earlier = Mask::from_bits_truncate(operand.bits() - 1) & (self.mask - without_word);
        let words = earlier.bits().count_ones() as usize + usize::from(earlier.contains(Mask::GRAD));
        self.mask.contains(operand).then_some(self.first + words)
    }

    pub(super) fn float(self, cx: &mut Context, inst: &Instruction, operand: Mask) -> Result<Option<Value>> {
        self.position(operand).map(|position| Ok(floats(cx, inst, position, 1)?[0])).transpose()
    }

    pub(super) fn word(self, cx: &mut Context, inst: &Instruction, operand: Mask) -> Result<Option<Value>> {
        self.position(operand).map(|position| cx.word(inst, position)).transpose()
    }

    /// The `count` texel offsets, constant or not.
    pub(super) fn offsets(self, cx: &mut Context, inst: &Instruction, count: usize) -> Result<Lanes> {
        match self.position(Mask::CONST_OFFSET).or(self.position(Mask::OFFSET)) {
            Some(position) => words(cx, inst, position, count),
            None => Ok(Lanes::from_elem(cx.b.i32(0), count)),
        }
    }

    /// Makes an image coherent if the access must be seen by others, or see theirs.
    pub(super) fn share(self, cx: &mut Context, handle: Value) {
        if self.mask.intersects(Mask::NON_PRIVATE_TEXEL | Mask::VOLATILE_TEXEL)
            && let Some(resource) = cx.b.function().resource_of(handle)
        {
            let ty = &mut cx.b.shader.resources[resource].binding.ty;
            ty.globally_coherent |= ty.class == ResourceClass::Uav;
        }
    }
}

/// The first `count` components of an operand, as `F32`s. It may have more.
pub(super) fn floats(cx: &mut Context, inst: &Instruction, position: usize, count: usize) -> Result<Lanes> {
    let (lanes, numeric) = cx.floats(inst, position)?;
    let cast = if numeric.bits > 32 { CastOp::FpTrunc } else { CastOp::FpExt };
    Ok(lanes.get(..count).ok_or_else(wrong_type)?.iter().map(|&x| cx.b.cast(cast, x, Ty::F32)).collect())
}

/// The same for integers, as `I32`s.
pub(super) fn words(cx: &mut Context, inst: &Instruction, position: usize, count: usize) -> Result<Lanes> {
    let (lanes, numeric) = cx.integers(inst, position)?;
    let int = numeric.int(numeric.is_signed);
    Ok(lanes.get(..count).ok_or_else(wrong_type)?.iter().map(|&x| int.resize(&mut cx.b, x, Ty::I32)).collect())
}
