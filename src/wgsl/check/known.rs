//! Values that are known while compiling: where their scalars are kept, and how they become expressions of the IR.

use hashbrown::HashMap;
use naga::{Constant, Expression, Handle};
use smallvec::SmallVec;

use super::value::{self, Form, Value};
use super::{Context, Expr};
use crate::diagnostic::table::{BadOverride, Raise, WgslConstant};
use crate::diagnostic::{Result, Span};
use crate::wgsl::constant::{self, Operand, Outcome};
use crate::wgsl::naga_span;
use crate::wgsl::types::{Numbers, Scalar, TypeId, vector_size};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Phase {
    Const,
    Override,
}

#[derive(Clone, Copy)]
pub(super) struct Known {
    pub phase: Phase,
    pub data: Data,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Data {
    /// The scalars start here in the pool. A member or an element is a part of its whole's run.
    At(u32),
    Zeros,
    /// An override has no value, or the evaluation failed where that is no error yet.
    Missing,
}

impl Data {
    /// The part that starts after `scalars`.
    pub fn skip(self, scalars: u32) -> Self {
        if let Self::At(start) = self { Self::At(start + scalars) } else { self }
    }
}

pub(super) struct Constants {
    pool: Vec<u64>,
    /// So that each use of a table does not convert it again.
    converted: HashMap<(u32, [TypeId; 2]), Data>,
    declared: HashMap<(u32, TypeId), Handle<Constant>>,
}

impl Constants {
    pub fn new() -> Self {
        Self { pool: Vec::with_capacity(256), converted: HashMap::new(), declared: HashMap::new() }
    }

    #[inline]
    pub fn keep(&mut self, lanes: &[u64]) -> Data {
        let start = self.pool.len() as u32;
        self.pool.extend_from_slice(lanes);
        Data::At(start)
    }

    #[inline]
    pub fn scalar(&mut self, scalar: Scalar, bits: u64, span: Span) -> Value {
        self.pool.push(bits);
        let data = Data::At(self.pool.len() as u32 - 1);
        Value { ty: scalar.ty(), form: Form::Known(Known { phase: Phase::Const, data }), span }
    }

    /// The scalars of a known scalar, vector or matrix.
    #[inline]
    pub fn operand(&self, value: Value) -> Option<Operand<'_>> {
        let numbers = value.ty.numbers()?;
        let lanes = match value.known()?.data {
            Data::At(start) => &self.pool[start as usize..][..numbers.count()],
            Data::Zeros => &[0; 16][..numbers.count()],
            Data::Missing => return None,
        };
        Some(Operand { numbers, lanes })
    }

    /// The components of a known integer or `bool`, or of a vector of them. None, if it is not known.
    pub fn integers(&self, value: Value) -> impl Iterator<Item = i128> {
        let each =
            |Operand { numbers, lanes }| lanes.iter().map(move |&bits| constant::to_integer(numbers.scalar, bits));
        self.operand(value).into_iter().flat_map(each)
    }

    #[inline]
    pub fn integer(&self, value: Value) -> Option<i128> {
        self.operand(value).map(|operand| constant::to_integer(operand.numbers.scalar, operand.lanes[0]))
    }
}

pub(super) fn zeros(ty: TypeId, span: Span) -> Value {
    Value { ty, form: Form::Known(Known { phase: Phase::Const, data: Data::Zeros }), span }
}

/// When all the values are known, if they are before run time.
#[inline]
pub(super) fn phase_of(values: &[Value]) -> Option<Phase> {
    values.iter().try_fold(Phase::Const, |latest, value| Some(latest.max(value.known()?.phase)))
}

/// Reports that an evaluation has failed. With overrides, that is an error only if the entry point reaches it.
#[cold]
pub(super) fn fail(cx: &mut Context, phase: Phase, span: Span, reason: String) -> Result<Data> {
    match phase {
        _ if cx.skipped.is_some_and(|skipped| phase >= skipped) => {}
        Phase::Const => return Err(WgslConstant { reason }.at(span)),
        Phase::Override => _ = cx.usage().failure.get_or_insert_with(|| BadOverride { reason }.at(span)),
    }
    Ok(Data::Missing)
}

/// Fails if the value is known and `fault` has something against one of its integers.
pub(super) fn check_integers(cx: &mut Context, value: Value, fault: impl Fn(i128) -> Option<String>) -> Result<()> {
    let Some(known) = value.known() else { return Ok(()) };
    let reason = cx.constants.integers(value).find_map(fault);
    reason.map_or(Ok(()), |reason| fail(cx, known.phase, value.span, reason).map(drop))
}

/// A value of `ty` from arguments that are scalars, vectors or matrices, if all of them are known.
pub(super) fn evaluate(
    cx: &mut Context,
    arguments: &[Value],
    ty: TypeId,
    span: Span,
    compute: impl FnOnce(&[Operand]) -> Outcome,
) -> Result<Option<Value>> {
    let Some(phase) = phase_of(arguments) else { return Ok(None) };
    let operands = arguments.iter().map(|&argument| cx.constants.operand(argument));
    let outcome = operands.collect::<Option<SmallVec<[_; 4]>>>().map(|operands| compute(&operands));
    let data = match outcome {
        Some(Ok(lanes)) => cx.constants.keep(&lanes),
        Some(Err(reason)) => fail(cx, phase, span, reason)?,
        None => Data::Missing,
    };
    Ok(Some(Value { ty, form: Form::Known(Known { phase, data }), span }))
}

/// How many scalars a value has, once it is clear that they may be spelt out.
fn afford(cx: &mut Context, ty: TypeId, span: Span) -> Result<usize> {
    let scalars = cx.types.properties(ty).scalars;
    cx.limits.check_scalars(scalars.into()).map_err(|error| error.or_at(span))?;
    cx.spend(scalars.into(), span)?;
    Ok(scalars as usize)
}

