//! Members, elements and swizzles, of values and of references alike; `&` and `*`.

use naga::{AddressSpace, Expression, SwizzleComponent};

use super::known::{self, Data, Known, Phase};
use super::value::{self, Form, Place, Value};
use super::{Context, Expr, memory};
use crate::diagnostic::{Result, Span};
use crate::wgsl::text::Token;
use crate::wgsl::types::{Count, Numbers, Scalar, Type, TypeId, vector_size};

pub(super) fn address_of(cx: &mut Context, reference: Value, span: Span) -> Result<Value> {
    match reference.form {
        Form::Reference(Place { pointer, space }) => {
            Ok(Value { ty: cx.types.pointer(space, reference.ty), form: Form::Computed(pointer), span })
        }
        Form::Component(_) | Form::Swizzle { .. } => {
            Err(fault!(WgslType, span, "a vector's components have no address"))
        }
        _ => Err(fault!(WgslType, span, "only a `var` in memory and its parts have an address")),
    }
}

/// The reference that a pointer stands for.
#[inline]
pub(super) fn pointee(cx: &Context, value: Value) -> Option<Value> {
    let Form::Computed(pointer) = value.form else { return None };
    let Type::Pointer { space, to } = cx.types.get(value.ty) else { return None };
    Some(Value { ty: to, form: Form::Reference(Place { pointer, space }), span: value.span })
}

pub(super) fn part_of_place(cx: &mut Context, whole: Place, index: u32, ty: TypeId, span: Span) -> Place {
    memory::place(cx, Expression::AccessIndex { base: whole.pointer, index }, whole.space, ty, span)
}

/// A part of `whole` at `place`, which is a reference if that is one.
fn in_memory(cx: &mut Context, whole: Value, place: Place, ty: TypeId) -> Value {
    let form = match whole.form {
        Form::Stored(_) => return memory::value_at(cx, place, ty, whole.span),
        _ if whole.ty.lanes().is_some() => Form::Component(place),
        _ => Form::Reference(place),
    };
    Value { ty, form, span: whole.span }
}

/// The member, element, column or component at a fixed index. It has the type `ty`, and `first` scalars before it.
pub(super) fn part(cx: &mut Context, whole: Value, index: u32, ty: TypeId, first: u32) -> Result<Value> {
    let span = whole.span;
    let (place, index) = match whole.form {
        Form::Known(known) => {
            return Ok(Value { ty, form: Form::Known(Known { data: known.data.skip(first), ..known }), span });
        }
        Form::Computed(base) => return Ok(value::computed(cx, Expression::AccessIndex { base, index }, ty, span)),
        Form::Stored(place) | Form::Reference(place) | Form::Component(place) => (place, index),
        Form::Swizzle { place, letters, .. } => (place, letters[index as usize].into()),
    };
    let place = part_of_place(cx, place, index, ty, span);
    Ok(in_memory(cx, whole, place, ty))
}

/// The element at an index that is computed at run time. `whole` is concrete.
pub(super) fn element(cx: &mut Context, whole: Value, index: Expr, ty: TypeId) -> Result<Value> {
    let span = whole.span;
    cx.body.effects += 1;
    let (place, index) = match whole.form {
        Form::Known(_) | Form::Computed(_) => {
            let base = value::lower(cx, whole)?;
            return Ok(value::computed(cx, Expression::Access { base, index }, ty, span));
        }
        Form::Stored(place) | Form::Reference(place) | Form::Component(place) => (place, index),
        // The index chooses among the letters.
        Form::Swizzle { place, letters, .. } => {
            let data = cx.constants.keep(&letters.map(u64::from));
            let form = Form::Known(Known { phase: Phase::Const, data });
            let letters = Value { ty: whole.ty.numbers().map_or(ty, |numbers| numbers.of(Scalar::U32)), form, span };
            let letter = element(cx, letters, index, TypeId::U32)?;
            (place, value::lower(cx, letter)?)
        }
    };
    let place = memory::place(cx, Expression::Access { base: place.pointer, index }, place.space, ty, span);
    Ok(in_memory(cx, whole, place, ty))
}

/// The type and the number of the parts that an index chooses among.
fn sequence(cx: &Context, whole: Value) -> Result<(TypeId, Count)> {
    match cx.types.get(whole.ty) {
        Type::Array { element, count } | Type::BindingArray { element, count } => Ok((element, count)),
        Type::Numbers(Numbers { scalar, columns: 1, rows: rows @ 2.. }) => Ok((scalar.ty(), Count::Fixed(rows.into()))),
        Type::Numbers(Numbers { scalar, columns: columns @ 2.., rows }) => {
            Ok((scalar.vector(rows), Count::Fixed(columns.into())))
        }
        _ => Err(fault!(WgslType, whole.span, "`{}` cannot be indexed", cx.types.name(whole.ty))),
    }
}

