//! What ray tracing shaders, ray queries and hit objects know of a ray.
//!
//! `IgnoreHit` and `AcceptHitAndEndSearch` need no helper: they are built like any operation, and what follows is dropped.

use smallvec::SmallVec;

use crate::dxil::{Op, OpType};
use crate::shader::{Builder, Ty, Value, Values};

/// The form of what an operation tells, one scalar at a time.
#[derive(Clone, Copy)]
pub(crate) enum Form {
    Scalar,
    Vector(u32),
    /// A transform of three rows and four columns, row by row.
    Rows,
    /// The same, column by column.
    Columns,
}

/// The scalars of type `ty` that `op` gives. `subject` is the ray query or the hit object, if it takes one.
pub(crate) fn state(b: &mut Builder, op: Op, ty: Ty, subject: Option<Value>, form: Form) -> Values {
    const ROWS: u32 = 3;
    const COLUMNS: u32 = 4;
    let mut read = |indices: &[u32]| {
        let mut operands: SmallVec<[Value; 3]> = subject.into_iter().collect();
        for (&index, param) in indices.iter().zip(&op.params()[operands.len()..]) {
            operands.push(if param.ty == OpType::I8 { b.i8(index) } else { b.i32(index) });
        }
        b.op(op, ty, &operands)
    };
    match form {
        Form::Scalar => Values::from_elem(read(&[]), 1),
        Form::Vector(len) => (0..len).map(|component| read(&[component])).collect(),
        Form::Rows => (0..ROWS * COLUMNS).map(|at| read(&[at / COLUMNS, at % COLUMNS])).collect(),
        Form::Columns => (0..ROWS * COLUMNS).map(|at| read(&[at % ROWS, at / ROWS])).collect(),
    }
}
