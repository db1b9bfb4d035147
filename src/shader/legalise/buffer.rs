//! Turns scalar accesses of resources into operations, each of which moves up to four neighbours.

use smallvec::SmallVec;

use crate::arena::Arena;
use crate::diagnostic::Origin;
use crate::dxil::{Op, ResourceClass, ResourceKind, ResourceType};
use crate::shader::BinaryOp::{And, LShr};
use crate::shader::ir::*;
use crate::shader::{Builder, Live, Values};

const WIDEST: u32 = 4;
/// A buffer may start at any word, so an offset that is a multiple of more promises no more.
const PROMISED_ALIGNMENT: u32 = 4;

/// The resource at a place: its handle and its type.
#[inline(always)]
fn resource(b: &mut Builder, place: Place) -> (Value, ResourceType) {
    let function = b.function();
    match function.handle_of(place.root).map(|handle| (handle, function[handle].kind)) {
        Some((handle, Kind::Handle { resource, .. })) => (handle, b.shader.resources[resource].binding.ty),
        _ => (b.failed_value(Ty::I32, "an access leads into no variable and no resource"), ResourceType::default()),
    }
}

/// The operands that say where in a resource a place is.
fn coordinates(b: &mut Builder, place: Place, kind: ResourceKind) -> [Value; 3] {
    let mut operands = [b.unused(Ty::I32); 3];
    let given = b.function().coordinates(place.root);
    let count = given.len().min(3);
    operands[..count].copy_from_slice(&given[..count]);
    if kind.is_raw_or_structured() {
        operands[count.min(1)] = b.distance(place);
    }
    operands
}

/// `count` values of type `ty` from a place on, or a whole texel.
fn load(b: &mut Builder, place: Place, ty: Ty, count: u32) -> Value {
    let (handle, resource) = resource(b, place);
    let [x, y, z] = coordinates(b, place, resource.kind);
    if resource.kind.is_texture() {
        let unused = b.unused(Ty::I32);
        let level = if resource.class == ResourceClass::Uav { unused } else { b.i32(0) };
        b.op(Op::TextureLoad, ty, &[handle, level, x, y, z, unused, unused, unused])
    } else if resource.kind.is_typed() || !b.shader.target.has_dxil(2) {
        b.op(Op::BufferLoad, ty, &[handle, x, y])
    } else {
        let mask = b.i8((1 << count) - 1);
        let align = b.i32(ty.bytes().min(PROMISED_ALIGNMENT));
        b.op(Op::RawBufferLoad, ty, &[handle, x, y, mask, align])
    }
}

/// Writes up to four values of one type from a place on, or all four of a texel.
fn store(b: &mut Builder, place: Place, values: &[Value]) {
    let (handle, resource) = resource(b, place);
    let ty = b.ty(values[0]);
    let [x, y, z] = coordinates(b, place, resource.kind);
    let mut padded = [values[0]; WIDEST as usize];
    if values.len() < padded.len() {
        padded.fill(b.unused(ty));
    }
    padded[..values.len()].copy_from_slice(values);
    let [first, second, third, fourth] = padded;
    let mask = b.i8((1 << values.len()) - 1);
    if resource.kind.is_texture() {
        b.op(Op::TextureStore, ty, &[handle, x, y, z, first, second, third, fourth, mask]);
    } else if resource.kind.is_typed() || !b.shader.target.has_dxil(2) {
        b.op(Op::BufferStore, ty, &[handle, x, y, first, second, third, fourth, mask]);
    } else {
        let align = b.i32(ty.bytes().min(PROMISED_ALIGNMENT));
        b.op(Op::RawBufferStore, ty, &[handle, x, y, first, second, third, fourth, mask, align]);
    }
}

pub(super) fn atomic(b: &mut Builder, kind: Kind, place: Place, values: &[Value]) -> Value {
    let (handle, resource) = resource(b, place);
    let ty = b.ty(values[0]);
    let [x, y, z] = coordinates(b, place, resource.kind);
    match (kind, values) {
        (Kind::Atomic(op), &[value]) => {
            let code = b.i32(op.code());
            b.op(Op::AtomicBinOp, ty, &[handle, code, x, y, z, value])
        }
        (Kind::CompareExchange, &[expected, new]) => {
            b.op(Op::AtomicCompareExchange, ty, &[handle, x, y, z, expected, new])
        }
        _ => b.failed_value(ty, "an access is no load, no store and no atomic"),
    }
}

