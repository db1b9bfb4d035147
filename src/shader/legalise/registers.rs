//! Gives each resource its registers.

use crate::arena::Arena;
use crate::diagnostic::Result;
use crate::diagnostic::table::{NoFreeRegisters, OverlappingBindings, Raise};
use crate::dxil;
use crate::shader::ir::*;

/// Checks the fixed ranges against each other, then gives each implicit one the lowest registers that are free.
pub(super) fn assign(shader: &mut Shader, used: &mut [ResourceId]) -> Result<()> {
    let resources = &mut shader.resources;
    // The fixed ones come first, by register.
    let order = |resource: &Resource| match resource.placement {
        Placement::Implicit(order) => (true, order),
        _ => (false, resource.binding.lower_bound),
    };
    used.sort_by_key(|&id| (resources[id].binding.ty.class, resources[id].binding.space, order(&resources[id])));
    let mut rest = &*used;
    while let Some(&first) = rest.first() {
        let key = |id: ResourceId| (resources[id].binding.ty.class, resources[id].binding.space);
        let (group, later) = rest.split_at(rest.partition_point(|&id| key(id) == key(first)));
        let (fixed, implicit) =
            group.split_at(group.partition_point(|&id| resources[id].placement == Placement::Fixed));
        let mut gaps = gaps(resources, fixed)?;
        rest = later;
        if shader.leaves_registers_open {
            implicit.iter().for_each(|&id| resources[id].binding.lower_bound = dxil::Resource::UNBOUND);
            continue;
        }
        if shader.reserves_unused {
            let reserves = |&id: &ResourceId| key(id) == key(first) && resources[id].placement == Placement::Fixed;
            resources.ids().filter(reserves).for_each(|id| reserve(&mut gaps, &resources[id].binding));
        }
        for &id in implicit {
            let Resource { binding, origin, .. } = &mut resources[id];
            let is_unbounded = binding.range_size == dxil::Resource::UNBOUNDED;
            let fits = |gap: &&mut std::ops::Range<u64>| {
                if is_unbounded {
                    gap.end > u32::MAX.into() && !gap.is_empty()
                } else {
                    gap.end - gap.start >= binding.range_size.into()
                }
            };
            let gap = gaps
                .iter_mut()
                .find(fits)
                .ok_or_else(|| NoFreeRegisters { name: binding.name.clone(), space: binding.space }.at(*origin))?;
            binding.lower_bound = gap.start as u32;
            gap.start = u64::from(binding.upper_bound()) + 1;
        }
    }
    Ok(())
}

/// The free registers between and after sorted ranges of one class and space.
fn gaps(resources: &Arena<ResourceId, Resource>, fixed: &[ResourceId]) -> Result<Vec<std::ops::Range<u64>>> {
    let mut gaps = Vec::new();
    let mut free = 0;
    for (position, &id) in fixed.iter().enumerate() {
        let binding = &resources[id].binding;
        let start = u64::from(binding.lower_bound);
        if start < free {
            let first = resources[fixed[position - 1]].binding.name.clone();
            let second = binding.name.clone();
            let register = format!("{}{start}", binding.ty.class.letter());
            return Err(OverlappingBindings { first, second, register, space: binding.space }.at(resources[id].origin));
        }
        gaps.extend((free < start).then_some(free..start));
        free = u64::from(binding.upper_bound()) + 1;
    }
    gaps.push(free..1 << 32);
    Ok(gaps)
}

/// Takes a binding's registers out of the sorted `gaps`, where they are still free.
fn reserve(gaps: &mut Vec<std::ops::Range<u64>>, binding: &dxil::Resource) {
    let taken = u64::from(binding.lower_bound)..u64::from(binding.upper_bound()) + 1;
    let touched = gaps.partition_point(|gap| gap.end <= taken.start)..gaps.partition_point(|gap| gap.start < taken.end);
    if let Some((first, last)) = gaps.get(touched.clone()).and_then(|gaps| gaps.first().zip(gaps.last())) {
        let left = [first.start..taken.start, taken.end..last.end];
        gaps.splice(touched, left.into_iter().filter(|gap| !gap.is_empty()));
    }
}
