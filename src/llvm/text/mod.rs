//! Reads LLVM's text: that of LLVM 15 and later, and DXIL's listings.
//!
//! One pass, straight from the bytes, with no tokens in between. What is named before its definition gets a placeholder,
//! which is filled in at the end of the function or the file. Each use of a name is checked against the type of its
//! definition; the other rules of typing are `verify`'s.

mod attribute;
mod call;
mod constant;
mod function;
mod global;
mod instruction;
mod metadata;
mod number;
mod scan;
mod types;

use hashbrown::HashMap;

use self::scan::{Name, Scanner};
use super::{ConstId, Dialect, Edge, MetadataId, Module, Symbol, TypeId, Value};
use crate::diagnostic::table::{Raise, Undefined, Unsupported};
use crate::diagnostic::{Diagnostic, Limits, Result, Span};

/// The triple of every module that DXC writes.
const DXIL_TRIPLE: &[u8] = b"dxil-ms-dx";

/// Reads a module, and tells its dialect by what it holds.
///
/// It is LLVM 3.7 if it has DXC's triple, or typed pointers and no triple that names a shader model, unless it also has
/// something that LLVM 3.7 lacks. In today's dialect `T*` means `ptr`.
pub(crate) fn parse(text: &str, limits: &Limits) -> Result<Module> {
    parse_into(Module::default(), text, limits)
}

/// As [`parse`], with the buffers of a module that is no longer needed.
pub(crate) fn parse_into(mut module: Module, text: &str, limits: &Limits) -> Result<Module> {
    limits.check_input_bytes(text.len() as u64)?;
    let mut dialect = Dialect::Modern;
    let mut is_certain = false;
    loop {
        module.reset(dialect);
        let mut parser = Parser::new(text, limits, module, is_certain);
        match parser.file() {
            Ok(()) => return Ok(parser.module),
            Err(error) if parser.module.dialect == dialect => return Err(error),
            Err(_) => (dialect, is_certain) = (parser.module.dialect, dialect == Dialect::Dxil),
        }
        module = parser.module;
    }
}

struct Parser<'a> {
    scan: Scanner<'a>,
    limits: &'a Limits,
    module: Module,
    dialect_is_certain: bool,
    depth: u32,
    /// Elements and words of the constants that are larger than their text.
    expanded: u64,
    named_types: HashMap<Name, Mention<TypeId>>,
    /// What stretches of text have meant. Shaders repeat a few long types and callees on most of their lines.
    spellings: HashMap<&'a [u8], TypeId>,
    recent_vectors: types::RecentVectors,
    call_heads: call::Heads<'a>,
    last_attachment: Option<(&'a str, Symbol)>,
    /// The latest `poison`, of which the masks of shuffles are full.
    last_poison: Option<(TypeId, ConstId)>,
    globals: HashMap<Name, Mention<ConstId>>,
    /// Intrinsics that are called before any declaration, with their signatures.
    intrinsics: Vec<(Name, TypeId)>,
    nodes: HashMap<u32, Mention<MetadataId>>,
    /// Where each name stands in the module's named metadata.
    named_metadata: HashMap<Symbol, usize>,
    groups: attribute::Groups,
    locals: function::Locals,
    /// Scratch lists of the instruction being read.
    arguments: Vec<Value>,
    argument_types: Vec<TypeId>,
    edges: Vec<Edge>,
}

/// What a name of the module stands for.
#[derive(Clone, Copy)]
struct Mention<T> {
    id: T,
    /// The first use, until the definition is read.
    undefined_at: Option<Span>,
}

