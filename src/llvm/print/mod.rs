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

use std::ops::Range;

pub(crate) use names::excerpt;

use self::names::{push_name, push_number, push_numbered};
use self::numbers::Numbers;
use self::types::TypeWriter;
use super::{BlockId, ConstId, InstId, Module, ParamId, Symbol, TypeId, Value};
use crate::diagnostic::{Fixed, Result};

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

    /// The listing after `header`. `comment` may add text to the line of each instruction.
    pub(crate) fn module(&self, header: String, comment: impl FnMut(InstId, &mut Vec<u8>)) -> Result<String> {
        let mut out = header.into_bytes();
        out.reserve(4096 + 80 * self.module.insts.len());
        let mut writer = self.writer(out, Fixed::LISTING.most as usize);
        writer.spelled_types = vec![0..0; self.module.types.interned.arena().len()];
        writer.spelled_constants = vec![(0..0, 0); self.module.constants.interned.arena().len()];
        writer.module(comment);
        Fixed::LISTING.check(writer.out.len()).map(|()| writer.finish())
    }

    /// An instruction as its listing has it, for a message: on one line, and of bounded length.
    pub(crate) fn instruction(&self, inst: InstId) -> String {
        let mut writer = self.writer(Vec::new(), LONGEST_QUOTATION);
        writer.instruction(inst);
        let mut out = writer.finish();
        if out.len() > LONGEST_QUOTATION {
            out.truncate(LONGEST_QUOTATION);
            out.push('…');
        }
        out.replace("\n   ", "").replace("\n ", "")
    }

    fn writer(&self, out: Vec<u8>, room: usize) -> Writer<'_> {
        Writer {
            module: self.module,
            numbers: &self.numbers,
            out,
            room,
            spelled_types: Default::default(),
            spelled_constants: Default::default(),
        }
    }
}

/// Writes only ASCII. Its methods return it, so that a line reads as one chain.
struct Writer<'a> {
    module: &'a Module,
    numbers: &'a Numbers,
    out: Vec<u8>,
    /// Writing stops soon after `out` is longer.
    room: usize,
    /// Where `out` has each type already, to copy it from. A quotation keeps neither table.
    spelled_types: Vec<Range<usize>>,
    /// Likewise each constant, with its type if that stood before it, and where the constant itself starts.
    spelled_constants: Vec<(Range<usize>, usize)>,
}

impl Writer<'_> {
    fn finish(self) -> String {
        String::from_utf8(self.out).expect("the writer adds ASCII, and comments add text")
    }

    fn is_full(&self) -> bool {
        self.out.len() > self.room
    }

    #[inline(always)]
    fn text(&mut self, text: &str) -> &mut Self {
        self.out.extend_from_slice(text.as_bytes());
        self
    }

    #[inline(always)]
    fn text_if(&mut self, condition: bool, text: &str) -> &mut Self {
        if condition { self.text(text) } else { self }
    }

    fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        push_number(&mut self.out, number);
        self
    }

    fn string(&mut self, text: Symbol) -> &mut Self {
        if !self.is_full() {
            names::push_string(&mut self.out, &self.module[text]);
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
        TypeWriter { module: self.module, out: &mut self.out, numbers: Some(&self.numbers.structs), room: self.room }
    }

    /// Appends what `out` has already.
    #[inline]
    fn repeat(&mut self, earlier: Range<usize>) -> &mut Self {
        if !self.is_full() {
            self.out.extend_from_within(earlier);
        }
        self
    }

    #[inline]
    fn ty(&mut self, ty: TypeId) -> &mut Self {
        match ty {
            TypeId::I32 => self.text("i32"),
            TypeId::FLOAT => self.text("float"),
            _ => self.other_type(ty),
        }
    }

    fn other_type(&mut self, ty: TypeId) -> &mut Self {
        if let Some(earlier) = self.spelled_types.get(ty.index()).filter(|earlier| !earlier.is_empty()) {
            return self.repeat(earlier.clone());
        }
        let start = self.out.len();
        self.types().ty(ty, 0);
        if let Some(spelled) = self.spelled_types.get_mut(ty.index()) {
            *spelled = start..self.out.len();
        }
        self
    }

    #[inline(always)]
    fn name(&mut self, sigil: u8, name: Symbol, number: u32) -> &mut Self {
        if name.is_empty() {
            push_numbered(&mut self.out, sigil, number);
        } else {
            self.given_name(sigil, name);
        }
        self
    }

    #[inline(never)]
    fn given_name(&mut self, sigil: u8, name: Symbol) {
        if !self.is_full() {
            self.out.push(sigil);
            push_name(&mut self.out, &self.module[name]);
        }
    }

    fn block(&mut self, block: BlockId) -> &mut Self {
        self.name(b'%', self.module[block].name, self.numbers.blocks[block])
    }

    fn result(&mut self, inst: InstId) -> &mut Self {
        self.name(b'%', self.module[inst].name, self.numbers.insts[inst])
    }

    #[inline]
    fn value(&mut self, value: Value) -> &mut Self {
        match value {
            Value::Inst(inst) => self.result(inst),
            Value::Const(constant) => self.shared_constant(constant, false),
            Value::Param(param) => self.param(param),
            Value::Metadata(node) => self.metadata(Some(node)),
        }
    }

    fn param(&mut self, param: ParamId) -> &mut Self {
        self.name(b'%', self.module[param].name, self.numbers.params[param])
    }

    fn typed(&mut self, value: impl Into<Value>) -> &mut Self {
        match value.into() {
            Value::Const(constant) => self.shared_constant(constant, true),
            value => self.ty(self.module.type_of(value)).text(" ").value(value),
        }
    }

    fn shared_constant(&mut self, constant: ConstId, with_type: bool) -> &mut Self {
        let Some((earlier, value_start)) = self.spelled_constants.get(constant.index()).cloned() else {
            return self.new_constant(constant, with_type);
        };
        match (earlier.is_empty(), with_type) {
            (false, false) => self.repeat(value_start..earlier.end),
            (false, true) if earlier.start < value_start => self.repeat(earlier),
            _ => self.new_constant(constant, with_type),
        }
    }

    #[inline(never)]
    fn new_constant(&mut self, constant: ConstId, with_type: bool) -> &mut Self {
        let start = self.out.len();
        if with_type {
            self.ty(self.module[constant].ty).text(" ");
        }
        let value_start = self.out.len();
        self.constant(constant);
        if let Some(spelled) = self.spelled_constants.get_mut(constant.index()) {
            *spelled = (start..self.out.len(), value_start);
        }
        self
    }

    fn all_typed<T: Copy + Into<Value>>(&mut self, values: &[T]) -> &mut Self {
        self.list(values, |writer, &value| writer.typed(value))
    }
}
