//! Goes on after an error, and puts the messages into the order of the source.

use super::Parser;
use crate::diagnostic::{Diagnostic, Result};
use crate::hlsl::check::Entity;
use crate::hlsl::messages::MOST_ERRORS;
use crate::hlsl::{Messages, Symbol, TokenKind};

struct Report {
    /// The token at which it was noticed. Bodies are read after the declarations that follow them.
    index: u32,
    warning_name: Option<&'static str>,
    diagnostic: Diagnostic,
}

#[derive(Default)]
pub(super) struct Reports {
    all: Vec<Report>,
    /// With those that are not shown, since they only follow from others.
    pub errors: usize,
    /// After a limit, or too many errors, nothing more is read.
    pub is_stopped: bool,
}

impl Reports {
    pub(super) fn has_errors(&self) -> bool {
        self.errors > 0
    }

    pub(super) fn pass_on(mut self, messages: &mut Messages) {
        self.all.sort_by_key(|report| report.index);
        for Report { warning_name, diagnostic, .. } in self.all {
            match warning_name {
                Some(name) => messages.warn(name, diagnostic),
                None => messages.error(diagnostic),
            }
        }
    }
}

impl Parser<'_> {
    /// Reads statements or declarations up to `end`, which it leaves. One with an error is reported and skipped.
    #[inline]
    pub(super) fn each_until(&mut self, end: TokenKind, mut read: impl FnMut(&mut Self) -> Result<()>) {
        while self.kind() != end && self.kind() != TokenKind::End && !self.reports.is_stopped {
            let start = self.cursor.index;
            let result = read(self);
            if !self.check.warnings.is_empty() {
                self.take_warnings();
            }
            if let Err(error) = result {
                self.report(error);
                self.skip_construct(start);
            }
        }
    }

    pub(super) fn take_warnings(&mut self) {
        let index = self.cursor.index;
        let warnings = self.check.warnings.drain(..);
        self.reports.all.extend(warnings.map(|warning| Report {
            index,
            warning_name: Some(warning.name),
            diagnostic: warning.diagnostic,
        }));
    }

    #[cold]
    pub(super) fn report(&mut self, diagnostic: Diagnostic) {
        let reports = &mut self.reports;
        let is_shown = !std::mem::take(&mut self.check.is_follow_up) && !reports.is_stopped;
        reports.errors += 1;
        reports.is_stopped |= diagnostic.code() == "limit" || reports.errors >= 2 * MOST_ERRORS;
        if is_shown {
            reports.all.push(Report { index: self.cursor.index, warning_name: None, diagnostic });
        }
    }

    /// Skips the statement or declaration at `start`, and marks the names that it seems to declare, so that their uses
    /// raise no further errors.
    #[cold]
    fn skip_construct(&mut self, start: u32) {
        use TokenKind::*;
        self.seek(start);
        let mut previous = End;
        while self.kind() != End
            && !self.reports.is_stopped
            && (self.kind() != CloseBrace || self.cursor.index == start)
        {
            let token = self.cursor.token;
            let is_declared = matches!(previous, Word | Greater | ShiftRight | Comma)
                && self.is_identifier()
                && matches!(
                    self.ahead(1).kind,
                    Equal | Semicolon | Comma | Colon | OpenBracket | OpenParen | OpenBrace
                );
            if is_declared && self.check.find(token.symbol, |_| true).is_none() {
                self.check.scopes.bind(self.check.scopes.current, token.symbol, Entity::Broken, Some(token.at));
            }
            if !matches!(token.kind, OpenParen | OpenBracket | OpenBrace) {
                self.advance();
            } else if self.skip_group().is_err() {
                // What is never closed has swallowed the rest.
                self.reports.is_stopped = true;
            }
            let goes_on = self.symbol() == Symbol::ELSE || matches!(self.kind(), Semicolon | Comma);
            if matches!(token.kind, Semicolon | OpenBrace | CloseBrace) && !goes_on {
                break;
            }
            previous = token.kind;
        }
    }
}
