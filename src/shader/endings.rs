//! Drops all that follows an operation which ends the shader, so that a front end can build one anywhere, even inside an
//! expression.
//!
//! ```text
//! b1:                    b1:
//!   IgnoreHit       =>     IgnoreHit
//!   store $0, 1            unreachable
//!   jump b2
//! ```

use super::ir::*;
use super::rebuild::{EmptyBlocks, Rebuild};
use super::{Live, Shader};
use crate::diagnostic::Result;
use crate::dxil::Memory;
use crate::target::Stage;

pub(super) fn run(shader: &mut Shader, function: Live) -> Result<Live> {
    let is_final = |value: Value| matches!(function[value].kind, Kind::Op(op, _) if op.memory() == Memory::NoReturn);
    // No other stage has such an operation, and `legalise` refuses one that has strayed there.
    if function.header.stage != Stage::AnyHit || !function.instructions().any(is_final) {
        return Ok(function);
    }
    let mut rebuild = Rebuild::new(shader, &function, EmptyBlocks::Keep);
    'blocks: for block in function.dominator_order() {
        if rebuild.start(block).is_none() {
            continue;
        }
        for value in function.body(block) {
            rebuild.focus(value)?;
            rebuild.copy(value);
            if is_final(value) {
                rebuild.b.unreachable();
                continue 'blocks;
            }
        }
        rebuild.end(block);
    }
    rebuild.finish()
}
