//! Blocks, and the statements that hold no others.

use naga::{AddressSpace, BinaryOperator, RayQueryFunction, Statement};

use super::declaration::{self, Declared};
use super::flow::{self, Behavior};
use super::value::{self, Form, Place, Value};
use super::{Context, attribute, call, expression, function, known, memory, operator, type_name};
use crate::diagnostic::{Result, Span};
use crate::wgsl::builtin::Stages;
use crate::wgsl::text::Kind;
use crate::wgsl::types::{Scalar, Type};

/// Statements in braces, in a scope of their own.
pub(super) fn block(cx: &mut Context) -> Result<Behavior> {
    open_block(cx)?;
    let scope = cx.names.open();
    let behavior = statements(cx)?;
    cx.names.close(scope);
    close_block(cx).map(|()| behavior)
}

pub(super) fn open_block(cx: &mut Context) -> Result<()> {
    attribute::of_statement(cx)?;
    cx.tokens.expect(Kind::OpenBrace)?;
    cx.enter()
}

pub(super) fn close_block(cx: &mut Context) -> Result<()> {
    cx.leave();
    cx.tokens.expect(Kind::CloseBrace).map(drop)
}

/// Reads up to a `}`, or to the `continuing` or `break if` that may come last before it.
pub(super) fn statements(cx: &mut Context) -> Result<Behavior> {
    let mut behavior = Behavior::NEXT;
    loop {
        match cx.tokens.peek() {
            Kind::CloseBrace | Kind::Continuing => return Ok(behavior),
            Kind::Break if cx.tokens.ahead(1) == Kind::If && flow::is_in_continuing(cx) => return Ok(behavior),
            _ => behavior = behavior.then(statement(cx)?),
        }
    }
}

fn statement(cx: &mut Context) -> Result<Behavior> {
    let has_attributes = cx.tokens.peek() == Kind::At;
    attribute::of_statement(cx)?;
    match cx.tokens.peek() {
        Kind::OpenBrace => block(cx),
        Kind::If => flow::branches(cx),
        Kind::Switch => flow::switch(cx),
        Kind::Loop => flow::plain_loop(cx),
        Kind::For | Kind::While => flow::headed_loop(cx),
        _ if has_attributes => Err(cx.tokens.expected("a block, a branch or a loop after the attribute")),
        _ => ended_by_semicolon(cx),
    }
}

fn ended_by_semicolon(cx: &mut Context) -> Result<Behavior> {
    let span = cx.tokens.token().span;
    let mut behavior = Behavior::NEXT;
    match cx.tokens.peek() {
        Kind::Semicolon => {}
        Kind::Break | Kind::Continue => behavior = flow::jump(cx)?,
        Kind::Return => behavior = return_statement(cx).map(|()| Behavior::RETURN)?,
        Kind::Discard => {
            cx.tokens.advance();
            cx.restrict(Stages::FRAGMENT, span);
            cx.body.push(Statement::Kill, span);
            behavior = Behavior::DISCARDED;
        }
        Kind::ConstAssert => {
            cx.tokens.advance();
            declaration::assertion(cx)?;
        }
        _ => declaration_or_update(cx)?,
    }
    cx.tokens.expect(Kind::Semicolon).map(|_| behavior)
}

/// What may also start a `for`.
pub(super) fn declaration_or_update(cx: &mut Context) -> Result<()> {
    let keyword = cx.tokens.token();
    if !matches!(keyword.kind, Kind::Const | Kind::Let | Kind::Var) {
        return update(cx);
    }
    cx.tokens.advance();
    if keyword.kind == Kind::Var {
        return variable(cx, keyword.span);
    }
    let (name, mut value) = declaration::named_value(cx, keyword.kind)?;
    if !function::is_value_type(cx, value.ty) {
        return Err(fault!(WgslType, value.span, "a `let` cannot hold `{}`", cx.types.name(value.ty)));
    }
    // A `let` is no constant, whatever it holds.
    if keyword.kind == Kind::Let && value.known().is_some() {
        value.form = Form::Computed(value::lower(cx, value)?);
    }
    cx.names.declare(name, value, &cx.tokens)
}

