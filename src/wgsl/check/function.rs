//! Functions: first all signatures, and then all bodies.

use naga::{AddressSpace, Binding, Expression, Function, FunctionArgument, FunctionResult, Handle};

use super::attribute::{Attributes, Name};
use super::entry::{self, EntryPoint};
use super::flow::Behavior;
use super::value::{Form, Place, Value};
use super::{Context, Expr, Global, interface, port, statement, type_name};
use crate::diagnostic::{Result, Span};
use crate::wgsl::builtin::Port;
use crate::wgsl::module::{Entry, Facts};
use crate::wgsl::naga_span;
use crate::wgsl::text::{Kind, Token};
use crate::wgsl::types::{Traits, Type, TypeId};

/// The type of a parameter or a result.
#[derive(Clone)]
pub(super) struct Typed {
    pub ty: TypeId,
    /// Where it is written.
    pub span: Span,
    pub port: Option<Port>,
}

pub(super) struct Signature {
    pub declaration: u32,
    pub parameters: Vec<(Token, Typed)>,
    pub result: Option<Typed>,
    pub must_use: bool,
    /// `None` for an entry point.
    pub handle: Option<Handle<Function>>,
    entry: Option<Box<EntryPoint>>,
    /// The position of its body.
    body: usize,
}

pub(super) fn functions(cx: &mut Context) -> Result<()> {
    for index in 0..cx.declarations.len() {
        if cx.declarations[index].keyword == Kind::Fn {
            cx.begin(index as u32);
            let signature = signature(cx)?;
            cx.globals[index] = Global::Function(cx.signatures.len() as u32);
            cx.signatures.push(signature);
        }
    }
    (0..cx.signatures.len()).try_for_each(|index| body(cx, index))
}

fn signature(cx: &mut Context) -> Result<Signature> {
    let mut attributes = Attributes::skim(cx)?;
    cx.tokens.advance();
    let name = cx.tokens.advance().span;
    let mut entry = entry::take(cx, &mut attributes, name)?.map(Box::new);
    let mut parameters = Vec::new();
    cx.tokens.expect(Kind::OpenParen)?;
    let mut goes_on = !cx.tokens.eat(Kind::CloseParen);
    while goes_on {
        parameters.push(parameter(cx, entry.is_some())?);
        goes_on = cx.tokens.goes_on(Kind::CloseParen)?;
    }
    let result = cx.tokens.eat(Kind::Arrow).then(|| result(cx, entry.is_some())).transpose()?;
    let must_use = result.is_some() && attributes.take(Name::MustUse).is_some();
    attributes.take(Name::Diagnostic);
    attributes.finish("this function")?;
    let handle = match &mut entry {
        Some(entry) => interface::check(cx, entry, &parameters, result.as_ref(), name).map(|()| None)?,
        None => {
            cx.module.functions.push(Facts::default());
            Some(cx.module.ir.functions.append(Function::default(), naga_span(name)))
        }
    };
    Ok(Signature { declaration: cx.current, parameters, result, must_use, handle, entry, body: cx.tokens.position })
}

fn typed(cx: &mut Context, mut attributes: Attributes, is_entry: bool) -> Result<Typed> {
    let (ty, span) = type_name::spanned(cx)?;
    let port = if is_entry { port::take(cx, &mut attributes, ty, span)? } else { None };
    let place = if is_entry { "an input or an output" } else { "a parameter or result outside an entry point" };
    attributes.finish(place).map(|()| Typed { ty, span, port })
}

/// Whether a `let` or a parameter may have this type.
pub(super) fn is_value_type(cx: &Context, ty: TypeId) -> bool {
    cx.types.is(ty, Traits::CONSTRUCTIBLE)
        || matches!(
            cx.types.get(ty),
            Type::Pointer { .. } | Type::Texture(_) | Type::Sampler { .. } | Type::AccelerationStructure { .. }
        )
}

fn parameter(cx: &mut Context, is_entry: bool) -> Result<(Token, Typed)> {
    let attributes = Attributes::skim(cx)?;
    let name = cx.tokens.expect(Kind::Name)?;
    cx.tokens.expect(Kind::Colon)?;
    let typed = typed(cx, attributes, is_entry)?;
    if !is_value_type(cx, typed.ty) {
        return Err(fault!(WgslType, typed.span, "`{}` cannot be passed; pass a pointer", cx.types.name(typed.ty)));
    }
    Ok((name, typed))
}

