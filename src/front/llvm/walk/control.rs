//! Blocks, their exits, and the calls that are inlined, with a stack of our own.

use super::Walk;
use crate::diagnostic::table::Internal;
use crate::diagnostic::{Origin, Result};
use crate::dxil::{BRANCH_HINTS, ControlFlowHint, LOOP_HINTS};
use crate::front::common::blocks::Cursor;
use crate::front::llvm::Input;
use crate::front::llvm::constructors::Slice;
use crate::front::llvm::exposed::Parameter;
use crate::front::llvm::plan::Plan;
use crate::llvm::{
    BlockId, Call, Edge, Function, FunctionId, Inst, InstId, InstKind, MetadataId, Module, Value as Operand,
};
use crate::shader::{self, To, Unroll, Value, Values};

const LOST: Internal = Internal { what: "a block or a phi that its function lacks" };

/// One copy of a function, and how far the walk has come in it.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    pub(super) function: &'a Function,
    plan: &'a Plan,
    origin: Origin,
    first: InstId,
    /// Whether it runs only `first`, as a step of a constructor.
    is_one_step: bool,
    cursor: Cursor,
    block: BlockId,
    next: InstId,
    /// The block that its returns jump to, if it is inlined.
    after: Option<shader::BlockId>,
    /// The call that receives its result.
    call: Option<InstId>,
}

impl<'a> Frame<'a> {
    pub(super) fn new(input: Input<'a>, id: FunctionId, origin: Origin) -> Result<Self> {
        let function = &input.module[id];
        let (block, next) = function.blocks.get(0).zip(function.insts.get(0)).ok_or(LOST)?;
        Ok(Self {
            first: next,
            is_one_step: false,
            function,
            plan: input.callees.plan(id),
            origin,
            cursor: Cursor::default(),
            block,
            next,
            after: None,
            call: None,
        })
    }

    /// The origins of the current block's instructions.
    pub(super) fn block_origins(&self, module: &Module) -> std::ops::RangeInclusive<u32> {
        if self.is_one_step {
            return self.origin_of(self.first).0..=self.origin_of(self.first).0;
        }
        let insts = module[self.block].insts;
        let first = insts.get(0).map_or(self.origin, |first| self.origin_of(first)).0;
        first..=first + insts.len() as u32 - 1
    }

    fn origin_of(&self, inst: InstId) -> Origin {
        Origin(self.origin.0 + 1 + (inst.index() - self.first.index()) as u32)
    }
}

