//! Types as they are written: modifiers, a name or a definition, and array dimensions.

use smallvec::SmallVec;

use super::{Context, Parser};
use crate::diagnostic::Result;
use crate::hlsl::builtin::Generic;
use crate::hlsl::check::{Entity, Qualified};
use crate::hlsl::tree::{Modifiers, TemplateArgument, TypeId};
use crate::hlsl::{Symbol, Token, TokenKind};

/// What stands in angle brackets.
#[derive(Default)]
pub(super) struct TemplateArguments {
    pub all: SmallVec<[TemplateArgument; 3]>,
    /// Those on the first, which only built-in templates heed.
    pub modifiers: Modifiers,
}

impl Parser<'_> {
    /// The modifier that the current token is. Some are no keywords, and count only before another word.
    #[inline]
    pub(super) fn modifier(&self) -> Option<Modifiers> {
        use Modifiers as M;
        let modifier = match self.symbol() {
            Symbol::CONST => M::CONST,
            Symbol::STATIC => M::STATIC,
            Symbol::EXTERN => M::EXTERN,
            Symbol::UNIFORM => M::UNIFORM,
            Symbol::GROUPSHARED => M::GROUPSHARED,
            Symbol::SHARED => M::SHARED,
            Symbol::VOLATILE => M::VOLATILE,
            Symbol::PRECISE => M::PRECISE,
            Symbol::ROW_MAJOR => M::ROW_MAJOR,
            Symbol::COLUMN_MAJOR => M::COLUMN_MAJOR,
            Symbol::SNORM => M::SNORM,
            Symbol::UNORM => M::UNORM,
            Symbol::GLOBALLYCOHERENT => M::GLOBALLYCOHERENT,
            Symbol::REORDERCOHERENT => M::REORDERCOHERENT,
            Symbol::IN => M::IN,
            Symbol::OUT => M::OUT,
            Symbol::INOUT => M::DIRECTION,
            Symbol::LINEAR => M::LINEAR,
            Symbol::CENTROID => M::CENTROID,
            Symbol::NOINTERPOLATION => M::NOINTERPOLATION,
            Symbol::NOPERSPECTIVE => M::NOPERSPECTIVE,
            Symbol::SAMPLE => M::SAMPLE,
            Symbol::CENTER => M::CENTER,
            Symbol::INLINE => M::INLINE,
            Symbol::EXPORT => M::EXPORT,
            Symbol::TYPEDEF => M::TYPEDEF,
            Symbol::POINT => M::POINT,
            Symbol::LINE => M::LINE,
            Symbol::TRIANGLE => M::TRIANGLE,
            Symbol::LINEADJ => M::LINEADJ,
            Symbol::TRIANGLEADJ => M::TRIANGLEADJ,
            Symbol::VERTICES => M::VERTICES,
            Symbol::PRIMITIVES => M::PRIMITIVES,
            Symbol::INDICES => M::INDICES,
            Symbol::PAYLOAD => M::PAYLOAD,
            _ => return None,
        };
        (self.symbol().is_reserved() || self.ahead(1).kind == TokenKind::Word).then_some(modifier)
    }

    #[inline]
    pub(super) fn modifiers(&mut self) -> Modifiers {
        let mut all = Modifiers::empty();
        while let Some(modifier) = self.modifier() {
            all |= modifier;
            self.advance();
        }
        all
    }

    /// Whether a type starts here, and not as a constructor as in `float2(…)`.
    pub(super) fn at_type(&mut self) -> Result<bool> {
        if self.modifier().is_some() {
            return Ok(true);
        }
        if self.is_identifier() || self.kind() == TokenKind::ColonColon {
            let (name, next) = self.name_ahead()?;
            return Ok(matches!(name.entity, Entity::Type(_)) && next.kind != TokenKind::OpenParen);
        }
        use Symbol as S;
        Ok(matches!(
            self.symbol(),
            S::STRUCT | S::CLASS | S::INTERFACE | S::ENUM | S::VOID | S::UNSIGNED | S::TYPENAME | S::DECLTYPE
        ))
    }

    /// A type without array dimensions, whose first modifiers have been read.
    pub(super) fn type_after(&mut self, mut written: Modifiers) -> Result<Qualified> {
        let at = self.cursor.token.at;
        let base = match self.symbol() {
            Symbol::STRUCT | Symbol::CLASS | Symbol::INTERFACE => self.nested(Self::struct_type)?.into(),
            Symbol::ENUM => self.enum_type()?.into(),
            Symbol::UNSIGNED => self.unsigned_type()?,
            Symbol::DECLTYPE => self.nested(Self::expression_type)?.into(),
            _ if self.eat_word(Symbol::VOID) => TypeId::VOID.into(),
            _ => self.named_type()?,
        };
        let pragma = self.pack_matrix();
        while matches!(
            self.symbol(),
            Symbol::CONST | Symbol::VOLATILE | Symbol::STATIC | Symbol::TYPEDEF | Symbol::INLINE
        ) {
            written |= self.modifier().unwrap_or_default();
            self.advance();
        }
        self.check.qualify(base, written, pragma, at)
    }

    /// The order that `#pragma pack_matrix` had set at the last token, if any.
    pub(super) fn pack_matrix(&self) -> Modifiers {
        self.pragmas.pack_matrix(self.cursor.index as usize - 1).map_or(Modifiers::empty(), Modifiers::from)
    }

    pub(super) fn named_type(&mut self) -> Result<Qualified> {
        self.eat_word(Symbol::TYPENAME);
        if !self.is_identifier() && self.kind() != TokenKind::ColonColon {
            return Err(self.unexpected("a type"));
        }
        let name = self.name()?;
        match name.entity {
            Entity::Type(qualified) => Ok(qualified),
            other => Err(self.check.misused(name.token.symbol, name.token.at, other, "a type")),
        }
    }

    /// `__decltype(a + b)`, which evaluates nothing.
    fn expression_type(&mut self) -> Result<TypeId> {
        self.advance();
        self.expect(TokenKind::OpenParen)?;
        let operand = self.enclosed(|parser| parser.guarded(true, Self::expression))?;
        self.expect(TokenKind::CloseParen)?;
        Ok(self.check.concrete(operand))
    }

    fn unsigned_type(&mut self) -> Result<Qualified> {
        let at = self.advance().at;
        let next = self.check.find(self.symbol(), |_| true).map(|(_, binding)| self.check.scopes[binding].entity);
        if !matches!(next, Some(Entity::Type(_) | Entity::Generic(_))) {
            return Ok(TypeId::UINT.into());
        }
        let signed = self.named_type()?;
        Ok(Qualified { ty: self.check.unsigned(signed.ty, at)?, ..signed })
    }

    /// A whole type without a name to declare, as in a cast.
    pub(super) fn abstract_type(&mut self) -> Result<Qualified> {
        let written = self.modifiers();
        let base = self.type_after(written)?;
        Ok(Qualified { ty: self.dimensions(base.ty)?, ..base })
    }

    /// `element`, or an array of it if brackets follow.
    #[inline]
    pub(super) fn dimensions(&mut self, element: TypeId) -> Result<TypeId> {
        if self.kind() != TokenKind::OpenBracket {
            return Ok(element);
        }
        let at = self.advance().at;
        let len = (self.kind() != TokenKind::CloseBracket)
            .then(|| self.enclosed(|parser| parser.integer("an array's length")));
        let len = len.transpose()?;
        self.expect(TokenKind::CloseBracket)?;
        let inner = self.nested(|parser| parser.dimensions(element))?;
        self.check.array(inner, len, at)
    }

    pub(super) fn generic_type(&mut self, generic: Generic, name: Token) -> Result<Qualified> {
        let arguments = self.template_arguments()?.unwrap_or_default();
        self.check.generic(generic, &arguments.all, arguments.modifiers, name.at)
    }

    /// `None` if no `<` follows.
    pub(super) fn template_arguments(&mut self) -> Result<Option<TemplateArguments>> {
        if !self.eat(TokenKind::Less) {
            return Ok(None);
        }
        let mut arguments = TemplateArguments::default();
        while !self.at_closing_angle() {
            if !arguments.all.is_empty() {
                self.expect(TokenKind::Comma)?;
            }
            let (argument, modifiers) = self.template_argument()?;
            if arguments.all.is_empty() {
                arguments.modifiers = modifiers;
            }
            arguments.all.push(argument);
        }
        self.close_angle()?;
        Ok(Some(arguments))
    }

    pub(super) fn template_argument(&mut self) -> Result<(TemplateArgument, Modifiers)> {
        let context = Context { in_template_arguments: true, ..self.context };
        self.nested(|parser| {
            if parser.at_type()? {
                let Qualified { ty, modifiers } = parser.abstract_type()?;
                return Ok((TemplateArgument::Type(ty), modifiers));
            }
            let value = parser.with_context(context, |parser| parser.integer("a template's argument"))?;
            Ok((TemplateArgument::Value(value), Modifiers::empty()))
        })
    }
}
