//! What differs between stages. Each has a file that launches its threads in a `Group`, and implements `Stage`.

pub mod compute;
pub mod graphics;
pub mod library;
pub mod mesh;
pub mod node;

use super::Result;
use super::memory::Memory;
use super::module::Type;
use super::operations::Call;
use super::value::Value;

pub trait Stage {
    /// The result of an operation that belongs to this stage, or `None` for any other.
    fn operation(&mut self, call: &Call, thread: usize) -> Result<Option<Value>>;

    /// The result of an operation whose last argument points to a payload of the type `ty`.
    fn payload_operation(
        &mut self,
        name: &str,
        _arguments: &[Value],
        _ty: &Type,
        _memory: &mut Memory,
    ) -> Result<Value> {
        Err(format!("`{name}` lies outside the shader"))
    }

    /// Is told of each barrier that a wave passes.
    fn barrier(&mut self, _call: &Call) {}

    /// Names a thread in a fault.
    fn describe(&self, thread: usize) -> String;
}
