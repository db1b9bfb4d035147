//! Declares and finds names, brings built-in ones into being, and suggests what a misspelt one meant.

use super::{BindingId, Checker, Entity, Qualified, ScopeId, ScopeKind};
use crate::diagnostic::table::*;
use crate::diagnostic::{Diagnostic, Result};
use crate::hlsl::builtin::{self, Generic, Intrinsic};
use crate::hlsl::tree::*;
use crate::hlsl::{HlslVersion, Position, Symbol};

impl Checker<'_> {
    /// The nearest meaning of a name that passes `is_wanted`, and the scope in which it is found.
    #[inline]
    pub(crate) fn find(&mut self, name: Symbol, is_wanted: impl Fn(Entity) -> bool) -> Option<(ScopeId, BindingId)> {
        self.scopes.find(name, &is_wanted).or_else(|| {
            let binding = self.built_in(name)?;
            is_wanted(self.scopes[binding].entity).then_some((ScopeId::BUILT_IN, binding))
        })
    }

    /// What a name means in HLSL itself. The tables are searched once for each name.
    pub(crate) fn built_in(&mut self, name: Symbol) -> Option<BindingId> {
        if let Some(known) = self.scopes.own(ScopeId::BUILT_IN, name) {
            return Some(known);
        }
        if !self.looked_up.insert(name) {
            return None;
        }
        if let Some(entity) = self.built_in_entity(name) {
            return Some(self.scopes.bind(ScopeId::BUILT_IN, name, entity, None));
        }
        let text = self.symbols.text(name);
        let mut latest = None;
        for &intrinsic in Intrinsic::ALL.iter().filter(|intrinsic| intrinsic.name() == text) {
            latest = Some(self.scopes.bind(ScopeId::BUILT_IN, name, Entity::Intrinsic(intrinsic), None));
        }
        latest
    }

    /// HLSL's own types count as declared in the global scope, so only an inner one can give their names a new meaning.
    fn built_in_type(&mut self, name: Symbol) -> Option<BindingId> {
        let text = self.symbols.text(name);
        let is_type = builtin::numeric_type(text, true).is_some()
            || builtin::object_type(text).is_some()
            || builtin::STRUCTS.iter().any(|row| row.0 == text)
            || matches!(text, "vector" | "matrix" | "string");
        is_type.then(|| self.built_in(name))?
    }

    fn built_in_entity(&mut self, name: Symbol) -> Option<Entity> {
        let text = self.symbols.text(name);
        if let Some(ty) = builtin::numeric_type(text, self.settings.has_16_bit_types) {
            if self.settings.version < HlslVersion::V2018 && builtin::came_with_2018(text) {
                return None;
            }
            return Some(Entity::Type(ty.into()));
        }
        if let Some(object) = builtin::object_type(text) {
            return Some(match object.kind.takes() {
                Takes::Nothing => Entity::Type(self.tree.types.intern(Type::Object(object)).into()),
                _ => Entity::Generic(Generic::Object(object.kind, object.access)),
            });
        }
        if let Some(&(_, fields)) = builtin::STRUCTS.iter().find(|row| row.0 == text) {
            return Some(Entity::Type(self.built_in_struct(name, fields).into()));
        }
        let mut constants = builtin::CONSTANTS.iter().flat_map(|group| group.1);
        Some(match text {
            "vector" => Entity::Generic(Generic::Vector),
            "matrix" => Entity::Generic(Generic::Matrix),
            "std" => {
                // What a local scope holds is visible wherever its first use happens to stand.
                let scope = self.scopes.add(ScopeKind::Local, Some(ScopeId::BUILT_IN));
                self.scopes.bind(scope, self.symbols.intern("is_same"), Entity::Generic(Generic::IsSame), None);
                Entity::Namespace(scope)
            }
            "dx" if self.settings.has_dx_namespace => self.dx_namespace(),
            "string" => Entity::Type(TypeId::STRING.into()),
            "ResourceDescriptorHeap" => Entity::Heap(ObjectKind::HeapResource),
            "SamplerDescriptorHeap" => Entity::Heap(ObjectKind::HeapSampler),
            _ if builtin::CONSTANTS.iter().any(|group| group.0 == text) => Entity::Type(TypeId::UINT.into()),
            _ => {
                let &(_, value) = constants.find(|row| row.0 == text)?;
                Entity::Constant(Constant::from_int(value.into(), Scalar::Uint), TypeId::UINT)
            }
        })
    }

    /// Gives a name that nothing overloads its meaning in the current scope.
    pub(crate) fn declare(&mut self, name: Symbol, at: Position, entity: Entity) -> Result<()> {
        let scope = self.scopes.current;
        if matches!(name, Symbol::BOOL | Symbol::DOUBLE | Symbol::FLOAT | Symbol::INT) {
            return Err(BadDeclaration { name: self.text(name), cause: "the word is a keyword" }.at(at));
        }
        let earlier = match self.scopes.own(scope, name) {
            None if scope == ScopeId::GLOBAL => self.built_in_type(name),
            own => own,
        };
        if let Some(earlier) = earlier {
            match (self.scopes[earlier].entity, entity) {
                (Entity::Broken, _) => {}
                (Entity::Type(old), Entity::Type(new)) if old.ty == new.ty => return Ok(()),
                (Entity::Type(old), Entity::Variable(_) | Entity::Field { .. }) if self.is_tag(old, name) => {}
                (Entity::Type(old), new) if new.is_callable() && self.is_tag(old, name) => {}
                (old, new) if old.is_callable() && new.is_callable() => {}
                _ => return Err(self.redefinition(name, at, self.scopes[earlier].at)),
            }
        }
        self.scopes.bind(scope, name, entity, Some(at));
        Ok(())
    }

    /// Whether `name` is the type's own, which a variable or function may hide, and not a typedef's.
    fn is_tag(&self, qualified: Qualified, name: Symbol) -> bool {
        match self.tree.types.get(qualified.ty) {
            Type::Struct(id) => self.tree.types[id].name == Some(name),
            Type::Enum(id) => self.tree.types.enums[id].name == Some(name),
            Type::Object(object) => self.symbols.text(name).ends_with(object.kind.name()),
            _ => false,
        }
    }

    pub(crate) fn redefinition(&self, name: Symbol, at: Position, earlier: Option<Position>) -> Diagnostic {
        let error = Redefinition { name: self.text(name) }.at(at);
        earlier.into_iter().fold(error, |error, earlier| error.with_label(earlier, "first defined here"))
    }

    /// Opens a namespace, or opens it again.
    pub(crate) fn namespace(&mut self, name: Symbol, at: Position) -> Result<ScopeId> {
        let known = self.scopes.own(self.scopes.current, name).map(|binding| self.scopes[binding].entity);
        if let Some(Entity::Namespace(scope)) = known {
            return Ok(scope);
        }
        let full_name = self.full_name(name);
        let scope = self.scopes.nested(ScopeKind::Namespace(Some(full_name)));
        // The source may add to a namespace that is built in.
        if self.scopes.current == ScopeId::GLOBAL
            && let Some(Entity::Namespace(built_in)) = self.built_in(name).map(|binding| self.scopes[binding].entity)
        {
            self.scopes.import(scope, built_in);
        }
        self.declare(name, at, Entity::Namespace(scope))?;
        Ok(scope)
    }

    /// `name` after the namespaces around the current scope, as in `Lighting::sun`.
    pub(super) fn full_name(&mut self, name: Symbol) -> Symbol {
        let ScopeKind::Namespace(Some(outer)) = self.scopes[self.scopes.current].kind else { return name };
        let text = format!("{}::{}", self.symbols.text(outer), self.symbols.text(name));
        self.symbols.intern(&text)
    }

    /// The scope that `::` opens after this entity.
    pub(crate) fn scope_of(&self, entity: Entity) -> Option<ScopeId> {
        match entity {
            Entity::Namespace(scope) => Some(scope),
            Entity::Type(Qualified { ty, .. }) => match self.tree.types.get(ty) {
                Type::Struct(id) => Some(self.records[id].scope),
                Type::Enum(id) => Some(self.enum_scopes[id]),
                Type::Object(Object { kind: ObjectKind::HitObject, .. }) => self.hit_object_scope,
                _ => None,
            },
            _ => None,
        }
    }

    #[cold]
    pub(crate) fn undeclared(&self, name: Symbol, at: Position) -> Diagnostic {
        let text = self.symbols.text(name);
        if builtin::numeric_type(text, true).is_some() {
            let flag = if self.settings.version < HlslVersion::V2018 { "-HV 2018" } else { "-enable-16bit-types" };
            return NeedsHlslVersion { what: "this type", flag }.at(at);
        }
        if text == "printf" {
            return UnsupportedHlsl { what: format!("`{text}`") }.at(at);
        }
        let declared = self.scopes.names_in(&self.scopes.outwards().collect::<Vec<_>>());
        let known = (declared.iter().map(|&name| self.symbols.text(name)))
            .chain(Intrinsic::ALL.iter().map(|intrinsic| intrinsic.name()))
            .chain(ObjectKind::ALL.iter().map(|kind| kind.name()))
            .chain(["float", "float2", "float3", "float4", "float4x4", "int", "uint", "bool", "half", "matrix"]);
        let advice = suggestion(text, known).unwrap_or_else(|| "declare it before this use".to_owned());
        Undeclared { name: text.to_owned(), advice }.at(at)
    }

    /// The error for a name that `scope` lacks.
    #[cold]
    pub(crate) fn no_member(&self, scope: ScopeId, owner: String, name: Symbol, at: Position) -> Diagnostic {
        let members = self.scopes.names_in(&[scope]);
        self.none_among(members.iter().map(|&name| self.symbols.text(name)), owner, name, at)
    }

    #[cold]
    pub(super) fn none_among<'n>(
        &self,
        members: impl Iterator<Item = &'n str>,
        owner: String,
        name: Symbol,
        at: Position,
    ) -> Diagnostic {
        let name = self.text(name);
        let advice = suggestion(&name, members).unwrap_or_else(|| format!("see what `{owner}` offers"));
        NoMember { owner, name, advice }.at(at)
    }

    /// The error for a name that means something else than is `wanted`.
    #[cold]
    pub(crate) fn misused(&mut self, name: Symbol, at: Position, found: Entity, wanted: &'static str) -> Diagnostic {
        self.is_follow_up = matches!(found, Entity::Broken);
        WrongKindOfName { name: self.text(name), found: found.describe(), wanted }.at(at)
    }
}

/// "Did you mean", if one of the `known` names is within a slip of the finger for every three letters.
pub(crate) fn suggestion<'n>(name: &str, known: impl Iterator<Item = &'n str>) -> Option<String> {
    /// Comparing takes the product of two lengths.
    const LONGEST: usize = 80;
    let allowed = name.len().div_ceil(3).min(name.len().saturating_sub(1));
    let close = known.filter(|other| name.len() <= LONGEST && other.len().abs_diff(name.len()) <= allowed);
    let lower = name.to_ascii_lowercase();
    let (distance, best) =
        close.map(|other| (strsim::osa_distance(&lower, &other.to_ascii_lowercase()), other)).min()?;
    (distance <= allowed && best != name).then(|| format!("did you mean `{best}`?"))
}
