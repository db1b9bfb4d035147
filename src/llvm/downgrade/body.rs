//! Downgrades the body of a function.
//!
//! Casts move the instructions, so an operand stands as the number of a slot until the function ends. The first slots
//! are the source's instructions, and the others are the casts.

use hashbrown::HashMap;

use super::intrinsics::Intrinsic;
use super::module::Downgrade;
use super::zeros::{negative_zero, zero};
use super::{Expression, pointers};
use crate::arena::{List, Run};
use crate::diagnostic::Result;
use crate::diagnostic::table::NoOlderForm;
use crate::llvm::*;

/// One of the target's instructions, which need not exist yet.
#[derive(Clone, Copy)]
struct Slot {
    ty: TypeId,
    inst: Option<InstId>,
}

struct Body<'d, 'a> {
    shared: &'d mut Downgrade<'a>,
    function: &'a Function,
    params: Run<ParamId>,
    first_block: usize,
    slots: Vec<Slot>,
    /// The slots of the casts that phis need, by the source's block that they end and its value.
    edge_casts: HashMap<(BlockId, Value, TypeId), Value>,
    casts_by_block: HashMap<BlockId, Vec<(Value, usize)>>,
    /// The nodes that wrap a slot.
    local_nodes: Vec<MetadataId>,
}

fn slot(number: usize) -> Value {
    Value::Inst(InstId::new(number))
}

impl Downgrade<'_> {
    pub(super) fn body(&mut self, id: FunctionId) -> Result<()> {
        let (function, (Some(new), _)) = (&self.source[id], self.functions[id]) else { return Ok(()) };
        let first_param = self.target.params.next_id();
        let first_inst = self.target.insts.next_id();
        let Type::Function { params, .. } = self.target[self.target[new].header.ty] else { return Ok(()) };
        for (position, param) in function.params.iter().enumerate() {
            let name = self.symbol(self.source[param].name);
            let ty = self.target[params][position];
            self.target.params.push(Param { name, ty });
        }
        let params = Run::new(first_param, self.target.params.next_id());
        let first_block = self.target.blocks.next_id();
        let attachments = self.attachments(function.header.attachments)?;
        let mut body = Body {
            shared: self,
            function,
            params,
            first_block: first_block.index(),
            slots: Default::default(),
            edge_casts: Default::default(),
            casts_by_block: Default::default(),
            local_nodes: Default::default(),
        };
        body.plan()?;
        function.blocks.iter().try_for_each(|block| body.block(block))?;
        let insts = Run::new(first_inst, body.shared.target.insts.next_id());
        body.fill_in_slots(insts);
        let blocks = Run::new(first_block, self.target.blocks.next_id());
        let new = &mut self.target.functions[new];
        *new = Function { header: Header { attachments, ..new.header }, params, blocks, insts, ..*new };
        Ok(())
    }
}

impl Body<'_, '_> {
    /// Gives each result its type, then each phi the casts that it needs.
    fn plan(&mut self) -> Result<()> {
        let source = self.shared.source;
        for id in self.function.insts.iter() {
            let ty = self.result_type(id).map_err(|error| error.or_at(source[id].span))?;
            self.slots.push(Slot { ty, inst: None });
        }
        for (number, id) in self.function.insts.iter().enumerate() {
            let (InstKind::Phi(edges), ty) = (source[id].kind, self.slots[number].ty) else { continue };
            for edge in &source[edges] {
                let Some((value, found)) = self.local(edge.value) else { continue };
                if found != ty
                    && self.edge_casts.try_insert((edge.block, edge.value, ty), slot(self.slots.len())).is_ok()
                {
                    self.casts_by_block.entry(edge.block).or_default().push((value, self.slots.len()));
                    self.slots.push(Slot { ty, inst: None });
                }
            }
        }
        Ok(())
    }

    fn intrinsic(&self, inst: &Inst) -> Option<Intrinsic> {
        let InstKind::Call(call) = inst.kind else { return None };
        let callee = self.shared.source.as_function(call.callee)?;
        self.shared.functions[callee].1.filter(|_| self.shared.source[callee].header.ty == call.signature)
    }

    fn result_type(&mut self, id: InstId) -> Result<TypeId> {
        let source = self.shared.source;
        let inst = &source[id];
        let pointee = match inst.kind {
            _ if self.intrinsic(inst).is_some() => return Ok(TypeId::VOID),
            InstKind::Alloca { .. } if inst.ty != TypeId::PTR => {
                return Err(NoOlderForm { what: "an `alloca` in an address space".to_owned() }.into());
            }
            InstKind::Alloca { allocated, .. } => Some(allocated),
            InstKind::Gep { source: stepped, indices, .. } => source.gep_target(stepped, &source[indices]),
            InstKind::Phi(_) | InstKind::Select { .. } | InstKind::Cast { .. } | InstKind::Freeze(_) => {
                self.shared.accesses.get(&Value::Inst(id)).copied()
            }
            _ => None,
        };
        self.shared.pointer_type(inst.ty, pointee)
    }

