//! Buffers, images, samplers and acceleration structures: their types in Direct3D, and their handles.

use hashbrown::{HashMap, HashSet};
use smallvec::SmallVec;

use super::context::{Context, Lanes, Operand, Place};
use super::host_type::{self, HostDescriber};
use super::reflection::Describer;
use super::{image, invalid, unsupported, variable, wrong_type};
use crate::diagnostic::Result;
use crate::dxil::limits::CONSTANT_BUFFER_BYTES;
use crate::dxil::{ResourceClass, ResourceKind, ResourceType, SamplerKind};
use crate::front::common::bindings::{
    self, Binder, Bound, Conventions, Count, Declared, Descriptor, Kind, constant_buffer,
};
use crate::front::common::layout::ShapeId;
use crate::shader::{ResourceId, Value};
use crate::spirv::grammar::{Dim, StorageClass};
use crate::spirv::{Decorations, EntryPoint, Flags, Id, Module, Type, TypeId, Variable};

/// The resources of one variable.
#[derive(Clone)]
struct Declaration {
    /// One for each handle of an element: an image, and then a sampler for plain and for comparing uses.
    parts: SmallVec<[Bound; 3]>,
    at: Option<Descriptor>,
    /// How a buffer's bytes lie.
    shape: Option<ShapeId>,
}

pub(super) struct Resources<'a> {
    pub binder: Binder<'a>,
    pub describer: Describer,
    host_types: host_type::Known,
    declarations: Vec<Declaration>,
    by_variable: HashMap<Id, u32>,
    /// Variables may share a binding, as the several views of one buffer do.
    by_binding: HashMap<(Descriptor, ResourceClass), ResourceId>,
    /// The bindings that some variable may write through.
    written: HashSet<Descriptor>,
    /// The size in bytes of each binding with a dynamic offset, by its handle, where that is known.
    bound_sizes: HashMap<Value, Value>,
    /// Whether a sampler has been used to compare, by the first use.
    sampler_uses: HashMap<ResourceId, bool>,
    /// Whether writable resources are accessed in the order of the primitives.
    pub are_ordered: bool,
}

impl<'a> Resources<'a> {
    pub(super) fn new(conventions: &'a Conventions) -> Self {
        Self {
            binder: Binder::new(conventions),
            describer: Describer::default(),
            host_types: Default::default(),
            declarations: Vec::new(),
            by_variable: HashMap::new(),
            by_binding: HashMap::new(),
            written: HashSet::new(),
            bound_sizes: HashMap::new(),
            sampler_uses: HashMap::new(),
            are_ordered: false,
        }
    }

    pub(super) fn bound_size(&self, handle: Value) -> Option<Value> {
        self.bound_sizes.get(&handle).copied()
    }

    /// Notes a use of a sampler, and says whether it has only had uses of this kind. Direct3D's are of one kind.
    pub(super) fn is_consistent(&mut self, sampler: ResourceId, compares: bool) -> bool {
        *self.sampler_uses.entry(sampler).or_insert(compares) == compares
    }
}

fn descriptor(module: &Module, variable: &Variable) -> Option<Descriptor> {
    let decorations = module.decorations(variable.id);
    decorations.binding.map(|binding| Descriptor { set: decorations.set.unwrap_or(0), binding })
}

/// The flags of a variable, with those that every member of its block has, and `COHERENT` if any has that.
fn flags(module: &Module, variable: &Variable) -> Flags {
    let block = module.innermost(variable.pointee);
    let members = (0..module.fields(block).len() as u32).map(|member| module.member_decorations(block, member).flags);
    let of_members = members.reduce(|so_far, next| so_far & next | (so_far | next) & Flags::COHERENT);
    module.decorations(variable.id).flags | module.type_decorations(block).flags | of_members.unwrap_or_default()
}

