//! What the walk must know of a function's control flow before it enters it.
//!
//! A function is planned once, however often it is inlined, in time nearly linear in its size. Its blocks are numbered
//! from 0, in the order of the module.

use std::rc::Rc;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::invalid;
use crate::diagnostic::Result;
use crate::front::common::blocks::BlockOrder;
use crate::graph::{Dominators, Graph};
use crate::spirv::{Block, Function, Id, Instruction, Module, Opcode, Type, TypeId, origin};

#[derive(Default)]
pub(super) struct Plans(HashMap<u32, Rc<Plan>>);

impl Plans {
    /// `None` for a function of one block that returns.
    pub(super) fn of(&mut self, module: &Module, function: &Function) -> Result<Option<Rc<Plan>>> {
        let blocks = &module.blocks[function.blocks.start as usize..function.blocks.end as usize];
        match blocks {
            [] => return Err(invalid("a function that is called has no body")),
            [only] if !is_branch(module.instruction(only.terminator).op) => return Ok(None),
            _ => {}
        }
        if !self.0.contains_key(&function.at) {
            self.0.insert(function.at, Rc::new(Plan::new(module, function, blocks)?));
        }
        Ok(self.0.get(&function.at).cloned())
    }
}

fn is_branch(op: Opcode) -> bool {
    matches!(op, Opcode::Branch | Opcode::BranchConditional | Opcode::Switch)
}

/// What a phi takes on one edge.
#[derive(Clone, Copy)]
pub(super) struct PhiInput {
    to: u32,
    from: u32,
    phi: Id,
    pub ty: TypeId,
    pub value: Id,
}

/// A block's place among the loops.
#[derive(Clone, Copy, Default)]
pub(super) struct Nest {
    /// The header of the innermost loop that has the block in its body, or as its header.
    pub header: Option<u32>,
    /// Whether the block is in that body, but only leads out of the loop.
    pub has_left: bool,
    /// Whether a loop ends just before it.
    pub follows_loop: bool,
    /// Of a header: the block after its loop.
    pub merge: Option<u32>,
    /// Of a header: a block that runs in each round, and can branch to `merge`.
    pub exit: Option<u32>,
}

pub(super) struct Plan {
    pub order: BlockOrder,
    pub dominators: Dominators,
    /// Sorted by edge, and then in the order of the phis.
    inputs: Vec<PhiInput>,
    /// How many phis each block has.
    phis: Vec<u32>,
    /// For each block; empty if there are no loops.
    nests: Vec<Nest>,
}

/// The number of the block that a label starts.
pub(super) fn block_of(module: &Module, function: &Function, label: Id) -> Result<u32> {
    let block = module.defined_by(label, Opcode::Label)?.block;
    function
        .blocks
        .contains(&block)
        .then(|| block - function.blocks.start)
        .ok_or_else(|| invalid("a label is another function's"))
}

/// The number and the label of each case of an `OpSwitch`.
pub(super) fn cases<'a>(
    module: &Module,
    switch: &Instruction<'a>,
) -> Result<impl Iterator<Item = (u64, Id)> + use<'a>> {
    let is_wide = matches!(module[module.type_of(switch.word(0)?)], Type::Int { bits: 64, .. });
    let width = if is_wide { 3 } else { 2 };
    let read =
        move |case: &[u32]| (u64::from(case[0]) | if is_wide { u64::from(case[1]) << 32 } else { 0 }, case[width - 1]);
    Ok(switch.rest(2).chunks_exact(width).map(read))
}

/// The phis at the start of a block.
pub(super) fn phis<'m>(module: &'m Module, block: &Block) -> impl Iterator<Item = Instruction<'m>> + use<'m> {
    let is_early = |inst: &Instruction| {
        matches!(inst.op, Opcode::Label | Opcode::Phi | Opcode::Line | Opcode::NoLine)
            || module.debug_instruction(*inst).is_some()
    };
    module.instructions(block.label).take_while(is_early).filter(|inst| inst.op == Opcode::Phi)
}

