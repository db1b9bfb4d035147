//! The function that is being spelt: its values so far, and ways to append instructions.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::emitter::Emitter;
use super::matrix::Passage;
use super::{spelling, vector};
use crate::arena::{Arena, List, Run};
use crate::diagnostic::table::{Internal, Raise};
use crate::diagnostic::{Diagnostic, Origin, Result};
use crate::dxil::{Op, OpType};
use crate::llvm::{self, ConstKind, FunctionId, Inst, InstKind, TypeId};
use crate::shader::{Kind, Live, Ty, Value};

pub(super) type Arguments = SmallVec<[llvm::Value; 20]>;

pub(super) struct Body<'a, 'b> {
    pub emitter: &'a mut Emitter<'b>,
    pub function: &'a Live,
    pub declaration: FunctionId,
    pub values: Arena<Value, Option<llvm::Value>>,
    /// Given to each new instruction.
    pub origin: Origin,
    pub params: Run<llvm::ParamId>,
    pub passed_handles: HashMap<Value, OpType>,
    /// `None` if all stays scalar.
    pub plan: Option<&'a vector::Plan>,
    pub vectors: vector::Spelt,
    pub passages: Vec<Passage>,
}

impl Body<'_, '_> {
    #[cold]
    pub(super) fn broken(&self, what: &'static str) -> Diagnostic {
        Internal { what }.at(self.origin)
    }

    /// Whether a value has an instruction or a phi of its own.
    pub(super) fn computes(&self, value: Value) -> bool {
        self.plan.map_or_else(|| self.function.is_live(value), |plan| plan.computes(value))
    }

    #[inline]
    pub(super) fn push(&mut self, inst: Inst) -> llvm::InstId {
        if let Some(trace) = &mut self.emitter.trace {
            trace.origins.push(self.origin);
        }
        self.emitter.module.insts.push(inst)
    }

    #[inline]
    pub(super) fn add(&mut self, kind: InstKind, ty: TypeId) -> llvm::Value {
        llvm::Value::Inst(self.push(Inst::new(kind, ty)))
    }

    pub(super) fn constant(&mut self, ty: TypeId, kind: ConstKind) -> llvm::Value {
        self.emitter.module.constants.intern(ty, kind).into()
    }

    pub(super) fn i32(&mut self, value: u32) -> llvm::Value {
        self.emitter.module.constants.i32(value).into()
    }

    /// The type of a phi or a select.
    pub(super) fn ty(&mut self, ty: Ty) -> TypeId {
        match ty {
            Ty::HitObject => self.emitter.declarations.ty(self.emitter.module, OpType::HitObject, TypeId::VOID),
            _ => spelling::ty(ty),
        }
    }

    /// The spelling of a constant, or of a value that has been spelt.
    #[inline(always)]
    pub(super) fn value(&mut self, value: Value) -> Result<llvm::Value> {
        match self.values[value] {
            Some(spelt) => Ok(spelt),
            None => self.first_use(value),
        }
    }

    fn first_use(&mut self, value: Value) -> Result<llvm::Value> {
        let ty = self.function.ty(value);
        let constant = match (self.function[value].kind, self.function.constant(value)) {
            (kind, _) if ty == Ty::HitObject && kind.is_blockless() => {
                let ty = self.ty(ty);
                self.constant(ty, ConstKind::Undef)
            }
            (_, Some(bits)) if ty == Ty::I32 => self.i32(bits as u32),
            (_, Some(bits)) => self.constant(spelling::ty(ty), spelling::number(ty, bits)),
            // Any value will do, and the validator refuses `undef` in many places.
            (Kind::Undefined, _) => self.constant(spelling::ty(ty), spelling::number(ty, 0)),
            (Kind::Unused, _) => self.constant(spelling::ty(ty), ConstKind::Undef),
            _ => return Err(self.broken("a value is used before it is made")),
        };
        Ok(*self.values[value].insert(constant))
    }

    pub(super) fn field(&mut self, aggregate: llvm::Value, index: u32, ty: TypeId) -> llvm::Value {
        let indices = self.emitter.module.indices.add([index]);
        self.add(InstKind::ExtractValue { aggregate, indices }, ty)
    }

    /// Calls an operation with the arguments after its opcode.
    pub(super) fn call(&mut self, op: Op, overload: TypeId, arguments: &[llvm::Value]) -> llvm::Value {
        let callee = self.emitter.callee(op, overload);
        let opcode = self.i32(op.code());
        let arguments = self.emitter.module.values.add(std::iter::once(opcode).chain(arguments.iter().copied()));
        self.add(call_of(callee.address, callee.signature, arguments), callee.result)
    }
}

pub(super) fn call_of(callee: llvm::Value, signature: TypeId, arguments: List<llvm::Value>) -> InstKind {
    InstKind::Call(llvm::Call {
        callee,
        signature,
        arguments,
        attributes: None,
        calling_convention: 0,
        convergence: None,
    })
}
