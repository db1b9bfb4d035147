//! Finds what a module reaches, and gives each type, constant, attribute list and node its number in the bitcode.
//!
//! Numbers follow first use, and whatever can stand before its users does. A constant that only instructions use stands
//! in the block of each function that uses it, as DXC writes it: some readers find a `getelementptr` nowhere else.

use std::cell::Cell;

use hashbrown::HashMap;

use super::selection::Selection;
use crate::arena::{Arena, Id, List};
use crate::llvm::*;

const UNSEEN: u32 = u32::MAX;
/// Seen, but its parts come first.
const OPEN: u32 = u32::MAX - 1;

/// Ids in the order in which they are written, and each one's number.
pub(super) struct Numbered<I> {
    pub order: Vec<I>,
    /// That of a function's own constant changes from one function to the next.
    numbers: Arena<I, Cell<u32>>,
}

impl<I> Default for Numbered<I> {
    fn default() -> Self {
        Self { order: Vec::new(), numbers: Arena::default() }
    }
}

impl<I: Id> Numbered<I> {
    fn reset(&mut self, len: usize) {
        self.order.clear();
        self.order.reserve(len);
        self.numbers.refill(len, Cell::new(UNSEEN));
    }

    #[inline]
    pub(super) fn of(&self, id: I) -> u64 {
        self.numbers[id].get().into()
    }

    /// The number plus one, or 0.
    #[inline]
    pub(super) fn of_optional(&self, id: Option<I>) -> u64 {
        id.map_or(0, |id| self.of(id) + 1)
    }

    #[inline]
    fn is_new(&self, id: I) -> bool {
        self.numbers[id].get() == UNSEEN
    }

    #[inline]
    fn add(&mut self, id: I) {
        self.numbers[id].set(self.order.len() as u32);
        self.order.push(id);
    }
}

/// It keeps its buffers from one module to the next.
#[derive(Default)]
pub(super) struct Numbering {
    pub types: Numbered<TypeId>,
    /// The order leaves out the addresses of globals, which come first.
    pub constants: Numbered<ConstId>,
    /// The constants that each function's instructions use and the module lacks, in the order of the functions.
    local_constants: Vec<ConstId>,
    /// Where each function's end.
    local_ends: Arena<FunctionId, usize>,
    /// The last function in which each constant was seen.
    last_user: Arena<ConstId, Option<FunctionId>>,
    pub attributes: Numbered<AttributesId>,
    pub metadata: Numbered<MetadataId>,
    /// The nodes that wrap a parameter or an instruction. Their numbers follow the module's, anew in each function.
    pub local_metadata: Vec<(FunctionId, MetadataId)>,
    pub kinds: Vec<Symbol>,
    pub kind_numbers: HashMap<Symbol, u32>,
    /// Each instruction's position among the instructions of its function that have a result.
    pub insts: Arena<InstId, u32>,
    /// How many values the module has, and so the number of each function's first.
    pub module_values: u32,
    /// How many of each type's fields or parameters have been seen.
    type_progress: Arena<TypeId, u32>,
    type_stack: Vec<TypeId>,
    node_stack: Vec<(MetadataId, usize)>,
    /// Room for a copy of the constants while they are grouped.
    ungrouped: Vec<ConstId>,
}

impl Numbering {
    /// Forgets the last module, and numbers this one.
    pub(super) fn number(&mut self, selection: Selection) {
        let module = selection.module;
        let types = module.types.interned.arena().len();
        let constants = module.constants.interned.arena().len();
        let if_code = |len| if selection.has_code { len } else { 0 };
        self.types.reset(types);
        self.constants.reset(constants);
        self.local_constants.clear();
        self.local_constants.reserve(if_code(constants));
        self.local_ends.refill(if_code(module.functions.len()), 0);
        self.last_user.refill(if_code(constants), None);
        self.attributes.reset(module.attributes.interned.arena().len());
        self.metadata.reset(module.metadata.nodes.arena().len());
        self.local_metadata.clear();
        self.kinds.clear();
        self.kind_numbers.clear();
        self.insts.refill(if_code(module.insts.len()), 0);
        self.module_values = 0;
        self.type_progress.refill(types, 0);

        let mut walk = Walk { module, selection, found: self };
        walk.globals();
        for &node in selection.named().flat_map(|named| &named.operands) {
            walk.node(node);
        }
        for (id, function) in selection.definitions() {
            walk.body(id, function);
        }
        self.finish(module);
    }

