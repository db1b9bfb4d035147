//! Why an input is refused: a lasting code, a message, help, and the place.
//!
//! Every message stands in `table`. The code that raises one only fills in its fields.

mod limits;
mod location;
pub(crate) mod table;
mod wording;

use std::fmt;

pub use limits::Limits;
pub(crate) use limits::{Fixed, NESTING};
pub use location::{Label, Location};
pub(crate) use location::{Origin, Place, Span};
pub use table::Explanation;

use crate::source::printable;

pub(crate) type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// Why dixel refused an input. Its code lasts from version to version, but its words may change.
///
/// It displays with its line of the source, and the file that [`Options::source_name`](crate::Options::source_name) names.
///
/// ```
/// let error = dixel::Compiler::new().compile(b"define void @main() {\n  leave\n}", &Default::default()).unwrap_err();
/// assert_eq!(error.location().map(|place| (place.line, place.column)), Some((2, 3)));
/// assert!(error.to_string().starts_with(&format!("error[{}]: {}", error.code(), error.message())));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    code: &'static str,
    message: String,
    help: String,
    /// Those two without the command's flags, if they name any.
    library_message: Option<String>,
    library_help: Option<String>,
    /// The input's name, for a diagnostic without a location.
    file: Option<String>,
    notes: Vec<String>,
    place: Place,
    location: Option<Location>,
    /// What becomes `labels` when the place becomes `location`.
    marks: Vec<(Span, String)>,
    labels: Vec<Label>,
}

impl Diagnostic {
    #[cold]
    pub(crate) fn new(code: &'static str, message: String, help: String) -> Self {
        // The module `dxc` takes flags, and `#error` says what its author wrote.
        let takes_flags = code.starts_with("dxc.");
        let is_ours = !takes_flags && !code.starts_with("preprocess.");
        let library_message = wording::of_message(&message).filter(|_| is_ours);
        let library_help = wording::of_help(&help).filter(|_| !takes_flags);
        Self(Box::new(Details { code, message, help, library_message, library_help, ..Details::default() }))
    }

    /// The lasting name of this kind of error, such as `op.overload`.
    pub fn code(&self) -> &'static str {
        #[cfg(test)]
        dixel_testing::raised(self.0.code);
        self.0.code
    }

    /// The cause, in one sentence.
    pub fn message(&self) -> &str {
        self.0.library_message.as_ref().unwrap_or(&self.0.message)
    }

    /// The way out. It names the library's options, such as `Options::entry`.
    pub fn help(&self) -> &str {
        self.0.library_help.as_ref().unwrap_or(&self.0.help)
    }

    /// For dixel's own command, and no part of the API: the message with flags in place of options.
    #[doc(hidden)]
    pub fn message_with_flags(&self) -> &str {
        &self.0.message
    }

    /// The same for the help.
    #[doc(hidden)]
    pub fn help_with_flags(&self) -> &str {
        &self.0.help
    }

    /// Further facts, such as the line of the original source or the offset in a binary file.
    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }

    /// The place in the input, if that is text and one place is at fault. With the code `bindings.layout`, the place is
    /// in the layout.
    pub fn location(&self) -> Option<&Location> {
        self.0.location.as_ref()
    }

    /// Other places that bear on it, such as the macros through which the faulty text has come.
    pub fn labels(&self) -> &[Label] {
        &self.0.labels
    }

    pub(crate) fn place(&self) -> Place {
        self.0.place
    }

    /// Gives the diagnostic a place, unless it has a closer one already.
    pub(crate) fn or_at(self, place: impl Into<Place>) -> Self {
        if self.0.place == Place::Nowhere { self.moved_to(place) } else { self }
    }

    pub(crate) fn moved_to(mut self, place: impl Into<Place>) -> Self {
        self.0.place = place.into();
        self
    }

    pub(crate) fn with_code(mut self, code: &'static str) -> Self {
        self.0.code = code;
        self
    }

    pub(crate) fn with_note(mut self, note: impl fmt::Display) -> Self {
        self.0.notes.push(note.to_string());
        self
    }

    /// Says which of several inputs it is about, once it is located.
    pub(crate) fn in_input(mut self, name: &str) -> Self {
        match &mut self.0.location {
            Some(location) => _ = location.file.get_or_insert_with(|| name.to_owned()),
            None => self.0.notes.push(format!("in {name}")),
        }
        self.0.file = None;
        self
    }

    /// Gives the only input's name, if it has one, to each place that has none.
    pub(crate) fn in_source(mut self, name: Option<&str>) -> Self {
        // That one's place is in the layout.
        let Some(name) = name.filter(|_| self.0.code != "bindings.layout") else { return self };
        let Details { location, labels, file, .. } = &mut *self.0;
        for location in location.iter_mut().chain(labels.iter_mut().map(|label| &mut label.location)) {
            location.file.get_or_insert_with(|| name.to_owned());
        }
        *file = Some(name.to_owned());
        self
    }

    /// Marks the place of another diagnostic, which may be in another input. Both are located.
    pub(crate) fn with_place_of(mut self, other: Self, text: impl fmt::Display) -> Self {
        match other.0.location {
            Some(location) => self.0.labels.push(Label { text: text.to_string(), location }),
            None => self.0.notes.push(format!("{text}: {}", other.0.notes.join(", "))),
        }
        self
    }

    /// Marks a further place, if that is one in text.
    pub(crate) fn with_label(mut self, place: impl Into<Place>, text: impl fmt::Display) -> Self {
        if let Place::Text(span) = place.into() {
            self.0.marks.push((span, text.to_string()));
        }
        self
    }

    /// Turns all places in text into what users see.
    pub(crate) fn located_by(mut self, locate: impl Fn(Span) -> Location) -> Self {
        if let Place::Text(span) = std::mem::take(&mut self.0.place) {
            self.0.location = Some(locate(span));
        }
        let marks = std::mem::take(&mut self.0.marks);
        self.0.labels.extend(marks.into_iter().map(|(span, text)| Label { text, location: locate(span) }));
        self
    }

    /// Turns the place into what users see: a line of `text`, or a note with the offset. Public functions end with this.
    pub(crate) fn located(mut self, text: Option<&str>) -> Self {
        match (std::mem::take(&mut self.0.place), text) {
            (Place::Text(span), Some(text)) => return self.moved_to(span).located_by(|span| Location::new(text, span)),
            (Place::Binary { part: None, offset }, _) => return self.with_note(format_args!("at byte {offset}")),
            (Place::Binary { part: Some(part), offset }, _) => {
                return self.with_note(format_args!("at byte {offset} of the part {}", part.escape_ascii()));
            }
            _ => {}
        }
        self
    }

    pub(crate) fn write_as(&self, severity: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{severity}[{}]: {}", self.code(), printable(self.message()))?;
        match (self.location(), &self.0.file) {
            (Some(location), _) => location.write_excerpt('^', "", f)?,
            (None, Some(file)) => write!(f, "\n  --> {}", printable(file))?,
            (None, None) => {}
        }
        self.labels().iter().try_for_each(|Label { text, location }| location.write_excerpt('-', text, f))?;
        for note in self.notes() {
            write!(f, "\n  note: {}", printable(note))?;
        }
        write!(f, "\n  help: {}", printable(self.help()))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_as("error", f)
    }
}

impl std::error::Error for Diagnostic {}
