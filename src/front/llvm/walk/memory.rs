//! Address arithmetic, loads, stores, atomic operations and the memory intrinsics.

use super::{Walk, one};
use crate::diagnostic::Result;
use crate::diagnostic::table::{NoShaderForm, UnsupportedType};
use crate::dxil::{BarrierMode, Op, Stages};
use crate::front::llvm::intrinsic::Memory;
use crate::front::llvm::shape::{Part, Role};
use crate::llvm::{
    self, Attribute, AttributeKind, Call, Flags, Inst, InstKind, Ordering, Type, TypeId, Value as Operand,
};
use crate::shader::expand::Update;
use crate::shader::expand::odd_width::Int;
use crate::shader::{Access, BinaryOp, Sharing, Ty, Value, Values, expand};

/// How an instruction touches memory.
#[derive(Clone, Copy)]
pub(super) struct Manner {
    /// In bytes; 0 stands for that of each scalar.
    pub align: u32,
    pub sharing: Sharing,
}

impl Manner {
    pub(super) const ALIGNED: Self = Self { align: 0, sharing: Sharing::Exclusive };

    fn of(inst: &Inst, align: u32, ordering: Ordering) -> Self {
        let sharing = match ordering {
            Ordering::NotAtomic if inst.flags.contains(Flags::VOLATILE) => Sharing::Volatile,
            Ordering::NotAtomic => Sharing::Exclusive,
            _ => Sharing::Atomic,
        };
        Self { align, sharing }
    }

    fn access(self, offset: u32, bytes: u32) -> Access {
        Access { sharing: self.sharing, ..Access::new(bytes, self.align | offset) }
    }
}

/// What one index of a `getelementptr` adds to the address.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Field(u64),
    Element { index: Value, stride: u64 },
}

/// Splits up to eight bytes into accesses of four, two and one: the start and the size of each.
fn pieces(bytes: u32) -> impl Iterator<Item = (u32, u32)> {
    [(0, bytes & 4), (bytes & 4, bytes & 2), (bytes & 6, bytes & 1)].into_iter().filter(|piece| piece.1 > 0)
}

impl Walk<'_, '_> {
    pub(super) fn gep(
        &mut self,
        ty: TypeId,
        source: TypeId,
        base: Operand,
        indices: &[Operand],
        flags: Flags,
    ) -> Result<Values> {
        let module = self.module;
        let may_wrap = !flags.intersects(Flags::INBOUNDS | Flags::NUW);
        let mut pointers = self.values(base)?;
        if let (Type::Vector { len, .. }, &[shared]) = (module[ty], &pointers[..]) {
            self.shape(ty)?;
            pointers = Values::from_elem(shared, len as usize);
        }
        let uses_rows = self.uses_rows(ty);
        let mut current = None;
        for &index in indices {
            let mut indices = self.indices(index, true)?;
            let outer = current;
            let field = indices.first().and_then(|&index| self.b.as_constant(index)).unwrap_or(0);
            let inner = outer.map_or(Some(source), |outer| module.types.member(outer, field)).unwrap_or(TypeId::VOID);
            let offset = outer.and_then(|outer| self.input.layout.offsets(outer).get(field as usize));
            let size = if uses_rows { self.state.rows.packed_size(inner) } else { self.input.layout.size(inner) };
            let mut stride = size.ok_or_else(|| UnsupportedType { ty: module.type_name(inner) })?;
            // The product with the stride may wrap. So may one in the index, from which an odd stride does not part it.
            let wraps = !uses_rows && offset.is_none() && may_wrap;
            if wraps || stride % 2 == 1 && !self.is_exact_product(index) {
                let factor = if wraps { std::mem::replace(&mut stride, 1) } else { 1 };
                for index in &mut indices {
                    let bytes = self.b.binary_with(BinaryOp::Mul, *index, factor);
                    *index = self.b.wrapped(bytes);
                }
            }
            for (pointer, &index) in pointers.iter_mut().zip(indices.iter().cycle()) {
                *pointer = match offset.map_or(Step::Element { index, stride }, |&offset| Step::Field(offset)) {
                    step if uses_rows => self.step_in_rows(*pointer, step)?,
                    step => self.take_step(*pointer, step),
                };
            }
            current = Some(inner);
        }
        Ok(pointers)
    }

