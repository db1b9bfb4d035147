//! Reads the WGSL that the generator writes, by recursive descent over its characters.

use std::collections::HashMap;

use super::syntax::{Case, Expression, Function, Global, Module, Statement};
use super::value::{Number, Value};
use crate::wgsl::THREADS;
use crate::wgsl::types::{Scalar, Type};

/// Binary operators, from those that bind least.
const PRECEDENCE: [&[&str]; 9] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!=", "<=", ">=", "<", ">"],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

/// The members of the structs that built-in functions return, by position.
const RESULT_MEMBERS: [&[&str]; 2] = [&["fract", "old_value"], &["exp", "whole", "exchanged"]];

struct Parser<'a> {
    /// It never starts with a space.
    rest: &'a str,
    structs: HashMap<&'a str, Type>,
}

pub fn module(text: &str) -> Module<'_> {
    let mut parser = Parser { rest: text.trim_start(), structs: HashMap::new() };
    let mut module = Module::default();
    while !parser.rest.is_empty() {
        parser.declaration(&mut module);
    }
    module
}

impl<'a> Parser<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest.trim_start();
        taken
    }

    fn eat(&mut self, punctuation: &str) -> bool {
        let is_next = self.rest.starts_with(punctuation);
        if is_next {
            self.take(punctuation.len());
        }
        is_next
    }

    fn expect(&mut self, punctuation: &str) {
        assert!(self.eat(punctuation), "expected `{punctuation}` before `{:.60}`", self.rest);
    }

    /// The run of characters that pass `test`, without taking it.
    fn peek(&self, test: impl Fn(char) -> bool) -> &'a str {
        &self.rest[..self.rest.len() - self.rest.trim_start_matches(test).len()]
    }

    fn peek_word(&self) -> &'a str {
        self.peek(|character| character.is_alphanumeric() || character == '_')
    }

    fn word(&mut self) -> &'a str {
        self.take(self.peek_word().len())
    }

    fn eat_word(&mut self, word: &str) -> bool {
        self.peek_word() == word && self.eat(word)
    }

    fn list<T>(&mut self, closer: &str, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let mut items = Vec::new();
        while !self.eat(closer) {
            items.push(item(self));
            self.eat(",");
        }
        items
    }

    /// Skips attributes, and returns the number in `@binding`.
    fn attributes(&mut self) -> Option<usize> {
        let mut binding = None;
        while self.eat("@") {
            let name = self.word();
            let arguments = if self.eat("(") { self.list(")", Self::word) } else { Vec::new() };
            if name == "binding" {
                binding = Some(arguments[0].parse().unwrap());
            }
        }
        binding
    }

    /// Reads `name: type`.
    fn typed_name(&mut self) -> (&'a str, Type) {
        self.attributes();
        let name = self.word();
        self.expect(":");
        (name, self.ty())
    }

    fn declaration(&mut self, module: &mut Module<'a>) {
        let binding = self.attributes();
        match self.word() {
            "enable" => drop(self.list(";", Self::word)),
            "struct" => {
                let name = self.word();
                self.expect("{");
                let members = self.list("}", Self::typed_name).into_iter().map(|(_, ty)| ty).collect();
                self.structs.insert(name, Type::Struct(name.to_owned(), members));
            }
            "var" => {
                self.expect("<");
                let space = self.list(">", Self::word)[0];
                let (name, ty) = self.typed_name();
                let initial = self.eat("=").then(|| self.expression());
                self.expect(";");
                module.globals.push(Global { name, space, binding, ty, initial });
            }
            "fn" => {
                let name = self.word();
                self.expect("(");
                let parameters = self.list(")", Self::typed_name).into_iter().map(|(name, _)| name).collect();
                if self.eat("->") {
                    self.ty();
                }
                module.functions.insert(name, Function { parameters, body: self.block() });
            }
            other => panic!("unknown declaration `{other}`"),
        }
    }

    fn ty(&mut self) -> Type {
        let name = self.word();
        self.type_named(name).unwrap_or_else(|| panic!("unknown type `{name}`"))
    }

    /// Reads the rest of a type, if `name` starts one. A pointer reads as what it points to.
    fn type_named(&mut self, name: &str) -> Option<Type> {
        if let Some(scalar) = Scalar::ALL.into_iter().find(|scalar| scalar.name() == name) {
            return Some(Type::Scalar(scalar));
        }
        let stem = name.split(char::is_numeric).next()?;
        if !["ptr", "atomic", "array", "vec", "mat"].contains(&stem) || !self.eat("<") {
            return self.structs.get(name).cloned();
        }
        if stem == "ptr" {
            self.expect("function,");
        }
        let element = self.ty();
        let digit = |at: usize| name[at..=at].parse().unwrap();
        let ty = match stem {
            "ptr" => element,
            "atomic" => Type::Atomic(element.scalar()),
            "vec" => Type::Vector(digit(3), element.scalar()),
            "mat" => Type::Matrix(digit(3), digit(5), element.scalar()),
            // A buffer's array has an element for each thread.
            _ => Type::Array(if self.eat(",") { self.word().parse().unwrap() } else { THREADS }, element.into()),
        };
        self.expect(">");
        Some(ty)
    }

    fn block(&mut self) -> Vec<Statement<'a>> {
        self.expect("{");
        self.list("}", Self::statement)
    }

    fn statement(&mut self) -> Statement<'a> {
        if self.rest.starts_with('{') {
            Statement::Block(self.block())
        } else if self.eat_word("if") {
            let condition = self.expression();
            let then = self.block();
            Statement::If { condition, then, otherwise: if self.eat_word("else") { self.block() } else { Vec::new() } }
        } else if self.eat_word("switch") {
            let selector = self.expression();
            self.expect("{");
            Statement::Switch { selector, cases: self.list("}", Self::case) }
        } else if self.eat_word("loop") {
            self.expect("{");
            let body = self.list("continuing", Self::statement);
            let continuing = self.block();
            self.expect("}");
            Statement::Loop { body, continuing }
        } else if self.eat_word("while") {
            let test = break_unless(self.expression());
            Statement::Loop { body: vec![test, Statement::Block(self.block())], continuing: Vec::new() }
        } else if self.eat_word("for") {
            self.expect("(");
            let start = self.statement();
            let test = break_unless(self.expression());
            self.expect(";");
            let continuing = vec![self.simple_statement()];
            self.expect(")");
            let body = vec![test, Statement::Block(self.block())];
            Statement::Block(vec![start, Statement::Loop { body, continuing }])
        } else {
            let statement = self.simple_statement();
            self.expect(";");
            statement
        }
    }

    fn case(&mut self) -> Case<'a> {
        self.expect("case");
        let labels = self.list(":", |parser| (!parser.eat_word("default")).then(|| parser.expression()));
        let is_default = labels.iter().any(Option::is_none);
        Case { values: labels.into_iter().flatten().collect(), is_default, body: self.block() }
    }

    /// One that a `;` ends.
    fn simple_statement(&mut self) -> Statement<'a> {
        if self.eat_word("let") {
            Statement::Let { name: self.word(), value: self.initial_value() }
        } else if self.eat_word("var") {
            Statement::Var { name: self.word(), value: self.initial_value() }
        } else if self.eat_word("return") {
            Statement::Return(self.expression())
        } else if self.eat_word("continue") {
            Statement::Continue
        } else if self.eat("break if ") {
            Statement::If { condition: self.expression(), then: vec![Statement::Break], otherwise: Vec::new() }
        } else if self.eat_word("break") {
            Statement::Break
        } else {
            let place = self.unary();
            match self.take(self.peek(|character| "+-*/|^>=".contains(character)).len()) {
                "" => Statement::Evaluate(place),
                step @ ("++" | "--") => Statement::Assign { place, operator: Some(&step[1..]), value: integer(1) },
                "=" => Statement::Assign { place, operator: None, value: self.expression() },
                compound => Statement::Assign { place, operator: compound.strip_suffix('='), value: self.expression() },
            }
        }
    }

    /// Reads `= value`, or `: type` for its zero.
    fn initial_value(&mut self) -> Expression<'a> {
        if self.eat(":") {
            return Expression::Literal(Value::zero(&self.ty()));
        }
        self.expect("=");
        self.expression()
    }

    fn expression(&mut self) -> Expression<'a> {
        self.binary(0)
    }

    /// Precedence climbing: reads operands that are joined by operators of `least_level` and above.
    fn binary(&mut self, least_level: usize) -> Expression<'a> {
        let mut left = self.unary();
        loop {
            // The generator puts a space after each binary operator.
            let operator = self.peek(|character| "|&^=!<>+-*/%".contains(character));
            let level = PRECEDENCE.iter().position(|operators| operators.contains(&operator));
            let Some(level) = level.filter(|&level| level >= least_level) else { return left };
            self.take(operator.len());
            left = Expression::Binary { operator, left: left.into(), right: self.binary(level + 1).into() };
        }
    }

    fn unary(&mut self) -> Expression<'a> {
        if self.rest.starts_with(['-', '!', '~', '&', '*']) {
            return Expression::Unary { operator: self.take(1), operand: self.unary().into() };
        }
        let mut expression = self.primary();
        loop {
            if self.eat("[") {
                expression = Expression::Index { whole: expression.into(), index: self.expression().into() };
                self.expect("]");
            } else if self.eat(".") {
                expression = member(expression, self.word());
            } else {
                return expression;
            }
        }
    }

    fn primary(&mut self) -> Expression<'a> {
        if self.eat("(") {
            let inner = self.expression();
            self.expect(")");
            return inner;
        }
        if self.rest.starts_with(char::is_numeric) {
            let text = self.peek(|character| character.is_alphanumeric() || character == '.');
            return Expression::Literal(number(self.take(text.len())).into());
        }
        let name = self.word();
        assert!(!name.is_empty(), "expected an expression before `{:.60}`", self.rest);
        let is_bitcast = name == "bitcast";
        let ty = if is_bitcast && self.eat("<") { self.list(">", Self::ty).pop() } else { self.type_named(name) };
        let arguments = self.eat("(").then(|| self.list(")", Self::expression));
        match (ty, arguments) {
            (Some(ty), Some(arguments)) => Expression::Construct { ty, is_bitcast, arguments },
            (None, Some(arguments)) => Expression::Call { name, arguments },
            _ if matches!(name, "true" | "false") => Expression::Literal(Number::boolean(name == "true").into()),
            _ => Expression::Name(name),
        }
    }
}

