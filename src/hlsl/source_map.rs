//! Gives every token a 32-bit position, and finds the file, the line and the macros behind one.
//!
//! The lower half of the positions counts the bytes of files in the order in which they are read. It is cut into
//! segments, a new one wherever reading enters a file, returns to one, or meets `#line`:
//!
//! ```text
//! | main.hlsl, up to its #include | lights.h | the rest of main.hlsl |
//! ```
//!
//! In the upper half, each expansion of a macro takes one position for each token of the macro's text. The tokens of an
//! argument keep the positions that they had.

use std::sync::Arc;

use super::preprocess::{Definition, File, token_length};
use super::symbol::{Symbol, Symbols};
use crate::arena::{Arena, ids};
use crate::diagnostic::{Diagnostic, Location, Place, Span};

/// The limits on bytes and on tokens keep both halves from filling.
const FIRST_IN_MACRO: u32 = 1 << 31;
/// How many files of an include chain, and how many macros of a chain of expansions, a message names.
const LONGEST_CHAIN: usize = 8;

/// Where a token stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Position(u32);

impl Position {
    pub(crate) const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    pub(crate) const fn bits(self) -> u32 {
        self.0
    }

    /// From the start of this token to the end of the token at `last`.
    pub(crate) fn to(self, last: Self) -> Span {
        Span { start: self.0, end: last.0 }
    }

    #[inline]
    pub(super) fn plus(self, distance: u32) -> Self {
        Self(self.0 + distance)
    }

    fn is_in_macro(self) -> bool {
        self.0 >= FIRST_IN_MACRO
    }
}

impl From<Position> for Place {
    fn from(position: Position) -> Self {
        position.to(position).into()
    }
}

ids! {
    SourceId;
}

impl SourceId {
    pub(super) const MAIN: Self = Self::new(0);
}

/// A file under the name by which it was found.
pub(super) struct Source {
    pub name: Arc<str>,
    pub file: Arc<File>,
}

/// A run of positions that stand for consecutive bytes of one file.
#[derive(Clone)]
pub(super) struct Segment {
    pub source: SourceId,
    /// The byte of the file at which the segment starts.
    pub offset: u32,
    /// A position less its byte's offset. It never shrinks, since all that came before has been counted.
    pub shift: u32,
    /// The `#include` that led here.
    pub included_at: Option<Position>,
    /// The file's name, or the one that `#line` gave.
    pub name: Arc<str>,
    /// What `#line` adds to the numbers of lines, modulo 2³².
    pub line_shift: u32,
}

/// A `#define` that has been read.
#[derive(Clone, Copy)]
pub(super) struct Defined {
    pub source: SourceId,
    /// Its index among the definitions of the file.
    pub index: u32,
    /// That of the segment in which it was read.
    pub shift: u32,
}

struct Expansion {
    start: u32,
    defined: Defined,
    /// The macro's name in the call, which may itself come from a macro.
    call: Position,
    /// The first and the last token of the outermost call, which stands in a file.
    first_in_file: Position,
    last_in_file: Position,
}

/// A place as `#line` would have it named. Lines and columns count from 1, columns in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Line<'a> {
    pub file: &'a str,
    pub line: u32,
    pub column: u32,
}

/// The files and the expansions of one compilation.
#[derive(Default)]
pub(crate) struct SourceMap {
    pub(super) sources: Arena<SourceId, Source>,
    segments: Vec<Segment>,
    expansions: Vec<Expansion>,
    expanded_tokens: u32,
}

impl SourceMap {
    pub(super) fn start_segment(&mut self, segment: Segment) {
        self.segments.push(segment);
    }

    /// Returns the position of the first token of the macro's text. `first` and `last` are the ends of the call.
    #[inline]
    pub(super) fn add_expansion(
        &mut self,
        defined: Defined,
        tokens: usize,
        first: Position,
        last: Position,
    ) -> Position {
        let start = FIRST_IN_MACRO + self.expanded_tokens;
        self.expanded_tokens += tokens as u32;
        let first_in_file = self.first_in_file(first);
        let last_in_file = self.last_in_file(last);
        self.expansions.push(Expansion { start, defined, call: first, first_in_file, last_in_file });
        Position(start)
    }

    #[inline]
    pub(super) fn definition(&self, defined: Defined) -> (&Arc<File>, &Definition) {
        let file = &self.sources[defined.source].file;
        (file, &file.definitions[defined.index as usize])
    }

