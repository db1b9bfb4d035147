//! Branches, loops and jumps, with WGSL's behavior analysis: the ways in which each statement can end.

use bitflags::bitflags;
use hashbrown::HashMap;
use naga::{Block, Statement, SwitchCase, SwitchValue};
use smallvec::SmallVec;

use super::body::Mark;
use super::known::Phase;
use super::value::{self, Value};
use super::{Context, Expr, expression, statement};
use crate::diagnostic::table::{OutOfScope, Raise};
use crate::diagnostic::{Result, Span};
use crate::wgsl::text::Kind;
use crate::wgsl::types::TypeId;

/// The longest chain of `else if` whose blocks may be dropped by recursion.
const SHALLOW_CHAIN: usize = 4;

bitflags! {
    #[derive(Clone, Copy, PartialEq)]
    pub(super) struct Behavior: u8 {
        const NEXT = 1;
        const BREAK = 2;
        const CONTINUE = 4;
        const RETURN = 8;
        /// It goes on, right after a `discard`. wgpu lets a function end there without a result.
        const DISCARDED = 16;
        const GOES_ON = Self::NEXT.bits() | Self::DISCARDED.bits();
    }
}

impl Behavior {
    pub fn then(self, following: Self) -> Self {
        if self.intersects(Self::GOES_ON) { (self - Self::GOES_ON) | following } else { self }
    }

    /// Of a loop, given that of its body. WGSL refuses a loop that has no way out, but wgpu does not.
    fn after_loop(self) -> Self {
        (self - Self::GOES_ON - Self::CONTINUE).after_breaks()
    }

