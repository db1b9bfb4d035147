//! WGSL and SPIR-V.

diagnostics! {}
