//! A WGSL file with the caller's options applied: the overrides, the entry point and the registers.

use std::sync::Arc;

use super::{Info, Job, conventions, declared_locations, find_entry, stage_of, unsupported};
use crate::diagnostic::{Diagnostic, Limits, Place, Result, Span};
use crate::front::common::bindings::Conventions;
use crate::options::{Language, Options, WgpuLayout};
use crate::source_info::{SourceEntryPoint, SourceInfo};
use crate::target::Profile;
use crate::wgsl;

/// Reads a file only once where its entry points are compiled in a row.
#[derive(Default)]
pub(crate) struct WgslReader {
    last: Option<Reading>,
}

struct Reading {
    text: String,
    overrides: Vec<(String, f64)>,
    limits: Limits,
    module: Arc<wgsl::Module>,
}

impl WgslReader {
    fn read(&mut self, text: &str, Options { overrides, limits, .. }: &Options) -> Result<Arc<wgsl::Module>> {
        self.last.take_if(|last| last.text != text || last.overrides != *overrides || last.limits != *limits);
        if let Some(last) = &self.last {
            return Ok(last.module.clone());
        }
        let module = Arc::new(wgsl::read(text, overrides, *limits)?);
        if module.entries.len() > 1 {
            let overrides = overrides.clone();
            self.last = Some(Reading { text: text.to_owned(), overrides, limits: *limits, module: module.clone() });
        }
        Ok(module)
    }

    /// Adds all bindings of a file to wgpu's layout.
    pub(crate) fn add_to_layout(&mut self, text: &str, options: &Options, layout: &mut WgpuLayout) -> Result<()> {
        conventions::add_to_layout(&self.read(text, options)?.ir, layout)
    }
}

pub(crate) struct WgslSource {
    module: Arc<wgsl::Module>,
    entry: usize,
    conventions: Conventions,
    kept_locations: Option<Vec<u32>>,
}

impl WgslSource {
    pub(crate) fn new(reader: &mut WgslReader, text: &str, options: &Options) -> Result<Self> {
        let module = reader.read(text, options)?;
        let stage = match options.profile {
            Some(Profile::Shader(stage, _)) => Some(stage),
            Some(Profile::RootSignature(_)) => return Err(unsupported("a root signature from WGSL")),
            None => options.stage_in_pipeline,
        };
        let entry = find_entry(&module.ir, options.entry.as_deref(), stage)?;
        module.check_entry(entry)?;
        let kept_locations = options.fragment_entry.as_deref().map(|name| declared_locations(&module.ir, name));
        let kept_locations = kept_locations.transpose()?;
        let conventions = conventions::of_options(&module.ir, Info::Read(&module), entry, options)?;
        Ok(Self { module, entry, conventions, kept_locations })
    }

    pub(crate) fn job(&self, options: &Options) -> Job<'_> {
        Job {
            module: &self.module.ir,
            info: Info::Read(&self.module),
            entry: self.entry,
            conventions: &self.conventions,
            multisampled: options.multisampled,
            kept_locations: self.kept_locations.as_deref(),
            is_in_pipeline: options.stage_in_pipeline.is_some(),
            strict_float: options.strict_float,
            limits: options.limits,
        }
    }
}

pub(crate) fn inspect(text: &str, limits: Limits) -> Result<SourceInfo> {
    let mut module = wgsl::read(text, &[], limits).map_err(|error| locate(error, Some(text)))?;
    let describe =
        |entry: &naga::EntryPoint| SourceEntryPoint { name: entry.name.clone(), stage: stage_of(entry.stage).ok() };
    Ok(SourceInfo {
        language: Some(Language::Wgsl),
        entry_points: module.ir.entry_points.iter().map(describe).collect(),
        overrides: std::mem::take(&mut module.overrides).into_values().collect(),
    })
}

/// Gives an error the place that users see. An instruction's origin stands for the word that starts there.
pub(crate) fn locate(error: Diagnostic, text: Option<&str>) -> Diagnostic {
    let Place::Origin(origin) = error.place() else { return error.located(text) };
    let Some(start) = origin.byte() else { return error.located(None) };
    let Some(rest) = text.and_then(|text| text.get(start as usize..)) else {
        return error.moved_to(Place::Binary { part: None, offset: start.into() }).located(None);
    };
    let word = rest.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(rest.len());
    error.moved_to(Span { start, end: start.saturating_add(word.max(1) as u32) }).located(text)
}
