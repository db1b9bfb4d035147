//! A WGSL or SPIR-V file with the caller's options applied: the entry point, the overrides and the registers.

use std::sync::Arc;

use super::read::Validated;
use super::{Job, conventions, declared_locations, find_entry, unsupported};
use crate::diagnostic::{Diagnostic, Place, Result};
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
        let conventions = conventions::of_options(module, &shader.info, entry, language, options)?;
        let (shader, entry) = shader.specialised(entry, &options.overrides)?;
        Ok(Self { shader, entry, conventions, kept_locations })
    }

    pub(crate) fn job(&self, options: &Options) -> Job<'_> {
        Job {
            module: &self.shader.module,
            info: &self.shader.info,
            entry: self.entry,
            conventions: &self.conventions,
            multisampled: options.multisampled,
            kept_locations: self.kept_locations.as_deref(),
            strict_float: options.strict_float,
            limits: options.limits,
        }
    }

    /// Gives an error the place that users see: in `text`, or without one in the SPIR-V file.
    pub(crate) fn locate(error: Diagnostic, text: Option<&str>) -> Diagnostic {
        let Place::Origin(origin) = error.place() else { return error.located(text) };
        let Some(start) = origin.byte() else { return error.located(None) };
        let rest = text.and_then(|text| text.get(start as usize..)).unwrap_or_default();
        let word = rest.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(rest.len());
        let span = naga::Span::new(start, start.saturating_add(word.max(1) as u32));
        error.moved_to(super::read::place(span, text.is_some())).located(text)
    }
}
