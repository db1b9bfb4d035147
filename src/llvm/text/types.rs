//! Types and their definitions.

use smallvec::SmallVec;

use super::{Mention, Name, Parser};
use crate::diagnostic::table::{BadPart, OutOfRange, Raise, Redefined};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::llvm::{Dialect, FloatKind, NamedStruct, StructBody, Type, TypeId};

/// LLVM's bounds.
const WIDEST_INTEGER: u32 = 1 << 23;
const HIGHEST_ADDRESS_SPACE: u32 = (1 << 24) - 1;

/// Whether a word starts a type.
pub(super) fn is_type_word(word: &str) -> bool {
    matches!(word.as_bytes(), [b'i', b'0'..=b'9', ..])
        || matches!(word, "ptr" | "void" | "target" | "token" | "label" | "metadata")
        || FloatKind::from_name(word).is_some()
}

/// Short vector types by [`vector_slot`]: each one's [`vector_key`], length and type.
pub(super) type RecentVectors = [Option<(u128, usize, TypeId)>; 32];

/// Tells apart the usual `<N x T>` by `N` and the second letter of `T`.
#[inline(always)]
fn vector_slot(bytes: &[u8; 12]) -> usize {
    (usize::from(bytes[1]) + usize::from(bytes[6] % 13) * 3) % 32
}

#[inline(always)]
fn vector_key(bytes: &[u8; 12], len: usize) -> u128 {
    let mut wide = [0; 16];
    wide[..12].copy_from_slice(bytes);
    u128::from_le_bytes(wide) << (128 - 8 * len)
}

