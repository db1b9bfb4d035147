//! A function's block: its values, locations, debug records, names and attachments.
//!
//! An operand that is defined later stands as a marked instruction id until the function ends.

use super::super::records::{block, function, metadata, symbol};
use super::super::stream::{Entry, RecordBuffer};
use super::{Fields, Reader, Typed, find};
use crate::arena::Run;
use crate::diagnostic::Result;
use crate::diagnostic::table::{BadBlocks, BadReference, BitcodeLacks};
use crate::llvm::*;

/// Ids from here on stand for later values, by their position in [`Body::later`].
const LATER: usize = 1 << 31;

#[derive(Default)]
pub(super) struct Body {
    pub function: Option<FunctionId>,
    /// How many blocks the function says it has.
    declared_blocks: u64,
    /// The instructions that have a record, which the calls for debug records have not.
    insts: Vec<InstId>,
    /// The number and the expected type of each use of a later value.
    later: Vec<(u64, TypeId)>,
    /// The positions in `insts` of the instructions that may have such a use, each once.
    early_users: Vec<usize>,
    /// The nodes that wrap the function's own values.
    pub local_nodes: Vec<MetadataId>,
    location: Option<MetadataId>,
    /// The token that a bundle has given the call that follows it, and that call's position in `insts`.
    token: Option<(InstId, usize)>,
    block_names: Vec<(u64, Symbol)>,
}

impl Body {
    pub(super) fn with_capacity(insts: usize) -> Self {
        Self { insts: Vec::with_capacity(insts), ..Self::default() }
    }

    /// The token of the call being read.
    #[inline]
    pub(super) fn token(&self) -> Option<InstId> {
        self.token.filter(|&(_, position)| position == self.insts.len()).map(|(token, _)| token)
    }
}

