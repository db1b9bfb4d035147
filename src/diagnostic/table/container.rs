//! Containers, their parts, DXIL metadata and root signatures.

diagnostics! {}
