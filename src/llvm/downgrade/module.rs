//! Downgrades a whole module: its globals first, so that everything else can name them.

use hashbrown::HashMap;

use super::intrinsics::{self, Intrinsic};
use super::{Importer, pointers};
use crate::arena::{Arena, List};
use crate::diagnostic::Result;
use crate::diagnostic::table::NoOlderForm;
use crate::llvm::debug::UNITS;
use crate::llvm::*;

/// The module in the dialect of LLVM 3.7. It must have passed `verify`.
pub(crate) fn downgrade(source: &Module) -> Result<Module> {
    if source.dialect == Dialect::Dxil {
        return Ok(source.clone());
    }
    let mut this = Downgrade {
        source,
        target: Module { dialect: Dialect::Dxil, ..Module::default() },
        importer: Importer::new(source),
        accesses: pointers::first_accesses(source),
        functions: Arena::default(),
        renamed: HashMap::new(),
    };
    this.target.triple = this.symbol(source.triple);
    this.target.data_layout = this.target.symbol(old_layout(&source.text(source.data_layout)));
    this.declare_globals()?;
    this.initializers()?;
    for (id, function) in source.functions.iter().filter(|(_, function)| !function.is_declaration()) {
        this.body(id).map_err(|error| error.or_at(function.header.span))?;
    }
    this.named_metadata()?;
    this.importer.finish(&mut this.target);
    Ok(this.target)
}

/// The data layout without what LLVM 3.7 refuses: newer items, and the width of a pointer's indices.
fn old_layout(layout: &str) -> String {
    let is_old = |item: &&str| match item.as_bytes() {
        [b'm', style @ ..] => matches!(style, b":e" | b":m" | b":o" | b":w" | b":x"),
        [b'e' | b'E'] => true,
        [b'p' | b'i' | b'v' | b'f' | b'a' | b'n' | b'S', b'0'..=b'9' | b':', ..] => true,
        _ => false,
    };
    let shortened = |item: &str| {
        item.split(':').take(if item.starts_with('p') { 4 } else { usize::MAX }).collect::<Vec<_>>().join(":")
    };
    layout.split('-').filter(is_old).map(shortened).collect::<Vec<_>>().join("-")
}

pub(super) struct Downgrade<'a> {
    pub source: &'a Module,
    pub target: Module,
    pub importer: Importer<'a>,
    /// See [`pointers::first_accesses`].
    pub accesses: HashMap<Value, TypeId>,
    /// What stands for each of the source's functions.
    pub functions: Arena<FunctionId, (Option<FunctionId>, Option<Intrinsic>)>,
    /// The intrinsics with a new name, which several may share.
    renamed: HashMap<Symbol, FunctionId>,
}

