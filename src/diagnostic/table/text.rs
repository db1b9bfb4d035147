//! Reading and checking LLVM's text.

diagnostics! {}
