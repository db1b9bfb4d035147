//! The front end for naga's IR, from WGSL or from wgpu: one walk over it builds the shader.
//!
//! The output does what naga's HLSL does under the same `hlsl::Options`, which is what wgpu expects of a shader.

pub(crate) mod conventions;
mod info;
mod text;
mod translate;

pub(crate) use info::Info;
use naga::{EntryPoint, Module, ShaderStage};
pub(crate) use text::{WgslReader, WgslSource, inspect, locate};

use crate::diagnostic::table::NotInDirect3D;
use crate::diagnostic::{Diagnostic, Limits, Origin, Result};
use crate::front::common::bindings::Conventions;
use crate::front::common::entry::{self, Candidate};
use crate::target::Stage;

/// One entry point of a validated module without overrides, and all that shapes its code but the target.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub module: &'a Module,
    pub info: Info<'a>,
    pub entry: usize,
    pub conventions: &'a Conventions,
    pub multisampled: bool,
    /// The locations that the fragment shader declares, if a vertex shader's outputs are trimmed to them.
    pub kept_locations: Option<&'a [u32]>,
    pub is_in_pipeline: bool,
    pub strict_float: bool,
    pub limits: Limits,
}

impl<'a> Job<'a> {
    fn entry_point(&self) -> &'a EntryPoint {
        &self.module.entry_points[self.entry]
    }

    pub(crate) fn stage(&self) -> Result<Stage> {
        stage_of(self.entry_point().stage)
    }
}

pub(crate) fn stage_of(stage: ShaderStage) -> Result<Stage> {
    match stage {
        ShaderStage::Vertex => Ok(Stage::Vertex),
        ShaderStage::Fragment => Ok(Stage::Pixel),
        ShaderStage::Compute => Ok(Stage::Compute),
        ShaderStage::Task => Ok(Stage::Amplification),
        ShaderStage::Mesh => Ok(Stage::Mesh),
        _ => Err(unsupported("a ray tracing pipeline")),
    }
}

/// The index of the one entry point that has this name and this stage, as far as they are given.
pub(crate) fn find_entry(module: &Module, name: Option<&str>, stage: Option<Stage>) -> Result<usize> {
    let candidates =
        module.entry_points.iter().map(|entry| Candidate { name: &entry.name, stage: stage_of(entry.stage).ok() });
    entry::find(candidates, name, stage)
}

/// The locations that a fragment entry point declares as inputs, read or not.
pub(crate) fn declared_locations(module: &Module, fragment: &str) -> Result<Vec<u32>> {
    let entry = &module.entry_points[find_entry(module, Some(fragment), Some(Stage::Pixel))?];
    Ok(translate::input_bindings(module, entry).filter_map(location_of).collect())
}

fn location_of(binding: &naga::Binding) -> Option<u32> {
    if let naga::Binding::Location { location, .. } = *binding { Some(location) } else { None }
}

fn origin_of(span: naga::Span) -> Origin {
    span.to_range().map_or(Origin::default(), |range| Origin::of_byte(range.start))
}

fn unsupported(what: impl ToString) -> Diagnostic {
    NotInDirect3D { what: what.to_string() }.into()
}
