//! Works out what must pass through the single exit of each construct that gets one.

use std::collections::{BTreeMap, BTreeSet};

use super::constructs::{ConstructId, Constructs};
use crate::arena::Arena;
use crate::shader::Live;
use crate::shader::ir::*;

/// A jump out of a deep nest passes its values through every level. Past this many arguments for each instruction, which
/// no real shader nears, the function stays as it is, so that its size stays linear.
const ARGUMENTS_PER_INSTRUCTION: usize = 64;

/// The one exit of a construct. Its parameters are the pending jump's number, then `arguments`, then `leaving`.
#[derive(Clone, Default)]
pub(super) struct Funnel {
    /// Where the jumps lead that leave no further construct, by number.
    pub targets: BTreeMap<u32, BlockId>,
    /// Whether some jump also leaves the next construct out.
    pub leads_further: bool,
    /// The pending jump's own arguments.
    pub arguments: BTreeSet<Argument>,
    /// The construct's values that are used after it.
    pub leaving: Vec<Value>,
    /// The new block, once a jump leads to it.
    pub exit: Option<BlockId>,
}

/// Only one jump is pending at a time, so all targets share their first, second and further arguments of each type.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Argument {
    pub ty: Ty,
    position: u32,
}

/// The shared argument that stands for each parameter of a block.
pub(super) fn arguments_of(function: &Live, target: BlockId) -> impl Iterator<Item = Argument> {
    let mut counts = [0; Ty::Several as usize + 1];
    function.params(target).map(move |param| {
        let ty = function.ty(param);
        counts[ty as usize] += 1;
        Argument { ty, position: counts[ty as usize] }
    })
}

pub(super) type Funnels = Arena<ConstructId, Option<Funnel>>;

struct Planner<'a> {
    function: &'a Live,
    constructs: &'a Constructs<'a>,
    funnels: Funnels,
    budget: usize,
}

/// `None` if the function stays as it is.
pub(super) fn funnels(function: &Live, constructs: &Constructs) -> Option<Funnels> {
    let mut funnels = Funnels::default();
    funnels
        .items_mut()
        .extend(constructs.all.items().iter().map(|construct| construct.is_tangled.then(Funnel::default)));
    let budget = ARGUMENTS_PER_INSTRUCTION * (function.insts.len() + function.edges.len());
    let mut planner = Planner { function, constructs, funnels, budget };
    let exits = planner.find_exits()?;
    planner.funnels.items().iter().find(|funnel| funnel.is_some())?;
    planner.find_leaving()?;
    exits.into_iter().try_for_each(|exit| planner.add_target(exit))?;
    Some(planner.funnels)
}

impl<'a> Planner<'a> {
    fn spend(&mut self, arguments: usize) -> Option<()> {
        self.budget = self.budget.checked_sub(arguments)?;
        Some(())
    }

    fn left_by(&self, edge: EdgeId) -> impl Iterator<Item = ConstructId> + use<'a> {
        self.constructs.between(self.function[edge].from, self.constructs.number_of_edge(edge))
    }

    /// The edges that leave a construct. One that leaves several gives each of them a funnel.
    fn find_exits(&mut self) -> Option<Vec<EdgeId>> {
        let function = self.function;
        let mut exits = Vec::new();
        for edge in function.order.iter().flat_map(|&block| function[block].outgoing.iter()) {
            let levels = self.left_by(edge).count();
            self.spend(levels)?;
            exits.extend((levels > 0).then_some(edge));
            if levels > 1 {
                self.left_by(edge).for_each(|left| self.funnels[left] = Some(Funnel::default()));
            }
        }
        Some(exits)
    }

    fn find_leaving(&mut self) -> Option<()> {
        let function = self.function;
        let constructs = self.constructs;
        let mut last_use = Arena::<Value, u32>::filled(function.insts.len(), 0);
        function
            .for_each_use(|value, block, _| last_use[value] = last_use[value].max(constructs.number_of_block(block)));
        for (value, inst) in function.insts.iter().filter(|(_, inst)| !inst.kind.is_blockless()) {
            // What the first block of a construct computes is still seen by all that follows.
            for left in constructs
                .between(inst.block, last_use[value])
                .filter(|&left| !constructs.starts_with(left, inst.block))
            {
                self.spend(1)?;
                match &mut self.funnels[left] {
                    // No parameter can hold the several results of an operation.
                    Some(_) if inst.ty == Ty::Several => return None,
                    Some(funnel) => funnel.leaving.push(value),
                    None => {}
                }
            }
        }
        Some(())
    }

    fn add_target(&mut self, exit: EdgeId) -> Option<()> {
        let target = self.function[exit].to;
        let mut left = self.left_by(exit).peekable();
        while let Some(funnel) = left.next().and_then(|id| self.funnels[id].as_mut()) {
            funnel.arguments.extend(arguments_of(self.function, target));
            if left.peek().is_some() {
                funnel.leads_further = true;
            } else {
                funnel.targets.insert(self.constructs.number_of_edge(exit), target);
            }
            let passed = funnel.arguments.len() + funnel.leaving.len();
            self.spend(passed)?;
        }
        Some(())
    }
}
