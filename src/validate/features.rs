//! What the code needs, against what the module declares: the shader flags, and each entry point's stage and model.

use std::cell::OnceCell;

use super::calls::call_graph;
use super::context::Context;
use super::findings::{At, Findings};
use super::report::Report;
use super::table::*;
use crate::dxil::{Analysis, Entry, Needs, NodeLaunch, ShaderFlags, Stages};
use crate::graph::Graph;
use crate::llvm::{FunctionId, excerpt};
use crate::target::Stage;

/// One way in which a function does not suit an entry point.
#[derive(Clone, Copy, PartialEq)]
enum Conflict {
    Stage,
    Model,
    DerivativeModel,
    DerivativeLaunch,
    DerivativeThreads,
    Group,
}

pub(super) fn check(cx: &Context, analysis: &Analysis, findings: &mut Findings) {
    flags(cx, analysis.flags, findings);
    let calls = OnceCell::new();
    let mut searches = 0..Report::FINDINGS_PER_RULE;
    for function in cx.bodies() {
        let Some(entry) = cx.entry(function) else { continue };
        let mut blamed = None;
        for conflict in
            Conflict::ALL.into_iter().filter(|conflict| conflict.holds(cx, entry, analysis.functions[function]))
        {
            let has_it = |callee| conflict.holds(cx, entry, analysis.functions[callee]);
            // A search costs as much as the call graph, so only the first few conflicts get one.
            let search = searches.next().map(|_| origin(calls.get_or_init(|| call_graph(cx, &[])), function, has_it));
            let culprit = search.unwrap_or(function);
            match blamed.replace(culprit) {
                Some(before) if before == culprit => {}
                _ if culprit == function => findings.add(SmIncompatibleOperation {}, function),
                _ => findings.add(SmIncompatibleCallInEntry { callee: excerpt(cx.name_of(culprit)) }, function),
            }
            conflict.report(entry, analysis.functions[function], culprit, findings);
        }
    }
}

fn flags(cx: &Context, computed: ShaderFlags, findings: &mut Findings) {
    let declared = cx.program.flags;
    let defined = ShaderFlags::from_bits_retain((ShaderFlags::REQUIRES_GROUP.bits() << 1) - 1);
    let differences = (declared ^ computed) & (defined - ShaderFlags::CHOSEN);
    if differences.is_empty() {
        return;
    }
    let mut names = String::new();
    // Writing to a string cannot fail.
    let _ = bitflags::parser::to_writer(&differences, &mut names);
    let row = MetaFlagsUsage { declared: declared.bits(), wanted: (declared ^ differences).bits(), names };
    if differences == ShaderFlags::ROVS { findings.overlooked(row, At::Whole) } else { findings.add(row, At::Whole) }
}

/// Goes down the calls for as long as a callee has the conflict too.
fn origin(calls: &Graph, mut function: FunctionId, has_conflict: impl Fn(FunctionId) -> bool) -> FunctionId {
    let mut is_visited = vec![false; calls.len()];
    loop {
        let node = function.index() + 1;
        is_visited[node] = true;
        let callees = calls.successors(node as u32).iter().filter(|&&callee| !is_visited[callee as usize]);
        match callees.map(|&callee| FunctionId::new(callee as usize - 1)).find(|&callee| has_conflict(callee)) {
            Some(callee) => function = callee,
            None => return function,
        }
    }
}

impl Conflict {
    const ALL: [Self; 6] =
        [Self::Stage, Self::Model, Self::DerivativeModel, Self::DerivativeLaunch, Self::DerivativeThreads, Self::Group];

    fn holds(self, cx: &Context, entry: &Entry, needs: Needs) -> bool {
        let in_group = Stages::GROUPS.has(entry.stage);
        let is_node = entry.stage == Stage::Node;
        let derives = in_group && needs.flags.contains(ShaderFlags::USES_DERIVATIVES);
        match self {
            Self::Stage => !needs.stages.has(entry.stage),
            Self::Model => needs.model > cx.target.model,
            Self::DerivativeModel => derives && !is_node && !cx.target.has_model(6),
            Self::DerivativeLaunch => derives && is_node && entry.node.launch != NodeLaunch::Broadcasting,
            Self::DerivativeThreads => derives && !forms_quads(entry.threads),
            Self::Group => {
                let has_group = in_group && !(is_node && entry.node.launch == NodeLaunch::Thread);
                !has_group && needs.flags.contains(ShaderFlags::REQUIRES_GROUP)
            }
        }
    }

    fn report(self, entry: &Entry, needs: Needs, at: FunctionId, findings: &mut Findings) {
        let [x, y, z] = entry.threads;
        match self {
            Self::Stage => findings.add(SmIncompatibleStage { stage: entry.stage.name() }, at),
            Self::Model => findings.add(SmIncompatibleShaderModel { needed: needs.model.to_string() }, at),
            Self::DerivativeModel => findings.add(SmIncompatibleDerivInComputeShaderModel {}, at),
            Self::DerivativeLaunch => findings.add(SmIncompatibleDerivLaunch { launch: entry.node.launch.name() }, at),
            Self::DerivativeThreads => findings.add(SmIncompatibleThreadGroupDim { x, y, z }, at),
            Self::Group => findings.add(SmIncompatibleRequiresGroup {}, at),
        }
    }
}

fn forms_quads([x, y, z]: [u32; 3]) -> bool {
    if y == 1 && z == 1 { x.is_multiple_of(4) } else { x.is_multiple_of(2) && y.is_multiple_of(2) }
}
