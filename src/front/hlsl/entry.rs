//! The entry point: its target and attributes, and the code around its body.

use super::place::{Owner, Place};
use super::signature::{Interface, Port};
use super::{Source, Walk, malformed, origin_of};
use crate::container::RootSignature;
use crate::diagnostic::Result;
use crate::diagnostic::table::*;
use crate::dxil::{Denormals, Entry, NodeLaunch, SignatureKind, Stages, WaveSize};
use crate::front::Translation;
use crate::hlsl::DenormalMode;
use crate::hlsl::tree::{Attribute, Direction, EntryAttribute, TypeId};
use crate::options::Options;
use crate::shader::{Header, Home, Value, expand};
use crate::target::{Profile, RootSignatureVersion, Stage, Target};

pub(crate) fn target(options: &Options) -> Result<Target> {
    let Some(Profile::Shader(stage, model)) = options.profile else { return Err(NoHlslProfile {}.into()) };
    let target = match stage {
        Stage::Library => Target::library(model, options.validator_version)?,
        _ => Target::new(stage, model, options.validator_version)?,
    };
    if options.hlsl.payload_qualifiers == Some(true) {
        target.require_model(6, "`-enable-payload-qualifiers`")?;
    }
    if options.hlsl.enable_16bit_types {
        target.require_model(2, "`-enable-16bit-types`")?;
    }
    Ok(target)
}

/// The entry point that was added last.
pub(super) fn last(translation: &mut Translation) -> Result<&mut Entry> {
    translation.program.entries.last_mut().ok_or_else(|| malformed("a shader without an entry point"))
}

/// Completes the header of the function that was added last, and its entry point, with what its attributes say.
pub(super) fn describe(source: Source, mut header: Header, translation: &mut Translation) -> Result<Header> {
    let function = &source.tree[source.entry];
    let is_library = translation.program.is_library();
    let target = Target { stage: header.stage, ..translation.program.target };
    header.floats.denormals = source.options.hlsl.denormals.map(|mode| match mode {
        DenormalMode::Any => Denormals::Any,
        DenormalMode::Preserve => Denormals::Preserve,
        DenormalMode::Flush => Denormals::Flush,
    });
    if header.floats.denormals.is_some() {
        target.require_model(2, "`-denorm`")?;
    }
    if header.stage == Stage::Library {
        return Ok(header);
    }
    source.tree.types.refuse_long_vectors(function.result, "an entry point's result", function.at)?;
    for parameter in function.parameters.iter().map(|id| &source.tree[id]) {
        source.tree.types.refuse_long_vectors(parameter.ty, "an entry point's parameter", parameter.at)?;
    }
    let entry = last(translation)?;
    super::stage::describe(function, entry)?;
    if target.stage == Stage::Node {
        super::node::describe(source, entry)?;
    }
    let has_groups = Stages::GROUPS.has(target.stage);
    if entry.node.launch == NodeLaunch::Thread {
        (entry.threads, header.threads) = ([1; 3], [1; 3]);
    }
    let mut root_signature = None;
    for Attribute { meaning, at } in &function.attributes {
        let misplaced =
            |name: &str| Err(BadAttribute { name: name.to_owned(), cause: "does not fit this stage" }.at(*at));
        match (meaning, target.stage) {
            (&EntryAttribute::Threads(threads), _) if has_groups => {
                (entry.threads, header.threads) = (threads, threads)
            }
            (EntryAttribute::Threads(_), _) => return misplaced("numthreads"),
            (EntryAttribute::WaveSize(sizes), Stage::Compute | Stage::Node) => {
                entry.wave_size = Some(wave_size(sizes, target).map_err(|error| error.or_at(*at))?);
            }
            (EntryAttribute::WaveSize(_), _) => return misplaced("WaveSize"),
            (EntryAttribute::EarlyDepthStencil, Stage::Pixel) => entry.early_depth_stencil = true,
            (EntryAttribute::EarlyDepthStencil, _) => return misplaced("earlydepthstencil"),
            (EntryAttribute::ClipPlanes(_), Stage::Vertex) => {}
            (EntryAttribute::ClipPlanes(_), _) => return misplaced("clipplanes"),
            (EntryAttribute::Stage(stage), _) if stage != target.stage.name() => return misplaced("shader"),
            (EntryAttribute::Node { attribute, parameter: None }, stage) if stage != Stage::Node => {
                return misplaced(attribute.name());
            }
            (
                EntryAttribute::NoInline
                | EntryAttribute::Stage(_)
                | EntryAttribute::Staged(_)
                | EntryAttribute::Node { .. },
                _,
            ) => {}
            (EntryAttribute::RootSignature(text), _) => root_signature = Some((text.as_str(), *at)),
            (EntryAttribute::WaveOpsIncludeHelperLanes, _) => header.waves_include_helpers = target.has_model(7),
        }
    }
    if has_groups
        && entry.node.launch != NodeLaunch::Thread
        && !function.attributes.iter().any(|attribute| matches!(attribute.meaning, EntryAttribute::Threads(_)))
    {
        return Err(BadAttribute {
            name: "numthreads".to_owned(),
            cause: "must stand before an entry point of this stage",
        }
        .at(function.at));
    }
    if let Some((text, at)) = source.root_signature.filter(|_| !is_library).or(root_signature) {
        let version = source.options.hlsl.root_signature_version.unwrap_or(RootSignatureVersion::V1_1);
        let parsed = RootSignature::parse(text, version).and_then(|parsed| parsed.check().map(|_| parsed));
        let parsed = parsed.map_err(|error| error.or_at(at))?;
        if parsed.is_local() {
            return Err(BadAttribute {
                name: "RootSignature".to_owned(),
                cause: "of an entry point cannot be a local one",
            }
            .at(at));
        }
        match is_library {
            true => parsed.write(&mut entry.root_signature),
            false => translation.root_signature = Some(parsed),
        }
    }
    Ok(header)
}

