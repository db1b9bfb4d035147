//! Calls that are one of DXIL's operations: the intrinsics that stand for one, and direct calls of `dx.op.*`.

use smallvec::SmallVec;

use super::memory::Manner;
use super::resource::ResourceKey;
use super::{Walk, one};
use crate::diagnostic::Result;
use crate::diagnostic::table::{NoShaderForm, NotConstant, NotKnown, OperationName, UnknownOpcode};
use crate::dxil::{self, Memory, OP_PREFIX, Op, OpType, Overloads, ResourceClass, ResourceType, Traits};
use crate::front::llvm::exposed::Pointee;
use crate::front::llvm::intrinsic::Vector;
use crate::front::llvm::shape::{Part, Role};
use crate::llvm::{Call, ConstId, ConstKind, FunctionId, TypeId, Value as Operand, excerpt};
use crate::shader::{BinaryOp, Kind, Placement, Sharing, Ty, Value, Values, expand};

impl Walk<'_, '_> {
    pub(super) fn direct_operation(&mut self, callee: FunctionId, ty: TypeId, call: &Call) -> Result<Option<Values>> {
        let Some((&opcode, arguments)) = self.module[call.arguments].split_first() else { return Ok(None) };
        let opcode = self.known(opcode, "an opcode")?;
        let op = Op::from_code(opcode).ok_or(UnknownOpcode { opcode })?;
        let name = &self.module[self.module[callee].header.name];
        let mut parts = name[OP_PREFIX.len()..].splitn(2, |&byte| byte == b'.');
        if parts.next() != Some(op.class().as_bytes()) {
            return Err(OperationName { name: excerpt(name), opcode, operation: op.name(), class: op.class() }.into());
        }
        if arguments.len() != op.params().len() {
            return Ok(None);
        }
        self.state.needs_validation = true;
        match op {
            Op::CreateHandle | Op::CreateHandleForLib => {
                Err(NoShaderForm { what: "a handle made from the metadata of finished DXIL" }.into())
            }
            Op::CreateHandleFromHeap | Op::CreateHandleFromBinding | Op::AnnotateHandle => {
                self.make_handle(op, arguments)
            }
            Op::VectorReduceAnd => self.vector_operation(Vector::Reduce(BinaryOp::And), op, ty, arguments),
            Op::VectorReduceOr => self.vector_operation(Vector::Reduce(BinaryOp::Or), op, ty, arguments),
            Op::FDot => self.vector_operation(Vector::Dot, op, ty, arguments),
            Op::RawBufferVectorLoad | Op::RawBufferVectorStore => self.vector_access(ty, arguments),
            _ if op.overloads(self.b.shader.target.dxil).contains(Overloads::UDT) => {
                self.operation_with_payload(op, ty, arguments, parts.next().unwrap_or_default())
            }
            _ => self.operation(op, ty, arguments, &[], true),
        }
    }

    /// `op` on each lane of the arguments, which `constants` follow. With `is_direct`, `undef` stays what it is.
    pub(super) fn operation(
        &mut self,
        op: Op,
        ty: TypeId,
        arguments: &[Operand],
        constants: &[u32],
        is_direct: bool,
    ) -> Result<Option<Values>> {
        let overload = self.overload(op, ty, arguments)?;
        let Some(mut operands) = self.operation_operands(op, overload, arguments, is_direct)? else { return Ok(None) };
        operands.extend(constants.iter().map(|&constant| one(self.b.i8(constant))));
        if is_direct && !self.address_signature(op, overload, &mut operands)? {
            return Ok(None);
        }
        self.apply_to_lanes(op, overload, ty, &operands)
    }

    fn overload(&mut self, op: Op, result: TypeId, arguments: &[Operand]) -> Result<Ty> {
        if !op.is_overloaded() {
            return Ok(Ty::Void);
        }
        let typed = op.params().iter().zip(arguments).find(|(param, _)| param.ty == OpType::Overload);
        let shape = self.shape(typed.map_or(result, |(_, &argument)| self.module.type_of(argument)))?;
        let overloads = op.overloads(self.b.shader.target.dxil);
        Ok(match self.state.shapes.parts[shape].first() {
            Some(Part { bits: 1, .. }) if op.is(Traits::WAVE) && !overloads.contains(Overloads::I1) => Ty::I32,
            Some(Part { bits: 8, .. }) => Ty::I8,
            Some(Part { bits: 16, ty, .. }) if !ty.is_float() => self.native_i16(),
            part => part.map_or(Ty::I32, |part| part.ty),
        })
    }

