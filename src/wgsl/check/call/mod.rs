//! Calls: of the module's own functions here, and of the built-in ones in the files beside this.

mod buffer;
mod memory;
mod ray;
mod regular;
mod texture;

use naga::{AddressSpace, Expression, Statement};
use smallvec::SmallVec;

use super::function::Typed;
use super::names::{self, Meaning};
use super::value::{self, Form, Value};
use super::{Context, Expr, Global, construct, expression, type_name};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::wgsl::builtin::{Builtin, Extension, Generator, MemoryFunction, Unavailable, Word};
use crate::wgsl::text::{Kind, Token};
use crate::wgsl::types::{Count, Predeclared, Scalar, TypeId};

#[derive(Clone, Copy)]
enum Callee {
    Constructor(TypeId),
    /// `vec3` or `mat2x2` without a template list.
    Shape {
        columns: u8,
        rows: u8,
    },
    /// `array` without one.
    Array,
    /// With the type in its template list, if it takes one.
    Builtin(&'static Builtin, Option<TypeId>),
    /// By the position of its signature.
    Function(u32),
}

/// The arguments of a built-in function, for taking them one by one.
struct Arguments<'a> {
    rest: &'a [Value],
    name: Span,
    /// The whole call.
    span: Span,
}

impl Arguments<'_> {
    /// `what` is for the message, as in "the coordinates".
    fn take(&mut self, cx: &Context, what: &str) -> Result<Value> {
        let missing = || fault!(WgslType, self.span, "`{}` needs another argument: {what}", cx.tokens.text(self.name));
        self.rest.split_off_first().copied().ok_or_else(missing)
    }

    fn take_as(&mut self, cx: &mut Context, what: &str, ty: TypeId) -> Result<Expr> {
        let argument = self.take(cx, what)?;
        value::lower_as(cx, argument, ty)
    }

    /// An `i32` or a `u32`, or a vector of `rows` of them.
    fn take_integers(&mut self, cx: &mut Context, what: &str, rows: u8) -> Result<Expr> {
        let argument = self.take(cx, what)?;
        let integers = value::integers(cx, argument, rows)?;
        value::lower(cx, integers)
    }

    fn finish(&self, cx: &Context) -> Result<()> {
        let Some(extra) = self.rest.first() else { return Ok(()) };
        Err(fault!(WgslType, extra.span, "`{}` takes no further argument here", cx.tokens.text(self.name)))
    }
}

/// Whether the name that is next is called.
#[inline]
pub(super) fn is_next(cx: &Context) -> bool {
    matches!(cx.tokens.ahead(1), Kind::OpenParen | Kind::OpenTemplate)
}

/// Whether a statement that starts here is a call. One that gives a pointer starts an assignment.
pub(super) fn is_statement_next(cx: &Context) -> bool {
    let meaning = cx.names.meaning(cx.tokens.token());
    is_next(cx) && !matches!(meaning, Meaning::Predeclared(Word::Function(builtin)) if builtin.gives_pointer())
}

#[cold]
pub(super) fn no_result(cx: &Context, name: Token) -> Diagnostic {
    fault!(WgslType, cx.tokens.since(name.span), "`{}` returns no value", cx.tokens.text(name.span))
}

/// Gives the result, if there is one.
pub(super) fn call(cx: &mut Context, is_statement: bool) -> Result<Option<Value>> {
    let name = cx.tokens.token();
    let callee = callee(cx, name)?;
    let mut arguments = SmallVec::<[Value; 4]>::new();
    cx.enter()?;
    let mut goes_on = open_arguments(cx, callee)?;
    while goes_on {
        arguments.push(expression::loaded(cx)?);
        goes_on = cx.tokens.goes_on(Kind::CloseParen)?;
    }
    cx.leave();
    apply(cx, callee, name, &mut arguments, is_statement)
}

/// Says whether an expression follows.
fn open_arguments(cx: &mut Context, callee: Callee) -> Result<bool> {
    let opening = cx.tokens.expect(Kind::OpenParen)?;
    if let Callee::Builtin(Builtin::Unavailable(_, Unavailable::Printed), _) = callee {
        cx.extensions.require(Extension::DebugPrintf, opening.span)?;
        cx.tokens.expect(Kind::Quoted)?;
        return cx.tokens.goes_on(Kind::CloseParen);
    }
    Ok(!cx.tokens.eat(Kind::CloseParen))
}

fn callee(cx: &mut Context, name: Token) -> Result<Callee> {
    let is_bare = cx.tokens.ahead(1) != Kind::OpenTemplate;
    let callee = match cx.names.meaning(name) {
        Meaning::Predeclared(Word::Type(Generator::Shape { columns, rows })) if is_bare => {
            Callee::Shape { columns, rows }
        }
        Meaning::Predeclared(Word::Type(Generator::Array)) if is_bare => Callee::Array,
        Meaning::Predeclared(Word::Type(_)) => return type_name::parse(cx).map(Callee::Constructor),
        Meaning::Predeclared(Word::Function(builtin)) if builtin.takes_type() => {
            cx.tokens.advance();
            return Ok(Callee::Builtin(builtin, Some(type_name::only_argument(cx)?.0)));
        }
        Meaning::Predeclared(Word::Function(builtin)) => Callee::Builtin(builtin, None),
        Meaning::Global(declaration) => match cx.global(declaration, name.span) {
            Global::Type(ty) => Callee::Constructor(ty),
            Global::Function(signature) if cx.body.signature.is_some() => Callee::Function(signature),
            Global::Function(_) | Global::Unchecked => {
                return Err(fault!(WgslConstant, name.span, "only built-in functions can be called at module scope"));
            }
            _ => return Err(names::misused(cx, name, "a function or a type")),
        },
        _ => return Err(names::misused(cx, name, "a function or a type")),
    };
    cx.tokens.advance();
    Ok(callee)
}

