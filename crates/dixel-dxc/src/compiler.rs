//! `IDxcCompiler3`, and the older `IDxcCompiler` and `IDxcCompiler2`, which take the command line in pieces.

use std::io;

use dixel::dxc::{Caller, FileKind};

use crate::arguments::Pieces;
use crate::com::{AnyBlob, Array, Blob, Buffer, Class, Define, Error, Guid, IncludeHandler, Interface, Lent, Object};
use crate::com::{Out, OutObject, Result, TaskString, WideText, interface, required};
use crate::outcome::{Kind, Outcome};
use crate::text;
use crate::version::Versioned;
use crate::workers::Workers;

const ICOMPILER: Guid = Guid::new(0x8c210bf3_011f_4422_8d70_6f9acb8db617);
const ICOMPILER_2: Guid = Guid::new(0xa005a9d9_b8bb_4594_b5c9_0e633bec4d37);
const ICOMPILER_3: Guid = Guid::new(0x228b4687_5a6a_4730_900c_9702b2203f54);

#[derive(Default)]
pub struct Compiler(Workers);

impl Versioned for Compiler {}

impl Class for Compiler {
    const INTERFACES: &[Interface<Self>] = &[
        interface!([ICOMPILER_3], Self::compile, Self::disassemble),
        interface!(
            [ICOMPILER, ICOMPILER_2],
            Self::compile_pieces,
            Self::preprocess,
            Self::disassemble_blob,
            Self::compile_with_debug,
        ),
        Self::VERSION_INFO,
        Self::VERSION_INFO_3,
    ];
}

impl Compiler {
    fn run(&self, words: &[String], caller: Caller, source: &[u8], includes: Option<&IncludeHandler>) -> Outcome {
        self.0.run_words(words, caller, source, |path, kind| load(includes, path, kind))
    }

    fn compile(
        &self,
        source: Option<&Buffer>,
        arguments: Array<WideText>,
        argument_count: u32,
        includes: Lent<IncludeHandler>,
        id: Option<&Guid>,
        out: OutObject,
    ) -> Result {
        out.fill(|| {
            let source = required(source)?;
            let source = text::to_utf8(source.bytes()?, source.code_page);
            let outcome = self.run(&arguments.strings(argument_count)?, Caller::Library, &source, includes.optional());
            Object::new(outcome).query(required(id)?)
        })
    }

    fn disassemble(&self, binary: Option<&Buffer>, id: Option<&Guid>, out: OutObject) -> Result {
        out.fill(|| {
            let listing = dixel::disassemble(required(binary)?.bytes()?).map(String::into_bytes);
            Object::new(Outcome::of(Kind::DISASSEMBLY, listing)).query(required(id)?)
        })
    }

    fn compile_pieces(
        &self,
        source: Lent<AnyBlob>,
        source_name: WideText,
        entry: WideText,
        profile: WideText,
        arguments: Array<WideText>,
        argument_count: u32,
        defines: Array<Define>,
        define_count: u32,
        includes: Lent<IncludeHandler>,
        out: OutObject,
    ) -> Result {
        out.fill(|| {
            let pieces = Pieces::new(&source_name, &entry, &profile);
            let words = pieces.join(arguments.strings(argument_count)?, defines.get(define_count)?)?;
            Ok(self.run(&words, Caller::LibraryWithoutPdb, &text::of_blob(source.get()?)?, includes.optional()))
        })
    }

    fn preprocess(
        &self,
        source: Lent<AnyBlob>,
        source_name: WideText,
        arguments: Array<WideText>,
        argument_count: u32,
        defines: Array<Define>,
        define_count: u32,
        includes: Lent<IncludeHandler>,
        out: OutObject,
    ) -> Result {
        out.fill(|| {
            let pieces = Pieces { source_name: source_name.optional(), ..Pieces::default() };
            let mut words = pieces.join(arguments.strings(argument_count)?, defines.get(define_count)?)?;
            words.extend(["-P", "-Fi", "preprocessed.hlsl"].map(String::from));
            Ok(self.run(&words, Caller::Library, &text::of_blob(source.get()?)?, includes.optional()))
        })
    }

    fn disassemble_blob(&self, binary: Lent<AnyBlob>, out: OutObject) -> Result {
        out.fill(|| dixel::disassemble(binary.get()?.bytes()?).map(Blob::utf8).map_err(|_| Error::CONTAINER_INVALID))
    }

    fn compile_with_debug(
        &self,
        source: Lent<AnyBlob>,
        source_name: WideText,
        entry: WideText,
        profile: WideText,
        arguments: Array<WideText>,
        argument_count: u32,
        defines: Array<Define>,
        define_count: u32,
        includes: Lent<IncludeHandler>,
        out: OutObject,
        pdb_name: Out<Option<TaskString>>,
        pdb: OutObject,
    ) -> Result {
        pdb_name.set_if_wanted(None);
        pdb.set_if_wanted(None);
        out.fill(|| {
            let pieces = Pieces::new(&source_name, &entry, &profile);
            let words = pieces.join(arguments.strings(argument_count)?, defines.get(define_count)?)?;
            let caller = if pdb.is_null() { Caller::LibraryWithoutPdb } else { Caller::Library };
            let outcome = self.run(&words, caller, &text::of_blob(source.get()?)?, includes.optional());
            if let Ok(output) = outcome.output(Kind::PDB) {
                if let Some(name) = output.name.as_ref().filter(|_| !pdb_name.is_null()) {
                    pdb_name.fill(|| TaskString::wide(name))?;
                }
                pdb.set_if_wanted(Some(output.blob.clone().into()));
            }
            Ok(outcome)
        })
    }
}

/// Without a handler, there are no files.
fn load(includes: Option<&IncludeHandler>, path: &str, kind: FileKind) -> io::Result<Vec<u8>> {
    let path = if kind == FileKind::Include { text::native_path(path) } else { path.into() };
    let blob = includes.and_then(|includes| includes.load(&path)).ok_or(io::ErrorKind::NotFound)?;
    let bytes = match kind {
        FileKind::Include => text::of_blob(&blob),
        FileKind::Binary => blob.bytes().map(Into::into),
    };
    bytes.map(Into::into).map_err(|_| io::Error::other("its blob has a size, but no memory"))
}
