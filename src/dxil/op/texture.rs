//! The places of the operands of the operations on textures, read from the names that the table gives them.

use std::ops::Range;

use super::{Op, Param};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TextureOperand {
    Sampler,
    Sampled,
    Coordinates,
    Offsets,
    Level,
    Bias,
    Ddx,
    Ddy,
    Reference,
    Channel,
    Clamp,
    Values,
    Mask,
}

impl Param {
    /// Which operand this is a part of, and which part: `coord2` is the third of the coordinates.
    pub(crate) fn on_texture(&self) -> Option<(TextureOperand, usize)> {
        let (name, index) = match self.name.as_bytes() {
            [name @ .., digit @ b'0'..=b'3'] => (name, digit - b'0'),
            name => (name, 0),
        };
        let operand = match name {
            b"sampler" => TextureOperand::Sampler,
            b"sampledTex" => TextureOperand::Sampled,
            b"coord" | b"c" => TextureOperand::Coordinates,
            b"offset" => TextureOperand::Offsets,
            b"LOD" | b"lod" | b"mipLevelOrSampleCount" | b"sampleIdx" => TextureOperand::Level,
            b"bias" => TextureOperand::Bias,
            b"ddx" => TextureOperand::Ddx,
            b"ddy" => TextureOperand::Ddy,
            b"compareValue" => TextureOperand::Reference,
            b"channel" => TextureOperand::Channel,
            b"clamp" | b"clamped" => TextureOperand::Clamp,
            b"value" => TextureOperand::Values,
            b"mask" => TextureOperand::Mask,
            _ => return None,
        };
        Some((operand, index.into()))
    }
}

impl Op {
    /// The positions of an operand, after the opcode. Empty if the operation lacks it.
    pub(crate) fn places(self, operand: TextureOperand) -> Range<usize> {
        let is_part = |param: &&Param| param.on_texture().is_some_and(|(found, _)| found == operand);
        let start = self.params().iter().take_while(|param| !is_part(param)).count();
        start..start + self.params()[start..].iter().take_while(is_part).count()
    }
}

#[cfg(test)]
mod tests {
    use super::TextureOperand::*;
    use super::*;

    #[test]
    fn operands_stand_where_the_specification_has_them() {
        assert_eq!(Op::Sample.places(Coordinates), 2..6);
        assert_eq!(Op::TextureGather.places(Offsets), 6..8);
        assert_eq!(Op::TextureLoad.places(Level), 1..2);
        assert_eq!(Op::SampleCmpBias.places(Bias), 10..11);
        assert_eq!(Op::SampleCmpGrad.places(Ddy), 13..16);
        assert!(Op::SampleLevel.places(Clamp).is_empty());
    }

    #[test]
    fn no_operand_of_a_sample_or_a_store_is_left_without_a_meaning() {
        let is_access = |op: &Op| op.places(Coordinates).len() >= 3 && op.places(Coordinates).start <= 2;
        let accesses: Vec<_> = Op::all().filter(is_access).collect();
        assert!(accesses.len() >= 16);
        for op in accesses {
            assert!(op.params()[1..].iter().all(|param| param.on_texture().is_some()), "{op:?}");
        }
    }
}