fn must_use(cx: &Context, callee: Callee) -> bool {
    use MemoryFunction::{ArrayLength, UniformLoad};
    match callee {
        Callee::Function(signature) => cx.signatures[signature as usize].must_use,
        Callee::Builtin(Builtin::Memory(function), _) => matches!(function, ArrayLength | UniformLoad),
        Callee::Builtin(Builtin::Ray(_) | Builtin::Unavailable(..), _) => false,
        _ => true,
    }
}

fn apply(
    cx: &mut Context,
    callee: Callee,
    name: Token,
    values: &mut [Value],
    is_statement: bool,
) -> Result<Option<Value>> {
    let span = cx.tokens.since(name.span);
    let result = match callee {
        Callee::Constructor(ty) => Some(construct::construct(cx, ty, values, span)?),
        Callee::Shape { columns, rows } => Some(construct::inferred_numbers(cx, columns, rows, values, span)?),
        Callee::Array => Some(construct::inferred_array(cx, values, span)?),
        Callee::Function(signature) => function(cx, signature as usize, values, span)?,
        Callee::Builtin(builtin, template) => {
            let mut arguments = Arguments { rest: values, name: name.span, span };
            let result = self::builtin(cx, builtin, template, &mut arguments)?;
            arguments.finish(cx)?;
            result
        }
    };
    if is_statement && result.is_some() && must_use(cx, callee) {
        let name = cx.tokens.text(name.span);
        return Err(fault!(WgslType, span, "the result of `{name}` must be used; `_ = ` before the call drops it"));
    }
    Ok(result)
}

fn builtin(
    cx: &mut Context,
    builtin: &Builtin,
    template: Option<TypeId>,
    arguments: &mut Arguments,
) -> Result<Option<Value>> {
    match *builtin {
        Builtin::Regular(family, action) => regular::call(cx, family, action, arguments).map(Some),
        Builtin::Bitcast => {
            let argument = arguments.take(cx, "the value")?;
            template.map(|ty| construct::bitcast(cx, ty, argument, arguments.span)).transpose()
        }
        Builtin::Texture(function) => texture::call(cx, function, arguments),
        Builtin::Memory(function) => memory::call(cx, function, arguments),
        Builtin::Buffer(function) => buffer::call(cx, function, template, arguments).map(Some),
        Builtin::Ray(function) => ray::call(cx, function, arguments),
        Builtin::Unavailable(what, result) => {
            cx.refuse_if_reached(what, arguments.span);
            let ty = match result {
                Unavailable::Nothing | Unavailable::Printed => None,
                Unavailable::Bool => Some(TypeId::BOOL),
                Unavailable::Intersection => Some(cx.types.predeclared(Predeclared::RayIntersection)?),
                Unavailable::Positions => {
                    Some(cx.types.array(Scalar::F32.vector(3), Count::Fixed(3), arguments.span)?)
                }
                Unavailable::Template => template,
                Unavailable::LastArgument => arguments.rest.last().map(|last| last.ty),
            };
            arguments.rest = &[];
            Ok(ty.map(|ty| value::placeholder(cx, ty, arguments.span)))
        }
    }
}

/// A large argument is passed by its address, and a large result through one more.
fn function(cx: &mut Context, index: usize, values: &[Value], span: Span) -> Result<Option<Value>> {
    let signature = &cx.signatures[index];
    let declared = cx.declarations[signature.declaration as usize].name.span;
    let refused = |reason: String| fault!(WgslType, span, "{reason}").with_label(declared, "it is declared here");
    let name = cx.tokens.text(declared);
    let function =
        signature.handle.ok_or_else(|| refused(format!("`{name}` is an entry point, and cannot be called")))?;
    let count = signature.parameters.len();
    if values.len() != count {
        let plural = if count == 1 { "" } else { "s" };
        return Err(refused(format!("`{name}` takes {count} argument{plural}, not {}", values.len())));
    }
    let result_type = signature.result.as_ref().map(|result| result.ty);
    let mut arguments = Vec::with_capacity(count);
    for (position, &argument) in values.iter().enumerate() {
        let Typed { ty, span: written, .. } = cx.signatures[index].parameters[position].1;
        let argument = if argument.ty == ty { argument } else { buffer::adapted(cx, argument, ty).unwrap_or(argument) };
        let argument = value::convert_for(cx, argument, ty, written)?;
        arguments.push(match argument.form {
            Form::Stored(place) if place.space == AddressSpace::Function => place.pointer,
            _ if cx.types.is_large(argument.ty) => super::memory::copy(cx, argument)?.pointer,
            _ => value::lower(cx, argument)?,
        });
    }
    let (returned, result) = match result_type {
        Some(ty) if cx.types.is_large(ty) => {
            let place = super::memory::temporary(cx, ty, span);
            arguments.push(place.pointer);
            (Some(Value { ty, form: Form::Stored(place), span }), None)
        }
        _ => result_type.map(|ty| value::result(cx, Expression::CallResult(function), ty, span)).unzip(),
    };
    cx.body.push(Statement::Call { function, arguments, result }, span);
    Ok(returned)
}
