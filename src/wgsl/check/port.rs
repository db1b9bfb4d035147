//! The attributes of an input or an output, and the rules on them that hold whatever the stage.

use hashbrown::HashMap;
use naga::{Binding, BuiltIn, ConservativeDepth, Interpolation, Sampling};

use super::Context;
use super::attribute::{self, Attribute, Attributes, Name};
use crate::diagnostic::{Result, Span};
use crate::wgsl::builtin::{BuiltInValue, Extension, Holds, Port};
use crate::wgsl::text::Kind;
use crate::wgsl::types::{Count, Member, Scalar, Type, TypeId};

const MOST_DISTANCES: u32 = 8;

const INTERPOLATIONS: &[(&str, Interpolation)] = &[
    ("perspective", Interpolation::Perspective),
    ("linear", Interpolation::Linear),
    ("flat", Interpolation::Flat),
    ("per_vertex", Interpolation::PerVertex),
];
const SMOOTH_SAMPLINGS: &[(&str, Sampling)] =
    &[("center", Sampling::Center), ("centroid", Sampling::Centroid), ("sample", Sampling::Sample)];
const FLAT_SAMPLINGS: &[(&str, Sampling)] = &[("first", Sampling::First), ("either", Sampling::Either)];
const DEPTH_MODES: &[(&str, ConservativeDepth)] =
    &[("less", ConservativeDepth::LessEqual), ("greater", ConservativeDepth::GreaterEqual)];

/// Takes the attributes that make something of type `ty`, which is written at `span`, an input or an output.
pub(super) fn take(cx: &mut Context, attributes: &mut Attributes, ty: TypeId, span: Span) -> Result<Option<Port>> {
    if attributes.is_empty() {
        return Ok(None);
    }
    let port = match attributes.take(Name::Builtin) {
        Some(attribute) => Some(built_in(cx, attribute, attributes, ty, span)?),
        None => attributes.take(Name::Location).map(|it| location(cx, it, attributes, ty, span)).transpose()?,
    };
    let needs = [
        (Name::Location, "cannot stand beside `@builtin`"),
        (Name::Invariant, "needs `@builtin(position)`"),
        (Name::Interpolate, "needs `@location`"),
        (Name::BlendSrc, "needs `@location`"),
        (Name::PerPrimitive, "needs `@location`"),
    ];
    match needs.iter().find_map(|&(name, why)| Some((attributes.take(name)?, why))) {
        Some((stray, why)) => Err(fault!(WgslAttribute, stray.span, "`@{}` {why}", stray.name)),
        None => Ok(port),
    }
}

fn built_in(cx: &mut Context, attribute: Attribute, others: &mut Attributes, ty: TypeId, span: Span) -> Result<Port> {
    let (value, depth) = attribute.read(cx, |cx| {
        let word = cx.tokens.expect(Kind::Name)?.span;
        let name = cx.tokens.text(word);
        let value = BuiltInValue::named(name);
        let value = value.ok_or_else(|| fault!(WgslAttribute, word, "WGSL has no built-in value `{name}`"))?;
        value.extension.map_or(Ok(()), |extension| cx.extensions.require(extension, word))?;
        let has_mode = value.built_in == BuiltIn::FragDepth && attribute::has_more(cx);
        Ok((value, has_mode.then(|| attribute::word(cx, DEPTH_MODES)).transpose()?))
    })?;
    let wanted = match (value.holds, cx.types.get(ty)) {
        (Holds::Exactly(wanted), _) => (ty != wanted).then(|| format!("`{}`", cx.types.name(wanted))),
        (Holds::LinearIndex, _) => (ty != TypeId::U32).then(|| "`u32`".to_owned()),
        (Holds::Distances, Type::Array { element: TypeId::F32, count: Count::Fixed(..=MOST_DISTANCES) }) => None,
        (Holds::Distances, _) => Some(format!("an array of up to {MOST_DISTANCES} `f32`")),
        (Holds::Structs, Type::Array { element, .. }) if cx.types.as_struct(element).is_some() => None,
        (Holds::Structs, _) => Some("an array of structs".to_owned()),
    };
    if let Some(wanted) = wanted {
        let error = fault!(WgslType, span, "`{}` is {wanted}, not `{}`", value.name, cx.types.name(ty));
        return Err(error.with_label(attribute.span, "the built-in value is named here"));
    }
    let built_in = match value.built_in {
        BuiltIn::Position { .. } => BuiltIn::Position { invariant: others.take(Name::Invariant).is_some() },
        other => other,
    };
    Ok(Port { binding: Binding::BuiltIn(built_in), built_in: Some(value), depth, span: attribute.span })
}

