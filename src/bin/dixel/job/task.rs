//! The steps that both kinds of job take: read ahead, claim their files, and run.

use dixel::Compiler;
use dixel::batch::Digest;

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
}

impl Tools {
    pub fn new(dump: &Dump) -> Self {
        Self { compiler: dump.compiler(), disk: Disk::default() }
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

    pub fn read_ahead(&self, tools: &mut Tools) {
        match self {
            Self::Compile(job) => job.read_ahead(tools),
            Self::Dxc(job) => job.read_ahead(tools),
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

    /// Returns the warnings and errors.
    pub fn run(&self, tools: &mut Tools) -> Vec<Message> {
        match self {
            Self::Compile(job) => job.run(tools),
            Self::Dxc(job) => job.run(&mut tools.disk),
        }
    }

    /// Takes all the steps, for a command that has no other job.
    pub fn run_alone(&self, reporter: &Reporter) -> Result<()> {
        let mut tools = Tools::new(&Dump::from_environment()?);
        let mut claims = Claims::default();
        self.read_ahead(&mut tools);
        self.claim_inputs(&mut claims);
        self.claim_outputs(&mut claims)?;
        self.run(&mut tools).iter().for_each(|message| reporter.report(message));
        Ok(())
    }
}
