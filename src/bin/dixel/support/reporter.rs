//! Shows messages on standard error, for a person or as JSON, and remembers whether one was an error.

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use dixel::printable;

use super::json;
use super::message::{Location, Message, Severity};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum MessageFormat {
    Human,
    Json,
}

impl MessageFormat {
    /// The format that a command line asks for, when clap has refused the rest of it.
    pub fn named_in(words: &[OsString]) -> Self {
        let is_json = words.iter().any(|word| word == "--message-format=json")
            || words.windows(2).any(|pair| pair == ["--message-format", "json"]);
        if is_json { Self::Json } else { Self::Human }
    }
}

pub struct Reporter {
    format: MessageFormat,
    has_failed: AtomicBool,
}

impl Reporter {
    pub fn new(format: MessageFormat) -> Self {
        Self { format, has_failed: AtomicBool::new(false) }
    }

    pub fn is_for_a_person(&self) -> bool {
        self.format == MessageFormat::Human
    }

    /// Shows a message. After an error, the command exits with 1.
    pub fn report(&self, message: &Message) {
        if message.severity == Severity::Error {
            self.fail();
        }
        let text = match self.format {
            MessageFormat::Human => render(message),
            MessageFormat::Json => {
                json::for_terminal(&serde_json::to_string(&**message).expect("its keys are strings"))
            }
        };
        // If standard error is closed there is no one to tell. `anstream` drops the colours unless they are wanted.
        let _ = anstream::stderr().write_all((text + "\n").as_bytes());
    }

    /// Makes the command exit with 1, for a failure that it has shown in another way.
    pub fn fail(&self) {
        self.has_failed.store(true, Ordering::Relaxed);
    }

    pub fn exit_code(&self) -> ExitCode {
        if self.has_failed.load(Ordering::Relaxed) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }
}

fn render(message: &Message) -> String {
    let level = match message.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let mut group = Group::with_title(level.primary_title(printable(&message.message)).id(message.code));
    let origin = message.file.as_deref().map(|file| Origin::path(printable(file)));
    let place = message.location.as_ref().map(without_c1_controls);
    if let Some(place) = &place {
        let caret = AnnotationKind::Primary.span(place.highlight.clone());
        let snippet = Snippet::source(&place.excerpt).line_start(place.line).annotation(caret);
        // The snippet counts columns from the start of the excerpt, which may be the middle of a long line.
        let before = place.excerpt.get(..place.highlight.start).unwrap_or_default();
        group = if before.chars().count() + 1 == place.column {
            group.element(snippet.path(message.file.as_deref().map(printable)))
        } else {
            group.elements(origin.map(|origin| origin.line(place.line).char_column(place.column))).element(snippet)
        };
    } else {
        group = group.elements(origin);
    }
    group = group.elements(message.notes.iter().map(|note| Level::NOTE.message(printable(note))));
    group = group.elements((!message.help.is_empty()).then(|| Level::HELP.message(printable(&message.help))));
    let tool_output: String = message.tool_output.iter().flat_map(|said| said.lines()).map(printable_line).collect();
    tool_output + &Renderer::styled().render(&[group])
}

/// A line that another program has printed, which may quote any name.
fn printable_line(line: &str) -> String {
    line.split('\t').map(printable).collect::<Vec<_>>().join("\t") + "\n"
}

/// The renderer shows ASCII's control characters in an excerpt as pictures, but passes U+0080 to U+009F on.
fn without_c1_controls(place: &Location) -> Location {
    // The stand-in takes two bytes too, so the highlight stays where it is.
    let excerpt = place.excerpt.replace(|character| matches!(character, '\u{80}'..='\u{9f}'), "¿");
    Location { excerpt, ..place.clone() }
}
