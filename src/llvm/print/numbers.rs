//! The orders and numbers of a listing. Each follows from the way in which LLVM 3.7 happens to walk a module.

use hashbrown::HashMap;
use smallvec::SmallVec;

use crate::arena::{Arena, List};
use crate::llvm::*;

const UNNUMBERED: u32 = u32::MAX;

pub(super) struct Numbers {
    /// The structs that the module uses: first those without a name.
    pub struct_order: Vec<StructId>,
    pub structs: Arena<StructId, u32>,
    /// Of the addresses of globals without a name.
    pub globals: HashMap<ConstId, u32>,
    pub params: Arena<ParamId, u32>,
    pub blocks: Arena<BlockId, u32>,
    pub insts: Arena<InstId, u32>,
    pub node_order: Vec<MetadataId>,
    pub nodes: Arena<MetadataId, u32>,
    /// The attributes of each group, sorted.
    pub group_order: Vec<Vec<Attribute>>,
    pub groups: HashMap<AttributeSet, u32>,
}

impl Numbers {
    pub(super) fn new(module: &Module) -> Self {
        let mut numbers = Self {
            struct_order: StructFinder::run(module),
            structs: Arena::filled(module.types.structs.len(), UNNUMBERED),
            globals: HashMap::new(),
            params: Arena::filled(module.params.len(), UNNUMBERED),
            blocks: Arena::filled(module.blocks.len(), UNNUMBERED),
            insts: Arena::filled(module.insts.len(), UNNUMBERED),
            node_order: Vec::new(),
            nodes: Arena::filled(module.metadata.nodes.arena().len(), UNNUMBERED),
            group_order: Vec::new(),
            groups: HashMap::new(),
        };
        numbers.struct_order.sort_by_key(|&id| !module[id].name.is_empty());
        for (&id, number) in numbers.struct_order.iter().zip(0..) {
            numbers.structs[id] = number;
        }
        let variables = module.globals.items().iter().map(|global| &global.header);
        let aliases = module.aliases.items().iter().map(|alias| &alias.header);
        let headers = variables.chain(aliases).chain(module.functions.items().iter().map(|function| &function.header));
        numbers.globals.extend(headers.filter(|header| header.name.is_empty()).map(|header| header.address).zip(0..));
        module.functions.items().iter().for_each(|function| numbers.number_locals(module, function));
        numbers.number_groups(module);
        numbers.number_nodes(module);
        numbers
    }

    fn number_locals(&mut self, module: &Module, function: &Function) {
        let mut next = 0;
        let mut take = |number: &mut u32, is_needed: bool| {
            *number = next;
            next += u32::from(is_needed);
        };
        function.params.iter().for_each(|param| take(&mut self.params[param], module[param].name.is_empty()));
        for block in function.blocks.iter() {
            take(&mut self.blocks[block], module[block].name.is_empty());
            for inst in module[block].insts.iter() {
                take(&mut self.insts[inst], module[inst].name.is_empty() && module[inst].ty != TypeId::VOID);
            }
        }
    }

    fn number_groups(&mut self, module: &Module) {
        let functions = module.functions.items();
        let mut by_content = HashMap::new();
        let mut number = |attributes: AttributesId| {
            let set = module[attributes].function;
            if !set.is_empty() && !self.groups.contains_key(&set) {
                let mut sorted = module[set].to_vec();
                module.sort_attributes(&mut sorted);
                let number = *by_content.entry(sorted.clone()).or_insert(self.group_order.len() as u32);
                if number as usize == self.group_order.len() {
                    self.group_order.push(sorted);
                }
                self.groups.insert(set, number);
            }
        };
        functions.iter().filter_map(|function| function.attributes).for_each(&mut number);
        for function in functions {
            for inst in function.insts.iter() {
                if let InstKind::Call(Call { attributes: Some(attributes), .. }) = module[inst].kind {
                    number(attributes);
                }
            }
        }
    }

    fn number_nodes(&mut self, module: &Module) {
        let mut stack = Vec::new();
        let mut number = |root| {
            walk_nodes(module, root, &mut stack, |node| {
                let is_new =
                    self.nodes[node] == UNNUMBERED && !matches!(module[node], Metadata::String(_) | Metadata::Value(_));
                if is_new {
                    self.nodes[node] = self.node_order.len() as u32;
                    self.node_order.push(node);
                }
                is_new
            });
        };
        module.metadata.named.iter().flat_map(|named| &named.operands).for_each(|&node| number(node));
        for function in module.functions.items() {
            in_kind_order(module, function.header.attachments).for_each(|attachment| number(attachment.node));
            for inst in function.insts.iter().map(|inst| &module[inst]) {
                if let InstKind::Call(call) = &inst.kind {
                    for &argument in &module[call.arguments] {
                        if let Value::Metadata(node) = argument {
                            number(node);
                        }
                    }
                }
                inst.location.into_iter().for_each(&mut number);
                if !inst.attachments.is_empty() {
                    in_kind_order(module, inst.attachments).for_each(|attachment| number(attachment.node));
                }
            }
        }
    }
}

pub(super) fn in_kind_order(
    module: &Module,
    attachments: List<Attachment>,
) -> impl Iterator<Item = Attachment> + use<> {
    let mut sorted = SmallVec::<[Attachment; 2]>::from_slice(&module[attachments]);
    let rank = |kind: Symbol| FIXED_KINDS.iter().position(|fixed| *fixed.as_bytes() == module[kind]);
    sorted.sort_by_key(|attachment| rank(attachment.kind).unwrap_or(usize::MAX));
    sorted.into_iter()
}

