//! Structured control flow and calls, walked with a stack of tasks.
//!
//! Code that no edge reaches is skipped, so a branch on a constant costs nothing.

use naga::{Block, Function, Handle, Span, Statement, SwitchCase, SwitchValue};

use super::shape::Layout;
use super::{Expr, Frame, Translator, malformed, origin_of};
use crate::diagnostic::Result;
use crate::shader::{BlockId, Unroll, Values};

/// What is left to do, once the tasks above it are done.
enum Task<'a, Statements> {
    Run(Statements),
    /// Builds one side of a branch in `block`, and goes on to `next`.
    Arm {
        block: BlockId,
        body: &'a Block,
        next: BlockId,
    },
    EndArm {
        next: BlockId,
    },
    Merge(BlockId),
    Continuing(&'a Block),
    Repeat {
        header: BlockId,
        break_if: Option<Expr>,
    },
    /// Goes on after the innermost loop or switch.
    Leave,
    Return,
}

/// A loop or a switch that is being built.
struct Breakable {
    exit: BlockId,
    is_loop: bool,
}

struct Loop {
    continuing: BlockId,
    /// The one block that leads back to the header.
    latch: BlockId,
    /// `Translator::wave_operations` at the header.
    wave_operations: u32,
    /// How many scopes are open in the loop's body.
    depth: usize,
    /// How many values were in the body's scope at the first `continue`. Later ones do not reach `continuing`.
    reaching: Option<usize>,
}

struct Call<'a> {
    caller: Frame<'a>,
    result: Option<Expr>,
    exit: BlockId,
    /// How many loops and values in scope belong to the callers.
    loops: usize,
    in_scope: usize,
}

struct Walk<'t, 'a, 'b, Statements> {
    t: &'t mut Translator<'a, 'b>,
    /// naga does not name the type of this iterator.
    statements_of: fn(&'a Block) -> Statements,
    tasks: Vec<Task<'a, Statements>>,
    breakables: Vec<Breakable>,
    loops: Vec<Loop>,
    calls: Vec<Call<'a>>,
    /// For each open scope, how many values were in scope before it.
    scopes: Vec<usize>,
    returned: Option<Values>,
}

/// Builds the entry point's body, whose arguments are in place, and gives its result unless it never returns.
pub(super) fn walk<'a>(t: &mut Translator<'a, '_>) -> Result<Option<Values>> {
    let (breakables, loops, calls, scopes, returned) = Default::default();
    let frame = t.frame;
    let tasks = Vec::with_capacity(32);
    let mut walk = Walk { t, statements_of: Block::span_iter, tasks, breakables, loops, calls, scopes, returned };
    walk.enter(frame, None)?;
    while let Some(task) = walk.tasks.pop() {
        walk.perform(task)?;
    }
    Ok(walk.returned)
}

impl<'a, Statements: Iterator<Item = (&'a Statement, &'a Span)>> Walk<'_, 'a, '_, Statements> {
    fn perform(&mut self, task: Task<'a, Statements>) -> Result<()> {
        match task {
            Task::Run(statements) => self.run(statements)?,
            Task::Arm { block, body, next } => {
                if self.t.b.start(block).is_some() {
                    self.scopes.push(self.t.in_scope.len());
                    self.tasks.push(Task::EndArm { next });
                    self.schedule(body);
                }
            }
            Task::EndArm { next } => {
                self.fall_into(next);
                self.end_scope();
            }
            Task::Merge(block) => drop(self.t.b.start(block)),
            Task::Continuing(continuing) => self.continuing(continuing)?,
            Task::Repeat { header, break_if } => self.repeat(header, break_if)?,
            Task::Leave => drop(self.t.b.start(self.breakables.pop().ok_or_else(malformed)?.exit)),
            Task::Return => self.leave_call()?,
        }
        Ok(())
    }

    fn schedule(&mut self, block: &'a Block) {
        self.tasks.push(Task::Run((self.statements_of)(block)));
    }

    /// Builds statements up to the first that holds others.
    fn run(&mut self, mut statements: Statements) -> Result<()> {
        while let Some((statement, &span)) = statements.next().filter(|_| self.t.b.is_open()) {
            if let Statement::Emit(range) = statement {
                range.clone().try_for_each(|expression| self.t.emit(expression))?;
                continue;
            }
            self.t.b.origin = origin_of(span);
            self.t.check_size()?;
            match *statement {
                Statement::Block(_)
                | Statement::If { .. }
                | Statement::Switch { .. }
                | Statement::Loop { .. }
                | Statement::Call { .. } => {
                    self.tasks.push(Task::Run(statements));
                    return self.open(statement);
                }
                Statement::Break => self.break_out()?,
                Statement::Continue => self.continue_loop()?,
                Statement::Return { value } => self.return_from_call(value)?,
                _ => self.t.statement(statement)?,
            }
        }
        Ok(())
    }

