//! `IDxcPdbUtils` and `IDxcPdbUtils2`, through which debuggers read a PDB. They differ in the type of their strings.

use std::ffi::c_void;
use std::io;
use std::sync::{Arc, Mutex};

use dixel::dxc::{Argument, Caller, DebugInfo, SourceFile};

use crate::com::{AnyBlob, BasicString, Blob, Class, Error, Guid, Interface, Lent, Object, Out, OutObject, Result};
use crate::com::{interface, required};
use crate::outcome::{Kind, Outcome};
use crate::version::RecordedVersion;
use crate::workers::Workers;
use crate::{locked, text};

const IPDB_UTILS: Guid = Guid::new(0xe6c9647e_9d6a_4c3b_b94c_524b5a6c343d);
const IPDB_UTILS_2: Guid = Guid::new(0x4315d938_f369_4f93_95a2_252017cc3807);

/// The flags that have methods of their own.
const NO_PLAIN_FLAGS: [&str; 3] = ["E", "T", "D"];

#[derive(Default)]
pub struct PdbUtils(Mutex<Arc<Loaded>>);

#[derive(Default)]
struct Loaded {
    file: Option<AnyBlob>,
    info: DebugInfo,
    /// The words of all arguments, of those that are plain flags, and the values of `-D`.
    words: Vec<String>,
    flags: Vec<String>,
    defines: Vec<String>,
}

/// How an interface hands out a string.
trait Text: Sized {
    fn new(text: &str) -> Result<Self>;
}

impl Text for BasicString {
    fn new(text: &str) -> Result<Self> {
        Self::new(text)
    }
}

impl Text for AnyBlob {
    fn new(text: &str) -> Result<Self> {
        Ok(Blob::wide(text))
    }
}

impl Class for PdbUtils {
    const INTERFACES: &[Interface<Self>] = &[
        interface!(
            [IPDB_UTILS_2],
            Self::load,
            Self::get_source_count,
            Self::get_source,
            Self::get_source_name::<AnyBlob>,
            Self::get_zero, // GetLibraryPDBCount
            Self::get_library_pdb,
            Self::get_flag_count,
            Self::get_flag::<AnyBlob>,
            Self::get_word_count,
            Self::get_word::<AnyBlob>,
            Self::get_pair_count,
            Self::get_pair::<AnyBlob>,
            Self::get_define_count,
            Self::get_define::<AnyBlob>,
            Self::get_profile::<AnyBlob>,
            Self::get_entry::<AnyBlob>,
            Self::get_main_file_name::<AnyBlob>,
            Self::get_hash,
            Self::get_name::<AnyBlob>,
            Self::get_version_info,
            Self::get_zero,    // GetCustomToolchainID
            Self::get_no_blob, // GetCustomToolchainData
            Self::get_no_blob, // GetWholeDxil
            Self::is_full,
            Self::is_reference,
        ),
        interface!(
            [IPDB_UTILS],
            Self::load,
            Self::get_source_count,
            Self::get_source,
            Self::get_source_name::<BasicString>,
            Self::get_flag_count,
            Self::get_flag::<BasicString>,
            Self::get_word_count,
            Self::get_word::<BasicString>,
            Self::get_pair_count,
            Self::get_pair::<BasicString>,
            Self::get_define_count,
            Self::get_define::<BasicString>,
            Self::get_profile::<BasicString>,
            Self::get_entry::<BasicString>,
            Self::get_main_file_name::<BasicString>,
            Self::get_hash,
            Self::get_name::<BasicString>,
            Self::is_full,
            Self::get_full_pdb,
            Self::get_version_info,
            Self::refuse, // SetCompiler
            Self::compile_for_full_pdb,
            Self::override_arguments,
            Self::refuse, // OverrideRootSignature
        ),
    ];
}

impl PdbUtils {
    fn loaded(&self) -> Arc<Loaded> {
        locked(&self.0).clone()
    }

    fn load(&self, file: Lent<AnyBlob>) -> Result {
        *locked(&self.0) = Arc::default();
        let file = file.get()?;
        let mut info = DebugInfo::read(file.bytes()?).map_err(|_| Error::INVALID_ARGUMENT)?;
        info.sources.iter_mut().for_each(|source| source.name = text::native_path(&source.name));
        let arguments = info.arguments.iter();
        let is_plain = |argument: &&Argument| !NO_PLAIN_FLAGS.contains(&argument.name.as_str());
        *locked(&self.0) = Arc::new(Loaded {
            file: Some(file.clone()),
            words: arguments.clone().flat_map(Argument::words).collect(),
            flags: arguments.clone().filter(is_plain).flat_map(Argument::words).collect(),
            defines: arguments.filter(|argument| argument.name == "D").map(|define| define.value.clone()).collect(),
            info,
        });
        Ok(())
    }

    fn get_source_count(&self, count: Out<u32>) -> Result {
        count.set(self.loaded().info.sources.len() as u32)
    }

    fn get_source(&self, index: u32, out: OutObject) -> Result {
        out.fill(|| Ok(Blob::encoded(item(&self.loaded().info.sources, index)?.text.clone().into(), text::UTF8)))
    }

