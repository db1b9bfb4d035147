//! Takes metadata apart while assuming nothing of it.

use std::cell::Cell;

use crate::diagnostic::Diagnostic;
use crate::diagnostic::table::{MalformedMetadata, RepetitiveMetadata, UnknownTag};
use crate::dxil::Rule;
use crate::llvm::{ConstId, ConstKind, FunctionId, MetadataId, Module, Value};

/// An operand of a tuple.
pub(super) type Operand = Option<MetadataId>;

pub(super) type Read<T> = Result<T, Fault>;

/// Something wrong in a module's metadata, and the rule that it breaks.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    /// `None` if Microsoft's validator lets it through.
    pub rule: Option<Rule>,
    pub diagnostic: Diagnostic,
}

impl Fault {
    fn ill_formed(diagnostic: impl Into<Diagnostic>) -> Self {
        Self { rule: Some(Rule::MetaWellFormed), diagnostic: diagnostic.into() }
    }
}

pub(super) struct Reader<'m> {
    pub module: &'m Module,
    /// What is being read, for messages.
    pub subject: &'static str,
    /// The validator version has the properties of shader model 6.9.
    pub knows_reordering: bool,
    /// The faults that did not stop the reading.
    pub faults: Vec<Fault>,
    /// How many more bytes may be read. Shared nodes could otherwise cost the square of the module's size.
    budget: Cell<usize>,
}

impl<'m> Reader<'m> {
    const MAX_FAULTS: usize = 100;
    /// What an operand counts as. It may become a row of a signature's part, or of a listing.
    const OPERAND_BYTES: usize = 32;

    pub(super) fn new(module: &'m Module) -> Self {
        let budget =
            module.metadata.nodes.arena().len().saturating_mul(64 * Self::OPERAND_BYTES).saturating_add(1 << 24);
        Self { module, subject: "", knows_reordering: false, faults: Vec::new(), budget: Cell::new(budget) }
    }

    pub(super) fn malformed(&self, expected: &'static str) -> Fault {
        Fault::ill_formed(MalformedMetadata { subject: self.subject, expected })
    }

    pub(super) fn unknown_tag(&mut self, tag: u32) {
        if self.faults.len() < Self::MAX_FAULTS {
            self.faults.push(Fault::ill_formed(UnknownTag { subject: self.subject, tag }));
        }
    }

    /// Notes what Microsoft's validator lets through.
    pub(super) fn oddity(&mut self, row: impl Into<Diagnostic>) {
        // Half of the room stays free for errors.
        if self.faults.len() < Self::MAX_FAULTS / 2 {
            self.faults.push(Fault { rule: None, diagnostic: row.into() });
        }
    }

    pub(super) fn spend<'i, T>(&self, items: &'i [T], bytes_each: usize) -> Read<&'i [T]> {
        let left = self.budget.get().checked_sub(items.len().saturating_mul(bytes_each));
        self.budget.set(left.ok_or_else(|| Fault::ill_formed(RepetitiveMetadata {}))?);
        Ok(items)
    }

    /// The one node of `!name`, or `null` if the module lacks it.
    pub(super) fn named(&mut self, name: &'static str) -> Read<Operand> {
        self.subject = name;
        match *self.module.named_metadata(name) {
            [] => Ok(None),
            [node] => Ok(Some(node)),
            _ => Err(self.malformed("a single node")),
        }
    }

    pub(super) fn tuple(&self, node: Operand) -> Read<&'m [Operand]> {
        let operands = node.and_then(|node| self.module.as_tuple(node)).ok_or_else(|| self.malformed("a tuple"))?;
        self.spend(operands, Self::OPERAND_BYTES)
    }

    /// A tuple, for which `null` stands if it is empty.
    pub(super) fn list(&self, node: Operand) -> Read<&'m [Operand]> {
        if node.is_none() { Ok(&[]) } else { self.tuple(node) }
    }

    pub(super) fn fields<const N: usize>(&self, node: Operand) -> Read<[Operand; N]> {
        self.tuple(node)?.try_into().map_err(|_| self.malformed("another number of fields"))
    }

    /// The first `N` fields of a tuple that may have more.
    pub(super) fn leading<const N: usize>(&self, node: Operand) -> Read<[Operand; N]> {
        self.tuple(node)?.first_chunk().copied().ok_or_else(|| self.malformed("more fields"))
    }

    pub(super) fn tagged(&self, node: Operand) -> Read<Vec<(u32, Operand)>> {
        let pair = |pair: &[Operand]| match *pair {
            [tag, value] => Ok((self.word(tag)?, value)),
            _ => Err(self.malformed("a value after each tag")),
        };
        self.list(node)?.chunks(2).map(pair).collect()
    }

    pub(super) fn int(&self, node: Operand) -> Read<u64> {
        node.and_then(|node| self.module.as_int(node)).ok_or_else(|| self.malformed("an integer"))
    }

    pub(super) fn word(&self, node: Operand) -> Read<u32> {
        Ok(self.int(node)? as u32)
    }

    pub(super) fn byte(&self, node: Operand) -> Read<u8> {
        Ok(self.int(node)? as u8)
    }

    pub(super) fn switch(&self, node: Operand) -> Read<bool> {
        Ok(self.int(node)? != 0)
    }

    /// A signed word, of which a negative value stands for none.
    pub(super) fn optional_word(&self, node: Operand) -> Read<Option<u32>> {
        Ok(Some(self.word(node)?).filter(|&word| i32::try_from(word).is_ok()))
    }

    pub(super) fn words<const N: usize>(&self, nodes: [Operand; N]) -> Read<[u32; N]> {
        let mut words = [0; N];
        for (word, node) in words.iter_mut().zip(nodes) {
            *word = self.word(node)?;
        }
        Ok(words)
    }

    pub(super) fn text(&self, node: Operand) -> Read<String> {
        let bytes = node.and_then(|node| self.module.as_string(node)).ok_or_else(|| self.malformed("a string"))?;
        Ok(String::from_utf8_lossy(self.spend(bytes, 1)?).into_owned())
    }

    pub(super) fn constant(&self, node: Operand) -> Read<ConstId> {
        match node.and_then(|node| self.module.as_value(node)) {
            Some(Value::Const(constant)) => Ok(constant),
            _ => Err(self.malformed("a constant")),
        }
    }

    pub(super) fn float(&self, node: Operand) -> Read<f32> {
        match self.module[self.constant(node)?].kind {
            ConstKind::Float(bits) => Ok(f32::from_bits(bits as u32)),
            _ => Err(self.malformed("a float")),
        }
    }

    pub(super) fn function(&self, node: Operand) -> Read<FunctionId> {
        self.module.as_function(self.constant(node)?.into()).ok_or_else(|| self.malformed("a function"))
    }

    /// The array of `i8` that a tuple holds.
    pub(super) fn bytes(&self, node: Operand) -> Read<Vec<u8>> {
        let [array] = self.fields(node)?;
        match self.module[self.constant(array)?].kind {
            ConstKind::Bytes(bytes) => Ok(self.spend(&self.module[bytes], 1)?.to_vec()),
            _ => Err(self.malformed("an array of bytes")),
        }
    }
}