/// `None` for a variable that is no resource.
fn kind(module: &Module, variable: &Variable) -> Option<Kind> {
    let element = module.innermost(variable.pointee);
    let is_buffer_block = module.type_decorations(element).flags.contains(Flags::BUFFER_BLOCK);
    Some(match (variable.class, module[element]) {
        (StorageClass::Uniform, _) if !is_buffer_block => Kind::Uniform,
        (StorageClass::PushConstant | StorageClass::ShaderRecordBufferKHR, _) => Kind::Uniform,
        (StorageClass::Uniform | StorageClass::StorageBuffer, _) => {
            if flags(module, variable).contains(Flags::NON_WRITABLE) { Kind::ReadOnlyStorage } else { Kind::Storage }
        }
        (StorageClass::UniformConstant, Type::Image(image)) if image.is_storage && image.dim != Dim::DimSubpassData => {
            Kind::StorageTexture
        }
        (StorageClass::UniformConstant, Type::Image(_) | Type::SampledImage(_)) => Kind::Texture,
        (StorageClass::UniformConstant, Type::Sampler) => Kind::Sampler,
        (StorageClass::UniformConstant, Type::AccelerationStructure) => Kind::AccelerationStructure,
        _ => return None,
    })
}

fn count(cx: &Context, mut ty: TypeId) -> Count {
    let mut count = Count::One;
    while let Type::Array { element, .. } = cx.module[ty] {
        count = match (count, cx.shared.types[ty].len) {
            (Count::One, Some(len)) => Count::Array(len),
            (Count::Array(outer), Some(len)) => Count::Array(outer.saturating_mul(len)),
            _ => Count::Unbounded,
        };
        ty = element;
    }
    count
}

/// Those of `ids` that are resources. `used` are the variables of the entry point.
fn list(cx: &Context, ids: impl Iterator<Item = Id>, used: &[Variable]) -> Result<Vec<Declared>> {
    let used: HashSet<_> = used.iter().map(|variable| variable.id).collect();
    let mut listed = Vec::new();
    for id in ids {
        let variable = cx.module.variable(id)?;
        let Some(kind) = kind(cx.module, &variable) else { continue };
        let count = count(cx, variable.pointee);
        listed.push(Declared {
            at: descriptor(cx.module, &variable),
            kind,
            count,
            is_used: used.contains(&id),
            origin: variable.origin,
        });
    }
    Ok(listed)
}

pub(super) fn list_for_wgpu(cx: &mut Context, entry: &EntryPoint) -> Result<Vec<Declared>> {
    let (uses, _) = cx.module.reach(entry.function, cx.limits())?;
    list(cx, cx.module.variables.iter().copied(), &variable::used(cx.module, &uses)?)
}

/// The `used` variables, and the module's other resources that have a binding.
pub(super) fn with_unused(module: &Module, used: &[Variable]) -> Result<Vec<Variable>> {
    let used: HashSet<_> = used.iter().map(|variable| variable.id).collect();
    let wanted = module.variables.iter().filter(|&id| used.contains(id) || module.decorations(*id).binding.is_some());
    wanted.map(|&id| module.variable(id)).collect()
}

/// Looks at all variables of an entry point before any is declared.
pub(super) fn survey(cx: &mut Context, variables: &[Variable]) -> Result<()> {
    let module = cx.module;
    let mut has_arrays = false;
    for variable in variables {
        let Some(kind) = kind(module, variable) else { continue };
        let is_written = kind == Kind::Storage
            || kind == Kind::StorageTexture && !flags(module, variable).contains(Flags::NON_WRITABLE);
        cx.shared.resources.written.extend(descriptor(module, variable).filter(|_| is_written));
        has_arrays |= count(cx, variable.pointee) != Count::One;
    }
    // The shaders of a library are all here, so `legalise` sees any overlap.
    if has_arrays && cx.job.conventions.arrays_need_room(cx.job.options) && !cx.stage.is_ray_tracing() {
        let shared: HashSet<_> = module.all_uses().map(|found| found.id).collect();
        bindings::check_room_for_arrays(&list(
            cx,
            module.variables.iter().copied().filter(|id| shared.contains(id)),
            variables,
        )?)?;
    }
    Ok(())
}

