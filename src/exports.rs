//! Which functions a library offers, and under which names: the lists of [`Options::exports`](crate::Options::exports).
//!
//! ```text
//! shade;near,far=trace        offers `shade`, and `trace` twice, as `near` and as `far`
//! ```

use hashbrown::{HashMap, HashSet};

use crate::diagnostic::Result;
use crate::diagnostic::table::{BadExportList, ExportCollision, UnknownExport};
use crate::dxil::{renamed, unmangled};

/// What the lists ask of one function, or of all overloads of one name.
#[derive(Default)]
struct Request {
    /// Plain names, each once.
    names: Vec<Vec<u8>>,
    is_met: bool,
}

#[derive(Default)]
pub(crate) struct Exports {
    /// By a plain or a mangled name.
    requests: HashMap<Vec<u8>, Request>,
    given: HashSet<Vec<u8>>,
}

impl Exports {
    pub(crate) fn parse(lists: &[String]) -> Result<Self> {
        let mut exports = Self::default();
        for item in lists.iter().flat_map(|list| list.split(';')) {
            let (names, function) = item.split_once('=').unwrap_or((item, item));
            if names.is_empty() || function.is_empty() {
                return Err(BadExportList { item: item.to_owned() }.into());
            }
            let request = exports.requests.entry(unescaped(function)).or_default();
            for name in names.split(',').filter(|name| !name.is_empty()).map(unescaped) {
                let name = unmangled(&name).to_vec();
                if !request.names.contains(&name) {
                    request.names.push(name);
                }
            }
        }
        Ok(exports)
    }

    /// The symbols under which the function with this symbol is offered. There may be none. Without any list,
    /// every function keeps its own.
    pub(crate) fn names_of(&mut self, symbol: &[u8]) -> Result<Vec<Vec<u8>>> {
        let key = if self.requests.contains_key(symbol) { symbol } else { unmangled(symbol) };
        let symbols = match self.requests.is_empty() {
            true => vec![symbol.to_vec()],
            false => self.requests.get_mut(key).map_or_else(Vec::new, |request| {
                request.is_met = true;
                request.names.iter().map(|name| renamed(symbol, name)).collect()
            }),
        };
        match symbols.iter().find(|&symbol| !self.given.insert(symbol.clone())) {
            Some(symbol) => Err(ExportCollision { name: text(unmangled(symbol)) }.into()),
            None => Ok(symbols),
        }
    }

    /// Refuses a name that no function has had.
    pub(crate) fn finish(self) -> Result<()> {
        let unmet = self.requests.iter().filter(|(_, request)| !request.is_met).map(|(name, _)| name);
        unmet.min().map_or(Ok(()), |name| Err(UnknownExport { name: text(name) }.into()))
    }
}

fn text(name: &[u8]) -> String {
    name.escape_ascii().to_string()
}

/// A mangled name is written as a listing shows it, with `\01` for its first byte.
fn unescaped(name: &str) -> Vec<u8> {
    name.strip_prefix("\\01").map_or_else(|| name.as_bytes().to_vec(), |rest| [b"\x01", rest.as_bytes()].concat())
}
