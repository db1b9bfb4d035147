//! Global variables, functions and aliases.

use super::{Attachment, AttributesId, ConstId, InstId, Symbol, TypeId};
use crate::arena::{List, Run, ids};
use crate::codes::codes;
use crate::diagnostic::Span;

ids! {
    GlobalId;
    FunctionId;
    AliasId;
    ParamId;
    BlockId;
}

codes! {
    /// The codes are those of bitcode.
    #[derive(Default)]
    pub(crate) enum Linkage {
        #[default]
        External = 0, "external";
        Appending = 2, "appending";
        Internal = 3, "internal";
        ExternWeak = 7, "extern_weak";
        Common = 8, "common";
        Private = 9, "private";
        AvailableExternally = 12, "available_externally";
        Weak = 16, "weak";
        WeakOdr = 17, "weak_odr";
        LinkOnce = 18, "linkonce";
        LinkOnceOdr = 19, "linkonce_odr";
    }
}

codes! {
    #[derive(Default)]
    pub(crate) enum Visibility {
        #[default]
        Default = 0, "default";
        Hidden = 1, "hidden";
        Protected = 2, "protected";
    }
}

codes! {
    /// The conventions that text spells as a word. The codes are those of bitcode; 0 is C's.
    pub(crate) enum CallingConvention {
        Fast = 8, "fastcc";
        Cold = 9, "coldcc";
        SpirFunction = 75, "spir_func";
        SpirKernel = 76, "spir_kernel";
    }
}

/// What variables, functions and aliases have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Header {
    pub name: Symbol,
    /// The type of the variable or function itself, not of its address.
    pub ty: TypeId,
    /// The constant that stands for its address. Its type holds the address space.
    pub address: ConstId,
    pub linkage: Linkage,
    pub visibility: Visibility,
    /// `unnamed_addr`. Today's `local_unnamed_addr` is dropped.
    pub unnamed_address: bool,
    /// In bytes; 0 if none is given.
    pub align: u32,
    pub section: Symbol,
    pub attachments: List<Attachment>,
    /// The name in the source text. Empty without text.
    pub span: Span,
}

impl Header {
    pub(crate) fn new(name: Symbol, ty: TypeId, address: ConstId) -> Self {
        Self {
            name,
            ty,
            address,
            linkage: Default::default(),
            visibility: Default::default(),
            unnamed_address: false,
            align: 0,
            section: Default::default(),
            attachments: Default::default(),
            span: Default::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Global {
    pub header: Header,
    pub is_constant: bool,
    pub initializer: Option<ConstId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Alias {
    pub header: Header,
    pub target: ConstId,
}

/// A declaration has no blocks and no instructions, and need not list its parameters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Function {
    pub header: Header,
    pub calling_convention: u16,
    pub attributes: Option<AttributesId>,
    pub params: Run<ParamId>,
    pub blocks: Run<BlockId>,
    pub insts: Run<InstId>,
}

impl Function {
    pub(crate) fn declaration(header: Header, attributes: Option<AttributesId>) -> Self {
        Self {
            header,
            calling_convention: 0,
            attributes,
            params: Default::default(),
            blocks: Default::default(),
            insts: Default::default(),
        }
    }

    pub(crate) fn is_declaration(&self) -> bool {
        self.blocks.is_empty()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Param {
    pub name: Symbol,
    pub ty: TypeId,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Block {
    pub name: Symbol,
    pub insts: Run<InstId>,
}

impl super::Module {
    /// Variables, then functions, then aliases.
    pub(crate) fn headers(&self) -> impl Iterator<Item = &Header> {
        let variables = self.globals.items().iter().map(|global| &global.header);
        let functions = self.functions.items().iter().map(|function| &function.header);
        variables.chain(functions).chain(self.aliases.items().iter().map(|alias| &alias.header))
    }

    /// The functions of `@llvm.global_ctors`, in the order in which they run.
    pub(crate) fn constructors(&self) -> Vec<FunctionId> {
        let elements = |constant: ConstId| {
            if let super::ConstKind::Aggregate(list) = self[constant].kind { &self[list] } else { &[][..] }
        };
        let list = self.globals.items().iter().find(|global| self[global.header.name] == *b"llvm.global_ctors");
        let read = |&record| match *elements(record) {
            [priority, function, ..] => self.constant_int(priority.into()).zip(self.as_function(function.into())),
            _ => None,
        };
        let mut found: Vec<_> =
            list.and_then(|list| list.initializer).map_or(&[][..], elements).iter().filter_map(read).collect();
        found.sort_by_key(|constructor| constructor.0);
        let takes_nothing = |&id: &FunctionId| !self[id].is_declaration() && self[id].params.is_empty();
        found.into_iter().map(|constructor| constructor.1).filter(takes_nothing).collect()
    }

    /// Adds an external variable, with the typed address of LLVM 3.7.
    pub(crate) fn add_global(&mut self, name: Symbol, ty: TypeId, space: u32) -> GlobalId {
        let pointer = self.types.pointer_to(ty, space);
        let address = self.constants.intern(pointer, super::ConstKind::Global(self.globals.next_id()));
        self.globals.push(Global { header: Header::new(name, ty, address), is_constant: false, initializer: None })
    }

    /// Adds a declaration, with an address of the module's dialect.
    pub(crate) fn add_function(&mut self, name: Symbol, ty: TypeId, attributes: Option<AttributesId>) -> FunctionId {
        let pointer = if self.dialect == super::Dialect::Dxil { self.types.pointer_to(ty, 0) } else { TypeId::PTR };
        let address = self.constants.intern(pointer, super::ConstKind::Function(self.functions.next_id()));
        self.functions.push(Function::declaration(Header::new(name, ty, address), attributes))
    }
}