    /// Of a switch, given that of its clauses.
    fn after_breaks(self) -> Self {
        if self.contains(Self::BREAK) { (self - Self::BREAK) | Self::NEXT } else { self }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Construct {
    Switch,
    /// A loop's body, with its first `continue` so far.
    Loop(Option<Span>),
    /// The `continuing` block at `keyword`. A `continue` skips the declarations between the two.
    Continuing {
        first_continue: Option<Span>,
        keyword: Span,
    },
}

pub(super) fn is_in_loop(cx: &Context) -> bool {
    cx.body.constructs.iter().any(|open| !matches!(open, Construct::Switch))
}

pub(super) fn is_in_continuing(cx: &Context) -> bool {
    matches!(cx.body.constructs.last(), Some(Construct::Continuing { .. }))
}

/// Refuses a use in `continuing` of a name whose declaration a `continue` jumps over.
#[inline]
pub(super) fn check_not_skipped(cx: &Context, declared: Span, used: Span) -> Result<()> {
    for open in &cx.body.constructs {
        if let Construct::Continuing { first_continue: Some(jump), keyword } = *open
            && (jump.start..keyword.start).contains(&declared.start)
        {
            return Err(OutOfScope {}.at(used).with_label(jump, "this skips its declaration"));
        }
    }
    Ok(())
}

pub(super) fn check_return(cx: &Context, keyword: Span) -> Result<()> {
    match cx.body.constructs.iter().any(|open| matches!(open, Construct::Continuing { .. })) {
        true => Err(fault!(WgslFlow, keyword, "`return` cannot leave a `continuing` block")),
        false => Ok(()),
    }
}

/// `break` or `continue`.
pub(super) fn jump(cx: &mut Context) -> Result<Behavior> {
    let keyword = cx.tokens.advance();
    let is_break = keyword.kind == Kind::Break;
    let target = cx.body.constructs.iter_mut().rfind(|open| is_break || !matches!(open, Construct::Switch));
    let reason = match target {
        _ if cx.tokens.peek() == Kind::If => "`break if` must be the last statement of a `continuing` block",
        None if is_break => "`break` needs a loop or a switch",
        None => "`continue` needs a loop",
        Some(Construct::Continuing { .. }) => "only `break if` can leave a `continuing` block",
        Some(Construct::Loop(first_continue)) if !is_break => {
            first_continue.get_or_insert(keyword.span);
            cx.body.push(Statement::Continue, keyword.span);
            return Ok(Behavior::CONTINUE);
        }
        Some(_) => {
            cx.body.push(Statement::Break, keyword.span);
            return Ok(Behavior::BREAK);
        }
    };
    Err(fault!(WgslFlow, keyword.span, "{reason}"))
}

fn condition(cx: &mut Context) -> Result<Expr> {
    expression::loaded(cx).and_then(|condition| value::lower_as(cx, condition, TypeId::BOOL))
}

struct Branch {
    condition: Expr,
    span: Span,
    then: Mark,
    otherwise: Mark,
}

/// An `if` with all its `else if`, each of which nests in the one before it.
pub(super) fn branches(cx: &mut Context) -> Result<Behavior> {
    let mut chain = SmallVec::<[Branch; 2]>::new();
    let mut behavior = Behavior::empty();
    loop {
        let span = cx.tokens.advance().span;
        cx.limits.check_chain(chain.len() as u64).map_err(|error| error.or_at(span))?;
        let condition = condition(cx)?;
        let then = cx.body.mark();
        behavior |= statement::block(cx)?;
        chain.push(Branch { condition, span, then, otherwise: cx.body.mark() });
        let has_else = cx.tokens.eat(Kind::Else);
        if !has_else || cx.tokens.peek() != Kind::If {
            behavior |= if has_else { statement::block(cx)? } else { Behavior::NEXT };
            nest(cx, &chain);
            return Ok(behavior);
        }
    }
}

fn nest(cx: &mut Context, chain: &[Branch]) {
    cx.module.is_deep |= chain.len() > SHALLOW_CHAIN;
    for &Branch { condition, span, then, otherwise } in chain.iter().rev() {
        let reject = cx.body.cut(otherwise);
        let accept = cx.body.cut(then);
        cx.body.push(Statement::If { condition, accept, reject }, span);
    }
}

/// One selector of a switch. Only the last of a clause has the clause's statements.
struct Case {
    /// `None` for `default`.
    value: Option<Value>,
    span: Span,
    body: Option<Mark>,
}

pub(super) fn switch(cx: &mut Context) -> Result<Behavior> {
    let keyword = cx.tokens.advance().span;
    let selector = expression::loaded(cx)?;
    statement::open_block(cx)?;
    cx.body.constructs.push(Construct::Switch);
    let mut cases = Vec::new();
    let mut behavior = Behavior::empty();
    while cx.tokens.peek() != Kind::CloseBrace {
        clause_head(cx, &mut cases)?;
        behavior |= statement::block(cx)?;
    }
    cx.body.constructs.pop();
    statement::close_block(cx)?;
    finish_switch(cx, selector, &cases, keyword).map(|()| behavior.after_breaks())
}

fn clause_head(cx: &mut Context, cases: &mut Vec<Case>) -> Result<()> {
    let is_list = cx.tokens.eat(Kind::Case);
    if !is_list && cx.tokens.peek() != Kind::Default {
        return Err(cx.tokens.expected("`case` or `default`"));
    }
    loop {
        let start = cx.tokens.token().span;
        let value = (!cx.tokens.eat(Kind::Default)).then(|| expression::loaded(cx)).transpose()?;
        let span = cx.tokens.since(start);
        let goes_on = is_list
            && cx.tokens.eat(Kind::Comma)
            && !matches!(cx.tokens.peek(), Kind::Colon | Kind::OpenBrace | Kind::At);
        cases.push(Case { value, span, body: (!goes_on).then(|| cx.body.mark()) });
        if !goes_on {
            cx.tokens.eat(Kind::Colon);
            return Ok(());
        }
    }
}

fn finish_switch(cx: &mut Context, selector: Value, cases: &[Case], keyword: Span) -> Result<()> {
    let is_concrete = |ty: &TypeId| [TypeId::I32, TypeId::U32].contains(ty);
    let values = std::iter::once(selector).chain(cases.iter().filter_map(|case| case.value));
    let ty = values.map(|value| value.ty).find(is_concrete).unwrap_or(TypeId::I32);
    let selector = value::convert(cx, selector, ty)?;
    let mut seen = HashMap::with_capacity(cases.len());
    let mut lowered = Vec::with_capacity(cases.len());
    for case in cases {
        let value = case.value.map(|value| value::convert_for(cx, value, ty, selector.span)).transpose()?;
        value.map(|value| value.require_known(Phase::Const, "a case")).transpose()?;
        let number = value.and_then(|value| cx.constants.integer(value));
        if let Some(earlier) = seen.insert(number, case.span) {
            let error = fault!(WgslFlow, case.span, "the switch has this case twice");
            return Err(error.with_label(earlier, "the first is here"));
        }
        let value = match number {
            Some(number) if ty == TypeId::U32 => SwitchValue::U32(number as u32),
            Some(number) => SwitchValue::I32(number as i32),
            None => SwitchValue::Default,
        };
        lowered.push(SwitchCase { value, body: Block::new(), fall_through: case.body.is_none() });
    }
    if !seen.contains_key(&None) {
        return Err(fault!(WgslFlow, keyword, "a switch needs a `default`"));
    }
    for (case, lowered) in cases.iter().zip(&mut lowered).rev() {
        lowered.body = case.body.map(|start| cx.body.cut(start)).unwrap_or_default();
    }
    let selector = value::lower(cx, selector)?;
    cx.body.push(Statement::Switch { selector, cases: lowered }, keyword);
    Ok(())
}

/// `loop`. What its body declares stays in scope in its `continuing`.
pub(super) fn plain_loop(cx: &mut Context) -> Result<Behavior> {
    let keyword = cx.tokens.advance().span;
    statement::open_block(cx)?;
    let scope = cx.names.open();
    let start = cx.body.mark();
    cx.body.constructs.push(Construct::Loop(None));
    let mut behavior = statement::statements(cx)?;
    let first_continue = if let Some(Construct::Loop(first)) = cx.body.constructs.pop() { first } else { None };
    let end = cx.body.mark();
    let break_if = if cx.tokens.peek() == Kind::Continuing { continuing(cx, first_continue)? } else { None };
    if break_if.is_some() && behavior != Behavior::RETURN {
        behavior |= Behavior::BREAK;
    }
    cx.names.close(scope);
    statement::close_block(cx)?;
    let continuing = cx.body.cut(end);
    let body = cx.body.cut(start);
    cx.body.push(Statement::Loop { body, continuing, break_if }, keyword);
    Ok(behavior.after_loop())
}

/// Gives the condition of its `break if`.
fn continuing(cx: &mut Context, first_continue: Option<Span>) -> Result<Option<Expr>> {
    let keyword = cx.tokens.advance().span;
    statement::open_block(cx)?;
    let scope = cx.names.open();
    cx.body.constructs.push(Construct::Continuing { first_continue, keyword });
    statement::statements(cx)?;
    let mut break_if = None;
    if cx.tokens.eat(Kind::Break) {
        cx.tokens.advance();
        break_if = Some(condition(cx)?);
        cx.tokens.expect(Kind::Semicolon)?;
    }
    cx.body.constructs.pop();
    cx.names.close(scope);
    statement::close_block(cx).map(|()| break_if)
}

/// `for` or `while`.
pub(super) fn headed_loop(cx: &mut Context) -> Result<Behavior> {
    let keyword = cx.tokens.advance();
    let scope = cx.names.open();
    let head = loop_head(cx, keyword.kind == Kind::For, keyword.span)?;
    cx.body.constructs.push(Construct::Loop(None));
    let behavior = head.behavior | statement::block(cx)?;
    cx.body.constructs.pop();
    cx.names.close(scope);
    // The update stands between the test and the rest of the body in the text, and so on the stack.
    let mut rest = cx.body.cut(head.end);
    let continuing = cx.body.cut(head.update);
    let mut body = cx.body.cut(head.test);
    body.append(&mut rest);
    cx.body.push(Statement::Loop { body, continuing, break_if: None }, keyword.span);
    Ok(behavior.after_loop())
}

struct LoopHead {
    test: Mark,
    update: Mark,
    end: Mark,
    behavior: Behavior,
}

fn loop_head(cx: &mut Context, is_for: bool, keyword: Span) -> Result<LoopHead> {
    if is_for {
        cx.tokens.expect(Kind::OpenParen)?;
        if cx.tokens.peek() != Kind::Semicolon {
            statement::declaration_or_update(cx)?;
        }
        cx.tokens.expect(Kind::Semicolon)?;
    }
    let test = cx.body.mark();
    let mut behavior = Behavior::empty();
    if !is_for || cx.tokens.peek() != Kind::Semicolon {
        let condition = condition(cx)?;
        let start = cx.body.mark();
        cx.body.push(Statement::Break, keyword);
        let reject = cx.body.cut(start);
        cx.body.push(Statement::If { condition, accept: Block::new(), reject }, keyword);
        behavior = Behavior::BREAK;
    }
    let update = cx.body.mark();
    if is_for {
        cx.tokens.expect(Kind::Semicolon)?;
        if cx.tokens.peek() != Kind::CloseParen {
            statement::update(cx)?;
        }
        cx.tokens.expect(Kind::CloseParen)?;
    }
    Ok(LoopHead { test, update, end: cx.body.mark(), behavior })
}
