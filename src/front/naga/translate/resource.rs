//! Resources: their types, the registers that the conventions give them, and their handles.

use hashbrown::HashMap;
use naga::back::hlsl::{BindTarget, SamplerIndexBufferKey};
use naga::{
    AddressSpace, GlobalVariable, ImageClass, ImageDimension, MemoryDecorations, ResourceBinding, Scalar, ScalarKind,
    StorageAccess, StorageFormat, TypeInner,
};

use super::reflection::Describer;
use super::{external, malformed, shape, unsupported};
use crate::diagnostic::table::MissingBinding;
use crate::diagnostic::{Diagnostic, Result};
use crate::dxil::{self, ComponentType, ResourceClass, ResourceKind, ResourceType, SamplerKind};
use crate::front::common::pointer::load_at;
use crate::front::common::resource::{Binding, only_handle};
use crate::front::naga::{DynamicSizes, Job, SAMPLER_HEAP_SIZE};
use crate::shader::{BinaryOp, Builder, ResourceId, Ty, Value, Values};

/// Without a layout, group `g` has its sampler indices in `t(g)` of the first space, and its external textures in the
/// second plus `g`.
const SAMPLER_INDEX_SPACE: u32 = 255;
const EXTERNAL_TEXTURE_SPACE: u32 = 128;

#[derive(Clone, Copy)]
struct Register {
    space: u32,
    number: u32,
}

impl From<BindTarget> for Register {
    fn from(target: BindTarget) -> Self {
        Self { space: target.space.into(), number: target.register }
    }
}

impl Register {
    fn binding(self, range_size: u32, ty: ResourceType) -> Binding {
        Binding { range_size, ..Binding::at(self.space, self.number, ty) }
    }
}

/// How the handles of a variable are made.
#[derive(Clone, Copy)]
enum Bound {
    Registers(ResourceId),
    /// Sampler `i` is `heap[indices[first + i]]`.
    Heap {
        heap: ResourceId,
        indices: ResourceId,
        first: u32,
    },
}

fn missing(what: impl ToString) -> Diagnostic {
    MissingBinding { what: what.to_string() }.into()
}

fn missing_binding(ResourceBinding { group, binding }: ResourceBinding) -> Diagnostic {
    missing(format_args!("group {group}, binding {binding}"))
}

fn constant_buffer(size: u32) -> ResourceType {
    ResourceType { class: ResourceClass::CBuffer, kind: ResourceKind::CBuffer, size, ..Default::default() }
}

pub(super) struct Resources<'a> {
    job: Job<'a>,
    /// The binding arrays. The value of each is its position here.
    arrays: Vec<Bound>,
    /// The size in bytes of each binding with a dynamic offset, by its handle, where that is known.
    bound_sizes: HashMap<Value, Value>,
    /// The resources that no variable declares, such as the sampler heap.
    helpers: HashMap<Binding, ResourceId>,
    describer: Describer<'a>,
}

impl<'a> Resources<'a> {
    pub(super) fn new(job: Job<'a>) -> Self {
        Self {
            job,
            arrays: Vec::new(),
            bound_sizes: HashMap::new(),
            helpers: HashMap::new(),
            describer: Describer::new(job.module),
        }
    }

    /// Gives the value of the variable.
    pub(super) fn declare(&mut self, b: &mut Builder, variable: &GlobalVariable) -> Result<Values> {
        let (element, size) = match self.job.module.types[variable.ty].inner {
            TypeInner::BindingArray { base, size } => (&self.job.module.types[base].inner, Some(size)),
            ref inner => (inner, None),
        };
        let ty = self.resource_type(variable, element)?;
        let Some(at) = variable.binding else {
            let target = self.job.conventions.immediates_target.ok_or_else(|| missing("immediates"))?;
            let immediates = self.helper(b, Register::from(target).binding(1, ty));
            b.shader.resources[immediates].binding.name = variable.name.clone().unwrap_or_default();
            self.describer.buffer(b.shader, immediates, variable)?;
            return Ok(Values::from_slice(&[only_handle(b, immediates)]));
        };
        if let TypeInner::Image { class: ImageClass::External, .. } = element {
            return if size.is_some() {
                Err(unsupported("an array of external textures"))
            } else {
                self.declare_external(b, at, ty)
            };
        }
        let (register, target) = match self.job.conventions.binding_map.get(&at) {
            Some(&target) => (target.into(), target),
            None if self.job.conventions.fake_missing_bindings => {
                (Register { space: at.group, number: at.binding }, BindTarget::default())
            }
            None => return Err(missing_binding(at)),
        };
        let bound = if ty.class == ResourceClass::Sampler && !self.job.direct_samplers {
            self.heap_sampler(b, at.group, register.number, ty)?
        } else {
            let declared = size.map(|size| shape::length(self.job.module, size)).transpose()?;
            let count =
                declared.map_or(1, |len| target.binding_array_size.or(len).unwrap_or(dxil::Resource::UNBOUNDED));
            let resource = register.binding(count, ty).declare(b, variable.name.iter().cloned().collect());
            if ty.kind == ResourceKind::CBuffer {
                self.describer.buffer(b.shader, resource, variable)?;
            }
            Bound::Registers(resource)
        };
        let value = if size.is_some() {
            self.arrays.push(bound);
            b.i32(self.arrays.len() as u32 - 1)
        } else {
            let first = b.i32(0);
            let resource = bound.handle(b, first);
            self.add_dynamic_offset(b, resource, at, target)?
        };
        Ok(Values::from_slice(&[value]))
    }

