//! The ids by which the parts of a function name each other.

use crate::arena::ids;

ids! {
    /// An instruction and its result.
    Value;
    BlockId;
    EdgeId;
}

impl BlockId {
    pub(crate) const ENTRY: Self = Self::new(0);
}
