//! What the walk must know of a function's control flow before it enters it.
//!
//! A function is planned once, however often it is inlined, in time nearly linear in its size.

use crate::graph::{Dominators, Graph};
use crate::llvm::{BlockId, Call, Function, InstId, InstKind, Module, Value};

/// Blocks are numbered by their position in the function. One with a single block has the empty plan.
#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    /// The blocks after the first that it reaches, in reverse postorder.
    pub order: Vec<u32>,
    /// For each loop's header, a block that leads back to it.
    pub loops: Vec<Option<u32>>,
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
        let order = graph.reverse_postorder();
        let mut ranks = vec![u32::MAX; graph.len()];
        (0..).zip(&order).for_each(|(rank, &node)| ranks[node as usize] = rank);

        let mut plan = Self { loops: vec![None; graph.len()], ..Self::default() };
        for &from in &order {
            for &to in graph.successors(from).iter().filter(|&&to| ranks[to as usize] <= ranks[from as usize]) {
                plan.loops[to as usize] = Some(from);
            }
            plan.add_inputs(module, block(from));
        }
        plan.inputs.sort_by_key(|input| (input.from, input.phi));
        plan.inputs.dedup_by_key(|input| (input.from, input.phi));
        if plan.loops.iter().any(Option::is_some) {
            let uses = token_uses(module, function, &order, joins_lanes);
            plan.find_rejoins(&graph, &order, &ranks, uses);
        }
        plan.order = order;
        plan.order.remove(0);
        plan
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

    /// Keeps the uses that stand outside their token's loop. Loops are collapsed into their headers from the inside out.
    fn find_rejoins(&mut self, graph: &Graph, order: &[u32], ranks: &[u32], mut uses: Vec<TokenUse>) {
        if uses.is_empty() {
            return;
        }
        let dominators = Dominators::new(graph);
        uses.retain(|found| {
            self.loops[found.header as usize].is_some() && dominators.dominates(found.header, found.block)
        });
        uses.sort_by_key(|found| ranks[found.header as usize]);
        let mut leaders: Vec<u32> = (0..graph.len() as u32).collect();
        let mut pending = Vec::new();
        for &header in order.iter().rev().filter(|&&node| self.loops[node as usize].is_some()) {
            let is_inside = |&&node: &&u32| (ranks[header as usize]..u32::MAX).contains(&ranks[node as usize]);
            pending.extend(graph.predecessors(header).iter().filter(is_inside));
            while let Some(node) = pending.pop() {
                let node = leader(&mut leaders, node);
                if node != header {
                    leaders[node as usize] = header;
                    pending.extend(graph.predecessors(node).iter().filter(is_inside));
                }
            }
            // Later calls come first, and the last one in a block keeps all of that block in the loop.
            let mut kept = None;
            while let Some(found) = uses.pop_if(|found| found.header == header) {
                if leader(&mut leaders, found.block) != header && kept.replace(found.block) != Some(found.block) {
                    self.rejoins.push((found.call, header));
                }
            }
        }
        self.rejoins.sort_unstable();
    }
}

fn leader(leaders: &mut [u32], mut node: u32) -> u32 {
    while leaders[node as usize] != node {
        leaders[node as usize] = leaders[leaders[node as usize] as usize];
        node = leaders[node as usize];
    }
    node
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
