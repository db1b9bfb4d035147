//! One instruction, decoded where it lies.

use std::array;
use std::sync::LazyLock;

use super::read::HEADER_WORDS;
use super::{Id, Module, Opcode, TypeId, malformed};
use crate::diagnostic::Result;

#[derive(Clone, Copy)]
pub(crate) struct Instruction<'a> {
    pub op: Opcode,
    /// The word at which it starts, and that after its end.
    pub at: u32,
    pub end: u32,
    /// The type of its result; void if it has none.
    pub ty: TypeId,
    /// The id of a result that has a type, or else 0.
    pub result: Id,
    /// The words after those two.
    pub operands: &'a [u32],
}

/// The grammar's own way is a long search, so the opcodes of the core are kept in a table.
#[inline]
fn opcode(code: u32) -> Option<Opcode> {
    static CORE: LazyLock<[Option<Opcode>; 512]> = LazyLock::new(|| array::from_fn(|at| Opcode::from_u32(at as u32)));
    CORE.get(code as usize).copied().unwrap_or_else(|| Opcode::from_u32(code))
}

impl<'a> Instruction<'a> {
    /// Reads the instruction that starts at `at`, and takes all its words for operands.
    #[inline]
    pub(super) fn read(words: &'a [u32], at: u32) -> Result<Self> {
        let first = words[at as usize];
        let end = at + (first >> 16);
        let operands = words.get(at as usize + 1..end as usize);
        let operands = operands.ok_or_else(|| malformed("an instruction has no words, or runs past the end"))?;
        let code = first & 0xffff;
        let op = opcode(code).ok_or_else(|| malformed(format_args!("the opcode {code} is unknown")))?;
        Ok(Self { op, at, end, ty: TypeId::VOID, result: 0, operands })
    }

    #[inline]
    pub(crate) fn word(&self, position: usize) -> Result<u32> {
        self.operands
            .get(position)
            .copied()
            .ok_or_else(|| malformed(format_args!("`Op{:?}` lacks an operand", self.op)))
    }

    /// The operands from this one on.
    #[inline]
    pub(crate) fn rest(&self, position: usize) -> &'a [u32] {
        self.operands.get(position..).unwrap_or_default()
    }

    /// The same without its first operands, as if it were `op`.
    pub(crate) fn shifted(self, op: Opcode, skipped: usize) -> Self {
        Self { op, operands: self.rest(skipped), ..self }
    }

    /// An operand that is one of the grammar's enumerations, which `decode` reads.
    pub(crate) fn code<T>(&self, position: usize, decode: fn(u32) -> Option<T>) -> Result<T> {
        let code = self.word(position)?;
        decode(code).ok_or_else(|| malformed(format_args!("`Op{:?}` has the unknown code {code}", self.op)))
    }

    /// The string that starts at an operand. Malformed bytes become U+FFFD.
    pub(crate) fn text(&self, position: usize) -> String {
        let words = self.rest(position);
        let mut bytes = Vec::with_capacity(4 * self.text_words(position));
        bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0));
        String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
    }

    /// How many words that string takes.
    pub(super) fn text_words(&self, position: usize) -> usize {
        let words = self.rest(position);
        words.iter().position(|word| word.to_le_bytes().contains(&0)).map_or(words.len(), |last| last + 1)
    }
}

impl Module {
    /// The instruction at a word where the reader has found one.
    #[inline]
    pub(crate) fn instruction(&self, at: u32) -> Instruction<'_> {
        let plain = Instruction::read(&self.words, at).expect("the reader has checked every instruction");
        match *plain.operands {
            // A type, a label or a string defines its first operand, which its second may happen to equal.
            [ty, result, ref operands @ ..] if ty != result && self.definition(result).at == at => {
                Instruction { ty: self.as_type(ty).unwrap_or(TypeId::VOID), result, operands, ..plain }
            }
            _ => plain,
        }
    }

    /// The instructions from the word `at` to the end of the module.
    pub(crate) fn instructions(&self, at: u32) -> impl Iterator<Item = Instruction<'_>> {
        let read = |at: u32| ((at as usize) < self.words.len()).then(|| self.instruction(at));
        std::iter::successors(read(at), move |before| read(before.end))
    }

    /// The instruction that has the word `at`. It takes a pass over those before it.
    pub(crate) fn instruction_around(&self, at: u32) -> Option<Instruction<'_>> {
        self.instructions(HEADER_WORDS).find(|inst| (inst.at..inst.end).contains(&at))
    }

    /// The type of the value that an id names.
    pub(crate) fn type_of(&self, id: Id) -> TypeId {
        let definition = self.definition(id);
        if definition.op == Opcode::Nop { TypeId::VOID } else { self.instruction(definition.at).ty }
    }
}
