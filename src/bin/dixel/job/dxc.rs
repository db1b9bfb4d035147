//! One command line of dxc, from its files to its files.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use dixel::HlslMessage;
use dixel::batch::Digest;
use dixel::dxc::{self, Caller, Command, Request};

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
    done: OnceLock<Result<Done>>,
}

/// What the words of a command line come to.
pub enum DxcCommand {
    Show(String),
    Job(Box<DxcJob>),
}

/// The work, before anything is written. Only now are all names known: a PDB may be named by the shader's hash.
struct Done {
    compiled: Compiled<Vec<dxc::Output>>,
    /// One for each of the outputs.
    destinations: Vec<Output>,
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

    pub fn read_ahead(&self, Tools { compiler, disk }: &mut Tools) {
        self.done.get_or_init(|| {
            let mut run =
                |source: &[u8], disk: &mut Disk| self.request.run(compiler, source, |path, _| disk.included(path));
            let compiled = match self.source() {
                Some(source) => Compiled::new(source, disk, run)?,
                None => Compiled::without_source(run(&[], disk)),
            };
            let names = compiled.outcome.output.iter().flatten().flat_map(|output| &output.name);
            Ok(Done { destinations: names.map(|name| Output::new(name.as_ref())).collect(), compiled })
        });
    }

    pub fn claim_inputs(&self, claims: &mut Claims) {
        let source = self.source().filter(|_| !self.request.edits_its_source());
        self.response_files.iter().map(PathBuf::as_path).chain(source).for_each(|input| claims.input(input));
        if let Some(Ok(done)) = self.done.get() {
            done.compiled.claim_inputs(self.source().unwrap_or("".as_ref()), claims);
        }
    }

    pub fn claim_outputs(&self, claims: &mut Claims) -> Result<()> {
        let destinations = self.done.get().into_iter().flatten().flat_map(|done| &done.destinations);
        self.message_file.iter().chain(destinations).try_for_each(|output| claims.output(output))
    }

    /// Writes the outputs, and returns the messages. It must have been read ahead.
    pub fn run(&self, disk: &mut Disk) -> Vec<Message> {
        let Done { compiled, destinations } = match self.done.get() {
            Some(Ok(done)) => done,
            Some(Err(message)) => return vec![message.clone()],
            None => return Vec::new(),
        };
        let mut messages: Vec<_> = compiled.outcome.messages.iter().map(|message| self.message(message)).collect();
        let log: String = messages.iter().filter(|_| self.message_file.is_some()).map(|m| m.in_dxc_form()).collect();
        if self.message_file.is_some() {
            // An error must still fail the command.
            messages.retain(Message::is_error);
        }
        let outputs = destinations.iter().zip(compiled.outcome.output.iter().flatten());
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
