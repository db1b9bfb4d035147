//! Structured control flow and calls, walked with a stack of tasks.
//!
//! Code that no edge reaches is skipped, so a branch on a constant costs nothing.

use naga::{Block, Function, Handle, Span, Statement, SwitchCase, SwitchValue};

use super::{Context, Expr, Frame, expression, indexed, malformed, origin_of, statement, variable};
use crate::diagnostic::Result;
use crate::front::common::flow::fall_into;
use crate::front::common::value;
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
    EndLoop {
        break_if: Option<Expr>,
    },
    EndSwitch,
    Return,
}

/// What of a loop's body is in scope in its `continuing`.
struct Body {
    /// How many scopes are open in it.
    depth: usize,
    /// How many values were in its scope at the first `continue`. Later ones do not reach `continuing`.
    reaching: Option<usize>,
}

struct Call<'a> {
    caller: Frame<'a>,
    result: Option<Expr>,
    /// How many values in scope belong to the callers.
    in_scope: usize,
}

struct Walk<'t, 'a, 'b, Statements> {
    cx: &'t mut Context<'a, 'b>,
    /// naga does not name the type of this iterator.
    statements_of: fn(&'a Block) -> Statements,
    tasks: Vec<Task<'a, Statements>>,
    loops: Vec<Body>,
    calls: Vec<Call<'a>>,
    /// For each open scope, how many values were in scope before it.
    scopes: Vec<usize>,
    returned: Option<Values>,
}