impl<'w> Walk<'_, 'w> {
    /// Walks the root and all that it calls, after `constructors`, and adds the function to the shader.
    pub(in crate::front::llvm) fn run(
        mut self,
        parameters: &[Parameter],
        constructors: &[FunctionId],
        slice: Option<&'w Slice>,
    ) -> Result<()> {
        self.slice = slice;
        self.walk_root(parameters, constructors).map_err(|error| error.or_at(self.cx.b.origin))?;
        self.cx.b.finish()
    }

    fn walk_root(&mut self, parameters: &[Parameter], constructors: &[FunctionId]) -> Result<()> {
        self.receive_arguments(self.frame.function, parameters)?;
        self.make_labels();
        self.is_constructing = true;
        match self.slice.filter(|_| !constructors.is_empty()) {
            Some(slice) => slice.steps.iter().try_for_each(|step| self.construct(step.constructor, step.inst))?,
            None => constructors.iter().try_for_each(|&constructor| self.construct(constructor, None))?,
        }
        self.is_constructing = false;
        self.walk_frames(0)
    }

    /// Runs a constructor from the root, or only one of its instructions.
    fn construct(&mut self, constructor: FunctionId, inst: Option<InstId>) -> Result<()> {
        if !self.cx.b.is_open() {
            return Ok(());
        }
        let call = self.cx.b.origin;
        if let Some(inst) = inst {
            let origin = self.state.origins.add_one(constructor, inst, call);
            let frame = Frame { first: inst, is_one_step: true, ..Frame::new(self.cx.input, constructor, origin)? };
            self.callers.push(std::mem::replace(&mut self.frame, frame));
            self.cx.b.origin = self.frame.origin_of(inst);
            self.step(inst)?;
            if self.callers.len() > 1 {
                self.walk_frames(2)?;
            }
            self.frame = self.callers.pop().ok_or(LOST)?;
        } else {
            self.enter(constructor, None)?;
            self.walk_frames(1)?;
        }
        self.cx.b.origin = call;
        self.cx.check_size()
    }

    /// Goes on until the function that has `depth` callers ends.
    fn walk_frames(&mut self, depth: usize) -> Result<()> {
        loop {
            if self.cx.b.is_open() {
                let inst = self.frame.next;
                self.frame.next = InstId::new(inst.index() + 1);
                self.cx.b.origin = self.frame.origin_of(inst);
                self.step(inst)?;
                self.cx.check_size()?;
            } else if let Some(position) = self.frame.cursor.advance(&self.frame.plan.blocks) {
                self.start_block(position)?;
            } else {
                let is_last = self.callers.len() == depth;
                self.leave()?;
                if is_last {
                    return Ok(());
                }
            }
        }
    }

    fn make_labels(&mut self) {
        self.frame.cursor = self.labels.enter(&mut self.cx.b, self.frame.function.blocks.len());
    }

    fn block_at(&self, position: usize) -> Result<BlockId> {
        Ok(self.frame.function.blocks.get(position).ok_or(LOST)?)
    }

    fn phis(&self, block: BlockId) -> impl Iterator<Item = InstId> + use<'_> {
        self.module[block].insts.iter().take_while(|&inst| matches!(self.module[inst].kind, InstKind::Phi(_)))
    }

    fn start_block(&mut self, position: u32) -> Result<()> {
        let module = self.module;
        let block = self.block_at(position as usize)?;
        let first = module[block].insts.get(0).ok_or(LOST)?;
        self.frame.block = block;
        self.frame.next = first;
        self.cx.b.origin = self.frame.origin_of(first);
        let latch = self.frame.plan.blocks.latch(position).map(|latch| self.block_at(latch as usize)).transpose()?;
        let unroll = latch.map(|latch| unrolling(module, latch));
        let arguments = self.labels.start(&mut self.cx.b, self.frame.cursor, position, unroll);
        let Some(mut arguments) = arguments.as_deref() else { return Ok(()) };
        while let phi @ Inst { kind: InstKind::Phi(_), .. } = &module[self.frame.next] {
            let own = arguments.split_off(..self.cx.leaves(phi.ty)?.len()).ok_or(LOST)?;
            self.state.results[self.frame.next] = self.keep(own);
            self.frame.next = InstId::new(self.frame.next.index() + 1);
        }
        Ok(())
    }

    /// The edge from the current block to `to`.
    fn edge(&mut self, to: BlockId) -> Result<(shader::BlockId, Values)> {
        let position = self.frame.function.blocks.position(to).ok_or(LOST)?;
        let label = self.labels.get(self.frame.cursor, position as u32);
        let inputs = self.frame.plan.inputs(self.module, self.frame.block, to);
        Ok((label, self.all_values(inputs.iter().map(|input| input.value))?))
    }

    pub(super) fn terminator(&mut self, inst: &Inst) -> Result<()> {
        match inst.kind {
            InstKind::Return(value) => {
                let results = self.all_values(value)?;
                match self.frame.after {
                    Some(after) => self.cx.b.jump(after, &results),
                    None => self.return_from_root(value, results)?,
                }
            }
            InstKind::Jump(to) => {
                let (to, arguments) = self.edge(to)?;
                self.cx.b.jump(to, &arguments);
            }
            InstKind::Branch { condition, then, otherwise } => {
                let condition = self.value(condition)?;
                let then = self.edge(then)?;
                let otherwise = self.edge(otherwise)?;
                self.cx.b.hint(hint(self.module, inst));
                self.cx.b.branch(condition, (then.0, &then.1), (otherwise.0, &otherwise.1));
            }
            InstKind::Switch { selector, default, cases } => {
                self.switch(inst, selector, default, &self.module[cases])?
            }
            InstKind::Unreachable => self.cx.b.unreachable(),
            _ => return Err(Internal { what: "an instruction that the walk does not know" }.into()),
        }
        Ok(())
    }

    fn switch(&mut self, inst: &Inst, selector: Operand, default: BlockId, cases: &[Edge]) -> Result<()> {
        self.cx.narrow_lane(self.module.type_of(selector), "a `switch` on more than 64 bits")?;
        let selector = self.value(selector)?;
        let default = self.edge(default)?;
        let edges = cases.iter().map(|case| self.edge(case.block)).collect::<Result<Vec<_>>>()?;
        let numbers = cases.iter().map(|case| self.module.constant_int(case.value));
        let cases = numbers.zip(&edges).map(|(number, (block, arguments))| Some((number?, (*block, &arguments[..]))));
        let cases: Vec<(u64, To)> = cases.collect::<Option<_>>().ok_or(Internal { what: "a case without a number" })?;
        self.cx.b.hint(hint(self.module, inst));
        self.cx.b.switch(selector, (default.0, &default.1), &cases);
        Ok(())
    }

    /// Goes on in a callee, whose result `inst` receives when it ends.
    pub(super) fn inline(&mut self, inst: InstId, call: &Call, callee: FunctionId) -> Result<()> {
        let module = self.module;
        if let Some(slice) = self.slice.filter(|slice| self.callers.is_empty() && slice.covers(callee)) {
            let mut own = slice.steps.iter().filter(|step| step.constructor == callee);
            own.try_for_each(|step| self.construct(callee, step.inst))?;
            return self.finish_call(inst, &[]);
        }
        let function = &self.module[callee];
        for (position, (param, &argument)) in function.params.iter().zip(&module[call.arguments]).enumerate() {
            let mut values = self.values(argument)?;
            self.pass_by_value(&mut values, [call.attributes, function.attributes], position)?;
            self.state.params[param] = self.keep(&values);
        }
        self.enter(callee, Some(inst))
    }

    fn enter(&mut self, callee: FunctionId, call: Option<InstId>) -> Result<()> {
        let origin = self.state.origins.add(self.module, callee, Some(self.cx.b.origin));
        let frame = Frame { after: Some(self.cx.b.block()), call, ..Frame::new(self.cx.input, callee, origin)? };
        self.callers.push(std::mem::replace(&mut self.frame, frame));
        self.make_labels();
        Ok(())
    }

    fn leave(&mut self) -> Result<()> {
        let Some(caller) = self.callers.pop() else { return Ok(()) };
        let left = std::mem::replace(&mut self.frame, caller);
        self.labels.leave(left.cursor);
        self.cx.b.origin = left.call.map_or(self.frame.origin, |call| self.frame.origin_of(call));
        match (left.after.and_then(|after| self.cx.b.start(after)), left.call) {
            (Some(results), Some(call)) => self.finish_call(call, &results),
            _ => Ok(()),
        }
    }

    /// Keeps a call's result, and the call in the loop that its convergence token names.
    pub(super) fn finish_call(&mut self, call: InstId, results: &[Value]) -> Result<()> {
        self.state.results[call] = self.keep(results);
        if let Some(header) = self.frame.plan.rejoin(call).filter(|_| self.cx.b.is_open()) {
            let phis: Vec<_> = self.phis(self.block_at(header as usize)?).map(Operand::Inst).collect();
            let arguments = self.all_values(phis)?;
            self.labels.keep_in_loop(&mut self.cx.b, self.frame.cursor, header, &arguments);
        }
        Ok(())
    }
}

