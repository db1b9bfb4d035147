//! Collects the errors and warnings of one compilation, and decides at its end what becomes of each warning.

use std::fmt;

use super::options::{HlslOptions, WarningLevel};
use super::preprocess::Unit;
use crate::Severity;
use crate::diagnostic::{Diagnostic, Fixed};

/// Errors after so many mostly follow from the first ones.
pub(super) const MOST_ERRORS: usize = 20;
const MOST_WARNINGS_SHOWN: usize = 1000;
/// The name of `#pragma message`, which only informs, so that `-WX` leaves it alone.
pub(super) const PRAGMA_MESSAGES: &str = "#pragma-messages";
/// The name of a warning that is an error unless a flag or a pragma says otherwise.
pub(super) const EMPTY_WAVE_RANGE: &str = "attribute-statement";

/// An error or a warning about HLSL.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HlslMessage {
    /// Whether it stops the compilation.
    pub severity: Severity,
    /// The code, the words and the places.
    pub diagnostic: Diagnostic,
    /// For a warning, even one that was made an error: DXC's name for it, as in `-Wno-conversion`.
    pub warning_name: Option<&'static str>,
}

impl fmt::Display for HlslMessage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostic.write_as(if self.severity == Severity::Error { "error" } else { "warning" }, f)
    }
}

/// The messages so far, in the order in which they were raised.
#[derive(Default)]
pub(crate) struct Messages {
    raised: Vec<HlslMessage>,
    errors: usize,
    warnings: usize,
}

impl Messages {
    pub(crate) fn error(&mut self, diagnostic: Diagnostic) {
        if !self.is_full() {
            self.errors += 1;
            self.raised.push(HlslMessage { severity: Severity::Error, diagnostic, warning_name: None });
        }
    }

    /// `name` is DXC's, by which flags and pragmas know the warning.
    pub(crate) fn warn(&mut self, name: &'static str, diagnostic: Diagnostic) {
        self.warnings += 1;
        match Fixed::WARNINGS.check(self.warnings) {
            Ok(()) => {
                self.raised.push(HlslMessage { severity: Severity::Warning, diagnostic, warning_name: Some(name) })
            }
            Err(past_limit) => {
                self.error(past_limit.moved_to(diagnostic.place()));
                self.errors = MOST_ERRORS;
            }
        }
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Whether further errors are dropped, so that there is no use in going on.
    pub(crate) fn is_full(&self) -> bool {
        self.errors >= MOST_ERRORS
    }

    /// The messages as users see them.
    pub(crate) fn finish(self, unit: &Unit, options: &HlslOptions) -> Vec<HlslMessage> {
        let mut shown: Vec<HlslMessage> = Vec::new();
        let mut warnings = 0;
        let mut errors = 0;
        for mut message in self.raised {
            let level = match message.warning_name {
                Some(name) => level(name, &message.diagnostic, unit, options),
                None => WarningLevel::Error,
            };
            let (count, most) = match level {
                WarningLevel::Ignore => continue,
                WarningLevel::Warn => (&mut warnings, MOST_WARNINGS_SHOWN),
                WarningLevel::Error => {
                    message.severity = Severity::Error;
                    (&mut errors, MOST_ERRORS)
                }
            };
            *count += 1;
            if *count <= most {
                message.diagnostic = unit.map.locate(message.diagnostic, unit.symbols);
                if *count == most {
                    message.diagnostic = message.diagnostic.with_note(format_args!("only the first {most} are shown"));
                }
                shown.push(message);
            }
        }
        shown
    }
}

/// A pragma beats a flag with the warning's name. The setting for all warnings then applies to what is still a warning.
fn level(name: &str, warning: &Diagnostic, unit: &Unit, options: &HlslOptions) -> WarningLevel {
    let by_pragma =
        unit.map.use_of(warning).and_then(|position| unit.pragmas.warning_level(name, position, unit.symbols));
    let by_flag = || options.named_warnings.iter().rfind(|(named, _)| named == name).map(|&(_, level)| level);
    match (by_pragma.or_else(by_flag), options.warnings) {
        (Some(WarningLevel::Warn), WarningLevel::Ignore) => WarningLevel::Ignore,
        (Some(level), _) => level,
        (None, _) if name == EMPTY_WAVE_RANGE => WarningLevel::Error,
        (None, WarningLevel::Error) if name == PRAGMA_MESSAGES => WarningLevel::Warn,
        (None, level) => level,
    }
}
