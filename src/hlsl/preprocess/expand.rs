//! Finds the macros among the tokens, gathers their arguments, and reads their expansions again for more macros.
//!
//! What a macro expands to goes onto a stack, which is read before the file goes on. The macro counts as *expanding*
//! until a token from under its own is asked for. If its name comes up meanwhile, that token is marked and stays for good:
//!
//! ```text
//! #define A x B
//! #define B A y
//! A   →   x B   →   x A y      and this `A` is never expanded
//! ```
//!
//! Only the expansion of an argument recurses, to a bounded depth.

use std::ops::Range;

use super::Run;
use super::definition::Definition;
use super::macros::{MacroId, Meaning};
use crate::diagnostic::table::{MacroArguments, Raise, UnclosedCall};
use crate::diagnostic::{Fixed, Result};
use crate::hlsl::source_map::Defined;
use crate::hlsl::symbol::Symbol;
use crate::hlsl::token::{Token, TokenFlags, TokenKind};

/// What the record of an expansion counts for, in tokens.
const EXPANSION_COST: usize = 3;

#[derive(Default)]
pub(super) struct Expander {
    /// The tokens that are still to be read, the next one last.
    pub pending: Vec<Token>,
    /// The macros that are expanding, the innermost last.
    expanding: Vec<Expanding>,
    /// While a list of tokens is expanded by itself: the part of both stacks that it must not reach.
    floor: Option<Floor>,
    /// A stack of arguments and lines, before and after their expansion.
    pub lists: Vec<Token>,
    /// A stack of the arguments of the calls that are being read or replaced.
    pub arguments: Vec<Argument>,
    /// The white space before a macro, which the next token inherits.
    pub spacing: TokenFlags,
    /// Whether the arguments of a call are being read from the file.
    pub is_in_call: bool,
}

struct Expanding {
    id: MacroId,
    /// The height of `pending` under its tokens.
    height: usize,
    /// The white space before empty arguments at its end.
    spacing_after: TokenFlags,
}

#[derive(Clone, Copy, Default)]
struct Floor {
    pending: usize,
    expanding: usize,
    depth: usize,
}

/// Its ranges are in `Expander::lists`.
#[derive(Clone)]
pub(super) struct Argument {
    pub written: Range<usize>,
    pub expanded: Option<Range<usize>>,
}

/// The use of a macro with parentheses.
pub(super) struct Call {
    /// The index of the first argument in `Expander::arguments`. The others follow it, up to the top.
    pub first_argument: usize,
    first_token: usize,
    pub close: Token,
    /// Whether nothing stands for `...`, not even a comma.
    pub omits_variadic: bool,
}

/// Whether `defined` is an operator.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Context {
    Text,
    Condition,
}

impl Expander {
    /// Whether the next token comes from the file, as it stands there.
    #[inline]
    pub(super) fn is_idle(&self) -> bool {
        self.expanding.is_empty() && self.spacing.is_empty()
    }

    pub(super) fn is_in_list(&self) -> bool {
        self.floor.is_some()
    }

    pub(super) fn end_call(&mut self, call: &Call) {
        self.arguments.truncate(call.first_argument);
        self.lists.truncate(call.first_token);
    }
}

