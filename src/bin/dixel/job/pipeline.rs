//! The flags that say how a WGSL or SPIR-V shader meets its application: registers, the pipeline around it, and guards.

use std::path::{Path, PathBuf};

use dixel::{Bindings, FirstIndices, Flip, Guards, Options};

use super::flags::parse;
use crate::support::table::Usage;
use crate::support::{Message, Result, files};

pub const BOTH: &str = "WGSL and SPIR-V";
const SPIRV: &str = "SPIR-V";

#[derive(clap::Args)]
#[group(id = "pipeline")]
pub struct Flags {
    /// How sets and bindings become registers [default: direct, or wgpu with --layout]
    #[arg(long, value_name = "SCHEME", help_heading = BOTH)]
    bindings: Option<Scheme>,

    /// The pipeline layout for `--bindings wgpu` [default: the shader's own bindings]
    #[arg(long, value_name = "FILE", help_heading = BOTH)]
    pub layout: Option<PathBuf>,

    /// Take the registers from this file, whose lines are such as `0 1 t3,space2 s0`; also for DXIL
    #[arg(long, value_name = "FILE", conflicts_with_all = ["bindings", "layout"], help_heading = BOTH)]
    binding_map: Option<PathBuf>,

    /// The register of push constants, or immediates [default: b0,space254]
    #[arg(long, value_name = "REGISTER", help_heading = BOTH)]
    push_constants: Option<String>,

    /// The register of the runtime data [default: b1,space254]
    #[arg(long, value_name = "REGISTER", help_heading = BOTH)]
    runtime_data: Option<String>,

    /// Where the draw's first vertex and instance come from
    #[arg(long, value_name = "SOURCE", help_heading = BOTH)]
    first_indices: Option<IndexSource>,

    /// Mirror the y of the position
    #[arg(long, value_name = "WHEN", help_heading = BOTH)]
    flip_y: Option<When>,

    /// Reverse the depth of the position
    #[arg(long, value_name = "WHEN", help_heading = BOTH)]
    flip_z: Option<When>,

    /// The semantic of which a location is the index [default: LOC]
    #[arg(long, value_name = "NAME", help_heading = BOTH)]
    semantic: Option<String>,

    /// Turn these guards on [default: all, but none for SPIR-V outside `--bindings naga` and `wgpu`]
    #[arg(long, value_name = "GUARDS", value_delimiter = ',', help_heading = BOTH)]
    guard: Vec<Guard>,

    /// Turn these guards off
    #[arg(long, value_name = "GUARDS", value_delimiter = ',', hide_possible_values = true, help_heading = BOTH)]
    no_guard: Vec<Guard>,

    /// The module of the stage before; inputs that it does not give are dropped
    #[arg(long, value_name = "FILE", help_heading = SPIRV)]
    previous_stage: Option<PathBuf>,

    /// The module of the stage after; outputs that it does not read are dropped
    #[arg(long, value_name = "FILE", help_heading = SPIRV)]
    next_stage: Option<PathBuf>,

    /// The size of a tessellation control shader's input patch [default: that of its output]
    #[arg(long, value_name = "N", help_heading = SPIRV)]
    patch_vertices: Option<u32>,

    /// Workgroup ids start at the runtime data's base group
    #[arg(long, help_heading = SPIRV)]
    base_group: bool,

    /// A storage image that is declared read-only takes a `t` register
    #[arg(long, help_heading = SPIRV)]
    read_only_images: bool,

