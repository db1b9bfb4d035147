//! What a module shows to the outside: its functions' prototypes, and the types of their parameters and of payloads.
//!
//! Inside a function there are only scalars and bytes. Vectors, arrays and structs survive only at this border.

use super::Ty;
use crate::arena::ids;
use crate::dxil::PayloadAccess;

ids! {
    OuterTypeId;
    PrototypeId;
}

/// A type that the output must spell as the source does. Its members have lower ids.
#[derive(Clone, Debug)]
pub(crate) enum OuterType {
    Scalar(Ty),
    Vector {
        element: Ty,
        len: u32,
    },
    Array {
        element: OuterTypeId,
        len: u64,
    },
    /// One with a name, even an empty one, differs from all others. One without is known by its fields.
    Struct {
        name: Option<Box<[u8]>>,
        fields: Vec<OuterTypeId>,
        is_packed: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum OuterParameter {
    /// A scalar, a vector, or a matrix as a struct of one array of rows.
    Value(OuterTypeId),
    Pointer(OuterTypeId),
    /// A resource, which only `lib_6_x` can pass. A call takes its handle.
    Resource,
}

/// An entry point, an export or an import, as a caller sees it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Prototype {
    pub name: Box<[u8]>,
    pub result: Option<OuterTypeId>,
    pub parameters: Vec<OuterParameter>,
    /// Whether its declaration says `nounwind`, as those of DXC's libraries do.
    pub says_no_unwind: bool,
    /// Whether it asks a linker to keep its calls.
    pub says_no_inline: bool,
}

/// A ray's payload, with the access to each of its fields.
#[derive(Clone, Debug)]
pub(crate) struct Payload {
    pub ty: OuterTypeId,
    pub accesses: Vec<PayloadAccess>,
}

/// The type that a slot must keep.
#[derive(Clone, Debug)]
pub(crate) struct Declared {
    pub ty: OuterTypeId,
    /// Its scalars, by ascending offset.
    pub leaves: Vec<Leaf>,
}

#[derive(Clone, Debug)]
pub(crate) struct Leaf {
    pub offset: u32,
    pub ty: Ty,
    /// The indices that lead to it through structs, arrays and vectors.
    pub path: Vec<u32>,
}
