//! The attributes that make a function an entry point.

use naga::{AddressSpace, ConservativeDepth, EarlyDepthTest, GlobalVariable, Handle, ShaderStage};
use smallvec::SmallVec;

use super::attribute::{self, Attribute, Attributes, Name};
use super::known::{self, Phase};
use super::names::{self, Meaning};
use super::{Context, Global, expression, interface};
use crate::diagnostic::{Result, Span};
use crate::dxil::limits::is_wave_size;
use crate::wgsl::text::Kind;
use crate::wgsl::types::{TypeId, space_name};

pub(super) struct EntryPoint {
    /// Its function is still empty.
    pub lowered: naga::EntryPoint,
    pub subgroup_size: Option<u32>,
}

const STAGES: &[(Name, ShaderStage)] = &[
    (Name::Vertex, ShaderStage::Vertex),
    (Name::Fragment, ShaderStage::Fragment),
    (Name::Compute, ShaderStage::Compute),
    (Name::Task, ShaderStage::Task),
    (Name::Mesh, ShaderStage::Mesh),
    (Name::RayGeneration, ShaderStage::RayGeneration),
    (Name::AnyHit, ShaderStage::AnyHit),
    (Name::ClosestHit, ShaderStage::ClosestHit),
    (Name::Miss, ShaderStage::Miss),
];

const DEPTH_TESTS: &[(&str, EarlyDepthTest)] = &[
    ("force", EarlyDepthTest::Force),
    ("greater_equal", EarlyDepthTest::Allow { conservative: ConservativeDepth::GreaterEqual }),
    ("less_equal", EarlyDepthTest::Allow { conservative: ConservativeDepth::LessEqual }),
    ("unchanged", EarlyDepthTest::Allow { conservative: ConservativeDepth::Unchanged }),
];

/// The stage as its attribute spells it.
pub(super) fn stage_name(stage: ShaderStage) -> &'static str {
    STAGES.iter().find(|&&(_, known)| known == stage).map_or("", |(name, _)| name.name())
}

/// Takes the attribute of a stage and those that go with it, if there is one.
pub(super) fn take(cx: &mut Context, attributes: &mut Attributes, name: Span) -> Result<Option<EntryPoint>> {
    let Some((written, stage)) = STAGES.iter().find_map(|&(name, stage)| Some((attributes.take(name)?, stage))) else {
        return Ok(None);
    };
    let lacking = |what| fault!(WgslAttribute, written.span, "a {} shader needs `@{what}`", written.name);
    let mut lowered = naga::EntryPoint {
        name: cx.tokens.text(name).to_owned(),
        stage,
        early_depth_test: None,
        workgroup_size: [0; 3],
        workgroup_size_overrides: None,
        function: naga::Function::default(),
        mesh_info: None,
        task_payload: None,
        incoming_ray_payload: None,
    };
    if stage.compute_like() {
        let attribute = attributes.take(Name::WorkgroupSize).ok_or_else(|| lacking(Name::WorkgroupSize))?;
        lowered.workgroup_size = workgroup_size(cx, attribute)?;
    }
    let mut subgroup_size = None;
    let mut variable_of =
        |cx: &mut Context, name, space| attributes.take(name).map(|it| variable(cx, it, space)).transpose();
    match stage {
        ShaderStage::Vertex | ShaderStage::RayGeneration => {}
        ShaderStage::Fragment => {
            let attribute = attributes.take(Name::EarlyDepthTest);
            lowered.early_depth_test =
                attribute.map(|it| it.read(cx, |cx| attribute::word(cx, DEPTH_TESTS))).transpose()?;
        }
        ShaderStage::Compute => {
            let attribute = attributes.take(Name::SubgroupSize);
            subgroup_size =
                attribute.map(|it| self::subgroup_size(cx, it, lowered.workgroup_size[0])).transpose()?.flatten();
        }
        ShaderStage::Task => {
            let (payload, _) =
                variable_of(cx, Name::Payload, AddressSpace::TaskPayload)?.ok_or_else(|| lacking(Name::Payload))?;
            lowered.task_payload = Some(payload);
        }
        ShaderStage::Mesh => {
            lowered.task_payload =
                variable_of(cx, Name::Payload, AddressSpace::TaskPayload)?.map(|(payload, _)| payload);
            let (output, ty) = variable(cx, written, AddressSpace::WorkGroup)?;
            lowered.mesh_info = Some(interface::mesh(cx, output, ty, written.span)?);
        }
        ShaderStage::AnyHit | ShaderStage::ClosestHit | ShaderStage::Miss => {
            let payload = variable_of(cx, Name::IncomingPayload, AddressSpace::IncomingRayPayload)?;
            lowered.incoming_ray_payload = payload.map(|(payload, _)| payload);
        }
    }
    Ok(Some(EntryPoint { lowered, subgroup_size }))
}

/// An override without a value leaves a side at 1. The entry point is then not compiled.
fn workgroup_size(cx: &mut Context, attribute: Attribute) -> Result<[u32; 3]> {
    let mut sides = SmallVec::<[_; 3]>::new();
    attribute.read(cx, |cx| {
        while sides.is_empty() || sides.len() < 3 && attribute::has_more(cx) {
            sides.push(expression::loaded(cx)?);
        }
        Ok(())
    })?;
    let mut size = [1; 3];
    for (side, size) in sides.into_iter().zip(&mut size) {
        let side = attribute::integer(cx, side, Phase::Override)?;
        known::check_integers(cx, side, |threads| {
            (threads < 1).then(|| format!("a workgroup cannot be {threads} wide"))
        })?;
        *size = cx.constants.integer(side).map_or(1, |threads| threads as u32);
    }
    Ok(size)
}

fn subgroup_size(cx: &mut Context, attribute: Attribute, width: u32) -> Result<Option<u32>> {
    let argument = attribute.read(cx, expression::loaded)?;
    let size = attribute::integer(cx, argument, Phase::Override)?;
    let is_power = |lanes: i128| lanes > 0 && lanes.count_ones() == 1;
    known::check_integers(cx, size, |lanes| (!is_power(lanes)).then(|| format!("{lanes} is not a power of two")))?;
    let lanes = cx.constants.integer(size).map(|lanes| lanes as u32);
    if lanes.is_some_and(|lanes| !is_wave_size(lanes) || !width.is_multiple_of(lanes)) {
        cx.refuse_if_reached(
            "a subgroup size that is not from 4 to 128, or does not divide the workgroup's width",
            size.span,
        );
    }
    Ok(lanes)
}

/// The variable that is the attribute's argument, and its type.
fn variable(cx: &mut Context, attribute: Attribute, wanted: AddressSpace) -> Result<(Handle<GlobalVariable>, TypeId)> {
    let name = attribute.read(cx, |cx| cx.tokens.expect(Kind::Name))?;
    if let Meaning::Global(declaration) = cx.names.meaning(name)
        && let Global::Variable { handle, ty, space, .. } = cx.global(declaration, name.span)
        && space == wanted
    {
        return Ok((handle, ty));
    }
    Err(names::misused(cx, name, &format!("a `var<{}>`", space_name(wanted))))
}
