//! The grammar of expressions. Operators wait on a stack, so only brackets recurse.
//!
//! WGSL demands brackets around mixed operators, as in `a & b | c`. wgpu does not, so they bind as in C.

use naga::{AddressSpace, BinaryOperator, Expression};
use smallvec::SmallVec;

use super::names::{self, Meaning};
use super::operator::{self, ShortCircuit};
use super::value::{Form, Value};
use super::{Context, Global, access, call, flow, memory, value};
use crate::diagnostic::Result;
use crate::wgsl::builtin::Word;
use crate::wgsl::text::{Kind, Token, literal};
use crate::wgsl::types::Scalar;

/// An operator whose right operand is being read.
struct Waiting {
    op: BinaryOperator,
    left: Value,
    short_circuit: Option<ShortCircuit>,
}

fn precedence(op: BinaryOperator) -> u8 {
    use BinaryOperator::*;
    match op {
        LogicalOr => 1,
        LogicalAnd => 2,
        InclusiveOr => 3,
        ExclusiveOr => 4,
        And => 5,
        Equal | NotEqual => 6,
        Less | LessEqual | Greater | GreaterEqual => 7,
        ShiftLeft | ShiftRight => 8,
        Add | Subtract => 9,
        Multiply | Divide | Modulo => 10,
    }
}

/// An expression where a value is needed.
#[inline]
pub(super) fn loaded(cx: &mut Context) -> Result<Value> {
    expression(cx).and_then(|value| memory::load(cx, value))
}

/// An expression, which may be a reference.
pub(super) fn expression(cx: &mut Context) -> Result<Value> {
    let first = unary(cx)?;
    if let Kind::Operator(_) = cx.tokens.peek() { operators(cx, first) } else { Ok(first) }
}

fn operators(cx: &mut Context, mut operand: Value) -> Result<Value> {
    let mut waiting = SmallVec::new();
    let mut count = 0;
    loop {
        operand = reduce(cx, &mut waiting, operand)?;
        let Kind::Operator(op) = cx.tokens.peek() else { return Ok(operand) };
        count += 1;
        take_operator(cx, count)?;
        let short_circuit = ShortCircuit::begin(cx, op, operand)?;
        waiting.push(Waiting { op, left: operand, short_circuit });
        operand = unary(cx)?;
    }
}

#[inline]
fn take_operator(cx: &mut Context, count: u64) -> Result<Kind> {
    let Token { kind, span, .. } = cx.tokens.advance();
    cx.limits.check_chain(count).map(|()| kind).map_err(|error| error.or_at(span))
}

/// Applies the waiting operators that bind at least as tightly as the one that follows.
fn reduce(cx: &mut Context, waiting: &mut SmallVec<[Waiting; 3]>, right: Value) -> Result<Value> {
    let following = if let Kind::Operator(op) = cx.tokens.peek() { precedence(op) } else { 0 };
    let mut right = memory::load(cx, right)?;
    while waiting.last().is_some_and(|last| precedence(last.op) >= following)
        && let Some(Waiting { op, left, short_circuit }) = waiting.pop()
    {
        right = match short_circuit {
            Some(begun) => begun.end(cx, op, left, right)?,
            None => operator::binary(cx, op, left, right)?,
        };
    }
    Ok(right)
}

/// An operand with its prefixes, members and indices.
pub(super) fn unary(cx: &mut Context) -> Result<Value> {
    use BinaryOperator::{And, Multiply, Subtract};
    let first = cx.tokens.position;
    while matches!(cx.tokens.peek(), Kind::Operator(Subtract | Multiply | And) | Kind::Bang | Kind::Tilde) {
        take_operator(cx, (cx.tokens.position - first) as u64 + 1)?;
    }
    let prefixes = first..cx.tokens.position;
    let mut value = primary(cx)?;
    let mut count = prefixes.len() as u64;
    while matches!(cx.tokens.peek(), Kind::Dot | Kind::OpenBracket) {
        count += 1;
        value = postfix(cx, value, count)?;
    }
    prefixes.rev().try_fold(value, |value, position| operator::prefix(cx, cx.tokens.at(position), value))
}

