//! What passes need to know about a function. Each analysis takes linear time and changes nothing.

mod counter;
mod escapes;
mod live;
mod loops;
mod nest;

pub(crate) use counter::Counter;
pub(super) use escapes::Escapes;
pub(crate) use live::Live;
pub(super) use live::Operand;
pub(crate) use loops::{Loop, LoopId, Loops};
pub(super) use nest::{Nest, Step};
