//! Control flow within a function, and the operations whose place in it matters.

use hashbrown::HashMap;

use super::context::{Context, Site};
use super::findings::Findings;
use super::operations::Call;
use super::table::*;
use crate::dxil::limits::MESH_PAYLOAD_BYTES;
use crate::dxil::{Entry, Op};
use crate::graph::{Dominators, Graph};
use crate::llvm::{BlockId, Function, FunctionId};
use crate::target::Stage;

/// A function's blocks as a graph.
struct Flow<'a> {
    cx: &'a Context<'a>,
    function: FunctionId,
    graph: Graph,
    dominators: Dominators,
}

/// `calls` are the function's operations.
pub(super) fn check_function(cx: &Context, function: FunctionId, calls: &[Call], findings: &mut Findings) {
    let entry = cx.entry(function).filter(|entry| matches!(entry.stage, Stage::Mesh | Stage::Amplification));
    let completes = calls.iter().any(|call| call.op == Op::OutputComplete);
    let counts = only_call(calls, Op::SetMeshOutputCounts, |site| {
        findings.add(InstrMultipleSetMeshOutputCounts {}, site);
    });
    let payload = only_call(calls, Op::GetMeshPayload, |site| findings.add(InstrMultipleGetMeshPayload {}, site));
    let dispatch = only_call(calls, Op::DispatchMesh, |site| findings.add(InstrNotOnceDispatchMesh {}, site));
    if cx.module[function].blocks.len() == 1 && entry.is_none() && !completes {
        return;
    }
    let flow = Flow::new(cx, function);
    flow.loops(findings);
    if completes {
        flow.uses_after_completion(calls, findings);
    }
    match entry {
        Some(entry) if entry.stage == Stage::Mesh => {
            flow.mesh_outputs(calls, counts, findings);
            payload.inspect(|call| mesh_payload(call, entry, findings));
        }
        Some(entry) => flow.dispatch(dispatch, entry, findings),
        None => {}
    }
}

/// The last call of `op`. Each after the first goes to `repeated`.
fn only_call<'a, 'b>(calls: &'b [Call<'a>], op: Op, repeated: impl FnMut(Site)) -> Option<&'b Call<'a>> {
    let mut all = calls.iter().filter(|call| call.op == op);
    all.clone().skip(1).map(|call| call.site).for_each(repeated);
    all.next_back()
}

fn mesh_payload(call: &Call, entry: &Entry, findings: &mut Findings) {
    let size = call.cx.size(call.cx.behind_pointer(call.overload));
    let declared = entry.payload_size;
    if size > declared.into() {
        findings.add(SmMeshShaderPayloadSizeDeclared { size, declared }, call.site);
    }
    if u64::from(declared) > MESH_PAYLOAD_BYTES {
        findings.add(SmMeshShaderPayloadSize { size: declared }, call.site);
    }
}

fn amplification_payload(call: &Call, entry: &Entry, findings: &mut Findings) {
    let cx = call.cx;
    let size = cx.size(cx.behind_pointer(call.overload));
    let declared = entry.payload_size;
    // Microsoft's validator 1.8 compares with the size of the pointer.
    if cx.size(call.overload) > declared.into() {
        findings.add(
            SmAmplificationShaderPayloadSizeDeclared { size: size.max(cx.size(call.overload)), declared },
            call.site,
        );
    } else if size > declared.into() {
        findings.overlooked(SmAmplificationShaderPayloadSizeDeclared { size, declared }, call.site);
    }
    if size.max(declared.into()) > MESH_PAYLOAD_BYTES {
        findings.add(SmAmplificationShaderPayloadSize { size: size.max(declared.into()) }, call.site);
    }
}

/// The first node that an edge leads back to, in the given reverse postorder, and that `is_fine` does not excuse.
pub(super) fn back_edge_target(graph: &Graph, order: &[u32], is_fine: impl Fn(u32, u32) -> bool) -> Option<u32> {
    let mut is_passed = vec![false; graph.len()];
    order.iter().find_map(|&from| {
        is_passed[from as usize] = true;
        graph.successors(from).iter().copied().find(|&to| is_passed[to as usize] && !is_fine(from, to))
    })
}

