//! The strings, integers and tuples among the metadata of LLVM 3.7's bitcode, without the module around them.
//!
//! It is for a look-up in a module that nothing depends on. It skips types and functions, and checks only the stream.

use std::ops::Range;

use super::super::records::{block, constant, metadata, module, signed_value};
use super::super::stream::{BitReader, Entry, INFO_BLOCK, RecordBuffer};
use super::file::unwrapped;
use crate::diagnostic::{Limits, Result};

enum Node {
    /// In [`Outline::text`].
    String(Range<usize>),
    Int(u64),
    /// In [`Outline::operands`].
    Tuple(Range<usize>),
    Other,
}

/// A node is named by its number plus one, and `null` by 0. A node that is missing or of another kind reads as `None`.
#[derive(Default)]
pub(crate) struct Outline {
    /// The module's values, as far as they are integers.
    values: Vec<Option<u64>>,
    nodes: Vec<Node>,
    text: Vec<u8>,
    operands: Vec<u64>,
    /// The name of each named list, and its first node.
    named: Vec<(Range<usize>, u64)>,
}

impl Outline {
    /// Reads up to the end of the first block of metadata.
    pub(crate) fn read(bytes: &[u8]) -> Result<Self> {
        let mut stream = BitReader::new(unwrapped(bytes)?.1, Limits::default());
        let mut outline = Self::default();
        let mut buffer = RecordBuffer::default();
        let mut within = None;
        loop {
            match (within, stream.next(&mut buffer)?) {
                (Some(block::METADATA), (Entry::Record(code), fields)) => outline.metadata(code, fields),
                (Some(block::CONSTANTS), (Entry::Record(code), fields)) => outline.constant(code, fields),
                (_, (Entry::Record(module::VARIABLE | module::FUNCTION | module::OLD_ALIAS), _)) => {
                    outline.values.push(None);
                }
                (_, (Entry::Record(_), _)) => {}
                (_, (Entry::Block(INFO_BLOCK), _)) => stream.read_info_block()?,
                (None, (Entry::Block(inner @ block::MODULE), _))
                | (Some(block::MODULE), (Entry::Block(inner @ (block::CONSTANTS | block::METADATA)), _)) => {
                    stream.enter(inner)?;
                    within = Some(inner);
                }
                (_, (Entry::Block(_), _)) => stream.skip()?,
                (Some(block::CONSTANTS), (Entry::End, _)) => within = Some(block::MODULE),
                (_, (Entry::End, _)) => return Ok(outline),
            }
        }
    }

    fn constant(&mut self, code: u32, fields: &[u64]) {
        match (code, fields) {
            (constant::SET_TYPE, _) => {}
            (constant::NULL, _) => self.values.push(Some(0)),
            (constant::INTEGER, &[value]) => self.values.push(Some(signed_value(value).cast_unsigned())),
            _ => self.values.push(None),
        }
    }

    fn metadata(&mut self, code: u32, fields: &[u64]) {
        let node = match (code, fields) {
            (metadata::KIND, _) => return,
            (metadata::NAME, _) => {
                let name = self.add_text(fields);
                return self.named.push((name, 0));
            }
            (metadata::NAMED, _) => {
                if let (Some((_, node)), Some(first)) = (self.named.last_mut(), fields.first()) {
                    *node = first.wrapping_add(1);
                }
                return;
            }
            (metadata::STRING, _) => Node::String(self.add_text(fields)),
            (metadata::VALUE, &[_, number]) => {
                usize::try_from(number).ok().and_then(|number| *self.values.get(number)?).map_or(Node::Other, Node::Int)
            }
            (metadata::TUPLE | metadata::DISTINCT_TUPLE, _) => {
                self.operands.extend_from_slice(fields);
                Node::Tuple(self.operands.len() - fields.len()..self.operands.len())
            }
            _ => Node::Other,
        };
        self.nodes.push(node);
    }

    fn add_text(&mut self, characters: &[u64]) -> Range<usize> {
        self.text.extend(characters.iter().map(|&character| character as u8));
        self.text.len() - characters.len()..self.text.len()
    }

    fn node(&self, node: u64) -> Option<&Node> {
        self.nodes.get(usize::try_from(node.checked_sub(1)?).ok()?)
    }

    /// The first node of `!name`.
    pub(crate) fn named(&self, name: &str) -> Option<u64> {
        self.named.iter().find(|(found, _)| self.text[found.clone()] == *name.as_bytes()).map(|&(_, node)| node)
    }

    pub(crate) fn tuple(&self, node: u64) -> Option<&[u64]> {
        if let Node::Tuple(operands) = self.node(node)? { Some(&self.operands[operands.clone()]) } else { None }
    }

    pub(crate) fn string(&self, node: u64) -> Option<&[u8]> {
        if let Node::String(text) = self.node(node)? { Some(&self.text[text.clone()]) } else { None }
    }

    /// Sign-extended.
    pub(crate) fn int(&self, node: u64) -> Option<u64> {
        if let Node::Int(value) = self.node(node)? { Some(*value) } else { None }
    }
}
