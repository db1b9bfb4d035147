//! `IDxcCompilerArgs`, and the command line that the older interfaces give in pieces.

use std::sync::Mutex;

use crate::com::{Array, Class, Define, Guid, Interface, NarrowText, Result, Wide, WideText, interface};
use crate::{locked, text};

const ICOMPILER_ARGS: Guid = Guid::new(0x73effe2a_70dc_45f8_9690_eff64c02429d);

/// What a caller gives apart from its other arguments. An empty string counts as none.
#[derive(Default)]
pub struct Pieces {
    pub source_name: Option<String>,
    pub entry: Option<String>,
    pub profile: Option<String>,
}

impl Pieces {
    pub fn new(source_name: &WideText, entry: &WideText, profile: &WideText) -> Self {
        Self { source_name: source_name.optional(), entry: entry.optional(), profile: profile.optional() }
    }

    /// One command line. The pieces come after the `arguments`, since they win over an `-E` or a `-T` among those.
    pub fn join(self, arguments: Vec<String>, defines: &[Define]) -> Result<Vec<String>> {
        let given = |piece: Option<String>| piece.filter(|piece| !piece.is_empty());
        let mut words: Vec<String> = given(self.source_name).map(as_no_flag).into_iter().chain(arguments).collect();
        for (flag, value) in [("-E", self.entry), ("-T", self.profile)] {
            words.extend(given(value).into_iter().flat_map(|value| [flag.into(), value]));
        }
        words.extend(as_flags(defines)?);
        Ok(words)
    }
}

fn as_no_flag(name: String) -> String {
    if name.starts_with('-') { format!("./{name}") } else { name }
}

fn as_flags(defines: &[Define]) -> Result<Vec<String>> {
    let mut words = Vec::with_capacity(2 * defines.len());
    for Define { name, value } in defines {
        let name = name.get()?;
        words.extend(["-D".into(), value.optional().map(|value| format!("{name}={value}")).unwrap_or(name)]);
    }
    Ok(words)
}

#[derive(Default)]
pub struct CompilerArguments(Mutex<List>);

#[derive(Default)]
struct List {
    words: Vec<Vec<Wide>>,
    /// The array that callers get: the address of each word.
    addresses: Vec<usize>,
}

impl Class for CompilerArguments {
    const INTERFACES: &[Interface<Self>] = &[interface!(
        [ICOMPILER_ARGS],
        Self::get_arguments,
        Self::get_count,
        Self::add_arguments,
        Self::add_arguments_utf8,
        Self::add_defines,
    )];
}

impl CompilerArguments {
    pub fn add(&self, words: Vec<String>) {
        let mut list = locked(&self.0);
        for word in words {
            let word = text::wide_with_zero(&word);
            list.addresses.push(word.as_ptr().expose_provenance());
            list.words.push(word);
        }
    }

    fn get_arguments(&self) -> *const usize {
        locked(&self.0).addresses.as_ptr()
    }

    fn get_count(&self) -> u32 {
        locked(&self.0).words.len() as u32
    }

    fn add_arguments(&self, words: Array<WideText>, count: u32) -> Result {
        words.strings(count).map(|words| self.add(words))
    }

    fn add_arguments_utf8(&self, words: Array<NarrowText>, count: u32) -> Result {
        let words = words.get(count)?.iter().map(|word| Ok(word.get()?.to_string_lossy().into_owned()));
        words.collect::<Result<_>>().map(|words| self.add(words))
    }

    fn add_defines(&self, defines: Array<Define>, count: u32) -> Result {
        as_flags(defines.get(count)?).map(|words| self.add(words))
    }
}