    fn operation_operands(
        &mut self,
        op: Op,
        overload: Ty,
        arguments: &[Operand],
        is_direct: bool,
    ) -> Result<Option<SmallVec<[Values; 4]>>> {
        if overload == Ty::I8 {
            return Err(NoShaderForm { what: "an operation on 8-bit values" }.into());
        }
        let mut operands = SmallVec::new();
        for (param, &argument) in op.params().iter().zip(arguments) {
            let shape = self.shape(self.module.type_of(argument))?;
            let mut lanes = self.values(argument)?;
            let wanted = Ty::of_op(param.ty, overload);
            let is_undefined =
                |constant: ConstId| matches!(self.module[constant].kind, ConstKind::Undef | ConstKind::Poison);
            let is_unused = is_direct && matches!(argument, Operand::Const(constant) if is_undefined(constant));
            for (at, lane) in lanes.iter_mut().enumerate() {
                let part = self.part(shape, at);
                let is_token = param.ty >= OpType::Handle || param.ty == OpType::Overload && overload == Ty::Void;
                let is_widened = part.bits == 1 && param.ty == OpType::Overload && op.is(Traits::WAVE);
                let fits = is_widened || part.bits == wanted.bits() && part.ty.is_float() == wanted.is_float();
                *lane = match self.b.as_constant(*lane) {
                    _ if is_token != (part.role == Role::Token) => return Ok(None),
                    position if wanted == Ty::Several => self.object(position)?,
                    _ if !fits => return Ok(None),
                    _ if is_unused && !is_token => self.b.unused(wanted),
                    None if wanted == Ty::I8 => {
                        return Err(NotConstant { operation: op.name(), operand: param.name }.into());
                    }
                    _ if wanted == Ty::I16 => {
                        self.use_16_bit_types();
                        self.b.resize(*lane, wanted, false)
                    }
                    _ => self.b.resize(*lane, wanted, false),
                };
            }
            operands.push(lanes);
        }
        Ok(Some(operands))
    }

    fn apply_to_lanes(&mut self, op: Op, overload: Ty, ty: TypeId, operands: &[Values]) -> Result<Option<Values>> {
        let shape = self.shape(ty)?;
        let lanes = operands.iter().map(|operand| operand.len()).max().unwrap_or(1);
        let fields = shape.len() / lanes.max(1);
        if fields > Ty::fields(op.result(), overload) as usize {
            return Ok(None);
        }
        let results = self.each_lane(operands, |walk, lane| {
            let result = expand::operation(&mut walk.b, op, overload, lane);
            Ok(Some(match (op.result(), walk.b.ty(result)) {
                (OpType::Void, _) => Values::new(),
                (OpType::HitObject | OpType::NodeHandle | OpType::NodeRecordHandle, _) => {
                    walk.objects.push(result);
                    one(walk.b.i32(walk.objects.len() as u32))
                }
                (_, Ty::Several) => (0..fields as u32).map(|field| walk.b.extract(result, field)).collect(),
                _ => one(result),
            }))
        })?;
        if op.memory() == Memory::NoReturn && results.is_some() {
            self.b.unreachable();
        }
        let held = |(value, part): (Value, &Part)| match (self.b.ty(value), part.bits) {
            (Ty::I16, 16) if !part.ty.is_float() => self.b.resize(value, part.ty, false),
            (Ty::I32, 1) if op.is(Traits::WAVE) => self.b.reinterpret(value, Ty::I1),
            _ => value,
        };
        let results = results.filter(|results| results.len() == shape.len());
        Ok(results.map(|results| results.into_iter().zip(&self.state.shapes.parts[shape]).map(held).collect()))
    }

    fn object(&self, position: Option<u64>) -> Result<Value> {
        let object = position.and_then(|position| self.objects.get((position as usize).checked_sub(1)?));
        Ok(*object.ok_or(NoShaderForm { what: "a hit object that is chosen at run time" })?)
    }

    /// An operation that takes a pointer to a struct, which `suffix` may name.
    fn operation_with_payload(
        &mut self,
        op: Op,
        ty: TypeId,
        args: &[Operand],
        suffix: &[u8],
    ) -> Result<Option<Values>> {
        let position = op.params().iter().position(|param| param.ty == OpType::Overload);
        let Some(position) = position.filter(|_| op != Op::DispatchMesh) else {
            return Err(NoShaderForm { what: "an operation of a mesh, amplification or node shader" }.into());
        };
        let Some(mut operands) = self.operation_operands(op, Ty::Void, args, true)? else { return Ok(None) };
        let [pointer] = operands[position][..] else { return Ok(None) };
        let named = self.struct_named(suffix).map(Pointee::Type);
        let exposed = self.expose(pointer, named)?;
        operands[position] = one(exposed.pointer);
        let results = self.apply_to_lanes(op, Ty::Void, ty, &operands)?;
        if !matches!(op, Op::ReportHit | Op::HitObject_FromRayQueryWithAttrs) {
            self.copy_back(exposed);
        }
        Ok(results)
    }

