//! What all declarations of values and variables share: a name, perhaps a type, and perhaps an initializer.

use super::known::Phase;
use super::value::{self, Value};
use super::{Context, expression, memory, type_name};
use crate::diagnostic::{Result, Span};
use crate::wgsl::text::{Kind, Token};
use crate::wgsl::types::TypeId;

pub(super) struct Declared {
    pub name: Token,
    /// The one that is written, or else the initializer's.
    pub ty: TypeId,
    /// Where the type is written, or else the initializer.
    pub type_span: Span,
    /// It has that type.
    pub initializer: Option<Value>,
}

/// Reads what follows the keyword, and a `var`'s template list.
pub(super) fn parse(cx: &mut Context, keyword: Kind) -> Result<Declared> {
    let name = cx.tokens.expect(Kind::Name)?;
    let written = if cx.tokens.eat(Kind::Colon) { Some(type_name::spanned(cx)?) } else { None };
    if !cx.tokens.eat(Kind::Equals) {
        return match (written, keyword) {
            (Some((ty, type_span)), Kind::Var | Kind::Override) => {
                Ok(Declared { name, ty, type_span, initializer: None })
            }
            (None, Kind::Var | Kind::Override) => Err(cx.tokens.expected("`:` and a type, or `=` and a value")),
            _ => Err(cx.tokens.missing(Kind::Equals)),
        };
    }
    let value = expression::expression(cx)?;
    let value = if keyword == Kind::Var { memory::load_at_once(cx, value)? } else { memory::load(cx, value)? };
    let value = match written {
        Some((ty, span)) => value::convert_for(cx, value, ty, span)?,
        None if keyword == Kind::Const => value,
        None => value::concrete(cx, value)?,
    };
    let type_span = written.map_or(value.span, |(_, span)| span);
    Ok(Declared { name, ty: value.ty, type_span, initializer: Some(value) })
}

/// A `const` or a `let`, after its keyword.
pub(super) fn named_value(cx: &mut Context, keyword: Kind) -> Result<(Token, Value)> {
    let declared = parse(cx, keyword)?;
    let value = declared.initializer.ok_or_else(|| cx.tokens.missing(Kind::Equals))?;
    if keyword == Kind::Const {
        value.require_known(Phase::Const, "the value of a `const`")?;
    }
    Ok((declared.name, value))
}

/// A `const_assert`, after its keyword.
pub(super) fn assertion(cx: &mut Context) -> Result<()> {
    let claim = expression::loaded(cx).and_then(|claim| value::convert(cx, claim, TypeId::BOOL))?;
    claim.require_known(Phase::Const, "an assertion")?;
    if cx.constants.integer(claim) == Some(1) {
        Ok(())
    } else {
        Err(fault!(WgslConstant, claim.span, "this assertion fails"))
    }
}
