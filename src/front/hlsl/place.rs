//! Places: what an expression names before anything is read from it. Taking a part of one reads nothing.

use super::layout::Layout;
use super::{Walk, malformed, origin_of};
use crate::diagnostic::Result;
use crate::front::common::layout::ShapeId;
use crate::front::common::value::candidates;
use crate::hlsl::tree::{BitField, ExprId, ExprKind, Type, TypeId};
use crate::shader::{BinaryOp, ResourceId, Value, Values};

/// Who else can see or change some memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    /// A local variable, which no other function can name.
    Function,
    /// A static variable.
    Thread,
    /// Group-shared memory, or a writable resource.
    Many,
    /// The outputs of a mesh or of a stream, which cannot be read back.
    NextStage,
    /// It never changes.
    Nobody,
    /// Nor does a `tbuffer`, which is read with other operations than a constant buffer.
    TextureBuffer,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Memory {
    pub pointer: Value,
    pub shape: ShapeId,
    pub layout: Layout,
    pub owner: Owner,
}

#[derive(Clone, Debug)]
pub(super) enum Place {
    /// Only a value, whose leaves start at this index of `Walk::held`.
    Held(usize),
    Memory(Memory),
    /// Some components of a vector or a matrix.
    Swizzled(Memory, [u8; 4]),
    Bits(Memory, TypeId, BitField),
    /// A resource or an array of them, which starts at this index of its range.
    Resources(ResourceId, Value),
    /// A global struct with resources in it, or a part of one that still has some.
    Mixed(Box<super::uniform::Mixed>),
    /// A struct that never changes, with each field in a place of its own.
    Fields(std::rc::Rc<[Place]>),
    /// Components of a sample of a writable multisampled texture, to which no pointer leads.
    Sample(Box<super::texture::Texel>),
    /// A mesh shader's `indices`: all of them, or those of one primitive.
    Corners(Option<Value>),
}

impl Place {
    /// Whether reading it later gives the same as reading it now.
    pub(super) fn is_unchanging(&self) -> bool {
        match self {
            Self::Memory(memory) | Self::Swizzled(memory, _) => {
                matches!(memory.owner, Owner::Nobody | Owner::TextureBuffer)
            }
            Self::Held(_) | Self::Resources(..) | Self::Mixed(_) | Self::Fields(_) => true,
            Self::Bits(..) | Self::Sample(_) | Self::Corners(_) => false,
        }
    }
}

impl Walk<'_, '_> {
    /// The `ty` that a pointer leads to.
    pub(super) fn memory(
        &mut self,
        pointer: Value,
        ty: TypeId,
        layout: Layout,
        is_row_major: bool,
        owner: Owner,
    ) -> Memory {
        Memory { pointer, shape: self.layouts.of(ty, layout, is_row_major).shape, layout, owner }
    }

    pub(super) fn hold(&mut self, values: &[Value]) -> Place {
        self.held.extend_from_slice(values);
        Place::Held(self.held.len() - values.len())
    }

    /// The place that an expression names. Any other is evaluated and held.
    pub(super) fn place(&mut self, id: ExprId) -> Result<Place> {
        let expr = &self.tree[id];
        match expr.kind {
            ExprKind::Variable(variable) => self.variable(variable),
            ExprKind::This => self.this.clone().ok_or_else(|| malformed("`this` outside a method")),
            ExprKind::Member { .. }
            | ExprKind::Bits { .. }
            | ExprKind::Index { .. }
            | ExprKind::Swizzle { .. }
            | ExprKind::Element { .. } => self.nested(|walk| walk.part(id)),
            // An array of resources without a length passes for one that has a length.
            ExprKind::Convert(array)
                if matches!(self.types.get(self.tree[array].ty), Type::Array { len: None, .. }) =>
            {
                self.nested(|walk| walk.place(array))
            }
            ExprKind::Convert(base) if self.types.only_shortens(self.tree[base].ty, expr.ty) => {
                self.nested(|walk| walk.shortened(base, expr.ty))
            }
            _ => self.value(id).map(|values| self.hold(&values)),
        }
    }

