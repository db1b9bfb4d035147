//! Chooses among values that were loaded from evenly spaced places, by loading the one that is meant again.
//!
//! ```text
//! %2: i32 = load %1                          %5: i32 = UMin.i32 %0, 1
//! %3: i32 = offset %1, +16                   %6: i32 = shl %5, 4
//! %4: i32 = load %3                     =>   %7: i32 = offset %1, %6
//! %5: i1 = icmp.eq %0, 1                     %8: i32 = load %7
//! %6: i32 = select %5, %4, %2
//! ```

use super::Builder;
use super::flow::Values;
use crate::dxil::Op;
use crate::shader::ir::*;

/// The position of the vertex among the operands of an operation that reads one.
const VERTEX: usize = 3;

/// How each of a list of values lies beside the one before it.
#[derive(Clone, Copy)]
pub(in crate::shader) enum Spacing {
    Bytes(u32),
    /// It is the same input of the next vertex or control point.
    Vertex,
}

/// Loads from evenly spaced places, by the first of them.
pub(in crate::shader) struct Series {
    pub kind: Kind,
    pub ty: Ty,
    pub operands: Values,
    pub spacing: Spacing,
    pub len: u32,
}

impl Function {
    /// `None` unless one load with a computed index can reach the place of each of two or more values.
    pub(in crate::shader) fn spacing(&self, shader: &Shader, values: &[Value]) -> Option<Spacing> {
        let &[first, second, ..] = values else { return None };
        let kind = self[first].kind;
        if values.iter().any(|&value| !self[value].kind.is(kind) || self.ty(value) != self.ty(first)) {
            return None;
        }
        if let Kind::Op(Op::LoadInput | Op::LoadOutputControlPoint, _) = kind {
            let is_in_step = |(vertex, &value): (u64, &Value)| {
                let operands = self.operands(value);
                operands[..VERTEX] == self.operands(first)[..VERTEX] && self.constant(operands[VERTEX]) == Some(vertex)
            };
            return (0..).zip(values).all(is_in_step).then_some(Spacing::Vertex);
        }
        let start = self.touch(first).filter(|touch| !touch.access.is_volatile())?.place;
        let stride = self.touch(second)?.place.offset.wrapping_sub(start.offset);
        // The components of a texel and the members of a declared variable have no addresses to compute.
        let has_addresses = match self.root(start.root)? {
            Root::Slot(slot) => shader.slots[slot].declared.is_none(),
            Root::Resource(resource) => !shader.resources[resource].binding.ty.kind.is_typed(),
        };
        let is_in_step = |(position, &value): (u32, &Value)| {
            let expected = PointerParts { offset: start.offset.wrapping_add(position.wrapping_mul(stride)), ..start };
            self.place(self.operands(value)[0]) == expected
        };
        (has_addresses && (0..).zip(values).all(is_in_step)).then_some(Spacing::Bytes(stride))
    }
}

impl Builder<'_> {
    /// `values[index]` by one load, if the values are loads from evenly spaced places that have not changed since.
    ///
    /// An index past the end gives the last value.
    pub(crate) fn load_one_of(&mut self, index: Value, values: &[Value]) -> Option<Value> {
        let spacing = self.function.spacing(self.shader, values)?;
        if matches!(spacing, Spacing::Bytes(_)) && !values.iter().all(|&value| self.is_current(value)) {
            return None;
        }
        let Inst { kind, ty, .. } = self.function[values[0]];
        let operands = Values::from_slice(self.function.operands(values[0]));
        Some(self.load_from(Series { kind, ty, operands, spacing, len: values.len() as u32 }, index))
    }

    /// The one at `index`, or past the end the last one: a resource need not check its bounds.
    pub(in crate::shader) fn load_from(&mut self, series: Series, index: Value) -> Value {
        let Series { kind, ty, mut operands, spacing, len } = series;
        let last = self.i32(len - 1);
        let index = self.apply(Op::UMin, &[index, last]);
        match spacing {
            Spacing::Bytes(stride) => {
                self.index_across_members(operands[0]);
                operands[0] = self.index(operands[0], index, stride);
            }
            Spacing::Vertex => operands[VERTEX] = index,
        }
        self.make(kind, ty, &operands)
    }
}
