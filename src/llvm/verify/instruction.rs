//! Checks the types of each instruction's operands and result.

use super::{Checker, Class, placed};
use crate::arena::List;
use crate::diagnostic::Result;
use crate::diagnostic::table::{ArgumentCount, BadIndices, BadOrdering, BadSwitch};
use crate::llvm::{Call, Edge, Function, Inst, InstKind, Ordering, RmwOp, Type, TypeId, Value};

impl Checker<'_> {
    pub(super) fn instructions(&self, function: &Function) -> Result<()> {
        let module = self.module;
        let Type::Function { result, .. } = module[function.header.ty] else {
            return Err(self.wrong("the function", function.header.ty, "a function type"));
        };
        function
            .insts
            .iter()
            .try_for_each(|id| self.instruction(&module[id], result).map_err(|error| placed(error, module[id].span)))
    }

    #[inline]
    fn instruction(&self, inst: &Inst, returned: TypeId) -> Result<()> {
        use InstKind::*;
        let module = self.module;
        let ty = inst.ty;
        let type_of = |value| module.type_of(value);
        let is_value = || self.require("the result", ty, Class::VALUE, "the type of a value");
        match inst.kind {
            Binary { op, left, right } => self.binary(ty, op, left, right),
            FNeg(value) => {
                self.require("the operand", type_of(value), Class::FLOATS, "a float or a vector of floats")?;
                self.same("the result", ty, type_of(value))
            }
            Freeze(value) => is_value().and(self.same("the result", ty, type_of(value))),
            Cast { op, value } => self.cast(ty, op, value),
            Compare { predicate, left, right } => self.compare(ty, predicate, left, right),
            Select { condition, then, otherwise } => is_value().and(self.select(ty, condition, then, otherwise)),
            Phi(edges) => {
                is_value()?;
                module[edges].iter().try_for_each(|edge| self.same("an incoming value", type_of(edge.value), ty))
            }
            ExtractElement { vector, index } => self.extract_element(ty, vector, index),
            InsertElement { vector, element, index } => self.insert_element(ty, vector, element, index),
            ShuffleVector { left, right, mask } => self.shuffle(ty, left, right, mask),
            ExtractValue { aggregate, indices } => self.same("the result", ty, self.member(aggregate, indices)?),
            InsertValue { aggregate, value, indices } => {
                self.same("the new member", type_of(value), self.member(aggregate, indices)?)?;
                self.same("the result", ty, type_of(aggregate))
            }
            Alloca { allocated, count, .. } => {
                self.sized(allocated, "allocated")?;
                self.require("the count", type_of(count), Class::INTEGER, "an integer")?;
                self.pointer("the result", ty, allocated).map(drop)
            }
            Gep { source, base, indices } => self.gep(ty, source, base, &module[indices]),
            Load { pointer, ordering, .. } => {
                check_ordering(ordering, &[Ordering::Release, Ordering::AcqRel])?;
                self.access(pointer, ty)
            }
            Store { pointer, value, ordering, .. } => {
                check_ordering(ordering, &[Ordering::Acquire, Ordering::AcqRel])?;
                self.access(pointer, type_of(value))
            }
            AtomicRmw { op, pointer, value, ordering } => {
                check_ordering(ordering, WEAK)?;
                self.atomic_operand(op, type_of(value))?;
                self.same("the result", ty, type_of(value)).and(self.access(pointer, ty))
            }
            CmpXchg { pointer, expected, replacement, success, failure } => {
                check_ordering(success, WEAK).and(check_ordering(failure, WEAK))?;
                self.compare_exchange(ty, type_of(expected), type_of(replacement))?;
                self.access(pointer, type_of(expected))
            }
            Fence(ordering) => {
                check_ordering(ordering, &[Ordering::NotAtomic, Ordering::Unordered, Ordering::Monotonic])
            }
            Call(call) => self.call(ty, &call),
            VaArg(list) => is_value().and(self.require("the operand", type_of(list), Class::POINTER, "a pointer")),
            Return(value) => self.same("the returned value", value.map_or(TypeId::VOID, type_of), returned),
            Branch { condition, .. } => self.same("the condition", type_of(condition), TypeId::I1),
            Switch { selector, cases, .. } => self.switch(type_of(selector), &module[cases]),
            Jump(_) | Unreachable => Ok(()),
        }
    }

    fn member(&self, aggregate: Value, indices: List<u32>) -> Result<TypeId> {
        let module = self.module;
        let ty = self.module.type_of(aggregate);
        module.extracted_type(ty, &module[indices]).ok_or_else(|| BadIndices { ty: module.type_name(ty) }.into())
    }

    #[inline]
    fn access(&self, pointer: Value, ty: TypeId) -> Result<()> {
        self.sized(ty, "loaded or stored")?;
        self.pointer("the address", self.module.type_of(pointer), ty).map(drop)
    }

    fn atomic_operand(&self, op: RmwOp, ty: TypeId) -> Result<()> {
        use RmwOp::*;
        match op {
            Xchg => self.require("the operand", ty, Class::INTEGER | Class::FLOAT | Class::POINTER, "a scalar"),
            FAdd | FSub | FMax | FMin | FMaximum | FMinimum => {
                self.require("the operand", ty, Class::FLOATS, "a float")
            }
            _ => self.require("the operand", ty, Class::INTEGER, "an integer"),
        }
    }

    fn compare_exchange(&self, ty: TypeId, expected: TypeId, replacement: TypeId) -> Result<()> {
        self.require("the expected value", expected, Class::INTEGER | Class::POINTER, "an integer or a pointer")?;
        self.same("the new value", replacement, expected)?;
        let fits = self.module.types.fields(ty) == Some(&[expected, TypeId::I1]);
        if fits { Ok(()) } else { Err(self.wrong("the result", ty, "the old value and an `i1`")) }
    }

    fn call(&self, ty: TypeId, call: &Call) -> Result<()> {
        let module = self.module;
        // With opaque pointers LLVM lets a call disagree with its callee, and leaves the effect undefined.
        let signature = module.as_function(call.callee).map_or(call.signature, |function| module[function].header.ty);
        let Type::Function { result, params, variadic } = module[signature] else {
            return Err(self.wrong("the callee", signature, "a function type"));
        };
        let found = call.arguments.len();
        let wanted = params.len();
        if found < wanted || found > wanted && !variadic {
            return Err(ArgumentCount { signature: module.type_name(signature), found, wanted }.into());
        }
        for (&argument, &param) in module[call.arguments].iter().zip(&module[params]) {
            self.same("an argument", module.type_of(argument), param)?;
        }
        self.same("the result", ty, result)?;
        self.same("the call", call.signature, signature)?;
        self.pointer("the callee", module.type_of(call.callee), signature).map(drop)
    }

    fn switch(&self, ty: TypeId, cases: &[Edge]) -> Result<()> {
        use crate::llvm::ConstKind::{Int, Wide};
        self.require("the selector", ty, Class::INTEGER, "an integer")?;
        let mut seen = hashbrown::HashSet::with_capacity(cases.len());
        for case in cases {
            self.same("a case", self.module.type_of(case.value), ty)?;
            let kind = if let Value::Const(constant) = case.value { Some(self.module[constant].kind) } else { None };
            if !matches!(kind, Some(Int(_) | Wide(_))) || !seen.insert(kind) {
                return Err(BadSwitch {}.into());
            }
        }
        Ok(())
    }
}

/// The orderings under which a read and a write are not one step.
const WEAK: &[Ordering] = &[Ordering::NotAtomic, Ordering::Unordered];

#[inline]
fn check_ordering(ordering: Ordering, forbidden: &[Ordering]) -> Result<()> {
    if forbidden.contains(&ordering) { Err(BadOrdering { ordering: ordering.name() }.into()) } else { Ok(()) }
}
