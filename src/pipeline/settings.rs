//! Puts the sources in the order of their stages, and gives each the options that are for it.

use super::{Refusal, Source};
use crate::compile::detect_language;
use crate::container::is_container;
use crate::diagnostic::Result;
use crate::diagnostic::table::{NoPipeline, NotInPipeline, UnknownOverride};
use crate::options::{Bindings, Flip, Language, Options, PipelineOptions, WgpuLayout};
use crate::source_info::OverrideInfo;
use crate::target::{Profile, ShaderModel, Stage};
use crate::{Compiler, validate};

const ORDER: [Stage; 8] = {
    use Stage::*;
    [Vertex, Hull, Domain, Geometry, Amplification, Mesh, Pixel, Compute]
};

/// A source, and how it is compiled.
pub(super) struct Input<'a> {
    pub stage: Stage,
    pub name: &'a str,
    pub bytes: &'a [u8],
    /// DXIL counts as LLVM IR.
    pub language: Language,
    /// Whether the model may be raised until it suits.
    pub has_open_model: bool,
    pub options: Options,
}

impl Input<'_> {
    pub(super) fn has_locations(&self) -> bool {
        matches!(self.language, Language::Wgsl | Language::SpirV)
    }

    pub(super) fn is_hlsl(&self) -> bool {
        !self.has_locations() && self.language != Language::Llvm
    }

    pub(super) fn set_model(&mut self, model: ShaderModel) {
        self.options.profile = Some(Profile::Shader(self.stage, model));
    }
}

pub(super) fn inputs<'a>(
    compiler: &mut Compiler,
    sources: &[Source<'a>],
    options: &Options,
) -> Result<Vec<Input<'a>>, Refusal> {
    refuse_options_of_one_shader(options)?;
    let mut inputs: Vec<_> = sources.iter().map(|source| input(source, options)).collect();
    inputs.sort_by_key(|input| ORDER.iter().position(|&stage| stage == input.stage));
    check_stages(&inputs.iter().map(|input| input.stage).collect::<Vec<_>>())?;
    clear_foreign_options(&mut inputs);
    share_overrides(compiler, &mut inputs, options)?;
    if let Some(layout) = wgpu_layout(compiler, &inputs, options)? {
        for input in inputs.iter_mut().filter(|input| input.has_locations()) {
            input.options.bindings = Bindings::WgpuLayout(layout.clone());
        }
    }
    // Either stage of SPIR-V's tessellation may declare the modes of both.
    if let [_, hull, domain, ..] = &mut inputs[..]
        && hull.stage == Stage::Hull
        && [hull.language, domain.language] == [Language::SpirV; 2]
    {
        hull.options.pipeline.next_stage = Some(domain.bytes.to_vec());
        domain.options.pipeline.previous_stage = Some(hull.bytes.to_vec());
    }
    // Only the stage before the rasteriser mirrors the position.
    let last = inputs.iter().rposition(|input| input.stage != Stage::Pixel).unwrap_or(0);
    for Input { options, .. } in inputs[..last].iter_mut() {
        options.pipeline.flip_y = options.pipeline.flip_y.and(Some(Flip::Never));
        options.pipeline.flip_z = options.pipeline.flip_z.and(Some(Flip::Never));
    }
    Ok(inputs)
}

fn input<'a>(source: &Source<'a>, shared: &Options) -> Input<'a> {
    let &Source { stage, name, bytes, model, .. } = source;
    #[cfg(feature = "hlsl")]
    let by_name = name.to_ascii_lowercase().ends_with(".hlsl").then_some(Language::Hlsl);
    #[cfg(not(feature = "hlsl"))]
    let by_name = None;
    let said = source.language.or(shared.language).or(by_name).filter(|_| !is_container(bytes));
    let language = said.unwrap_or_else(|| detect_language(bytes));
    let options = Options {
        language: said.or((language != Language::Llvm).then_some(language)),
        profile: model.map(|model| Profile::Shader(stage, model)),
        entry: source.entry.map(str::to_owned),
        source_name: Some(name.to_owned()),
        inputs: source.inputs.clone(),
        outputs: source.outputs.clone(),
        stage_in_pipeline: Some(stage),
        ..shared.clone()
    };
    let mut input = Input { stage, name, bytes, language, has_open_model: model.is_none(), options };
    if input.is_hlsl() && input.has_open_model {
        input.set_model(stage.since());
    }
    input
}