fn postfix(cx: &mut Context, whole: Value, count: u64) -> Result<Value> {
    if take_operator(cx, count)? == Kind::Dot {
        let name = cx.tokens.expect(Kind::Name)?;
        return access::member(cx, whole.at(cx.tokens.since(whole.span)), name);
    }
    let index = bracketed(cx, Kind::CloseBracket).and_then(|index| memory::load(cx, index))?;
    let mut whole = whole.at(cx.tokens.since(whole.span));
    // Reading from the swizzle's value keeps a variable out of memory.
    if matches!(whole.form, Form::Swizzle { .. }) && index.known().is_none() && !is_assignment_next(cx) {
        whole = memory::load(cx, whole)?;
    }
    access::indexed(cx, whole, index)
}

fn is_assignment_next(cx: &Context) -> bool {
    matches!(cx.tokens.peek(), Kind::Equals | Kind::Update(_)) || step_operator(cx).is_some()
}

/// The operator of the `++` or `--` that is next.
pub(super) fn step_operator(cx: &Context) -> Option<BinaryOperator> {
    let [first, second] = [0, 1].map(|ahead| cx.tokens.at(cx.tokens.position + ahead));
    let Kind::Operator(op @ (BinaryOperator::Add | BinaryOperator::Subtract)) = first.kind else { return None };
    (second.kind == first.kind && second.span.start == first.span.end).then_some(op)
}

/// After an opening bracket.
fn bracketed(cx: &mut Context, closing: Kind) -> Result<Value> {
    cx.enter()?;
    let inner = expression(cx)?;
    cx.leave();
    cx.tokens.expect(closing).map(|_| inner)
}

fn primary(cx: &mut Context) -> Result<Value> {
    let token = cx.tokens.token();
    match token.kind {
        Kind::Name if call::is_next(cx) => call::call(cx, false)?.ok_or_else(|| call::no_result(cx, token)),
        Kind::OpenParen => {
            cx.tokens.advance();
            bracketed(cx, Kind::CloseParen).map(|inner| inner.at(cx.tokens.since(token.span)))
        }
        _ => single_token(cx, token),
    }
}

fn single_token(cx: &mut Context, token: Token) -> Result<Value> {
    let value = match token.kind {
        Kind::Name => named(cx, token)?,
        Kind::True | Kind::False => cx.constants.scalar(Scalar::Bool, (token.kind == Kind::True).into(), token.span),
        Kind::Number => {
            let text = cx.tokens.text(token.span);
            let (scalar, bits) =
                literal::number(text).map_err(|why| fault!(BadWgsl, token.span, "`{text:.40}` {why}"))?;
            cx.extensions.require_scalar(scalar, token.span)?;
            cx.constants.scalar(scalar, bits, token.span)
        }
        _ => return Err(cx.tokens.expected("an expression")),
    };
    cx.tokens.advance();
    Ok(value)
}

fn named(cx: &mut Context, name: Token) -> Result<Value> {
    let span = name.span;
    let declaration = match cx.names.meaning(name) {
        Meaning::Local(index) => {
            let local = &cx.names.locals[index as usize];
            flow::check_not_skipped(cx, local.name, span)?;
            return Ok(local.value.at(span));
        }
        Meaning::Predeclared(Word::Constant(bits)) => return Ok(cx.constants.scalar(Scalar::U32, bits.into(), span)),
        Meaning::Global(declaration) => declaration,
        _ => return Err(names::misused(cx, name, "a value")),
    };
    match cx.global(declaration, span) {
        Global::Value(value) => Ok(value.at(span)),
        Global::Variable { handle, ty, space, last } => {
            let pointer = match last {
                Some((user, expression)) if user == cx.current => expression,
                _ if space == AddressSpace::Handle => cx.add(Expression::GlobalVariable(handle), ty, span),
                _ => memory::place(cx, Expression::GlobalVariable(handle), space, ty, span).pointer,
            };
            cx.globals[declaration as usize] =
                Global::Variable { handle, ty, space, last: Some((cx.current, pointer)) };
            let place = value::Place { pointer, space };
            let form = if space == AddressSpace::Handle { Form::Computed(pointer) } else { Form::Reference(place) };
            Ok(Value { ty, form, span })
        }
        _ => Err(names::misused(cx, name, "a value")),
    }
}
