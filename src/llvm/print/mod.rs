//! Prints a module as DXC's disassembler does, to the byte, but for the comments.
//!
//! It needs only the model's invariants, so a module that fails `verify` can still be looked at.

mod constant;
mod global;
mod instruction;
mod metadata;
mod names;
mod numbers;
mod types;

pub(crate) use names::excerpt;

use self::names::{push_name, push_number, push_small_number};
use self::numbers::Numbers;
use self::types::TypeWriter;
use super::{BlockId, InstId, Module, Symbol, TypeId, Value};
use crate::diagnostic::Result;
use crate::diagnostic::table::PastLimit;

/// Types and constants share their parts, so a small module can spell out to any length.
const LONGEST_LISTING: u32 = 256 << 20;
const LONGEST_QUOTATION: usize = 400;

pub(crate) struct Printer<'a> {
    module: &'a Module,
    numbers: Numbers,
}

impl<'a> Printer<'a> {
    /// Numbers all that has no name, in time linear in the module.
    pub(crate) fn new(module: &'a Module) -> Self {
        Self { module, numbers: Numbers::new(module) }
    }

    /// Appends the listing. `comment` may add to the line of each instruction.
    pub(crate) fn module(&self, out: &mut String, comment: &mut dyn FnMut(InstId, &mut String)) -> Result<()> {
        let mut writer = self.writer(out, LONGEST_LISTING as usize);
        writer.module(comment);
        if writer.is_full() {
            Err(PastLimit { what: "bytes of listing", limit: LONGEST_LISTING }.into())
        } else {
            Ok(())
        }
    }

    /// An instruction as its listing has it, for a message: on one line, and of bounded length.
    pub(crate) fn instruction(&self, inst: InstId) -> String {
        let mut out = String::new();
        self.writer(&mut out, LONGEST_QUOTATION).instruction(inst);
        if out.len() > LONGEST_QUOTATION {
            out.truncate(LONGEST_QUOTATION);
            out.push('…');
        }
        out.replace("\n   ", "").replace("\n ", "")
    }

    fn writer<'w>(&'w self, out: &'w mut String, room: usize) -> Writer<'w> {
        Writer { module: self.module, numbers: &self.numbers, room: out.len() + room, out }
    }
}

/// Writes only ASCII. Its methods return it, so that a line reads as one chain.
struct Writer<'a> {
    module: &'a Module,
    numbers: &'a Numbers,
    out: &'a mut String,
    room: usize,
}

impl Writer<'_> {
    fn is_full(&self) -> bool {
        self.out.len() > self.room
    }

    #[inline]
    fn text(&mut self, text: &str) -> &mut Self {
        self.out.push_str(text);
        self
    }

    #[inline]
    fn text_if(&mut self, condition: bool, text: &str) -> &mut Self {
        if condition { self.text(text) } else { self }
    }

    fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        push_number(self.out, number);
        self
    }

    fn string(&mut self, text: Symbol) -> &mut Self {
        if !self.is_full() {
            names::push_string(self.out, &self.module[text]);
        }
        self
    }

    /// The items, with commas between them.
    #[inline]
    fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for (position, item) in items.into_iter().enumerate() {
            if self.is_full() {
                break;
            }
            write(self.text_if(position > 0, ", "), item);
        }
        self
    }

    fn types(&mut self) -> TypeWriter<'_> {
        TypeWriter { module: self.module, out: self.out, numbers: Some(&self.numbers.structs), room: self.room }
    }

    fn ty(&mut self, ty: TypeId) -> &mut Self {
        match ty {
            TypeId::I32 => return self.text("i32"),
            TypeId::FLOAT => return self.text("float"),
            _ => self.types().ty(ty, 0),
        }
        self
    }

    #[inline(always)]
    fn name(&mut self, sigil: &str, name: Symbol, number: u32) -> &mut Self {
        self.text(sigil);
        match &self.module[name] {
            [] => push_small_number(self.out, number),
            _ if self.is_full() => {}
            name => push_name(self.out, name),
        }
        self
    }

    fn block(&mut self, block: BlockId) -> &mut Self {
        self.name("%", self.module[block].name, self.numbers.blocks[block])
    }

    fn value(&mut self, value: Value) -> &mut Self {
        match value {
            Value::Inst(inst) => self.name("%", self.module[inst].name, self.numbers.insts[inst]),
            Value::Param(param) => self.name("%", self.module[param].name, self.numbers.params[param]),
            Value::Const(constant) => self.constant(constant),
            Value::Metadata(node) => self.metadata(Some(node)),
        }
    }

    fn typed(&mut self, value: impl Into<Value>) -> &mut Self {
        let value = value.into();
        self.ty(self.module.type_of(value)).text(" ").value(value)
    }

    fn all_typed<T: Copy + Into<Value>>(&mut self, values: &[T]) -> &mut Self {
        self.list(values, |writer, &value| writer.typed(value))
    }
}
