//! LLVM IR that is well formed, but has no meaning as a shader.

diagnostics! {}
