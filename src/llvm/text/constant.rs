//! Constants and constant expressions.

use smallvec::SmallVec;

use super::Parser;
use super::instruction::cast_op;
use crate::diagnostic::table::{BadIndices, ElementCount, Raise, WrongType};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::llvm::{BinaryOp, ConstId, ConstKind, Dialect, Flags, Type, TypeId, Value};

type Elements = SmallVec<[ConstId; 16]>;

/// Whether a word that starts with a letter starts a constant.
pub(super) fn is_constant_word(word: &str) -> bool {
    matches!(word, "true" | "false" | "null" | "none" | "undef" | "poison" | "zeroinitializer" | "splat" | "c")
        || matches!(word, "getelementptr" | "icmp" | "fcmp" | "select" | "asm" | "blockaddress")
        || matches!(word, "extractelement" | "insertelement" | "shufflevector")
        || matches!(word.as_bytes(), [b'f' | b'u' | b's', b'0', b'x', ..])
        || cast_op(word).is_some()
        || BinaryOp::from_name(word).is_some()
}

impl Parser<'_> {
    pub(super) fn typed_constant(&mut self) -> Result<ConstId> {
        let ty = self.ty()?;
        self.constant(ty)
    }

    #[inline]
    pub(super) fn constant(&mut self, ty: TypeId) -> Result<ConstId> {
        if self.scan.peek() == b'p' {
            if let Some((_, poison)) = self.last_poison.filter(|last| last.0 == ty && self.scan.eat_word("poison")) {
                return Ok(poison);
            }
        } else if ty == TypeId::I32
            && let Some(number) = self.scan.eat_number(0)
        {
            return Ok(self.module.constants.i32(number));
        }
        self.any_constant(ty)
    }

    #[inline(never)]
    fn any_constant(&mut self, ty: TypeId) -> Result<ConstId> {
        let start = self.scan.here();
        let kind = match self.scan.rest() {
            [b'0'..=b'9' | b'-' | b'+', ..] | [b'f' | b'u' | b's', b'0', b'x', ..] => match self.module[ty] {
                Type::Int(bits) => self.integer(bits)?,
                Type::Float(kind) => self.float(ty, kind)?,
                _ => return Err(self.no_such_constant(ty, start)),
            },
            [b'@', ..] => {
                let name = self.name()?;
                return self.global_address(name, ty, self.scan.since(start));
            }
            [b'<' | b'[' | b'{', ..] => return self.nested(|parser| parser.aggregate(ty)),
            [b'c', b'"', ..] => return self.text_constant(ty),
            _ => return self.word_constant(ty),
        };
        Ok(self.module.constants.intern(ty, kind))
    }

    fn word_constant(&mut self, ty: TypeId) -> Result<ConstId> {
        let start = self.scan.here();
        let kind = match (self.scan.word(), self.module[ty]) {
            (_, Type::Void | Type::Label | Type::Metadata | Type::Function { .. }) => None,
            ("poison", _) => {
                self.suggests(Dialect::Modern)?;
                return Ok(self.last_poison.insert((ty, self.module.constants.intern(ty, ConstKind::Poison))).1);
            }
            ("undef", _) => Some(ConstKind::Undef),
            ("false", Type::Int(1)) | ("zeroinitializer", Type::Int(_)) => Some(ConstKind::Int(0)),
            ("true", Type::Int(1)) => Some(ConstKind::Int(1)),
            ("zeroinitializer", Type::Float(_)) => Some(ConstKind::Float(0)),
            ("zeroinitializer", _) | ("null", Type::Pointer { .. }) | ("none", Type::Token) => Some(ConstKind::Zero),
            ("splat", Type::Vector { element, len }) => return self.nested(|parser| parser.splat(ty, element, len)),
            ("true" | "false" | "null" | "none" | "splat", _) => None,
            (word, _) => {
                let constant = self.nested(|parser| parser.expression(word, start))?;
                self.check_type(self.module[constant].ty, ty, self.scan.since(start))?;
                return Ok(constant);
            }
        };
        kind.map(|kind| self.module.constants.intern(ty, kind)).ok_or_else(|| self.no_such_constant(ty, start))
    }

    #[cold]
    fn no_such_constant(&self, ty: TypeId, start: usize) -> Diagnostic {
        self.scan.expected_at(start, &format!("a value of type `{}`", self.module.type_name(ty)))
    }

    #[inline]
    pub(super) fn check_type(&self, found: TypeId, wanted: TypeId, span: Span) -> Result<()> {
        if found == wanted { Ok(()) } else { Err(self.wrong_type(found, wanted, span)) }
    }

    #[cold]
    fn wrong_type(&self, found: TypeId, wanted: TypeId, span: Span) -> Diagnostic {
        let found = self.module.type_name(found);
        let wanted = format!("`{}`", self.module.type_name(wanted));
        WrongType { what: "this value", found, wanted }.at(span)
    }

    /// Counts the size of a constant that takes more memory than text.
    pub(super) fn expand(&mut self, elements: u64) -> Result<()> {
        self.expanded = self.expanded.saturating_add(elements);
        self.limits.check_instructions(self.expanded)
    }

    fn splat(&mut self, ty: TypeId, element: TypeId, len: u32) -> Result<ConstId> {
        self.limits.check_scalars(len.into())?;
        self.expand(len.into())?;
        self.scan.expect(b'(')?;
        let value = self.element(Some(element))?;
        self.scan.expect(b')')?;
        Ok(self.module.aggregate(ty, &Elements::from_elem(value, len as usize)))
    }

    fn element(&mut self, wanted: Option<TypeId>) -> Result<ConstId> {
        let start = self.scan.here();
        let element = self.typed_constant()?;
        let found = self.module[element].ty;
        self.check_type(found, wanted.unwrap_or(found), self.scan.since(start)).map(|()| element)
    }

    fn aggregate(&mut self, ty: TypeId) -> Result<ConstId> {
        let start = self.scan.here();
        let (brackets, len): (&[[u8; 2]], u64) = match (self.module[ty], self.module.types.body(ty)) {
            (Type::Vector { len, .. }, _) => (&[*b"<>"], len.into()),
            (Type::Array { len, .. }, _) => (&[*b"[]"], len),
            (_, Some(body)) if body.packed => (&[*b"<>", *b"{}"], body.fields.len() as u64),
            (_, Some(body)) => (&[*b"{}"], body.fields.len() as u64),
            _ => return Err(self.no_such_constant(ty, start)),
        };
        brackets.iter().try_for_each(|&[open, _]| self.scan.expect(open))?;
        let mut elements = Elements::new();
        self.list(brackets[brackets.len() - 1][1], |parser| {
            let wanted = parser.module.types.member(ty, elements.len() as u64);
            parser.element(wanted).map(|element| elements.push(element))
        })?;
        if brackets.len() == 2 {
            self.scan.expect(b'>')?;
        }
        self.check_count(ty, elements.len(), len, start)?;
        Ok(self.module.aggregate(ty, &elements))
    }

    fn check_count(&self, ty: TypeId, found: usize, wanted: u64, start: usize) -> Result<()> {
        if found as u64 == wanted {
            return Ok(());
        }
        Err(ElementCount { ty: self.module.type_name(ty), found, wanted }.at(self.scan.since(start)))
    }

    fn text_constant(&mut self, ty: TypeId) -> Result<ConstId> {
        let start = self.scan.here();
        let Type::Array { element: TypeId::I8, len } = self.module[ty] else {
            return Err(self.no_such_constant(ty, start));
        };
        let text = self.scan.string_after(1)?;
        self.check_count(ty, text.len(), len, start)?;
        let is_zero = text.iter().all(|&byte| byte == 0);
        let kind = if is_zero { ConstKind::Zero } else { ConstKind::Bytes(self.module.symbol(text)) };
        Ok(self.module.constants.intern(ty, kind))
    }

    /// `(T a, T b, ...)`.
    fn operands<const N: usize>(&mut self) -> Result<[ConstId; N]> {
        let mut operands = [ConstId::new(0); N];
        for (position, operand) in operands.iter_mut().enumerate() {
            self.scan.expect(if position == 0 { b'(' } else { b',' })?;
            *operand = self.typed_constant()?;
        }
        self.scan.expect(b')').map(|()| operands)
    }

    /// The expression that `word`, at `start`, opens.
    pub(super) fn expression(&mut self, word: &str, start: usize) -> Result<ConstId> {
        let (ty, kind) = match word {
            "getelementptr" => self.constant_gep(start)?,
            "icmp" | "fcmp" => {
                let predicate = self.predicate(word == "fcmp")?;
                let [left, right] = self.operands()?;
                (
                    self.module.shaped_like(self.module[left].ty, TypeId::I1),
                    ConstKind::Compare { predicate, left, right },
                )
            }
            "select" => {
                let [condition, then, otherwise] = self.operands()?;
                (self.module[then].ty, ConstKind::Select { condition, then, otherwise })
            }
            "extractelement" => {
                let [vector, index] = self.operands()?;
                (self.module.types.scalar(self.module[vector].ty), ConstKind::ExtractElement { vector, index })
            }
            "insertelement" => {
                let [vector, element, index] = self.operands()?;
                (self.module[vector].ty, ConstKind::InsertElement { vector, element, index })
            }
            "shufflevector" => {
                let [left, right, mask] = self.operands()?;
                let element = self.module.types.scalar(self.module[left].ty);
                (self.module.shaped_like(self.module[mask].ty, element), ConstKind::ShuffleVector { left, right, mask })
            }
            "asm" | "blockaddress" | "dso_local_equivalent" | "no_cfi" | "ptrauth" => {
                return Err(self.unsupported(start));
            }
            _ => self.arithmetic_expression(word, start)?,
        };
        Ok(self.module.constants.intern(ty, kind))
    }

    fn arithmetic_expression(&mut self, word: &str, start: usize) -> Result<(TypeId, ConstKind)> {
        if let Some(op) = cast_op(word) {
            self.scan.expect(b'(')?;
            let value = self.typed_constant()?;
            self.scan.expect_word("to")?;
            let ty = self.ty()?;
            return self.scan.expect(b')').map(|()| (ty, ConstKind::Cast { op, value }));
        }
        let op = BinaryOp::from_name(word).ok_or_else(|| self.scan.expected_at(start, "a value"))?;
        let flags = self.flags(Flags::NUW | Flags::NSW | Flags::EXACT);
        let [left, right] = self.operands()?;
        Ok((self.module[left].ty, ConstKind::Binary { op, left, right, flags }))
    }

    fn constant_gep(&mut self, start: usize) -> Result<(TypeId, ConstKind)> {
        let flags = self.flags(Flags::INBOUNDS | Flags::NUW);
        if self.scan.eat_word("inrange") {
            self.scan.skip_argument()?;
        }
        self.scan.expect(b'(')?;
        let source = self.ty()?;
        self.scan.expect(b',')?;
        let mut operands = Elements::from_elem(self.typed_constant()?, 1);
        while self.scan.eat(b',') {
            self.scan.eat_word("inrange");
            operands.push(self.typed_constant()?);
        }
        self.scan.expect(b')')?;
        let indices: SmallVec<[Value; 4]> = operands[1..].iter().map(|&index| index.into()).collect();
        let types: SmallVec<[TypeId; 4]> = operands.iter().map(|&operand| self.module[operand].ty).collect();
        let ty = self.module.gep_type(source, types[0], &indices, &types[1..]);
        let ty = ty.ok_or_else(|| self.bad_gep(source, types[0], start))?;
        Ok((ty, ConstKind::Gep { source, operands: self.module.constants.lists.intern(&operands), flags }))
    }

    #[cold]
    pub(super) fn bad_gep(&self, source: TypeId, base: TypeId, start: usize) -> Diagnostic {
        let error: Diagnostic = match self.module[self.module.types.scalar(base)] {
            Type::Pointer { .. } => BadIndices { ty: self.module.type_name(source) }.into(),
            _ => WrongType { what: "the base", found: self.module.type_name(base), wanted: "a pointer".into() }.into(),
        };
        error.or_at(self.scan.since(start))
    }
}