    /// The operand for a parameter or a result, and its type.
    fn local(&self, value: Value) -> Option<(Value, TypeId)> {
        match value {
            Value::Inst(inst) => self.function.insts.position(inst).map(|number| (slot(number), self.slots[number].ty)),
            Value::Param(param) => {
                let param = self.params.get(self.function.params.position(param)?)?;
                Some((Value::Param(param), self.shared.target[param].ty))
            }
            Value::Const(_) | Value::Metadata(_) => None,
        }
    }

    /// An operand with whatever type it has in the target.
    fn natural(&mut self, value: Value) -> Result<(Value, TypeId)> {
        let Downgrade { importer, target, .. } = self.shared;
        match value {
            Value::Const(constant) => {
                importer.constant(target, constant).map(|constant| (constant.into(), target[constant].ty))
            }
            Value::Metadata(node) => Ok((Value::Metadata(self.argument_node(node)?), TypeId::METADATA)),
            _ => self.local(value).ok_or_else(|| NoOlderForm { what: "a value of another function".to_owned() }.into()),
        }
    }

    /// An operand of the target's type `ty`.
    fn cast(&mut self, value: Value, ty: TypeId) -> Result<Value> {
        if let Value::Const(constant) = value {
            return self.shared.importer.constant_as(&mut self.shared.target, constant, ty).map(Value::Const);
        }
        let (value, found) = self.natural(value)?;
        if found == TypeId::VOID {
            return Err(NoOlderForm { what: "the type `token`".to_owned() }.into());
        }
        if found == ty {
            return Ok(value);
        }
        self.slots.push(Slot { ty, inst: None });
        self.bitcast(value, self.slots.len() - 1);
        Ok(slot(self.slots.len() - 1))
    }

    fn bitcast(&mut self, value: Value, number: usize) {
        let cast = Inst::new(InstKind::Cast { op: CastOp::Bitcast, value }, self.slots[number].ty);
        self.slots[number].inst = Some(self.shared.target.insts.push(cast));
    }

    /// An operand whose pointers, if any, point to `i8`.
    fn plain(&mut self, value: Value) -> Result<Value> {
        let ty = self.shared.ty(self.shared.source.type_of(value))?;
        self.cast(value, ty)
    }

    /// An operand that points to the target's type `pointee`.
    fn pointer(&mut self, value: Value, pointee: TypeId) -> Result<Value> {
        let Downgrade { importer, target, source, .. } = self.shared;
        let ty = importer.pointer_to(target, source.type_of(value), pointee);
        self.cast(value, ty)
    }

    /// A pointer, and a value that it is accessed with.
    fn access(&mut self, pointer: Value, value: Value) -> Result<(Value, Value)> {
        let ty = self.shared.ty(self.shared.source.type_of(value))?;
        Ok((self.pointer(pointer, ty)?, self.cast(value, ty)?))
    }

    fn target_block(&self, block: BlockId) -> BlockId {
        BlockId::new(self.first_block + self.function.blocks.position(block).unwrap_or(0))
    }

    fn block(&mut self, id: BlockId) -> Result<()> {
        let source = self.shared.source;
        let first = self.shared.target.insts.next_id();
        for inst in source[id].insts.iter() {
            if source[inst].kind.is_terminator() {
                for (value, number) in self.casts_by_block.remove(&id).unwrap_or_default() {
                    self.bitcast(value, number);
                }
            }
            self.instruction(inst).map_err(|error| error.or_at(source[inst].span))?;
        }
        let block = Block {
            name: self.shared.symbol(source[id].name),
            insts: Run::new(first, self.shared.target.insts.next_id()),
        };
        self.shared.target.blocks.push(block);
        Ok(())
    }

    fn instruction(&mut self, id: InstId) -> Result<()> {
        let inst = &self.shared.source[id];
        let number = self.function.insts.position(id).unwrap_or(0);
        let ty = self.slots[number].ty;
        let kind = match (inst.kind, self.intrinsic(inst)) {
            (_, Some(Intrinsic::Dropped)) => None,
            (InstKind::Call(call), Some(Intrinsic::Debug { declares })) => self.debug_call(call, declares)?,
            (InstKind::Call(call), intrinsic) => Some(InstKind::Call(self.call(call, intrinsic)?)),
            (kind, _) => Some(self.kind(kind, ty)?),
        };
        let (Some(kind), shared) = (kind, &mut *self.shared) else { return Ok(()) };
        let location = inst.location.map(|node| shared.importer.node(&mut shared.target, node)).transpose()?.flatten();
        let name = shared.symbol(inst.name);
        let attachments = shared.attachments(inst.attachments)?;
        self.slots[number].inst =
            Some(shared.target.insts.push(Inst { kind, ty, name, location, attachments, ..*inst }));
        Ok(())
    }

