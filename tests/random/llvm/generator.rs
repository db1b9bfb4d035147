//! The state of a function being written, and the choice of its statements and operands.
//!
//! Results are mixed into a hash, which the program writes out. Choices depend on types alone, never on the text of a
//! value. So a statement can be left out, with zeros in place of its results, and the rest of the program stays the
//! same.

use std::fmt::Display;

use fastrand::Rng;

use super::flow::{Loop, Signature};
use super::memory::Object;
use super::types::{I1, I32, Type, Value};
use crate::common::{Style, joined, one_of};

/// The variable that holds the hash.
pub const HASH: usize = 0;

#[derive(Default)]
pub struct Generator {
    pub random: Rng,
    pub style: Style,
    pub omitted: Vec<u32>,
    /// The statements that the program has, by their numbers.
    pub statements: Vec<u32>,
    pub next_statement: u32,
    pub next_name: u32,
    pub callees: Vec<Signature>,
    pub objects: Vec<Object>,
    pub function: Function,
}

#[derive(Clone, Default)]
pub struct Function {
    pub result: Option<Type>,
    pub allocas: Vec<String>,
    pub lines: Vec<String>,
    pub block: String,
    /// The values that dominate the current place.
    pub pool: Vec<Value>,
    /// Variables live in allocas, as in unoptimised code, and not in phis.
    pub is_in_memory: bool,
    /// Each variable's type, with its current value or its address. Loop counters come last.
    pub variables: Vec<Value>,
    pub loops: Vec<Loop>,
    pub depth: u32,
}

impl Generator {
    pub fn one_of<T: Clone>(&mut self, choices: &[T]) -> T {
        one_of(&mut self.random, choices)
    }

    pub fn name(&mut self, prefix: &str) -> String {
        self.next_name += 1;
        format!("{prefix}{}", self.next_name)
    }

    pub fn line(&mut self, text: impl Display) {
        self.function.lines.push(format!("  {text}"));
    }

    pub fn emit(&mut self, ty: &Type, text: impl Display) -> Value {
        let name = self.name("%v");
        self.line(format_args!("{name} = {text}"));
        ty.value(name)
    }

    pub fn binary(&mut self, operation: &str, left: &Value, right: &Value) -> Value {
        let is_comparison = operation.contains("cmp ");
        let ty = if is_comparison { left.ty.with(I1) } else { left.ty.clone() };
        self.emit(&ty, format_args!("{operation} {left}, {}", right.text))
    }

    pub fn with_literal(&mut self, operation: &str, left: &Value, right: impl Display) -> Value {
        self.binary(operation, left, &left.ty.all(right))
    }

    pub fn cast(&mut self, operation: &str, value: &Value, to: &Type) -> Value {
        if value.ty == *to { value.clone() } else { self.emit(to, format_args!("{operation} {value} to {to}")) }
    }

    /// Truncates, or else extends as told.
    pub fn resize(&mut self, extension: &str, value: &Value, bits: u32) -> Value {
        self.cast(if bits < value.ty.bits() { "trunc" } else { extension }, value, &value.ty.with(Type::Int(bits)))
    }

    pub fn select(&mut self, condition: &Value, then: &Value, otherwise: &Value) -> Value {
        self.emit(&then.ty, format_args!("select {condition}, {then}, {otherwise}"))
    }

    /// Calls an intrinsic that is overloaded by its first argument.
    pub fn intrinsic(&mut self, name: &str, result: &Type, arguments: &[&Value]) -> Value {
        self.emit(
            result,
            format_args!("call {result} @llvm.{name}.{}({})", arguments[0].ty.mangled(), joined(arguments)),
        )
    }

    pub fn member(&mut self, whole: &Value, index: usize) -> Value {
        let ty = &whole.ty.members()[index];
        match whole.ty {
            Type::Vector(..) => self.emit(ty, format_args!("extractelement {whole}, i32 {index}")),
            _ => self.emit(ty, format_args!("extractvalue {whole}, {index}")),
        }
    }

    pub fn with_member(&mut self, whole: &Value, index: usize, member: &Value) -> Value {
        match whole.ty {
            Type::Vector(..) => self.emit(&whole.ty, format_args!("insertelement {whole}, {member}, i64 {index}")),
            _ => self.emit(&whole.ty, format_args!("insertvalue {whole}, {member}, {index}")),
        }
    }

    pub fn declare_variable(&mut self, value: Value) -> usize {
        let number = self.function.variables.len();
        let mut variable = value.clone();
        if self.function.is_in_memory {
            variable.text = self.alloca(&value.ty);
        }
        self.function.variables.push(variable);
        self.assign(number, value);
        number
    }

    pub fn alloca(&mut self, ty: &Type) -> String {
        let name = self.name("%slot");
        self.function.allocas.push(format!("  {name} = alloca {ty}"));
        name
    }

    pub fn read(&mut self, number: usize) -> Value {
        let variable = self.function.variables[number].clone();
        let Value { ty, text } = &variable;
        if self.function.is_in_memory { self.emit(ty, format_args!("load {ty}, ptr {text}")) } else { variable }
    }

    pub fn assign(&mut self, number: usize, value: Value) {
        if self.function.is_in_memory {
            self.line(format!("store {value}, ptr {}", self.function.variables[number].text));
        } else {
            self.function.variables[number] = value;
        }
    }

