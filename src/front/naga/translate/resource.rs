//! Resources: their types, the registers that the conventions give them, and their handles.

use hashbrown::HashMap;
use naga::{
    AddressSpace, GlobalVariable, ImageClass, ImageDimension, MemoryDecorations, Scalar, ScalarKind, StorageAccess,
    StorageFormat, TypeInner,
};

use super::reflection::Describer;
use super::{external, host_type, malformed, shape, unsupported};
use crate::diagnostic::Result;
use crate::dxil::{ComponentType, ResourceClass, ResourceKind, ResourceType, SamplerKind};
use crate::front::common::bindings::{Binder, Bound, Count, constant_buffer};
use crate::front::naga::Job;
use crate::front::naga::conventions::descriptor;
use crate::shader::{Builder, Value, Values};

pub(super) struct Resources<'a> {
    job: Job<'a>,
    pub binder: Binder<'a>,
    /// The binding arrays. The value of each is its position here.
    arrays: Vec<Bound>,
    /// The size in bytes of each binding with a dynamic offset, by its handle, where that is known.
    bound_sizes: HashMap<Value, Value>,
    pub describer: Describer<'a>,
    host_types: host_type::Known,
}

impl<'a> Resources<'a> {
    pub(super) fn new(job: Job<'a>) -> Self {
        Self {
            job,
            arrays: Vec::new(),
            bound_sizes: HashMap::new(),
            binder: Binder::new(job.conventions),
            describer: Describer::new(job.module),
            host_types: Default::default(),
        }
    }

    /// Gives the value of the variable. That of an external texture is the handles of its planes and its parameters.
    pub(super) fn declare(&mut self, b: &mut Builder, variable: &GlobalVariable) -> Result<Values> {
        let module = self.job.module;
        let (element, count) = match module.types[variable.ty].inner {
            TypeInner::BindingArray { base, size } => {
                (&module.types[base].inner, shape::length(module, size)?.map_or(Count::Unbounded, Count::Array))
            }
            ref inner => (inner, Count::One),
        };
        let mut ty = self.resource_type(variable, element)?;
        let at = variable.binding.map(descriptor);
        match (at, element) {
            (_, TypeInner::Image { class: ImageClass::External, .. }) if count != Count::One => {
                return Err(unsupported("an array of external textures"));
            }
            (Some(at), TypeInner::Image { class: ImageClass::External, .. }) => {
                return Ok(Values::from_slice(&self.binder.external_texture(b, at, ty, external::PARAMETER_BYTES)?));
            }
            (Some(at), _) if ty.class == ResourceClass::Srv && ty.kind == ResourceKind::RawBuffer => {
                ty.class = self.job.conventions.read_only_class(at, ty.class);
            }
            _ => {}
        }
        let bound = self.binder.declare(b, at, ty, count, variable.name.as_deref().unwrap_or_default())?;
        if let (Bound::Registers(resource), ResourceKind::CBuffer) = (bound, ty.kind) {
            self.describer.buffer(b.shader, resource, variable)?;
        }
        if let (Bound::Registers(resource), ResourceKind::CBuffer | ResourceKind::RawBuffer) = (bound, ty.kind)
            && b.shader.is_in_pipeline
        {
            let described = host_type::describe(module, b.shader, &mut self.host_types, variable.ty)?;
            b.shader.resources[resource].host_type = Some(described);
        }
        if count != Count::One {
            self.arrays.push(bound);
            return Ok(Values::from_slice(&[b.i32(self.arrays.len() as u32 - 1)]));
        }
        let first = b.i32(0);
        let handle = bound.handle(b, first);
        let Some(at) = at else { return Ok(Values::from_slice(&[handle])) };
        let start = self.binder.start_of(b, at, handle)?;
        self.bound_sizes.extend(self.binder.size_of(b, at)?.map(|size| (handle, size)));
        Ok(Values::from_slice(&[start]))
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
