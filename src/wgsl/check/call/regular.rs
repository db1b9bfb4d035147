//! The built-in functions of numbers: finds the overload, and then evaluates it or makes its code.

use naga::{CollectiveOperation, Expression, MathFunction, RelationalFunction, Statement, SubgroupOperation};
use smallvec::{SmallVec, smallvec};

use super::Arguments;
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::dxil::limits::WAVE_LANES;
use crate::wgsl::builtin::{Action, Class, Family, Pattern, Stages};
use crate::wgsl::check::known::{self, Phase};
use crate::wgsl::check::value::{self, Value};
use crate::wgsl::check::{Context, Expr};
use crate::wgsl::constant::{self, Operand, Outcome};
use crate::wgsl::types::{Numbers, Predeclared, Scalar, TypeId};

pub(super) fn call(cx: &mut Context, family: Family, action: Action, arguments: &mut Arguments) -> Result<Value> {
    let span = arguments.span;
    let mut values = SmallVec::<[Value; 4]>::from_slice(std::mem::take(&mut arguments.rest));
    // wgpu lets every lane vote for itself.
    if values.is_empty() && matches!(action, Action::Ballot) {
        values.push(cx.constants.scalar(Scalar::Bool, 1, span));
    }
    let is_const = action.is_const() && known::phase_of(&values) == Some(Phase::Const);
    let fits = |&numbers: &Numbers| {
        let mut pairs = family.parameters.iter().zip(&values);
        pairs.all(|(&pattern, value)| {
            parameter(pattern, numbers, value.ty).is_some_and(|ty| cx.types.converts(value.ty, ty))
        })
    };
    let Some(numbers) = infer(family, &values, is_const).filter(fits) else {
        return Err(no_overload(cx, family, &values, arguments));
    };
    for (&pattern, value) in family.parameters.iter().zip(&mut values) {
        *value = value::convert(cx, *value, parameter(pattern, numbers, value.ty).unwrap_or(value.ty))?;
    }
    let shaped = numbers.of(numbers.scalar);
    let ty = match (family.result, action) {
        (Pattern::Parts, Action::Math(MathFunction::Frexp)) => cx.types.predeclared(Predeclared::Frexp(shaped))?,
        (Pattern::Parts, _) => cx.types.predeclared(Predeclared::Modf(shaped))?,
        (pattern, _) => parameter(pattern, numbers, shaped).unwrap_or(shaped),
    };
    check_known_arguments(cx, action, numbers.scalar, &values)?;
    if action.is_const()
        && let Some(known) = known::evaluate(cx, &values, ty, span, |of| evaluate(action, of))?
    {
        return Ok(known);
    }
    let operands = values.iter().map(|&value| value::lower(cx, value)).collect::<Result<SmallVec<[_; 4]>>>()?;
    build(cx, action, &operands, ty, arguments)
}

/// The family's scalar and shape for these arguments. Only in a constant expression do they stay abstract.
fn infer(family: Family, values: &[Value], is_const: bool) -> Option<Numbers> {
    use Pattern::*;
    if values.len() != family.parameters.len() {
        return None;
    }
    let pairs = family.parameters.iter().zip(values);
    let mut generic = pairs.filter(|(pattern, _)| !matches!(pattern, Condition | Exponent | Index | Exactly(_)));
    let Some((_, first)) = generic.next() else { return TypeId::U32.numbers() };
    let first = first.ty.numbers()?;
    let common = generic.try_fold(first.scalar, |common, (_, value)| common.common(value.ty.numbers()?.scalar))?;
    let scalar = family.class.admit(common)?;
    let has_concrete_exponent = family.parameters.last() == Some(&Exponent)
        && values[1].ty.numbers().is_some_and(|exponent| !exponent.scalar.is_abstract());
    Some(Numbers { scalar: if is_const && !has_concrete_exponent { scalar } else { scalar.concrete() }, ..first })
}

/// The type that a pattern stands for, as far as it takes `numbers`. Where it leaves a choice, `given` decides.
fn parameter(pattern: Pattern, numbers: Numbers, given: TypeId) -> Option<TypeId> {
    let Numbers { scalar, columns, rows } = numbers;
    let is_scalar = given.scalar().is_some();
    Some(match pattern {
        Pattern::T if columns == 1 => numbers.of(scalar),
        Pattern::Vector if numbers.is_vector() => numbers.of(scalar),
        Pattern::Vector3 => scalar.vector(3),
        Pattern::Matrix if numbers.is_matrix() => numbers.of(scalar),
        Pattern::Square if numbers.is_matrix() && columns == rows => numbers.of(scalar),
        Pattern::Transposed => scalar.matrix(rows, columns),
        Pattern::S => scalar.ty(),
        Pattern::Factor => scalar.vector(if is_scalar { 1 } else { rows }),
        Pattern::Condition => Scalar::Bool.vector(if is_scalar { 1 } else { rows }),
        Pattern::Exponent => numbers.of(scalar).exponent(),
        Pattern::Index if given == TypeId::U32 => given,
        Pattern::Index => TypeId::I32,
        Pattern::Exactly(ty) => ty,
        _ => return None,
    })
}