    /// The part of `base` that a cast to `ty` keeps.
    fn shortened(&mut self, base: ExprId, ty: TypeId) -> Result<Place> {
        let whole = self.place(base)?;
        if let Place::Memory(memory) = whole
            && let Some(shape) = self.layouts.shortened(memory.shape, ty, memory.layout)?
        {
            // An array of the new struct may lie over several members of the old one.
            if matches!(self.types.get(ty), Type::Struct(_)) {
                self.b.index_across_members(memory.pointer);
            }
            return Ok(Place::Memory(Memory { shape, ..memory }));
        }
        let values = self.load(&whole, self.tree[base].ty)?;
        let values = self.convert(&values, self.tree[base].ty, ty)?;
        Ok(self.hold(&values))
    }

    fn part(&mut self, id: ExprId) -> Result<Place> {
        let expr = &self.tree[id];
        let (ExprKind::Member { base, .. }
        | ExprKind::Bits { word: base, .. }
        | ExprKind::Index { base, .. }
        | ExprKind::Swizzle { base, .. }
        | ExprKind::Element { resource: base, .. }) = expr.kind
        else {
            return Err(malformed("a part of nothing"));
        };
        let whole = self.place(base)?;
        let ty = self.tree[base].ty;
        self.b.origin = origin_of(expr.at);
        match (expr.kind, whole) {
            (ExprKind::Member { field, .. }, whole) => self.field(whole, ty, field as usize),
            (ExprKind::Bits { field, .. }, Place::Memory(memory)) => Ok(Place::Bits(memory, ty, field)),
            (ExprKind::Bits { field, .. }, whole) => {
                let word = self.load(&whole, ty)?[0];
                let bits = self.read_bits(word, field);
                Ok(self.hold(&[bits]))
            }
            (ExprKind::Index { index, .. }, whole) => {
                let index = self.scalar(index)?;
                self.b.origin = origin_of(expr.at);
                self.index(whole, ty, index, expr.ty)
            }
            (ExprKind::Swizzle { components, .. }, whole) => {
                self.swizzle(whole, ty, &components[..self.leaves(expr.ty)?], expr.ty)
            }
            (ExprKind::Element { coordinates, plane, .. }, whole) => {
                let handle = self.load(&whole, ty)?[0];
                let coordinates =
                    coordinates.map(|coordinates| self.value(coordinates)).transpose()?.unwrap_or_default();
                let plane = plane.map(|plane| self.scalar(plane)).transpose()?;
                self.b.origin = origin_of(expr.at);
                self.element(handle, self.object(ty)?, &coordinates, plane)
            }
            _ => Err(malformed("a part of nothing")),
        }
    }

    pub(super) fn field(&mut self, whole: Place, ty: TypeId, index: usize) -> Result<Place> {
        let field = &self.types.fields(ty)[index];
        match whole {
            Place::Held(start) => Ok(Place::Held(start + field.leaves_before as usize)),
            Place::Memory(memory) => {
                let member = self.layouts.shapes.member(memory.shape, index as u32)?;
                Ok(Place::Memory(Memory {
                    pointer: self.b.offset_by(memory.pointer, member.offset),
                    shape: member.shape,
                    ..memory
                }))
            }
            Place::Fields(fields) => Ok(fields[index].clone()),
            Place::Mixed(mixed) => self.mixed_field(*mixed, ty, index),
            _ => {
                let values = self.load(&whole, ty)?;
                Ok(self.hold(&values[field.leaves_before as usize..]))
            }
        }
    }

