//! The declarations at module scope, but for functions.

use hashbrown::HashMap;
use naga::{AddressSpace, GlobalVariable, MemoryDecorations, ResourceBinding};

use super::attribute::{Attributes, Name};
use super::declaration::{self, Declared};
use super::known::{self, Data, Known, Phase};
use super::value::{Form, Value};
use super::{Context, Global, port, type_name};
use crate::diagnostic::table::UnknownOverride;
use crate::diagnostic::{Result, Span};
use crate::source_info::OverrideInfo;
use crate::wgsl::builtin::{Extension, Stages};
use crate::wgsl::text::Kind;
use crate::wgsl::types::{Count, Member, Scalar, Struct, Traits, Type, TypeId, space_name};
use crate::wgsl::{constant, naga_span};

/// The values that the caller gives to overrides.
pub(super) struct GivenValues<'a> {
    all: &'a [(String, f64)],
    /// For each name or id that no override has had yet, the position of its last value.
    unclaimed: HashMap<&'a str, usize>,
    names: Vec<&'a str>,
    ids: HashMap<u32, Span>,
}

impl<'a> GivenValues<'a> {
    pub fn new(all: &'a [(String, f64)]) -> Self {
        let unclaimed = all.iter().enumerate().map(|(position, (key, _))| (key.as_str(), position)).collect();
        Self { all, unclaimed, names: Vec::new(), ids: HashMap::new() }
    }

    /// Of several values, the last counts.
    fn claim(&mut self, name: &'a str, id: Option<u32>) -> Option<f64> {
        self.names.push(name);
        let by_id = id.and_then(|id| self.unclaimed.remove(itoa::Buffer::new().format(id)));
        self.unclaimed.remove(name).max(by_id).map(|position| self.all[position].1)
    }

    pub fn finish(self) -> Result<()> {
        let Some(&position) = self.unclaimed.values().min() else { return Ok(()) };
        let known = if self.names.is_empty() { "none".to_owned() } else { self.names.join(", ") };
        Err(UnknownOverride { name: self.all[position].0.clone(), known }.into())
    }
}

pub(super) fn declaration<'t>(cx: &mut Context<'t>, given: &mut GivenValues<'t>) -> Result<Global> {
    let mut attributes = Attributes::skim(cx)?;
    let keyword = cx.tokens.advance().kind;
    let global = match keyword {
        Kind::Const => Global::Value(declaration::named_value(cx, keyword)?.1),
        Kind::Override => Global::Value(overridable(cx, &mut attributes, given)?),
        Kind::Var => variable(cx, &mut attributes)?,
        Kind::Struct => Global::Type(structure(cx)?),
        Kind::Alias => {
            cx.tokens.advance();
            cx.tokens.expect(Kind::Equals)?;
            Global::Type(type_name::parse(cx)?)
        }
        _ => declaration::assertion(cx).map(|()| Global::Unchecked)?,
    };
    if keyword != Kind::Struct {
        cx.tokens.expect(Kind::Semicolon)?;
    }
    attributes.finish("this declaration").map(|()| global)
}

