//! A block of constants: the module's, or a function's.

use super::super::records::{block, constant, predicate_code, signed_code};
use super::function::{binary_code, binary_flags};
use super::{Writer, abbreviations};
use crate::llvm::*;

/// Whether a constant is an array or vector of plain numbers, which its record lists in place of their ids.
pub(super) fn is_data(module: &Module, id: ConstId) -> bool {
    let Constant { ty, kind: ConstKind::Aggregate(elements) } = module[id] else { return false };
    let (Type::Array { element, .. } | Type::Vector { element, .. }) = module[ty] else { return false };
    [TypeId::I8, TypeId::I16, TypeId::I32, TypeId::I64, TypeId::FLOAT, TypeId::DOUBLE].contains(&element)
        && module[elements].iter().all(|&element| number(module, element).is_some())
}

fn number(module: &Module, id: ConstId) -> Option<u64> {
    if let ConstKind::Int(bits) | ConstKind::Float(bits) = module[id].kind { Some(bits) } else { None }
}

impl Writer<'_> {
    pub(super) fn constants(&mut self, ids: &[ConstId]) {
        if ids.is_empty() {
            return;
        }
        let open = self.bits.enter(block::CONSTANTS, 4);
        let mut current = None;
        for &id in ids {
            let Constant { ty, kind } = self.module[id];
            if current.replace(ty) != Some(ty) {
                self.bits.short(abbreviations::set_type(self.type_width), &[self.type_number(ty)]);
            }
            match (kind, self.module[ty]) {
                (ConstKind::Int(value @ 1..), Type::Int(bits @ 1..=64)) => {
                    let extended = (value << (64 - bits)) as i64 >> (64 - bits);
                    self.bits.short(abbreviations::integer(self.type_width), &[signed_code(extended)]);
                }
                _ => {
                    let code = self.constant(id);
                    self.flush(code);
                }
            }
        }
        self.bits.leave(open);
    }

    /// Fills in the fields of a constant's record, and returns its code.
    fn constant(&mut self, id: ConstId) -> u32 {
        let module = self.module;
        let Constant { ty, kind } = module[id];
        let of = |id| self.numbers.constants.of(id);
        let type_of = |id: ConstId| self.numbers.types.of(module[id].ty);
        let mut record = |code, fields: &[u64]| {
            self.fields.extend_from_slice(fields);
            code
        };
        match kind {
            ConstKind::Zero | ConstKind::Int(0) | ConstKind::Float(0) => constant::NULL,
            // Addresses have their numbers from their globals, and never come here.
            ConstKind::Undef
            | ConstKind::Poison
            | ConstKind::Global(_)
            | ConstKind::Function(_)
            | ConstKind::Alias(_) => constant::UNDEF,
            ConstKind::Int(value) => record(constant::WIDE_INTEGER, &[signed_code(value as i64)]),
            ConstKind::Float(bits) => record(constant::FLOAT, &[bits]),
            ConstKind::Wide(words) => {
                let words = &module.constants.words[words];
                let [low, high] = [0, 1].map(|index| words.get(index).copied().unwrap_or(0));
                match module[ty] {
                    Type::Float(FloatKind::X86Fp80) => record(constant::FLOAT, &[high << 48 | low >> 16, low & 0xFFFF]),
                    Type::Float(_) => record(constant::FLOAT, &[low, high]),
                    _ => {
                        self.fields.extend(words.iter().map(|&word| signed_code(word as i64)));
                        constant::WIDE_INTEGER
                    }
                }
            }
            ConstKind::Aggregate(elements) if is_data(module, id) => {
                self.fields.extend(module[elements].iter().filter_map(|&element| number(module, element)));
                constant::DATA
            }
            ConstKind::Aggregate(elements) => {
                self.fields.extend(module[elements].iter().map(|&element| of(element)));
                constant::AGGREGATE
            }
            ConstKind::Bytes(text) => {
                let (code, bytes) = match &module[text] {
                    [bytes @ .., 0] if !bytes.contains(&0) => (constant::C_STRING, bytes),
                    bytes => (constant::STRING, bytes),
                };
                self.fields.extend(bytes.iter().map(|&byte| u64::from(byte)));
                code
            }
            ConstKind::Cast { op, value } => record(constant::CAST, &[op.code().into(), type_of(value), of(value)]),
            ConstKind::Gep { source, operands, flags } => {
                self.fields.push(self.numbers.types.of(source));
                self.fields.extend(module[operands].iter().flat_map(|&operand| [type_of(operand), of(operand)]));
                if flags.contains(Flags::INBOUNDS) { constant::INBOUNDS_GEP } else { constant::PLAIN_GEP }
            }
            ConstKind::Binary { op, left, right, flags } => {
                let fields = [binary_code(op), of(left), of(right), binary_flags(op, flags)];
                record(constant::BINARY, if fields[3] == 0 { &fields[..3] } else { &fields })
            }
            ConstKind::Compare { predicate, left, right } => {
                record(constant::COMPARE, &[type_of(left), of(left), of(right), predicate_code(predicate)])
            }
            ConstKind::Select { condition, then, otherwise } => {
                record(constant::SELECT, &[of(condition), of(then), of(otherwise)])
            }
            ConstKind::ExtractElement { vector, index } => {
                record(constant::EXTRACT_ELEMENT, &[type_of(vector), of(vector), type_of(index), of(index)])
            }
            ConstKind::InsertElement { vector, element, index } => {
                record(constant::INSERT_ELEMENT, &[of(vector), of(element), type_of(index), of(index)])
            }
            ConstKind::ShuffleVector { left, right, mask } if module[left].ty == ty => {
                record(constant::SHUFFLE, &[of(left), of(right), of(mask)])
            }
            ConstKind::ShuffleVector { left, right, mask } => {
                record(constant::RESIZING_SHUFFLE, &[type_of(left), of(left), of(right), of(mask)])
            }
        }
    }
}
