//! HLSL's scalars in the IR, and conversions between types.

use super::Walk;
use crate::diagnostic::Result;
use crate::dxil::ComponentType;
use crate::hlsl::tree::{
    BitField, Class, Constant, ExprId, ExprKind, Norm, Numeric, ObjectKind, Scalar, TypeId, Types,
};
use crate::shader::{BinaryOp, CastOp, FloatPredicate, IntPredicate};
use crate::shader::{Builder, Ty, Value, Values};

/// A literal that is no constant, as in `c ? 1 : 2`, has 32 bits.
#[inline]
pub(super) fn ty_of(scalar: Scalar) -> Ty {
    match (scalar.is_float(), scalar.concrete().bits()) {
        (_, 1) => Ty::I1,
        (false, 16) => Ty::I16,
        (false, 32) => Ty::I32,
        (false, _) => Ty::I64,
        (true, 16) => Ty::F16,
        (true, 32) => Ty::F32,
        (true, _) => Ty::F64,
    }
}

/// Any object but a hit object is a token, or the number of a ray query.
pub(super) fn object_ty(types: &Types, leaf: TypeId) -> Ty {
    if types.object(leaf).is_some_and(|object| object.kind == ObjectKind::HitObject) { Ty::HitObject } else { Ty::I32 }
}

/// What a signature or a typed resource calls it.
pub(super) fn component_type(scalar: Scalar, norm: Option<Norm>) -> ComponentType {
    use ComponentType::*;
    let by_sign = |signed, unsigned| if scalar.is_signed() { signed } else { unsigned };
    let by_norm =
        |plain, signed, unsigned| norm.map_or(plain, |norm| if norm == Norm::Signed { signed } else { unsigned });
    match ty_of(scalar) {
        Ty::I1 => I1,
        Ty::I16 => by_sign(I16, U16),
        Ty::I64 => by_sign(I64, U64),
        Ty::F16 => by_norm(F16, SNormF16, UNormF16),
        Ty::F32 => by_norm(F32, SNormF32, UNormF32),
        Ty::F64 => F64,
        _ => by_sign(I32, U32),
    }
}

pub(super) fn constant(b: &mut Builder, value: Constant, scalar: Scalar) -> Value {
    if scalar.is_float() { b.float(ty_of(scalar), value.float()) } else { b.int(ty_of(scalar), value.int() as u64) }
}

pub(super) fn convert_scalar(b: &mut Builder, value: Value, from: Scalar, to: Scalar) -> Value {
    let source = ty_of(from);
    let target = ty_of(to);
    let op = match (from.class(), to.class()) {
        _ if source == target => return value,
        (Class::Float, Class::Bool) => return b.fcmp_with(FloatPredicate::Une, value, 0.0),
        (_, Class::Bool) => return b.icmp_with(IntPredicate::Ne, value, 0),
        (Class::Float, Class::Float) if source.bits() < target.bits() => CastOp::FpExt,
        (Class::Float, Class::Float) => CastOp::FpTrunc,
        (Class::Float, Class::Signed) => CastOp::FpToSi,
        (Class::Float, Class::Unsigned) => CastOp::FpToUi,
        (Class::Signed, Class::Float) => CastOp::SiToFp,
        (_, Class::Float) => CastOp::UiToFp,
        _ => return b.resize(value, target, from.is_signed()),
    };
    b.cast(op, value, target)
}

/// A leaf on its way into another type. An object has no scalar, and stays as it is.
#[derive(Clone, Copy)]
struct Leaf {
    value: Value,
    scalar: Option<Scalar>,
}

impl Leaf {
    fn to(self, b: &mut Builder, scalar: Option<Scalar>) -> Value {
        self.scalar.zip(scalar).map_or(self.value, |(from, to)| convert_scalar(b, self.value, from, to))
    }
}

impl Walk<'_, '_> {
    #[inline]
    pub(super) fn scalar_of(&self, ty: TypeId) -> Option<Scalar> {
        self.types.arithmetic(ty).map(|numeric| numeric.scalar)
    }

    /// The IR's type for a leaf.
    pub(super) fn leaf_type(&self, leaf: TypeId) -> Ty {
        self.scalar_of(leaf).map_or_else(|| object_ty(self.types, leaf), ty_of)
    }

    /// A value of this type that may be anything.
    pub(super) fn undefined(&mut self, ty: TypeId) -> Result<Values> {
        let mut values = Values::with_capacity(self.leaves(ty)?);
        let types = self.types;
        types.for_each_leaf(ty, &mut |leaf, _| values.push(self.b.undefined(self.leaf_type(leaf))));
        Ok(values)
    }

    /// `ExprKind::Convert`.
    pub(super) fn conversion(&mut self, operand: ExprId, to: TypeId) -> Result<Values> {
        let (values, from) = self.with_all_digits(operand)?;
        self.convert(&values, from, to)
    }

    /// An operand and its type. A literal that fills several types at once, as in `(S)0.1`, keeps its 64 bits.
    fn with_all_digits(&mut self, operand: ExprId) -> Result<(Values, TypeId)> {
        let expr = self.tree[operand];
        match (expr.kind, self.scalar_of(expr.ty)) {
            (ExprKind::Constant(value), Some(literal)) if literal.is_literal() => {
                let wide = if literal.is_float() { Scalar::Double } else { Scalar::Int64 };
                Ok((Values::from_slice(&[constant(&mut self.b, value, wide)]), TypeId::scalar(wide)))
            }
            _ => Ok((self.value(operand)?, expr.ty)),
        }
    }

