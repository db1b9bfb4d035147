//! The records of variables, functions and aliases, and their names.

use hashbrown::HashSet;

use super::super::records::{block, symbol};
use super::fields::{address_space, alignment, decode};
use super::types::is_storable;
use super::{Fields, Reader, Typed, find};
use crate::diagnostic::Result;
use crate::diagnostic::table::{BadReference, BitcodeLacks, NameTwice};
use crate::llvm::*;

/// What the records of globals leave for later.
#[derive(Default)]
pub(super) struct Pending {
    sections: Vec<Symbol>,
    /// The address of each variable or alias, and the number of its initializer or target.
    values: Vec<(ConstId, u64)>,
    /// The functions whose blocks are still to come, in their order.
    pub definitions: std::collections::VecDeque<FunctionId>,
    /// The address space of an `alloca` that names none.
    pub stack_space: u32,
}

/// Codes that LLVM has retired stand for their successors.
fn linkage(code: u64) -> Linkage {
    match code {
        1 => Linkage::Weak,
        4 => Linkage::LinkOnce,
        10 => Linkage::WeakOdr,
        11 => Linkage::LinkOnceOdr,
        13 | 14 => Linkage::Private,
        _ => Linkage::from_code(code).unwrap_or_default(),
    }
}

fn qualify(header: &mut Header, linkage_code: u64, visibility: u64, unnamed_address: u64) {
    header.linkage = linkage(linkage_code);
    if !matches!(header.linkage, Linkage::Internal | Linkage::Private) {
        header.visibility = Visibility::from_code(visibility).unwrap_or_default();
    }
    header.unnamed_address = unnamed_address == 1;
}

