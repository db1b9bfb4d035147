//! Bitcode: a reader for DXIL's LLVM 3.7 and for LLVM 15 and later, and a writer for LLVM 3.7.

mod debug_records;
mod records;
mod stream;
mod write;

pub(crate) use write::write;
