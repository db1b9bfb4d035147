//! The built-in functions that compute, each by its definition in WGSL.

use super::operators::{binary, dot, unary, unify};
use super::value::{Number, Value};
use crate::wgsl::types::Scalar;

pub fn evaluate(name: &str, arguments: &[Value]) -> Value {
    let product = |a: &Value, b: &Value| binary("*", a, b);
    match (name, arguments) {
        ("vec2" | "vec4", _) => Value::Composite(arguments.to_vec()),
        ("mat2x2", _) => arguments.chunks(2).map(|column| Value::Composite(column.to_vec())).collect(),
        ("any", [vector]) => Number::boolean(vector.members().iter().any(Value::is_true)).into(),
        ("all", [vector]) => Number::boolean(vector.members().iter().all(Value::is_true)).into(),
        ("dot", [a, b]) => dot(a, b),
        ("length", [vector]) => evaluate("sqrt", &[dot(vector, vector)]),
        ("cross", [a, b]) => {
            let component = |axis: usize| minor(a, b, (axis + 1) % 3, (axis + 2) % 3);
            (0..3).map(component).collect()
        }
        ("determinant", [matrix]) => minor(&matrix.members()[0], &matrix.members()[1], 0, 1),
        ("transpose", [matrix]) => {
            let row = |row: usize| matrix.members().iter().map(|column| column.members()[row].clone()).collect();
            (0..matrix.members()[0].members().len()).map(row).collect()
        }
        ("faceForward", [normal, a, b]) if dot(a, b).number().float() < 0.0 => normal.clone(),
        ("faceForward", [normal, _, _]) => unary("-", normal),
        ("reflect", [incident, normal]) => {
            let twice = product(&dot(normal, incident), &Number::Float(None, 2.0).into());
            binary("-", incident, &product(&twice, normal))
        }
        ("modf", [x]) => {
            let whole = evaluate("trunc", arguments);
            Value::Composite(vec![binary("-", x, &whole), whole])
        }
        ("frexp", [x]) => {
            let x = x.number();
            let exponent = (x.float().to_bits() >> 52 & 0x7ff) as i32 - 1022;
            let fraction = x.with_float(x.float() / 2f64.powi(exponent));
            Value::Composite(vec![fraction.into(), Number::Int(Some(Scalar::I32), exponent.into()).into()])
        }
        ("dot4U8Packed", [a, b]) => dot(&unpack_bytes(a, Scalar::U32), &unpack_bytes(b, Scalar::U32)),
        ("dot4I8Packed", [a, b]) => dot(&unpack_bytes(a, Scalar::I32), &unpack_bytes(b, Scalar::I32)),
        ("unpack4xU8", [word]) => unpack_bytes(word, Scalar::U32),
        ("unpack4xI8", [word]) => unpack_bytes(word, Scalar::I32),
        ("unpack2x16float", [word]) => {
            let half =
                |shift| Number::from_bits(Scalar::F16, word.number().bits() >> shift).convert(Scalar::F32).into();
            [0, 16].into_iter().map(half).collect()
        }
        (_, [vector]) if name.starts_with("pack") => pack(name, &vector.numbers()),
        _ => Value::componentwise(&arguments.iter().collect::<Vec<_>>(), &|numbers| {
            unify(numbers);
            match numbers[0] {
                _ if name == "select" => numbers[numbers[2].int() as usize],
                first @ Number::Int(..) => first.with_int(integer(name, numbers)),
                first @ Number::Float(..) => first.with_float(float(name, numbers)),
            }
        }),
    }
}

/// `a[i] * b[j] - a[j] * b[i]`.
fn minor(a: &Value, b: &Value, i: usize, j: usize) -> Value {
    let product = |i: usize, j: usize| binary("*", &a.members()[i], &b.members()[j]);
    binary("-", &product(i, j), &product(j, i))
}

fn unpack_bytes(word: &Value, to: Scalar) -> Value {
    let bytes = (word.number().int() as u32).to_le_bytes();
    let widen = |byte: u8| Number::Int(Some(to), if to.is_signed() { (byte as i8).into() } else { byte.into() }).into();
    bytes.into_iter().map(widen).collect()
}

