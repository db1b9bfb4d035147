//! `DIXEL_DUMP`: prints the compiler's IR to standard error, after the steps that the variable names.

use std::env;
use std::io::{self, Write};

use dixel::Compiler;

use super::Result;
use super::table::UnknownStep;

/// The steps after which to print.
pub struct Dump(Vec<&'static str>);

impl Dump {
    pub fn from_environment() -> Result<Self> {
        let names = env::var_os("DIXEL_DUMP").unwrap_or_default();
        let mut steps = Vec::new();
        for name in names.to_string_lossy().split(',').map(str::trim).filter(|name| !name.is_empty()) {
            let named: Vec<_> = Compiler::ir_steps().filter(|&step| name == step || name == "all").collect();
            if named.is_empty() {
                let known = Compiler::ir_steps().collect::<Vec<_>>().join(", ");
                return Err(UnknownStep { name: name.to_owned(), known }.into());
            }
            steps.extend(named);
        }
        Ok(Self(steps))
    }

    pub fn compiler(&self) -> Compiler {
        let mut compiler = Compiler::new();
        if !self.0.is_empty() {
            // If standard error is closed there is no one to tell.
            compiler.observe_ir(&self.0, |text| _ = io::stderr().write_all(text.as_bytes()));
        }
        compiler
    }
}
