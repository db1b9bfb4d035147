//! All that can be known of a file without knowing a macro: its tokens, its directives, and which `#else` and `#endif`
//! go with each `#if`. It depends on the text alone, so that a `Compiler` can keep it, and skipping a branch is one jump.

use std::sync::OnceLock;

use super::definition::{Definition, Malformed};
use super::lex::Lexer;
use crate::arena::{List, Pool};
use crate::diagnostic::table::{EndlessComment, UnbalancedConditional, ZeroBytes};
use crate::diagnostic::{Diagnostic, Limits};
use crate::hlsl::source_map::Position;
use crate::hlsl::symbol::{Symbol, Symbols};
use crate::hlsl::token::{Token, TokenFlags, TokenKind};

/// The positions of its tokens are offsets in `text`.
#[derive(Default)]
pub(crate) struct File {
    pub text: String,
    pub tokens: Pool<Token>,
    pub(super) directives: Vec<Directive>,
    pub definitions: Vec<Definition>,
    /// For the definitions with parameters: which parameter each token of their text names.
    pub(super) parameter_uses: Pool<Option<u8>>,
    pub(super) malformed: Vec<Malformed>,
    /// The macro of an `#ifndef` around the whole file.
    pub(super) guard: Option<Symbol>,
    /// Why the file cannot be read at all.
    pub(super) fault: Option<Fault>,
    line_starts: OnceLock<Vec<u32>>,
}

pub(super) struct Fault {
    pub diagnostic: Diagnostic,
    pub at: Position,
}

/// A line that starts with `#`.
#[derive(Clone, Copy)]
pub(super) struct Directive {
    /// Its tokens, from the `#` on.
    pub line: List<Token>,
    pub kind: DirectiveKind,
}

#[derive(Clone, Copy)]
pub(super) enum DirectiveKind {
    /// `#if`, `#ifdef` or `#ifndef`, and the index of the directive that ends its branch.
    If {
        next: u32,
    },
    /// `#elif` or `#else`, and the same.
    Else {
        next: u32,
    },
    /// A `#define`, and its index in `definitions`.
    Define(u32),
    /// A faulty `#define`, and its index in `malformed`.
    Malformed(u32),
    Other,
}

impl File {
    pub(super) fn new(text: String, symbols: &mut Symbols) -> Self {
        let mut file = Self { text, ..Self::default() };
        file.fault = file.lex(symbols).and_then(|()| file.read_directives()).err();
        file.guard = file.find_guard();
        file
    }

    /// Roughly the memory that it holds.
    pub(super) fn weight(&self) -> usize {
        size_of::<Self>()
            + self.text.len()
            + self.tokens.len() * size_of::<Token>()
            + self.directives.len() * (size_of::<Directive>() + size_of::<Definition>())
    }

