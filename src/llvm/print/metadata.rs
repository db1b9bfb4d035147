//! Metadata.

use super::Writer;
use super::names::push_escape;
use super::numbers::in_kind_order;
use crate::arena::List;
use crate::llvm::debug::dwarf::{self, Vocabulary};
use crate::llvm::debug::{FieldSpec, Syntax};
use crate::llvm::{Attachment, DebugKind, Field, FieldValue, Metadata, MetadataId, Symbol};

impl Writer<'_> {
    /// An operand: a node's number, a string or a value.
    pub(super) fn metadata(&mut self, operand: Option<MetadataId>) -> &mut Self {
        let Some(node) = operand else { return self.text("null") };
        match self.module[node] {
            Metadata::String(text) => self.text("!").string(text),
            Metadata::Value(value) => self.typed(value),
            _ => self.name(b'!', Symbol::EMPTY, self.numbers.nodes[node]),
        }
    }

    #[inline(always)]
    pub(super) fn attachments(&mut self, separator: &str, attachments: List<Attachment>) -> &mut Self {
        if attachments.is_empty() { self } else { self.sorted_attachments(separator, attachments) }
    }

    fn sorted_attachments(&mut self, separator: &str, attachments: List<Attachment>) -> &mut Self {
        in_kind_order(self.module, attachments).fold(self, |writer, attachment| {
            writer.text(separator).metadata_name(attachment.kind).text(" ").metadata(Some(attachment.node))
        })
    }

    fn metadata_name(&mut self, name: Symbol) -> &mut Self {
        let name = if self.is_full() { &[] } else { &self.module[name] };
        self.text("!");
        for (position, &byte) in name.iter().enumerate() {
            if byte.is_ascii_alphabetic() || b"-$._".contains(&byte) || position > 0 && byte.is_ascii_digit() {
                self.out.push(byte);
            } else {
                push_escape(&mut self.out, byte);
            }
        }
        self
    }

    pub(super) fn all_metadata(&mut self) {
        let named = &self.module.metadata.named;
        let nodes = &self.numbers.node_order;
        self.text_if(!named.is_empty(), "\n");
        for named in named {
            self.metadata_name(named.name).text(" = !{");
            self.list(&named.operands, |writer, &node| writer.metadata(Some(node))).text("}\n");
        }
        self.text_if(!nodes.is_empty(), "\n");
        for &node in nodes {
            self.metadata(Some(node)).text(" = ").node(node).text("\n");
        }
    }

    fn node(&mut self, node: MetadataId) -> &mut Self {
        let module = self.module;
        match module[node] {
            Metadata::Tuple { distinct, operands } => self
                .text_if(distinct, "distinct ")
                .text("!{")
                .list(&module[operands], |writer, &node| writer.metadata(node))
                .text("}"),
            Metadata::ArgList(operands) => {
                self.text("!DIArgList(").list(&module[operands], |writer, &node| writer.metadata(node)).text(")")
            }
            Metadata::Expression(words) => {
                self.text("!DIExpression(").expression(&module.metadata.words[words]).text(")")
            }
            Metadata::Debug { distinct, kind, .. } => {
                self.text_if(distinct, "distinct ").text("!").text(kind.name()).text("(");
                let specs = kind.fields().iter().map(|spec| (spec, module.debug_field(node, spec.field)));
                let is_argument =
                    kind == DebugKind::LocalVariable && module.debug_int(node, Field::Tag) != dwarf::TAG_AUTO_VARIABLE;
                let shown = specs.filter(|&(spec, value)| {
                    let is_default = value.unwrap_or(FieldValue::Int(0)) == FieldValue::Int(spec.default);
                    spec.always_printed || !is_default || spec.field == Field::Arg && is_argument
                });
                self.list(shown, |writer, (spec, value)| writer.text(spec.field.name()).text(": ").field(spec, value))
                    .text(")")
            }
            Metadata::String(_) | Metadata::Value(_) => self.metadata(Some(node)),
        }
    }

    /// LLVM 3.7 names the operations only if it finds the whole expression valid.
    fn expression(&mut self, words: &[u64]) -> &mut Self {
        let mut is_operation = Vec::new();
        while let Some(rest @ [_, ..]) = words.get(is_operation.len()..) {
            is_operation.extend_from_slice(match *rest {
                [dwarf::OP_DEREF, ..] => &[true],
                [dwarf::OP_PLUS, _, ..] => &[true, false],
                [dwarf::OP_BIT_PIECE, _, _] => &[true, false, false],
                _ => return self.list(words, |writer, &word| writer.number(word)),
            });
        }
        self.list(words.iter().zip(is_operation), |writer, (&word, is_operation)| {
            if is_operation { writer.word(&dwarf::OPERATIONS, word) } else { writer.number(word) }
        })
    }

    fn field(&mut self, spec: &FieldSpec, value: Option<FieldValue>) -> &mut Self {
        let number = match value {
            Some(FieldValue::Node(node)) => {
                return match (spec.syntax, self.module[node]) {
                    (Syntax::Text, Metadata::String(text)) => self.string(text),
                    _ => self.metadata(Some(node)),
                };
            }
            Some(FieldValue::Int(number)) => number,
            None => 0,
        };
        match spec.syntax {
            Syntax::Unsigned => self.number(number),
            Syntax::Signed => self.number(number.cast_signed()),
            Syntax::Bool => self.text(if number == 0 { "false" } else { "true" }),
            Syntax::Text => self.text("\"\""),
            Syntax::Node => self.text("null"),
            Syntax::Word(vocabulary) => self.word(vocabulary, number),
            Syntax::Bits(vocabulary) => self.bits(vocabulary, number),
        }
    }

    fn word(&mut self, vocabulary: &Vocabulary, number: u64) -> &mut Self {
        match vocabulary.word(number) {
            Some(word) => self.text(vocabulary.prefix).text(word),
            None => self.number(number),
        }
    }

    fn bits(&mut self, vocabulary: &Vocabulary, bits: u64) -> &mut Self {
        let mut rest = bits;
        for &(flag, word) in vocabulary.old {
            let mask = if flag <= 3 { 3 } else { flag };
            if rest & mask == flag {
                self.text_if(rest != bits, " | ").text(vocabulary.prefix).text(word);
                rest &= !mask;
            }
        }
        if rest == 0 { self } else { self.text_if(rest != bits, " | ").number(rest) }
    }
}
