//! WGSL, the language alone: from text to a checked module in naga's IR, with the type of each expression beside it.
//!
//! There is no syntax tree. The text becomes tokens, one scan finds where each declaration starts, and then each is
//! parsed, checked and lowered in one go:
//!
//! 1. constants, overrides, variables, structs and aliases, each after all that it names;
//! 2. the signatures of all functions;
//! 3. their bodies, which need no order, since a call needs only a signature;
//! 4. what depends on the graph of calls: recursion, stages and bindings.
//!
//! Overrides have their values from the start, so they are constants whose faults count only if the entry point reaches
//! them. Only brackets recurse, within the limit on nesting, and time is in proportion to the text.

/// A diagnostic of the table's row `$row`, at a span, with a formatted reason.
macro_rules! fault {
    ($row:ident, $span:expr, $($reason:tt)*) => {
        $crate::diagnostic::table::Raise::at($crate::diagnostic::table::$row { reason: format!($($reason)*) }, $span)
    };
}

mod builtin;
mod check;
mod constant;
mod module;
mod outline;
#[cfg(test)]
mod tests;
mod text;
mod types;

pub(crate) use check::read;
pub(crate) use module::{Entry, Facts, Module};

fn naga_span(span: crate::diagnostic::Span) -> naga::Span {
    naga::Span::new(span.start, span.end)
}
