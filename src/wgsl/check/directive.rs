//! `enable`, `requires` and `diagnostic`.

use hashbrown::HashMap;

use crate::diagnostic::{Result, Span};
use crate::wgsl::builtin::{Extension, Extensions, LANGUAGE_EXTENSIONS};
use crate::wgsl::text::{Cursor, Kind};

/// Reads up to the first declaration.
pub(super) fn directives(tokens: &mut Cursor) -> Result<Extensions> {
    let mut extensions = Extensions::default();
    let mut filters = Filters::default();
    loop {
        if tokens.eat(Kind::Diagnostic) {
            filters.add(tokens, true)?;
            tokens.expect(Kind::Semicolon)?;
            continue;
        }
        let (Kind::Enable | Kind::Requires) = tokens.peek() else { return Ok(extensions) };
        let is_enable = tokens.advance().kind == Kind::Enable;
        loop {
            let span = tokens.expect(Kind::Name)?.span;
            let name = tokens.text(span);
            match (Extension::from_name(name), LANGUAGE_EXTENSIONS.contains(&name)) {
                (Some(extension), _) if is_enable => extensions.enable(extension),
                (_, true) if !is_enable => {}
                (None, false) => return Err(fault!(WgslExtension, span, "dixel has no extension `{name}`")),
                (None, true) => return Err(fault!(WgslExtension, span, "`{name}` goes with `requires`")),
                (Some(_), _) => return Err(fault!(WgslExtension, span, "`{name}` goes with `enable`")),
            }
            if !tokens.goes_on(Kind::Semicolon)? {
                break;
            }
        }
    }
}

/// The diagnostic filters of a module, or of one list of attributes. They only steer uniformity analysis, which dixel
/// leaves out, so they are checked and forgotten.
#[derive(Default)]
pub(super) struct Filters<'t> {
    /// The severity of each rule, whose name may have two parts.
    severities: HashMap<[&'t str; 2], Span>,
}

impl<'t> Filters<'t> {
    /// Reads `(severity, rule)`. With `may_repeat`, a rule may come again with the same severity.
    pub fn add(&mut self, tokens: &mut Cursor<'t>, may_repeat: bool) -> Result<()> {
        tokens.expect(Kind::OpenParen)?;
        if !matches!(tokens.text(tokens.token().span), "error" | "warning" | "info" | "off") {
            return Err(tokens.expected("`error`, `warning`, `info` or `off`"));
        }
        let severity = tokens.advance().span;
        tokens.expect(Kind::Comma)?;
        let first = tokens.expect(Kind::Name)?.span;
        let second = if tokens.eat(Kind::Dot) { tokens.expect(Kind::Name)?.span } else { Span::default() };
        let rule = tokens.since(first);
        if let Some(earlier) = self.severities.insert([first, second].map(|part| tokens.text(part)), severity)
            && !(may_repeat && tokens.text(earlier) == tokens.text(severity))
        {
            let error = fault!(WgslAttribute, rule, "`{}` has a severity already", tokens.text(rule));
            return Err(error.with_label(earlier, "it is given here"));
        }
        tokens.eat(Kind::Comma);
        tokens.expect(Kind::CloseParen).map(drop)
    }
}
