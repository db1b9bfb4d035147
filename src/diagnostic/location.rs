//! Places in an input: cheap ones that the layers pass around, and the one that users see.

use std::fmt;
use std::ops::Range;

use crate::source::printable;

/// Bytes of the decoded source text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }
}

/// Where a shader instruction came from. Only the front end that made the number can read it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Origin(pub u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Place {
    #[default]
    Nowhere,
    Text(Span),
    /// A byte of the file, or of one part of a container.
    Binary {
        part: Option<[u8; 4]>,
        offset: u64,
    },
    Origin(Origin),
}

impl From<Span> for Place {
    fn from(span: Span) -> Self {
        Self::Text(span)
    }
}

impl From<Origin> for Place {
    fn from(origin: Origin) -> Self {
        Self::Origin(origin)
    }
}

/// A place in source text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The file, if the source has a name or is included.
    pub file: Option<String>,
    /// The line, counted from 1.
    pub line: usize,
    /// The character in that line, counted from 1.
    pub column: usize,
    /// The text of the line. A very long line is cut down to the part around the place.
    pub excerpt: String,
    /// The bytes of `excerpt` that are at fault.
    pub highlight: Range<usize>,
}

/// A further place that helps to understand a message, such as an earlier declaration.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// What is there.
    pub text: String,
    /// The place.
    pub location: Location,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)?;
        self.file.iter().try_for_each(|file| write!(f, " of {file}"))
    }
}

impl Location {
    /// Bytes shown on either side of the place.
    const CONTEXT: usize = 200;

    /// The place, its line, and marks under the faulty part, each after a line break.
    pub(super) fn write_excerpt(&self, mark: char, label: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, line, column, .. } = self;
        match file {
            Some(file) => write!(f, "\n  --> {}:{line}:{column}", printable(file))?,
            None => write!(f, "\n  --> line {line}, column {column}")?,
        }
        let [excerpt, marks] = self.underlined(mark, mark);
        let margin = " ".repeat(line.checked_ilog10().unwrap_or(0) as usize + 1);
        let gap = if label.is_empty() { "" } else { " " };
        write!(f, "\n  {line} | {excerpt}\n  {margin} | {marks}{gap}{}", printable(label))
    }

    /// The excerpt without control characters, and a line that marks the highlight. That has the excerpt's tabs, so that it
    /// stands right however wide they are.
    pub(crate) fn underlined(&self, first_mark: char, further_marks: char) -> [String; 2] {
        let Self { excerpt, highlight, .. } = self;
        let shown = excerpt.replace(|character: char| character != '\t' && character.is_control(), "\u{fffd}");
        let before = excerpt.get(..highlight.start).unwrap_or_default();
        let indent = before.chars().map(|character| if character == '\t' { '\t' } else { ' ' });
        let further = excerpt.get(highlight.clone()).unwrap_or_default().chars().skip(1).map(|_| further_marks);
        [shown, indent.chain([first_mark]).chain(further).collect()]
    }

    pub(crate) fn new(text: &str, span: Span) -> Self {
        let boundary = |at: usize| (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        let start = boundary(span.start as usize);
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = text[start..].find(['\r', '\n']).map_or(text.len(), |at| start + at);
        let from = boundary(start.saturating_sub(Self::CONTEXT)).max(line_start);
        let to = boundary(start + Self::CONTEXT).min(line_end);
        Self {
            file: None,
            line: text[..start].matches('\n').count() + 1,
            column: text[line_start..start].chars().count() + 1,
            excerpt: text[from..to].to_owned(),
            highlight: start - from..boundary(span.end as usize).clamp(start, to) - from,
        }
    }
}
