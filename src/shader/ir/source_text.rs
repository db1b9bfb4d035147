//! The origins of a shader that was read from text: each is a byte of that text, counted from 1, or else 0.

use crate::diagnostic::Origin;

/// The text that a shader's origins point into.
pub(crate) struct SourceText<'a> {
    pub name: &'a str,
    pub text: &'a str,
    line_starts: Vec<usize>,
}

/// Both are counted from 1.
#[derive(Clone, Copy)]
pub(crate) struct LineAndColumn {
    pub line: u64,
    pub column: u64,
}

impl Origin {
    pub(crate) fn of_byte(offset: usize) -> Self {
        Self((offset as u32).wrapping_add(1))
    }

    pub(crate) fn byte(self) -> Option<u32> {
        self.0.checked_sub(1)
    }
}

impl<'a> SourceText<'a> {
    pub(crate) fn new(name: &'a str, text: &'a str) -> Self {
        let after_newlines = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1);
        Self { name, text, line_starts: std::iter::once(0).chain(after_newlines).collect() }
    }

    pub(crate) fn place(&self, origin: Origin) -> Option<LineAndColumn> {
        let offset = origin.byte()? as usize;
        let line = self.line_starts.partition_point(|&start| start <= offset);
        Some(LineAndColumn { line: line as u64, column: (offset - self.line_starts[line - 1] + 1) as u64 })
    }
}
