//! The decorations that bear on a shader's meaning, gathered for each id and each member.

use super::grammar::{BuiltIn, Decoration, FPRoundingMode};
use super::{Id, Instruction, Module, TypeId};
use crate::diagnostic::Result;

bitflags::bitflags! {
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub(crate) struct Flags: u32 {
        const BUFFER_BLOCK = 1;
        const ROW_MAJOR = 1 << 1;
        const NON_WRITABLE = 1 << 2;
        /// `Coherent` or `Volatile`.
        const COHERENT = 1 << 3;
        const FLAT = 1 << 4;
        const NO_PERSPECTIVE = 1 << 5;
        const CENTROID = 1 << 6;
        const SAMPLE = 1 << 7;
        const PATCH = 1 << 8;
        const PER_PRIMITIVE = 1 << 9;
        const PER_VERTEX = 1 << 10;
        const INVARIANT = 1 << 11;
        /// `NoContraction`, or a list of the liberties that may be taken.
        const PRECISE = 1 << 12;
        const NON_UNIFORM = 1 << 13;
        /// A rounding mode other than to the nearest.
        const DIRECTED_ROUNDING = 1 << 14;
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Decorations {
    pub flags: Flags,
    pub built_in: Option<BuiltIn>,
    pub location: Option<u32>,
    pub component: Option<u32>,
    /// The blend source of a fragment output.
    pub index: Option<u32>,
    pub stream: Option<u32>,
    pub set: Option<u32>,
    pub binding: Option<u32>,
    pub offset: Option<u32>,
    /// `ArrayStride` of a type, or `MatrixStride` of a member.
    pub stride: Option<u32>,
    pub specialization_id: Option<u32>,
    /// The word at which a member's `OpMemberName` starts, or 0.
    pub(super) name: u32,
}

impl Decorations {
    /// Adds the decoration that is the first operand of `inst`.
    pub(super) fn add(&mut self, inst: &Instruction) -> Result<()> {
        let Some(decoration) = Decoration::from_u32(inst.word(0)?) else { return Ok(()) };
        let field = match decoration {
            Decoration::Location => &mut self.location,
            Decoration::Component => &mut self.component,
            Decoration::Index => &mut self.index,
            Decoration::Stream => &mut self.stream,
            Decoration::DescriptorSet => &mut self.set,
            Decoration::Binding => &mut self.binding,
            Decoration::Offset => &mut self.offset,
            Decoration::ArrayStride | Decoration::MatrixStride => &mut self.stride,
            Decoration::SpecId => &mut self.specialization_id,
            Decoration::BuiltIn => {
                self.built_in = Some(inst.code(1, BuiltIn::from_u32)?);
                return Ok(());
            }
            Decoration::FPRoundingMode if inst.word(1)? == FPRoundingMode::RTE as u32 => return Ok(()),
            other => {
                self.flags |= flag(other);
                return Ok(());
            }
        };
        *field = Some(inst.word(1)?);
        Ok(())
    }

    /// These, and those of `outer` where these say nothing.
    pub(crate) fn or(&self, outer: &Self) -> Self {
        Self {
            flags: self.flags | outer.flags,
            built_in: self.built_in.or(outer.built_in),
            location: self.location.or(outer.location),
            component: self.component.or(outer.component),
            index: self.index.or(outer.index),
            stream: self.stream.or(outer.stream),
            set: self.set.or(outer.set),
            binding: self.binding.or(outer.binding),
            offset: self.offset.or(outer.offset),
            stride: self.stride.or(outer.stride),
            specialization_id: self.specialization_id.or(outer.specialization_id),
            name: self.name,
        }
    }
}

fn flag(decoration: Decoration) -> Flags {
    match decoration {
        Decoration::BufferBlock => Flags::BUFFER_BLOCK,
        Decoration::RowMajor => Flags::ROW_MAJOR,
        Decoration::NonWritable => Flags::NON_WRITABLE,
        Decoration::Coherent | Decoration::Volatile => Flags::COHERENT,
        Decoration::Flat => Flags::FLAT,
        Decoration::NoPerspective => Flags::NO_PERSPECTIVE,
        Decoration::Centroid => Flags::CENTROID,
        Decoration::Sample => Flags::SAMPLE,
        Decoration::Patch => Flags::PATCH,
        Decoration::PerPrimitiveEXT => Flags::PER_PRIMITIVE,
        Decoration::PerVertexKHR => Flags::PER_VERTEX,
        Decoration::Invariant => Flags::INVARIANT,
        Decoration::NoContraction | Decoration::FPFastMathMode => Flags::PRECISE,
        Decoration::NonUniform => Flags::NON_UNIFORM,
        Decoration::FPRoundingMode => Flags::DIRECTED_ROUNDING,
        _ => Flags::empty(),
    }
}

impl Module {
    #[inline]
    pub(crate) fn decorations(&self, id: Id) -> &Decorations {
        &self.decorations[self.definition(id).decorations as usize]
    }

    pub(crate) fn member_decorations(&self, ty: TypeId, member: u32) -> &Decorations {
        &self.decorations[self.members.get(&(self.types[ty].0, member)).map_or(0, |&index| index as usize)]
    }

    /// Empty if it has none.
    pub(crate) fn member_name(&self, ty: TypeId, member: u32) -> String {
        self.text_at(self.member_decorations(ty, member).name, 2)
    }

    /// Those of an id, or of one member of it, to add to.
    pub(super) fn decorations_mut(&mut self, id: Id, member: Option<u32>) -> Result<&mut Decorations> {
        let next = self.decorations.len() as u32;
        let index = match member {
            Some(member) => self.members.entry((id, member)).or_insert(0),
            None => &mut self.mention(id)?.decorations,
        };
        if *index == 0 {
            *index = next;
        }
        let index = *index as usize;
        if index == self.decorations.len() {
            self.decorations.push(Decorations::default());
        }
        Ok(&mut self.decorations[index])
    }
}
