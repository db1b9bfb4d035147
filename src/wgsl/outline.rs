//! Finds the declarations of a module without parsing them, and orders them by what they name.

use super::text::{Cursor, Kind, Token};
use crate::diagnostic::{Result, Span};

/// A declaration or a `const_assert` at module scope.
#[derive(Clone, Copy)]
pub(super) struct Declaration {
    pub keyword: Kind,
    /// For an assertion, its keyword.
    pub name: Token,
    /// The position of its first attribute, or else of its keyword.
    pub start: usize,
    pub end: usize,
}

/// A place where one declaration names another.
#[derive(Clone, Copy)]
pub(super) struct Use {
    pub declaration: u32,
    pub span: Span,
}

/// From the end of the directives to the end of the text.
pub(super) fn declarations(tokens: &mut Cursor) -> Result<Vec<Declaration>> {
    let mut found = Vec::with_capacity(16);
    loop {
        while tokens.eat(Kind::Semicolon) {}
        if tokens.peek() == Kind::End {
            return Ok(found);
        }
        let start = tokens.position;
        while tokens.eat(Kind::At) {
            tokens.advance();
            if tokens.peek() == Kind::OpenParen {
                tokens.skip_brackets(Kind::OpenParen, Kind::CloseParen)?;
            }
        }
        let keyword = tokens.peek();
        let name = name(tokens)?;
        match keyword {
            Kind::Fn | Kind::Struct => skip_braces(tokens, name)?,
            _ => skip_to_semicolon(tokens)?,
        }
        found.push(Declaration { keyword, name, start, end: tokens.position });
    }
}

fn name(tokens: &mut Cursor) -> Result<Token> {
    let first = tokens.token();
    match first.kind {
        Kind::ConstAssert => return Ok(tokens.advance()),
        Kind::Alias | Kind::Const | Kind::Fn | Kind::Override | Kind::Struct | Kind::Var => tokens.advance(),
        Kind::Enable | Kind::Requires | Kind::Diagnostic => {
            return Err(fault!(BadWgsl, first.span, "a directive must come before all declarations"));
        }
        Kind::Let => return Err(fault!(BadWgsl, first.span, "`let` stands only in functions; write `const` here")),
        _ => return Err(tokens.expected("a declaration")),
    };
    if first.kind == Kind::Var && tokens.peek() == Kind::OpenTemplate {
        tokens.skip_brackets(Kind::OpenTemplate, Kind::CloseTemplate)?;
    }
    tokens.expect(Kind::Name)
}

fn is_module_keyword(kind: Kind) -> bool {
    matches!(kind, Kind::Fn | Kind::Struct | Kind::Alias | Kind::Override | Kind::End)
}

fn skip_to_semicolon(tokens: &mut Cursor) -> Result<()> {
    while !tokens.eat(Kind::Semicolon) {
        let kind = tokens.peek();
        if is_module_keyword(kind) || matches!(kind, Kind::At | Kind::Var | Kind::Const | Kind::ConstAssert) {
            return Err(tokens.missing(Kind::Semicolon));
        }
        tokens.advance();
    }
    Ok(())
}

fn skip_braces(tokens: &mut Cursor, name: Token) -> Result<()> {
    let mut depth = 0usize;
    loop {
        match tokens.peek() {
            Kind::OpenBrace => depth += 1,
            Kind::CloseBrace if depth == 1 => break,
            Kind::CloseBrace | Kind::Semicolon if depth == 0 => return Err(tokens.missing(Kind::OpenBrace)),
            Kind::CloseBrace => depth -= 1,
            kind if is_module_keyword(kind) => {
                let wanted = if depth == 0 { Kind::OpenBrace } else { Kind::CloseBrace };
                return Err(tokens.missing(wanted).with_label(name.span, "this declaration has not ended"));
            }
            _ => {}
        }
        tokens.position += 1;
    }
    tokens.advance();
    Ok(())
}

/// The names in a declaration that is no function, but for those that it declares and those of members and attributes.
pub(super) fn names_used<'c>(tokens: &'c Cursor, declaration: Declaration) -> impl Iterator<Item = Token> + 'c {
    let mut is_in_words = false;
    (declaration.start..declaration.end).filter_map(move |position| {
        let token = tokens.at(position);
        is_in_words &= token.kind != Kind::CloseParen;
        if token.kind != Kind::Name || token.span == declaration.name.span {
            return None;
        }
        match tokens.at(position.saturating_sub(1)).kind {
            Kind::At => is_in_words = matches!(tokens.text(token.span), "builtin" | "interpolate"),
            Kind::Dot => {}
            _ if is_in_words || tokens.at(position + 1).kind == Kind::Colon => {}
            _ => return Some(token),
        }
        None
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Not,
    Open,
    Done,
}

/// Lists the declarations so that each comes after all that it uses, and otherwise as in the text.
pub(super) fn in_order<'u>(
    tokens: &Cursor,
    declarations: &[Declaration],
    uses_of: impl Fn(u32) -> &'u [Use],
) -> Result<Vec<u32>> {
    let mut order = Vec::with_capacity(declarations.len());
    let mut visits = vec![Visit::Not; declarations.len()];
    // The open declarations, each with how many of its uses have been followed.
    let mut path: Vec<(u32, usize)> = Vec::new();
    for root in 0..declarations.len() as u32 {
        if visits[root as usize] == Visit::Not {
            path.push((root, 0));
        }
        while let Some((current, followed)) = path.last_mut() {
            visits[*current as usize] = Visit::Open;
            let Some(used) = uses_of(*current).get(*followed) else {
                visits[*current as usize] = Visit::Done;
                order.extend(path.pop().map(|(finished, _)| finished));
                continue;
            };
            *followed += 1;
            match visits[used.declaration as usize] {
                Visit::Not => path.push((used.declaration, 0)),
                Visit::Done => {}
                Visit::Open => {
                    let culprit = declarations[used.declaration as usize];
                    let name = tokens.text(culprit.name.span);
                    let verb = if culprit.keyword == Kind::Fn { "calls" } else { "depends on" };
                    let error = fault!(WgslName, used.span, "`{name}` {verb} itself");
                    let cycle = path[..path.len() - 1].iter().skip_while(|(open, _)| *open != used.declaration);
                    let steps = cycle.take(4).map(|&(open, followed)| uses_of(open)[followed - 1].span);
                    return Err(steps.fold(error, |error, step| error.with_label(step, "by way of this")));
                }
            }
        }
    }
    Ok(order)
}