    fn get_source_name<T: Text>(&self, index: u32, out: Out<Option<T>>) -> Result {
        out.fill(|| T::new(&item(&self.loaded().info.sources, index)?.name))
    }

    fn get_flag_count(&self, count: Out<u32>) -> Result {
        count.set(self.loaded().flags.len() as u32)
    }

    fn get_flag<T: Text>(&self, index: u32, out: Out<Option<T>>) -> Result {
        out.fill(|| T::new(item(&self.loaded().flags, index)?))
    }

    fn get_word_count(&self, count: Out<u32>) -> Result {
        count.set(self.loaded().words.len() as u32)
    }

    fn get_word<T: Text>(&self, index: u32, out: Out<Option<T>>) -> Result {
        out.fill(|| T::new(item(&self.loaded().words, index)?))
    }

    fn get_pair_count(&self, count: Out<u32>) -> Result {
        count.set(self.loaded().info.arguments.len() as u32)
    }

    fn get_pair<T: Text>(&self, index: u32, name: Out<Option<T>>, value: Out<Option<T>>) -> Result {
        name.set(None)?;
        value.set(None)?;
        let loaded = self.loaded();
        let argument = item(&loaded.info.arguments, index)?;
        give(Some(&argument.name), &name)?;
        give(Some(&argument.value), &value)
    }

    fn get_define_count(&self, count: Out<u32>) -> Result {
        count.set(self.loaded().defines.len() as u32)
    }

    fn get_define<T: Text>(&self, index: u32, out: Out<Option<T>>) -> Result {
        out.fill(|| T::new(item(&self.loaded().defines, index)?))
    }

    fn get_profile<T: Text>(&self, out: Out<Option<T>>) -> Result {
        give(self.loaded().info.profile.as_ref(), &out)
    }

    fn get_entry<T: Text>(&self, out: Out<Option<T>>) -> Result {
        give(self.loaded().info.entry.as_ref(), &out)
    }

    fn get_main_file_name<T: Text>(&self, out: Out<Option<T>>) -> Result {
        give(self.loaded().info.sources.first().map(|source| &source.name), &out)
    }

    fn get_name<T: Text>(&self, out: Out<Option<T>>) -> Result {
        give(self.loaded().info.name.as_ref(), &out)
    }

    fn get_hash(&self, out: OutObject) -> Result {
        out.fill(|| self.loaded().info.hash.clone().map(Blob::binary).ok_or(Error::FAIL))
    }

    fn get_version_info(&self, out: OutObject) -> Result {
        out.fill(|| self.loaded().info.version.clone().map(RecordedVersion).map(Object::new).ok_or(Error::FAIL))
    }

    fn is_full(&self) -> bool {
        self.loaded().info.has_code
    }

    fn is_reference(&self) -> bool {
        self.loaded().info.sources.is_empty()
    }

    fn get_full_pdb(&self, out: OutObject) -> Result {
        let loaded = self.loaded();
        out.fill(|| match &loaded.file {
            Some(file) if loaded.info.has_code => Ok(file.clone()),
            _ => Ok(loaded.compile_again()?.output(Kind::PDB).map_err(|_| Error::FAIL)?.blob.clone()),
        })
    }

    fn compile_for_full_pdb(&self, out: OutObject) -> Result {
        out.fill(|| self.loaded().compile_again())
    }

    /// For what only a console's toolchain records.
    fn get_zero(&self, out: Out<u32>) -> Result {
        out.set(0)
    }

    fn get_no_blob(&self, out: OutObject) -> Result {
        out.set(None)
    }

    fn get_library_pdb(&self, _index: u32, pdb: OutObject, name: OutObject) -> Result {
        name.set_if_wanted(None);
        pdb.set(None).and(Err(Error::INVALID_ARGUMENT))
    }

    fn override_arguments(&self, _pairs: *const c_void, _count: u32) -> Result {
        Err(Error::NOT_IMPLEMENTED)
    }

    fn refuse(&self, _value: *const c_void) -> Result {
        Err(Error::NOT_IMPLEMENTED)
    }
}

impl Loaded {
    /// With `-Zi` in place of `-Zs`, from the recorded files alone.
    fn compile_again(&self) -> Result<Outcome> {
        let main = self.info.sources.first().ok_or(Error::FAIL)?;
        let kept = self.info.arguments.iter().filter(|argument| argument.name != "Zs").flat_map(Argument::words);
        let words: Vec<_> = kept.chain(["-Zi".into(), main.name.clone()]).collect();
        let read = |path: &str, _| {
            let path = text::native_path(path);
            let found = self.info.sources.iter().find(|source| source.name == path);
            found.map(|SourceFile { text, .. }| text.clone().into()).ok_or(io::ErrorKind::NotFound.into())
        };
        Ok(Workers::default().run_words(&words, Caller::Library, main.text.as_bytes(), read))
    }
}

fn item<T>(items: &[T], index: u32) -> Result<&T> {
    required(items.get(index as usize))
}

/// What is missing or empty is a null pointer, and no failure.
fn give<T: Text>(text: Option<&String>, out: &Out<Option<T>>) -> Result {
    match text.filter(|text| !text.is_empty()) {
        Some(text) => out.fill(|| T::new(text)),
        None => out.set(None),
    }
}
