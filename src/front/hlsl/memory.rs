//! Reads and writes places, leaf by leaf.

use smallvec::SmallVec;

use super::convert::convert_scalar;
use super::debug::Leaves;
use super::layout::{Laid, Layout, ROW};
use super::place::{Memory, Owner, Place};
use super::{Walk, malformed};
use crate::diagnostic::Result;
use crate::diagnostic::table::NotAssignable;
use crate::dxil::Op;
use crate::front::common::layout::Leaf;
use crate::front::common::pointer::{self, Manner};
use crate::front::common::stage::held_as;
use crate::front::common::value::write_constant;
use crate::hlsl::tree::{Type, TypeId};
use crate::shader::{BinaryOp, Builder, Home, Initial, Ty, Value, Values};

impl Walk<'_, '_> {
    pub(super) fn picked_leaves(&mut self, memory: Memory, components: &[u8]) -> Result<SmallVec<[Leaf; 4]>> {
        let all = self.layouts.shapes.leaves(memory.shape)?;
        Ok(components.iter().map(|&component| self.layouts.shapes[all][usize::from(component)]).collect())
    }

    pub(super) fn load(&mut self, place: &Place, ty: TypeId) -> Result<Values> {
        let leaves = self.leaves(ty)?;
        match *place {
            Place::Corners(_) => Err(place.cannot_be_read()),
            _ if place.is_write_only() => Err(place.cannot_be_read()),
            Place::Held(start) => Ok(Values::from_slice(&self.held[start..start + leaves])),
            Place::Memory(memory) => {
                let all = self.layouts.shapes.leaves(memory.shape)?;
                let stored = load_leaves(&mut self.b, memory, &self.layouts.shapes[all]);
                let values = self.recode(stored, ty, memory.layout, Way::Out);
                Ok(self.debug_load(memory, Leaves::All(all), values))
            }
            Place::Swizzled(memory, components) => {
                let picked = self.picked_leaves(memory, &components[..leaves])?;
                let stored = load_leaves(&mut self.b, memory, &picked);
                let values = self.recode(stored, ty, memory.layout, Way::Out);
                Ok(self.debug_load(memory, Leaves::Picked(&picked), values))
            }
            Place::Bits(memory, word, field) => {
                let word = self.load(&Place::Memory(memory), word)?[0];
                Ok(Values::from_slice(&[self.read_bits(word, field)]))
            }
            Place::Resources(resource, first) => {
                let handle = |index: usize| {
                    let index = self.b.binary_with(BinaryOp::Add, first, index as u64);
                    self.b.handle(resource, index)
                };
                Ok((0..leaves).map(handle).collect())
            }
            Place::Mixed(_) | Place::Fields(_) => self.load_parts(place, ty),
            Place::Sample(ref sample) => self.load_sample(sample),
        }
    }

    fn load_parts(&mut self, place: &Place, ty: TypeId) -> Result<Values> {
        let mut values = Values::new();
        match self.types.get(ty) {
            Type::Array { element, len } => {
                for index in 0..len.unwrap_or(0) {
                    let index = self.b.i32(index);
                    let part = self.index(place.clone(), ty, index, element)?;
                    values.extend(self.load(&part, element)?);
                }
            }
            Type::Struct(id) => {
                for (index, field) in self.types[id].fields.iter().enumerate() {
                    let part = self.field(place.clone(), ty, index)?;
                    values.extend(self.load(&part, field.ty)?);
                }
            }
            _ => return Err(malformed("parts of a leaf")),
        }
        Ok(values)
    }

    /// Converts between a value's scalars and those that stand for them in memory.
    #[inline]
    fn recode(&mut self, mut values: Values, ty: TypeId, layout: Layout, way: Way) -> Values {
        let types = self.types;
        if ty.numeric().is_some_and(|numeric| layout.stored(numeric.scalar) == numeric.scalar) {
            return values;
        }
        let mut rest = values.iter_mut();
        types.for_each_leaf(ty, &mut |leaf, _| {
            if let (Some(value), Some(scalar)) = (rest.next(), self.scalar_of(leaf).map(|scalar| types.exact(scalar))) {
                let (from, to) =
                    if way == Way::In { (scalar, layout.stored(scalar)) } else { (layout.stored(scalar), scalar) };
                *value = convert_scalar(&mut self.b, *value, from, to);
            }
        });
        values
    }

    pub(super) fn store(&mut self, place: &Place, ty: TypeId, values: &[Value]) -> Result<()> {
        match *place {
            Place::Bits(memory, word_type, field) => {
                let word = self.load(&Place::Memory(memory), word_type)?[0];
                let word = self.write_bits(word, field, values[0]);
                self.store(&Place::Memory(memory), word_type, &[word])
            }
            Place::Corners(primitive) => self.store_corners(primitive, ty, values),
            Place::Sample(ref sample) => self.store_sample(sample, values),
            Place::Memory(memory) if !place.is_unchanging() => {
                let stored = self.recode(values.into(), ty, memory.layout, Way::In);
                let all = self.layouts.shapes.leaves(memory.shape)?;
                pointer::store(&mut self.b, &self.layouts.shapes[all], memory.pointer, &stored, Manner::ALIGNED);
                self.debug_store(memory, Leaves::All(all), values);
                Ok(())
            }
            Place::Swizzled(memory, components) if !place.is_unchanging() => {
                let stored = self.recode(values.into(), ty, memory.layout, Way::In);
                let picked = self.picked_leaves(memory, &components[..values.len()])?;
                pointer::store(&mut self.b, &picked, memory.pointer, &stored, Manner::ALIGNED);
                self.debug_store(memory, Leaves::Picked(&picked), values);
                Ok(())
            }
            Place::Held(_) => Err(super::unsupported("a cast of this kind as a target")),
            // Only a method of a constant gets this far.
            _ => Err(NotAssignable { cause: "the method's object is read-only".to_owned() }.into()),
        }
    }

