//! Definitions of structs and enumerations.

use super::{Checker, Declarator, Entity, ScopeId, ScopeKind, TemplateId};
use crate::diagnostic::Result;
use crate::diagnostic::table::*;
use crate::hlsl::tree::*;
use crate::hlsl::{Position, Symbol};

/// What only checking needs to know of a struct.
pub(super) struct Record {
    pub scope: ScopeId,
    pub template: Option<TemplateId>,
    is_started: bool,
    inheritance: Inheritance,
    /// How many bits of its last field are taken, if that is a word of bit-fields.
    used_bits: Option<u32>,
}

/// What a struct is as a base.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Inheritance {
    Open,
    /// It only declares methods, and adds nothing.
    Interface,
    Final,
}

impl Checker<'_> {
    /// A struct without members so far, inside the current scope.
    pub(crate) fn new_struct(&mut self, name: Option<Symbol>) -> (StructId, TypeId) {
        let id = self.tree.types.structs.push(Struct {
            name,
            arguments: Vec::new(),
            fields: Vec::new(),
            base: None,
            parent: self.parent(),
            alias: None,
            is_class: false,
            is_payload: false,
            tracks_sharing: false,
        });
        let ty = self.tree.types.intern(Type::Struct(id));
        let scope = self.scopes.nested(ScopeKind::Struct(ty));
        self.records.push(Record {
            scope,
            template: None,
            is_started: false,
            inheritance: Inheritance::Open,
            used_bits: None,
        });
        (id, ty)
    }

    pub(super) fn built_in_struct(&mut self, name: Symbol, fields: &[(&str, TypeId)]) -> TypeId {
        let (id, owner) = self.new_struct(Some(name));
        self.tree.types.structs[id].parent = Parent::Global;
        for (index, &(name, ty)) in fields.iter().enumerate() {
            let name = self.symbols.intern(name);
            self.scopes.bind(
                self.records[id].scope,
                name,
                Entity::Field { owner, index: index as u32, bits: None },
                None,
            );
            self.tree.types.structs[id].fields.push(Field { name: Some(name), ..Field::unnamed(ty, None) });
        }
        self.records[id].inheritance = Inheritance::Final;
        self.tree.types.complete(id);
        owner
    }

    /// A struct whose one member is the constant `value`.
    pub(super) fn answer_struct(&mut self, holds: bool) -> TypeId {
        let (id, ty) = self.new_struct(None);
        let value = Entity::Constant(Constant::from_int(holds.into(), Scalar::Bool), TypeId::BOOL);
        self.scopes.bind(self.records[id].scope, self.symbols.intern("value"), value, None);
        self.tree.types.complete(id);
        ty
    }

    /// The struct of this name in the current scope, which is declared if there is none.
    pub(crate) fn declare_struct(&mut self, name: Symbol, at: Position) -> Result<(StructId, TypeId)> {
        let known = self.scopes.own(self.scopes.current, name).map(|binding| self.scopes[binding].entity);
        if let Some(Entity::Type(known)) = known
            && let Some(id) = self.tree.types.as_struct(known.ty)
        {
            return Ok((id, known.ty));
        }
        let (id, ty) = self.new_struct(Some(name));
        self.declare(name, at, Entity::Type(ty.into()))?;
        Ok((id, ty))
    }

    pub(crate) fn is_started(&self, id: StructId) -> bool {
        self.records[id].is_started
    }

    /// Starts a struct's definition, and gives the scope of its members, which lies inside the current one.
    pub(crate) fn start_struct(&mut self, id: StructId) -> ScopeId {
        self.tree.types.structs[id].parent = self.parent();
        let record = &mut self.records[id];
        record.is_started = true;
        self.scopes.reparent(record.scope);
        record.scope
    }

    pub(crate) fn add_base(&mut self, id: StructId, base: TypeId, at: Position) -> Result<()> {
        let types = &self.tree.types;
        let Some(base_id) = types.as_struct(base).filter(|_| types.contents(base).is_complete) else {
            return Err(BadDeclaration {
                name: self.type_name(base),
                cause: "a base must be a struct that is defined",
            }
            .at(at));
        };
        match self.records[base_id].inheritance {
            Inheritance::Open => {}
            Inheritance::Interface => return Ok(()),
            Inheritance::Final => {
                return Err(BadDeclaration { name: self.type_name(base), cause: "a `final` struct is no base" }.at(at));
            }
        }
        if types[id].base.is_some() {
            return Err(BadDeclaration {
                name: self.type_name(base),
                cause: "a struct has one base, beside interfaces",
            }
            .at(at));
        }
        self.scopes.import(self.records[id].scope, self.records[base_id].scope);
        let derived = &mut self.tree.types.structs[id];
        derived.base = Some(base);
        derived.fields.push(Field::unnamed(base, Some(at)));
        Ok(())
    }

    /// `struct { … };` inside a struct, whose members count as that one's own.
    pub(crate) fn add_anonymous_field(&mut self, id: StructId, ty: TypeId, at: Position) {
        if let Some(inner) = self.scope_of(Entity::Type(ty.into())) {
            self.scopes.import(self.records[id].scope, inner);
        }
        self.records[id].used_bits = None;
        self.tree.types.structs[id].fields.push(Field::unnamed(ty, Some(at)));
    }

    /// The position of the field without a name that is a `wanted`, or that leads to one through others of its kind.
    pub(super) fn unnamed_way(&self, ty: TypeId, wanted: TypeId) -> Option<usize> {
        let leads = |field: &Field| field.ty == wanted || self.unnamed_way(field.ty, wanted).is_some();
        self.tree.types.fields(ty).iter().position(|field| field.name.is_none() && leads(field))
    }

    /// Adds a field, which is a bit-field if it has a `width`. One without a name only takes room.
    pub(crate) fn add_field(&mut self, id: StructId, declarator: &Declarator, width: Option<i64>) -> Result<()> {
        let &Declarator { name, at, ty, semantic, payload, .. } = declarator;
        let modifiers = self.settle_modifiers(declarator.modifiers, Modifiers::INTERPOLATION, "a field", at)?;
        self.refuse_bindings(declarator)?;
        self.check_payload_qualifiers(declarator)?;
        let types = &self.tree.types;
        if !types.contents(ty).is_complete || matches!(types.get(ty), Type::String | Type::Array { len: None, .. }) {
            return Err(self.bad_declaration(declarator, "a field needs a type of known size"));
        }
        let bits = match width {
            Some(width) => Some(self.add_bit_field(id, declarator, width)?),
            None => {
                self.records[id].used_bits = None;
                let field = Field { name: Some(name), modifiers, semantic, payload, ..Field::unnamed(ty, Some(at)) };
                self.tree.types.structs[id].fields.push(field);
                None
            }
        };
        if name == Symbol::UNNAMED {
            return Ok(());
        }
        let owner = self.tree.types.intern(Type::Struct(id));
        let index = self.tree.types[id].fields.len() as u32 - 1;
        self.declare(name, at, Entity::Field { owner, index, bits })
    }

    /// Bit-fields fill a word from its lowest bit. A new word starts when one does not fit, or has another size.
    fn add_bit_field(&mut self, id: StructId, declarator: &Declarator, width: i64) -> Result<BitField> {
        if declarator.semantic.is_some() || declarator.payload.is_some() {
            return Err(self.bad_declaration(declarator, "a bit-field has neither a semantic nor access qualifiers"));
        }
        let is_integer = |numeric: &Numeric| numeric.shape == Shape::Scalar && !numeric.scalar.is_float();
        let numeric = self.tree.types.arithmetic(declarator.ty).filter(is_integer);
        let scalar = numeric.ok_or_else(|| self.bad_declaration(declarator, "a bit-field must be an integer"))?.scalar;
        let scalar = if scalar == Scalar::Bool { Scalar::Uint } else { scalar };
        let is_named = declarator.name != Symbol::UNNAMED;
        if !(i64::from(is_named)..=scalar.bits().into()).contains(&width) {
            return Err(self.bad_declaration(declarator, "a bit-field has from one bit to as many as its type"));
        }
        let width = width as u32;
        let fields = &mut self.tree.types.structs[id].fields;
        let word_bits = fields.last().and_then(|word| word.ty.numeric()).map(|word| word.scalar.bits());
        let fits = |&used: &u32| word_bits == Some(scalar.bits()) && used + width <= scalar.bits();
        let offset = self.records[id].used_bits.filter(fits);
        if offset.is_none() && width > 0 {
            fields.push(Field::unnamed(TypeId::scalar(scalar), Some(declarator.at)));
        }
        let offset = offset.unwrap_or(0);
        self.records[id].used_bits = (width > 0).then_some(offset + width);
        let field = BitField { name: declarator.name, ty: declarator.ty, offset: offset as u8, width: width as u8 };
        // One without a name, but with a width, takes a value of a list in braces too.
        if let Some(word) = fields.last_mut().filter(|_| width > 0) {
            word.bit_fields.push(field);
        }
        Ok(field)
    }

    pub(crate) fn end_struct(&mut self, id: StructId, inheritance: Inheritance, at: Position) -> Result<TypeId> {
        self.records[id].inheritance = inheritance;
        self.tree.types.complete(id);
        let ty = self.tree.types.intern(Type::Struct(id));
        self.check_depth(ty, at)
    }

    /// An enumeration without enumerators so far, and the scope for those.
    pub(crate) fn new_enum(&mut self, definition: Enum) -> (TypeId, ScopeId) {
        let id = self.tree.types.enums.push(definition);
        let scope = self.scopes.nested(ScopeKind::Local);
        self.enum_scopes.push(scope);
        (self.tree.types.intern(Type::Enum(id)), scope)
    }
}
