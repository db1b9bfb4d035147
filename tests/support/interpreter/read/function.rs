//! The blocks and instructions of a function.

use std::collections::HashMap;

use super::constants::steps;
use super::library::{defined_name, skip_attributes};
use super::tokens::Tokens;
use super::{Globals, in_line};
use crate::interpreter::Result;
use crate::interpreter::module::{
    Action, Argument, Block, Case, Entry, Instruction, Module, Operand, Phi, Promises, Storage, Type,
};
use crate::interpreter::value::{ScalarType, Value};

const FLAGS: [&str; 11] =
    ["nuw", "nsw", "exact", "fast", "nnan", "ninf", "nsz", "arcp", "inbounds", "volatile", "tail"];
/// Calls that only inform an optimiser or a debugger.
const IGNORED_CALLS: [&str; 2] = ["call void @llvm.dbg.", "call void @llvm.lifetime."];

/// The operations that take a pointer to a ray's payload or attributes.
const ON_RAY_DATA: [&str; 7] = [
    "TraceRay",
    "CallShader",
    "ReportHit",
    "HitObject_TraceRay",
    "HitObject_Invoke",
    "HitObject_Attributes",
    "HitObject_FromRayQueryWithAttrs",
];
/// No local of a listing has this name.
const RESULT: &str = " result";

pub(super) struct Reader<'a, 'b> {
    pub globals: &'b mut Globals<'a>,
    pub locals: Numbering,
    labels: Numbering,
    blocks: Vec<Block>,
    /// The block that is being read.
    current: usize,
}

/// Numbers names as they are first met, since a use may come before the definition.
#[derive(Default)]
pub(super) struct Numbering(HashMap<String, usize>);

impl Numbering {
    pub fn of(&mut self, name: &str) -> usize {
        let next = self.0.len();
        *self.0.entry(name.trim_start_matches('%').to_owned()).or_insert(next)
    }
}

pub fn read(listing: &str, globals: &mut Globals, entry: Entry) -> Result<Module> {
    let mut lines = listing.lines().skip_while(|line| defined_name(line) != Some(&entry.function));
    let heading = lines.next().ok_or("the listing has no entry point that can be run")?;
    let mut lines = lines.take_while(|line| *line != "}").filter(|line| !line.is_empty()).peekable();

    let mut reader =
        Reader { globals, locals: Numbering::default(), labels: Numbering::default(), blocks: Vec::new(), current: 0 };
    let (parameters, numbered) = reader.parameters(heading).map_err(|error| in_line(error, heading))?;
    let result = reader.locals.of(RESULT);
    if lines.peek().is_some_and(|first| label(first).is_none()) {
        reader.block(&numbered.to_string());
    }
    while let Some(line) = lines.next() {
        if let Some(name) = label(line) {
            reader.current = reader.block(name);
        } else if !IGNORED_CALLS.iter().any(|call| line.contains(call)) {
            let mut line = line.trim().to_owned();
            if line.starts_with("switch ") {
                line.extend(lines.by_ref().take_while(|case| !case.trim_start().starts_with(']')));
            }
            reader.instruction(&line).map_err(|error| in_line(error, &line))?;
        }
    }
    Ok(Module {
        blocks: reader.blocks,
        locals: reader.locals.0.len(),
        variables: reader.globals.variables.clone(),
        entry,
        parameters,
        result,
    })
}

/// The name in `; <label>:7` or in `then:`.
fn label(line: &str) -> Option<&str> {
    let name = Tokens::new(line.strip_prefix("; <label>:").unwrap_or(line)).peek();
    (!line.starts_with(' ') && !name.is_empty()).then_some(name)
}

impl Reader<'_, '_> {
    fn block(&mut self, name: &str) -> usize {
        let block = self.labels.of(name);
        self.blocks.resize_with(self.labels.0.len(), Block::default);
        block
    }

    fn instruction(&mut self, line: &str) -> Result<()> {
        let tokens = &mut Tokens::new(line);
        let mut result = None;
        if tokens.peek().starts_with('%') {
            result = Some(self.locals.of(tokens.take()?));
            tokens.expect("=")?;
        }
        if tokens.peek() == "ret" && !line.starts_with("ret void") {
            let mut returned = tokens.clone();
            returned.take()?;
            let action = Action::Copy(self.typed(&mut returned)?);
            let result = Some(self.locals.of(RESULT));
            self.blocks[self.current].instructions.push(Instruction { result, action, text: line.to_owned() });
        }
        if tokens.eat("phi") {
            let phi = self.phi(result.ok_or("a phi has no name")?, tokens)?;
            self.blocks[self.current].phis.push(phi);
        } else {
            let action = self.action(Tokens::new(line).peek(), tokens)?;
            self.blocks[self.current].instructions.push(Instruction { result, action, text: line.to_owned() });
        }
        Ok(())
    }

