//! The tree of a program.

use std::collections::HashMap;

use super::value::Value;
use crate::wgsl::types::Type;

#[derive(Default)]
pub struct Module<'a> {
    pub globals: Vec<Global<'a>>,
    pub functions: HashMap<&'a str, Function<'a>>,
}

pub struct Global<'a> {
    pub name: &'a str,
    /// The address space, such as `private`.
    pub space: &'a str,
    pub binding: Option<usize>,
    pub ty: Type,
    pub initial: Option<Expression<'a>>,
}

pub struct Function<'a> {
    pub parameters: Vec<&'a str>,
    pub body: Vec<Statement<'a>>,
}

pub enum Statement<'a> {
    Let {
        name: &'a str,
        value: Expression<'a>,
    },
    Var {
        name: &'a str,
        value: Expression<'a>,
    },
    /// `operator` is the `+` of `+=`.
    Assign {
        place: Expression<'a>,
        operator: Option<&'a str>,
        value: Expression<'a>,
    },
    Evaluate(Expression<'a>),
    Block(Vec<Statement<'a>>),
    If {
        condition: Expression<'a>,
        then: Vec<Statement<'a>>,
        otherwise: Vec<Statement<'a>>,
    },
    Switch {
        selector: Expression<'a>,
        cases: Vec<Case<'a>>,
    },
    /// Also a `for` or a `while`. Their conditions, and `break if`, become an `if` around a `break`.
    Loop {
        body: Vec<Statement<'a>>,
        continuing: Vec<Statement<'a>>,
    },
    Break,
    Continue,
    Return(Expression<'a>),
}

pub struct Case<'a> {
    pub values: Vec<Expression<'a>>,
    pub is_default: bool,
    pub body: Vec<Statement<'a>>,
}

pub enum Expression<'a> {
    Literal(Value),
    Name(&'a str),
    Unary {
        operator: &'a str,
        operand: Box<Expression<'a>>,
    },
    Binary {
        operator: &'a str,
        left: Box<Expression<'a>>,
        right: Box<Expression<'a>>,
    },
    /// A member, a component or an element.
    Index {
        whole: Box<Expression<'a>>,
        index: Box<Expression<'a>>,
    },
    Swizzle {
        vector: Box<Expression<'a>>,
        components: Vec<usize>,
    },
    /// A constructor, a conversion or a `bitcast`.
    Construct {
        ty: Type,
        is_bitcast: bool,
        arguments: Vec<Expression<'a>>,
    },
    Call {
        name: &'a str,
        arguments: Vec<Expression<'a>>,
    },
}
