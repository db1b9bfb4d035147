//! The module's metadata, and the names of the kinds of attachments.

use super::super::debug_records::{RecordLayout, Slot};
use super::super::records::{block, metadata};
use super::{Writer, abbreviations};
use crate::diagnostic::Result;
use crate::diagnostic::table::NoOlderForm;
use crate::llvm::{Metadata, MetadataId, Value};

impl Writer<'_> {
    pub(super) fn metadata(&mut self) -> Result<()> {
        let module = self.module;
        let numbers = &self.numbers.metadata;
        if numbers.order.is_empty() && module.metadata.named.is_empty() {
            return Ok(());
        }
        let open = self.bits.enter(block::METADATA, 3);
        self.bits.define(abbreviations::metadata_string(self.type_width));
        self.bits.define(abbreviations::metadata_name(self.type_width));
        for &node in &numbers.order {
            self.node(node)?;
        }
        for named in self.selection.named() {
            self.bits.abbreviated(abbreviations::metadata_name(self.type_width), &[], &module[named.name]);
            self.fields.extend(named.operands.iter().map(|&node| numbers.of(node)));
            self.flush(metadata::NAMED);
        }
        self.bits.leave(open);
        Ok(())
    }

    fn node(&mut self, node: MetadataId) -> Result<()> {
        let module = self.module;
        let numbers = self.numbers;
        let lacking = |what| Err(NoOlderForm { what }.into());
        match module[node] {
            Metadata::String(text) => {
                self.bits.abbreviated(abbreviations::metadata_string(self.type_width), &[], &module[text]);
            }
            Metadata::Value(Value::Const(constant)) => {
                let fields = [self.type_number(module[constant].ty), numbers.constants.of(constant)];
                self.bits.record(metadata::VALUE, &fields);
            }
            Metadata::Tuple { distinct, operands } => {
                self.fields.extend(module[operands].iter().map(|&operand| numbers.metadata.of_optional(operand)));
                self.flush(if distinct { metadata::DISTINCT_TUPLE } else { metadata::TUPLE });
            }
            Metadata::Debug { kind, .. } if kind.is_modern() => return lacking(format!("`!{kind}`")),
            Metadata::Debug { distinct, kind, .. } => {
                let layout = RecordLayout::of_kind(kind);
                self.fields.push(distinct.into());
                for &slot in layout.old {
                    self.fields.push(self.debug_slot(node, slot));
                }
                self.flush(layout.code);
            }
            Metadata::Expression(words) => {
                self.fields.push(0);
                self.fields.extend_from_slice(&module.metadata.words[words]);
                self.flush(metadata::EXPRESSION);
            }
            Metadata::Value(_) => return lacking("a function's value inside a metadata node".to_owned()),
            Metadata::ArgList(_) => return lacking("`!DIArgList`".to_owned()),
        }
        Ok(())
    }

    pub(super) fn debug_slot(&self, node: MetadataId, slot: Slot) -> u64 {
        let reference = |field| self.numbers.metadata.of_optional(self.module.debug_ref(node, field));
        match slot {
            Slot::Number(field) => self.module.debug_int(node, field),
            Slot::Rotated(field) => {
                let value = self.module.debug_int(node, field);
                if (value as i64) < 0 { !(value << 1) } else { value << 1 }
            }
            Slot::Node(field) => reference(field),
            Slot::Required(field) => reference(field).saturating_sub(1),
            Slot::Signed(_) | Slot::Wrapped(_) | Slot::WrappedIf(..) | Slot::Unused => 0,
        }
    }

    pub(super) fn metadata_kinds(&mut self) {
        if self.numbers.kinds.is_empty() {
            return;
        }
        let open = self.bits.enter(block::METADATA, 3);
        for kind in &self.numbers.kinds {
            self.bits.text_record(metadata::KIND, &[self.numbers.kind_numbers[kind].into()], &self.module[*kind]);
        }
        self.bits.leave(open);
    }
}
