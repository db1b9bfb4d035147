//! The instructions that mean more, or something else, in a module of DXIL.

use smallvec::SmallVec;

use super::{State, Walk};
use crate::diagnostic::Result;
use crate::diagnostic::table::UnknownPayload;
use crate::dxil::{BREAK_CONDITION, NON_UNIFORM, Op, OpCall, OpType, Overloads, PRECISE};
use crate::front::common::node;
use crate::front::common::resource::wait_for_group;
use crate::front::llvm::callee::Callee;
use crate::front::llvm::dxil::operation;
use crate::front::llvm::dxil::resources::{self, Tables};
use crate::front::llvm::exposed::{Parameter, Pointee};
use crate::front::llvm::lower::one;
use crate::front::llvm::operator;
use crate::llvm::{
    self, ConstKind, FunctionId, InstId, InstKind, IntPredicate, Module, Predicate, Type, TypeId, Value as Operand,
};
use crate::shader::{BinaryOp, Home, PrototypeId, SlotId, Ty, Value, Values};
use crate::target::Stage;

/// Enough for the operation with the most operands.
type Operands = SmallVec<[Value; 20]>;

impl State<'_> {
    /// Says what a call of `function` calls where it is not inlined.
    pub(in crate::front::llvm) fn call_as(
        &mut self,
        function: FunctionId,
        prototype: PrototypeId,
        parameters: &[Parameter],
    ) {
        self.externals.entry(function).or_insert_with(|| (prototype, parameters.to_vec()));
    }
}

impl Walk<'_, '_> {
    /// The result, or `None` if the instruction is to be translated as in any module.
    #[inline]
    pub(super) fn step_in_dxil(&mut self, tables: &Tables, id: InstId) -> Result<Option<Values>> {
        let module = self.module;
        let inst = &module[id];
        let result = match inst.kind {
            InstKind::Call(ref call) => {
                let callees = self.cx.input.callees;
                let is_operation = callees.resolve(call.callee).is_some_and(|id| callees.kind(id) == Callee::Operation);
                let Some(op) = callees.operation(call).filter(|_| is_operation) else { return Ok(None) };
                self.cx.b.fast =
                    !self.cx.input.options.strict_float && module.attachment(inst.attachments, PRECISE).is_none();
                return self.operation(tables, id, OpCall { op, arguments: &module[call.arguments][1..] });
            }
            InstKind::Load { pointer, .. } if tables.holds_objects(module, inst.ty) => {
                let pointer = self.value(pointer)?;
                resources::as_handle(&self.cx.b, pointer).map(|_| pointer)
            }
            InstKind::Gep { source, base, indices } if module.attachment(inst.attachments, NON_UNIFORM).is_some() => {
                let element = self.resource_element(source, base, &module[indices])?;
                element.map(|handle| resources::non_uniform(&mut self.cx.b, handle))
            }
            InstKind::Compare {
                predicate: Predicate::Int(test @ (IntPredicate::Eq | IntPredicate::Ne)),
                left,
                right,
            } if is_break_condition(module, left) && module.constant_int(right) == Some(0) => {
                let truth = self.cx.b.opaque_truth();
                Some(if test == IntPredicate::Eq { truth } else { self.cx.b.not(truth) })
            }
            // LLVM's is exact, and this one is the driver's.
            InstKind::Binary { op: llvm::BinaryOp::FRem, left, right } if operator::scalar(inst.ty).is_some() => {
                let left = self.value(left)?;
                let right = self.value(right)?;
                Some(self.cx.b.binary(BinaryOp::FRem, left, right))
            }
            _ => None,
        };
        Ok(result.map(one))
    }

    /// The handle that a `getelementptr` gives, if it leads into an array of resources.
    pub(super) fn resource_element(
        &mut self,
        source: TypeId,
        base: Operand,
        indices: &[Operand],
    ) -> Result<Option<Value>> {
        if !self.cx.input.dxil.is_some_and(|tables| tables.holds_objects(self.module, source)) {
            return Ok(None);
        }
        let base = self.value(base)?;
        let Some(first) = resources::as_handle(&self.cx.b, base) else { return Ok(None) };
        self.lower_all(indices, |cx, indices| resources::element(cx, first, source, indices)).map(Some)
    }

    /// `None` for an operation on vectors, which is split into lanes as in any module.
    fn operation(&mut self, tables: &Tables, id: InstId, call: OpCall) -> Result<Option<Values>> {
        let OpCall { op, arguments } = call;
        if op.overloads(op.since()).contains(Overloads::UDT) {
            return self.operation_on_struct(tables, id, call).map(Some);
        }
        let Some(overload) = operation::overload(self.module, op, self.module[id].ty, arguments) else {
            return Ok(None);
        };
        let mut operands = self.operands(arguments)?;
        operation::build(&mut self.cx, tables, id, (op, overload), &mut operands).map(Some)
    }

