//! Spells block parameters as phis, and exits as terminators with their hints.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::body::Body;
use crate::arena::{Arena, List};
use crate::diagnostic::Result;
use crate::dxil::{BRANCH_HINTS, BREAK_CONDITION, LOOP_HINTS, Memory};
use crate::llvm::{
    self, Attachment, ConstKind, Inst, InstKind, IntPredicate, Linkage, Metadata, MetadataId, Module, Ordering,
    Predicate, Type, TypeId,
};
use crate::shader::{BlockId, BlockState, Exit, Kind, Live, Unroll, Value};

pub(super) struct Flow {
    blocks: Arena<BlockId, llvm::BlockId>,
    /// True, in a way that no optimiser sees.
    opaque_truth: Option<llvm::Value>,
    /// By header.
    loop_hints: HashMap<BlockId, MetadataId>,
}

impl Flow {
    pub(super) fn new(function: &Live, first: llvm::BlockId) -> Self {
        let mut blocks = Arena::filled(function.blocks.len(), first);
        for (position, &block) in function.order.iter().enumerate() {
            blocks[block] = llvm::BlockId::new(first.index() + position);
        }
        Self { blocks, opaque_truth: None, loop_hints: HashMap::new() }
    }

    pub(super) fn begin(&mut self, body: &mut Body, block: BlockId) -> Result<()> {
        let function = body.function;
        if block == BlockId::ENTRY {
            let is_needed = function.order.iter().any(|&block| function[block].exit == Exit::Opaque);
            self.opaque_truth = is_needed.then(|| opaque_truth(body)).transpose()?;
            return Ok(());
        }
        for param in function.params(block) {
            if !body.computes(param) {
                continue;
            }
            body.origin = function[param].origin;
            let ty = body.handle_type(param).unwrap_or_else(|| body.ty(function.ty(param)));
            body.values[param] = Some(body.add(InstKind::Phi(List::EMPTY), ty));
        }
        Ok(())
    }

    pub(super) fn fill_phis(&self, body: &mut Body) -> Result<()> {
        let function = body.function;
        let mut edges = Vec::new();
        for (block, param) in
            function.order[1..].iter().flat_map(|&block| function.params(block).map(move |param| (block, param)))
        {
            if !body.computes(param) {
                continue;
            }
            for edge in function.incoming(block) {
                let argument = function.argument(edge, param);
                let is_undefined = function[argument].kind.is(Kind::Undefined);
                let value = if let Some(ty) = body.handle_type(param) {
                    body.passed_handle(argument, ty)?
                } else if is_undefined {
                    let ty = body.ty(function.ty(param));
                    body.constant(ty, ConstKind::Undef)
                } else {
                    body.value(argument)?
                };
                edges.push(llvm::Edge { value, block: self.blocks[function[edge].from] });
            }
            let incoming = body.emitter.module.edges.add(edges.drain(..).rev());
            let llvm::Value::Inst(phi) = body.value(param)? else { return Err(body.broken("a parameter has no phi")) };
            body.emitter.module.insts[phi].kind = InstKind::Phi(incoming);
        }
        body.fill_vector_phis(|block| self.blocks[block])
    }

