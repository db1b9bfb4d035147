//! Operations on integers and their bits.

use super::Call;
use crate::interpreter::Result;
use crate::interpreter::arithmetic::combine;
use crate::interpreter::value::{Scalar, ScalarType, Value};

pub fn evaluate(call: &Call, operands: &[Scalar]) -> Result<Option<Value>> {
    let members = match (call.name, operands) {
        ("UAddc", &[a, b]) => vec![combine("add", a, b)?, Scalar::boolean(a.bits + b.bits > a.ty.mask())],
        ("USubb", &[a, b]) => vec![combine("sub", a, b)?, Scalar::boolean(a.bits < b.bits)],
        ("Unpack4x8", &[_, packed]) => {
            let is_signed = call.choice(0, &[false, true])?;
            let ty = call.result_type()?;
            bytes(packed, is_signed).map(|byte| Scalar::new(ty, byte as u64)).to_vec()
        }
        _ => return Ok(one_result(call, operands)?.map(|result| result.computed_from(operands).into())),
    };
    Ok(Some(Value::aggregate(members.into_iter().map(|member| member.computed_from(operands)))))
}

fn one_result(call: &Call, operands: &[Scalar]) -> Result<Option<Scalar>> {
    Ok(Some(match (call.name, operands) {
        ("IMin", &[a, b]) => combine("min", a, b)?,
        ("IMax", &[a, b]) => combine("max", a, b)?,
        ("UMin", &[a, b]) => combine("umin", a, b)?,
        ("UMax", &[a, b]) => combine("umax", a, b)?,
        ("IMad" | "UMad", &[a, b, c]) => combine("add", combine("mul", a, b)?, c)?,
        ("Bfrev", &[x]) => Scalar::new(x.ty, x.bits.reverse_bits() >> (64 - x.ty.width())),
        ("Countbits", &[x]) => Scalar::word(x.bits.count_ones()),
        ("FirstbitLo", &[x]) => Scalar::word(if x.bits == 0 { u32::MAX } else { x.bits.trailing_zeros() }),
        ("FirstbitHi", &[x]) => first_bit_from_top(x),
        ("FirstbitSHi", &[x]) => first_bit_from_top(if x.signed() < 0 { Scalar::new(x.ty, !x.bits) } else { x }),
        ("Ubfe", &[width, offset, x]) => Scalar::new(x.ty, (x.bits & field(width, offset)) >> (offset.bits & 31)),
        ("Ibfe", &[width, offset, x]) => match field(width, offset).count_ones() {
            0 => Scalar::word(0),
            bits => {
                let extracted = Scalar::new(ScalarType::Int(bits), x.bits >> (offset.bits & 31));
                Scalar::new(x.ty, extracted.signed() as u64)
            }
        },
        ("Bfi", &[width, offset, inserted, base]) => {
            let field = field(width, offset);
            Scalar::new(base.ty, inserted.bits << (offset.bits & 31) & field | base.bits & !field)
        }
        ("Msad", &[reference, source, sum]) => {
            let pairs = bytes(reference, false).into_iter().zip(bytes(source, false));
            let differences: u64 = pairs.filter(|&(wanted, _)| wanted != 0).map(|(a, b)| a.abs_diff(b)).sum();
            Scalar::new(sum.ty, sum.bits + differences)
        }
        ("Dot4AddI8Packed" | "Dot4AddU8Packed", &[sum, a, b]) => {
            let is_signed = call.name == "Dot4AddI8Packed";
            let dot: i64 = bytes(a, is_signed).into_iter().zip(bytes(b, is_signed)).map(|(a, b)| a * b).sum();
            Scalar::new(sum.ty, sum.bits.wrapping_add_signed(dot))
        }
        ("Pack4x8", &[_, x, y, z, w]) => {
            // The modes are to truncate, to clamp to an unsigned byte, and to clamp to a signed one.
            let [least, most] = call.choice(0, &[[i64::MIN, i64::MAX], [0, 255], [-128, 127]])?;
            Scalar::word(u32::from_le_bytes([x, y, z, w].map(|part| part.signed().clamp(least, most) as u8)))
        }
        _ => return Ok(None),
    }))
}

/// Counts from the most significant bit, unlike HLSL's `firstbithigh`. It is -1 if no bit is set.
fn first_bit_from_top(x: Scalar) -> Scalar {
    Scalar::word(if x.bits == 0 { u32::MAX } else { x.bits.leading_zeros() - (64 - x.ty.width()) })
}

/// The mask of a bit field, cut off at the top of the word. Only five bits of the width and the offset count.
fn field(width: Scalar, offset: Scalar) -> u64 {
    (((1 << (width.bits & 31)) - 1) << (offset.bits & 31)) & ScalarType::I32.mask()
}

/// The bytes of a word, lowest first.
fn bytes(word: Scalar, is_signed: bool) -> [i64; 4] {
    (word.bits as u32).to_le_bytes().map(|byte| if is_signed { (byte as i8).into() } else { byte.into() })
}
