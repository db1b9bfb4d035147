//! wgpu's pipeline layout, from a layout file or from a shader's own bindings, and the registers that it assigns.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU32;

use naga::back::hlsl::{self, BindTarget};
use naga::valid::ModuleInfo;
use naga::{
    AddressSpace, ArraySize, GlobalVariable, Handle, ImageClass, Module, ResourceBinding, StorageAccess, TypeInner,
};

use super::{SAMPLER_HEAP_SIZE, origin_of};
use crate::codes::codes;
use crate::diagnostic::table::{ArrayCoversBinding, BadLayout, LayoutMismatch, NeedsLayout, Raise};
use crate::diagnostic::{Result, Span};
use crate::dxil::ResourceClass;

codes! {
    /// What is bound, as a layout file names it.
    enum Kind {
        Uniform = 0, "uniform";
        ReadOnlyStorage = 1, "read-only-storage";
        Storage = 2, "storage";
        Texture = 3, "texture";
        StorageTexture = 4, "storage-texture";
        ExternalTexture = 5, "external-texture";
        Sampler = 6, "sampler";
        AccelerationStructure = 7, "acceleration-structure";
    }
}

impl Kind {
    fn of(module: &Module, variable: &GlobalVariable) -> Self {
        let element = match module.types[variable.ty].inner {
            TypeInner::BindingArray { base, .. } => base,
            _ => variable.ty,
        };
        match (variable.space, &module.types[element].inner) {
            (AddressSpace::Storage { access }, _) if access.contains(StorageAccess::STORE) => Self::Storage,
            (AddressSpace::Storage { .. }, _) => Self::ReadOnlyStorage,
            (_, TypeInner::Image { class: ImageClass::Storage { .. }, .. }) => Self::StorageTexture,
            (_, TypeInner::Image { class: ImageClass::External, .. }) => Self::ExternalTexture,
            (_, TypeInner::Image { .. }) => Self::Texture,
            (_, TypeInner::Sampler { .. }) => Self::Sampler,
            (_, TypeInner::AccelerationStructure { .. }) => Self::AccelerationStructure,
            _ => Self::Uniform,
        }
    }

