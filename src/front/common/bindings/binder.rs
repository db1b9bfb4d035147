//! Declares a shader's resources in the registers of its conventions, and reads what those pass in constant buffers.

use hashbrown::HashMap;

use super::{
    CONSTANTS_SPACE, Conventions, Count, Descriptor, DynamicSizes, ExternalTexture, Rule, Target, missing,
    missing_binding,
};
use crate::diagnostic::Result;
use crate::dxil::{Op, ResourceClass, ResourceKind, ResourceType, SamplerKind};
use crate::front::common::pointer::load_at;
use crate::front::common::resource::{Binding, only_handle};
use crate::options::{FirstIndices, Flip, Register};
use crate::shader::{BinaryOp, Builder, IntPredicate, Purpose, ResourceId, Ty, Value};

/// How many samplers each of wgpu's two views of the sampler heap holds.
pub(super) const SAMPLER_HEAP_SIZE: u32 = 2048;
/// Without a layout, set `n` has its sampler indices in `t(n)` of the first space, and its external textures in the
/// second plus `n`.
const SAMPLER_INDEX_SPACE: u32 = 255;
const EXTERNAL_TEXTURE_SPACE: u32 = 128;
/// wgpu's root signature has this much runtime data, whatever a shader reads of it.
const LEAST_RUNTIME_WORDS: u32 = 3;

/// What the runtime data holds. The places are those of Mesa's `spirv_to_dxil`, and the first three also wgpu's.
#[derive(Clone, Copy)]
pub(crate) enum RuntimeWord {
    /// Along an axis.
    GroupCount(u32),
    BaseGroup(u32),
    FirstVertex,
    FirstInstance,
    FlipMask,
    DrawIndex,
}

impl RuntimeWord {
    fn position_and_name(self) -> (u32, &'static str) {
        match self {
            Self::GroupCount(axis) => (axis, "the number of workgroups"),
            Self::BaseGroup(axis) => (4 + axis, "the first workgroup"),
            Self::FirstVertex => (0, "the first vertex"),
            Self::FirstInstance => (1, "the first instance"),
            Self::FlipMask => (3, "the mask of flips"),
            Self::DrawIndex => (4, "the draw's index"),
        }
    }
}

/// How the handles of a variable are made.
#[derive(Clone, Copy)]
pub(crate) enum Bound {
    Registers(ResourceId),
    /// Sampler `i` is `heap[indices[first + i]]`.
    Heap {
        heap: ResourceId,
        indices: ResourceId,
        first: u32,
    },
}

impl Bound {
    pub(crate) fn handle(self, b: &mut Builder, index: Value) -> Value {
        match self {
            Self::Registers(resource) => b.handle(resource, index),
            Self::Heap { heap, indices, first } => {
                let position = b.binary_with(BinaryOp::Add, index, first.into());
                let indices = only_handle(b, indices);
                let place = b.element(indices, &[position]);
                let index = b.load(Ty::I32, place);
                b.handle(heap, index)
            }
        }
    }
}

pub(crate) fn constant_buffer(size: u32) -> ResourceType {
    ResourceType { class: ResourceClass::CBuffer, kind: ResourceKind::CBuffer, size, ..Default::default() }
}

fn binding(register: Register, range_size: u32, ty: ResourceType) -> Binding {
    Binding { range_size, ..Binding::at(register.space, register.number, ty) }
}

fn declare_for(b: &mut Builder, purpose: Purpose, binding: Binding, name: &str) -> ResourceId {
    let resource = binding.declare(b, name.to_owned());
    b.shader.resources[resource].purpose = purpose;
    resource
}

pub(crate) struct Binder<'a> {
    conventions: &'a Conventions,
    /// The resources that no variable declares, such as the sampler heap.
    helpers: HashMap<Binding, ResourceId>,
    runtime_data: Option<ResourceId>,
}

impl<'a> Binder<'a> {
    pub(crate) fn new(conventions: &'a Conventions) -> Self {
        Self { conventions, helpers: HashMap::new(), runtime_data: None }
    }

