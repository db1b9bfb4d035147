//! Global variables, aliases and the headers of functions, and the names of all three.

use hashbrown::hash_map::Entry;
use smallvec::SmallVec;

use super::attribute::Owner;
use super::constant::is_constant_word;
use super::{Mention, Name, Parser};
use crate::arena::{List, Run};
use crate::diagnostic::table::{Raise, Redefined};
use crate::diagnostic::{Result, Span};
use crate::llvm::{
    Alias, Attachment, AttributeSet, CallingConvention, ConstId, ConstKind, Constant, Dialect, Function, FunctionId,
    Global, Header, Linkage, Type, TypeId, Visibility,
};

/// What may stand before any global.
#[derive(Default)]
struct Prefix {
    linkage: Option<Linkage>,
    visibility: Visibility,
    unnamed_address: bool,
}

impl Parser<'_> {
    /// The address that a name stands for, where the text gives it the type `ty`.
    pub(super) fn global_address(&mut self, name: Name, ty: TypeId, span: Span) -> Result<ConstId> {
        let constants = &mut self.module.constants.interned;
        let mention = *self.globals.entry(name).or_insert_with(|| {
            let id = constants.push_distinct(Constant { ty, kind: ConstKind::Function(FunctionId::new(0)) });
            Mention { id, undefined_at: Some(span) }
        });
        self.check_type(self.module[mention.id].ty, ty, span).map(|()| mention.id)
    }

    fn define_global(&mut self, name: Name, span: Span, ty: TypeId, space: u32, kind: ConstKind) -> Result<Header> {
        let address = Constant { ty: self.pointer_to(ty, space), kind };
        let constants = &mut self.module.constants.interned;
        let id = match self.globals.entry(name) {
            Entry::Vacant(free) => free.insert(Mention::defined(constants.push_distinct(address))).id,
            Entry::Occupied(mut found) => {
                let (id, Some(used_at)) = (found.get().id, found.get_mut().undefined_at.take()) else {
                    return Err(Redefined { name: self.spell('@', name) }.at(span));
                };
                self.check_type(address.ty, self.module[id].ty, used_at)?;
                self.module.constants.interned.replace(id, address);
                id
            }
        };
        Ok(Header { span, ..Header::new(name.symbol(), ty, id) })
    }

    /// Today's LLVM lets a module call an intrinsic that it does not declare.
    pub(super) fn declare_intrinsics(&mut self) -> Result<()> {
        for (name, signature) in std::mem::take(&mut self.intrinsics) {
            if let Some(span) = self.globals.get(&name).and_then(|mention| mention.undefined_at) {
                let kind = ConstKind::Function(self.module.functions.next_id());
                let header = self.define_global(name, span, signature, 0, kind)?;
                self.module.functions.push(Function::declaration(header, None));
            }
        }
        Ok(())
    }

    fn prefix(&mut self) -> Result<Prefix> {
        let mut prefix = Prefix::default();
        while self.scan.peek().is_ascii_lowercase() {
            let word = self.scan.peek_word();
            match word {
                "unnamed_addr" => prefix.unnamed_address = true,
                "dso_local" | "dso_preemptable" | "local_unnamed_addr" | "dllimport" | "dllexport" => {}
                "thread_local" | "externally_initialized" => {}
                _ => match (Linkage::from_name(word), Visibility::from_name(word)) {
                    (Some(linkage), _) => prefix.linkage = Some(linkage),
                    (_, Some(visibility)) => prefix.visibility = visibility,
                    _ => break,
                },
            }
            self.scan.advance(word.len());
            self.scan.skip_argument()?;
        }
        Ok(prefix)
    }

    pub(super) fn global(&mut self) -> Result<()> {
        let start = self.scan.here();
        let name = self.name()?;
        let span = self.scan.since(start);
        self.scan.expect(b'=')?;
        let prefix = self.prefix()?;
        let space = self.address_space()?;
        self.scan.eat_word("externally_initialized");
        let start = self.scan.here();
        let is_constant = match self.scan.word() {
            "global" => false,
            "constant" => true,
            "alias" => return self.alias(name, span, prefix),
            "ifunc" => return Err(self.unsupported(start)),
            _ => return Err(self.scan.expected_at(start, "`global` or `constant`")),
        };
        let ty = self.ty()?;
        let mut header = self.define_global(name, span, ty, space, ConstKind::Global(self.module.globals.next_id()))?;
        prefix.apply(&mut header);
        let is_declared = matches!(prefix.linkage, Some(Linkage::External | Linkage::ExternWeak));
        let initializer = if is_declared { None } else { Some(self.constant(ty)?) };
        self.properties(&mut header)?;
        while self.scan.peek() == b'"' || self.scan.peek() == b'#' {
            self.skip_variable_attribute()?;
        }
        self.module.globals.push(Global { header, is_constant, initializer });
        Ok(())
    }

    fn skip_variable_attribute(&mut self) -> Result<()> {
        if self.scan.eat(b'#') {
            return self.scan.unsigned::<u32>().map(drop);
        }
        self.scan.string()?;
        if self.scan.eat(b'=') { self.scan.string().map(drop) } else { Ok(()) }
    }

    /// LLVM 3.7 gives only the target; later releases put the aliased type before it.
    fn alias(&mut self, name: Name, span: Span, prefix: Prefix) -> Result<()> {
        let mut after = self.scan;
        let is_expression = matches!(after.word(), "bitcast" | "getelementptr" | "addrspacecast" | "inttoptr");
        let first = if is_expression { None } else { Some(self.ty()?) };
        let aliased = first.filter(|_| self.scan.eat(b','));
        let start = self.scan.here();
        let target = match first.filter(|_| aliased.is_none()) {
            Some(ty) => self.constant(ty)?,
            None => match self.scan.eat_with(|word| is_constant_word(word).then_some(word)) {
                Some(word) => self.expression(word, start)?,
                None => self.typed_constant()?,
            },
        };
        let pointer = self.module[target].ty;
        let Type::Pointer { pointee, space } = self.module[pointer] else {
            return Err(self.bad_part(pointer, "the target of an alias", self.scan.since(start)));
        };
        let ty = pointee.or(aliased).unwrap_or(TypeId::I8);
        let mut header = self.define_global(name, span, ty, space, ConstKind::Alias(self.module.aliases.next_id()))?;
        prefix.apply(&mut header);
        self.properties(&mut header)?;
        self.module.aliases.push(Alias { header, target });
        Ok(())
    }

    /// What follows a variable or an alias, each after a comma.
    fn properties(&mut self, header: &mut Header) -> Result<()> {
        let mut attachments = SmallVec::<[_; 2]>::new();
        while self.scan.eat(b',') {
            if self.scan.peek() == b'!' {
                self.suggests(Dialect::Modern)?;
                attachments.push(self.attachment()?);
            } else if !self.property(header)? {
                return Err(self.scan.expected("a property of the variable"));
            }
        }
        header.attachments = self.module.attachments.add(attachments);
        Ok(())
    }

    fn property(&mut self, header: &mut Header) -> Result<bool> {
        let before = self.scan;
        match self.scan.word() {
            "align" => header.align = self.alignment()?,
            "section" => header.section = self.string()?,
            "local_unnamed_addr" => {}
            "unnamed_addr" => header.unnamed_address = true,
            "partition" | "code_model" | "gc" => drop(self.scan.string()?),
            "comdat" | "prefalign" => self.scan.skip_argument()?,
            "prefix" | "prologue" | "personality" => drop(self.typed_constant()?),
            "no_sanitize_address" | "no_sanitize_hwaddress" | "sanitize_address_dyninit" | "sanitize_memtag" => {}
            _ => self.scan = before,
        }
        Ok(self.scan.here() != before.here())
    }

    /// The number after `align`.
    #[inline]
    pub(super) fn alignment(&mut self) -> Result<u32> {
        let start = self.scan.here();
        let align: u32 = self.scan.unsigned()?;
        if align.is_power_of_two() { Ok(align) } else { Err(self.out_of_range(start, "an alignment")) }
    }

    /// A shader is linked with nothing, so `$name = comdat any` means nothing to it.
    pub(super) fn comdat_definition(&mut self) -> Result<()> {
        self.name()?;
        self.scan.expect(b'=')?;
        self.scan.expect_word("comdat")?;
        self.scan.word();
        Ok(())
    }

    /// Conventions that have no number here are skipped as unknown attributes are.
    pub(super) fn calling_convention(&mut self) -> Result<u16> {
        if !matches!(self.scan.peek(), b'c' | b'f' | b's') {
            return Ok(0);
        }
        if self.scan.eat_word("cc") {
            return self.scan.unsigned();
        }
        let number = |word: &str| match CallingConvention::from_name(word) {
            Some(known) => Some(known as u16),
            None => word.strip_prefix("cc")?.parse().ok(),
        };
        Ok(self.scan.eat_with(number).unwrap_or(0))
    }

    pub(super) fn function(&mut self, has_body: bool) -> Result<()> {
        let id = self.module.functions.next_id();
        let leading = self.function_attachments()?;
        let prefix = self.prefix()?;
        let calling_convention = self.calling_convention()?;
        let result_attributes = self.result_attributes()?;
        let result = self.ty()?;
        let start = self.scan.here();
        if self.scan.peek() != b'@' {
            return Err(self.scan.expected("the function's name"));
        }
        let name = self.name()?;
        let span = self.scan.since(start);
        let first_param = self.module.params.next_id();
        let (ty, param_attributes) = self.parameters(result, has_body)?;
        let unnamed_address = !self.scan.eat_word("local_unnamed_addr") && self.scan.eat_word("unnamed_addr");
        let space = self.address_space()?;
        let mut header = self.define_global(name, span, ty, space, ConstKind::Function(id))?;
        Prefix { unnamed_address, ..prefix }.apply(&mut header);
        let function_attributes = self.function_attributes(Owner::Function(id))?;
        while matches!(self.scan.peek(), b'a'..=b'c' | b'e'..=b'z') && self.property(&mut header)? {}
        header.attachments = if has_body { self.function_attachments()? } else { leading };
        let attributes = self.module.attributes.intern(function_attributes, result_attributes, &param_attributes);
        let params = Run::new(first_param, self.module.params.next_id());
        let mut function = Function { calling_convention, params, ..Function::declaration(header, attributes) };
        if has_body {
            (function.blocks, function.insts) = self.body()?;
        }
        self.module.functions.push(function);
        Ok(())
    }

    fn function_attachments(&mut self) -> Result<List<Attachment>> {
        let mut attachments = SmallVec::<[_; 2]>::new();
        while self.scan.peek() == b'!' {
            attachments.push(self.attachment()?);
        }
        Ok(self.module.attachments.add(attachments))
    }

    fn parameters(&mut self, result: TypeId, has_body: bool) -> Result<(TypeId, SmallVec<[AttributeSet; 8]>)> {
        let mut types = SmallVec::<[TypeId; 8]>::new();
        let mut attributes = SmallVec::new();
        let mut variadic = false;
        self.scan.expect(b'(')?;
        self.list(b')', |parser| {
            variadic = parser.ellipsis()?;
            if variadic {
                return Ok(());
            }
            let ty = parser.ty()?;
            types.push(ty);
            attributes.push(parser.param_attributes()?);
            let start = parser.scan.here();
            let name = if parser.scan.peek() == b'%' { Some(parser.name()?) } else { None };
            if has_body { parser.define_param(name, ty, start) } else { Ok(()) }
        })?;
        let params = self.module.types.lists.intern(&types);
        Ok((self.module.types.intern(Type::Function { result, params, variadic }), attributes))
    }
}

impl Prefix {
    fn apply(&self, header: &mut Header) {
        header.linkage = self.linkage.unwrap_or_default();
        header.visibility = self.visibility;
        header.unnamed_address = self.unnamed_address;
    }
}
