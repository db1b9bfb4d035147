//! The records of instructions, and the type of each one's result.

use smallvec::SmallVec;

use super::super::records::{alloca_bit, call_bit, function, signed_value};
use super::fields::{address_space, alignment, cast_op, decode, flag_if, gep_flags};
use super::types::is_storable;
use super::{Fields, Reader, Typed};
use crate::arena::List;
use crate::diagnostic::Result;
use crate::diagnostic::table::{RecordLength, UnreadableFeature};
use crate::llvm::*;

fn inst(kind: InstKind, ty: TypeId, flags: Flags) -> Inst {
    Inst { flags, ..Inst::new(kind, ty) }
}

fn statement(kind: InstKind) -> Inst {
    Inst::new(kind, TypeId::VOID)
}

fn ordering(code: u64) -> Result<Ordering> {
    decode("ordering", code, |code| Ordering::from_code(code).filter(|&ordering| ordering != Ordering::NotAtomic))
}

/// An ordering, then a scope, of which only `singlethread` is kept.
fn ordering_and_scope(fields: &mut Fields) -> Result<(Ordering, Flags)> {
    let [code, scope] = fields.take()?;
    Ok((ordering(code)?, flag_if((scope == 0).into(), Flags::SINGLE_THREAD)))
}

/// The fields that end a load or a store.
fn access(mut fields: Fields, atomic: bool) -> Result<(u32, Ordering, Flags)> {
    let [align, volatile] = fields.take()?;
    let (ordering, flags) =
        if atomic { ordering_and_scope(&mut fields)? } else { (Ordering::NotAtomic, Flags::empty()) };
    fields.end()?;
    Ok((alignment(align)?, ordering, flags | flag_if(volatile, Flags::VOLATILE)))
}

