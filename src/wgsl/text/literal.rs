//! The types and values of numeric literals.

use crate::wgsl::types::Scalar;

const MALFORMED: &str = "is not a number of WGSL";
const TOO_LARGE: &str = "is too large for its type";

/// Gives the type and the bits as a constant holds them, or what is wrong with the literal.
pub(in crate::wgsl) fn number(text: &str) -> Result<(Scalar, u64), &'static str> {
    let hexadecimal = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"));
    let (digits, radix) = hexadecimal.map_or((text, 10), |digits| (digits, 16));
    let whole = digits.bytes().take_while(|&byte| char::from(byte).is_digit(radix)).count();
    let has_leading_zero = radix == 10 && whole > 1 && digits.starts_with('0');
    let scalar = match &digits[whole..] {
        "" => Scalar::AbstractInt,
        "u" => Scalar::U32,
        "i" => Scalar::I32,
        "lu" => Scalar::U64,
        "li" => Scalar::I64,
        "f" | "h" | "lf" if has_leading_zero || radix == 16 => return Err(MALFORMED),
        _ if radix == 16 => return hexadecimal_float(digits),
        _ => return decimal_float(text),
    };
    if whole == 0 || has_leading_zero {
        return Err(MALFORMED);
    }
    let value = u64::from_str_radix(&digits[..whole], radix).map_err(|_| TOO_LARGE)?;
    if scalar.holds(value.into()) { Ok((scalar, value)) } else { Err(TOO_LARGE) }
}

fn without_suffix(text: &str) -> (&str, Scalar) {
    let suffixes = [("lf", Scalar::F64), ("f", Scalar::F32), ("h", Scalar::F16)];
    let found = suffixes.into_iter().find_map(|(suffix, scalar)| Some((text.strip_suffix(suffix)?, scalar)));
    found.unwrap_or((text, Scalar::AbstractFloat))
}

fn finite(scalar: Scalar, value: f64) -> Result<(Scalar, u64), &'static str> {
    let rounded = scalar.round(value);
    if rounded.is_finite() { Ok((scalar, rounded.to_bits())) } else { Err(TOO_LARGE) }
}

fn decimal_float(text: &str) -> Result<(Scalar, u64), &'static str> {
    let (digits, scalar) = without_suffix(text);
    // Going through `f64` would round twice.
    let value = if scalar == Scalar::F32 { digits.parse::<f32>().map(f64::from) } else { digits.parse() };
    finite(scalar, value.map_err(|_| MALFORMED)?)
}

/// What follows the `0x`. With a suffix, the value must be exact.
fn hexadecimal_float(text: &str) -> Result<(Scalar, u64), &'static str> {
    let (digits, exponent) = text.split_once(['p', 'P']).unwrap_or((text, "0"));
    let (exponent, scalar) = without_suffix(exponent);
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mut exponent = i64::from(exponent.parse::<i32>().map_err(|_| MALFORMED)?) - 4 * fraction.len() as i64;
    if whole.is_empty() && fraction.is_empty() {
        return Err(MALFORMED);
    }
    let mut significand = 0u64;
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = u64::from(digit.to_digit(16).ok_or(MALFORMED)?);
        if significand >> 60 == 0 {
            significand = significand << 4 | digit;
        } else {
            // Past 16 digits, it only matters to the rounding whether any is not zero.
            significand |= u64::from(digit != 0);
            exponent += 4;
        }
    }
    let exponent = exponent.clamp(-4096, 4096) as i32;
    let (_, bits) = finite(scalar, libm::scalbn(significand as f64, exponent))?;
    let is_exact = libm::scalbn(f64::from_bits(bits), -exponent) as u128 == u128::from(significand);
    if is_exact || scalar.is_abstract() { Ok((scalar, bits)) } else { Err("has more bits than its type holds") }
}
