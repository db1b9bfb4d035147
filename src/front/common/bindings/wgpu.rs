//! wgpu's pipeline layout, from the caller or from a shader's own bindings, and the registers that it assigns.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use super::binder::SAMPLER_HEAP_SIZE;
use super::{
    Conventions, Count, Declared, Descriptor, DynamicOffsets, DynamicSizes, ExternalTexture, Kind, Linking, Rule,
    SamplerHeap, Target,
};
use crate::diagnostic::Result;
use crate::diagnostic::table::{BadLayoutEntry, LayoutMismatch, NeedsLayout, NeedsOtherStages, Raise};
use crate::dxil::ResourceClass;
use crate::options::{FirstIndices, Register, WgpuEntry, WgpuLayout};

impl Kind {
    /// `None` for an external texture, which has registers of two classes.
    pub(super) fn class(self) -> Option<ResourceClass> {
        match self {
            Self::Uniform => Some(ResourceClass::CBuffer),
            Self::Storage | Self::StorageTexture => Some(ResourceClass::Uav),
            Self::ReadOnlyStorage | Self::Texture | Self::AccelerationStructure => Some(ResourceClass::Srv),
            Self::Sampler => Some(ResourceClass::Sampler),
            Self::ExternalTexture => None,
        }
    }
}

/// Adds a source's own bindings to the layout that is assumed where the caller gives none.
pub(crate) fn add_to_layout(layout: &mut WgpuLayout, declared: &[Declared]) -> Result<()> {
    for variable in declared {
        let Some(Descriptor { set: group, binding }) = variable.at else {
            layout.has_immediates = true;
            continue;
        };
        let count = if let Count::Array(count) = variable.count { NonZeroU32::new(count) } else { None };
        let entry = WgpuEntry { count, ..WgpuEntry::new(variable.kind) };
        if variable.count == Count::Unbounded || layout.insert(group, binding, entry).is_some_and(|old| old != entry) {
            return Err(NeedsLayout { group, binding }.at(variable.origin));
        }
    }
    Ok(())
}

/// For a source that lacks the other stages of its pipeline. Refuses a binding in use whose register their bindings would
/// change, so that no two such sources give one buffer two registers.
pub(crate) fn check_part_of_pipeline(declared: &[Declared]) -> Result<()> {
    let mut layout = WgpuLayout::default();
    add_to_layout(&mut layout, declared)?;
    let leading = layout.entries.keys().zip(0..).take_while(|&(&at, number)| at == (0, number)).count();
    for variable in declared.iter().filter(|variable| variable.is_used) {
        let Some(Descriptor { set: group, binding }) = variable.at else { continue };
        // Immediates move the uniform buffers to another space.
        if group > 0 || binding as usize >= leading || layout.has_immediates && variable.kind == Kind::Uniform {
            return Err(NeedsOtherStages { group, binding }.at(variable.origin));
        }
    }
    Ok(())
}

/// Follows the layout that holds exactly the source's bindings.
pub(super) fn follow_own(declared: &[Declared], conventions: &mut Conventions) -> Result<()> {
    let mut layout = WgpuLayout::default();
    add_to_layout(&mut layout, declared)?;
    follow(&layout, declared, conventions)
}

