//! Calls: gathers the functions that a name may mean, instantiating the templates among them.

use smallvec::SmallVec;

use super::Parser;
use super::name::Name;
use crate::diagnostic::Result;
use crate::diagnostic::table::{BadTemplateArguments, Raise};
use crate::hlsl::check::{BindingId, Candidate, Entity, Qualified, ScopeKind};
use crate::hlsl::tree::{ExprId, Modifiers, Object, TemplateArgument};
use crate::hlsl::{Token, TokenKind};

pub(super) type Arguments = SmallVec<[ExprId; 6]>;

impl Parser<'_> {
    /// `(a, b, …)`.
    pub(super) fn arguments(&mut self) -> Result<Arguments> {
        self.expect(TokenKind::OpenParen)?;
        let mut arguments = Arguments::new();
        let mut argument = |parser: &mut Self| parser.assignment().map(|argument| arguments.push(argument));
        self.nested(|parser| parser.enclosed(|parser| parser.comma_list(TokenKind::CloseParen, &mut argument)))?;
        Ok(arguments)
    }

    /// The name after a struct's dot, which may name a base first, as in `derived.Base::f()`.
    pub(super) fn member_name(&mut self, object: ExprId) -> Result<Name> {
        let ty = self.check.type_of(object);
        let scope = self.check.scope_of(Entity::Type(ty.into())).unwrap_or(self.check.scopes.current);
        if self.ahead(1).kind == TokenKind::ColonColon {
            return self.name();
        }
        let token = match self.symbol() {
            crate::hlsl::Symbol::OPERATOR => self.operator_name()?,
            _ => self.identifier()?,
        };
        let found = self.check.scopes.members(scope, token.symbol).next();
        let binding =
            found.ok_or_else(|| self.check.no_member(scope, self.check.type_name(ty), token.symbol, token.at))?;
        Ok(Name { token, entity: self.check.scopes[binding].entity, scope, is_qualified: true })
    }

    /// What follows the name of a function or method.
    pub(super) fn call(&mut self, name: Name, object: Option<ExprId>) -> Result<ExprId> {
        let is_template =
            |&binding: &BindingId| matches!(self.check.scopes[binding].entity, Entity::FunctionTemplate(_));
        let takes_angles = self.kind() == TokenKind::Less && self.overloads(name).iter().any(is_template);
        let explicit =
            if takes_angles { self.template_arguments()?.map(|arguments| arguments.all.to_vec()) } else { None };
        if self.kind() != TokenKind::OpenParen {
            return Err(self.check.misused(name.token.symbol, name.token.at, name.entity, "a value"));
        }
        let arguments = self.arguments()?;
        self.resolve(name, explicit.as_deref(), object, &arguments)
    }

    /// All that shares a name. A struct's methods hide those of its base, but namespaces add up.
    fn overloads(&self, name: Name) -> SmallVec<[BindingId; 4]> {
        let scopes = &self.check.scopes;
        let sets = if matches!(scopes[name.scope].kind, ScopeKind::Struct(_)) { 1 } else { usize::MAX };
        scopes.members(name.scope, name.token.symbol).take(sets).flat_map(|latest| scopes.chain(Some(latest))).collect()
    }

    fn resolve(
        &mut self,
        name: Name,
        explicit: Option<&[TemplateArgument]>,
        object: Option<ExprId>,
        arguments: &[ExprId],
    ) -> Result<ExprId> {
        // As in DXC, an intrinsic that fits beats the source's own function of that name.
        let mut mismatch = None;
        if !name.is_qualified
            && explicit.is_none()
            && !matches!(self.check.scopes[name.scope].kind, ScopeKind::Struct(_))
        {
            match self.check.intrinsic_call(name.token, arguments) {
                Ok(call) => return call,
                Err(cause) => mismatch = cause,
            }
        }
        let mut candidates = SmallVec::<[_; 4]>::new();
        let mut failure = None;
        for binding in self.overloads(name) {
            match self.check.scopes[binding].entity {
                Entity::Function(function) if explicit.is_none() => candidates.push(Candidate::plain(function)),
                // One in the namespace `dx`, which the table knows by its whole name.
                Entity::Intrinsic(intrinsic) if intrinsic.name().contains("::") => {
                    let token = Token { symbol: self.check.symbols.intern(intrinsic.name()), ..name.token };
                    match self.check.intrinsic_call(token, arguments) {
                        Ok(call) => return call,
                        Err(cause) => mismatch = cause,
                    }
                }
                // A template whose declaration fails for these arguments is only no candidate.
                Entity::FunctionTemplate(template) => {
                    match self.function_instance(template, explicit, arguments, name.token) {
                        Ok(candidate) => candidates.push(candidate),
                        Err(error) if error.code() == "limit" => return Err(error),
                        Err(error) => failure = Some(error),
                    }
                }
                _ => {}
            }
        }
        match (failure, mismatch) {
            (Some(error), _) if candidates.is_empty() => {
                Err(self.check.no_call(name.token, arguments, error.message().to_owned()))
            }
            (_, Some(cause)) if candidates.is_empty() => {
                Err(self.check.no_call(name.token, arguments, cause.to_owned()))
            }
            _ => self.check.call(name.token, &candidates, object, arguments),
        }
    }

    /// An operator whose first operand is a struct, which must define it.
    pub(super) fn operator_call(&mut self, operator: Token, object: ExprId, others: &[ExprId]) -> Result<ExprId> {
        let token = self.operator_token(operator);
        let scope = self.check.scope_of(Entity::Type(self.check.type_of(object).into()));
        let found = scope.and_then(|scope| Some((scope, self.check.scopes.members(scope, token.symbol).next()?)));
        let Some((scope, binding)) = found else {
            return Err(self.check.bad_operands(operator, &[object], "the type does not define this operator"));
        };
        let name = Name { token, entity: self.check.scopes[binding].entity, scope, is_qualified: true };
        self.resolve(name, None, Some(object), others)
    }

    /// What follows the name of a built-in object's method.
    pub(super) fn method_call(&mut self, resource: ExprId, object: Object, name: Token) -> Result<ExprId> {
        let pragma = self.pack_matrix();
        let chosen = match self.template_arguments()? {
            None => None,
            Some(arguments) => match *arguments.all {
                [TemplateArgument::Type(ty)] => Some(self.check.qualify(
                    Qualified { ty, modifiers: arguments.modifiers },
                    Modifiers::empty(),
                    pragma,
                    name.at,
                )?),
                _ => {
                    return Err(BadTemplateArguments {
                        name: self.check.text(name.symbol),
                        cause: "it takes one type",
                    }
                    .at(name.at));
                }
            },
        };
        let arguments = if self.kind() == TokenKind::OpenParen { Some(self.arguments()?) } else { None };
        let call = self.check.call_method(resource, object, name, chosen, arguments.as_deref().unwrap_or_default())?;
        arguments.map(|_| call).ok_or_else(|| self.unexpected("`(`"))
    }
}
