//! Instructions other than calls.

use smallvec::SmallVec;

use super::Parser;
use crate::arena::List;
use crate::diagnostic::Result;
use crate::diagnostic::table::BadIndices;
use crate::llvm::{
    BinaryOp, BlockId, CastOp, Dialect, Edge, Flags, FloatPredicate, Inst, InstKind, IntPredicate, Ordering, Predicate,
    RmwOp, TypeId, Value,
};

pub(super) fn cast_op(word: &str) -> Option<CastOp> {
    // An address has no provenance to lose here.
    if word == "ptrtoaddr" { Some(CastOp::PtrToInt) } else { CastOp::from_name(word) }
}

/// The flag that a word stands for, and the one whose place it may take. The model keeps some words only as the latter.
fn flag(word: &str) -> Option<(Flags, Flags)> {
    let flag = match word {
        "nuw" => Flags::NUW,
        "nsw" => Flags::NSW,
        "exact" => Flags::EXACT,
        "disjoint" => Flags::DISJOINT,
        "inbounds" => Flags::INBOUNDS,
        "fast" => Flags::FAST,
        "reassoc" => Flags::REASSOC,
        "nnan" => Flags::NNAN,
        "ninf" => Flags::NINF,
        "nsz" => Flags::NSZ,
        "arcp" => Flags::ARCP,
        "contract" => Flags::CONTRACT,
        "afn" => Flags::AFN,
        "volatile" => Flags::VOLATILE,
        "weak" => Flags::WEAK,
        "inalloca" => Flags::IN_ALLOCA,
        "nusw" => return Some((Flags::empty(), Flags::INBOUNDS)),
        "nneg" => return Some((Flags::empty(), Flags::NSW)),
        _ => return None,
    };
    Some((flag, flag))
}

fn flagged(kind: InstKind, ty: TypeId, flags: Flags) -> Inst {
    Inst { flags, ..Inst::new(kind, ty) }
}