/// A constant buffer is read in rows of sixteen bytes. The builder shares a row among the loads from it.
fn load_constant(b: &mut Builder, place: Place, ty: Ty) -> Value {
    let (handle, buffer) = resource(b, place);
    if buffer.kind != ResourceKind::CBuffer {
        return b.failed_value(ty, "no operation was planned for a load");
    }
    let (row, within) = match place.dynamic {
        Some(dynamic) if b.trailing_zeros(dynamic) >= 4 => {
            (b.distance_in_units(Place { offset: place.offset & !15, ..place }, 4), b.i32(place.offset % 16))
        }
        _ => {
            let distance = b.distance(place);
            (b.binary_with(LShr, distance, 4), b.binary_with(And, distance, 15))
        }
    };
    // The validator refuses a constant row that is out of bounds.
    let row = b.as_constant(row).map_or(row, |row| b.i32((row as u32).min(buffer.size.saturating_sub(1) / 16)));
    let row = b.op(Op::CBufferLoadLegacy, ty, &[handle, row]);
    if let Some(within) = b.as_constant(within) {
        return b.extract(row, within as u32 / ty.bytes());
    }
    let step = b.function().alignment(Place { offset: 0, ..place }).max(ty.bytes());
    // The row's members at which the place may lie are `step` bytes apart. Selects pick among them.
    let lowest = place.offset % step / ty.bytes() * ty.bytes();
    let first = b.extract(row, lowest / ty.bytes());
    (lowest + step..16).step_by(step as usize).fold(first, |chosen, candidate| {
        let offset = b.i32(candidate);
        let value = b.extract(row, candidate / ty.bytes());
        let matches = b.eq(within, offset);
        b.select(matches, value, chosen)
    })
}

/// The type in which an operation loads a value of type `ty`. A texel comes in the type of its components.
fn loaded_type(resource: &ResourceType, ty: Ty) -> Option<Ty> {
    if resource.kind.is_typed() { Ty::of_component(resource.element) } else { Some(ty) }
}

/// Loads that one operation serves. It stands where the first of them stood.
struct Chunk {
    start: u32,
    count: u32,
    result: Option<Value>,
}

/// The plan for one block's loads.
pub(super) struct Loads {
    chunks: Vec<Chunk>,
    /// Each load's chunk, and its position in that.
    members: Arena<Value, Option<(u32, u8)>>,
}

impl Loads {
    pub(super) fn new(function: &Function) -> Self {
        Self { chunks: Vec::with_capacity(16), members: Arena::filled(function.insts.len(), None) }
    }

    pub(super) fn plan(&mut self, shader: &Shader, function: &Live, block: BlockId) {
        self.chunks.clear();
        // Loads of writable resources may share an operation only between two effects.
        let mut found = SmallVec::<[_; 16]>::new();
        let mut period = 1;
        for value in function.body(block) {
            let (Kind::Load(access), &[pointer]) = (function[value].kind, function.operands(value)) else {
                let kind = function[value].kind;
                let is_of_variable = kind.is_access() && function.slot_of(function.operands(value)[0]).is_some();
                period += u32::from(kind.has_effect() && !is_of_variable);
                continue;
            };
            let Some(resource) = function.resource_of(pointer).map(|resource| &shader.resources[resource].binding.ty)
            else {
                continue;
            };
            if resource.kind != ResourceKind::CBuffer {
                period += u32::from(access.is_volatile());
                let place = function.place(pointer);
                // A load that is left out here fails in `read`.
                let Some(ty) = loaded_type(resource, function.ty(value)) else { continue };
                let period = if resource.class == ResourceClass::Uav { period } else { 0 };
                found.push((
                    (period, place.root, place.dynamic, ty, place.offset % ty.bytes()),
                    place.offset,
                    resource.kind.is_typed(),
                    value,
                ));
            }
        }
        found.sort_unstable();
        for neighbours in found.chunk_by(|a, b| a.0 == b.0) {
            let size = neighbours[0].0.3.bytes();
            let first = self.chunks.len();
            for &(_, offset, is_texel, load) in neighbours {
                if self.chunks[first..].last().is_none_or(|chunk| (offset - chunk.start) / size >= WIDEST) {
                    self.chunks.push(Chunk { start: if is_texel { 0 } else { offset }, count: 0, result: None });
                }
                let last = self.chunks.len() - 1;
                let position = (offset - self.chunks[last].start) / size % WIDEST;
                self.chunks[last].count = position + 1;
                self.members[load] = Some((last as u32, position as u8));
            }
        }
    }

