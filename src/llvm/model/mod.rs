//! A faithful model of an LLVM module. It is flat: module-wide arenas, 32-bit ids, and interned types and constants.
//!
//! Whoever makes a module keeps these invariants, so that its users may index without checking:
//! every id is in range, globals and functions stand in the file's order, every block ends in its only terminator,
//! a function's operands name only its own instructions, parameters and blocks, no type contains itself but through a
//! pointer, and types and constants nest no deeper than the limit. Types and dominance are `verify`'s business.

mod attribute;
mod constant;
mod global;
mod instruction;
mod metadata;
mod types;
mod typing;

use std::borrow::Cow;
use std::ops::Index;

pub(crate) use attribute::*;
pub(crate) use constant::*;
pub(crate) use global::*;
pub(crate) use instruction::*;
pub(crate) use metadata::*;
pub(crate) use types::*;

use crate::arena::{Arena, List, ListInterner, Pool};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// LLVM 15 and later: opaque pointers, target types, today's debug nodes.
    #[default]
    Modern,
    /// LLVM 3.7: typed pointers.
    Dxil,
}

/// An interned string of bytes. The empty one stands for "no name".
pub(crate) type Symbol = List<u8>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Module {
    pub dialect: Dialect,
    pub symbols: ListInterner<u8>,
    pub source_filename: Symbol,
    pub data_layout: Symbol,
    pub triple: Symbol,
    pub types: Types,
    pub constants: Constants,
    pub attributes: Attributes,
    pub metadata: MetadataStore,
    pub globals: Arena<GlobalId, Global>,
    pub functions: Arena<FunctionId, Function>,
    pub aliases: Arena<AliasId, Alias>,
    pub params: Arena<ParamId, Param>,
    pub blocks: Arena<BlockId, Block>,
    pub insts: Arena<InstId, Inst>,
    /// Arguments of calls, and operands of `getelementptr`.
    pub values: Pool<Value>,
    /// Incoming values of phis, and cases of switches.
    pub edges: Pool<Edge>,
    /// Indices of `extractvalue` and `insertvalue`.
    pub indices: Pool<u32>,
    pub attachments: Pool<Attachment>,
}

impl Module {
    /// Makes it an empty module of that dialect, which keeps its buffers.
    pub(crate) fn reset(&mut self, dialect: Dialect) {
        macro_rules! clear {
            ($($store:ident)*) => {
                let Self { $($store,)* dialect: _, source_filename, data_layout, triple } = self;
                $($store.clear();)*
                (*source_filename, *data_layout, *triple) = Default::default();
            };
        }
        clear!(symbols types constants attributes metadata globals functions aliases params blocks insts values edges indices attachments);
        self.dialect = dialect;
    }

    /// A rough measure of its size.
    pub(crate) fn items(&self) -> usize {
        let interned = [
            self.constants.interned.arena().len(),
            self.metadata.nodes.arena().len(),
            self.types.interned.arena().len(),
        ];
        self.insts.len() + self.values.len() + self.symbols.items() / 16 + interned.iter().sum::<usize>()
    }

    pub(crate) fn symbol(&mut self, text: impl AsRef<[u8]>) -> Symbol {
        self.symbols.intern(text.as_ref())
    }

    /// A symbol as text, for messages and for names that Direct3D reads as UTF-8.
    pub(crate) fn text(&self, symbol: Symbol) -> Cow<'_, str> {
        String::from_utf8_lossy(&self[symbol])
    }

    #[inline]
    pub(crate) fn type_of(&self, value: Value) -> TypeId {
        match value {
            Value::Inst(inst) => self[inst].ty,
            Value::Param(param) => self[param].ty,
            Value::Const(constant) => self[constant].ty,
            Value::Metadata(_) => TypeId::METADATA,
        }
    }

    /// The value of an integer constant of at most 64 bits, zero-extended.
    #[inline]
    pub(crate) fn constant_int(&self, value: Value) -> Option<u64> {
        let Value::Const(constant) = value else { return None };
        let ConstKind::Int(bits) = self[constant].kind else { return None };
        Some(bits)
    }

    /// The function that a value names directly.
    #[inline]
    pub(crate) fn as_function(&self, value: Value) -> Option<FunctionId> {
        let Value::Const(constant) = value else { return None };
        let ConstKind::Function(function) = self[constant].kind else { return None };
        Some(function)
    }

    /// The operands of `!name`; none if the module lacks it.
    pub(crate) fn named_metadata(&self, name: &str) -> &[MetadataId] {
        self.metadata
            .named
            .iter()
            .find(|named| self[named.name] == *name.as_bytes())
            .map_or(&[], |named| &named.operands)
    }

    /// The node attached as `!kind`.
    pub(crate) fn attachment(&self, attachments: List<Attachment>, kind: &str) -> Option<MetadataId> {
        self[attachments].iter().find(|found| self[found.kind] == *kind.as_bytes()).map(|found| found.node)
    }

    /// The value of the attribute `"key"="value"`.
    pub(crate) fn text_attribute(&self, set: AttributeSet, key: &str) -> Option<&[u8]> {
        self[set].iter().find_map(|attribute| match *attribute {
            Attribute::Text(found, value) if self[found] == *key.as_bytes() => Some(&self[value]),
            _ => None,
        })
    }
}

/// Lets `module[id]` reach whatever the id or list names.
macro_rules! index_by {
    ($($id:ty => $output:ty, $($field:ident).+;)*) => {$(
        impl Index<$id> for Module {
            type Output = $output;

            #[inline]
            fn index(&self, id: $id) -> &$output {
                &self.$($field).+[id]
            }
        }
    )*};
}

index_by! {
    Symbol => [u8], symbols;
    TypeId => Type, types.interned;
    List<TypeId> => [TypeId], types.lists;
    StructId => NamedStruct, types.structs;
    ConstId => Constant, constants.interned;
    List<ConstId> => [ConstId], constants.lists;
    AttributeSet => [Attribute], attributes.sets;
    AttributesId => CallAttributes, attributes.interned;
    List<AttributeSet> => [AttributeSet], attributes.lists;
    MetadataId => Metadata, metadata.nodes;
    List<Option<MetadataId>> => [Option<MetadataId>], metadata.operands;
    List<DebugField> => [DebugField], metadata.fields;
    GlobalId => Global, globals;
    FunctionId => Function, functions;
    AliasId => Alias, aliases;
    ParamId => Param, params;
    BlockId => Block, blocks;
    InstId => Inst, insts;
    List<Value> => [Value], values;
    List<Edge> => [Edge], edges;
    List<u32> => [u32], indices;
    List<Attachment> => [Attachment], attachments;
}
