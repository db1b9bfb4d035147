//! What only geometry shaders do.

use crate::dxil::Op;
use crate::shader::{Builder, Ty};

/// Hands on the stream's outputs as a vertex. They are undefined afterwards.
pub(crate) fn emit(b: &mut Builder, stream: u32) {
    let stream = b.i8(stream);
    b.op(Op::EmitStream, Ty::Void, &[stream]);
}

/// Ends the stream's strip.
pub(crate) fn cut(b: &mut Builder, stream: u32) {
    let stream = b.i8(stream);
    b.op(Op::CutStream, Ty::Void, &[stream]);
}
