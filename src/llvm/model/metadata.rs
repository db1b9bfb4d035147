//! Metadata: strings, wrapped values, tuples and debug nodes.

use smallvec::SmallVec;

use super::{ConstId, Module, Symbol, Value};
use crate::arena::{Interner, List, ListInterner, ids};
use crate::llvm::debug::{DebugKind, Field};

ids! {
    MetadataId;
}

/// The named metadata that lists the module flags.
pub(crate) const MODULE_FLAGS: &str = "llvm.module.flags";

/// Nodes may form cycles. Equal nodes need not share an id, since readers fill in forward references.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Metadata {
    String(Symbol),
    Value(Value),
    Tuple {
        distinct: bool,
        operands: List<Option<MetadataId>>,
    },
    /// A field that is zero, null or empty is left out. The others stand in the order of [`Field`].
    Debug {
        distinct: bool,
        kind: DebugKind,
        fields: List<DebugField>,
    },
    /// `!DIExpression(...)`, in [`MetadataStore::words`].
    Expression(List<u64>),
    /// `!DIArgList(...)`.
    ArgList(List<Option<MetadataId>>),
}

impl Metadata {
    /// Whether it is neither a string nor a value, nor a list of values.
    pub(crate) fn is_proper_node(self) -> bool {
        matches!(self, Self::Tuple { .. } | Self::Debug { .. } | Self::Expression(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DebugField {
    pub field: Field,
    pub value: FieldValue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FieldValue {
    /// A number, a boolean, a set of flags or a DWARF constant.
    Int(u64),
    /// A node, a string or a wrapped value.
    Node(MetadataId),
}

/// The kinds of attachments whose numbers LLVM 3.7 fixes. It lists attachments in the order of these numbers.
pub(crate) const FIXED_KINDS: [&str; 14] = [
    "dbg",
    "tbaa",
    "prof",
    "fpmath",
    "range",
    "tbaa.struct",
    "invariant.load",
    "alias.scope",
    "noalias",
    "nontemporal",
    "llvm.mem.parallel_loop_access",
    "nonnull",
    "dereferenceable",
    "dereferenceable_or_null",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Attachment {
    pub kind: Symbol,
    pub node: MetadataId,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NamedMetadata {
    pub name: Symbol,
    pub operands: SmallVec<[MetadataId; 4]>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct MetadataStore {
    pub nodes: Interner<MetadataId, Metadata>,
    pub operands: ListInterner<Option<MetadataId>>,
    pub fields: ListInterner<DebugField>,
    pub words: ListInterner<u64>,
    pub named: Vec<NamedMetadata>,
    /// The node that wraps each constant. DXIL's metadata is mostly made of these, so they are not hashed.
    of_constants: Vec<Option<MetadataId>>,
    /// Nor are tuples, whose operands have been hashed already. This has each at the end of its list.
    of_lists: Vec<Option<MetadataId>>,
}

impl MetadataStore {
    /// Gives the id of an equal node, unless there is none or the node is distinct.
    #[inline(always)]
    pub(crate) fn add(&mut self, node: Metadata) -> MetadataId {
        let (known, position) = match node {
            Metadata::Value(Value::Const(constant)) => (&mut self.of_constants, constant.index()),
            Metadata::Tuple { distinct: false, operands } => (&mut self.of_lists, operands.range().end),
            Metadata::Tuple { .. } | Metadata::Debug { distinct: true, .. } => return self.nodes.push_distinct(node),
            _ => return self.nodes.intern(node),
        };
        if position >= known.len() {
            known.resize(2 * position + 64, None);
        }
        *known[position].get_or_insert_with(|| self.nodes.push_distinct(node))
    }

    pub(super) fn clear(&mut self) {
        let Self { nodes, operands, fields, words, named, of_constants, of_lists } = self;
        nodes.clear();
        operands.clear();
        fields.clear();
        words.clear();
        named.clear();
        of_constants.clear();
        of_lists.clear();
    }
}

/// Making and reading the plain nodes that DXIL's own metadata consists of.
impl Module {
    #[inline(never)]
    pub(crate) fn md_string(&mut self, text: impl AsRef<[u8]>) -> MetadataId {
        let symbol = self.symbol(text);
        self.metadata.add(Metadata::String(symbol))
    }

    pub(crate) fn md_constant(&mut self, constant: ConstId) -> MetadataId {
        self.metadata.add(Metadata::Value(constant.into()))
    }

    #[inline(never)]
    pub(crate) fn md_i32(&mut self, value: u32) -> MetadataId {
        let constant = self.constants.i32(value);
        self.md_constant(constant)
    }

    #[inline(never)]
    pub(crate) fn md_tuple(&mut self, operands: &[Option<MetadataId>]) -> MetadataId {
        let operands = self.metadata.operands.intern(operands);
        self.metadata.add(Metadata::Tuple { distinct: false, operands })
    }

    pub(crate) fn add_named_metadata(&mut self, name: &str, operands: impl AsRef<[MetadataId]>) {
        let name = self.symbol(name);
        self.metadata.named.push(NamedMetadata { name, operands: SmallVec::from_slice(operands.as_ref()) });
    }

    pub(crate) fn as_tuple(&self, node: MetadataId) -> Option<&[Option<MetadataId>]> {
        if let Metadata::Tuple { operands, .. } = self[node] { Some(&self[operands]) } else { None }
    }

    pub(crate) fn as_string(&self, node: MetadataId) -> Option<&[u8]> {
        if let Metadata::String(symbol) = self[node] { Some(&self[symbol]) } else { None }
    }

    pub(crate) fn as_value(&self, node: MetadataId) -> Option<Value> {
        if let Metadata::Value(value) = self[node] { Some(value) } else { None }
    }

    pub(crate) fn as_int(&self, node: MetadataId) -> Option<u64> {
        self.constant_int(self.as_value(node)?)
    }
}