impl Plan {
    fn new(module: &Module, function: &Function, blocks: &[Block]) -> Result<Self> {
        let mut edges = Vec::with_capacity(2 * blocks.len());
        let mut inputs = Vec::new();
        let mut counts = vec![0; blocks.len()];
        for (number, block) in (0..).zip(blocks) {
            let successors =
                successors(module, function, block).map_err(|error| error.or_at(origin(block.terminator)))?;
            edges.extend(successors.into_iter().map(|to| (number, to)));
            for phi in phis(module, block) {
                counts[number as usize] += 1;
                for pair in phi.operands.chunks_exact(2) {
                    let from = block_of(module, function, pair[1]).map_err(|error| error.or_at(origin(phi.at)))?;
                    inputs.push(PhiInput { to: number, from, phi: phi.result, ty: phi.ty, value: pair[0] });
                }
            }
        }
        inputs.sort_by_key(|input| (input.to, input.from));
        inputs.dedup_by_key(|input| (input.from, input.phi));
        let graph = Graph::from_edges(blocks.len(), &edges);
        let order = BlockOrder::new(&graph);
        let mut plan = Self { dominators: Dominators::new(&graph), order, inputs, phis: counts, nests: Vec::new() };
        if plan.order.has_loops() {
            plan.find_nests(module, function, blocks, &graph);
        }
        Ok(plan)
    }

    /// A loop's body is what its header dominates and its merge block does not.
    fn find_nests(&mut self, module: &Module, function: &Function, blocks: &[Block], graph: &Graph) {
        let mut nests = vec![Nest::default(); blocks.len()];
        // The loop around each block, not counting one that it heads.
        let mut outer = vec![None; blocks.len()];
        for &block in self.order.reached() {
            let mut header = self.dominators.idom(block).and_then(|above| nests[above as usize].header);
            let follows_loop = header.is_some_and(|header| nests[header as usize].merge == Some(block));
            if follows_loop {
                header = header.and_then(|header| outer[header as usize]);
            }
            outer[block as usize] = header;
            let mut nest = Nest { header, follows_loop, ..Nest::default() };
            if self.order.latch(block).is_some() {
                let merge = blocks[block as usize].merge.and_then(|at| module.instruction(at).word(0).ok());
                nest.merge = merge.and_then(|label| block_of(module, function, label).ok());
                nest.header = Some(block);
            }
            nests[block as usize] = nest;
        }
        let in_loop = |&block: &u32| Some((nests[block as usize].header?, block));
        let pairs: Vec<_> = self.order.reached().iter().filter_map(in_loop).collect();
        for (&(header, block), has_left) in pairs.iter().zip(self.order.lie_outside(graph, &pairs)) {
            nests[block as usize].has_left = has_left;
            let around = &mut nests[header as usize];
            let is_in_each_round =
                self.order.latch(header).is_some_and(|latch| self.dominators.dominates(block, latch));
            if is_in_each_round && around.merge.is_some_and(|merge| graph.successors(block).contains(&merge)) {
                around.exit.get_or_insert(block);
            }
        }
        self.nests = nests;
    }

    pub(super) fn nest(&self, block: u32) -> Nest {
        self.nests.get(block as usize).copied().unwrap_or_default()
    }

    /// What the phis of `to` take on the edge from `from`, in their order.
    pub(super) fn inputs(&self, from: u32, to: u32) -> Result<&[PhiInput]> {
        let count = self.phis[to as usize] as usize;
        if count == 0 {
            return Ok(&[]);
        }
        let start = self.inputs.partition_point(|input| (input.to, input.from) < (to, from));
        let is_whole = |inputs: &&[PhiInput]| (inputs[count - 1].to, inputs[count - 1].from) == (to, from);
        self.inputs
            .get(start..start + count)
            .filter(is_whole)
            .ok_or_else(|| invalid("a phi has no value for this branch"))
    }

    pub(super) fn has_phis(&self, block: u32) -> bool {
        self.phis[block as usize] > 0
    }
}

fn successors(module: &Module, function: &Function, block: &Block) -> Result<SmallVec<[u32; 2]>> {
    let inst = module.instruction(block.terminator);
    let target = |label| match block_of(module, function, label)? {
        0 => Err(invalid("a branch leads to the first block of its function")),
        to => Ok(to),
    };
    match inst.op {
        Opcode::Branch => [inst.word(0)?].into_iter().map(target).collect(),
        Opcode::BranchConditional => [inst.word(1)?, inst.word(2)?].into_iter().map(target).collect(),
        Opcode::Switch => cases(module, &inst)?.map(|(_, label)| label).chain([inst.word(1)?]).map(target).collect(),
        _ => Ok(SmallVec::new()),
    }
}
