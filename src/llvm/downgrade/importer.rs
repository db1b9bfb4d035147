//! Copies types, constants and attributes from a module of today's LLVM into one of LLVM 3.7, each on first demand.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::DebugFunctions;
use super::metadata::NodeState;
use crate::arena::{Arena, List};
use crate::diagnostic::Result;
use crate::diagnostic::table::NoOlderForm;
use crate::llvm::*;

/// Every call must name the same target. Ids that go in are the source's, and ids that come out the target's.
pub(crate) struct Importer<'a> {
    pub(super) source: &'a Module,
    types: Arena<TypeId, Option<TypeId>>,
    pub(super) constants: Arena<ConstId, Option<ConstId>>,
    pub(super) nodes: Arena<MetadataId, NodeState>,
    /// The target's structs by name, as far as `known_structs` have been entered.
    struct_names: HashMap<Symbol, StructId>,
    known_structs: usize,
    /// The function or variable that each subprogram or global variable of the debug info describes.
    pub(super) owners: HashMap<MetadataId, ConstId>,
    /// The source's compile units that have been imported, and the subprograms that belong to each.
    pub(super) units: Vec<MetadataId>,
    pub(super) subprograms: HashMap<MetadataId, Vec<Option<MetadataId>>>,
    /// The target's `llvm.dbg.value` and `llvm.dbg.declare`.
    pub debug_functions: DebugFunctions,
}

impl<'a> Importer<'a> {
    pub(crate) fn new(source: &'a Module) -> Self {
        Self {
            source,
            types: Arena::filled(source.types.interned.arena().len(), None),
            constants: Arena::filled(source.constants.interned.arena().len(), None),
            nodes: Arena::filled(source.metadata.nodes.arena().len(), NodeState::New),
            struct_names: HashMap::new(),
            known_structs: 0,
            owners: HashMap::new(),
            units: Vec::new(),
            subprograms: HashMap::new(),
            debug_functions: DebugFunctions::default(),
        }
    }

    /// Says which address stands for a source's function or variable, before any metadata is imported.
    /// Its debug info then names that address. Metadata loses the addresses that are not mapped.
    pub(crate) fn map_global(&mut self, header: &Header, address: ConstId) {
        let source = self.source;
        self.constants[header.address] = Some(address);
        for attachment in source[header.attachments].iter().filter(|found| source[found.kind] == *b"dbg") {
            self.map_described(source.debug_ref(attachment.node, Field::Var).unwrap_or(attachment.node), address);
        }
    }

    /// Says which address a subprogram or a global variable of the debug info describes.
    pub(crate) fn map_described(&mut self, node: MetadataId, address: ConstId) {
        self.owners.entry(node).or_insert(address);
    }

    /// A pointer becomes one to `i8`.
    pub(crate) fn ty(&mut self, target: &mut Module, ty: TypeId) -> Result<TypeId> {
        if let Some(done) = self.types[ty] {
            return Ok(done);
        }
        let old = match self.source[ty] {
            Type::Token | Type::Target { .. } | Type::Float(FloatKind::BFloat) => {
                return Err(NoOlderForm { what: format!("the type `{}`", self.source.type_name(ty)) }.into());
            }
            plain @ (Type::Void | Type::Label | Type::Metadata | Type::Int(_) | Type::Float(_)) => plain,
            Type::Pointer { space, .. } => Type::Pointer { pointee: Some(TypeId::I8), space },
            Type::Vector { element, len } => Type::Vector { element: self.ty(target, element)?, len },
            Type::Array { element, len } => Type::Array { element: self.ty(target, element)?, len },
            Type::Struct(body) => Type::Struct(self.body(target, body)?),
            Type::Named(id) => Type::Named(self.named_struct(target, self.source[id])?),
            Type::Function { result, params, variadic } => {
                Type::Function { result: self.ty(target, result)?, params: self.type_list(target, params)?, variadic }
            }
        };
        Ok(*self.types[ty].insert(target.types.intern(old)))
    }

    fn type_list(&mut self, target: &mut Module, types: List<TypeId>) -> Result<List<TypeId>> {
        let source = self.source;
        let types = source[types].iter().map(|&ty| self.ty(target, ty)).collect::<Result<SmallVec<[_; 8]>>>()?;
        Ok(target.types.lists.intern(&types))
    }

