//! The steps that both kinds of job take: read ahead, claim their files, compile, and write.

use std::rc::Rc;

use dixel::Compiler;
use dixel::batch::Digest;

use super::disk::{Fetched, File, Log};
use super::{Disk, DxcJob, Job};
use crate::support::{Claims, Dump, Message, Reporter, Result};

pub enum Task {
    Compile(Box<Job>),
    Dxc(Box<DxcJob>),
}

/// What a thread keeps from one job to the next.
pub struct Tools {
    pub compiler: Compiler,
    pub disk: Disk,
    /// The last input of `Compiler::compile`.
    pub last_compiled: Option<Rc<File>>,
}

impl Tools {
    pub fn new(dump: &Dump) -> Self {
        Self { compiler: dump.compiler(), disk: Disk::default(), last_compiled: None }
    }

    /// Notes in `log` what `step` reads and writes.
    pub fn logging<T>(&mut self, log: &mut Log, step: impl FnOnce(&mut Self) -> T) -> T {
        std::mem::swap(&mut self.disk.log, log);
        let result = step(self);
        std::mem::swap(&mut self.disk.log, log);
        result
    }
}

impl Task {
    /// Whether it may include files, which only reading ahead can tell.
    pub fn is_hlsl(&self) -> bool {
        match self {
            Self::Compile(job) => job.is_hlsl(),
            Self::Dxc(_) => true,
        }
    }

    pub fn uses_a_standard_stream(&self) -> bool {
        match self {
            Self::Compile(job) => job.uses_a_standard_stream(),
            Self::Dxc(job) => job.uses_a_standard_stream(),
        }
    }

    /// The digest of the files that were read with its flags, such as a layout or a response file, if there are any.
    pub fn named_files(&self) -> Option<Digest> {
        match self {
            Self::Compile(job) => job.named_files(),
            Self::Dxc(job) => job.named_files(),
        }
    }

    /// Reads the source for the next step that takes one. Without it, that step does so itself.
    pub fn fetch(&self, disk: &mut Disk) -> Fetched {
        let source = match self {
            Self::Compile(job) => job.unread_input(),
            Self::Dxc(job) => job.unread_input(),
        };
        source.map(|path| disk.source(path))
    }

    pub fn read_ahead(&self, source: Fetched, tools: &mut Tools) {
        match self {
            Self::Compile(job) => job.read_ahead(source, tools),
            Self::Dxc(job) => job.read_ahead(source, tools),
        }
    }

    /// Looks at the places of the outputs whose names are known only after reading ahead. Claiming them does that too.
    pub fn find_outputs(&self) {
        if let Self::Dxc(job) = self {
            job.destinations();
        }
    }

    pub fn claim_inputs(&self, claims: &mut Claims) {
        match self {
            Self::Compile(job) => job.claim_inputs(claims),
            Self::Dxc(job) => job.claim_inputs(claims),
        }
    }

    pub fn claim_outputs(&self, claims: &mut Claims) -> Result<()> {
        match self {
            Self::Compile(job) => job.claim_outputs(claims),
            Self::Dxc(job) => job.claim_outputs(claims),
        }
    }

    /// The container, unless reading ahead has made it.
    pub fn compile(&self, source: Fetched, tools: &mut Tools) -> Result<Option<Vec<u8>>> {
        match self {
            Self::Compile(job) => job.compile(source, tools),
            Self::Dxc(_) => Ok(None),
        }
    }

    /// Takes what [`Self::compile`] has given, and returns the warnings and errors.
    pub fn write(&self, compiled: Result<Option<Vec<u8>>>, disk: &mut Disk) -> Vec<Message> {
        match (self, compiled) {
            (_, Err(error)) => vec![error],
            (Self::Compile(job), Ok(container)) => job.check_and_write(container, disk),
            (Self::Dxc(job), Ok(_)) => job.write(disk),
        }
    }

    /// Takes all the steps, for a command that has no other job.
    pub fn run_alone(&self, reporter: &Reporter) -> Result<()> {
        let mut tools = Tools::new(&Dump::from_environment()?);
        let mut claims = Claims::default();
        self.read_ahead(None, &mut tools);
        self.claim_inputs(&mut claims);
        self.claim_outputs(&mut claims)?;
        let compiled = self.compile(None, &mut tools);
        self.write(compiled, &mut tools.disk).iter().for_each(|message| reporter.report(message));
        Ok(())
    }
}
