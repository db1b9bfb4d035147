//! Reads bitcode of DXIL's LLVM 3.7, or of LLVM 15 and later, into the model.
//!
//! It checks what LLVM's own reader checks and what the model's invariants need, and leaves the rest to `verify`.
//! Each file of this folder reads one kind of block.

mod attributes;
mod constants;
mod fields;
mod file;
mod function;
mod globals;
mod instruction;
mod metadata;
mod outline;
mod types;

use hashbrown::HashMap;

use self::fields::Fields;
pub(crate) use self::file::is_bitcode;
pub(crate) use self::outline::Outline;
use super::records::{block, module};
use super::stream::{BitReader, Entry, INFO_BLOCK, RecordBuffer};
use crate::arena::{Arena, Interner, ListInterner, Pool};
use crate::diagnostic::table::{BadReference, Inflated, OtherVersion, UnreadableFeature};
use crate::diagnostic::{Diagnostic, Limits, Place, Result};
use crate::llvm::*;

/// Reads a module. An error's place is an offset in `bytes`.
pub(crate) fn read(bytes: &[u8], limits: &Limits) -> Result<Module> {
    limits.check_input_bytes(bytes.len() as u64)?;
    let at = |error: Diagnostic, offset: usize| error.or_at(Place::Binary { part: None, offset: offset as u64 });
    let (start, bytes) = file::unwrapped(bytes).map_err(|error| at(error, 0))?;
    let mut reader = Reader::new(bytes, *limits);
    reader.file(bytes).map_err(|error| at(error, start + reader.stream.offset()))?;
    Ok(reader.module)
}

/// A value with its type, which is known even before the value's definition.
#[derive(Clone, Copy)]
struct Typed {
    value: Value,
    ty: TypeId,
}

struct Reader<'a> {
    stream: BitReader<'a>,
    limits: Limits,
    module: Module,
    /// The names of today's globals.
    strings: &'a [u8],
    /// How many more items records may stand for without listing them. It keeps memory linear in the file.
    allowance: u64,
    /// A record's text.
    text: Vec<u8>,
    // What the file's numbers stand for.
    types: Vec<TypeId>,
    values: Vec<Typed>,
    attribute_groups: HashMap<u64, (u32, AttributeSet)>,
    attribute_lists: Vec<Option<AttributesId>>,
    /// By the id of a constant. Those past the end have no operands.
    constant_sizes: Vec<constants::Size>,
    metadata: metadata::Table,
    globals: globals::Pending,
    convergence_tag: Option<u64>,
    body: function::Body,
    /// `llvm.dbg.value` and `llvm.dbg.declare`, once a debug record has needed them.
    debug_functions: [Option<FunctionId>; 2],
}

/// The item that a field names.
#[inline]
fn find<T: Copy>(items: &[T], number: u64, what: &'static str) -> Result<T> {
    let found = usize::try_from(number).ok().and_then(|index| items.get(index));
    found.copied().ok_or_else(|| BadReference { what, number }.into())
}

impl<'a> Reader<'a> {
    fn new(bytes: &'a [u8], limits: Limits) -> Self {
        // Guesses from the file's size, so that a small shader's tables never grow.
        let items = (bytes.len() / 6).min(1 << 13);
        let mut module = Module { dialect: Dialect::Dxil, ..Module::default() };
        module.insts = Arena::with_capacity(items);
        module.values = Pool::with_capacity(items);
        module.blocks = Arena::with_capacity(items / 16);
        module.edges = Pool::with_capacity(items / 8);
        module.indices = Pool::with_capacity(items / 8);
        module.functions = Arena::with_capacity(32);
        module.symbols = ListInterner::with_capacity(112, 1024);
        module.types.lists = ListInterner::with_capacity(56, 192);
        module.constants.interned = Interner::with_capacity(56.max(items / 8));
        module.metadata.nodes = Interner::with_capacity(112);
        module.metadata.operands = ListInterner::with_capacity(28, 192);
        Self {
            stream: BitReader::new(bytes, limits),
            limits,
            module,
            strings: &[],
            allowance: (1 << 20) + 16 * bytes.len() as u64,
            text: Vec::with_capacity(64),
            types: Vec::with_capacity(96),
            values: Vec::with_capacity(items),
            attribute_groups: HashMap::new(),
            attribute_lists: Vec::new(),
            constant_sizes: Vec::new(),
            metadata: metadata::Table::new(),
            globals: globals::Pending::default(),
            convergence_tag: None,
            body: function::Body::with_capacity(items),
            debug_functions: [None; 2],
        }
    }

