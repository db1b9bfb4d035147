//! Handles, pointers, and the scalar accesses through them.

use super::Builder;
use super::flow::Values;
use super::forwarding::Region;
use crate::dxil::{AtomicBinOp, Op, ResourceClass, ResourceKind};
use crate::shader::ir::*;

/// So far below 2³² that no sum of the few offsets that [`Builder::divide_exactly`] looks at can wrap.
const MOST_EXACT_BYTES: u64 = 1 << 27;
/// Texels have no addresses. For pointers to them to compare in order, they count as far apart as the largest: four doubles.
const TEXEL_STRIDE: u32 = 32;

impl Builder<'_> {
    /// The pointer to a slot's first byte.
    pub(crate) fn address(&mut self, slot: SlotId) -> Value {
        self.number(Kind::Address(slot), Ty::I32, &[])
    }

    /// The handle of the resource `index` places after the lower bound, or at `index` in a descriptor heap.
    pub(crate) fn handle(&mut self, resource: ResourceId, index: Value) -> Value {
        let is_single = self.shader.resources[resource].is_single();
        let index = if is_single { self.i32(0) } else { self.defined(index) };
        self.number(Kind::Handle { resource, non_uniform: false }, Ty::I32, &[index])
    }

    /// Marks a value as one that may differ between lanes, for the handles whose indices it feeds.
    pub(crate) fn non_uniform(&mut self, value: Value) -> Value {
        if self.function[value].kind.is_blockless() {
            value
        } else {
            self.number(Kind::NonUniform, self.ty(value), &[value])
        }
    }

    /// Marks an offset as right only in its low 32 bits, unless it is a product that is too small to wrap.
    pub(crate) fn wrapped(&mut self, bytes: Value) -> Value {
        let is_exact = |(x, factor)| self.at_most(x).saturating_mul(factor) <= MOST_EXACT_BYTES;
        if self.function[bytes].kind.is_blockless() || self.function.as_multiple(bytes).is_some_and(is_exact) {
            return bytes;
        }
        self.number(Kind::Wrapped, Ty::I32, &[bytes])
    }

    /// The pointer to an element of a structured or typed buffer, or to a texel of a texture's first level.
    pub(crate) fn element(&mut self, handle: Value, coordinates: &[Value]) -> Value {
        let mut operands = Values::from_slice(&[handle]);
        for &coordinate in coordinates {
            operands.push(self.defined(coordinate));
        }
        self.number(Kind::Element, Ty::I32, &operands)
    }

    /// A pointer moved by an `I32` number of bytes.
    pub(crate) fn offset(&mut self, pointer: Value, bytes: Value) -> Value {
        self.moved(pointer, Some(bytes), 0)
    }

    pub(crate) fn offset_by(&mut self, pointer: Value, bytes: u32) -> Value {
        if bytes == 0 { pointer } else { self.moved(pointer, None, bytes) }
    }

    /// A pointer moved by `index * stride` bytes.
    pub(crate) fn index(&mut self, pointer: Value, index: Value, stride: u32) -> Value {
        let bytes = self.binary_with(BinaryOp::Mul, index, stride.into());
        self.offset(pointer, bytes)
    }

    /// Takes back the promise of [`Slot::members`] for the variable that `pointer` leads into.
    pub(crate) fn index_across_members(&mut self, pointer: Value) {
        if let Some(slot) = self.function.slot_of(pointer) {
            self.shader.slots[slot].members = None;
        }
    }

    /// The pointer to an element of the array that starts at `pointer`. Unlike [`Self::index`], it keeps the index apart in a
    /// declared slot or a signature, which DXIL reaches by indices.
    pub(crate) fn subscript(&mut self, pointer: Value, index: Value, stride: u32, len: Option<u32>) -> Value {
        let slot = self.function.slot_of(pointer).map(|slot| &self.shader.slots[slot]);
        let needs_indices = slot.is_some_and(|slot| slot.declared.is_some() || matches!(slot.home, Home::Signature(_)));
        if !needs_indices || self.as_constant(index).is_some() {
            return self.index(pointer, index, stride);
        }
        // The only element has the stride of the array around it, and so could not be told from that.
        if len == Some(1) || stride == 0 {
            return pointer;
        }
        let bytes = self.scaled_index(index, stride);
        self.offset(pointer, bytes)
    }

    /// What an operation takes for the struct at `pointer`, which lies `depth` levels inside a declared slot. `None` if the
    /// pointer leads anywhere else.
    pub(crate) fn part_of_declared(&mut self, pointer: Value, depth: u32) -> Option<Value> {
        let declared = self.shader.slots[self.function.slot_of(pointer)?].declared.as_ref()?;
        if depth == 0 {
            return Some(pointer);
        }
        let place = self.function.place(pointer);
        let member = declared.member(&self.function, place)?;
        let end = ComputedIndex { step: depth as usize, index: self.unused(Ty::I32) };
        Some(self.cell_of(place.root, member.position, member.computed.into_iter().chain([end])))
    }

    /// The pointer to a leaf of a declared slot.
    pub(in crate::shader) fn cell_of(
        &mut self,
        address: Value,
        position: usize,
        computed: impl IntoIterator<Item = ComputedIndex>,
    ) -> Value {
        let mut operands = Values::from_slice(&[address, self.i32(position as u32)]);
        operands.extend(computed.into_iter().flat_map(|computed| [self.i32(computed.step as u32), computed.index]));
        self.number(Kind::Cell, Ty::I32, &operands)
    }

    pub(super) fn scaled_index(&mut self, index: Value, stride: u32) -> Value {
        if self.function[index].kind.is_blockless() {
            return self.binary_with(BinaryOp::Mul, index, stride.into());
        }
        self.number(Kind::Subscript(stride), Ty::I32, &[index])
    }

    pub(in crate::shader) fn moved(&mut self, pointer: Value, dynamic: Option<Value>, offset: u32) -> Value {
        let place = self.place_after(pointer, dynamic, offset);
        self.pointer_to(place)
    }

    /// Where a pointer leads once it is moved. A number of bytes that is constant joins the constant offset.
    #[inline(always)]
    pub(in crate::shader) fn place_after(
        &mut self,
        pointer: Value,
        dynamic: Option<Value>,
        offset: u32,
    ) -> PointerParts {
        let place = self.function.place(pointer);
        let place = PointerParts { offset: place.offset.wrapping_add(offset), ..place };
        dynamic.map_or(place, |bytes| self.place_beyond(place, bytes))
    }

    fn place_beyond(&mut self, place: PointerParts, bytes: Value) -> PointerParts {
        let bytes = self.defined(bytes);
        match (self.as_constant(bytes), place.dynamic) {
            (Some(bytes), _) => PointerParts { offset: place.offset.wrapping_add(bytes as u32), ..place },
            (None, None) => PointerParts { dynamic: Some(bytes), ..place },
            (None, Some(earlier)) => {
                let sum = self.add(earlier, bytes);
                self.place_after(place.root, Some(sum), place.offset)
            }
        }
    }

    pub(in crate::shader) fn pointer_to(&mut self, PointerParts { root, dynamic, offset }: PointerParts) -> Value {
        let offset = match dynamic.map(|bytes| (bytes, self.as_constant(bytes))) {
            Some((varying, None)) => return self.number(Kind::Offset(offset), Ty::I32, &[root, varying]),
            Some((_, Some(bytes))) => offset.wrapping_add(bytes as u32),
            None => offset,
        };
        if offset == 0 { root } else { self.number(Kind::Offset(offset), Ty::I32, &[root]) }
    }

    /// The byte offset of a place from its root.
    pub(in crate::shader) fn distance(&mut self, place: PointerParts) -> Value {
        match place.dynamic {
            Some(dynamic) => self.binary_with(BinaryOp::Add, dynamic, place.offset.into()),
            None => self.i32(place.offset),
        }
    }

    /// A place's distance from its root in units of `2^shift` bytes, of which it is a whole number.
    pub(in crate::shader) fn distance_in_units(&mut self, place: PointerParts, shift: u32) -> Value {
        let offset = place.offset as i32;
        // Dividing the parts one by one turns `i * 4 + 8` into `i + 2`, with no shift. That is only right if the sum does
        // not wrap around, so the constant must be small.
        let has_parts = offset.trailing_zeros() >= shift && u64::from(offset.unsigned_abs()) <= MOST_EXACT_BYTES;
        match place.dynamic.filter(|_| has_parts) {
            Some(dynamic) => {
                let index = self.divide_exactly(dynamic, shift);
                self.binary_with(BinaryOp::Add, index, (offset >> shift) as u64)
            }
            None => {
                let distance = self.distance(place);
                self.divide_exactly(distance, shift)
            }
        }
    }

    /// A number that is the same for pointers into the same variable or resource, and 0 only for the null pointer, `0`.
    pub(crate) fn pointer_root(&mut self, pointer: Value) -> Value {
        let root = self.function.place(pointer).root;
        match self.function.root(root) {
            Some(root) => self.i32(root.number()),
            None if self.function[root].kind.is_blockless() => self.i32(0),
            None => self.number(Kind::PointerRoot, Ty::I32, &[root]),
        }
    }

    /// A pointer's distance from the start of its variable or buffer, in bytes.
    pub(crate) fn pointer_offset(&mut self, pointer: Value) -> Value {
        let place = self.function.place(pointer);
        let start = match (self.function[place.root].kind, self.function.resource_of(pointer)) {
            (Kind::Address(_) | Kind::Handle { .. }, _) => self.i32(0),
            (Kind::Const(_) | Kind::Undefined, _) => place.root,
            (Kind::Element, Some(resource)) => {
                let ty = self.shader.resources[resource].binding.ty;
                let stride = if ty.kind == ResourceKind::StructuredBuffer { ty.stride } else { TEXEL_STRIDE };
                self.binary_with(BinaryOp::Mul, self.function.operands(place.root)[1], stride.into())
            }
            _ => self.number(Kind::PointerOffset, Ty::I32, &[place.root]),
        };
        let distance = self.distance(place);
        self.add(start, distance)
    }

    /// Reads a whole, aligned value.
    pub(crate) fn load(&mut self, ty: Ty, pointer: Value) -> Value {
        self.load_with(ty, pointer, Access::of(ty))
    }

    /// Writes a whole, aligned value.
    pub(crate) fn store(&mut self, pointer: Value, value: Value) {
        self.store_with(pointer, value, Access::of(self.ty(value)));
    }

    pub(crate) fn load_with(&mut self, ty: Ty, pointer: Value, access: Access) -> Value {
        let place = self.function.place(pointer);
        match self.region(place) {
            Region::Signature(variable) => self.load_signature(variable, place, ty),
            Region::Unchanging => {
                let known = self.function.slot_of(pointer).and_then(|table| self.look_up(table, place, access, ty));
                known.unwrap_or_else(|| self.number(Kind::Load(access), ty, &[pointer]))
            }
            Region::Own(slot) if self.is_still_zero(slot) => self.zero(ty),
            region => match self.remembered(region, place, access) {
                Some(value) => self.reinterpret(value, ty),
                None => {
                    let value = self.append(Kind::Load(access), ty, &[pointer]);
                    self.note_load(region, place, access, value);
                    value
                }
            },
        }
    }

    /// Whether a load would give the same if it were repeated here.
    pub(super) fn is_current(&self, load: Value) -> bool {
        self.function.touch(load).is_some_and(|Touch { place, access, .. }| match self.region(place) {
            Region::Unchanging => true,
            region => self.remembered(region, place, access) == Some(load),
        })
    }

    /// Writes the low `access.bytes` bytes of a value.
    pub(crate) fn store_with(&mut self, pointer: Value, value: Value, access: Access) {
        let place = self.function.place(pointer);
        let region = self.region(place);
        if let Region::Signature(variable) = region {
            return self.store_signature(variable, place, value);
        }
        let is_kept = matches!(region, Region::Own(_)) && self.remembered(region, place, access) == Some(value);
        // A variable's old content serves as an undefined value. A resource still gets the store: a texel is written
        // whole, so leaving out one component would cost a load.
        let is_undefined =
            self.function[value].kind.is(Kind::Undefined) && matches!(region, Region::Own(_) | Region::Group(_));
        let is_table = region == Region::Unchanging && self.function.slot_of(pointer).is_some();
        if is_table || is_kept || is_undefined {
            return;
        }
        let value = if self.ty(value) == Ty::I32 { self.low_bytes(value, access.bytes.into()) } else { value };
        let store = self.append(Kind::Store(access), Ty::Void, &[pointer, value]);
        self.note_store(region, place, access, store);
    }

    /// Combines what `pointer` holds with a 32-bit or 64-bit value in one step, and gives what it held.
    pub(crate) fn atomic(&mut self, op: AtomicBinOp, pointer: Value, value: Value) -> Value {
        if self.is_own(pointer) {
            return self.update(self.ty(value), pointer, |b, old| b.combined(op, old, value));
        }
        self.indivisible(Kind::Atomic(op), pointer, &[value])
    }

    /// What an atomic operation writes over `old`.
    pub(crate) fn combined(&mut self, op: AtomicBinOp, old: Value, value: Value) -> Value {
        match op {
            AtomicBinOp::Exchange => value,
            AtomicBinOp::Add => self.add(old, value),
            AtomicBinOp::And => self.and(old, value),
            AtomicBinOp::Or => self.or(old, value),
            AtomicBinOp::Xor => self.xor(old, value),
            AtomicBinOp::IMin => self.apply(Op::IMin, &[old, value]),
            AtomicBinOp::IMax => self.apply(Op::IMax, &[old, value]),
            AtomicBinOp::UMin => self.apply(Op::UMin, &[old, value]),
            AtomicBinOp::UMax => self.apply(Op::UMax, &[old, value]),
        }
    }

    /// Whether a pointer plainly leads into a local variable, where no other thread can come between two steps.
    pub(crate) fn is_own(&self, pointer: Value) -> bool {
        matches!(self.region(self.function.place(pointer)), Region::Own(_))
    }

    /// Loads a value, stores `change` of it, and gives the old one.
    pub(crate) fn update(&mut self, ty: Ty, pointer: Value, change: impl FnOnce(&mut Self, Value) -> Value) -> Value {
        let old = self.load(ty, pointer);
        let new = change(self, old);
        self.store(pointer, new);
        old
    }

    /// Writes `new` if `pointer` holds the bits of `expected`, in one step, and gives what it held.
    pub(crate) fn compare_exchange(&mut self, pointer: Value, expected: Value, new: Value) -> Value {
        if !self.is_own(pointer) {
            return self.indivisible(Kind::CompareExchange, pointer, &[expected, new]);
        }
        let ty = self.ty(new);
        self.update(ty, pointer, |b, old| {
            let [old_bits, expected] = [old, expected].map(|value| b.bitcast(value, ty.as_int()));
            let matches = b.eq(old_bits, expected);
            b.select(matches, new, old)
        })
    }

    fn indivisible(&mut self, kind: Kind, pointer: Value, values: &[Value]) -> Value {
        let ty = self.ty(values[0]);
        let mut operands = Values::from_slice(&[pointer]);
        operands.extend(values.iter().map(|&value| self.bitcast(value, ty.as_int())));
        if self.region(self.function.place(pointer)) == Region::Unknown {
            self.memory.forget_all()
        } else {
            self.memory.forget_outside()
        }
        let old = self.append(kind, ty.as_int(), &operands);
        self.bitcast(old, ty)
    }

    fn region(&self, place: PointerParts) -> Region {
        match self.function.root(place.root) {
            Some(Root::Slot(slot)) => match self.shader.slots[slot].home {
                Home::Constant | Home::MeshPayload => Region::Unchanging,
                Home::Local => Region::Own(slot),
                Home::Signature(variable) => Region::Signature(variable),
                Home::Record(RecordAccess::Read) => Region::Unchanging,
                Home::Record(RecordAccess::Coherent) => Region::Device { coherent: true },
                Home::Shared | Home::TaskPayload | Home::Record(RecordAccess::Write) => Region::Group(slot),
                Home::Argument(_) if self.shader.has_distinct_arguments => Region::Own(slot),
                // Two arguments may point to the same memory, or to a private variable.
                Home::Private | Home::Argument(_) => Region::Unknown,
            },
            Some(Root::Resource(resource)) => match self.shader.resources[resource].binding.ty {
                ty if ty.class != ResourceClass::Uav => Region::Unchanging,
                ty => Region::Device { coherent: ty.globally_coherent || ty.reorder_coherent },
            },
            None => Region::Unknown,
        }
    }
}
