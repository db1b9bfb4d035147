//! Reads a module from a file of either form.

use std::borrow::Cow;

use super::{Module, bitcode, text};
use crate::diagnostic::{Limits, Result};
use crate::source;

/// The module, not yet verified, and the text that its spans point into, unless it is bitcode. An error is located.
pub(crate) fn read<'a>(input: &'a [u8], limits: &Limits) -> Result<(Module, Option<Cow<'a, str>>)> {
    limits.check_input_bytes(input.len() as u64)?;
    let source = (!bitcode::is_bitcode(input)).then(|| source::decode(input));
    let module = source.as_ref().map_or_else(|| bitcode::read(input, limits), |source| text::parse(source, limits));
    Ok((module.map_err(|error| error.located(source.as_deref()))?, source))
}