impl Reader<'_> {
    pub(super) fn data_layout(&mut self, fields: Fields) {
        self.module.data_layout = self.symbol(fields.0);
        let space = |item: &[u8]| str::from_utf8(item.strip_prefix(b"A")?).ok()?.parse().ok();
        let found = self.text.split(|&byte| byte == b'-').find_map(space);
        self.globals.stack_space = found.filter(|_| self.is_modern()).unwrap_or(0);
    }

    pub(super) fn section(&mut self, fields: Fields) {
        let name = self.symbol(fields.0);
        self.globals.sections.push(name);
    }

    /// Today a record opens with its name's place in the table of strings.
    fn name(&mut self, fields: &mut Fields) -> Result<Symbol> {
        if !self.is_modern() {
            return Ok(Symbol::EMPTY);
        }
        let [start, len] = fields.take()?;
        let name = || self.strings.get(usize::try_from(start).ok()?..)?.get(..usize::try_from(len).ok()?);
        let name = name().ok_or(BadReference { what: "name at", number: start })?;
        self.spend(len)?;
        Ok(self.module.symbol(name))
    }

    /// Gives a global the next number.
    fn header(&mut self, name: Symbol, ty: TypeId, space: u32, kind: ConstKind) -> Header {
        let pointer = self.pointer_to(ty, space);
        let address = self.module.constants.intern(pointer, kind);
        self.values.push(Typed { value: address.into(), ty: pointer });
        Header::new(name, ty, address)
    }

    pub(super) fn pointer_to(&mut self, pointee: TypeId, space: u32) -> TypeId {
        self.module.types.intern(Type::Pointer { pointee: (!self.is_modern()).then_some(pointee), space })
    }

    /// What a typed pointer points to, and its address space.
    pub(super) fn pointee(&self, pointer: TypeId) -> Result<(TypeId, u32)> {
        match self.module[pointer] {
            Type::Pointer { pointee: Some(pointee), space } => Ok((pointee, space)),
            _ => Err(self.misplaced(pointer)),
        }
    }

    fn place(&self, header: &mut Header, align: u64, section: u64) -> Result<()> {
        header.align = alignment(align)?;
        if section > 0 {
            header.section = find(&self.globals.sections, section - 1, "section")?;
        }
        Ok(())
    }

    pub(super) fn variable(&mut self, mut fields: Fields) -> Result<()> {
        let name = self.name(&mut fields)?;
        let [ty, form, initializer, linkage, align, section] = fields.take()?;
        let [visibility, _, unnamed_address] = std::array::from_fn(|_| fields.optional());
        let ty = self.ty(ty)?;
        let (ty, space) = if form & 2 != 0 { (ty, address_space(form >> 2)?) } else { self.pointee(ty)? };
        if !is_storable(self.module[ty]) {
            return Err(self.misplaced(ty));
        }
        let mut header = self.header(name, ty, space, ConstKind::Global(self.module.globals.next_id()));
        qualify(&mut header, linkage, visibility, unnamed_address);
        self.place(&mut header, align, section)?;
        self.globals.values.extend(initializer.checked_sub(1).map(|number| (header.address, number)));
        self.module.globals.push(Global { header, is_constant: form & 1 != 0, initializer: None });
        Ok(())
    }

    pub(super) fn function_header(&mut self, mut fields: Fields) -> Result<()> {
        let name = self.name(&mut fields)?;
        let [ty, convention, declared, linkage, attributes, align, section, visibility] = fields.take()?;
        let [_, unnamed_address, .., space] = std::array::from_fn::<_, 9, _>(|_| fields.optional());
        let ty = self.ty(ty)?;
        let ty = if let Type::Pointer { pointee: Some(pointee), .. } = self.module[ty] { pointee } else { ty };
        if !matches!(self.module[ty], Type::Function { .. }) {
            return Err(self.misplaced(ty));
        }
        let id = self.module.functions.next_id();
        let space = if self.is_modern() { address_space(space)? } else { 0 };
        let mut header = self.header(name, ty, space, ConstKind::Function(id));
        qualify(&mut header, linkage, visibility, unnamed_address);
        self.place(&mut header, align, section)?;
        let calling_convention = decode("calling convention", convention, |code| (code < 1024).then_some(code as u16))?;
        self.module
            .functions
            .push(Function { calling_convention, ..Function::declaration(header, self.attributes(attributes)) });
        self.globals.definitions.extend((declared == 0).then_some(id));
        Ok(())
    }

    pub(super) fn alias(&mut self, mut fields: Fields) -> Result<()> {
        let name = self.name(&mut fields)?;
        let ty = self.ty(fields.next()?)?;
        let (ty, space) = if self.is_modern() { (ty, address_space(fields.next()?)?) } else { self.pointee(ty)? };
        let [target, linkage] = fields.take()?;
        let [visibility, _, _, unnamed_address] = std::array::from_fn(|_| fields.optional());
        let mut header = self.header(name, ty, space, ConstKind::Alias(self.module.aliases.next_id()));
        qualify(&mut header, linkage, visibility, unnamed_address);
        self.globals.values.push((header.address, target));
        self.module.aliases.push(Alias { header, target: header.address });
        Ok(())
    }

    /// The global that a number names, if it names one.
    pub(super) fn header_mut(&mut self, number: u64) -> Result<Option<&mut Header>> {
        let Value::Const(constant) = find(&self.values, number, "value")?.value else { return Ok(None) };
        Ok(match self.module[constant].kind {
            ConstKind::Global(id) => Some(&mut self.module.globals[id].header),
            ConstKind::Function(id) => Some(&mut self.module.functions[id].header),
            ConstKind::Alias(id) => Some(&mut self.module.aliases[id].header),
            _ => None,
        })
    }

    pub(super) fn global_names(&mut self) -> Result<()> {
        self.records(block::SYMBOLS, |this, code, mut fields| {
            if code == symbol::VALUE {
                let number = fields.next()?;
                let name = this.symbol(fields.0);
                this.header_mut(number)?.into_iter().for_each(|header| header.name = name);
            }
            Ok(())
        })
    }

    pub(super) fn finish_globals(&mut self) -> Result<()> {
        if !self.globals.definitions.is_empty() {
            return Err(BitcodeLacks { what: "the body of a function" }.into());
        }
        for (address, number) in std::mem::take(&mut self.globals.values) {
            match self.module[address] {
                Constant { kind: ConstKind::Global(id), .. } => {
                    self.module.globals[id].initializer = Some(self.constant(number, self.module[id].header.ty)?);
                }
                Constant { kind: ConstKind::Alias(id), ty } => {
                    self.module.aliases[id].target = self.constant(number, ty)?
                }
                _ => {}
            }
        }
        let mut names = HashSet::with_capacity(self.module.globals.len() + self.module.functions.len());
        match self.module.headers().find(|header| !header.name.is_empty() && !names.insert(header.name)) {
            Some(header) => Err(NameTwice { name: excerpt(&self.module[header.name]) }.into()),
            None => Ok(()),
        }
    }
}