/// Gives the pointer that the variable is.
pub(super) fn declare(cx: &mut Context, variable: &Variable) -> Result<Operand> {
    let number = match cx.shared.resources.by_variable.get(&variable.id) {
        Some(&number) => number,
        None => {
            let declaration = declaration(cx, variable)?;
            let resources = &mut cx.shared.resources;
            resources.declarations.push(declaration);
            *resources.by_variable.entry(variable.id).or_insert(resources.declarations.len() as u32 - 1)
        }
    };
    let first = cx.b.i32(0);
    pointer_to(cx, number, variable.pointer, variable.pointee, first)
}

fn declaration(cx: &mut Context, variable: &Variable) -> Result<Declaration> {
    let module = cx.module;
    let kind = kind(module, variable).ok_or_else(|| invalid("a uniform that is no resource stands outside a block"))?;
    let element = module.innermost(variable.pointee);
    let mut declaration = Declaration { parts: SmallVec::new(), at: descriptor(module, variable), shape: None };
    let plain = |class, kind| ResourceType { class, kind, ..Default::default() };
    let mut ty = match (kind, module[element]) {
        (Kind::Uniform | Kind::Storage | Kind::ReadOnlyStorage, _) => {
            let explicit = cx.shared.types.explicit(module, element, &Decorations::default())?;
            declaration.shape = Some(explicit.shape);
            let size = if explicit.end == u32::MAX { CONSTANT_BUFFER_BYTES } else { explicit.end };
            if kind == Kind::Uniform {
                constant_buffer(size)
            } else {
                plain(ResourceClass::Uav, ResourceKind::RawBuffer)
            }
        }
        (_, Type::Image(image) | Type::SampledImage(image)) => image::resource_type(cx, image)?,
        (Kind::Sampler, _) => plain(ResourceClass::Sampler, ResourceKind::Sampler),
        _ => plain(ResourceClass::Srv, ResourceKind::RTAccelerationStructure),
    };
    if let (ResourceClass::Uav, Some(at)) = (ty.class, declaration.at) {
        if !cx.shared.resources.written.contains(&at) {
            let is_srv = ty.kind == ResourceKind::RawBuffer || cx.job.conventions.read_only_images;
            ty.class =
                cx.job.conventions.read_only_class(at, if is_srv { ResourceClass::Srv } else { ResourceClass::Uav });
        }
        ty.globally_coherent = ty.class == ResourceClass::Uav && flags(module, variable).contains(Flags::COHERENT);
        ty.rasterizer_ordered = ty.class == ResourceClass::Uav && cx.shared.resources.are_ordered;
    }
    let is_combined = matches!(module[element], Type::SampledImage(_));
    if is_combined && cx.job.options.bindings.is_wgpu() {
        return Err(unsupported("a combined image sampler, which wgpu's layouts lack,"));
    }
    if kind != Kind::Sampler {
        declaration.parts.push(bind(cx, variable, ty)?);
    }
    if kind == Kind::Sampler || is_combined {
        for sampler in [SamplerKind::Default, SamplerKind::Comparison] {
            // With a register of its own, the kind of a sampler follows from its uses.
            declaration.parts.push(bind(
                cx,
                variable,
                ResourceType { sampler, ..plain(ResourceClass::Sampler, ResourceKind::Sampler) },
            )?);
        }
    }
    Ok(declaration)
}

