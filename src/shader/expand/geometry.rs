//! Functions of float vectors and matrices. A matrix is a run of columns.

use smallvec::SmallVec;

use crate::dxil::Op;
use crate::shader::expand::dot;
use crate::shader::{BinaryOp, Builder, FloatPredicate, Value, Values};

type Matrix = SmallVec<[Value; 16]>;

pub(crate) fn length(b: &mut Builder, vector: &[Value]) -> Value {
    if vector.len() == 1 {
        return b.apply(Op::FAbs, vector);
    }
    let square = dot(b, vector, vector);
    b.apply(Op::Sqrt, &[square])
}

pub(crate) fn distance(b: &mut Builder, from: &[Value], to: &[Value]) -> Value {
    let way: Values = from.iter().zip(to).map(|(&from, &to)| b.fsub(from, to)).collect();
    length(b, &way)
}

fn scaled(b: &mut Builder, vector: &[Value], factor: Value) -> Values {
    vector.iter().map(|&x| b.fmul(x, factor)).collect()
}

/// `vector − factor · other`.
fn less_scaled(b: &mut Builder, vector: &[Value], other: &[Value], factor: Value) -> Values {
    scaled(b, other, factor).into_iter().zip(vector).map(|(taken, &x)| b.fsub(x, taken)).collect()
}

pub(crate) fn normalize(b: &mut Builder, vector: &[Value]) -> Values {
    let square = dot(b, vector, vector);
    let factor = b.apply(Op::Rsqrt, &[square]);
    scaled(b, vector, factor)
}

pub(crate) fn face_forward(b: &mut Builder, normal: &[Value], incident: &[Value], reference: &[Value]) -> Values {
    let ty = b.ty(normal[0]);
    let alignment = dot(b, incident, reference);
    let faces = b.fcmp_with(FloatPredicate::Olt, alignment, 0.0);
    let keep = b.float(ty, 1.0);
    let flip = b.float(ty, -1.0);
    let sign = b.select(faces, keep, flip);
    scaled(b, normal, sign)
}

pub(crate) fn reflect(b: &mut Builder, incident: &[Value], normal: &[Value]) -> Values {
    let along = dot(b, incident, normal);
    let twice = b.float_with(BinaryOp::FMul, along, 2.0);
    less_scaled(b, incident, normal, twice)
}

/// Zero where the ray is reflected whole.
pub(crate) fn refract(b: &mut Builder, incident: &[Value], normal: &[Value], ratio: Value) -> Values {
    let ty = b.ty(ratio);
    let cosine = dot(b, incident, normal);
    let one = b.float(ty, 1.0);
    let zero = b.zero(ty);
    let cosine_square = b.fmul(cosine, cosine);
    let ratio_square = b.fmul(ratio, ratio);
    let sine_square = b.fsub(one, cosine_square);
    let bent_sine_square = b.fmul(sine_square, ratio_square);
    let bent_cosine_square = b.fsub(one, bent_sine_square);
    let passes = b.fcmp_with(FloatPredicate::Oge, bent_cosine_square, 0.0);
    let bent_cosine = b.apply(Op::Sqrt, &[bent_cosine_square]);
    let along = b.fmul(ratio, cosine);
    let straight = scaled(b, incident, ratio);
    let factor = b.fadd(along, bent_cosine);
    less_scaled(b, &straight, normal, factor).into_iter().map(|x| b.select(passes, x, zero)).collect()
}

/// The product of a matrix with `inner` columns and one with `inner` rows. A vector is a row on the left, and a column
/// on the right.
pub(crate) fn matrix_product(b: &mut Builder, left: &[Value], right: &[Value], inner: usize) -> Matrix {
    let rows = left.len() / inner;
    let mut product = Matrix::new();
    for column in right.chunks(inner) {
        for row in 0..rows {
            let counts = |x: Value| !b.fast || b.as_float(x) != Some(0.0);
            let terms = left[row..].iter().step_by(rows).zip(column).filter(|&(&x, &y)| counts(x) && counts(y));
            let (xs, ys): (Values, Values) = terms.map(|(&x, &y)| (x, y)).unzip();
            product.push(if xs.is_empty() { b.zero(b.ty(left[0])) } else { dot(b, &xs, &ys) });
        }
    }
    product
}

/// A square matrix without one column and one row.
fn minor(matrix: &[Value], size: usize, column: usize, row: usize) -> Matrix {
    (0..matrix.len()).filter(|at| at / size != column && at % size != row).map(|at| matrix[at]).collect()
}

/// Expands along the first column. The builder shares the smaller determinants that repeat.
pub(crate) fn determinant(b: &mut Builder, matrix: &[Value], size: usize) -> Value {
    if size == 1 {
        return matrix[0];
    }
    let terms = (0..size).map(|row| {
        let rest = determinant(b, &minor(matrix, size, 0, row), size - 1);
        b.fmul(matrix[row], rest)
    });
    let terms: Values = terms.collect();
    (1..size).fold(terms[0], |sum, row| b.binary([BinaryOp::FAdd, BinaryOp::FSub][row % 2], sum, terms[row]))
}

pub(crate) fn inverse(b: &mut Builder, matrix: &[Value], size: usize) -> Matrix {
    let whole = determinant(b, matrix, size);
    let factors = [1.0, -1.0].map(|sign| {
        let sign = b.float(b.ty(whole), sign);
        b.fdiv(sign, whole)
    });
    let entry = |at: usize| {
        let column = at / size;
        let row = at % size;
        let rest = determinant(b, &minor(matrix, size, row, column), size - 1);
        b.fmul(rest, factors[(column + row) % 2])
    };
    (0..matrix.len()).map(entry).collect()
}
