//! Lists of attributes. They come before what they describe, so a list is skimmed first, and whoever takes an attribute
//! from it goes back to read the arguments.

use smallvec::SmallVec;

use super::directive::Filters;
use super::known::Phase;
use super::value::{self, Value};
use super::{Context, expression};
use crate::codes::codes;
use crate::diagnostic::{Result, Span};
use crate::wgsl::builtin::Extension;
use crate::wgsl::text::Kind;
use crate::wgsl::types::TypeId;

codes! {
    /// WGSL's attributes, and then wgpu's.
    pub(super) enum Name {
        Align = 0, "align";
        Binding = 1, "binding";
        BlendSrc = 2, "blend_src";
        Builtin = 3, "builtin";
        Compute = 4, "compute";
        Diagnostic = 5, "diagnostic";
        Fragment = 6, "fragment";
        Group = 7, "group";
        Id = 8, "id";
        Interpolate = 9, "interpolate";
        Invariant = 10, "invariant";
        Location = 11, "location";
        MustUse = 12, "must_use";
        Size = 13, "size";
        SubgroupSize = 14, "subgroup_size";
        Vertex = 15, "vertex";
        WorkgroupSize = 16, "workgroup_size";
        Coherent = 17, "coherent";
        Volatile = 18, "volatile";
        EarlyDepthTest = 19, "early_depth_test";
        Task = 20, "task";
        Mesh = 21, "mesh";
        Payload = 22, "payload";
        PerPrimitive = 23, "per_primitive";
        RayGeneration = 24, "ray_generation";
        AnyHit = 25, "any_hit";
        ClosestHit = 26, "closest_hit";
        Miss = 27, "miss";
        IncomingPayload = 28, "incoming_payload";
    }
}

impl Name {
    fn has_arguments(self) -> bool {
        use Name::*;
        !matches!(self, Compute | Fragment | Vertex | Task | RayGeneration | AnyHit | ClosestHit | Miss)
            && !matches!(self, Invariant | MustUse | Coherent | Volatile | PerPrimitive)
    }

    fn extension(self) -> Option<Extension> {
        use Name::*;
        match self {
            BlendSrc => Some(Extension::DualSourceBlending),
            SubgroupSize => Some(Extension::SubgroupSizeControl),
            Task | Mesh | Payload | PerPrimitive => Some(Extension::MeshShader),
            RayGeneration | AnyHit | ClosestHit | Miss | IncomingPayload => Some(Extension::RayPipeline),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Attribute {
    pub name: Name,
    pub span: Span,
    /// The position of the token after its `(`.
    arguments: usize,
}

/// Those that no one has taken yet.
#[derive(Default)]
pub(super) struct Attributes(SmallVec<[Attribute; 4]>);

impl Attributes {
    #[inline]
    pub fn skim(cx: &mut Context) -> Result<Self> {
        if cx.tokens.peek() == Kind::At { Self::skim_some(cx) } else { Ok(Self::default()) }
    }

    fn skim_some(cx: &mut Context) -> Result<Self> {
        let mut list = Self::default();
        let mut filters = Filters::default();
        while cx.tokens.peek() == Kind::At {
            let start = cx.tokens.advance().span;
            let word = cx.tokens.advance().span;
            let unknown = || fault!(WgslAttribute, word, "WGSL has no attribute `@{:.40}`", cx.tokens.text(word));
            let name = Name::from_name(cx.tokens.text(word)).ok_or_else(unknown)?;
            name.extension().map_or(Ok(()), |extension| cx.extensions.require(extension, word))?;
            let arguments = cx.tokens.position + 1;
            match name {
                Name::Diagnostic => filters.add(&mut cx.tokens, false)?,
                _ if !name.has_arguments() => {}
                _ if cx.tokens.peek() == Kind::OpenParen => {
                    cx.tokens.skip_brackets(Kind::OpenParen, Kind::CloseParen)?
                }
                _ => return Err(cx.tokens.missing(Kind::OpenParen)),
            }
            let span = cx.tokens.since(start);
            match list.0.iter().find(|earlier| earlier.name == name) {
                None => list.0.push(Attribute { name, span, arguments }),
                Some(_) if name == Name::Diagnostic => {}
                Some(earlier) => {
                    let error = fault!(WgslAttribute, span, "`@{name}` is given twice");
                    return Err(error.with_label(earlier.span, "the first is here"));
                }
            }
        }
        Ok(list)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn take(&mut self, name: Name) -> Option<Attribute> {
        self.0.iter().position(|attribute| attribute.name == name).map(|index| self.0.remove(index))
    }

    /// Refuses those that are left. `place` is what they stand on, as in "a parameter".
    #[inline]
    pub fn finish(self, place: &str) -> Result<()> {
        let Some(Attribute { name, span, .. }) = self.0.first() else { return Ok(()) };
        Err(fault!(WgslAttribute, *span, "`@{name}` cannot stand on {place}"))
    }
}

/// Before a block, or a statement that has blocks.
#[inline]
pub(super) fn of_statement(cx: &mut Context) -> Result<()> {
    let mut attributes = Attributes::skim(cx)?;
    attributes.take(Name::Diagnostic);
    attributes.finish("a statement")
}

impl Attribute {
    /// Lets `read` take the arguments, and comes back.
    pub fn read<T>(self, cx: &mut Context, read: impl FnOnce(&mut Context) -> Result<T>) -> Result<T> {
        let position = std::mem::replace(&mut cx.tokens.position, self.arguments);
        let outcome = read(cx)?;
        cx.tokens.eat(Kind::Comma);
        cx.tokens.expect(Kind::CloseParen)?;
        cx.tokens.position = position;
        Ok(outcome)
    }

    /// The one argument, which is a constant integer and not negative.
    pub fn number(self, cx: &mut Context) -> Result<u32> {
        let argument = self.read(cx, expression::loaded)?;
        let argument = integer(cx, argument, Phase::Const)?;
        let number = cx.constants.integer(argument);
        let negative = || fault!(WgslAttribute, argument.span, "the value of `@{}` cannot be negative", self.name);
        number.and_then(|number| number.try_into().ok()).ok_or_else(negative)
    }
}

/// An argument that is an `i32` or a `u32`, and known by `phase`.
pub(super) fn integer(cx: &mut Context, argument: Value, phase: Phase) -> Result<Value> {
    argument.require_known(phase, "the value of this attribute")?;
    let needs_u32 = cx.constants.integer(argument).is_some_and(|integer| integer > i32::MAX.into());
    if needs_u32 { value::convert(cx, argument, TypeId::U32) } else { value::integers(cx, argument, 1) }
}

/// Takes the comma, and says whether another argument follows it.
pub(super) fn has_more(cx: &mut Context) -> bool {
    cx.tokens.ahead(1) != Kind::CloseParen && cx.tokens.eat(Kind::Comma)
}

/// An argument that is one of the table's words.
pub(super) fn word<T: Copy>(cx: &mut Context, table: &[(&str, T)]) -> Result<T> {
    let span = cx.tokens.expect(Kind::Name)?.span;
    let text = cx.tokens.text(span);
    table.iter().find(|(known, _)| *known == text).map(|&(_, meaning)| meaning).ok_or_else(|| {
        let known = table.iter().map(|(known, _)| format!("`{known}`")).collect::<Vec<_>>().join(", ");
        fault!(WgslAttribute, span, "expected one of {known}, found `{text}`")
    })
}