    fn body(&mut self, target: &mut Module, body: StructBody) -> Result<StructBody> {
        Ok(StructBody { fields: self.type_list(target, body.fields)?, ..body })
    }

    /// An equal struct that the target has already is shared. Another of the same name leaves this one a suffix.
    fn named_struct(&mut self, target: &mut Module, original: NamedStruct) -> Result<StructId> {
        let body = original.body.map(|body| self.body(target, body)).transpose()?;
        let unknown = target.types.structs.items().iter().zip(0..).skip(self.known_structs);
        self.struct_names.extend(unknown.map(|(found, index)| (found.name, StructId::new(index))));
        self.known_structs = target.types.structs.len();
        let mut name = self.symbol(target, original.name);
        while let Some(&id) = self.struct_names.get(&name).filter(|_| !name.is_empty()) {
            if target[id].body == body {
                return Ok(id);
            }
            name = target.symbol([&target[name], format!(".{}", self.known_structs).as_bytes()].concat());
        }
        Ok(target.types.structs.push(NamedStruct { name, body }))
    }

    pub(super) fn symbol(&self, target: &mut Module, symbol: Symbol) -> Symbol {
        target.symbol(&self.source[symbol])
    }

    /// An address keeps the type that it has in the target. One that is not mapped is undefined.
    pub(crate) fn constant(&mut self, target: &mut Module, id: ConstId) -> Result<ConstId> {
        if let Some(done) = self.constants[id] {
            return Ok(done);
        }
        let source = self.source;
        let ty = self.ty(target, source[id].ty)?;
        let kind = match source[id].kind {
            ConstKind::Global(_) | ConstKind::Function(_) | ConstKind::Alias(_) => {
                return Ok(target.constants.intern(ty, ConstKind::Undef));
            }
            ConstKind::Undef | ConstKind::Poison => ConstKind::Undef,
            plain @ (ConstKind::Zero | ConstKind::Int(_) | ConstKind::Float(_)) => plain,
            ConstKind::Wide(words) => ConstKind::Wide(target.constants.words.intern(&source.constants.words[words])),
            ConstKind::Bytes(text) => ConstKind::Bytes(self.symbol(target, text)),
            ConstKind::Aggregate(elements) => {
                let elements = self.operands(target, &source[elements])?;
                return Ok(*self.constants[id].insert(target.aggregate(ty, &elements)));
            }
            ConstKind::Gep { source: stepped, operands, flags } => {
                let gep = self.gep(target, stepped, &source[operands], flags)?;
                return Ok(
                    *self.constants[id].insert(gep.unwrap_or_else(|| target.constants.intern(ty, ConstKind::Undef)))
                );
            }
            ConstKind::Cast { op, value } => ConstKind::Cast { op, value: self.constant(target, value)? },
            ConstKind::Binary { op, left, right, flags } => {
                let [left, right] = self.array(target, [left, right])?;
                ConstKind::Binary { op, left, right, flags }
            }
            ConstKind::Compare { predicate, left, right } => {
                let [left, right] = self.array(target, [left, right])?;
                ConstKind::Compare { predicate, left, right }
            }
            ConstKind::Select { condition, then, otherwise } => {
                let [condition, then, otherwise] = self.array(target, [condition, then, otherwise])?;
                ConstKind::Select { condition, then, otherwise }
            }
            ConstKind::ExtractElement { vector, index } => {
                let [vector, index] = self.array(target, [vector, index])?;
                ConstKind::ExtractElement { vector, index }
            }
            ConstKind::InsertElement { vector, element, index } => {
                let [vector, element, index] = self.array(target, [vector, element, index])?;
                ConstKind::InsertElement { vector, element, index }
            }
            ConstKind::ShuffleVector { left, right, mask } => {
                let [left, right, mask] = self.array(target, [left, right, mask])?;
                ConstKind::ShuffleVector { left, right, mask }
            }
        };
        Ok(*self.constants[id].insert(target.constants.intern(ty, kind)))
    }

    /// A constant as one of the target's type `ty`, which differs from its own at most in what a pointer points to.
    pub(crate) fn constant_as(&mut self, target: &mut Module, id: ConstId, ty: TypeId) -> Result<ConstId> {
        let value = self.constant(target, id)?;
        let kind = match target[value].kind {
            _ if target[value].ty == ty => return Ok(value),
            typeless @ (ConstKind::Undef | ConstKind::Zero) => typeless,
            _ => first_member(target, value, ty).unwrap_or(ConstKind::Cast { op: CastOp::Bitcast, value }),
        };
        Ok(target.constants.intern(ty, kind))
    }

