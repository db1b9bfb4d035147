//! Instantiates templates, by reading their tokens again with each parameter bound to its argument.

use super::{Context, Parser};
use crate::diagnostic::table::*;
use crate::diagnostic::{Diagnostic, Fixed, Result};
use crate::hlsl::check::{Candidate, Entity, Pattern, Qualified, ScopeId, ScopeKind, Site, TemplateId, TemplateKind};
use crate::hlsl::tree::*;
use crate::hlsl::{Token, TokenKind};

/// A template's arguments, and the scope in which its parameters name them.
struct Bound {
    arguments: Vec<TemplateArgument>,
    scope: ScopeId,
}

/// The template or specialisation that some arguments choose.
struct Definition {
    template: TemplateId,
    /// The token after its name and its arguments.
    start: u32,
    /// Where its parameters are bound.
    scope: ScopeId,
}

impl Parser<'_> {
    /// Reads from the token `start` in `scope`, where all declarations are visible, and comes back.
    fn elsewhere<T>(&mut self, start: u32, scope: ScopeId, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let cursor = self.cursor;
        let horizon = std::mem::replace(&mut self.check.scopes.horizon, u32::MAX);
        let now = self.check.scopes.now;
        let function = self.check.function.take();
        self.seek(start);
        let context = Context { in_instance: true, ..Context::default() };
        let result = self.with_context(context, |parser| parser.in_scope(scope, |parser| parser.nested(read)));
        self.cursor = cursor;
        self.check.scopes.horizon = horizon;
        self.check.scopes.now = now;
        self.check.function = function;
        result
    }

    #[cold]
    fn bad_arguments(&self, name: Token, cause: &'static str) -> Diagnostic {
        BadTemplateArguments { name: self.check.text(name.symbol), cause }.at(name.at)
    }

    /// Binds the parameters to the `known` arguments, and the others to their defaults. `name` is where that is asked for.
    fn bind(&mut self, template: TemplateId, known: &[Option<TemplateArgument>], name: Token) -> Result<Bound> {
        let parameters = self.check.templates[template].parameters.clone();
        if known.len() > parameters.len() {
            return Err(self.bad_arguments(name, "it has fewer parameters"));
        }
        let scope = self.check.scopes.add(ScopeKind::Local, Some(self.check.templates[template].scope));
        let mut arguments = Vec::new();
        for (index, parameter) in parameters.into_iter().enumerate() {
            let argument = match (known.get(index).copied().flatten(), parameter.default) {
                (Some(argument), _) => argument,
                (None, Some(default)) => self.elsewhere(default, scope, Self::template_argument)?.0,
                (None, None) => return Err(self.bad_arguments(name, "an argument is neither given nor deduced")),
            };
            let value_type =
                parameter.value_type.map(|start| self.elsewhere(start, scope, Self::abstract_type)).transpose()?;
            let numeric = value_type.and_then(|found| self.check.tree.types.arithmetic(found.ty));
            let (entity, argument) = match (argument, value_type.zip(numeric)) {
                (TemplateArgument::Type(ty), _) if value_type.is_none() => (Entity::Type(ty.into()), argument),
                (TemplateArgument::Value(value), Some((found, Numeric { scalar, shape: Shape::Scalar })))
                    if !scalar.is_float() =>
                {
                    let value = Constant::from_int(value, scalar);
                    (Entity::Constant(value, found.ty), TemplateArgument::Value(value.int()))
                }
                _ => {
                    return Err(
                        self.bad_arguments(name, "a type and an integer constant cannot stand in for each other")
                    );
                }
            };
            self.check.scopes.bind(scope, parameter.name.symbol, entity, Some(parameter.name.at));
            arguments.push(argument);
        }
        Ok(Bound { arguments, scope })
    }

    fn count_instance(&mut self, name: Token) -> Result<()> {
        self.instances += 1;
        Fixed::INSTANCES.check(self.instances).map_err(|error| error.or_at(name.at))
    }

    /// What follows the `name` of a struct's or an alias's template.
    pub(super) fn template_type(&mut self, template: TemplateId, name: Token) -> Result<Qualified> {
        let given = self.template_arguments()?;
        if given.is_none()
            && let Some(inside) = self.check.enclosing_instance(template)
        {
            return Ok(inside.into());
        }
        let known: Vec<_> = given.unwrap_or_default().all.into_iter().map(Some).collect();
        let bound = self.bind(template, &known, name)?;
        let definition = &self.check.templates[template];
        let ty = match (definition.instances.get(&bound.arguments), definition.kind) {
            (Some(&Entity::Type(known)), TemplateKind::Alias) => return Ok(known),
            (Some(&Entity::Type(known)), _) => known.ty,
            (_, TemplateKind::Alias) => return self.alias_instance(template, bound, name),
            _ => {
                self.count_instance(name)?;
                self.check.new_instance(template, &bound.arguments)
            }
        };
        if let Some(id) = self.check.tree.types.as_struct(ty).filter(|&id| !self.check.is_started(id))
            && let Some(Definition { template: chosen, start, scope }) = self.definition_for(template, &bound, name)?
        {
            self.elsewhere(start, scope, |parser| parser.struct_definition(id, false))?;
            if chosen == template {
                self.check.templates[template].filled.push((ty, scope));
                for member in self.check.templates[template].outer_members.clone() {
                    self.elsewhere(member, scope, |parser| parser.outer_member(ty))?;
                }
            }
        }
        Ok(ty.into())
    }

    /// Gives the member that starts at the token `start` to the instances so far, and to all later ones.
    pub(super) fn add_outer_member(&mut self, template: TemplateId, start: u32) -> Result<()> {
        self.check.templates[template].outer_members.push(start);
        for (ty, scope) in self.check.templates[template].filled.clone() {
            self.elsewhere(start, scope, |parser| parser.outer_member(ty))?;
        }
        Ok(())
    }

    /// `T Pair<T>::sum() { … }`, for the instance `owner`.
    fn outer_member(&mut self, owner: TypeId) -> Result<()> {
        let (attributes, result) = self.function_head()?;
        let template = self.identifier()?;
        self.template_arguments()?;
        self.expect(TokenKind::ColonColon)?;
        let name = self.function_name()?;
        let scope = self.check.scope_of(Entity::Type(owner.into()));
        let scope = scope.ok_or_else(|| self.bad_arguments(template, "it has no members"))?;
        self.in_scope(scope, |parser| match parser.kind() {
            TokenKind::OpenParen => parser.function_declaration(result, name, attributes, true).map(drop),
            _ => parser.static_member_definition(result, name),
        })
    }

    fn alias_instance(&mut self, template: TemplateId, bound: Bound, name: Token) -> Result<Qualified> {
        self.count_instance(name)?;
        let qualified = self.elsewhere(self.check.templates[template].start, bound.scope, Self::abstract_type)?;
        self.check.templates[template].instances.insert(bound.arguments, Entity::Type(qualified));
        Ok(qualified)
    }

    /// What follows the `name` in `is_wide<double>`.
    pub(super) fn constant_instance(&mut self, template: TemplateId, name: Token) -> Result<Entity> {
        let known: Vec<_> = self.template_arguments()?.unwrap_or_default().all.into_iter().map(Some).collect();
        let bound = self.bind(template, &known, name)?;
        if let Some(&known) = self.check.templates[template].instances.get(&bound.arguments) {
            return Ok(known);
        }
        self.count_instance(name)?;
        let definition = self.definition_for(template, &bound, name)?;
        let definition = definition.ok_or_else(|| self.bad_arguments(name, "it has no definition"))?;
        let head = self.check.templates[definition.template].head;
        let constant = self.elsewhere(head, definition.scope, |parser| parser.templated_constant(definition.start))?;
        self.check.templates[template].instances.insert(bound.arguments, constant);
        Ok(constant)
    }

    /// Its name stays unbound, so that its value can use the template again. `rest` is the token after its arguments.
    fn templated_constant(&mut self, rest: u32) -> Result<Entity> {
        let (_, base) = self.function_head()?;
        let name = self.identifier()?;
        self.seek(rest);
        let declarator = self.declarator(base, name)?;
        let value = self.initialiser(declarator.ty)?.filter(|&value| self.check.tree[value].is_constant);
        if value.is_none() || !base.modifiers.contains(Modifiers::STATIC | Modifiers::CONST) {
            return Err(UnsupportedHlsl { what: "a template of a variable that is no constant".to_owned() }.at(name.at));
        }
        let variable = self.check.variable(&declarator, Site::Global(None))?;
        self.check.initialise(variable, &declarator, value)?;
        Ok(Entity::Variable(variable))
    }

    /// The most demanding specialisation that fits, or else the template. `None` if that is only declared so far.
    fn definition_for(&mut self, template: TemplateId, bound: &Bound, name: Token) -> Result<Option<Definition>> {
        let primary = &self.check.templates[template];
        // A function's body is read after the whole file, but sees only what stands before it.
        let is_defined = primary.is_defined && (self.context.in_instance || primary.start <= self.cursor.index);
        let mut best = is_defined.then_some(Definition { template, start: primary.start, scope: bound.scope });
        let mut best_weight = None;
        for specialisation in primary.specialisations.clone() {
            let weight = Some(Pattern::weight(&self.check.templates[specialisation].patterns));
            match self.fit_specialisation(specialisation, &bound.arguments, name) {
                Ok(Some(found)) if weight > best_weight => (best, best_weight) = (Some(found), weight),
                Err(error) if error.code() == "limit" => return Err(error),
                _ => {}
            }
        }
        Ok(best)
    }

    fn fit_specialisation(
        &mut self,
        id: TemplateId,
        arguments: &[TemplateArgument],
        name: Token,
    ) -> Result<Option<Definition>> {
        let specialisation = &self.check.templates[id];
        let start = specialisation.start;
        let mut deduced = vec![None; specialisation.parameters.len()];
        for (pattern, &argument) in specialisation.patterns.iter().zip(arguments) {
            self.check.deduce(pattern, argument, &mut deduced);
        }
        let scope = self.bind(id, &deduced, name)?.scope;
        self.elsewhere(start, scope, |parser| {
            let spelt = parser.template_arguments()?.unwrap_or_default();
            Ok(arguments.starts_with(&spelt.all).then_some(Definition {
                template: id,
                start: parser.cursor.index,
                scope,
            }))
        })
    }

    /// The function that a template gives for a call. Its body is read only if the call chooses it.
    pub(super) fn function_instance(
        &mut self,
        template: TemplateId,
        explicit: Option<&[TemplateArgument]>,
        arguments: &[ExprId],
        name: Token,
    ) -> Result<Candidate> {
        let definition = &self.check.templates[template];
        let start = definition.start;
        let preference = Pattern::weight(&definition.patterns);
        let mut known: Vec<_> = explicit.unwrap_or_default().iter().copied().map(Some).collect();
        known.resize(known.len().max(definition.parameters.len()), None);
        self.check.deduce_from_call(template, arguments, &mut known);
        let bound = self.bind(template, &known, name)?;
        if let Some(&Entity::Function(function)) = self.check.templates[template].instances.get(&bound.arguments) {
            return Ok(Candidate { function, preference });
        }
        self.count_instance(name)?;
        let instance = self.elsewhere(start, bound.scope, Self::templated_function)?;
        let check = &self.check;
        let replaces = |(named, other): &&(Vec<_>, FunctionId)| {
            bound.arguments.starts_with(named)
                && check.have_same_parameters(instance, *other)
                && check.tree[instance].result == check.tree[*other].result
        };
        let function = check.templates[template].replacements.iter().find(replaces).map_or(instance, |found| found.1);
        self.check.templates[template].instances.insert(bound.arguments, Entity::Function(function));
        Ok(Candidate { function, preference })
    }

    pub(super) fn templated_function(&mut self) -> Result<FunctionId> {
        let (attributes, result) = self.function_head()?;
        let name = self.function_name()?;
        self.function(result, name, attributes)
    }
}