    fn finish(&mut self, module: &Module) {
        group_by_type(module, &mut self.constants.order, &mut self.ungrouped);
        let mut start = 0;
        let mut kept = 0;
        for end in self.local_ends.items_mut() {
            let first = kept;
            for position in start..start.max(*end) {
                let id = self.local_constants[position];
                self.local_constants[kept] = id;
                // Metadata further on may have given a constant to the module after all.
                kept += usize::from(self.constants.is_new(id));
            }
            group_by_type(module, &mut self.local_constants[first..kept], &mut self.ungrouped);
            start = start.max(std::mem::replace(end, kept));
        }
        for &id in &self.constants.order {
            self.constants.numbers[id].set(self.module_values);
            self.module_values += 1;
        }
        for locals in self.local_metadata.chunk_by(|left, right| left.0 == right.0) {
            for (&(_, node), number) in locals.iter().zip(self.metadata.order.len() as u32..) {
                self.metadata.numbers[node].set(number);
            }
        }
    }

    /// Numbers a function's own constants from `first` on, until the next function's are, and gives them in order.
    pub(super) fn enter(&self, function: FunctionId, first: u32) -> &[ConstId] {
        let start = function.index().checked_sub(1).map_or(0, |before| self.local_ends.items()[before]);
        let own = &self.local_constants[start..self.local_ends[function]];
        for (&id, number) in own.iter().zip(first..) {
            self.constants.numbers[id].set(number);
        }
        own
    }
}

/// Puts the plain scalars first, type by type, since each change of type costs a record. The rest keep their order.
fn group_by_type(module: &Module, constants: &mut [ConstId], ungrouped: &mut Vec<ConstId>) {
    const REST: usize = TypeId::COMMON_COUNT;
    if constants.len() < 2 {
        return;
    }
    let group = |id: ConstId| match module[id].kind {
        ConstKind::Int(_) | ConstKind::Float(_) | ConstKind::Undef => module[id].ty.index().min(REST),
        _ => REST,
    };
    ungrouped.clear();
    ungrouped.extend_from_slice(constants);
    let mut next = [0; REST + 1];
    ungrouped.iter().for_each(|&id| next[group(id)] += 1);
    next.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
    for &id in &*ungrouped {
        let place = &mut next[group(id)];
        constants[*place] = id;
        *place += 1;
    }
}

/// The walk over a module.
struct Walk<'a> {
    module: &'a Module,
    selection: Selection<'a>,
    found: &'a mut Numbering,
}

