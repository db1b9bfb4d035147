//! The steps that both kinds of job take: read ahead, claim their files, and run.

use dixel::Compiler;

use super::{DxcJob, Job};
use crate::support::{Claims, Dump, Message, Reporter, Result};

pub enum Task {
    Compile(Box<Job>),
    Dxc(Box<DxcJob>),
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

    pub fn read_ahead(&self, compiler: &mut Compiler) {
        match self {
            Self::Compile(job) => job.read_ahead(compiler),
            Self::Dxc(job) => job.read_ahead(compiler),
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
    pub fn run(&self, compiler: &mut Compiler) -> Vec<Message> {
        match self {
            Self::Compile(job) => job.run(compiler),
            Self::Dxc(job) => job.run(),
        }
    }

    /// Takes all the steps, for a command that has no other job.
    pub fn run_alone(&self, reporter: &Reporter) -> Result<()> {
        let mut compiler = Dump::from_environment()?.compiler();
        let mut claims = Claims::default();
        self.read_ahead(&mut compiler);
        self.claim_inputs(&mut claims);
        self.claim_outputs(&mut claims)?;
        self.run(&mut compiler).iter().for_each(|message| reporter.report(message));
        Ok(())
    }
}
