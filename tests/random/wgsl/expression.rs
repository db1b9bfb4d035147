//! Expressions, and the places that they read.
//!
//! None is a constant expression, which WGSL would refuse for overflow or for an index out of range. A constant goes
//! through a function that returns its argument, which hides it from naga and from no optimiser.

use super::forms::Form;
use super::types::{Scalar, Type, U32};
use super::{Generator, Object, forms};
use crate::common::joined;

/// The types behind the letters of one form that are chosen freely.
struct Letters {
    result: Type,
    number: Scalar,
    integer: Scalar,
    len: usize,
}

impl Letters {
    fn ty(&self, letter: char) -> Option<Type> {
        let result = &self.result;
        let scalar = self.result.scalar();
        Some(match letter {
            'T' => result.clone(),
            'S' => Type::Scalar(scalar),
            'B' => result.with(Scalar::Bool),
            'I' => result.with(Scalar::I32),
            'U' | 'H' => result.with(Scalar::U32),
            'F' => result.with(Scalar::F32),
            'N' => result.with(self.number),
            'J' => result.with(self.integer),
            'C' => Type::Scalar(Scalar::Bool),
            'W' => U32,
            'V' => Type::Vector(self.len, scalar),
            'M' => Type::Matrix(self.len, result.members().len(), scalar),
            'L' => Type::Matrix(result.members().len(), self.len, scalar),
            _ => return None,
        })
    }
}

impl Generator {
    pub fn literal(&mut self, ty: &Type) -> String {
        ty.literal(&mut |scalar| scalar.number(&mut self.random))
    }

    pub fn integer(&mut self) -> Scalar {
        let integers: Vec<_> = self.scalars.iter().copied().filter(|scalar| scalar.is_integer()).collect();
        self.one_of(&integers)
    }

    pub fn expression(&mut self, ty: &Type, depth: u32) -> String {
        let made = self.part(|this| match this.random.u8(..10) {
            _ if depth == 0 => this.leaf(ty, 0),
            0..2 => this.leaf(ty, depth),
            2..4 if !ty.members().is_empty() => this.composite(ty, depth - 1),
            _ => this.operation(ty, depth - 1),
        });
        made.unwrap_or_else(|| hidden(ty, &mut |_| 1))
    }

    fn leaf(&mut self, ty: &Type, depth: u32) -> String {
        let place = if self.random.u8(..8) == 0 { None } else { self.place(ty, false, depth) };
        match (place, ty) {
            (Some(place), _) => place,
            (None, &Type::Scalar(scalar)) if self.random.bool() => {
                let word = self.place(&U32, false, 0).unwrap();
                match scalar {
                    Scalar::Bool => format!("(({word} & 1u) == 0u)"),
                    _ if scalar.is_float() => format!("({scalar}({word} % 33u) * 0.5 - 8.0)"),
                    _ => format!("{scalar}(i32({word}))"),
                }
            }
            (None, Type::Vector(..)) if self.random.bool() => self.composite(ty, 0),
            (None, _) => hidden(ty, &mut |scalar| scalar.number(&mut self.random)),
        }
    }

    fn composite(&mut self, ty: &Type, depth: u32) -> String {
        match (self.random.u8(..4), ty) {
            (0, &Type::Vector(_, scalar)) => format!("{ty}({})", self.expression(&Type::Scalar(scalar), depth)),
            (1, &Type::Vector(len, scalar)) => {
                let source = self.random.usize(2..5);
                let swizzle: String = (0..len).map(|_| char::from(b"xyzw"[self.random.usize(..source)])).collect();
                format!("{}.{swizzle}", self.expression(&Type::Vector(source, scalar), depth))
            }
            (0, &Type::Matrix(columns, rows, scalar)) => {
                format!("transpose({})", self.expression(&Type::Matrix(rows, columns, scalar), depth))
            }
            _ => format!("{ty}({})", joined(ty.members().iter().map(|member| self.expression(member, 0)))),
        }
    }

    fn operation(&mut self, ty: &Type, depth: u32) -> String {
        match self.random.choice(forms::of(ty)) {
            Some(Form { text, needs_taming: true }) => {
                let grown = self.spell(text, ty, depth);
                format!("({ty}({}({grown} * 2.0) % 17) * 0.5)", ty.with(Scalar::I32))
            }
            Some(Form { text, needs_taming: false }) => self.spell(text, ty, depth),
            None => self.leaf(ty, depth),
        }
    }

