//! Members and elements of values and of memory, with WebGPU's clamps; loads and stores of whole values.

use naga::proc::TypeResolution;
use naga::{AddressSpace, Handle, Type, TypeInner};

use super::shape::{Layout, Sequence, scalar_type};
use super::{Expr, Operand, Translator, malformed};
use crate::diagnostic::Result;
use crate::dxil::{AtomicBinOp, Op};
use crate::shader::{BinaryOp, Ty, Value};

/// What an expression holds or points to.
#[derive(Clone, Copy)]
struct Subject<'a> {
    ty: Option<Handle<Type>>,
    inner: &'a TypeInner,
    /// `None` for a value.
    space: Option<AddressSpace>,
}

impl<'a> Translator<'a, '_> {
    fn subject(&self, expression: Expr) -> Subject<'a> {
        match *self.type_of(expression) {
            TypeInner::Pointer { base, space } => {
                Subject { ty: Some(base), inner: &self.module.types[base].inner, space: Some(space) }
            }
            ref inner => Subject { ty: self.frame.info[expression].ty.handle(), inner, space: inner.pointer_space() },
        }
    }

    pub(super) fn access_part(&mut self, base: Expr, index: u32) -> Result<Operand> {
        let subject = self.subject(base);
        let whole = self.operand(base)?;
        if let TypeInner::BindingArray { .. } = subject.inner {
            let index = self.b.i32(index);
            return Ok(self.element_of_bindings(whole, index));
        }
        let part =
            self.shapes.part(subject.ty, subject.inner, index, subject.space.map_or(Layout::Packed, Layout::of))?;
        if subject.space.is_some() {
            let pointer = self.b.offset_by(self.pool[whole.start as usize], part.offset);
            return Ok(self.keep(&[pointer]));
        }
        let copy = whole.copy.map(|copy| self.b.offset_by(copy, part.offset));
        Ok(Operand { start: whole.start + part.first, len: part.scalars, copy })
    }

    pub(super) fn access(&mut self, base: Expr, index: Expr) -> Result<Operand> {
        let subject = self.subject(base);
        let whole = self.operand(base)?;
        let position = self.word(index)?;
        if let TypeInner::BindingArray { .. } = subject.inner {
            return Ok(self.element_of_bindings(whole, position));
        }
        let sequence = self.shapes.sequence(subject.inner, subject.space.map_or(Layout::Packed, Layout::of))?;
        let Some(space) = subject.space else {
            return match self.b.as_constant(position) {
                Some(position) => self.access_part(base, position as u32),
                None => self.element_of_value(base, sequence, position),
            };
        };
        let pointer = self.pool[whole.start as usize];
        // Direct3D checks the bounds of a buffer's view, but a root descriptor has none.
        let is_clamped = match space {
            AddressSpace::Storage { .. } => false,
            AddressSpace::Uniform => self.is_root_descriptor(base),
            _ => true,
        };
        let position = if is_clamped { self.clamp_index(position, sequence) } else { position };
        let pointer = self.b.index(pointer, position, sequence.stride);
        Ok(self.keep(&[pointer]))
    }

    fn is_root_descriptor(&self, mut pointer: Expr) -> bool {
        use naga::Expression::{Access, AccessIndex, GlobalVariable};
        loop {
            match self.frame.function.expressions[pointer] {
                Access { base, .. } | AccessIndex { base, .. } => pointer = base,
                GlobalVariable(global) => {
                    let binding = self.module.global_variables[global].binding;
                    let target = binding.and_then(|binding| self.job.conventions.binding_map.get(&binding));
                    return target.is_some_and(|target| target.restrict_indexing);
                }
                _ => return true,
            }
        }
    }

    pub(super) fn clamp_index(&mut self, index: Value, sequence: Sequence) -> Value {
        let Some(len) = sequence.len.filter(|_| self.job.conventions.restrict_indexing) else { return index };
        let last = self.b.i32(len - 1);
        self.b.apply(Op::UMin, &[index, last])
    }

    /// A constant in the packed layout.
    pub(super) fn bytes_of(&mut self, ty: Handle<Type>, constant: Operand) -> Result<Vec<u8>> {
        self.find_leaves(ty, Layout::Packed)?;
        let mut bytes = Vec::with_capacity(self.shapes.of(ty).bytes as usize);
        for (&(offset, ty), &value) in self.leaves.iter().zip(&self.pool[constant.range()]) {
            bytes.resize(offset as usize, 0);
            bytes.extend(&self.b.as_constant(value).unwrap_or(0).to_le_bytes()[..ty.bytes() as usize]);
        }
        Ok(bytes)
    }

    pub(super) fn find_leaves(&mut self, ty: Handle<Type>, layout: Layout) -> Result<()> {
        self.shapes.leaves(Some(ty), &self.module.types[ty].inner, layout, &mut self.leaves)
    }

    fn find_leaves_behind(&mut self, pointer: Expr) -> Result<()> {
        let inner = self.type_of(pointer);
        let layout = inner.pointer_space().map_or(Layout::Packed, Layout::of);
        match inner.pointer_base_type().ok_or_else(malformed)? {
            TypeResolution::Handle(ty) => self.find_leaves(ty, layout),
            TypeResolution::Value(inner) => self.shapes.leaves(None, &inner, layout, &mut self.leaves),
        }
    }

    pub(super) fn load_leaves(&mut self, pointer: Value) -> Operand {
        let start = self.pool.len();
        self.pool.extend(self.leaves.iter().map(|&(offset, ty)| {
            let place = self.b.offset_by(pointer, offset);
            self.b.load(ty, place)
        }));
        self.since(start)
    }

    pub(super) fn store_leaves(&mut self, pointer: Value, value: Operand) {
        for (&(offset, _), &scalar) in self.leaves.iter().zip(&self.pool[value.range()]) {
            let place = self.b.offset_by(pointer, offset);
            self.b.store(place, scalar);
        }
    }

    /// Only an atomic operation is sure to see what other groups wrote, so atomics are read with one that changes nothing.
    pub(super) fn load_through(&mut self, pointer: Expr) -> Result<Operand> {
        let address = self.single(pointer)?;
        if let TypeInner::Atomic(scalar) = *self.subject(pointer).inner {
            let ty = scalar_type(scalar);
            let zero = self.b.zero(ty.as_int());
            let bits = self.b.atomic(AtomicBinOp::Or, address, zero);
            let value = self.b.bitcast(bits, ty);
            return Ok(self.keep(&[value]));
        }
        self.find_leaves_behind(pointer)?;
        Ok(self.load_leaves(address))
    }

    pub(super) fn store_through(&mut self, pointer: Expr, value: Expr) -> Result<()> {
        let address = self.single(pointer)?;
        let value = self.operand(value)?;
        if let TypeInner::Atomic(_) = self.subject(pointer).inner {
            self.b.atomic(AtomicBinOp::Exchange, address, self.pool[value.start as usize]);
        } else {
            self.find_leaves_behind(pointer)?;
            self.store_leaves(address, value);
        }
        Ok(())
    }

    pub(super) fn array_length(&mut self, array: Expr) -> Result<Value> {
        let stride = self.shapes.sequence(self.subject(array).inner, Layout::Host)?.stride;
        let pointer = self.single(array)?;
        let place = self.b.function().place(pointer);
        let bytes = match self.bound_sizes.get(&place.root) {
            Some(&bytes) => bytes,
            None => {
                let no_level = self.b.unused(Ty::I32);
                let dimensions = self.b.op(Op::GetDimensions, Ty::Void, &[place.root, no_level]);
                let view = self.b.extract(dimensions, 0);
                // Only a dynamic offset moves the start of an array that has no size.
                place.dynamic.map_or(view, |offset| self.b.sub(view, offset))
            }
        };
        let bytes = self.b.binary_with(BinaryOp::Sub, bytes, place.offset.into());
        Ok(self.b.binary_with(BinaryOp::UDiv, bytes, stride.into()))
    }
}