    /// Declares a variable's resources. Without a binding, they are the push constants.
    pub(crate) fn declare(
        &mut self,
        b: &mut Builder,
        at: Option<Descriptor>,
        ty: ResourceType,
        count: Count,
        name: &str,
    ) -> Result<Bound> {
        let Some(at) = at else {
            let register = self.conventions.push_constants.ok_or_else(|| missing("immediates, or push constants"))?;
            return Ok(Bound::Registers(declare_for(b, Purpose::Immediates, binding(register, 1, ty), name)));
        };
        let target = self.conventions.target(at, ty.class)?;
        if let Some(heaps) = self.conventions.sampler_heap.as_ref().filter(|_| ty.class == ResourceClass::Sampler) {
            let indices = match (heaps.indices.get(&at.set), &self.conventions.rule) {
                (Some(&register), _) => register,
                (None, Rule::Direct) => Register::new(SAMPLER_INDEX_SPACE, at.set),
                (None, _) => return Err(missing(format_args!("the sampler indices of group {}", at.set))),
            };
            let words = ResourceType { kind: ResourceKind::StructuredBuffer, stride: 4, ..Default::default() };
            let heap = if ty.sampler == SamplerKind::Comparison { heaps.comparing } else { heaps.plain };
            return Ok(Bound::Heap {
                heap: self.helper(b, "sampler_heap", binding(heap, SAMPLER_HEAP_SIZE, ty)),
                indices: self.helper(b, "sampler_indices", binding(indices, 1, words)),
                first: target.register.number,
            });
        }
        let range_size = target.count.filter(|_| count != Count::One).unwrap_or(count.registers());
        let purpose = Purpose::Binding { group: at.set, binding: at.binding };
        Ok(Bound::Registers(declare_for(b, purpose, binding(target.register, range_size, ty), name)))
    }

    /// The constant buffer through which a local root signature gives a ray tracing shader its record.
    pub(crate) fn shader_record(&self, b: &mut Builder, ty: ResourceType, name: &str) -> Bound {
        Bound::Registers(Binding::at(CONSTANTS_SPACE, 2, ty).declare(b, name.to_owned()))
    }

    /// A resource that several variables may need.
    fn helper(&mut self, b: &mut Builder, role: &'static str, binding: Binding) -> ResourceId {
        *self.helpers.entry(binding).or_insert_with(|| declare_for(b, Purpose::Helper(role), binding, ""))
    }

    fn helper_handle(&mut self, b: &mut Builder, role: &'static str, register: Register, ty: ResourceType) -> Value {
        let resource = self.helper(b, role, binding(register, 1, ty));
        only_handle(b, resource)
    }

    /// The handles of an external texture's three planes, and that of its parameters.
    pub(crate) fn external_texture(
        &mut self,
        b: &mut Builder,
        at: Descriptor,
        plane: ResourceType,
        parameter_bytes: u32,
    ) -> Result<[Value; 4]> {
        let texture = match (self.conventions.external_textures.get(&at), &self.conventions.rule) {
            (Some(&texture), _) => texture,
            (None, Rule::Direct) => {
                let space = at.set.saturating_add(EXTERNAL_TEXTURE_SPACE);
                let plane = |index| Register::new(space, at.binding.saturating_mul(3).saturating_add(index));
                ExternalTexture { planes: [0, 1, 2].map(plane), parameters: Register::new(space, at.binding) }
            }
            (None, _) => return Err(missing_binding(at)),
        };
        let [first, second, third] =
            texture.planes.map(|register| self.helper_handle(b, "external_plane", register, plane));
        let parameters = constant_buffer(parameter_bytes);
        Ok([first, second, third, self.helper_handle(b, "external_parameters", texture.parameters, parameters)])
    }

    /// Whether Direct3D leaves the accesses to a constant buffer unbounded. Without a binding, it is the push constants.
    pub(crate) fn is_in_root_signature(&self, at: Option<Descriptor>) -> bool {
        at.is_none_or(|at| self.conventions.listed.get(&at).is_some_and(|target| target.is_root_descriptor))
    }

    /// The pointer to the first byte of a binding, which a dynamic offset moves from the start of its `buffer`.
    pub(crate) fn start_of(&mut self, b: &mut Builder, at: Descriptor, buffer: Value) -> Result<Value> {
        Ok(self.dynamic_word(b, at, false)?.map_or(buffer, |offset| b.offset(buffer, offset)))
    }

