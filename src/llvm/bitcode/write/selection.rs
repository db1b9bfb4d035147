//! What the writer takes of a module: all of it, all but its debug info, or only its interface.

use crate::llvm::*;

#[derive(Clone, Copy)]
pub(super) struct Selection<'a> {
    pub module: &'a Module,
    pub has_debug_info: bool,
    /// Without code, it has no variables either, and declares only the functions that the module defines.
    pub has_code: bool,
    pub roots: &'a [NamedMetadata],
    pub data_layout: &'a [u8],
}

impl<'a> Selection<'a> {
    pub(super) fn all(module: &'a Module) -> Self {
        let data_layout = &module[module.data_layout];
        Self { module, has_debug_info: true, has_code: true, roots: &module.metadata.named, data_layout }
    }

    fn takes(self, name: Symbol) -> bool {
        self.has_debug_info || !self.module[name].starts_with(debug::PREFIX.as_bytes())
    }

    fn takes_function(self, id: FunctionId) -> bool {
        self.has_code && self.takes(self.module[id].header.name) || !self.module[id].is_declaration()
    }

    /// Variables, functions and aliases, in the order of their numbers.
    pub(super) fn headers(self) -> impl Iterator<Item = &'a Header> {
        let is_taken = move |header: &&Header| {
            self.module.as_function(header.address.into()).map_or(self.has_code, |id| self.takes_function(id))
        };
        self.module.headers().filter(is_taken)
    }

    pub(super) fn functions(self) -> impl Iterator<Item = &'a Function> {
        self.module.functions.iter().filter(move |&(id, _)| self.takes_function(id)).map(|(_, function)| function)
    }

    pub(super) fn variables(self) -> &'a [Global] {
        if self.has_code { self.module.globals.items() } else { &[] }
    }

    pub(super) fn aliases(self) -> &'a [Alias] {
        if self.has_code { self.module.aliases.items() } else { &[] }
    }

    /// The functions whose bodies it takes.
    pub(super) fn definitions(self) -> impl Iterator<Item = (FunctionId, &'a Function)> {
        self.module.functions.iter().filter(move |(_, function)| self.has_code && !function.is_declaration())
    }

    pub(super) fn attributes(self, function: &Function) -> Option<AttributesId> {
        function.attributes.filter(|_| self.has_code)
    }

    pub(super) fn named(self) -> impl Iterator<Item = &'a NamedMetadata> {
        self.roots.iter().filter(move |named| self.takes(named.name))
    }

    #[inline]
    pub(super) fn insts(self, function: &Function) -> impl Iterator<Item = InstId> + use<'a> {
        function.insts.iter().filter(move |&id| self.has_debug_info || !self.is_debug_call(&self.module[id]))
    }

    #[inline]
    fn is_debug_call(self, inst: &Inst) -> bool {
        let Inst { kind: InstKind::Call(call), ty: TypeId::VOID, .. } = inst else { return false };
        self.module.as_function(call.callee).is_some_and(|id| !self.takes_function(id))
    }

    /// The instruction's location, if it is one that a record can spell.
    #[inline]
    pub(super) fn location(self, inst: &Inst) -> Option<MetadataId> {
        let module = self.module;
        let node = inst.location.filter(|_| self.has_debug_info)?;
        let fits = |field| module.debug_ref(node, field).is_none_or(|outer| module[outer].is_proper_node());
        (module.debug_kind(node) == Some(DebugKind::Location) && fits(Field::Scope) && fits(Field::InlinedAt))
            .then_some(node)
    }
}
