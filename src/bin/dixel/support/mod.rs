//! What the subcommands share: arguments, files, messages and interrupts.

pub mod arguments;
mod columns;
pub mod files;
pub mod interrupt;
mod message;
mod reporter;
pub mod table;

pub use columns::Columns;
pub use message::{InFile, Message, Result};
pub use reporter::{MessageFormat, Reporter};
