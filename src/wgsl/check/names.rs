//! Scopes. Each symbol holds what it means here, so finding a name costs one index.

use super::value::Value;
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::wgsl::builtin::Word;
use crate::wgsl::outline::Declaration;
use crate::wgsl::text::{Cursor, Kind, Symbol, Token};

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Undeclared,
    Predeclared(Word),
    /// By the position of the declaration.
    Global(u32),
    Local(u32),
}

/// A parameter, or a declaration in a function.
pub(super) struct Local {
    pub value: Value,
    pub name: Span,
    symbol: Symbol,
    hidden: Meaning,
}

pub(super) struct Names {
    meanings: Vec<Meaning>,
    pub locals: Vec<Local>,
    /// How many locals belong to outer scopes.
    outer: usize,
}

/// What it takes to close a scope.
pub(super) struct Scope(usize);

impl Names {
    pub fn new(words: Vec<Option<Word>>, declarations: &[Declaration], tokens: &Cursor) -> Result<Self> {
        let meanings = words.into_iter().map(|word| word.map_or(Meaning::Undeclared, Meaning::Predeclared)).collect();
        let mut names = Self { meanings, locals: Vec::with_capacity(32), outer: 0 };
        for (index, &Declaration { name, .. }) in (0..).zip(declarations).filter(|(_, it)| it.name.kind == Kind::Name) {
            names.check_spelling(name, tokens)?;
            if let Meaning::Global(earlier) = names.meaning(name) {
                return Err(redeclared(name, declarations[earlier as usize].name.span, tokens));
            }
            names.meanings[name.symbol as usize] = Meaning::Global(index);
        }
        Ok(names)
    }

    #[inline]
    pub fn meaning(&self, name: Token) -> Meaning {
        self.meanings[name.symbol as usize]
    }

    /// Whether anything may be given this name.
    pub fn check_spelling(&self, name: Token, tokens: &Cursor) -> Result<()> {
        let text = tokens.text(name.span);
        match self.meaning(name) {
            Meaning::Predeclared(Word::Reserved) => Err(fault!(WgslName, name.span, "`{text}` is a reserved word")),
            _ if text.starts_with("__") => Err(fault!(WgslName, name.span, "a name cannot start with `__`")),
            _ => Ok(()),
        }
    }

    pub fn declare(&mut self, name: Token, value: Value, tokens: &Cursor) -> Result<()> {
        self.check_spelling(name, tokens)?;
        let hidden = self.meaning(name);
        if let Meaning::Local(earlier) = hidden
            && earlier as usize >= self.outer
        {
            return Err(redeclared(name, self.locals[earlier as usize].name, tokens));
        }
        self.meanings[name.symbol as usize] = Meaning::Local(self.locals.len() as u32);
        self.locals.push(Local { value, name: name.span, symbol: name.symbol, hidden });
        Ok(())
    }

    pub fn open(&mut self) -> Scope {
        Scope(std::mem::replace(&mut self.outer, self.locals.len()))
    }

    pub fn close(&mut self, Scope(outer): Scope) {
        for local in self.locals.drain(self.outer..) {
            self.meanings[local.symbol as usize] = local.hidden;
        }
        self.outer = outer;
    }
}

fn redeclared(name: Token, earlier: Span, tokens: &Cursor) -> Diagnostic {
    let error = fault!(WgslName, name.span, "`{}` is declared twice in one scope", tokens.text(name.span));
    error.with_label(earlier, "the first is here")
}

/// The error for a name that does not stand for what its place needs, such as "a type".
#[cold]
pub(super) fn misused(cx: &super::Context, name: Token, wanted: &str) -> Diagnostic {
    let text = cx.tokens.text(name.span);
    match cx.names.meaning(name) {
        Meaning::Undeclared => fault!(WgslName, name.span, "`{text}` is not declared; expected {wanted}"),
        Meaning::Predeclared(Word::Reserved) => fault!(WgslName, name.span, "`{text}` is a reserved word"),
        _ => with_declaration(cx, fault!(WgslName, name.span, "`{text}` is not {wanted}"), name),
    }
}

/// Marks where a name is declared. Any other token adds nothing.
#[cold]
pub(super) fn with_declaration(cx: &super::Context, error: Diagnostic, name: Token) -> Diagnostic {
    let declared = match (name.kind == Kind::Name).then(|| cx.names.meaning(name)) {
        Some(Meaning::Global(index)) => cx.declarations[index as usize].name.span,
        Some(Meaning::Local(index)) => cx.names.locals[index as usize].name,
        _ => return error,
    };
    error.with_label(declared, "it is declared here")
}
