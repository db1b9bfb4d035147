//! Arithmetic, comparisons, casts and selects, lane by lane.

use super::{Walk, one};
use crate::diagnostic::Result;
use crate::diagnostic::table::NoShaderForm;
use crate::front::llvm::operator;
use crate::front::llvm::shape::{Part, Role};
use crate::llvm::{self, Predicate, Type, TypeId, Value as Operand};
use crate::shader::expand::ieee;
use crate::shader::expand::odd_width::{self, Int};
use crate::shader::expand::words::{self, Bits};
use crate::shader::{BinaryOp, CastOp, IntPredicate, Kind, Ty, Value, Values};

const WIDE_CONVERSION: &str = "this conversion of an integer of more than 64 bits";

impl Walk<'_, '_> {
    /// How a lane is held, for an operation that is not done in words.
    pub(super) fn narrow_lane(&mut self, ty: TypeId, what: &'static str) -> Result<Part> {
        self.lane(ty)?.ok_or_else(|| NoShaderForm { what }.into())
    }

    /// The width of a lane of integers, and how many scalars hold it.
    fn width(&mut self, ty: TypeId) -> Result<(u32, usize)> {
        let lane = self.module.types.scalar(ty);
        let bits = if let Type::Int(bits) = self.module[lane] { bits } else { 32 };
        Ok((bits, self.shape(lane)?.len()))
    }

    pub(super) fn binary(&mut self, op: llvm::BinaryOp, ty: TypeId, left: Operand, right: Operand) -> Result<Values> {
        let op = operator::binary(op);
        if matches!(ty, TypeId::I32 | TypeId::FLOAT) && op != BinaryOp::FRem {
            let left = self.value(left)?;
            let right = self.value(right)?;
            return Ok(one(self.b.binary(op, left, right)));
        }
        let left = self.values(left)?;
        let right = self.values(right)?;
        self.binary_lanes(op, ty, &left, &right)
    }

    pub(super) fn binary_lanes(&mut self, op: BinaryOp, ty: TypeId, left: &[Value], right: &[Value]) -> Result<Values> {
        if op == BinaryOp::FRem {
            return Ok(left.iter().zip(right).map(|(&x, &y)| ieee::remainder(&mut self.b, x, y)).collect());
        }
        if let Some(Part { bits, .. }) = self.lane(ty)? {
            return Ok(left.iter().zip(right).map(|(&x, &y)| odd_width::binary(&mut self.b, op, x, y, bits)).collect());
        }
        let (bits, len) = self.width(ty)?;
        let mut result = Values::new();
        for (x, y) in left.chunks(len).zip(right.chunks(len)) {
            let lane = words::binary(&mut self.b, op, x, y, bits);
            result.extend(lane.ok_or(NoShaderForm { what: "a division of more than 64 bits" })?);
            self.check_size()?;
        }
        Ok(result)
    }

    pub(super) fn compare(&mut self, predicate: Predicate, left: Operand, right: Operand) -> Result<Values> {
        let ty = self.module.type_of(left);
        let left = self.values(left)?;
        let right = self.values(right)?;
        let pairs = left.iter().copied().zip(right.iter().copied());
        let predicate = match predicate {
            Predicate::Int(predicate) => operator::int_predicate(predicate),
            Predicate::Float(predicate) => {
                let predicate = operator::float_predicate(predicate);
                return Ok(pairs.map(|(x, y)| self.b.fcmp(predicate, x, y)).collect());
            }
        };
        Ok(match self.lane(ty)? {
            Some(Part { role: Role::Token, .. }) => {
                pairs.map(|(x, y)| self.compare_pointers(predicate, x, y)).collect()
            }
            Some(Part { bits, .. }) => {
                pairs.map(|(x, y)| odd_width::compare(&mut self.b, predicate, x, y, bits)).collect()
            }
            None => {
                let (bits, len) = self.width(ty)?;
                let lanes = left.chunks(len).zip(right.chunks(len));
                lanes.map(|(x, y)| words::compare(&mut self.b, predicate, x, y, bits)).collect()
            }
        })
    }

    fn compare_pointers(&mut self, predicate: IntPredicate, x: Value, y: Value) -> Value {
        let [x, y] = [x, y].map(|pointer| [self.b.pointer_offset(pointer), self.b.pointer_root(pointer)]);
        words::compare(&mut self.b, predicate, &x, &y, 64)
    }

    pub(super) fn select(&mut self, condition: Operand, then: Operand, otherwise: Operand) -> Result<Values> {
        let conditions = self.values(condition)?;
        let mut chosen = self.values(then)?;
        let otherwise = self.values(otherwise)?;
        let len = chosen.len() / conditions.len().max(1);
        for (at, (then, otherwise)) in chosen.iter_mut().zip(otherwise).enumerate() {
            *then = self.b.select(conditions[at / len], *then, otherwise);
        }
        Ok(chosen)
    }

    pub(super) fn freeze(&mut self, value: Operand) -> Result<Values> {
        let mut values = self.values(value)?;
        for value in &mut values {
            if self.b.function()[*value].kind == Kind::Undefined {
                *value = self.b.zero(self.b.ty(*value));
            }
        }
        Ok(values)
    }

