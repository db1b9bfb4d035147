//! Declarations: what starts each kind, and those of variables, constant buffers and namespaces.

use super::Parser;
use super::statement::Statements;
use crate::arena::List;
use crate::diagnostic::table::*;
use crate::diagnostic::{Diagnostic, Result};
use crate::hlsl::check::{Declarator, Entity, Qualified, ScopeId, Site};
use crate::hlsl::tree::*;
use crate::hlsl::{HlslVersion, Symbol, Token, TokenKind};

impl Parser<'_> {
    /// One outside functions.
    pub(super) fn declaration(&mut self, site: Site) -> Result<()> {
        self.declaration_into(site, &mut Statements::new())
    }

    pub(super) fn at_local_declaration(&mut self) -> Result<bool> {
        let is_word_pair = self.kind() == TokenKind::Word && self.ahead(1).kind == TokenKind::Word;
        Ok(matches!(self.symbol(), Symbol::USING | Symbol::STATIC_ASSERT)
            || (is_word_pair && (self.at_effect() || self.at_subobject().is_some()))
            || self.at_type()?)
    }

    /// `out` gets a statement for each local variable.
    pub(super) fn declaration_into(&mut self, site: Site, out: &mut Statements) -> Result<()> {
        self.check.scopes.now = self.cursor.index;
        let attributes = self.attributes()?;
        match (self.symbol(), site) {
            _ if self.eat(TokenKind::Semicolon) => return Ok(()),
            (Symbol::CBUFFER | Symbol::TBUFFER, Site::Global(_)) => return self.nested(Self::uniform_block),
            (Symbol::NAMESPACE, Site::Global(_)) => return self.nested(|parser| parser.namespace(site)),
            (Symbol::TEMPLATE, Site::Global(_) | Site::Member(_)) => return self.template_declaration(),
            (Symbol::USING, _) => return self.using(),
            (Symbol::STATIC_ASSERT, _) => return self.static_assertion(),
            _ => {}
        }
        let written = self.modifiers();
        if site != Site::LoopCounter && self.at_effect() {
            return self.skip_effect();
        }
        if let Some(row) = self.at_subobject() {
            return self.subobjects(row, written, site);
        }
        if self.symbol() == Symbol::OPERATOR {
            return Err(UnsupportedHlsl { what: "a conversion operator".to_owned() }.at(self.cursor.token.at));
        }
        let base = self.type_after(written)?;
        let is_constant_field = matches!(site, Site::Member(_))
            && written.contains(Modifiers::CONST)
            && !written.intersects(Modifiers::STATIC | Modifiers::TYPEDEF);
        if self.kind() == TokenKind::Semicolon {
            return self.lone_type(base.ty, site);
        }
        let mut attributes = Some(attributes);
        loop {
            let (owner, name) = self.declared_name(site)?;
            let scope = owner.unwrap_or(self.check.scopes.current);
            if self.kind() == TokenKind::OpenParen {
                let attributes = attributes.take().unwrap_or_default();
                let declare = |parser: &mut Self| parser.function_declaration(base, name, attributes, owner.is_some());
                match self.in_scope(scope, declare)? {
                    true if site == Site::Local => {
                        return Err(self.misplaced(name, "no function is defined in another"));
                    }
                    true => return Ok(()),
                    false => {}
                }
            } else if is_constant_field {
                return Err(self.misplaced(name, "a field is `const` only if it is `static` too"));
            } else if owner.is_some() {
                self.in_scope(scope, |parser| parser.static_member_definition(base, name))?;
            } else {
                self.object_declaration(base, name, site, out)?;
            }
            if !self.eat(TokenKind::Comma) {
                return self.expect(TokenKind::Semicolon).map(drop);
            }
        }
    }

    #[cold]
    fn misplaced(&self, name: Token, cause: &'static str) -> Diagnostic {
        BadDeclaration { name: self.check.text(name.symbol), cause }.at(name.at)
    }

    /// The end of a declaration that only defines a type.
    fn lone_type(&mut self, ty: TypeId, site: Site) -> Result<()> {
        let at = self.advance().at;
        let types = &self.check.tree.types;
        match site {
            Site::Member(owner) if types.as_struct(ty).is_some_and(|id| types[id].name.is_none()) => {
                self.check.add_anonymous_field(owner, ty, at);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// The name being declared, and the struct or namespace before it in a definition such as `Light::shade`.
    pub(super) fn declared_name(&mut self, site: Site) -> Result<(Option<ScopeId>, Token)> {
        let mut owner = None;
        while self.ahead(1).kind == TokenKind::ColonColon && matches!(site, Site::Global(_)) {
            let word = self.identifier()?;
            self.advance();
            let scope = owner.unwrap_or(self.check.scopes.current);
            let found = self.in_scope(scope, |parser| parser.check.find(word.symbol, |entity| !entity.is_value()));
            let entity = self.check.scopes[found.ok_or_else(|| self.check.undeclared(word.symbol, word.at))?.1].entity;
            let inner = self.check.scope_of(entity);
            owner =
                Some(inner.ok_or_else(|| self.check.misused(word.symbol, word.at, entity, "a struct or namespace"))?);
        }
        let name = match self.kind() {
            _ if self.symbol() == Symbol::OPERATOR => self.operator_name()?,
            TokenKind::Colon if matches!(site, Site::Member(_)) => self.unnamed(),
            _ => self.identifier()?,
        };
        Ok((owner, name))
    }

    /// Stands in for a name that is left out.
    pub(super) fn unnamed(&self) -> Token {
        Token { symbol: Symbol::UNNAMED, ..self.cursor.token }
    }

    /// What follows a declared name: array dimensions and annotations.
    pub(super) fn declarator(&mut self, base: Qualified, name: Token) -> Result<Declarator> {
        let ty = self.dimensions(base.ty)?;
        let Qualified { modifiers, .. } = base;
        let mut declarator = Declarator {
            name: name.symbol,
            at: name.at,
            ty,
            modifiers,
            semantic: None,
            registers: List::EMPTY,
            offset: None,
            payload: None,
        };
        if self.kind() == TokenKind::Colon {
            self.annotations(&mut declarator)?;
        }
        Ok(declarator)
    }

    /// A variable, a field or a typedef.
    fn object_declaration(&mut self, base: Qualified, name: Token, site: Site, out: &mut Statements) -> Result<()> {
        let declarator = self.declarator(base, name)?;
        if base.modifiers.contains(Modifiers::TYPEDEF) {
            return self.check.declare_typedef(&declarator);
        }
        if let Site::Member(owner) = site
            && !base.modifiers.contains(Modifiers::STATIC)
        {
            return self.field(owner, &declarator);
        }
        if site != Site::LoopCounter {
            self.skip_effect_states()?;
        }
        let variable = self.variable(&declarator, site)?;
        if matches!(site, Site::Local | Site::LoopCounter) {
            out.push(self.check.statement(Stmt::Declare(variable)));
        }
        Ok(())
    }

    fn variable(&mut self, declarator: &Declarator, site: Site) -> Result<VariableId> {
        let variable = self.check.variable(declarator, site)?;
        self.check.declare_variable(variable, declarator, site)?;
        let value = self.initialiser(declarator.ty)?;
        if value.is_some() && matches!(site, Site::Member(_)) && !declarator.modifiers.contains(Modifiers::CONST) {
            return Err(self
                .check
                .bad_declaration(declarator, "only a `const` member is initialised inside its struct"));
        }
        self.check.initialise(variable, declarator, value)?;
        Ok(variable)
    }

    /// The `float x = …` of `if (float x = …)`.
    pub(super) fn condition_variable(&mut self) -> Result<VariableId> {
        let written = self.modifiers();
        let base = self.type_after(written)?;
        let name = self.identifier()?;
        let declarator = self.declarator(base, name)?;
        if self.kind() != TokenKind::Equal {
            return Err(self.unexpected("`=`"));
        }
        self.variable(&declarator, Site::Local)
    }

    /// `const int Grid::size = 4`, in the scope of `Grid`.
    pub(super) fn static_member_definition(&mut self, base: Qualified, name: Token) -> Result<()> {
        let declarator = self.declarator(base, name)?;
        let scopes = &self.check.scopes;
        let found = scopes.own(scopes.current, name.symbol).map(|binding| scopes[binding].entity);
        let Some(Entity::Variable(variable)) = found else { return Err(self.check.undeclared(name.symbol, name.at)) };
        let Some(value) = self.initialiser(declarator.ty)? else { return Ok(()) };
        if self.check.tree[variable].initialiser.is_some() {
            return Err(self.check.redefinition(name.symbol, name.at, Some(self.check.tree[variable].at)));
        }
        self.check.initialise(variable, &declarator, Some(value))
    }

    /// `= value` or `= {…}`, if one follows.
    pub(super) fn initialiser(&mut self, ty: TypeId) -> Result<Option<ExprId>> {
        if !self.eat(TokenKind::Equal) {
            return Ok(None);
        }
        if self.kind() != TokenKind::OpenBrace {
            return self.assignment().map(Some);
        }
        let at = self.cursor.token.at;
        let mut items = Vec::new();
        self.braced_items(&mut items)?;
        self.check.initialiser_list(ty, &mut items, at).map(Some)
    }

    pub(super) fn braced_items(&mut self, items: &mut Vec<ExprId>) -> Result<()> {
        self.advance();
        while self.kind() != TokenKind::CloseBrace {
            match self.kind() {
                TokenKind::OpenBrace => self.nested(|parser| parser.braced_items(items))?,
                _ => items.push(self.assignment()?),
            }
            if !self.eat(TokenKind::Comma) {
                break;
            }
        }
        self.expect(TokenKind::CloseBrace).map(drop)
    }

    /// `{ declarations }`.
    pub(super) fn braced_declarations(&mut self, site: Site) -> Result<Token> {
        self.expect(TokenKind::OpenBrace)?;
        self.each_until(TokenKind::CloseBrace, |parser| parser.declaration(site));
        self.expect(TokenKind::CloseBrace)
    }

    fn uniform_block(&mut self) -> Result<()> {
        let is_texture_buffer = self.advance().symbol == Symbol::TBUFFER;
        let name = if self.is_identifier() { self.advance() } else { self.unnamed() };
        let Declarator { registers, .. } = self.declarator(TypeId::VOID.into(), name)?;
        self.check.check_letters(registers, if is_texture_buffer { "t" } else { "b" })?;
        if self.kind() == TokenKind::Less {
            self.skip_effect_annotations()?;
        }
        let tree = &mut self.check.tree;
        let block = UniformBlock {
            name: name.symbol,
            at: name.at,
            is_texture_buffer,
            registers,
            globals_before: tree.globals.len(),
        };
        let site = Site::Global(Some(tree.blocks.push(block)));
        self.braced_declarations(site).map(drop)
    }

    fn namespace(&mut self, site: Site) -> Result<()> {
        self.advance();
        let name = if self.is_identifier() { self.advance() } else { self.unnamed() };
        if self.eat(TokenKind::Equal) {
            let scope = self.namespace_name()?;
            self.check.declare(name.symbol, name.at, Entity::Namespace(scope))?;
            return self.expect(TokenKind::Semicolon).map(drop);
        }
        let scope = self.check.namespace(name.symbol, name.at)?;
        if name.symbol == Symbol::UNNAMED {
            self.check.scopes.import(self.check.scopes.current, scope);
        }
        self.in_scope(scope, |parser| parser.braced_declarations(site)).map(drop)
    }

    fn namespace_name(&mut self) -> Result<ScopeId> {
        let name = self.name()?;
        match name.entity {
            Entity::Namespace(scope) => Ok(scope),
            other => Err(self.check.misused(name.token.symbol, name.token.at, other, "a namespace")),
        }
    }

    /// `using namespace N;`, `using T = …;` or `using N::name;`.
    fn using(&mut self) -> Result<()> {
        self.advance();
        if self.eat_word(Symbol::NAMESPACE) {
            let scope = self.namespace_name()?;
            self.check.scopes.import(self.check.scopes.current, scope);
        } else if self.ahead(1).kind == TokenKind::Equal {
            let name = self.identifier()?;
            self.advance();
            let qualified = self.abstract_type()?;
            self.check.declare(name.symbol, name.at, Entity::Type(qualified))?;
        } else {
            let (owner, name) = self.declared_name(Site::Global(None))?;
            let scope = owner.ok_or_else(|| self.unexpected("`::` or `=`"))?;
            let scopes = &self.check.scopes;
            let all = scopes.members(scope, name.symbol).flat_map(|latest| scopes.chain(Some(latest)));
            let entities: Vec<_> = all.map(|binding| scopes[binding].entity).collect();
            if entities.is_empty() {
                return Err(self.check.undeclared(name.symbol, name.at));
            }
            entities.into_iter().rev().try_for_each(|entity| self.check.declare(name.symbol, name.at, entity))?;
        }
        self.expect(TokenKind::Semicolon).map(drop)
    }

    fn static_assertion(&mut self) -> Result<()> {
        let at = self.advance().at;
        self.expect(TokenKind::OpenParen)?;
        let holds = self.integer("an assertion")? != 0;
        let text = if self.eat(TokenKind::Comma) { self.string()? } else { String::new() };
        self.expect(TokenKind::CloseParen)?;
        self.expect(TokenKind::Semicolon)?;
        if holds { Ok(()) } else { Err(AssertionFailed { text }.at(at)) }
    }

    /// Refuses `what`, which starts here, in a version before its own.
    pub(super) fn needs_version(&self, version: HlslVersion, what: &'static str) -> Result<()> {
        let flag = if version == HlslVersion::V2021 { "-HV 2021" } else { "-HV 2017" };
        if self.check.settings.version < version {
            Err(NeedsHlslVersion { what, flag }.at(self.cursor.token.at))
        } else {
            Ok(())
        }
    }
}