impl Run<'_> {
    /// The next token, unless the list or the file ends. Directives on the way are obeyed.
    #[inline]
    pub(super) fn next_unexpanded(&mut self) -> Result<Option<Token>> {
        let Expander { pending, expanding, floor, spacing, .. } = &mut self.expander;
        let Floor { pending: lowest_token, expanding: lowest_macro, .. } = floor.unwrap_or_default();
        while expanding.len() > lowest_macro
            && let Some(ended) = expanding.pop_if(|innermost| innermost.height >= pending.len())
        {
            self.macros.all[ended.id].is_expanding = false;
            *spacing |= ended.spacing_after;
        }
        let token = match floor {
            _ if pending.len() > lowest_token => pending.pop(),
            Some(_) => None,
            None => self.next_in_file()?,
        };
        Ok(token.map(|token| Token { flags: token.flags | std::mem::take(&mut self.expander.spacing), ..token }))
    }

    fn next_in_file(&mut self) -> Result<Option<Token>> {
        loop {
            if let Some(token) = self.reader.current.next_in_text() {
                return Ok(Some(token));
            }
            let Some(directive) = self.reader.current.next_directive() else { return Ok(None) };
            self.obey(directive)?;
        }
    }

    /// Takes a `(`, if that comes next. Neither a directive nor the end of a file may stand before it.
    pub(super) fn eat_open_paren(&mut self) -> Result<bool> {
        let Expander { pending, floor, .. } = &self.expander;
        let next = match floor {
            Some(floor) => pending[floor.pending..].last(),
            None => pending.last().or(self.reader.current.text().first()),
        };
        Ok(next.is_some_and(|token| token.kind == TokenKind::OpenParen) && self.next_unexpanded()?.is_some())
    }

    /// Replaces a token that names a macro, so that its expansion is read next. Any other token is returned.
    #[inline]
    pub(super) fn expand(&mut self, token: Token) -> Result<Option<Token>> {
        match self.macros.find(token.symbol) {
            Some(id) if !token.flags.contains(TokenFlags::NEVER_EXPAND) => self.expand_macro(id, token),
            _ => Ok(Some(token)),
        }
    }

    fn expand_macro(&mut self, id: MacroId, name: Token) -> Result<Option<Token>> {
        if self.macros.all[id].is_expanding {
            return Ok(Some(Token { flags: name.flags | TokenFlags::NEVER_EXPAND, ..name }));
        }
        let defined = match self.macros.all[id].meaning {
            Meaning::Text(defined) => defined,
            Meaning::Builtin(builtin) => return self.expand_builtin(builtin, name),
        };
        let definition = *self.map.definition(defined).1;
        let call = match definition.parameters {
            None => None,
            Some(_) if !self.eat_open_paren()? => return Ok(Some(name)),
            Some(parameters) => match self.read_call(name, defined, &definition, parameters.into())? {
                Some(call) => Some(call),
                None => return Ok(None),
            },
        };
        self.spend(definition.text.len() + EXPANSION_COST, name.at)?;
        let height = self.expander.pending.len();
        let spacing_after = self.substitute(name, defined, call.as_ref())?;
        call.inspect(|call| self.expander.end_call(call));
        self.macros.all[id].is_expanding = true;
        self.expander.expanding.push(Expanding { id, height, spacing_after });
        self.expander.spacing = name.flags;
        Ok(None)
    }

    /// Reads from after the `(`, and leaves one argument for each parameter. A faulty call is reported and dropped.
    fn read_call(
        &mut self,
        name: Token,
        defined: Defined,
        definition: &Definition,
        wanted: usize,
    ) -> Result<Option<Call>> {
        let mut call = self.read_arguments(name, if definition.is_variadic { wanted } else { usize::MAX })?;
        let Expander { arguments, lists, .. } = &mut self.expander;
        // `F()` has one empty argument, or none if that suits the macro.
        let is_empty = arguments.len() == call.first_argument + 1 && lists.len() == call.first_token;
        let named = wanted - usize::from(definition.is_variadic);
        let found = if is_empty && named == 0 { 0 } else { arguments.len() - call.first_argument };
        if found != wanted && found != named {
            self.expander.end_call(&call);
            let name_text = self.symbols.text(name.symbol).to_owned();
            let at_least = if definition.is_variadic { "at least " } else { "" };
            let error =
                MacroArguments { name: name_text, at_least, wanted: named, found }.at(name.at.to(call.close.at));
            self.report(error.with_label(definition.name.at.plus(defined.shift), "defined here"))?;
            return Ok(None);
        }
        call.omits_variadic = found < wanted;
        arguments.resize(call.first_argument + wanted, Argument { written: 0..0, expanded: None });
        Ok(Some(call))
    }

    /// Reads from after the `(` to the matching `)`. The argument with the number `most` takes all further commas.
    pub(super) fn read_arguments(&mut self, name: Token, most: usize) -> Result<Call> {
        let first_argument = self.expander.arguments.len();
        let first_token = self.expander.lists.len();
        let was_in_call = std::mem::replace(&mut self.expander.is_in_call, true);
        let mut start = first_token;
        let mut depth = 0usize;
        loop {
            let Some(mut token) = self.next_unexpanded()? else {
                return Err(UnclosedCall { name: self.symbols.text(name.symbol).to_owned() }.at(name.at));
            };
            let Expander { arguments, lists, .. } = &mut self.expander;
            let ends_call = depth == 0 && token.kind == TokenKind::CloseParen;
            let is_separator =
                depth == 0 && token.kind == TokenKind::Comma && arguments.len() - first_argument + 1 < most;
            if ends_call || is_separator {
                arguments.push(Argument { written: start..lists.len(), expanded: None });
                start = lists.len();
                if ends_call {
                    self.expander.is_in_call = was_in_call;
                    return Ok(Call { first_argument, first_token, close: token, omits_variadic: false });
                }
                continue;
            }
            depth += usize::from(token.kind == TokenKind::OpenParen);
            depth -= usize::from(token.kind == TokenKind::CloseParen);
            // The macro may have ended by the time that the argument is expanded.
            if self.macros.find(token.symbol).is_some_and(|id| self.macros.all[id].is_expanding) {
                token.flags |= TokenFlags::NEVER_EXPAND;
            }
            token.flags -= TokenFlags::STARTS_LINE;
            lists.push(token);
        }
    }

    /// Expands a range of `Expander::lists` as if nothing came after it, and returns the range of the result.
    pub(super) fn expand_list(&mut self, list: Range<usize>, context: Context) -> Result<Range<usize>> {
        let tokens = &self.expander.lists[list.clone()];
        let is_operator = |token: &Token| context == Context::Condition && token.symbol == Symbol::DEFINED;
        let may_change = |token: &&Token| self.macros.find(token.symbol).is_some() || is_operator(token);
        let Some(&Token { at, .. }) = tokens.iter().find(may_change) else { return Ok(list) };
        self.spend(list.len(), at)?;

        let Expander { pending, expanding, floor, lists, spacing, .. } = &mut self.expander;
        let depth = floor.map_or(1, |outer| outer.depth + 1);
        Fixed::ARGUMENT_DEPTH.check(depth).map_err(|error| error.moved_to(at))?;
        let outer_floor = floor.replace(Floor { pending: pending.len(), expanding: expanding.len(), depth });
        let outer_spacing = std::mem::take(spacing);
        pending.extend(lists[list].iter().rev());
        let start = lists.len();
        while let Some(token) = self.next_unexpanded()? {
            let kept = if is_operator(&token) { Some(self.apply_defined(token)?) } else { self.expand(token)? };
            self.expander.lists.extend(kept);
        }
        self.expander.floor = outer_floor;
        self.expander.spacing = outer_spacing;
        Ok(start..self.expander.lists.len())
    }

    /// The expansion of tokens that are not on the stack of lists.
    pub(super) fn expanded(&mut self, tokens: &[Token], context: Context) -> Result<Vec<Token>> {
        let start = self.expander.lists.len();
        self.expander.lists.extend(tokens);
        let range = self.expand_list(start..start + tokens.len(), context)?;
        let expanded = self.expander.lists[range].to_vec();
        self.expander.lists.truncate(start);
        Ok(expanded)
    }
}