    /// A token of a macro's text counts where the outermost macro is used.
    pub(crate) fn line(&self, position: Position) -> Line<'_> {
        let position = self.first_in_file(position);
        let segment = self.segment(position);
        let offset = position.0 - segment.shift;
        let (line, start) = self.sources[segment.source].file.line_at(offset);
        Line { file: &segment.name, line: line.wrapping_add(segment.line_shift), column: offset - start + 1 }
    }

    /// A token of a macro's text counts where the outermost macro is used.
    pub(crate) fn is_in_main_file(&self, position: Position) -> bool {
        self.segment(self.first_in_file(position)).source == SourceId::MAIN
    }

    /// The name and the text of each file, the main one first. Those that hold predefined macros have names in `<>`.
    pub(crate) fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        // The macros of the compiler and of the command line stand in sources with names such as `<built-in>`.
        let (main, others) = self.sources.items().split_at(1);
        let files = main.iter().chain(others.iter().filter(|source| !source.name.starts_with('<')));
        files.map(|source| (&*source.name, source.file.text.as_str()))
    }

    #[inline]
    fn expansion(&self, position: Position) -> Option<&Expansion> {
        let after = || self.expansions.partition_point(|expansion| expansion.start <= position.0);
        position.is_in_macro().then(|| &self.expansions[after() - 1])
    }

    fn segment(&self, position: Position) -> &Segment {
        &self.segments[self.segments.partition_point(|segment| segment.shift + segment.offset <= position.0) - 1]
    }

    #[inline]
    pub(super) fn first_in_file(&self, position: Position) -> Position {
        self.expansion(position).map_or(position, |expansion| expansion.first_in_file)
    }

    #[inline]
    pub(super) fn last_in_file(&self, position: Position) -> Position {
        self.expansion(position).map_or(position, |expansion| expansion.last_in_file)
    }

    /// Where a token is written, which for one of a macro's text is in the `#define`.
    pub(super) fn written(&self, position: Position) -> Position {
        let Some(expansion) = self.expansion(position) else { return position };
        let (file, definition) = self.definition(expansion.defined);
        file.tokens[definition.text][(position.0 - expansion.start) as usize].at.plus(expansion.defined.shift)
    }

    /// The position in a file that a message is about.
    pub(super) fn use_of(&self, diagnostic: &Diagnostic) -> Option<Position> {
        let Place::Text(span) = diagnostic.place() else { return None };
        Some(self.first_in_file(Position(span.start)))
    }

    /// Turns a message's positions into lines, and adds the macros and the includes that lead there.
    pub(super) fn locate(&self, mut diagnostic: Diagnostic, symbols: &Symbols) -> Diagnostic {
        if let Place::Text(span) = diagnostic.place() {
            for (written, name) in self.macro_chain(Position(span.start)) {
                diagnostic = diagnostic.with_label(written, format_args!("from the macro `{}`", symbols.text(name)));
            }
            let including = |position: &Position| self.segment(*position).included_at;
            let includes = std::iter::successors(including(&self.first_in_file(Position(span.start))), including);
            for Line { file, line, .. } in includes.take(LONGEST_CHAIN).map(|position| self.line(position)) {
                diagnostic = diagnostic.with_note(format_args!("included from {file}:{line}"));
            }
        }
        diagnostic.located_by(|span| self.location(span))
    }

    /// The innermost macros through which a token has come, outermost first, each with the place in its text.
    fn macro_chain(&self, position: Position) -> Vec<(Position, Symbol)> {
        let calls = std::iter::successors(Some(position), |&inner| Some(self.expansion(inner)?.call));
        let link = |position| {
            let (_, definition) = self.definition(self.expansion(position)?.defined);
            Some((self.written(position), definition.name.symbol))
        };
        let mut chain: Vec<_> = calls.map_while(link).take(LONGEST_CHAIN).collect();
        chain.reverse();
        chain
    }

    fn location(&self, span: Span) -> Location {
        let first = self.first_in_file(Position(span.start));
        let last = self.last_in_file(Position(span.end));
        let segment = self.segment(first);
        let is_in_reach = last.0 >= first.0 && std::ptr::eq(segment, self.segment(last));
        let last = if is_in_reach { last } else { first };

        let file = &self.sources[segment.source].file;
        let start = first.0 - segment.shift;
        let last_start = last.0 - segment.shift;
        let end = last_start + token_length(file.text.get(last_start as usize..).unwrap_or_default()) as u32;
        let (line, line_start) = file.line_at(start);
        let in_line = Span { start: start - line_start, end: end - line_start };
        Location {
            file: Some(segment.name.to_string()),
            line: line.wrapping_add(segment.line_shift) as usize,
            ..Location::new(&file.text[line_start as usize..], in_line)
        }
    }
}
