//! Obeys `#pragma` and `_Pragma`. As in DXC, one that is not known does nothing, and that includes FXC's `warning`.

use super::Run;
use super::expand::Context;
use super::lex::Lexer;
use super::literal::{quoted, unquoted};
use crate::diagnostic::Result;
use crate::diagnostic::table::{BadDirective, DirectiveIgnored, Raise, SourceMessage};
use crate::hlsl::messages::PRAGMA_MESSAGES;
use crate::hlsl::options::{MatrixOrder, WarningLevel};
use crate::hlsl::source_map::Position;
use crate::hlsl::symbol::{Symbol, Symbols};
use crate::hlsl::token::{Token, TokenKind};

/// What the pragmas of a unit have said, and where.
#[derive(Default)]
pub(crate) struct Pragmas {
    /// Those that `-P` passes on.
    pub(super) written: Vec<Written>,
    /// Each `pack_matrix`, with the index of the token that follows it.
    matrix_orders: Vec<(usize, MatrixOrder)>,
    /// The levels that hold from each position on.
    warning_levels: Vec<(Position, Levels)>,
    /// What `diagnostic push` has saved.
    saved_levels: Vec<Levels>,
}

/// Flags such as `"-Wconversion"`, with their quotes, and what becomes of each.
type Levels = Vec<(Symbol, WarningLevel)>;

pub(super) struct Written {
    /// The index of the token that follows it.
    pub before: usize,
    pub at: Position,
    /// What follows the word `pragma`.
    pub text: String,
}

impl Pragmas {
    /// What `#pragma pack_matrix` has last said before the token with this index.
    pub(crate) fn pack_matrix(&self, token: usize) -> Option<MatrixOrder> {
        let earlier = self.matrix_orders.partition_point(|&(before, _)| before <= token);
        self.matrix_orders[..earlier].last().map(|&(_, order)| order)
    }

    /// What `#pragma dxc diagnostic` has last said of a warning before a position in a file.
    pub(in crate::hlsl) fn warning_level(&self, name: &str, at: Position, symbols: &Symbols) -> Option<WarningLevel> {
        let earlier = self.warning_levels.partition_point(|(from, _)| from.bits() <= at.bits());
        let (_, levels) = self.warning_levels[..earlier].last()?;
        levels.iter().find(|&&(flag, _)| warning_name(symbols.text(flag)) == Some(name)).map(|&(_, level)| level)
    }
}

fn warning_name(flag: &str) -> Option<&str> {
    flag.strip_prefix("\"-W")?.strip_suffix('"')
}

