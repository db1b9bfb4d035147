//! Copies functions, variables and constants into the linked module when something first names them, and resolves
//! symbols on the way.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::resources::Resources;
use super::symbols::{Definition, Definitions, is_internal};
use super::types::Types;
use super::{UnitId, Units, body, conflict};
use crate::arena::{Arena, List};
use crate::diagnostic::Result;
use crate::diagnostic::table::{Internal, NoShaderForm};
use crate::dxil::{Handles, OP_PREFIX};
use crate::llvm::{
    Attribute, AttributesId, ConstId, ConstKind, Constant, Dialect, Flags, FunctionId, GlobalId, Header, MetadataId,
    Module, Type, TypeId,
};
use crate::target::{Stage, Target};

pub(super) struct Merger<'a> {
    pub units: &'a Units<'a>,
    pub module: Module,
    pub resources: Resources,
    pub originals: Arena<FunctionId, Definition>,
    /// The initialisers of each input, once one of its functions is in use.
    pub constructors: Arena<UnitId, Option<Vec<FunctionId>>>,
    /// Which input calls which, by their numbers. The number after the last stands for what is still to be linked.
    pub calls: Vec<(u32, u32)>,
    pub sources: Arena<UnitId, Source<'a>>,
    definitions: &'a Definitions<'a>,
    types: Types<'a>,
    /// The variables that all inputs see, and the imports that none defines, each with the input that first named it.
    externals: HashMap<&'a [u8], (Header, UnitId)>,
    /// The functions whose bodies are still to be copied.
    pending: Vec<(Definition, FunctionId)>,
    keeps_imports: bool,
}

/// What has been copied of one input.
pub(super) struct Source<'a> {
    pub handles: Handles<'a>,
    pub nodes: HashMap<MetadataId, Option<MetadataId>>,
    constants: Arena<ConstId, Option<ConstId>>,
}

impl<'a> Merger<'a> {
    pub(super) fn new(units: &'a Units, definitions: &'a Definitions, target: Target) -> Self {
        let mut sources = Arena::with_capacity(units.len());
        for unit in units.items() {
            let constants = Arena::filled(unit.module.constants.interned.arena().len(), None);
            sources.push(Source {
                handles: Handles::new(&unit.module, &unit.program),
                nodes: HashMap::new(),
                constants,
            });
        }
        Self {
            units,
            module: Module { dialect: Dialect::Dxil, ..Module::default() },
            resources: Resources::default(),
            originals: Arena::default(),
            constructors: Arena::filled(units.len(), None),
            calls: Vec::new(),
            sources,
            definitions,
            types: Types::new(units),
            externals: HashMap::new(),
            pending: Vec::new(),
            keeps_imports: target.stage == Stage::Library,
        }
    }

    /// Copies the body of each function that has been named, and of each that those name.
    pub(super) fn copy_bodies(&mut self) -> Result<()> {
        while let Some((definition, copy)) = self.pending.pop() {
            let unit = definition.unit;
            if self.constructors[unit].is_none() {
                let constructors = self.units[unit].module.constructors().into_iter();
                let constructors = constructors.map(|function| self.function(Definition { unit, function }));
                self.constructors[unit] = Some(constructors.collect::<Result<_>>()?);
            }
            body::copy(self, definition, copy)?;
        }
        Ok(())
    }

    pub(super) fn function(&mut self, Definition { unit, function }: Definition) -> Result<FunctionId> {
        let address = self.constant(unit, self.units[unit].module[function].header.address)?;
        Ok(self.module.as_function(address.into()).ok_or(Internal { what: "a function has become something else" })?)
    }

    #[inline]
    pub(super) fn ty(&mut self, unit: UnitId, ty: TypeId) -> TypeId {
        self.types.copy(&mut self.module, unit, ty)
    }

    #[inline]
    pub(super) fn constant(&mut self, unit: UnitId, id: ConstId) -> Result<ConstId> {
        self.sources[unit].constants[id].map_or_else(|| self.first_constant(unit, id), Ok)
    }

    fn first_constant(&mut self, unit: UnitId, id: ConstId) -> Result<ConstId> {
        let source = &self.units[unit].module;
        let Constant { ty, kind } = source[id];
        let ty = self.ty(unit, ty);
        let kind = match kind {
            ConstKind::Undef | ConstKind::Zero | ConstKind::Int(_) | ConstKind::Float(_) => kind,
            ConstKind::Bytes(bytes) => ConstKind::Bytes(self.module.symbol(&source[bytes])),
            ConstKind::Aggregate(elements) => ConstKind::Aggregate(self.constants(unit, elements)?),
            ConstKind::Cast { op, value } => ConstKind::Cast { op, value: self.constant(unit, value)? },
            ConstKind::Gep { source, operands, .. } => {
                let operands = self.constants(unit, operands)?;
                ConstKind::Gep { source: self.ty(unit, source), operands, flags: Flags::INBOUNDS }
            }
            ConstKind::Function(function) => {
                let address = self.function_address(unit, function)?;
                return Ok(*self.sources[unit].constants[id].insert(address));
            }
            ConstKind::Global(global) => {
                let address = self.variable_address(unit, global)?;
                return Ok(*self.sources[unit].constants[id].insert(address));
            }
            _ => return Err(NoShaderForm { what: "this kind of constant in DXIL" }.into()),
        };
        Ok(*self.sources[unit].constants[id].insert(self.module.constants.intern(ty, kind)))
    }

