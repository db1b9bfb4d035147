//! An error or a warning of the command or of the library, with the file that it is about.

use std::ops::Range;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::files;

pub type Result<T, E = Message> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

/// A line of text, and the bytes of it that are at fault.
/// Unlike the library's, the command can make one and print it as JSON.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Location {
    pub line: usize,
    pub column: usize,
    pub excerpt: String,
    pub highlight: Range<usize>,
}

impl From<&dixel::Location> for Location {
    fn from(location: &dixel::Location) -> Self {
        let dixel::Location { line, column, excerpt, highlight, .. } = location.clone();
        Self { line, column, excerpt, highlight }
    }
}

/// A further place that bears on a message.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Label {
    pub text: String,
    pub file: Option<String>,
    pub location: Location,
}

/// The fields are those of `--message-format json`.
#[derive(Clone, Debug, Serialize)]
pub struct Details {
    pub severity: Severity,
    pub code: &'static str,
    pub message: String,
    pub file: Option<String>,
    pub location: Option<Location>,
    pub labels: Vec<Label>,
    pub notes: Vec<String>,
    pub help: String,
    /// A promised field of the JSON, which is `null`.
    tool_output: (),
    /// The whole message in DXC's form, if the library has written that.
    #[serde(skip)]
    pub dxc_form: Option<String>,
}

/// [`Details`] behind a pointer, so that a `Result` stays small.
#[derive(Clone, Debug)]
pub struct Message(Box<Details>);

impl Message {
    pub fn error(code: &'static str, message: String, help: String) -> Self {
        Self(Box::new(Details {
            severity: Severity::Error,
            code,
            message,
            file: None,
            location: None,
            labels: Vec::new(),
            notes: Vec::new(),
            help,
            tool_output: (),
            dxc_form: None,
        }))
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Its lines as `dixel dxc` shows them. What the library has not written is an error without a place.
    pub fn in_dxc_form(&self) -> String {
        self.dxc_form.clone().unwrap_or_else(|| {
            let notes = self.notes.iter().chain([&self.help]).map(|note| format!("note: {}\n", dixel::printable(note)));
            format!("error: {} [{}]\n", dixel::printable(&self.message), self.code) + &notes.collect::<String>()
        })
    }

    pub fn into_warning(mut self) -> Self {
        self.severity = Severity::Warning;
        self
    }

    /// Names the file that the message is about, unless it has one.
    pub fn in_file(mut self, path: &Path) -> Self {
        self.file.get_or_insert_with(|| files::input_name(path));
        self
    }
}

impl std::ops::Deref for Message {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl std::ops::DerefMut for Message {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

impl From<dixel::Diagnostic> for Message {
    fn from(diagnostic: dixel::Diagnostic) -> Self {
        let mut message =
            Self::error(diagnostic.code(), diagnostic.message_with_flags().into(), diagnostic.help_with_flags().into());
        message.notes = diagnostic.notes().to_vec();
        message.file = diagnostic.location().and_then(|location| location.file.clone());
        message.location = diagnostic.location().map(Location::from);
        for dixel::Label { text, location, .. } in diagnostic.labels() {
            message.labels.push(Label { text: text.clone(), file: location.file.clone(), location: location.into() });
        }
        message
    }
}

impl From<dixel::HlslMessage> for Message {
    fn from(dixel::HlslMessage { severity, diagnostic, warning_name, .. }: dixel::HlslMessage) -> Self {
        let mut message = Self::from(diagnostic);
        message.notes.extend(warning_name.map(|name| format!("`-Wno-{name}` turns this off")));
        if severity == dixel::Severity::Error { message } else { message.into_warning() }
    }
}

/// Names the file in the error of a result.
pub trait InFile<T> {
    fn in_file(self, path: &Path) -> Result<T>;
}

impl<T, E: Into<Message>> InFile<T> for Result<T, E> {
    fn in_file(self, path: &Path) -> Result<T> {
        self.map_err(|error| error.into().in_file(path))
    }
}