    pub(super) fn convert(&mut self, values: &[Value], from: TypeId, to: TypeId) -> Result<Values> {
        if from == to {
            return Ok(Values::from_slice(values));
        }
        if let (Some(from), Some(to)) = (self.types.arithmetic(from), self.types.arithmetic(to)) {
            return Ok(self.convert_numbers(values, from, to));
        }
        let mut converted = Values::with_capacity(self.leaves(to)?);
        let leaves = self.typed_leaves(values, from, false);
        // A lone scalar goes round and fills all.
        let mut sources = leaves.iter().cycle();
        let types = self.types;
        types.for_each_leaf(to, &mut |leaf, _| {
            let scalar = self.scalar_of(leaf);
            converted.extend(sources.next().map(|source| source.to(&mut self.b, scalar)));
        });
        Ok(converted)
    }

    #[inline]
    fn convert_numbers(&mut self, values: &[Value], from: Numeric, to: Numeric) -> Values {
        if let [only] = *values {
            return Values::from_elem(convert_scalar(&mut self.b, only, from.scalar, to.scalar), to.shape.len());
        }
        let keeps_corner = from.shape.is_matrix() && to.shape.is_matrix();
        let columns = to.shape.columns();
        let source =
            |index: usize| if keeps_corner { index / columns * from.shape.columns() + index % columns } else { index };
        (0..to.shape.len())
            .map(|index| convert_scalar(&mut self.b, values[source(index)], from.scalar, to.scalar))
            .collect()
    }

    /// With `splits_words`, each bit-field counts as a leaf.
    fn typed_leaves(&mut self, values: &[Value], ty: TypeId, splits_words: bool) -> Vec<Leaf> {
        let mut leaves = Vec::with_capacity(values.len());
        let mut values = values.iter();
        let types = self.types;
        types.for_each_leaf(ty, &mut |leaf, bit_fields| {
            let Some(&value) = values.next() else { return };
            if bit_fields.is_empty() || !splits_words {
                return leaves.push(Leaf { value, scalar: self.scalar_of(leaf) });
            }
            for &field in bit_fields {
                leaves.push(Leaf { value: self.read_bits(value, field), scalar: self.scalar_of(field.ty) });
            }
        });
        leaves
    }

    /// `ExprKind::Construct`.
    pub(super) fn construct(&mut self, items: &[ExprId], ty: TypeId) -> Result<Values> {
        let mut values = Values::with_capacity(self.leaves(ty)?);
        let at = self.b.origin;
        let mut leaves = Vec::new();
        let only_scalar = self.scalar_of(self.types.innermost(ty));
        for &item in items {
            let (given, from) = self.with_all_digits(item)?;
            self.b.origin = at;
            match (self.scalar_of(from), only_scalar) {
                (Some(from), Some(to)) => {
                    values.extend(given.iter().map(|&value| convert_scalar(&mut self.b, value, from, to)))
                }
                (_, Some(_)) => {
                    let parts = self.typed_leaves(&given, from, true);
                    values.extend(parts.into_iter().map(|leaf| leaf.to(&mut self.b, only_scalar)));
                }
                (_, None) => leaves.extend(self.typed_leaves(&given, from, true)),
            }
        }
        if only_scalar.is_none() {
            self.fill(&leaves, ty, &mut values);
        }
        values.truncate(self.leaves(ty)?);
        Ok(values)
    }

    /// Fills each leaf and bit-field of a `ty` with the next of the `sources`.
    fn fill(&mut self, sources: &[Leaf], ty: TypeId, values: &mut Values) {
        let mut sources = sources.iter();
        let types = self.types;
        types.for_each_leaf(ty, &mut |leaf, bit_fields| {
            if bit_fields.is_empty() {
                let scalar = self.scalar_of(leaf);
                return values.extend(sources.next().map(|source| source.to(&mut self.b, scalar)));
            }
            let mut word = self.b.zero(self.leaf_type(leaf));
            for (&field, source) in bit_fields.iter().zip(&mut sources) {
                let scalar = self.scalar_of(field.ty);
                let value = source.to(&mut self.b, scalar);
                word = self.write_bits(word, field, value);
            }
            values.push(word);
        });
    }

    pub(super) fn read_bits(&mut self, word: Value, field: BitField) -> Value {
        let scalar = self.scalar_of(field.ty).unwrap_or(Scalar::Uint);
        let b = &mut self.b;
        let spare = u64::from(b.ty(word).bits()) - u64::from(field.width);
        if scalar.is_signed() {
            let on_top = b.binary_with(BinaryOp::Shl, word, spare - u64::from(field.offset));
            return b.binary_with(BinaryOp::AShr, on_top, spare);
        }
        let lowered = b.binary_with(BinaryOp::LShr, word, field.offset.into());
        let bits = b.binary_with(BinaryOp::And, lowered, u64::MAX >> (64 - field.width));
        if scalar == Scalar::Bool { b.icmp_with(IntPredicate::Ne, bits, 0) } else { bits }
    }

    /// `word` with `value` in the place of a bit-field.
    pub(super) fn write_bits(&mut self, word: Value, field: BitField, value: Value) -> Value {
        let b = &mut self.b;
        let mask = u64::MAX >> (64 - field.width);
        let value = b.resize(value, b.ty(word), false);
        let bits = b.binary_with(BinaryOp::And, value, mask);
        let placed = b.binary_with(BinaryOp::Shl, bits, field.offset.into());
        let others = b.binary_with(BinaryOp::And, word, !(mask << field.offset));
        b.or(others, placed)
    }
}
