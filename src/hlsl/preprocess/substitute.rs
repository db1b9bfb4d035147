//! Makes the expansion of one macro: its text, with arguments for parameters, and `#` and `##` applied.
//!
//! ```text
//! #define SLOT 3
//! #define BIND(kind, slot, ...) f(#slot, kind ## slot, slot, ## __VA_ARGS__)
//! BIND(t, SLOT)   →   f("SLOT", tSLOT, 3)
//! ```
//!
//! An argument is expanded first, except beside one of the two operators.

use std::ops::Range;

use super::Run;
use super::definition::Definition;
use super::expand::{Call, Context};
use super::file::File;
use super::lex::single_token;
use crate::diagnostic::Result;
use crate::diagnostic::table::{BadPaste, Raise};
use crate::hlsl::source_map::{Defined, Position};
use crate::hlsl::token::{Token, TokenFlags, TokenKind};

/// A macro's text, as one call uses it.
struct Template<'a> {
    tokens: &'a [Token],
    uses: &'a [Option<u8>],
    definition: &'a Definition,
    call: Option<&'a Call>,
}

impl Template<'_> {
    fn has(&self, index: usize, kind: TokenKind) -> bool {
        self.tokens.get(index).is_some_and(|token| token.kind == kind)
    }

    /// The index in `Expander::arguments` of what stands for a token, if that is a parameter.
    fn argument(&self, index: usize) -> Option<usize> {
        Some(self.call?.first_argument + usize::from((*self.uses.get(index)?)?))
    }

    fn is_pasted(&self, index: usize) -> bool {
        self.has(index.wrapping_sub(1), TokenKind::HashHash) || self.has(index + 1, TokenKind::HashHash)
    }

    fn is_stringified(&self, index: usize) -> bool {
        self.call.is_some() && self.has(index.wrapping_sub(1), TokenKind::Hash)
    }

    /// Whether `## __VA_ARGS__` starts here. After a comma it pastes nothing, but drops the comma if the arguments are
    /// omitted.
    fn pastes_variadic(&self, index: usize) -> bool {
        self.definition.is_variadic
            && self.has(index, TokenKind::HashHash)
            && self.uses[index + 1].map(|parameter| parameter + 1) == self.definition.parameters
    }
}

