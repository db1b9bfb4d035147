//! Shows messages on standard error, for a person or as JSON, and remembers whether one was an error.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use dixel::printable;

use super::json;
use super::message::{Label, Location, Message, Severity};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum MessageFormat {
    Human,
    Json,
    /// The default of `dxc`, which no flag names.
    #[value(skip)]
    Dxc,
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
    has_colours: bool,
    has_failed: AtomicBool,
}

impl Reporter {
    pub fn new(format: MessageFormat) -> Self {
        let has_colours = anstream::AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never;
        Self { format, has_colours, has_failed: AtomicBool::new(false) }
    }

    pub fn is_for_a_person(&self) -> bool {
        self.format == MessageFormat::Human
    }

    /// Shows a message. After an error, the command exits with 1.
    pub fn report(&self, message: &Message) {
        self.print(&self.prepare(message));
    }

    /// The first half of [`Self::report`], which any thread may do without waiting: the lines to print.
    pub fn prepare(&self, message: &Message) -> String {
        if message.severity == Severity::Error {
            self.fail();
        }
        let text = match self.format {
            MessageFormat::Human => render(message, self.has_colours),
            MessageFormat::Dxc => message.in_dxc_form().trim_end().to_owned(),
            MessageFormat::Json => {
                json::for_terminal(&serde_json::to_string(&**message).expect("its keys are strings"))
            }
        };
        text + "\n"
    }

    pub fn print(&self, lines: &str) {
        // If standard error is closed there is no one to tell. To drop colours, `anstream` would write piece by piece.
        let bytes = lines.as_bytes();
        let _ = if self.has_colours { anstream::stderr().write_all(bytes) } else { io::stderr().write_all(bytes) };
    }

    /// Makes the command exit with 1, for a failure that it has shown in another way.
    pub fn fail(&self) {
        self.has_failed.store(true, Ordering::Relaxed);
    }

    pub fn exit_code(&self) -> ExitCode {
        if self.has_failed.load(Ordering::Relaxed) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }
}

fn render(message: &Message, has_colours: bool) -> String {
    let level = match message.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let mut group = Group::with_title(level.primary_title(printable(&message.message)).id(message.code));
    let file = message.file.as_deref();
    match &message.location {
        Some(place) => group = with_place(group, file, place, AnnotationKind::Primary.span(place.highlight.clone())),
        None => group = group.elements(file.map(|file| Origin::path(printable(file)))),
    }
    for Label { text, file: own_file, location } in &message.labels {
        let mark = AnnotationKind::Context.span(location.highlight.clone()).label(printable(text));
        group = with_place(group, own_file.as_deref().or(file), location, mark);
    }
    group = group.elements(message.notes.iter().map(|note| Level::NOTE.message(printable(note))));
    group = group.elements((!message.help.is_empty()).then(|| Level::HELP.message(printable(&message.help))));
    if has_colours { Renderer::styled() } else { Renderer::plain() }.render(&[group])
}

fn with_place<'a>(group: Group<'a>, file: Option<&'a str>, place: &Location, mark: Annotation<'a>) -> Group<'a> {
    // The renderer shows ASCII's control characters in an excerpt as pictures, but passes U+0080 to U+009F on. The
    // stand-in takes two bytes too, so the highlight stays where it is.
    let excerpt = place.excerpt.replace(|character| matches!(character, '\u{80}'..='\u{9f}'), "¿");
    let snippet = Snippet::source(excerpt).line_start(place.line).annotation(mark);
    // The snippet counts columns from the start of the excerpt, which may be the middle of a long line.
    let before = place.excerpt.get(..place.highlight.start).unwrap_or_default();
    if before.chars().count() + 1 == place.column {
        group.element(snippet.path(file.map(printable)))
    } else {
        let origin = file.map(|file| Origin::path(printable(file)).line(place.line).char_column(place.column));
        group.elements(origin).element(snippet)
    }
}