    fn resource_type(&self, variable: &GlobalVariable, inner: &TypeInner) -> Result<ResourceType> {
        let plain = |class, kind| ResourceType { class, kind, ..Default::default() };
        Ok(match (variable.space, inner) {
            (AddressSpace::Uniform | AddressSpace::Immediate, _) => {
                constant_buffer(inner.try_size(self.job.module.to_ctx()).unwrap_or(u32::MAX))
            }
            (AddressSpace::Storage { access }, _) if access.contains(StorageAccess::STORE) => ResourceType {
                globally_coherent: variable
                    .memory_decorations
                    .intersects(MemoryDecorations::COHERENT | MemoryDecorations::VOLATILE),
                ..plain(ResourceClass::Uav, ResourceKind::RawBuffer)
            },
            (AddressSpace::Storage { .. }, _) => plain(ResourceClass::Srv, ResourceKind::RawBuffer),
            (_, &TypeInner::Image { dim, arrayed, class }) => texture_type(dim, arrayed, class)?,
            (_, &TypeInner::Sampler { comparison }) => ResourceType {
                sampler: if comparison { SamplerKind::Comparison } else { SamplerKind::Default },
                ..plain(ResourceClass::Sampler, ResourceKind::Sampler)
            },
            (_, TypeInner::AccelerationStructure { .. }) => {
                plain(ResourceClass::Srv, ResourceKind::RTAccelerationStructure)
            }
            _ => return Err(malformed()),
        })
    }

    /// A resource that several variables may need.
    fn helper(&mut self, b: &mut Builder, binding: Binding) -> ResourceId {
        *self.helpers.entry(binding).or_insert_with(|| binding.declare(b, String::new()))
    }

    fn helper_handle(&mut self, b: &mut Builder, register: Register, ty: ResourceType) -> Value {
        let resource = self.helper(b, register.binding(1, ty));
        only_handle(b, resource)
    }

    fn heap_sampler(&mut self, b: &mut Builder, group: u32, first: u32, ty: ResourceType) -> Result<Bound> {
        let conventions = self.job.conventions;
        let register: Register = match conventions.sampler_buffer_binding_map.get(&SamplerIndexBufferKey { group }) {
            Some(&target) => target.into(),
            None if conventions.fake_missing_bindings => Register { space: SAMPLER_INDEX_SPACE, number: group },
            None => return Err(missing(format_args!("the sampler indices of group {group}"))),
        };
        let words = ResourceType { kind: ResourceKind::StructuredBuffer, stride: 4, ..Default::default() };
        let heaps = &conventions.sampler_heap_target;
        let heap =
            if ty.sampler == SamplerKind::Comparison { heaps.comparison_samplers } else { heaps.standard_samplers };
        Ok(Bound::Heap {
            heap: self.helper(b, Register::from(heap).binding(SAMPLER_HEAP_SIZE, ty)),
            indices: self.helper(b, register.binding(1, words)),
            first,
        })
    }

    /// The value of an external texture is the handles of its three planes, and that of its parameters.
    fn declare_external(&mut self, b: &mut Builder, at: ResourceBinding, plane: ResourceType) -> Result<Values> {
        let conventions = self.job.conventions;
        let (planes, parameters) = match conventions.external_texture_binding_map.get(&at) {
            Some(target) => (target.planes.map(Register::from), target.params.into()),
            None if conventions.fake_missing_bindings => {
                let space = at.group.saturating_add(EXTERNAL_TEXTURE_SPACE);
                let plane = |index| Register { space, number: at.binding.saturating_mul(3).saturating_add(index) };
                ([0, 1, 2].map(plane), Register { space, number: at.binding })
            }
            None => return Err(missing_binding(at)),
        };
        let [first, second, third] = planes.map(|register| self.helper_handle(b, register, plane));
        let parameters = self.helper_handle(b, parameters, constant_buffer(external::PARAMETER_BYTES));
        Ok(Values::from_slice(&[first, second, third, parameters]))
    }