    /// The value of the old load `value`, whose new place is `place`.
    pub(super) fn read(&mut self, b: &mut Builder, value: Value, place: Place, ty: Ty, stores: &mut Stores) -> Value {
        let Some((chunk, position)) =
            self.members[value].map(|(chunk, position)| (chunk as usize, u32::from(position)))
        else {
            return load_constant(b, place, ty);
        };
        let chunk = &mut self.chunks[chunk];
        let (_, resource) = resource(b, place);
        let Some(loaded) = loaded_type(&resource, ty) else { return b.failed_value(ty, "a texel has no type") };
        let result = *chunk.result.get_or_insert_with(|| {
            if resource.class == ResourceClass::Uav {
                stores.flush(b);
            }
            load(b, Place { offset: place.offset.wrapping_sub(position * ty.bytes()), ..place }, loaded, chunk.count)
        });
        let value = b.extract(result, position);
        b.bitcast(value, ty)
    }
}

/// Stores through one pointer at different constant offsets, held back until something else touches a resource.
#[derive(Default)]
pub(super) struct Stores {
    base: Option<(Place, u32, Origin)>,
    /// By offset.
    values: SmallVec<[(u32, Value); 16]>,
}

impl Stores {
    pub(super) fn add(&mut self, b: &mut Builder, place: Place, value: Value, is_volatile: bool) {
        let size = b.ty(value).bytes();
        let base = Place { offset: place.offset % size, ..place };
        if self.base.is_none_or(|held| (held.0, held.1) != (base, size)) {
            self.flush(b);
            self.base = Some((base, size, b.origin));
        }
        self.values.push((place.offset, value));
        if is_volatile {
            self.flush(b);
        }
    }

    pub(super) fn flush(&mut self, b: &mut Builder) {
        let Some((base, size, origin)) = self.base.take() else { return };
        let outer = std::mem::replace(&mut b.origin, origin);
        // Of two stores to one offset, the later one counts.
        if !self.values.is_sorted_by(|first, second| first.0 < second.0) {
            self.values.reverse();
            self.values.sort_by_key(|stored| stored.0);
            self.values.dedup_by_key(|stored| stored.0);
        }
        let (_, resource) = resource(b, base);
        if resource.kind.is_typed() {
            store_texel(b, base, &resource, &self.values);
        } else {
            let runs = self.values.chunk_by(|first, second| first.0 + size == second.0);
            runs.flat_map(|run| run.chunks(WIDEST as usize))
                .for_each(|run| store_run(b, Place { offset: run[0].0, ..base }, run));
        }
        self.values.clear();
        b.origin = outer;
    }
}

/// Neighbours go as floats only if no integer is among them, since a GPU may flush or quiet a float that it only moves.
fn store_run(b: &mut Builder, place: Place, run: &[(u32, Value)]) {
    let function = b.function();
    let source = |value| function.matches(value, Kind::Cast(CastOp::Bitcast)).map_or(value, |[source]| source);
    let is_float =
        |&(_, value): &(u32, Value)| function.ty(source(value)).is_float() || function.constant(value) == Some(0);
    let float = run
        .iter()
        .map(|stored| function.ty(source(stored.1)))
        .find(|ty| ty.is_float())
        .filter(|_| run.iter().all(is_float));
    let ty = float.unwrap_or(function.ty(run[0].1).as_int());
    let values: Values = run.iter().map(|stored| b.bitcast(stored.1, ty)).collect();
    store(b, place, &values);
}

/// A texel is written whole, so the components that were not stored are read first.
fn store_texel(b: &mut Builder, place: Place, resource: &ResourceType, stored: &[(u32, Value)]) {
    let Some(ty) = Ty::of_component(resource.element) else { return b.fail("a texel has no type") };
    let mut old = None;
    let mut values = Values::new();
    for component in 0..WIDEST {
        let value = match stored.iter().find(|stored| stored.0 == component * ty.bytes()) {
            Some(&(_, value)) => b.bitcast(value, ty),
            None if component >= resource.components.max(1).into() => values[0],
            None => {
                let texel = *old.get_or_insert_with(|| load(b, place, ty, WIDEST));
                b.extract(texel, component)
            }
        };
        values.push(value);
    }
    store(b, place, &values);
}