impl<'a> Flow<'a> {
    fn new(cx: &'a Context<'a>, function: FunctionId) -> Self {
        let graph = cx.module.control_flow(&cx.module[function]);
        Self { cx, function, dominators: Dominators::new(&graph), graph }
    }

    fn node(&self, block: BlockId) -> u32 {
        self.cx.module[self.function].blocks.position(block).unwrap_or(0) as u32
    }

    fn exits(&self) -> impl Iterator<Item = u32> {
        (0..self.graph.len() as u32).filter(|&node| self.graph.successors(node).is_empty())
    }

    fn loops(&self, findings: &mut Findings) {
        let order = self.dominators.reverse_postorder();
        if back_edge_target(&self.graph, order, |from, to| self.dominators.dominates(to, from)).is_some() {
            // Microsoft's validator keeps only its answer for the last function.
            let later = &self.cx.module.functions.items()[self.function.index() + 1..];
            if later.iter().all(Function::is_declaration) {
                return findings.add(FlowReducible {}, self.function);
            }
            findings.overlooked(FlowReducible {}, self.function);
        }
        let can_leave = self.graph.reaching(self.exits());
        if order.iter().any(|&node| !can_leave[node as usize]) {
            findings.add(FlowDeadLoop {}, self.function);
        }
    }

    /// Meets each instruction after all that dominate it.
    fn uses_after_completion(&self, calls: &[Call], findings: &mut Findings) {
        let module = self.cx.module;
        let function = self.function;
        let mut completed_in = HashMap::new();
        for &node in self.dominators.preorder() {
            let Some(block) = module[function].blocks.get(node as usize) else { continue };
            for inst in module[block].insts.iter() {
                let mut is_late = false;
                module.for_each_operand(&module[inst].kind, |operand| {
                    is_late |= completed_in.get(&operand).is_some_and(|&above| self.dominators.dominates(above, node));
                });
                let call = calls.binary_search_by_key(&inst, |call| call.site.inst).ok().map(|found| &calls[found]);
                if is_late {
                    findings.add(InstrNodeRecordHandleUseAfterComplete {}, Site { function, block, inst });
                } else if let Some(call) = call.filter(|call| call.op == Op::OutputComplete) {
                    completed_in.insert(call.argument(0), node);
                }
            }
        }
    }

    /// Like Microsoft's validator, this goes by blocks, and not by the order within one.
    fn mesh_outputs(&self, calls: &[Call], counts: Option<&Call>, findings: &mut Findings) {
        let is_write =
            |call: &&Call| matches!(call.op, Op::StoreVertexOutput | Op::StorePrimitiveOutput | Op::EmitIndices);
        for &Call { site, .. } in calls.iter().filter(is_write) {
            let Some(counts) = counts else {
                findings.add(InstrMissingSetMeshOutputCounts {}, site);
                continue;
            };
            let above = self.node(counts.site.block);
            let below = self.node(site.block);
            if self.dominators.is_reachable(below) && !self.dominators.dominates(above, below) {
                findings.add(InstrNonDominatingSetMeshOutputCounts {}, site);
            } else if above == below && site.inst < counts.site.inst {
                findings.overlooked(InstrNonDominatingSetMeshOutputCounts {}, site);
            }
        }
    }

    fn dispatch(&self, call: Option<&Call>, entry: &Entry, findings: &mut Findings) {
        let Some(call) = call else { return findings.add(NoDispatchMesh {}, self.function) };
        amplification_payload(call, entry, findings);
        let stop = self.node(call.site.block);
        let successors = |node| if node == stop { &[] } else { self.graph.successors(node) }.iter().copied();
        let reached = Graph::new(self.graph.len(), successors).reverse_postorder();
        if reached.iter().any(|&node| node != stop && self.graph.successors(node).is_empty()) {
            findings.add(InstrNonDominatingDispatchMesh {}, call.site);
        }
    }
}
