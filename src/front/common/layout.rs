//! Which scalars stand for a value, and where each of them lies in memory.
//!
//! A front end describes each of its types once, as a shape. A value is then the run of its shape's leaves:
//!
//! ```text
//! struct { a: f32, b: array<vec2<f16>, 2> }     leaves: f32 at 0, f16 at 4, f16 at 6, f16 at 8, f16 at 10
//!                                               member b: scalars 1 to 4, at offset 4
//! ```

use std::ops::{Index, Range};

use crate::arena::{Arena, List, Pool, ids};
use crate::diagnostic::table::{Internal, NoShaderForm};
use crate::diagnostic::{Diagnostic, Limits, Result};
use crate::shader::{Home, Rows, Shader, SlotId, Ty};

ids! {
    ShapeId;
}

/// One scalar of a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Leaf {
    pub ty: Ty,
    /// How many bits it has in memory. Any further bits of `ty` are zero.
    pub bits: u32,
    /// In bits, from the start of the value.
    pub offset: u64,
    pub role: Role,
    /// Whether it is a lane of a vector, right after another.
    pub continues_vector: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Number,
    /// A lane of a vector whose lanes share bytes.
    Packed,
    /// A pointer or a handle.
    Token,
}

/// A type in one layout. Sizes saturate, and limits are checked where a value of it is made.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub scalars: u32,
    pub bytes: u32,
    pub align: u32,
    /// The type of all its scalars, or else an integer of which it holds a whole number.
    pub unit: Ty,
    pub has_array: bool,
    /// How deeply arrays and structs nest in it.
    depth: u32,
    form: Form,
    leaves: Option<List<Leaf>>,
}

#[derive(Clone, Copy)]
enum Form {
    Scalar {
        bits: u32,
        role: Role,
    },
    Sequence(Sequence),
    Struct(List<Member>),
    /// It has no parts and cannot be copied, for this reason.
    Opaque(fn() -> Diagnostic),
}

/// The equal parts of an array, a matrix or a vector.
#[derive(Clone, Copy)]
pub(crate) struct Sequence {
    pub element: ShapeId,
    /// `None` if it is known only at run time.
    pub len: Option<u32>,
    stride_bits: u64,
}

impl Sequence {
    pub(crate) fn stride(self) -> u32 {
        (self.stride_bits / 8) as u32
    }
}

/// One member, element, column or component.
#[derive(Clone, Copy)]
pub(crate) struct Member {
    pub shape: ShapeId,
    /// How many scalars come before it.
    pub first: u32,
    pub scalars: u32,
    pub offset: u32,
}

impl Member {
    pub(crate) fn range(self) -> Range<usize> {
        self.first as usize..self.first as usize + self.scalars as usize
    }
}

/// Places the members of a struct one after the other, as C does.
#[derive(Clone, Copy)]
pub(crate) struct Packer {
    end: u32,
    align: u32,
}

impl Packer {
    /// For a struct whose offsets and size the source gives.
    pub(crate) const fn of_size(bytes: u32) -> Self {
        Self { end: bytes, align: 1 }
    }

    /// Makes room, and gives its offset.
    pub(crate) fn place(&mut self, bytes: u32, align: u32) -> u32 {
        let offset = self.end.checked_next_multiple_of(align).unwrap_or(u32::MAX);
        self.end = offset.saturating_add(bytes);
        self.align = self.align.max(align);
        offset
    }
}

pub(crate) struct Shapes {
    limits: Limits,
    shapes: Arena<ShapeId, Shape>,
    members: Pool<Member>,
    leaves: Pool<Leaf>,
}

impl Shapes {
    pub(crate) fn new(limits: Limits, capacity: usize) -> Self {
        Self {
            limits,
            shapes: Arena::with_capacity(capacity),
            members: Pool::default(),
            leaves: Pool::with_capacity(32),
        }
    }

    /// A number, a pointer or a handle. An integer of more than 64 bits is held in words.
    pub(crate) fn add_scalar(&mut self, ty: Ty, bits: u32, role: Role) -> ShapeId {
        let scalars = if bits > 64 { bits.div_ceil(32) } else { 1 };
        self.shapes.push(Shape { scalars, bytes: scalars * ty.bytes(), ..plain(ty, Form::Scalar { bits, role }) })
    }