impl Run<'_> {
    /// Puts the expansion onto the pending tokens, and returns the white space that is left over at its end.
    pub(super) fn substitute(&mut self, name: Token, defined: Defined, call: Option<&Call>) -> Result<TokenFlags> {
        let height = self.expander.pending.len();
        let &definition = self.map.definition(defined).1;
        if definition.text.is_empty() {
            return Ok(TokenFlags::empty());
        }
        let last = call.map_or(name, |call| call.close);
        let start = self.map.add_expansion(defined, definition.text.len(), name.at, last.at);
        let (file, _) = self.map.definition(defined);
        let mut spacing_after = TokenFlags::empty();
        if call.is_none() && !definition.has_paste {
            let placed = |(index, &token): (usize, &Token)| Token { at: start.plus(index as u32), ..token };
            self.expander.pending.extend(file.tokens[definition.text].iter().enumerate().map(placed));
        } else {
            let File { tokens, parameter_uses, .. } = &*file.clone();
            let tokens = &tokens[definition.text];
            let template =
                Template { tokens, uses: &parameter_uses[definition.parameter_uses], definition: &definition, call };
            self.expand_arguments(&template)?;
            spacing_after = self.fill(&template, start)?;
        }
        let expansion = &mut self.expander.pending[height..];
        if let Some(first) = expansion.first_mut() {
            first.flags -= TokenFlags::AFTER_SPACE;
        }
        expansion.reverse();
        Ok(spacing_after)
    }

    fn takes_expanded(&self, template: &Template, index: usize) -> bool {
        !template.is_stringified(index) && (!template.is_pasted(index) || self.options.hlsl.legacy_macro_expansion)
    }

    /// Each is expanded once, and only if it is needed so, which `__COUNTER__` would show.
    fn expand_arguments(&mut self, template: &Template) -> Result<()> {
        for index in 0..template.uses.len() {
            if let Some(argument) = template.argument(index)
                && self.expander.arguments[argument].expanded.is_none()
                && self.takes_expanded(template, index)
            {
                let expanded = self.expand_list(self.expander.arguments[argument].written.clone(), Context::Text)?;
                self.expander.arguments[argument].expanded = Some(expanded);
            }
        }
        Ok(())
    }

    /// Appends the expansion to the pending tokens, in the order of reading. `start` is its position.
    fn fill(&mut self, template: &Template, start: Position) -> Result<TokenFlags> {
        // Where the operand on the left of a `##` starts. With an empty operand on either side nothing is pasted.
        let mut left = self.expander.pending.len();
        let height = left;
        let omits_variadic = template.call.is_some_and(|call| call.omits_variadic);
        let mut paste_at = None;
        let mut spacing = TokenFlags::empty();
        for (index, &token) in template.tokens.iter().enumerate() {
            let token = Token { at: start.plus(index as u32), ..token };
            let is_after_paste = template.has(index.wrapping_sub(1), TokenKind::HashHash);
            if token.kind == TokenKind::HashHash {
                let is_after_comma =
                    self.expander.pending[height..].last().is_some_and(|last| last.kind == TokenKind::Comma);
                let is_optional_comma = is_after_comma && template.pastes_variadic(index);
                paste_at = (!is_optional_comma).then_some(token.at);
                if is_optional_comma && omits_variadic {
                    self.expander.pending.pop();
                    left = left.min(self.expander.pending.len());
                }
                continue;
            }
            if !is_after_paste && !template.is_stringified(index) {
                spacing |= token.flags;
                left = self.expander.pending.len();
            }
            let right = self.expander.pending.len();
            match template.argument(index) {
                Some(argument) => self.insert_argument(template, index, argument, token)?,
                None if template.is_stringified(index + 1) => continue,
                // In `x ## , ## __VA_ARGS__`, the comma must go before it is pasted.
                None if is_after_paste
                    && token.kind == TokenKind::Comma
                    && omits_variadic
                    && template.pastes_variadic(index + 1) =>
                {
                    self.expander.pending.push(token);
                    continue;
                }
                None => self.expander.pending.push(token),
            }
            let paste_at = paste_at.take();
            if let Some(first) = self.expander.pending.get_mut(right) {
                // After an optional comma, the arguments keep the space that they were written with.
                if !is_after_paste || paste_at.is_some() {
                    first.flags -= TokenFlags::AFTER_SPACE;
                }
                first.flags |= std::mem::take(&mut spacing);
                if let Some(at) = paste_at.filter(|_| left < right) {
                    self.paste(right, at)?;
                }
            }
        }
        Ok(spacing)
    }

    fn insert_argument(&mut self, template: &Template, index: usize, argument: usize, parameter: Token) -> Result<()> {
        let argument = self.expander.arguments[argument].clone();
        let range = argument.expanded.filter(|_| self.takes_expanded(template, index)).unwrap_or(argument.written);
        self.spend(range.len(), parameter.at)?;
        if template.is_stringified(index) {
            let string = self.stringify(range, parameter)?;
            self.expander.pending.push(string);
        } else {
            self.expander.pending.extend_from_slice(&self.expander.lists[range]);
        }
        Ok(())
    }

    fn stringify(&mut self, argument: Range<usize>, parameter: Token) -> Result<Token> {
        let mut text = String::from('"');
        for index in argument.clone() {
            let token = self.expander.lists[index];
            self.spend_bytes(self.symbols.text(token.symbol).len(), parameter.at)?;
            if index > argument.start && token.flags.contains(TokenFlags::AFTER_SPACE) {
                text.push(' ');
            }
            let is_quoted = matches!(token.kind, TokenKind::String | TokenKind::Character);
            for character in self.symbols.text(token.symbol).chars() {
                if character == '"' || character == '\\' && is_quoted {
                    text.push('\\');
                }
                text.push(character);
            }
        }
        // A backslash by itself at the end would escape the closing quote.
        if text.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1 {
            text.pop();
        }
        text.push('"');
        Ok(Token { kind: TokenKind::String, symbol: self.symbols.intern(&text), ..parameter })
    }

    /// Joins the pending token at `right` to the one before it. `at` is the `##`.
    fn paste(&mut self, right: usize, at: Position) -> Result<()> {
        let left = self.expander.pending[right - 1];
        let text = [left, self.expander.pending[right]].map(|token| self.symbols.text(token.symbol)).concat();
        self.spend_bytes(text.len(), at)?;
        let Some(kind) = single_token(&text).filter(|&kind| kind != TokenKind::Stray) else {
            return self.report(BadPaste { text }.at(at));
        };
        let flags = left.flags - TokenFlags::NEVER_EXPAND;
        self.expander.pending[right - 1] = Token { kind, flags, symbol: self.symbols.intern(&text), at };
        self.expander.pending.remove(right);
        Ok(())
    }
}
