//! Debug nodes of both dialects: what kinds and fields there are, and how to read and make a node.
//!
//! The model holds the fields that LLVM 3.7 has, and those of today from which one of them follows. Readers drop the rest.

pub(crate) mod dwarf;
mod table;

use smallvec::SmallVec;

pub(crate) use table::{DebugKind, Field, FieldSpec, Syntax};

use super::{DebugField, FieldValue, FunctionId, Metadata, MetadataId, Module};

/// What the names of the functions and of the named metadata of debug info start with.
pub(crate) const PREFIX: &str = "llvm.dbg.";
/// The named metadata that lists the compile units.
pub(crate) const UNITS: &str = "llvm.dbg.cu";
/// The module flags without which DXC ignores debug info, with their values.
pub(crate) const FLAGS: [(&str, u32); 2] = [("Dwarf Version", 4), ("Debug Info Version", 3)];

impl Module {
    /// Whether a function is one of `llvm.dbg.*`.
    pub(crate) fn is_debug_function(&self, function: FunctionId) -> bool {
        self[self[function].header.name].starts_with(PREFIX.as_bytes())
    }

    /// The node with these fields, in its one spelling. They may come in any order, but each only once.
    pub(crate) fn debug_node(
        &mut self,
        distinct: bool,
        kind: DebugKind,
        fields: impl IntoIterator<Item = (Field, FieldValue)>,
    ) -> Metadata {
        let is_set = |&(_, value): &(Field, FieldValue)| match value {
            FieldValue::Int(number) => number != 0,
            // A forward reference need not be in the arena yet.
            FieldValue::Node(node) => {
                !matches!(self.metadata.nodes.arena().get(node), Some(Metadata::String(text)) if text.is_empty())
            }
        };
        let mut fields: SmallVec<[DebugField; 20]> =
            fields.into_iter().filter(is_set).map(|(field, value)| DebugField { field, value }).collect();
        fields.sort_unstable_by_key(|found| found.field);
        Metadata::Debug { distinct, kind, fields: self.metadata.fields.intern(&fields) }
    }

    /// Adds a node. Unless it is distinct, it shares its id with an equal one.
    pub(crate) fn md_debug(
        &mut self,
        distinct: bool,
        kind: DebugKind,
        fields: impl IntoIterator<Item = (Field, FieldValue)>,
    ) -> MetadataId {
        let node = self.debug_node(distinct, kind, fields);
        self.metadata.add(node)
    }

    pub(crate) fn debug_kind(&self, node: MetadataId) -> Option<DebugKind> {
        if let Metadata::Debug { kind, .. } = self[node] { Some(kind) } else { None }
    }

    /// `None` also for what is no debug node.
    pub(crate) fn debug_field(&self, node: MetadataId, field: Field) -> Option<FieldValue> {
        let Metadata::Debug { fields, .. } = self[node] else { return None };
        self[fields].iter().find(|found| found.field == field).map(|found| found.value)
    }

    /// A number, also where today's dialect wraps it in a node; else 0.
    pub(crate) fn debug_int(&self, node: MetadataId, field: Field) -> u64 {
        match self.debug_field(node, field) {
            Some(FieldValue::Int(number)) => number,
            Some(FieldValue::Node(wrapped)) => self.as_int(wrapped).unwrap_or(0),
            None => 0,
        }
    }

    pub(crate) fn debug_ref(&self, node: MetadataId, field: Field) -> Option<MetadataId> {
        if let FieldValue::Node(found) = self.debug_field(node, field)? { Some(found) } else { None }
    }

    /// A string; else the empty one.
    pub(crate) fn debug_string(&self, node: MetadataId, field: Field) -> &[u8] {
        self.debug_ref(node, field).and_then(|text| self.as_string(text)).unwrap_or_default()
    }
}
