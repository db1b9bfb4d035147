//! Integer and float literals.

use half::{bf16, f16};

use super::Parser;
use crate::diagnostic::Result;
use crate::llvm::{ConstKind, FloatKind, TypeId};

impl Parser<'_> {
    /// Like LLVM, this wraps a number that is too large for its type.
    #[inline]
    pub(super) fn integer(&mut self, bits: u32) -> Result<ConstKind> {
        let is_negative = self.scan.peek() == b'-';
        if bits <= 64
            && let Some(magnitude) = self.scan.eat_number::<u64>(is_negative.into())
        {
            let number = if is_negative { magnitude.wrapping_neg() } else { magnitude };
            return Ok(ConstKind::Int(number & u64::MAX >> (64 - bits)));
        }
        self.long_integer(bits)
    }

    fn long_integer(&mut self, bits: u32) -> Result<ConstKind> {
        let start = self.scan.here();
        let text = self.scan.literal();
        let (digits, radix) = match text.as_bytes() {
            [b'u' | b's', b'0', b'x', digits @ ..] => (digits, 16),
            [b'-', digits @ ..] | digits => (digits, 10),
        };
        if digits.is_empty() || !digits.iter().all(|&digit| char::from(digit).is_digit(radix)) {
            return Err(self.scan.expected_at(start, "an integer"));
        }
        let len = bits.div_ceil(64) as usize;
        self.expand(len as u64 * digits.len().div_ceil(16) as u64)?;
        let mut words = vec![0; len];
        for &digit in digits {
            multiply_add(&mut words, radix, char::from(digit).to_digit(radix).unwrap_or(0));
        }
        if text.starts_with('-') {
            words.iter_mut().for_each(|word| *word = !*word);
            multiply_add(&mut words, 1, 1);
        } else if text.starts_with('s') {
            extend_highest_bit(&mut words);
        }
        words[len - 1] &= u64::MAX >> (bits.wrapping_neg() % 64);
        Ok(self.wide(&words, ConstKind::Int))
    }

    fn wide(&mut self, words: &[u64], narrow: fn(u64) -> ConstKind) -> ConstKind {
        match *words {
            [word] => narrow(word),
            _ if words.iter().all(|&word| word == 0) => narrow(0),
            _ => ConstKind::Wide(self.module.constants.words.intern(words)),
        }
    }

    pub(super) fn float(&mut self, ty: TypeId, kind: FloatKind) -> Result<ConstKind> {
        let start = self.scan.here();
        let text = self.scan.literal();
        let hexadecimal = |digits: &str| u128::from_str_radix(digits, 16).ok();
        let own_prefix = match kind {
            FloatKind::Half => "0xH",
            FloatKind::BFloat => "0xR",
            FloatKind::X86Fp80 => "0xK",
            FloatKind::Fp128 => "0xL",
            FloatKind::PpcFp128 => "0xM",
            FloatKind::Float | FloatKind::Double => "f0x",
        };
        let bits = if let Some(digits) = text.strip_prefix(own_prefix) {
            // The two widest spell their low word first.
            hexadecimal(digits).map(|bits| if kind.bits() == 128 { bits.rotate_left(64) } else { bits })
        } else if let Some(digits) = text.strip_prefix("f0x") {
            hexadecimal(digits)
        } else if kind.bits() > 64 {
            return Err(self.unsupported(start));
        } else if let Some(digits) = text.strip_prefix("0x").filter(|digits| !digits.contains('.')) {
            u64::from_str_radix(digits, 16).ok().and_then(|double| kind.narrow(double)).map(u128::from)
        } else {
            self.signed_float(text, kind)?.map(u128::from)
        };
        match bits.filter(|bits| bits.leading_zeros() >= 128 - kind.bits()) {
            Some(bits) => {
                Ok(self
                    .wide(&[bits as u64, (bits >> 64) as u64][..kind.bits().div_ceil(64) as usize], ConstKind::Float))
            }
            None => Err(self.out_of_range(start, format!("`{}`", self.module.type_name(ty)))),
        }
    }

    /// A decimal or hexadecimal fraction, an infinity or a NaN.
    fn signed_float(&mut self, text: &str, kind: FloatKind) -> Result<Option<u64>> {
        let magnitude = text.strip_prefix(['+', '-']).unwrap_or(text);
        let sign = u64::from(text.starts_with('-')) << (kind.bits() - 1);
        let infinity = kind.infinity();
        let quiet = 1 << (kind.fraction_bits() - 1);
        let bits = match magnitude {
            "inf" => Some(infinity),
            "qnan" => Some(infinity | quiet),
            "nan" | "snan" => {
                self.scan.expect(b'(')?;
                let payload = self.scan.word().strip_prefix("0x").and_then(|hex| u64::from_str_radix(hex, 16).ok());
                self.scan.expect(b')')?;
                let quiet_bit = if magnitude == "nan" { quiet } else { 0 };
                payload
                    .filter(|&payload| payload < quiet && payload | quiet_bit != 0)
                    .map(|low| infinity | quiet_bit | low)
            }
            _ if !magnitude.contains('.') || !magnitude.starts_with(|first: char| first.is_ascii_digit()) => None,
            _ => match magnitude.strip_prefix("0x") {
                Some(fraction) => hexadecimal_fraction(fraction).and_then(|number| kind.narrow(number.to_bits())),
                None => decimal(magnitude, kind),
            },
        };
        Ok(bits.map(|bits| bits | sign))
    }
}

fn multiply_add(words: &mut [u64], factor: u32, addend: u32) {
    let mut carry = u128::from(addend);
    for word in words {
        carry += u128::from(*word) * u128::from(factor);
        *word = carry as u64;
        carry >>= 64;
    }
}

/// LLVM takes the highest set bit of `s0x…` for its sign.
fn extend_highest_bit(words: &mut [u64]) {
    for word in words.iter_mut().rev() {
        if *word != 0 {
            *word |= u64::MAX << word.ilog2();
            return;
        }
        *word = u64::MAX;
    }
    words.fill(0);
}

fn decimal(text: &str, kind: FloatKind) -> Option<u64> {
    Some(match kind {
        FloatKind::Half => f16::from_f64_const(text.parse().ok()?).to_bits().into(),
        FloatKind::BFloat => bf16::from_f64_const(text.parse().ok()?).to_bits().into(),
        FloatKind::Float => text.parse::<f32>().ok()?.to_bits().into(),
        _ => text.parse::<f64>().ok()?.to_bits(),
    })
}

/// `1.8p-3`, if a double holds its digits.
fn hexadecimal_fraction(text: &str) -> Option<f64> {
    let (digits, exponent) = text.split_once(['p', 'P'])?;
    let (whole, fraction) = digits.split_once('.')?;
    let mantissa = u64::from_str_radix(&[whole, fraction].concat(), 16).ok().filter(|&digits| digits < 1 << 53)?;
    let exponent = exponent.parse::<i32>().ok()?.checked_sub(i32::try_from(fraction.len() * 4).ok()?)?;
    Some(libm::scalbn(mantissa as f64, exponent))
}
