//! Matrices that pass between libraries by value, as structs such as `%class.matrix.float.2.3`.
//!
//! DXIL can neither take such a struct apart nor put one together. So, as in DXC's output, it goes through a variable, which
//! is read or written as one vector of all its scalars.

use super::body::Body;
use crate::diagnostic::Result;
use crate::llvm::{self, CastOp, InstKind, Module, Ordering, Type, TypeId};
use crate::shader::Kind;

/// A variable through which the matrices of one type pass.
#[derive(Clone, Copy)]
pub(super) struct Passage {
    matrix: TypeId,
    vector: TypeId,
    as_matrix: llvm::Value,
    as_vector: llvm::Value,
}

/// The vector of all of a matrix's scalars; any other type as it is.
pub(super) fn flat_type(module: &mut Module, ty: TypeId) -> TypeId {
    if let Some(&[rows]) = module.types.fields(ty)
        && let Type::Array { element: row, len: rows } = module[rows]
        && let Type::Vector { element, len } = module[row]
    {
        return module.types.intern(Type::Vector { element, len: len * rows as u32 });
    }
    ty
}

impl Body<'_, '_> {
    /// Makes a variable for each type of matrix that the function takes or returns, or that one of its callees does.
    pub(super) fn declare_passages(&mut self) -> Result<()> {
        let function = self.function;
        let mut functions = vec![self.declaration];
        for value in function.instructions() {
            if let Kind::Call(callee) = function[value].kind {
                functions.push(self.emitter.border.functions[&callee]);
            }
        }
        for function in functions {
            let (result, parameters) = self.signature(function)?;
            parameters.into_iter().chain([result]).for_each(|ty| self.declare_passage(ty));
        }
        Ok(())
    }

    fn declare_passage(&mut self, matrix: TypeId) {
        let vector = flat_type(self.emitter.module, matrix);
        if vector == matrix || self.passage(matrix).is_some() {
            return;
        }
        let [to_matrix, to_vector] = [matrix, vector].map(|ty| self.emitter.module.types.pointer_to(ty, 0));
        let count = self.i32(1);
        let as_vector = self.add(InstKind::Alloca { allocated: vector, count, align: ALIGN }, to_vector);
        let as_matrix = self.add(InstKind::Cast { op: CastOp::Bitcast, value: as_vector }, to_matrix);
        self.passages.push(Passage { matrix, vector, as_matrix, as_vector });
    }

    fn passage(&self, matrix: TypeId) -> Option<Passage> {
        self.passages.iter().copied().find(|passage| passage.matrix == matrix)
    }

    /// The vector of a matrix's scalars; any other value as it is.
    pub(super) fn flattened(&mut self, value: llvm::Value) -> llvm::Value {
        let passage = self.passage(self.emitter.module.type_of(value));
        passage.map_or(value, |passage| self.pass(value, passage.as_matrix, passage.as_vector, passage.vector))
    }

    /// The reverse, for a value that must have the type `ty`.
    pub(super) fn unflattened(&mut self, value: llvm::Value, ty: TypeId) -> llvm::Value {
        self.passage(ty).map_or(value, |passage| self.pass(value, passage.as_vector, passage.as_matrix, ty))
    }

    fn pass(&mut self, value: llvm::Value, into: llvm::Value, out_of: llvm::Value, ty: TypeId) -> llvm::Value {
        let ordering = Ordering::NotAtomic;
        self.add(InstKind::Store { pointer: into, value, align: ALIGN, ordering }, TypeId::VOID);
        self.add(InstKind::Load { pointer: out_of, align: ALIGN, ordering }, ty)
    }
}

/// Enough for any scalar.
const ALIGN: u32 = 8;
