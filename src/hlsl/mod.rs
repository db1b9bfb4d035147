//! The language HLSL, as DXC reads it. Nothing here knows DXIL.

mod messages;
mod options;
pub(crate) mod preprocess;
pub(crate) mod source_map;
pub(crate) mod symbol;
pub(crate) mod token;
mod words;

pub use messages::HlslMessage;
pub(crate) use messages::Messages;
pub use options::{HlslOptions, HlslVersion, MatrixOrder, WarningLevel};