    fn is_exact_product(&self, operand: Operand) -> bool {
        let Operand::Inst(inst) = operand else { return false };
        let Inst { kind, flags, .. } = self.module[inst];
        matches!(kind, InstKind::Binary { op: llvm::BinaryOp::Mul | llvm::BinaryOp::Shl, .. })
            && flags.contains(Flags::NSW)
    }

    pub(super) fn take_step(&mut self, pointer: Value, step: Step) -> Value {
        match step {
            Step::Field(offset) => self.b.offset_by(pointer, offset as u32),
            Step::Element { index, stride } => match self.b.as_constant(index) {
                Some(index) => self.b.offset_by(pointer, index.wrapping_mul(stride) as u32),
                None => self.b.index(pointer, index, stride as u32),
            },
        }
    }

    pub(super) fn load_instruction(
        &mut self,
        inst: &Inst,
        from: Operand,
        align: u32,
        order: Ordering,
    ) -> Result<Values> {
        let pointer = self.value(from)?;
        let manner = self.manner(inst, inst.ty, align, order)?;
        let values = self.load(inst.ty, pointer, manner)?;
        if order >= Ordering::Acquire {
            self.fence(inst);
        }
        Ok(values)
    }

    pub(super) fn store_instruction(
        &mut self,
        inst: &Inst,
        to: Operand,
        value: Operand,
        align: u32,
        order: Ordering,
    ) -> Result<()> {
        if order >= Ordering::Release {
            self.fence(inst);
        }
        let pointer = self.value(to)?;
        let values = self.values(value)?;
        let ty = self.module.type_of(value);
        let manner = self.manner(inst, ty, align, order)?;
        self.store(ty, pointer, &values, manner)
    }

    /// How an instruction accesses a value of type `ty`. An atomic one must not be split, or it could be seen half done.
    fn manner(&self, inst: &Inst, ty: TypeId, align: u32, order: Ordering) -> Result<Manner> {
        let manner = Manner::of(inst, align, order);
        if manner.sharing != Sharing::Atomic {
            return Ok(manner);
        }
        let is_scalar = matches!(self.module[ty], Type::Int(_) | Type::Float(_) | Type::Pointer { .. });
        match self.input.layout.store_size(ty) {
            Some(bytes @ (1 | 2 | 4 | 8)) if is_scalar && (align == 0 || u64::from(align) >= bytes) => Ok(manner),
            _ => Err(NoShaderForm {
                what: "an atomic load or store of anything but an aligned scalar of 1, 2, 4 or 8 bytes",
            }
            .into()),
        }
    }

    pub(super) fn load(&mut self, ty: TypeId, pointer: Value, manner: Manner) -> Result<Values> {
        let shape = self.shape(ty)?;
        let mut values = Values::new();
        let in_rows = self.row_pointer(pointer);
        for at in 0..shape.len() {
            let part = self.part(shape, at);
            let offset = (part.offset / 8) as u32;
            let shift = (part.offset % 8) as u32;
            let bytes = Self::bytes_touched(part)?;
            let mut value = match in_rows {
                Some(in_rows) => self.load_from_rows(in_rows, part.ty, offset, bytes)?,
                None if part.role == Role::Packed => self.load_bytes(Ty::I32, pointer, offset, bytes, manner),
                None => self.load_bytes(part.ty, pointer, offset, bytes, manner),
            };
            if part.role == Role::Packed {
                value = self.b.binary_with(BinaryOp::LShr, value, shift.into());
                value = self.b.resize(value, part.ty, false);
            }
            values.push(if part.bits.is_multiple_of(8) {
                value
            } else {
                Int::unsigned(part.bits).wrap(&mut self.b, value)
            });
        }
        Ok(values)
    }

    pub(super) fn store(&mut self, ty: TypeId, pointer: Value, values: &[Value], manner: Manner) -> Result<()> {
        self.debug_store(ty, pointer, values)?;
        let shape = self.shape(ty)?;
        for (at, &(mut value)) in values.iter().enumerate() {
            let part = self.part(shape, at);
            let offset = (part.offset / 8) as u32;
            let shift = part.offset % 8;
            let bytes = Self::bytes_touched(part)?;
            if part.role == Role::Packed {
                value = self.b.resize(value, Ty::I32, false);
                value = self.b.binary_with(BinaryOp::Shl, value, shift);
                if shift > 0 {
                    let earlier = self.load_bytes(Ty::I32, pointer, offset, 1, manner);
                    value = self.b.or(earlier, value);
                }
            }
            self.store_bytes(pointer, offset, value, bytes, manner);
        }
        Ok(())
    }

