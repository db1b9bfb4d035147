//! Declares the linked resources, and makes tokens of their handles.
//!
//! In a library a resource is a variable, from which a struct is loaded and passed to `CreateHandleForLib`. The pointer to
//! the variable, that struct and the handle are all one token here, and a `getelementptr` only changes its index.

use hashbrown::HashMap;

use crate::arena::Arena;
use crate::diagnostic::table::{Internal, NoShaderForm};
use crate::diagnostic::{Origin, Result};
use crate::dxil::{ResourceKind, ResourceType};
use crate::front::common::resource::Binding;
use crate::front::llvm::exposed::is_handle;
use crate::front::llvm::lower::{Context, Operand, resource};
use crate::link::{Linked, Merged};
use crate::llvm::{GlobalId, InstId, Module, Symbol, Type, TypeId};
use crate::options::{Bindings, Options};
use crate::shader::{self, BinaryOp, Builder, Kind, Placement, ResourceId, Shader, Ty, Value};
use crate::target::Stage;

/// The origin of what belongs to no function.
pub(crate) const NOWHERE: Origin = Origin(u32::MAX);

pub(in crate::front::llvm) struct Tables {
    pub variables: HashMap<GlobalId, ResourceId>,
    /// By the call that makes a handle from a register.
    ranges: HashMap<InstId, Range>,
    /// The types that the variables hold, alone or in arrays.
    is_object: Arena<TypeId, bool>,
}

#[derive(Clone, Copy)]
struct Range {
    resource: ResourceId,
    /// Its first register in the input.
    start: u32,
}

impl Tables {
    pub(super) fn new(linked: &Linked, options: &Options, shader: &mut Shader) -> Result<Self> {
        let Linked { module, resources, .. } = linked;
        #[cfg(feature = "hlsl")]
        let automatic_space = options.hlsl.auto_binding_space;
        #[cfg(not(feature = "hlsl"))]
        let automatic_space = None;
        shader.leaves_registers_open = shader.target.stage == Stage::Library && automatic_space.is_none();
        let open_space = automatic_space.or((!shader.leaves_registers_open).then_some(0));
        shader.data_types.clone_from(&resources.data_types);
        let mut ids = vec![shader.resources.next_id(); resources.merged.len()];
        for (order, &index) in (0..).zip(&resources.order) {
            ids[index] =
                shader.resources.push(declared(&resources.merged[index], order, open_space, &options.bindings));
        }
        let mut is_object = Arena::filled(module.types.interned.arena().len(), false);
        module.types.interned.arena().ids().for_each(|ty| is_object[ty] = is_handle(module, ty));
        for &variable in resources.variables.keys() {
            is_object[elements(module, module[variable].header.ty).ty] = true;
        }
        let range = |index: usize| Range { resource: ids[index], start: resources.merged[index].binding.lower_bound };
        Ok(Self {
            variables: resources.variables.iter().map(|(&variable, &index)| (variable, ids[index])).collect(),
            ranges: resources.handles.iter().map(|(&call, &index)| (call, range(index))).collect(),
            is_object,
        })
    }

    /// The types that are one token each, with the token's type.
    pub(super) fn objects(&self, module: &Module) -> impl Iterator<Item = (TypeId, Ty)> {
        self.is_object.ids().filter_map(|ty| match module[ty] {
            Type::Named(id) if module[module[id].name] == *b"dx.types.HitObject" => Some((ty, Ty::HitObject)),
            _ => self.is_object[ty].then_some((ty, Ty::I32)),
        })
    }

    /// Whether `ty` is what a resource's variable holds, or an array of that.
    #[inline]
    pub(in crate::front::llvm) fn holds_objects(&self, module: &Module, ty: TypeId) -> bool {
        self.is_object[elements(module, ty).ty]
    }

    /// The handle that `call` makes of the resource in `register`.
    pub(super) fn bound_handle(&self, b: &mut Builder, call: InstId, register: Value) -> Result<Value> {
        let Range { resource, start } = *self.ranges.get(&call).ok_or(Internal { what: "a handle has no range" })?;
        let index = b.binary_with(BinaryOp::Sub, register, start.into());
        Ok(b.handle(resource, index))
    }
}

