//! Indexes a value at run time: a short one with selects, and a long array through a copy in memory.
//!
//! The copy is made where the value is defined and not where it is indexed, so a loop over an array copies it once.

use naga::{Expression, Handle, Type, TypeInner};

use super::shape::{Layout, Sequence};
use super::{Expr, Lanes, Operand, Translator, malformed};
use crate::diagnostic::Result;
use crate::shader::{Home, Initial, IntPredicate, Value};

/// The longest array that is indexed with selects.
const SELECTED: u32 = 4;
/// Each access looks at all scalars of such an array, so this keeps the time linear.
const MOST_LOADED_AGAIN: usize = 1024;

impl Translator<'_, '_> {
    /// Notes the values of the current call that hold a long array with a computed index, and copies such arguments.
    pub(super) fn find_indexed_values(&mut self) -> Result<()> {
        let expressions = &self.frame.function.expressions;
        let earlier = self.indexed.len();
        for (_, expression) in expressions.iter() {
            let Expression::Access { base: mut whole, .. } = *expression else { continue };
            let TypeInner::Array { size, .. } = *self.type_of(whole) else { continue };
            if self.shapes.length(size)?.is_none_or(|len| len <= SELECTED) {
                continue;
            }
            while let Expression::Access { base, .. } | Expression::AccessIndex { base, .. } = expressions[whole] {
                whole = base;
            }
            let index = self.frame.expressions + whole.index();
            if let Expression::FunctionArgument(_) = expressions[whole] {
                let argument = self.operand(whole)?;
                self.operands[index] = Some(self.with_copy(whole, argument)?);
            } else {
                self.indexed.push(index);
            }
        }
        self.indexed[earlier..].sort_unstable();
        Ok(())
    }

    /// The new `value` of `expression`, with a copy in memory if it will need one.
    #[inline]
    pub(super) fn copied_if_indexed(&mut self, expression: Expr, value: Operand) -> Result<Operand> {
        let is_indexed = self.indexed.binary_search(&(self.frame.expressions + expression.index())).is_ok();
        if is_indexed { self.with_copy(expression, value) } else { Ok(value) }
    }

    fn with_copy(&mut self, expression: Expr, value: Operand) -> Result<Operand> {
        Ok(Operand { copy: Some(self.copy_of(expression, value)?), ..value })
    }

    pub(super) fn element_of_value(&mut self, base: Expr, sequence: Sequence, index: Value) -> Result<Operand> {
        let whole = self.operand(base)?;
        let len = sequence.len.ok_or_else(malformed)?;
        let scalars = sequence.scalars;
        let is_short = len <= SELECTED && whole.copy.is_none() && (scalars == 1 || !self.is_constant(whole));
        let element = match *self.type_of(base) {
            TypeInner::Array { base: element, .. } if !is_short => element,
            _ => return Ok(self.select_element(whole, len, scalars, index)),
        };
        if let Some(loaded) = self.load_element_again(whole, scalars, index) {
            return Ok(self.keep(&loaded));
        }
        let copy = self.copy_of(base, whole)?;
        let index = self.clamp_index(index, sequence);
        let pointer = self.b.index(copy, index, sequence.stride);
        self.find_leaves(element, Layout::Packed)?;
        Ok(Operand { copy: Some(pointer), ..self.load_leaves(pointer) })
    }

    /// One element of a value that was loaded from memory which has not changed since. Nothing then reads the copy.
    fn load_element_again(&mut self, whole: Operand, scalars: u32, index: Value) -> Option<Lanes> {
        let all = Some(&self.pool[whole.range()]).filter(|all| all.len() <= MOST_LOADED_AGAIN)?;
        let column = |first| all.iter().copied().skip(first).step_by(scalars as usize).collect::<Lanes>();
        (0..scalars as usize).map(|first| self.b.load_one_of(index, &column(first))).collect()
    }

    /// Any index past the end selects the last element, which is the clamp.
    fn select_element(&mut self, whole: Operand, len: u32, scalars: u32, index: Value) -> Operand {
        let element = |pool: &[Value], position: u32| {
            Lanes::from_slice(&pool[whole.range()][(position * scalars) as usize..][..scalars as usize])
        };
        let mut chosen = element(&self.pool, len - 1);
        for position in (0..len - 1).rev() {
            let is_meant = self.b.icmp_with(IntPredicate::Eq, index, position.into());
            for (chosen, candidate) in chosen.iter_mut().zip(element(&self.pool, position)) {
                *chosen = self.b.select(is_meant, candidate, *chosen);
            }
        }
        self.keep(&chosen)
    }

    fn is_constant(&self, operand: Operand) -> bool {
        self.pool[operand.range()].iter().all(|&value| self.b.as_constant(value).is_some())
    }

    fn copy_of(&mut self, expression: Expr, value: Operand) -> Result<Value> {
        if let Some(copy) = value.copy.or_else(|| self.table_runs.get(&(value.start, value.len)).copied()) {
            return Ok(copy);
        }
        let ty = self.frame.info[expression].ty.handle().ok_or_else(malformed)?;
        if self.is_constant(value) {
            return self.table_of(ty, value);
        }
        let slot = self.b.shader.add_slot(Home::Local, self.shapes.of(ty).bytes.into())?;
        let address = self.b.address(slot);
        self.find_leaves(ty, Layout::Packed)?;
        self.store_leaves(address, value);
        self.check_size()?;
        Ok(address)
    }

    fn table_of(&mut self, ty: Handle<Type>, constant: Operand) -> Result<Value> {
        let shape = self.shapes.of(ty);
        let key = (self.bytes_of(ty, constant)?, shape.unit);
        let slot = match self.tables.get(&key) {
            Some(&slot) => slot,
            None => {
                let slot = self.b.shader.add_slot(Home::Constant, shape.bytes.into())?;
                self.b.shader.slots[slot].initial = Initial::Bytes(key.0.clone());
                *self.tables.entry(key).or_insert(slot)
            }
        };
        Ok(*self.table_runs.entry((constant.start, constant.len)).or_insert(self.b.address(slot)))
    }
}
