//! Blocks of constants. A constant may use one that comes later in its block, so those with operands wait for its end.

use std::ops::Range;

use smallvec::SmallVec;

use super::super::records::{block, constant, signed_value};
use super::fields::{cast_op, gep_flags};
use super::types::is_storable;
use super::{Fields, Reader, Typed, find};
use crate::diagnostic::Result;
use crate::diagnostic::table::{BadReference, Inflated, OperandType, RecordLength, UnreadableFeature};
use crate::llvm::*;

/// Constants share their operands, so each record can double a spelling. This bounds what walking one costs.
const HEAVIEST: u64 = 1 << 22;

/// Stands in the table of values for a constant that waits. Its index is the position in [`Waiting::records`].
fn waiting(position: usize) -> Value {
    Value::Metadata(MetadataId::new(position))
}

#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    depth: u64,
    /// How many other constants its spelling mentions.
    weight: u64,
}

#[derive(Default)]
struct Waiting {
    /// The code of each record, and its fields.
    records: Vec<(u32, Range<usize>)>,
    fields: Vec<u64>,
}

impl Reader<'_> {
    pub(super) fn constants(&mut self) -> Result<()> {
        let first = self.values.len();
        let mut ty = TypeId::I32;
        let mut later = Waiting::default();
        self.records(block::CONSTANTS, |this, code, mut fields| {
            if code == constant::SET_TYPE {
                ty = this.ty(fields.next()?)?;
                let has_constants = is_storable(this.module[ty]) || this.module[ty] == Type::Token;
                return if has_constants { Ok(()) } else { Err(this.misplaced(ty)) };
            }
            let value = this.leaf(ty, code, fields)?.map(Value::Const).unwrap_or_else(|| {
                later.records.push((code, later.fields.len()..later.fields.len() + fields.0.len()));
                later.fields.extend_from_slice(fields.0);
                waiting(later.records.len() - 1)
            });
            this.values.push(Typed { value, ty });
            Ok(())
        })?;
        if !later.records.is_empty() {
            for number in first..self.values.len() {
                Builder { reader: self, later: &later, depth: 0 }.operand(number as u64)?;
            }
        }
        Ok(())
    }

    /// The constant that a number names, which must have the type.
    pub(super) fn constant(&self, number: u64, ty: TypeId) -> Result<ConstId> {
        let found = find(&self.values, number, "constant")?;
        self.expect_type(found.ty, ty)?;
        if let Value::Const(id) = found.value { Ok(id) } else { Err(BadReference { what: "constant", number }.into()) }
    }

    #[inline]
    pub(super) fn expect_type(&self, found: TypeId, expected: TypeId) -> Result<()> {
        if found == expected { Ok(()) } else { Err(self.wrong_type(found, expected)) }
    }

    #[cold]
    fn wrong_type(&self, found: TypeId, expected: TypeId) -> crate::diagnostic::Diagnostic {
        OperandType { found: self.module.type_name(found), expected: self.module.type_name(expected) }.into()
    }

    /// A constant that names no other; `None` for the rest.
    fn leaf(&mut self, ty: TypeId, code: u32, mut fields: Fields) -> Result<Option<ConstId>> {
        let kind = match (code, self.module[ty]) {
            (constant::UNDEF, _) => ConstKind::Undef,
            (constant::POISON, _) if self.is_modern() => ConstKind::Poison,
            (constant::NULL, Type::Int(_) | Type::Float(_)) => return self.number(ty, &[0]).map(Some),
            (constant::NULL, _) => ConstKind::Zero,
            (constant::INTEGER | constant::WIDE_INTEGER | constant::FLOAT, Type::Vector { element, len })
                if self.is_modern() =>
            {
                self.spend(len.into())?;
                let lanes = self.leaf(element, code, fields)?.map(|lane| vec![lane; len as usize]);
                return Ok(lanes.map(|lanes| self.module.aggregate(ty, &lanes)));
            }
            (constant::INTEGER, Type::Int(_)) => {
                return self.number(ty, &[signed_value(fields.next()?) as u64]).map(Some);
            }
            (constant::WIDE_INTEGER, Type::Int(_)) => {
                let words: Vec<u64> = fields.0.iter().map(|&word| signed_value(word) as u64).collect();
                return self.number(ty, &words).map(Some);
            }
            (constant::FLOAT, Type::Float(FloatKind::X86Fp80)) => {
                let [high, low] = fields.take()?;
                return self.number(ty, &[high << 16 | low & 0xFFFF, high >> 48]).map(Some);
            }
            (constant::FLOAT, Type::Float(_)) => return self.number(ty, fields.0).map(Some),
            (constant::STRING | constant::DATA, _) => return self.data(ty, fields.0).map(Some),
            (constant::C_STRING, _) => return self.data(ty, &[fields.0, &[0]].concat()).map(Some),
            (constant::INTEGER | constant::WIDE_INTEGER | constant::FLOAT, _) => return Err(self.misplaced(ty)),
            _ => return Ok(None),
        };
        Ok(Some(self.module.constants.intern(ty, kind)))
    }

    /// An integer or a float from its words, lowest first.
    #[inline]
    fn number(&mut self, ty: TypeId, words: &[u64]) -> Result<ConstId> {
        let low = |bits: u32| words.first().map(|word| word & u64::MAX >> (64 - bits)).ok_or(RecordLength {});
        let kind = match self.module[ty] {
            Type::Int(bits @ ..=64) => ConstKind::Int(low(bits)?),
            Type::Float(kind) if kind.bits() <= 64 => ConstKind::Float(low(kind.bits())?),
            Type::Int(bits) => self.wide(bits, words)?.unwrap_or(ConstKind::Int(0)),
            Type::Float(kind) => self.wide(kind.bits(), words)?.unwrap_or(ConstKind::Float(0)),
            _ => return Err(self.misplaced(ty)),
        };
        Ok(self.module.constants.intern(ty, kind))
    }

    /// `None` for zero, which the model spells as it does a narrow one.
    fn wide(&mut self, bits: u32, words: &[u64]) -> Result<Option<ConstKind>> {
        let len = bits.div_ceil(64) as usize;
        self.spend(len as u64)?;
        let mut words = words.to_vec();
        words.resize(len, 0);
        words[len - 1] &= u64::MAX >> (len as u32 * 64 - bits);
        Ok(words.iter().any(|&word| word != 0).then(|| ConstKind::Wide(self.module.constants.words.intern(&words))))
    }

    /// An array or a vector of plain numbers.
    fn data(&mut self, ty: TypeId, numbers: &[u64]) -> Result<ConstId> {
        let element = self.module.types.member(ty, 0).filter(|_| self.module.types.body(ty).is_none());
        let element = element.ok_or_else(|| self.misplaced(ty))?;
        self.expect_members(ty, numbers.len())?;
        let elements = numbers.iter().map(|&bits| self.number(element, &[bits])).collect::<Result<Vec<_>>>()?;
        let id = self.module.aggregate(ty, &elements);
        self.measure(id).map(|()| id)
    }

    fn expect_members(&self, ty: TypeId, count: usize) -> Result<()> {
        let expected = match self.module[ty] {
            Type::Array { len, .. } => len,
            Type::Vector { len, .. } => len.into(),
            _ => self.module.types.fields(ty).ok_or_else(|| self.misplaced(ty))?.len() as u64,
        };
        if expected == count as u64 { Ok(()) } else { Err(RecordLength {}.into()) }
    }

    /// Notes a constant's size, from those of its operands.
    fn measure(&mut self, id: ConstId) -> Result<()> {
        let mut size = Size::default();
        self.module.for_each_constant_operand(self.module[id].kind, |operand| {
            let Size { depth, weight } = self.constant_sizes.get(operand.index()).copied().unwrap_or_default();
            size = Size { depth: size.depth.max(depth + 1), weight: size.weight + weight + 1 };
        });
        self.limits.check_nesting(size.depth)?;
        if size.weight > HEAVIEST {
            return Err(Inflated {}.into());
        }
        self.constant_sizes.resize(self.constant_sizes.len().max(id.index() + 1), Size::default());
        self.constant_sizes[id.index()] = size;
        Ok(())
    }
}