/// `open_space` is for a resource that names none, unless that stays open.
fn declared(merged: &Merged, order: u32, open_space: Option<u32>, bindings: &Bindings) -> shader::Resource {
    let mut binding = merged.binding.clone();
    binding.lower_bound = merged.register().unwrap_or(0);
    binding.space = merged.space().or(open_space).unwrap_or(binding.space);
    if let (Bindings::Map(map), Some(register)) = (bindings, merged.register())
        && let Some(moved) = map.get(binding.space, register, binding.ty.class)
    {
        binding.space = moved.space;
        binding.lower_bound = moved.number;
    }
    // Only the struct of its symbol counts a texel's components, and another producer may write any.
    if binding.ty.kind.is_typed() && !(1..=4).contains(&binding.ty.components) {
        binding.ty.components = 4;
    }
    let placement = if merged.register().is_some() { Placement::Fixed } else { Placement::Implicit(order) };
    shader::Resource {
        binding,
        placement,
        origin: NOWHERE,
        symbol: merged.symbol.clone(),
        rank: order,
        content: merged.content.ty,
        array_lengths: merged.content.array_lengths.clone(),
        purpose: shader::Purpose::Register,
        host_type: None,
    }
}

/// What is innermost in arrays of arrays, and how many of it there are.
struct Elements {
    ty: TypeId,
    count: u64,
}

fn elements(module: &Module, ty: TypeId) -> Elements {
    let mut found = Elements { ty, count: 1 };
    while let Type::Array { element, len } = module[found.ty] {
        found = Elements { ty: element, count: found.count.wrapping_mul(len) };
    }
    found
}

/// The resource and the index of a token that plainly is a handle.
pub(in crate::front::llvm) fn as_handle(b: &Builder, token: Value) -> Option<(ResourceId, Value)> {
    let Kind::Handle { resource, .. } = b.function()[token].kind else { return None };
    Some((resource, b.function().operands(token)[0]))
}

/// A `getelementptr` from the handle at `index`, which stands for a pointer to a `source`.
pub(in crate::front::llvm) fn element(
    cx: &mut Context,
    (resource, mut index): (ResourceId, Value),
    source: TypeId,
    indices: &[Operand],
) -> Result<Value> {
    let mut stepped = Some(source);
    for operand in indices {
        let ty = stepped.ok_or(NoShaderForm { what: "the address of a part of a resource" })?;
        let steps = cx.b.resize(operand.first()?, shader::Ty::I32, true);
        let registers = cx.b.binary_with(BinaryOp::Mul, steps, elements(cx.module, ty).count);
        index = cx.b.add(index, registers);
        stepped = if let Type::Array { element, .. } = cx.module[ty] { Some(element) } else { None };
    }
    Ok(cx.b.handle(resource, index))
}

/// The same handle, with an index that may differ between lanes.
pub(in crate::front::llvm) fn non_uniform(b: &mut Builder, token: Value) -> Value {
    as_handle(b, token).map_or(token, |(resource, index)| {
        let index = b.non_uniform(index);
        b.handle(resource, index)
    })
}

/// All resources of one type in a heap are one here.
pub(super) fn heap_handle(cx: &mut Context, ty: ResourceType, index: Value) -> Value {
    resource::new_handle(cx, Binding::in_heap(ty), Symbol::default(), index)
}

/// `AnnotateHandle`, which gives a handle from a heap or a parameter its type, and says of a bound one what the metadata lacks.
pub(super) fn annotate(cx: &mut Context, token: Value, said: ResourceType) -> Value {
    let Some((resource, index)) = as_handle(&cx.b, token) else { return token };
    let shader::Resource { binding, placement, .. } = &mut cx.b.shader.resources[resource];
    if *placement == Placement::Heap {
        return heap_handle(cx, said, index);
    }
    let ty = &mut binding.ty;
    if !placement.has_registers() {
        *ty = said;
    }
    ty.align_log2 = ty.align_log2.max(said.align_log2);
    // A resource has one type here, so what one of its handles asks for holds for all.
    ty.globally_coherent |= said.globally_coherent;
    ty.reorder_coherent |= said.reorder_coherent;
    if ty.kind == ResourceKind::TBuffer {
        ty.size = said.size;
    }
    token
}
