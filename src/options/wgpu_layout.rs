//! wgpu's pipeline layout, as entries and as text.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::str::FromStr;

use super::read_lines;
use crate::codes::codes;
use crate::diagnostic::table::BadLayout;
use crate::diagnostic::{Diagnostic, Result};

codes! {
    /// What is bound at an entry of a [`WgpuLayout`].
    #[non_exhaustive]
    pub enum WgpuKind {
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

/// What of wgpu's `BindGroupLayoutEntry` decides registers. [`WgpuLayout`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WgpuEntry {
    /// What is bound.
    pub kind: WgpuKind,
    /// The length of a binding array.
    pub count: Option<NonZeroU32>,
    /// Whether it is a buffer with a dynamic offset. An array has none.
    pub has_dynamic_offset: bool,
    /// For a storage buffer with a dynamic offset: the bytes that are bound, which `arrayLength` needs.
    pub size: Option<NonZeroU32>,
}

impl WgpuEntry {
    /// One resource without a dynamic offset.
    pub const fn new(kind: WgpuKind) -> Self {
        Self { kind, count: None, has_dynamic_offset: false, size: None }
    }

    /// Whether its fields go together.
    pub(crate) fn is_sound(self) -> bool {
        let is_storage = matches!(self.kind, WgpuKind::ReadOnlyStorage | WgpuKind::Storage);
        match self.has_dynamic_offset {
            true => self.count.is_none() && (is_storage || self.kind == WgpuKind::Uniform && self.size.is_none()),
            false => self.size.is_none(),
        }
    }
}

/// The pipeline layout that an application gives wgpu, for [`Bindings::WgpuLayout`](crate::Bindings::WgpuLayout).
///
/// It must list every entry, used or not. It can also be parsed from the text of a layout file:
///
/// ```
/// use dixel::{WgpuEntry, WgpuKind, WgpuLayout};
///
/// let mut camera = WgpuEntry::new(WgpuKind::Uniform);
/// camera.has_dynamic_offset = true;
/// let mut layout = WgpuLayout::default();
/// layout.has_immediates = true;
/// layout.insert(0, 0, camera);
/// layout.insert(1, 0, WgpuEntry::new(WgpuKind::Texture));
/// assert_eq!("immediates \n 0 0 uniform dynamic \n 1 0 texture".parse().as_ref(), Ok(&layout));
///
/// let mut options = dixel::Options::default();
/// options.bindings = dixel::Bindings::WgpuLayout(layout);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WgpuLayout {
    /// Whether its `immediate_size` is more than 0.
    pub has_immediates: bool,
    /// By group and binding.
    pub(crate) entries: BTreeMap<(u32, u32), WgpuEntry>,
}

impl WgpuLayout {
    /// Gives a binding its entry, and returns the one that it had. The [type](Self) has an example.
    pub fn insert(&mut self, group: u32, binding: u32, entry: WgpuEntry) -> Option<WgpuEntry> {
        self.entries.insert((group, binding), entry)
    }

    /// A line is `immediates`, or `GROUP BINDING KIND` and then perhaps `dynamic`, `dynamic size=N` or `count=N`.
    fn add_line(&mut self, words: &[&str]) -> Option<()> {
        let [group, binding, kind, ref rest @ ..] = *words else {
            return (words == ["immediates"]).then(|| self.has_immediates = true);
        };
        let mut entry = WgpuEntry::new(WgpuKind::from_name(kind)?);
        entry.has_dynamic_offset = rest.first() == Some(&"dynamic");
        match *rest {
            [] | ["dynamic"] => {}
            ["dynamic", size] => entry.size = Some(size.strip_prefix("size=")?.parse().ok()?),
            [count] => entry.count = Some(count.strip_prefix("count=")?.parse().ok()?),
            _ => return None,
        }
        let is_new = self.insert(group.parse().ok()?, binding.parse().ok()?, entry).is_none();
        (is_new && entry.is_sound()).then_some(())
    }
}

impl FromStr for WgpuLayout {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        let mut layout = Self::default();
        read_lines(text, |words| layout.add_line(words), |number, line| BadLayout { number, line })?;
        Ok(layout)
    }
}
