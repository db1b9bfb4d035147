//! Turns the loads and stores of a [`SignatureVariable`] into the operations on its signature.
//!
//! ```text
//! %1: i32 = subscript.32 %0
//! %2: i32 = offset $0, %1, +20    =>   %1: f32 = LoadInput.f32 1, 0, 1, %0
//! %3: f32 = load %2
//! ```
//!
//! The vertex and the row may be computed. The element and the column may not, so a choice among those becomes selects for
//! a load, and branches for a store.

use smallvec::SmallVec;

use super::Builder;
use super::flow::Values;
use crate::dxil::Op;
use crate::shader::ir::*;

impl SignatureCell {
    /// The operands that every operation on a signature starts with, and `last`.
    pub(crate) fn operands(self, b: &mut Builder, last: Value) -> [Value; 4] {
        [b.i32(self.element), self.row, b.i8(self.column), last]
    }

    pub(crate) fn load(self, b: &mut Builder, ty: Ty) -> Value {
        self.read(b, Op::LoadInput, ty, None)
    }

    pub(crate) fn store(self, b: &mut Builder, value: Value) {
        self.write(b, Op::StoreOutput, value, None);
    }

    /// `vertex` is also a control point.
    pub(crate) fn read(self, b: &mut Builder, op: Op, ty: Ty, vertex: Option<Value>) -> Value {
        let vertex = vertex.unwrap_or_else(|| b.unused(Ty::I32));
        let operands = self.operands(b, vertex);
        let value = b.op(op, ty.in_signature(), &operands[..op.params().len()]);
        b.reinterpret(value, ty)
    }

    /// `vertex` is that of a mesh, or its primitive.
    pub(crate) fn write(self, b: &mut Builder, op: Op, value: Value, vertex: Option<Value>) {
        let ty = b.ty(value).in_signature();
        let value = b.reinterpret(value, ty);
        let operands: Values = self.operands(b, value).into_iter().chain(vertex).collect();
        b.op(op, ty, &operands);
    }
}

/// What an access may touch.
struct Reach {
    vertex: Option<Value>,
    /// None if the place is out of bounds.
    choices: SmallVec<[Choice; 1]>,
}

struct Choice {
    cell: SignatureCell,
    ty: Ty,
    is_meant: Value,
}

impl Builder<'_> {
    pub(super) fn load_signature(&mut self, id: SignatureVariableId, place: PointerParts, ty: Ty) -> Value {
        let op = self.shader.signature_variables[id].op;
        if Kind::Op(op, ty).has_effect() {
            return self.failed_value(ty, "an output is read");
        }
        let Reach { vertex, choices } = self.reach(id, place, ty);
        let chosen = choices.into_iter().fold(None, |earlier, choice| {
            let value = choice.cell.read(self, op, choice.ty, vertex);
            let value = self.reinterpret(value, ty);
            Some(earlier.map_or(value, |earlier| self.select(choice.is_meant, value, earlier)))
        });
        chosen.unwrap_or_else(|| self.undefined(ty))
    }

    pub(super) fn store_signature(&mut self, id: SignatureVariableId, place: PointerParts, value: Value) {
        let op = self.shader.signature_variables[id].op;
        if !Kind::Op(op, Ty::I32).has_effect() {
            return self.fail("an input is written");
        }
        let Reach { vertex, choices } = self.reach(id, place, self.ty(value));
        for Choice { cell, ty, is_meant } in choices {
            let value = self.reinterpret(value, ty);
            match self.as_constant(is_meant) {
                Some(1) => cell.write(self, op, value, vertex),
                _ => self.when(is_meant, |b| cell.write(b, op, value, vertex)),
            }
        }
    }

    fn reach(&mut self, id: SignatureVariableId, place: PointerParts, ty: Ty) -> Reach {
        let by_indices = self.function.subscripts(place).and_then(|subscripts| self.reach_by_indices(id, subscripts));
        by_indices.unwrap_or_else(|| self.reach_by_bytes(id, place, ty))
    }

    /// `None` if more than one index chooses among elements or columns.
    fn reach_by_indices(&mut self, id: SignatureVariableId, Subscripts { offset, terms }: Subscripts) -> Option<Reach> {
        let vertex_bytes = self.shader.signature_variables[id].vertex_bytes;
        let mut vertex = vertex_bytes.map(|bytes| self.i32(offset / bytes));
        let offset = vertex_bytes.map_or(offset, |bytes| offset % bytes);
        let port_at = |b: &Self, offset| b.shader.signature_variables[id].port_at(offset);
        let Some(first) = port_at(self, offset) else { return Some(Reach { vertex, choices: SmallVec::new() }) };
        let mut rows = self.i32(0);
        let mut chooser = None;
        for term @ Subscript { index, stride } in terms {
            if let Some(before) = vertex.filter(|_| vertex_bytes == Some(stride)) {
                vertex = Some(self.add(before, index));
                continue;
            }
            let second = port_at(self, offset.checked_add(stride)?)?;
            if (second.element, second.column) == (first.element, first.column) {
                let step = self.binary_with(BinaryOp::Mul, index, second.row.wrapping_sub(first.row).into());
                rows = self.add(rows, step);
            } else if chooser.replace((term, second)).is_some() {
                return None;
            }
        }
        let Some((Subscript { index, stride }, second)) = chooser else {
            let always = self.bool(true);
            return Some(Reach { vertex, choices: smallvec::smallvec![self.choice(first, rows, always)] });
        };
        let is_beside_first = |port: &SignaturePort| (port.element, port.row) == (first.element, first.row);
        let is_sibling =
            |port: &SignaturePort| port.ty == first.ty && is_beside_first(port) >= is_beside_first(&second);
        let mut choices = SmallVec::new();
        let mut next = Some(first);
        while let Some(port) = next.filter(is_sibling) {
            let is_meant = self.icmp_with(IntPredicate::Eq, index, choices.len() as u64);
            choices.push(self.choice(port, rows, is_meant));
            next = port.offset.checked_add(stride).and_then(|offset| port_at(self, offset));
        }
        Some(Reach { vertex, choices })
    }

    /// Any scalar of the right size may be the one.
    fn reach_by_bytes(&mut self, id: SignatureVariableId, place: PointerParts, ty: Ty) -> Reach {
        let SignatureVariable { vertex_bytes, ports, .. } = self.shader.signature_variables[id].clone();
        let distance = self.distance(place);
        let vertex = vertex_bytes.map(|bytes| self.binary_with(BinaryOp::UDiv, distance, bytes.into()));
        let offset = vertex_bytes.map_or(distance, |bytes| self.binary_with(BinaryOp::URem, distance, bytes.into()));
        let no_rows = self.i32(0);
        let choose = |port: SignaturePort| {
            let is_meant = self.icmp_with(IntPredicate::Eq, offset, port.offset.into());
            self.choice(port, no_rows, is_meant)
        };
        let fits = |port: &SignaturePort| port.ty.bytes() == ty.bytes();
        Reach { vertex, choices: ports.into_iter().filter(fits).map(choose).collect() }
    }

    /// A port, `rows` further down.
    fn choice(&mut self, port: SignaturePort, rows: Value, is_meant: Value) -> Choice {
        let row = self.binary_with(BinaryOp::Add, rows, port.row.into());
        Choice { cell: SignatureCell { element: port.element, row, column: port.column }, ty: port.ty, is_meant }
    }
}
