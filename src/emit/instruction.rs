//! Spells one instruction of a legal shader.

use super::body::{Arguments, Body};
use super::{emitter, flow, spelling};
use crate::diagnostic::Result;
use crate::dxil::{Memory, Op, OpType, PRECISE};
use crate::llvm::{self, Flags, Inst, InstKind, Ordering, TypeId};
use crate::shader::{self, Kind, Ty, Value};

impl Body<'_, '_> {
    pub(super) fn instruction(&mut self, value: Value) -> Result<llvm::Value> {
        let function = self.function;
        let shader::Inst { kind, ty, .. } = function[value];
        let operands = function.operands(value);
        if kind.is(Kind::Select)
            && let Some(ty) = self.handle_type(value)
        {
            let [then, otherwise] = [self.passed_handle(operands[1], ty)?, self.passed_handle(operands[2], ty)?];
            let condition = self.value(operands[0])?;
            return Ok(self.add(InstKind::Select { condition, then, otherwise }, ty));
        }
        let mut operand = |position: usize| self.value(operands[position]);
        if let Some(spelt) = arithmetic(kind, &mut operand)? {
            let ty = self.ty(ty);
            return Ok(self.push_arithmetic(value, spelt, ty));
        }
        let spelt = match kind {
            Kind::Load(_) => InstKind::Load { pointer: operand(0)?, align: ty.bytes(), ordering: Ordering::NotAtomic },
            Kind::Store(_) => {
                let align = function.ty(operands[1]).bytes();
                InstKind::Store { pointer: operand(0)?, value: operand(1)?, align, ordering: Ordering::NotAtomic }
            }
            Kind::Atomic(op) => InstKind::AtomicRmw {
                op: spelling::atomic(op),
                value: operand(1)?,
                pointer: self.integer_cell(operands[0], ty)?,
                ordering: Ordering::SeqCst,
            },
            Kind::CompareExchange => return self.compare_exchange(operands, ty),
            Kind::Op(op @ (Op::AnnotateNodeHandle | Op::AnnotateNodeRecordHandle), _) => {
                return self.annotate_node(op, operands);
            }
            Kind::Element => return self.record(operands),
            Kind::Op(op, overload) => return self.operation(value, op, overload),
            Kind::Call(callee) => return self.call_import(callee, operands),
            Kind::Extract(index) => return self.result(operands[0], index, ty),
            Kind::Handle { resource, non_uniform } => return self.handle(resource, operands[0], non_uniform),
            Kind::Wrapped | Kind::ArithmeticFence => return operand(0),
            Kind::OpaqueTruth => return flow::opaque_truth(self),
            Kind::Cell => return self.cell(operands[0], operands[1], &operands[2..]),
            Kind::Subscript(stride) => {
                InstKind::Binary { op: llvm::BinaryOp::Mul, left: operand(0)?, right: self.i32(stride) }
            }
            _ => return Err(self.broken("an instruction that DXIL cannot spell is left")),
        };
        Ok(self.add(spelt, spelling::ty(ty)))
    }

    /// Adds an instruction with the freedom that `model` has.
    #[inline]
    pub(super) fn push_arithmetic(&mut self, model: Value, spelt: InstKind, ty: TypeId) -> llvm::Value {
        let kind = self.function[model].kind;
        let is_float = matches!(kind, Kind::CompareFloat(_)) || matches!(kind, Kind::Binary(op) if op.is_float());
        let flags = if is_float && self.function.is_fast(model) { Flags::FAST } else { Flags::empty() };
        llvm::Value::Inst(self.push(Inst { flags, ..Inst::new(spelt, ty) }))
    }

    fn compare_exchange(&mut self, operands: &[Value], ty: Ty) -> Result<llvm::Value> {
        let exchange = InstKind::CmpXchg {
            pointer: self.integer_cell(operands[0], ty)?,
            expected: self.value(operands[1])?,
            replacement: self.value(operands[2])?,
            success: Ordering::SeqCst,
            failure: Ordering::SeqCst,
        };
        let pair = self.emitter.module.cmpxchg_type(spelling::ty(ty));
        let results = self.add(exchange, pair);
        Ok(self.field(results, 0, spelling::ty(ty)))
    }

    fn result(&mut self, results: Value, index: u32, ty: Ty) -> Result<llvm::Value> {
        let aggregate = self.value(results)?;
        Ok(match self.function[results].kind {
            Kind::Call(_) => self.lane_of(aggregate, index, ty),
            _ => self.field(aggregate, index, spelling::ty(ty)),
        })
    }

    fn operation(&mut self, value: Value, op: Op, overload: Ty) -> Result<llvm::Value> {
        let operands = self.function.operands(value);
        let mut arguments = Arguments::new();
        for &operand in operands {
            arguments.push(self.value(operand)?);
        }
        // An operation on a payload is overloaded by that operand's type.
        let params = if overload == Ty::Void { op.params() } else { &[] };
        let payload = params.iter().position(|param| param.ty == OpType::Overload);
        let ty = payload.map_or(spelling::ty(overload), |position| self.emitter.module.type_of(arguments[position]));
        Ok(self.call_for(value, op, ty, &arguments))
    }

    /// Calls an operation with the freedom that `model` has.
    pub(super) fn call_for(
        &mut self,
        model: Value,
        op: Op,
        overload: TypeId,
        arguments: &[llvm::Value],
    ) -> llvm::Value {
        let operands = self.function.operands(model);
        let call = self.call(op, overload, arguments);
        let is_arithmetic =
            op.memory() == Memory::None && operands.first().is_some_and(|&first| self.function.ty(first).is_float());
        if let (llvm::Value::Inst(call), true) = (call, is_arithmetic && !self.function.is_fast(model)) {
            // This tells the driver not to rewrite the operation, as the lack of `fast` does for an instruction.
            let module = &mut *self.emitter.module;
            module.insts[call].attachments =
                *self.emitter.precise.get_or_insert_with(|| emitter::flag(module, PRECISE));
        }
        call
    }
}

/// The instructions that are the same for scalars and for vectors; `None` for another kind.
#[inline(always)]
pub(super) fn arithmetic(
    kind: Kind,
    mut operand: impl FnMut(usize) -> Result<llvm::Value>,
) -> Result<Option<InstKind>> {
    Ok(Some(match kind {
        Kind::Binary(op) => InstKind::Binary { op: spelling::binary(op), left: operand(0)?, right: operand(1)? },
        Kind::CompareInt(test) => {
            InstKind::Compare { predicate: spelling::int_predicate(test), left: operand(0)?, right: operand(1)? }
        }
        Kind::CompareFloat(test) => {
            InstKind::Compare { predicate: spelling::float_predicate(test), left: operand(0)?, right: operand(1)? }
        }
        Kind::Cast(op) => InstKind::Cast { op: spelling::cast(op), value: operand(0)? },
        Kind::Select => InstKind::Select { condition: operand(0)?, then: operand(1)?, otherwise: operand(2)? },
        _ => return Ok(None),
    }))
}