impl<T> Mention<T> {
    fn defined(id: T) -> Self {
        Self { id, undefined_at: None }
    }
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, limits: &'a Limits, mut module: Module, dialect_is_certain: bool) -> Self {
        // Clang writes an instruction for each 80 bytes or so. Large files grow their tables as they need.
        let lines = text.len().min(1 << 16) / 64;
        module.insts.items_mut().reserve(lines);
        Self {
            scan: Scanner::new(text),
            limits,
            module,
            dialect_is_certain,
            depth: 0,
            expanded: 0,
            named_types: HashMap::new(),
            spellings: HashMap::with_capacity(14),
            recent_vectors: [None; _],
            call_heads: call::Heads::new(),
            last_attachment: None,
            last_poison: None,
            globals: HashMap::with_capacity(28),
            intrinsics: Vec::with_capacity(16),
            nodes: HashMap::with_capacity(28),
            named_metadata: HashMap::with_capacity(7),
            groups: attribute::Groups::new(),
            locals: function::Locals::with_capacity(lines),
            arguments: Vec::with_capacity(16),
            argument_types: Vec::with_capacity(16),
            edges: Vec::new(),
        }
    }

    fn file(&mut self) -> Result<()> {
        while !self.scan.is_at_end() {
            let start = self.scan.here();
            self.entity().map_err(|error| error.or_at(self.scan.since(start)))?;
        }
        self.declare_intrinsics()?;
        self.check_defined('%', self.named_types.iter().map(|(&name, found)| (name, found.undefined_at)))?;
        self.check_defined('@', self.globals.iter().map(|(&name, found)| (name, found.undefined_at)))?;
        self.check_defined('!', self.nodes.iter().map(|(&number, found)| (Name::Number(number), found.undefined_at)))?;
        self.apply_groups()?;
        self.module.check_type_nesting(self.limits)
    }

    fn entity(&mut self) -> Result<()> {
        match self.scan.peek() {
            b'@' => return self.global(),
            b'!' => return self.metadata_definition(),
            b'%' => return self.type_definition(),
            b'$' => return self.comdat_definition(),
            b'^' => return self.summary_entry(),
            _ => {}
        }
        let start = self.scan.here();
        match self.scan.word() {
            "declare" => self.function(false),
            "define" => self.function(true),
            "attributes" => self.group_definition(),
            "target" => self.target(),
            "source_filename" => {
                self.scan.expect(b'=')?;
                self.module.source_filename = self.string()?;
                Ok(())
            }
            "uselistorder" | "uselistorder_bb" => self.scan.skip_through(b'{', b'}'),
            "module" => Err(Unsupported { what: "inline assembly".into() }.into()),
            _ => Err(self.scan.expected_at(start, "a definition or a declaration")),
        }
    }

    fn target(&mut self) -> Result<()> {
        let is_triple = self.scan.eat_word("triple");
        if !is_triple && !self.scan.eat_word("datalayout") {
            return Err(self.scan.expected("`triple` or `datalayout`"));
        }
        self.scan.expect(b'=')?;
        let text = self.string()?;
        *(if is_triple { &mut self.module.triple } else { &mut self.module.data_layout }) = text;
        if is_triple && self.module[text] == *DXIL_TRIPLE { self.suggests(Dialect::Dxil) } else { Ok(()) }
    }

    /// `^0 = module: (...)` serves link-time optimisation alone.
    fn summary_entry(&mut self) -> Result<()> {
        self.scan.expect(b'^')?;
        self.scan.unsigned::<u32>()?;
        self.scan.expect(b'=')?;
        self.scan.word();
        self.scan.expect(b':')?;
        if self.scan.peek() == b'(' {
            self.scan.skip_through(b'(', b')')
        } else {
            self.scan.unsigned::<u64>().map(drop)
        }
    }

    /// Notes something that belongs to one dialect. If the guess was the other, the error makes [`parse`] start again.
    #[inline]
    fn suggests(&mut self, dialect: Dialect) -> Result<()> {
        if self.module.dialect == dialect || self.dialect_is_certain {
            return Ok(());
        }
        self.module.dialect = dialect;
        Err(self.scan.expected("one dialect"))
    }

    /// Reads something that may contain more of its kind.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.depth += 1;
        self.limits.check_nesting(self.depth.into()).map_err(|error| error.or_at(self.scan.next_span()))?;
        let result = read(self);
        self.depth -= 1;
        result
    }

    /// Reads items with commas between them, and the bracket after them.
    #[inline]
    fn list(&mut self, close: u8, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        if self.scan.eat(close) {
            return Ok(());
        }
        loop {
            item(self)?;
            if !self.scan.eat(b',') {
                return self.scan.expect(close);
            }
        }
    }

    fn string(&mut self) -> Result<Symbol> {
        let text = self.scan.string()?;
        Ok(self.module.symbol(text))
    }

    /// The name after the sigil that comes next.
    #[inline(always)]
    fn name(&mut self) -> Result<Name> {
        self.scan.name(&mut self.module.symbols)
    }

    fn spell(&self, sigil: char, name: Name) -> String {
        match name {
            Name::Number(number) => format!("{sigil}{number}"),
            Name::Text(symbol) => format!("{sigil}{}", super::excerpt(&self.module[symbol])),
        }
    }

    /// Reports the first use of a name that has no definition.
    fn check_defined(&self, sigil: char, names: impl Iterator<Item = (Name, Option<Span>)>) -> Result<()> {
        match names.filter_map(|(name, span)| Some((name, span?))).min_by_key(|(_, span)| span.start) {
            Some((name, span)) => Err(Undefined { name: self.spell(sigil, name) }.at(span)),
            None => Ok(()),
        }
    }

    #[cold]
    fn unsupported(&self, start: usize) -> Diagnostic {
        Unsupported { what: format!("`{}`", self.scan.excerpt(start)) }.at(self.scan.since(start))
    }
}