impl Walk<'_> {
    fn globals(&mut self) {
        let module = self.module;
        for header in self.selection.headers() {
            self.found.constants.numbers[header.address].set(self.found.module_values);
            self.found.module_values += 1;
            self.ty(header.ty);
            self.ty(module[header.address].ty);
        }
        let selection = self.selection;
        selection.functions().for_each(|function| self.attributes(selection.attributes(function)));
        selection.variables().iter().filter_map(|global| global.initializer).for_each(|value| self.constant(value));
        selection.aliases().iter().for_each(|alias| self.constant(alias.target));
        self.ty(TypeId::METADATA);
    }

    fn body(&mut self, id: FunctionId, function: &Function) {
        let module = self.module;
        self.attachments(function.header.attachments);
        let mut position = 0;
        for inst_id in self.selection.insts(function) {
            let inst = &module[inst_id];
            self.found.insts[inst_id] = position;
            position += u32::from(inst.ty != TypeId::VOID);
            module.for_each_operand(&inst.kind, |operand| match operand {
                Value::Const(constant) => self.local_constant(id, constant),
                Value::Metadata(node) => self.argument(id, node),
                Value::Inst(_) | Value::Param(_) => {}
            });
            self.ty(inst.ty);
            match inst.kind {
                InstKind::Call(call) => {
                    self.ty(call.signature);
                    self.attributes(call.attributes);
                }
                InstKind::Alloca { allocated: ty, .. } | InstKind::Gep { source: ty, .. } => self.ty(ty),
                _ => {}
            }
            if !inst.attachments.is_empty() {
                self.attachments(inst.attachments);
            }
            // An instruction's location has a record of its own.
            if let Some(Metadata::Debug { fields, .. }) = self.selection.location(inst).map(|at| module[at]) {
                for field in &module[fields] {
                    if let FieldValue::Node(node) = field.value {
                        self.node(node);
                    }
                }
            }
        }
        self.found.local_ends[id] = self.found.local_constants.len();
    }

    #[inline]
    fn ty(&mut self, ty: TypeId) {
        if self.found.types.is_new(ty) {
            self.new_type(ty);
        }
    }

    /// Only a named struct may be used before its record, so a cycle is cut at one.
    #[inline(never)]
    fn new_type(&mut self, root: TypeId) {
        self.found.type_stack.push(root);
        while let Some(&ty) = self.found.type_stack.last() {
            if self.found.types.is_new(ty) && matches!(self.module[ty], Type::Named(_)) {
                self.found.types.numbers[ty].set(OPEN);
            }
            match self.next_new_part(ty) {
                Some(part) => self.found.type_stack.push(part),
                None => {
                    self.found.type_stack.pop();
                    if self.found.types.numbers[ty].get() >= OPEN {
                        self.found.types.add(ty);
                    }
                }
            }
        }
    }

    fn next_new_part(&mut self, ty: TypeId) -> Option<TypeId> {
        let (first, rest) = self.module.type_parts(ty);
        first.filter(|&part| self.found.types.is_new(part)).or_else(|| {
            let unseen = &rest[self.found.type_progress[ty] as usize..];
            let position = unseen.iter().position(|&part| self.found.types.is_new(part))?;
            self.found.type_progress[ty] += position as u32;
            Some(unseen[position])
        })
    }

    fn constant(&mut self, id: ConstId) {
        if self.found.constants.is_new(id) {
            self.parts_of(id, Self::constant);
            self.found.constants.add(id);
        }
    }

    #[inline]
    fn local_constant(&mut self, function: FunctionId, id: ConstId) {
        if self.found.last_user[id].replace(function) != Some(function) && self.found.constants.is_new(id) {
            self.parts_of(id, |this, operand| this.local_constant(function, operand));
            self.found.local_constants.push(id);
        }
    }

    /// Numbers the types of a constant, and visits the operands that its record names.
    #[inline(never)]
    fn parts_of(&mut self, id: ConstId, mut visit: impl FnMut(&mut Self, ConstId)) {
        let module = self.module;
        let Constant { ty, kind } = module[id];
        self.ty(ty);
        if let ConstKind::Gep { source, .. } = kind {
            self.ty(source);
        }
        if !super::constants::is_data(module, id) {
            module.for_each_constant_operand(kind, |operand| visit(self, operand));
        }
    }

    fn attributes(&mut self, id: Option<AttributesId>) {
        if let Some(id) = id.filter(|&id| self.found.attributes.is_new(id)) {
            self.found.attributes.add(id);
        }
    }

    #[inline]
    fn attachments(&mut self, attachments: List<Attachment>) {
        let module = self.module;
        for &Attachment { kind, node } in &module[attachments] {
            self.found.kind_numbers.entry(kind).or_insert_with(|| {
                let fixed = FIXED_KINDS.iter().position(|name| *name.as_bytes() == module[kind]);
                self.found.kinds.push(kind);
                fixed.unwrap_or(FIXED_KINDS.len() + self.found.kinds.len() - 1) as u32
            });
            self.node(node);
        }
    }

    fn argument(&mut self, function: FunctionId, node: MetadataId) {
        if !matches!(self.module[node], Metadata::Value(Value::Inst(_) | Value::Param(_))) {
            self.node(node);
        } else if self.found.metadata.is_new(node) {
            self.found.metadata.numbers[node].set(OPEN);
            self.found.local_metadata.push((function, node));
        }
    }

    fn node(&mut self, root: MetadataId) {
        self.open_node(root);
        while let Some((node, seen)) = self.found.node_stack.pop() {
            match self.next_new_operand(node, seen) {
                Some((position, operand)) => {
                    self.found.node_stack.push((node, position + 1));
                    self.open_node(operand);
                }
                None => self.found.metadata.add(node),
            }
        }
    }

    #[inline]
    fn open_node(&mut self, node: MetadataId) {
        if !self.found.metadata.is_new(node) {
            return;
        }
        match self.module[node] {
            Metadata::Tuple { .. } | Metadata::Debug { .. } => {
                self.found.metadata.numbers[node].set(OPEN);
                return self.found.node_stack.push((node, 0));
            }
            Metadata::Value(Value::Const(constant)) => self.constant(constant),
            _ => {}
        }
        self.found.metadata.add(node);
    }

    #[inline]
    fn next_new_operand(&self, node: MetadataId, from: usize) -> Option<(usize, MetadataId)> {
        let if_new = |position, operand| self.found.metadata.is_new(operand).then_some((position, operand));
        match self.module[node] {
            Metadata::Tuple { operands, .. } => {
                (from..).zip(&self.module[operands][from..]).find_map(|(position, &operand)| if_new(position, operand?))
            }
            Metadata::Debug { fields, .. } => {
                (from..).zip(&self.module[fields][from..]).find_map(|(position, field)| match field.value {
                    FieldValue::Node(operand) => if_new(position, operand),
                    FieldValue::Int(_) => None,
                })
            }
            _ => None,
        }
    }
}

/// One function's part of a list that is sorted by function.
pub(super) fn of_function<T>(all: &[(FunctionId, T)], function: FunctionId) -> &[(FunctionId, T)] {
    let start = all.partition_point(|(owner, _)| *owner < function);
    let end = all.partition_point(|(owner, _)| *owner <= function);
    &all[start..end]
}
