//! Declarations of functions, and the list of bodies that are still to be read.

use super::{Checker, Declarator, Entity, ScopeId, ScopeKind};
use crate::arena::Run;
use crate::diagnostic::Result;
use crate::hlsl::Symbol;
use crate::hlsl::tree::*;

/// A function's body, as tokens that have not been read.
#[derive(Clone, Copy)]
pub(crate) struct Body {
    /// The index of its opening brace.
    pub start: u32,
    /// The scope around the function.
    pub scope: ScopeId,
    /// The last token whose declarations it sees.
    pub horizon: u32,
}

/// All of a function but its body. The declarator's type is the result's.
pub(crate) struct Signature {
    pub declarator: Declarator,
    pub parameters: Run<VariableId>,
    pub attributes: Vec<Attribute<EntryAttribute>>,
}

impl Checker<'_> {
    /// Makes a function in the current scope, without binding its name.
    pub(crate) fn function(&mut self, signature: Signature, body: Option<Body>) -> Result<FunctionId> {
        use Modifiers as M;
        let Signature { declarator, parameters, attributes } = signature;
        let Declarator { name, at, ty: result, semantic, .. } = declarator;
        let allowed = M::STATIC | M::INLINE | M::EXPORT | M::INTERPOLATION;
        let modifiers = self.settle_modifiers(declarator.modifiers, allowed, "a function", at)?;
        self.refuse_bindings(&declarator)?;
        if matches!(self.tree.types.get(result), Type::String | Type::Array { len: None, .. }) {
            return Err(self.bad_declaration(&declarator, "a function cannot return this type"));
        }
        let this = self.owner().filter(|_| !modifiers.contains(M::STATIC));
        let parent = self.parent();
        let is_internal = match parent {
            Parent::Struct(_) => false,
            Parent::Namespace(path) if self.symbols.text(path).contains(self.symbols.text(Symbol::UNNAMED)) => true,
            _ => modifiers.contains(M::STATIC),
        };
        self.bodies.push(body);
        Ok(self.tree.functions.push(Function {
            name,
            at,
            result,
            modifiers,
            semantic,
            parameters,
            this,
            body: None,
            attributes,
            parent,
            is_internal,
        }))
    }

    /// The struct whose member is being declared, even through the scope of a template's arguments.
    fn owner(&self) -> Option<TypeId> {
        self.scopes.outwards().take(2).find_map(|scope| match self.scopes[scope].kind {
            ScopeKind::Struct(ty) => Some(Some(ty)),
            ScopeKind::Namespace(_) => Some(None),
            ScopeKind::Local => None,
        })?
    }

    /// The nearest struct or namespace around the current scope.
    pub(crate) fn parent(&self) -> Parent {
        let found = self.scopes.outwards().find_map(|scope| match self.scopes[scope].kind {
            ScopeKind::Struct(ty) => Some(Parent::Struct(ty)),
            ScopeKind::Namespace(path) => path.map(Parent::Namespace),
            ScopeKind::Local => None,
        });
        found.unwrap_or(Parent::Global)
    }

    pub(crate) fn have_same_parameters(&self, one: FunctionId, other: FunctionId) -> bool {
        let key = |id: VariableId| (self.tree[id].ty, self.tree[id].modifiers.direction() == Direction::In);
        self.tree[one].parameters.iter().map(key).eq(self.tree[other].parameters.iter().map(key))
    }

    /// The earlier declaration of the same overload in the current scope.
    pub(crate) fn prototype(&self, function: FunctionId) -> Option<FunctionId> {
        let latest = self.scopes.own(self.scopes.current, self.tree[function].name);
        self.scopes.chain(latest).find_map(|binding| match self.scopes[binding].entity {
            Entity::Function(earlier) if self.have_same_parameters(earlier, function) => Some(earlier),
            _ => None,
        })
    }

    /// Binds a new function's name, or completes its prototype with it. Gives the one that calls will name.
    pub(crate) fn declare_function(&mut self, new: FunctionId) -> Result<FunctionId> {
        let Function { name, at, result, parameters, .. } = self.tree[new];
        let Some(old) = self.prototype(new) else {
            self.declare(name, at, Entity::Function(new))?;
            return self.check_defaults(parameters).map(|()| new);
        };
        let is_defined = |id: FunctionId| self.bodies[id].is_some();
        if self.tree[old].result != result || (is_defined(old) && is_defined(new)) {
            return Err(self.redefinition(name, at, Some(self.tree[old].at)));
        }
        for (earlier, later) in self.tree[old].parameters.iter().zip(parameters.iter()) {
            let defaults = [earlier, later].map(|id| self.tree[id].initialiser);
            if let [Some(_), Some(_)] = defaults {
                return Err(self.redefinition(self.tree[later].name, self.tree[later].at, Some(self.tree[earlier].at)));
            }
            for id in [earlier, later] {
                self.tree.variables[id].initialiser = defaults[0].or(defaults[1]);
            }
        }
        let Function { semantic, modifiers, .. } = self.tree[new];
        let attributes = std::mem::take(&mut self.tree.functions[new].attributes);
        let function = &mut self.tree.functions[old];
        function.attributes.extend(attributes);
        let lasting = (function.modifiers | modifiers) & (Modifiers::EXPORT | Modifiers::INLINE);
        function.modifiers |= lasting;
        if let Some(body) = self.bodies[new].take() {
            self.bodies[old] = Some(body);
            function.parameters = parameters;
            function.at = at;
            function.modifiers = modifiers | lasting;
            function.semantic = semantic.or(function.semantic);
        }
        self.check_defaults(parameters).map(|()| old)
    }

    fn check_defaults(&self, parameters: Run<VariableId>) -> Result<()> {
        let mut after_first =
            parameters.iter().map(|id| &self.tree[id]).skip_while(|parameter| parameter.initialiser.is_none());
        after_first.find(|parameter| parameter.initialiser.is_none()).map_or(Ok(()), |parameter| {
            let cause = "a parameter after one with a default needs one too";
            use crate::diagnostic::table::{BadDeclaration, Raise};
            Err(BadDeclaration { name: self.text(parameter.name), cause }.at(parameter.at))
        })
    }

    pub(crate) fn has_body(&self, function: FunctionId) -> bool {
        self.bodies[function].is_some() || self.tree[function].body.is_some()
    }

    /// Where a function's body stands, unless it has been taken before.
    pub(crate) fn take_body(&mut self, function: FunctionId) -> Option<Body> {
        self.bodies[function].take()
    }

    /// The next function whose body must be read.
    pub(crate) fn next_body(&mut self) -> Option<(FunctionId, Body)> {
        loop {
            let function = self.wanted.pop()?;
            if let Some(body) = self.take_body(function) {
                return Some((function, body));
            }
        }
    }
}
