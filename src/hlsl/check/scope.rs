//! Scopes, and what each name means in them.
//!
//! No scope is ever closed, since a function's body is read after all declarations, and a template whenever it is used.
//! Instead each binding knows the token that declares it, and a *horizon* hides those that come later.

use hashbrown::HashMap;

use super::{Qualified, TemplateId};
use crate::arena::{Arena, ids};
use crate::hlsl::builtin::{Generic, Intrinsic};
use crate::hlsl::tree::*;
use crate::hlsl::{Position, Symbol};

ids! {
    ScopeId;
    BindingId;
}

impl ScopeId {
    /// Holds those of HLSL's own names that the source has used so far.
    pub(crate) const BUILT_IN: Self = Self::new(0);
    pub(crate) const GLOBAL: Self = Self::new(1);
}

/// What a name stands for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Entity {
    Variable(VariableId),
    /// An enumerator, a template's argument or a built-in constant.
    Constant(Constant, TypeId),
    Field {
        owner: TypeId,
        index: u32,
        bits: Option<BitField>,
    },
    Function(FunctionId),
    Intrinsic(Intrinsic),
    FunctionTemplate(TemplateId),
    Type(Qualified),
    /// Of a struct, an alias or a constant: what no call deduces.
    TypeTemplate(TemplateId),
    Generic(Generic),
    Namespace(ScopeId),
    /// A descriptor heap, with the kind of its elements.
    Heap(ObjectKind),
    Subobject,
    /// Its declaration had an error.
    Broken,
}

impl Entity {
    pub(crate) fn is_callable(self) -> bool {
        matches!(self, Self::Function(_) | Self::Intrinsic(_) | Self::FunctionTemplate(_))
    }

    pub(crate) fn is_value(self) -> bool {
        self.is_callable() || matches!(self, Self::Variable(_) | Self::Constant(..) | Self::Field { .. })
    }

