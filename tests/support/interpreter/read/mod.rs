//! Reads a listing: LLVM 3.7's text, with a comment that names the operation after each `dx.op` call.
//!
//! It trusts the validator, so it checks no types, and it skips what cannot change a result, such as alignments.

mod constants;
mod function;
mod library;
mod metadata;
mod tokens;

use std::collections::HashMap;
use std::rc::Rc;

use super::Result;
use super::memory::Bytes;
use super::module::{Library, Module, Storage, Type, Variable};
use super::value::{Pointer, Value};
pub use tokens::Tokens;

/// What a listing says outside its functions.
#[derive(Default)]
struct Globals<'a> {
    /// The text after `NAME =` for each named type and metadata node, to be read when it is needed.
    definitions: HashMap<&'a str, Tokens<'a>>,
    variables: Vec<Variable>,
}

pub fn module(listing: &str) -> Result<Module> {
    let mut globals = globals(listing)?;
    let entry = metadata::entry(&globals)?;
    function::read(listing, &mut globals, entry)
}

pub fn library(listing: &str) -> Result<Library> {
    let mut globals = globals(listing)?;
    let mut functions = Vec::new();
    for (line, name) in listing.lines().filter_map(|line| Some((line, library::defined_name(line)?))) {
        let mut entry = metadata::function_of_library(&globals, name)?;
        entry.is_internal = line.starts_with("define internal ");
        functions.push(function::read(listing, &mut globals, entry)?);
    }
    functions.iter_mut().for_each(|function| function.variables.clone_from(&globals.variables));
    Ok(Library { functions })
}

fn globals(listing: &str) -> Result<Globals<'_>> {
    let mut globals = Globals::default();
    for line in listing.lines().filter(|line| line.starts_with(['%', '!', '@']) && !line.starts_with("@llvm.")) {
        globals.define(Tokens::new(line)).map_err(|error| in_line(error, line))?;
    }
    Ok(globals)
}

fn in_line(error: String, line: &str) -> String {
    format!("{error}, in\n  {}", line.trim())
}

impl<'a> Globals<'a> {
    fn define(&mut self, mut tokens: Tokens<'a>) -> Result<()> {
        let name = tokens.take()?;
        tokens.expect("=")?;
        if name.starts_with('@') {
            return self.global_variable(name, tokens);
        }
        self.definitions.insert(name, tokens);
        Ok(())
    }

    fn definition(&self, name: &str) -> Result<Tokens<'a>> {
        self.definitions.get(name).cloned().ok_or_else(|| format!("`{name}` is not defined"))
    }

    fn global_variable(&mut self, name: &str, mut tokens: Tokens) -> Result<()> {
        let linkage = tokens.eat_all(&["external", "internal", "private", "unnamed_addr"]);
        let address_space = tokens.address_space()?;
        let storage = match (tokens.take()?, address_space) {
            ("constant", _) => Storage::Constant,
            ("global", 0) => Storage::Private,
            ("global", 3) => Storage::GroupShared,
            _ => return Err("an unknown kind of variable".into()),
        };
        let ty = self.ty(&mut tokens)?;
        let initial = if linkage.contains(&"external") { Value::Nothing } else { self.constant(&ty, &mut tokens)? };
        // Nothing initialises group-shared memory on a GPU, whatever the module says.
        let initial = if storage == Storage::GroupShared { Value::Nothing } else { initial };
        self.add_variable(name, storage, &ty, &initial);
        Ok(())
    }

    fn add_variable(&mut self, name: &str, storage: Storage, ty: &Type, initial: &Value) -> Pointer {
        let mut bytes = Bytes::undefined(ty.bytes());
        bytes.initialise(0, ty, initial);
        let element_bytes = ty.innermost().bytes();
        self.variables.push(Variable { name: name.to_owned(), storage, initial: Rc::new(bytes), element_bytes });
        Pointer { variable: self.variables.len() - 1, offset: 0 }
    }
}
