//! Gives a declared function its body, block by block.

use super::body::Body;
use super::emitter::Emitter;
use super::flow::Flow;
use super::trace::{TracedFunction, TracedValue};
use super::{declare, node, vector};
use crate::arena::{Arena, List, Run};
use crate::diagnostic::Result;
use crate::llvm;
use crate::shader::{BlockId, Kind, Live};
use crate::target::Stage;

pub(super) fn write(emitter: &mut Emitter, function: &Live) -> Result<()> {
    let header = function.header;
    let declaration = emitter.border.functions[&header.prototype];
    let module = &mut *emitter.module;
    if let Some(mode) = header.floats.denormals.filter(|_| emitter.shader.target.has_model(2)) {
        declare::add_denormal_mode(module, declaration, mode);
    }
    if header.waves_include_helpers {
        declare::include_helper_lanes(module, declaration);
    }
    let first_block = module.blocks.next_id();
    let first_inst = module.insts.next_id();
    let size = function.instructions().len();
    module.insts.items_mut().reserve(size + size / 8 + 2 * function.order.len());
    module.values.items_mut().reserve(4 * size.min(1024));

    let values = Arena::filled(function.insts.len(), None);
    let plan = vector::Plan::new(emitter.shader, function);
    let mut body = Body {
        emitter,
        function,
        declaration,
        values,
        origin: header.origin,
        params: Run::default(),
        passages: Vec::new(),
        passed_handles: node::passed_handles(function),
        plan: plan.as_ref(),
        vectors: Default::default(),
    };
    let mut flow = Flow::new(function, first_block);
    function.order.iter().try_for_each(|&block| write_block(&mut body, &mut flow, block))?;
    flow.fill_phis(&mut body)?;
    trace(&mut body)?;

    let module = &mut *body.emitter.module;
    let blocks = Run::new(first_block, module.blocks.next_id());
    let insts = Run::new(first_inst, module.insts.next_id());
    module.functions[declaration] = llvm::Function { params: body.params, blocks, insts, ..module[declaration] };
    Ok(())
}

fn write_block(body: &mut Body, flow: &mut Flow, block: BlockId) -> Result<()> {
    let function = body.function;
    let first = body.emitter.module.insts.next_id();
    if block == BlockId::ENTRY {
        body.declare_variables();
        if body.emitter.shader.target.stage == Stage::Library {
            body.declare_passages()?;
        }
        body.take_arguments()?;
        body.create_single_handles()?;
        if let Some(trace) = &mut body.emitter.trace {
            let (origin, prologue) = (function.header.origin, trace.origins.len());
            trace.functions.push(TracedFunction { function: body.declaration, origin, prologue });
        }
    }
    flow.begin(body, block)?;
    if let Some(plan) = body.plan {
        body.with_vectors(plan, block)?;
    } else {
        for value in function.body(block) {
            if body.values[value].is_none() {
                body.origin = function[value].origin;
                body.values[value] = Some(body.instruction(value)?);
            }
        }
    }
    flow.end(body, block)?;
    let module = &mut *body.emitter.module;
    module.blocks.push(llvm::Block { name: List::EMPTY, insts: Run::new(first, module.insts.next_id()) });
    Ok(())
}

/// Notes what is left of the function's debug values.
fn trace(body: &mut Body) -> Result<()> {
    let function = body.function;
    for debug in &function.debug_values {
        let value = match function[debug.value].kind {
            Kind::Const(_) => Some(body.value(debug.value)?),
            Kind::Address(_) | Kind::Handle { .. } | Kind::Cell => None,
            _ => body.values[debug.value].filter(|_| function.is_live(debug.value)),
        };
        if let (Some(trace), Some(value)) = (&mut body.emitter.trace, value) {
            trace.values.push(TracedValue { variable: debug.variable, value });
        }
    }
    Ok(())
}