    /// Run the fragment shader for each sample
    #[arg(long, help_heading = SPIRV)]
    sample_shading: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Scheme {
    /// The set, or group, is the space and the binding is the register
    Direct,
    /// As naga's HLSL back end assigns them by default
    Naga,
    /// As wgpu's pipeline layout assigns them
    Wgpu,
    /// As SDL's GPU API expects them
    Sdl,
    /// As Godot's driver for Direct3D 12 expects them
    Godot,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum IndexSource {
    Zero,
    Native,
    RuntimeData,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum When {
    Never,
    Always,
    ByMask,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Guard {
    All,
    ClampIndices,
    ZeroWorkgroupMemory,
    BoundLoops,
    TrackRayQueries,
    LimitTaskGrids,
    ClampMeshIndices,
    ZeroVariables,
    DefineArithmetic,
}

impl Flags {
    /// The files that the flags name.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        [&self.layout, &self.binding_map, &self.previous_stage, &self.next_stage]
            .into_iter()
            .filter_map(Option::as_deref)
    }

    pub fn apply(&self, options: &mut Options) -> Result<()> {
        if self.inputs().any(files::is_standard_stream) {
            let cause = "a layout, a map or a neighbouring stage needs a file, and not standard input".into();
            return Err(Usage { cause }.into());
        }
        options.bindings = self.bindings()?;
        options.guards = self.guards();
        let flip = |when| match when {
            When::Never => Flip::Never,
            When::Always => Flip::Always,
            When::ByMask => Flip::ByMask,
        };
        let pipeline = &mut options.pipeline;
        pipeline.first_indices = self.first_indices.map(|source| match source {
            IndexSource::Zero => FirstIndices::Zero,
            IndexSource::Native => FirstIndices::Native,
            IndexSource::RuntimeData => FirstIndices::RuntimeData,
        });
        pipeline.flip_y = self.flip_y.map(flip);
        pipeline.flip_z = self.flip_z.map(flip);
        pipeline.semantic = self.semantic.clone();
        pipeline.push_constants = parse(&self.push_constants)?;
        pipeline.runtime_data = parse(&self.runtime_data)?;
        pipeline.base_group = self.base_group;
        pipeline.read_only_images = self.read_only_images;
        pipeline.sample_shading = self.sample_shading;
        pipeline.patch_vertices = self.patch_vertices;
        pipeline.previous_stage = self.previous_stage.as_deref().map(files::read).transpose()?;
        pipeline.next_stage = self.next_stage.as_deref().map(files::read).transpose()?;
        Ok(())
    }

    fn bindings(&self) -> Result<Bindings> {
        if let Some(file) = &self.binding_map {
            return read_map(file);
        }
        match (self.bindings, self.layout.as_deref()) {
            (None | Some(Scheme::Direct), None) => Ok(Bindings::Direct),
            (Some(Scheme::Naga), None) => Ok(Bindings::Naga),
            (Some(Scheme::Sdl), None) => Ok(Bindings::Sdl),
            (Some(Scheme::Godot), None) => Ok(Bindings::Godot),
            (None | Some(Scheme::Wgpu), file) => Ok(Bindings::Wgpu { layout: file.map(read_text).transpose()? }),
            (Some(_), Some(_)) => Err(Usage { cause: "`--layout` goes only with `--bindings wgpu`".into() }.into()),
        }
    }

    /// A guard's own name wins over `all`, and else off wins over on.
    fn guards(&self) -> Guards {
        let said =
            |guard| self.no_guard.contains(&guard).then_some(false).or(self.guard.contains(&guard).then_some(true));
        let switch = |guard| said(guard).or(said(Guard::All));
        let mut guards = Guards::default();
        guards.clamp_indices = switch(Guard::ClampIndices);
        guards.zero_workgroup_memory = switch(Guard::ZeroWorkgroupMemory);
        guards.bound_loops = switch(Guard::BoundLoops);
        guards.track_ray_queries = switch(Guard::TrackRayQueries);
        guards.limit_task_grids = switch(Guard::LimitTaskGrids);
        guards.clamp_mesh_indices = switch(Guard::ClampMeshIndices);
        guards.zero_variables = switch(Guard::ZeroVariables);
        guards.define_arithmetic = switch(Guard::DefineArithmetic);
        guards
    }
}

pub fn read_map(file: &Path) -> Result<Bindings> {
    read_text(file)?.parse().map(Bindings::Map).map_err(|error| Message::from(error).in_file(file))
}

/// UTF-8, or UTF-16 with a byte order mark. All the words of a layout or a map are ASCII, so the library refuses a
/// malformed byte wherever it matters.
fn read_text(file: &Path) -> Result<String> {
    let bytes = files::read(file)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    Ok(text.into_owned())
}
