//! Statements.

use smallvec::SmallVec;

use super::attribute::Attributes;
use super::{Context, Parser};
use crate::diagnostic::Result;
use crate::diagnostic::table::*;
use crate::hlsl::check::Site;
use crate::hlsl::tree::*;
use crate::hlsl::{HlslVersion, Symbol, TokenKind};

pub(super) type Statements = SmallVec<[StmtId; 8]>;

impl Parser<'_> {
    /// `{ … }` in the current scope, without the closing brace.
    pub(super) fn block_items(&mut self) -> Result<StmtId> {
        self.expect(TokenKind::OpenBrace)?;
        let mut statements = Statements::new();
        self.each_until(TokenKind::CloseBrace, |parser| parser.statement(&mut statements));
        Ok(self.block_of(statements))
    }

    pub(super) fn block_of(&mut self, statements: Statements) -> StmtId {
        match *statements {
            [only] => only,
            _ => {
                let list = self.check.tree.statement_lists.add(statements);
                self.check.statement(Stmt::Block(list))
            }
        }
    }

    /// A block, or the body of an `if` or a loop, in a scope of its own.
    fn inner_statement(&mut self) -> Result<StmtId> {
        self.nested(|parser| {
            parser.in_new_scope(|parser| {
                if parser.kind() == TokenKind::OpenBrace {
                    let block = parser.block_items()?;
                    return parser.expect(TokenKind::CloseBrace).map(|_| block);
                }
                let mut statements = Statements::new();
                parser.statement(&mut statements)?;
                Ok(parser.block_of(statements))
            })
        })
    }

    pub(super) fn statement(&mut self, out: &mut Statements) -> Result<()> {
        let attributes = self.attributes()?;
        let statement = match self.symbol() {
            _ if self.kind() == TokenKind::OpenBrace => return self.inner_statement().map(|block| out.push(block)),
            Symbol::IF => self.in_new_scope(|parser| parser.if_statement(&attributes, out))?,
            Symbol::SWITCH => self.in_new_scope(|parser| parser.switch_statement(&attributes, out))?,
            // Before HLSL 2021, what a `for` declares lives on after it.
            Symbol::FOR if self.check.settings.version < HlslVersion::V2021 => self.for_statement(&attributes, out)?,
            Symbol::FOR => self.in_new_scope(|parser| parser.scoped_for_statement(&attributes))?,
            Symbol::WHILE => self.in_new_scope(|parser| parser.while_statement(&attributes))?,
            Symbol::DO => self.do_statement(&attributes)?,
            Symbol::RETURN | Symbol::BREAK | Symbol::CONTINUE | Symbol::DISCARD => self.jump()?,
            Symbol::CASE | Symbol::DEFAULT => return Err(self.stray_label()),
            _ => return self.simple_statement(out),
        };
        out.push(self.check.statement(statement));
        Ok(())
    }

    #[cold]
    fn stray_label(&self) -> crate::diagnostic::Diagnostic {
        let at = self.cursor.token.at;
        match self.context.in_switch {
            true => UnsupportedHlsl { what: "a label inside a branch or a loop of its `switch`".to_owned() }.at(at),
            false => BadFlow { cause: "this label is outside any `switch`" }.at(at),
        }
    }

    /// A declaration, an expression or nothing, with its semicolon.
    fn simple_statement(&mut self, out: &mut Statements) -> Result<()> {
        if self.at_local_declaration()? {
            return self.declaration_into(Site::Local, out);
        }
        if self.kind() != TokenKind::Semicolon {
            let expression = self.expression()?;
            out.push(self.check.statement(Stmt::Expression(expression)));
        }
        self.expect(TokenKind::Semicolon).map(drop)
    }

    fn jump(&mut self) -> Result<Stmt> {
        let keyword = self.advance();
        let Context { in_loop, in_switch, .. } = self.context;
        let statement = match (keyword.symbol, self.check.function) {
            (Symbol::RETURN, Some(function)) => {
                let value = (self.kind() != TokenKind::Semicolon).then(|| self.expression()).transpose()?;
                self.check.return_statement(function, value, keyword.at)?
            }
            (Symbol::BREAK, _) if in_loop || in_switch => Stmt::Break,
            (Symbol::CONTINUE, _) if in_loop => Stmt::Continue,
            (Symbol::DISCARD, _) => Stmt::Discard(keyword.at),
            _ => return Err(BadFlow { cause: "there is no loop here to leave or to continue" }.at(keyword.at)),
        };
        self.expect(TokenKind::Semicolon)?;
        Ok(statement)
    }

    /// What a statement tests: an expression, or a variable that is declared for it. That one goes to `out`.
    fn tested(&mut self, out: &mut Statements) -> Result<ExprId> {
        if !self.at_type()? {
            return self.expression();
        }
        let variable = self.condition_variable()?;
        out.push(self.check.statement(Stmt::Declare(variable)));
        let Variable { ty, at, .. } = self.check.tree[variable];
        Ok(self.check.push(ExprKind::Variable(variable), ty, at))
    }

    /// The same in parentheses, after its keyword.
    pub(super) fn tested_after_keyword(&mut self, out: &mut Statements) -> Result<ExprId> {
        self.advance();
        self.expect(TokenKind::OpenParen)?;
        let value = self.tested(out)?;
        self.expect(TokenKind::CloseParen)?;
        Ok(value)
    }

    fn if_statement(&mut self, attributes: &Attributes, out: &mut Statements) -> Result<Stmt> {
        let mut arms = SmallVec::<[Arm; 2]>::new();
        let mut hint = attributes.branch;
        let mut is_decided = false;
        let otherwise = loop {
            self.check_chain(arms.len())?;
            let condition = self.guarded(is_decided, |parser| parser.tested_after_keyword(out))?;
            let condition = self.check.condition(condition, "if")?;
            let truth = self.check.truth(condition);
            let body = self.guarded(is_decided || truth == Some(false), Self::inner_statement)?;
            arms.push(Arm { condition, body, hint });
            is_decided |= truth == Some(true);
            if !self.eat_word(Symbol::ELSE) {
                break None;
            }
            let start = self.cursor;
            hint = self.attributes()?.branch;
            if !self.continues_chain()? {
                self.cursor = start;
                break Some(self.guarded(is_decided, Self::inner_statement)?);
            }
        };
        Ok(Stmt::If { arms: self.check.tree.arms.add(arms), otherwise })
    }

    /// Whether an `if` follows that can join a chain, which one that declares a variable cannot.
    fn continues_chain(&mut self) -> Result<bool> {
        if self.symbol() != Symbol::IF {
            return Ok(false);
        }
        let start = self.cursor;
        self.seek(start.index + 2);
        let declares = self.at_type()?;
        self.cursor = start;
        Ok(!declares)
    }

    fn loop_body(&mut self) -> Result<StmtId> {
        self.with_context(Context { in_loop: true, ..self.context }, Self::inner_statement)
    }

    /// A loop that tests first. If its condition has `declared` a variable, both move into the body.
    fn top_tested(&mut self, mut parts: Loop, mut declared: Statements) -> Stmt {
        if let Some(condition) = parts.condition.take_if(|_| !declared.is_empty()) {
            let arms = self.check.tree.arms.add([Arm { condition, body: parts.body, hint: None }]);
            let otherwise = Some(self.check.statement(Stmt::Break));
            declared.push(self.check.statement(Stmt::If { arms, otherwise }));
            parts.body = self.block_of(declared);
        }
        Stmt::Loop(parts)
    }

    /// What it declares gets a block, which debug info shows as a scope.
    fn scoped_for_statement(&mut self, attributes: &Attributes) -> Result<Stmt> {
        let mut statements = Statements::new();
        let repeated = self.for_statement(attributes, &mut statements)?;
        if statements.is_empty() {
            return Ok(repeated);
        }
        statements.push(self.check.statement(repeated));
        Ok(Stmt::Block(self.check.tree.statement_lists.add(statements)))
    }

    fn for_statement(&mut self, attributes: &Attributes, out: &mut Statements) -> Result<Stmt> {
        let at = self.advance().at;
        self.expect(TokenKind::OpenParen)?;
        match self.at_type()? {
            true => self.declaration_into(Site::LoopCounter, out)?,
            false => self.simple_statement(out)?,
        }
        let mut declared = Statements::new();
        let condition = (self.kind() != TokenKind::Semicolon).then(|| self.tested(&mut declared)).transpose()?;
        let condition = condition.map(|condition| self.check.condition(condition, "for")).transpose()?;
        self.expect(TokenKind::Semicolon)?;
        let step = (self.kind() != TokenKind::CloseParen).then(|| self.expression()).transpose()?;
        self.expect(TokenKind::CloseParen)?;
        // Whether the body writes to the counter shows in its mark, which the step has set.
        let counter = step.and_then(|step| self.check.counter_of(step));
        let set_mark = |parser: &mut Self, mark| {
            counter.map(|id| std::mem::replace(&mut parser.check.tree.variables[id].is_assigned, mark))
        };
        set_mark(self, false);
        let body = self.loop_body()?;
        let counter = counter.filter(|_| set_mark(self, true) == Some(false));
        Ok(self.top_tested(
            Loop { at, condition, tests_first: true, body, step, counter, hint: attributes.looping },
            declared,
        ))
    }

    fn while_statement(&mut self, attributes: &Attributes) -> Result<Stmt> {
        let at = self.cursor.token.at;
        let mut declared = Statements::new();
        let condition = self.tested_after_keyword(&mut declared)?;
        let condition = Some(self.check.condition(condition, "while")?);
        let body = self.loop_body()?;
        Ok(self.top_tested(
            Loop { at, condition, tests_first: true, body, step: None, counter: None, hint: attributes.looping },
            declared,
        ))
    }

    fn do_statement(&mut self, attributes: &Attributes) -> Result<Stmt> {
        let at = self.advance().at;
        let body = self.loop_body()?;
        if !self.eat_word(Symbol::WHILE) {
            return Err(self.unexpected("`while`"));
        }
        self.expect(TokenKind::OpenParen)?;
        let condition = self.expression()?;
        let condition = Some(self.check.condition(condition, "while")?);
        self.expect(TokenKind::CloseParen)?;
        self.expect(TokenKind::Semicolon)?;
        Ok(Stmt::Loop(Loop {
            at,
            condition,
            tests_first: false,
            body,
            step: None,
            counter: None,
            hint: attributes.looping,
        }))
    }
}