    fn vector_operation(&mut self, which: Vector, op: Op, ty: TypeId, args: &[Operand]) -> Result<Option<Values>> {
        let first = self.module.type_of(args[0]);
        let is_offered = op.overloads(op.since()).allows(self.module, first);
        let fits = is_offered && args.iter().all(|&other| self.module.type_of(other) == first);
        if fits { self.vector_intrinsic(which, ty, args) } else { Ok(None) }
    }

    /// `RawBufferVectorLoad` or `RawBufferVectorStore`. Only a structured buffer has an offset beside the index.
    fn vector_access(&mut self, ty: TypeId, arguments: &[Operand]) -> Result<Option<Values>> {
        let [handle, index, offset] = self.all_values(arguments[..3].iter().copied())?[..] else { return Ok(None) };
        if [handle, index, offset].iter().any(|&value| self.b.ty(value) != Ty::I32) {
            return Ok(None);
        }
        let (start, offset) = match self.b.function()[offset].kind {
            Kind::Undefined => (handle, index),
            _ => (self.b.element(handle, &[index]), offset),
        };
        let pointer = self.b.offset(start, offset);
        let manner = Manner { align: 4, sharing: Sharing::Exclusive };
        match (self.module.types.fields(ty), arguments) {
            (Some(&[vector, TypeId::I32]), [_, _, _, _]) => {
                let mut results = self.load(vector, pointer, manner)?;
                // The validator refuses any use of a status that no load gave.
                results.push(self.b.unused(Ty::I32));
                Ok(Some(results))
            }
            (_, &[_, _, _, value, _]) => {
                let values = self.values(value)?;
                self.store(self.module.type_of(value), pointer, &values, manner).map(|()| Some(Values::new()))
            }
            _ => Ok(None),
        }
    }

    /// A handle from a heap or a binding has no type until `AnnotateHandle` gives it one.
    fn make_handle(&mut self, op: Op, arguments: &[Operand]) -> Result<Option<Values>> {
        let values = self.all_values(arguments.iter().copied())?;
        let constant =
            |value| self.b.as_constant(value).map(|bits| bits as u32).ok_or(NotKnown { what: "a resource's binding" });
        let untyped = |class| ResourceType { class, ..ResourceType::default() };
        let (key, index) = match (op, &values[..]) {
            (Op::CreateHandleFromHeap, &[index, _, _]) if self.b.ty(index) == Ty::I32 => {
                (ResourceKey::in_heap(untyped(ResourceClass::Srv)), self.marked(index, arguments[2])?)
            }
            (Op::CreateHandleFromBinding, &[first, last, space, class, register, _])
                if self.b.ty(register) == Ty::I32 =>
            {
                let lower_bound = constant(first)?;
                let last = constant(last)?;
                let space = constant(space)?;
                let Some(class) = ResourceClass::from_code(constant(class)?.into()) else { return Ok(None) };
                let range_size = if last == u32::MAX {
                    dxil::Resource::UNBOUNDED
                } else {
                    last.wrapping_sub(lower_bound).wrapping_add(1)
                };
                let index = self.b.binary_with(BinaryOp::Sub, register, lower_bound.into());
                let key = ResourceKey {
                    placement: Placement::Fixed,
                    space,
                    lower_bound,
                    range_size,
                    ..ResourceKey::in_heap(untyped(class))
                };
                (key, self.marked(index, arguments[2])?)
            }
            (Op::AnnotateHandle, &[handle, basics, details]) => {
                let ty = ResourceType::from_words([constant(basics)?, constant(details)?]);
                match self.untyped.get(&handle) {
                    Some(&(key, index)) => {
                        let resource = self.resource(ResourceKey { ty, ..key })?;
                        return Ok(Some(one(self.b.handle(resource, index))));
                    }
                    None => return Ok(Some(one(handle))),
                }
            }
            _ => return Ok(None),
        };
        let resource = self.resource(key)?;
        let handle = self.b.handle(resource, index);
        self.untyped.insert(handle, (key, index));
        Ok(Some(one(handle)))
    }
}
