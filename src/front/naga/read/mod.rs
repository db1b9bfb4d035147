//! Reads WGSL and SPIR-V with naga, and turns its errors into ours.

mod depth;
mod guard;
mod reader;
mod unfolded;

use std::error::Error;
use std::sync::Arc;

use naga::back::{PipelineConstants, pipeline_constants};
use naga::front::spv;
use naga::valid::{Capabilities, ModuleInfo, ValidationError, ValidationFlags, Validator};
use naga::{Module, WithSpan};
pub(crate) use reader::Reader;

use super::translate::has_invariant_position;
use crate::diagnostic::table::{BadOverride, BadSpirV, InvalidShader, Raise, UnknownOverride};
use crate::diagnostic::{Diagnostic, Place, Result};

/// A validated module.
pub(crate) struct Validated {
    pub module: Module,
    pub info: ModuleInfo,
    /// Whether spans are places in a text. Those of SPIR-V are bytes of the file.
    pub is_text: bool,
    /// The bytes of stack that naga may need to walk the module.
    stack: usize,
}

impl Validated {
    fn from_spirv(bytes: &[u8]) -> Result<Self> {
        let stack = depth::of_spirv(bytes);
        let options = spv::Options { adjust_coordinate_space: false, ..Default::default() };
        guard::run(stack, || {
            let module = spv::parse_u8_slice(bytes, &options).map_err(|error| BadSpirV { reason: causes(&error) })?;
            Self::new(module, false, stack)
        })?
    }

    fn new(module: Module, is_text: bool, stack: usize) -> Result<Self> {
        let info = validator().validate(&module);
        Ok(Self { info: info.map_err(|error| invalid(&error, is_text))?, module, is_text, stack })
    }

    /// Folds the overrides. That leaves only the given entry point, so this also returns its new index.
    pub(super) fn specialised(self: Arc<Self>, entry: usize, values: &[(String, f64)]) -> Result<(Arc<Self>, usize)> {
        let constants = values.iter().map(|(name, value)| Ok((self.override_key(name)?, *value)));
        let constants = constants.collect::<Result<PipelineConstants>>()?;
        if self.module.overrides.is_empty() {
            return Ok((self, entry));
        }
        guard::run(self.stack, || {
            let point = &self.module.entry_points[entry];
            let named = Some((point.stage, point.name.as_str()));
            let folded = pipeline_constants::process_overrides(&self.module, &self.info, named, &constants);
            let (module, info) = folded.map_err(|error| match error {
                pipeline_constants::PipelineConstantError::ValidationError(error) => invalid(&error, self.is_text),
                _ => BadOverride { reason: causes(&error) }.into(),
            })?;
            let mut specialised = Self { module: module.into_owned(), info: info.into_owned(), ..*self };
            if has_invariant_position(&self.module, point) && !specialised.module.overrides.is_empty() {
                unfolded::restore_functions(&mut specialised.module, &self.module, entry);
                let info = validator().validate_resolved_overrides(&specialised.module);
                specialised.info = info.map_err(|error| invalid(&error, self.is_text))?;
            }
            Ok((Arc::new(specialised), 0))
        })?
    }

    /// naga knows an override with an id only by that id; people may also give its name.
    fn override_key(&self, given: &str) -> Result<String> {
        let overrides = || self.module.overrides.iter().map(|(_, item)| item);
        let key = |item: &naga::Override| item.id.map(|id| id.to_string()).or_else(|| item.name.clone());
        let is_meant =
            |item: &&naga::Override| item.name.as_deref() == Some(given) || key(item).as_deref() == Some(given);
        overrides().find(is_meant).and_then(key).ok_or_else(|| {
            let known = overrides().filter_map(|item| item.name.clone().or_else(|| key(item)));
            UnknownOverride { name: given.to_owned(), known: super::listed(known) }.into()
        })
    }
}

/// Every capability passes here. What Direct3D lacks is refused later, and only where the entry point uses it.
fn validator() -> Validator {
    Validator::new(ValidationFlags::all(), Capabilities::all())
}

impl Drop for Validated {
    /// Dropping nested blocks recurses too, so this takes deep ones apart first.
    fn drop(&mut self) {
        use naga::Statement;
        if self.stack <= guard::CALLERS_STACK {
            return;
        }
        let functions = self.module.functions.iter_mut().map(|(_, function)| function);
        let entries = self.module.entry_points.iter_mut().map(|entry| &mut entry.function);
        let mut blocks: Vec<_> = functions.chain(entries).map(|function| std::mem::take(&mut function.body)).collect();
        while let Some(block) = blocks.pop() {
            for (statement, _) in block.span_into_iter() {
                match statement {
                    Statement::Block(inner) => blocks.push(inner),
                    Statement::If { accept, reject, .. } => blocks.extend([accept, reject]),
                    Statement::Loop { body, continuing, .. } => blocks.extend([body, continuing]),
                    Statement::Switch { cases, .. } => blocks.extend(cases.into_iter().map(|case| case.body)),
                    _ => {}
                }
            }
        }
    }
}

pub(super) fn place(span: naga::Span, is_text: bool) -> Place {
    match span.to_range() {
        Some(range) if is_text => Place::Text(range.into()),
        Some(range) => Place::Binary { part: None, offset: range.start as u64 },
        None => Place::Nowhere,
    }
}

/// naga lists spans from the declaration inwards, so the last is the closest.
fn invalid(error: &WithSpan<ValidationError>, is_text: bool) -> Diagnostic {
    let span = error.spans().last().map(|(span, _)| *span).unwrap_or_default();
    InvalidShader { reason: causes(error.as_inner()) }.at(place(span, is_text))
}

/// An error and its causes, from the outside in.
fn causes(error: &dyn Error) -> String {
    std::iter::successors(Some(error), |&error| error.source()).map(ToString::to_string).collect::<Vec<_>>().join(": ")
}