    /// New memory of undefined content.
    pub(super) fn allocate(&mut self, ty: TypeId, home: Home, owner: Owner) -> Result<Memory> {
        self.filled(ty, home, owner, Initial::Undefined)
    }

    /// New memory that has its content from the start of the shader.
    pub(super) fn filled(&mut self, ty: TypeId, home: Home, owner: Owner, initial: Initial) -> Result<Memory> {
        if let Some(memory) = self.with_long_vectors(ty, home, owner, &initial)? {
            return Ok(memory);
        }
        let Laid { shape, size, .. } = self.layouts.of(ty, Layout::Variable, true);
        let slot = match home {
            Home::Local => self.layouts.shapes.add_local(self.b.shader, shape)?,
            _ => self.b.shader.add_slot(home, size.into())?,
        };
        self.b.shader.slots[slot].initial = initial;
        Ok(Memory { pointer: self.b.address(slot), shape, layout: Layout::Variable, owner })
    }

    /// A local variable that holds `values`.
    pub(super) fn local_copy(&mut self, values: &[Value], ty: TypeId) -> Result<Memory> {
        let memory = self.allocate(ty, Home::Local, Owner::Function)?;
        self.store(&Place::Memory(memory), ty, values)?;
        self.debug_copy(memory, values);
        Ok(memory)
    }

    /// Memory that holds `values` and is only read: a table, if they are constants of one type.
    pub(super) fn unchanging_copy(&mut self, values: &[Value], ty: TypeId) -> Result<Memory> {
        match self.table(values, ty)? {
            Some(table) => Ok(table),
            None => Ok(Memory { owner: Owner::Nobody, ..self.local_copy(values, ty)? }),
        }
    }

    /// `None` unless the values are constant numbers.
    pub(super) fn table(&mut self, values: &[Value], ty: TypeId) -> Result<Option<Memory>> {
        let Some(content) = self.as_bytes(values, ty)? else { return Ok(None) };
        let shape = self.layouts.of(ty, Layout::Variable, true).shape;
        let table = self.b.shader.table(content, held_as(self.layouts.shapes[shape].unit));
        Ok(Some(Memory { pointer: self.b.address(table), shape, layout: Layout::Variable, owner: Owner::Nobody }))
    }

    /// The content of a variable that holds `values`, if they are constant numbers.
    pub(super) fn as_bytes(&mut self, values: &[Value], ty: TypeId) -> Result<Option<Vec<u8>>> {
        if self.types.contents(ty).has_objects || values.iter().any(|&value| self.b.as_constant(value).is_none()) {
            return Ok(None);
        }
        let Laid { shape, size, .. } = self.layouts.of(ty, Layout::Variable, true);
        let stored = self.recode(values.into(), ty, Layout::Variable, Way::In);
        let leaves = self.layouts.shapes.leaves(shape)?;
        let mut content = vec![0; size as usize];
        Ok(write_constant(&self.b, &self.layouts.shapes[leaves], &stored, &mut content).then_some(content))
    }
}

/// Into memory, or out of it.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    In,
    Out,
}

fn load_leaves(b: &mut Builder, memory: Memory, leaves: &[Leaf]) -> Values {
    if memory.owner != Owner::TextureBuffer {
        return pointer::load(b, leaves, memory.pointer, Manner::ALIGNED).collect();
    }
    let load = |leaf: &Leaf| {
        let pointer = b.offset_by(memory.pointer, leaf.start());
        load_from_texture_buffer(b, pointer, leaf.ty)
    };
    leaves.iter().map(load).collect()
}

/// A `tbuffer` has a constant buffer's rows, but is read like a typed buffer of `uint4`.
fn load_from_texture_buffer(b: &mut Builder, pointer: Value, ty: Ty) -> Value {
    let handle = b.function().place(pointer).root;
    let offset = b.pointer_offset(pointer);
    let row = b.binary_with(BinaryOp::LShr, offset, ROW.ilog2().into());
    let unused = b.unused(Ty::I32);
    let loaded = b.op(Op::BufferLoad, Ty::I32, &[handle, row, unused]);
    let words = [0, 1, 2, 3].map(|index| b.extract(loaded, index));
    let within = b.binary_with(BinaryOp::And, offset, (ROW - 1).into());
    let index = b.binary_with(BinaryOp::LShr, within, 2);
    let word = b.select_among(index, &words);
    match ty.bits() {
        64 => {
            let high = b.select_among(index, &words[1..]);
            b.join(ty, word, high)
        }
        16 => {
            let byte = b.binary_with(BinaryOp::And, within, 2);
            let shift = b.binary_with(BinaryOp::Shl, byte, 3);
            let half = b.lshr(word, shift);
            b.reinterpret(half, ty)
        }
        _ => b.bitcast(word, ty),
    }
}
