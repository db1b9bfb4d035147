//! The body of a function: its blocks, and the names of its values.

use hashbrown::HashMap;

use super::{Name, Parser};
use crate::arena::Run;
use crate::diagnostic::table::{Misnumbered, Raise, Redefined, Undefined};
use crate::diagnostic::{Result, Span};
use crate::llvm::{Block, BlockId, InstId, Metadata, MetadataId, Param, ParamId, Symbol, TypeId, Value};

/// Ids from here on are placeholders: they count the uses in [`Locals::early_uses`]. No file holds this many items.
const EARLY: usize = 1 << 30;

#[derive(Clone, Copy)]
enum Local {
    Inst(InstId),
    Param(ParamId),
    Block(BlockId),
}

#[derive(Clone, Copy)]
struct Definition {
    local: Local,
    ty: TypeId,
}

#[derive(Clone, Copy)]
struct EarlyUse {
    name: Name,
    ty: TypeId,
    span: Span,
}

#[derive(Default)]
pub(super) struct Locals {
    /// In rising order. Unless the text skips numbers, each stands at its own.
    numbered: Vec<(u32, Definition)>,
    named: HashMap<Symbol, Definition>,
    early_uses: Vec<EarlyUse>,
    /// The instructions that hold placeholders.
    waiting: Vec<InstId>,
    /// The metadata that wraps a placeholder.
    waiting_nodes: Vec<MetadataId>,
}

impl Locals {
    pub(super) fn with_capacity(values: usize) -> Self {
        Self { numbered: Vec::with_capacity(values), ..Self::default() }
    }

    #[inline(always)]
    fn find(&self, name: Name) -> Option<Definition> {
        if let Name::Number(number) = name
            && let Some(&(found, definition)) = self.numbered.get(number as usize)
            && found == number
        {
            return Some(definition);
        }
        self.search(name)
    }

    #[inline(never)]
    fn search(&self, name: Name) -> Option<Definition> {
        match name {
            Name::Number(number) if u64::from(number) >= self.next_number() => None,
            Name::Number(number) => {
                self.numbered.binary_search_by_key(&number, |entry| entry.0).ok().map(|at| self.numbered[at].1)
            }
            Name::Text(symbol) => self.named.get(&symbol).copied(),
        }
    }

    #[inline]
    fn next_number(&self) -> u64 {
        self.numbered.last().map_or(0, |&(last, _)| u64::from(last) + 1)
    }

    fn clear(&mut self) {
        self.numbered.clear();
        self.early_uses.clear();
        self.waiting.clear();
        self.waiting_nodes.clear();
        // Clearing takes time in proportion to the capacity, which one large function must not make others pay.
        let used = self.named.len();
        self.named.clear();
        self.named.shrink_to(4 * used + 64);
    }
}