    /// An integer that is promised to be zero or one, as a boolean.
    pub(super) fn is_non_zero(&mut self, value: Operand) -> Result<Value> {
        let lowest = self.value(value)?;
        Ok(self.b.icmp_with(IntPredicate::Ne, lowest, 0))
    }

    pub(super) fn cast(&mut self, op: llvm::CastOp, value: Operand, to: TypeId) -> Result<Values> {
        let from = self.module.type_of(value);
        let values = self.values(value)?;
        let Some(op) = operator::cast(op) else { return self.cast_pointers(op, values, from, to) };
        match (op, self.lane(from)?, self.lane(to)?) {
            (CastOp::Bitcast, Some(from), Some(to)) if from.bits == to.bits && from.ty.bits() == to.ty.bits() => {
                Ok(values.into_iter().map(|lane| self.b.bitcast(lane, to.ty)).collect())
            }
            (CastOp::Bitcast, ..) => self.regroup(&values, from, to, false),
            (_, Some(from), Some(to)) => {
                Ok(values.into_iter().map(|lane| self.cast_lane(op, lane, from, to)).collect())
            }
            (CastOp::Trunc | CastOp::ZExt | CastOp::SExt, ..) => {
                let types = &self.module.types;
                let mut result = Values::new();
                for lane in values.chunks(self.width(from)?.1) {
                    result.extend(self.regroup(lane, types.scalar(from), types.scalar(to), op == CastOp::SExt)?);
                }
                Ok(result)
            }
            _ => Err(NoShaderForm { what: WIDE_CONVERSION }.into()),
        }
    }

    /// A value of type `to` with the same low bits.
    pub(super) fn regroup(&mut self, values: &[Value], from: TypeId, to: TypeId, signed: bool) -> Result<Values> {
        let from = self.shape(from)?;
        let to = self.shape(to)?;
        let parts = &self.state.shapes.parts;
        let widths = parts[from].iter().map(|part| part.bits);
        let mut bits = Bits::new(&mut self.b, values.iter().copied().zip(widths), signed);
        Ok(parts[to].iter().map(|part| bits.take(&mut self.b, part.ty, part.bits)).collect())
    }

    fn cast_lane(&mut self, op: CastOp, value: Value, from: Part, to: Part) -> Value {
        let b = &mut self.b;
        let source = Int { bits: from.bits, signed: matches!(op, CastOp::SExt | CastOp::SiToFp) };
        let whole = match op {
            CastOp::ZExt => return b.resize(value, to.ty, false),
            CastOp::Trunc | CastOp::SExt => source.resize(b, value, to.ty),
            CastOp::UiToFp | CastOp::SiToFp => {
                let whole = source.extend(b, value);
                b.cast(op, whole, to.ty)
            }
            CastOp::FpToUi | CastOp::FpToSi if to.ty == Ty::I1 => {
                let word = b.cast(op, value, Ty::I32);
                b.resize(word, Ty::I1, false)
            }
            _ => b.cast(op, value, to.ty),
        };
        Int::unsigned(to.bits).wrap(b, whole)
    }

    fn cast_pointers(&mut self, op: llvm::CastOp, values: Values, from: TypeId, to: TypeId) -> Result<Values> {
        if op == llvm::CastOp::AddrSpaceCast {
            return Ok(values);
        }
        self.narrow_lane(from, WIDE_CONVERSION)?;
        let to = self.narrow_lane(to, WIDE_CONVERSION)?;
        let b = &mut self.b;
        let convert = |value| {
            if op == llvm::CastOp::IntToPtr {
                let address =
                    b.as_constant(value).ok_or(NoShaderForm { what: "`inttoptr` of a value that is not constant" })?;
                return Ok(b.int(Ty::I32, address));
            }
            // Differences within one variable or buffer are exact, and only null is zero.
            let ty = if to.ty == Ty::I64 { Ty::I64 } else { Ty::I32 };
            let [root, offset] = [b.pointer_root(value), b.pointer_offset(value)].map(|x| b.resize(x, ty, false));
            let start = b.binary_with(BinaryOp::Shl, root, if ty == Ty::I64 { 32 } else { 24 });
            let address = b.add(start, offset);
            let address = b.resize(address, to.ty, false);
            Ok(Int::unsigned(to.bits).wrap(b, address))
        };
        values.into_iter().map(convert).collect()
    }

    /// A signed index or a size of any width, as an `I32`.
    pub(super) fn indices(&mut self, operand: Operand, signed: bool) -> Result<Values> {
        let ty = self.module.type_of(operand);
        let values = self.values(operand)?;
        if ty == TypeId::I32 {
            return Ok(values);
        }
        let (bits, len) = self.width(ty)?;
        let int = Int { bits: if len > 1 { 32 } else { bits }, signed };
        Ok(values.into_iter().step_by(len).map(|lane| int.resize(&mut self.b, lane, Ty::I32)).collect())
    }

    /// An unsigned scalar of any width, as an `I32`.
    pub(super) fn index(&mut self, operand: Operand) -> Result<Value> {
        if let Some(bits) = self.module.constant_int(operand) {
            return Ok(self.b.i32(u32::try_from(bits).unwrap_or(u32::MAX)));
        }
        let lowest = self.value(operand)?;
        Ok(self.b.resize(lowest, Ty::I32, false))
    }
}