/// Assigns the registers of a layout, once it is known to suit the entry point.
pub(super) fn follow(layout: &WgpuLayout, declared: &[Declared], conventions: &mut Conventions) -> Result<()> {
    if let Some((&(group, binding), _)) = layout.entries.iter().find(|(_, entry)| !entry.is_sound()) {
        return Err(BadLayoutEntry { group, binding }.into());
    }
    declared.iter().filter(|variable| variable.is_used).try_for_each(|variable| check(layout, variable))?;
    let mut next = Counters::default();
    conventions.push_constants = layout.has_immediates.then(|| take(&mut next.constants, None).register);
    next.constants.space = layout.has_immediates.into();
    let mut indices = BTreeMap::new();
    let entries: Vec<_> =
        layout.entries.iter().map(|(&(set, binding), &entry)| (Descriptor { set, binding }, entry)).collect();
    for group in entries.chunk_by(|(one, _), (other, _)| one.set == other.set) {
        let (Descriptor { set, .. }, _) = group[0];
        indices.extend(next.assign_group(set, group, conventions).map(|register| (set, register)));
    }
    let comparing = Register::new(0, SAMPLER_HEAP_SIZE);
    let sizes = entries.iter().filter_map(|&(at, entry)| Some((at, entry.size?.get())));
    conventions.sampler_heap = Some(SamplerHeap { plain: Register::new(0, 0), comparing, indices });
    conventions.rule = Rule::Listed;
    conventions.dynamic_sizes = DynamicSizes::Listed(sizes.collect());
    conventions.runtime_data = Some(next.constants);
    conventions.first_indices = FirstIndices::RuntimeData;
    conventions.linking = Linking::Packed;
    Ok(())
}

/// Nothing else compares a passthrough shader with its layout.
fn check(layout: &WgpuLayout, &Declared { at, kind, count, origin, .. }: &Declared) -> Result<()> {
    let Some((&(group, binding), listed)) = at.and_then(|at| layout.entries.get_key_value(&(at.set, at.binding)))
    else {
        return Ok(());
    };
    let is_array = count != Count::One;
    if kind == listed.kind && (!is_array || listed.count.is_some()) {
        return Ok(());
    }
    let declared = if is_array { format!("{kind} count=N") } else { kind.to_string() };
    Err(LayoutMismatch { group, binding, declared, listed: listed.kind.name() }.at(origin))
}

/// The next free register of each class. They run on across the groups.
#[derive(Default)]
struct Counters {
    constants: Register,
    read_only: Register,
    writable: Register,
}

impl Counters {
    /// Gives the register of the group's sampler indices, if it has samplers.
    fn assign_group(
        &mut self,
        set: u32,
        entries: &[(Descriptor, WgpuEntry)],
        conventions: &mut Conventions,
    ) -> Option<Register> {
        let mut samplers = Register::default();
        let mut offsets = 0;
        let is_root_descriptor = |entry: &WgpuEntry| entry.has_dynamic_offset && entry.kind == Kind::Uniform;
        for &(at, entry) in entries.iter().filter(|(_, entry)| !is_root_descriptor(entry)) {
            let counter = match entry.kind.class() {
                Some(ResourceClass::CBuffer) => &mut self.constants,
                Some(ResourceClass::Uav) => &mut self.writable,
                Some(ResourceClass::Srv) => &mut self.read_only,
                // A sampler's register is its place in the group's index buffer. That holds each element of an array,
                // though wgpu's own shaders count an array once.
                Some(ResourceClass::Sampler) => &mut samplers,
                None => {
                    let planes = std::array::from_fn(|_| take(&mut self.read_only, entry.count).register);
                    let parameters = take(&mut self.constants, entry.count).register;
                    conventions.external_textures.insert(at, ExternalTexture { planes, parameters });
                    continue;
                }
            };
            let dynamic_offset = entry.has_dynamic_offset.then_some(offsets);
            offsets += u32::from(entry.has_dynamic_offset);
            conventions.listed.insert(at, Target { dynamic_offset, ..take(counter, entry.count) });
        }
        let indices = (samplers.number > 0).then(|| take(&mut self.read_only, None).register);
        for &(at, _) in entries.iter().filter(|(_, entry)| is_root_descriptor(entry)) {
            conventions.listed.insert(at, Target { is_root_descriptor: true, ..take(&mut self.constants, None) });
        }
        if offsets > 0 {
            let register = take(&mut self.constants, None).register;
            conventions.dynamic_offsets.insert(set, DynamicOffsets { register, count: offsets });
        }
        indices
    }
}

fn take(counter: &mut Register, count: Option<NonZeroU32>) -> Target {
    let count = count.map(NonZeroU32::get);
    let taken = Target { register: *counter, count, ..Target::default() };
    counter.number = counter.number.saturating_add(count.unwrap_or(1));
    taken
}
