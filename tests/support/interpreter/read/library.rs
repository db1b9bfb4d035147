//! The functions of a library, and what only they have: parameters, calls, and whole vectors.

use super::function::Reader;
use super::tokens::Tokens;
use crate::interpreter::Result;
use crate::interpreter::module::{Action, Argument, Parameter, Storage, Type};
use crate::interpreter::value::Value;
use crate::interpreter::whole::Whole;

const ATTRIBUTES: [&str; 11] = [
    "internal",
    "fastcc",
    "noalias",
    "nocapture",
    "nonnull",
    "readnone",
    "readonly",
    "returned",
    "signext",
    "sret",
    "zeroext",
];

/// The name of the function that a line defines, with its `@`.
pub fn defined_name(line: &str) -> Option<&str> {
    let mut tokens = Tokens::new(line.strip_prefix("define ")?);
    std::iter::from_fn(|| tokens.take().ok()).find(|token| token.starts_with('@'))
}

pub fn skip_attributes(tokens: &mut Tokens) -> Result<()> {
    tokens.eat_all(&ATTRIBUTES);
    if tokens.eat("dereferenceable") {
        tokens.expect("(")?;
        tokens.integer()?;
        tokens.expect(")")?;
    }
    Ok(())
}

impl Reader<'_, '_> {
    /// Those in a function's first line, and how many of them have a number for a name.
    pub(super) fn parameters(&mut self, heading: &str) -> Result<(Vec<Parameter>, usize)> {
        let tokens = &mut Tokens::new(heading);
        while !tokens.take()?.starts_with('@') {}
        tokens.expect("(")?;
        let mut numbered = 0;
        let parameters = tokens.list(")", |tokens| {
            let ty = self.globals.pointee_type(tokens)?;
            let is_pointer = tokens.eat("*");
            skip_attributes(tokens)?;
            let name = match tokens.peek().starts_with('%') {
                true => tokens.take()?.to_owned(),
                false => numbered.to_string(),
            };
            numbered += usize::from(name.trim_start_matches('%').parse::<usize>().is_ok());
            let pointer = is_pointer.then(|| self.globals.add_variable(&name, Storage::Private, &ty, &Value::Nothing));
            Ok(Parameter { local: self.locals.of(&name), ty, pointer })
        })?;
        Ok((parameters, numbered))
    }

    /// The arguments of a call, from after its `(` or its opcode.
    pub(super) fn call(&mut self, name: &str, returns: Type, tokens: &mut Tokens) -> Result<Action> {
        let mut arguments = Vec::new();
        while tokens.peek() != ")" {
            let mut ahead = tokens.clone();
            let pointee = self.globals.pointee_type(&mut ahead)?;
            ahead.address_space()?;
            let pointee = ahead.eat("*").then_some(pointee);
            arguments.push(Argument { value: self.typed(tokens)?, pointee });
        }
        Ok(Action::Call { name: name.to_owned(), returns, arguments })
    }

    /// `None` for an instruction on a scalar.
    pub(super) fn whole(&mut self, opcode: &str, tokens: &mut Tokens) -> Result<Option<Action>> {
        let is_scalar = || matches!(self.globals.ty(&mut tokens.clone()), Ok(Type::Scalar(_)));
        let whole = match opcode {
            "load" | "store" if is_scalar() => return Ok(None),
            "load" => {
                // What is loaded from a resource's variable only names that variable.
                let is_resource = tokens.peek().starts_with('%') && !tokens.peek().contains("class.matrix.");
                let ty = self.globals.ty(tokens)?;
                tokens.expect(",")?;
                let pointer = self.typed(tokens)?;
                if is_resource {
                    return Ok(Some(Action::Copy(pointer)));
                }
                Whole::Load { pointer, ty }
            }
            "store" => {
                let ty = self.globals.ty(&mut tokens.clone())?;
                Whole::Store { value: self.typed(tokens)?, pointer: self.typed(tokens)?, ty }
            }
            "extractelement" => Whole::Extract { vector: self.typed(tokens)?, index: self.typed(tokens)? },
            "insertelement" => {
                Whole::Insert { vector: self.typed(tokens)?, element: self.typed(tokens)?, index: self.typed(tokens)? }
            }
            "shufflevector" => {
                Whole::Shuffle { left: self.typed(tokens)?, right: self.typed(tokens)?, mask: self.typed(tokens)? }
            }
            _ => return Ok(None),
        };
        Ok(Some(Action::Whole(whole)))
    }
}
