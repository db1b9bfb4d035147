//! The borders of a library's functions, where vectors and aggregates still exist: parameters, results and external calls.

use super::body::{Arguments, Body, call_of};
use crate::arena::{List, Run};
use crate::llvm::{self, CastOp, ConstKind, FunctionId, InstKind, Module, Type, TypeId};
use crate::shader::{BlockId, Home, Ty, Value};

/// The types of the members of a vector, array or struct; `None` for a scalar.
fn members(module: &Module, ty: TypeId) -> Option<Vec<TypeId>> {
    match module[ty] {
        Type::Vector { element, len } => Some(vec![element; len as usize]),
        Type::Array { element, len } => Some(vec![element; len as usize]),
        _ => module.types.fields(ty).map(<[_]>::to_vec),
    }
}

fn scalars(module: &Module, ty: TypeId) -> usize {
    match module[ty] {
        Type::Vector { len, .. } => len as usize,
        Type::Array { element, len } => scalars(module, element) * len as usize,
        _ => module.types.fields(ty).map_or(1, |fields| fields.iter().map(|&field| scalars(module, field)).sum()),
    }
}

fn signature(module: &Module, function: FunctionId) -> (TypeId, Vec<TypeId>) {
    match module[module[function].header.ty] {
        Type::Function { result, params, .. } => (result, module[params].to_vec()),
        _ => (TypeId::VOID, Vec::new()),
    }
}

impl Body<'_, '_> {
    /// Declares the parameters, and takes from them the scalars and pointers that the function uses.
    pub(super) fn take_arguments(&mut self) {
        let function = self.function;
        let module = &mut *self.emitter.module;
        let first = module.params.next_id();
        let (_, types) = signature(module, function.header.declaration);
        if types.is_empty() {
            return;
        }
        types.iter().for_each(|&ty| _ = module.params.push(llvm::Param { name: List::EMPTY, ty }));
        self.params = Run::new(first, module.params.next_id());
        let mut wanted = function[function[BlockId::ENTRY].params].iter();
        for (param, ty) in self.params.iter().zip(types) {
            let count = if matches!(self.emitter.module[ty], Type::Pointer { .. }) {
                0
            } else {
                scalars(self.emitter.module, ty)
            };
            for (position, &scalar) in
                wanted.by_ref().take(count).enumerate().filter(|(_, scalar)| function.is_live(**scalar))
            {
                self.values[scalar] = Some(self.scalar_of(llvm::Value::Param(param), position, function.ty(scalar)));
            }
        }
        for &(value, slot) in function.addresses() {
            if let Home::Argument(position) = self.emitter.shader.slots[slot].home {
                self.values[value] = self.params.get(position as usize).map(llvm::Value::Param);
            }
        }
    }

    /// The scalar at `position` among all that a value holds.
    pub(super) fn scalar_of(&mut self, mut value: llvm::Value, mut position: usize, wanted: Ty) -> llvm::Value {
        loop {
            let module = &*self.emitter.module;
            let ty = module.type_of(value);
            if let Type::Vector { element, .. } = module[ty] {
                let index = self.i32(position as u32);
                value = self.add(InstKind::ExtractElement { vector: value, index }, element);
                break;
            }
            let holds =
                |member: &TypeId| position.checked_sub(scalars(module, *member)).map(|rest| position = rest).is_none();
            let types = members(module, ty).unwrap_or_default();
            let Some(index) = types.iter().position(holds) else { break };
            value = self.field(value, index as u32, types[index]);
        }
        self.resized(value, wanted.llvm())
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
    fn assemble(&mut self, ty: TypeId, scalars: &mut std::slice::Iter<Value>) -> llvm::Value {
        let Some(types) = members(self.emitter.module, ty) else {
            let scalar = scalars.next().map(|&scalar| self.value(scalar));
            return scalar
                .map(|scalar| self.resized(scalar, ty))
                .unwrap_or_else(|| self.constant(ty, ConstKind::Undef));
        };
        let mut whole = self.constant(ty, ConstKind::Undef);
        for (index, member) in (0..).zip(types) {
            let value = self.assemble(member, scalars);
            let insert = match self.emitter.module[ty] {
                Type::Vector { .. } => {
                    InstKind::InsertElement { vector: whole, element: value, index: self.i32(index) }
                }
                _ => {
                    InstKind::InsertValue { aggregate: whole, value, indices: self.emitter.module.indices.add([index]) }
                }
            };
            whole = self.add(insert, ty);
        }
        whole
    }

    /// What the function returns. Without scalars, that is zero.
    pub(super) fn result_from(&mut self, scalars: &[Value]) -> Option<llvm::Value> {
        let (ty, _) = signature(self.emitter.module, self.function.header.declaration);
        let zero = Ty::from_llvm(ty).map_or(ConstKind::Zero, |scalar| super::body::number(scalar, 0));
        (ty != TypeId::VOID)
            .then(|| if scalars.is_empty() { self.constant(ty, zero) } else { self.assemble(ty, &mut scalars.iter()) })
    }

    pub(super) fn call_external(&mut self, callee: FunctionId, operands: &[Value]) -> llvm::Value {
        let (result, types) = signature(self.emitter.module, callee);
        let mut scalars = operands.iter();
        let arguments: Arguments = types.into_iter().map(|ty| self.assemble(ty, &mut scalars)).collect();
        let header = self.emitter.module[callee].header;
        let arguments = self.emitter.module.values.add(arguments);
        self.add(call_of(header.address.into(), header.ty, arguments), result)
    }
}
