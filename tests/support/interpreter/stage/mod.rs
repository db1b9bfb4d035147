//! What differs between stages. Each has a file that launches its threads in a `Group`, and implements `Stage`.

pub mod compute;
pub mod library;

use super::Result;
use super::operations::Call;
use super::value::Value;

pub trait Stage {
    /// The result of an operation that belongs to this stage, or `None` for any other.
    fn operation(&mut self, call: &Call, thread: usize) -> Result<Option<Value>>;

    /// Names a thread in a fault.
    fn describe(&self, thread: usize) -> String;
}
