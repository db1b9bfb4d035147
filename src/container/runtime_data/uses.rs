//! Which resources, external functions and group-shared variables each of a library's functions uses.

use hashbrown::HashSet;
use smallvec::SmallVec;

use crate::arena::Arena;
use crate::diagnostic::{Fixed, Result};
use crate::dxil::{self, Program, constant_root, is_op_function};
use crate::llvm::{ConstKind, DataLayout, FunctionId, GlobalId, Linkage, Module, Value};

/// The variables and functions that one function names itself, each once and in the module's order.
#[derive(Default)]
struct Named {
    variables: SmallVec<[GlobalId; 4]>,
    functions: SmallVec<[FunctionId; 8]>,
}

pub(super) struct Uses<'a> {
    module: &'a Module,
    named: Arena<FunctionId, Named>,
    /// For each variable, the positions of its resources in the resource table.
    resources: Arena<GlobalId, Vec<u32>>,
    /// How many uses have been followed.
    followed: usize,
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
        Self { module, named, resources, followed: 0 }
    }

    fn follow(&mut self, uses: usize) -> Result<()> {
        self.followed = self.followed.saturating_add(uses);
        Fixed::USES.check(self.followed)
    }

    pub(super) fn resources(&mut self, function: FunctionId) -> Result<Vec<u32>> {
        let variables = self.named[function].variables.iter();
        let mut positions: Vec<u32> = variables.flat_map(|&variable| &self.resources[variable]).copied().collect();
        positions.sort_unstable();
        self.follow(positions.len()).map(|()| positions)
    }

    /// The functions that another library must define for this one.
    pub(super) fn imports(&self, function: FunctionId) -> impl Iterator<Item = FunctionId> {
        self.named[function].functions.iter().copied().filter(|&callee| {
            let header = &self.module[callee].header;
            let is_built_in = self.module[header.name].starts_with(b"llvm.");
            self.module[callee].is_declaration() && header.linkage == Linkage::External && !is_built_in
        })
    }

    /// The size of the group-shared variables that a function and all its callees use.
    pub(super) fn group_shared_bytes(&mut self, function: FunctionId, layout: &DataLayout) -> Result<u32> {
        let mut pending = vec![function];
        let mut seen = HashSet::<FunctionId>::from([function]);
        let mut variables = HashSet::<GlobalId>::new();
        while let Some(function) = pending.pop() {
            self.follow(self.named[function].variables.len() + self.named[function].functions.len())?;
            variables.extend(&self.named[function].variables);
            pending.extend(self.named[function].functions.iter().filter(|&&callee| seen.insert(callee)));
        }
        Ok(dxil::group_shared_bytes(self.module, layout, variables.into_iter()) as u32)
    }
}

fn named_by(module: &Module, function: FunctionId) -> Named {
    let mut named = Named::default();
    for inst in module[function].insts.iter() {
        module.for_each_operand(&module[inst].kind, |operand| {
            let Value::Const(constant) = operand else { return };
            // Operations are called all the time, and are neither imports nor do they use anything.
            match constant_root(module, constant).0 {
                ConstKind::Function(callee) if module[callee].is_declaration() && is_op_function(module, callee) => {}
                ConstKind::Global(variable) => named.variables.push(variable),
                ConstKind::Function(callee) => named.functions.push(callee),
                _ => {}
            }
        });
    }
    named.variables.sort_unstable();
    named.variables.dedup();
    named.functions.sort_unstable();
    named.functions.dedup();
    named
}
