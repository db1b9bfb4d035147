//! Functions: their signatures in the first round, and their bodies in the second.

use super::attribute::Attributes;
use super::expression::is_overloadable;
use super::{Context, Parser};
use crate::arena::Run;
use crate::diagnostic::Result;
use crate::diagnostic::table::*;
use crate::hlsl::check::{Body, Entity, Qualified, ScopeKind, Signature, Site};
use crate::hlsl::tree::{FunctionId, Modifiers, Parent, TypeId, VariableId};
use crate::hlsl::{HlslVersion, Symbol, Token, TokenKind};

impl Parser<'_> {
    /// What stands before a function's name.
    pub(super) fn function_head(&mut self) -> Result<(Attributes, Qualified)> {
        let attributes = self.attributes()?;
        let written = self.modifiers();
        Ok((attributes, self.type_after(written)?))
    }

    pub(super) fn function_name(&mut self) -> Result<Token> {
        if self.symbol() == Symbol::OPERATOR { self.operator_name() } else { self.identifier() }
    }

    /// What follows a function's name. Says whether it had a body, after which no semicolon is needed.
    pub(super) fn function_declaration(
        &mut self,
        result: Qualified,
        name: Token,
        attributes: Attributes,
        is_qualified: bool,
    ) -> Result<bool> {
        let new = self.function(result, name, attributes)?;
        let has_body = self.check.has_body(new);
        if is_qualified && self.check.prototype(new).is_none() {
            let cause = "its struct or namespace declares no function with these parameters";
            return Err(BadDeclaration { name: self.check.text(name.symbol), cause }.at(name.at));
        }
        let function = self.check.declare_function(new)?;
        if has_body && !self.context.in_instance && self.map.is_in_main_file(name.at) {
            self.check.wanted.push(function);
        }
        let is_in_struct = !is_qualified && matches!(self.check.tree[function].parent, Parent::Struct(_));
        if has_body && !self.context.in_instance && !is_in_struct {
            self.defined.push(function);
        }
        Ok(has_body)
    }

    /// Reads from the parameters on, and skips the body if there is one. The name stays unbound.
    pub(super) fn function(
        &mut self,
        result: Qualified,
        name: Token,
        mut attributes: Attributes,
    ) -> Result<FunctionId> {
        let parameters = self.parameters(&mut attributes)?;
        self.eat_word(Symbol::CONST);
        let declarator = self.declarator(result, name)?;
        let start = self.cursor.index;
        let scopes = &self.check.scopes;
        let horizon = if self.context.in_instance { u32::MAX } else { start.min(scopes.horizon) };
        let body = (self.kind() == TokenKind::OpenBrace).then_some(Body { start, scope: scopes.current, horizon });
        if body.is_some() {
            self.skip_group()?;
        }
        let function = self.check.function(Signature { declarator, parameters, attributes: attributes.entry }, body)?;
        self.check.tree.functions[function].is_internal |= self.context.in_instance;
        Ok(function)
    }

    /// Their attributes join those of the function.
    fn parameters(&mut self, attributes: &mut Attributes) -> Result<Run<VariableId>> {
        self.expect(TokenKind::OpenParen)?;
        // A parameter's type may instantiate a template, which declares variables too. So these are made afterwards.
        let mut declared = smallvec::SmallVec::<[_; 4]>::new();
        self.comma_list(TokenKind::CloseParen, |parser| {
            attributes.add_parameter(parser.attributes()?, declared.len());
            let written = parser.modifiers();
            let base = parser.type_after(written)?;
            let name = if parser.is_identifier() { parser.advance() } else { parser.unnamed() };
            let declarator = parser.declarator(base, name)?;
            // `(void)` declares none.
            if declarator.ty == TypeId::VOID
                && declarator.modifiers.is_empty()
                && name.symbol == Symbol::UNNAMED
                && declared.is_empty()
                && parser.kind() == TokenKind::CloseParen
            {
                return Ok(());
            }
            declared.push((declarator, parser.initialiser(declarator.ty)?));
            Ok(())
        })?;
        let first = self.check.tree.variables.next_id();
        for (declarator, default) in declared {
            let parameter = self.check.variable(&declarator, Site::Parameter)?;
            self.check.initialise(parameter, &declarator, default)?;
            let is_stream = self.check.tree.types.object(declarator.ty).is_some_and(|object| object.kind.is_stream());
            self.check.tree.variables[parameter].is_assigned =
                declarator.modifiers.contains(Modifiers::OUT) && !is_stream;
        }
        Ok(Run::new(first, self.check.tree.variables.next_id()))
    }

    /// `operator+` and its like, as one word.
    pub(super) fn operator_name(&mut self) -> Result<Token> {
        self.needs_version(HlslVersion::V2021, "an overloaded operator")?;
        let at = self.advance().at;
        let operator = self.advance();
        let is_member =
            self.check.scopes.outwards().any(|scope| matches!(self.check.scopes[scope].kind, ScopeKind::Struct(_)));
        let is_defined_here =
            self.check.function.is_none() && self.tokens[self.cursor.index as usize - 3].kind != TokenKind::ColonColon;
        let cause = match operator.kind {
            TokenKind::Word => return Err(UnsupportedHlsl { what: "a conversion operator".to_owned() }.at(at)),
            kind if !is_overloadable(kind) => "this operator cannot be overloaded",
            _ if is_defined_here && !is_member => "an operator must be a member of a struct",
            TokenKind::OpenParen => return self.expect(TokenKind::CloseParen).map(|_| self.operator_token(operator)),
            TokenKind::OpenBracket => {
                return self.expect(TokenKind::CloseBracket).map(|_| self.operator_token(operator));
            }
            _ => return Ok(self.operator_token(operator)),
        };
        Err(BadDeclaration { name: format!("operator{}", self.check.text(operator.symbol)), cause }.at(at))
    }

    /// The name under which a struct defines this operator.
    pub(super) fn operator_token(&mut self, operator: Token) -> Token {
        let spelling = match operator.kind {
            TokenKind::OpenParen => "()",
            TokenKind::OpenBracket => "[]",
            kind => kind.spelling().unwrap_or_default(),
        };
        Token { symbol: self.check.symbols.intern(&format!("operator{spelling}")), ..operator }
    }

    /// One step of the second round: reads a body that is wanted, which may want more. Says whose it was.
    pub(super) fn next_body(&mut self) -> Option<FunctionId> {
        let (function, Body { start, scope, horizon }) = self.check.next_body().filter(|_| !self.reports.is_stopped)?;
        self.seek(start);
        self.context = Context { in_instance: horizon == u32::MAX, ..Context::default() };
        self.check.scopes.current = self.check.scopes.add(ScopeKind::Local, Some(scope));
        self.check.scopes.horizon = horizon;
        self.check.function = Some(function);
        if let Err(error) = self.body(function) {
            self.report(error);
        }
        Some(function)
    }

    pub(super) fn declare_parameters(&mut self, function: FunctionId) -> Result<()> {
        for parameter in self.check.tree[function].parameters.iter() {
            let variable = &self.check.tree[parameter];
            if variable.name != Symbol::UNNAMED {
                self.check.declare(variable.name, variable.at, Entity::Variable(parameter))?;
            }
        }
        Ok(())
    }

    fn body(&mut self, function: FunctionId) -> Result<()> {
        self.declare_parameters(function)?;
        let errors = self.reports.errors;
        let body = self.block_items()?;
        let end = self.expect(TokenKind::CloseBrace)?;
        // With a statement missing, a missing `return` would mean nothing.
        if self.reports.errors > errors { Ok(()) } else { self.check.define(function, body, end.at) }
    }
}
