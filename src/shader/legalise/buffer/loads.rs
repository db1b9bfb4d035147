//! Finds the loads of a block that one operation can serve.

use smallvec::SmallVec;

use super::constant::load_constant;
use super::operations::{WIDEST, load, resource};
use super::stores::Stores;
use crate::arena::Arena;
use crate::dxil::{ResourceClass, ResourceKind, ResourceType};
use crate::shader::ir::*;
use crate::shader::{Builder, Live};

/// The type in which an operation loads a value of type `ty`. A texel comes in the type of its components.
fn loaded_type(resource: &ResourceType, ty: Ty) -> Option<Ty> {
    if resource.kind.is_typed() { Ty::of_component(resource.element) } else { Some(ty) }
}

/// What loads must have in common to share an operation.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Neighbourhood {
    /// How many effects came before in the block; 0 for a resource that nothing writes.
    period: u32,
    root: Value,
    dynamic: Option<Value>,
    ty: Ty,
    /// The constant offset, modulo the size of `ty`.
    phase: u32,
}

/// Sorting these puts neighbours together, by offset.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Load {
    neighbourhood: Neighbourhood,
    offset: u32,
    is_texel: bool,
    value: Value,
}

/// Where a load finds its value.
#[derive(Clone, Copy)]
struct Member {
    chunk: u32,
    /// Among the results of the chunk's operation.
    position: u8,
}

/// Loads that one operation serves. It stands where the first of them stood.
struct Chunk {
    start: u32,
    count: u32,
    result: Option<Value>,
}

/// The plan for one block's loads.
pub(in crate::shader::legalise) struct Loads {
    chunks: Vec<Chunk>,
    /// By load. Those from constant buffers have none.
    members: Arena<Value, Option<Member>>,
}

impl Loads {
    pub(in crate::shader::legalise) fn new(function: &Function) -> Self {
        Self { chunks: Vec::with_capacity(16), members: Arena::filled(function.insts.len(), None) }
    }

    pub(in crate::shader::legalise) fn plan(&mut self, shader: &Shader, function: &Live, block: BlockId) {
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
                let PointerParts { root, dynamic, offset } = function.place(pointer);
                // A load that is left out here fails in `read`.
                let Some(ty) = loaded_type(resource, function.ty(value)) else { continue };
                let period = if resource.class == ResourceClass::Uav { period } else { 0 };
                let neighbourhood = Neighbourhood { period, root, dynamic, ty, phase: offset % ty.bytes() };
                found.push(Load { neighbourhood, offset, is_texel: resource.kind.is_typed(), value });
            }
        }
        found.sort_unstable();
        for neighbours in found.chunk_by(|a, b| a.neighbourhood == b.neighbourhood) {
            let size = neighbours[0].neighbourhood.ty.bytes();
            let first = self.chunks.len();
            for &Load { offset, is_texel, value, .. } in neighbours {
                if self.chunks[first..].last().is_none_or(|chunk| (offset - chunk.start) / size >= WIDEST) {
                    self.chunks.push(Chunk { start: if is_texel { 0 } else { offset }, count: 0, result: None });
                }
                let last = self.chunks.len() - 1;
                let position = (offset - self.chunks[last].start) / size % WIDEST;
                self.chunks[last].count = position + 1;
                self.members[value] = Some(Member { chunk: last as u32, position: position as u8 });
            }
        }
    }

    /// The value of the old load `value`, whose new place is `place`.
    pub(in crate::shader::legalise) fn read(
        &mut self,
        b: &mut Builder,
        value: Value,
        place: PointerParts,
        ty: Ty,
        stores: &mut Stores,
    ) -> Value {
        let Some(member) = self.members[value] else { return load_constant(b, place, ty) };
        let chunk = &mut self.chunks[member.chunk as usize];
        let position = u32::from(member.position);
        let (_, resource) = resource(b, place);
        let Some(loaded) = loaded_type(&resource, ty) else { return b.failed_value(ty, "a texel has no type") };
        let result = *chunk.result.get_or_insert_with(|| {
            if resource.class == ResourceClass::Uav {
                stores.flush(b);
            }
            load(
                b,
                PointerParts { offset: place.offset.wrapping_sub(position * ty.bytes()), ..place },
                loaded,
                chunk.count,
            )
        });
        let value = b.extract(result, position);
        b.bitcast(value, ty)
    }
}
