//! The rules of ray tracing: what a payload may be, and who may read and write its fields.

use super::{Checker, Declarator, Entity, ScopeId, ScopeKind};
use crate::diagnostic::Result;
use crate::diagnostic::table::*;
use crate::hlsl::builtin::{ALLOW_MICROMAPS, FORCE_TWO_STATES, Intrinsic, Operand};
use crate::hlsl::tree::*;
use crate::hlsl::{Position, Symbol};

impl Checker<'_> {
    /// `RayDesc`.
    pub(super) fn ray_type(&mut self) -> TypeId {
        let name = self.symbols.intern("RayDesc");
        let entity = self.built_in(name).map(|binding| self.scopes[binding].entity);
        if let Some(Entity::Type(ray)) = entity { ray.ty } else { TypeId::VOID }
    }

    pub(super) fn hit_object_type(&mut self) -> TypeId {
        self.tree.types.intern(Type::Object(Object::new(ObjectKind::HitObject, Access::Read)))
    }

    /// The namespace `dx`. It and `HitObject` hold the intrinsics whose names start with theirs.
    pub(super) fn dx_namespace(&mut self) -> Entity {
        // What a local scope holds is visible wherever its first use happens to stand.
        let [namespace, members] = [(); 2].map(|()| self.scopes.add(ScopeKind::Local, Some(ScopeId::BUILT_IN)));
        let hit_object = Entity::Type(self.hit_object_type().into());
        self.scopes.bind(namespace, self.symbols.intern("HitObject"), hit_object, None);
        for &intrinsic in Intrinsic::ALL {
            let Some((owner, name)) = intrinsic.name().rsplit_once("::") else { continue };
            let scope = if owner == ObjectKind::HitObject.name() { members } else { namespace };
            self.scopes.bind(scope, self.symbols.intern(name), Entity::Intrinsic(intrinsic), None);
        }
        self.hit_object_scope = Some(members);
        Entity::Namespace(namespace)
    }

    /// Whether an argument is the object that an operand takes, if it takes one that nothing converts to.
    pub(super) fn fits_object(&self, operand: Operand, argument: ExprId) -> bool {
        let wanted = match operand {
            Operand::Query => ObjectKind::RayQuery,
            Operand::Hit => ObjectKind::HitObject,
            _ => return true,
        };
        self.tree.types.object(self.type_of(argument)).is_some_and(|object| object.kind == wanted)
    }

    /// The type of an operand that only ray tracing's intrinsics have; `None` for any other.
    pub(super) fn ray_operand(
        &mut self,
        intrinsic: Intrinsic,
        operand: Operand,
        value: ExprId,
    ) -> Result<Option<TypeId>> {
        Ok(Some(match operand {
            Operand::Scene => {
                self.tree.types.intern(Type::Object(Object::new(ObjectKind::AccelerationStructure, Access::Read)))
            }
            Operand::Ray => self.ray_type(),
            Operand::Payload | Operand::Attributes => {
                let ty = self.ray_data(value)?;
                // DXC demands the mark only of what an entry point traces itself.
                let is_in_entry = self.function.is_some_and(|function| self.tree[function].is_marked_as_shader());
                if operand == Operand::Payload
                    && intrinsic != Intrinsic::CallShader
                    && self.settings.has_payload_qualifiers
                    && is_in_entry
                {
                    self.tree.types.demand_payload(ty, self.symbols, self.tree[value].at)?;
                }
                ty
            }
            _ => return Ok(None),
        }))
    }

    /// The type of a payload or of attributes.
    pub(super) fn ray_data(&self, value: ExprId) -> Result<TypeId> {
        let Expr { ty, at, .. } = self.tree[value];
        if self.tree.types.is_struct_of_numbers(ty) {
            return self.tree.types.refuse_long_vectors(ty, "a ray's data", at).map(|()| ty);
        }
        Err(BadPayload { name: self.type_name(ty), cause: "is no struct of numbers, as a ray's data must be" }.at(at))
    }

    /// Refuses qualifiers by which a field is read before anyone has written it, or written with nobody left to read it.
    pub(super) fn check_payload_qualifiers(&self, declarator: &Declarator) -> Result<()> {
        let Some(PayloadQualifiers { readers, writers }) = declarator.payload else { return Ok(()) };
        let early = Handlers::CALLER | Handlers::ANYHIT;
        let late = Handlers::CLOSESTHIT | Handlers::MISS;
        let cause = if writers.intersects(late) && !readers.contains(Handlers::CALLER) {
            "is written by `closesthit` or `miss`, but not read by `caller`"
        } else if !writers.is_empty() && readers.is_empty() {
            "is written, but never read"
        } else if readers.intersects(!Handlers::CALLER) && !writers.intersects(early) {
            "is read by a shader, but written by neither `caller` nor `anyhit`"
        } else if !readers.is_empty() && writers.is_empty() {
            "is read, but never written"
        } else {
            return Ok(());
        };
        Err(BadPayload { name: self.text(declarator.name), cause }.at(declarator.at))
    }

    /// The content of a literal, or of a global that one initialises.
    pub(crate) fn known_string(&self, expr: ExprId) -> Option<Symbol> {
        match self.tree[expr].kind {
            ExprKind::String(content) => Some(content),
            // `initialise` has reduced a global's own initialiser to the literal.
            ExprKind::Variable(id) => match self.tree[self.tree[id].initialiser?].kind {
                ExprKind::String(content) => Some(content),
                _ => None,
            },
            _ => None,
        }
    }
}

/// `RayQuery<flags>`, perhaps with the flags of the query itself.
pub(super) fn ray_query(blank: Object, arguments: &[TemplateArgument]) -> Result<Object, String> {
    let flags = |argument: &TemplateArgument| match *argument {
        TemplateArgument::Value(flags) => u32::try_from(flags).ok(),
        TemplateArgument::Type(_) => None,
    };
    let (number, query_flags) = match arguments.iter().map(flags).collect::<Option<Vec<_>>>().as_deref() {
        Some(&[number]) => (number, 0),
        Some(&[number, query_flags]) => (number, query_flags),
        _ => return Err("`RayQuery` takes the flags of its rays, and perhaps its own".to_owned()),
    };
    if number & FORCE_TWO_STATES != 0 && query_flags & ALLOW_MICROMAPS == 0 {
        return Err("`RAY_FLAG_FORCE_OMM_2_STATE` needs `RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS` after it".to_owned());
    }
    Ok(Object { number, query_flags, ..blank })
}

impl Types {
    /// Whether it can be a payload, the attributes of a hit, or the parameter of a callable shader.
    pub(crate) fn is_struct_of_numbers(&self, ty: TypeId) -> bool {
        self.as_struct(ty).is_some() && self.contents(ty).is_complete && !self.contents(ty).has_objects
    }

    /// Whether it is a struct with `[raypayload]`.
    pub(crate) fn is_payload(&self, ty: TypeId) -> bool {
        self.as_struct(ty).is_some_and(|id| self[id].is_payload)
    }

    pub(crate) fn demand_payload(&self, ty: TypeId, symbols: &crate::hlsl::Symbols, at: Position) -> Result<()> {
        if self.is_payload(ty) {
            return Ok(());
        }
        Err(BadPayload { name: self.name(ty, symbols), cause: "is used as a payload, but lacks `[raypayload]`" }.at(at))
    }
}