    /// A constant whose pointers, if any, point to `i8`.
    fn operand(&mut self, target: &mut Module, id: ConstId) -> Result<ConstId> {
        let ty = self.ty(target, self.source[id].ty)?;
        self.constant_as(target, id, ty)
    }

    fn operands(&mut self, target: &mut Module, ids: &[ConstId]) -> Result<Vec<ConstId>> {
        ids.iter().map(|&id| self.operand(target, id)).collect()
    }

    fn array<const N: usize>(&mut self, target: &mut Module, mut ids: [ConstId; N]) -> Result<[ConstId; N]> {
        for id in &mut ids {
            *id = self.operand(target, *id)?;
        }
        Ok(ids)
    }

    /// `None` if the indices select nothing, which `verify` refuses.
    fn gep(
        &mut self,
        target: &mut Module,
        stepped: TypeId,
        operands: &[ConstId],
        flags: Flags,
    ) -> Result<Option<ConstId>> {
        let Some((&base, indices)) = operands.split_first() else { return Ok(None) };
        let source = self.ty(target, stepped)?;
        let base_type = self.pointer_to(target, self.source[base].ty, source);
        let base = self.constant_as(target, base, base_type)?;
        let mut operands = self.operands(target, indices)?;
        let (values, types): (Vec<_>, Vec<_>) =
            operands.iter().map(|&index| (Value::Const(index), target[index].ty)).unzip();
        operands.insert(0, base);
        let kind = ConstKind::Gep { source, operands: target.constants.lists.intern(&operands), flags };
        Ok(target.gep_type(source, base_type, &values, &types).map(|ty| target.constants.intern(ty, kind)))
    }

    /// The source's pointer or vector of pointers, pointing to the target's `pointee`.
    pub(super) fn pointer_to(&self, target: &mut Module, pointer: TypeId, pointee: TypeId) -> TypeId {
        let space =
            if let Type::Pointer { space, .. } = self.source[self.source.types.scalar(pointer)] { space } else { 0 };
        let element = target.types.pointer_to(pointee, space);
        self.source.vector_len(pointer).map_or(element, |len| target.types.intern(Type::Vector { element, len }))
    }

    pub(crate) fn attributes(&self, target: &mut Module, id: Option<AttributesId>) -> Option<AttributesId> {
        let original = self.source[id?];
        let params: SmallVec<[_; 8]> =
            self.source[original.params].iter().map(|&set| self.attribute_set(target, set)).collect();
        let function = self.attribute_set(target, original.function);
        let result = self.attribute_set(target, original.result);
        target.attributes.intern(function, result, &params)
    }

    pub(crate) fn attribute_set(&self, target: &mut Module, set: AttributeSet) -> AttributeSet {
        let old = |attribute: &Attribute| match *attribute {
            Attribute::Typed(kind, _) => Attribute::Flag(kind),
            Attribute::Text(key, value) => Attribute::Text(self.symbol(target, key), self.symbol(target, value)),
            same => same,
        };
        let mut attributes: SmallVec<[_; 8]> = self.source[set].iter().map(old).collect();
        target.sort_attributes(&mut attributes);
        attributes.dedup();
        target.attributes.sets.intern(&attributes)
    }
}

/// LLVM 3.7 spells the address of a first member as a `getelementptr` of zeros, never as a `bitcast`.
fn first_member(target: &mut Module, address: ConstId, wanted: TypeId) -> Option<ConstKind> {
    let pointee = |ty: TypeId| if let Type::Pointer { pointee, .. } = target[ty] { pointee } else { None };
    let source = pointee(target[address].ty)?;
    let wanted = pointee(wanted)?;
    let depth = std::iter::successors(Some(source), |&ty| target.types.member(ty, 0)).position(|ty| ty == wanted)?;
    let mut operands = vec![target.constants.i32(0); depth + 2];
    operands[0] = address;
    Some(ConstKind::Gep { source, operands: target.constants.lists.intern(&operands), flags: Flags::INBOUNDS })
}