    /// An `undef` stays what it is, since the operation may demand one.
    fn operands(&mut self, arguments: &[Operand]) -> Result<Operands> {
        let mut operands = Operands::new();
        for &argument in arguments {
            if let Operand::Const(constant) = argument
                && self.module[constant].kind == ConstKind::Undef
                && let Some(ty) = operator::scalar(self.module[constant].ty)
            {
                operands.push(self.cx.b.unused(ty));
                continue;
            }
            self.lower([argument], |_, [argument]| {
                operands.extend_from_slice(argument.scalars);
                Ok(())
            })?;
        }
        Ok(operands)
    }

    /// Lets a group-shared struct keep its type, in case it is dispatched. That must come before any index into it, or a store
    /// would choose among its members by rewriting them all, while other threads write theirs.
    pub(super) fn declare_possible_payload(&mut self, slot: SlotId, ty: TypeId) -> Result<()> {
        let may_dispatch = matches!(self.cx.b.function().header.stage, Stage::Amplification | Stage::Library);
        if may_dispatch && self.module.types.fields(ty).is_some() {
            self.declare_slot(slot, Pointee::Type(ty))?;
        }
        Ok(())
    }

    /// An operation that takes or gives a pointer to a struct of the user's, which must keep its type.
    fn operation_on_struct(&mut self, tables: &Tables, id: InstId, OpCall { op, arguments }: OpCall) -> Result<Values> {
        let module = self.module;
        let position = op.params().iter().position(|param| param.ty == OpType::Overload);
        let pointer = position.map_or(module[id].ty, |position| module.type_of(arguments[position]));
        let Type::Pointer { pointee: Some(ty), .. } = module[pointer] else { return Err(UnknownPayload {}.into()) };
        let mut operands = self.operands(arguments)?;
        let Some(position) = position else { return self.given_struct(ty, &operands).map(one) };
        let variable = self.variable_at(operands[position]).filter(|variable| variable.ty == ty);
        let slot = variable.map(|variable| &self.cx.b.shader.slots[variable.slot]);
        if op == Op::DispatchMesh && slot.is_some_and(|slot| slot.is_shared() && slot.declared.is_some()) {
            return operation::build(&mut self.cx, tables, id, (op, Ty::Void), &mut operands);
        }
        let slot = self.cx.b.function().slot_of(operands[position]);
        if op == Op::DispatchMesh && slot.is_none_or(|slot| self.cx.b.shader.slots[slot].is_shared()) {
            // The operation waits for the group before it reads its payload, so the copy must too.
            wait_for_group(&mut self.cx.b);
        }
        let exposed = self.expose(operands[position], Some(Pointee::Type(ty)))?;
        operands[position] = exposed.pointer;
        let results = operation::build(&mut self.cx, tables, id, (op, Ty::Void), &mut operands)?;
        if !matches!(op, Op::ReportHit | Op::HitObject_FromRayQueryWithAttrs | Op::DispatchMesh) {
            self.copy_back(exposed);
        }
        Ok(results)
    }

    /// `GetMeshPayload` or `GetNodeRecordPtr`. All the structs of one type and kind are one slot.
    fn given_struct(&mut self, ty: TypeId, operands: &[Value]) -> Result<Value> {
        let access = operands.first().map(|&records| operation::record_access(&self.cx.b, records));
        let slot = match self.state.given_structs.get(&(ty, access)) {
            Some(&known) => known,
            None => {
                let slot = self.declared_slot(access.map_or(Home::MeshPayload, Home::Record), Pointee::Type(ty))?;
                *self.state.given_structs.entry((ty, access)).or_insert(slot)
            }
        };
        let address = self.cx.b.address(slot);
        Ok(if let [records, index] = *operands {
            node::record(&mut self.cx.b, address, records, index)
        } else {
            address
        })
    }
}

/// Whether a value is loaded from the constant zero that DXC hides from optimisers, to keep a `break` in its loop.
fn is_break_condition(module: &Module, value: Operand) -> bool {
    let Operand::Inst(load) = value else { return false };
    let InstKind::Load { pointer: Operand::Const(pointer), .. } = module[load].kind else { return false };
    let ConstKind::Gep { operands, .. } = module[pointer].kind else { return false };
    let is_named = |variable: llvm::GlobalId| module[module[variable].header.name] == *BREAK_CONDITION.as_bytes();
    matches!(module[operands].first().map(|&base| module[base].kind), Some(ConstKind::Global(base)) if is_named(base))
}
