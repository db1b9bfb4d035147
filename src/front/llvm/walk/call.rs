//! Sends each call to its translation, and checks that an intrinsic's result has the declared type.

use super::Walk;
use crate::diagnostic::table::{CallMismatch, IndirectCall, IntrinsicSignature, UnknownIntrinsic};
use crate::diagnostic::{Diagnostic, Result};
use crate::front::llvm::callee::Callee;
use crate::front::llvm::intrinsic::Intrinsic;
use crate::llvm::{Call, FunctionId, InstId, TypeId, excerpt};
use crate::shader::{Value, Values};
use crate::target::Stage;

impl Walk<'_, '_> {
    pub(super) fn call(&mut self, inst: InstId, call: &Call) -> Result<()> {
        let module = self.module;
        let callees = self.input.callees;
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
            Callee::Defined => return self.inline(inst, call, callee),
            Callee::Intrinsic(Intrinsic::Trap) => return self.end_thread(),
            Callee::NoReturn if self.b.function().header.stage != Stage::Library => return self.end_thread(),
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
        let shape = self.shape(ty)?;
        Ok(self.state.shapes.parts[shape].iter().map(|part| part.ty).eq(values.iter().map(|&value| self.b.ty(value))))
    }

    /// `None` if the operands don't fit together.
    fn intrinsic(&mut self, intrinsic: Intrinsic, inst: InstId, call: &Call) -> Result<Option<Values>> {
        let ty = self.module[inst].ty;
        let arguments = &self.module[call.arguments];
        match intrinsic {
            Intrinsic::Ignored | Intrinsic::Trap => Ok(Some(Values::new())),
            Intrinsic::DebugValue => self.debug_value(arguments).map(|()| Some(Values::new())),
            Intrinsic::DebugDeclare => {
                self.debug_declare(arguments);
                Ok(Some(Values::new()))
            }
            Intrinsic::Identity => arguments.first().map(|&first| self.values(first)).transpose(),
            Intrinsic::Zero => self.filled(ty, 0).map(Some),
            Intrinsic::ObjectSize => {
                let wants_least = arguments.get(1).and_then(|&least| self.module.constant_int(least)) == Some(1);
                self.filled(ty, if wants_least { 0 } else { u64::MAX }).map(Some)
            }
            Intrinsic::Operation(op, constants) => self.operation(op, ty, arguments, constants, false),
            Intrinsic::Barrier(mode) => {
                self.barrier(mode);
                Ok(Some(Values::new()))
            }
            Intrinsic::Integer(which) => self.integer_intrinsic(which, ty, arguments),
            Intrinsic::Float(which) => self.float_intrinsic(which, ty, arguments),
            Intrinsic::SignOf => self.sign_of(arguments[0]).map(Some),
            Intrinsic::Vector(which) => self.vector_intrinsic(which, ty, arguments),
            Intrinsic::Memory(which) => self.memory_intrinsic(which, ty, call),
            Intrinsic::Resource(which) => self.resource_intrinsic(which, ty, arguments),
            Intrinsic::Texture(which) => self.texture_intrinsic(which, ty, arguments),
            Intrinsic::LoadInput => self.load_input(inst, arguments),
            Intrinsic::StoreOutput => self.store_output(inst, arguments),
        }
    }

    /// A value of type `ty` with the low `bits` in each scalar.
    pub(super) fn filled(&mut self, ty: TypeId, bits: u64) -> Result<Values> {
        let shape = self.shape(ty)?;
        let parts = self.state.shapes.parts[shape].iter();
        Ok(parts.map(|part| self.b.int(part.ty, bits & u64::MAX >> (64 - part.bits))).collect())
    }
}
