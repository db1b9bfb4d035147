//! A WGSL or SPIR-V file with the caller's options applied: the entry point, the overrides and the registers.

use std::sync::Arc;

use super::read::Validated;
use super::{Info, Job, conventions, declared_locations, find_entry, unsupported};
use crate::diagnostic::Result;
use crate::front::common::bindings::Conventions;
use crate::options::{Language, Options};
use crate::target::Profile;

pub(crate) struct Source {
    shader: Arc<Validated>,
    entry: usize,
    conventions: Conventions,
    kept_locations: Option<Vec<u32>>,
}

impl Source {
    pub(crate) fn new(shader: Arc<Validated>, options: &Options) -> Result<Self> {
        let module = &shader.module;
        let stage = match options.profile {
            Some(Profile::Shader(stage, _)) => Some(stage),
            Some(Profile::RootSignature(_)) => return Err(unsupported("a root signature from WGSL or SPIR-V")),
            None => None,
        };
        let entry = find_entry(module, options.entry.as_deref(), stage)?;
        // Folding the overrides drops the other entry points and their bindings, so it comes last.
        let kept_locations = options.fragment_entry.as_deref().map(|name| declared_locations(module, name));
        let kept_locations = kept_locations.transpose()?;
        let language = if shader.is_text { Language::Wgsl } else { Language::SpirV };
        let conventions = conventions::of_options(module, Info::Validated(&shader.info), entry, language, options)?;
        let (shader, entry) = shader.specialised(entry, &options.overrides)?;
        Ok(Self { shader, entry, conventions, kept_locations })
    }

    pub(crate) fn job(&self, options: &Options) -> Job<'_> {
        Job {
            module: &self.shader.module,
            info: Info::Validated(&self.shader.info),
            entry: self.entry,
            conventions: &self.conventions,
            multisampled: options.multisampled,
            kept_locations: self.kept_locations.as_deref(),
            strict_float: options.strict_float,
            limits: options.limits,
        }
    }
}
