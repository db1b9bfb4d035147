//! Metadata: definitions, attachments, tuples and debug nodes.

use hashbrown::hash_map::Entry;
use smallvec::SmallVec;

use super::types::is_type_word;
use super::{Mention, Name, Parser};
use crate::arena::List;
use crate::diagnostic::Result;
use crate::diagnostic::table::{Raise, Redefined};
use crate::llvm::debug::dwarf::{self, Vocabulary};
use crate::llvm::debug::{FieldSpec, Syntax};
use crate::llvm::{
    Attachment, ConstKind, DebugKind, Dialect, Field, FieldValue, Inst, Metadata, MetadataId, NamedMetadata,
};

impl Parser<'_> {
    pub(super) fn metadata_definition(&mut self) -> Result<()> {
        let start = self.scan.here();
        let Some(number) = self.scan.eat_number(1) else { return self.named_metadata() };
        let span = self.scan.since(start);
        self.scan.expect(b'=')?;
        let node = self.node()?;
        let metadata = &mut self.module.metadata;
        match self.nodes.entry(number) {
            Entry::Vacant(free) => drop(free.insert(Mention::defined(metadata.add(node)))),
            Entry::Occupied(mut found) => match found.get_mut().undefined_at.take() {
                Some(_) => metadata.nodes.replace(found.get().id, node),
                None => return Err(Redefined { name: self.spell('!', Name::Number(number)) }.at(span)),
            },
        }
        Ok(())
    }

    fn named_metadata(&mut self) -> Result<()> {
        let name = self.module.symbol(self.scan.metadata_name()?);
        b"=!{".iter().try_for_each(|&byte| self.scan.expect(byte))?;
        let mut operands = SmallVec::new();
        self.list(b'}', |parser| parser.node_reference().map(|node| operands.push(node)))?;
        let named = &mut self.module.metadata.named;
        // A second definition adds to the first.
        let position = *self.named_metadata.entry(name).or_insert(named.len());
        match named.get_mut(position) {
            Some(earlier) => earlier.operands.append(&mut operands),
            None => named.push(NamedMetadata { name, operands }),
        }
        Ok(())
    }

    /// `!kind !node`.
    pub(super) fn attachment(&mut self) -> Result<Attachment> {
        let start = self.scan.here();
        let kind = match self.last_attachment {
            Some((text, kind)) if self.scan.rest().get(text.len()) == Some(&b' ') && self.scan.eat_text(text) => kind,
            _ => self.module.symbol(self.scan.metadata_name()?),
        };
        self.last_attachment = Some((self.scan.text_since(start), kind));
        Ok(Attachment { kind, node: self.node_reference()? })
    }

    pub(super) fn instruction_attachments(&mut self, inst: &mut Inst) -> Result<()> {
        let first = self.module.attachments.items_mut().len();
        while self.scan.eat(b',') {
            if self.scan.eat_word("!dbg") {
                inst.location = Some(self.node_reference()?);
            } else {
                let attachment = self.attachment()?;
                self.module.attachments.items_mut().push(attachment);
            }
        }
        inst.attachments = List::new(first..self.module.attachments.items_mut().len());
        Ok(())
    }

    /// A node's number, or a node in place.
    fn node_reference(&mut self) -> Result<MetadataId> {
        let start = self.scan.here();
        if self.scan.peek() == b'!'
            && let Some(number) = self.scan.eat_number(1)
        {
            let nodes = &mut self.module.metadata.nodes;
            let span = self.scan.since(start);
            let placeholder = Metadata::Tuple { distinct: false, operands: List::EMPTY };
            let early = || Mention { id: nodes.push_distinct(placeholder), undefined_at: Some(span) };
            return Ok(self.nodes.entry(number).or_insert_with(early).id);
        }
        self.nested(Self::node).map(|node| self.module.metadata.add(node))
    }

    /// A node, a string or a constant.
    fn metadata(&mut self) -> Result<MetadataId> {
        if self.scan.peek() == b'!' && self.scan.peek_second() == b'"' {
            Ok(self.module.md_string(self.scan.string_after(1)?))
        } else if self.scan.peek() == b'!' || self.scan.is_word("distinct") {
            self.node_reference()
        } else {
            self.typed_constant().map(|constant| self.module.md_constant(constant))
        }
    }

    fn metadata_or_null(&mut self) -> Result<Option<MetadataId>> {
        if self.scan.eat_word("null") { Ok(None) } else { self.metadata().map(Some) }
    }

    /// The argument of a call, which alone may wrap the function's own values.
    pub(super) fn metadata_argument(&mut self) -> Result<MetadataId> {
        if !self.scan.eat_word("!DIArgList") {
            return if self.scan.peek() == b'!' { self.metadata() } else { self.wrapped_value() };
        }
        self.suggests(Dialect::Modern)?;
        let mut operands = SmallVec::<[_; 4]>::new();
        self.scan.expect(b'(')?;
        self.list(b')', |parser| parser.wrapped_value().map(|value| operands.push(Some(value))))?;
        let operands = self.module.metadata.operands.intern(&operands);
        Ok(self.module.metadata.add(Metadata::ArgList(operands)))
    }

    fn wrapped_value(&mut self) -> Result<MetadataId> {
        self.typed_value().map(|(_, value)| self.wrap_value(value))
    }

    fn node(&mut self) -> Result<Metadata> {
        let distinct = self.scan.eat_word("distinct");
        let start = self.scan.here();
        self.scan.expect(b'!')?;
        if self.scan.eat(b'{') {
            let mut operands = SmallVec::<[_; 12]>::new();
            self.list(b'}', |parser| parser.metadata_or_null().map(|operand| operands.push(operand)))?;
            return Ok(Metadata::Tuple { distinct, operands: self.module.metadata.operands.intern(&operands) });
        }
        match self.scan.word() {
            "DIExpression" => self.debug_expression(),
            "GenericDINode" => Err(self.unsupported(start)),
            word => {
                let kind = DebugKind::from_name(word).ok_or_else(|| self.scan.expected_at(start, "a metadata node"))?;
                self.debug_node(distinct, kind)
            }
        }
    }

    fn debug_expression(&mut self) -> Result<Metadata> {
        let mut words = SmallVec::<[u64; 8]>::new();
        self.scan.expect(b'(')?;
        self.list(b')', |parser| {
            let known = |word| dwarf::OPERATIONS.number(word).or_else(|| dwarf::ENCODINGS.number(word));
            words.push(parser.scan.eat_with(known).map_or_else(|| parser.signed(), Ok)?);
            Ok(())
        })?;
        Ok(Metadata::Expression(self.module.metadata.words.intern(&words)))
    }

    fn debug_node(&mut self, distinct: bool, kind: DebugKind) -> Result<Metadata> {
        if kind.is_modern() {
            self.suggests(Dialect::Modern)?;
        }
        let specs = kind.fields();
        let mut values: SmallVec<[_; 24]> =
            specs.iter().map(|spec| (spec.field, FieldValue::Int(spec.default))).collect();
        self.scan.expect(b'(')?;
        self.list(b')', |parser| {
            let start = parser.scan.here();
            let word = parser.scan.word();
            if word.is_empty() || !parser.scan.eat(b':') {
                return Err(parser.scan.expected_at(start, "a field"));
            }
            let field = Field::from_name(word);
            match specs.iter().position(|spec| Some(spec.field) == field) {
                Some(position) => values[position].1 = parser.field_value(&specs[position])?,
                None => parser.skip_field()?,
            }
            Ok(())
        })?;
        // Today a subprogram says this in `spFlags`.
        if kind == DebugKind::Subprogram && self.module.dialect == Dialect::Modern {
            let has_flags = values.iter().any(|&(field, value)| field == Field::SpFlags && value != FieldValue::Int(0));
            if has_flags || !distinct {
                values.retain(|(field, _)| *field != Field::IsDefinition);
            }
        }
        Ok(self.module.debug_node(distinct, kind, values))
    }

    fn field_value(&mut self, spec: &FieldSpec) -> Result<FieldValue> {
        if spec.modern {
            self.suggests(Dialect::Modern)?;
        }
        let is_number = matches!(self.scan.peek(), b'0'..=b'9' | b'-');
        let number = match spec.syntax {
            Syntax::Text => return Ok(FieldValue::Node(self.module.md_string(self.scan.string()?))),
            Syntax::Unsigned | Syntax::Signed if is_number => self.signed()?,
            Syntax::Unsigned | Syntax::Signed | Syntax::Node => {
                if !matches!(spec.syntax, Syntax::Node) {
                    self.suggests(Dialect::Modern)?;
                }
                return Ok(self.metadata_or_null()?.map_or(FieldValue::Int(0), FieldValue::Node));
            }
            Syntax::Bool if self.scan.eat_word("true") => 1,
            Syntax::Bool => self.scan.expect_word("false").map(|()| 0)?,
            Syntax::Word(vocabulary) => self.vocabulary_word(vocabulary)?,
            Syntax::Bits(vocabulary) => {
                let mut bits = self.vocabulary_word(vocabulary)?;
                while self.scan.eat(b'|') {
                    bits |= self.vocabulary_word(vocabulary)?;
                }
                bits
            }
        };
        Ok(FieldValue::Int(number))
    }

    /// A number in two's complement. Only an enumerator can be wider, and LLVM 3.7 keeps 64 bits of it.
    fn signed(&mut self) -> Result<u64> {
        self.integer(64).map(|kind| if let ConstKind::Int(number) = kind { number } else { 0 })
    }

    /// A word with the vocabulary's prefix that the table lacks counts as 0: LLVM 3.7 has no number for it.
    fn vocabulary_word(&mut self, vocabulary: &Vocabulary) -> Result<u64> {
        if self.scan.peek().is_ascii_digit() {
            return self.scan.unsigned();
        }
        let number = |word: &str| vocabulary.number(word).or(word.starts_with(vocabulary.prefix).then_some(0));
        self.scan.eat_with(number).ok_or_else(|| self.scan.expected(&format!("`{}…` or a number", vocabulary.prefix)))
    }

    /// Passes the value of a field that the model drops.
    fn skip_field(&mut self) -> Result<()> {
        self.suggests(Dialect::Modern)?;
        match self.scan.rest() {
            [b'"', ..] => self.scan.string().map(drop),
            [b'!' | b'<' | b'[' | b'{' | b'%', ..] => self.metadata().map(drop),
            _ if self.scan.is_word("distinct") || is_type_word(self.scan.peek_word()) => self.metadata().map(drop),
            _ => {
                while !self.scan.word().is_empty() && self.scan.eat(b'|') {}
                Ok(())
            }
        }
    }
}
