//! What the walk must know of a function's control flow before it enters it.
//!
//! A function is planned once, however often it is inlined, in time nearly linear in its size.

use crate::front::common::blocks::BlockOrder;
use crate::graph::{Dominators, Graph};
use crate::llvm::{BlockId, Call, Function, InstId, InstKind, Module, Value};

/// Blocks are numbered by their position in the function. One with a single block has the empty plan.
#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    pub blocks: BlockOrder,
    /// Sorted by block, then by phi.
    inputs: Vec<PhiInput>,
    /// Calls that have left a loop but belong to it, sorted, each with the header of that loop.
    rejoins: Vec<(InstId, u32)>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct PhiInput {
    from: BlockId,
    phi: InstId,
    pub value: Value,
}

impl Plan {
    /// `joins_lanes` says whether a call's result depends on which lanes run it together.
    pub(super) fn new(module: &Module, function: &Function, joins_lanes: impl Fn(&Call) -> bool) -> Self {
        let first = function.blocks.get(0).map_or(0, BlockId::index);
        let block = |node: u32| BlockId::new(first + node as usize);
        let successors = |node| module.successors(block(node)).map(|to| (to.index() - first) as u32);
        let graph = Graph::new(function.blocks.len(), successors);
        let blocks = BlockOrder::new(&graph);
        let mut plan = Self::default();
        blocks.reached().iter().for_each(|&from| plan.add_inputs(module, block(from)));
        plan.inputs.sort_by_key(|input| (input.from, input.phi));
        plan.inputs.dedup_by_key(|input| (input.from, input.phi));
        if blocks.has_loops() {
            plan.find_rejoins(&graph, &blocks, token_uses(module, function, blocks.reached(), joins_lanes));
        }
        Self { blocks, ..plan }
    }

    fn add_inputs(&mut self, module: &Module, block: BlockId) {
        for phi in module[block].insts.iter() {
            let InstKind::Phi(edges) = module[phi].kind else { break };
            self.inputs.extend(module[edges].iter().map(|edge| PhiInput { from: edge.block, phi, value: edge.value }));
        }
    }

    /// What the phis of `to` take on the edge from `from`, in their order.
    pub(super) fn inputs(&self, module: &Module, from: BlockId, to: BlockId) -> &[PhiInput] {
        let insts = module[to].insts;
        let start = self.inputs.partition_point(|input| (input.from, Some(input.phi)) < (from, insts.get(0)));
        let is_wanted = |input: &&PhiInput| input.from == from && insts.position(input.phi).is_some();
        &self.inputs[start..][..self.inputs[start..].iter().take_while(is_wanted).count()]
    }

    /// The loop that control must seem able to re-enter after `call`, for the call to count as part of it.
    pub(super) fn rejoin(&self, call: InstId) -> Option<u32> {
        self.rejoins.binary_search_by_key(&call, |rejoin| rejoin.0).ok().map(|found| self.rejoins[found].1)
    }

    /// Keeps the uses that stand outside their token's loop.
    fn find_rejoins(&mut self, graph: &Graph, blocks: &BlockOrder, mut uses: Vec<TokenUse>) {
        if uses.is_empty() {
            return;
        }
        let dominators = Dominators::new(graph);
        uses.retain(|found| dominators.dominates(found.header, found.block));
        let pairs: Vec<_> = uses.iter().map(|found| (found.header, found.block)).collect();
        // The last call in a block keeps all of that block in the loop.
        let mut kept = hashbrown::HashSet::new();
        for (found, is_outside) in uses.iter().zip(blocks.lie_outside(graph, &pairs)).rev() {
            if is_outside && kept.insert((found.header, found.block)) {
                self.rejoins.push((found.call, found.header));
            }
        }
        self.rejoins.sort_unstable();
    }
}

/// A call whose convergence token was made in another block, `header`.
struct TokenUse {
    call: InstId,
    block: u32,
    header: u32,
}

/// The uses of tokens that matter, in the order of the walk: by calls that join lanes, and by the tokens of those.
fn token_uses(
    module: &Module,
    function: &Function,
    order: &[u32],
    joins_lanes: impl Fn(&Call) -> bool,
) -> Vec<TokenUse> {
    let mut uses = Vec::new();
    let mut needed = hashbrown::HashSet::new();
    let mut starts = Vec::new();
    for &block in order.iter().rev() {
        let insts = function.blocks.get(block as usize).map(|block| module[block].insts).unwrap_or_default();
        for inst in insts.iter().rev() {
            let InstKind::Call(call @ Call { convergence: Some(token), .. }) = &module[inst].kind else { continue };
            if joins_lanes(call) || needed.contains(&inst) {
                if starts.is_empty() {
                    starts.extend(function.blocks.iter().map(|block| module[block].insts.get(0)));
                }
                needed.insert(*token);
                let header = starts.partition_point(|&start| start <= Some(*token)).saturating_sub(1) as u32;
                if header != block {
                    uses.push(TokenUse { call: inst, block, header });
                }
            }
        }
    }
    uses.reverse();
    uses
}
