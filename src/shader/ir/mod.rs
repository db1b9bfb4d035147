//! The data of the shader IR.

mod function;
mod inst;
mod storage;

pub(crate) use function::*;
pub(crate) use inst::*;
pub(crate) use storage::*;

use crate::arena::Arena;
use crate::diagnostic::{Limits, Result};
use crate::target::Target;

/// Functions, and the resources and variables that they share.
#[derive(Debug)]
pub(crate) struct Shader {
    pub target: Target,
    pub limits: Limits,
    /// Whether `I16` and `F16` may be used. Without them, a two-byte access has the type `I32`.
    pub native_16_bit: bool,
    pub functions: Vec<Function>,
    pub resources: Arena<ResourceId, Resource>,
    pub slots: Arena<SlotId, Slot>,
    slot_bytes: u64,
}

impl Shader {
    pub(crate) fn new(target: Target, limits: Limits) -> Self {
        let (native_16_bit, functions, resources, slots, slot_bytes) = Default::default();
        Self { target, limits, native_16_bit, functions, resources, slots, slot_bytes }
    }

    /// Adds a variable of undefined content, within the limit on local memory.
    pub(crate) fn add_slot(&mut self, home: Home, bytes: u64) -> Result<SlotId> {
        self.slot_bytes = self.slot_bytes.saturating_add(bytes);
        self.limits.check_memory_bytes(self.slot_bytes)?;
        Ok(self.slots.push(Slot::new(home, bytes as u32)))
    }
}