    pub(crate) fn describe(self) -> &'static str {
        match self {
            Self::Variable(_) | Self::Heap(_) | Self::Broken => "a variable",
            Self::Subobject => "a subobject",
            Self::Constant(..) => "a constant",
            Self::Field { .. } => "a field",
            Self::Function(_) | Self::Intrinsic(_) | Self::FunctionTemplate(_) => "a function",
            Self::Type(_) | Self::TypeTemplate(_) | Self::Generic(_) => "a type",
            Self::Namespace(_) => "a namespace",
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Binding {
    pub entity: Entity,
    /// `None` for what is built in.
    pub at: Option<Position>,
    /// The index of the token from which it is visible.
    since: u32,
    /// What the name meant in the same scope before: another overload, or a type that a variable hides.
    earlier: Option<BindingId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ScopeKind {
    /// With its name after those of the namespaces around it.
    Namespace(Option<Symbol>),
    Struct(TypeId),
    /// A block, a function's parameters, a template's arguments or an enumeration.
    Local,
}

pub(crate) struct Scope {
    pub kind: ScopeKind,
    pub parent: Option<ScopeId>,
    /// Scopes whose names count as its own: a struct's base, or those of `using namespace`.
    imports: Vec<ScopeId>,
    /// A bit for each name, by its number modulo 64. It lets a look-up pass most scopes without hashing.
    filter: u64,
}

pub(crate) struct Scopes {
    pub current: ScopeId,
    /// The index of the last token whose declarations are visible.
    pub horizon: u32,
    /// The index of the token at which the declaration being read starts.
    pub now: u32,
    scopes: Arena<ScopeId, Scope>,
    bindings: Arena<BindingId, Binding>,
    names: HashMap<(ScopeId, Symbol), BindingId>,
}

impl std::ops::Index<ScopeId> for Scopes {
    type Output = Scope;

    fn index(&self, id: ScopeId) -> &Scope {
        &self.scopes[id]
    }
}

impl std::ops::Index<BindingId> for Scopes {
    type Output = Binding;

    fn index(&self, id: BindingId) -> &Binding {
        &self.bindings[id]
    }
}

fn bit(name: Symbol) -> u64 {
    1 << (name.index() % 64)
}

impl Scopes {
    pub(super) fn new() -> Self {
        const NAMES: usize = 112;
        let mut scopes = Self {
            current: ScopeId::GLOBAL,
            horizon: u32::MAX,
            now: 0,
            scopes: Arena::with_capacity(32),
            bindings: Arena::with_capacity(NAMES),
            names: HashMap::with_capacity(NAMES),
        };
        scopes.add(ScopeKind::Local, None);
        scopes.add(ScopeKind::Namespace(None), Some(ScopeId::BUILT_IN));
        scopes
    }

    pub(crate) fn add(&mut self, kind: ScopeKind, parent: Option<ScopeId>) -> ScopeId {
        self.scopes.push(Scope { kind, parent, imports: Vec::new(), filter: 0 })
    }

    /// A new scope inside the current one.
    pub(crate) fn nested(&mut self, kind: ScopeKind) -> ScopeId {
        self.add(kind, Some(self.current))
    }

    /// Moves `scope` into the current one.
    pub(super) fn reparent(&mut self, scope: ScopeId) {
        self.scopes[scope].parent = Some(self.current);
    }

    /// Makes the names of `other`, and of all that it imports by now, visible in `scope`.
    pub(crate) fn import(&mut self, scope: ScopeId, other: ScopeId) {
        for import in [other].into_iter().chain(self.scopes[other].imports.clone()) {
            if import != scope && !self.scopes[scope].imports.contains(&import) {
                self.scopes[scope].imports.push(import);
            }
        }
    }

    pub(crate) fn bind(&mut self, scope: ScopeId, name: Symbol, entity: Entity, at: Option<Position>) -> BindingId {
        let earlier = self.names.insert((scope, name), self.bindings.next_id());
        self.scopes[scope].filter |= bit(name);
        // A method sees the members after it, and a local name is not bound before it is visible.
        let since = if matches!(self.scopes[scope].kind, ScopeKind::Namespace(_)) { self.now } else { 0 };
        self.bindings.push(Binding { entity, at, since, earlier })
    }

    /// The binding and those before it in its scope, latest first.
    pub(crate) fn chain(&self, latest: Option<BindingId>) -> impl Iterator<Item = BindingId> {
        std::iter::successors(latest, |&id| self.bindings[id].earlier)
    }

    /// What `scope` itself declares under this name.
    #[inline]
    pub(crate) fn own(&self, scope: ScopeId, name: Symbol) -> Option<BindingId> {
        if self.scopes[scope].filter & bit(name) == 0 {
            return None;
        }
        self.chain(self.names.get(&(scope, name)).copied()).find(|&id| self.bindings[id].since <= self.horizon)
    }

    /// What `scope` and then each of its imports declare under this name.
    pub(crate) fn members(&self, scope: ScopeId, name: Symbol) -> impl Iterator<Item = BindingId> {
        std::iter::once(scope)
            .chain(self.scopes[scope].imports.iter().copied())
            .filter_map(move |scope| self.own(scope, name))
    }

    /// The current scope and those around it.
    pub(crate) fn outwards(&self) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(self.current), |&scope| self.scopes[scope].parent)
    }

    /// The nearest meaning of a name that passes `is_wanted`, and the scope in which it is found.
    #[inline]
    pub(crate) fn find(&self, name: Symbol, is_wanted: impl Fn(Entity) -> bool) -> Option<(ScopeId, BindingId)> {
        self.outwards().find_map(|scope| {
            let mut all = self.members(scope, name).flat_map(|latest| self.chain(Some(latest)));
            Some((scope, all.find(|&id| is_wanted(self.bindings[id].entity))?))
        })
    }

    /// Every name of these scopes and their imports, in no fixed order. Only messages need it.
    pub(crate) fn names_in(&self, scopes: &[ScopeId]) -> Vec<Symbol> {
        let imports = scopes.iter().flat_map(|&scope| &self.scopes[scope].imports);
        let all: hashbrown::HashSet<_> = scopes.iter().chain(imports).collect();
        let is_visible = |&&(scope, name): &&(ScopeId, Symbol)| all.contains(&scope) && self.own(scope, name).is_some();
        self.names.keys().filter(is_visible).map(|key| key.1).collect()
    }
}