fn wave_size(sizes: &[u32], target: Target) -> Result<WaveSize> {
    target.require_model(if sizes.len() == 1 { 6 } else { 8 }, "this wave size")?;
    Ok(match *sizes {
        [min, max, ref preferred @ ..] if min != max => {
            WaveSize { min, max, preferred: preferred.first().copied().unwrap_or(0) }
        }
        _ => WaveSize { min: sizes[0], ..WaveSize::default() },
    })
}

impl Walk<'_, '_> {
    /// Reads the inputs, runs the entry function and writes the outputs. It adds to the signatures of `entry`, unpacked.
    pub(super) fn entry_point(&mut self, entry: &mut Entry, gives_patch_constants: bool) -> Result<()> {
        let function = &self.tree[self.source.entry];
        let mut interface =
            Interface::new(self.source, Target { stage: self.b.function().header.stage, ..self.b.shader.target });
        interface.signatures = std::mem::take(&mut entry.signatures);
        interface.gives_patch_constants = gives_patch_constants;
        let result_ports = match function.result {
            TypeId::VOID => Vec::new(),
            ty => interface.add(SignatureKind::Output, ty, function.into())?,
        };
        if self.b.shader.reserves_unused {
            self.declare_bound_globals()?;
        }
        self.initialise_statics()?;
        let mut outputs = Vec::new();
        for id in function.parameters.iter() {
            let parameter = &self.tree[id];
            self.b.origin = origin_of(parameter.at);
            if let Some(place) = self.stage_parameter(id, &mut interface, entry)? {
                self.variables[id] = Some(place);
                continue;
            }
            self.leaves(parameter.ty)?;
            let place = if parameter.modifiers.direction() == Direction::Out {
                Place::Memory(self.allocate(parameter.ty, Home::Local, Owner::Function)?)
            } else {
                let ports = interface.add(SignatureKind::Input, parameter.ty, parameter.into())?;
                let input = self.input(parameter.ty, &ports)?;
                self.copy_in(input, id, parameter.ty)?
            };
            if parameter.modifiers.direction() != Direction::In {
                outputs.push((
                    place.clone(),
                    parameter.ty,
                    interface.add(SignatureKind::Output, parameter.ty, parameter.into())?,
                ));
            }
            self.variables[id] = Some(place);
        }
        self.b.origin = origin_of(function.at);
        let result = self.inline(self.source.entry)?;
        self.b.origin = origin_of(function.at);
        let mut written: Vec<_> = result_ports.into_iter().zip(result).collect();
        for (place, ty, ports) in outputs {
            written.extend(ports.into_iter().zip(self.load(&place, ty)?));
        }
        self.clip_against_planes(&mut interface, &mut written)?;
        written.into_iter().for_each(|(port, value)| port.write(&mut self.b, value));
        self.b.ret(&[]);
        entry.signatures = interface.signatures;
        if entry.stage == Stage::Node { self.check_node(entry) } else { Ok(()) }
    }

    /// `[clipplanes]` adds a clip distance for each plane.
    fn clip_against_planes(&mut self, interface: &mut Interface, written: &mut Vec<(Port, Value)>) -> Result<()> {
        for Attribute { meaning, at } in &self.tree[self.source.entry].attributes {
            let EntryAttribute::ClipPlanes(planes) = meaning else { continue };
            let position: Vec<_> =
                written.iter().filter(|(port, _)| interface.is_position(port)).map(|&(_, value)| value).collect();
            for (index, &plane) in (0..).zip(planes) {
                let plane = self.value(plane)?;
                if position.len() != 4
                    || !plane.iter().map(|&x| self.b.ty(x)).eq(position.iter().map(|&x| self.b.ty(x)))
                {
                    return Err(BadAttribute {
                        name: "clipplanes".to_owned(),
                        cause: "takes a `float4` for each plane, and needs `SV_Position`",
                    }
                    .at(*at));
                }
                written.push((interface.add_clip_distance(index), expand::dot(&mut self.b, &position, &plane)));
            }
        }
        Ok(())
    }
}