    /// `ty` is the target's type for the result.
    fn kind(&mut self, kind: InstKind, ty: TypeId) -> Result<InstKind> {
        use InstKind::*;
        let source = self.shared.source;
        Ok(match kind {
            Binary { op, left, right } => Binary { op, left: self.plain(left)?, right: self.plain(right)? },
            FNeg(value) => Binary {
                op: BinaryOp::FSub,
                left: negative_zero(&mut self.shared.target, ty)?.into(),
                right: self.plain(value)?,
            },
            Freeze(value) => {
                let value = self.cast(value, ty)?;
                let target = &mut self.shared.target;
                let value = if matches!(value, Value::Const(id) if target[id].kind == ConstKind::Undef) {
                    zero(target, ty).into()
                } else {
                    value
                };
                Select {
                    condition: target.constants.intern(TypeId::I1, ConstKind::Int(1)).into(),
                    then: value,
                    otherwise: value,
                }
            }
            Cast { op, value } => Cast { op, value: self.natural(value)?.0 },
            Compare { predicate, left, right } => {
                let (left, compared) = self.natural(left)?;
                Compare { predicate, left, right: self.cast(right, compared)? }
            }
            Select { condition, then, otherwise } => Select {
                condition: self.plain(condition)?,
                then: self.cast(then, ty)?,
                otherwise: self.cast(otherwise, ty)?,
            },
            Phi(edges) => Phi(self.edges(edges, ty)?),
            ExtractElement { vector, index } => {
                ExtractElement { vector: self.plain(vector)?, index: self.plain(index)? }
            }
            InsertElement { vector, element, index } => {
                InsertElement { vector: self.plain(vector)?, element: self.plain(element)?, index: self.plain(index)? }
            }
            ShuffleVector { left, right, mask } => {
                ShuffleVector { left: self.plain(left)?, right: self.plain(right)?, mask: self.plain(mask)? }
            }
            ExtractValue { aggregate, indices } => {
                ExtractValue { aggregate: self.plain(aggregate)?, indices: self.indices(indices) }
            }
            InsertValue { aggregate, value, indices } => InsertValue {
                aggregate: self.plain(aggregate)?,
                value: self.plain(value)?,
                indices: self.indices(indices),
            },
            Alloca { allocated, count, align } => {
                Alloca { allocated: self.shared.ty(allocated)?, count: self.plain(count)?, align }
            }
            Gep { source: stepped, base, indices } => {
                let stepped = self.shared.ty(stepped)?;
                let indices = source[indices].iter().map(|&index| self.plain(index)).collect::<Result<Vec<_>>>()?;
                Gep {
                    source: stepped,
                    base: self.pointer(base, stepped)?,
                    indices: self.shared.target.values.add(indices),
                }
            }
            Load { pointer, align, ordering } => Load { pointer: self.pointer(pointer, ty)?, align, ordering },
            Store { pointer, value, align, ordering } => {
                self.access(pointer, value).map(|(pointer, value)| Store { pointer, value, align, ordering })?
            }
            AtomicRmw { op, .. } if op > RmwOp::UMin || !matches!(self.shared.target[ty], Type::Int(_)) => {
                return Err(NoOlderForm {
                    what: format!("`atomicrmw {op}` of `{}`", self.shared.target.type_name(ty)),
                }
                .into());
            }
            AtomicRmw { op, pointer, value, ordering } => {
                self.access(pointer, value).map(|(pointer, value)| AtomicRmw { op, pointer, value, ordering })?
            }
            CmpXchg { pointer, expected, replacement, success, failure } => {
                let (pointer, expected) = self.access(pointer, expected)?;
                CmpXchg { pointer, expected, replacement: self.plain(replacement)?, success, failure }
            }
            Call(call) => Call(self.call(call, None)?),
            VaArg(list) => VaArg(self.plain(list)?),
            Return(value) => Return(value.map(|value| self.plain(value)).transpose()?),
            Jump(to) => Jump(self.target_block(to)),
            Branch { condition, then, otherwise } => Branch {
                condition: self.plain(condition)?,
                then: self.target_block(then),
                otherwise: self.target_block(otherwise),
            },
            Switch { selector, default, cases } => {
                let (selector, ty) = self.natural(selector)?;
                Switch { selector, default: self.target_block(default), cases: self.edges(cases, ty)? }
            }
            Fence(_) | Unreachable => kind,
        })
    }