/// Goes depth first through the nodes for which `enter` holds.
fn walk_nodes(
    module: &Module,
    root: MetadataId,
    stack: &mut Vec<MetadataId>,
    mut enter: impl FnMut(MetadataId) -> bool,
) {
    stack.push(root);
    while let Some(node) = stack.pop() {
        if !enter(node) {
            continue;
        }
        match module[node] {
            Metadata::Tuple { operands, .. } | Metadata::ArgList(operands) => {
                stack.extend(module[operands].iter().rev().flatten())
            }
            Metadata::Debug { kind, .. } => {
                // Operands stand in the order of printing, but that the file comes first in all but variables.
                let is_variable = matches!(kind, DebugKind::GlobalVariable | DebugKind::LocalVariable);
                let fields = kind.fields().iter().rev().map(|spec| spec.field);
                let last = (!is_variable).then_some(Field::File);
                let fields = fields.filter(|&field| Some(field) != last).chain(last);
                stack.extend(fields.filter_map(|field| module.debug_ref(node, field)));
            }
            _ => {}
        }
    }
}

struct StructFinder<'a> {
    module: &'a Module,
    found: Vec<StructId>,
    seen_types: Arena<TypeId, bool>,
    seen_constants: Arena<ConstId, bool>,
    seen_nodes: Arena<MetadataId, bool>,
    type_stack: Vec<TypeId>,
    node_stack: Vec<MetadataId>,
}

impl<'a> StructFinder<'a> {
    fn run(module: &'a Module) -> Vec<StructId> {
        let mut finder = Self {
            module,
            found: Vec::new(),
            seen_types: Arena::filled(module.types.interned.arena().len(), false),
            seen_constants: Arena::filled(module.constants.interned.arena().len(), false),
            seen_nodes: Arena::filled(module.metadata.nodes.arena().len(), false),
            type_stack: Vec::new(),
            node_stack: Vec::new(),
        };
        let variables = module.globals.items().iter().map(|global| (global.header, global.initializer));
        for (header, value) in
            variables.chain(module.aliases.items().iter().map(|alias| (alias.header, Some(alias.target))))
        {
            finder.ty(header.ty);
            value.into_iter().for_each(|value| finder.constant(value));
        }
        for function in module.functions.items() {
            finder.ty(function.header.ty);
            function.insts.iter().for_each(|inst| finder.instruction(&module[inst]));
        }
        module.metadata.named.iter().flat_map(|named| &named.operands).for_each(|&node| finder.node(node));
        // LLVM 3.7 misses what only these reach, and prints a listing that it cannot read.
        let attached = module.functions.items().iter().flat_map(|function| &module[function.header.attachments]);
        let locations = module.insts.items().iter().filter_map(|inst| inst.location);
        attached.map(|attachment| attachment.node).chain(locations).for_each(|node| finder.node(node));
        finder.found
    }

    fn instruction(&mut self, inst: &Inst) {
        let module = self.module;
        self.ty(inst.ty);
        // Half of all instructions are arithmetic on two others.
        if !matches!(inst.kind, InstKind::Binary { left: Value::Inst(_), right: Value::Inst(_), .. }) {
            module.for_each_operand(&inst.kind, |operand| match operand {
                Value::Const(constant) => self.constant(constant),
                Value::Metadata(node) => self.node(node),
                Value::Inst(_) | Value::Param(_) => {}
            });
        }
        if !inst.attachments.is_empty() {
            in_kind_order(module, inst.attachments).for_each(|attachment| self.node(attachment.node));
        }
    }

    #[inline(always)]
    fn ty(&mut self, ty: TypeId) {
        if !std::mem::replace(&mut self.seen_types[ty], true) {
            self.new_type(ty);
        }
    }

    fn new_type(&mut self, root: TypeId) {
        let module = self.module;
        let mut next = Some(root);
        while let Some(ty) = next {
            if let Type::Named(id) = module[ty] {
                self.found.push(id);
            }
            let (first, rest) = module.type_parts(ty);
            // A part counts as seen once it waits, so a later and deeper mention does not bring it forward.
            let parts = first.iter().chain(rest).rev();
            self.type_stack.extend(parts.filter(|&&part| !std::mem::replace(&mut self.seen_types[part], true)));
            next = self.type_stack.pop();
        }
    }

    #[inline(always)]
    fn constant(&mut self, constant: ConstId) {
        if !std::mem::replace(&mut self.seen_constants[constant], true) {
            self.new_constant(constant);
        }
    }

    fn new_constant(&mut self, constant: ConstId) {
        let module = self.module;
        let Constant { ty, kind } = self.module[constant];
        if !matches!(kind, ConstKind::Global(_) | ConstKind::Function(_) | ConstKind::Alias(_)) {
            self.ty(ty);
            module.for_each_constant_operand(kind, |operand| self.constant(operand));
        }
    }

    fn node(&mut self, root: MetadataId) {
        let module = self.module;
        let mut stack = std::mem::take(&mut self.node_stack);
        walk_nodes(module, root, &mut stack, |node| {
            if let Some(Value::Const(constant)) = module.as_value(node) {
                self.constant(constant);
            }
            !std::mem::replace(&mut self.seen_nodes[node], true)
        });
        self.node_stack = stack;
    }
}