    /// An element of an array, a row of a matrix or a component of a vector, which has the type `part`.
    pub(super) fn index(&mut self, whole: Place, ty: TypeId, index: Value, part: TypeId) -> Result<Place> {
        let leaves = self.types.contents(part).leaves as usize;
        let known = self.b.as_constant(index).map(|index| index as usize);
        // After inlining, code that never runs may have any index.
        let inside = known.filter(|&index| index.saturating_mul(leaves) < self.types.contents(ty).leaves as usize);
        match (whole, inside) {
            (Place::Held(start), Some(index)) => Ok(Place::Held(start + index * leaves)),
            (Place::Memory(memory), _) => {
                let sequence = self.layouts.shapes.sequence(memory.shape)?;
                // Others see a column-major matrix as rows all the same. Where those are shorter than its columns, an index
                // would run past the end of one.
                let is_tall =
                    ty.numeric().is_some_and(|it| it.shape.is_matrix() && it.shape.rows() > it.shape.columns());
                let is_by_columns = sequence.stride() == self.layouts.shapes[sequence.element].unit.bytes();
                let pointer = match memory.layout {
                    Layout::Outer if is_tall && is_by_columns => self.b.index(memory.pointer, index, sequence.stride()),
                    _ => self.b.subscript(memory.pointer, index, sequence.stride(), sequence.len),
                };
                Ok(Place::Memory(Memory { pointer, shape: sequence.element, ..memory }))
            }
            (Place::Corners(None), _) => Ok(Place::Corners(Some(index))),
            (Place::Resources(resource, first), _) => {
                let before = self.b.binary_with(BinaryOp::Mul, index, leaves as u64);
                Ok(Place::Resources(resource, self.b.add(first, before)))
            }
            (Place::Mixed(mixed), Some(index)) => self.mixed_element(*mixed, ty, index as u32, part),
            (whole @ (Place::Swizzled(..) | Place::Sample(_)), Some(index)) => {
                self.swizzle(whole, ty, &[index as u8], part)
            }
            (Place::Swizzled(memory, components), None) => {
                let picked = self.picked_leaves(memory, &components[..self.leaves(ty)?])?;
                let offsets: Values = picked.iter().map(|leaf| self.b.i32(leaf.start())).collect();
                let offset = self.b.pick(index, &offsets);
                Ok(self.component(memory, offset, part))
            }
            (Place::Sample(_), None) => {
                Err(super::unsupported("a component of a multisampled texel that is chosen at run time"))
            }
            (whole, _) => self.index_value(&whole, ty, index, part),
        }
    }

    /// A part of a value at an index that is not known yet: by selects for a vector or matrix, and else through memory.
    fn index_value(&mut self, whole: &Place, ty: TypeId, index: Value, part: TypeId) -> Result<Place> {
        let values = self.load(whole, ty)?;
        if ty.numeric().is_none() {
            let copy = self.unchanging_copy(&values, ty)?;
            return self.index(Place::Memory(copy), ty, index, part);
        }
        let picked: Values =
            candidates(&values, self.leaves(part)?).map(|candidates| self.b.pick(index, &candidates)).collect();
        Ok(self.hold(&picked))
    }

    fn swizzle(&mut self, whole: Place, ty: TypeId, components: &[u8], part: TypeId) -> Result<Place> {
        let padded = |pick: &dyn Fn(u8) -> u8| {
            std::array::from_fn(|at| components.get(at).map_or(0, |&component| pick(component)))
        };
        let (memory, picked) = match (whole, components) {
            (Place::Memory(memory), _) => (memory, padded(&|component| component)),
            (Place::Swizzled(memory, outer), _) => (memory, padded(&|component| outer[usize::from(component)])),
            (Place::Sample(mut sample), _) => {
                sample.components =
                    components.iter().map(|&component| sample.components[usize::from(component)]).collect();
                return Ok(Place::Sample(sample));
            }
            (Place::Held(start), &[only]) => return Ok(Place::Held(start + usize::from(only))),
            (bits @ Place::Bits(..), [_]) => return Ok(bits),
            (whole, _) => {
                let values = self.load(&whole, ty)?;
                let picked: Values = components.iter().map(|&component| values[usize::from(component)]).collect();
                return Ok(self.hold(&picked));
            }
        };
        if components.len() > 1 {
            return Ok(Place::Swizzled(memory, picked));
        }
        // One component has a pointer of its own, which an atomic operation needs.
        let offset = self.picked_leaves(memory, &picked[..1])?[0].start();
        let offset = self.b.i32(offset);
        Ok(self.component(memory, offset, part))
    }

    fn component(&mut self, whole: Memory, offset: Value, ty: TypeId) -> Place {
        let pointer = self.b.offset(whole.pointer, offset);
        Place::Memory(self.memory(pointer, ty, whole.layout, true, whole.owner))
    }
}
