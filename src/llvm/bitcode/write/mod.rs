//! Writes a module of the DXIL dialect as LLVM 3.7 bitcode, in the forms that DXC writes.
//!
//! One walk numbers what the module reaches, and a second writes it. Equal modules give equal bytes.

mod abbreviations;
mod attributes;
mod constants;
mod function;
mod metadata;
mod numbering;
mod selection;
mod types;

use hashbrown::HashMap;

use self::numbering::Numbering;
use self::selection::Selection;
use super::records::{align_code, block, module, symbol};
use super::stream::{BitWriter, is_char6};
use crate::diagnostic::Result;
use crate::llvm::*;

/// The module's bitcode. It fails only if the module holds something that LLVM 3.7 lacks.
pub(crate) fn write(module: &Module) -> Result<Vec<u8>> {
    let mut encoder = Encoder::default();
    encoder.write(module).map(|()| encoder.bytes)
}

/// As [`write`], but without locations, and without the functions, calls and named metadata under `llvm.dbg.`.
pub(crate) fn write_without_debug_info(module: &Module) -> Result<Vec<u8>> {
    let mut encoder = Encoder::default();
    encoder.write_selection(Selection { has_debug_info: false, ..Selection::all(module) }).map(|()| encoder.bytes)
}

/// Writes one module after another into the same buffers.
#[derive(Default)]
pub(crate) struct Encoder {
    /// The bitcode of the last module.
    pub bytes: Vec<u8>,
    numbers: Numbering,
    fields: Vec<u64>,
}

impl Encoder {
    /// See [`write`].
    pub(crate) fn write(&mut self, module: &Module) -> Result<()> {
        self.write_selection(Selection::all(module))
    }

    /// Writes a module that has this named metadata and this data layout, and a declaration for each definition of `module`.
    pub(crate) fn write_interface(&mut self, module: &Module, roots: &[NamedMetadata], layout: &str) -> Result<()> {
        let data_layout = layout.as_bytes();
        self.write_selection(Selection { has_code: false, roots, data_layout, ..Selection::all(module) })
    }

    fn write_selection(&mut self, selection: Selection) -> Result<()> {
        let module = selection.module;
        self.numbers.number(selection);
        self.bytes.clear();
        self.bytes.reserve(1024 + if selection.has_code { module.insts.len() * 12 } else { 0 });
        self.fields.clear();
        self.fields.reserve(32);
        let mut writer = Writer {
            module,
            selection,
            numbers: &self.numbers,
            bits: BitWriter::new(std::mem::take(&mut self.bytes)),
            fields: std::mem::take(&mut self.fields),
            type_width: usize::BITS - self.numbers.types.order.len().leading_zeros(),
        };
        let outcome = writer.module();
        self.fields = writer.fields;
        self.bytes = writer.bits.finish();
        outcome
    }
}

struct Writer<'a> {
    module: &'a Module,
    selection: Selection<'a>,
    numbers: &'a Numbering,
    bits: BitWriter,
    /// The record under construction.
    fields: Vec<u64>,
    /// Bits in the number of a type.
    type_width: u32,
}

