//! Templates, and the deduction of their arguments.
//!
//! A template is kept as tokens. To instantiate it, the parser reads them again in a scope that binds each parameter to its
//! argument, so no type or expression ever depends on a parameter. Only deduction needs to look at a template beforehand,
//! and for that a [`Pattern`] says where in a type each parameter stands.

use hashbrown::HashMap;

use super::{Checker, Entity, ScopeId};
use crate::arena::ids;
use crate::diagnostic::Result;
use crate::hlsl::Token;
use crate::hlsl::tree::*;

ids! {
    TemplateId;
}

#[derive(Clone, Copy)]
pub(crate) struct TemplateParameter {
    pub name: Token,
    /// For a value, the index of its type's first token.
    pub value_type: Option<u32>,
    /// The index of its default's first token.
    pub default: Option<u32>,
}

/// The outline of a type or constant in a template's declaration. It need not be exact, since the declaration is read
/// again with the arguments that it gave, and then has to fit.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Pattern {
    /// The parameter at this position.
    Parameter(usize),
    /// Any template with these arguments.
    Instance(Vec<Pattern>),
    /// Element, length.
    Array(Box<[Pattern; 2]>),
    /// Nothing is deduced from it.
    Other,
}

impl Pattern {
    /// How much it demands of a type. Of two templates that fit, the one that demands more is chosen.
    pub(crate) fn weight(patterns: &[Self]) -> u32 {
        fn sum(patterns: &[Pattern], seen: &mut Vec<usize>) -> u32 {
            let weigh = |pattern: &Pattern| match pattern {
                Pattern::Parameter(index) if seen.contains(index) => 1,
                Pattern::Parameter(index) => {
                    seen.push(*index);
                    0
                }
                Pattern::Instance(parts) => 1 + sum(parts, seen),
                Pattern::Array(parts) => 1 + sum(&**parts, seen),
                Pattern::Other => 2,
            };
            patterns.iter().map(weigh).sum()
        }
        sum(patterns, &mut Vec::new())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TemplateKind {
    Struct,
    Alias,
    Constant,
    Function,
}

/// A template, or a specialisation of a struct's or a constant's.
pub(crate) struct Template {
    pub kind: TemplateKind,
    pub name: Token,
    pub parameters: Vec<TemplateParameter>,
    /// The scope in which it is declared.
    pub scope: ScopeId,
    /// The index of the first token to read again: a function's first, an alias's type, or the one after another name.
    pub start: u32,
    /// The index of a constant's first token, where its type stands.
    pub head: u32,
    /// Whether it has a body.
    pub is_defined: bool,
    /// Of a function's parameters, or of a specialisation's arguments.
    pub patterns: Vec<Pattern>,
    pub specialisations: Vec<TemplateId>,
    /// A function's explicit specialisations, each with the arguments that it names.
    pub replacements: Vec<(Vec<TemplateArgument>, FunctionId)>,
    /// The first token of each member that is defined outside a struct.
    pub outer_members: Vec<u32>,
    /// The instances of a struct that have its own members and no specialisation's, each with the scope of its arguments.
    pub filled: Vec<(TypeId, ScopeId)>,
    /// A type, a constant or a function for each list of arguments that has been used.
    pub instances: HashMap<Vec<TemplateArgument>, Entity>,
}

impl Template {
    /// A struct's, of which only the parameters are known so far.
    pub(crate) fn new(parameters: Vec<TemplateParameter>, name: Token, scope: ScopeId) -> Self {
        let kind = TemplateKind::Struct;
        Self {
            kind,
            name,
            parameters,
            scope,
            start: 0,
            head: 0,
            is_defined: false,
            patterns: Default::default(),
            specialisations: Default::default(),
            replacements: Default::default(),
            outer_members: Default::default(),
            filled: Default::default(),
            instances: Default::default(),
        }
    }
}

impl Checker<'_> {
    /// Binds a template's name, or gives an earlier declaration of it its body.
    pub(crate) fn declare_template(&mut self, mut new: Template) -> Result<()> {
        let name = new.name;
        let is_same = |old: &Template| {
            old.kind == new.kind
                && old.parameters.len() == new.parameters.len()
                && old.patterns == new.patterns
                && !(old.is_defined && new.is_defined)
        };
        let earlier = self.scopes.chain(self.scopes.own(new.scope, name.symbol)).find_map(|binding| {
            match self.scopes[binding].entity {
                Entity::TypeTemplate(id) | Entity::FunctionTemplate(id) if is_same(&self.templates[id]) => Some(id),
                _ => None,
            }
        });
        let Some(earlier) = earlier else {
            let entity =
                if new.kind == TemplateKind::Function { Entity::FunctionTemplate } else { Entity::TypeTemplate };
            let id = self.templates.push(new);
            return self.declare(name.symbol, name.at, entity(id));
        };
        let old = &mut self.templates[earlier];
        if new.is_defined {
            for (parameter, declared) in new.parameters.iter_mut().zip(&old.parameters) {
                parameter.default = parameter.default.or(declared.default);
            }
            old.parameters = new.parameters;
            old.start = new.start;
            old.is_defined = true;
        }
        Ok(())
    }

    /// Fills in the `deduced` arguments that `pattern` finds in `found`, where they are still open.
    pub(crate) fn deduce(&self, pattern: &Pattern, found: TemplateArgument, deduced: &mut [Option<TemplateArgument>]) {
        let types = &self.tree.types;
        let parts = match (pattern, found) {
            (&Pattern::Parameter(index), _) => {
                deduced[index].get_or_insert(found);
                return;
            }
            (Pattern::Instance(patterns), TemplateArgument::Type(ty)) => (patterns.as_slice(), types.arguments(ty)),
            (Pattern::Array(patterns), TemplateArgument::Type(ty)) => {
                let Type::Array { element, len } = types.get(ty) else { return };
                let len = len.map(|len| TemplateArgument::Value(len.into()));
                (patterns.as_slice(), [TemplateArgument::Type(element)].into_iter().chain(len).collect())
            }
            _ => return,
        };
        for (pattern, part) in parts.0.iter().zip(parts.1) {
            self.deduce(pattern, part, deduced);
        }
    }

    /// Deduces a function template's arguments from a call's. Literals come last, so that `f(1, x)` follows `x`.
    pub(crate) fn deduce_from_call(
        &self,
        id: TemplateId,
        arguments: &[ExprId],
        deduced: &mut [Option<TemplateArgument>],
    ) {
        for takes_literals in [false, true] {
            for (pattern, &argument) in self.templates[id].patterns.iter().zip(arguments) {
                let ty = self.concrete(argument);
                if takes_literals || ty == self.type_of(argument) {
                    self.deduce(pattern, TemplateArgument::Type(ty), deduced);
                }
            }
        }
    }

    /// A struct for these arguments of a template, without members so far.
    pub(crate) fn new_instance(&mut self, template: TemplateId, arguments: &[TemplateArgument]) -> TypeId {
        let (id, ty) = self.new_struct(Some(self.templates[template].name.symbol));
        self.tree.types.structs[id].arguments = arguments.to_vec();
        self.records[id].template = Some(template);
        self.templates[template].instances.insert(arguments.to_vec(), Entity::Type(ty.into()));
        ty
    }

    /// The instance of `template` whose members are being read. There, its name needs no arguments.
    pub(crate) fn enclosing_instance(&self, template: TemplateId) -> Option<TypeId> {
        self.scopes.outwards().find_map(|scope| {
            let super::ScopeKind::Struct(ty) = self.scopes[scope].kind else { return None };
            (self.records[self.tree.types.as_struct(ty)?].template == Some(template)).then_some(ty)
        })
    }
}
