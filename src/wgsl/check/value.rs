//! What an expression stands for, and the conversions that happen without being written.

use naga::{AddressSpace, Expression};

use super::known::{self, Known, Phase};
use super::{Context, Expr};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::wgsl::types::{Traits, TypeId};

#[derive(Clone, Copy)]
pub(super) struct Value {
    /// For a reference, the type of what it refers to.
    pub ty: TypeId,
    pub form: Form,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub(super) enum Form {
    /// A constant expression or an override expression. It makes no code until something computes with it.
    Known(Known),
    /// A value at run time, which may be a pointer, a texture or a sampler.
    Computed(Expr),
    /// A large value, in memory that does not change while it is in scope.
    Stored(Place),
    Reference(Place),
    /// A reference to one component of a vector, whose address cannot be taken.
    Component(Place),
    /// Refers to several components of the vector at `place`, which has `rows` of them.
    Swizzle {
        place: Place,
        rows: u8,
        letters: [u8; 4],
    },
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub pointer: Expr,
    pub space: AddressSpace,
}

impl Value {
    #[inline]
    pub fn known(self) -> Option<Known> {
        if let Form::Known(known) = self.form { Some(known) } else { None }
    }

    #[inline]
    pub fn at(self, span: Span) -> Self {
        Self { span, ..self }
    }

    /// Refuses a value that is not known by `phase`. `what` names its place, as in "the size of an array".
    pub fn require_known(self, phase: Phase, what: &str) -> Result<Known> {
        let needed = if phase == Phase::Const { "a constant expression" } else { "made of constants and overrides" };
        let known = self.known().filter(|known| known.phase <= phase);
        known.ok_or_else(|| fault!(WgslConstant, self.span, "{what} must be {needed}"))
    }
}

/// A new expression at run time.
#[inline]
pub(super) fn computed(cx: &mut Context, expression: Expression, ty: TypeId, span: Span) -> Value {
    Value { ty, form: Form::Computed(cx.add(expression, ty, span)), span }
}

/// The result of a statement, which the caller pushes next.
pub(super) fn result(cx: &mut Context, expression: Expression, ty: TypeId, span: Span) -> (Value, Expr) {
    let handle = cx.body.add_result(expression, cx.types.handle(ty), span);
    (Value { ty, form: Form::Computed(handle), span }, handle)
}

/// Stands in for what is never compiled, since its function is refused if an entry point reaches it.
pub(super) fn placeholder(cx: &mut Context, ty: TypeId, span: Span) -> Value {
    let zeros = Expression::ZeroValue(cx.types.handle(ty));
    computed(cx, zeros, ty, span)
}

/// The expression of a value that has been loaded.
#[inline]
pub(super) fn lower(cx: &mut Context, value: Value) -> Result<Expr> {
    match value.form {
        Form::Computed(handle) => Ok(handle),
        Form::Known(_) => known::lower(cx, value),
        Form::Stored(place) | Form::Reference(place) | Form::Component(place) | Form::Swizzle { place, .. } => {
            Ok(cx.add(Expression::Load { pointer: place.pointer }, value.ty, value.span))
        }
    }
}

#[inline]
pub(super) fn convert(cx: &mut Context, value: Value, to: TypeId) -> Result<Value> {
    match value.form {
        _ if value.ty == to => Ok(value),
        Form::Known(known) if cx.types.converts(value.ty, to) => known::convert(cx, value, known, to),
        _ => Err(mismatch(cx, value, &format!("`{}`", cx.types.name(to)))),
    }
}

/// Converts to a type that the text asks for at `reason`.
#[inline]
pub(super) fn convert_for(cx: &mut Context, value: Value, to: TypeId, reason: Span) -> Result<Value> {
    convert(cx, value, to).map_err(|error| error.with_label(reason, format_args!("this is `{}`", cx.types.name(to))))
}

pub(super) fn lower_as(cx: &mut Context, value: Value, to: TypeId) -> Result<Expr> {
    let converted = convert(cx, value, to)?;
    lower(cx, converted)
}

/// Makes abstract numbers `i32` and `f32`.
#[inline]
pub(super) fn concrete(cx: &mut Context, value: Value) -> Result<Value> {
    if value.known().is_none() || cx.types.is(value.ty, Traits::CONCRETE) {
        return Ok(value);
    }
    let ty = cx.types.concrete(value.ty, value.span)?;
    convert(cx, value, ty)
}

/// An `i32` or a `u32`, or a vector of `rows` of them.
pub(super) fn integers(cx: &mut Context, value: Value, rows: u8) -> Result<Value> {
    use crate::wgsl::types::Scalar::{AbstractInt, I32, U32};
    if [AbstractInt, I32, U32].iter().any(|scalar| scalar.vector(rows) == value.ty) {
        return concrete(cx, value);
    }
    let [signed, unsigned] = [I32, U32].map(|scalar| cx.types.name(scalar.vector(rows)));
    Err(mismatch(cx, value, &format!("`{signed}` or `{unsigned}`")))
}

#[cold]
pub(super) fn mismatch(cx: &Context, value: Value, wanted: &str) -> Diagnostic {
    fault!(WgslType, value.span, "expected {wanted}, found `{}`", cx.types.name(value.ty))
}

/// For messages: `f32, vec2<u32>`.
pub(super) fn type_list(cx: &Context, values: &[Value]) -> String {
    const MOST: usize = 16;
    let names = values.iter().take(MOST).map(|value| cx.types.name(value.ty));
    names.chain((values.len() > MOST).then(|| "...".to_owned())).collect::<Vec<_>>().join(", ")
}
