//! The validator's findings as messages, for `validate` and for the commands that validate before they write.

use std::path::Path;

use dixel::{Diagnostic, Finding, Report, Severity};

use super::table::{FindingsOmitted, NotValidated, NotWritten};
use super::{InFile, Message, Reporter, Result};

#[derive(clap::Args)]
#[group(skip)]
pub struct Flags {
    /// Write the result only if it is valid [default where `as`, `sign` or `parts` signs it]
    #[arg(long, overrides_with_all = ["validate", "no_validate"])]
    validate: bool,

    /// Write the result without validating it; the last of these two flags wins
    #[arg(long, overrides_with_all = ["validate", "no_validate"])]
    no_validate: bool,
}

impl Flags {
    /// Whether to validate, if the command line says.
    pub fn choice(&self) -> Option<bool> {
        (self.validate || self.no_validate).then_some(self.validate)
    }

    /// Fails if a newly signed container must not be written. Direct3D takes the signature as a validator's word.
    pub fn check_signed(&self, container: &[u8], input: &Path, reporter: &Reporter) -> Result<()> {
        if self.choice() == Some(false) {
            return Ok(());
        }
        match dixel::validate(container) {
            Err(error) if error.code() == "container.fxc" && self.choice().is_none() => {
                reporter.report(&Message::from(NotValidated {}).into_warning().in_file(input));
                Ok(())
            }
            verdict => demand_valid(verdict, input, |message| reporter.report(&message)),
        }
    }
}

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

/// Shows what the validator says of something that was made from `input`, and fails unless it is valid.
pub fn demand_valid(verdict: Result<Report, Diagnostic>, input: &Path, mut show: impl FnMut(Message)) -> Result<()> {
    let is_valid = verdict.as_ref().is_ok_and(Report::is_valid);
    match verdict.in_file(input) {
        Ok(report) => messages(report, input).for_each(show),
        Err(unreadable) => show(unreadable),
    }
    if is_valid { Ok(()) } else { Err(NotWritten {}).in_file(input) }
}