/// Makes the constants that wait, operands first. A cycle nests past any limit.
struct Builder<'r, 'a> {
    reader: &'r mut Reader<'a>,
    later: &'r Waiting,
    depth: u64,
}

impl Builder<'_, '_> {
    fn operand(&mut self, number: u64) -> Result<ConstId> {
        let Typed { value, ty } = find(&self.reader.values, number, "constant")?;
        let Value::Metadata(position) = value else { return self.reader.constant(number, ty) };
        let (code, fields) = self.later.records[position.index()].clone();
        self.depth += 1;
        self.reader.limits.check_nesting(self.depth)?;
        let id = self.build(ty, code, Fields(&self.later.fields[fields]))?;
        self.depth -= 1;
        self.reader.measure(id)?;
        self.reader.values[number as usize].value = id.into();
        Ok(id)
    }

    fn operand_of(&mut self, ty: TypeId, fields: &mut Fields) -> Result<ConstId> {
        let id = self.operand(fields.next()?)?;
        self.reader.expect_type(self.reader.module[id].ty, ty).map(|()| id)
    }

    /// An operand that follows its type.
    fn typed(&mut self, fields: &mut Fields) -> Result<ConstId> {
        self.operand_of(self.reader.ty(fields.next()?)?, fields)
    }

    fn build(&mut self, ty: TypeId, code: u32, mut fields: Fields) -> Result<ConstId> {
        let fields = &mut fields;
        let kind = match code {
            constant::AGGREGATE => return self.aggregate(ty, fields),
            constant::CAST => ConstKind::Cast { op: cast_op(fields.next()?)?, value: self.typed(fields)? },
            constant::BINARY => {
                let op = fields.next()?;
                let left = self.operand_of(ty, fields)?;
                let right = self.operand_of(ty, fields)?;
                let (op, flags) = self.reader.binary_op(ty, op, fields.optional())?;
                ConstKind::Binary { op, left, right, flags }
            }
            constant::PLAIN_GEP | constant::INBOUNDS_GEP => self.gep(ty, code, fields)?,
            constant::INDEXED_RANGE_GEP | constant::RANGE_GEP | constant::GEP if self.reader.is_modern() => {
                self.gep(ty, code, fields)?
            }
            constant::COMPARE => {
                let left = self.typed(fields)?;
                let compared = self.reader.module[left].ty;
                let right = self.operand_of(compared, fields)?;
                ConstKind::Compare { predicate: self.reader.predicate(compared, fields.next()?)?, left, right }
            }
            constant::SELECT => ConstKind::Select {
                condition: self.operand(fields.next()?)?,
                then: self.operand_of(ty, fields)?,
                otherwise: self.operand_of(ty, fields)?,
            },
            constant::EXTRACT_ELEMENT => {
                ConstKind::ExtractElement { vector: self.typed(fields)?, index: self.typed(fields)? }
            }
            constant::INSERT_ELEMENT => ConstKind::InsertElement {
                vector: self.operand_of(ty, fields)?,
                element: self.operand_of(self.reader.module.types.scalar(ty), fields)?,
                index: self.typed(fields)?,
            },
            constant::SHUFFLE | constant::RESIZING_SHUFFLE => {
                let shuffled = if code == constant::SHUFFLE { ty } else { self.reader.ty(fields.next()?)? };
                let left = self.operand_of(shuffled, fields)?;
                let right = self.operand_of(shuffled, fields)?;
                ConstKind::ShuffleVector { left, right, mask: self.operand(fields.next()?)? }
            }
            _ => return Err(UnreadableFeature { what: format!("a constant with the code {code}") }.into()),
        };
        Ok(self.reader.module.constants.intern(ty, kind))
    }