fn result(cx: &mut Context, is_entry: bool) -> Result<Typed> {
    let attributes = Attributes::skim(cx)?;
    let typed = typed(cx, attributes, is_entry)?;
    if !cx.types.is(typed.ty, Traits::CONSTRUCTIBLE) {
        return Err(fault!(WgslType, typed.span, "`{}` cannot be returned", cx.types.name(typed.ty)));
    }
    Ok(typed)
}

/// Gives the function in the IR another argument.
pub(super) fn argument(cx: &mut Context, ty: TypeId, binding: Option<Binding>, span: Span) -> Expr {
    let arguments = &mut cx.body.function.arguments;
    arguments.push(FunctionArgument { name: None, ty: cx.types.handle(ty), binding });
    let index = arguments.len() as u32 - 1;
    cx.add(Expression::FunctionArgument(index), ty, span)
}

/// The argument through which a large value comes or goes.
fn address_argument(cx: &mut Context, ty: TypeId, span: Span) -> Place {
    let space = AddressSpace::Function;
    let pointer = cx.types.pointer(space, ty);
    Place { pointer: argument(cx, pointer, None, span), space }
}

fn declare_parameters(cx: &mut Context, index: usize) -> Result<()> {
    let is_entry = cx.signatures[index].entry.is_some();
    for position in 0..cx.signatures[index].parameters.len() {
        let (name, Typed { ty, port, .. }) = cx.signatures[index].parameters[position].clone();
        let span = name.span;
        let value = match cx.types.is_large(ty) {
            _ if is_entry => interface::input(cx, ty, port, span)?,
            true => Value { ty, form: Form::Stored(address_argument(cx, ty, span)), span },
            false => Value { ty, form: Form::Computed(argument(cx, ty, None, span)), span },
        };
        cx.names.declare(name, value, &cx.tokens)?;
    }
    match cx.signatures[index].result.clone() {
        Some(Typed { ty, span, .. }) if !is_entry && cx.types.is_large(ty) => {
            cx.body.result_place = Some(address_argument(cx, ty, span).pointer);
        }
        Some(Typed { ty, port, .. }) => {
            cx.body.function.result =
                Some(FunctionResult { ty: cx.types.handle(ty), binding: port.map(|port| port.binding) });
        }
        None => {}
    }
    Ok(())
}

fn body(cx: &mut Context, index: usize) -> Result<()> {
    let Signature { declaration, handle, body, .. } = cx.signatures[index];
    cx.current = declaration;
    cx.tokens.position = body;
    cx.body.signature = Some(index as u32);
    cx.body.facts.types.reserve((cx.declarations[declaration as usize].end - body) / 2);
    // The parameters share the scope of the body.
    let scope = cx.names.open();
    declare_parameters(cx, index)?;
    statement::open_block(cx)?;
    let behavior = statement::statements(cx)?;
    let end = cx.tokens.token().span;
    statement::close_block(cx)?;
    cx.names.close(scope);
    let declared = cx.declarations[declaration as usize].name.span;
    let name = cx.tokens.text(declared);
    if let Some(result) = cx.signatures[index].result.as_ref().filter(|_| behavior.contains(Behavior::NEXT)) {
        let error =
            fault!(WgslFlow, end, "`{name}` can reach its end without returning `{}`", cx.types.name(result.ty));
        return Err(error.with_label(result.span, "its result is declared here"));
    }
    let (function, facts) = cx.body.finish();
    if let Some(entry) = cx.signatures[index].entry.take() {
        let input_locations = interface::input_locations(cx, &cx.signatures[index].parameters);
        cx.module.entries.push(Entry {
            name: naga_span(declared),
            subgroup_size: entry.subgroup_size,
            input_locations,
            declaration,
            facts,
        });
        cx.module.ir.entry_points.push(naga::EntryPoint { function, ..entry.lowered });
    } else if let Some(handle) = handle {
        cx.module.functions[handle.index()] = facts;
        cx.module.ir.functions[handle] = function;
    }
    Ok(())
}