impl Reader<'_> {
    #[inline(always)]
    pub(super) fn instruction(&mut self, code: u32, mut fields: Fields) -> Result<Inst> {
        let modern = self.is_modern();
        let fields = &mut fields;
        match code {
            function::CALL => self.call(fields),
            function::BINARY => {
                let Typed { value: left, ty } = self.typed(fields)?;
                let right = self.operand(fields, ty)?;
                let (op, flags) = self.binary_op(ty, fields.next()?, fields.optional())?;
                Ok(inst(InstKind::Binary { op, left, right }, ty, flags))
            }
            function::CAST => self.cast(fields),
            function::COMPARE => self.compare(fields),
            function::SELECT => {
                let Typed { value: then, ty } = self.typed(fields)?;
                let otherwise = self.operand(fields, ty)?;
                let condition = self.typed(fields)?;
                self.expect_type(self.module.types.scalar(condition.ty), TypeId::I1)?;
                Ok(inst(InstKind::Select { condition: condition.value, then, otherwise }, ty, self.newer_flags(fields)))
            }
            function::PHI => self.phi(fields),
            function::EXTRACT_ELEMENT | function::INSERT_ELEMENT | function::SHUFFLE => {
                self.vector_operation(code, fields)
            }
            function::EXTRACT_VALUE => {
                let aggregate = self.typed(fields)?;
                let (indices, ty) = self.indices(aggregate.ty, fields)?;
                Ok(Inst::new(InstKind::ExtractValue { aggregate: aggregate.value, indices }, ty))
            }
            function::INSERT_VALUE => {
                let aggregate = self.typed(fields)?;
                let value = self.typed(fields)?;
                let (indices, member) = self.indices(aggregate.ty, fields)?;
                self.expect_type(value.ty, member)?;
                Ok(Inst::new(
                    InstKind::InsertValue { aggregate: aggregate.value, value: value.value, indices },
                    aggregate.ty,
                ))
            }
            function::ALLOCA => self.alloca(fields),
            function::GEP => self.gep(fields),
            function::LOAD | function::ATOMIC_LOAD => self.load(fields, code == function::ATOMIC_LOAD),
            function::STORE | function::ATOMIC_STORE => {
                let pointer = self.typed(fields)?;
                let value = self.typed(fields)?;
                self.expect_pointer_to(pointer.ty, value.ty)?;
                let (align, ordering, flags) = access(*fields, code == function::ATOMIC_STORE)?;
                Ok(inst(
                    InstKind::Store { pointer: pointer.value, value: value.value, align, ordering },
                    TypeId::VOID,
                    flags,
                ))
            }
            function::OLD_ATOMIC_RMW if !modern => self.atomic_rmw(fields),
            function::ATOMIC_RMW if modern => self.atomic_rmw(fields),
            function::CMP_XCHG => self.cmp_xchg(fields),
            function::FENCE => {
                ordering_and_scope(fields).map(|(ordering, flags)| inst(InstKind::Fence(ordering), TypeId::VOID, flags))
            }
            function::VA_ARG => {
                let list_type = self.ty(fields.next()?)?;
                Ok(Inst::new(InstKind::VaArg(self.operand(fields, list_type)?), self.result_type(fields)?))
            }
            function::UNARY if modern => {
                let Typed { value, ty } = self.typed(fields)?;
                decode("operation", fields.next()?, |code| (code == 0).then_some(()))?;
                Ok(inst(InstKind::FNeg(value), ty, self.newer_flags(fields)))
            }
            function::FREEZE if modern => {
                self.typed(fields).map(|Typed { value, ty }| Inst::new(InstKind::Freeze(value), ty))
            }
            function::RETURN if fields.is_empty() => Ok(statement(InstKind::Return(None))),
            function::RETURN => Ok(statement(InstKind::Return(Some(self.typed(fields)?.value)))),
            function::BRANCH if fields.0.len() == 1 => Ok(statement(InstKind::Jump(self.block(fields.next()?)?))),
            function::BRANCH => {
                let then = self.block(fields.next()?)?;
                let otherwise = self.block(fields.next()?)?;
                Ok(statement(InstKind::Branch { condition: self.operand(fields, TypeId::I1)?, then, otherwise }))
            }
            function::SWITCH => self.switch(fields),
            function::UNREACHABLE => Ok(statement(InstKind::Unreachable)),
            _ => Err(UnreadableFeature { what: format!("an instruction with the code {code}") }.into()),
        }
    }

    /// Fast-math flags where LLVM 3.7 has none.
    fn newer_flags(&self, fields: &mut Fields) -> Flags {
        if self.is_modern() { self.fast_math(fields.optional()) } else { Flags::empty() }
    }

    fn result_type(&self, fields: &mut Fields) -> Result<TypeId> {
        let ty = self.ty(fields.next()?)?;
        if is_storable(self.module[ty]) { Ok(ty) } else { Err(self.misplaced(ty)) }
    }

    #[inline]
    fn expect_pointer_to(&self, pointer: TypeId, expected: TypeId) -> Result<()> {
        let Type::Pointer { pointee, .. } = self.module[pointer] else { return Err(self.misplaced(pointer)) };
        self.expect_type(expected, pointee.unwrap_or(expected))
    }

    fn cast(&mut self, fields: &mut Fields) -> Result<Inst> {
        let value = self.typed(fields)?.value;
        let ty = self.result_type(fields)?;
        let op = cast_op(fields.next()?)?;
        let flags = match op {
            CastOp::FpTrunc | CastOp::FpExt => self.newer_flags(fields),
            CastOp::Trunc if self.is_modern() => {
                let bits = fields.optional();
                flag_if(bits, Flags::NUW) | flag_if(bits >> 1, Flags::NSW)
            }
            _ => Flags::empty(),
        };
        Ok(inst(InstKind::Cast { op, value }, ty, flags))
    }

    fn compare(&mut self, fields: &mut Fields) -> Result<Inst> {
        let Typed { value: left, ty } = self.typed(fields)?;
        let right = self.operand(fields, ty)?;
        let predicate = self.predicate(ty, fields.next()?)?;
        let flags =
            if let Predicate::Float(_) = predicate { self.fast_math(fields.optional()) } else { Flags::empty() };
        Ok(inst(InstKind::Compare { predicate, left, right }, self.module.shaped_like(ty, TypeId::I1), flags))
    }

    fn phi(&mut self, fields: &mut Fields) -> Result<Inst> {
        let ty = self.result_type(fields)?;
        let mut edges = SmallVec::<[Edge; 8]>::new();
        while fields.0.len() >= 2 {
            let [distance, block] = fields.take()?;
            let number = (self.values.len() as u64).wrapping_sub(signed_value(distance) as u64);
            edges.push(Edge { value: self.value(number, ty)?, block: self.block(block)? });
        }
        let flags = self.newer_flags(fields);
        fields.end()?;
        Ok(inst(InstKind::Phi(self.module.edges.add(edges)), ty, flags))
    }

    fn vector_operation(&mut self, code: u32, fields: &mut Fields) -> Result<Inst> {
        let Typed { value: vector, ty } = self.typed(fields)?;
        let Type::Vector { element, .. } = self.module[ty] else { return Err(self.misplaced(ty)) };
        if code == function::EXTRACT_ELEMENT {
            return Ok(Inst::new(InstKind::ExtractElement { vector, index: self.typed(fields)?.value }, element));
        }
        if code == function::INSERT_ELEMENT {
            let element = self.operand(fields, element)?;
            let index = self.typed(fields)?.value;
            return Ok(Inst::new(InstKind::InsertElement { vector, element, index }, ty));
        }
        let right = self.operand(fields, ty)?;
        let mask = self.typed(fields)?;
        Ok(Inst::new(
            InstKind::ShuffleVector { left: vector, right, mask: mask.value },
            self.module.shaped_like(mask.ty, element),
        ))
    }

    /// The indices of `extractvalue` or `insertvalue`, and the type that they reach.
    fn indices(&mut self, aggregate: TypeId, fields: &mut Fields) -> Result<(List<u32>, TypeId)> {
        let last = *fields.0.last().ok_or(RecordLength {})?;
        let indices = self.module.indices.add(fields.0.iter().map(|&index| index.min(u32::MAX.into()) as u32));
        Ok((indices, decode("index", last, |_| self.module.extracted_type(aggregate, &self.module[indices]))?))
    }

    fn alloca(&mut self, fields: &mut Fields) -> Result<Inst> {
        let named = self.result_type(fields)?;
        let count_type = self.result_type(fields)?;
        let count = self.value(fields.next()?, count_type)?;
        let form = fields.next()?;
        let allocated = if form >> alloca_bit::EXPLICIT_TYPE & 1 == 1 { named } else { self.pointee(named)?.0 };
        let space = if self.is_modern() && !fields.is_empty() {
            address_space(fields.next()?)?
        } else {
            self.globals.stack_space
        };
        // Three flags stand between the lower and the upper bits of the alignment.
        let align = alignment(form & 0x1F | form >> 8 << 5)?;
        let flags = flag_if(form >> alloca_bit::IN_ALLOCA, Flags::IN_ALLOCA);
        Ok(inst(InstKind::Alloca { allocated, count, align }, self.pointer_to(allocated, space), flags))
    }

    fn gep(&mut self, fields: &mut Fields) -> Result<Inst> {
        let flags = gep_flags(fields.next()?);
        let source = self.result_type(fields)?;
        let base = self.typed(fields)?;
        let mut indices = SmallVec::<[Typed; 8]>::new();
        while !fields.is_empty() {
            indices.push(self.typed(fields)?);
        }
        let ty = self.gep_type(source, base.ty, &indices)?;
        let indices = self.module.values.add(indices.iter().map(|index| index.value));
        Ok(inst(InstKind::Gep { source, base: base.value, indices }, ty, flags))
    }

    pub(super) fn gep_type(&mut self, source: TypeId, base: TypeId, indices: &[Typed]) -> Result<TypeId> {
        self.expect_pointer_to(self.module.types.scalar(base), source)?;
        let (values, types): (SmallVec<[_; 8]>, SmallVec<[_; 8]>) =
            indices.iter().map(|index| (index.value, index.ty)).unzip();
        self.module.gep_type(source, base, &values, &types).ok_or_else(|| self.misplaced(source))
    }

    fn load(&mut self, fields: &mut Fields, atomic: bool) -> Result<Inst> {
        let pointer = self.typed(fields)?;
        let has_type = fields.0.len() % 2 == 1;
        let ty = if has_type { self.result_type(fields)? } else { self.pointee(pointer.ty)?.0 };
        self.expect_pointer_to(pointer.ty, ty)?;
        let (align, ordering, flags) = access(*fields, atomic)?;
        Ok(inst(InstKind::Load { pointer: pointer.value, align, ordering }, ty, flags))
    }

    fn atomic_rmw(&mut self, fields: &mut Fields) -> Result<Inst> {
        let pointer = self.typed(fields)?;
        let Typed { value, ty } = if self.is_modern() {
            self.typed(fields)?
        } else {
            let (ty, _) = self.pointee(pointer.ty)?;
            Typed { value: self.operand(fields, ty)?, ty }
        };
        let known = |code| RmwOp::from_code(code).filter(|&op| self.is_modern() || op <= RmwOp::UMin);
        let op = decode("operation", fields.next()?, known)?;
        let volatile = flag_if(fields.next()?, Flags::VOLATILE);
        let (ordering, flags) = ordering_and_scope(fields)?;
        Ok(inst(InstKind::AtomicRmw { op, pointer: pointer.value, value, ordering }, ty, flags | volatile))
    }

    fn cmp_xchg(&mut self, fields: &mut Fields) -> Result<Inst> {
        let pointer = self.typed(fields)?;
        let Typed { value: expected, ty } = self.typed(fields)?;
        self.expect_pointer_to(pointer.ty, ty)?;
        if !matches!(self.module[ty], Type::Int(_) | Type::Float(_) | Type::Pointer { .. }) {
            return Err(self.misplaced(ty));
        }
        let replacement = self.operand(fields, ty)?;
        let volatile = flag_if(fields.next()?, Flags::VOLATILE);
        let (success, flags) = ordering_and_scope(fields)?;
        let failure = ordering(fields.next()?)?;
        let flags = flags | volatile | flag_if(fields.next()?, Flags::WEAK);
        let kind = InstKind::CmpXchg { pointer: pointer.value, expected, replacement, success, failure };
        Ok(inst(kind, self.module.cmpxchg_type(ty), flags))
    }

    fn switch(&mut self, fields: &mut Fields) -> Result<Inst> {
        let ty = self.result_type(fields)?;
        let selector = self.operand(fields, ty)?;
        let default = self.block(fields.next()?)?;
        let mut cases = Vec::with_capacity(fields.0.len() / 2);
        while !fields.is_empty() {
            let [number, block] = fields.take()?;
            let value = self.constant(number, ty)?;
            decode("case", number, |_| {
                matches!(self.module[value].kind, ConstKind::Int(_) | ConstKind::Wide(_)).then_some(())
            })?;
            cases.push(Edge { value: value.into(), block: self.block(block)? });
        }
        Ok(statement(InstKind::Switch { selector, default, cases: self.module.edges.add(cases) }))
    }

    #[inline]
    fn call(&mut self, fields: &mut Fields) -> Result<Inst> {
        let [attributes, form] = fields.take()?;
        let has = |bit: u32| form >> bit & 1 == 1;
        let mut flags = if has(call_bit::FAST_MATH) { self.newer_flags(fields) } else { Flags::empty() };
        flags |= if has(call_bit::MUST_TAIL) { Flags::MUST_TAIL } else { flag_if(form >> call_bit::TAIL, Flags::TAIL) };
        let signature = if has(call_bit::EXPLICIT_TYPE) { Some(self.ty(fields.next()?)?) } else { None };
        let callee = self.typed(fields)?;
        let signature = signature.map_or_else(|| self.pointee(callee.ty).map(|(pointee, _)| pointee), Ok)?;
        self.expect_pointer_to(callee.ty, signature)?;
        let Type::Function { result, params, variadic } = self.module[signature] else {
            return Err(self.misplaced(signature));
        };

        let start = self.module.values.items_mut().len();
        for position in 0..params.len() {
            let argument = self.operand(fields, self.module[params][position])?;
            self.module.values.items_mut().push(argument);
        }
        while variadic && !fields.is_empty() {
            let argument = self.typed(fields)?.value;
            self.module.values.items_mut().push(argument);
        }
        fields.end()?;
        let call = Call {
            callee: callee.value,
            signature,
            arguments: List::new(start..self.module.values.items_mut().len()),
            attributes: self.attributes(attributes),
            calling_convention: (form >> call_bit::CONVENTION & 0x3FF) as u16,
            convergence: self.body.token(),
        };
        Ok(inst(InstKind::Call(call), result, flags))
    }
}
