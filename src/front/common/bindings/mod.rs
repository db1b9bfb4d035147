//! One mapping from a source's bindings to registers, with all else that a shader and its application must agree on.
//!
//! Each convention of [`Bindings`] only fills in [`Conventions`]. A front end reads nothing else of them, and declares its
//! resources through a [`Binder`].
//!
//! | Set 1, binding 2 | Register |
//! | --- | --- |
//! | `Direct`, `Naga`, `Sdl` | 2, in space 1 |
//! | `Godot` | 100,200,000, in space 0 |
//! | `Wgpu` | the next that is free in its class |

mod binder;
mod guards;
mod wgpu;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

#[cfg(feature = "spirv")]
pub(crate) use binder::{Binder, Bound, RuntimeWord, constant_buffer};
pub(crate) use guards::ActiveGuards;
#[cfg(feature = "naga-31")]
pub(crate) use guards::GridLimits;
#[cfg(feature = "spirv")]
pub(crate) use wgpu::{add_to_layout, check_part_of_pipeline};

use crate::diagnostic::table::{ArrayCoversBinding, BadLocationSemantic, MissingBinding, Raise};
use crate::diagnostic::{Diagnostic, Origin, Result};
use crate::dxil::{self, Packing, ResourceClass, SemanticKind};
pub(crate) use crate::options::WgpuKind as Kind;
use crate::options::{BindingMap, Bindings, FirstIndices, Flip, Language, Options, Register};

/// Where push constants, runtime data and a shader record lie when no layout places them.
const CONSTANTS_SPACE: u32 = 254;
/// How far apart Godot puts the registers of sets, and those of bindings.
const GODOT_SET_STEP: u32 = 100_000_000;
const GODOT_BINDING_STEP: u32 = 100_000;

/// A binding in its descriptor set, which WGSL calls a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Descriptor {
    pub set: u32,
    pub binding: u32,
}

/// How many resources a variable is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Count {
    One,
    Array(u32),
    Unbounded,
}

impl Count {
    pub(crate) fn registers(self) -> u32 {
        match self {
            Self::One => 1,
            Self::Array(len) => len,
            Self::Unbounded => dxil::Resource::UNBOUNDED,
        }
    }
}

/// A resource variable of the source, for the conventions that depend on all of them.
#[derive(Clone, Copy)]
pub(crate) struct Declared {
    /// `None` for push constants.
    pub at: Option<Descriptor>,
    pub kind: Kind,
    pub count: Count,
    /// Whether the entry point that is being compiled uses it.
    pub is_used: bool,
    pub origin: Origin,
}

/// Where a binding goes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Target {
    pub register: Register,
    /// How many registers an array takes, whatever the source says.
    pub count: Option<u32>,
    /// Which of its set's dynamic offsets a storage buffer starts at.
    pub dynamic_offset: Option<u32>,
    /// Direct3D does not bound the accesses to a root descriptor.
    pub is_root_descriptor: bool,
}

/// What a binding gets that is not listed.
#[derive(Clone)]
pub(crate) enum Rule {
    /// Nothing: it is refused.
    Listed,
    /// The set is the space, and the binding the register.
    Direct,
    Godot,
    Map(BindingMap),
}

/// wgpu's samplers: sampler `n` of a set is `heap[indices[n]]`.
#[derive(Clone)]
pub(crate) struct SamplerHeap {
    pub plain: Register,
    pub comparing: Register,
    /// The buffer of indices of each set.
    pub indices: BTreeMap<u32, Register>,
}

#[derive(Clone, Copy)]
pub(crate) struct ExternalTexture {
    pub planes: [Register; 3],
    pub parameters: Register,
}

/// The constant buffer with the dynamic offsets of one set.
#[derive(Clone, Copy)]
pub(crate) struct DynamicOffsets {
    pub register: Register,
    pub count: u32,
}

/// Where the size of a storage binding with a dynamic offset is found. Its view runs on to the end of the buffer.
#[derive(Clone)]
pub(crate) enum DynamicSizes {
    /// In this table. A binding that it lacks is taken to end where the buffer does.
    Listed(BTreeMap<Descriptor, u32>),
    /// In the constant buffer of its set's offsets, after them and in their order.
    AfterOffsets,
}

/// How the values between stages are named and placed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Linking {
    /// Each location has a register of its own, so stages need not know each other.
    ByLocation,
    /// As naga's HLSL and DXC do it, but for the two cases in which their own stages do not link: a primitive index
    /// that displaces the position, and a per-primitive value whose name depends on how many there are.
    Packed,
    /// Exactly as naga's HLSL and DXC do it.
    AsNaga,
}

