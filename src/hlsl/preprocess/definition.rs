//! Reads the line of a `#define`, once for each file. The macro's text stays where it is, among the file's tokens.

use smallvec::SmallVec;

use super::file::File;
use crate::arena::{List, Pool};
use crate::hlsl::source_map::Position;
use crate::hlsl::symbol::Symbol;
use crate::hlsl::token::{Token, TokenFlags, TokenKind};

#[derive(Clone, Copy)]
pub(crate) struct Definition {
    pub name: Token,
    /// What the macro is replaced with.
    pub text: List<Token>,
    /// How many parameters a macro with parentheses has. `...` counts as one.
    pub(super) parameters: Option<u8>,
    pub(super) is_variadic: bool,
    pub(super) has_paste: bool,
    /// For a macro with parentheses: an entry for each token of `text`.
    pub(super) parameter_uses: List<Option<u8>>,
}

/// What is wrong with a `#define`. It is an error only if the line is reached.
#[derive(Clone, Copy)]
pub(super) struct Malformed {
    pub expected: &'static str,
    pub at: Position,
}

type Parameters = SmallVec<[Symbol; 16]>;

impl Definition {
    pub(super) fn read(
        tokens: &Pool<Token>,
        line: List<Token>,
        uses: &mut Pool<Option<u8>>,
    ) -> Result<Self, Malformed> {
        let all = &tokens[line];
        let malformed = |expected, index: usize| Malformed { expected, at: all[index.min(all.len() - 1)].at };
        let is_name = |token: &&Token| token.kind == TokenKind::Word && token.symbol != Symbol::DEFINED;
        let name = *all.get(2).filter(is_name).ok_or_else(|| malformed("the name of a macro", 2))?;

        let has_parentheses = all
            .get(3)
            .is_some_and(|next| next.kind == TokenKind::OpenParen && !next.flags.contains(TokenFlags::AFTER_SPACE));
        let mut parameters = Parameters::new();
        let mut start = 3;
        if has_parentheses {
            start += 1;
            read_parameters(all, &mut start, &mut parameters).map_err(|expected| malformed(expected, start))?;
        }
        let parameter =
            |token: &Token| parameters.iter().position(|&name| name == token.symbol).map(|index| index as u8);

        let mut has_paste = false;
        for (index, token) in all.iter().enumerate().skip(start) {
            match token.kind {
                TokenKind::HashHash if index == start || index == all.len() - 1 => {
                    return Err(malformed("a token on each side of `##`", index));
                }
                TokenKind::HashHash => has_paste = true,
                TokenKind::Hash if has_parentheses && all.get(index + 1).and_then(parameter).is_none() => {
                    return Err(malformed("a parameter after `#`", index + 1));
                }
                _ => {}
            }
        }
        Ok(Self {
            name,
            text: List::new(line.range().start + start..line.range().end),
            parameters: has_parentheses.then_some(parameters.len() as u8),
            is_variadic: has_parentheses && all[start - 2].kind == TokenKind::Ellipsis,
            has_paste,
            parameter_uses: if has_parentheses { uses.add(all[start..].iter().map(parameter)) } else { List::EMPTY },
        })
    }

    /// Whether two definitions differ at most in the names of their parameters and the amounts of their white space.
    pub(super) fn is_same(&self, file: &File, other: &Self, other_file: &File) -> bool {
        let text = &file.tokens[self.text];
        let other_text = &other_file.tokens[other.text];
        let uses = &file.parameter_uses[self.parameter_uses];
        let is_same_token = |index: usize| {
            (text[index].symbol == other_text[index].symbol || uses.get(index).is_some_and(Option::is_some))
                && (index == 0 || text[index].flags == other_text[index].flags)
        };
        self.parameters == other.parameters
            && self.is_variadic == other.is_variadic
            && *uses == other_file.parameter_uses[other.parameter_uses]
            && text.len() == other_text.len()
            && (0..text.len()).all(is_same_token)
    }
}

/// Moves `at` from after the `(` to after the `)`, or fails with what was expected at `at`.
fn read_parameters(line: &[Token], at: &mut usize, names: &mut Parameters) -> Result<(), &'static str> {
    let eat = |at: &mut usize, kind| {
        let is_there = line.get(*at).is_some_and(|token| token.kind == kind);
        *at += usize::from(is_there);
        is_there
    };
    if eat(at, TokenKind::CloseParen) {
        return Ok(());
    }
    loop {
        if names.len() == u8::MAX as usize {
            return Err("no more than 255 parameters");
        }
        let name = match line.get(*at) {
            Some(token) if token.kind == TokenKind::Ellipsis => Symbol::VA_ARGS,
            Some(token) if token.kind == TokenKind::Word => token.symbol,
            _ => return Err("the name of a parameter"),
        };
        if names.contains(&name) {
            return Err("a name that no other parameter has");
        }
        names.push(name);
        eat(at, TokenKind::Word);
        let is_variadic = eat(at, TokenKind::Ellipsis);
        if eat(at, TokenKind::CloseParen) {
            return Ok(());
        }
        if is_variadic {
            return Err("`)` after `...`");
        }
        if !eat(at, TokenKind::Comma) {
            return Err("`,` or `)` after a parameter");
        }
    }
}