    /// The number of the line that holds a byte, and the offset at which that line starts.
    pub(crate) fn line_at(&self, offset: u32) -> (u32, u32) {
        let starts = self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let breaks = memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
            std::iter::once(0).chain(breaks.map(|at| at as u32 + 1)).collect()
        });
        let line = starts.partition_point(|&start| start <= offset);
        (line as u32, starts[line - 1])
    }

    fn lex(&mut self, symbols: &mut Symbols) -> Result<(), Fault> {
        const BYTES_FOR_A_TOKEN: usize = 4;
        if self.text.chars().take(4).any(|character| character == '\0') {
            return Err(Fault { diagnostic: ZeroBytes {}.into(), at: Position::default() });
        }
        let limits = Limits::default();
        let mut tokens = Vec::with_capacity((self.text.len() / BYTES_FOR_A_TOKEN + 16).min(limits.tokens as usize));
        let mut lexer = Lexer::new(&self.text);
        let mut directive_start = None;
        loop {
            let token = lexer.next(symbols);
            if token.flags.contains(TokenFlags::STARTS_LINE) || token.kind == TokenKind::End {
                if let Some(start) = directive_start {
                    self.directives
                        .push(Directive { line: List::new(start..tokens.len()), kind: DirectiveKind::Other });
                }
                directive_start = (token.kind == TokenKind::Hash).then_some(tokens.len());
                if token.kind == TokenKind::End {
                    break;
                }
            }
            tokens.push(token);
            limits.check_tokens(tokens.len() as u64).map_err(|diagnostic| Fault { diagnostic, at: token.at })?;
        }
        *self.tokens.items_mut() = tokens;
        match lexer.unclosed_comment {
            Some(at) => Err(Fault { diagnostic: EndlessComment {}.into(), at: Position::from_bits(at as u32) }),
            None => Ok(()),
        }
    }

    fn read_directives(&mut self) -> Result<(), Fault> {
        struct OpenBranch {
            directive: usize,
            is_else: bool,
            /// The `if` of its conditional.
            opened_at: Position,
        }
        let unbalanced = |problem, at| Fault { diagnostic: UnbalancedConditional { problem }.into(), at };
        let mut open: Vec<OpenBranch> = Vec::new();
        for index in 0..self.directives.len() {
            let line = self.directives[index].line;
            let Some(&name) = self.tokens[line].get(1) else { continue };
            match name.symbol {
                Symbol::IF | Symbol::IFDEF | Symbol::IFNDEF => {
                    self.directives[index].kind = DirectiveKind::If { next: 0 };
                    open.push(OpenBranch { directive: index, is_else: false, opened_at: name.at });
                }
                Symbol::ELIF | Symbol::ELSE | Symbol::ENDIF => {
                    let branch = open.pop().ok_or_else(|| unbalanced("no `#if` of this file is open here", name.at))?;
                    if let DirectiveKind::If { next } | DirectiveKind::Else { next } =
                        &mut self.directives[branch.directive].kind
                    {
                        *next = index as u32;
                    }
                    if name.symbol != Symbol::ENDIF {
                        if branch.is_else {
                            return Err(unbalanced("this branch comes after the `#else`", name.at));
                        }
                        self.directives[index].kind = DirectiveKind::Else { next: 0 };
                        open.push(OpenBranch { directive: index, is_else: name.symbol == Symbol::ELSE, ..branch });
                    }
                }
                Symbol::DEFINE => self.directives[index].kind = self.read_definition(line),
                _ => {}
            }
        }
        open.pop().map_or(Ok(()), |branch| Err(unbalanced("this conditional has no `#endif`", branch.opened_at)))
    }

    fn read_definition(&mut self, line: List<Token>) -> DirectiveKind {
        match Definition::read(&self.tokens, line, &mut self.parameter_uses) {
            Ok(definition) => {
                self.definitions.push(definition);
                DirectiveKind::Define(self.definitions.len() as u32 - 1)
            }
            Err(malformed) => {
                self.malformed.push(malformed);
                DirectiveKind::Malformed(self.malformed.len() as u32 - 1)
            }
        }
    }

    fn find_guard(&self) -> Option<Symbol> {
        let first = self.directives.first()?;
        let last = self.directives.last()?;
        let DirectiveKind::If { next } = first.kind else { return None };
        let is_around_all = first.line.range().start == 0
            && next as usize == self.directives.len() - 1
            && last.line.range().end == self.tokens.len();
        let name = match self.tokens[first.line][1..] {
            [directive, name] if directive.symbol == Symbol::IFNDEF => name,
            [directive, not, defined, ref operand @ ..]
                if directive.symbol == Symbol::IF
                    && not.kind == TokenKind::Not
                    && defined.symbol == Symbol::DEFINED =>
            {
                match *operand {
                    [name] => name,
                    [open, name, close] if open.kind == TokenKind::OpenParen && close.kind == TokenKind::CloseParen => {
                        name
                    }
                    _ => return None,
                }
            }
            _ => return None,
        };
        is_around_all.then_some(name.symbol)
    }
}
