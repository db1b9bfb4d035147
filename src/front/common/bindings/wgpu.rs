//! wgpu's pipeline layout, from a layout file or from a shader's own bindings, and the registers that it assigns.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use super::binder::SAMPLER_HEAP_SIZE;
use super::{
    Conventions, Count, Declared, Descriptor, DynamicOffsets, DynamicSizes, ExternalTexture, Linking, Rule,
    SamplerHeap, Target,
};
use crate::codes::codes;
use crate::diagnostic::Result;
use crate::diagnostic::table::{BadLayout, LayoutMismatch, NeedsLayout, Raise};
use crate::dxil::ResourceClass;
use crate::options::{FirstIndices, Register, read_lines};

codes! {
    /// What is bound, as a layout file names it.
    pub(crate) enum Kind {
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

#[derive(Clone, Copy, PartialEq)]
struct Entry {
    kind: Kind,
    count: Option<u32>,
    is_dynamic: bool,
}

#[derive(Default)]
pub(super) struct Layout {
    has_immediates: bool,
    entries: BTreeMap<Descriptor, Entry>,
    /// The bytes that are bound, for the dynamic storage buffers that state them.
    sizes: BTreeMap<Descriptor, u32>,
}

impl Layout {
    /// The layout in `text`, or else the source's own, once it is known to suit the entry point.
    pub(super) fn new(text: Option<&str>, declared: &[Declared]) -> Result<Self> {
        let mut layout = Self::default();
        match text {
            Some(text) => read_lines(text, |words| layout.add_line(words), |number, line| BadLayout { number, line })?,
            None => declared.iter().try_for_each(|variable| layout.add_variable(variable))?,
        }
        declared.iter().filter(|variable| variable.is_used).try_for_each(|variable| layout.check(variable))?;
        Ok(layout)
    }

    /// A line is `immediates`, or `GROUP BINDING KIND` and then perhaps `dynamic`, `dynamic size=N` or `count=N`.
    fn add_line(&mut self, words: &[&str]) -> Option<()> {
        match *words {
            ["immediates"] => self.has_immediates = true,
            [group, binding, kind, ref rest @ ..] => {
                let mut entry = Entry { kind: Kind::from_name(kind)?, count: None, is_dynamic: false };
                let at = Descriptor { set: group.parse().ok()?, binding: binding.parse().ok()? };
                match *rest {
                    [] => {}
                    ["dynamic"] if entry.kind <= Kind::Storage => entry.is_dynamic = true,
                    ["dynamic", size] if matches!(entry.kind, Kind::ReadOnlyStorage | Kind::Storage) => {
                        entry.is_dynamic = true;
                        self.sizes.insert(at, size.strip_prefix("size=")?.parse::<NonZeroU32>().ok()?.get());
                    }
                    [count] => entry.count = Some(count.strip_prefix("count=")?.parse::<NonZeroU32>().ok()?.get()),
                    _ => return None,
                }
                self.entries.insert(at, entry).is_none().then_some(())?;
            }
            _ => return None,
        }
        Some(())
    }

    fn add_variable(&mut self, variable: &Declared) -> Result<()> {
        let Some(at @ Descriptor { set: group, binding }) = variable.at else {
            self.has_immediates = true;
            return Ok(());
        };
        let count = match variable.count {
            Count::One => None,
            Count::Array(count) => Some(count),
            Count::Unbounded => return Err(NeedsLayout { group, binding }.into()),
        };
        let entry = Entry { kind: variable.kind, count, is_dynamic: false };
        if *self.entries.entry(at).or_insert(entry) == entry {
            Ok(())
        } else {
            Err(NeedsLayout { group, binding }.into())
        }
    }

    /// Nothing else compares a passthrough shader with its layout.
    fn check(&self, &Declared { at, kind, count, origin, .. }: &Declared) -> Result<()> {
        let Some((&Descriptor { set: group, binding }, listed)) = at.and_then(|at| self.entries.get_key_value(&at))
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

    pub(super) fn fill(self, conventions: &mut Conventions) {
        let mut next = Counters::default();
        conventions.push_constants = self.has_immediates.then(|| take(&mut next.constants, None).register);
        next.constants.space = self.has_immediates.into();
        let mut indices = BTreeMap::new();
        let entries: Vec<_> = self.entries.into_iter().collect();
        for group in entries.chunk_by(|(one, _), (other, _)| one.set == other.set) {
            let (Descriptor { set, .. }, _) = group[0];
            indices.extend(next.assign_group(set, group, conventions).map(|register| (set, register)));
        }
        let comparing = Register::new(0, SAMPLER_HEAP_SIZE);
        conventions.sampler_heap = Some(SamplerHeap { plain: Register::new(0, 0), comparing, indices });
        conventions.rule = Rule::Listed;
        conventions.dynamic_sizes = DynamicSizes::Listed(self.sizes);
        conventions.runtime_data = Some(next.constants);
        conventions.first_indices = FirstIndices::RuntimeData;
        conventions.linking = Linking::Packed;
    }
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
        entries: &[(Descriptor, Entry)],
        conventions: &mut Conventions,
    ) -> Option<Register> {
        let mut samplers = Register::default();
        let mut offsets = 0;
        let is_root_descriptor = |entry: &Entry| entry.is_dynamic && entry.kind == Kind::Uniform;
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
            let dynamic_offset = entry.is_dynamic.then_some(offsets);
            offsets += u32::from(entry.is_dynamic);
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

fn take(counter: &mut Register, count: Option<u32>) -> Target {
    let taken = Target { register: *counter, count, ..Target::default() };
    counter.number = counter.number.saturating_add(count.unwrap_or(1));
    taken
}