impl Parser<'_> {
    /// Takes as many of the `allowed` flags as come next.
    #[inline(always)]
    pub(super) fn flags(&mut self, allowed: Flags) -> Flags {
        match self.scan.rest() {
            [b'i', b'0'..=b'9', ..] | [b'<' | b'p' | b't', ..] | [b'f', b'l', ..] => Flags::empty(),
            _ => self.flag_words(allowed),
        }
    }

    #[inline(never)]
    fn flag_words(&mut self, allowed: Flags) -> Flags {
        // Clang puts these on every float operation.
        let is_usual = allowed.contains(Flags::FAST) && self.scan.eat_word("reassoc nnan ninf nsz arcp afn");
        let mut flags = if is_usual { Flags::FAST - Flags::CONTRACT } else { Flags::empty() };
        while let Some((flag, _)) = self.scan.eat_with(|word| flag(word).filter(|&(_, place)| allowed.contains(place)))
        {
            flags |= flag;
        }
        flags
    }

    pub(super) fn instruction(&mut self) -> Result<Inst> {
        let start = self.scan.here();
        // The most frequent are told without finding the word's end.
        match self.scan.peek() {
            b'c' if self.scan.eat_word("call") => return self.call(Flags::empty()),
            b't' if self.scan.eat_word("tail call") => return self.call(Flags::TAIL),
            b'l' if self.scan.eat_word("load") => return self.load(),
            b's' if self.scan.eat_word("store") => return self.store(),
            b'g' if self.scan.eat_word("getelementptr") => return self.gep(start),
            b'b' if self.scan.eat_word("br") => return self.branch(),
            _ => {}
        }
        match self.scan.word() {
            "tail" => self.scan.expect_word("call").and_then(|()| self.call(Flags::TAIL)),
            "musttail" => self.scan.expect_word("call").and_then(|()| self.call(Flags::MUST_TAIL)),
            "notail" => self.scan.expect_word("call").and_then(|()| self.call(Flags::empty())),
            "phi" => self.phi(),
            "icmp" => self.compare(false),
            "fcmp" => self.compare(true),
            "select" => self.select(),
            "extractelement" => {
                let [(ty, vector), (_, index)] = self.typed_values()?;
                Ok(Inst::new(InstKind::ExtractElement { vector, index }, self.module.types.scalar(ty)))
            }
            "insertelement" => {
                let [(ty, vector), (_, element), (_, index)] = self.typed_values()?;
                Ok(Inst::new(InstKind::InsertElement { vector, element, index }, ty))
            }
            "shufflevector" => {
                let [(ty, left), (_, right), (shape, mask)] = self.typed_values()?;
                let ty = self.module.shaped_like(shape, self.module.types.scalar(ty));
                Ok(Inst::new(InstKind::ShuffleVector { left, right, mask }, ty))
            }
            "extractvalue" => {
                let (ty, aggregate) = self.typed_value()?;
                let (member, indices) = self.member_indices(ty)?;
                Ok(Inst::new(InstKind::ExtractValue { aggregate, indices }, member))
            }
            "insertvalue" => {
                let [(ty, aggregate), (_, value)] = self.typed_values()?;
                let (_, indices) = self.member_indices(ty)?;
                Ok(Inst::new(InstKind::InsertValue { aggregate, value, indices }, ty))
            }
            "alloca" => self.alloca(),
            "ret" => self.ret(),
            word => match (BinaryOp::from_name(word), cast_op(word)) {
                (Some(op), _) => self.binary(op),
                (_, Some(op)) => self.cast(op),
                _ => self.rare_instruction(word, start),
            },
        }
    }

    fn rare_instruction(&mut self, word: &str, start: usize) -> Result<Inst> {
        match word {
            "fneg" | "freeze" => {
                self.suggests(Dialect::Modern)?;
                let flags = self.flags(Flags::FAST);
                let (ty, value) = self.typed_value()?;
                Ok(flagged(if word == "fneg" { InstKind::FNeg(value) } else { InstKind::Freeze(value) }, ty, flags))
            }
            "switch" => self.switch(),
            "unreachable" => Ok(Inst::new(InstKind::Unreachable, TypeId::VOID)),
            "atomicrmw" => self.atomic_rmw(),
            "cmpxchg" => self.compare_exchange(),
            "fence" => {
                let flags = self.scope()?;
                Ok(flagged(InstKind::Fence(self.ordering()?), TypeId::VOID, flags))
            }
            "va_arg" => {
                let (_, list) = self.typed_value()?;
                self.scan.expect(b',')?;
                Ok(Inst::new(InstKind::VaArg(list), self.ty()?))
            }
            "invoke" | "callbr" | "indirectbr" | "resume" | "landingpad" | "catchswitch" | "catchpad" | "catchret"
            | "cleanuppad" | "cleanupret" => Err(self.unsupported(start)),
            _ if self.scan.peek() == b':' || self.scan.peek() == b'}' => {
                Err(self.scan.expected_at(start, "an instruction that ends the block"))
            }
            _ => Err(self.scan.expected_at(start, "an instruction")),
        }
    }

    /// `T a, T b, ...`.
    #[inline]
    fn typed_values<const N: usize>(&mut self) -> Result<[(TypeId, Value); N]> {
        let mut values = [self.typed_value()?; N];
        for value in &mut values[1..] {
            self.scan.expect(b',')?;
            *value = self.typed_value()?;
        }
        Ok(values)
    }

    /// `T a, b`.
    #[inline]
    fn pair(&mut self) -> Result<(TypeId, Value, Value)> {
        let (ty, left) = self.typed_value()?;
        self.scan.expect(b',')?;
        Ok((ty, left, self.value(ty)?))
    }

    fn binary(&mut self, op: BinaryOp) -> Result<Inst> {
        use BinaryOp::*;
        let flags = self.flags(match op {
            Add | Sub | Mul | Shl => Flags::NUW | Flags::NSW,
            UDiv | SDiv | LShr | AShr => Flags::EXACT,
            Or => Flags::DISJOINT,
            URem | SRem | And | Xor => Flags::empty(),
            FAdd | FSub | FMul | FDiv | FRem => Flags::FAST,
        });
        let (ty, left, right) = self.pair()?;
        Ok(flagged(InstKind::Binary { op, left, right }, ty, flags))
    }

    fn cast(&mut self, op: CastOp) -> Result<Inst> {
        let flags = self.flags(Flags::NUW | Flags::NSW | Flags::FAST);
        let (_, value) = self.typed_value()?;
        self.scan.expect_word("to")?;
        Ok(flagged(InstKind::Cast { op, value }, self.ty()?, flags))
    }

    pub(super) fn predicate(&mut self, is_float: bool) -> Result<Predicate> {
        let read = |word| {
            if is_float {
                FloatPredicate::from_name(word).map(Predicate::Float)
            } else {
                IntPredicate::from_name(word).map(Predicate::Int)
            }
        };
        self.scan.eat_with(read).ok_or_else(|| self.scan.expected("a predicate"))
    }

    fn compare(&mut self, is_float: bool) -> Result<Inst> {
        let flags = if is_float { self.flags(Flags::FAST) } else { Flags::empty() };
        self.scan.eat_word("samesign");
        let predicate = self.predicate(is_float)?;
        let (ty, left, right) = self.pair()?;
        Ok(flagged(InstKind::Compare { predicate, left, right }, self.module.shaped_like(ty, TypeId::I1), flags))
    }

    fn select(&mut self) -> Result<Inst> {
        let flags = self.flags(Flags::FAST);
        let [(_, condition), (ty, then), (_, otherwise)] = self.typed_values()?;
        Ok(flagged(InstKind::Select { condition, then, otherwise }, ty, flags))
    }

    fn phi(&mut self) -> Result<Inst> {
        let flags = self.flags(Flags::FAST);
        let ty = self.ty()?;
        let mut more = self.scan.peek() == b'[';
        while more {
            self.scan.expect(b'[')?;
            let value = self.value(ty)?;
            self.scan.expect(b',')?;
            let block = self.block_name()?;
            self.scan.expect(b']')?;
            self.edges.push(Edge { value, block });
            more = self.scan.eat_comma_before_operand();
        }
        Ok(flagged(InstKind::Phi(self.module.edges.add(self.edges.drain(..))), ty, flags))
    }

    fn member_indices(&mut self, aggregate: TypeId) -> Result<(TypeId, List<u32>)> {
        let mut indices = SmallVec::<[u32; 4]>::new();
        while self.scan.eat_comma_before_operand() {
            indices.push(self.scan.unsigned()?);
        }
        let member = self.module.extracted_type(aggregate, &indices);
        Ok((
            member.ok_or_else(|| BadIndices { ty: self.module.type_name(aggregate) })?,
            self.module.indices.add(indices),
        ))
    }

    fn gep(&mut self, start: usize) -> Result<Inst> {
        let flags = self.flags(Flags::INBOUNDS | Flags::NUW);
        let source = self.ty()?;
        self.scan.expect(b',')?;
        let (base_type, base) = self.typed_value()?;
        self.argument_types.clear();
        while self.scan.eat_comma_before_operand() {
            let (ty, index) = self.typed_value()?;
            self.argument_types.push(ty);
            self.arguments.push(index);
        }
        let ty = self.module.gep_type(source, base_type, &self.arguments, &self.argument_types);
        let ty = ty.ok_or_else(|| self.bad_gep(source, base_type, start))?;
        Ok(flagged(
            InstKind::Gep { source, base, indices: self.module.values.add(self.arguments.drain(..)) },
            ty,
            flags,
        ))
    }

    /// `, align N`, or else 0.
    #[inline]
    fn trailing_alignment(&mut self) -> Result<u32> {
        if !self.scan.eat_word(", align") {
            if !self.scan.eat_comma_before_operand() {
                return Ok(0);
            }
            self.scan.expect_word("align")?;
        }
        self.alignment()
    }

    fn alloca(&mut self) -> Result<Inst> {
        let flags = self.flags(Flags::IN_ALLOCA);
        self.scan.eat_word("swifterror");
        let allocated = self.ty()?;
        let mut count = None;
        let mut align = 0;
        let mut space = 0;
        while self.scan.eat_comma_before_operand() {
            if self.scan.eat_word("align") {
                align = self.alignment()?;
            } else if self.scan.is_word("addrspace") || count.is_some() {
                space = self.address_space()?;
            } else {
                count = Some(self.typed_value()?.1);
            }
        }
        let count = count.unwrap_or_else(|| self.module.constants.i32(1).into());
        Ok(flagged(InstKind::Alloca { allocated, count, align }, self.pointer_to(allocated, space), flags))
    }

    fn scope(&mut self) -> Result<Flags> {
        let mut is_single = self.scan.eat_word("singlethread");
        if self.scan.eat_word("syncscope") {
            self.scan.expect(b'(')?;
            is_single = *self.scan.string()? == *b"singlethread";
            self.scan.expect(b')')?;
        }
        Ok(if is_single { Flags::SINGLE_THREAD } else { Flags::empty() })
    }

    fn ordering(&mut self) -> Result<Ordering> {
        self.scan.eat_with(Ordering::from_name).ok_or_else(|| self.scan.expected("an atomic ordering"))
    }

    /// What follows the operands of a load or a store.
    #[inline]
    fn access(&mut self, is_atomic: bool) -> Result<(Flags, Ordering, u32)> {
        let (scope, ordering) =
            if is_atomic { (self.scope()?, self.ordering()?) } else { (Flags::empty(), Ordering::NotAtomic) };
        Ok((scope, ordering, self.trailing_alignment()?))
    }

    fn load(&mut self) -> Result<Inst> {
        let is_atomic = self.scan.eat_word("atomic");
        let flags = self.flags(Flags::VOLATILE);
        let ty = self.ty()?;
        self.scan.expect(b',')?;
        let (_, pointer) = self.typed_value()?;
        let (scope, ordering, align) = self.access(is_atomic)?;
        Ok(flagged(InstKind::Load { pointer, align, ordering }, ty, flags | scope))
    }

    fn store(&mut self) -> Result<Inst> {
        let is_atomic = self.scan.eat_word("atomic");
        let flags = self.flags(Flags::VOLATILE);
        let [(_, value), (_, pointer)] = self.typed_values()?;
        let (scope, ordering, align) = self.access(is_atomic)?;
        Ok(flagged(InstKind::Store { pointer, value, align, ordering }, TypeId::VOID, flags | scope))
    }

    fn atomic_rmw(&mut self) -> Result<Inst> {
        let flags = self.flags(Flags::VOLATILE);
        let op = self.scan.eat_with(RmwOp::from_name).ok_or_else(|| self.scan.expected("an atomic operation"))?;
        if op > RmwOp::UMin {
            self.suggests(Dialect::Modern)?;
        }
        let [(_, pointer), (ty, value)] = self.typed_values()?;
        let (scope, ordering, _) = self.access(true)?;
        Ok(flagged(InstKind::AtomicRmw { op, pointer, value, ordering }, ty, flags | scope))
    }

    fn compare_exchange(&mut self) -> Result<Inst> {
        let flags = self.flags(Flags::WEAK | Flags::VOLATILE);
        let [(_, pointer), (ty, expected), (_, replacement)] = self.typed_values()?;
        let scope = self.scope()?;
        let success = self.ordering()?;
        let failure = self.ordering()?;
        self.trailing_alignment()?;
        let kind = InstKind::CmpXchg { pointer, expected, replacement, success, failure };
        Ok(flagged(kind, self.module.cmpxchg_type(ty), flags | scope))
    }

    fn ret(&mut self) -> Result<Inst> {
        let ty = self.ty()?;
        let value = if ty == TypeId::VOID { None } else { Some(self.value(ty)?) };
        Ok(Inst::new(InstKind::Return(value), TypeId::VOID))
    }

    /// `, label %name`.
    fn next_label(&mut self) -> Result<BlockId> {
        self.scan.expect(b',')?;
        self.scan.expect_word("label")?;
        self.block_name()
    }

    fn branch(&mut self) -> Result<Inst> {
        let kind = if self.scan.eat_word("label") {
            InstKind::Jump(self.block_name()?)
        } else {
            InstKind::Branch {
                condition: self.typed_value()?.1,
                then: self.next_label()?,
                otherwise: self.next_label()?,
            }
        };
        Ok(Inst::new(kind, TypeId::VOID))
    }

    fn switch(&mut self) -> Result<Inst> {
        let (_, selector) = self.typed_value()?;
        let default = self.next_label()?;
        self.scan.expect(b'[')?;
        while !self.scan.eat(b']') {
            let case = Edge { value: self.typed_constant()?.into(), block: self.next_label()? };
            self.edges.push(case);
        }
        let cases = self.module.edges.add(self.edges.drain(..));
        Ok(Inst::new(InstKind::Switch { selector, default, cases }, TypeId::VOID))
    }
}