    pub(crate) fn add_opaque(&mut self, refusal: fn() -> Diagnostic) -> ShapeId {
        self.shapes.push(plain(Ty::I32, Form::Opaque(refusal)))
    }

    /// A vector, or a matrix as a vector of its columns.
    pub(crate) fn add_vector(&mut self, element: ShapeId, len: u32, stride_bits: u64) -> ShapeId {
        self.shapes.push(self.repeated(Sequence { element, len: Some(len), stride_bits }))
    }

    pub(crate) fn add_array(&mut self, element: ShapeId, len: Option<u32>, stride: u32) -> ShapeId {
        let shape = self.repeated(Sequence { element, len, stride_bits: 8 * u64::from(stride) });
        self.shapes.push(Shape { has_array: true, depth: shape.depth + 1, ..shape })
    }

    fn repeated(&self, sequence: Sequence) -> Shape {
        let element = self[sequence.element];
        let least_len = sequence.len.unwrap_or(1);
        let scalars = element.scalars.saturating_mul(least_len);
        let bytes = sequence.stride().saturating_mul(least_len);
        Shape { scalars, bytes, form: Form::Sequence(sequence), leaves: None, ..element }
    }

    /// `fields` are the shape and the offset of each member, and `packer` has placed them.
    pub(crate) fn add_struct(&mut self, fields: &[(ShapeId, u32)], mut packer: Packer) -> ShapeId {
        let mut whole = Shape { scalars: 0, align: packer.align, ..plain(Ty::I32, Form::Struct(List::EMPTY)) };
        let mut common_unit = fields.first().map(|&(shape, _)| self[shape].unit);
        whole.form = Form::Struct(self.members.add(fields.iter().map(|&(shape, offset)| {
            let field = &self.shapes[shape];
            let first = whole.scalars;
            whole.scalars = first.saturating_add(field.scalars);
            whole.depth = whole.depth.max(field.depth + 1);
            whole.has_array |= field.has_array;
            common_unit = common_unit.filter(|&unit| unit == field.unit);
            Member { shape, first, scalars: field.scalars, offset }
        })));
        whole.bytes = packer.place(0, packer.align);
        whole.unit = common_unit.unwrap_or(if whole.align < 4 { Ty::I16 } else { Ty::I32 });
        self.shapes.push(whole)
    }

    #[inline]
    pub(crate) fn sequence(&self, shape: ShapeId) -> Result<Sequence> {
        match self[shape].form {
            Form::Sequence(sequence) => Ok(sequence),
            Form::Opaque(refusal) => Err(refusal()),
            Form::Scalar { .. } | Form::Struct(_) => {
                Err(Internal { what: "an index into a type without elements" }.into())
            }
        }
    }

    /// An index past the last element stands for that one.
    #[inline]
    pub(crate) fn member(&self, shape: ShapeId, index: u32) -> Result<Member> {
        if let Form::Struct(members) = self[shape].form {
            let member = self.members[members].get(index as usize);
            return Ok(*member.ok_or(Internal { what: "a member that its struct lacks" })?);
        }
        let sequence = self.sequence(shape)?;
        let index = index.min(sequence.len.map_or(u32::MAX, |len| len.saturating_sub(1)));
        let scalars = self[sequence.element].scalars;
        let offset = index.wrapping_mul(sequence.stride());
        Ok(Member { shape: sequence.element, first: index.wrapping_mul(scalars), scalars, offset })
    }

    /// Adds a local variable of undefined content, for a language in which an index stays within its array.
    #[inline]
    pub(crate) fn add_local(&self, shader: &mut Shader, shape: ShapeId) -> Result<SlotId> {
        let slot = shader.add_slot(Home::Local, self[shape].bytes.into())?;
        if self[shape].has_array {
            shader.slots[slot].members = self.members_beside_arrays(shape).map(Box::new);
        }
        Ok(slot)
    }