    fn open(&mut self, statement: &'a Statement) -> Result<()> {
        match *statement {
            Statement::If { condition, ref accept, ref reject } => self.branch(condition, accept, reject)?,
            Statement::Switch { selector, ref cases } => self.switch(selector, cases)?,
            Statement::Loop { ref body, ref continuing, break_if } => self.start_loop(body, continuing, break_if),
            Statement::Call { function, ref arguments, result } => self.call(function, arguments, result)?,
            Statement::Block(ref block) => self.schedule(block),
            _ => {}
        }
        Ok(())
    }

    fn fall_into(&mut self, block: BlockId) {
        if self.t.b.is_open() {
            self.t.b.jump(block, &[]);
        }
    }

    fn forget_since(&mut self, count: usize) {
        for index in self.t.in_scope.drain(count..) {
            self.t.operands[index as usize] = None;
        }
    }

    fn end_scope(&mut self) {
        if let Some(count) = self.scopes.pop() {
            self.forget_since(count);
        }
    }

    /// Where an edge must lead to run `body` and then `next`.
    fn arm(&mut self, body: &'a Block, next: BlockId) -> BlockId {
        match (&body[..], self.breakables.last()) {
            ([], _) => next,
            ([Statement::Break], Some(breakable)) if self.latch_to_keep().is_none() => breakable.exit,
            _ => {
                let block = self.t.b.block();
                self.tasks.push(Task::Arm { block, body, next });
                block
            }
        }
    }

    fn branch(&mut self, condition: Expr, accept: &'a Block, reject: &'a Block) -> Result<()> {
        let condition = self.t.single(condition)?;
        let merge = self.t.b.block();
        self.tasks.push(Task::Merge(merge));
        let otherwise = self.arm(reject, merge);
        let then = self.arm(accept, merge);
        self.t.b.branch(condition, (then, &[]), (otherwise, &[]));
        Ok(())
    }

    fn switch(&mut self, selector: Expr, cases: &'a [SwitchCase]) -> Result<()> {
        let selector = self.t.word(selector)?;
        let exit = self.t.b.block();
        self.breakables.push(Breakable { exit, is_loop: false });
        self.tasks.push(Task::Leave);
        let mut following = exit;
        let mut default = exit;
        let mut edges = Vec::with_capacity(cases.len());
        for case in cases.iter().rev() {
            following = self.arm(&case.body, if case.fall_through { following } else { exit });
            match case.value {
                SwitchValue::I32(value) => edges.push((u64::from(value as u32), (following, &[][..]))),
                SwitchValue::U32(value) => edges.push((u64::from(value), (following, &[][..]))),
                SwitchValue::Default => default = following,
            }
        }
        edges.reverse();
        self.t.b.switch(selector, (default, &[]), &edges);
        Ok(())
    }

    fn start_loop(&mut self, body: &'a Block, continuing: &'a Block, break_if: Option<Expr>) {
        let b = &mut self.t.b;
        let [header, continuing_block, latch, exit] = [(); 4].map(|()| b.block());
        b.jump(header, &[]);
        b.start_loop(header, Unroll::Unsaid);
        if self.t.job.conventions.force_loop_bounding {
            let has_expired = b.loop_expired();
            let rest = b.block();
            b.branch(has_expired, (exit, &[]), (rest, &[]));
            b.start(rest);
        }
        self.scopes.push(self.t.in_scope.len());
        self.breakables.push(Breakable { exit, is_loop: true });
        let wave_operations = self.t.wave_operations;
        let depth = self.scopes.len();
        self.loops.push(Loop { continuing: continuing_block, latch, wave_operations, depth, reaching: None });
        self.t.loop_depth += 1;
        self.tasks.extend([Task::Leave, Task::Repeat { header, break_if }, Task::Continuing(continuing)]);
        self.schedule(body);
    }

    fn continuing(&mut self, body: &'a Block) -> Result<()> {
        let &Loop { continuing, reaching, .. } = self.loops.last().ok_or_else(malformed)?;
        self.fall_into(continuing);
        self.forget_since(reaching.unwrap_or(self.t.in_scope.len()));
        self.t.b.start(continuing);
        self.schedule(body);
        Ok(())
    }