    #[inline]
    fn is_modern(&self) -> bool {
        self.module.dialect == Dialect::Modern
    }

    /// Enters a block, and visits its records and the blocks in it.
    #[inline]
    fn entries(&mut self, block: u32, mut visit: impl FnMut(&mut Self, Entry, Fields) -> Result<()>) -> Result<()> {
        self.stream.enter(block)?;
        let mut buffer = RecordBuffer::default();
        loop {
            match self.stream.next(&mut buffer)? {
                (Entry::End, _) => return Ok(()),
                (entry, fields) => visit(self, entry, Fields(fields))?,
            }
        }
    }

    /// Enters a block, and visits its records by their codes.
    #[inline]
    fn records(&mut self, block: u32, mut visit: impl FnMut(&mut Self, u32, Fields) -> Result<()>) -> Result<()> {
        self.entries(block, |this, entry, fields| match entry {
            Entry::Record(code) => visit(this, code, fields),
            _ => this.stream.skip(),
        })
    }

    /// Takes from the allowance.
    fn spend(&mut self, items: u64) -> Result<()> {
        self.allowance = self.allowance.checked_sub(items).ok_or(Inflated {})?;
        Ok(())
    }

    fn symbol(&mut self, characters: &[u64]) -> Symbol {
        self.text.clear();
        self.text.extend(characters.iter().map(|&character| character as u8));
        self.module.symbols.intern(&self.text)
    }

    #[inline]
    fn ty(&self, number: u64) -> Result<TypeId> {
        find(&self.types, number, "type")
    }

    fn module_block(&mut self) -> Result<()> {
        let mut has_version = false;
        self.entries(block::MODULE, |this, entry, mut fields| match entry {
            Entry::Record(module::VERSION) => {
                has_version = true;
                this.version(fields.next()?)
            }
            Entry::Record(code) => this.module_record(code, fields),
            Entry::Block(block::FUNCTION) if !has_version => this.version(0),
            Entry::Block(block) => this.inner_block(block),
            Entry::End => Ok(()),
        })?;
        self.finish_globals()
    }

    fn version(&self, version: u64) -> Result<()> {
        let expected = if self.is_modern() { 2 } else { 1 };
        if version == expected { Ok(()) } else { Err(OtherVersion { found: format!("format {version}") }.into()) }
    }

    fn module_record(&mut self, code: u32, fields: Fields) -> Result<()> {
        match code {
            module::TRIPLE => self.module.triple = self.symbol(fields.0),
            module::DATA_LAYOUT => self.data_layout(fields),
            module::SOURCE_FILENAME if self.is_modern() => self.module.source_filename = self.symbol(fields.0),
            module::SECTION => self.section(fields),
            module::VARIABLE => self.variable(fields)?,
            module::FUNCTION => self.function_header(fields)?,
            module::OLD_ALIAS if !self.is_modern() => self.alias(fields)?,
            module::ALIAS if self.is_modern() => self.alias(fields)?,
            module::ASSEMBLY => return Err(UnreadableFeature { what: "assembly code".into() }.into()),
            module::INDIRECT_FUNCTION if self.is_modern() => {
                return Err(UnreadableFeature { what: "an `ifunc`".into() }.into());
            }
            _ => {}
        }
        Ok(())
    }

    fn inner_block(&mut self, block: u32) -> Result<()> {
        match block {
            INFO_BLOCK => self.stream.read_info_block(),
            block::ATTRIBUTE_GROUPS => self.attribute_groups(),
            block::ATTRIBUTES => self.attribute_lists(),
            block::TYPES => self.type_table(),
            block::CONSTANTS => self.constants(),
            block::METADATA | block::METADATA_KINDS => self.metadata_block(block),
            block::SYMBOLS if !self.is_modern() => self.global_names(),
            block::BUNDLE_TAGS => self.bundle_tags(),
            block::FUNCTION => self.function(),
            _ => self.stream.skip(),
        }
    }

    fn bundle_tags(&mut self) -> Result<()> {
        let mut number = 0;
        self.records(block::BUNDLE_TAGS, |this, _, fields| {
            if fields.0.iter().copied().eq(b"convergencectrl".map(u64::from)) {
                this.convergence_tag = Some(number);
            }
            number += 1;
            Ok(())
        })
    }
}
