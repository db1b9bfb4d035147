//! Lists the resources that are still in use, with what their uses say of them.

use std::collections::BTreeMap;

use super::{check, registers};
use crate::arena::Arena;
use crate::diagnostic::Result;
use crate::diagnostic::table::{BadResource, CounterDirections, Internal, Raise};
use crate::dxil::limits::{CONSTANT_BUFFER_BYTES, STRIDE_BYTES};
use crate::dxil::{self, ComponentType, Op, OpType, Program, ResourceClass, ResourceKind, SamplerKind};
use crate::shader::Live;
use crate::shader::ir::*;
use crate::target::DxilVersion;

const PLAIN_ACCESSES: [Op; 7] = [
    Op::BufferLoad,
    Op::BufferStore,
    Op::RawBufferLoad,
    Op::RawBufferStore,
    Op::TextureLoad,
    Op::TextureStore,
    Op::TextureStoreSample,
];

/// DXIL has no texels of booleans or of 64-bit numbers. They are held in words.
///
/// Gives the resources whose components it has doubled. `bind` declares those with their own number again, as DXC does.
pub(super) fn give_texels_words(shader: &mut Shader) -> Vec<ResourceId> {
    let mut doubled = Vec::new();
    for id in shader.resources.ids() {
        let ty = &mut shader.resources[id].binding.ty;
        if ty.element.is_64_bit() {
            ty.components = ty.components.saturating_mul(2);
            doubled.push(id);
        }
        if ty.element.is_64_bit() || ty.element == ComponentType::I1 {
            ty.element = ComponentType::U32;
        }
    }
    doubled
}

/// Makes resources globally coherent where their plain accesses must be seen by other groups, which others may cache.
pub(super) fn make_coherent(shader: &mut Shader, function: &Live) {
    for value in function.instructions() {
        let must_be_seen = match function[value].kind {
            Kind::Load(access) | Kind::Store(access) => match access.sharing {
                Sharing::Exclusive => shader.orders_all_buffers,
                Sharing::Volatile => true,
                Sharing::Atomic => false,
            },
            Kind::Op(op, _) => shader.orders_all_buffers && PLAIN_ACCESSES.contains(&op),
            _ => false,
        };
        if must_be_seen && let Some(resource) = function.resource_of(function.operands(value)[0]) {
            let ty = &mut shader.resources[resource].binding.ty;
            ty.globally_coherent |= ty.class == ResourceClass::Uav;
        }
    }
}

pub(super) fn bind(
    shader: &mut Shader,
    functions: &[Live],
    doubled: &[ResourceId],
    program: &mut Program,
) -> Result<Vec<ResourceId>> {
    let mut used = find_used(shader, functions)?;
    for &id in &used {
        check_type(shader, &shader.resources[id])?;
    }
    doubled.iter().for_each(|&id| shader.resources[id].binding.ty.components /= 2);
    used.retain(|&id| shader.resources[id].placement.has_registers());
    registers::assign(shader, &mut used)?;
    used.sort_by_key(|&id| (shader.resources[id].binding.ty.class, shader.resources[id].rank));
    for &id in &used {
        let binding = &mut shader.resources[id].binding;
        binding.id = program.resources.add(binding.clone());
    }
    Ok(used)
}

fn find_used(shader: &mut Shader, functions: &[Live]) -> Result<Vec<ResourceId>> {
    let mut is_used = Arena::<ResourceId, bool>::filled(shader.resources.len(), shader.keeps_unused);
    let mut steps = BTreeMap::new();
    for function in functions {
        for value in function.instructions() {
            let resource = |position: usize| {
                let found = function.resource_of(function.operands(value)[position]);
                found.ok_or_else(|| Internal { what: "a handle has no resource" }.at(function[value].origin))
            };
            match function[value].kind {
                Kind::Handle { resource, .. } => is_used[resource] = true,
                Kind::Op(Op::BufferUpdateCounter, _) => {
                    let id = resource(0)?;
                    let step = function.constant(function.operands(value)[1]);
                    let Resource { binding, placement, .. } = &mut shader.resources[id];
                    binding.ty.has_counter = true;
                    // All buffers of one type in the heap are one resource here.
                    if *placement != Placement::Heap && *steps.entry(id).or_insert(step) != step {
                        return Err(CounterDirections { name: binding.name.clone() }.at(function[value].origin));
                    }
                }
                Kind::Op(op, _) if compares_samples(op) => {
                    let sampler = resource(1)?;
                    shader.resources[sampler].binding.ty.sampler = SamplerKind::Comparison;
                }
                _ => {}
            }
        }
    }
    Ok(is_used.ids().filter(|&id| is_used[id]).collect())
}

fn compares_samples(op: Op) -> bool {
    let takes_sampler = op.params().get(1).is_some_and(|second| second.ty == OpType::Handle);
    takes_sampler && op.params().iter().any(|param| param.name == "compareValue")
}

fn check_type(shader: &Shader, resource: &Resource) -> Result<()> {
    let binding = &resource.binding;
    let ty = &resource.binding.ty;
    let is_structured = ty.kind == ResourceKind::StructuredBuffer;
    if !shader.native_16_bit && !shader.minimum_precision && resource.has_16_bit_data() {
        return Err(check::needs(
            format!("the 16-bit data of {:?}", binding.name),
            DxilVersion::new(1, 2),
            shader.target,
        )
        .or_at(resource.origin));
    }
    if ty.reorder_coherent && !shader.target.has_model(9) {
        let error = check::needs("`reordercoherent`".to_owned(), DxilVersion::new(1, 9), shader.target);
        return Err(error.or_at(resource.origin));
    }
    let is_fixed = resource.placement == Placement::Fixed && binding.range_size != dxil::Resource::UNBOUNDED;
    let cause = match ty.kind {
        _ if binding.range_size == 0 && resource.placement != Placement::Heap => "its range has no registers",
        _ if is_fixed && binding.lower_bound.checked_add(binding.range_size - 1).is_none() => {
            "its range runs past the last register"
        }
        _ if is_structured && (ty.stride == 0 || ty.stride % 2 == 1 || ty.stride > STRIDE_BYTES) => {
            "an element must have an even number of bytes from 2 to 2048"
        }
        _ if ty.has_counter && !(is_structured && ty.class == ResourceClass::Uav) => {
            "only a writable structured buffer has a counter"
        }
        _ if ty.has_counter && (ty.globally_coherent || ty.reorder_coherent) => {
            "a buffer with a counter cannot be globally coherent, as a fence or a volatile access needs it to be"
        }
        ResourceKind::CBuffer if ty.size > CONSTANT_BUFFER_BYTES => "a constant buffer holds at most 65,536 bytes",
        kind if kind.is_typed() && !(1..=4).contains(&ty.components) => {
            "a texel holds one to four components, and at most 16 bytes"
        }
        kind if kind.is_cube() && ty.class == ResourceClass::Uav => "a cube texture cannot be writable",
        _ => return Ok(()),
    };
    Err(BadResource { name: binding.name.clone(), cause }.at(resource.origin))
}