/// `whole[index]`. The result has the span of `whole`.
pub(super) fn indexed(cx: &mut Context, whole: Value, index: Value) -> Result<Value> {
    let whole = pointee(cx, whole).unwrap_or(whole);
    let index = value::integers(cx, index, 1)?;
    // Only a constant expression can stay abstract.
    let whole = if known::phase_of(&[index]) == Some(Phase::Const) { whole } else { value::concrete(cx, whole)? };
    let (ty, count) = sequence(cx, whole)?;
    let Some(Known { phase, .. }) = index.known() else {
        let index = value::lower(cx, index)?;
        return element(cx, whole, index, ty);
    };
    let (len, bound_phase) = match count {
        Count::Fixed(len) => (Some(len), phase),
        Count::Overridden { len, .. } => (len, Phase::Override),
        Count::Runtime => (None, phase),
    };
    let position = match (cx.constants.integer(index), len) {
        (Some(position @ ..0), _) => {
            known::fail(cx, phase, index.span, format!("the index {position} is negative")).map(|_| None)?
        }
        (Some(position), Some(len)) if position >= len.into() => {
            let reason = format!("the index {position} is past the end of `{}`", cx.types.name(whole.ty));
            known::fail(cx, bound_phase, index.span, reason).map(|_| None)?
        }
        (position, _) => position.map(|position| position as u32),
    };
    // Outside `storage`, a runtime-sized array is a view, and nothing else keeps the index within it.
    if let (Count::Runtime, Form::Reference(Place { space: AddressSpace::WorkGroup | AddressSpace::Uniform, .. })) =
        (count, whole.form)
    {
        return value::lower(cx, index).and_then(|index| element(cx, whole, index, ty));
    }
    let at = position.unwrap_or(0);
    let mut found = part(cx, whole, at, ty, at.saturating_mul(cx.types.properties(ty).scalars))?;
    if let Form::Known(known) = &mut found.form {
        *known = Known { phase: known.phase.max(phase), data: position.map_or(Data::Missing, |_| known.data) };
    }
    Ok(found)
}

/// `whole.name`. The result has the span of `whole`.
pub(super) fn member(cx: &mut Context, whole: Value, name: Token) -> Result<Value> {
    let whole = pointee(cx, whole).unwrap_or(whole);
    let text = cx.tokens.text(name.span);
    if let Some(numbers) = whole.ty.numbers().filter(|numbers| numbers.is_vector()) {
        if let Some(letters) = letters(text, numbers.rows) {
            return swizzle(cx, whole, numbers, letters, text.len() as u8);
        }
    } else if let Some(index) = cx.types.member_index(whole.ty, text) {
        let member = &cx.types.members(whole.ty)[index as usize];
        return part(cx, whole, index, member.ty, member.first);
    }
    Err(fault!(WgslName, name.span, "`{}` has no member `{text}`", cx.types.name(whole.ty)))
}

/// The components that a swizzle such as `zx` or `rgb` names, in a vector that has `rows`.
fn letters(text: &str, rows: u8) -> Option<[u8; 4]> {
    let alphabet = if text.starts_with(['r', 'g', 'b', 'a']) { b"rgba" } else { b"xyzw" };
    let mut letters = [0; 4];
    for (at, letter) in text.bytes().enumerate() {
        *letters.get_mut(at)? = alphabet[..rows.into()].iter().position(|&known| known == letter)? as u8;
    }
    Some(letters)
}

fn swizzle(cx: &mut Context, whole: Value, numbers: Numbers, letters: [u8; 4], count: u8) -> Result<Value> {
    let ty = numbers.scalar.vector(count);
    let form = match whole.form {
        _ if count == 1 => return part(cx, whole, letters[0].into(), ty, letters[0].into()),
        Form::Reference(place) => Form::Swizzle { place, rows: numbers.rows, letters },
        Form::Swizzle { place, rows, letters: inner } => {
            Form::Swizzle { place, rows, letters: letters.map(|letter| inner[usize::from(letter)]) }
        }
        _ => return swizzled(cx, whole, ty, letters),
    };
    Ok(Value { ty, form, span: whole.span })
}

/// The vector of type `ty` that has these components of a loaded vector.
pub(super) fn swizzled(cx: &mut Context, vector: Value, ty: TypeId, letters: [u8; 4]) -> Result<Value> {
    let count = ty.numbers().map_or(0, |numbers| numbers.rows);
    let chosen = letters[..count.into()].iter().map(|&letter| usize::from(letter));
    let known = known::evaluate(cx, &[vector], ty, vector.span, |of| Ok(chosen.map(|at| of[0].lanes[at]).collect()))?;
    if let Some(known) = known {
        return Ok(known);
    }
    use SwizzleComponent::{W, X, Y, Z};
    let pattern = letters.map(|letter| [X, Y, Z, W][usize::from(letter)]);
    let swizzle = Expression::Swizzle { size: vector_size(count), vector: value::lower(cx, vector)?, pattern };
    Ok(value::computed(cx, swizzle, ty, vector.span))
}