fn break_unless(condition: Expression) -> Statement {
    Statement::If { condition, then: Vec::new(), otherwise: vec![Statement::Break] }
}

fn integer(number: usize) -> Expression<'static> {
    Expression::Literal(Number::Int(None, number as i128).into())
}

/// The generator names the members of its structs `m0`, `m1` and so on.
fn member<'a>(whole: Expression<'a>, name: &str) -> Expression<'a> {
    let of_result = RESULT_MEMBERS.iter().position(|names| names.contains(&name));
    let of_struct = name.strip_prefix('m').map(|position| position.parse().unwrap());
    let positions = match of_result.or(of_struct) {
        Some(position) => vec![position],
        None => name.chars().map(|letter| "xyzw".find(letter).unwrap()).collect(),
    };
    match positions[..] {
        [only] => Expression::Index { whole: whole.into(), index: integer(only).into() },
        _ => Expression::Swizzle { vector: whole.into(), components: positions },
    }
}

fn number(text: &str) -> Number {
    let digits = text.trim_end_matches(char::is_lowercase);
    let suffix = &text[digits.len()..];
    let scalar = Scalar::ALL.into_iter().find(|scalar| !suffix.is_empty() && scalar.suffix() == suffix);
    match digits.strip_prefix("0x") {
        Some(digits) => Number::Int(scalar, i128::from_str_radix(digits, 16).unwrap()),
        None if digits.contains('.') => Number::Float(scalar, digits.parse().unwrap()),
        None => Number::Int(scalar, digits.parse().unwrap()),
    }
}
