//! Which outputs of a shader depend on the view's number, and on each input.
//!
//! Instructions, blocks and variables are the nodes of a graph of dependences, through which sets of inputs flow.
//! A set only grows, and has at most 129 members, so the time is linear. Where a phi chooses between values that were
//! computed earlier, it counts the branch as well, which DXC forgets.

use hashbrown::HashMap;

use super::SignatureAccess;
use crate::dxil::{Entry, Op, OpCall, SIGNATURE_ROWS, STREAMS, SignatureElement, SignatureKind, constant_root};
use crate::graph::{Dominators, Graph};
use crate::llvm::{BlockId, ConstKind, Function, InstId, InstKind, Module, Value};
use crate::target::Stage;

/// Deeper chains of `getelementptr` count as pointers to anywhere.
const MAX_POINTER_STEPS: usize = 64;
/// Control dependences can be quadratic in number. Beyond so many for each block, all blocks share the rest.
const MAX_CONTROLS_PER_BLOCK: usize = 32;

/// A set of a signature's components, each at four times its row plus its column.
type Components = u128;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Sources {
    inputs: Components,
    view: bool,
}

impl Sources {
    fn union(self, other: Self) -> Self {
        Self { inputs: self.inputs | other.inputs, view: self.view | other.view }
    }
}

/// The words of `!dx.viewIdState` for a shader that calls no function.
pub(crate) fn view_id_state(module: &Module, entry: &Entry, uses_view_id: bool) -> Vec<u32> {
    state(module, entry, uses_view_id, written_from)
}

/// As [`view_id_state`] would be if every output depended on all that the shader reads. It needs no graph.
pub(crate) fn view_id_state_at_most(module: &Module, entry: &Entry, uses_view_id: bool) -> Vec<u32> {
    state(module, entry, uses_view_id, |subject| {
        let (sources, writes) = accesses(subject, subject.function.insts.len());
        let all = sources.into_iter().fold(Sources::default(), Sources::union);
        writes.into_iter().map(|(write, _)| Write { sources: all, ..write }).collect()
    })
}

/// A write of an output.
#[derive(Clone, Copy)]
struct Write {
    signature: SignatureKind,
    stream: u32,
    components: Components,
    sources: Sources,
}

/// A function, and what counts as its inputs.
#[derive(Clone, Copy)]
struct Subject<'a> {
    module: &'a Module,
    entry: &'a Entry,
    function: &'a Function,
    inputs: SignatureKind,
    /// For a patch constant function, the writes of the control points that it reads back.
    control_points: &'a [Write],
}

fn state(module: &Module, entry: &Entry, uses_view_id: bool, find_writes: fn(Subject) -> Vec<Write>) -> Vec<u32> {
    use SignatureKind::{Input, Output, Patch};
    let Some(function) = entry.function.map(|function| &module[function]) else { return Vec::new() };
    let count = |kind, stream| component_count(&entry.signatures[kind], stream);
    let inputs = count(Input, 0);
    let subject = Subject { module, entry, function, inputs: Input, control_points: &[] };
    let mut writes = if inputs > 0 || uses_view_id { find_writes(subject) } else { Vec::new() };
    if let Some(function) = entry.tessellation.patch_constant_function {
        let patch_constants = find_writes(Subject { function: &module[function], control_points: &writes, ..subject });
        writes.extend(patch_constants);
    }
    let mut state = vec![inputs];
    let streams = if entry.stage == Stage::Geometry { STREAMS as u32 } else { 1 };
    let second = matches!(entry.stage, Stage::Hull | Stage::Mesh).then_some((Patch, 0));
    for (kind, stream) in (0..streams).map(|stream| (Output, stream)).chain(second) {
        let own = writes.iter().filter(|write| (write.signature, write.stream) == (kind, stream));
        let outputs = count(kind, stream);
        state.push(outputs);
        if uses_view_id {
            let of_view = own.clone().filter(|write| write.sources.view).fold(0, |all, write| all | write.components);
            state.extend(words(of_view, outputs));
        }
        state.extend(table(own, inputs, outputs));
    }
    if entry.stage == Stage::Domain {
        state.push(count(Patch, 0));
        let writes = find_writes(Subject { inputs: Patch, ..subject });
        state.extend(table(writes.iter(), count(Patch, 0), count(Output, 0)));
    }
    if state.iter().all(|&word| word == 0) { Vec::new() } else { state }
}

/// For each input, the set of outputs that depend on it.
fn table<'a>(writes: impl Iterator<Item = &'a Write>, inputs: u32, outputs: u32) -> impl Iterator<Item = u32> {
    let mut of_inputs = vec![0; inputs as usize];
    for write in writes {
        let mut left = write.sources.inputs;
        while let Some(of_input) = of_inputs.get_mut(left.trailing_zeros() as usize) {
            *of_input |= write.components;
            left &= left - 1;
        }
    }
    of_inputs.into_iter().flat_map(move |set| words(set, outputs))
}

