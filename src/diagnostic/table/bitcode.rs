//! Reading and writing bitcode, and downgrading a module to LLVM 3.7.

diagnostics! {}
