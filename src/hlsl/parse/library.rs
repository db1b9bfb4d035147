//! What a library adds to the grammar: subobjects and payload access qualifiers. And which functions it may offer.

use super::Parser;
use crate::diagnostic::Result;
use crate::diagnostic::table::*;
use crate::hlsl::builtin::{SUBOBJECTS, SubobjectField, SubobjectRow};
use crate::hlsl::check::{Declarator, Entity, Site};
use crate::hlsl::tree::*;
use crate::hlsl::{Linkage, Token, TokenKind};
use crate::options::Options;

impl Parser<'_> {
    /// The functions that a library offers, before `Options::exports` chooses among them.
    pub(super) fn offered_functions(&self, options: &Options) -> Vec<FunctionId> {
        let takes_plain = !options.exports.is_empty() || Linkage::of(options) == Linkage::External;
        let is_offered = |&id: &FunctionId| {
            let function = &self.check.tree[id];
            let is_plain = !function.is_internal && !function.modifiers.contains(Modifiers::INLINE);
            let is_marked = function.modifiers.contains(Modifiers::EXPORT) || function.is_marked_as_shader();
            is_marked || (is_plain && takes_plain)
        };
        self.defined.iter().copied().filter(is_offered).collect()
    }

    /// The type of subobject that the current word names, unless the source has given it another meaning.
    pub(super) fn at_subobject(&mut self) -> Option<&'static SubobjectRow> {
        if !self.is_identifier() || self.check.find(self.symbol(), |_| true).is_some() {
            return None;
        }
        let text = self.check.symbols.text(self.symbol());
        SUBOBJECTS.iter().find(|row| row.name == text)
    }

    /// From the type's name to the semicolon.
    pub(super) fn subobjects(&mut self, row: &SubobjectRow, modifiers: Modifiers, site: Site) -> Result<()> {
        self.advance();
        loop {
            let name = self.identifier()?;
            let cause = match site {
                Site::Global(_) if modifiers.contains(Modifiers::EXTERN) => Some("it cannot be `extern`"),
                Site::Global(_) if self.kind() == TokenKind::Equal && self.ahead(1).kind == TokenKind::OpenBrace => {
                    None
                }
                Site::Global(_) => Some("it needs `=` and its fields in braces"),
                _ => Some("it must be a global"),
            };
            if let Some(cause) = cause {
                return Err(BadSubobject { name: self.check.text(name.symbol), cause: cause.to_owned() }.at(name.at));
            }
            self.advance();
            let mut items = Vec::new();
            self.braced_items(&mut items)?;
            self.check.declare(name.symbol, name.at, Entity::Subobject)?;
            let subobject = self.subobject(row, name, &items)?;
            self.check.tree.subobjects.push(subobject);
            if !self.eat(TokenKind::Comma) {
                return self.expect(TokenKind::Semicolon).map(drop);
            }
        }
    }

    fn subobject(&mut self, row: &SubobjectRow, name: Token, items: &[ExprId]) -> Result<Subobject> {
        let check = &self.check;
        let bad = |cause: String, at| BadSubobject { name: check.text(name.symbol), cause }.at(at);
        if items.len() != row.fields.len() {
            return Err(bad(format!("it has {} fields, but {} are given", row.fields.len(), items.len()), name.at));
        }
        let mut subobject =
            Subobject { name: name.symbol, at: name.at, ty: row.ty, numbers: Vec::new(), strings: Vec::new() };
        for (&item, &field) in items.iter().zip(row.fields) {
            let at = check.tree[item].at;
            if field == SubobjectField::Number {
                subobject.numbers.push(check.integer(item, "this field of a subobject")? as u32);
                continue;
            }
            let content = check.known_string(item).ok_or_else(|| bad("this field is a string".to_owned(), at))?;
            if field == SubobjectField::Required && check.symbols.text(content).is_empty() {
                return Err(bad("this field cannot be empty".to_owned(), at));
            }
            subobject.strings.push(Text { content, at });
        }
        Ok(subobject)
    }

    /// `read(caller, miss)` or `write(…)`, whose first word has been read.
    pub(super) fn payload_qualifier(&mut self, keyword: Token, declarator: &mut Declarator) -> Result<()> {
        let bad =
            |parser: &Self, word: Token, cause| BadPayload { name: parser.check.text(word.symbol), cause }.at(word.at);
        let qualifiers = declarator.payload.get_or_insert_default();
        let handlers = match self.check.symbols.text(keyword.symbol) {
            "read" => &mut qualifiers.readers,
            "write" => &mut qualifiers.writers,
            _ => return Err(bad(self, keyword, "is neither `read` nor `write`")),
        };
        if !handlers.is_empty() {
            return Err(bad(self, keyword, "is said twice of one field"));
        }
        self.expect(TokenKind::OpenParen)?;
        self.comma_list(TokenKind::CloseParen, |parser| {
            let word = parser.identifier()?;
            let found = match parser.check.symbols.text(word.symbol) {
                "caller" => Handlers::CALLER,
                "anyhit" => Handlers::ANYHIT,
                "closesthit" => Handlers::CLOSESTHIT,
                "miss" => Handlers::MISS,
                _ => return Err(bad(parser, word, "is none of `caller`, `anyhit`, `closesthit` and `miss`")),
            };
            handlers.insert(found);
            Ok(())
        })
    }
}
