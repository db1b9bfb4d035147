//! Runs statements and expressions in one thread.

use std::collections::HashMap;

use super::syntax::{Expression, Module, Statement};
use super::value::{Number, Place, Value};
use super::{builtins, operators};
use crate::wgsl::types::{Scalar, Type};

#[derive(Clone)]
pub enum Binding {
    Value(Value),
    /// An index into `Thread::variables`.
    Variable(usize),
}

/// What names mean. The generator never shadows one, so blocks need no scopes of their own.
pub type Names<'a> = HashMap<&'a str, Binding>;

pub struct Thread<'a, 'b> {
    pub module: &'a Module<'a>,
    /// Those of all threads. None is ever freed.
    pub variables: &'b mut Vec<Value>,
    pub globals: &'b Names<'a>,
    pub locals: &'b mut Names<'a>,
}

/// How a statement ends, if it does not go on to the next.
pub enum Jump {
    Break,
    Continue,
    Return(Value),
}

const VOID: Value = Value::Composite(Vec::new());

impl<'a> Thread<'a, '_> {
    fn block(&mut self, statements: &'a [Statement]) -> Result<(), Jump> {
        statements.iter().try_for_each(|statement| self.statement(statement))
    }

    pub fn statement(&mut self, statement: &'a Statement) -> Result<(), Jump> {
        match statement {
            Statement::Let { name, value } => {
                let value = self.value(value);
                self.locals.insert(name, Binding::Value(value));
            }
            Statement::Var { name, value } => {
                let value = match self.value(value) {
                    Value::Number(number @ Number::Int(None, _)) => number.convert(Scalar::I32).into(),
                    concrete => concrete,
                };
                self.locals.insert(name, Binding::Variable(self.variables.len()));
                self.variables.push(value);
            }
            Statement::Assign { place, operator, value } => {
                let place = self.place(place).expect("a variable is assigned");
                let mut value = self.value(value);
                if let Some(operator) = operator {
                    value = operators::binary(operator, self.at(&place), &value);
                }
                *self.at(&place) = value;
            }
            Statement::Evaluate(call) => drop(self.value(call)),
            Statement::Block(statements) => self.block(statements)?,
            Statement::If { condition, then, otherwise } => {
                let is_true = self.value(condition).is_true();
                self.block(if is_true { then } else { otherwise })?;
            }
            Statement::Switch { selector, cases } => {
                let selector = self.value(selector).number().int();
                let mut is_selected = |value| self.value(value).number().int() == selector;
                let case = cases.iter().find(|case| case.values.iter().any(&mut is_selected));
                let case = case.or(cases.iter().find(|case| case.is_default)).expect("a switch has a default");
                match self.block(&case.body) {
                    Err(Jump::Break) => {}
                    other => other?,
                }
            }
            Statement::Loop { body, continuing } => loop {
                let outcome = match self.block(body) {
                    Ok(()) | Err(Jump::Continue) => self.block(continuing),
                    jump => jump,
                };
                match outcome {
                    Err(Jump::Break) => break,
                    other => other?,
                }
            },
            Statement::Break => return Err(Jump::Break),
            Statement::Continue => return Err(Jump::Continue),
            Statement::Return(value) => return Err(Jump::Return(self.value(value))),
        }
        Ok(())
    }

    fn binding(&self, name: &str) -> &Binding {
        self.locals.get(name).unwrap_or_else(|| &self.globals[name])
    }

    fn at(&mut self, place: &Place) -> &mut Value {
        place.path.iter().fold(&mut self.variables[place.variable], |whole, &position| match whole {
            Value::Composite(members) => &mut members[position],
            other => panic!("{other:?} has no members"),
        })
    }

    /// The part of a variable that an expression names. For one that is only a value, it evaluates nothing.
    fn place(&mut self, expression: &'a Expression) -> Option<Place> {
        match expression {
            Expression::Name(name) => match *self.binding(name) {
                Binding::Variable(variable) => Some(Place { variable, path: Vec::new() }),
                Binding::Value(_) => None,
            },
            Expression::Unary { operator: "*", operand } => Some(pointee(&self.value(operand))),
            Expression::Index { whole, index } => {
                let mut place = self.place(whole)?;
                let length = self.at(&place).members().len();
                place.path.push(self.position(index, length));
                Some(place)
            }
            _ => None,
        }
    }

    /// An index out of range, a negative one too, means the last element. WGSL allows that, and naga does it.
    fn position(&mut self, index: &'a Expression, length: usize) -> usize {
        (self.value(index).number().int() as usize).min(length - 1)
    }

    pub fn value(&mut self, expression: &'a Expression) -> Value {
        if let Some(place) = self.place(expression) {
            return self.at(&place).clone();
        }
        match expression {
            Expression::Literal(value) => value.clone(),
            Expression::Name(name) => match self.binding(name) {
                Binding::Value(value) => value.clone(),
                Binding::Variable(_) => unreachable!("a variable is a place"),
            },
            Expression::Unary { operator: "&", operand } => Value::Pointer(self.place(operand).unwrap()),
            Expression::Unary { operator, operand } => operators::unary(operator, &self.value(operand)),
            Expression::Binary { operator, left, right } => match (*operator, self.value(left)) {
                ("&&", left) if !left.is_true() => left,
                ("||", left) if left.is_true() => left,
                ("&&" | "||", _) => self.value(right),
                (_, left) => operators::binary(operator, &left, &self.value(right)),
            },
            Expression::Index { whole, index } => {
                let whole = self.value(whole);
                whole.members()[self.position(index, whole.members().len())].clone()
            }
            Expression::Swizzle { vector, components } => {
                let vector = self.value(vector);
                components.iter().map(|&component| vector.members()[component].clone()).collect()
            }
            Expression::Construct { ty, is_bitcast, arguments } => construct(ty, *is_bitcast, &self.values(arguments)),
            Expression::Call { name, arguments } => {
                let arguments = self.values(arguments);
                self.call(name, arguments)
            }
        }
    }

    fn values(&mut self, expressions: &'a [Expression]) -> Vec<Value> {
        expressions.iter().map(|expression| self.value(expression)).collect()
    }

    fn call(&mut self, name: &str, arguments: Vec<Value>) -> Value {
        if let Some(function) = self.module.functions.get(name) {
            let locals =
                &mut function.parameters.iter().copied().zip(arguments.into_iter().map(Binding::Value)).collect();
            let mut callee = Thread { module: self.module, variables: self.variables, globals: self.globals, locals };
            return if let Err(Jump::Return(result)) = callee.block(&function.body) { result } else { VOID };
        }
        if let Some(operation) = name.strip_prefix("atomic") {
            return atomic(operation, self.at(&pointee(&arguments[0])), &arguments[1..]);
        }
        match name {
            "workgroupBarrier" => VOID,
            "arrayLength" => {
                let length = self.at(&pointee(&arguments[0])).members().len();
                Number::Int(Some(Scalar::U32), length as i128).into()
            }
            _ => builtins::evaluate(name, &arguments),
        }
    }
}

