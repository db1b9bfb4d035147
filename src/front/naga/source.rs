//! A WGSL or SPIR-V file with the caller's options applied: the entry point, the overrides and the registers.

use std::collections::BTreeMap;
use std::sync::Arc;

use naga::back::{TaskDispatchLimits, hlsl};
use naga::{Binding, BuiltIn, ResourceBinding};

use super::layout::{LayoutFile, check_room_for_arrays};
use super::read::Validated;
use super::{DynamicSizes, Job, Linking, declared_locations, find_entry, origin_of, translate, unsupported};
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::options::{Bindings, Options};
use crate::target::Profile;

/// Where immediates and the special constants lie when no pipeline layout places them.
const CONSTANTS_SPACE: u8 = 254;

/// What Direct3D 12 itself allows.
const TASK_LIMITS: TaskDispatchLimits =
    TaskDispatchLimits { max_mesh_workgroups_per_dim: 65535, max_mesh_workgroups_total: 1 << 22 };

pub(crate) struct Source {
    shader: Arc<Validated>,
    entry: usize,
    conventions: hlsl::Options,
    dynamic_sizes: BTreeMap<ResourceBinding, u32>,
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
        let mut conventions = hlsl::Options { task_dispatch_limits: Some(TASK_LIMITS), ..Default::default() };
        let mut dynamic_sizes = BTreeMap::new();
        if let Bindings::Wgpu { layout } = &options.bindings {
            let layout = checked_layout(&shader, entry, layout.as_deref())?;
            layout.assign(&mut conventions);
            dynamic_sizes = layout.sizes;
        } else {
            check_room_for_arrays(module, &shader.info, entry)?;
            place_constants(&shader, entry, &options.bindings, &mut conventions);
        }
        let (shader, entry) = shader.specialised(entry, &options.overrides)?;
        Ok(Self { shader, entry, conventions, dynamic_sizes, kept_locations })
    }

    pub(crate) fn job(&self, options: &Options) -> Job<'_> {
        Job {
            module: &self.shader.module,
            info: &self.shader.info,
            entry: self.entry,
            conventions: &self.conventions,
            direct_samplers: options.bindings == Bindings::Direct,
            dynamic_sizes: DynamicSizes::Listed(&self.dynamic_sizes),
            multisampled: options.multisampled,
            linking: match options.bindings {
                Bindings::Direct => Linking::ByLocation,
                Bindings::Naga => Linking::AsNaga,
                Bindings::Wgpu { .. } => Linking::Packed,
            },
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

/// The layout in `text`, or else the module's own, once it is known to suit the entry point.
fn checked_layout(shader: &Validated, entry: usize, text: Option<&str>) -> Result<LayoutFile> {
    let module = &shader.module;
    let layout = text.map_or_else(|| LayoutFile::of_module(module), LayoutFile::parse)?;
    let uses = shader.info.get_entry_point(entry);
    for (handle, variable) in module.global_variables.iter().filter(|&(handle, _)| !uses[handle].is_empty()) {
        let origin = origin_of(module.global_variables.get_span(handle));
        layout.check(module, variable).map_err(|error| error.or_at(origin))?;
    }
    Ok(layout)
}

/// Gives registers to the constants that have no binding, when no layout does.
fn place_constants(shader: &Validated, entry: usize, bindings: &Bindings, conventions: &mut hlsl::Options) {
    // WGSL's indices include the draw's first vertex and instance. From SPIR-V, and in naga's HLSL, they count from 0.
    let has_first_indices = shader.is_text && *bindings == Bindings::Direct;
    let needs_constants = |binding: &Binding| match binding {
        Binding::BuiltIn(BuiltIn::NumWorkGroups) => true,
        Binding::BuiltIn(BuiltIn::VertexIndex | BuiltIn::InstanceIndex) => has_first_indices,
        _ => false,
    };
    let mut inputs = translate::input_bindings(&shader.module, &shader.module.entry_points[entry]);
    let constants = |register| hlsl::BindTarget { space: CONSTANTS_SPACE, register, ..Default::default() };
    conventions.immediates_target = Some(constants(0));
    conventions.special_constants_binding = inputs.any(needs_constants).then(|| constants(1));
}
