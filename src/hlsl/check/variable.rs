//! Declarations of variables, parameters and typedefs.

use super::{Checker, Entity, Qualified, ScopeId};
use crate::arena::List;
use crate::diagnostic::table::*;
use crate::diagnostic::{Diagnostic, Result};
use crate::hlsl::tree::*;
use crate::hlsl::{HlslVersion, Position, Symbol};

/// A name with its whole type, and what follows it after colons.
#[derive(Clone, Copy)]
pub(crate) struct Declarator {
    pub name: Symbol,
    pub at: Position,
    pub ty: TypeId,
    pub modifiers: Modifiers,
    pub semantic: Option<Semantic>,
    pub registers: List<Register>,
    /// `packoffset`, in bytes.
    pub offset: Option<u32>,
    pub payload: Option<PayloadQualifiers>,
}

/// Where a declaration stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Site {
    /// Outside functions and structs, perhaps in a `cbuffer`.
    Global(Option<UniformBlockId>),
    Member(StructId),
    Local,
    /// In the head of a `for`.
    LoopCounter,
    Parameter,
}

impl Checker<'_> {
    #[cold]
    pub(crate) fn bad_declaration(&self, declarator: &Declarator, cause: &'static str) -> Diagnostic {
        BadDeclaration { name: self.text(declarator.name), cause }.at(declarator.at)
    }

    pub(crate) fn declare_typedef(&mut self, declarator: &Declarator) -> Result<()> {
        let &Declarator { name, at, ty, modifiers, .. } = declarator;
        self.settle_modifiers(modifiers, Modifiers::TYPEDEF | Modifiers::VOLATILE, "a typedef", at)?;
        if declarator.semantic.is_some() {
            return Err(self.bad_declaration(declarator, "a typedef has no semantic"));
        }
        self.refuse_bindings(declarator)?;
        if let Some(id) = self.tree.types.as_struct(ty) {
            self.tree.types.structs[id].alias.get_or_insert(name);
        }
        self.declare(name, at, Entity::Type(Qualified { ty, modifiers: modifiers & Modifiers::OF_TYPES }))
    }

    pub(super) fn refuse_bindings(&self, declarator: &Declarator) -> Result<()> {
        let cause = match declarator.offset {
            Some(_) => "`packoffset` belongs in a constant buffer",
            None if declarator.registers.is_empty() => return Ok(()),
            None => "only globals have registers",
        };
        Err(BadBinding { cause: cause.to_owned() }.at(declarator.at))
    }

    /// Makes a variable, without its initialiser and without binding its name.
    pub(crate) fn variable(&mut self, declarator: &Declarator, site: Site) -> Result<VariableId> {
        use Modifiers as M;
        let &Declarator { name, at, ty, modifiers, semantic, registers, offset, payload } = declarator;
        if payload.is_some() {
            return Err(self.bad_declaration(declarator, "only a payload's fields have `read` and `write`"));
        }
        let (allowed, what) = match site {
            Site::Global(_) => (M::STATIC | M::EXTERN | M::UNIFORM | M::GROUPSHARED | M::SHARED, "a global"),
            Site::Member(_) | Site::Local | Site::LoopCounter => (M::STATIC | M::VOLATILE, "this variable"),
            Site::Parameter => (M::DIRECTION | M::UNIFORM | M::INTERPOLATION | M::ROLE, "a parameter"),
        };
        let modifiers = self.settle_modifiers(modifiers, allowed, what, at)?;
        let storage = match site {
            Site::Parameter => Storage::Parameter,
            Site::Local | Site::LoopCounter if modifiers.contains(M::STATIC) => Storage::StaticLocal,
            Site::Local | Site::LoopCounter => Storage::Local,
            Site::Global(_) if modifiers.contains(M::GROUPSHARED) => Storage::GroupShared,
            Site::Global(block) if !modifiers.contains(M::STATIC) => Storage::Uniform(block),
            Site::Global(_) | Site::Member(_) => Storage::Static,
        };
        if matches!(storage, Storage::Uniform(_)) {
            self.tree.types.refuse_long_vectors(ty, "a constant buffer", at)?;
        }
        if let Some(cause) = self.fault_of(declarator, site, storage) {
            return Err(self.bad_declaration(declarator, cause));
        }
        match site {
            Site::Global(Some(_)) => self.check_offset(declarator)?,
            Site::Global(None) => self.refuse_bindings(&Declarator { registers: List::EMPTY, ..*declarator })?,
            _ => self.refuse_bindings(declarator)?,
        }
        if site == Site::Parameter {
            self.check_role(declarator)?;
        }
        self.check_registers(registers, ty)?;
        let name = if matches!(site, Site::Global(_)) { self.full_name(name) } else { name };
        let variable = Variable {
            name,
            at,
            ty,
            modifiers,
            storage,
            initialiser: None,
            is_assigned: false,
            semantic,
            registers,
            offset,
        };
        let id = self.tree.variables.push(variable);
        if matches!(site, Site::Global(_) | Site::Member(_)) {
            self.tree.globals.push(id);
        }
        Ok(id)
    }

    /// Why there can be no such variable.
    fn fault_of(&self, declarator: &Declarator, site: Site, storage: Storage) -> Option<&'static str> {
        use Modifiers as M;
        let &Declarator { ty, modifiers, semantic, registers, .. } = declarator;
        let types = &self.tree.types;
        let contents = types.contents(ty);
        let object = types.object(types.innermost(ty));
        let texture = object.filter(|object| object.is_texture());
        let is_texel = |ty| types.arithmetic(ty).is_some_and(|numeric| !numeric.shape.is_matrix());
        // A method may take the struct that is being defined.
        Some(if !contents.is_complete && (site != Site::Parameter || ty == TypeId::VOID) {
            "its type is `void`, or a struct that is not defined yet"
        } else if modifiers & (M::DIRECTION | M::UNIFORM) == M::OUT | M::UNIFORM {
            "what the application supplies cannot only go `out`"
        } else if ty == TypeId::STRING && (site != Site::Global(None) || self.scopes.current != ScopeId::GLOBAL) {
            "a string can only be a global"
        } else if storage == Storage::GroupShared && contents.has_objects {
            "group-shared memory cannot hold objects"
        } else if site == Site::Local && semantic.is_some() {
            "a local variable has no semantic"
        } else if matches!(storage, Storage::Uniform(_)) && texture.is_some_and(|object| !is_texel(object.element)) {
            "a texture holds scalars or vectors"
        } else if matches!(storage, Storage::Uniform(_)) && object.is_some_and(|object| object.node_flags().is_some()) {
            "a node's inputs and outputs are its parameters"
        } else if !contents.has_objects && self.tree[registers].iter().any(|register| register.space.is_some()) {
            "only a resource has a register space"
        } else {
            return None;
        })
    }

    /// Binds a variable's name. Before HLSL 2021 a loop's counter outlives the loop, so it may be declared again.
    pub(crate) fn declare_variable(&mut self, id: VariableId, declarator: &Declarator, site: Site) -> Result<()> {
        let &Declarator { name, at, .. } = declarator;
        let earlier = self.scopes.own(self.scopes.current, name).map(|binding| self.scopes[binding].entity);
        let hides_counter =
            matches!(earlier, Some(Entity::Variable(earlier)) if self.counters.binary_search(&earlier).is_ok());
        if site == Site::LoopCounter {
            self.counters.push(id);
        }
        if self.settings.version < HlslVersion::V2021
            && earlier.is_some()
            && (hides_counter || site == Site::LoopCounter)
        {
            self.warn("for-redefinition", CounterRedeclared { name: self.text(name) }.at(at));
            self.scopes.bind(self.scopes.current, name, Entity::Variable(id), Some(at));
            return Ok(());
        }
        self.declare(name, at, Entity::Variable(id))
    }

    /// Refuses a `packoffset` inside a row for what must start one, or would pass its end.
    fn check_offset(&self, declarator: &Declarator) -> Result<()> {
        const ROW_BITS: usize = 128;
        let Some(within) = declarator.offset.map(|bytes| 8 * bytes as usize % ROW_BITS).filter(|&bits| bits > 0) else {
            return Ok(());
        };
        let vector = self.tree.types.arithmetic(declarator.ty).filter(|numeric| !numeric.shape.is_matrix());
        let cause = match vector.map(|Numeric { scalar, shape }| shape.len() * scalar.bits() as usize) {
            None => "an array, a struct or a matrix starts a row",
            Some(bits) if within + bits > ROW_BITS => "a vector cannot cross a row of 16 bytes",
            Some(_) => return Ok(()),
        };
        Err(BadBinding { cause: cause.to_owned() }.at(declarator.at))
    }

    /// Refuses a register whose letter is not that of the type's class.
    fn check_registers(&self, registers: List<Register>, ty: TypeId) -> Result<()> {
        let types = &self.tree.types;
        let letters = match types.object(types.innermost(ty)) {
            Some(object) if object.is_writable() => "u",
            // In Direct3D 9 the two were one, and so either letter means the register of the right class.
            Some(object) if object.kind.is_sampler() || object.is_texture() => "st",
            Some(object) if object.kind == ObjectKind::ConstantBuffer => "b",
            Some(_) => "t",
            None if types.contents(ty).has_objects => "bcstu",
            None => "bci",
        };
        self.check_letters(registers, letters)
    }

    pub(crate) fn check_letters(&self, registers: List<Register>, letters: &str) -> Result<()> {
        let registers = &self.tree[registers];
        for (index, register) in registers.iter().enumerate() {
            let Some((letter, number)) = register.slot else { continue };
            let differs = |earlier: &Register| {
                let is_for_the_same = earlier.profile.zip(register.profile).is_none_or(|(one, other)| one == other);
                is_for_the_same && earlier.slot.is_some_and(|slot| slot.0 == letter && slot.1 != number)
            };
            if !letters.contains(letter) {
                return Err(BadBinding { cause: format!("its letter must be one of `{letters}`") }.at(register.at));
            }
            if registers[..index].iter().any(differs) {
                return Err(BadBinding { cause: "an earlier one names another register".to_owned() }.at(register.at));
            }
        }
        Ok(())
    }

    /// Ends a variable's declaration with its initialiser, if it has one. That may give an array its length.
    pub(crate) fn initialise(&mut self, id: VariableId, declarator: &Declarator, value: Option<ExprId>) -> Result<()> {
        let Variable { mut ty, storage, modifiers, at, .. } = self.tree[id];
        let is_unsized = matches!(self.tree.types.get(ty), Type::Array { len: None, .. });
        let Some(value) = value else {
            let types = &self.tree.types;
            let is_resources =
                types.contents(ty).has_objects && matches!(storage, Storage::Uniform(_) | Storage::Parameter);
            if is_unsized && !is_resources && storage != Storage::Parameter {
                return Err(self.bad_declaration(declarator, "only an array of resources can do without a length"));
            }
            return Ok(());
        };
        // Before HLSL 2021, a struct converts to an array that has the same scalars.
        if self.tree.types.as_struct(self.type_of(value)).is_some() {
            ty = self.sized(ty, self.fillings(self.type_of(value)), at)?;
        }
        let value = self.convert(value, ty)?;
        self.pass_coherence(value, modifiers);
        if is_unsized {
            ty = self.type_of(value);
        }
        let value = self.known(value).map_or(value, |known| self.constant(known, ty, at));
        let value = self.known_string(value).map_or(value, |text| self.push(ExprKind::String(text), ty, at));
        let is_ignored = matches!(storage, Storage::Uniform(_) | Storage::GroupShared) && ty != TypeId::STRING;
        if is_ignored {
            let what = "the initialiser of a global that is not `static`".to_owned();
            self.warn("ignored-initializer", IgnoredHlsl { what }.at(at));
        }
        let variable = &mut self.tree.variables[id];
        variable.ty = ty;
        variable.initialiser = Some(value).filter(|_| !is_ignored);
        Ok(())
    }
}
