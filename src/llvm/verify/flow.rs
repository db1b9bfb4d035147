//! Checks a function's control flow: its entry, its phis, and that each definition dominates its uses.

use super::placed;
use crate::diagnostic::table::{BranchToEntry, MisplacedPhi, NotDominated, PhiMismatch};
use crate::diagnostic::{Diagnostic, Result};
use crate::graph::{Dominators, Graph};
use crate::llvm::{BlockId, Edge, Function, InstId, InstKind, Module, Value, excerpt};

impl Module {
    /// A function's blocks, numbered from its entry.
    pub(crate) fn control_flow(&self, function: &Function) -> Graph {
        let number = |block| function.blocks.position(block).map(|position| position as u32);
        let successors = |node| function.blocks.get(node as usize).into_iter().flat_map(|block| self.successors(block));
        Graph::new(function.blocks.len(), |node| successors(node).filter_map(number))
    }
}

/// Buffers that serve one function after another.
#[derive(Default)]
pub(super) struct Flow {
    /// The number of each instruction's block.
    homes: Vec<u32>,
    edges: Vec<Edge>,
}

impl Flow {
    pub(super) fn check(&mut self, module: &Module, function: &Function) -> Result<()> {
        let Some(entry) = function.blocks.get(0) else { return Ok(()) };
        // Most functions are one block, which needs no graph.
        let is_straight = function.blocks.len() == 1 && module.successors(entry).next().is_none();
        let graph = (!is_straight).then(|| module.control_flow(function));
        let dominators = graph.as_ref().map(Dominators::new);
        self.homes.clear();
        for (block, number) in function.blocks.iter().zip(0..) {
            self.homes.resize(self.homes.len() + module[block].insts.len(), number);
        }
        let body = Body { module, function, homes: &self.homes, dominators: dominators.as_ref() };
        for (block, number) in function.blocks.iter().zip(0..) {
            let predecessors = graph.as_ref().map_or(&[][..], |graph| graph.predecessors(number));
            if let (0, Some(&from)) = (number, predecessors.first()) {
                let branch = function.blocks.get(from as usize).and_then(|from| module[from].insts.iter().next_back());
                return Err(placed(BranchToEntry {}, branch.map(|branch| module[branch].span).unwrap_or_default()));
            }
            body.block(block, number, predecessors, &mut self.edges)?;
        }
        Ok(())
    }
}

struct Body<'a> {
    module: &'a Module,
    function: &'a Function,
    homes: &'a [u32],
    dominators: Option<&'a Dominators>,
}

impl Body<'_> {
    fn block(&self, block: BlockId, number: u32, predecessors: &[u32], edges: &mut Vec<Edge>) -> Result<()> {
        let module = self.module;
        let mut phis_may_follow = true;
        for id in module[block].insts.iter() {
            let inst = &module[id];
            let checked = match inst.kind {
                InstKind::Phi(_) if !phis_may_follow => Err(MisplacedPhi {}.into()),
                InstKind::Phi(incoming) => self.phi(&module[incoming], predecessors, edges),
                _ => {
                    phis_may_follow = false;
                    let mut late = None;
                    module.for_each_operand(&inst.kind, |operand| {
                        if let Value::Inst(definition) = operand
                            && !self.reaches(definition, number, Some(id))
                        {
                            late = Some(definition);
                        }
                    });
                    late.map_or(Ok(()), |definition| Err(self.not_dominated(definition)))
                }
            };
            checked.map_err(|error| placed(error, inst.span))?;
        }
        Ok(())
    }

    /// Whether every path to `user` in the block, or else to the block's end, passes the definition.
    #[inline]
    fn reaches(&self, definition: InstId, block: u32, user: Option<InstId>) -> bool {
        let Some(&home) = self.function.insts.position(definition).and_then(|at| self.homes.get(at)) else {
            return false;
        };
        let in_order = home == block && user.is_none_or(|user| definition < user);
        in_order
            || self
                .dominators
                .is_some_and(|tree| !tree.is_reachable(block) || home != block && tree.dominates(home, block))
    }

    #[cold]
    fn not_dominated(&self, definition: InstId) -> Diagnostic {
        let value = match &self.module[self.module[definition].name] {
            [] => "an operand".into(),
            name => format!("`%{}`", excerpt(name)),
        };
        NotDominated { value }.into()
    }

    /// A phi has an entry for each edge into its block, and entries for one block agree.
    fn phi(&self, incoming: &[Edge], predecessors: &[u32], sorted: &mut Vec<Edge>) -> Result<()> {
        sorted.clear();
        sorted.extend(incoming);
        sorted.sort_unstable_by_key(|edge| edge.block);
        let blocks = predecessors.iter().map(|&from| self.function.blocks.get(from as usize));
        let agrees = |pair: &[Edge]| pair[0].block != pair[1].block || pair[0].value == pair[1].value;
        if !sorted.iter().map(|edge| Some(edge.block)).eq(blocks) || !sorted.windows(2).all(agrees) {
            return Err(PhiMismatch { edges: predecessors.len() }.into());
        }
        sorted.iter().zip(predecessors).try_for_each(|(edge, &from)| match edge.value {
            Value::Inst(definition) if !self.reaches(definition, from, None) => Err(self.not_dominated(definition)),
            _ => Ok(()),
        })
    }
}