fn pointee(pointer: &Value) -> Place {
    let Value::Pointer(place) = pointer else { panic!("{pointer:?} is no pointer") };
    place.clone()
}

/// Fills `ty` with the numbers of `arguments`. One number fills a whole vector, and none gives zeros.
fn construct(ty: &Type, is_bitcast: bool, arguments: &[Value]) -> Value {
    if arguments.is_empty() {
        return Value::zero(ty);
    }
    let mut numbers = arguments.iter().flat_map(Value::numbers).cycle();
    Value::filled(ty, &mut |scalar| {
        let number = numbers.next().unwrap();
        if is_bitcast { Number::from_bits(scalar, number.bits()) } else { number.convert(scalar) }
    })
}

fn atomic(operation: &str, cell: &mut Value, operands: &[Value]) -> Value {
    let old = cell.clone();
    let combined = |operator| operators::binary(operator, &old, &operands[0]);
    *cell = match operation {
        "Load" => return old,
        "Store" | "Exchange" => operands[0].clone(),
        "Add" => combined("+"),
        "Sub" => combined("-"),
        "And" => combined("&"),
        "Or" => combined("|"),
        "Xor" => combined("^"),
        "Min" | "Max" => builtins::evaluate(&operation.to_lowercase(), &[old.clone(), operands[0].clone()]),
        "CompareExchangeWeak" => {
            let is_exchanged = combined("==");
            if is_exchanged.is_true() {
                *cell = operands[1].clone();
            }
            return Value::Composite(vec![old, is_exchanged]);
        }
        _ => panic!("unknown function `atomic{operation}`"),
    };
    old
}
