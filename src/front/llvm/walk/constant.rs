//! Constants as scalars, and as the bytes of a variable.

use super::Walk;
use crate::diagnostic::Result;
use crate::diagnostic::table::{Internal, NoShaderForm};
use crate::front::common::value;
use crate::front::llvm::lower::one;
use crate::llvm::{ConstId, ConstKind, Constant, InstKind, Type, TypeId, Value as Operand};
use crate::shader::{Initial, Values};

impl Walk<'_, '_> {
    pub(super) fn constant(&mut self, id: ConstId) -> Result<Values> {
        let module = self.module;
        let Constant { ty, kind } = self.module[id];
        let leaves = self.cx.leaves(ty)?;
        self.cx.shared.work += leaves.len() as u64;
        let b = &mut self.cx.b;
        let known = &self.cx.shared.types[leaves];
        Ok(match kind {
            ConstKind::Int(bits) | ConstKind::Float(bits) if known.len() == 1 => one(b.int(known[0].ty, bits)),
            ConstKind::Int(bits) | ConstKind::Float(bits) => known.iter().map(|leaf| b.int(leaf.ty, bits)).collect(),
            ConstKind::Zero => value::zeros(b, known),
            ConstKind::Undef | ConstKind::Poison => value::undefined(b, known),
            ConstKind::Wide(words) => {
                let word =
                    |at: usize| module.constants.words[words].get(at / 2).map_or(0, |two| two >> (32 * (at % 2)));
                (0..known.len()).map(|at| b.i32(word(at) as u32)).collect()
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
        self.cx.input.options.limits.check_nesting(self.constant_depth)?;
        self.cx.check_size()?;
        let result = body(self);
        self.constant_depth -= 1;
        result
    }

    fn compound(&mut self, ty: TypeId, kind: ConstKind) -> Result<Values> {
        let module = self.module;
        let unsupported = NoShaderForm { what: "this constant" };
        let expression = match kind {
            ConstKind::Aggregate(elements) => {
                return self.all_values(module[elements].iter().map(|&element| element.into()));
            }
            ConstKind::Alias(alias) => return self.constant(module[alias].target),
            ConstKind::Gep { source, operands, flags } => {
                let operands: smallvec::SmallVec<[Operand; 4]> = module[operands].iter().map(|&id| id.into()).collect();
                let (&base, indices) = operands.split_first().ok_or(unsupported)?;
                return self.gep(ty, source, base, indices, flags);
            }
            ConstKind::Cast { op, value } => InstKind::Cast { op, value: value.into() },
            ConstKind::Binary { op, left, right, .. } => {
                InstKind::Binary { op, left: left.into(), right: right.into() }
            }
            ConstKind::Compare { predicate, left, right } => {
                InstKind::Compare { predicate, left: left.into(), right: right.into() }
            }
            ConstKind::Select { condition, then, otherwise } => {
                InstKind::Select { condition: condition.into(), then: then.into(), otherwise: otherwise.into() }
            }
            ConstKind::ExtractElement { vector, index } => {
                InstKind::ExtractElement { vector: vector.into(), index: index.into() }
            }
            ConstKind::InsertElement { vector, element, index } => {
                InstKind::InsertElement { vector: vector.into(), element: element.into(), index: index.into() }
            }
            ConstKind::ShuffleVector { left, right, mask } => {
                InstKind::ShuffleVector { left: left.into(), right: right.into(), mask: mask.into() }
            }
            _ => return Err(unsupported.into()),
        };
        Ok(self.compute(&expression, ty)?.ok_or(unsupported)?)
    }

    /// What a variable of at most `size` bytes starts with; `None` if that holds an address.
    pub(super) fn initial(&mut self, constant: ConstId, size: u64) -> Result<Option<Initial>> {
        match self.module[constant].kind {
            ConstKind::Undef | ConstKind::Poison => Ok(Some(Initial::Undefined)),
            ConstKind::Zero | ConstKind::Int(0) | ConstKind::Float(0) => Ok(Some(Initial::ZERO)),
            _ => {
                self.cx.input.options.limits.check_memory_bytes(size)?;
                let mut bytes = vec![0; size as usize];
                Ok(self.write_constant(constant, &mut bytes)?.then(|| Initial::new(bytes)))
            }
        }
    }

    /// Writes a constant to the start of zeroed bytes. Gives whether it is plain numbers.
    fn write_constant(&mut self, id: ConstId, bytes: &mut [u8]) -> Result<bool> {
        let module = self.module;
        let layout = self.cx.input.layout;
        let Constant { ty, kind } = self.module[id];
        self.cx.shared.work += 1;
        self.cx.check_size()?;
        match (kind, module[ty]) {
            (ConstKind::Undef | ConstKind::Poison | ConstKind::Zero, _) => {}
            (ConstKind::Bytes(text), _) => bytes.iter_mut().zip(&module[text]).for_each(|(to, &from)| *to = from),
            (ConstKind::Int(bits) | ConstKind::Float(bits), _) => value::write_bits(bytes, 0, bits),
            (ConstKind::Aggregate(elements), Type::Array { .. } | Type::Struct(_) | Type::Named(_)) => {
                for (at, &element) in module[elements].iter().enumerate() {
                    let in_array = || Some(at as u64 * layout.size(module[element].ty)?);
                    let offset = layout.offsets(ty).get(at).copied().or_else(in_array);
                    let rest = offset.and_then(|offset| bytes.get_mut(offset as usize..));
                    if !self
                        .write_constant(element, rest.ok_or(Internal { what: "a constant outside its variable" })?)?
                    {
                        return Ok(false);
                    }
                }
            }
            _ => {
                let leaves = self.cx.leaves(ty)?;
                let values = self.constant(id)?;
                return Ok(value::write_constant(&self.cx.b, &self.cx.shared.types[leaves], &values, bytes));
            }
        }
        Ok(true)
    }
}