    fn add_dynamic_offset(
        &mut self,
        b: &mut Builder,
        buffer: Value,
        at: ResourceBinding,
        target: BindTarget,
    ) -> Result<Value> {
        let Some(index) = target.dynamic_storage_buffer_offsets_index else { return Ok(buffer) };
        let offsets = self.job.conventions.dynamic_storage_buffer_offsets_targets.get(&at.group);
        let offsets = offsets.filter(|offsets| index < offsets.size);
        let offsets = offsets.ok_or_else(|| missing(format_args!("the dynamic offsets of group {}", at.group)))?;
        let register = Register { space: offsets.space.into(), number: offsets.register };
        let has_sizes = matches!(self.job.dynamic_sizes, DynamicSizes::AfterOffsets);
        let words = if has_sizes { offsets.size.saturating_mul(2) } else { offsets.size };
        let offset = self.constant_word(b, register, words, index);
        let size = match self.job.dynamic_sizes {
            DynamicSizes::Unknown => None,
            DynamicSizes::Listed(sizes) => sizes.get(&at).map(|&size| b.i32(size)),
            DynamicSizes::AfterOffsets => {
                Some(self.constant_word(b, register, words, offsets.size.saturating_add(index)))
            }
        };
        self.bound_sizes.extend(size.map(|size| (buffer, size)));
        Ok(b.offset(buffer, offset))
    }

    /// One of wgpu's three special constants: the first vertex and instance, or the number of groups.
    pub(super) fn special_constant(&mut self, b: &mut Builder, index: u32) -> Result<Value> {
        let target =
            self.job.conventions.special_constants_binding.ok_or_else(|| missing("the number of workgroups"))?;
        Ok(self.constant_word(b, target.into(), 3, index))
    }

    fn constant_word(&mut self, b: &mut Builder, register: Register, words: u32, index: u32) -> Value {
        let buffer = self.helper_handle(b, register, constant_buffer(words.saturating_mul(4)));
        load_at(b, Ty::I32, buffer, index.wrapping_mul(4))
    }

    pub(super) fn bound_size(&self, handle: Value) -> Option<Value> {
        self.bound_sizes.get(&handle).copied()
    }

    /// A handle from a binding array.
    pub(super) fn element(&self, b: &mut Builder, array: Value, index: Value) -> Result<Value> {
        // An array that is indexed but never used has not been declared.
        let Some(position) = b.as_constant(array) else { return Ok(array) };
        Ok(self.arrays.get(position as usize).ok_or_else(malformed)?.handle(b, index))
    }
}

impl Bound {
    fn handle(self, b: &mut Builder, index: Value) -> Value {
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

pub(super) fn texture_kind(dim: ImageDimension, arrayed: bool, class: ImageClass) -> Result<ResourceKind> {
    use {ImageDimension::*, ResourceKind::*};
    Ok(match (dim, arrayed, class.is_multisampled()) {
        (D1, false, false) => Texture1D,
        (D1, true, false) => Texture1DArray,
        (D2, false, false) => Texture2D,
        (D2, true, false) => Texture2DArray,
        (D2, false, true) => Texture2DMS,
        (D2, true, true) => Texture2DMSArray,
        (D3, false, false) => Texture3D,
        (Cube, false, false) => TextureCube,
        (Cube, true, false) => TextureCubeArray,
        _ => return Err(unsupported("this kind of texture")),
    })
}

fn texture_type(dim: ImageDimension, arrayed: bool, class: ImageClass) -> Result<ResourceType> {
    let component = |kind| match kind {
        ScalarKind::Sint => ComponentType::I32,
        ScalarKind::Uint => ComponentType::U32,
        _ => ComponentType::F32,
    };
    let kind = texture_kind(dim, arrayed, class)?;
    let (class, element, components) = match class {
        ImageClass::Sampled { kind, .. } => (ResourceClass::Srv, component(kind), 4),
        ImageClass::Depth { .. } => (ResourceClass::Srv, ComponentType::F32, 1),
        ImageClass::External => (ResourceClass::Srv, ComponentType::F32, 4),
        ImageClass::Storage { .. } if kind.is_cube() => return Err(unsupported("a storage cube")),
        ImageClass::Storage { format, .. } => {
            let element = normalised(format).unwrap_or(component(Scalar::from(format).kind));
            (ResourceClass::Uav, element, if has_one_channel(format) { 1 } else { 4 })
        }
    };
    Ok(ResourceType { class, kind, element, components, ..Default::default() })
}

fn normalised(format: StorageFormat) -> Option<ComponentType> {
    use StorageFormat::*;
    match format {
        R8Unorm | Rg8Unorm | Rgba8Unorm | Bgra8Unorm | R16Unorm | Rg16Unorm | Rgba16Unorm | Rgb10a2Unorm => {
            Some(ComponentType::UNormF32)
        }
        R8Snorm | Rg8Snorm | Rgba8Snorm | R16Snorm | Rg16Snorm | Rgba16Snorm => Some(ComponentType::SNormF32),
        _ => None,
    }
}

/// Loading from a storage texture of one component needs no optional feature.
pub(super) fn has_one_channel(format: StorageFormat) -> bool {
    use StorageFormat::*;
    matches!(
        format,
        R8Unorm
            | R8Snorm
            | R8Uint
            | R8Sint
            | R16Unorm
            | R16Snorm
            | R16Uint
            | R16Sint
            | R16Float
            | R32Uint
            | R32Sint
            | R32Float
            | R64Uint
    )
}
