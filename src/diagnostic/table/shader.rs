//! What DXIL or the target cannot do, whatever the input's language.

diagnostics! {}
