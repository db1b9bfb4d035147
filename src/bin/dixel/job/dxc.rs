//! One command line of dxc, from its files to its files.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use dixel::HlslMessage;
use dixel::batch::Digest;
use dixel::dxc::{self, Caller, Command, Request};

use super::disk::Fetched;
use super::hlsl::Compiled;
use super::{Disk, Tools, response};
use crate::support::output::Content;
use crate::support::{Claims, Message, Output, Result, files};

pub struct DxcJob {
    request: Request,
    response_files: Vec<PathBuf>,
    /// With those of the response files, if there are any.
    all_words: Option<Vec<String>>,
    message_file: Option<Output>,
    /// The work, before anything is written.
    done: OnceLock<Result<Compiled<Vec<dxc::Output>>>>,
    /// One for each output. Only the work tells all names: a PDB may be named by the shader's hash.
    destinations: OnceLock<Vec<Output>>,
}

/// What the words of a command line come to.
pub enum DxcCommand {
    Show(String),
    Job(Box<DxcJob>),
}

impl DxcCommand {
    pub fn parse(words: &[String]) -> Result<Self> {
        let response::Expanded { words, files } = response::expand(words)?;
        Ok(match Command::parse(&words, Caller::Command)? {
            Command::Show(text) => Self::Show(text),
            Command::Run(request) => Self::Job(Box::new(DxcJob {
                message_file: request.message_file().map(|name| Output::new(name.as_ref())),
                request: *request,
                all_words: (!files.is_empty()).then_some(words),
                response_files: files,
                done: OnceLock::new(),
                destinations: OnceLock::new(),
            })),
        })
    }
}

impl DxcJob {
    fn source(&self) -> Option<&Path> {
        self.request.source().map(Path::new)
    }

    pub fn uses_a_standard_stream(&self) -> bool {
        self.source().into_iter().chain(self.request.output_names().map(Path::new)).any(files::is_standard_stream)
    }

    pub fn named_files(&self) -> Option<Digest> {
        self.all_words.as_ref().map(Digest::of_list)
    }

    pub fn unread_input(&self) -> Option<&Path> {
        self.source().filter(|_| self.done.get().is_none())
    }

    pub fn read_ahead(&self, fetched: Fetched, Tools { compiler, disk, .. }: &mut Tools) {
        self.done.get_or_init(|| {
            let mut run =
                |source: &[u8], disk: &mut Disk| self.request.run(compiler, source, |path, _| disk.included(path));
            match self.source() {
                Some(source) => Compiled::new(source, fetched, disk, run),
                None => Ok(Compiled::without_source(run(&[], disk))),
            }
        });
    }

    /// There are none before it is read ahead.
    pub fn destinations(&self) -> &[Output] {
        let Some(Ok(compiled)) = self.done.get() else { return &[] };
        let names = compiled.outcome.output.iter().flatten().flat_map(|output| &output.name);
        self.destinations.get_or_init(|| names.map(|name| Output::new(name.as_ref())).collect())
    }

    pub fn claim_inputs(&self, claims: &mut Claims) {
        let source = self.source().filter(|_| !self.request.edits_its_source());
        self.response_files.iter().map(PathBuf::as_path).chain(source).for_each(|input| claims.input(input));
        if let Some(Ok(compiled)) = self.done.get() {
            compiled.claim_inputs(self.source().unwrap_or("".as_ref()), claims);
        }
    }

    pub fn claim_outputs(&self, claims: &mut Claims) -> Result<()> {
        self.message_file.iter().chain(self.destinations()).try_for_each(|output| claims.output(output))
    }

    /// Writes the outputs, and returns the messages. It must have been read ahead.
    pub fn write(&self, disk: &mut Disk) -> Vec<Message> {
        let compiled = match self.done.get() {
            Some(Ok(compiled)) => compiled,
            Some(Err(message)) => return vec![message.clone()],
            None => return Vec::new(),
        };
        let mut messages: Vec<_> = compiled.outcome.messages.iter().map(|message| self.message(message)).collect();
        let log: String = messages.iter().filter(|_| self.message_file.is_some()).map(|m| m.in_dxc_form()).collect();
        if self.message_file.is_some() {
            // An error must still fail the command.
            messages.retain(Message::is_error);
        }
        let outputs = self.destinations().iter().zip(compiled.outcome.output.iter().flatten());
        let mut contents: Vec<_> =
            self.message_file.iter().map(|output| Content { output, bytes: log.as_bytes() }).collect();
        contents.extend(outputs.map(|(output, made)| Content { output, bytes: &made.bytes }));
        messages.extend(disk.write_all(&contents).err());
        messages
    }

    fn message(&self, original: &HlslMessage) -> Message {
        let mut message = Message::from(original.clone());
        message.dxc_form = Some(self.request.message_style().show(original));
        self.source().into_iter().fold(message, Message::in_file)
    }
}
