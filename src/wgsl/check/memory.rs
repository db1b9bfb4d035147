//! Loads and stores.
//!
//! The IR holds a value as its scalars, which would make each copy of a huge array as long as the array. So a large
//! value stays in memory, in a variable of its own, and is copied by loops:
//!
//! ```text
//! let b = a;        var copy;  for (var i = 0; i < 65536; i++) { copy[i] = a[i]; }
//! use(b[x]);        use(copy[x]);
//! ```

use naga::{AddressSpace, BinaryOperator, Block, Expression, Literal, Statement, StorageAccess};

use super::known::{self, Data};
use super::value::{self, Form, Place, Value};
use super::{Context, Expr, access};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::wgsl::builtin::Stages;
use crate::wgsl::types::{Count, Traits, Type, TypeId, space_name};

/// What a scalar that a large copy spells out counts as, towards the limit on instructions: its address, its load and
/// its store, and what the later passes make of them.
const COPY_COST: u64 = 16;

pub(super) fn is_writable(space: AddressSpace) -> bool {
    match space {
        AddressSpace::Storage { access } => access.contains(StorageAccess::STORE),
        AddressSpace::Uniform | AddressSpace::Immediate | AddressSpace::Handle => false,
        _ => true,
    }
}

/// WGSL's load rule: where a value is needed, a reference stands for what it refers to.
#[inline]
pub(super) fn load(cx: &mut Context, value: Value) -> Result<Value> {
    match value.form {
        Form::Known(_) | Form::Computed(_) | Form::Stored(_) => Ok(value),
        _ => match load_at_once(cx, value)? {
            large @ Value { form: Form::Stored(place), .. } if is_writable(place.space) => {
                Ok(Value { form: Form::Stored(copy(cx, large)?), ..large })
            }
            loaded => Ok(loaded),
        },
    }
}

/// The load rule for a value that is used up before memory can change, so that a large one needs no copy.
pub(super) fn load_at_once(cx: &mut Context, value: Value) -> Result<Value> {
    match value.form {
        Form::Reference(_) if !cx.types.is(value.ty, Traits::CONSTRUCTIBLE) => Err(not_copied(cx, value)),
        Form::Reference(place) | Form::Component(place) => Ok(value_at(cx, place, value.ty, value.span)),
        Form::Swizzle { place, rows, letters } => {
            let whole = value.ty.numbers().map_or(value.ty, |numbers| numbers.scalar.vector(rows));
            let vector = value_at(cx, place, whole, value.span);
            access::swizzled(cx, vector, value.ty, letters)
        }
        _ => Ok(value),
    }
}

pub(super) fn value_at(cx: &mut Context, place: Place, ty: TypeId, span: Span) -> Value {
    if cx.types.is_large(ty) {
        return Value { ty, form: Form::Stored(place), span };
    }
    cx.body.effects += u32::from(!matches!(place.space, AddressSpace::Function | AddressSpace::Private));
    value::computed(cx, Expression::Load { pointer: place.pointer }, ty, span)
}

#[cold]
fn not_copied(cx: &Context, reference: Value) -> Diagnostic {
    let name = cx.types.name(reference.ty);
    let instead = match cx.types.get(reference.ty) {
        Type::Atomic(_) => "use `atomicLoad` and `atomicStore`",
        _ => "use its parts, or its address",
    };
    fault!(WgslType, reference.span, "`{name}` cannot be loaded or assigned; {instead}")
}

/// A pointer in `space` to a `ty`.
#[inline]
pub(super) fn place(cx: &mut Context, pointer: Expression, space: AddressSpace, ty: TypeId, span: Span) -> Place {
    let ty = cx.types.pointer(space, ty);
    Place { pointer: cx.add(pointer, ty, span), space }
}

/// A new variable, which the caller assigns.
pub(super) fn temporary(cx: &mut Context, ty: TypeId, span: Span) -> Place {
    let variable = cx.body.add_variable(cx.types.handle(ty), None, true, span);
    place(cx, variable, AddressSpace::Function, ty, span)
}

/// A new variable that holds the value.
pub(super) fn copy(cx: &mut Context, value: Value) -> Result<Place> {
    let place = temporary(cx, value.ty, value.span);
    store(cx, place, value, value.span).map(|()| place)
}