/// Puts the first component into the lowest bits of a word.
fn pack(name: &str, components: &[Number]) -> Value {
    let field = |x: Number| match name {
        "pack4xU8" => x.int(),
        "pack4xU8Clamp" => x.int().min(255),
        "pack4xI8Clamp" => x.int().clamp(-128, 127),
        "pack4x8unorm" => (0.5 + 255.0 * x.float().clamp(0.0, 1.0)).floor() as i128,
        "pack2x16snorm" => (0.5 + 32767.0 * x.float().clamp(-1.0, 1.0)).floor() as i128,
        "pack2x16float" => x.convert(Scalar::F16).bits().into(),
        _ => panic!("unknown function `{name}`"),
    };
    let width = 32 / components.len();
    let word = components.iter().rev().fold(0, |word, &x| word << width | field(x) & ((1 << width) - 1));
    Number::Int(Some(Scalar::U32), word).into()
}

fn integer(name: &str, numbers: &[Number]) -> i128 {
    let x = |index: usize| numbers[index].int();
    // The functions of bits are only for words.
    let word = x(0) as u32;
    match name {
        "abs" => x(0).abs(),
        "sign" => x(0).signum(),
        "min" => x(0).min(x(1)),
        "max" => x(0).max(x(1)),
        "clamp" => x(0).max(x(1)).min(x(2)),
        "countOneBits" => word.count_ones().into(),
        "countLeadingZeros" => word.leading_zeros().into(),
        "countTrailingZeros" => word.trailing_zeros().into(),
        "reverseBits" => word.reverse_bits().into(),
        "firstLeadingBit" => 31 - i128::from(if x(0) < 0 { word.leading_ones() } else { word.leading_zeros() }),
        "firstTrailingBit" if word == 0 => -1,
        "firstTrailingBit" => word.trailing_zeros().into(),
        "extractBits" => {
            let offset = x(1).min(32);
            let count = x(2).min(32 - offset);
            let field = x(0) >> offset & ((1 << count) - 1);
            let is_negative = numbers[0].ty() == Some(Scalar::I32) && count > 0 && field >> (count - 1) == 1;
            if is_negative { field - (1 << count) } else { field }
        }
        "insertBits" => {
            let offset = x(2).min(32);
            let mask = ((1 << x(3).min(32 - offset)) - 1) << offset;
            x(0) & !mask | x(1) << offset & mask
        }
        _ => panic!("unknown function `{name}`"),
    }
}

fn float(name: &str, numbers: &[Number]) -> f64 {
    let x = |index: usize| numbers[index].float();
    match name {
        "abs" => x(0).abs(),
        "sign" if x(0) == 0.0 => 0.0,
        "sign" => x(0).signum(),
        "min" => x(0).min(x(1)),
        "max" => x(0).max(x(1)),
        "clamp" => x(0).max(x(1)).min(x(2)),
        "saturate" => x(0).clamp(0.0, 1.0),
        "floor" => x(0).floor(),
        "ceil" => x(0).ceil(),
        "round" => x(0).round_ties_even(),
        "trunc" => x(0).trunc(),
        "fract" => x(0) - x(0).floor(),
        "step" => f64::from(x(0) <= x(1)),
        "fma" => x(0) * x(1) + x(2),
        "mix" => x(0) * (1.0 - x(2)) + x(1) * x(2),
        "ldexp" => x(0) * 2f64.powi(x(1) as i32),
        "smoothstep" => {
            let t = ((x(2) - x(0)) / (x(1) - x(0))).clamp(0.0, 1.0);
            t * t * (3.0 - 2.0 * t)
        }
        "quantizeToF16" => numbers[0].convert(Scalar::F16).float(),
        "degrees" => x(0).to_degrees(),
        "sin" => x(0).sin(),
        "cos" => x(0).cos(),
        "atan" => x(0).atan(),
        "tanh" => x(0).tanh(),
        "exp" => x(0).exp(),
        "exp2" => x(0).exp2(),
        "log" => x(0).ln(),
        "log2" => x(0).log2(),
        "pow" => x(0).powf(x(1)),
        "sqrt" => x(0).sqrt(),
        "inverseSqrt" => 1.0 / x(0).sqrt(),
        _ => panic!("unknown function `{name}`"),
    }
}
