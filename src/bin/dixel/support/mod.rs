//! What the subcommands share: arguments, files, messages and interrupts.

pub mod arguments;
mod claims;
mod columns;
mod dump;
pub mod files;
mod form;
mod identity;
pub mod interrupt;
pub mod json;
mod message;
pub mod output;
mod replacement;
mod reporter;
pub mod table;
pub mod validation;

pub use claims::Claims;
pub use columns::Columns;
pub use dump::Dump;
pub use form::Form;
pub use message::{InFile, Label, Location, Message, Result};
pub use output::Output;
pub use reporter::{MessageFormat, Reporter};
