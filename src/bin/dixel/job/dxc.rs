//! One command line of dxc, from its source file to its output file.

use std::path::Path;
use std::sync::OnceLock;

use dixel::Compiler;
use dixel::dxc::Request;

use super::hlsl::{Compiled, read_included};
use crate::support::{Claims, InFile, Message, Output, Result, files};

pub struct DxcJob {
    request: Request,
    output: Output,
    compiled: OnceLock<Result<Compiled>>,
}

impl DxcJob {
    pub fn new(request: Request) -> Self {
        let output = Output::new(request.output.as_deref().unwrap_or(files::STANDARD_STREAM).as_ref());
        Self { request, output, compiled: OnceLock::new() }
    }

    fn input(&self) -> &Path {
        self.request.input.as_ref()
    }

    pub fn uses_a_standard_stream(&self) -> bool {
        [self.input(), self.output.name()].into_iter().any(files::is_standard_stream)
    }

    pub fn read_ahead(&self, compiler: &mut Compiler) {
        self.compiled
            .get_or_init(|| Compiled::new(self.input(), |source| self.request.run(compiler, source, read_included)));
    }

    pub fn claim_inputs(&self, claims: &mut Claims) {
        claims.input(self.input());
        if let Some(Ok(compiled)) = self.compiled.get() {
            compiled.claim_inputs(self.input(), claims);
        }
    }

    pub fn claim_outputs(&self, claims: &mut Claims) -> Result<()> {
        claims.output(&self.output)
    }

    /// Writes the output, and returns all messages. It does nothing if an interrupt has kept it from being read ahead.
    pub fn run(&self) -> Vec<Message> {
        let compiled = match self.compiled.get() {
            Some(Ok(compiled)) => compiled,
            Some(Err(message)) => return vec![message.clone()],
            None => return Vec::new(),
        };
        let mut messages = compiled.messages(self.input());
        messages.extend(compiled.outcome.output.as_ref().and_then(|bytes| self.write(bytes).err()));
        messages
    }

    fn write(&self, bytes: &[u8]) -> Result<()> {
        match self.request.output {
            Some(_) => self.output.write(bytes),
            None => self.output.write(dixel::disassemble(bytes).in_file(self.input())?.as_bytes()),
        }
    }
}