    #[inline]
    fn bytes_touched(part: Part) -> Result<u32> {
        if part.role == Role::Packed && part.bits > 24 {
            return Err(NoShaderForm { what: "a vector in memory whose lanes of more than 24 bits share bytes" }.into());
        }
        Ok((part.bits + (part.offset % 8) as u32).div_ceil(8))
    }

    pub(super) fn load_bytes(&mut self, ty: Ty, base: Value, offset: u32, bytes: u32, manner: Manner) -> Value {
        let pointer = self.b.offset_by(base, offset);
        if bytes.is_power_of_two() {
            return self.b.load_with(ty, pointer, manner.access(offset, bytes));
        }
        let load = |(start, len)| (start, self.load_bytes(Ty::I32, base, offset.wrapping_add(start), len, manner));
        let pieces: Vec<_> = pieces(bytes).map(load).collect();
        self.b.assemble(ty, &pieces)
    }

    fn store_bytes(&mut self, base: Value, offset: u32, value: Value, bytes: u32, manner: Manner) {
        let pointer = self.b.offset_by(base, offset);
        if bytes.is_power_of_two() {
            return self.b.store_with(pointer, value, manner.access(offset, bytes));
        }
        for (start, len) in pieces(bytes) {
            let piece = self.b.bytes_of(value, start, len);
            self.store_bytes(base, offset.wrapping_add(start), piece, len, manner);
        }
    }

    pub(super) fn fence(&mut self, inst: &Inst) {
        if !inst.flags.contains(Flags::SINGLE_THREAD) {
            let mut mode = BarrierMode::UAV_FENCE_GLOBAL;
            mode.set(BarrierMode::GROUP_SHARED_FENCE, Stages::GROUPS.has(self.b.function().header.stage));
            self.barrier(mode);
            self.b.shader.orders_all_buffers = true;
        }
    }

    pub(super) fn barrier(&mut self, mode: BarrierMode) {
        let mode = self.b.i32(mode.bits());
        self.b.op(Op::Barrier, Ty::Void, &[mode]);
    }

    /// DXIL's atomic operations order nothing, so a stronger ordering takes fences.
    pub(super) fn ordered<T>(&mut self, inst: &Inst, order: Ordering, body: impl FnOnce(&mut Self) -> T) -> T {
        if order >= Ordering::Release {
            self.fence(inst);
        }
        let result = body(self);
        if order >= Ordering::Acquire && order != Ordering::Release {
            self.fence(inst);
        }
        result
    }

    pub(super) fn atomic_operand(&mut self, operand: Operand) -> Result<Value> {
        match self.module.type_of(operand) {
            TypeId::I32 | TypeId::I64 | TypeId::FLOAT | TypeId::DOUBLE => self.value(operand),
            _ => Err(NoShaderForm { what: "an atomic operation on anything but a number of 32 or 64 bits" }.into()),
        }
    }

    pub(super) fn atomic(&mut self, op: Update, pointer: Operand, value: Operand) -> Result<Value> {
        let pointer = self.value(pointer)?;
        let value = self.atomic_operand(value)?;
        Ok(expand::atomic(&mut self.b, op, pointer, value))
    }

    pub(super) fn compare_exchange(&mut self, pointer: Operand, expected: Operand, new: Operand) -> Result<Values> {
        let pointer = self.value(pointer)?;
        let expected = self.atomic_operand(expected)?;
        let new = self.atomic_operand(new)?;
        let old = self.b.compare_exchange(pointer, expected, new);
        let [found, expected] = [old, expected].map(|value| self.b.bitcast(value, self.b.ty(value).as_int()));
        Ok(Values::from_slice(&[old, self.b.eq(found, expected)]))
    }

    /// The alignment that a call promises for the pointer at `position`.
    fn alignment(&self, call: &Call, position: usize) -> u32 {
        let attributes = &self.module.attributes;
        match attributes.find(attributes.of_param(call.attributes, position), AttributeKind::Align) {
            Some(Attribute::Number(_, bytes @ 1..)) => bytes.min(16) as u32,
            _ => 1,
        }
    }

