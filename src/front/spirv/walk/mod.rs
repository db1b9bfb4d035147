//! The walk over an entry point's function and all that it calls, with a stack of our own.
//!
//! The blocks stay as they are, since DXIL takes any reducible graph. No function is active twice, so one table holds the
//! values of all.

mod branch;
mod dispatch;

use std::rc::Rc;

pub(super) use dispatch::compute;

use super::context::{Context, Operand};
use super::plan::{self, Plan};
use super::{debug, invalid, unsupported, wrong_type};
use crate::diagnostic::Result;
use crate::front::common::blocks::{Cursor, Labels};
use crate::shader::{BlockId, BlockState, Unroll, Value, Values};
use crate::spirv::grammar::LoopControl;
use crate::spirv::{Block, Definition, Id, Instruction, Opcode, Type, TypeId, origin};

/// One copy of a function, and how far the walk has come in it.
#[derive(Clone)]
struct Frame {
    function: Id,
    plan: Option<Rc<Plan>>,
    cursor: Cursor,
    /// The numbers that its first block and the current one have in the module.
    first_block: u32,
    blocks: u32,
    block: u32,
    /// The words at which the current instruction and the next one start.
    at: u32,
    next: u32,
    returned: TypeId,
    /// The block that its returns jump to.
    after: BlockId,
    /// How many wave operations came before the function, and before the current block.
    waves_before: u32,
    waves_before_block: u32,
}

/// One invocation of the shader. Only a tessellation control shader has several in one function.
pub(super) struct Thread {
    /// By the number of each id. Those of a function that has returned are stale, which [`Self::sees`] tells.
    pub values: Vec<Option<Operand>>,
    /// Of a tessellation control shader.
    pub invocation: Option<Value>,
    /// Set by a barrier that the other invocations must be walked up to.
    pub is_waiting: bool,
    frame: Frame,
    callers: Vec<Frame>,
    labels: Labels,
    /// Where the invocation ends. Only a task shader passes something to there: its grid.
    exit: BlockId,
    /// The expiry of each open loop that is bounded, by its header.
    expiries: hashbrown::HashMap<u32, Value>,
}

impl Thread {
    pub(super) fn new(values: Vec<Option<Operand>>) -> Self {
        let frame = Frame {
            function: 0,
            plan: None,
            cursor: Cursor::default(),
            first_block: 0,
            blocks: 0,
            block: 0,
            at: 0,
            next: 0,
            returned: TypeId::VOID,
            after: BlockId::ENTRY,
            waves_before: 0,
            waves_before_block: 0,
        };
        Self {
            values,
            invocation: None,
            is_waiting: false,
            frame,
            callers: Vec::new(),
            labels: Labels::default(),
            exit: BlockId::ENTRY,
            expiries: Default::default(),
        }
    }

    /// Whether a definition inside a function dominates the current instruction.
    #[inline]
    pub(super) fn sees(&self, definition: &Definition) -> bool {
        let frame = &self.frame;
        let block = definition.block.wrapping_sub(frame.first_block);
        let dominates = |plan: &Rc<Plan>| plan.dominators.dominates(block, frame.block - frame.first_block);
        definition.at < frame.at
            && (definition.block == frame.block || block < frame.blocks && frame.plan.as_ref().is_some_and(dominates))
    }
}

/// How a walk has stopped.
pub(super) enum Stop {
    /// At a barrier of a tessellation control shader. It may go on from there.
    Barrier,
    /// At the end of the invocation, with what was passed to there.
    End(Values),
    /// The invocation never ends, and no block is open.
    Never,
}

/// Prepares to walk an entry point's function, from the open block on.
pub(super) fn begin(cx: &mut Context, function: Id) -> Result<()> {
    cx.thread.frame = frame(cx, function, &[])?;
    cx.thread.exit = cx.thread.frame.after;
    if matches!(cx.module[cx.thread.frame.returned], Type::Void) {
        Ok(())
    } else {
        Err(invalid("an entry point returns a value"))
    }
}

pub(super) fn run(cx: &mut Context) -> Result<Stop> {
    let module = cx.module;
    loop {
        if cx.b.is_open() {
            let inst = module.instruction(cx.thread.frame.next);
            cx.thread.frame.at = inst.at;
            cx.thread.frame.next = inst.end;
            cx.b.origin = origin(inst.at);
            dispatch::step(cx, &inst).map_err(|error| error.or_at(origin(inst.at)))?;
            cx.check_size()?;
            if std::mem::take(&mut cx.thread.is_waiting) {
                return check_all_arrive(cx).map(|()| Stop::Barrier);
            }
        } else if let Frame { plan: Some(plan), cursor, .. } = &mut cx.thread.frame
            && let Some(block) = cursor.advance(&plan.order)
        {
            let plan = plan.clone();
            start_block(cx, &plan, block)?;
        } else if let Some(caller) = cx.thread.callers.pop() {
            leave(cx, caller)?;
        } else {
            return Ok(cx.b.start(cx.thread.exit).map_or(Stop::Never, Stop::End));
        }
    }
}