impl Parser<'_> {
    pub(super) fn ty(&mut self) -> Result<TypeId> {
        let Some((len, ty)) = self.scan.rest().first_chunk().and_then(|bytes| self.common_type(bytes)) else {
            return self.any_type();
        };
        self.scan.advance(len);
        if matches!(self.scan.peek(), b'*' | b'(' | b'a') { self.suffixes(ty) } else { Ok(ty) }
    }

    /// The length and type of one of the few spellings that make up most of a shader's types.
    #[inline(always)]
    fn common_type(&self, bytes: &[u8; 12]) -> Option<(usize, TypeId)> {
        let (len, ty) = match bytes {
            [b'i', b'3', b'2', ..] => (3, TypeId::I32),
            [b'i', b'6', b'4', ..] => (3, TypeId::I64),
            [b'f', b'l', b'o', b'a', b't', ..] => (5, TypeId::FLOAT),
            [b'p', b't', b'r', b' ', b'%' | b'@', ..] if self.module.dialect == Dialect::Modern => (3, TypeId::PTR),
            [b't', b'o', b'k', b'e', b'n', ..] if self.module.dialect == Dialect::Modern => (5, TypeId::TOKEN),
            [b'<', ..] => {
                let (text, len, ty) = self.recent_vectors[vector_slot(bytes)]?;
                return (text == vector_key(bytes, len)).then_some((len, ty));
            }
            _ => return None,
        };
        matches!(bytes[len], b' ' | b',' | b')' | b'>').then_some((len, ty))
    }

    #[inline(never)]
    fn any_type(&mut self) -> Result<TypeId> {
        let ty = match self.scan.peek() {
            b'<' => self.vector_type()?,
            b'[' => self.remembered_type(b']', Self::bracketed_type)?,
            b'{' => self.nested(Self::bracketed_type)?,
            b'%' => self.named_type()?,
            b't' if self.scan.is_word("target") => self.remembered_type(b')', Self::target_type)?,
            _ => self.word_type()?,
        };
        if matches!(self.scan.peek(), b'*' | b'(' | b'a') { self.suffixes(ty) } else { Ok(ty) }
    }

    fn vector_type(&mut self) -> Result<TypeId> {
        let start = self.scan.here();
        let bytes = self.scan.rest().first_chunk();
        let ty = self.nested(Self::bracketed_type)?;
        let len = self.scan.text_since(start).len();
        if let Some(bytes) = bytes.filter(|bytes| len <= bytes.len()) {
            self.recent_vectors[vector_slot(bytes)] = Some((vector_key(bytes, len), len, ty));
        }
        Ok(ty)
    }

    /// Reads a type that ends at the first `close` only once, and afterwards finds it by its text.
    fn remembered_type(&mut self, close: u8, read: fn(&mut Self) -> Result<TypeId>) -> Result<TypeId> {
        let start = self.scan.here();
        let text = self.scan.distance_to(close, 0).map_or(&[][..], |len| &self.scan.rest()[..=len]);
        if let Some(&ty) = self.spellings.get(text) {
            self.scan.advance(text.len());
            return Ok(ty);
        }
        let ty = self.nested(read)?;
        if self.scan.text_since(start).len() == text.len() {
            self.spellings.insert(text, ty);
        }
        Ok(ty)
    }

    fn word_type(&mut self) -> Result<TypeId> {
        let start = self.scan.here();
        if self.scan.peek() == b'i'
            && let Some(bits) = self.scan.eat_number(1)
        {
            return Ok(match bits {
                1 => TypeId::I1,
                8 => TypeId::I8,
                16 => TypeId::I16,
                64 => TypeId::I64,
                _ if (1..=WIDEST_INTEGER).contains(&bits) => self.module.types.intern(Type::Int(bits)),
                _ => return Err(self.out_of_range(start, "an integer type")),
            });
        }
        let ty = match self.scan.word() {
            "void" => return Ok(TypeId::VOID),
            "half" => return Ok(TypeId::HALF),
            "double" => return Ok(TypeId::DOUBLE),
            "label" => return Ok(TypeId::LABEL),
            "metadata" => return Ok(TypeId::METADATA),
            "ptr" => {
                self.suggests(Dialect::Modern)?;
                let space = self.address_space()?;
                return Ok(self.pointer_to(TypeId::VOID, space));
            }
            "token" => Type::Token,
            "x86_amx" | "x86_mmx" => return Err(self.unsupported(start)),
            word => Type::Float(FloatKind::from_name(word).ok_or_else(|| self.scan.expected_at(start, "a type"))?),
        };
        if matches!(ty, Type::Token | Type::Float(FloatKind::BFloat)) {
            self.suggests(Dialect::Modern)?;
        }
        Ok(self.module.types.intern(ty))
    }

    /// A pointer of the module's dialect.
    #[inline]
    pub(super) fn pointer_to(&mut self, pointee: TypeId, space: u32) -> TypeId {
        match self.module.dialect {
            Dialect::Dxil => self.module.types.pointer_to(pointee, space),
            Dialect::Modern if space == 0 => TypeId::PTR,
            Dialect::Modern => self.module.types.intern(Type::Pointer { pointee: None, space }),
        }
    }

    /// `addrspace(N)`, or else 0.
    #[inline]
    pub(super) fn address_space(&mut self) -> Result<u32> {
        let start = self.scan.here();
        if !self.scan.eat_word("addrspace") {
            return Ok(0);
        }
        let space = self.scan.bracketed()?;
        if space > HIGHEST_ADDRESS_SPACE { Err(self.out_of_range(start, "an address space")) } else { Ok(space) }
    }

    /// What turns a type into a pointer to it, or into a function that returns it.
    fn suffixes(&mut self, mut ty: TypeId) -> Result<TypeId> {
        for depth in self.depth + 1.. {
            let span = self.scan.next_span();
            if self.scan.peek() == b'(' {
                ty = self.nested(|parser| parser.function_type(ty))?;
            } else if self.scan.peek() == b'*' || self.scan.is_word("addrspace") {
                let space = self.address_space()?;
                self.scan.expect(b'*')?;
                if matches!(ty, TypeId::VOID | TypeId::LABEL | TypeId::METADATA) {
                    return Err(self.bad_part(ty, "what a pointer points to", span));
                }
                if !self.dialect_is_certain && self.module.dialect == Dialect::Modern && !self.names_a_model() {
                    self.suggests(Dialect::Dxil)?;
                }
                ty = self.pointer_to(ty, space);
            } else {
                break;
            }
            self.limits.check_nesting(depth.into())?;
        }
        Ok(ty)
    }

    fn names_a_model(&self) -> bool {
        self.module[self.module.triple].windows(11).take(100).any(|part| part == b"shadermodel")
    }

    fn function_type(&mut self, result: TypeId) -> Result<TypeId> {
        let mut params = SmallVec::<[TypeId; 8]>::new();
        let mut variadic = false;
        self.scan.expect(b'(')?;
        self.list(b')', |parser| {
            variadic = parser.ellipsis()?;
            if !variadic {
                params.push(parser.ty()?);
            }
            Ok(())
        })?;
        let params = self.module.types.lists.intern(&params);
        Ok(self.module.types.intern(Type::Function { result, params, variadic }))
    }

    /// `...`, which must end its list.
    #[inline]
    pub(super) fn ellipsis(&mut self) -> Result<bool> {
        let found = self.scan.eat_word("...");
        if found && self.scan.peek() != b')' { Err(self.scan.expected("`)`")) } else { Ok(found) }
    }

    fn bracketed_type(&mut self) -> Result<TypeId> {
        if let Some(body) = self.struct_body()? {
            return Ok(self.module.types.intern(Type::Struct(body)));
        }
        let is_vector = self.scan.peek() == b'<';
        self.scan.advance(1);
        let start = self.scan.here();
        if self.scan.eat_word("vscale") {
            return Err(self.unsupported(start));
        }
        let len: u64 = self.scan.unsigned()?;
        let vector_len = u32::try_from(len).ok().filter(|&len| len > 0 && is_vector);
        if is_vector && vector_len.is_none() {
            return Err(self.out_of_range(start, "the length of a vector"));
        }
        self.scan.expect_word("x")?;
        let element = self.ty()?;
        self.scan.expect(if is_vector { b'>' } else { b']' })?;
        Ok(self
            .module
            .types
            .intern(vector_len.map_or(Type::Array { element, len }, |len| Type::Vector { element, len })))
    }

    /// `{...}` or `<{...}>`, if one comes next.
    fn struct_body(&mut self) -> Result<Option<StructBody>> {
        let mut inside = self.scan;
        let packed = inside.eat(b'<');
        if !inside.eat(b'{') {
            return Ok(None);
        }
        self.scan = inside;
        let mut fields = SmallVec::<[TypeId; 8]>::new();
        self.list(b'}', |parser| parser.ty().map(|field| fields.push(field)))?;
        if packed {
            self.scan.expect(b'>')?;
        }
        Ok(Some(StructBody { fields: self.module.types.lists.intern(&fields), packed }))
    }

    fn target_type(&mut self) -> Result<TypeId> {
        self.suggests(Dialect::Modern)?;
        self.scan.expect_word("target")?;
        self.scan.expect(b'(')?;
        let name = self.string()?;
        let mut types = SmallVec::<[TypeId; 2]>::new();
        let mut integers = SmallVec::<[u32; 8]>::new();
        while self.scan.eat(b',') {
            if self.scan.peek().is_ascii_digit() || !integers.is_empty() {
                integers.push(self.scan.unsigned()?);
            } else {
                types.push(self.ty()?);
            }
        }
        self.scan.expect(b')')?;
        let store = &mut self.module.types;
        let types = store.lists.intern(&types);
        let integers = store.integers.intern(&integers);
        Ok(store.intern(Type::Target { name, types, integers }))
    }

    fn named_type(&mut self) -> Result<TypeId> {
        let start = self.scan.here();
        let name = self.name()?;
        Ok(self.mention_type(name, self.scan.since(start)).id)
    }

    fn mention_type(&mut self, name: Name, span: Span) -> &mut Mention<TypeId> {
        let types = &mut self.module.types;
        self.named_types.entry(name).or_insert_with(|| {
            let id = types.structs.push(NamedStruct { name: name.symbol(), body: None });
            Mention { id: types.intern(Type::Named(id)), undefined_at: Some(span) }
        })
    }

    pub(super) fn type_definition(&mut self) -> Result<()> {
        let start = self.scan.here();
        let name = self.name()?;
        let span = self.scan.since(start);
        self.scan.expect(b'=')?;
        self.scan.expect_word("type")?;
        let is_opaque = self.scan.eat_word("opaque");
        let body = if is_opaque { None } else { self.struct_body()? };
        let is_new = if is_opaque || body.is_some() {
            let mention = self.mention_type(name, span);
            let ty = mention.id;
            let is_new = mention.undefined_at.take().is_some();
            if let Type::Named(id) = self.module[ty] {
                self.module.types.structs[id].body = body;
            }
            is_new
        } else {
            // Another name for a type. It cannot be used before this line.
            let ty = self.ty()?;
            self.named_types.insert(name, Mention::defined(ty)).is_none()
        };
        if is_new { Ok(()) } else { Err(Redefined { name: self.spell('%', name) }.at(span)) }
    }

    #[cold]
    pub(super) fn out_of_range(&self, start: usize, what: impl Into<String>) -> Diagnostic {
        OutOfRange { text: self.scan.excerpt(start), what: what.into() }.at(self.scan.since(start))
    }

    #[cold]
    pub(super) fn bad_part(&self, ty: TypeId, role: &'static str, span: Span) -> Diagnostic {
        BadPart { found: self.module.type_name(ty), role }.at(span)
    }
}