    fn repeat(&mut self, header: BlockId, break_if: Option<Expr>) -> Result<()> {
        let (Loop { latch, .. }, breakable) = self.loops.pop().zip(self.breakables.last()).ok_or_else(malformed)?;
        match break_if.filter(|_| self.t.b.is_open()) {
            Some(condition) => {
                let condition = self.t.single(condition)?;
                self.t.b.branch(condition, (breakable.exit, &[]), (latch, &[]));
            }
            None => self.fall_into(latch),
        }
        self.t.b.start(latch);
        self.fall_into(header);
        self.end_scope();
        self.t.loop_depth -= 1;
        Ok(())
    }

    /// The latch of this function's innermost loop, if its body has used the subgroup.
    ///
    /// Code that only leads out of a loop is not part of it, so a driver could run it once for the lanes of all
    /// iterations. An edge to the latch that is never taken keeps it inside.
    fn latch_to_keep(&self) -> Option<BlockId> {
        let innermost = self.loops[self.calls.last()?.loops..].last()?;
        (innermost.wave_operations != self.t.wave_operations).then_some(innermost.latch)
    }

    fn break_out(&mut self) -> Result<()> {
        let &Breakable { exit, is_loop } = self.breakables.last().ok_or_else(malformed)?;
        match self.latch_to_keep().filter(|_| is_loop) {
            Some(latch) => self.t.b.opaque_branch((exit, &[]), (latch, &[])),
            None => self.t.b.jump(exit, &[]),
        }
        Ok(())
    }

    fn continue_loop(&mut self) -> Result<()> {
        let innermost = self.loops.last_mut().ok_or_else(malformed)?;
        innermost.reaching.get_or_insert(self.scopes.get(innermost.depth).copied().unwrap_or(self.t.in_scope.len()));
        self.t.b.jump(innermost.continuing, &[]);
        Ok(())
    }

    fn call(&mut self, function: Handle<Function>, arguments: &[Expr], result: Option<Expr>) -> Result<()> {
        let first = self.t.operands.len();
        for &argument in arguments {
            let operand = self.t.operand(argument)?;
            self.t.operands.push(Some(operand));
        }
        let info = &self.t.job.info[function];
        let function = &self.t.module.functions[function];
        self.enter(Frame { function, info, arguments: first, locals: 0, expressions: 0 }, result)
    }

    fn enter(&mut self, callee: Frame<'a>, result: Option<Expr>) -> Result<()> {
        let t = &mut *self.t;
        self.calls.push(Call {
            caller: t.frame,
            result,
            exit: t.b.block(),
            loops: self.loops.len(),
            in_scope: t.in_scope.len(),
        });
        let locals = t.operands.len();
        t.frame = Frame { locals, expressions: locals + callee.function.local_variables.len(), ..callee };
        t.operands.resize(t.frame.expressions + callee.function.expressions.len(), None);
        t.find_indexed_values()?;
        t.declare_locals()?;
        self.tasks.push(Task::Return);
        self.schedule(&callee.function.body);
        Ok(())
    }

    fn return_from_call(&mut self, value: Option<Expr>) -> Result<()> {
        let exit = self.calls.last().ok_or_else(malformed)?.exit;
        let value = value.map(|value| self.t.operand(value)).transpose()?;
        let scalars = value.map_or(&[][..], |operand| &self.t.pool[operand.range()]);
        match self.latch_to_keep() {
            Some(latch) => self.t.b.opaque_branch((exit, scalars), (latch, &[])),
            None => self.t.b.jump(exit, scalars),
        }
        Ok(())
    }

    fn leave_call(&mut self) -> Result<()> {
        let call = self.calls.pop().ok_or_else(malformed)?;
        let t = &mut *self.t;
        // A function with a result can still reach its end: after `discard`, or when a loop's bound runs out.
        if t.b.is_open() {
            t.leaves.clear();
            if let Some(result) = &t.frame.function.result {
                t.find_leaves(result.ty, Layout::Packed)?;
            }
            let anything: Values = t.leaves.iter().map(|&(_, ty)| t.b.undefined(ty)).collect();
            t.b.jump(call.exit, &anything);
        }
        t.in_scope.truncate(call.in_scope);
        t.operands.truncate(t.frame.arguments);
        t.indexed.truncate(t.indexed.partition_point(|&index| index < t.frame.arguments));
        t.frame = call.caller;
        self.returned = t.b.start(call.exit);
        if let (Some(result), Some(scalars)) = (call.result, &self.returned) {
            let value = t.keep(scalars);
            let value = t.copied_if_indexed(result, value)?;
            t.define(result, value);
        }
        Ok(())
    }
}
