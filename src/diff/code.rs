//! A module's code as lines that hold no number but those of its values.
//!
//! ```text
//! %sum = fadd float %a, %b, !dbg !40, !dx.precise !7    becomes    %_ = fadd float %_, %_, !dx.precise !{i32 1}
//! ```
//!
//! It starts from the listing of the module without its names, so that the printer stays the only place that spells an
//! instruction. The printer writes only printable ASCII, and escapes each quote in a string.

use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};
use smallvec::SmallVec;

use super::facts::Facts;
use crate::diagnostic::Result;
use crate::dxil::{OpCall, Program};
use crate::llvm::print::Printer;
use crate::llvm::{Linkage, Module, Symbol};

/// Stands in a line's text for the number of a value or a block.
pub(super) const HOLE: char = '\u{1}';
/// Stands before the name of an operation, at the end of its line.
pub(super) const COMMENT: char = '\t';
/// How much of a node of metadata, or of a group of attributes, is spelled in the line that uses it.
const MOST_INLINED_BYTES: usize = 1 << 10;
const MOST_QUALIFIER_BYTES: usize = 1 << 20;
const MOST_INLINED_DEPTH: usize = 4;

#[derive(Default)]
pub(super) struct Code {
    pub sections: BTreeMap<Key, Section>,
    pub operations: Facts<usize>,
    pub payload_qualifiers: String,
}

/// Sections with the same key are compared.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Key {
    Globals,
    /// The entry point of what is no library, whatever its name.
    Entry,
    Function(String),
}

#[derive(Default)]
pub(super) struct Section {
    pub function: Option<String>,
    pub lines: Vec<Line>,
}

#[derive(Default)]
pub(super) struct Line {
    pub text: String,
    /// One for each [`HOLE`].
    pub values: SmallVec<[u32; 4]>,
}

impl Line {
    /// The value or the block that it makes.
    pub fn defined(&self) -> Option<u32> {
        self.values.first().copied().filter(|_| self.text.trim_start().starts_with(HOLE))
    }
}

impl Code {
    pub fn new(mut module: Module, program: &Program) -> Result<Self> {
        remove_names(&mut module, program.is_library());
        let listing = Printer::new(&module).module(String::new(), |inst, out| {
            if let Some(call) = OpCall::of(&module, &module[inst].kind) {
                out.push(COMMENT as u8);
                out.extend_from_slice(call.op.name().as_bytes());
            }
        })?;
        let mut reader = Reader::new(&listing);
        let mut code = Self::default();
        let mut globals = Section::default();
        let entry = program.shader().and_then(|entry| entry.function);
        let mut functions = module.functions.iter().filter(|(_, function)| !function.is_declaration());
        let mut lines = listing.lines();
        while let Some(line) = lines.next() {
            if line.starts_with('@') || line.starts_with("target ") {
                globals.lines.push(reader.line(line));
            } else if line.starts_with("define ")
                && let Some((id, function)) = functions.next()
            {
                let name = without_mark(&module.text(function.header.name));
                let key = if Some(id) == entry { Key::Entry } else { Key::Function(name.clone()) };
                let body = [line].into_iter().chain(lines.by_ref().take_while(|&line| line != "}"));
                let body = body.filter(|line| !line.is_empty() && !line.contains("call void @llvm.dbg."));
                let body: Vec<_> = body.inspect(|line| code.count(line)).map(|line| reader.line(line)).collect();
                let section = code.sections.entry(key).or_default();
                section.function = Some(name);
                section.lines.extend(body);
            }
        }
        globals.lines.extend(reader.used_types());
        code.sections.insert(Key::Globals, globals);
        code.payload_qualifiers = reader.inlined("!dx.dxrPayloadAnnotations", MOST_QUALIFIER_BYTES);
        Ok(code)
    }

    fn count(&mut self, line: &str) {
        let Some(instruction) = line.strip_prefix("  ").filter(|rest| !rest.starts_with([' ', ']'])) else { return };
        let name = match instruction.split_once(COMMENT) {
            Some((_, operation)) => Some(operation),
            None => instruction.split(' ').find(|word| !word.starts_with(['%', '='])),
        };
        name.into_iter().for_each(|name| *self.operations.entry(name.into()).or_default() += 1);
    }
}

/// A symbol for people, without the byte that a mangled one starts with.
pub(super) fn without_mark(symbol: &str) -> String {
    crate::printable(symbol.trim_start_matches('\u{1}')).into_owned()
}

