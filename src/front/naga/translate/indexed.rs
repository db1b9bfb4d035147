//! Indexes a value at run time: a short one with selects, and a long array through a copy in memory.
//!
//! The copy is made where the value is defined and not where it is indexed, so a loop over an array copies it once.

use hashbrown::HashMap;
use naga::{Expression, Handle, Type, TypeInner};

use super::shape::{self, Offsets};
use super::{Context, Expr, Lanes, Operand, malformed};
use crate::diagnostic::Result;
use crate::dxil::Op;
use crate::front::common::layout::Sequence;
use crate::front::common::value;
use crate::shader::{Home, Initial, SlotId, Ty, Value};

/// The longest array that is indexed with selects.
const SELECTED: u32 = 4;
/// Each access looks at all scalars of such an array, so this keeps the time linear.
const MOST_LOADED_AGAIN: usize = 1024;

#[derive(Default)]
pub(super) struct Copies {
    /// The indices among the operands, sorted, whose values get a copy in memory when they are defined.
    wanted: Vec<usize>,
    /// Constant tables, by their content and by the runs of the pool that are known to hold it.
    tables: HashMap<(Vec<u8>, Ty), SlotId>,
    table_runs: HashMap<(u32, u32), Value>,
}

impl Copies {
    /// Forgets the operands of a call that has ended.
    pub(super) fn end_call(&mut self, first_operand: usize) {
        self.wanted.truncate(self.wanted.partition_point(|&index| index < first_operand));
    }
}

pub(super) fn clamp_index(cx: &mut Context, index: Value, sequence: Sequence) -> Value {
    let Some(len) = sequence.len.filter(|_| cx.job.conventions.guards.clamp_indices) else { return index };
    let last = cx.b.i32(len - 1);
    cx.b.apply(Op::UMin, &[index, last])
}

/// A constant in the packed layout.
pub(super) fn bytes_of(cx: &mut Context, ty: Handle<Type>, constant: Operand) -> Result<Vec<u8>> {
    let leaves = cx.leaves(ty)?;
    let mut bytes = vec![0; cx.shape(ty).bytes as usize];
    let is_plain = value::write_constant(&cx.b, &cx.shapes[leaves], &cx.pool[constant.range()], &mut bytes);
    is_plain.then_some(bytes).ok_or_else(malformed)
}

/// Notes the values of the current call that hold a long array with a computed index, and copies such arguments.
pub(super) fn find_indexed_values(cx: &mut Context) -> Result<()> {
    let expressions = &cx.frame.function.expressions;
    let earlier = cx.copies.wanted.len();
    for (_, expression) in expressions.iter() {
        let Expression::Access { base: mut whole, .. } = *expression else { continue };
        let TypeInner::Array { size, .. } = *cx.type_of(whole) else { continue };
        if shape::length(cx.module, size)?.is_none_or(|len| len <= SELECTED) {
            continue;
        }
        while let Expression::Access { base, .. } | Expression::AccessIndex { base, .. } = expressions[whole] {
            whole = base;
        }
        let index = cx.frame.expressions + whole.index();
        if let Expression::FunctionArgument(_) = expressions[whole] {
            let argument = cx.operand(whole)?;
            cx.operands[index] = Some(with_copy(cx, whole, argument)?);
        } else {
            cx.copies.wanted.push(index);
        }
    }
    cx.copies.wanted[earlier..].sort_unstable();
    Ok(())
}

/// The new `value` of `expression`, with a copy in memory if it will need one.
#[inline]
pub(super) fn copied_if_indexed(cx: &mut Context, expression: Expr, value: Operand) -> Result<Operand> {
    let is_indexed = cx.copies.wanted.binary_search(&(cx.frame.expressions + expression.index())).is_ok();
    if is_indexed { with_copy(cx, expression, value) } else { Ok(value) }
}

fn with_copy(cx: &mut Context, expression: Expr, value: Operand) -> Result<Operand> {
    Ok(Operand { copy: Some(copy_of(cx, expression, value)?), ..value })
}

pub(super) fn element_of_value(cx: &mut Context, base: Expr, sequence: Sequence, index: Value) -> Result<Operand> {
    let whole = cx.operand(base)?;
    let len = sequence.len.ok_or_else(malformed)?;
    let scalars = cx.shapes[sequence.element].scalars as usize;
    let is_short = len <= SELECTED && whole.copy.is_none() && (scalars == 1 || !is_constant(cx, whole));
    if is_short || !matches!(cx.type_of(base), TypeInner::Array { .. }) {
        let element = value::clamped_element(&mut cx.b, &cx.pool[whole.range()], scalars, index);
        return Ok(cx.keep(&element));
    }
    if let Some(loaded) = load_element_again(cx, whole, scalars, index) {
        return Ok(cx.keep(&loaded));
    }
    let copy = copy_of(cx, base, whole)?;
    let index = clamp_index(cx, index, sequence);
    let pointer = cx.b.index(copy, index, sequence.stride());
    Ok(Operand { copy: Some(pointer), ..cx.load(sequence.element, pointer)? })
}

/// One element of a value that was loaded from memory which has not changed since. Nothing then reads the copy.
fn load_element_again(cx: &mut Context, whole: Operand, scalars: usize, index: Value) -> Option<Lanes> {
    let all = Some(&cx.pool[whole.range()]).filter(|all| all.len() <= MOST_LOADED_AGAIN)?;
    value::candidates(all, scalars).map(|candidates| cx.b.load_one_of(index, &candidates)).collect()
}

fn is_constant(cx: &Context, operand: Operand) -> bool {
    cx.pool[operand.range()].iter().all(|&value| cx.b.as_constant(value).is_some())
}

fn copy_of(cx: &mut Context, expression: Expr, value: Operand) -> Result<Value> {
    if let Some(copy) = value.copy.or_else(|| cx.copies.table_runs.get(&(value.start, value.len)).copied()) {
        return Ok(copy);
    }
    let ty = cx.frame.info.handle_of(expression).ok_or_else(malformed)?;
    if is_constant(cx, value) {
        return table_of(cx, ty, value);
    }
    let slot = cx.shapes.add_local(cx.b.shader, cx.types.of(ty, Offsets::Packed))?;
    let address = cx.b.address(slot);
    cx.store(cx.types.of(ty, Offsets::Packed), address, value)?;
    cx.check_size()?;
    Ok(address)
}

fn table_of(cx: &mut Context, ty: Handle<Type>, constant: Operand) -> Result<Value> {
    let shape = *cx.shape(ty);
    let key = (bytes_of(cx, ty, constant)?, shape.unit);
    let slot = match cx.copies.tables.get(&key) {
        Some(&slot) => slot,
        None => {
            let slot = cx.b.shader.add_slot(Home::Constant, shape.bytes.into())?;
            cx.b.shader.slots[slot].initial = Initial::new(key.0.clone());
            *cx.copies.tables.entry(key).or_insert(slot)
        }
    };
    Ok(*cx.copies.table_runs.entry((constant.start, constant.len)).or_insert(cx.b.address(slot)))
}
