//! Reads a job file: the arguments of one `compile` on each line.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use clap::{Args, FromArgMatches};
use hashbrown::HashMap;

use super::{Job, Request, Settings};
use crate::support::table::{BadQuoting, StreamInBatch};
use crate::support::{Claims, Result, arguments};

pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
    pub job: Result<Job>,
}

/// The lines of `file` that are neither blank nor comments. A faulty one does not stop the others.
pub fn parse<'a>(text: &'a str, file: &Path) -> Vec<Line<'a>> {
    let mut parser = Parser::new();
    let mut lines = Vec::new();
    for (number, text) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        let job = match split(text) {
            Some(words) if words.is_empty() => continue,
            Some(words) => parser.job(&words),
            None => Err(BadQuoting {}.into()),
        };
        lines.push(Line { number, text, job });
    }
    refuse_clashes(&mut lines, file);
    lines
}

fn refuse_clashes(lines: &mut [Line], file: &Path) {
    let mut claims = Claims::default();
    claims.read(file);
    lines.iter().flat_map(|line| &line.job).for_each(|job| job.claim_inputs(&mut claims));
    for line in lines {
        if let Ok(Err(message)) = line.job.as_ref().map(|job| job.claim_outputs(&mut claims)) {
            line.job = Err(message);
        }
    }
}

/// Splits as a POSIX shell does, but keeps the backslashes of Windows paths.
fn split(line: &str) -> Option<Vec<String>> {
    /// Stands for a kept backslash while the line is split. No argument can hold it.
    const KEPT: &str = "\0";
    if line.contains(KEPT) {
        return None;
    }
    let mut guarded = String::with_capacity(line.len());
    let mut rest = line;
    while let Some((before, after)) = rest.split_once('\\') {
        guarded.push_str(before);
        let starts_word = guarded.is_empty() || guarded.ends_with([' ', '\t', '"']);
        let (written, next) = match after.strip_prefix('\\') {
            // The start of `\\server\share`.
            Some(next) if starts_word => ("\0\0", next),
            Some(next) => ("\\\\", next),
            // A shell has no reason to escape these.
            None if after.starts_with(|c: char| c.is_alphanumeric() || c == '.' || c == '_') => (KEPT, after),
            None => ("\\", after),
        };
        guarded.push_str(written);
        rest = next;
    }
    guarded.push_str(rest);
    let restored = |word: String| if word.contains(KEPT) { word.replace(KEPT, "\\") } else { word };
    Some(shlex::split(&guarded)?.into_iter().map(restored).collect())
}

struct Parser {
    command: clap::Command,
    /// Running clap costs a tenth of a small job, so lines of the usual form share the result for the same flags.
    known: HashMap<Vec<String>, Arc<Settings>>,
}

impl Parser {
    fn new() -> Self {
        let command = Request::augment_args(clap::Command::new("compile").no_binary_name(true).disable_help_flag(true));
        Self { command, known: HashMap::new() }
    }

    fn job(&mut self, words: &[String]) -> Result<Job> {
        let is_name = |word: &str| !word.is_empty() && !word.starts_with('-');
        let job = match words {
            [input, flags @ .., option, output] if is_name(input) && option == "-o" && is_name(output) => {
                let settings = match self.known.get(flags) {
                    Some(settings) => settings.clone(),
                    None => Settings::new(self.request(words)?.flags)?,
                };
                self.known.entry_ref(flags).or_insert_with(|| settings.clone());
                Job::with_settings(input.into(), Some(output.as_ref()), settings)
            }
            _ => Job::new(self.request(words)?)?,
        };
        if job.uses_a_standard_stream() { Err(StreamInBatch {}.into()) } else { Ok(job) }
    }

    fn request(&mut self, words: &[String]) -> Result<Request> {
        let words = arguments::respell(words.iter().map(OsString::from));
        let matches = self.command.try_get_matches_from_mut(words);
        let request = matches.and_then(|mut matches| Request::from_arg_matches_mut(&mut matches));
        request.map_err(|error| arguments::refusal(&error))
    }
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn quoting_is_a_shells() {
        let words = split(r#"'a b' "c\"d" e\ f 'g'\''h' i\\j # comment"#).unwrap();
        assert_eq!(words, ["a b", "c\"d", "e f", "g'h", r"i\j"]);
    }

    #[test]
    fn windows_paths_keep_their_backslashes() {
        let words = split(r#"C:\new\1.ll ..\..\_é\é "D:\my dir\a" 'E:\x\y' \\host\share "\\host\a b""#).unwrap();
        assert_eq!(words, [r"C:\new\1.ll", r"..\..\_é\é", r"D:\my dir\a", r"E:\x\y", r"\\host\share", r"\\host\a b"]);
    }

    #[test]
    fn unfinished_lines_are_refused() {
        assert_eq!(["'a", "a\\", "a\0b"].map(split), [None, None, None]);
    }
}