    pub(super) fn memory_intrinsic(&mut self, which: Memory, ty: TypeId, call: &Call) -> Result<Option<Values>> {
        let mut results = Values::new();
        match (which, &self.module[call.arguments]) {
            (Memory::Copy | Memory::Move, &[to, from, len, _]) => {
                let align = self.alignment(call, 0).min(self.alignment(call, 1));
                let to = self.value(to)?;
                let from = self.value(from)?;
                let len = self.index(len)?;
                self.debug_overwrite(to)?;
                match self.row_pointer(from) {
                    Some(from) => self.copy_from_rows(to, from, len, align)?,
                    None => expand::copy(&mut self.b, to, from, len, align, which == Memory::Move),
                }
            }
            (Memory::Fill, &[to, byte, len, _]) => {
                let to = self.value(to)?;
                let byte = self.value(byte)?;
                let len = self.index(len)?;
                let align = self.alignment(call, 0);
                self.debug_overwrite(to)?;
                expand::fill(&mut self.b, to, byte, len, align);
            }
            (Memory::Atomic(op), &[pointer, value]) => results = one(self.atomic(op, pointer, value)?),
            (Memory::MaskedLoad, &[pointer, .., mask, kept]) => return self.masked(pointer, mask, kept, false),
            (Memory::MaskedStore, &[values, pointer, .., mask]) => {
                return Ok(self.masked(pointer, mask, values, true)?.map(|_| results));
            }
            (Memory::MatrixLoad, &[pointer, stride, _, rows, _]) => {
                for pointer in self.matrix_cells(ty, pointer, stride, rows)? {
                    results.extend(self.load(self.module.types.scalar(ty), pointer, Manner::ALIGNED)?);
                }
            }
            (Memory::MatrixStore, &[matrix, pointer, stride, _, rows, _]) => {
                let ty = self.module.type_of(matrix);
                let values = self.values(matrix)?;
                for (pointer, value) in self.matrix_cells(ty, pointer, stride, rows)?.into_iter().zip(values) {
                    self.store(self.module.types.scalar(ty), pointer, &[value], Manner::ALIGNED)?;
                }
            }
            _ => return Ok(None),
        }
        Ok(Some(results))
    }

    /// The address of each element of a matrix whose columns lie `stride` elements apart.
    fn matrix_cells(&mut self, ty: TypeId, pointer: Operand, stride: Operand, rows: Operand) -> Result<Values> {
        self.narrow_lane(ty, "a matrix of integers of more than 64 bits")?;
        let size = self.input.layout.size(self.module.types.scalar(ty)).unwrap_or(0) as u32;
        let pointer = self.value(pointer)?;
        let stride = self.index(stride)?;
        let rows = self.known(rows, "a matrix's size")?;
        let rows = (rows as u32).max(1);
        let cell = |at: u32| {
            let column = self.b.index(pointer, stride, at / rows * size);
            self.b.offset_by(column, at % rows * size)
        };
        let count = self.state.shapes.of(ty)?.len() as u32;
        Ok((0..count).map(cell).collect())
    }

    /// Stores the lanes that the mask selects, or loads them in place of those of `lanes`.
    fn masked(&mut self, pointer: Operand, mask: Operand, lanes: Operand, stores: bool) -> Result<Option<Values>> {
        let ty = self.module.type_of(lanes);
        let mask_ty = self.module.types.scalar(self.module.type_of(mask));
        let part = self.narrow_lane(ty, "a masked access to integers of more than 64 bits")?;
        let pointers = self.values(pointer)?;
        let mask = self.values(mask)?;
        let mut lanes = self.values(lanes)?;
        let fits = mask.len() == lanes.len() && [1, lanes.len()].contains(&pointers.len());
        if !fits || mask_ty != TypeId::I1 || part.bits % 8 != 0 {
            return Ok(None);
        }
        let bytes = part.bits / 8;
        let manner = Manner { align: 1, sharing: Sharing::Exclusive };
        for (at, lane) in lanes.iter_mut().enumerate() {
            let (pointer, offset) =
                if let [only] = pointers[..] { (only, at as u32 * bytes) } else { (pointers[at], 0) };
            let then = self.b.block();
            let after = self.b.block();
            self.b.branch(mask[at], (then, &[]), (after, &[*lane]));
            if self.b.start(then).is_some() {
                let mut value = *lane;
                match stores {
                    true => self.store_bytes(pointer, offset, value, bytes, manner),
                    false => value = self.load_bytes(part.ty, pointer, offset, bytes, manner),
                }
                self.b.jump(after, &[value]);
            }
            *lane = self.b.start(after).map_or(*lane, |values| values[0]);
        }
        Ok(Some(lanes))
    }
}