fn overridable<'t>(cx: &mut Context<'t>, attributes: &mut Attributes, given: &mut GivenValues<'t>) -> Result<Value> {
    let id =
        attributes.take(Name::Id).map(|attribute| attribute.number(cx).map(|id| (id, attribute.span))).transpose()?;
    if let Some((id, span)) = id {
        if id > u16::MAX.into() {
            return Err(fault!(WgslAttribute, span, "an override's id is at most {}", u16::MAX));
        }
        if let Some(earlier) = given.ids.insert(id, span) {
            return Err(
                fault!(WgslAttribute, span, "two overrides have the id {id}").with_label(earlier, "the first is here")
            );
        }
    }
    let text = cx.tokens.text(cx.tokens.token().span);
    let chosen = given.claim(text, id.map(|(id, _)| id));
    // A given value takes the place of the initializer, which is then neither evaluated nor does it need other overrides.
    let needed = cx.usage().uses.len();
    cx.skipped = chosen.map(|_| Phase::Override);
    let Declared { name, ty, type_span, initializer } = declaration::parse(cx, Kind::Override)?;
    cx.skipped = None;
    let not_scalar = || fault!(WgslType, type_span, "an override is a scalar, not `{}`", cx.types.name(ty));
    let scalar = ty.scalar().ok_or_else(not_scalar)?;
    let default = initializer.map(|it| it.require_known(Phase::Override, "the value of an override")).transpose()?;
    if chosen.is_some() {
        cx.usage().uses.truncate(needed);
    }
    let data = match (chosen.map(|value| constant::given(scalar, value)), default) {
        (Some(Ok(bits)), _) => cx.constants.keep(&[bits]),
        (Some(Err(reason)), _) => known::fail(cx, Phase::Override, name.span, reason)?,
        (None, Some(default)) => default.data,
        (None, None) => known::fail(cx, Phase::Override, name.span, format!("`{text}` has no value"))?,
    };
    let value = Value { ty, form: Form::Known(Known { phase: Phase::Override, data }), span: name.span };
    let info = OverrideInfo {
        name: Some(text.to_owned()),
        id: id.map(|(id, _)| id),
        type_name: scalar.to_string(),
        default: cx.constants.operand(value).map(|known| constant::to_number(scalar, known.lane(0))),
        is_required: default.is_none(),
    };
    cx.module.overrides.insert(cx.current, info);
    Ok(value)
}

fn variable(cx: &mut Context, attributes: &mut Attributes) -> Result<Global> {
    let start = cx.tokens.at(cx.tokens.position - 1).span;
    let space = type_name::space_of_variable(cx)?.unwrap_or(AddressSpace::Handle);
    let keyword = cx.tokens.since(start);
    let Declared { name, ty, type_span, initializer } = declaration::parse(cx, Kind::Var)?;
    match space {
        AddressSpace::Function => return Err(fault!(WgslType, keyword, "`var<function>` stands only in functions")),
        AddressSpace::WorkGroup => cx.restrict(Stages::WITH_GROUPS, keyword),
        AddressSpace::RayPayload => cx.restrict(Stages::RAYS - Stages::ANY_HIT, keyword),
        AddressSpace::IncomingRayPayload => cx.restrict(Stages::AFTER_TRACING, keyword),
        _ => {}
    }
    type_name::check_content(cx, space, ty, type_span)?;
    let init = match initializer {
        Some(value) if space != AddressSpace::Private => {
            return Err(fault!(WgslType, value.span, "a variable in `{}` takes no initializer", space_name(space)));
        }
        Some(value) => match value.require_known(Phase::Override, "the initializer of a `var` at module scope")?.data {
            Data::At(start) => Some(known::lower_globally(cx, start, ty, value.span)?),
            Data::Zeros | Data::Missing => None,
        },
        None => None,
    };
    let mut memory_decorations = MemoryDecorations::empty();
    if let AddressSpace::Storage { .. } = space {
        memory_decorations.set(MemoryDecorations::COHERENT, attributes.take(Name::Coherent).is_some());
        memory_decorations.set(MemoryDecorations::VOLATILE, attributes.take(Name::Volatile).is_some());
    }
    let is_resource = matches!(space, AddressSpace::Uniform | AddressSpace::Storage { .. } | AddressSpace::Handle);
    let binding = is_resource.then(|| binding(cx, attributes, name.span)).transpose()?;
    let name = Some(cx.tokens.text(name.span).to_owned());
    let variable = GlobalVariable { name, space, binding, ty: cx.types.handle(ty), init, memory_decorations };
    let handle = cx.module.ir.global_variables.append(variable, naga_span(cx.tokens.since(start)));
    cx.usage().variable = Some(handle);
    Ok(Global::Variable { handle, ty, space, last: None })
}

