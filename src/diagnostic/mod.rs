//! Why an input is refused: a lasting code, a message, help, and the place.
//!
//! Every message stands in `table`. The code that raises one only fills in its fields.

mod limits;
mod location;
pub(crate) mod table;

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
        Self(Box::new(Details { code, message, help, ..Details::default() }))
    }

    /// The lasting name of this kind of error, such as `op.overload`.
    pub fn code(&self) -> &'static str {
        #[cfg(test)]
        dixel_testing::raised(self.0.code);
        self.0.code
    }

    /// The cause, in one sentence.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The way out.
    pub fn help(&self) -> &str {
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
        if let Some(location) = self.location() {
            write!(f, "\n  at {location}")?;
        }
        for Label { text, location } in self.labels() {
            write!(f, "\n  {text}: {location}")?;
        }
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