fn variable(cx: &mut Context, keyword: Span) -> Result<()> {
    let space = AddressSpace::Function;
    if type_name::space_of_variable(cx)?.is_some_and(|written| written != space) {
        return Err(fault!(
            WgslType,
            cx.tokens.since(keyword),
            "a variable in a function is in the address space `function`"
        ));
    }
    let Declared { name, ty, type_span, initializer } = declaration::parse(cx, Kind::Var)?;
    type_name::check_content(cx, space, ty, type_span)?;
    let span = cx.tokens.since(keyword);
    let is_in_loop = flow::is_in_loop(cx);
    let is_object = matches!(cx.types.get(ty), Type::RayQuery { .. } | Type::HitObject);
    // The IR starts a variable once for each call. An array that starts as a constant there may become a table.
    let (init, assigned) = match initializer {
        Some(value) if !is_in_loop && value.known().is_some() && ty.numbers().is_none() => {
            (Some(value::lower(cx, value)?), None)
        }
        None if is_in_loop && !is_object => (None, Some(known::zeros(ty, span))),
        _ => (None, initializer),
    };
    let variable = cx.body.add_variable(cx.types.handle(ty), init, assigned.is_some(), span);
    let place = memory::place(cx, variable, space, ty, span);
    match assigned {
        Some(value) => memory::store(cx, place, value, span)?,
        None if is_object && is_in_loop => {
            cx.body.push(Statement::RayQuery { query: place.pointer, fun: RayQueryFunction::Begin }, span);
        }
        None => {}
    }
    cx.names.declare(name, Value { ty, form: Form::Reference(place), span }, &cx.tokens)
}

/// An assignment, an increment or a call: what may also end a `for`'s header.
pub(super) fn update(cx: &mut Context) -> Result<()> {
    match cx.tokens.peek() {
        Kind::Underscore => {
            cx.tokens.advance();
            cx.tokens.expect(Kind::Equals)?;
            let value = used_at_once(cx).and_then(|value| value::concrete(cx, value))?;
            if function::is_value_type(cx, value.ty) { Ok(()) } else { Err(value::mismatch(cx, value, "a value")) }
        }
        Kind::Name if call::is_statement_next(cx) => call::call(cx, true).map(drop),
        Kind::Name | Kind::OpenParen | Kind::Operator(BinaryOperator::Multiply | BinaryOperator::And) => assignment(cx),
        _ => Err(cx.tokens.expected("a statement")),
    }
}

fn used_at_once(cx: &mut Context) -> Result<Value> {
    expression::expression(cx).and_then(|value| memory::load_at_once(cx, value))
}

fn assignment(cx: &mut Context) -> Result<()> {
    let first = cx.tokens.token();
    let target = expression::unary(cx)?;
    let step = expression::step_operator(cx);
    let sign = cx.tokens.peek();
    if step.is_none() && !matches!(sign, Kind::Equals | Kind::Update(_)) {
        return Err(cx.tokens.expected("an assignment"));
    }
    memory::check_target(cx, target).map_err(|error| super::names::with_declaration(cx, error, first))?;
    cx.tokens.position += if step.is_some() { 2 } else { 1 };
    let value = match (step, sign) {
        (Some(_), _) if !target.ty.scalar().is_some_and(Scalar::is_integer) => {
            return Err(value::mismatch(cx, target, "an integer"));
        }
        (Some(op), _) => {
            let old = memory::load(cx, target)?;
            let one = cx.constants.scalar(Scalar::AbstractInt, 1, cx.tokens.since(target.span));
            operator::binary(cx, op, old, one)?
        }
        (None, Kind::Update(op)) => {
            let old = memory::load(cx, target)?;
            let right = expression::loaded(cx)?;
            operator::binary(cx, op, old, right)?
        }
        _ => used_at_once(cx)?,
    };
    let value = value::convert_for(cx, value, target.ty, target.span)?;
    memory::assign(cx, target, value, cx.tokens.since(target.span))
}

fn return_statement(cx: &mut Context) -> Result<()> {
    let keyword = cx.tokens.advance().span;
    flow::check_return(cx, keyword)?;
    let declared = cx.body.signature.and_then(|index| cx.signatures[index as usize].result.as_ref());
    let declared = declared.map(|result| (result.ty, result.span));
    let returned = (cx.tokens.peek() != Kind::Semicolon).then(|| used_at_once(cx)).transpose()?;
    let span = cx.tokens.since(keyword);
    let value = match (returned, declared) {
        (None, None) => None,
        (Some(value), None) => return Err(fault!(WgslType, value.span, "this function returns no value")),
        (None, Some((ty, written))) => {
            let error = fault!(WgslType, span, "this function must return `{}`", cx.types.name(ty));
            return Err(error.with_label(written, "its result is declared here"));
        }
        (Some(value), Some((ty, written))) => {
            let value = value::convert_for(cx, value, ty, written)?;
            match cx.body.result_place {
                Some(pointer) => {
                    memory::store(cx, Place { pointer, space: AddressSpace::Function }, value, span).map(|()| None)?
                }
                None => Some(value::lower(cx, value)?),
            }
        }
    };
    cx.body.push(Statement::Return { value }, span);
    Ok(())
}