/// Refuses what cannot stand on the left of an assignment.
pub(super) fn check_target(cx: &mut Context, target: Value) -> Result<()> {
    let (Form::Reference(place) | Form::Component(place) | Form::Swizzle { place, .. }) = target.form else {
        let text = cx.tokens.text(target.span);
        return Err(match cx.types.get(target.ty) {
            Type::Pointer { .. } => fault!(WgslType, target.span, "a pointer cannot be assigned; write `*{text:.40}`"),
            _ => fault!(WgslType, target.span, "`{text:.40}` is a value; only a `var` and its parts can be assigned"),
        });
    };
    if !cx.types.is(target.ty, Traits::CONSTRUCTIBLE) {
        return Err(not_copied(cx, target));
    }
    check_writable(cx, place.space, target.span)
}

pub(super) fn check_writable(cx: &mut Context, space: AddressSpace, span: Span) -> Result<()> {
    if space == AddressSpace::TaskPayload {
        cx.restrict(Stages::TASK, span);
    }
    match space {
        _ if is_writable(space) => Ok(()),
        AddressSpace::Storage { .. } => Err(fault!(WgslType, span, "this buffer is not `var<storage, read_write>`")),
        _ => Err(fault!(WgslType, span, "the address space `{}` is read-only", space_name(space))),
    }
}

/// `value` has been loaded, and has the type of `target`, which has been checked.
pub(super) fn assign(cx: &mut Context, target: Value, value: Value, span: Span) -> Result<()> {
    match (target.form, target.ty.numbers()) {
        (Form::Swizzle { place, letters, .. }, Some(numbers)) => {
            let letters = &letters[..numbers.count()];
            if (1..letters.len()).any(|at| letters[..at].contains(&letters[at])) {
                return Err(fault!(WgslType, target.span, "a swizzle that is assigned cannot repeat a component"));
            }
            for (index, &letter) in (0..).zip(letters) {
                let component = access::part(cx, value, index, numbers.scalar.ty(), index)?;
                let to = access::part_of_place(cx, place, letter.into(), component.ty, span);
                store(cx, to, component, span)?;
            }
            Ok(())
        }
        (Form::Reference(place) | Form::Component(place), _) => store(cx, place, value, span),
        _ => check_target(cx, target),
    }
}

/// `value` has been loaded, and has the type of what is at `to`.
pub(super) fn store(cx: &mut Context, to: Place, value: Value, span: Span) -> Result<()> {
    if !cx.types.is_large(value.ty) {
        let value = value::lower(cx, value)?;
        cx.body.push(Statement::Store { pointer: to.pointer, value }, span);
        return Ok(());
    }
    if let Type::Array { element, count: Count::Fixed(len) } = cx.types.get(value.ty) {
        return count_up(cx, len, span, |cx, index| {
            let part = match value.known() {
                Some(known) if known.data == Data::Zeros => known::zeros(element, span),
                _ => access::element(cx, value, index, element)?,
            };
            let to = place(cx, Expression::Access { base: to.pointer, index }, to.space, element, span);
            store_part(cx, to, part, span)
        });
    }
    for index in 0..cx.types.members(value.ty).len() {
        let member = &cx.types.members(value.ty)[index];
        let part = access::part(cx, value, index as u32, member.ty, member.first)?;
        let to = access::part_of_place(cx, to, index as u32, part.ty, span);
        store_part(cx, to, part, span)?;
    }
    Ok(())
}

pub(super) fn store_part(cx: &mut Context, to: Place, part: Value, span: Span) -> Result<()> {
    let scalars = if cx.types.is_large(part.ty) { 1 } else { cx.types.properties(part.ty).scalars };
    cx.spend(COPY_COST * u64::from(scalars), span)?;
    store(cx, to, part, span)
}

/// A loop that runs `body` for each index below `end`, which is not 0.
fn count_up(cx: &mut Context, end: u32, span: Span, body: impl FnOnce(&mut Context, Expr) -> Result<()>) -> Result<()> {
    let [zero, one, end] =
        [0, 1, end].map(|number| cx.add(Expression::Literal(Literal::U32(number)), TypeId::U32, span));
    let pointer = temporary(cx, TypeId::U32, span).pointer;
    cx.body.push(Statement::Store { pointer, value: zero }, span);
    let start = cx.body.mark();
    let index = cx.add(Expression::Load { pointer }, TypeId::U32, span);
    body(cx, index)?;
    let next = cx.add(Expression::Binary { op: BinaryOperator::Add, left: index, right: one }, TypeId::U32, span);
    let is_done = cx.add(Expression::Binary { op: BinaryOperator::Equal, left: next, right: end }, TypeId::BOOL, span);
    cx.body.push(Statement::Store { pointer, value: next }, span);
    let body = cx.body.cut(start);
    cx.body.push(Statement::Loop { body, continuing: Block::new(), break_if: Some(is_done) }, span);
    Ok(())
}