impl Reader<'_> {
    #[inline(never)]
    pub(super) fn function(&mut self) -> Result<()> {
        let id =
            self.globals.definitions.pop_front().ok_or(BitcodeLacks { what: "the function that a body belongs to" })?;
        let module_values = self.values.len();
        let module_nodes = self.metadata.nodes.len();
        self.body = Body { function: Some(id), insts: std::mem::take(&mut self.body.insts), ..Body::default() };
        self.body.insts.clear();
        self.params(id)?;
        let first = self.module.insts.next_id();
        self.stream.enter(block::FUNCTION)?;
        // A loop of its own, since most of all time goes into these records.
        let mut buffer = RecordBuffer::default();
        loop {
            match self.stream.next(&mut buffer)? {
                (Entry::Record(code), fields) => self.function_record(code, Fields(fields))?,
                (Entry::Block(block), _) => self.block_in_function(id, block)?,
                (Entry::End, _) => break,
            }
        }
        let insts = Run::new(first, self.module.insts.next_id());
        self.module.functions[id].insts = insts;
        self.module.functions[id].blocks = self.blocks(insts)?;
        self.fill_in_later_values()?;
        self.values.truncate(module_values);
        self.metadata.nodes.truncate(module_nodes);
        self.body.function = None;
        Ok(())
    }

    #[inline(never)]
    fn block_in_function(&mut self, function: FunctionId, block: u32) -> Result<()> {
        match block {
            block::CONSTANTS => self.constants(),
            block::METADATA => self.metadata_block(block),
            block::SYMBOLS => self.records(block, Self::local_name),
            block::ATTACHMENTS => {
                self.records(
                    block,
                    |this, code, fields| {
                        if code == metadata::ATTACHMENT { this.attach(function, fields) } else { Ok(()) }
                    },
                )
            }
            _ => self.stream.skip(),
        }
    }

    fn params(&mut self, id: FunctionId) -> Result<()> {
        let Type::Function { params, .. } = self.module[self.module[id].header.ty] else { return Ok(()) };
        self.spend(params.len() as u64)?;
        let first = self.module.params.next_id();
        for &ty in &self.module.types.lists[params] {
            let param = self.module.params.push(Param { name: Symbol::EMPTY, ty });
            self.values.push(Typed { value: Value::Param(param), ty });
        }
        self.module.functions[id].params = Run::new(first, self.module.params.next_id());
        Ok(())
    }

    #[inline(always)]
    fn function_record(&mut self, code: u32, mut fields: Fields) -> Result<()> {
        match code {
            function::BLOCKS if self.body.declared_blocks == 0 => {
                self.body.declared_blocks = fields.next()?;
                if self.body.declared_blocks > self.stream.remaining_bits() {
                    return Err(BadBlocks {}.into());
                }
            }
            function::LOCATION | function::SAME_LOCATION => {
                if code == function::LOCATION {
                    self.body.location = self.location(fields)?;
                }
                let last = self.last_inst()?;
                self.module.insts[last].location = self.body.location;
            }
            function::BUNDLE if self.is_modern() => self.bundle(fields)?,
            function::DEBUG_VALUE..=function::DEBUG_DECLARE_VALUE if self.is_modern() => {
                self.debug_record(code, fields)?
            }
            _ => {
                let inst = self.instruction(code, fields)?;
                self.limits.check_instructions(self.module.insts.len() as u64)?;
                let id = self.module.insts.push(inst);
                self.body.insts.push(id);
                if inst.ty != TypeId::VOID {
                    self.values.push(Typed { value: Value::Inst(id), ty: inst.ty });
                }
            }
        }
        Ok(())
    }

    fn last_inst(&self) -> Result<InstId> {
        Ok(*self.body.insts.last().ok_or(BitcodeLacks { what: "the instruction that debug info belongs to" })?)
    }

    fn location(&mut self, mut fields: Fields) -> Result<Option<MetadataId>> {
        let [line, column, scope, inlined_at] = fields.take()?;
        let node = |number: u64| {
            number.checked_sub(1).map(|number| self.proper_node(number).map(FieldValue::Node)).transpose()
        };
        let (Some(scope), inlined_at) = (node(scope)?, node(inlined_at)?) else { return Ok(None) };
        let fields =
            [(Field::Line, FieldValue::Int(line)), (Field::Column, FieldValue::Int(column)), (Field::Scope, scope)];
        let fields = fields.into_iter().chain(inlined_at.map(|node| (Field::InlinedAt, node)));
        Ok(Some(self.module.md_debug(false, DebugKind::Location, fields)))
    }

    fn bundle(&mut self, mut fields: Fields) -> Result<()> {
        if Some(fields.next()?) == self.convergence_tag
            && let Value::Inst(token) = self.typed(&mut fields)?.value
        {
            self.body.token = Some((token, self.body.insts.len()));
        }
        Ok(())
    }

    /// A debug record follows the instruction that it stands before, so its call takes that one's place.
    fn debug_record(&mut self, code: u32, mut fields: Fields) -> Result<()> {
        let place = self.last_inst()?;
        if code == function::DEBUG_LABEL {
            return Ok(());
        }
        self.limits.check_instructions(self.module.insts.len() as u64)?;
        let moved = self.module.insts.push(self.module[place]);
        self.body.insts.pop();
        self.body.insts.push(moved);
        if let Some(last) = self.values.last_mut().filter(|last| last.value == Value::Inst(place)) {
            last.value = Value::Inst(moved);
        }
        let [location, variable, expression] = fields.take()?;
        let value = if code == function::DEBUG_SIMPLE_VALUE {
            let value = self.typed(&mut fields)?.value;
            let node = self.module.metadata.nodes.push_distinct(Metadata::Value(value));
            self.body.local_nodes.push(node);
            node
        } else {
            self.defined_node(fields.next()?, |_| true)?
        };
        let arguments = [value, self.proper_node(variable)?, self.proper_node(expression)?];
        let location = self.proper_node(location)?;
        let Header { address, ty: signature, .. } = self.debug_function(code == function::DEBUG_DECLARE);
        let callee = address.into();
        let arguments = self.module.values.add(arguments.map(Value::Metadata));
        let call = Call { callee, signature, arguments, attributes: None, calling_convention: 0, convergence: None };
        self.module.insts[place] = Inst { location: Some(location), ..Inst::new(InstKind::Call(call), TypeId::VOID) };
        Ok(())
    }

    fn debug_function(&mut self, declares: bool) -> Header {
        let module = &mut self.module;
        let id = *self.debug_functions[usize::from(declares)].get_or_insert_with(|| {
            let name = module.symbol(if declares { "llvm.dbg.declare" } else { "llvm.dbg.value" });
            let ty = module.types.function(TypeId::VOID, &[TypeId::METADATA; 3]);
            let declared =
                module.functions.iter().find(|(_, found)| (found.header.name, found.header.ty) == (name, ty));
            declared.map(|(id, _)| id).unwrap_or_else(|| module.add_function(name, ty, None))
        });
        module[id].header
    }

    fn local_name(&mut self, code: u32, mut fields: Fields) -> Result<()> {
        let number = fields.next()?;
        let name = self.symbol(fields.0);
        match code {
            symbol::BLOCK => self.body.block_names.push((number, name)),
            symbol::VALUE => match find(&self.values, number, "value")?.value {
                Value::Inst(inst) => self.module.insts[inst].name = name,
                Value::Param(param) => self.module.params[param].name = name,
                Value::Const(_) | Value::Metadata(_) => {}
            },
            _ => {}
        }
        Ok(())
    }

    /// Pairs alone are the function's. Otherwise the number of an instruction comes first.
    fn attach(&mut self, function: FunctionId, mut fields: Fields) -> Result<()> {
        if fields.0.len().is_multiple_of(2) {
            self.module.functions[function].header.attachments = self.attachments(fields)?;
        } else {
            let inst = find(&self.body.insts, fields.next()?, "instruction")?;
            self.module.insts[inst].attachments = self.attachments(fields)?;
        }
        Ok(())
    }

    /// Cuts the instructions into blocks, at their terminators.
    fn blocks(&mut self, insts: Run<InstId>) -> Result<Run<BlockId>> {
        let first = self.module.blocks.next_id();
        let mut start = insts.get(0).ok_or(BadBlocks {})?;
        for last in insts.iter().filter(|&inst| self.module.insts[inst].kind.is_terminator()) {
            let end = InstId::new(last.index() + 1);
            self.module.blocks.push(Block { name: Symbol::EMPTY, insts: Run::new(start, end) });
            start = end;
        }
        let blocks = Run::new(first, self.module.blocks.next_id());
        if blocks.len() as u64 != self.body.declared_blocks || start != self.module.insts.next_id() {
            return Err(BadBlocks {}.into());
        }
        for &(number, name) in &self.body.block_names {
            let block = usize::try_from(number).ok().and_then(|position| blocks.get(position));
            self.module.blocks[block.ok_or(BadReference { what: "block", number })?].name = name;
        }
        Ok(blocks)
    }

    fn fill_in_later_values(&mut self) -> Result<()> {
        if self.body.later.is_empty() {
            return Ok(());
        }
        let mut found = Vec::with_capacity(self.body.later.len());
        for &(number, expected) in &self.body.later {
            let Typed { value, ty } = find(&self.values, number, "value")?;
            self.expect_type(ty, expected)?;
            found.push(value);
        }
        let filled = |value| match value {
            Value::Inst(inst) if inst.index() >= LATER => found[inst.index() - LATER],
            _ => value,
        };
        for &position in &self.body.early_users {
            let Some(&inst) = self.body.insts.get(position) else { continue };
            self.module.patch_operands(inst, |value| *value = filled(*value), |_| {});
        }
        for &node in &self.body.local_nodes {
            if let Some(value) = self.module.as_value(node) {
                self.module.metadata.nodes.replace(node, Metadata::Value(filled(value)));
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn block(&self, number: u64) -> Result<BlockId> {
        if number >= self.body.declared_blocks {
            return Err(BadReference { what: "block", number }.into());
        }
        Ok(BlockId::new(self.module.blocks.len() + number as usize))
    }

    /// The value with this number, which must have the type.
    #[inline(always)]
    pub(super) fn value(&mut self, number: u64, ty: TypeId) -> Result<Value> {
        match usize::try_from(number).ok().and_then(|index| self.values.get(index)) {
            Some(found) if found.ty == ty && ty != TypeId::METADATA => Ok(found.value),
            _ => self.unusual_value(number, ty),
        }
    }

    #[inline(never)]
    fn unusual_value(&mut self, number: u64, ty: TypeId) -> Result<Value> {
        if ty == TypeId::METADATA {
            return self.defined_node(number, |_| true).map(Value::Metadata);
        }
        if number < self.values.len() as u64 || self.body.function.is_none() {
            return self.constant(number, ty).map(Value::Const);
        }
        self.spend(1)?;
        self.body.later.push((number, ty));
        // The use is of the instruction being read, or of a bundle or of metadata before it.
        if self.body.early_users.last() != Some(&self.body.insts.len()) {
            self.body.early_users.push(self.body.insts.len());
        }
        Ok(Value::Inst(InstId::new(LATER + self.body.later.len() - 1)))
    }

    /// Operands count back from the next number, modulo 2³².
    #[inline]
    fn operand_number(&self, distance: u64) -> u64 {
        (self.values.len() as u32).wrapping_sub(distance as u32).into()
    }

    /// An operand whose type follows from the rest of the record.
    #[inline(always)]
    pub(super) fn operand(&mut self, fields: &mut Fields, ty: TypeId) -> Result<Value> {
        self.value(self.operand_number(fields.next()?), ty)
    }

    /// An operand, which its type follows if its definition is still to come.
    #[inline(always)]
    pub(super) fn typed(&mut self, fields: &mut Fields) -> Result<Typed> {
        let number = self.operand_number(fields.next()?);
        match self.values.get(number as usize) {
            Some(&found) => Ok(found),
            None => self.later_value(number, fields.next()?),
        }
    }

    #[inline(never)]
    fn later_value(&mut self, number: u64, ty: u64) -> Result<Typed> {
        match self.ty(ty)? {
            TypeId::METADATA => Err(self.misplaced(TypeId::METADATA)),
            ty => Ok(Typed { value: self.unusual_value(number, ty)?, ty }),
        }
    }
}
