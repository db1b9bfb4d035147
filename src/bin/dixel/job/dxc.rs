//! One command line of dxc, from its source file to its output file.
//!
//! What the source includes is known only once it is compiled. So the job does all its work when it is read ahead, and
//! holds the output until it is known to replace no input.

use std::path::Path;
use std::sync::OnceLock;
use std::{fs, io};

use dixel::dxc::Request;
use dixel::{Compiler, HlslOutcome};

use crate::support::{Claims, InFile, Message, Output, Result, files};

pub struct DxcJob {
    request: Request,
    output: Output,
    compiled: OnceLock<Result<Compiled>>,
}

struct Compiled {
    /// The source, if it has come through a pipe, so that only its content tells its file.
    piped: Option<Vec<u8>>,
    outcome: HlslOutcome<Vec<u8>>,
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
        self.compiled.get_or_init(|| {
            let source = files::read(self.input())?;
            let outcome = self.request.run(compiler, &source, read_included);
            let is_piped = files::is_standard_stream(self.input()) || !self.input().is_file();
            Ok(Compiled { piped: is_piped.then_some(source), outcome })
        });
    }

    pub fn claim_inputs(&self, claims: &mut Claims) {
        let compiled = self.compiled.get().and_then(|compiled| compiled.as_ref().ok());
        match compiled.and_then(|compiled| compiled.piped.as_ref()) {
            Some(content) => claims.input_with_content(self.input(), content),
            None => claims.input(self.input()),
        }
        for path in compiled.iter().flat_map(|compiled| &compiled.outcome.included) {
            claims.input(path.as_ref());
        }
    }

    pub fn claim_outputs(&self, claims: &mut Claims) -> Result<()> {
        claims.output(&self.output)
    }

    /// Writes the output, and returns all messages. It does nothing if an interrupt has kept it from being read ahead.
    pub fn run(&self) -> Vec<Message> {
        let outcome = match self.compiled.get() {
            Some(Ok(compiled)) => &compiled.outcome,
            Some(Err(message)) => return vec![message.clone()],
            None => return Vec::new(),
        };
        let messages = outcome.messages.iter().map(|message| Message::from(message.clone()).in_file(self.input()));
        messages.chain(outcome.output.as_ref().and_then(|bytes| self.write(bytes).err())).collect()
    }

    fn write(&self, bytes: &[u8]) -> Result<()> {
        match self.request.output {
            Some(_) => self.output.write(bytes),
            None => self.output.write(dixel::disassemble(bytes).in_file(self.input())?.as_bytes()),
        }
    }
}

/// The source names the path, and reading a device or a pipe might never end.
fn read_included(path: &str) -> io::Result<Vec<u8>> {
    let found = fs::metadata(path)?;
    if found.is_dir() {
        Err(io::ErrorKind::IsADirectory.into())
    } else if found.is_file() {
        files::read_bounded(fs::File::open(path)?, found.len())
    } else {
        Err(io::Error::other("it is not an ordinary file"))
    }
}