    /// The size in bytes of a binding with a dynamic offset, where that is known.
    pub(crate) fn size_of(&mut self, b: &mut Builder, at: Descriptor) -> Result<Option<Value>> {
        match &self.conventions.dynamic_sizes {
            DynamicSizes::Listed(sizes) => Ok(sizes.get(&at).map(|&size| b.i32(size))),
            DynamicSizes::AfterOffsets => self.dynamic_word(b, at, true),
        }
    }

    /// The dynamic offset of a binding that has one, or the size that goes with it.
    fn dynamic_word(&mut self, b: &mut Builder, at: Descriptor, is_size: bool) -> Result<Option<Value>> {
        let Some(&Target { dynamic_offset: Some(index), .. }) = self.conventions.listed.get(&at) else {
            return Ok(None);
        };
        let offsets = self.conventions.dynamic_offsets.get(&at.set).filter(|offsets| index < offsets.count);
        let offsets = offsets.ok_or_else(|| missing(format_args!("the dynamic offsets of group {}", at.set)))?;
        let has_sizes = matches!(self.conventions.dynamic_sizes, DynamicSizes::AfterOffsets);
        let bytes = offsets.count.saturating_mul(if has_sizes { 8 } else { 4 });
        let buffer = self.helper_handle(b, "dynamic_offsets", offsets.register, constant_buffer(bytes));
        let index = if is_size { offsets.count.saturating_add(index) } else { index };
        Ok(Some(load_at(b, Ty::I32, buffer, index.wrapping_mul(4))))
    }

    pub(crate) fn runtime_word(&mut self, b: &mut Builder, word: RuntimeWord) -> Result<Value> {
        let (position, name) = word.position_and_name();
        let register = self.conventions.runtime_data.ok_or_else(|| missing(name))?;
        let least = binding(register, 1, constant_buffer(4 * LEAST_RUNTIME_WORDS));
        let declare = || declare_for(b, Purpose::RuntimeData, least, "");
        let resource = *self.runtime_data.get_or_insert_with(declare);
        let size = &mut b.shader.resources[resource].binding.ty.size;
        *size = (4 * (position + 1)).max(*size);
        let buffer = only_handle(b, resource);
        Ok(load_at(b, Ty::I32, buffer, 4 * position))
    }

    /// The draw's first instance, or else its first vertex. Direct3D counts from zero in every draw.
    pub(crate) fn first_index(&mut self, b: &mut Builder, of_instance: bool) -> Result<Value> {
        match (self.conventions.first_indices, of_instance) {
            (FirstIndices::Zero, _) => Ok(b.i32(0)),
            (FirstIndices::Native, false) => Ok(b.op(Op::StartVertexLocation, Ty::I32, &[])),
            (FirstIndices::Native, true) => Ok(b.op(Op::StartInstanceLocation, Ty::I32, &[])),
            (FirstIndices::RuntimeData, false) => self.runtime_word(b, RuntimeWord::FirstVertex),
            (FirstIndices::RuntimeData, true) => self.runtime_word(b, RuntimeWord::FirstInstance),
        }
    }

    /// Mirrors a position in clip space, as the conventions say for this viewport.
    pub(crate) fn flip(&mut self, b: &mut Builder, position: &mut [Value], viewport: Value) -> Result<()> {
        let [_, y, z, w] = position else { return Ok(()) };
        *y = self.flipped(b, self.conventions.flip_y, viewport, *y, |b| b.fneg(*y))?;
        if self.conventions.flip_z != Flip::Never {
            let bit = b.binary_with(BinaryOp::Add, viewport, 16);
            *z = self.flipped(b, self.conventions.flip_z, bit, *z, |b| b.fsub(*w, *z))?;
        }
        Ok(())
    }

    fn flipped(
        &mut self,
        b: &mut Builder,
        flip: Flip,
        bit: Value,
        plain: Value,
        mirror: impl FnOnce(&mut Builder) -> Value,
    ) -> Result<Value> {
        let is_flipped = match flip {
            Flip::Never => return Ok(plain),
            Flip::Always => b.bool(true),
            Flip::ByMask => {
                let mask = self.runtime_word(b, RuntimeWord::FlipMask)?;
                let shifted = b.lshr(mask, bit);
                let lowest = b.binary_with(BinaryOp::And, shifted, 1);
                b.icmp_with(IntPredicate::Ne, lowest, 0)
            }
        };
        let mirrored = mirror(b);
        Ok(b.select(is_flipped, mirrored, plain))
    }
}
