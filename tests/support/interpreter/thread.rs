//! One thread: its values, its private variables, and the instructions that involve no other thread.

use super::memory::{Contents, Memory};
use super::module::{Action, Case, Module, Operand};
use super::value::{Pointer, Scalar, Value};
use super::{Result, arithmetic, vector, whole};

pub struct Thread<'a> {
    module: &'a Module,
    /// The number by which its stage knows it.
    pub id: usize,
    /// The block that it is in, or is about to start.
    pub block: usize,
    pub locals: Vec<Value>,
    /// `None` while the thread keeps its variables with its group's.
    private: Option<Contents>,
}

impl<'a> Thread<'a> {
    pub fn new(module: &'a Module, id: usize) -> Self {
        let locals = vec![Value::Nothing; module.locals];
        Self { module, id, block: 0, locals, private: Some(Contents::new(&module.variables)) }
    }

    pub fn value(&self, operand: &Operand) -> Value {
        operand.value(&self.locals)
    }

    fn scalar(&self, operand: &Operand) -> Result<Scalar> {
        self.value(operand).scalar()
    }

    fn pointer(&self, operand: &Operand) -> Result<Pointer> {
        whole::address(&self.value(operand))
    }

    /// Goes to the block that `selector` picks, and gives that block's phis their values, all at once.
    pub fn jump(&mut self, selector: Option<&Operand>, cases: &[Case], otherwise: usize) -> Result<()> {
        let mut target = otherwise;
        if let Some(selector) = selector {
            let value = self.scalar(selector)?.defined("the condition of a branch")?;
            target = cases.iter().find(|case| case.value == value).map_or(otherwise, |case| case.target);
        }
        let phis = &self.module.blocks[target].phis;
        let mut values = Vec::new();
        for phi in phis {
            values.push(self.value(phi.incoming.get(&self.block).ok_or("a phi has no value for this edge")?));
        }
        for (phi, value) in phis.iter().zip(values) {
            self.locals[phi.result] = value;
        }
        self.block = target;
        Ok(())
    }

    /// The result of any instruction but a `dx.op` call, a jump or a return.
    pub fn evaluate(&mut self, action: &Action, group_shared: &mut Contents) -> Result<Value> {
        Ok(match action {
            Action::Binary { operator, promises, left, right } => {
                vector::each([self.value(left), self.value(right)], |[x, y]| {
                    arithmetic::binary(operator, *promises, x, y)
                })?
            }
            Action::Compare { predicate, left, right } => {
                vector::each([self.value(left), self.value(right)], |[x, y]| arithmetic::compare(predicate, x, y))?
            }
            Action::Cast { operator, value, to } => {
                vector::each([self.value(value)], |[x]| arithmetic::cast(operator, x, *to))?
            }
            Action::Copy(value) => self.value(value),
            Action::Select { condition, if_true, if_false } => {
                vector::select([condition, if_true, if_false].map(|it| self.value(it)))?
            }
            Action::ExtractValue { aggregate, index } => self.value(aggregate).member(*index)?.clone(),
            Action::ElementPointer { base, steps } => {
                let mut pointer = self.value(base);
                for step in steps {
                    pointer = pointer.advanced(self.scalar(&step.index)?, step.stride);
                }
                pointer
            }
            Action::Load { pointer, ty } => {
                let pointer = self.pointer(pointer)?;
                self.memory(group_shared).load(pointer, *ty)?.into()
            }
            Action::Store { pointer, value } => {
                let pointer = self.pointer(pointer)?;
                let value = self.scalar(value)?;
                self.memory(group_shared).store(pointer, value)?;
                Value::Nothing
            }
            Action::Atomic { operator, pointer, value } => {
                let pointer = self.pointer(pointer)?;
                let value = self.scalar(value)?;
                let mut memory = self.memory(group_shared);
                let old = memory.load(pointer, value.ty)?;
                memory.store(pointer, arithmetic::combine(operator, old, value)?)?;
                old.into()
            }
            Action::CompareExchange { pointer, expected, value } => {
                let pointer = self.pointer(pointer)?;
                let expected = self.scalar(expected)?;
                let value = self.scalar(value)?;
                let mut memory = self.memory(group_shared);
                let old = memory.load(pointer, value.ty)?;
                let is_equal = arithmetic::compare("eq", old, expected)?;
                let new = if is_equal.bits == 1 { value } else { old };
                memory.store(pointer, new.computed_from(&[is_equal]))?;
                Value::aggregate([old, is_equal])
            }
            Action::Whole(whole) => {
                let Self { module, locals, private, .. } = self;
                let memory = &mut Memory { variables: &module.variables, private: private.as_mut(), group_shared };
                whole.evaluate(|operand| operand.value(locals), memory)?
            }
            Action::Call { name, .. } => return Err(format!("`{name}` lies outside the shader")),
            Action::Unreachable => return Err("`unreachable` is reached".into()),
            Action::Operation { .. } | Action::Jump { .. } | Action::Return => unreachable!("the wave runs these"),
        })
    }

    /// The same for a thread whose variables all lie in `memory`, where the functions that it calls find them too.
    pub fn evaluate_alone(&mut self, action: &Action, memory: &mut Contents) -> Result<Value> {
        self.private = None;
        self.evaluate(action, memory)
    }

    pub fn memory<'b>(&'b mut self, group_shared: &'b mut Contents) -> Memory<'b> {
        Memory { variables: &self.module.variables, private: self.private.as_mut(), group_shared }
    }
}
