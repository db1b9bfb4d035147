//! Reads a job file: the arguments of one `compile` on each line, or the word `dxc` and its arguments.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use clap::{Args, FromArgMatches};
use hashbrown::HashMap;

use super::template::Template;
use super::words::{Split, split};
use super::{DxcCommand, Job, Request, Settings, Task};
use crate::support::table::{BadQuoting, BatchTooLarge, JobFileEncoding, StreamInBatch};
use crate::support::{Claims, Result, arguments};

/// What the lists of one file may make in all. Every job is in memory until the last has been read.
const MOST_PERMUTATIONS: usize = 1 << 20;
const MOST_PERMUTED_BYTES: usize = 1 << 30;

pub struct Line {
    pub number: usize,
    pub text: String,
    pub template: Result<Template>,
}

impl Line {
    /// How many it stands for. A faulty line is one job, which fails.
    pub fn jobs(&self) -> usize {
        self.template.as_ref().map_or(1, |template| template.permutations.count())
    }
}

/// The lines that are neither blank nor comments. A faulty one does not stop the others.
///
/// The whole file is refused if it is in another encoding, since its names would be other names. A comment may hold any
/// bytes but NUL, which is the mark of UTF-32, and of UTF-16 without a byte order mark.
pub fn parse(file: &[u8]) -> Result<Vec<Line>> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(file);
    let mut lines = Vec::new();
    for (number, text) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        let line = split(text);
        let is_mangled = is_malformed && line.words.iter().any(|word| word.contains(char::REPLACEMENT_CHARACTER));
        if is_mangled || text.contains('\0') {
            return Err(JobFileEncoding { line: number }.into());
        }
        if !line.words.is_empty() {
            let template = if line.is_complete { Template::new(line) } else { Err(BadQuoting {}.into()) };
            lines.push(Line { number, text: text.to_owned(), template });
        }
    }
    check_size(&lines).map(|()| lines)
}

fn check_size(lines: &[Line]) -> Result<()> {
    let mut permutations = 0;
    let mut bytes = 0;
    for line in lines {
        let Some(template) = line.template.as_ref().ok().filter(|template| template.has_lists()) else { continue };
        permutations += template.permutations.count();
        bytes = template.most_bytes().saturating_mul(template.permutations.count()).saturating_add(bytes);
        if permutations > MOST_PERMUTATIONS {
            return Err(BatchTooLarge { line: line.number, limit: MOST_PERMUTATIONS, what: "jobs" }.into());
        } else if bytes > MOST_PERMUTED_BYTES {
            return Err(BatchTooLarge { line: line.number, limit: MOST_PERMUTED_BYTES, what: "bytes" }.into());
        }
    }
    Ok(())
}

/// The words of a line that may end inside quotes.
pub fn possible_words(line: &str) -> Vec<String> {
    let Split { mut words, is_complete, .. } = split(line);
    if !is_complete {
        // The open quote has swallowed the words after it.
        let swallowed = words.last().map(|last| split(last).words);
        words.extend(swallowed.into_iter().flatten());
    }
    words
}

/// What a faulty job means is unknown, so each file that it names counts as an input, unless it follows `-o`.
pub fn claim_possible_inputs(words: &[String], claims: &mut Claims) {
    let mut is_output = false;
    for word in words {
        let name = word.strip_prefix("--").and_then(|flag| flag.split_once('=')).filter(|(flag, _)| *flag != "output");
        let name = name.map_or(&**word, |(_, value)| value);
        if !is_output && Path::new(name).is_file() {
            claims.input(name.as_ref());
        }
        is_output = matches!(&**word, "-o" | "-Fo" | "-Fi" | "--output");
    }
}

/// Makes jobs of words. Each thread has its own.
#[derive(Default)]
pub struct Parser {
    /// Made at the first use, since a file of lines for dxc does not need it.
    command: Option<clap::Command>,
    /// Lines of the form `INPUT FLAGS -o OUTPUT` share the result for the same flags, since clap takes 4% of the
    /// instructions of a small job.
    settings_by_flags: HashMap<Vec<String>, Arc<Settings>>,
}

impl Parser {
    pub fn task(&mut self, words: &[String]) -> Result<Task> {
        let task = match words {
            [first, rest @ ..] if first == "dxc" => match DxcCommand::parse(rest)? {
                DxcCommand::Job(job) => Task::Dxc(job),
                DxcCommand::Show(_) => return Err(StreamInBatch {}.into()),
            },
            _ => Task::Compile(Box::new(self.job(words)?)),
        };
        if task.uses_a_standard_stream() { Err(StreamInBatch {}.into()) } else { Ok(task) }
    }

    fn job(&mut self, words: &[String]) -> Result<Job> {
        let is_name = |word: &str| !word.is_empty() && !word.starts_with('-');
        Ok(match words {
            [input, flags @ .., option, output] if is_name(input) && option == "-o" && is_name(output) => {
                let settings = match self.settings_by_flags.get(flags) {
                    Some(settings) => settings.clone(),
                    None => {
                        let settings = Settings::new(self.request(words)?.flags)?;
                        self.settings_by_flags.insert(flags.to_vec(), settings.clone());
                        settings
                    }
                };
                Job::with_settings(input.into(), Some(output.as_ref()), settings)
            }
            _ => Job::new(self.request(words)?)?,
        })
    }

    fn request(&mut self, words: &[String]) -> Result<Request> {
        let words = arguments::respell(words.iter().map(OsString::from));
        let bare = || clap::Command::new("compile").no_binary_name(true).disable_help_flag(true);
        let matches = self.command.get_or_insert_with(|| Request::augment_args(bare())).try_get_matches_from_mut(words);
        let request = matches.and_then(|mut matches| Request::from_arg_matches_mut(&mut matches));
        request.map_err(|error| arguments::refusal(&error))
    }
}