    fn aggregate(&mut self, ty: TypeId, fields: &mut Fields) -> Result<ConstId> {
        self.reader.expect_members(ty, fields.0.len())?;
        let mut elements = Vec::with_capacity(fields.0.len());
        while let Some(member) =
            self.reader.module.types.member(ty, elements.len() as u64).filter(|_| !fields.is_empty())
        {
            elements.push(self.operand_of(member, fields)?);
        }
        Ok(self.reader.module.aggregate(ty, &elements))
    }

    fn gep(&mut self, ty: TypeId, code: u32, fields: &mut Fields) -> Result<ConstKind> {
        let has_flags = !matches!(code, constant::PLAIN_GEP | constant::INBOUNDS_GEP);
        let source = if has_flags || fields.0.len() % 2 == 1 { Some(self.reader.ty(fields.next()?)?) } else { None };
        let bits = if has_flags { fields.next()? } else { (code == constant::INBOUNDS_GEP).into() };
        let flags = gep_flags(if code == constant::INDEXED_RANGE_GEP { bits & 1 } else { bits });
        if code == constant::RANGE_GEP {
            let bits = fields.next()?;
            fields.skip_range(bits)?;
        }
        let mut operands = SmallVec::<[ConstId; 4]>::from_slice(&[self.typed(fields)?]);
        while !fields.is_empty() {
            operands.push(self.typed(fields)?);
        }
        let reader = &mut *self.reader;
        let typed: SmallVec<[Typed; 4]> =
            operands.iter().map(|&id| Typed { value: id.into(), ty: reader.module[id].ty }).collect();
        let source = source.map_or_else(|| reader.pointee(typed[0].ty).map(|(pointee, _)| pointee), Ok)?;
        let result = reader.gep_type(source, typed[0].ty, &typed[1..])?;
        reader.expect_type(result, ty)?;
        Ok(ConstKind::Gep { source, operands: reader.module.constants.lists.intern(&operands), flags })
    }
}
