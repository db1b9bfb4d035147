//! The grammar of HLSL: recursive descent over the preprocessor's tokens, which calls the checker for each construct.
//!
//! It works in two rounds. The first reads all declarations, and skips each function's body by its braces. The second reads
//! the bodies that matter: those of the main file, and whatever they call. So a header's unused functions cost one glance at
//! each token, and reading one body never waits for another.
//!
//! After an error it goes on at the next statement or declaration. All recursion passes through [`Parser::nested`].

mod annotation;
mod attribute;
mod call;
mod cursor;
mod declaration;
mod entries;
mod expression;
mod function;
mod instance;
mod library;
mod literal;
mod name;
mod node;
mod record;
mod recovery;
mod stage;
mod statement;
mod switch;
mod template;
mod trial;
mod types;

pub(crate) use entries::entry_points;

use super::check::{Checker, Entity, ScopeId, Site};
use super::preprocess::{Pragmas, Unit};
use super::source_map::SourceMap;
use super::tree::{FunctionId, Tree};
use super::{Messages, Token, TokenKind};
use crate::diagnostic::Result;
use crate::diagnostic::table::*;
use crate::options::Options;

/// What the grammar must know of the constructs around the current token.
#[derive(Clone, Copy, Default)]
struct Context {
    /// In angle brackets, where `>` is no operator.
    in_template_arguments: bool,
    /// In a template that is being instantiated.
    in_instance: bool,
    in_loop: bool,
    in_switch: bool,
}

struct Parser<'a> {
    check: Checker<'a>,
    tokens: &'a [Token],
    map: &'a SourceMap,
    pragmas: &'a Pragmas,
    cursor: cursor::Cursor,
    context: Context,
    depth: u32,
    instances: usize,
    /// The functions that have a body, outside structs and templates.
    defined: Vec<FunctionId>,
    /// The last name that was read ahead.
    resolved: Option<name::Resolved>,
    reports: recovery::Reports,
}

/// Checks a preprocessed source. Without an error, it gives the tree, and the entry point if there is one, or all that
/// a library may offer.
pub(crate) fn parse(
    unit: &mut Unit,
    options: &Options,
    messages: &mut Messages,
) -> Option<(Tree, Result<Vec<FunctionId>>)> {
    let mut parser = Parser::after_declarations(unit, options)?;
    let roots = match super::library_model(options) {
        Some(_) => Ok(parser.offered_functions(options)),
        None => parser.entry_point(options.entry.as_deref().unwrap_or("main")).map(|entry| vec![entry]),
    };
    for &root in roots.iter().flatten() {
        parser.check.find_patch_constant_function(root).unwrap_or_else(|error| parser.report(error));
    }
    parser.check.wanted.extend(roots.iter().flatten());
    parser.check.wanted.reverse();
    while parser.next_body().is_some() {}
    parser.try_unused_templates();
    let is_sound = !parser.reports.has_errors();
    parser.reports.pass_on(messages);
    is_sound.then_some((parser.check.tree, roots))
}

impl<'a> Parser<'a> {
    /// Runs the first round.
    fn after_declarations(unit: &'a mut Unit, options: &Options) -> Option<Self> {
        let mut parser = Self {
            check: Checker::new(unit.symbols, options.into(), unit.tokens.len()),
            tokens: &unit.tokens,
            map: &unit.map,
            pragmas: &unit.pragmas,
            cursor: cursor::Cursor { index: 0, token: *unit.tokens.first()? },
            context: Context::default(),
            depth: 0,
            instances: 0,
            defined: Vec::new(),
            resolved: None,
            reports: recovery::Reports::default(),
        };
        parser.each_until(TokenKind::End, |parser| parser.declaration(Site::Global(None)));
        Some(parser)
    }

    fn entry_point(&mut self, name: &str) -> Result<FunctionId> {
        let symbol = self.check.symbols.intern(name);
        let check = &self.check;
        let defined = |symbol| {
            check.scopes.chain(check.scopes.own(ScopeId::GLOBAL, symbol)).filter_map(|binding| {
                match check.scopes[binding].entity {
                    Entity::Function(function) if check.has_body(function) => Some(function),
                    _ => None,
                }
            })
        };
        match *defined(symbol).collect::<Vec<_>>() {
            [only] => Ok(only),
            [later, earlier, ..] => Err(check.redefinition(symbol, check.tree[later].at, Some(check.tree[earlier].at))),
            [] => {
                let names = check.scopes.names_in(&[ScopeId::GLOBAL]);
                let functions = names.into_iter().filter(|&name| defined(name).next().is_some());
                let advice = super::check::suggestion(name, functions.map(|name| check.symbols.text(name)));
                let advice = advice.unwrap_or_else(|| "name the function to compile with `-E`".to_owned());
                Err(NoHlslEntry { name: name.to_owned(), advice }.into())
            }
        }
    }
}
