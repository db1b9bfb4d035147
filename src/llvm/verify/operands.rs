//! The rules that instructions and constant expressions share. Each takes the type of the result first.

use super::{Checker, Class};
use crate::diagnostic::table::{BadCast, BadIndices, BadMask};
use crate::diagnostic::{Diagnostic, Result};
use crate::llvm::{BinaryOp, CastOp, ConstKind, Predicate, Type, TypeId, Value};

const RESULT: &str = "the result";

impl Checker<'_> {
    #[inline]
    fn ty(&self, value: impl Into<Value>) -> TypeId {
        self.module.type_of(value.into())
    }

    #[inline]
    pub(super) fn binary(&self, ty: TypeId, op: BinaryOp, left: Value, right: Value) -> Result<()> {
        self.same("the first operand", self.ty(left), ty)?;
        self.same("the second operand", self.ty(right), ty)?;
        match op.is_float() {
            true => self.require("the operand", ty, Class::FLOATS, "a float or a vector of floats"),
            false => self.require("the operand", ty, Class::INTEGERS, "an integer or a vector of integers"),
        }
    }

    /// Demands `i1`, or as many of them as `shape` has elements.
    fn booleans(&self, what: &'static str, found: TypeId, shape: TypeId) -> Result<()> {
        let module = self.module;
        let fits = module.types.scalar(found) == TypeId::I1 && module.vector_len(found) == module.vector_len(shape);
        if fits { Ok(()) } else { Err(self.wrong(what, found, "an `i1` for each element")) }
    }

    pub(super) fn compare(&self, ty: TypeId, predicate: Predicate, left: Value, right: Value) -> Result<()> {
        let operand = self.ty(left);
        self.same("the second operand", self.ty(right), operand)?;
        match predicate {
            Predicate::Int(_) => {
                self.require("the operand", operand, Class::INTEGERS | Class::POINTERS, "an integer or a pointer")
            }
            Predicate::Float(_) => self.require("the operand", operand, Class::FLOATS, "a float"),
        }?;
        self.booleans(RESULT, ty, operand)
    }

    pub(super) fn select(&self, ty: TypeId, condition: Value, then: Value, otherwise: Value) -> Result<()> {
        self.same("the first choice", self.ty(then), ty)?;
        self.same("the second choice", self.ty(otherwise), ty)?;
        match self.ty(condition) {
            TypeId::I1 => Ok(()),
            other => self.booleans("the condition", other, ty),
        }
    }

    pub(super) fn cast(&self, to: TypeId, op: CastOp, value: Value) -> Result<()> {
        use Type::{Float, Int, Pointer};
        let module = self.module;
        let from = self.ty(value);
        let len = module.vector_len(from);
        let new_len = module.vector_len(to);
        let scalar = module[module.types.scalar(from)];
        let new_scalar = module[module.types.scalar(to)];
        let total_bits = |scalar, len: Option<u32>| match scalar {
            Int(bits) => Some(u64::from(bits) * u64::from(len.unwrap_or(1))),
            Float(kind) => Some(u64::from(kind.bits()) * u64::from(len.unwrap_or(1))),
            _ => None,
        };
        let is_valid = match (op, scalar, new_scalar) {
            (CastOp::Bitcast, Pointer { space, .. }, Pointer { space: new, .. }) => {
                space == new && len.unwrap_or(1) == new_len.unwrap_or(1)
            }
            (CastOp::Bitcast, ..) => {
                total_bits(scalar, len).is_some_and(|bits| Some(bits) == total_bits(new_scalar, new_len))
            }
            _ if len != new_len => false,
            (CastOp::Trunc, Int(bits), Int(new)) => bits > new,
            (CastOp::ZExt | CastOp::SExt, Int(bits), Int(new)) => bits < new,
            (CastOp::FpTrunc, Float(kind), Float(new)) => kind.bits() > new.bits(),
            (CastOp::FpExt, Float(kind), Float(new)) => kind.bits() < new.bits(),
            (CastOp::AddrSpaceCast, Pointer { space, .. }, Pointer { space: new, .. }) => space != new,
            (CastOp::FpToUi | CastOp::FpToSi, Float(_), Int(_))
            | (CastOp::UiToFp | CastOp::SiToFp, Int(_), Float(_))
            | (CastOp::PtrToInt, Pointer { .. }, Int(_))
            | (CastOp::IntToPtr, Int(_), Pointer { .. }) => true,
            _ => false,
        };
        if is_valid {
            Ok(())
        } else {
            Err(BadCast { op: op.name(), from: module.type_name(from), to: module.type_name(to) }.into())
        }
    }

    /// Checks a vector and an index into it, and gives the element's type.
    fn element(&self, vector: Value, index: Value) -> Result<TypeId> {
        self.require("the first operand", self.ty(vector), Class::VECTOR, "a vector")?;
        self.require("the index", self.ty(index), Class::INTEGER, "an integer")?;
        Ok(self.module.types.scalar(self.ty(vector)))
    }

    pub(super) fn extract_element(&self, ty: TypeId, vector: Value, index: Value) -> Result<()> {
        self.same(RESULT, ty, self.element(vector, index)?)
    }

    pub(super) fn insert_element(&self, ty: TypeId, vector: Value, element: Value, index: Value) -> Result<()> {
        self.same("the new element", self.ty(element), self.element(vector, index)?)?;
        self.same(RESULT, ty, self.ty(vector))
    }

    pub(super) fn shuffle(&self, ty: TypeId, left: Value, right: Value, mask: Value) -> Result<()> {
        let module = self.module;
        let Type::Vector { element, len } = module[self.ty(left)] else {
            return Err(self.wrong("the first operand", self.ty(left), "a vector"));
        };
        self.same("the second operand", self.ty(right), self.ty(left))?;
        let Type::Vector { element: TypeId::I32, len: new_len } = module[self.ty(mask)] else {
            return Err(self.wrong("the mask", self.ty(mask), "a vector of `i32`"));
        };
        if module[ty] != (Type::Vector { element, len: new_len }) {
            return Err(self.wrong(RESULT, ty, "a vector as long as the mask"));
        }
        let lanes = 2 * u64::from(len);
        let picks = |kind| match kind {
            ConstKind::Int(lane) => lane < lanes,
            other => matches!(other, ConstKind::Undef | ConstKind::Poison | ConstKind::Zero),
        };
        let Value::Const(mask) = mask else { return Err(BadMask { lanes }.into()) };
        let is_valid = match module[mask].kind {
            ConstKind::Aggregate(list) => module[list].iter().all(|&lane| picks(module[lane].kind)),
            whole => picks(whole),
        };
        if is_valid { Ok(()) } else { Err(BadMask { lanes }.into()) }
    }

    /// Demands a pointer, and, if it is typed, one to `pointee`. Gives its address space.
    #[inline(always)]
    pub(super) fn pointer(&self, what: &'static str, found: TypeId, pointee: TypeId) -> Result<u32> {
        match self.module[found] {
            Type::Pointer { pointee: typed, space } if typed.is_none_or(|typed| typed == pointee) => Ok(space),
            _ => Err(self.wrong_pointer(what, found, pointee)),
        }
    }

    #[cold]
    fn wrong_pointer(&self, what: &'static str, found: TypeId, pointee: TypeId) -> Diagnostic {
        match self.module[found] {
            Type::Pointer { .. } => {
                self.wrong(what, found, &format!("a pointer to `{}`", self.module.type_name(pointee)))
            }
            _ => self.wrong(what, found, "a pointer"),
        }
    }

    pub(super) fn gep(&self, ty: TypeId, source: TypeId, base: Value, indices: &[Value]) -> Result<()> {
        let module = self.module;
        let space = self.pointer("the base", module.types.scalar(self.ty(base)), source)?;
        if !indices.is_empty() {
            self.sized(source, "indexed")?;
        }
        let mut len = module.vector_len(self.ty(base));
        for &index in indices {
            self.require("the index", self.ty(index), Class::INTEGERS, "an integer")?;
            if let Some(own) = module.vector_len(self.ty(index))
                && *len.get_or_insert(own) != own
            {
                return Err(self.wrong("the index", self.ty(index), "a vector as long as the others"));
            }
        }
        let target = module.gep_target(source, indices).ok_or_else(|| BadIndices { ty: module.type_name(source) })?;
        let fits = self.pointer(RESULT, module.types.scalar(ty), target)? == space && module.vector_len(ty) == len;
        if fits { Ok(()) } else { Err(self.wrong(RESULT, ty, "a pointer like the base")) }
    }
}