#[cold]
fn no_overload(cx: &Context, family: Family, values: &[Value], arguments: &Arguments) -> Diagnostic {
    let describe = |&pattern: &Pattern| match pattern {
        Pattern::T => "S or vecN<S>".to_owned(),
        Pattern::Factor => "the same or S".to_owned(),
        Pattern::Vector => "vecN<S>".to_owned(),
        Pattern::Vector3 => "vec3<S>".to_owned(),
        Pattern::Matrix | Pattern::Transposed => "matCxR<S>".to_owned(),
        Pattern::Square => "matNxN<S>".to_owned(),
        Pattern::Condition => "bool or vecN<bool>".to_owned(),
        Pattern::Exponent => "i32 or vecN<i32>".to_owned(),
        Pattern::Index => "i32 or u32".to_owned(),
        Pattern::Exactly(ty) => cx.types.name(ty),
        Pattern::S | Pattern::Parts => "S".to_owned(),
    };
    let class = match family.class {
        Class::Any => "scalar type",
        Class::Bool => "`bool`",
        Class::Numeric => "numeric type",
        Class::Signed => "signed type",
        Class::Float => "floating-point type",
        Class::F32 => "`f32`",
        Class::Integer => "integer type",
    };
    let parameters = family.parameters.iter().map(describe).collect::<Vec<_>>().join(", ");
    let condition =
        if parameters.contains('S') { format!(", all of one shape and of one {class} S") } else { String::new() };
    let name = cx.tokens.text(arguments.name);
    let error = fault!(WgslType, arguments.span, "`{name}` does not take ({})", value::type_list(cx, values));
    error.with_note(format_args!("it takes ({parameters}){condition}"))
}

/// Some arguments are wrong whatever the others are.
fn check_known_arguments(cx: &mut Context, action: Action, scalar: Scalar, values: &[Value]) -> Result<()> {
    match (action, values) {
        (Action::Math(MathFunction::ExtractBits | MathFunction::InsertBits), &[.., offset, count]) => {
            let end =
                cx.constants.integer(offset).zip(cx.constants.integer(count)).map(|(offset, count)| offset + count);
            if let (Some(phase), Some(end)) = (known::phase_of(&[offset, count]), end)
                && end > scalar.bits().into()
            {
                let span = Span { start: offset.span.start, end: count.span.end };
                known::fail(cx, phase, span, format!("the field ends at bit {end}, past the end of `{scalar}`"))?;
            }
            Ok(())
        }
        (Action::GatherFrom { needs_constant, .. }, &[_, lane]) => {
            if needs_constant {
                lane.require_known(Phase::Const, "the lane")?;
            }
            let lanes = *WAVE_LANES.end();
            let is_outside = |lane| !(0..lanes.into()).contains(&lane);
            known::check_integers(cx, lane, |lane| {
                is_outside(lane).then(|| format!("{lane} is not from 0 to {}", lanes - 1))
            })
        }
        _ => Ok(()),
    }
}

fn evaluate(action: Action, operands: &[Operand]) -> Outcome {
    let lanes = operands[0].lanes;
    match action {
        Action::Math(function) => constant::math(function, operands),
        Action::Relational(RelationalFunction::All) => Ok(smallvec![(!lanes.contains(&0)).into()]),
        Action::Relational(_) => Ok(smallvec![lanes.contains(&1).into()]),
        // The condition of `select` is the index of the operand that it chooses.
        _ => Ok((0..lanes.len()).map(|at| operands[operands[2].lane(at) as usize].lanes[at]).collect()),
    }
}

fn build(cx: &mut Context, action: Action, operands: &[Expr], ty: TypeId, arguments: &Arguments) -> Result<Value> {
    let span = arguments.span;
    let expression = match action {
        Action::Math(fun) => {
            let [arg1, arg2, arg3] = [1, 2, 3].map(|index| operands.get(index).copied());
            Expression::Math { fun, arg: operands[0], arg1, arg2, arg3 }
        }
        Action::Select => Expression::Select { reject: operands[0], accept: operands[1], condition: operands[2] },
        Action::Relational(fun) => Expression::Relational { fun, argument: operands[0] },
        Action::Derivative(axis, ctrl) => {
            cx.restrict(Stages::FRAGMENT, arguments.name);
            cx.body.effects += 1;
            Expression::Derivative { axis, ctrl, expr: operands[0] }
        }
        _ => return across_subgroup(cx, action, operands, ty, span),
    };
    Ok(value::computed(cx, expression, ty, span))
}

fn across_subgroup(cx: &mut Context, action: Action, operands: &[Expr], ty: TypeId, span: Span) -> Result<Value> {
    let argument = match operands.first() {
        Some(&first) => first,
        None => cx.add(Expression::Literal(naga::Literal::Bool(false)), TypeId::BOOL, span),
    };
    let expression = Expression::SubgroupOperationResult { ty: cx.types.handle(ty) };
    let (value, result) = value::result(cx, expression, ty, span);
    let combine = |op, collective_op| Statement::SubgroupCollectiveOperation { op, collective_op, argument, result };
    let statement = match action {
        Action::Combine(op, over) => combine(op, over),
        Action::Gather(mode) => Statement::SubgroupGather { mode, argument, result },
        Action::GatherFrom { mode, .. } => Statement::SubgroupGather { mode: mode(operands[1]), argument, result },
        Action::Ballot => Statement::SubgroupBallot { result, predicate: Some(argument) },
        // `subgroupElect`: only the first lane has none before it that says `false`.
        _ => combine(SubgroupOperation::All, CollectiveOperation::ExclusiveScan),
    };
    cx.body.push(statement, span);
    Ok(value)
}