    pub(super) fn end(&mut self, body: &mut Body, block: BlockId) -> Result<()> {
        let function = body.function;
        body.origin = function[block].origin;
        let target = |position| self.blocks[function[function.outgoing(block, position)].to];
        let is_final =
            |value: Value| matches!(function[value].kind, Kind::Op(op, _) if op.memory() == Memory::NoReturn);
        let kind = match function[block].exit {
            Exit::Jump => InstKind::Jump(target(0)),
            Exit::Branch(condition) => {
                InstKind::Branch { condition: body.value(condition)?, then: target(0), otherwise: target(1) }
            }
            Exit::Opaque => {
                let condition = self.opaque_truth.ok_or_else(|| body.broken("an opaque branch has no condition"))?;
                InstKind::Branch { condition, then: target(0), otherwise: target(1) }
            }
            Exit::Switch(selector) => {
                let mut cases = Vec::new();
                for edge in function[block].outgoing.iter().skip(1) {
                    let number = function[edge].case.ok_or_else(|| body.broken("a case has no number"))?;
                    cases.push(llvm::Edge { value: body.value(number)?, block: self.blocks[function[edge].to] });
                }
                InstKind::Switch {
                    selector: body.value(selector)?,
                    default: target(0),
                    cases: body.emitter.module.edges.add(cases),
                }
            }
            _ if function.body(block).next_back().is_some_and(is_final) => InstKind::Unreachable,
            Exit::Return(results) => InstKind::Return(body.result_from(&function[results])?),
            // The validator allows `unreachable` only after an operation that ends the shader.
            Exit::Unreachable => InstKind::Return(body.any_result()?),
        };
        let attachments = self.hints(body.emitter.module, function, block);
        body.push(Inst { attachments, ..Inst::new(kind, TypeId::VOID) });
        Ok(())
    }

    fn hints(&mut self, module: &mut Module, function: &Live, block: BlockId) -> List<Attachment> {
        let mut attachments = SmallVec::<[Attachment; 2]>::new();
        if let (Some(hint), Exit::Branch(_) | Exit::Switch(_)) = (function[block].hint, function[block].exit) {
            let operands = [module.md_string(BRANCH_HINTS), module.md_i32(hint.code())];
            attachments.push(Attachment { kind: module.symbol(BRANCH_HINTS), node: self_naming(module, &operands) });
        }
        let forbids_unrolling = |&edge: &_| {
            function[function.edges[edge].to].state == BlockState::LoopHeader(Unroll::Never)
                && function.is_back_edge(edge)
        };
        if let Some(back) = function[block].outgoing.iter().find(forbids_unrolling) {
            let node = *self.loop_hints.entry(function[back].to).or_insert_with(|| {
                let name = module.md_string("llvm.loop.unroll.disable");
                let property = module.md_tuple(&[Some(name)]);
                self_naming(module, &[property])
            });
            attachments.push(Attachment { kind: module.symbol(LOOP_HINTS), node });
        }
        module.attachments.add(attachments)
    }
}

/// A node whose first operand is itself, which keeps it apart from all others.
fn self_naming(module: &mut Module, operands: &[MetadataId]) -> MetadataId {
    let own = module.metadata.nodes.arena().next_id();
    let operands: SmallVec<[_; 3]> = std::iter::once(&own).chain(operands).map(|&node| Some(node)).collect();
    let operands = module.metadata.operands.intern(&operands);
    module.metadata.nodes.push_distinct(Metadata::Tuple { distinct: true, operands })
}

/// Whether `BREAK_CONDITION` is zero.
pub(super) fn opaque_truth(body: &mut Body) -> Result<llvm::Value> {
    let module = &mut *body.emitter.module;
    let address = *body.emitter.break_condition.get_or_insert_with(|| {
        let name = module.symbol(BREAK_CONDITION);
        let ty = module.types.intern(Type::Array { element: TypeId::I32, len: 1 });
        let global = module.add_global(name, ty, 0);
        let zeros = module.constants.intern(ty, ConstKind::Zero);
        let header = llvm::Header { linkage: Linkage::Internal, ..module[global].header };
        module.globals[global] = llvm::Global { header, is_constant: true, initializer: Some(zeros) };
        header.address
    });
    let zero = body.i32(0);
    let pointer = body.member(address.into(), &[zero])?;
    let loaded = body.add(InstKind::Load { pointer, align: 4, ordering: Ordering::NotAtomic }, TypeId::I32);
    Ok(body
        .add(InstKind::Compare { predicate: Predicate::Int(IntPredicate::Eq), left: loaded, right: zero }, TypeId::I1))
}
