//! A small assembler for the SPIR-V of tests. It reads the text of `spirv-as`, and saves a test from what is the same in all:
//!
//! - Instructions may stand in any order of sections, so a decoration can stand beside its variable.
//! - `OpCapability Shader` and the memory model are added.
//! - An id that nothing defines is declared as `spirv-dis` would have named it; see [`names`].
//! - `%_` is a new id each time, for a result that nothing uses.
//! - `; include: NAME` stands for `tests/files/spirv/inputs/NAME.spvasm`, and `; Version: 1.N` sets the version, else 1.3.
//!
//! It checks next to nothing, so that tests can make modules that are wrong. It panics on what it cannot read.

mod names;
mod words;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use spirv::Op;

/// The parts of a module, in their order.
#[derive(Clone, Copy, PartialEq)]
enum Section {
    Capabilities,
    Extensions,
    Imports,
    MemoryModel,
    EntryPoints,
    Modes,
    Sources,
    Names,
    Annotations,
    Globals,
    Functions,
}

/// One instruction, split into words.
struct Line {
    result: Option<String>,
    op: Op,
    operands: Vec<String>,
}

#[derive(Default)]
struct Assembler {
    ids: HashMap<String, u32>,
    /// The ids that the text defines, or that have been declared by their names.
    defined: HashSet<String>,
    /// For a type of numbers, and for each value of one: whether they are floats, and their bits.
    numbers: HashMap<String, (bool, u32)>,
    sections: [Vec<u32>; Section::Functions as usize + 1],
    is_in_function: bool,
}

/// The bytes of a module, little-endian.
pub fn assemble(text: &str) -> Vec<u8> {
    let text = with_includes(text);
    let version =
        text.lines().find_map(|line| line.strip_prefix("; Version: 1.")).map_or(3, |minor| minor.parse().unwrap());
    let mut lines: Vec<_> = ["OpCapability Shader"].into_iter().chain(text.lines()).filter_map(Line::read).collect();
    if !lines.iter().any(|line| line.op == Op::MemoryModel) {
        lines.extend(Line::read("OpMemoryModel Logical GLSL450"));
    }
    for (number, line) in lines.iter_mut().enumerate().filter(|(_, line)| line.result.as_deref() == Some("%_")) {
        line.result = Some(format!("%_{number}"));
    }
    let mut assembler =
        Assembler { defined: lines.iter().filter_map(|line| line.result.clone()).collect(), ..Default::default() };
    lines.iter().for_each(|line| assembler.add(line));
    let header = [spirv::MAGIC_NUMBER, 1 << 16 | version << 8, 0, assembler.ids.len() as u32 + 1, 0];
    header.into_iter().chain(assembler.sections.into_iter().flatten()).flat_map(u32::to_le_bytes).collect()
}

fn with_includes(text: &str) -> String {
    let inputs = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("files").join("spirv/inputs");
    let expand = |line: &str| match line.strip_prefix("; include: ") {
        Some(name) => with_includes(&std::fs::read_to_string(inputs.join(format!("{name}.spvasm"))).unwrap()),
        None => format!("{line}\n"),
    };
    text.lines().map(|line| expand(line.trim())).collect()
}

impl Line {
    /// `None` for a line without an instruction.
    fn read(text: &str) -> Option<Self> {
        let mut tokens = words::tokens(text).into_iter().peekable();
        let result = tokens.next_if(|token| token.starts_with('%'));
        tokens.next_if(|token| token == "=");
        Some(Self { result, op: words::opcode(&tokens.next()?), operands: tokens.collect() })
    }

    fn has_result_type(&self) -> bool {
        self.result.is_some()
            && !self.op.is_type()
            && !matches!(self.op, Op::Label | Op::String | Op::ExtInstImport | Op::DecorationGroup)
    }
}

impl Assembler {
    fn section(&mut self, line: &Line) -> Section {
        self.is_in_function |= line.op == Op::Function;
        let is_global_variable = line.op == Op::Variable && line.operands[1] != "Function";
        let section = match line.op {
            Op::Capability => Section::Capabilities,
            Op::Extension => Section::Extensions,
            Op::ExtInstImport => Section::Imports,
            Op::MemoryModel => Section::MemoryModel,
            Op::EntryPoint => Section::EntryPoints,
            Op::ExecutionMode | Op::ExecutionModeId => Section::Modes,
            Op::String | Op::Source | Op::SourceContinued => Section::Sources,
            Op::Name | Op::MemberName => Section::Names,
            op if op.is_annotation() => Section::Annotations,
            op if op.is_type() || op.is_constant() || is_global_variable || !self.is_in_function => Section::Globals,
            _ => Section::Functions,
        };
        self.is_in_function &= line.op != Op::FunctionEnd;
        section
    }

    fn add(&mut self, line: &Line) {
        let section = self.section(line);
        let mut operands = Vec::new();
        for (position, token) in line.operands.iter().enumerate() {
            match token.as_bytes()[0] {
                b'%' => operands.push(self.id(token)),
                b'"' => operands.extend(words::string(&token[1..])),
                b'-' | b'0'..=b'9' if !matches!(&token[..], "1D" | "2D" | "3D") => {
                    // These take their width from their first operand.
                    let is_typed = matches!(line.op, Op::Constant | Op::SpecConstant | Op::Switch);
                    let (is_float, bits) =
                        self.numbers.get(&line.operands[0]).filter(|_| is_typed).copied().unwrap_or((false, 32));
                    operands.extend(words::number(token, is_float, bits));
                }
                _ => operands.push(words::enumerant(line.op, position, token)),
            }
        }
        if let Some(result) = &line.result {
            let number = match line.op {
                Op::TypeInt | Op::TypeFloat => Some((line.op == Op::TypeFloat, operands[0])),
                _ => line.operands.first().and_then(|ty| self.numbers.get(ty)).copied(),
            };
            self.numbers.extend(number.map(|number| (result.clone(), number)));
            operands.insert(line.has_result_type().into(), self.id(result));
        }
        let words = &mut self.sections[section as usize];
        words.push((operands.len() as u32 + 1) << 16 | line.op as u32);
        words.extend(operands);
    }

    fn id(&mut self, name: &str) -> u32 {
        if self.defined.insert(name.to_owned()) {
            let declaration = names::declaration(&name[1..]).unwrap_or_else(|| panic!("nothing defines {name}"));
            self.add(&Line::read(&format!("{name} = {declaration}")).unwrap());
        }
        let next = self.ids.len() as u32 + 1;
        *self.ids.entry(name.to_owned()).or_insert(next)
    }
}