impl Downgrade<'_> {
    pub(super) fn ty(&mut self, ty: TypeId) -> Result<TypeId> {
        self.importer.ty(&mut self.target, ty)
    }

    pub(super) fn symbol(&mut self, symbol: Symbol) -> Symbol {
        self.importer.symbol(&mut self.target, symbol)
    }

    /// The source's type `pointer`, pointing to the source's type `pointee` if there is one.
    pub(super) fn pointer_type(&mut self, pointer: TypeId, pointee: Option<TypeId>) -> Result<TypeId> {
        let Some(pointee) = pointee else { return self.ty(pointer) };
        let pointee = self.ty(pointee)?;
        Ok(self.importer.pointer_to(&mut self.target, pointer, pointee))
    }

    /// A function's type, with each parameter pointing to what `pointee` says for its position.
    pub(super) fn signature(&mut self, ty: TypeId, pointee: impl Fn(&Self, usize) -> Option<TypeId>) -> Result<TypeId> {
        let source = self.source;
        let Type::Function { result, params, variadic } = source[ty] else { return self.ty(ty) };
        let mut types = Vec::with_capacity(params.len());
        for (position, &param) in source[params].iter().enumerate() {
            let is_pointer = matches!(source[source.types.scalar(param)], Type::Pointer { .. });
            types.push(self.pointer_type(param, pointee(self, position).filter(|_| is_pointer))?);
        }
        let result = self.ty(result)?;
        let params = self.target.types.lists.intern(&types);
        Ok(self.target.types.intern(Type::Function { result, params, variadic }))
    }

    /// A global's header, with the target's type `ty`. LLVM 3.7 has no attachments on variables and declarations.
    fn header(&mut self, original: &Header, ty: TypeId, kind: ConstKind) -> Header {
        let pointer = self.importer.pointer_to(&mut self.target, self.source[original.address].ty, ty);
        let address = self.target.constants.intern(pointer, kind);
        self.importer.map_global(original, address);
        let name = self.symbol(original.name);
        let section = self.symbol(original.section);
        Header { name, ty, address, section, attachments: List::EMPTY, ..*original }
    }

    fn declare_globals(&mut self) -> Result<()> {
        let source = self.source;
        for (id, global) in source.globals.iter() {
            let ty = self.ty(global.header.ty).map_err(|error| error.or_at(global.header.span))?;
            let header = self.header(&global.header, ty, ConstKind::Global(id));
            self.target.globals.push(Global { header, initializer: None, ..*global });
        }
        for function in source.functions.items() {
            let intrinsic = Intrinsic::of(source, function);
            let declared = match intrinsic {
                Some(intrinsic) => self.declare_intrinsic(function, intrinsic),
                None => self.declare_function(function).map(Some),
            };
            self.functions.push((declared.map_err(|error| error.or_at(function.header.span))?, intrinsic));
        }
        for (id, alias) in source.aliases.iter() {
            let ty = self.ty(alias.header.ty).map_err(|error| error.or_at(alias.header.span))?;
            let header = self.header(&alias.header, ty, ConstKind::Alias(id));
            self.target.aliases.push(Alias { header, target: header.address });
        }
        Ok(())
    }

    fn declare_function(&mut self, function: &Function) -> Result<FunctionId> {
        if !matches!(self.source[self.source[function.header.address].ty], Type::Pointer { space: 0, .. }) {
            return Err(NoOlderForm { what: "a function in an address space".to_owned() }.into());
        }
        let ty = self.signature(function.header.ty, |this, position| {
            let accessed = || this.accesses.get(&Value::Param(function.params.get(position)?)).copied();
            pointers::stated_pointee(this.source, function.attributes, position).or_else(accessed)
        })?;
        let header = self.header(&function.header, ty, ConstKind::Function(self.target.functions.next_id()));
        let declaration =
            Function::declaration(header, self.importer.attributes(&mut self.target, function.attributes));
        Ok(self.target.functions.push(Function { calling_convention: function.calling_convention, ..declaration }))
    }

    fn declare_intrinsic(&mut self, function: &Function, intrinsic: Intrinsic) -> Result<Option<FunctionId>> {
        if matches!(intrinsic, Intrinsic::Dropped | Intrinsic::Debug { .. }) {
            return Ok(None);
        }
        let ty = self.ty(function.header.ty)?;
        let target = &mut self.target;
        let Type::Function { params, .. } = target[ty] else { return Ok(None) };
        let Some((name, params)) = intrinsic.declaration(target, &target[params]) else { return Ok(None) };
        let name = target.symbol(name);
        let ty = target.types.function(TypeId::VOID, &params);
        Ok(Some(*self.renamed.entry(name).or_insert_with(|| {
            let attributes = intrinsics::attributes(target, &params);
            target.add_function(name, ty, attributes)
        })))
    }

    fn initializers(&mut self) -> Result<()> {
        let Self { source, target, importer, .. } = self;
        for (id, global) in source.globals.iter() {
            let ty = target[id].header.ty;
            target.globals[id].initializer =
                global.initializer.map(|value| importer.constant_as(target, value, ty)).transpose()?;
        }
        for (id, alias) in source.aliases.iter() {
            let ty = target[target[id].header.address].ty;
            target.aliases[id].target = importer.constant_as(target, alias.target, ty)?;
        }
        Ok(())
    }

    fn named_metadata(&mut self) -> Result<()> {
        let Self { source, target, importer, .. } = self;
        for named in &source.metadata.named {
            if source[named.name] == *MODULE_FLAGS.as_bytes() {
                importer.module_flags(target, &[])?;
                continue;
            }
            let operands = named
                .operands
                .iter()
                .filter_map(|&node| importer.node(target, node).transpose())
                .collect::<Result<_>>()?;
            // The importer lists the units when it finishes.
            if source[named.name] != *UNITS.as_bytes() {
                let name = importer.symbol(target, named.name);
                target.metadata.named.push(NamedMetadata { name, operands });
            }
        }
        Ok(())
    }

    /// All but `!dbg`: in LLVM 3.7 the subprogram names its function instead.
    pub(super) fn attachments(&mut self, attachments: List<Attachment>) -> Result<List<Attachment>> {
        let source = self.source;
        let mut kept = Vec::new();
        for attachment in &source[attachments] {
            let node = self.importer.node(&mut self.target, attachment.node)?;
            let node = node.filter(|_| source[attachment.kind] != *b"dbg");
            kept.extend(node.map(|node| Attachment { kind: self.symbol(attachment.kind), node }));
        }
        Ok(self.target.attachments.add(kept))
    }
}
