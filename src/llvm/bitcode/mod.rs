//! Bitcode: a reader for DXIL's LLVM 3.7 and for LLVM 15 and later, and a writer for LLVM 3.7.

mod debug_records;
mod read;
mod records;
mod stream;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use read::{Outline, is_bitcode, read};
pub(crate) use write::{Encoder, write, write_without_debug_info};