/// The code of the other invocations goes where this one stands, so it must stand outside all branches and loops.
fn check_all_arrive(cx: &mut Context) -> Result<()> {
    let thread = &cx.thread;
    let blocks = &cx.b.function().blocks.items()[thread.exit.index()..];
    let is_bypassed = blocks.iter().any(|block| block.state == BlockState::Pending && block.incoming.is_some());
    let is_in_loop = |frame: &Frame| {
        frame.plan.as_ref().is_some_and(|plan| plan.nest(frame.block - frame.first_block).header.is_some())
    };
    cx.shared.work += (blocks.len() + thread.callers.len()) as u64;
    if is_bypassed || thread.callers.iter().chain([&thread.frame]).any(is_in_loop) {
        let what = "a barrier of a tessellation control shader in a branch or a loop, or after a return";
        return Err(unsupported(what).or_at(cx.b.origin));
    }
    Ok(())
}

/// Gives the parameters their values, and makes the labels of a new copy of `id`.
fn frame(cx: &mut Context, id: Id, arguments: &[Id]) -> Result<Frame> {
    let module = cx.module;
    let function = module.function(id)?;
    let plan = cx.shared.plans.of(module, function)?;
    let start = module.blocks[function.blocks.start as usize].label;
    let head = module.instructions(function.at).take_while(|inst| inst.at < start);
    let mut parameters = head.filter(|inst| inst.op == Opcode::FunctionParameter);
    for &argument in arguments {
        let parameter = parameters.next().ok_or_else(|| invalid("a call has too many arguments"))?;
        let operand = cx.operand_of(argument)?;
        if !matches!((module[operand.ty], module[parameter.ty]), (Type::Pointer { .. }, Type::Pointer { .. })) {
            cx.check_type(operand, parameter.ty)?;
        }
        cx.define(parameter.result, operand);
    }
    if parameters.next().is_some() {
        return Err(invalid("a function has more parameters than it is given"));
    }
    let blocks = function.blocks.len() as u32;
    cx.shared.work += u64::from(start - function.at + blocks);
    Ok(Frame {
        function: id,
        plan,
        after: cx.b.block(),
        cursor: cx.thread.labels.enter(&mut cx.b, blocks as usize),
        first_block: function.blocks.start,
        blocks,
        block: function.blocks.start,
        at: start,
        next: start,
        returned: module.instruction(function.at).ty,
        waves_before: cx.wave_operations,
        waves_before_block: cx.wave_operations,
    })
}

fn call(cx: &mut Context, inst: &Instruction) -> Result<()> {
    let callee = frame(cx, inst.word(0)?, inst.rest(1))?;
    if callee.returned != inst.ty {
        return Err(wrong_type());
    }
    let function = callee.function;
    cx.thread.callers.push(std::mem::replace(&mut cx.thread.frame, callee));
    debug::enter(cx, function);
    Ok(())
}

fn leave(cx: &mut Context, caller: Frame) -> Result<()> {
    let callee = std::mem::replace(&mut cx.thread.frame, caller);
    let call = cx.module.instruction(cx.thread.frame.at);
    cx.thread.labels.leave(callee.cursor);
    cx.b.origin = origin(call.at);
    debug::leave(cx);
    if let Some(results) = cx.b.start(callee.after) {
        let result = cx.value(&results, call.ty)?;
        cx.define(call.result, result);
    }
    Ok(())
}

fn start_block(cx: &mut Context, plan: &Plan, number: u32) -> Result<()> {
    let module = cx.module;
    let frame = &mut cx.thread.frame;
    frame.block = frame.first_block + number;
    let block = module.blocks[frame.block as usize];
    frame.at = block.label;
    frame.next = block.label;
    frame.waves_before_block = if plan.nest(number).follows_loop { frame.waves_before } else { cx.wave_operations };
    cx.b.origin = origin(block.merge.unwrap_or(block.label));
    let unroll = plan.order.latch(number).map(|_| unrolling(cx, &block));
    let Some(arguments) = cx.thread.labels.start(&mut cx.b, cx.thread.frame.cursor, number, unroll) else {
        return Ok(());
    };
    if plan.has_phis(number) {
        let mut rest = &arguments[..];
        for phi in plan::phis(module, &block) {
            let own = rest.split_off(..cx.shared.types.shape(phi.ty).scalars as usize).ok_or_else(wrong_type)?;
            let operand = cx.value(own, phi.ty)?;
            cx.define(phi.result, operand);
        }
    }
    if unroll.is_some() && cx.guards().bound_loops {
        branch::bound_loop(cx, plan, number);
    }
    Ok(())
}

fn unrolling(cx: &Context, header: &Block) -> Unroll {
    let merge = header.merge.map(|at| cx.module.instruction(at)).filter(|merge| merge.op == Opcode::LoopMerge);
    match merge.and_then(|merge| merge.word(2).ok()).map(LoopControl::from_bits_truncate) {
        Some(control) if control.contains(LoopControl::DONT_UNROLL) => Unroll::Never,
        Some(control) if control.contains(LoopControl::UNROLL) => Unroll::Always,
        _ => Unroll::Unsaid,
    }
}
