//! Reads a job file: the arguments of one `compile` on each line, or the word `dxc` and its arguments.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use clap::{Args, FromArgMatches};
use hashbrown::HashMap;

use super::words::{Split, split};
use super::{DxcCommand, Job, Request, Settings, Task};
use crate::support::table::{BadQuoting, JobFileEncoding, StreamInBatch};
use crate::support::{Claims, Result, arguments};

pub struct Line {
    pub number: usize,
    pub text: String,
    pub job: Result<Task>,
}

/// The lines that are neither blank nor comments. A faulty one does not stop the others.
///
/// The whole file is refused if it is in another encoding, since its names would be other names. A comment may hold any
/// bytes but NUL, which is the mark of UTF-32, and of UTF-16 without a byte order mark.
pub fn parse(file: &[u8]) -> Result<Vec<Line>> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(file);
    let mut parser = Parser::new();
    let mut lines = Vec::new();
    for (number, text) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        let Split { words, is_complete } = split(text);
        if text.contains('\0') || is_malformed && words.iter().any(|word| word.contains(char::REPLACEMENT_CHARACTER)) {
            return Err(JobFileEncoding { line: number }.into());
        }
        if !words.is_empty() {
            let job = if is_complete { parser.task(&words) } else { Err(BadQuoting {}.into()) };
            lines.push(Line { number, text: text.to_owned(), job });
        }
    }
    Ok(lines)
}

/// Refuses each job that would write any job's input, a file that `claims` has already, or an earlier job's output.
pub fn refuse_clashes(lines: &mut [Line], mut claims: Claims) {
    for line in &*lines {
        match &line.job {
            Ok(job) => job.claim_inputs(&mut claims),
            Err(_) => claim_possible_inputs(&line.text, &mut claims),
        }
    }
    for line in lines {
        if let Ok(job) = &line.job
            && let Err(message) = job.claim_outputs(&mut claims)
        {
            line.job = Err(message);
        }
    }
}

/// What a faulty line means is unknown, so each file that it names counts as an input, unless it follows `-o`.
fn claim_possible_inputs(line: &str, claims: &mut Claims) {
    let Split { mut words, is_complete } = split(line);
    if !is_complete {
        // The open quote has swallowed the words after it.
        let swallowed = words.last().map(|last| split(last).words);
        words.extend(swallowed.into_iter().flatten());
    }
    let mut is_output = false;
    for word in &words {
        let name = word.strip_prefix("--").and_then(|flag| flag.split_once('=')).filter(|(flag, _)| *flag != "output");
        let name = name.map_or(&**word, |(_, value)| value);
        if !is_output && Path::new(name).is_file() {
            claims.input(name.as_ref());
        }
        is_output = matches!(&**word, "-o" | "-Fo" | "-Fi" | "--output");
    }
}

struct Parser {
    command: clap::Command,
    /// Lines of the form `INPUT FLAGS -o OUTPUT` share the result for the same flags, since clap takes 4% of the
    /// instructions of a small job.
    settings_by_flags: HashMap<Vec<String>, Arc<Settings>>,
}

impl Parser {
    fn new() -> Self {
        let command = Request::augment_args(clap::Command::new("compile").no_binary_name(true).disable_help_flag(true));
        Self { command, settings_by_flags: HashMap::new() }
    }

    fn task(&mut self, words: &[String]) -> Result<Task> {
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
        let matches = self.command.try_get_matches_from_mut(words);
        let request = matches.and_then(|mut matches| Request::from_arg_matches_mut(&mut matches));
        request.map_err(|error| arguments::refusal(&error))
    }
}
