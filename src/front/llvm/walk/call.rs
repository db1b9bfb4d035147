//! Sends each call to its translation, and checks that an intrinsic's result has the declared type.

use super::Walk;
use crate::diagnostic::table::{CallMismatch, IndirectCall, IntrinsicSignature, NoShaderForm, UnknownIntrinsic};
use crate::diagnostic::{Diagnostic, Result};
use crate::dxil::{Op, OpType, Overloads};
use crate::front::llvm::callee::Callee;
use crate::front::llvm::exposed::Pointee;
use crate::front::llvm::intrinsic::{Intrinsic, Memory, Resource};
use crate::front::llvm::lower::{self, one, operation, resource};
use crate::llvm::{Call, FunctionId, InstId, Type, TypeId, excerpt};
use crate::shader::{Value, Values};
use crate::target::Stage;

impl Walk<'_, '_> {
    pub(super) fn call(&mut self, inst: InstId, call: &Call) -> Result<()> {
        let module = self.module;
        let callees = self.cx.input.callees;
        let ty = self.module[inst].ty;
        let callee = callees.resolve(call.callee).ok_or(IndirectCall {})?;
        let name = || excerpt(&module[module[callee].header.name]);
        let declared = module[callee].header.ty;
        let results = match callees.kind(callee) {
            // Rust declares one operation under several types.
            Callee::Operation => self.direct_operation(callee, ty, call)?,
            _ if call.signature != declared => {
                let called = module.type_name(call.signature);
                let declared = module.type_name(declared);
                return Err(CallMismatch { name: name(), called, declared }.into());
            }
            Callee::Defined | Callee::Offered => return self.inline(inst, call, callee),
            Callee::Intrinsic(Intrinsic::Trap) => return self.end_thread(),
            Callee::NoReturn if self.cx.b.function().header.stage != Stage::Library => return self.end_thread(),
            Callee::NoReturn | Callee::External => Some(self.call_external(callee, ty, call)?),
            Callee::Intrinsic(intrinsic) => self.intrinsic(intrinsic, inst, call)?,
            Callee::Misdeclared => None,
            Callee::UnknownIntrinsic => return Err(UnknownIntrinsic { name: name() }.into()),
        };
        match results {
            Some(results) if self.has_type(&results, ty)? => self.finish_call(inst, &results),
            _ => Err(self.misdeclared(callee, call)),
        }
    }

    #[cold]
    fn misdeclared(&self, callee: FunctionId, call: &Call) -> Diagnostic {
        let name = excerpt(&self.module[self.module[callee].header.name]);
        IntrinsicSignature { name, signature: self.module.type_name(call.signature) }.into()
    }

    fn has_type(&mut self, values: &[Value], ty: TypeId) -> Result<bool> {
        let leaves = self.cx.leaves(ty)?;
        Ok(self.cx.shared.types[leaves].iter().map(|leaf| leaf.ty).eq(values.iter().map(|&value| self.cx.b.ty(value))))
    }

    /// `None` if the operands don't fit together.
    fn intrinsic(&mut self, intrinsic: Intrinsic, inst: InstId, call: &Call) -> Result<Option<Values>> {
        let ty = self.module[inst].ty;
        let mut arguments = &self.module[call.arguments];
        match (intrinsic, arguments) {
            (Intrinsic::DebugValue, _) => self.debug_value(std::mem::take(&mut arguments))?,
            (Intrinsic::DebugDeclare, _) => self.debug_declare(std::mem::take(&mut arguments)),
            // These may name what a shader cannot have, such as the address of a function.
            (Intrinsic::Ignored | Intrinsic::Zero, _) => arguments = &[],
            (Intrinsic::Identity, [_, ..]) => arguments = &arguments[..1],
            (
                Intrinsic::Resource(which @ (Resource::FromBinding | Resource::FromImplicitBinding)),
                [binding @ .., name],
            ) => {
                let name = self.text_at(*name)?;
                return self.lower_all(binding, |cx, binding| {
                    Ok(Some(one(resource::bound_handle(cx, which, ty, binding, name)?)))
                });
            }
            (Intrinsic::Memory(Memory::Copy | Memory::Move | Memory::Fill), &[to, ..])
            | (Intrinsic::Memory(Memory::MaskedStore | Memory::MatrixStore), &[_, to, ..]) => {
                self.debug_overwrite(to)?
            }
            _ => {}
        }
        self.lower_all(arguments, |cx, arguments| lower::intrinsic(cx, intrinsic, inst, call, arguments))
    }

    /// A call of `dx.op.*`.
    fn direct_operation(&mut self, callee: FunctionId, ty: TypeId, call: &Call) -> Result<Option<Values>> {
        let Some((&opcode, arguments)) = self.module[call.arguments].split_first() else { return Ok(None) };
        let (op, suffix) = self.lower([opcode], |cx, [opcode]| operation::named(cx, callee, opcode))?;
        if arguments.len() != op.params().len() {
            return Ok(None);
        }
        if op == Op::CreateHandleForLib || !op.overloads(self.cx.b.shader.target.dxil).contains(Overloads::UDT) {
            return self.lower_all(arguments, |cx, arguments| operation::direct(cx, op, ty, arguments));
        }
        // The operation takes a pointer to a struct, which the suffix may name.
        let position = op.params().iter().position(|param| param.ty == OpType::Overload);
        let Some(position) = position.filter(|_| op != Op::DispatchMesh) else {
            return Err(NoShaderForm { what: "an operation of a mesh, amplification or node shader" }.into());
        };
        if !matches!(self.module[self.module.type_of(arguments[position])], Type::Pointer { .. }) {
            return Ok(None);
        }
        let pointer = self.value(arguments[position])?;
        let named = self.struct_named(suffix).map(Pointee::Type);
        let exposed = self.expose(pointer, named)?;
        let results =
            self.lower_all(arguments, |cx, all| operation::with_payload(cx, op, ty, all, position, exposed.pointer))?;
        if !matches!(op, Op::ReportHit | Op::HitObject_FromRayQueryWithAttrs) {
            self.copy_back(exposed);
        }
        Ok(results)
    }
}