/// Builds the entry point's body, whose arguments are in place, and gives its result unless it never returns.
pub(super) fn walk<'a>(cx: &mut Context<'a, '_>) -> Result<Option<Values>> {
    let frame = cx.frame;
    let mut walk = Walk {
        cx,
        statements_of: Block::span_iter,
        tasks: Vec::with_capacity(32),
        loops: Vec::new(),
        calls: Vec::new(),
        scopes: Vec::new(),
        returned: None,
    };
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
                if self.cx.b.start(block).is_some() {
                    self.scopes.push(self.cx.in_scope.len());
                    self.tasks.push(Task::EndArm { next });
                    self.schedule(body);
                }
            }
            Task::EndArm { next } => {
                fall_into(&mut self.cx.b, next);
                self.end_scope();
            }
            Task::Merge(block) => drop(self.cx.b.start(block)),
            Task::Continuing(continuing) => self.continuing(continuing)?,
            Task::EndLoop { break_if } => self.end_loop(break_if)?,
            Task::EndSwitch => self.cx.flow.end_switch(&mut self.cx.b)?,
            Task::Return => self.leave_call()?,
        }
        Ok(())
    }

    fn schedule(&mut self, block: &'a Block) {
        self.tasks.push(Task::Run((self.statements_of)(block)));
    }

    /// Builds statements up to the first that holds others.
    fn run(&mut self, mut statements: Statements) -> Result<()> {
        while let Some((statement, &span)) = statements.next().filter(|_| self.cx.b.is_open()) {
            if let Statement::Emit(range) = statement {
                range.clone().try_for_each(|handle| expression::emit(self.cx, handle))?;
                continue;
            }
            self.cx.b.origin = origin_of(span);
            self.cx.check_size()?;
            match *statement {
                Statement::Block(_)
                | Statement::If { .. }
                | Statement::Switch { .. }
                | Statement::Loop { .. }
                | Statement::Call { .. } => {
                    self.tasks.push(Task::Run(statements));
                    return self.open(statement);
                }
                Statement::Break => self.cx.flow.break_out(&mut self.cx.b)?,
                Statement::Continue => self.continue_loop()?,
                Statement::Return { value } => self.return_from_call(value)?,
                _ => statement::statement(self.cx, statement)?,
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
            _ => return Err(malformed()),
        }
        Ok(())
    }

    fn forget_since(&mut self, count: usize) {
        for index in self.cx.in_scope.drain(count..) {
            self.cx.operands[index as usize] = None;
        }
    }

    fn end_scope(&mut self) {
        if let Some(count) = self.scopes.pop() {
            self.forget_since(count);
        }
    }

    /// Where an edge must lead to run `body` and then `next`.
    fn arm(&mut self, body: &'a Block, next: BlockId) -> BlockId {
        match (&body[..], self.cx.flow.plain_break()) {
            ([], _) => next,
            ([Statement::Break], Some(exit)) => exit,
            _ => {
                let block = self.cx.b.block();
                self.tasks.push(Task::Arm { block, body, next });
                block
            }
        }
    }

    fn branch(&mut self, condition: Expr, accept: &'a Block, reject: &'a Block) -> Result<()> {
        let condition = self.cx.single(condition)?;
        let merge = self.cx.b.block();
        self.tasks.push(Task::Merge(merge));
        let otherwise = self.arm(reject, merge);
        let then = self.arm(accept, merge);
        self.cx.b.branch(condition, (then, &[]), (otherwise, &[]));
        Ok(())
    }

    fn switch(&mut self, selector: Expr, cases: &'a [SwitchCase]) -> Result<()> {
        let selector = self.cx.word(selector)?;
        let exit = self.cx.flow.begin_switch(&mut self.cx.b);
        self.tasks.push(Task::EndSwitch);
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
        self.cx.b.switch(selector, (default, &[]), &edges);
        Ok(())
    }

    fn start_loop(&mut self, body: &'a Block, continuing: &'a Block, break_if: Option<Expr>) {
        self.cx.flow.begin_loop(&mut self.cx.b, Unroll::Unsaid, self.cx.job.conventions.guards.bound_loops);
        self.scopes.push(self.cx.in_scope.len());
        self.loops.push(Body { depth: self.scopes.len(), reaching: None });
        self.tasks.extend([Task::EndLoop { break_if }, Task::Continuing(continuing)]);
        self.schedule(body);
    }

    fn continuing(&mut self, body: &'a Block) -> Result<()> {
        if let Some(reaching) = self.loops.last().ok_or_else(malformed)?.reaching {
            self.forget_since(reaching);
        }
        self.schedule(body);
        self.cx.flow.begin_continuing(&mut self.cx.b)
    }

    fn end_loop(&mut self, break_if: Option<Expr>) -> Result<()> {
        let break_if =
            break_if.filter(|_| self.cx.b.is_open()).map(|condition| self.cx.single(condition)).transpose()?;
        self.loops.pop();
        self.end_scope();
        self.cx.flow.end_loop(&mut self.cx.b, break_if)
    }

    fn continue_loop(&mut self) -> Result<()> {
        let innermost = self.loops.last_mut().ok_or_else(malformed)?;
        innermost.reaching.get_or_insert(self.scopes.get(innermost.depth).copied().unwrap_or(self.cx.in_scope.len()));
        self.cx.flow.continue_loop(&mut self.cx.b)
    }

    fn call(&mut self, function: Handle<Function>, arguments: &[Expr], result: Option<Expr>) -> Result<()> {
        let first = self.cx.operands.len();
        for &argument in arguments {
            let operand = self.cx.operand(argument)?;
            self.cx.operands.push(Some(operand));
        }
        let info = self.cx.job.info.function(function);
        let function = &self.cx.module.functions[function];
        self.enter(Frame { function, info, arguments: first, locals: 0, expressions: 0 }, result)
    }

    fn enter(&mut self, callee: Frame<'a>, result: Option<Expr>) -> Result<()> {
        let cx = &mut *self.cx;
        self.calls.push(Call { caller: cx.frame, result, in_scope: cx.in_scope.len() });
        cx.flow.begin_call(&mut cx.b);
        let locals = cx.operands.len();
        cx.frame = Frame { locals, expressions: locals + callee.function.local_variables.len(), ..callee };
        cx.operands.resize(cx.frame.expressions + callee.function.expressions.len(), None);
        indexed::find_indexed_values(cx)?;
        variable::declare_locals(cx)?;
        self.tasks.push(Task::Return);
        self.schedule(&callee.function.body);
        Ok(())
    }

    fn return_from_call(&mut self, value: Option<Expr>) -> Result<()> {
        let value = value.map(|value| self.cx.operand(value)).transpose()?;
        let scalars = value.map_or(&[][..], |operand| &self.cx.pool[operand.range()]);
        self.cx.flow.return_with(&mut self.cx.b, scalars)
    }

    fn leave_call(&mut self) -> Result<()> {
        let call = self.calls.pop().ok_or_else(malformed)?;
        let cx = &mut *self.cx;
        // A function with a result can still reach its end: after `discard`, or when a loop's bound runs out.
        if cx.b.is_open() {
            let leaves = cx.frame.function.result.as_ref().map(|result| cx.leaves(result.ty)).transpose()?;
            let anything = value::undefined(&mut cx.b, leaves.map_or(&[], |leaves| &cx.shapes[leaves]));
            cx.flow.return_with(&mut cx.b, &anything)?;
        }
        cx.in_scope.truncate(call.in_scope);
        cx.operands.truncate(cx.frame.arguments);
        cx.copies.end_call(cx.frame.arguments);
        cx.frame = call.caller;
        self.returned = cx.flow.end_call(&mut cx.b)?;
        if let (Some(result), Some(scalars)) = (call.result, &self.returned) {
            let value = cx.keep(scalars);
            let value = indexed::copied_if_indexed(cx, result, value)?;
            cx.define(result, value);
        }
        Ok(())
    }
}