    /// Reads an instruction from its opcode on. `name` is that of its result.
    fn action(&mut self, name: &str, tokens: &mut Tokens) -> Result<Action> {
        tokens.eat_all(&FLAGS);
        let opcode = tokens.take()?;
        let flags = tokens.eat_all(&FLAGS);
        if let Some(action) = self.whole(opcode, tokens)? {
            return Ok(action);
        }
        Ok(match opcode {
            "add" | "sub" | "mul" | "udiv" | "sdiv" | "urem" | "srem" | "shl" | "lshr" | "ashr" | "and" | "or"
            | "xor" | "fadd" | "fsub" | "fmul" | "fdiv" | "frem" => {
                let promises = Promises {
                    no_unsigned_wrap: flags.contains(&"nuw"),
                    no_signed_wrap: flags.contains(&"nsw"),
                    exact: flags.contains(&"exact"),
                };
                let [left, right] = self.pair(tokens)?;
                Action::Binary { operator: opcode.to_owned(), promises, left, right }
            }
            "icmp" | "fcmp" => {
                let predicate = tokens.take()?.to_owned();
                let [left, right] = self.pair(tokens)?;
                Action::Compare { predicate, left, right }
            }
            "trunc" | "zext" | "sext" | "fptrunc" | "fpext" | "fptoui" | "fptosi" | "uitofp" | "sitofp" | "bitcast"
            | "addrspacecast" => {
                let value = self.typed(tokens)?;
                tokens.expect("to")?;
                match self.globals.ty(tokens)? {
                    Type::Pointer => Action::Copy(value),
                    Type::Vector { element, .. } => {
                        Action::Cast { operator: opcode.to_owned(), value, to: scalar_type(Type::clone(&element))? }
                    }
                    to => Action::Cast { operator: opcode.to_owned(), value, to: scalar_type(to)? },
                }
            }
            "select" => Action::Select {
                condition: self.typed(tokens)?,
                if_true: self.typed(tokens)?,
                if_false: self.typed(tokens)?,
            },
            "extractvalue" => {
                Action::ExtractValue { aggregate: self.typed(tokens)?, index: tokens.integer()? as usize }
            }
            "alloca" => {
                let ty = self.globals.ty(tokens)?;
                let pointer = self.globals.add_variable(name, Storage::Private, &ty, &Value::Nothing);
                Action::Copy(Operand::Constant(Value::Pointer(pointer)))
            }
            "getelementptr" => self.element_pointer(tokens)?,
            "load" => {
                let ty = scalar_type(self.globals.ty(tokens)?)?;
                tokens.expect(",")?;
                Action::Load { pointer: self.typed(tokens)?, ty }
            }
            "store" => Action::Store { value: self.typed(tokens)?, pointer: self.typed(tokens)? },
            "atomicrmw" => Action::Atomic {
                operator: tokens.take()?.to_owned(),
                pointer: self.typed(tokens)?,
                value: self.typed(tokens)?,
            },
            "cmpxchg" => Action::CompareExchange {
                pointer: self.typed(tokens)?,
                expected: self.typed(tokens)?,
                value: self.typed(tokens)?,
            },
            "call" => self.operation(tokens)?,
            "br" => self.branch(tokens)?,
            "switch" => self.switch(tokens)?,
            "ret" => Action::Return,
            "unreachable" => Action::Unreachable,
            _ => return Err(format!("unknown instruction `{opcode}`")),
        })
    }

    /// Reads an operand, and any comma after it.
    fn operand(&mut self, ty: &Type, tokens: &mut Tokens) -> Result<Operand> {
        let operand = if tokens.peek().starts_with('%') {
            Operand::Local(self.locals.of(tokens.take()?))
        } else {
            Operand::Constant(self.globals.constant(ty, tokens)?)
        };
        tokens.eat(",");
        Ok(operand)
    }

    pub(super) fn typed(&mut self, tokens: &mut Tokens) -> Result<Operand> {
        let ty = self.globals.ty(tokens)?;
        skip_attributes(tokens)?;
        self.operand(&ty, tokens)
    }