/// A set among `count` components.
fn words(set: Components, count: u32) -> impl Iterator<Item = u32> {
    (0..count.div_ceil(32)).map(move |word| (set >> (32 * word)) as u32)
}

/// One past the last component of a stream that has a register.
fn component_count(elements: &[SignatureElement], stream: u32) -> u32 {
    let last = |element: &SignatureElement| components(element, None, element.columns.saturating_sub(1));
    let own = elements.iter().filter(|element| element.stream == stream);
    Components::BITS - own.map(last).fold(0, |all, set| all | set).leading_zeros()
}

/// The components of an element's column, in one row or in all.
fn components(element: &SignatureElement, row: Option<u32>, column: u8) -> Components {
    let Some((first_row, first_column)) = element.start else { return 0 };
    let rows = (0..element.rows.min(SIGNATURE_ROWS)).filter(|&index| row.is_none_or(|row| row == index));
    let bit = |row| 4 * (first_row + row) + u32::from(first_column + column);
    rows.filter_map(|row| Components::checked_shl(1, bit(row))).fold(0, |all, set| all | set)
}

fn written_from(subject @ Subject { module, function, .. }: Subject) -> Vec<Write> {
    let nodes = Nodes { module, function };
    let edges = nodes.dependences();
    let (mut sources, writes) = accesses(subject, nodes.len());
    // Without branches and variables, each node comes after all that it depends on.
    if edges.iter().all(|(node, needed)| needed < node) && edges.is_sorted_by_key(|&(node, _)| node) {
        for (node, needed) in edges {
            sources[node as usize] = sources[node as usize].union(sources[needed as usize]);
        }
    } else {
        spread(&Graph::from_edges(nodes.len(), &edges), &mut sources);
    }
    writes.into_iter().map(|(write, node)| Write { sources: sources[node], ..write }).collect()
}

/// What each of `nodes` reads itself, and the writes with their nodes.
fn accesses(subject: Subject, nodes: usize) -> (Vec<Sources>, Vec<(Write, usize)>) {
    let Subject { module, entry, function, inputs, control_points } = subject;
    let mut sources = vec![Sources::default(); nodes];
    let mut writes = Vec::new();
    // Those of the same components are joined first, so that a read need not look at them all.
    let mut read_back = HashMap::<Components, Sources>::new();
    for write in control_points {
        let known = read_back.entry(write.components).or_default();
        *known = known.union(write.sources);
    }
    for (node, inst) in function.insts.iter().enumerate() {
        let Some(call) = OpCall::of(module, &module[inst].kind) else { continue };
        sources[node].view = call.op == Op::ViewID;
        let Some(SignatureAccess { signature, is_write, element, row, column }) = SignatureAccess::of(module, call)
        else {
            continue;
        };
        let Some(element) = entry.signatures[signature].get(element) else { continue };
        let components = components(element, row, column);
        if is_write {
            writes.push((Write { signature, stream: element.stream, components, sources: Sources::default() }, node));
        } else if signature == inputs {
            sources[node].inputs = components;
        } else if signature == SignatureKind::Output {
            let overlapping = read_back.iter().filter(|&(written, _)| written & components != 0);
            sources[node] = overlapping.fold(Sources::default(), |all, (_, &more)| all.union(more));
        }
    }
    (sources, writes)
}

/// Gives each node the sources of all that it depends on. Most edges point back, so one sweep does nearly all.
fn spread(graph: &Graph, sources: &mut [Sources]) {
    let mut pending = Vec::new();
    for swept in 0..graph.len() as u32 {
        let needed = graph.successors(swept).iter().map(|&node| sources[node as usize]);
        sources[swept as usize] = needed.fold(sources[swept as usize], Sources::union);
        pending.push(swept);
        while let Some(node) = pending.pop() {
            for &user in graph.predecessors(node).iter().take_while(|&&user| user <= swept) {
                let grown = sources[user as usize].union(sources[node as usize]);
                if std::mem::replace(&mut sources[user as usize], grown) != grown {
                    pending.push(user);
                }
            }
        }
    }
}

/// Numbers a function's instructions, then its blocks, then the module's variables, then two nodes for "any".
/// The node of an `alloca` stands for its contents too.
struct Nodes<'a> {
    module: &'a Module,
    function: &'a Function,
}

