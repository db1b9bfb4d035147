//! The graph of calls between functions, which must have no cycle.

use super::context::Context;
use super::declarations::Uses;
use super::findings::Findings;
use super::flow::back_edge_target;
use super::table::FlowNoRecursion;
use crate::graph::Graph;
use crate::llvm::{FunctionId, Linkage};

/// Calls between functions. Node 0 stands for the world outside, and node `n + 1` for function `n`.
pub(super) fn call_graph(cx: &Context, roots: &[FunctionId]) -> Graph {
    let node = |function: FunctionId| function.index() as u32 + 1;
    Graph::new(cx.module.functions.len() + 1, |caller| match caller.checked_sub(1) {
        None => roots.iter().copied().map(node).collect::<Vec<_>>(),
        Some(caller) => {
            let insts = cx.module[FunctionId::new(caller as usize)].insts.iter();
            let callees = insts.filter_map(|inst| cx.callee(inst));
            callees.filter(|&callee| !cx.module[callee].is_declaration()).map(node).collect()
        }
    })
}

pub(super) fn check_recursion(cx: &Context, uses: &Uses, findings: &mut Findings) {
    let used = |function: FunctionId| uses.of(cx.module[function].header.address);
    if !cx.bodies().any(|function| used(function).is_called) {
        return;
    }
    let is_root = |&function: &FunctionId| match cx.is_library() {
        true => is_exported(cx, function) || used(function).is_taken,
        false => cx.entry(function).is_some() || !cx.hulls_of(function).is_empty(),
    };
    let graph = call_graph(cx, &cx.bodies().filter(is_root).collect::<Vec<_>>());
    if let Some(node) = back_edge_target(&graph, &graph.reverse_postorder(), |_, _| false) {
        findings.add(FlowNoRecursion {}, FunctionId::new(node as usize - 1));
    }
}

/// Whether another library may call the function.
pub(super) fn is_exported(cx: &Context, function: FunctionId) -> bool {
    !matches!(cx.module[function].header.linkage, Linkage::Internal | Linkage::Private)
}
