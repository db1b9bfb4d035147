//! Reads what a compiler notes about itself and about the code. Nothing depends on it, so what is malformed is left out.

use std::collections::BTreeMap;

use super::reader::Reader;
use super::{COUNTERS, PRODUCER};
use crate::llvm::Module;

pub(crate) fn read_producer(module: &Module) -> Option<String> {
    let reader = Reader::new(module);
    let [name] = reader.leading(module.named_metadata(PRODUCER).first().copied()).ok()?;
    reader.text(name).ok()
}

/// Names and counts alternate.
pub(crate) fn read_counters(module: &Module) -> BTreeMap<String, u32> {
    let reader = Reader::new(module);
    let (pairs, _) = reader.list(module.named_metadata(COUNTERS).first().copied()).unwrap_or_default().as_chunks();
    pairs.iter().filter_map(|&[name, count]| reader.text(name).ok().zip(reader.word(count).ok())).collect()
}
