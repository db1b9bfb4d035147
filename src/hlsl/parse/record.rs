//! Structs, classes, interfaces and enumerations.

use super::Parser;
use crate::diagnostic::Result;
use crate::diagnostic::table::*;
use crate::hlsl::check::{Declarator, Entity, Inheritance, Site};
use crate::hlsl::tree::*;
use crate::hlsl::{HlslVersion, Symbol, TokenKind};

impl Parser<'_> {
    /// From the keyword on: a definition, a declaration, or a use as in `struct Light sun`.
    pub(super) fn struct_type(&mut self) -> Result<TypeId> {
        let keyword = self.advance().symbol;
        let super::attribute::Attributes { is_payload, tracks_sharing, .. } = self.attributes()?;
        let define = |parser: &mut Self, id| {
            let definition = &mut parser.check.tree.types.structs[id];
            definition.is_class = keyword == Symbol::CLASS;
            definition.is_payload = is_payload;
            definition.tracks_sharing = tracks_sharing;
            parser.struct_definition(id, keyword == Symbol::INTERFACE)
        };
        if self.kind() == TokenKind::OpenBrace {
            let (id, _) = self.check.new_struct(None);
            return define(self, id);
        }
        let next = self.ahead(1);
        if matches!(next.kind, TokenKind::Less | TokenKind::ColonColon) {
            return Ok(self.named_type()?.ty);
        }
        let name = self.identifier()?;
        let is_definition =
            matches!(next.kind, TokenKind::OpenBrace | TokenKind::Colon) || next.symbol == Symbol::FINAL;
        if !is_definition && next.kind != TokenKind::Semicolon {
            let found = self.check.find(name.symbol, |entity| matches!(entity, Entity::Type(_)));
            if let Some(Entity::Type(known)) = found.map(|(_, binding)| self.check.scopes[binding].entity) {
                return Ok(known.ty);
            }
        }
        let (id, ty) = self.check.declare_struct(name.symbol, name.at)?;
        if is_definition && self.check.is_started(id) {
            let earlier = self.check.scopes.own(self.check.scopes.current, name.symbol);
            return Err(self.check.redefinition(
                name.symbol,
                name.at,
                earlier.and_then(|binding| self.check.scopes[binding].at),
            ));
        }
        if is_definition { define(self, id) } else { Ok(ty) }
    }

    /// The bases and the members.
    pub(super) fn struct_definition(&mut self, id: StructId, is_interface: bool) -> Result<TypeId> {
        let inheritance = match self.eat_word(Symbol::FINAL) {
            _ if is_interface => Inheritance::Interface,
            true => Inheritance::Final,
            false => Inheritance::Open,
        };
        let scope = self.check.start_struct(id);
        let mut has_base = self.eat(TokenKind::Colon);
        while has_base {
            let at = self.cursor.token.at;
            let base = self.named_type()?;
            self.check.add_base(id, base.ty, at)?;
            has_base = self.eat(TokenKind::Comma);
        }
        let end = self.in_scope(scope, |parser| parser.braced_declarations(Site::Member(id)))?;
        self.check.end_struct(id, inheritance, end.at)
    }

    /// What follows a field's declarator.
    pub(super) fn field(&mut self, owner: StructId, declarator: &Declarator) -> Result<()> {
        let mut declarator = *declarator;
        let mut width = None;
        if self.kind() == TokenKind::Colon {
            self.needs_version(HlslVersion::V2021, "a bit-field")?;
            self.advance();
            width = Some(self.integer("a bit-field's width")?);
            self.annotations(&mut declarator)?;
        }
        if self.kind() == TokenKind::Equal {
            return Err(self.check.bad_declaration(&declarator, "a field has no initialiser"));
        }
        self.check.add_field(owner, &declarator, width)
    }

    /// From the keyword on: a definition, or a use as in `enum Mode mode`.
    pub(super) fn enum_type(&mut self) -> Result<TypeId> {
        self.needs_version(HlslVersion::V2017, "an enumeration")?;
        self.advance();
        let is_scoped = self.eat_word(Symbol::CLASS) || self.eat_word(Symbol::STRUCT);
        // In `enum Mode : 2;` the colon is a bit-field's.
        let is_definition = match self.ahead(1).kind {
            TokenKind::Colon => self.ahead(2).kind != TokenKind::Number,
            next => next == TokenKind::OpenBrace,
        };
        if self.is_identifier() && !is_definition {
            return Ok(self.named_type()?.ty);
        }
        let name = self.is_identifier().then(|| self.advance());
        let names_type = self.eat(TokenKind::Colon);
        let scalar = if names_type { self.nested(Self::underlying_type)? } else { Scalar::Int };
        let parent = self.check.parent();
        let id = self.check.tree.types.enums.next_id();
        let is_shown_unsigned = !names_type && !is_scoped;
        let (ty, scope) = self.check.new_enum(Enum {
            name: name.map(|name| name.symbol),
            parent,
            scalar,
            is_scoped,
            is_shown_unsigned,
        });
        if let Some(name) = name {
            self.check.declare(name.symbol, name.at, Entity::Type(ty.into()))?;
        }
        self.expect(TokenKind::OpenBrace)?;
        let mut next = 0;
        while self.kind() != TokenKind::CloseBrace {
            let name = self.identifier()?;
            if self.eat(TokenKind::Equal) {
                next = self.in_scope(scope, |parser| parser.integer("an enumerator"))?;
            }
            self.check.tree.types.enums[id].is_shown_unsigned &= next >= 0;
            let entity = Entity::Constant(Constant::from_int(next, scalar), ty);
            self.in_scope(scope, |parser| parser.check.declare(name.symbol, name.at, entity))?;
            if !is_scoped {
                self.check.declare(name.symbol, name.at, entity)?;
            }
            next = next.wrapping_add(1);
            if !self.eat(TokenKind::Comma) {
                break;
            }
        }
        self.expect(TokenKind::CloseBrace).map(|_| ty)
    }

    fn underlying_type(&mut self) -> Result<Scalar> {
        let at = self.cursor.token.at;
        match self.abstract_type()?.ty.numeric() {
            Some(Numeric { scalar, shape: Shape::Scalar }) if !scalar.is_float() => Ok(scalar),
            _ => Err(BadType { cause: "an enumeration's values are integers".to_owned() }.at(at)),
        }
    }
}
