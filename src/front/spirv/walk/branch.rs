//! The instructions that end a block.

use std::rc::Rc;

use crate::diagnostic::Result;
use crate::dxil::{ControlFlowHint, Op};
use crate::front::spirv::context::Context;
use crate::front::spirv::plan::{self, Plan};
use crate::front::spirv::{invalid, wrong_type};
use crate::shader::{BlockId, To, Ty, Value, Values, expand};
use crate::spirv::grammar::SelectionControl;
use crate::spirv::{Id, Instruction, Opcode, Type};
use crate::target::Stage;

struct Edge {
    to: BlockId,
    arguments: Values,
}

impl Edge {
    fn to(&self) -> To<'_> {
        (self.to, &self.arguments)
    }
}

pub(super) fn terminator(cx: &mut Context, inst: &Instruction) -> Result<()> {
    if let Some(plan) = cx.thread.frame.plan.clone() {
        keep_waves_in_loop(cx, &plan)?;
        leave_expired_loop(cx, &plan)?;
    }
    match inst.op {
        Opcode::Branch => {
            let edge = edge(cx, inst.word(0)?)?;
            cx.b.jump(edge.to, &edge.arguments);
        }
        Opcode::BranchConditional => {
            let condition = cx.scalar(inst, 0, Ty::I1)?;
            let then = edge(cx, inst.word(1)?)?;
            let otherwise = edge(cx, inst.word(2)?)?;
            cx.b.hint(hint(cx));
            cx.b.branch(condition, then.to(), otherwise.to());
        }
        Opcode::Switch => switch(cx, inst)?,
        Opcode::Return if !matches!(cx.module[cx.thread.frame.returned], Type::Void) => return Err(wrong_type()),
        Opcode::Return | Opcode::ReturnValue if cx.thread.callers.is_empty() => end_invocation(cx),
        Opcode::Return => cx.b.jump(cx.thread.frame.after, &[]),
        Opcode::ReturnValue => {
            let result = Values::from_slice(cx.typed(inst.word(0)?, cx.thread.frame.returned)?);
            cx.shared.work += result.len() as u64;
            cx.b.jump(cx.thread.frame.after, &result);
        }
        // `Discard` only demotes the invocation, which might then never leave a loop.
        Opcode::Kill | Opcode::TerminateInvocation => {
            demote(cx);
            end_invocation(cx);
        }
        Opcode::IgnoreIntersectionKHR | Opcode::TerminateRayKHR => {
            let op = if inst.op == Opcode::TerminateRayKHR { Op::AcceptHitAndEndSearch } else { Op::IgnoreHit };
            cx.b.op(op, Ty::Void, &[]);
            end_invocation(cx);
        }
        Opcode::EmitMeshTasksEXT if cx.stage == Stage::Amplification => {
            let grid = [cx.word(inst, 0)?, cx.word(inst, 1)?, cx.word(inst, 2)?];
            cx.b.jump(cx.thread.exit, &grid);
        }
        Opcode::Unreachable => cx.b.unreachable(),
        _ => return Err(invalid("only a task shader can emit mesh tasks")),
    }
    Ok(())
}

pub(super) fn demote(cx: &mut Context) {
    let always = cx.b.bool(true);
    expand::operation(&mut cx.b, Op::Discard, Ty::Void, &[always]);
}

/// What the end of an invocation gets if it is reached in no special way: an empty grid in a task shader.
fn exit_arguments(cx: &mut Context) -> Values {
    Values::from_elem(cx.b.i32(0), if cx.stage == Stage::Amplification { 3 } else { 0 })
}

fn end_invocation(cx: &mut Context) {
    let arguments = exit_arguments(cx);
    cx.b.jump(cx.thread.exit, &arguments);
}

fn edge(cx: &mut Context, label: Id) -> Result<Edge> {
    let frame = &cx.thread.frame;
    let plan = frame.plan.clone().ok_or_else(|| invalid("a branch has nowhere to lead"))?;
    // The plan has checked the label.
    edge_to(cx, &plan, cx.module.definition(label).block - frame.first_block)
}

