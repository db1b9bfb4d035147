//! Reading a stage's inputs and writing its outputs.
//!
//! Released Clangs give every such call the same operands. There, the Nth call on the way through the entry point
//! stands for the Nth element.

use hashbrown::HashMap;

use super::{Context, Operand, one};
use crate::diagnostic::Result;
use crate::diagnostic::table::{NoShaderForm, NotKnown, SemanticCount};
use crate::dxil::{Op, SignatureKind};
use crate::front::common::layout::Leaf;
use crate::front::common::stage::{self, Cell};
use crate::front::llvm::Input;
use crate::front::llvm::callee::Callee;
use crate::front::llvm::intrinsic::Intrinsic;
use crate::front::llvm::signature::{Interface, Port};
use crate::llvm::{FunctionId, InstId, InstKind, Type, TypeId};
use crate::shader::expand::odd_width::Int;
use crate::shader::{BinaryOp, Ty, Value, Values};

pub(in crate::front::llvm) struct StageIo<'w> {
    interface: &'w mut Interface,
    /// The elements of the calls that don't name theirs.
    positions: HashMap<InstId, u32>,
}

impl<'w> StageIo<'w> {
    pub(in crate::front::llvm) fn new(input: Input, root: FunctionId, interface: &'w mut Interface) -> Result<Self> {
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
    for position in
        std::iter::once(0).chain(callees.plan(root).blocks.reached().iter().skip(1).map(|&position| position as usize))
    {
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

/// The operands of both forms; the older one starts with an opcode.
fn corner(cx: &mut Context, inst: InstId, arguments: &[Operand]) -> Result<Cell> {
    let operands = &arguments[usize::from(arguments.len() > 4)..];
    let id = match cx.io.as_ref().and_then(|io| io.positions.get(&inst)) {
        Some(&position) => position,
        None => cx.known(operands[0], "the id of a signature element")? as u32,
    };
    let column = cx.known(operands[2], "the column of a signature element")? as u32;
    Ok(Cell { element: id, row: operands[1].first()?, column })
}

/// Where each scalar of a `ty` lies, with the type that the signature holds it in.
fn cells(cx: &mut Context, kind: SignatureKind, corner: Cell, ty: TypeId) -> Result<Vec<(Port, Cell, Ty)>> {
    let mut row_type = ty;
    while let Type::Array { element, .. } = cx.module[row_type] {
        row_type = element;
    }
    let leaves = cx.leaves(ty)?;
    let columns = cx.leaves(row_type)?.len();
    let mut cells = Vec::new();
    for at in 0..leaves.len() {
        let held = match cx.shared.types[leaves][at] {
            leaf if leaf.bits == 16 && !leaf.ty.is_float() => cx.native_i16(),
            leaf => stage::held_as(leaf.ty),
        };
        let row = cx.b.binary_with(BinaryOp::Add, corner.row, (at / columns) as u64);
        let column = corner.column + (at % columns) as u32;
        let cell = Cell { row, column, ..corner };
        cells.push((port(cx, kind, cell, held)?, cell, held));
    }
    Ok(cells)
}

fn port(cx: &mut Context, kind: SignatureKind, Cell { element, row, column }: Cell, ty: Ty) -> Result<Port> {
    let io = cx.io.as_mut().ok_or(NoShaderForm { what: "an input or output outside a vertex or pixel shader" })?;
    io.interface.access(kind, element, cx.b.as_constant(row).map(|row| row as u32), column, ty)
}

pub(super) fn load_input(cx: &mut Context, inst: InstId, arguments: &[Operand]) -> Result<Option<Values>> {
    let ty = cx.module[inst].ty;
    let corner = corner(cx, inst, arguments)?;
    let leaves = cx.leaves(ty)?;
    let cells = cells(cx, SignatureKind::Input, corner, ty)?;
    let b = &mut cx.b;
    let load = |((port, cell, held), leaf): ((Port, Cell, Ty), &Leaf)| {
        let value = match port {
            Port::Operation(op) => b.op(op, held, &[]),
            Port::Element { id, .. } => Cell { element: id, ..cell }.load(b, held),
        };
        let value = b.reinterpret(value, leaf.ty);
        Int::unsigned(leaf.bits).wrap(b, value)
    };
    Ok(Some(cells.into_iter().zip(&cx.shared.types[leaves]).map(load).collect()))
}

pub(super) fn store_output(cx: &mut Context, inst: InstId, arguments: &[Operand]) -> Result<Option<Values>> {
    let value = arguments[arguments.len() - 1];
    let corner = corner(cx, inst, arguments)?;
    let values = value.values();
    let cells = cells(cx, SignatureKind::Output, corner, value.ty)?;
    for ((port, cell, held), value) in cells.into_iter().zip(values) {
        let Port::Element { id, .. } = port else { return Ok(None) };
        let value = cx.b.reinterpret(value, held);
        Cell { element: id, ..cell }.store(&mut cx.b, value);
    }
    Ok(Some(Values::new()))
}

/// Turns the id in a direct call into the element's place in the signature. Gives whether it has one.
pub(super) fn address_signature(cx: &mut Context, op: Op, overload: Ty, operands: &mut [Values]) -> Result<bool> {
    let kind = match op {
        Op::LoadInput | Op::EvalSnapped | Op::EvalSampleIndex | Op::EvalCentroid | Op::AttributeAtVertex => {
            SignatureKind::Input
        }
        Op::StoreOutput => SignatureKind::Output,
        _ => return Ok(true),
    };
    let [id, row, column] = [0, 1, 2].map(|at| operands[at].first().copied());
    let constant = |value: Option<Value>| cx.b.as_constant(value?).map(|bits| bits as u32);
    let corner =
        constant(id).zip(row).zip(constant(column)).map(|((element, row), column)| Cell { element, row, column });
    let corner = corner.ok_or(NotKnown { what: "the id and the column of a signature element" })?;
    let Port::Element { id, .. } = port(cx, kind, corner, overload)? else { return Ok(false) };
    operands[0] = one(cx.b.i32(id));
    Ok(true)
}