impl Parser<'_> {
    #[inline(always)]
    fn define(&mut self, name: Option<Name>, definition: Definition, start: usize) -> Result<()> {
        let next = self.locals.next_number();
        let number = match name {
            Some(name @ Name::Text(symbol)) => {
                return match self.locals.named.insert(symbol, definition) {
                    Some(_) => Err(Redefined { name: self.spell('%', name) }.at(self.scan.since(start))),
                    None => Ok(()),
                };
            }
            Some(Name::Number(number)) => number,
            None => next as u32,
        };
        if u64::from(number) < next {
            return Err(Misnumbered { number, next }.at(self.scan.since(start)));
        }
        self.locals.numbered.push((number, definition));
        Ok(())
    }

    pub(super) fn define_param(&mut self, name: Option<Name>, ty: TypeId, start: usize) -> Result<()> {
        let param = self.module.params.push(Param { name: name.map(Name::symbol).unwrap_or_default(), ty });
        self.define(name, Definition { local: Local::Param(param), ty }, start)
    }

    /// A value of the type that the text has given it.
    #[inline(never)]
    pub(super) fn value(&mut self, ty: TypeId) -> Result<Value> {
        if self.scan.peek() != b'%' {
            return self.constant(ty).map(Value::Const);
        }
        let start = self.scan.here();
        match self.scan.eat_number(1) {
            Some(number) => self.local_value(Name::Number(number), ty, self.scan.since(start)),
            None => self.name().and_then(|name| self.local_value(name, ty, self.scan.since(start))),
        }
    }

    #[inline(always)]
    pub(super) fn local_value(&mut self, name: Name, ty: TypeId, span: Span) -> Result<Value> {
        match self.locals.find(name) {
            Some(Definition { local: Local::Inst(inst), ty: found }) if found == ty => Ok(Value::Inst(inst)),
            Some(Definition { local: Local::Param(param), ty: found }) if found == ty => Ok(Value::Param(param)),
            _ if ty == TypeId::LABEL => Err(self.bad_part(ty, "the type of an operand", span)),
            _ => Ok(Value::Inst(InstId::new(self.early_use(EarlyUse { name, ty, span })))),
        }
    }

    #[inline]
    pub(super) fn typed_value(&mut self) -> Result<(TypeId, Value)> {
        let ty = self.ty()?;
        Ok((ty, self.value(ty)?))
    }

    /// `%name`.
    pub(super) fn block_name(&mut self) -> Result<BlockId> {
        let start = self.scan.here();
        if self.scan.peek() != b'%' {
            return Err(self.scan.expected("the name of a block"));
        }
        let name = self.name()?;
        Ok(match self.locals.find(name) {
            Some(Definition { local: Local::Block(block), .. }) => block,
            _ => BlockId::new(self.early_use(EarlyUse { name, ty: TypeId::LABEL, span: self.scan.since(start) })),
        })
    }

    /// Leaves a use to the end of the function, which also reports it if its type is wrong.
    #[inline(never)]
    fn early_use(&mut self, early: EarlyUse) -> usize {
        self.locals.early_uses.push(early);
        EARLY + self.locals.early_uses.len() - 1
    }

    pub(super) fn wrap_value(&mut self, value: Value) -> MetadataId {
        if !matches!(value, Value::Inst(inst) if inst.index() >= EARLY) {
            return self.module.metadata.add(Metadata::Value(value));
        }
        let node = self.module.metadata.nodes.push_distinct(Metadata::Value(value));
        self.locals.waiting_nodes.push(node);
        node
    }

    pub(super) fn body(&mut self) -> Result<(Run<BlockId>, Run<InstId>)> {
        let first_block = self.module.blocks.next_id();
        let first_inst = self.module.insts.next_id();
        self.scan.expect(b'{')?;
        loop {
            self.block()?;
            while self.scan.eat_word("uselistorder") {
                self.scan.skip_through(b'{', b'}')?;
            }
            if self.scan.eat(b'}') {
                break;
            }
        }
        self.resolve_early_uses()?;
        self.locals.clear();
        Ok((Run::new(first_block, self.module.blocks.next_id()), Run::new(first_inst, self.module.insts.next_id())))
    }

    fn block(&mut self) -> Result<()> {
        let start = self.scan.here();
        let name = self.scan.label(&mut self.module.symbols)?;
        self.define(name, Definition { local: Local::Block(self.module.blocks.next_id()), ty: TypeId::LABEL }, start)?;
        let first = self.module.insts.next_id();
        loop {
            let start = self.scan.here();
            if self.statement().map_err(|error| error.or_at(self.scan.since(start)))? {
                break;
            }
        }
        let insts = Run::new(first, self.module.insts.next_id());
        self.module.blocks.push(Block { name: name.map(Name::symbol).unwrap_or_default(), insts });
        Ok(())
    }

    /// Reads an instruction or a debug record, and says whether it ends the block.
    #[inline]
    fn statement(&mut self) -> Result<bool> {
        let start = self.scan.here();
        let early_uses = self.locals.early_uses.len();
        let name = if self.scan.peek() == b'%' { Some(self.name()?) } else { None };
        let mut inst = if name.is_none() && self.scan.peek() == b'#' {
            let Some(call) = self.debug_record()? else { return Ok(false) };
            call
        } else {
            if name.is_some() {
                self.scan.expect(b'=')?;
            }
            self.instruction()?
        };
        inst.span = self.scan.since(start);
        if self.scan.peek() == b',' {
            self.instruction_attachments(&mut inst)?;
        }
        let id = self.module.insts.next_id();
        if inst.ty != TypeId::VOID {
            inst.name = name.map(Name::symbol).unwrap_or_default();
            self.define(name, Definition { local: Local::Inst(id), ty: inst.ty }, start)?;
        } else if name.is_some() {
            return Err(self.bad_part(inst.ty, "the type of a named value", inst.span));
        }
        if self.locals.early_uses.len() > early_uses {
            self.locals.waiting.push(id);
        }
        self.module.insts.push(inst);
        Ok(inst.kind.is_terminator())
    }

    fn resolve_early_uses(&mut self) -> Result<()> {
        let mut found = Vec::with_capacity(self.locals.early_uses.len());
        for &EarlyUse { name, ty, span } in &self.locals.early_uses {
            let definition =
                self.locals.find(name).ok_or_else(|| Undefined { name: self.spell('%', name) }.at(span))?;
            self.check_type(definition.ty, ty, span)?;
            found.push(definition.local);
        }
        let early = |index: usize| found.get(index.wrapping_sub(EARLY)).copied();
        let patch_value = |value: &mut Value| {
            let Value::Inst(inst) = *value else { return };
            match early(inst.index()) {
                Some(Local::Inst(inst)) => *value = Value::Inst(inst),
                Some(Local::Param(param)) => *value = Value::Param(param),
                _ => {}
            }
        };
        let patch_block = |block: &mut BlockId| {
            if let Some(Local::Block(found)) = early(block.index()) {
                *block = found;
            }
        };
        for &inst in &self.locals.waiting {
            self.module.patch_operands(inst, patch_value, patch_block);
        }
        for &node in &self.locals.waiting_nodes {
            if let Some(mut value) = self.module.as_value(node) {
                patch_value(&mut value);
                self.module.metadata.nodes.replace(node, Metadata::Value(value));
            }
        }
        Ok(())
    }
}
