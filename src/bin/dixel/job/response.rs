//! Response files: `@FILE` among dxc's words stands for the words in FILE.
//!
//! They are split as Windows splits a command line, since MSBuild writes them so:
//!
//! ```text
//! -D "WIDTH=2 + 3" /Fo"out\my shader.dxil"     double quotes hold white space, and a backslash is itself
//! -D NAME=\"text\" -I "include\\"              but before a quote, one escapes it and two are one
//! ```

use std::path::PathBuf;

use crate::support::table::BadResponseFile;
use crate::support::{Result, files};

/// In all, so that files that name each other end.
const MOST_FILES: usize = 64;

pub struct Expanded {
    pub words: Vec<String>,
    /// The response files that were read.
    pub files: Vec<PathBuf>,
}

pub fn expand(words: &[String]) -> Result<Expanded> {
    let mut expanded = Expanded { words: Vec::with_capacity(words.len()), files: Vec::new() };
    let mut waiting: Vec<String> = words.iter().rev().cloned().collect();
    while let Some(word) = waiting.pop() {
        let Some(path) = word.strip_prefix('@').filter(|path| !["", files::STANDARD_STREAM].contains(path)) else {
            expanded.words.push(word);
            continue;
        };
        let fault = |fault| BadResponseFile { path: path.into(), fault };
        if expanded.files.len() == MOST_FILES {
            return Err(fault("is one more than the 64 that a command line may read").into());
        }
        let bytes = files::read(path.as_ref())?;
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        if is_malformed || text.contains('\0') {
            return Err(fault("is neither UTF-8 nor UTF-16 with a byte order mark").into());
        }
        waiting
            .extend(split(&text).ok_or_else(|| fault("has a quote that its line does not close"))?.into_iter().rev());
        expanded.files.push(path.into());
    }
    Ok(expanded)
}

/// `None` if a line ends inside quotes.
fn split(text: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut is_quoted = false;
    let mut backslashes = 0;
    for character in text.chars().chain(['\n']) {
        match character {
            '\n' | '\r' if is_quoted => return None,
            '"' => {
                let word = word.get_or_insert_default();
                word.truncate(word.len() - usize::div_ceil(backslashes, 2));
                if backslashes % 2 == 1 { word.push('"') } else { is_quoted = !is_quoted }
            }
            _ if character.is_ascii_whitespace() && !is_quoted => words.extend(word.take()),
            _ => word.get_or_insert_default().push(character),
        }
        backslashes = if character == '\\' { backslashes + 1 } else { 0 };
    }
    Some(words)
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn words_are_split_as_on_windows() {
        let words = split("-D \"A=2 + 3\"\r\n\t/Fo\"out\\a b\" \"\" \\\\host\\a N=\\\"t\\\" \"inc\\\\\"").unwrap();
        assert_eq!(words, ["-D", "A=2 + 3", r"/Foout\a b", "", r"\\host\a", "N=\"t\"", r"inc\"]);
        assert_eq!(split("\"open\n\""), None);
    }
}