fn location(cx: &mut Context, attribute: Attribute, others: &mut Attributes, ty: TypeId, span: Span) -> Result<Port> {
    let location = attribute.number(cx)?;
    let given = others.take(Name::Interpolate).map(|it| it.read(cx, interpolation)).transpose()?;
    let numbers = match (given, cx.types.get(ty)) {
        (Some((Interpolation::PerVertex, _)), Type::Array { element, count: Count::Fixed(3) }) => element.lanes(),
        (Some((Interpolation::PerVertex, _)), _) => {
            return Err(fault!(WgslType, span, "`per_vertex` needs an array of 3, not `{}`", cx.types.name(ty)));
        }
        _ => ty.lanes(),
    };
    let Some(numbers) = numbers.filter(|numbers| numbers.scalar != Scalar::Bool) else {
        return Err(fault!(
            WgslType,
            span,
            "a location holds a number or a vector of them, not `{}`",
            cx.types.name(ty)
        ));
    };
    let default = numbers.scalar.is_float().then_some((Interpolation::Perspective, Some(Sampling::Center)));
    let (interpolation, sampling) = given.or(default).unzip();
    let blend_src = others.take(Name::BlendSrc).map(|it| it.number(cx)).transpose()?;
    let per_primitive = others.take(Name::PerPrimitive).is_some();
    let binding = Binding::Location { location, interpolation, sampling: sampling.flatten(), blend_src, per_primitive };
    Ok(Port { binding, built_in: None, depth: None, span: attribute.span })
}

fn interpolation(cx: &mut Context) -> Result<(Interpolation, Option<Sampling>)> {
    let span = cx.tokens.token().span;
    let kind = attribute::word(cx, INTERPOLATIONS)?;
    let samplings = match kind {
        Interpolation::PerVertex => return cx.extensions.require(Extension::PerVertex, span).map(|()| (kind, None)),
        Interpolation::Flat => FLAT_SAMPLINGS,
        _ => SMOOTH_SAMPLINGS,
    };
    Ok((kind, attribute::has_more(cx).then(|| attribute::word(cx, samplings)).transpose()?))
}

impl Port {
    pub(super) fn blend_source(&self) -> Option<u32> {
        if let Binding::Location { blend_src, .. } = self.binding { blend_src } else { None }
    }
}

/// Refuses two ports that are the same built-in value, or have the same location.
pub(super) fn check_distinct<'p>(cx: &Context, ports: impl Iterator<Item = &'p Port>) -> Result<()> {
    let mut seen = HashMap::new();
    for port in ports {
        let key = match port.binding {
            Binding::Location { location, blend_src, .. } => (None, location, blend_src),
            // Direct3D has one input for both kinds.
            Binding::BuiltIn(BuiltIn::Barycentric { .. }) => (Some("barycentric"), 0, None),
            Binding::BuiltIn(_) => (port.built_in.map(|value| value.name), 0, None),
        };
        if let Some(earlier) = seen.insert(key, port.span) {
            let error = fault!(WgslInterface, port.span, "`{}` is used twice", cx.tokens.text(port.span));
            return Err(error.with_label(earlier, "the first is here"));
        }
    }
    Ok(())
}

/// The locations of one struct differ, unless it has just the two sources of blending.
pub(super) fn check_locations(cx: &Context, members: &[Member]) -> Result<()> {
    let located = members.iter().filter_map(|member| Some((member.port.as_ref()?, member.ty)));
    let located = located.filter(|(port, _)| port.built_in.is_none());
    check_distinct(cx, located.clone().map(|(port, _)| port))?;
    let Some((blended, ty)) = located.clone().find(|(port, _)| port.blend_source().is_some()) else { return Ok(()) };
    let is_source = |(port, own): (&Port, TypeId)| {
        own == ty && matches!(port.binding, Binding::Location { location: 0, blend_src: Some(0 | 1), .. })
    };
    if located.clone().count() == 2 && located.clone().all(is_source) {
        return Ok(());
    }
    let rule = "two members of one type at location 0, with `@blend_src(0)` and `@blend_src(1)`, and no other location";
    Err(fault!(WgslInterface, blended.span, "dual-source blending needs {rule}"))
}