impl Run<'_> {
    /// `words` follow the word `pragma`.
    pub(super) fn obey_pragma(&mut self, pragma: Token, words: &[Token]) -> Result<()> {
        let Some((&name, operands)) = words.split_first() else { return Ok(()) };
        let text = match name.symbol {
            Symbol::ONCE => return self.include_no_more(name.at),
            Symbol::PACK_MATRIX => self.pack_matrix(name, operands)?,
            Symbol::MESSAGE => self.message(name, operands)?,
            Symbol::DXC if operands.first().is_some_and(|next| next.symbol == Symbol::DIAGNOSTIC) => {
                self.set_warning_level(name, &operands[1..])?;
                Some(self.spell(words)?)
            }
            _ => Some(self.spell(words)?),
        };
        self.pragmas.written.extend(text.map(|text| Written { before: self.output.len(), at: pragma.at, text }));
        Ok(())
    }

    pub(super) fn obey_pragma_in_string(&mut self, text: &str, operator: Token) -> Result<()> {
        self.spend(text.len() + 1, operator.at)?;
        let mut lexer = Lexer::new(text);
        let tokens = std::iter::repeat_with(|| Token { at: operator.at, ..lexer.next(self.symbols) });
        let words: Vec<_> = tokens.take_while(|token| token.kind != TokenKind::End).collect();
        self.obey_pragma(operator, &words)
    }

    /// Returns the pragma with its macros expanded, if it has an effect.
    fn pack_matrix(&mut self, name: Token, operands: &[Token]) -> Result<Option<String>> {
        use TokenKind::{CloseParen, OpenParen};
        let operands = self.expanded(operands, Context::Text)?;
        let (order, keyword) = match operands[..] {
            [Token { kind: OpenParen, .. }, keyword, Token { kind: CloseParen, .. }, ..] => match keyword.symbol {
                Symbol::ROW_MAJOR => (Some(MatrixOrder::RowMajor), keyword),
                Symbol::COLUMN_MAJOR => (Some(MatrixOrder::ColumnMajor), keyword),
                _ => (None, keyword),
            },
            _ => (None, name),
        };
        let Some(order) = order else {
            return self
                .report(BadDirective { what: "`(row_major)` or `(column_major)`" }.at(keyword.at))
                .map(|()| None);
        };
        // Even a `;` makes DXC ignore the pragma, and the layout of programs' buffers follows from that.
        if let Some(extra) = operands.get(3) {
            let what = "a `#pragma pack_matrix` with more after its `)`";
            return self.warn("ignored-pragmas", DirectiveIgnored { what }.at(extra.at)).map(|()| None);
        }
        self.pragmas.matrix_orders.push((self.output.len(), order));
        Ok(Some(format!("pack_matrix({})", self.symbols.text(keyword.symbol))))
    }

    /// Returns the pragma with its macros expanded.
    fn message(&mut self, name: Token, operands: &[Token]) -> Result<Option<String>> {
        let operands = self.expanded(operands, Context::Text)?;
        let strings = match &operands[..] {
            [open, inner @ .., close] if open.kind == TokenKind::OpenParen && close.kind == TokenKind::CloseParen => {
                inner
            }
            all => all,
        };
        if strings.is_empty() || strings.iter().any(|token| token.kind != TokenKind::String) {
            return self.report(BadDirective { what: "a string after `#pragma message`" }.at(name.at)).map(|()| None);
        }
        let mut text = String::new();
        for &string in strings {
            text += &unquoted(&self.spell(&[string])?);
        }
        let written = format!("message({})", quoted(&text));
        self.warn(PRAGMA_MESSAGES, SourceMessage { text }.at(name.at)).map(|()| Some(written))
    }

    /// `operands` follow `dxc diagnostic`.
    fn set_warning_level(&mut self, name: Token, operands: &[Token]) -> Result<()> {
        let mut levels = self.pragmas.warning_levels.last().map(|(_, levels)| levels.clone()).unwrap_or_default();
        self.spend(levels.len(), name.at)?;
        let ignored = |what| DirectiveIgnored { what }.at(name.at);
        let level = match operands.first().map(|command| self.symbols.text(command.symbol)) {
            Some("push") => {
                self.pragmas.saved_levels.push(levels);
                return Ok(());
            }
            Some("pop") => match self.pragmas.saved_levels.pop() {
                Some(saved) => {
                    self.pragmas.warning_levels.push((self.map.last_in_file(name.at).plus(1), saved));
                    return Ok(());
                }
                None => return self.warn("unknown-pragmas", ignored("a `pop` without a `push`")),
            },
            Some("ignored") => Some(WarningLevel::Ignore),
            Some("warning") => Some(WarningLevel::Warn),
            Some("error" | "fatal") => Some(WarningLevel::Error),
            _ => None,
        };
        let flag = operands.get(1).filter(|flag| warning_name(self.symbols.text(flag.symbol)).is_some());
        let Some((level, flag)) = level.zip(flag) else {
            let what = "a `#pragma dxc diagnostic` that is not like `push`, `pop` or `ignored \"-Wconversion\"`";
            return self.warn("unknown-pragmas", ignored(what));
        };
        levels.retain(|&(known, _)| known != flag.symbol);
        levels.push((flag.symbol, level));
        self.pragmas.warning_levels.push((self.map.first_in_file(name.at), levels));
        Ok(())
    }
}
