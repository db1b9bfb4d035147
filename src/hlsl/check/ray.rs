//! The rules of ray tracing: what a payload may be, and who may read and write its fields.

use super::{Checker, Declarator, Entity};
use crate::diagnostic::Result;
use crate::diagnostic::table::*;
use crate::hlsl::builtin::{Intrinsic, Operand};
use crate::hlsl::tree::*;
use crate::hlsl::{Position, Symbol};

impl Checker<'_> {
    /// `RayDesc`.
    pub(super) fn ray_type(&mut self) -> TypeId {
        let name = self.symbols.intern("RayDesc");
        let entity = self.built_in(name).map(|binding| self.scopes[binding].entity);
        if let Some(Entity::Type(ray)) = entity { ray.ty } else { TypeId::VOID }
    }

    /// The type of an operand that only ray tracing's intrinsics have; `None` for any other.
    pub(super) fn ray_operand(
        &mut self,
        intrinsic: Intrinsic,
        operand: Operand,
        value: ExprId,
    ) -> Result<Option<TypeId>> {
        let Expr { ty, at, .. } = self.tree[value];
        Ok(Some(match operand {
            Operand::Scene => {
                self.tree.types.intern(Type::Object(Object::new(ObjectKind::AccelerationStructure, Access::Read)))
            }
            Operand::Ray => self.ray_type(),
            Operand::Payload | Operand::Attributes => {
                self.check_ray_data(ty, at)?;
                // DXC demands the mark only of what an entry point traces itself.
                let is_in_entry = self.function.is_some_and(|function| self.tree[function].is_marked_as_shader());
                if intrinsic == Intrinsic::TraceRay && self.settings.has_payload_qualifiers && is_in_entry {
                    self.tree.types.demand_payload(ty, self.symbols, at)?;
                }
                ty
            }
            _ => return Ok(None),
        }))
    }

    fn check_ray_data(&self, ty: TypeId, at: Position) -> Result<()> {
        if self.tree.types.is_struct_of_numbers(ty) {
            return self.tree.types.refuse_long_vectors(ty, "a ray's data", at);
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