    /// `None` for an external texture, which has registers of two classes.
    fn class(self) -> Option<ResourceClass> {
        match self {
            Self::Uniform => Some(ResourceClass::CBuffer),
            Self::Storage | Self::StorageTexture => Some(ResourceClass::Uav),
            Self::ReadOnlyStorage | Self::Texture | Self::AccelerationStructure => Some(ResourceClass::Srv),
            Self::Sampler => Some(ResourceClass::Sampler),
            Self::ExternalTexture => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Entry {
    kind: Kind,
    count: Option<NonZeroU32>,
    is_dynamic: bool,
}

#[derive(Default)]
pub(super) struct LayoutFile {
    has_immediates: bool,
    entries: BTreeMap<ResourceBinding, Entry>,
    /// The bytes that are bound, for the dynamic storage buffers that state them.
    pub sizes: BTreeMap<ResourceBinding, u32>,
}

impl LayoutFile {
    /// Each line is `immediates`, or `GROUP BINDING KIND` and then perhaps `dynamic`, `dynamic size=N` or `count=N`.
    pub(super) fn parse(text: &str) -> Result<Self> {
        let mut layout = Self::default();
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut start = 0;
        for (number, line) in (1..).zip(text.split('\n')) {
            let words: Vec<_> = line.split('#').next().unwrap_or_default().split_whitespace().collect();
            if layout.add_line(&words).is_none() {
                let fault = BadLayout { number, line: line.trim().chars().take(80).collect() };
                return Err(fault.at(Span::from(start..start + line.len())).located(Some(&text)));
            }
            start += line.len() + 1;
        }
        Ok(layout)
    }

    fn add_line(&mut self, words: &[&str]) -> Option<()> {
        match *words {
            [] => {}
            ["immediates"] => self.has_immediates = true,
            [group, binding, kind, ref rest @ ..] => {
                let mut entry = Entry { kind: Kind::from_name(kind)?, count: None, is_dynamic: false };
                let at = ResourceBinding { group: group.parse().ok()?, binding: binding.parse().ok()? };
                match *rest {
                    [] => {}
                    ["dynamic"] if entry.kind <= Kind::Storage => entry.is_dynamic = true,
                    ["dynamic", size] if matches!(entry.kind, Kind::ReadOnlyStorage | Kind::Storage) => {
                        entry.is_dynamic = true;
                        self.sizes.insert(at, size.strip_prefix("size=")?.parse::<NonZeroU32>().ok()?.get());
                    }
                    [count] => entry.count = Some(count.strip_prefix("count=")?.parse().ok()?),
                    _ => return None,
                }
                self.entries.insert(at, entry).is_none().then_some(())?;
            }
            _ => return None,
        }
        Some(())
    }

    /// The layout that holds every binding of the module, whichever entry point uses it.
    pub(super) fn of_module(module: &Module) -> Result<Self> {
        let mut layout = Self::default();
        for (_, variable) in module.global_variables.iter() {
            layout.has_immediates |= variable.space == AddressSpace::Immediate;
            let Some(at @ ResourceBinding { group, binding }) = variable.binding else { continue };
            let count = match module.types[variable.ty].inner {
                TypeInner::BindingArray { size: ArraySize::Constant(count), .. } => Some(count),
                TypeInner::BindingArray { .. } => return Err(NeedsLayout { group, binding }.into()),
                _ => None,
            };
            let entry = Entry { kind: Kind::of(module, variable), count, is_dynamic: false };
            if *layout.entries.entry(at).or_insert(entry) != entry {
                return Err(NeedsLayout { group, binding }.into());
            }
        }
        Ok(layout)
    }

    /// Nothing else compares a passthrough shader with its layout.
    pub(super) fn check(&self, module: &Module, variable: &GlobalVariable) -> Result<()> {
        let Some((&ResourceBinding { group, binding }, listed)) =
            variable.binding.and_then(|at| self.entries.get_key_value(&at))
        else {
            return Ok(());
        };
        let kind = Kind::of(module, variable);
        let is_array = matches!(module.types[variable.ty].inner, TypeInner::BindingArray { .. });
        if kind == listed.kind && (!is_array || listed.count.is_some()) {
            return Ok(());
        }
        let declared = if is_array { format!("{kind} count=N") } else { kind.to_string() };
        Err(LayoutMismatch { group, binding, declared, listed: listed.kind.name() }.into())
    }

    /// Adds the registers to `options`. Three counters run on across the groups.
    pub(super) fn assign(&self, options: &mut hlsl::Options) {
        let [mut constants, mut read_only, mut writable] = [BindTarget::default(); 3];
        options.fake_missing_bindings = false;
        options.sampler_heap_target.comparison_samplers =
            BindTarget { register: SAMPLER_HEAP_SIZE, ..BindTarget::default() };
        options.immediates_target = self.has_immediates.then(|| take(&mut constants, None));
        constants.space = self.has_immediates.into();

        let entries: Vec<_> = self.entries.iter().collect();
        for entries in entries.chunk_by(|one, other| one.0.group == other.0.group) {
            let group = entries[0].0.group;
            let mut samplers = BindTarget::default();
            let mut offsets = 0;
            let is_root_descriptor = |entry: &Entry| entry.is_dynamic && entry.kind == Kind::Uniform;
            for &(&at, entry) in entries.iter().filter(|(_, entry)| !is_root_descriptor(entry)) {
                let mut target = match entry.kind {
                    Kind::Uniform => take(&mut constants, entry.count),
                    Kind::Storage | Kind::StorageTexture => take(&mut writable, entry.count),
                    Kind::ReadOnlyStorage | Kind::Texture | Kind::AccelerationStructure => {
                        take(&mut read_only, entry.count)
                    }
                    // A sampler's register is its place in the group's index buffer. That holds each element of an array,
                    // though wgpu's own shaders count an array once.
                    Kind::Sampler => take(&mut samplers, entry.count),
                    Kind::ExternalTexture => {
                        let planes = std::array::from_fn(|_| take(&mut read_only, entry.count));
                        let params = take(&mut constants, entry.count);
                        options
                            .external_texture_binding_map
                            .insert(at, hlsl::ExternalTextureBindTarget { planes, params });
                        continue;
                    }
                };
                target.dynamic_storage_buffer_offsets_index = entry.is_dynamic.then_some(offsets);
                offsets += u32::from(entry.is_dynamic);
                options.binding_map.insert(at, target);
            }
            if samplers.register > 0 {
                options
                    .sampler_buffer_binding_map
                    .insert(hlsl::SamplerIndexBufferKey { group }, take(&mut read_only, None));
            }
            for &(&at, _) in entries.iter().filter(|(_, entry)| is_root_descriptor(entry)) {
                options.binding_map.insert(at, BindTarget { restrict_indexing: true, ..take(&mut constants, None) });
            }
            if offsets > 0 {
                let BindTarget { space, register, .. } = take(&mut constants, None);
                options
                    .dynamic_storage_buffer_offsets_targets
                    .insert(group, hlsl::OffsetsBindTarget { space, register, size: offsets });
            }
        }
        options.special_constants_binding = Some(constants);
    }
}

/// Without a layout, a binding array takes the registers of the bindings after it. This refuses an array of the entry
/// point's that takes one which any entry point uses, since the stages of a pipeline share their registers.
pub(super) fn check_room_for_arrays(module: &Module, info: &ModuleInfo, entry: usize) -> Result<()> {
    let is_used_by = |entry: usize, handle: Handle<GlobalVariable>| !info.get_entry_point(entry)[handle].is_empty();
    let register = |variable: &GlobalVariable| {
        let ResourceBinding { group, binding } = variable.binding?;
        Some((Kind::of(module, variable).class()?, group, binding))
    };
    let mut taken = None;
    for (handle, variable) in module.global_variables.iter().filter(|&(handle, _)| is_used_by(entry, handle)) {
        let TypeInner::BindingArray { size, .. } = module.types[variable.ty].inner else { continue };
        let Some(first @ (class, group, binding)) = register(variable) else { continue };
        let last =
            if let ArraySize::Constant(count) = size { binding.saturating_add(count.get() - 1) } else { u32::MAX };
        let taken = taken.get_or_insert_with(|| {
            let is_used = |handle| (0..module.entry_points.len()).any(|entry| is_used_by(entry, handle));
            let used = module.global_variables.iter().filter(|&(handle, _)| is_used(handle));
            used.filter_map(|(_, variable)| register(variable)).collect::<BTreeSet<_>>()
        });
        if let Some(&(_, _, other)) = taken.range(first..=(class, group, last)).nth(1) {
            let origin = origin_of(module.global_variables.get_span(handle));
            return Err(ArrayCoversBinding { group, binding, other }.at(origin));
        }
    }
    Ok(())
}

fn take(counter: &mut BindTarget, count: Option<NonZeroU32>) -> BindTarget {
    let binding_array_size = count.map(NonZeroU32::get);
    let taken = BindTarget { binding_array_size, ..*counter };
    counter.register = counter.register.saturating_add(binding_array_size.unwrap_or(1));
    taken
}
