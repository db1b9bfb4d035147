//! Runs requests on `dixel::Compiler`s that last from call to call, with their buffers and the tokens of their headers.
//!
//! Threads may share one COM object. Each takes the first compiler that is free, and none ever waits for another.

use std::io;
use std::sync::{Mutex, TryLockError};

use dixel::Compiler;
use dixel::dxc::{Caller, Command, FileKind, Request};

use crate::com::{Error, with_default_floats};
use crate::outcome::{Kind, Outcome, show};

/// A thread that finds so many at work gets a compiler for its one call.
const MOST_KEPT: usize = 128;

pub struct Workers([Mutex<Option<Box<Compiler>>>; MOST_KEPT]);

impl Default for Workers {
    fn default() -> Self {
        Self([const { Mutex::new(None) }; MOST_KEPT])
    }
}

impl Workers {
    /// A faulty source or flag fails the outcome, and not the call.
    pub fn run_words(
        &self,
        words: &[String],
        caller: Caller,
        source: &[u8],
        read: impl FnMut(&str, FileKind) -> io::Result<Vec<u8>>,
    ) -> Outcome {
        match Command::parse(words, caller) {
            Ok(Command::Run(request)) => self.run(&request, source, read),
            Ok(Command::Show(text)) => Outcome::of(Kind::TEXT, Ok(text.into())),
            Err(error) => Outcome::of(Kind::OBJECT, Err(error)),
        }
    }

    pub fn run(
        &self,
        request: &Request,
        source: &[u8],
        read: impl FnMut(&str, FileKind) -> io::Result<Vec<u8>>,
    ) -> Outcome {
        let made = self.with_compiler(|compiler| with_default_floats(|| request.run(compiler, source, read)));
        let status = if made.output.is_some() { Ok(()) } else { Err(Error::FAIL) };
        let errors = show(made.messages, request.message_style());
        let mut outcome = Outcome::new(status, Kind::of(request.primary_output()), errors);
        outcome.name_errors(request.message_file());
        for output in made.output.into_iter().flatten() {
            outcome.add(Kind::of(output.kind), output.bytes, output.name);
        }
        outcome
    }

    fn with_compiler<T>(&self, work: impl FnOnce(&mut Compiler) -> T) -> T {
        let free = self.0.iter().find_map(|place| match place.try_lock() {
            Ok(place) => Some(place),
            Err(TryLockError::Poisoned(place)) => Some(place.into_inner()),
            Err(TryLockError::WouldBlock) => None,
        });
        let Some(mut place) = free else { return work(&mut Compiler::new()) };
        // It leaves its place meanwhile, so that one that panics is not used again.
        let mut compiler = place.take().unwrap_or_default();
        let result = work(&mut compiler);
        *place = Some(compiler);
        result
    }
}
