//! What validation finds, as callers see it.

use std::fmt;

use crate::diagnostic::Diagnostic;

/// Whether a finding makes the shader invalid, or a message stops a compilation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// Microsoft's validator refuses it. The code is the name of its rule, such as `Instr.NoIDivByZero`.
    /// Direct3D itself refuses a wrong digest, and a pipeline whose stages do not fit.
    Error,
    /// Microsoft's validator lets it through, but it is wrong, or known to break a driver.
    Warning,
}

/// A place in the source that debug info names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceLine {
    /// The file's name as the compiler recorded it. It may be empty.
    pub file: String,
    /// Counted from 1.
    pub line: u64,
    /// Counted from 1; 0 if unknown.
    pub column: u64,
}

impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", crate::printable(&self.file), self.line, self.column)
    }
}

/// One broken rule, in one place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Whether the shader is invalid for it.
    pub severity: Severity,
    /// The rule's name as its code, what is wrong, and what would be right. Its notes repeat the fields below.
    pub diagnostic: Diagnostic,
    /// The name of the function at fault.
    pub function: Option<String>,
    /// The instruction at fault, as a listing has it.
    pub instruction: Option<String>,
    /// Where debug info places that instruction.
    pub source: Option<SourceLine>,
    /// How many instructions of its function come before it.
    pub(crate) position: Option<usize>,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostic.write_as(if self.severity == Severity::Error { "error" } else { "warning" }, f)
    }
}

/// All that [`validate`](crate::validate) found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// Errors before warnings, and at most [`Report::FINDINGS_PER_RULE`] of each rule.
    pub findings: Vec<Finding>,
    /// How many further findings were left out.
    pub omitted: usize,
}

impl Report {
    /// How often one rule is reported.
    pub const FINDINGS_PER_RULE: usize = 50;

    /// Whether there is no error. There may be warnings.
    pub fn is_valid(&self) -> bool {
        self.findings.iter().all(|finding| finding.severity != Severity::Error)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.findings.iter().try_for_each(|finding| writeln!(f, "{finding}"))
    }
}