/// Takes away the places in the source, and the names that nothing outside the module sees.
fn remove_names(module: &mut Module, is_library: bool) {
    for inst in module.insts.items_mut() {
        inst.name = Symbol::EMPTY;
        inst.location = None;
    }
    module.blocks.items_mut().iter_mut().for_each(|block| block.name = Symbol::EMPTY);
    module.params.items_mut().iter_mut().for_each(|param| param.name = Symbol::EMPTY);
    let headers = module.globals.items_mut().iter_mut().map(|global| &mut global.header);
    headers.filter(|header| !is_library || header.linkage != Linkage::External).for_each(|it| it.name = Symbol::EMPTY);
    // The number of a struct would look like that of a value.
    for (position, id) in module.types.structs.ids().enumerate() {
        if module[id].name.is_empty() {
            module.types.structs[id].name = module.symbol(format!("unnamed.{position}"));
        }
    }
}

struct Reader<'a> {
    /// What follows the `=` after `%Type`, `!7` or `#2`.
    definitions: HashMap<&'a str, &'a str>,
    /// The types that lines have named, in that order.
    types: Vec<&'a str>,
    seen_types: HashSet<&'a str>,
}

impl<'a> Reader<'a> {
    fn new(listing: &'a str) -> Self {
        let definition = |line: &'a str| {
            let line = line.strip_prefix("attributes ").unwrap_or(line);
            let name = tokens(line).next().filter(|name| name.starts_with(['%', '!', '#']))?;
            Some((name, line[name.len()..].strip_prefix(" = ")?))
        };
        Self {
            definitions: listing.lines().filter_map(definition).collect(),
            types: Vec::new(),
            seen_types: HashSet::new(),
        }
    }

    fn line(&mut self, text: &'a str) -> Line {
        if let Some(number) = text.strip_prefix("; <label>:").and_then(|rest| rest.split(' ').next()?.parse().ok()) {
            return Line { text: format!("{HOLE}:"), values: [number].into_iter().collect() };
        }
        let mut line = Line::default();
        for token in tokens(text) {
            let (sigil, name) = token.split_at_checked(1).unwrap_or_default();
            match (sigil, name.parse()) {
                ("%", Ok(number)) => {
                    line.text.push(HOLE);
                    line.values.push(number);
                }
                ("!" | "#", Ok(_)) => line.text += &self.inlined(token, MOST_INLINED_BYTES),
                _ => {
                    if sigil == "%" && self.seen_types.insert(token) {
                        self.types.push(token);
                    }
                    line.text += token;
                }
            }
        }
        line
    }

    /// The definitions of the types that lines have named, and of their parts, by name.
    fn used_types(&mut self) -> Vec<Line> {
        let mut lines = Vec::new();
        while let Some(name) = self.types.pop() {
            let body = self.line(self.definitions.get(name).copied().unwrap_or_default());
            lines.push(Line { text: format!("{name} = {}", body.text), ..body });
        }
        lines.sort_by(|one, other| one.text.cmp(&other.text));
        lines
    }

    /// What a number stands for, with the nodes in it spelled out too. A loop's node names itself.
    fn inlined(&self, name: &str, most_bytes: usize) -> String {
        let mut text = String::new();
        let mut open: Vec<_> = self.definitions.get(name).map(|body| tokens(body)).into_iter().collect();
        while let Some(innermost) = open.last_mut().filter(|_| text.len() < most_bytes) {
            match innermost.next().map(|token| (token, self.definitions.get(token))) {
                None => drop(open.pop()),
                Some((token, Some(_)))
                    if token == name || token.starts_with('!') && open.len() == MOST_INLINED_DEPTH =>
                {
                    text += "..."
                }
                Some((token, Some(body))) if token.starts_with('!') => open.push(tokens(body)),
                Some((token, _)) => text.extend(token.chars().take(most_bytes)),
            }
        }
        text
    }
}

/// Cuts a line into names with their sigils, strings, and single characters.
fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let sigil = usize::from("%!#@".contains(first));
        let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || "-._".contains(letter);
        let length = match rest[sigil..].strip_prefix('"') {
            Some(quoted) => quoted.find('"').map(|end| sigil + end + 2),
            None => rest[sigil..].find(|letter| !is_in_name(letter)).map(|end| (sigil + end).max(first.len_utf8())),
        };
        let token;
        (token, rest) = rest.split_at(length.unwrap_or(rest.len()));
        Some(token)
    })
}