    fn indices(&mut self, indices: List<u32>) -> List<u32> {
        self.shared.target.indices.add(self.shared.source[indices].iter().copied())
    }

    fn edges(&mut self, edges: List<Edge>, ty: TypeId) -> Result<List<Edge>> {
        let source = self.shared.source;
        let mut old = Vec::with_capacity(edges.len());
        for edge in &source[edges] {
            let planned = self.edge_casts.get(&(edge.block, edge.value, ty)).copied();
            old.push(Edge {
                value: planned.map_or_else(|| self.cast(edge.value, ty), Ok)?,
                block: self.target_block(edge.block),
            });
        }
        Ok(self.shared.target.edges.add(old))
    }

    fn call(&mut self, call: Call, intrinsic: Option<Intrinsic>) -> Result<Call> {
        let source = self.shared.source;
        let direct = source.as_function(call.callee).filter(|&callee| source[callee].header.ty == call.signature);
        let (callee, signature) = match direct.and_then(|callee| self.shared.functions[callee].0) {
            Some(callee) => (self.shared.target[callee].header.address.into(), self.shared.target[callee].header.ty),
            None => {
                let pointee = |_: &Downgrade, position| pointers::stated_pointee(source, call.attributes, position);
                let signature = self.shared.signature(call.signature, pointee)?;
                (self.pointer(call.callee, signature)?, signature)
            }
        };
        let params =
            if let Type::Function { params, .. } = self.shared.target[signature] { params } else { List::EMPTY };
        let extra = intrinsic.and_then(|intrinsic| intrinsic.extra_argument(source, call));
        let mut arguments = Vec::with_capacity(call.arguments.len() + 1);
        for &argument in &source[call.arguments] {
            if let Some((_, constant)) = extra.filter(|&(position, _)| position == arguments.len()) {
                arguments.push(self.shared.target.constants.intern(constant.ty, constant.kind).into());
            }
            let declared = self.shared.target[params].get(arguments.len()).copied();
            arguments.push(if let Some(ty) = declared { self.cast(argument, ty)? } else { self.plain(argument)? });
        }
        let Downgrade { importer, target, .. } = self.shared;
        let attributes = importer.attributes(target, call.attributes.filter(|_| intrinsic.is_none()));
        Ok(Call { callee, signature, arguments: target.values.add(arguments), attributes, convergence: None, ..call })
    }

    /// An argument of type `metadata`. What has no form is an empty tuple, as in LLVM when a value is deleted.
    fn argument_node(&mut self, node: MetadataId) -> Result<MetadataId> {
        let source = self.shared.source;
        let only = if let Metadata::ArgList(list) = source[node]
            && let [Some(only)] = source[list]
        {
            only
        } else {
            node
        };
        let local = source.as_value(only).and_then(|value| self.local(value)).filter(|&(_, ty)| ty != TypeId::VOID);
        let Downgrade { importer, target, .. } = self.shared;
        let Some((value, _)) = local else {
            return Ok(importer.node(target, only)?.unwrap_or_else(|| target.md_tuple(&[])));
        };
        let wrapper = target.metadata.nodes.push_distinct(Metadata::Value(value));
        self.local_nodes.push(wrapper);
        Ok(wrapper)
    }

    fn debug_call(&mut self, call: Call, declares: bool) -> Result<Option<InstKind>> {
        let source = self.shared.source;
        let [Value::Metadata(value), Value::Metadata(variable), Value::Metadata(expression), ..] =
            source[call.arguments]
        else {
            return Ok(None);
        };
        let expression = Expression::of(source, expression);
        let value = expression.is_exact().then(|| self.argument_node(value)).transpose()?;
        let Downgrade { importer, target, .. } = self.shared;
        let value = value.unwrap_or_else(|| {
            let unknown = target.constants.intern(TypeId::I32, ConstKind::Undef);
            target.md_constant(unknown)
        });
        Ok(importer
            .node(target, variable)?
            .map(|variable| importer.debug_functions.call(target, declares, value, variable, &expression).kind))
    }

    fn fill_in_slots(&mut self, insts: Run<InstId>) {
        let slots = &self.slots;
        let target = &mut self.shared.target;
        let filled = |value| match value {
            Value::Inst(number) => slots[number.index()].inst.map_or(value, Value::Inst),
            _ => value,
        };
        insts.iter().for_each(|inst| target.patch_operands(inst, |value| *value = filled(*value), |_| {}));
        for &node in &self.local_nodes {
            if let Some(value) = target.as_value(node) {
                target.metadata.nodes.replace(node, Metadata::Value(filled(value)));
            }
        }
    }
}
