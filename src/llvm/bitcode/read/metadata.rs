//! Blocks of metadata, of the module or of one function. A node may name one that comes later.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::super::debug_records::{RecordLayout, Slot};
use super::super::records::{metadata, signed_value};
use super::super::stream::BitReader;
use super::{Fields, Reader, find};
use crate::arena::List;
use crate::diagnostic::Result;
use crate::diagnostic::table::{BadReference, RecordLength, UnreadableFeature};
use crate::llvm::*;

const NODE: &str = "metadata node";
const EMPTY: Metadata = Metadata::Tuple { distinct: false, operands: List::EMPTY };

#[derive(Default)]
pub(super) struct Table {
    pub nodes: Vec<MetadataId>,
    /// The nodes that have been used but not defined, by number.
    expected: HashMap<u64, MetadataId>,
    kinds: HashMap<u64, Symbol>,
    /// The name of the list in the next record.
    name: Symbol,
    /// The position of each name among the module's lists.
    named: HashMap<Symbol, usize>,
}

impl Table {
    /// With room for what a small shader has.
    pub(super) fn new() -> Self {
        Self { nodes: Vec::with_capacity(128), kinds: HashMap::with_capacity(28), ..Self::default() }
    }
}

impl Reader<'_> {
    pub(super) fn metadata_block(&mut self, block: u32) -> Result<()> {
        self.records(block, Self::metadata_record)?;
        self.metadata.expected.keys().min().map_or(Ok(()), |&number| Err(BadReference { what: NODE, number }.into()))
    }

    fn metadata_record(&mut self, code: u32, mut fields: Fields) -> Result<()> {
        let modern = self.is_modern();
        match code {
            metadata::STRING => {
                let text = self.symbol(fields.0);
                self.define(Metadata::String(text));
            }
            metadata::VALUE => self.wrapped_value(fields)?,
            metadata::TUPLE | metadata::DISTINCT_TUPLE => {
                let mut operands = SmallVec::<[Option<MetadataId>; 16]>::new();
                for &number in fields.0 {
                    operands.push(self.optional_node(number)?);
                }
                let operands = self.module.metadata.operands.intern(&operands);
                self.define(Metadata::Tuple { distinct: code == metadata::DISTINCT_TUPLE, operands });
            }
            metadata::EXPRESSION => {
                fields.next()?;
                let words = self.module.metadata.words.intern(fields.0);
                self.define(Metadata::Expression(words));
            }
            metadata::NAME => self.metadata.name = self.symbol(fields.0),
            metadata::NAMED => self.named_list(fields)?,
            metadata::KIND => {
                let number = fields.next()?;
                let name = self.symbol(fields.0);
                self.metadata.kinds.insert(number, name);
            }
            metadata::STRINGS if modern => self.strings(fields)?,
            metadata::ARG_LIST if modern => self.argument_list(fields)?,
            metadata::GLOBAL_ATTACHMENT if modern => {
                let number = fields.next()?;
                let attachments = self.attachments(fields)?;
                self.header_mut(number)?.into_iter().for_each(|header| header.attachments = attachments);
            }
            metadata::INDEX_OFFSET | metadata::INDEX => {}
            _ => match RecordLayout::of_code(code).filter(|layout| modern || !layout.kind.is_modern()) {
                Some(layout) => self.debug_node(layout, fields)?,
                None => return Err(UnreadableFeature { what: format!("metadata with the code {code}") }.into()),
            },
        }
        Ok(())
    }

    /// Gives a node the next number.
    fn define(&mut self, node: Metadata) {
        let store = &mut self.module.metadata;
        let expected = if self.metadata.expected.is_empty() {
            None
        } else {
            self.metadata.expected.remove(&(self.metadata.nodes.len() as u64))
        };
        self.metadata.nodes.push(match expected {
            Some(id) => {
                store.nodes.replace(id, node);
                id
            }
            None => store.add(node),
        });
    }

    /// Gives the next number to a node that only the calls of this function may name.
    fn define_local(&mut self, node: Metadata) -> Result<MetadataId> {
        let number = self.metadata.nodes.len() as u64;
        if self.body.function.is_none() || self.metadata.expected.contains_key(&number) {
            return Err(BadReference { what: NODE, number }.into());
        }
        let id = self.module.metadata.nodes.push_distinct(node);
        self.metadata.nodes.push(id);
        Ok(id)
    }

    /// An operand of a node, which may come later but must not be a function's own.
    fn node(&mut self, number: u64) -> Result<MetadataId> {
        if number < self.metadata.nodes.len() as u64 {
            return self.defined_node(number, |node| {
                !matches!(node, Metadata::Value(Value::Inst(_) | Value::Param(_)) | Metadata::ArgList(_))
            });
        }
        Ok(*self.metadata.expected.entry(number).or_insert_with(|| self.module.metadata.nodes.push_distinct(EMPTY)))
    }

    fn optional_node(&mut self, number: u64) -> Result<Option<MetadataId>> {
        number.checked_sub(1).map(|number| self.node(number)).transpose()
    }

    #[inline]
    pub(super) fn defined_node(&self, number: u64, allowed: impl Fn(Metadata) -> bool) -> Result<MetadataId> {
        let id = find(&self.metadata.nodes, number, NODE)?;
        if allowed(self.module[id]) { Ok(id) } else { Err(BadReference { what: NODE, number }.into()) }
    }

    pub(super) fn proper_node(&self, number: u64) -> Result<MetadataId> {
        self.defined_node(number, Metadata::is_proper_node)
    }

    fn wrapped_value(&mut self, mut fields: Fields) -> Result<()> {
        let [ty, number] = fields.take()?;
        let ty = self.ty(ty)?;
        if ty == TypeId::METADATA {
            return Err(self.misplaced(ty));
        }
        match self.value(number, ty)? {
            constant @ Value::Const(_) => self.define(Metadata::Value(constant)),
            local => {
                let node = self.define_local(Metadata::Value(local))?;
                self.body.local_nodes.push(node);
            }
        }
        fields.end()
    }

    fn argument_list(&mut self, fields: Fields) -> Result<()> {
        let operand = |&number| self.defined_node(number, |node| matches!(node, Metadata::Value(_))).map(Some);
        let operands = fields.0.iter().map(operand).collect::<Result<SmallVec<[_; 4]>>>()?;
        let operands = self.module.metadata.operands.intern(&operands);
        self.define_local(Metadata::ArgList(operands)).map(drop)
    }

    /// Many strings in one blob: their lengths, then their bytes.
    fn strings(&mut self, mut fields: Fields) -> Result<()> {
        let split =
            |bytes: &'_ [u8], at: u64| usize::try_from(at).ok().filter(|&at| at <= bytes.len()).ok_or(RecordLength {});
        let [count, start] = fields.take()?;
        let blob = self.stream.blob();
        self.spend(blob.len() as u64)?;
        let (lengths, mut bytes) = blob.split_at(split(blob, start)?);
        let mut lengths = BitReader::lengths(lengths);
        for _ in 0..count {
            let text;
            (text, bytes) = bytes.split_at(split(bytes, lengths.next().ok_or(RecordLength {})?)?);
            let text = self.module.symbol(text);
            self.define(Metadata::String(text));
        }
        Ok(())
    }

    fn named_list(&mut self, fields: Fields) -> Result<()> {
        let mut operands = SmallVec::with_capacity(fields.0.len());
        for &number in fields.0 {
            let is_later = number >= self.metadata.nodes.len() as u64;
            operands.push(if is_later { self.node(number)? } else { self.proper_node(number)? });
        }
        let name = self.metadata.name;
        let lists = &mut self.module.metadata.named;
        let position = *self.metadata.named.entry(name).or_insert(lists.len());
        match lists.get_mut(position) {
            Some(list) => list.operands.append(&mut operands),
            None => lists.push(NamedMetadata { name, operands }),
        }
        Ok(())
    }

    /// Pairs of a kind and a node.
    pub(super) fn attachments(&mut self, mut fields: Fields) -> Result<List<Attachment>> {
        let mut attachments = SmallVec::<[Attachment; 4]>::new();
        while !fields.is_empty() {
            let [number, node] = fields.take()?;
            let kind = *self.metadata.kinds.get(&number).ok_or(BadReference { what: "kind of attachment", number })?;
            attachments.push(Attachment { kind, node: self.proper_node(node)? });
        }
        Ok(self.module.attachments.add(attachments))
    }

    fn debug_node(&mut self, layout: &RecordLayout, mut fields: Fields) -> Result<()> {
        let flags = fields.next()?;
        let slots = if self.is_modern() { layout.modern } else { layout.old };
        let mut found = SmallVec::<[(Field, FieldValue); 20]>::new();
        for (&slot, &number) in slots.iter().zip(fields.0) {
            found.extend(self.debug_field(slot, number, flags, fields.0[0])?);
        }
        let node = self.module.debug_node(flags & 1 != 0, layout.kind, found);
        self.define(node);
        Ok(())
    }

    fn debug_field(&mut self, slot: Slot, number: u64, flags: u64, width: u64) -> Result<Option<(Field, FieldValue)>> {
        let int = |field, value| Some((field, FieldValue::Int(value)));
        Ok(match slot {
            Slot::Unused => None,
            // With its highest bit, a language is a name from another list, which LLVM 3.7 lacks.
            Slot::Number(Field::Language) if number >> 63 == 1 => None,
            Slot::WrappedIf(field, flag) if flags & flag == 0 => int(field, number),
            Slot::Number(field) => int(field, number),
            Slot::Rotated(field) => int(field, if number & 1 == 1 { !(number >> 1) } else { number >> 1 }),
            Slot::Signed(field) => {
                let unused = if flags & 2 == 0 { 64 - width.clamp(1, 64) } else { 0 };
                int(field, (signed_value(number) << unused >> unused) as u64)
            }
            Slot::Required(field) => Some((field, FieldValue::Node(self.node(number)?))),
            Slot::Node(field) => self.optional_node(number)?.map(|node| (field, FieldValue::Node(node))),
            Slot::Wrapped(field) | Slot::WrappedIf(field, _) => {
                let value = |module: &Module, node| module.as_int(node).map_or(FieldValue::Node(node), FieldValue::Int);
                self.optional_node(number)?.map(|node| (field, value(&self.module, node)))
            }
        })
    }
}