/// The tuples in an attachment that start with a name, as hints do.
fn named_parts(module: &Module, node: MetadataId) -> Option<(&[u8], &[Option<MetadataId>])> {
    let (name, rest) = module.as_tuple(node)?.split_first()?;
    Some((module.as_string((*name)?)?, rest))
}

fn hint(module: &Module, branch: &Inst) -> Option<ControlFlowHint> {
    let node =
        ["hlsl.controlflow.hint", BRANCH_HINTS].iter().find_map(|kind| module.attachment(branch.attachments, kind))?;
    let code = module.as_tuple(node)?.iter().flatten().find_map(|&part| module.as_int(part))?;
    ControlFlowHint::from_code(code).filter(|&hint| hint <= ControlFlowHint::Flatten)
}

fn unrolling(module: &Module, latch: BlockId) -> Unroll {
    let attached = module[latch]
        .insts
        .iter()
        .next_back()
        .and_then(|last| module.as_tuple(module.attachment(module[last].attachments, LOOP_HINTS)?));
    let said = |&node: &MetadataId| match named_parts(module, node)?.0.strip_prefix(b"llvm.loop.unroll.")? {
        b"disable" => Some(Unroll::Never),
        b"enable" | b"full" | b"count" => Some(Unroll::Always),
        _ => None,
    };
    attached.unwrap_or_default().iter().flatten().find_map(said).unwrap_or_default()
}
