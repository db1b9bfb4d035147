//! The language HLSL, as DXC reads it. Nothing here knows DXIL.
//!
//! `preprocess` turns files into tokens. `parse` reads those, and has `check` build the typed `tree` as it goes. What the
//! language has without a declaration stands in the tables of `builtin`.

mod binding_table;
pub(crate) mod builtin;
mod check;
mod messages;
mod options;
mod parse;
pub(crate) mod preprocess;
pub(crate) mod source_map;
pub(crate) mod symbol;
pub(crate) mod token;
pub(crate) mod tree;
mod words;

pub(crate) use binding_table::BindingTable;
use check::Settings;
pub use messages::HlslMessage;
pub(crate) use messages::Messages;
pub use options::{BranchPreference, DenormalMode, HlslOptions, HlslVersion, Linkage, MatrixOrder, WarningLevel};
pub(crate) use options::{has_payload_qualifiers, library_model};
pub(crate) use parse::{entry_points, parse};
pub(crate) use source_map::Position;
pub(crate) use symbol::{Symbol, Symbols};
use token::{Token, TokenKind};