fn edge_to(cx: &mut Context, plan: &Rc<Plan>, to: u32) -> Result<Edge> {
    let mut arguments = Values::new();
    for input in plan.inputs(cx.thread.frame.block - cx.thread.frame.first_block, to)? {
        let scalars = cx.typed(input.value, input.ty)?;
        let count = scalars.len() as u64;
        arguments.extend_from_slice(scalars);
        cx.shared.work += count;
        cx.check_size()?;
    }
    Ok(Edge { to: cx.thread.labels.get(cx.thread.frame.cursor, to), arguments })
}

fn hint(cx: &Context) -> Option<ControlFlowHint> {
    let merge = cx.module.instruction(cx.module.blocks[cx.thread.frame.block as usize].merge?);
    match SelectionControl::from_bits_truncate(merge.word(1).ok().filter(|_| merge.op == Opcode::SelectionMerge)?) {
        SelectionControl::FLATTEN => Some(ControlFlowHint::Flatten),
        SelectionControl::DONT_FLATTEN => Some(ControlFlowHint::Branch),
        _ => None,
    }
}

fn switch(cx: &mut Context, inst: &Instruction) -> Result<()> {
    let (selector, numeric) = cx.integers(inst, 0)?;
    let [selector] = selector[..] else { return Err(wrong_type()) };
    let default = edge(cx, inst.word(1)?)?;
    let mask = u64::MAX >> (64 - numeric.bits);
    let cases = plan::cases(cx.module, inst)?.map(|(number, label)| Ok((number & mask, edge(cx, label)?)));
    let cases = cases.collect::<Result<Vec<_>>>()?;
    let mut numbers: Vec<_> = cases.iter().map(|&(number, _)| number).collect();
    numbers.sort_unstable();
    if numbers.windows(2).any(|pair| pair[0] == pair[1]) {
        return Err(invalid("a switch has a case twice"));
    }
    cx.shared.work += cases.len() as u64;
    let cases: Vec<_> = cases.iter().map(|(number, edge)| (*number, edge.to())).collect();
    cx.b.hint(hint(cx));
    cx.b.switch(selector, default.to(), &cases);
    Ok(())
}

/// Code that only leads out of a loop is not part of it, so a driver could run its wave operations once for the lanes of
/// all iterations. To SPIR-V, all before the merge block is part of the loop.
fn keep_waves_in_loop(cx: &mut Context, plan: &Plan) -> Result<()> {
    let module = cx.module;
    let frame = &cx.thread.frame;
    let nest = plan.nest(frame.block - frame.first_block);
    let Some(header) = nest.header.filter(|_| nest.has_left && frame.waves_before_block != cx.wave_operations) else {
        return Ok(());
    };
    let mut phis = Values::new();
    for phi in plan::phis(module, &module.blocks[(frame.first_block + header) as usize]) {
        phis.extend_from_slice(cx.typed(phi.result, phi.ty)?);
    }
    cx.shared.work += phis.len() as u64;
    cx.thread.labels.keep_in_loop(&mut cx.b, cx.thread.frame.cursor, header, &phis);
    Ok(())
}

/// Starts the count of a loop's rounds, in its header. A loop that has run out is left where it can be left in each round.
/// If there is no such place, the invocation ends.
pub(super) fn bound_loop(cx: &mut Context, plan: &Plan, header: u32) {
    let has_expired = cx.b.loop_expired();
    if plan.nest(header).exit.is_some() {
        cx.thread.expiries.insert(cx.thread.frame.block, has_expired);
    } else {
        let end = Edge { to: cx.thread.exit, arguments: exit_arguments(cx) };
        leave_if(cx, has_expired, &end);
    }
}

fn leave_expired_loop(cx: &mut Context, plan: &Rc<Plan>) -> Result<()> {
    let frame = &cx.thread.frame;
    let block = frame.block - frame.first_block;
    if let Some(header) = plan.nest(block).header.filter(|&header| plan.nest(header).exit == Some(block))
        && let Some(merge) = plan.nest(header).merge
        && let Some(has_expired) = cx.thread.expiries.remove(&(frame.first_block + header))
    {
        let edge = edge_to(cx, plan, merge)?;
        leave_if(cx, has_expired, &edge);
    }
    Ok(())
}

fn leave_if(cx: &mut Context, condition: Value, edge: &Edge) {
    let onward = cx.b.block();
    cx.b.branch(condition, edge.to(), (onward, &[]));
    cx.b.start(onward);
}
