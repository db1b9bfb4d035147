//! Names, with their qualifiers and the arguments of the templates among those: `Lighting::Traits<float>::size`.

use super::Parser;
use super::cursor::Cursor;
use crate::diagnostic::Result;
use crate::hlsl::check::{Entity, ScopeId, TemplateKind};
use crate::hlsl::{Symbol, Token, TokenKind};

#[derive(Clone, Copy)]
pub(super) struct Name {
    /// Its last word.
    pub token: Token,
    /// A template of types has been given its arguments, and is a type.
    pub entity: Entity,
    /// Where it was found, and its overloads are.
    pub scope: ScopeId,
    /// Whether it names a namespace or a struct to look in.
    pub is_qualified: bool,
}

/// A name that was read to tell a declaration from an expression. Reading it twice would double the work at each level of
/// nested template arguments.
#[derive(Clone, Copy)]
pub(super) struct Resolved {
    start: u32,
    seen_from: ScopeId,
    name: Name,
    end: Cursor,
}

impl Parser<'_> {
    /// The name that starts here, without taking it, and the token after it.
    #[inline]
    pub(super) fn name_ahead(&mut self) -> Result<(Name, Token)> {
        let start = self.cursor;
        let name = self.name()?;
        let end = std::mem::replace(&mut self.cursor, start);
        self.resolved = Some(Resolved { start: start.index, seen_from: self.check.scopes.current, name, end });
        Ok((name, end.token))
    }

    pub(super) fn name(&mut self) -> Result<Name> {
        let here = (self.cursor.index, self.check.scopes.current);
        if let Some(resolved) = self.resolved.take_if(|resolved| (resolved.start, resolved.seen_from) == here) {
            self.cursor = resolved.end;
            return Ok(resolved.name);
        }
        let mut name = match self.eat(TokenKind::ColonColon) {
            true => self.in_scope(ScopeId::GLOBAL, Self::unqualified_name)?,
            false => self.unqualified_name()?,
        };
        loop {
            name.entity = match name.entity {
                Entity::Generic(generic) => Entity::Type(self.generic_type(generic, name.token)?),
                Entity::TypeTemplate(template) if self.check.templates[template].kind == TemplateKind::Constant => {
                    self.constant_instance(template, name.token)?
                }
                Entity::TypeTemplate(template) => Entity::Type(self.template_type(template, name.token)?),
                entity => entity,
            };
            if self.kind() != TokenKind::ColonColon {
                return Ok(name);
            }
            // In `float4 ::f()`, the colons are not the type's.
            let Some(scope) = self.check.scope_of(name.entity) else { return Ok(name) };
            self.advance();
            self.eat_word(Symbol::TEMPLATE);
            let token = self.identifier()?;
            let found = self.check.scopes.members(scope, token.symbol).next();
            let missing = || self.check.no_member(scope, self.check.text(name.token.symbol), token.symbol, token.at);
            name =
                Name { token, entity: self.check.scopes[found.ok_or_else(missing)?].entity, scope, is_qualified: true };
        }
    }

    #[inline]
    fn unqualified_name(&mut self) -> Result<Name> {
        let token = self.identifier()?;
        // A variable does not hide what stands before `::`.
        let is_qualifier = self.kind() == TokenKind::ColonColon;
        let found = self.check.find(token.symbol, |entity| !is_qualifier || !entity.is_value());
        let (scope, binding) = found.ok_or_else(|| self.check.undeclared(token.symbol, token.at))?;
        match self.check.scopes[binding].entity {
            Entity::Broken => Err(self.check.misused(token.symbol, token.at, Entity::Broken, "a sound one")),
            entity => Ok(Name { token, entity, scope, is_qualified: false }),
        }
    }
}
