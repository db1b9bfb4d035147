//! Copies the body of one function into the linked module. Its parameters, blocks and instructions keep their order, so
//! each id only moves by a fixed distance.
//!
//! Two things mean less in DXIL than in LLVM IR, and are copied as what they mean: an atomic operation orders nothing,
//! and an index never wraps around.

use smallvec::SmallVec;

use super::UnitId;
use super::merge::Merger;
use super::symbols::Definition;
use crate::arena::{List, Run};
use crate::diagnostic::Result;
use crate::diagnostic::table::NoShaderForm;
use crate::dxil::{ATTACHMENTS, Op, OpCall};
use crate::llvm::{
    Attachment, Block, BlockId, Call, Edge, Flags, Function, FunctionId, Inst, InstId, InstKind, Metadata, MetadataId,
    Module, Ordering, Param, ParamId, Value,
};

/// A hint is a tuple of tuples at most.
const HINT_DEPTH: u32 = 2;

struct Body<'a, 'm> {
    merger: &'m mut Merger<'a>,
    unit: UnitId,
    source: &'a Module,
    /// What is added to the index of an id, with wrapping.
    moves: Moves,
}

struct Moves {
    params: usize,
    blocks: usize,
    insts: usize,
}

pub(super) fn copy(merger: &mut Merger, Definition { unit, function }: Definition, copy: FunctionId) -> Result<()> {
    let source = &merger.units[unit].module;
    let original = &source[function];
    let linked = &mut merger.module;
    let (first_param, first_block, first_inst) =
        (linked.params.next_id(), linked.blocks.next_id(), linked.insts.next_id());
    let moves = Moves {
        params: first_param.index().wrapping_sub(original.params.get(0).map_or(0, ParamId::index)),
        blocks: first_block.index().wrapping_sub(original.blocks.get(0).map_or(0, BlockId::index)),
        insts: first_inst.index().wrapping_sub(original.insts.get(0).map_or(0, InstId::index)),
    };
    linked.insts.items_mut().reserve(original.insts.len());
    let mut body = Body { merger, unit, source, moves };
    for param in original.params.iter() {
        let ty = body.merger.ty(unit, source[param].ty);
        body.merger.module.params.push(Param { name: List::EMPTY, ty });
    }
    for block in original.blocks.iter() {
        let first = body.merger.module.insts.next_id();
        source[block].insts.iter().try_for_each(|inst| body.instruction(&source[inst]))?;
        let linked = &mut body.merger.module;
        linked.blocks.push(Block { name: List::EMPTY, insts: Run::new(first, linked.insts.next_id()) });
    }
    let linked = &mut merger.module;
    linked.functions[copy] = Function {
        params: Run::new(first_param, linked.params.next_id()),
        blocks: Run::new(first_block, linked.blocks.next_id()),
        insts: Run::new(first_inst, linked.insts.next_id()),
        ..linked[copy]
    };
    Ok(())
}

impl Body<'_, '_> {
    fn instruction(&mut self, inst: &Inst) -> Result<()> {
        let kind = self.kind(inst.kind)?;
        let ty = self.merger.ty(self.unit, inst.ty);
        let flags = if matches!(kind, InstKind::Gep { .. }) { Flags::INBOUNDS } else { inst.flags };
        let attachments = if inst.attachments.is_empty() { List::EMPTY } else { self.hints(inst.attachments)? };
        let copy = self.merger.module.insts.push(Inst { flags, attachments, span: inst.span, ..Inst::new(kind, ty) });
        let is_bound = |call: &OpCall| matches!(call.op, Op::CreateHandle | Op::CreateHandleFromBinding);
        if let Some(call) = OpCall::of(self.source, &inst.kind).filter(is_bound) {
            let resource = self.merger.sources[self.unit].handles.resolve_call(Some(call)).resource;
            let resource = resource.ok_or(NoShaderForm { what: "a handle of a resource that the metadata lacks" })?;
            let merged = self.merger.resources.merge(self.merger.units, self.unit, resource)?;
            self.merger.resources.handles.insert(copy, merged);
        }
        Ok(())
    }

    fn kind(&mut self, mut kind: InstKind) -> Result<InstKind> {
        use InstKind::*;
        let operands: &mut [&mut Value] = match &mut kind {
            Cast { value: a, .. } | Load { pointer: a, .. } | Return(Some(a)) => &mut [a],
            Binary { left: a, right: b, .. }
            | Compare { left: a, right: b, .. }
            | ExtractElement { vector: a, index: b }
            | Store { pointer: a, value: b, .. } => &mut [a, b],
            Select { condition: a, then: b, otherwise: c }
            | InsertElement { vector: a, element: b, index: c }
            | ShuffleVector { left: a, right: b, mask: c } => &mut [a, b, c],
            Return(None) | Unreachable => &mut [],
            _ => return self.compound(kind),
        };
        for operand in operands {
            **operand = self.value(**operand)?;
        }
        Ok(kind)
    }

