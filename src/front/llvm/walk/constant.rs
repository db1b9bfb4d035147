//! Constants as scalars, and as the bytes of a variable.

use super::{Walk, one};
use crate::diagnostic::Result;
use crate::diagnostic::table::NoShaderForm;
use crate::front::llvm::shape::Role;
use crate::llvm::{ConstId, ConstKind, Constant, Type, TypeId, Value as Operand};
use crate::shader::{Initial, Kind, Values};

impl Walk<'_, '_> {
    pub(super) fn constant(&mut self, id: ConstId) -> Result<Values> {
        let module = self.module;
        let Constant { ty, kind } = self.module[id];
        let shape = self.shape(ty)?;
        self.state.work += shape.len() as u64;
        let b = &mut self.b;
        let parts = &self.state.shapes.parts[shape];
        Ok(match kind {
            ConstKind::Int(bits) | ConstKind::Float(bits) if parts.len() == 1 => one(b.int(parts[0].ty, bits)),
            ConstKind::Int(bits) | ConstKind::Float(bits) => parts.iter().map(|part| b.int(part.ty, bits)).collect(),
            ConstKind::Zero => parts.iter().map(|part| b.zero(part.ty)).collect(),
            ConstKind::Undef | ConstKind::Poison => self.undefined(shape),
            ConstKind::Wide(words) => {
                let word =
                    |at: usize| module.constants.words[words].get(at / 2).map_or(0, |two| two >> (32 * (at % 2)));
                (0..parts.len()).map(|at| b.i32(word(at) as u32)).collect()
            }
            ConstKind::Bytes(bytes) => module[bytes].iter().map(|&byte| b.i32(byte.into())).collect(),
            ConstKind::Global(global) => one(self.address_of(global)?),
            ConstKind::Function(_) => return Err(NoShaderForm { what: "the address of a function" }.into()),
            _ => return self.nested(|walk| walk.compound(ty, kind)),
        })
    }

    /// Bounds the recursion through aliases and variables, which the module's own limit on nesting does not cover.
    pub(super) fn nested<T>(&mut self, body: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.constant_depth += 1;
        self.input.options.limits.check_nesting(self.constant_depth)?;
        self.check_size()?;
        let result = body(self);
        self.constant_depth -= 1;
        result
    }

    fn compound(&mut self, ty: TypeId, kind: ConstKind) -> Result<Values> {
        let module = self.module;
        match kind {
            ConstKind::Aggregate(elements) => self.all_values(module[elements].iter().map(|&element| element.into())),
            ConstKind::Alias(alias) => self.constant(module[alias].target),
            ConstKind::Cast { op, value } => self.cast(op, value.into(), ty),
            ConstKind::Gep { source, operands, flags } => {
                let operands: smallvec::SmallVec<[Operand; 4]> = module[operands].iter().map(|&id| id.into()).collect();
                let (&base, indices) = operands.split_first().ok_or(NoShaderForm { what: "this constant" })?;
                self.gep(ty, source, base, indices, flags)
            }
            ConstKind::Binary { op, left, right, .. } => self.binary(op, ty, left.into(), right.into()),
            ConstKind::Compare { predicate, left, right } => self.compare(predicate, left.into(), right.into()),
            ConstKind::Select { condition, then, otherwise } => {
                self.select(condition.into(), then.into(), otherwise.into())
            }
            ConstKind::ExtractElement { vector, index } => self.extract_element(vector.into(), index.into(), ty),
            ConstKind::InsertElement { vector, element, index } => {
                self.insert_element(vector.into(), element.into(), index.into())
            }
            ConstKind::ShuffleVector { left, right, mask } => self.shuffle(left.into(), right.into(), mask.into()),
            _ => Err(NoShaderForm { what: "this constant" }.into()),
        }
    }

    /// What a variable of at most `size` bytes starts with; `None` if that holds an address.
    pub(super) fn initial(&mut self, constant: ConstId, size: u64) -> Result<Option<Initial>> {
        match self.module[constant].kind {
            ConstKind::Undef | ConstKind::Poison => Ok(Some(Initial::Undefined)),
            ConstKind::Zero | ConstKind::Int(0) | ConstKind::Float(0) => Ok(Some(Initial::ZERO)),
            _ => {
                self.input.options.limits.check_memory_bytes(size)?;
                let mut bytes = vec![0; size as usize];
                Ok(self.write_constant(constant, &mut bytes)?.then_some(Initial::Bytes(bytes)))
            }
        }
    }

    /// Writes a constant to the start of zeroed bytes. Gives whether it is plain numbers.
    fn write_constant(&mut self, id: ConstId, bytes: &mut [u8]) -> Result<bool> {
        let module = self.module;
        let layout = self.input.layout;
        let Constant { ty, kind } = self.module[id];
        self.state.work += 1;
        self.check_size()?;
        match (kind, module[ty]) {
            (ConstKind::Undef | ConstKind::Poison | ConstKind::Zero, _) => {}
            (ConstKind::Bytes(text), _) => bytes.iter_mut().zip(&module[text]).for_each(|(to, &from)| *to = from),
            (ConstKind::Int(bits) | ConstKind::Float(bits), _) => or_bits(bytes, 0, bits),
            (ConstKind::Aggregate(elements), Type::Array { .. } | Type::Struct(_) | Type::Named(_)) => {
                for (at, &element) in module[elements].iter().enumerate() {
                    let in_array = || at as u64 * layout.size(module[element].ty).unwrap_or(0);
                    let offset = layout.offsets(ty).get(at).copied().unwrap_or_else(in_array);
                    if !self.write_constant(element, bytes.get_mut(offset as usize..).unwrap_or_default())? {
                        return Ok(false);
                    }
                }
            }
            _ => {
                let shape = self.shape(ty)?;
                for (at, value) in self.constant(id)?.into_iter().enumerate() {
                    let part = self.part(shape, at);
                    match self.b.as_constant(value) {
                        Some(bits) if part.role != Role::Token => or_bits(bytes, part.offset, bits),
                        _ if self.b.function()[value].kind == Kind::Undefined => {}
                        _ => return Ok(false),
                    }
                }
            }
        }
        Ok(true)
    }
}

fn or_bits(bytes: &mut [u8], offset: u64, bits: u64) {
    let placed = (u128::from(bits) << (offset % 8)).to_le_bytes();
    bytes.iter_mut().skip((offset / 8) as usize).zip(placed).for_each(|(byte, more)| *byte |= more);
}