impl Writer<'_> {
    fn module(&mut self) -> Result<()> {
        let open = self.bits.enter(block::MODULE, 3);
        // In version 1, operands count back from their instruction.
        self.bits.record(module::VERSION, &[1]);
        abbreviations::write_shared(&mut self.bits, self.type_width);
        self.attributes();
        self.types()?;
        for (code, text) in
            [(module::TRIPLE, &self.module[self.module.triple]), (module::DATA_LAYOUT, self.selection.data_layout)]
        {
            if !text.is_empty() {
                self.bits.text_record(code, &[], text);
            }
        }
        self.globals();
        self.constants(&self.numbers.constants.order);
        self.metadata()?;
        self.metadata_kinds();
        let names = (0..).zip(self.selection.headers()).map(|(number, header)| (symbol::VALUE, number, header.name));
        self.symbols(names);
        for (id, _) in self.selection.definitions() {
            self.function(id)?;
        }
        self.bits.leave(open);
        Ok(())
    }

    /// Writes the record under construction.
    #[inline]
    fn flush(&mut self, code: u32) {
        self.bits.record(code, &self.fields);
        self.fields.clear();
    }

    #[inline]
    fn type_number(&self, ty: TypeId) -> u64 {
        self.numbers.types.of(ty)
    }

    /// Writes the names of sections, and numbers them from 1.
    fn sections(&mut self) -> HashMap<Symbol, u64> {
        let mut sections = HashMap::new();
        for header in self.selection.headers().filter(|header| !header.section.is_empty()) {
            let number = sections.len() as u64 + 1;
            sections.entry(header.section).or_insert_with(|| {
                self.bits.text_record(module::SECTION, &[], &self.module[header.section]);
                number
            });
        }
        sections
    }

    fn globals(&mut self) {
        let module = self.module;
        let numbers = self.numbers;
        let sections = self.sections();
        let common = |header: &Header| {
            let section = sections.get(&header.section).copied().unwrap_or(0);
            let [linkage, visibility] = [header.linkage.code(), header.visibility.code()].map(u64::from);
            (linkage, align_code(header.align), section, visibility, u64::from(header.unnamed_address))
        };
        for Global { header, is_constant, initializer } in self.selection.variables() {
            let (linkage, align, section, visibility, unnamed) = common(header);
            let space = if let Type::Pointer { space, .. } = module[module[header.address].ty] { space } else { 0 };
            // The second bit says that the type is the variable's, not its address's.
            let form = u64::from(space) << 2 | 2 | u64::from(*is_constant);
            let ty = self.type_number(header.ty);
            let initializer = numbers.constants.of_optional(*initializer);
            let fields = [ty, form, initializer, linkage, align, section, visibility, 0, unnamed, 0, 0, 0];
            self.bits.record(module::VARIABLE, if visibility | unnamed == 0 { &fields[..6] } else { &fields });
        }
        for function in self.selection.functions() {
            let (linkage, align, section, visibility, unnamed) = common(&function.header);
            let ty = self.type_number(function.header.ty);
            let convention = function.calling_convention.into();
            let declared = (function.is_declaration() || !self.selection.has_code).into();
            let linkage = if self.selection.has_code { linkage } else { Linkage::External.code().into() };
            let attributes = numbers.attributes.of_optional(self.selection.attributes(function));
            let fields =
                [ty, convention, declared, linkage, attributes, align, section, visibility, 0, unnamed, 0, 0, 0, 0, 0];
            self.bits.record(module::FUNCTION, &fields);
        }
        for Alias { header, target } in self.selection.aliases() {
            let (linkage, _, _, visibility, unnamed) = common(header);
            let ty = self.type_number(module[header.address].ty);
            self.bits
                .record(module::OLD_ALIAS, &[ty, numbers.constants.of(*target), linkage, visibility, 0, 0, unnamed]);
        }
    }

    /// Writes a symbol table from the code, the number and the name of each value or block, unless none has a name.
    fn symbols(&mut self, entries: impl Iterator<Item = (u32, u64, Symbol)>) {
        let mut open = None;
        entries.filter(|(_, _, name)| !name.is_empty()).for_each(|(code, number, name)| {
            open.get_or_insert_with(|| self.bits.enter(block::SYMBOLS, 4));
            self.symbol(code, number, &self.module[name]);
        });
        if let Some(open) = open {
            self.bits.leave(open);
        }
    }

    fn symbol(&mut self, code: u32, number: u64, name: &[u8]) {
        if code == symbol::VALUE && is_char6(name) {
            self.bits.abbreviated(abbreviations::char6_value_symbol(self.type_width), &[number], name);
        } else {
            self.bits.abbreviated(abbreviations::symbol(self.type_width), &[code.into(), number], name);
        }
    }
}