fn binding(cx: &mut Context, attributes: &mut Attributes, name: Span) -> Result<ResourceBinding> {
    match (attributes.take(Name::Group), attributes.take(Name::Binding)) {
        (Some(group), Some(binding)) => Ok(ResourceBinding { group: group.number(cx)?, binding: binding.number(cx)? }),
        _ => Err(fault!(
            WgslAttribute,
            name,
            "`{}` is a resource, and needs `@group` and `@binding`",
            cx.tokens.text(name)
        )),
    }
}

fn structure(cx: &mut Context) -> Result<TypeId> {
    let name = cx.tokens.advance().span;
    cx.tokens.expect(Kind::OpenBrace)?;
    if cx.tokens.peek() == Kind::CloseBrace {
        return Err(fault!(WgslType, name, "a struct needs a member"));
    }
    let mut members = Vec::with_capacity(8);
    loop {
        let member = member(cx)?;
        let is_last = !cx.tokens.goes_on(Kind::CloseBrace)?;
        check_member_type(cx, &member, is_last)?;
        members.push(member);
        if is_last {
            port::check_locations(cx, &members)?;
            return cx.types.add_struct(Struct { name: cx.tokens.text(name), members, predeclared: None }, name);
        }
    }
}

fn check_member_type(cx: &Context, member: &Member, is_last: bool) -> Result<()> {
    let is_runtime_array = matches!(cx.types.get(member.ty), Type::Array { count: Count::Runtime, .. });
    let mut needed = Traits::PLAIN;
    needed.set(Traits::SIZED, !(is_last && is_runtime_array));
    // Overrides may size the arrays in the struct that a mesh shader puts out.
    needed.set(Traits::WITHOUT_OVERRIDES, !cx.extensions.has(Extension::MeshShader));
    match cx.types.is(member.ty, needed) {
        true => Ok(()),
        false if is_runtime_array => {
            Err(fault!(WgslType, member.span, "only the last member can be a runtime-sized array"))
        }
        false => Err(fault!(WgslType, member.span, "`{}` cannot be a member of a struct", cx.types.name(member.ty))),
    }
}

fn member<'t>(cx: &mut Context<'t>) -> Result<Member<'t>> {
    let mut attributes = Attributes::skim(cx)?;
    let name = cx.tokens.expect(Kind::Name)?;
    cx.names.check_spelling(name, &cx.tokens)?;
    cx.tokens.expect(Kind::Colon)?;
    let (ty, type_span) = type_name::spanned(cx)?;
    let mut member = Member::new(cx.tokens.text(name.span), name.span, ty);
    let natural = cx.types.properties(ty);
    // To WGSL, a `bool` is as large as a `u32`.
    let scale = if ty.numbers().is_some_and(|numbers| numbers.scalar == Scalar::Bool) { 4 } else { 1 };
    if let Some(attribute) = attributes.take(Name::Align) {
        let least = scale * natural.align;
        let align = *member.align.insert(attribute.number(cx)?);
        if !align.is_power_of_two() || align < least {
            return Err(fault!(
                WgslAttribute,
                attribute.span,
                "the alignment must be a power of two, and at least {least}"
            ));
        }
    }
    if let Some(attribute) = attributes.take(Name::Size) {
        let least = scale * natural.bytes;
        if !natural.traits.contains(Traits::SIZED | Traits::WITHOUT_OVERRIDES) {
            return Err(fault!(WgslAttribute, attribute.span, "`@size` needs a member whose size is a constant"));
        }
        if *member.size.insert(attribute.number(cx)?) < least {
            return Err(fault!(WgslAttribute, attribute.span, "`{}` needs {least} bytes", cx.types.name(ty)));
        }
    }
    member.port = port::take(cx, &mut attributes, ty, type_span)?;
    attributes.finish("a member").map(|()| member)
}
