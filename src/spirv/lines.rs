//! The source files of a module and the lines of its instructions, from `OpLine` or from the non-semantic debug info.
//!
//! They take a pass of their own, which only an error or `-g` asks for.

use hashbrown::{HashMap, HashSet};

use super::grammar::NonsemanticShaderDebuginfo100Op as DebugOp;
use super::read::HEADER_WORDS;
use super::{Id, Instruction, InstructionSet, Module, Opcode};
use crate::diagnostic::Origin;

pub(crate) struct SourceFile {
    pub name: String,
    /// Empty if the module does not carry it.
    pub text: String,
}

/// A place in a source. A column of 0 is unknown.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    pub file: usize,
    pub line: u32,
    pub column: u32,
}

#[derive(Default)]
pub(crate) struct Sources {
    pub files: Vec<SourceFile>,
    /// The position in `files` of each `OpString` that names one, and of each `DebugSource`.
    positions: HashMap<Id, usize>,
    /// From each of these words on, up to the next, instructions have this place.
    lines: Vec<(u32, Option<Line>)>,
    /// The file whose text may go on.
    continued: Option<usize>,
    /// The strings that are part of a text already. Each counts once, so that the texts are no longer than the module.
    quoted: HashSet<Id>,
}

impl Sources {
    pub(crate) fn new(module: &Module) -> Self {
        let mut sources = Self::default();
        for inst in module.instructions(HEADER_WORDS) {
            match (inst.op, inst.operands) {
                (Opcode::Source, &[_, _, name, ..]) => sources.start_text(module, name, inst.text(3)),
                (Opcode::SourceContinued, _) => sources.continue_text(&inst.text(0)),
                (Opcode::Line, &[name, line, column]) => {
                    let file = sources.file(module, name);
                    sources.lines.push((inst.at, Some(Line { file, line, column })));
                }
                (Opcode::NoLine | Opcode::FunctionEnd, _) => sources.lines.push((inst.at, None)),
                _ => _ = module.debug_instruction(inst).map(|(op, inst)| sources.add_debug_info(module, op, &inst)),
            }
        }
        sources
    }

    fn add_debug_info(&mut self, module: &Module, op: DebugOp, inst: &Instruction) {
        match (op, inst.operands) {
            (DebugOp::DebugSource, &[name, ref text @ ..]) => {
                let text = text.first().map(|&text| self.quote(module, text)).unwrap_or_default();
                self.start_text(module, name, text);
                let file = self.file(module, name);
                self.positions.insert(inst.result, file);
            }
            (DebugOp::DebugSourceContinued, &[text]) => {
                let text = self.quote(module, text);
                self.continue_text(&text);
            }
            (DebugOp::DebugLine, &[source, line, _, column, _]) => self.add_line(module, inst, source, line, column),
            (DebugOp::DebugLocalVariable | DebugOp::DebugFunction, &[_, _, source, line, column, ..]) => {
                self.add_line(module, inst, source, line, column);
                self.lines.push((inst.end, None));
            }
            (DebugOp::DebugNoLine, _) => self.lines.push((inst.at, None)),
            _ => {}
        }
    }

    fn add_line(&mut self, module: &Module, inst: &Instruction, source: Id, line: Id, column: Id) {
        let [line, column] = [line, column].map(|id| module.literal(id).unwrap_or(0));
        self.lines.push((inst.at, self.positions.get(&source).map(|&file| Line { file, line, column })));
    }

    fn quote(&mut self, module: &Module, string: Id) -> String {
        if self.quoted.insert(string) { module.string(string) } else { String::new() }
    }

    fn file(&mut self, module: &Module, name: Id) -> usize {
        *self.positions.entry(name).or_insert_with(|| {
            self.files.push(SourceFile { name: module.string(name), text: String::new() });
            self.files.len() - 1
        })
    }

    /// A text that is given twice, in both ways, counts once.
    fn start_text(&mut self, module: &Module, name: Id, text: String) {
        let file = self.file(module, name);
        self.continued = self.files[file].text.is_empty().then_some(file);
        self.continue_text(&text);
    }

    fn continue_text(&mut self, text: &str) {
        self.continued.into_iter().for_each(|file| self.files[file].text.push_str(text));
    }

    /// The place of the instruction at an origin.
    pub(crate) fn line(&self, origin: Origin) -> Option<Line> {
        let after = self.lines.partition_point(|&(at, _)| at <= origin.0);
        let (_, line) = self.lines[after.checked_sub(1)?];
        line.filter(|line| line.line > 0)
    }
}

impl Module {
    /// An instruction of the non-semantic debug info, with only its own operands.
    pub(crate) fn debug_instruction<'a>(&self, inst: Instruction<'a>) -> Option<(DebugOp, Instruction<'a>)> {
        let (Opcode::ExtInst | Opcode::ExtInstWithForwardRefsKHR, &[set, code, ..]) = (inst.op, inst.operands) else {
            return None;
        };
        let op = DebugOp::from_u32(code).filter(|_| self.instruction_set(set) == Ok(InstructionSet::DebugInfo))?;
        Some((op, inst.shifted(inst.op, 2)))
    }

    /// The text of an `OpString`; empty for any other id.
    pub(crate) fn string(&self, id: Id) -> String {
        self.text_at(self.defined_by(id, Opcode::String).map_or(0, |definition| definition.at), 1)
    }

    /// The first word of an `OpConstant`.
    pub(crate) fn literal(&self, id: Id) -> Option<u32> {
        let definition = Some(self.definition(id)).filter(|definition| definition.op == Opcode::Constant)?;
        self.instruction(definition.at).operands.first().copied()
    }
}