impl Linking {
    pub(crate) fn packing(self) -> Packing {
        match self {
            Self::ByLocation => Packing::ByLocation,
            Self::Packed => Packing::GeneratedLast,
            Self::AsNaga => Packing::AsDxc,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Conventions {
    pub listed: BTreeMap<Descriptor, Target>,
    pub rule: Rule,
    /// Without one, samplers have registers of their own.
    pub sampler_heap: Option<SamplerHeap>,
    pub external_textures: BTreeMap<Descriptor, ExternalTexture>,
    /// By set.
    pub dynamic_offsets: BTreeMap<u32, DynamicOffsets>,
    pub dynamic_sizes: DynamicSizes,
    pub push_constants: Option<Register>,
    pub runtime_data: Option<Register>,
    pub first_indices: FirstIndices,
    pub flip_y: Flip,
    pub flip_z: Flip,
    /// The semantic of which a location is the index.
    pub semantic: Cow<'static, str>,
    pub linking: Linking,
    /// Whether a storage image that is only read takes a `t` register.
    pub read_only_images: bool,
    pub guards: ActiveGuards,
}

impl Conventions {
    /// `declared` lists all resources of the source. Only wgpu's conventions ask for it.
    pub(crate) fn new(
        options: &Options,
        language: Language,
        declared: impl FnOnce() -> Result<Vec<Declared>>,
    ) -> Result<Self> {
        let is_wgsl = language == Language::Wgsl;
        let is_for_webgpu = is_wgsl || options.bindings == Bindings::Naga || options.bindings.is_wgpu();
        let mut conventions = Self::direct(ActiveGuards::new(options, is_for_webgpu));
        match &options.bindings {
            Bindings::Direct if is_wgsl => conventions.first_indices = FirstIndices::RuntimeData,
            Bindings::Direct => {}
            Bindings::Naga => conventions.follow_naga(),
            Bindings::Wgpu { layout: None } => wgpu::follow_own(&declared()?, &mut conventions)?,
            Bindings::Wgpu { layout: Some(text) } => wgpu::follow(&text.parse()?, &declared()?, &mut conventions)?,
            Bindings::WgpuLayout(layout) => wgpu::follow(layout, &declared()?, &mut conventions)?,
            Bindings::Sdl => conventions.follow_sdl(),
            Bindings::Godot => conventions.follow_godot(),
            Bindings::Map(map) => {
                conventions.rule = Rule::Map(map.clone());
                conventions.first_indices = if is_wgsl { FirstIndices::RuntimeData } else { FirstIndices::Zero };
            }
        }
        conventions.apply(options).map(|()| conventions)
    }

    /// `Direct` without guards, for looking at a source before its conventions are known.
    pub(crate) fn plain(options: &Options) -> Self {
        Self::direct(ActiveGuards::new(options, false))
    }

    pub(crate) fn direct(guards: ActiveGuards) -> Self {
        Self {
            listed: BTreeMap::new(),
            rule: Rule::Direct,
            sampler_heap: None,
            external_textures: BTreeMap::new(),
            dynamic_offsets: BTreeMap::new(),
            dynamic_sizes: DynamicSizes::Listed(BTreeMap::new()),
            push_constants: Some(Register::new(CONSTANTS_SPACE, 0)),
            runtime_data: Some(Register::new(CONSTANTS_SPACE, 1)),
            first_indices: FirstIndices::Zero,
            flip_y: Flip::Never,
            flip_z: Flip::Never,
            semantic: "LOC".into(),
            linking: Linking::ByLocation,
            read_only_images: false,
            guards,
        }
    }

    fn follow_naga(&mut self) {
        let heap = SamplerHeap { plain: Register::new(0, 0), comparing: Register::new(1, 0), indices: BTreeMap::new() };
        self.sampler_heap = Some(heap);
        self.linking = Linking::AsNaga;
    }

    fn follow_sdl(&mut self) {
        self.push_constants = None;
        self.runtime_data = None;
        self.semantic = "TEXCOORD".into();
        self.read_only_images = true;
    }

    fn follow_godot(&mut self) {
        self.rule = Rule::Godot;
        self.push_constants = Some(Register::new(0, 17 * GODOT_SET_STEP));
        self.runtime_data = Some(Register::new(0, 18 * GODOT_SET_STEP));
        self.semantic = "TEXCOORD".into();
        self.flip_y = Flip::Always;
    }

    /// What the caller says wins over any convention.
    fn apply(&mut self, options: &Options) -> Result<()> {
        let asked = &options.pipeline;
        self.first_indices = asked.first_indices.unwrap_or(self.first_indices);
        self.flip_y = asked.flip_y.unwrap_or(self.flip_y);
        self.flip_z = asked.flip_z.unwrap_or(self.flip_z);
        self.push_constants = asked.push_constants.or(self.push_constants);
        self.runtime_data = asked.runtime_data.or(self.runtime_data);
        self.read_only_images |= asked.read_only_images;
        if let Some(name) = &asked.semantic {
            let is_word = name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
            let has_plain_ends = [name.chars().next(), name.chars().last()]
                .iter()
                .all(|end| end.is_some_and(|letter| !letter.is_ascii_digit()));
            if !is_word || !has_plain_ends || SemanticKind::of_name(name) != SemanticKind::Arbitrary {
                return Err(BadLocationSemantic { found: name.clone() }.into());
            }
            self.semantic = name.clone().into();
        }
        Ok(())
    }

    /// Where the part of a binding that has this class goes.
    pub(crate) fn target(&self, at: Descriptor, class: ResourceClass) -> Result<Target> {
        if let Some(&target) = self.listed.get(&at) {
            return Ok(target);
        }
        let Descriptor { set, binding } = at;
        let register = match &self.rule {
            Rule::Listed => return Err(missing_binding(at)),
            Rule::Direct => Some(Register::new(set, binding)),
            Rule::Godot => {
                let number =
                    u64::from(set) * u64::from(GODOT_SET_STEP) + u64::from(binding) * u64::from(GODOT_BINDING_STEP);
                number.try_into().ok().map(|number| Register::new(0, number))
            }
            Rule::Map(map) => map.get(set, binding, class),
        };
        let lacking = || missing(format_args!("group {set}, binding {binding}, of the class `{}`", class.letter()));
        Ok(Target { register: register.ok_or_else(lacking)?, ..Target::default() })
    }

    /// The class of a storage buffer or image that the source only reads. A caller's map may have it in either.
    pub(crate) fn read_only_class(&self, at: Descriptor, usual: ResourceClass) -> ResourceClass {
        let Rule::Map(map) = &self.rule else { return usual };
        let classes = [usual, ResourceClass::Srv, ResourceClass::Uav];
        classes.into_iter().find(|&class| map.get(at.set, at.binding, class).is_some()).unwrap_or(usual)
    }

    pub(crate) fn flips(&self) -> bool {
        [self.flip_y, self.flip_z] != [Flip::Never; 2]
    }

    pub(crate) fn flips_by_mask(&self) -> bool {
        [self.flip_y, self.flip_z].contains(&Flip::ByMask)
    }

    /// Whether an array takes the registers of the bindings after it, so that [`check_room_for_arrays`] is needed. A
    /// pipeline moves such an array, if the convention lets it.
    pub(crate) fn arrays_need_room(&self, options: &Options) -> bool {
        matches!(self.rule, Rule::Direct)
            && !(options.stage_in_pipeline.is_some() && options.bindings == Bindings::Direct)
    }
}

/// Refuses an array of the entry point's that takes the register of another of the `shared` bindings: those that any
/// entry point uses, since the stages of a pipeline share their registers.
pub(crate) fn check_room_for_arrays(shared: &[Declared]) -> Result<()> {
    let register = |variable: &Declared| Some((variable.kind.class()?, variable.at?));
    let taken: BTreeSet<_> = shared.iter().filter_map(register).collect();
    for variable in shared.iter().filter(|variable| variable.is_used) {
        let Some(first @ (class, Descriptor { set, binding })) = register(variable) else { continue };
        let last = match variable.count {
            Count::One => continue,
            Count::Array(count) => binding.saturating_add(count.saturating_sub(1)),
            Count::Unbounded => u32::MAX,
        };
        if let Some((_, other)) = taken.range(first..=(class, Descriptor { set, binding: last })).nth(1) {
            return Err(ArrayCoversBinding { group: set, binding, other: other.binding }.at(variable.origin));
        }
    }
    Ok(())
}

fn missing(what: impl ToString) -> Diagnostic {
    MissingBinding { what: what.to_string() }.into()
}

fn missing_binding(Descriptor { set, binding }: Descriptor) -> Diagnostic {
    missing(format_args!("group {set}, binding {binding}"))
}
