//! Reading a stage's inputs and writing its outputs.
//!
//! Released Clangs give every such call the same operands. There, the Nth call on the way through the entry point
//! stands for the Nth element.

use hashbrown::HashMap;

use super::{Input, Walk, one};
use crate::diagnostic::Result;
use crate::diagnostic::table::{NoShaderForm, NotKnown, SemanticCount};
use crate::dxil::{Op, SignatureKind};
use crate::front::llvm::callee::Callee;
use crate::front::llvm::intrinsic::Intrinsic;
use crate::front::llvm::shape::Part;
use crate::front::llvm::signature::{Interface, Port};
use crate::llvm::{FunctionId, InstId, InstKind, Type, TypeId, Value as Operand};
use crate::shader::expand::odd_width::Int;
use crate::shader::{BinaryOp, Ty, Value, Values};

pub(super) struct StageIo<'w> {
    interface: &'w mut Interface,
    /// The elements of the calls that don't name theirs.
    positions: HashMap<InstId, u32>,
}

/// The first scalar that a call touches.
#[derive(Clone, Copy)]
struct Corner {
    id: u32,
    row: Value,
    column: u32,
}

impl<'w> StageIo<'w> {
    pub(super) fn new(input: Input, root: FunctionId, interface: &'w mut Interface) -> Result<Self> {
        let mut positions = HashMap::new();
        for (kind, intrinsic) in
            [(SignatureKind::Input, Intrinsic::LoadInput), (SignatureKind::Output, Intrinsic::StoreOutput)]
        {
            let Some(numbered) = number_calls(input, root, intrinsic) else { continue };
            let calls = numbered.iter().map(|call| call.1 as usize + 1).max();
            match (calls, interface.len(kind)) {
                (Some(calls), Some(named)) if calls == named => {
                    positions.extend(numbered);
                    interface.has_whole_accesses[kind as usize] = true;
                }
                (Some(calls), Some(named)) if !interface.is_declared => {
                    return Err(SemanticCount { kind: kind.name(), calls, named }.into());
                }
                _ => {}
            }
        }
        Ok(Self { interface, positions })
    }
}

/// How many calls of the older form come before each. `None` if one of them names anything but element 0.
fn number_calls(input: Input, root: FunctionId, intrinsic: Intrinsic) -> Option<Vec<(InstId, u32)>> {
    let module = input.module;
    let callees = input.callees;
    let blocks = input.module[root].blocks;
    let mut before = vec![0; blocks.len()];
    let mut numbered = Vec::new();
    for position in std::iter::once(0).chain(callees.plan(root).order.iter().map(|&position| position as usize)) {
        let block = blocks.get(position)?;
        let mut count = before[position];
        for inst in module[block].insts.iter() {
            if let InstKind::Call(call) = &module[inst].kind
                && callees
                    .resolve(call.callee)
                    .is_some_and(|callee| callees.kind(callee) == Callee::Intrinsic(intrinsic))
                && let [_, id, row, column, _, ..] = module[call.arguments]
            {
                [id, row, column].iter().all(|&operand| module.constant_int(operand) == Some(0)).then_some(())?;
                numbered.push((inst, count));
                count += 1;
            }
        }
        module.successors(block).filter_map(|to| blocks.position(to)).for_each(|to| before[to] = before[to].max(count));
    }
    Some(numbered)
}

impl Walk<'_, '_> {
    /// The operands of both forms; the older one starts with an opcode.
    fn corner(&mut self, inst: InstId, arguments: &[Operand]) -> Result<Corner> {
        let operands = &arguments[usize::from(arguments.len() > 4)..];
        let id = match self.io.as_ref().and_then(|io| io.positions.get(&inst)) {
            Some(&position) => position,
            None => self.known(operands[0], "the id of a signature element")? as u32,
        };
        let column = self.known(operands[2], "the column of a signature element")? as u32;
        Ok(Corner { id, row: self.value(operands[1])?, column })
    }

