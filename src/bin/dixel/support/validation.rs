//! The validator's findings as messages, for `validate` and for `--validate`.

use std::path::Path;

use dixel::{Finding, Report, Severity};

use super::table::{FindingsOmitted, NotWritten};
use super::{InFile, Message, Result};

pub fn message(finding: Finding) -> Message {
    let message = Message::from(finding.diagnostic);
    if finding.severity == Severity::Error { message } else { message.into_warning() }
}

pub fn messages(report: Report, file: &Path) -> impl Iterator<Item = Message> {
    let count = report.omitted;
    let limit = Report::FINDINGS_PER_RULE;
    let omitted = (count > 0).then(|| Message::from(FindingsOmitted { count, limit }).into_warning());
    report.findings.into_iter().map(message).chain(omitted).map(|message| message.in_file(file))
}

/// Checks a container that was made from `input`, and fails if it must not be written.
pub fn before_writing(container: &[u8], input: &Path, show: impl FnMut(Message)) -> Result<()> {
    let report = dixel::validate(container).in_file(input)?;
    let is_valid = report.is_valid();
    messages(report, input).for_each(show);
    if is_valid { Ok(()) } else { Err(NotWritten {}).in_file(input) }
}
