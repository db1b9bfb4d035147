//! What holds for a function as a whole.

use super::border::PrototypeId;
use crate::diagnostic::Origin;
use crate::dxil::Denormals;
use crate::target::Stage;

/// What a function is to the outside.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Header {
    pub prototype: PrototypeId,
    /// `Library` for an export that is no entry point.
    pub stage: Stage,
    /// The size of a thread group; zeros where there is none.
    pub threads: [u32; 3],
    pub floats: FloatMode,
    /// Whether a pixel shader's helper lanes take part in its wave operations, which they can from model 6.7.
    pub waves_include_helpers: bool,
    pub origin: Origin,
}

/// What holds for all float arithmetic of a function.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FloatMode {
    /// `None` if the source does not say.
    pub denormals: Option<Denormals>,
    /// Whether another shader must get the same bits from the same formula. That one may know other operands at compile
    /// time, so a fold must give exactly what every GPU gives.
    pub is_invariant: bool,
}

impl Header {
    /// How many threads a group has; 1 where there is none.
    pub(crate) fn thread_count(&self) -> u32 {
        self.threads.iter().fold(1u32, |product, &side| product.saturating_mul(side)).max(1)
    }
}