/// The value whose scalars are those of the parts, one after another, if all of them are known.
pub(super) fn join(cx: &mut Context, parts: &[Value], ty: TypeId, span: Span) -> Result<Option<Value>> {
    let Some(phase) = phase_of(parts) else { return Ok(None) };
    afford(cx, ty, span)?;
    let pool = &mut cx.constants.pool;
    let mut data = Data::At(pool.len() as u32);
    for part in parts {
        let count = cx.types.properties(part.ty).scalars as usize;
        match part.known().map(|known| known.data) {
            Some(Data::At(start)) => pool.extend_from_within(start as usize..start as usize + count),
            Some(Data::Zeros) => pool.resize(pool.len() + count, 0),
            _ => data = Data::Missing,
        }
    }
    Ok(Some(Value { ty, form: Form::Known(Known { phase, data }), span }))
}

fn leaves(cx: &mut Context, ty: TypeId, span: Span) -> Result<Vec<Scalar>> {
    let mut leaves = Vec::with_capacity(afford(cx, ty, span)?);
    cx.types.add_leaves(ty, &mut leaves);
    Ok(leaves)
}

/// Converts scalar by scalar to a type of the same shape.
pub(super) fn convert(cx: &mut Context, value: Value, known: Known, to: TypeId) -> Result<Value> {
    let data = match (known.data, value.ty.numbers(), to.numbers()) {
        (Data::At(start), Some(from), Some(to)) => {
            let pairs = std::iter::repeat_n((from.scalar, to.scalar), from.count());
            convert_run(cx, start, pairs, known.phase, value.span)?
        }
        (Data::At(start), ..) => match cx.constants.converted.get(&(start, [value.ty, to])) {
            Some(&data) => data,
            None => {
                let pairs = leaves(cx, value.ty, value.span)?.into_iter().zip(leaves(cx, to, value.span)?);
                let data = convert_run(cx, start, pairs, known.phase, value.span)?;
                cx.constants.converted.extend((data != Data::Missing).then_some(((start, [value.ty, to]), data)));
                data
            }
        },
        (data, ..) => data,
    };
    Ok(Value { ty: to, form: Form::Known(Known { data, ..known }), span: value.span })
}

fn convert_run(
    cx: &mut Context,
    start: u32,
    scalars: impl Iterator<Item = (Scalar, Scalar)>,
    phase: Phase,
    span: Span,
) -> Result<Data> {
    let data = Data::At(cx.constants.pool.len() as u32);
    for (index, (from, to)) in (start as usize..).zip(scalars) {
        match constant::convert(from, to, cx.constants.pool[index]) {
            Ok(bits) => cx.constants.pool.push(bits),
            Err(reason) => return fail(cx, phase, span, reason),
        }
    }
    Ok(data)
}

/// The expression of a known value in the current function.
pub(super) fn lower(cx: &mut Context, value: Value) -> Result<Expr> {
    let Value { ty, form, span } = value::concrete(cx, value)?;
    let expression = match (form, ty.numbers()) {
        (Form::Known(Known { data: Data::At(start), .. }), Some(numbers)) => of_numbers(cx, start, numbers, span),
        (Form::Known(Known { data: Data::At(start), .. }), None) => Expression::Constant(declare(cx, start, ty, span)?),
        _ => Expression::ZeroValue(cx.types.handle(ty)),
    };
    Ok(cx.add(expression, ty, span))
}

fn of_numbers(cx: &mut Context, start: u32, numbers: Numbers, span: Span) -> Expression {
    let run = start as usize..start as usize + numbers.count();
    let lanes = &cx.constants.pool[run.clone()];
    if let &[only] = lanes {
        return Expression::Literal(constant::literal(numbers.scalar, only));
    }
    let is_splat = numbers.is_vector() && lanes.iter().all(|&lane| lane == lanes[0]);
    let whole = cx.types.handle(numbers.of(numbers.scalar));
    let mut literal = |index: usize| {
        cx.add(
            Expression::Literal(constant::literal(numbers.scalar, cx.constants.pool[index])),
            numbers.scalar.ty(),
            span,
        )
    };
    match is_splat {
        true => Expression::Splat { size: vector_size(numbers.rows), value: literal(run.start) },
        false => Expression::Compose { ty: whole, components: run.map(literal).collect() },
    }
}

/// An array or a struct is spelt out once for all its uses.
fn declare(cx: &mut Context, start: u32, ty: TypeId, span: Span) -> Result<Handle<Constant>> {
    if let Some(&handle) = cx.constants.declared.get(&(start, ty)) {
        return Ok(handle);
    }
    let constant = Constant { name: None, ty: cx.types.handle(ty), init: lower_globally(cx, start, ty, span)? };
    let handle = cx.module.ir.constants.append(constant, naga_span(span));
    cx.constants.declared.insert((start, ty), handle);
    Ok(handle)
}

/// The expression, outside any function, of the value whose scalars are at `start`.
pub(super) fn lower_globally(cx: &mut Context, start: u32, ty: TypeId, span: Span) -> Result<Expr> {
    let leaves = leaves(cx, ty, span)?;
    let expressions = &mut cx.module.ir.global_expressions;
    let scalars = leaves.into_iter().zip(&cx.constants.pool[start as usize..]);
    let literals = scalars.map(|(scalar, &bits)| Expression::Literal(constant::literal(scalar, bits)));
    let components = literals.map(|literal| expressions.append(literal, naga_span(span))).collect();
    Ok(expressions.append(Expression::Compose { ty: cx.types.handle(ty), components }, naga_span(span)))
}