    /// The instructions that hold more than values.
    fn compound(&mut self, kind: InstKind) -> Result<InstKind> {
        use InstKind::*;
        const RELAXED: Ordering = Ordering::Monotonic;
        Ok(match kind {
            Call(call) => Call(self.call(call)?),
            ExtractValue { aggregate, indices } => {
                ExtractValue { aggregate: self.value(aggregate)?, indices: self.indices(indices) }
            }
            InsertValue { aggregate, value, indices } => InsertValue {
                aggregate: self.value(aggregate)?,
                value: self.value(value)?,
                indices: self.indices(indices),
            },
            Alloca { allocated, count, align } => {
                Alloca { allocated: self.merger.ty(self.unit, allocated), count: self.value(count)?, align }
            }
            Gep { source, base, indices } => Gep {
                source: self.merger.ty(self.unit, source),
                base: self.value(base)?,
                indices: self.values(indices)?,
            },
            AtomicRmw { op, pointer, value, .. } => {
                AtomicRmw { op, pointer: self.value(pointer)?, value: self.value(value)?, ordering: RELAXED }
            }
            CmpXchg { pointer, expected, replacement, .. } => CmpXchg {
                pointer: self.value(pointer)?,
                expected: self.value(expected)?,
                replacement: self.value(replacement)?,
                success: RELAXED,
                failure: RELAXED,
            },
            Phi(edges) => Phi(self.edges(edges)?),
            Jump(to) => Jump(self.block(to)),
            Branch { condition, then, otherwise } => {
                Branch { condition: self.value(condition)?, then: self.block(then), otherwise: self.block(otherwise) }
            }
            Switch { selector, default, cases } => {
                Switch { selector: self.value(selector)?, default: self.block(default), cases: self.edges(cases)? }
            }
            Fence(ordering) => Fence(ordering),
            _ => return Err(NoShaderForm { what: "this instruction in DXIL" }.into()),
        })
    }

    /// A call of an import takes the type of the definition, whose structs may have other names.
    fn call(&mut self, call: Call) -> Result<Call> {
        let callee = self.value(call.callee)?;
        let signature = match self.merger.module.as_function(callee) {
            Some(function) => self.merger.module[function].header.ty,
            None => self.merger.ty(self.unit, call.signature),
        };
        Ok(Call { callee, signature, arguments: self.values(call.arguments)?, attributes: None, ..call })
    }

    #[inline]
    fn value(&mut self, value: Value) -> Result<Value> {
        Ok(match value {
            Value::Inst(inst) => Value::Inst(InstId::new(inst.index().wrapping_add(self.moves.insts))),
            Value::Param(param) => Value::Param(ParamId::new(param.index().wrapping_add(self.moves.params))),
            Value::Const(constant) => Value::Const(self.merger.constant(self.unit, constant)?),
            // Only debug info passes metadata, and it is left behind.
            Value::Metadata(_) => Value::Metadata(self.merger.module.md_tuple(&[])),
        })
    }

    fn block(&self, block: BlockId) -> BlockId {
        BlockId::new(block.index().wrapping_add(self.moves.blocks))
    }

    fn indices(&mut self, indices: List<u32>) -> List<u32> {
        self.merger.module.indices.add(self.source[indices].iter().copied())
    }

    fn values(&mut self, values: List<Value>) -> Result<List<Value>> {
        let copies = self.merger.module.values.add(self.source[values].iter().copied());
        for at in copies.range() {
            self.merger.module.values.items_mut()[at] = self.value(self.merger.module.values.items()[at])?;
        }
        Ok(copies)
    }

    fn edges(&mut self, edges: List<Edge>) -> Result<List<Edge>> {
        let copies = self.merger.module.edges.add(self.source[edges].iter().copied());
        for at in copies.range() {
            let Edge { value, block } = self.merger.module.edges.items()[at];
            self.merger.module.edges.items_mut()[at] = Edge { value: self.value(value)?, block: self.block(block) };
        }
        Ok(copies)
    }

    /// The attachments that bear on the output.
    fn hints(&mut self, attachments: List<Attachment>) -> Result<List<Attachment>> {
        let source = self.source;
        let mut hints = SmallVec::<[Attachment; 2]>::new();
        for &Attachment { kind, node } in &source[attachments] {
            if ATTACHMENTS.iter().any(|kept| *kept.as_bytes() == source[kind]) {
                let kind = self.merger.module.symbol(&source[kind]);
                hints.extend(self.node(node, HINT_DEPTH)?.map(|node| Attachment { kind, node }));
            }
        }
        Ok(self.merger.module.attachments.add(hints))
    }

    /// Strings, numbers and tuples. A tuple that names itself, as a loop's does, has `null` there.
    fn node(&mut self, node: MetadataId, depth: u32) -> Result<Option<MetadataId>> {
        let source = self.source;
        if let Some(&known) = self.merger.sources[self.unit].nodes.get(&node) {
            return Ok(known);
        }
        let copy = match source[node] {
            Metadata::String(text) => self.merger.module.md_string(&source[text]),
            Metadata::Value(Value::Const(number)) if source.as_int(node).is_some() => {
                let number = self.merger.constant(self.unit, number)?;
                self.merger.module.md_constant(number)
            }
            Metadata::Tuple { operands, .. } if depth > 0 => {
                self.merger.sources[self.unit].nodes.insert(node, None);
                let copy = |&operand: &Option<MetadataId>| operand.map_or(Ok(None), |part| self.node(part, depth - 1));
                let operands = source[operands].iter().map(copy).collect::<Result<SmallVec<[_; 4]>>>()?;
                self.merger.module.md_tuple(&operands)
            }
            _ => return Ok(None),
        };
        self.merger.sources[self.unit].nodes.insert(node, Some(copy));
        Ok(Some(copy))
    }
}
