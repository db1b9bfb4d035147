//! Notes what the source's variables hold, if debug info is wanted. Nothing here builds anything, so the code stays the same.

use super::Walk;
use crate::diagnostic::Result;
use crate::front::common::layout::Role;
use crate::llvm::downgrade::Expression;
use crate::llvm::inlining::{Assignment, Held, Subject};
use crate::llvm::{ConstKind, Metadata, Type, TypeId, Value as Operand};
use crate::shader::{Home, PointerParts, SlotId, Value, Values};

impl Walk<'_, '_> {
    /// The operand that a debug call wraps, unless its expression does more than select a piece.
    fn described(&self, arguments: &[Operand]) -> Option<Operand> {
        let module = self.module;
        let [Operand::Metadata(wrapper), _, Operand::Metadata(expression), ..] = *arguments else { return None };
        let wrapper = match module[wrapper] {
            Metadata::ArgList(list) if list.len() == 1 => module[list][0]?,
            _ => wrapper,
        };
        module.as_value(wrapper).filter(|_| Expression::of(module, expression).is_plain())
    }

    /// The scalars of a parameter or a result. None if a debug call names one that has not been reached.
    fn scalars_so_far(&self, operand: Operand) -> Values {
        let kept = match operand {
            Operand::Inst(inst) => self.state.results[inst],
            Operand::Param(param) => self.state.params[param],
            _ => return Values::new(),
        };
        Values::from_slice(self.scalars.get(kept.range()).unwrap_or_default())
    }

    pub(super) fn debug_value(&mut self, arguments: &[Operand]) -> Result<()> {
        if !self.cx.input.options.debug_info {
            return Ok(());
        }
        let module = self.module;
        match self.described(arguments) {
            Some(Operand::Const(constant)) => {
                let is_number =
                    matches!(module[module.types.scalar(module[constant].ty)], Type::Int(_) | Type::Float(_));
                let is_known = is_number && !matches!(module[constant].kind, ConstKind::Undef | ConstKind::Poison);
                self.assign(Subject::Named, None, if is_known { Held::Constant(constant) } else { Held::Unknown })
            }
            Some(operand) => match self.scalars_so_far(operand) {
                values if values.is_empty() => self.assign(Subject::Named, None, Held::Unknown),
                values => self.assign_scalars(Subject::Named, None, module.type_of(operand), &values),
            },
            None => self.assign(Subject::Named, None, Held::Unknown),
        }
    }

    pub(super) fn debug_declare(&mut self, arguments: &[Operand]) {
        if self.cx.input.options.debug_info
            && let Some(&pointer) =
                self.described(arguments).map(|operand| self.scalars_so_far(operand)).unwrap_or_default().first()
            && let Some(variable) = self.variable_at(pointer)
        {
            self.state.origins.declarations.entry(variable.slot.index()).or_insert(self.cx.b.origin);
        }
    }

    /// The local memory that a write goes to. Its declaration may still be to come, as a parameter's is.
    fn written_slot(&mut self, pointer: Operand) -> Result<Option<(SlotId, PointerParts)>> {
        if !self.cx.input.options.debug_info {
            return Ok(None);
        }
        let pointer = self.value(pointer)?;
        let slot =
            self.cx.b.function().slot_of(pointer).filter(|&slot| self.cx.b.shader.slots[slot].home == Home::Local);
        Ok(slot.map(|slot| (slot, self.cx.b.function().place(pointer))))
    }

    #[inline]
    pub(super) fn debug_store(&mut self, pointer: Operand, value: Operand) -> Result<()> {
        let Some((slot, place)) = self.written_slot(pointer)? else { return Ok(()) };
        let subject = Subject::Stored(slot.index());
        let values = self.values(value)?;
        match place.dynamic {
            None => {
                self.assign_scalars(subject, Some(u64::from(place.offset) * 8), self.module.type_of(value), &values)
            }
            Some(_) => self.assign(subject, None, Held::Unknown),
        }
    }

    /// Notes a write whose values are not at hand, such as a copy.
    pub(super) fn debug_overwrite(&mut self, pointer: Operand) -> Result<()> {
        self.written_slot(pointer)?
            .map_or(Ok(()), |(slot, _)| self.assign(Subject::Stored(slot.index()), None, Held::Unknown))
    }

    /// Without an offset, a single scalar is all of the subject, whatever its width.
    fn assign_scalars(&mut self, subject: Subject, offset: Option<u64>, ty: TypeId, values: &[Value]) -> Result<()> {
        let leaves = self.cx.leaves(ty)?;
        for (position, &value) in values.iter().enumerate().take(leaves.len()) {
            let leaf = self.cx.shared.types[leaves][position];
            let is_number = leaf.role != Role::Token;
            if is_number {
                self.cx.b.debug_value(self.state.origins.assignments.len() as u32, value);
            }
            let piece =
                (offset.is_some() || leaves.len() > 1).then_some((offset.unwrap_or(0) + leaf.offset, leaf.bits.into()));
            self.assign(subject, piece, if is_number { Held::Traced } else { Held::Unknown })?;
        }
        Ok(())
    }

    fn assign(&mut self, subject: Subject, piece: Option<(u64, u64)>, held: Held) -> Result<()> {
        let root = self.cx.b.function().header.origin;
        let origin = self.cx.b.origin;
        let block = self.frame.block_origins(self.module);
        let assignments = &mut self.state.origins.assignments;
        assignments.push(Assignment { subject, piece, held, root, origin, block });
        self.cx.input.options.limits.check_instructions(assignments.len() as u64)
    }
}