    /// The port, row and column of each scalar of a `ty`, with the type that the signature holds it in.
    fn cells(&mut self, kind: SignatureKind, corner: Corner, ty: TypeId) -> Result<Vec<(Port, [Value; 2], Ty)>> {
        let mut row_type = ty;
        while let Type::Array { element, .. } = self.module[row_type] {
            row_type = element;
        }
        let shape = self.shape(ty)?;
        let columns = self.shape(row_type)?.len();
        let mut cells = Vec::new();
        for at in 0..shape.len() {
            let held = match self.part(shape, at) {
                part if part.bits == 16 && !part.ty.is_float() => self.native_i16(),
                part if part.ty == Ty::I1 => Ty::I32,
                part => part.ty,
            };
            let row = self.b.binary_with(BinaryOp::Add, corner.row, (at / columns) as u64);
            let column = corner.column + (at % columns) as u32;
            let port = self.port(kind, Corner { row, column, ..corner }, held)?;
            cells.push((port, [row, self.b.i8(column)], held));
        }
        Ok(cells)
    }

    fn port(&mut self, kind: SignatureKind, Corner { id, row, column }: Corner, ty: Ty) -> Result<Port> {
        let io =
            self.io.as_mut().ok_or(NoShaderForm { what: "an input or output outside a vertex or pixel shader" })?;
        io.interface.access(kind, id, self.b.as_constant(row).map(|row| row as u32), column, ty)
    }

    pub(super) fn load_input(&mut self, inst: InstId, arguments: &[Operand]) -> Result<Option<Values>> {
        let ty = self.module[inst].ty;
        let corner = self.corner(inst, arguments)?;
        let shape = self.shape(ty)?;
        let cells = self.cells(SignatureKind::Input, corner, ty)?;
        let b = &mut self.b;
        let load = |((port, [row, column], held), part): ((Port, [Value; 2], Ty), &Part)| {
            let value = match port {
                Port::Operation(op) => b.op(op, held, &[]),
                Port::Element { id, .. } => {
                    let id = b.i32(id);
                    let vertex = b.unused(Ty::I32);
                    b.op(Op::LoadInput, held, &[id, row, column, vertex])
                }
            };
            let value = b.reinterpret(value, part.ty);
            Int::unsigned(part.bits).wrap(b, value)
        };
        Ok(Some(cells.into_iter().zip(&self.state.shapes.parts[shape]).map(load).collect()))
    }

    pub(super) fn store_output(&mut self, inst: InstId, arguments: &[Operand]) -> Result<Option<Values>> {
        let value = arguments[arguments.len() - 1];
        let corner = self.corner(inst, arguments)?;
        let values = self.values(value)?;
        let cells = self.cells(SignatureKind::Output, corner, self.module.type_of(value))?;
        for ((port, [row, column], held), value) in cells.into_iter().zip(values) {
            let Port::Element { id, .. } = port else { return Ok(None) };
            let id = self.b.i32(id);
            let value = self.b.reinterpret(value, held);
            self.b.op(Op::StoreOutput, held, &[id, row, column, value]);
        }
        Ok(Some(Values::new()))
    }

    /// Turns the id in a direct call into the element's place in the signature. Gives whether it has one.
    pub(super) fn address_signature(&mut self, op: Op, overload: Ty, operands: &mut [Values]) -> Result<bool> {
        let kind = match op {
            Op::LoadInput | Op::EvalSnapped | Op::EvalSampleIndex | Op::EvalCentroid | Op::AttributeAtVertex => {
                SignatureKind::Input
            }
            Op::StoreOutput => SignatureKind::Output,
            _ => return Ok(true),
        };
        let [id, row, column] = [0, 1, 2].map(|at| operands[at].first().copied());
        let constant = |value: Option<Value>| self.b.as_constant(value?).map(|bits| bits as u32);
        let corner = constant(id).zip(row).zip(constant(column)).map(|((id, row), column)| Corner { id, row, column });
        let corner = corner.ok_or(NotKnown { what: "the id and the column of a signature element" })?;
        let Port::Element { id, .. } = self.port(kind, corner, overload)? else { return Ok(false) };
        operands[0] = one(self.b.i32(id));
        Ok(true)
    }
}