    /// The members of a struct with arrays, or of the elements of an array of such. An inner struct with arrays gives its own.
    fn members_beside_arrays(&self, mut shape: ShapeId) -> Option<Rows> {
        /// Keeps the cost of a variable constant.
        const MOST_MEMBERS: usize = 256;
        while let Form::Sequence(sequence) = self[shape].form {
            if sequence.stride() != self[sequence.element].bytes {
                return None;
            }
            shape = sequence.element;
        }
        let mut pending = self[shape].has_array.then(|| vec![(shape, 0u32)])?;
        let mut parts = Vec::<Range<u32>>::new();
        for _ in 0..MOST_MEMBERS {
            let Some((member, offset)) = pending.pop() else { break };
            match self[member] {
                Shape { scalars: 0, .. } => {}
                Shape { form: Form::Struct(inner), has_array: true, .. } if inner.len() <= MOST_MEMBERS => {
                    let inner = self.members[inner].iter().rev();
                    pending.extend(inner.map(|inner| (inner.shape, offset.saturating_add(inner.offset))));
                }
                Shape { bytes, .. } => parts.push(offset..offset.saturating_add(bytes)),
            }
        }
        // Offsets that a source gives may be out of order, or overlap.
        let are_apart = parts.is_sorted_by(|earlier, later| earlier.end <= later.start);
        let bytes = self[shape].bytes;
        (pending.is_empty() && are_apart && parts.last()?.end <= bytes).then_some(Rows { bytes, parts })
    }

    #[inline]
    pub(crate) fn leaves(&mut self, shape: ShapeId) -> Result<List<Leaf>> {
        self[shape].leaves.map_or_else(|| self.list_leaves(shape), Ok)
    }

    #[inline(never)]
    fn list_leaves(&mut self, shape: ShapeId) -> Result<List<Leaf>> {
        let Shape { scalars, depth, .. } = self[shape];
        let start = self.leaves.len();
        self.limits.check_scalars(scalars.into())?;
        self.limits.check_nesting(depth.into())?;
        self.limits.check_instructions(start as u64 + u64::from(scalars))?;
        self.add_leaves(shape, 0, false)?;
        Ok(*self.shapes[shape].leaves.insert(List::new(start..self.leaves.len())))
    }

    fn add_leaves(&mut self, shape: ShapeId, offset: u64, shares_bytes: bool) -> Result<()> {
        let Shape { scalars, unit: ty, form, has_array, .. } = self[shape];
        match form {
            // Such a type may still have billions of parts.
            _ if scalars == 0 => {}
            Form::Scalar { bits, role } => {
                let role = if shares_bytes { Role::Packed } else { role };
                let width = if scalars == 1 { bits } else { 32 };
                let leaf = |start: u32| Leaf {
                    ty,
                    bits: width.min(bits - start),
                    offset: offset + u64::from(start),
                    role,
                    continues_vector: false,
                };
                self.leaves.add((0..scalars).map(|word| leaf(32 * word)));
            }
            Form::Sequence(Sequence { element, len, stride_bits }) => {
                let len = len.ok_or(NoShaderForm { what: "a copy of a runtime-sized array" })?;
                for index in 0..u64::from(len) {
                    self.add_leaves(element, offset + index * stride_bits, !stride_bits.is_multiple_of(8))?;
                }
                if !has_array && scalars == len && stride_bits == ty.bits().into() {
                    let lanes = self.leaves.items_mut().iter_mut().rev();
                    lanes.take(len as usize - 1).for_each(|lane| lane.continues_vector = true);
                }
            }
            Form::Struct(members) => {
                for position in members.range() {
                    let member = self.members.items()[position];
                    self.add_leaves(member.shape, offset + 8 * u64::from(member.offset), false)?;
                }
            }
            Form::Opaque(refusal) => return Err(refusal()),
        }
        Ok(())
    }
}

fn plain(unit: Ty, form: Form) -> Shape {
    Shape { scalars: 1, bytes: unit.bytes(), align: unit.bytes(), unit, has_array: false, depth: 0, form, leaves: None }
}

impl Index<ShapeId> for Shapes {
    type Output = Shape;

    fn index(&self, shape: ShapeId) -> &Shape {
        &self.shapes[shape]
    }
}

impl Index<List<Leaf>> for Shapes {
    type Output = [Leaf];

    fn index(&self, leaves: List<Leaf>) -> &[Leaf] {
        &self.leaves[leaves]
    }
}