/// Declares resources, unless the binding has such ones already.
fn bind(cx: &mut Context, variable: &Variable, ty: ResourceType) -> Result<Bound> {
    let module = cx.module;
    let at = descriptor(module, variable);
    let count = count(cx, variable.pointee);
    let resources = &mut cx.shared.resources;
    if let Some(&earlier) = at.and_then(|at| resources.by_binding.get(&(at, ty.class))) {
        let binding = &mut cx.b.shader.resources[earlier].binding;
        if (binding.ty.kind, binding.ty.element, binding.ty.components) == (ty.kind, ty.element, ty.components) {
            binding.ty.size = binding.ty.size.max(ty.size);
            binding.ty.globally_coherent |= ty.globally_coherent;
            binding.range_size = binding.range_size.max(count.registers());
            return Ok(Bound::Registers(earlier));
        }
    }
    let element = module.innermost(variable.pointee);
    let name =
        Some(module.name(variable.id)).filter(|name| !name.is_empty()).unwrap_or_else(|| module.type_name(element));
    let bound = match (variable.class, at) {
        (StorageClass::ShaderRecordBufferKHR, _) => resources.binder.shader_record(&mut cx.b, ty, &name),
        (StorageClass::PushConstant, _) => resources.binder.declare(&mut cx.b, None, ty, count, &name)?,
        (_, None) => return Err(invalid("a resource has no `Binding`")),
        _ => resources.binder.declare(&mut cx.b, at, ty, count, &name)?,
    };
    if let Bound::Registers(resource) = bound {
        at.inspect(|&at| _ = resources.by_binding.insert((at, ty.class), resource));
        if matches!(ty.kind, ResourceKind::CBuffer | ResourceKind::RawBuffer) && cx.b.shader.is_in_pipeline {
            let table = &mut cx.b.shader.host_types;
            let mut describer =
                HostDescriber { module, types: &cx.shared.types, table, known: &mut resources.host_types };
            cx.b.shader.resources[resource].host_type = Some(describer.describe(element, &Decorations::default()));
        }
        if ty.kind == ResourceKind::CBuffer {
            let table = &mut cx.b.shader.data_types;
            let content =
                resources.describer.describe(module, &cx.shared.types, table, element, &Decorations::default());
            // Direct3D's reflection expects one variable in an array of buffers.
            let has_members = matches!(module[variable.pointee], Type::Struct(_));
            cx.b.shader.resources[resource].content =
                Some(if has_members { content } else { table.only_variable(&name, content) });
        }
    }
    Ok(bound)
}

/// The pointer to the resource at `index`, or to the array of type `ty` there.
fn pointer_to(cx: &mut Context, number: u32, pointer: TypeId, ty: TypeId, index: Value) -> Result<Operand> {
    if let Type::Array { .. } = cx.module[ty] {
        return Ok(cx.keep(&[index], pointer, Place::Resources(number)));
    }
    let resources = &mut cx.shared.resources;
    let Declaration { parts, at, shape } = &resources.declarations[number as usize];
    let mut handles: Lanes = parts.iter().map(|part| part.handle(&mut cx.b, index)).collect();
    let Some(shape) = *shape else { return Ok(cx.keep(&handles, pointer, Place::Handles)) };
    let is_bounded = !resources.binder.is_in_root_signature(*at);
    if let Some(at) = *at {
        resources.bound_sizes.extend(resources.binder.size_of(&mut cx.b, at)?.map(|size| (handles[0], size)));
        handles[0] = resources.binder.start_of(&mut cx.b, at, handles[0])?;
    }
    Ok(cx.keep(&handles, pointer, Place::Memory { shape, is_bounded }))
}

/// One step into an array of resources, which has the type `ty`.
pub(super) fn element(cx: &mut Context, array: Operand, ty: TypeId, index: Value) -> Result<Operand> {
    let (Place::Resources(number), Type::Array { element, .. }) = (array.place, cx.module[ty]) else {
        return Err(wrong_type());
    };
    let len = cx.b.i32(cx.shared.types[ty].len.unwrap_or(0));
    let first = cx.b.mul(cx.pool[array.start as usize], len);
    let index = cx.b.add(first, index);
    pointer_to(cx, number, array.ty, element, index)
}

/// The value of a whole array of images or samplers.
pub(super) fn all_elements(cx: &mut Context, array: Operand, ty: TypeId) -> Result<Lanes> {
    let mut handles = Lanes::with_capacity(cx.shared.types.leaves(ty)?.len());
    for index in 0..cx.shared.types[ty].len.unwrap_or(0) {
        let index = cx.b.i32(index);
        let found = element(cx, array, ty, index)?;
        match (found.place, cx.module.part(ty, 0)) {
            (Place::Resources(_), Some(inner)) => handles.extend(all_elements(cx, found, inner)?),
            (Place::Handles, _) => handles.extend_from_slice(&cx.pool[found.range()]),
            _ => return Err(unsupported("a copy of an array of buffers")),
        }
    }
    Ok(handles)
}