fn refuse_options_of_one_shader(options: &Options) -> Result<()> {
    let given = [
        ("Options::profile", options.profile.is_some()),
        ("Options::triple", options.triple.is_some()),
        ("Options::entry", options.entry.is_some()),
        ("Options::source_name", options.source_name.is_some()),
        ("Options::debug_name", options.debug_name.is_some()),
        ("Options::inputs", options.inputs.is_some()),
        ("Options::outputs", options.outputs.is_some()),
        ("Options::exports", !options.exports.is_empty()),
        ("--fragment-entry", options.fragment_entry.is_some()),
        ("--previous-stage", options.pipeline.previous_stage.is_some()),
        ("--next-stage", options.pipeline.next_stage.is_some()),
    ];
    let first = given.into_iter().find(|&(_, is_given)| is_given);
    first.map_or(Ok(()), |(option, _)| Err(NotInPipeline { option }.into()))
}

fn check_stages(stages: &[Stage]) -> Result<()> {
    use Stage::*;
    let misfit = stages.windows(2).find(|pair| !validate::follows(pair[0], pair[1]));
    let cause = match (stages.first(), misfit, stages.last()) {
        (None, ..) => "there are none".to_owned(),
        (Some(first), ..) if !matches!(first, Vertex | Amplification | Mesh | Compute) => {
            format!("none can start with a {first} shader")
        }
        (_, Some(pair), _) => format!("the {} stage cannot follow the {} stage", pair[1], pair[0]),
        (.., Some(Hull)) => "a hull shader needs a domain shader".to_owned(),
        (.., Some(Amplification)) => "an amplification shader needs a mesh shader".to_owned(),
        _ => return Ok(()),
    };
    Err(NoPipeline { cause }.into())
}

/// Takes from each input the options that only others take. One that none takes stays, so that compiling refuses it.
fn clear_foreign_options(inputs: &mut [Input]) {
    let has_locations = inputs.iter().any(Input::has_locations);
    let has_spirv = inputs.iter().any(|input| input.language == Language::SpirV);
    #[cfg(feature = "hlsl")]
    if inputs.iter().any(Input::is_hlsl) {
        inputs.iter_mut().filter(|input| !input.is_hlsl()).for_each(|input| input.options.hlsl = Default::default());
    }
    for input in inputs {
        let takes_map = is_container(input.bytes) && matches!(input.options.bindings, Bindings::Map(_));
        let is_other = !input.has_locations();
        let options = &mut input.options;
        if has_locations && is_other {
            if !takes_map {
                options.bindings = Bindings::Direct;
            }
            options.overrides.clear();
            options.multisampled = false;
            options.pipeline = Default::default();
            options.guards = Default::default();
        } else if has_spirv && input.language == Language::Wgsl {
            options.pipeline = PipelineOptions {
                base_group: false,
                read_only_images: false,
                sample_shading: false,
                patch_vertices: None,
                ..options.pipeline.clone()
            };
        }
    }
}

/// Leaves each input the overrides that it has, and refuses one that none has.
fn share_overrides(compiler: &mut Compiler, inputs: &mut [Input], options: &Options) -> Result<()> {
    if options.overrides.is_empty() || inputs.iter().all(|input| input.bytes == inputs[0].bytes) {
        return Ok(());
    }
    let has = |known: &[OverrideInfo], key: &str| {
        known.iter().any(|it| it.name.as_deref() == Some(key) || it.id.is_some_and(|id| id.to_string() == key))
    };
    let mut all = Vec::new();
    for input in inputs.iter_mut().filter(|input| input.has_locations()) {
        let own = compiler.inspect(input.bytes, &input.options).map_err(|error| error.in_input(input.name))?.overrides;
        input.options.overrides.retain(|(key, _)| has(&own, key));
        all.extend(own);
    }
    let Some((name, _)) = options.overrides.iter().find(|(key, _)| !has(&all, key)) else { return Ok(()) };
    let known: Vec<_> = all.into_iter().filter_map(|it| it.name.or(it.id.map(|id| id.to_string()))).collect();
    let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
    Err(UnknownOverride { name: name.clone(), known }.into())
}

/// The one layout for wgpu's conventions: that of the text, or else the bindings of all inputs. Their registers reach the
/// code, so they must be known before any stage is built.
fn wgpu_layout(compiler: &mut Compiler, inputs: &[Input], options: &Options) -> Result<Option<WgpuLayout>> {
    let Bindings::Wgpu { layout } = &options.bindings else { return Ok(None) };
    if let Some(text) = layout {
        return text.parse().map(Some);
    }
    let mut layout = WgpuLayout::default();
    for input in inputs {
        let added = compiler.add_to_wgpu_layout(input.bytes, &input.options, &mut layout);
        added.map_err(|error| error.in_input(input.name))?;
    }
    Ok(Some(layout))
}
