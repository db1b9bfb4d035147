//! What only pixel shaders do.

use crate::dxil::Op;
use crate::shader::{Builder, Kind, Ty, Value};

/// Selects nest at most so deeply, which is enough for a scalar of a matrix.
const MOST_CHOICES: u32 = 8;

/// Reads the input that `value` was read from with another operation, such as `EvalCentroid`, whose last operands are
/// `further`. For a choice among inputs it makes the same choice. `None` if `value` is anything else.
pub(crate) fn read_again(b: &mut Builder, value: Value, op: Op, ty: Ty, further: &[Value]) -> Option<Value> {
    Evaluation { op, ty, further }.of(b, value, MOST_CHOICES)
}

#[derive(Clone, Copy)]
struct Evaluation<'a> {
    op: Op,
    ty: Ty,
    further: &'a [Value],
}

impl Evaluation<'_> {
    fn of(self, b: &mut Builder, value: Value, depth: u32) -> Option<Value> {
        if let Some([condition, then, otherwise]) = b.function().matches(value, Kind::Select) {
            let then = self.of(b, then, depth.checked_sub(1)?)?;
            let otherwise = self.of(b, otherwise, depth - 1)?;
            return Some(b.select(condition, then, otherwise));
        }
        let [element, row, column, _] = b.function().matches(value, Kind::Op(Op::LoadInput, self.ty))?;
        Some(b.op(self.op, self.ty, &[&[element, row, column], self.further].concat()))
    }
}