    /// Fills in a form for a result of type `ty`.
    pub fn spell(&mut self, form: &str, ty: &Type, depth: u32) -> String {
        let number = self.one_of(&self.scalars.clone());
        let letters = Letters { result: ty.clone(), number, integer: self.integer(), len: self.random.usize(2..5) };
        let mut text = String::new();
        let mut last = None::<(Type, String)>;
        let mut characters = form.chars().peekable();
        while let Some(sign) = characters.next() {
            let letter = characters.peek().copied().filter(|_| "$=#?@".contains(sign));
            let Some(part) = letter.and_then(|letter| letters.ty(letter)) else {
                text.push(sign);
                continue;
            };
            let is_count = characters.next() == Some('H');
            text += &match (sign, &last) {
                ('@', _) => part.to_string(),
                ('#', _) if is_count => part.literal(&mut |_| self.random.i128(0..ty.scalar().bits() as i128)),
                ('#', _) => self.literal(&part),
                ('?', _) => {
                    part.literal(&mut |scalar| Some(scalar.number(&mut self.random)).filter(|&n| n != 0).unwrap_or(3))
                }
                ('=', Some((earlier, again))) if *earlier == part => again.clone(),
                _ => {
                    let depth = self.random.u32(..=depth);
                    let expression = self.expression(&part, depth);
                    last = Some((part, expression.clone()));
                    expression
                }
            };
        }
        format!("({text})")
    }

    /// A part of some object, most often of a recent one. `depth` bounds the expressions in its indices.
    pub fn place(&mut self, ty: &Type, is_written: bool, depth: u32) -> Option<String> {
        let suits = |object: &&Object| object.ty.contains(ty) && (object.is_writable || !is_written);
        let objects: Vec<_> = self.objects.iter().filter(suits).collect();
        let skipped = if self.random.bool() { objects.len().saturating_sub(3) } else { 0 };
        let Object { mut text, ty: mut whole, is_clamped, .. } = (*self.random.choice(&objects[skipped..])?).clone();
        while whole != *ty {
            let members = whole.members();
            let positions: Vec<_> = (0..members.len()).filter(|&at| members[at].contains(ty)).collect();
            let position = self.one_of(&positions);
            let is_varying = depth > 0 && !matches!(whole, Type::Struct(..)) && self.random.u8(..5) < 2;
            let index =
                is_varying.then(|| self.part(|this| this.index(members.len(), is_clamped, depth - 1))).flatten();
            text += &index.map_or_else(|| whole.accessor(position), |index| format!("[{index}]"));
            whole = members[position].clone();
        }
        Some(text)
    }

    /// It may be out of range only where it is clamped.
    fn index(&mut self, len: usize, is_clamped: bool, depth: u32) -> String {
        let ty = Type::Scalar(self.one_of(&[Scalar::U32, Scalar::U32, Scalar::I32]));
        let value = match self.random.choice(&self.favourites).cloned() {
            Some(favourite) if self.random.u8(..4) > 0 => format!("{ty}({favourite})"),
            _ => self.expression(&ty, depth.min(1)),
        };
        match self.random.u8(if is_clamped { 0..8 } else { 0..3 }) {
            0 => format!("u32({value}) % {len}u"),
            1 if len > 1 => format!("({value} & 1) + {}", self.random.usize(..len - 1)),
            1 | 2 => format!("min(u32({value}), {}u)", len - 1),
            3 => format!("{value} & {}", self.one_of(&[1, 3, 6, 7])),
            4 => format!("{value} {}", self.one_of(&["+ 1", "- 1", "* 2", "* 2 + 1", "% 3"])),
            _ => value,
        }
    }
}

/// A constant that is no constant expression.
pub fn hidden(ty: &Type, number: &mut dyn FnMut(Scalar) -> i128) -> String {
    let members = ty.members();
    let Some((first, rest)) = members.split_first() else { return format!("same_{ty}({})", ty.literal(number)) };
    // naga looks into a vector for a divisor of zero.
    if let Type::Vector(..) = ty {
        return format!("{ty}({})", joined(members.iter().map(|member| hidden(member, number))));
    }
    let first = hidden(first, number);
    format!("{ty}({})", joined([first].into_iter().chain(rest.iter().map(|member| member.literal(number)))))
}