    /// Some value of a type: a constant, an earlier result, a variable, or one made from an `i32`.
    pub fn operand(&mut self, ty: &Type) -> Value {
        let positions = |values: &[Value]| (0..values.len()).filter(|&at| values[at].ty == *ty).collect::<Vec<_>>();
        let results = positions(&self.function.pool);
        let variables = positions(&self.function.variables);
        match self.random.u8(..10) {
            0 | 1 => ty.constant(&mut self.random),
            2..=4 if !variables.is_empty() => {
                let number = self.one_of(&variables);
                self.read(number)
            }
            2..=8 if !results.is_empty() => {
                let position = self.one_of(&results[results.len().saturating_sub(6)..]);
                self.function.pool[position].clone()
            }
            _ => self.fresh(ty),
        }
    }

    fn fresh(&mut self, ty: &Type) -> Value {
        match *ty {
            I32 => self.read(HASH),
            Type::Pointer(space) => self.pointer_to_word(space),
            Type::Int(bits) => {
                let word = self.operand(&I32);
                let resized = self.resize("sext", &word, bits);
                if bits > 32 { self.with_literal("mul", &resized, 0x9E37_79B9u32) } else { resized }
            }
            Type::Float(_) => {
                let word = self.operand(&I32);
                let small = self.with_literal("ashr", &word, 26);
                let float = self.cast("sitofp", &small, ty);
                self.with_literal("fmul", &float, "0.25")
            }
            _ => {
                let members = ty.members();
                let whole = ty.constant(&mut self.random);
                (0..2).fold(whole, |whole, _| {
                    let index = self.random.usize(..members.len());
                    let member = self.operand(&members[index]);
                    self.with_member(&whole, index, &member)
                })
            }
        }
    }

    /// An `i32` below `bound`, often known only at run time.
    pub fn index(&mut self, bound: usize) -> Value {
        if self.random.bool() {
            return I32.value(self.random.usize(..bound));
        }
        let word = self.operand(&I32);
        if bound.is_power_of_two() {
            self.with_literal("and", &word, bound - 1)
        } else {
            self.with_literal("urem", &word, bound)
        }
    }

    /// Lets a result decide the program's output, and offers it to later statements.
    pub fn keep(&mut self, value: Value) {
        if self.random.u8(..5) > 0 {
            self.observe(&value);
        }
        self.function.pool.push(value);
    }

    pub fn observe(&mut self, value: &Value) {
        let word = match value.ty {
            Type::Int(33..) => {
                let high = self.with_literal("lshr", value, 29);
                let both = self.binary("xor", value, &high);
                self.resize("zext", &both, 32)
            }
            Type::Int(_) => {
                let extension = self.one_of(&["zext", "sext"]);
                self.resize(extension, value, 32)
            }
            Type::Float(_) => {
                let scaled = self.with_literal("fmul", value, "16.0");
                self.cast("fptosi", &scaled, &I32)
            }
            Type::Pointer(_) => self.emit(&I32, format_args!("load i32, {value}")),
            _ => {
                let len = value.ty.members().len();
                for _ in 0..len.min(2) {
                    let index = self.random.usize(..len);
                    let member = self.member(value, index);
                    self.observe(&member);
                }
                return;
            }
        };
        let hash = self.read(HASH);
        let spread = self.with_literal("mul", &hash, 0x0100_0193);
        let mixed = self.binary("add", &spread, &word);
        self.assign(HASH, mixed);
    }

    /// Lets the hash show that this place was reached.
    pub fn mark(&mut self) {
        let word = I32.value(self.random.i32(..));
        self.observe(&word);
    }

    /// Statements whose results are gone afterwards.
    pub fn scope(&mut self, statements: u32) {
        let known = self.function.pool.len();
        self.function.depth += 1;
        if self.style == Style::Flow {
            self.mark();
        }
        (0..statements).for_each(|_| self.statement());
        self.function.depth -= 1;
        self.function.pool.truncate(known);
    }

    /// Writes a statement. One that is omitted is written too, so that it uses up its random numbers, and then undone.
    pub fn statement(&mut self) {
        let number = self.next_statement;
        let listed = self.statements.len();
        self.next_statement += 1;
        self.statements.push(number);
        let before = self.omitted.contains(&number).then(|| self.function.clone());
        match self.style {
            Style::Mixed => self.any_statement(),
            Style::Flow => self.flow_statement(),
        }
        if let Some(mut before) = before {
            let results = &self.function.pool[before.pool.len()..];
            before.pool.extend(results.iter().map(|result| result.ty.zero()));
            self.function = before;
            self.statements.truncate(listed);
        }
    }

    fn flow_statement(&mut self) {
        let depth = self.function.depth;
        match self.random.u8(..if depth == 0 { 60 } else { 100 }) {
            0..15 if depth < 4 => self.branch(),
            15..38 if depth < 4 && self.function.loops.len() < 3 => self.repeat(),
            38..52 if depth < 4 => self.switch(),
            52..60 if depth < 3 && !self.callees.is_empty() => self.call(),
            ..90 if depth > 0 => self.leave(),
            _ => self.assign_any(),
        }
        self.mark();
    }

    /// Assigns a variable that is neither the hash nor a loop's counter.
    fn assign_any(&mut self) {
        let number = self.random.usize(1..self.function.variables.len() - self.function.loops.len());
        let value = self.operand(&self.function.variables[number].ty.clone());
        self.assign(number, value);
    }

    fn any_statement(&mut self) {
        let may_nest = self.function.depth < 3;
        match self.random.u8(..100) {
            0..6 if may_nest => self.branch(),
            6..11 if may_nest => self.repeat(),
            11..13 if may_nest => self.switch(),
            0..17 if self.function.depth > 0 => self.leave(),
            17..20 if !self.callees.is_empty() => self.call(),
            20..29 => self.assign_any(),
            29..52 => self.access(),
            _ => self.compute(),
        }
    }
}
