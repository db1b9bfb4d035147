//! Messages in DXC's form, in which editors and MSBuild find the line.
//!
//! ```text
//! blur.hlsl:5:21: error: `width` is not declared [hlsl.undeclared]
//!     values[index] = width;
//!                     ^~~~~
//! ```

use std::fmt::Write;

use crate::{Diagnostic, Finding, HlslMessage, Location, Severity, printable};

/// How a message names its place: the values of `-fdiagnostics-format=`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum MessageStyle {
    /// `FILE:LINE:COLUMN: error:`
    #[default]
    Clang,
    /// `FILE(LINE,COLUMN) :  error:`
    Msvc,
    /// `FILE +LINE:COLUMN: error:`
    Vi,
}

impl MessageStyle {
    /// The lines of one message. The first ends with DXC's name for a warning, or else with dixel's code.
    ///
    /// ```
    /// let error = "xs_6_0".parse::<dixel::Profile>().unwrap_err();
    /// let text = dixel::dxc::MessageStyle::Clang.show(&error.into());
    /// assert!(text.starts_with("error: ") && text.lines().next().unwrap().ends_with(" [target.profile]"));
    /// ```
    pub fn show(self, message: &HlslMessage) -> String {
        let HlslMessage { severity, diagnostic, warning_name } = message;
        let level = if *severity == Severity::Error { "error" } else { "warning" };
        let tag = warning_name.map_or_else(|| diagnostic.code().to_owned(), |name| format!("-W{name}"));
        let mut out = String::new();
        self.write(&mut out, diagnostic.location(), level, &format!("{} [{tag}]", diagnostic.message_with_flags()));
        for label in diagnostic.labels() {
            self.write(&mut out, Some(&label.location), "note", &label.text);
        }
        let notes = diagnostic.notes().iter().map(String::as_str).chain([diagnostic.help_with_flags()]);
        notes.filter(|note| !note.is_empty()).for_each(|note| self.write(&mut out, None, "note", note));
        out
    }

    fn write(self, out: &mut String, place: Option<&Location>, level: &str, text: &str) {
        if let Some(Location { file, line, column, .. }) = place {
            let file = printable(file.as_deref().unwrap_or("<input>"));
            _ = match self {
                Self::Clang => write!(out, "{file}:{line}:{column}: "),
                Self::Msvc => write!(out, "{file}({line},{column}) :  "),
                Self::Vi => write!(out, "{file} +{line}:{column}: "),
            };
        }
        _ = writeln!(out, "{level}: {}", printable(text));
        out.extend(place.into_iter().flat_map(|place| place.underlined('^', '~')).map(|line| line + "\n"));
    }
}

impl From<Diagnostic> for HlslMessage {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { severity: Severity::Error, diagnostic, warning_name: None }
    }
}

impl From<Finding> for HlslMessage {
    fn from(Finding { severity, diagnostic, .. }: Finding) -> Self {
        Self { severity, diagnostic, warning_name: None }
    }
}
