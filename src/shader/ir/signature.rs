//! A stage's inputs and outputs: one scalar of them, and a whole variable that stands for many.

use super::{Ty, Value};
use crate::arena::ids;
use crate::dxil::Op;

ids! {
    SignatureVariableId;
}

/// One scalar of a signature.
#[derive(Clone, Copy)]
pub(crate) struct SignatureCell {
    pub element: u32,
    pub row: Value,
    pub column: u32,
}

/// Memory that is really a signature: each load or store of it becomes an operation.
#[derive(Clone, Debug)]
pub(crate) struct SignatureVariable {
    /// What reads it or writes it. It is only ever one of the two.
    pub op: Op,
    /// The distance between its vertices, control points or primitives; `None` if it is no array of those.
    pub vertex_bytes: Option<u32>,
    /// The scalars of one vertex, by ascending offset.
    pub ports: Vec<SignaturePort>,
}

/// Where a scalar of a [`SignatureVariable`] lies in that, and in the signature.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SignaturePort {
    pub offset: u32,
    pub ty: Ty,
    pub element: u32,
    pub row: u32,
    pub column: u32,
}

impl SignatureVariable {
    pub(in crate::shader) fn port_at(&self, offset: u32) -> Option<SignaturePort> {
        self.ports.binary_search_by_key(&offset, |port| port.offset).ok().map(|position| self.ports[position])
    }
}