    /// Two operands after one type.
    fn pair(&mut self, tokens: &mut Tokens) -> Result<[Operand; 2]> {
        let ty = self.globals.ty(tokens)?;
        Ok([self.operand(&ty, tokens)?, self.operand(&ty, tokens)?])
    }

    /// Typed operands, up to a `)`, attached metadata or the end of the line.
    fn remaining_operands(&mut self, tokens: &mut Tokens) -> Result<Vec<Operand>> {
        let mut operands = Vec::new();
        while !tokens.peek().is_empty() && !tokens.peek().starts_with([')', '!']) {
            operands.push(self.typed(tokens)?);
        }
        Ok(operands)
    }

    fn target(&mut self, tokens: &mut Tokens) -> Result<usize> {
        tokens.expect("label")?;
        let block = self.block(tokens.take()?);
        tokens.eat(",");
        Ok(block)
    }

    fn phi(&mut self, result: usize, tokens: &mut Tokens) -> Result<Phi> {
        let ty = self.globals.ty(tokens)?;
        let mut incoming = HashMap::new();
        while tokens.eat("[") {
            let value = self.operand(&ty, tokens)?;
            incoming.insert(self.block(tokens.take()?), value);
            tokens.expect("]")?;
            tokens.eat(",");
        }
        Ok(Phi { result, incoming })
    }

    fn element_pointer(&mut self, tokens: &mut Tokens) -> Result<Action> {
        let pointee = self.globals.ty(tokens)?;
        tokens.expect(",")?;
        let base = self.typed(tokens)?;
        Ok(Action::ElementPointer { base, steps: steps(&pointee, self.remaining_operands(tokens)?)? })
    }

    fn operation(&mut self, tokens: &mut Tokens) -> Result<Action> {
        skip_attributes(tokens)?;
        let mut result_type = tokens.clone();
        let returns = self.globals.ty(tokens)?;
        let function = tokens.take()?;
        tokens.expect("(")?;
        if !function.trim_start_matches(['@', '"']).starts_with("dx.op.") {
            return self.call(function, returns, tokens);
        }
        let _opcode = self.typed(tokens)?;
        // With debug info, the comment reads `line:3 col:5  ; Sin(value)`.
        let named = tokens.comment.split(';').map(str::trim).find(|part| part.starts_with(char::is_uppercase));
        let name = Tokens::new(named.ok_or("no comment names the operation")?).peek().to_owned();
        if name == "GetMeshPayload" {
            // It fills a variable of its own, and points to that.
            let pointee = self.globals.pointee_type(&mut result_type)?;
            let pointer = self.globals.add_variable("the payload", Storage::GroupShared, &pointee, &Value::Nothing);
            let payload = Argument { value: Operand::Constant(Value::Pointer(pointer)), pointee: Some(pointee) };
            return Ok(Action::Call { name, returns, arguments: vec![payload] });
        }
        if name == "DispatchMesh" || ON_RAY_DATA.contains(&name.as_str()) {
            return self.call(&name, returns, tokens);
        }
        Ok(Action::Operation { name, returns, arguments: self.remaining_operands(tokens)? })
    }

    fn branch(&mut self, tokens: &mut Tokens) -> Result<Action> {
        if tokens.peek() == "label" {
            return Ok(Action::Jump { selector: None, cases: Vec::new(), otherwise: self.target(tokens)? });
        }
        let selector = Some(self.typed(tokens)?);
        let if_true = Case { value: 1, target: self.target(tokens)? };
        Ok(Action::Jump { selector, cases: vec![if_true], otherwise: self.target(tokens)? })
    }

    fn switch(&mut self, tokens: &mut Tokens) -> Result<Action> {
        let selector = Some(self.typed(tokens)?);
        let otherwise = self.target(tokens)?;
        tokens.expect("[")?;
        let mut cases = Vec::new();
        while !tokens.peek().is_empty() {
            let value = self.globals.typed_constant(tokens)?.scalar()?.bits;
            tokens.expect(",")?;
            cases.push(Case { value, target: self.target(tokens)? });
        }
        Ok(Action::Jump { selector, cases, otherwise })
    }
}

fn scalar_type(ty: Type) -> Result<ScalarType> {
    match ty {
        Type::Scalar(scalar) => Ok(scalar),
        other => Err(format!("expected a scalar type, found {other:?}")),
    }
}
