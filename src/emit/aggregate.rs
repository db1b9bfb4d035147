//! The borders of a library's functions, where vectors still exist: parameters, results and calls of imports.

use std::slice::Iter;

use super::body::{Arguments, Body, call_of};
use super::matrix::flat_type;
use super::spelling;
use crate::arena::{List, Run};
use crate::diagnostic::Result;
use crate::llvm::{self, CastOp, ConstKind, FunctionId, InstKind, Type, TypeId};
use crate::shader::{BlockId, Home, Kind, PrototypeId, Ty, Value};

impl Body<'_, '_> {
    /// The types of a function's result and parameters.
    pub(super) fn signature(&self, function: FunctionId) -> Result<(TypeId, Vec<TypeId>)> {
        let module = &*self.emitter.module;
        match module[module[function].header.ty] {
            Type::Function { result, params, .. } => Ok((result, module[params].to_vec())),
            _ => Err(self.broken("a function has no function type")),
        }
    }

    /// Declares the parameters, and takes from them the scalars and pointers that the function uses.
    pub(super) fn take_arguments(&mut self) -> Result<()> {
        let function = self.function;
        let (_, types) = self.signature(self.declaration)?;
        if types.is_empty() {
            return Ok(());
        }
        let params = &mut self.emitter.module.params;
        let first = params.next_id();
        types.iter().for_each(|&ty| _ = params.push(llvm::Param { name: List::EMPTY, ty }));
        self.params = Run::new(first, params.next_id());
        let mut wanted = function[function[BlockId::ENTRY].params].iter();
        for (param, ty) in self.params.iter().zip(types) {
            let flat = flat_type(self.emitter.module, ty);
            let mut value = None;
            let lanes = match self.emitter.module[flat] {
                Type::Pointer { .. } => 0,
                Type::Vector { len, .. } => len,
                _ => 1,
            };
            for (lane, &scalar) in (0..lanes).zip(wanted.by_ref()) {
                if !self.computes(scalar) {
                    continue;
                }
                let value = *value.get_or_insert_with(|| self.flattened(llvm::Value::Param(param)));
                self.values[scalar] = Some(self.lane_of(value, lane, function.ty(scalar)));
            }
        }
        for &(value, slot) in function.addresses() {
            if let Home::Argument(position) = self.emitter.shader.slots[slot].home {
                self.values[value] = self.params.get(position as usize).map(llvm::Value::Param);
            }
        }
        Ok(())
    }

    /// One lane of a vector, or a scalar itself.
    pub(super) fn lane_of(&mut self, mut value: llvm::Value, lane: u32, wanted: Ty) -> llvm::Value {
        if let Type::Vector { element, .. } = self.emitter.module[self.emitter.module.type_of(value)] {
            let index = self.i32(lane);
            value = self.add(InstKind::ExtractElement { vector: value, index }, element);
        }
        self.resized(value, spelling::ty(wanted))
    }

    /// An integer that the shader holds in a wider type, at the width that it is declared with, or the reverse.
    fn resized(&mut self, value: llvm::Value, ty: TypeId) -> llvm::Value {
        let module = &*self.emitter.module;
        match (module[module.type_of(value)], module[ty]) {
            (Type::Int(from), Type::Int(to)) if from != to => {
                self.add(InstKind::Cast { op: if from < to { CastOp::ZExt } else { CastOp::Trunc }, value }, ty)
            }
            _ => value,
        }
    }

    /// A value of type `ty` from the next scalars.
    fn assemble(&mut self, ty: TypeId, scalars: &mut Iter<Value>) -> Result<llvm::Value> {
        let flat = flat_type(self.emitter.module, ty);
        let Type::Vector { element, len } = self.emitter.module[flat] else {
            let &scalar = scalars.next().ok_or_else(|| self.broken("a call or a return lacks a scalar"))?;
            if let Kind::Handle { resource, non_uniform } = self.function[scalar].kind {
                let pointer = self.handle_pointer(resource, self.function.operands(scalar)[0], non_uniform)?;
                return pointer.ok_or_else(|| self.broken("a resource that is passed has no variable"));
            }
            let scalar = self.value(scalar)?;
            return Ok(self.resized(scalar, ty));
        };
        if let Some((lanes, rest)) = scalars.as_slice().split_at_checked(len as usize)
            && let Some(vector) = self.passed_vector(lanes)?
        {
            *scalars = rest.iter();
            return Ok(self.unflattened(vector, ty));
        }
        let mut vector = self.constant(flat, ConstKind::Undef);
        for lane in 0..len {
            let element = self.assemble(element, scalars)?;
            let index = self.i32(lane);
            vector = self.add(InstKind::InsertElement { vector, element, index }, flat);
        }
        Ok(self.unflattened(vector, ty))
    }

    /// What the function returns, if anything.
    pub(super) fn result_from(&mut self, scalars: &[Value]) -> Result<Option<llvm::Value>> {
        let (ty, _) = self.signature(self.declaration)?;
        (ty != TypeId::VOID).then(|| self.assemble(ty, &mut scalars.iter())).transpose()
    }

    /// What the function returns from a block that no thread reaches.
    pub(super) fn any_result(&mut self) -> Result<Option<llvm::Value>> {
        let (ty, _) = self.signature(self.declaration)?;
        let zero = match self.emitter.module[ty] {
            Type::Void => return Ok(None),
            Type::Int(_) => ConstKind::Int(0),
            Type::Float(_) => ConstKind::Float(0),
            _ => ConstKind::Zero,
        };
        Ok(Some(self.constant(ty, zero)))
    }

    pub(super) fn call_import(&mut self, callee: PrototypeId, operands: &[Value]) -> Result<llvm::Value> {
        let callee = self.emitter.border.functions[&callee];
        let (result, types) = self.signature(callee)?;
        let mut scalars = operands.iter();
        let arguments = types.into_iter().map(|ty| self.assemble(ty, &mut scalars)).collect::<Result<Arguments>>()?;
        let header = self.emitter.module[callee].header;
        let arguments = self.emitter.module.values.add(arguments);
        let result = self.add(call_of(header.address.into(), header.ty, arguments), result);
        Ok(self.flattened(result))
    }
}