impl Nodes<'_> {
    fn inst(&self, inst: InstId) -> Option<u32> {
        Some(self.function.insts.position(inst)? as u32)
    }

    fn block(&self, position: usize) -> u32 {
        (self.function.insts.len() + position) as u32
    }

    fn terminator(&self, block: BlockId) -> Option<u32> {
        self.inst(self.module[block].insts.iter().next_back()?)
    }

    fn any_memory(&self) -> u32 {
        self.block(self.function.blocks.len() + self.module.globals.len())
    }

    fn any_branch(&self) -> u32 {
        self.any_memory() + 1
    }

    fn len(&self) -> usize {
        self.any_branch() as usize + 1
    }

    /// Pairs of a node and one that it depends on.
    fn dependences(&self) -> Vec<(u32, u32)> {
        let module = self.module;
        let mut edges = Vec::with_capacity(4 * self.function.insts.len());
        let mut accesses = Vec::new();
        for (position, block) in self.function.blocks.iter().enumerate() {
            for (inst, node) in module[block].insts.iter().filter_map(|inst| Some((inst, self.inst(inst)?))) {
                let kind = &module[inst].kind;
                if position > 0 {
                    edges.push((node, self.block(position)));
                }
                module.for_each_operand(kind, |operand| {
                    if let Value::Inst(operand) = operand {
                        edges.extend(self.inst(operand).map(|operand| (node, operand)));
                    }
                });
                match *kind {
                    InstKind::Phi(incoming) => {
                        edges.extend(
                            module[incoming].iter().filter_map(|edge| Some((node, self.terminator(edge.block)?))),
                        );
                    }
                    InstKind::Load { pointer, .. } => accesses.push((node, self.variable(pointer), false)),
                    InstKind::Store { pointer, .. }
                    | InstKind::AtomicRmw { pointer, .. }
                    | InstKind::CmpXchg { pointer, .. } => accesses.push((node, self.variable(pointer), true)),
                    _ => {}
                }
            }
        }
        let are_all_known = accesses.iter().all(|access| access.1.is_some());
        for (node, variable, writes) in accesses {
            let variable = variable.filter(|_| are_all_known).unwrap_or(self.any_memory());
            edges.push((node, variable));
            edges.extend(writes.then_some((variable, node)));
        }
        if self.function.blocks.len() > 1 {
            self.add_controls(&mut edges);
        }
        edges
    }

    /// The node of what a pointer points into.
    fn variable(&self, mut pointer: Value) -> Option<u32> {
        let module = self.module;
        for _ in 0..MAX_POINTER_STEPS {
            pointer = match pointer {
                Value::Inst(inst) => match module[inst].kind {
                    InstKind::Gep { base, .. } | InstKind::Cast { value: base, .. } => base,
                    InstKind::Alloca { .. } | InstKind::Call(_) => return self.inst(inst),
                    _ => return None,
                },
                Value::Const(constant) => match constant_root(module, constant).0 {
                    ConstKind::Global(global) => return Some(self.block(self.function.blocks.len() + global.index())),
                    _ => return None,
                },
                _ => return None,
            };
        }
        None
    }

    /// Makes each block depend on the branches that decide whether it runs.
    fn add_controls(&self, edges: &mut Vec<(u32, u32)>) {
        let blocks = self.function.blocks;
        // The flow backwards from a common exit, which is node 0. A block is its position plus one.
        let number = |block| blocks.position(block).map_or(0, |position| position as u32 + 1);
        let mut backwards = Vec::with_capacity(2 * blocks.len());
        for block in blocks.iter() {
            backwards.extend(self.module.successors(block).map(|next| (number(next), number(block))));
            backwards.extend(self.module.successors(block).next().is_none().then_some((0, number(block))));
        }
        let backwards = Graph::from_edges(blocks.len() + 1, &backwards);
        let postdominators = Dominators::new(&backwards);
        let limit = edges.len() + MAX_CONTROLS_PER_BLOCK * blocks.len();
        let mut last_branch = vec![0; backwards.len()];
        for (branch, terminator) in blocks.iter().filter_map(|block| Some((number(block), self.terminator(block)?))) {
            if edges.len() > limit {
                edges.push((self.any_branch(), terminator));
                continue;
            }
            for &successor in backwards.predecessors(branch) {
                let after = std::iter::successors(Some(successor), |&block| postdominators.idom(block));
                for block in after.take_while(|&block| block != 0 && Some(block) != postdominators.idom(branch)) {
                    if std::mem::replace(&mut last_branch[block as usize], branch) == branch {
                        break;
                    }
                    edges.push((self.block(block as usize - 1), terminator));
                }
            }
        }
        if edges.len() > limit {
            edges.extend((0..blocks.len()).map(|position| (self.block(position), self.any_branch())));
        }
    }
}
