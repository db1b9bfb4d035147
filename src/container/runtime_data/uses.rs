//! Which resources, external functions and group-shared variables each of a library's functions uses.

use hashbrown::HashSet;

use crate::arena::Arena;
use crate::dxil::{GROUP_SHARED_SPACE, Program, is_op_function};
use crate::llvm::{ConstId, ConstKind, FunctionId, GlobalId, Layout, Linkage, Module, Type, Value};

/// The variables and functions that one function names itself, each once and in the module's order.
#[derive(Default)]
struct Named {
    variables: Vec<GlobalId>,
    functions: Vec<FunctionId>,
}

pub(super) struct Uses<'a> {
    module: &'a Module,
    named: Arena<FunctionId, Named>,
    /// For each variable, the positions of its resources in the resource table.
    resources: Arena<GlobalId, Vec<u32>>,
}

impl<'a> Uses<'a> {
    pub(super) fn new(module: &'a Module, program: &Program) -> Self {
        let mut named = Arena::default();
        for function in module.functions.ids() {
            named.push(named_by(module, function));
        }
        let mut resources = Arena::filled(module.globals.len(), Vec::new());
        for (resource, position) in program.resources.iter().zip(0..) {
            if let Some(variable) = resource.variable(module) {
                resources[variable].push(position);
            }
        }
        Self { module, named, resources }
    }

    pub(super) fn resources(&self, function: FunctionId) -> Vec<u32> {
        let variables = self.named[function].variables.iter();
        let mut positions: Vec<u32> = variables.flat_map(|&variable| &self.resources[variable]).copied().collect();
        positions.sort_unstable();
        positions
    }

    /// The functions that another library must define for this one.
    pub(super) fn imports(&self, function: FunctionId) -> impl Iterator<Item = FunctionId> {
        self.named[function].functions.iter().copied().filter(|&callee| {
            let header = &self.module[callee].header;
            let is_built_in = is_op_function(self.module, callee) || self.module[header.name].starts_with(b"llvm.");
            self.module[callee].is_declaration() && header.linkage == Linkage::External && !is_built_in
        })
    }

    /// The size of the group-shared variables that a function and all its callees use.
    pub(super) fn group_shared_bytes(&self, function: FunctionId, layout: &Layout) -> u32 {
        let (mut pending, mut seen) = (vec![function], HashSet::<FunctionId>::from([function]));
        let mut variables = HashSet::<GlobalId>::new();
        while let Some(function) = pending.pop() {
            variables.extend(&self.named[function].variables);
            pending.extend(self.named[function].functions.iter().filter(|&&callee| seen.insert(callee)));
        }
        let module = self.module;
        let headers = variables.iter().map(|&variable| &module[variable].header);
        headers
            .filter(|header| {
                matches!(module[module[header.address].ty], Type::Pointer { space: GROUP_SHARED_SPACE, .. })
            })
            .filter_map(|header| layout.size(header.ty))
            .fold(0, |sum, size| sum.wrapping_add(size as u32))
    }
}

fn named_by(module: &Module, function: FunctionId) -> Named {
    let mut named = Named::default();
    for inst in module[function].insts.iter() {
        module.for_each_operand(&module[inst].kind, |operand| {
            let Value::Const(constant) = operand else { return };
            match base(module, constant) {
                ConstKind::Global(variable) => named.variables.push(variable),
                ConstKind::Function(callee) => named.functions.push(callee),
                _ => {}
            }
        });
    }
    named.variables.sort_unstable_by_key(|variable| variable.index());
    named.variables.dedup();
    named.functions.sort_unstable_by_key(|callee| callee.index());
    named.functions.dedup();
    named
}

/// The constant under all casts and `getelementptr`s.
fn base(module: &Module, mut constant: ConstId) -> ConstKind {
    loop {
        constant = match module[constant].kind {
            ConstKind::Cast { value, .. } => value,
            ConstKind::Gep { operands, .. } if !operands.is_empty() => module[operands][0],
            kind => return kind,
        };
    }
}