    fn constants(&mut self, unit: UnitId, list: List<ConstId>) -> Result<List<ConstId>> {
        let list = self.units[unit].module[list].iter().map(|&id| self.constant(unit, id));
        let list = list.collect::<Result<SmallVec<[_; 8]>>>()?;
        Ok(self.module.constants.lists.intern(&list))
    }

    fn function_address(&mut self, unit: UnitId, function: FunctionId) -> Result<ConstId> {
        let source = &self.units[unit].module;
        let Header { name, ty, .. } = source[function].header;
        let symbol = &source[name];
        let here = Definition { unit, function };
        let is_built_in = symbol.starts_with(OP_PREFIX.as_bytes()) || symbol.starts_with(b"llvm.");
        if is_built_in || is_internal(&source[function].header) {
            return Ok(self.declare(here).address);
        }
        let (header, home) = match self.definitions.find(symbol) {
            Some(found) if found == here => return Ok(self.declare(here).address),
            Some(found) => {
                self.calls.push((unit.index() as u32, found.unit.index() as u32));
                let function = self.function(found)?;
                (self.module[function].header, found.unit)
            }
            None if !self.keeps_imports => return Err(self.definitions.missing(self.units, symbol, unit)),
            None => {
                self.calls.push((unit.index() as u32, self.units.len() as u32));
                self.externals.get(symbol).copied().unwrap_or_else(|| {
                    let header = self.declare(here);
                    *self.externals.entry(symbol).or_insert((header, unit))
                })
            }
        };
        self.same_symbol(header, home, unit, ty)
    }

    /// The address of what `home` has declared as `header`, and `unit` with the type `ty`.
    fn same_symbol(&mut self, header: Header, home: UnitId, unit: UnitId, ty: TypeId) -> Result<ConstId> {
        let ty = self.ty(unit, ty);
        if self.types.are_alike(&self.module, header.ty, ty) {
            return Ok(header.address);
        }
        Err(conflict(&self.module[header.name], &self.units[home], &self.units[unit], "their types").into())
    }

    fn declare(&mut self, definition: Definition) -> Header {
        let source = &self.units[definition.unit].module;
        let original = &source[definition.function];
        let name = self.module.symbol(&source[original.header.name]);
        let ty = self.ty(definition.unit, original.header.ty);
        let attributes = original.attributes.filter(|_| !original.is_declaration());
        let attributes = attributes.and_then(|id| function_attributes(source, id, &mut self.module));
        let copy = self.module.add_function(name, ty, attributes);
        self.originals.push(definition);
        self.pending.extend((!original.is_declaration()).then_some((definition, copy)));
        self.module.functions[copy].header.span = original.header.span;
        self.module[copy].header
    }

    fn variable_address(&mut self, unit: UnitId, id: GlobalId) -> Result<ConstId> {
        let source = &self.units[unit].module;
        let original = source[id];
        let symbol = &source[original.header.name];
        let resource = self.sources[unit].handles.of_variable(id);
        let is_external = resource.is_none() && !is_internal(&original.header);
        if let Some(&(header, home)) = self.externals.get(symbol).filter(|_| is_external) {
            return self.same_symbol(header, home, unit, original.header.ty);
        }
        if original.initializer.is_some_and(|content| holds_address(source, content)) {
            return Err(NoShaderForm { what: "an address in the initial value of a variable of DXIL" }.into());
        }
        let space =
            if let Type::Pointer { space, .. } = source[source[original.header.address].ty] { space } else { 0 };
        let name = self.module.symbol(symbol);
        let ty = self.ty(unit, original.header.ty);
        let initializer = original.initializer.map(|content| self.constant(unit, content)).transpose()?;
        let id = self.module.add_global(name, ty, space);
        let copy = &mut self.module.globals[id];
        copy.header.linkage = original.header.linkage;
        copy.is_constant = original.is_constant;
        copy.initializer = initializer;
        let header = copy.header;
        if let Some(resource) = resource {
            let merged = self.resources.merge(self.units, unit, resource)?;
            self.resources.variables.insert(id, merged);
        }
        self.externals.extend(is_external.then_some((symbol, (header, unit))));
        Ok(header.address)
    }
}

/// Variables that name each other could form a chain of any length, or a cycle.
fn holds_address(module: &Module, constant: ConstId) -> bool {
    let mut pending = vec![constant];
    let mut seen = hashbrown::HashSet::new();
    while let Some(constant) = pending.pop() {
        match module[constant].kind {
            ConstKind::Global(_) | ConstKind::Function(_) => return true,
            ConstKind::Int(_) | ConstKind::Float(_) => {}
            kind if seen.insert(constant) => module.for_each_constant_operand(kind, |part| pending.push(part)),
            _ => {}
        }
    }
    false
}

/// Those of the function as a whole. The parameters' only promise more.
fn function_attributes(source: &Module, id: AttributesId, linked: &mut Module) -> Option<AttributesId> {
    let copy = |&attribute: &Attribute| match attribute {
        Attribute::Text(key, value) => Attribute::Text(linked.symbol(&source[key]), linked.symbol(&source[value])),
        plain => plain,
    };
    let set: SmallVec<[_; 8]> = source[source[id].function].iter().map(copy).collect();
    let set = linked.attributes.sets.intern(&set);
    linked.attributes.intern(set, List::EMPTY, &[])
}
