//! `switch`. Its labels may stand inside plain blocks, whose statements then count as the switch's own.

use super::attribute::Attributes;
use super::statement::Statements;
use super::{Context, Parser};
use crate::arena::List;
use crate::diagnostic::Result;
use crate::diagnostic::table::*;
use crate::hlsl::tree::*;
use crate::hlsl::{Position, Symbol, TokenKind};

struct SwitchBody {
    /// The selector's type as it is written, and the scalar in which labels are compared.
    ty: TypeId,
    scalar: Scalar,
    cases: Vec<Case>,
    labels: hashbrown::HashMap<Option<Constant>, Position>,
    /// Since the last label.
    statements: Statements,
}

impl Parser<'_> {
    pub(super) fn switch_statement(&mut self, attributes: &Attributes, out: &mut Statements) -> Result<Stmt> {
        let written = self.tested_after_keyword(out)?;
        let selector = self.check.selector(written)?;
        let mut body = SwitchBody {
            ty: self.check.type_of(written),
            scalar: self.check.type_of(selector).numeric().map_or(Scalar::Int, |numeric| numeric.scalar),
            cases: Vec::new(),
            labels: Default::default(),
            statements: Statements::new(),
        };
        let context = Context { in_switch: true, ..self.context };
        self.with_context(context, |parser| parser.labelled_statement(&mut body))?;
        self.end_case(&mut body);
        let cases = self.check.tree.cases.add(body.cases);
        Ok(Stmt::Switch { selector, cases, hint: attributes.branch.or(attributes.cases) })
    }

    /// A statement with the labels before it.
    fn labelled_statement(&mut self, body: &mut SwitchBody) -> Result<()> {
        while matches!(self.symbol(), Symbol::CASE | Symbol::DEFAULT) {
            self.label(body)?;
        }
        match self.kind() {
            TokenKind::OpenBrace => self.nested(|parser| parser.in_new_scope(|parser| parser.labelled_block(body))),
            TokenKind::CloseBrace => Ok(()),
            _ => self.statement(&mut body.statements),
        }
    }

    fn labelled_block(&mut self, body: &mut SwitchBody) -> Result<()> {
        let labels = body.cases.len();
        let first = body.statements.len();
        self.advance();
        self.each_until(TokenKind::CloseBrace, |parser| parser.labelled_statement(body));
        if body.cases.len() == labels {
            let statements = body.statements.drain(first..).collect();
            let block = self.block_of(statements);
            body.statements.push(block);
        }
        self.expect(TokenKind::CloseBrace).map(drop)
    }

    fn label(&mut self, body: &mut SwitchBody) -> Result<()> {
        let label = self.advance();
        let mut value = None;
        if label.symbol == Symbol::CASE {
            let written = self.conditional()?;
            value = Some(Constant::from_int(self.check.label(written, body.ty)?, body.scalar));
        }
        self.expect(TokenKind::Colon)?;
        if let Some(earlier) = body.labels.insert(value, label.at) {
            let name = value.map_or("default".to_owned(), |value| format!("case {}", value.int()));
            return Err(Redefinition { name }.at(label.at).with_label(earlier, "first defined here"));
        }
        self.end_case(body);
        body.cases.push(Case { value, body: List::EMPTY });
        Ok(())
    }

    /// Gives the statements so far to the last label. Those before the first can never run.
    fn end_case(&mut self, body: &mut SwitchBody) {
        let tree = &mut self.check.tree;
        for &statement in &body.statements {
            // A later label jumps past the declaration, so the variable cannot be a name for its first value.
            if let Stmt::Declare(variable) = tree[statement] {
                tree.variables[variable].is_assigned = true;
            }
        }
        let statements = tree.statement_lists.add(body.statements.drain(..));
        if let Some(case) = body.cases.last_mut() {
            case.body = statements;
        }
    }
}
