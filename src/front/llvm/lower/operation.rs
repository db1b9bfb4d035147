//! Calls that are one of DXIL's operations: the intrinsics that stand for one, and direct calls of `dx.op.*`.

use smallvec::SmallVec;

use super::{Context, Operand, joined, math, memory, one, resource, stage_io, vector};
use crate::diagnostic::Result;
use crate::diagnostic::table::{NoShaderForm, NotConstant, OperationName, UnknownOpcode};
use crate::dxil::{Memory, OP_PREFIX, Op, OpType, Overloads, Traits};
use crate::front::common::layout::{Leaf, Role};
use crate::front::common::pointer::Manner;
use crate::front::llvm::intrinsic::Vector;
use crate::llvm::{self, ConstId, ConstKind, FunctionId, TypeId, excerpt};
use crate::shader::{BinaryOp, Kind, Ty, Value, Values, expand};

/// The operation that a call of `callee` names, and what follows its class in the name.
pub(in crate::front::llvm) fn named<'a>(
    cx: &mut Context<'a, '_>,
    callee: FunctionId,
    opcode: Operand,
) -> Result<(Op, &'a [u8])> {
    let opcode = cx.known(opcode, "an opcode")?;
    let op = Op::from_code(opcode).ok_or(UnknownOpcode { opcode })?;
    let name = &cx.module[cx.module[callee].header.name];
    let mut parts = name[OP_PREFIX.len()..].splitn(2, |&byte| byte == b'.');
    if parts.next() != Some(op.class().as_bytes()) {
        return Err(OperationName { name: excerpt(name), opcode, operation: op.name(), class: op.class() }.into());
    }
    cx.shared.needs_validation = true;
    Ok((op, parts.next().unwrap_or_default()))
}

/// A direct call of an operation that takes no payload.
pub(in crate::front::llvm) fn direct(
    cx: &mut Context,
    op: Op,
    ty: TypeId,
    arguments: &[Operand],
) -> Result<Option<Values>> {
    match op {
        Op::CreateHandle | Op::CreateHandleForLib => {
            Err(NoShaderForm { what: "a handle made from the metadata of finished DXIL" }.into())
        }
        Op::CreateHandleFromHeap | Op::CreateHandleFromBinding | Op::AnnotateHandle => {
            Ok(resource::operation_handle(cx, op, arguments)?.map(one))
        }
        Op::VectorReduceAnd => vector_operation(cx, Vector::Reduce(BinaryOp::And), op, ty, arguments),
        Op::VectorReduceOr => vector_operation(cx, Vector::Reduce(BinaryOp::Or), op, ty, arguments),
        Op::FDot => vector_operation(cx, Vector::Dot, op, ty, arguments),
        Op::WaveMatch => wave_match(cx, ty, arguments),
        Op::RawBufferVectorLoad | Op::RawBufferVectorStore => vector_access(cx, ty, arguments),
        _ => operation(cx, op, ty, arguments, &[], true),
    }
}

/// Two vectors match where all their components do.
fn wave_match(cx: &mut Context, ty: TypeId, arguments: &[Operand]) -> Result<Option<Values>> {
    let op = Op::WaveMatch;
    let overload = overload(cx, op, ty, arguments)?;
    let Some(operands) = operation_operands(cx, op, overload, arguments, true)? else { return Ok(None) };
    let mut all: Option<Values> = None;
    for &lane in operands.iter().flatten() {
        let Some(mask) = apply_to_lanes(cx, op, overload, ty, &[one(lane)])? else { return Ok(None) };
        all = Some(match all {
            Some(so_far) => so_far.into_iter().zip(mask).map(|(x, y)| cx.b.and(x, y)).collect(),
            None => mask,
        });
    }
    Ok(all)
}

/// `op` on each lane of the arguments, which `constants` follow. With `is_direct`, `undef` stays what it is.
pub(super) fn operation(
    cx: &mut Context,
    op: Op,
    ty: TypeId,
    arguments: &[Operand],
    constants: &[u32],
    is_direct: bool,
) -> Result<Option<Values>> {
    let overload = overload(cx, op, ty, arguments)?;
    let Some(mut operands) = operation_operands(cx, op, overload, arguments, is_direct)? else { return Ok(None) };
    operands.extend(constants.iter().map(|&constant| one(cx.b.i8(constant))));
    if is_direct && !stage_io::address_signature(cx, op, overload, &mut operands)? {
        return Ok(None);
    }
    apply_to_lanes(cx, op, overload, ty, &operands)
}

fn overload(cx: &mut Context, op: Op, result: TypeId, arguments: &[Operand]) -> Result<Ty> {
    if !op.is_overloaded() {
        return Ok(Ty::Void);
    }
    let typed = op.params().iter().zip(arguments).find(|(param, _)| param.ty == OpType::Overload);
    let leaves = cx.leaves(typed.map_or(result, |(_, &argument)| argument.ty))?;
    let overloads = op.overloads(cx.b.shader.target.dxil);
    Ok(match cx.shared.types[leaves].first() {
        Some(Leaf { bits: 1, .. }) if op.is(Traits::WAVE) && !overloads.contains(Overloads::I1) => Ty::I32,
        Some(Leaf { bits: 8, .. }) => Ty::I8,
        Some(Leaf { bits: 16, ty, .. }) if !ty.is_float() => cx.native_i16(),
        leaf => leaf.map_or(Ty::I32, |leaf| leaf.ty),
    })
}

fn operation_operands(
    cx: &mut Context,
    op: Op,
    overload: Ty,
    arguments: &[Operand],
    is_direct: bool,
) -> Result<Option<SmallVec<[Values; 4]>>> {
    if overload == Ty::I8 {
        return Err(NoShaderForm { what: "an operation on 8-bit values" }.into());
    }
    let mut operands = SmallVec::new();
    for (param, &argument) in op.params().iter().zip(arguments) {
        let leaves = cx.leaves(argument.ty)?;
        let mut lanes = argument.values();
        let wanted = Ty::of_op(param.ty, overload);
        let is_undefined = |constant: ConstId| matches!(cx.module[constant].kind, ConstKind::Undef | ConstKind::Poison);
        let is_unused = is_direct && matches!(argument.source, llvm::Value::Const(constant) if is_undefined(constant));
        for (at, lane) in lanes.iter_mut().enumerate() {
            let leaf = cx.shared.types[leaves][at];
            let is_token = param.ty >= OpType::Handle || param.ty == OpType::Overload && overload == Ty::Void;
            let is_widened = leaf.bits == 1 && param.ty == OpType::Overload && op.is(Traits::WAVE);
            let fits = is_widened || leaf.bits == wanted.bits() && leaf.ty.is_float() == wanted.is_float();
            *lane = match cx.b.as_constant(*lane) {
                _ if is_token != (leaf.role == Role::Token) => return Ok(None),
                position if matches!(wanted, Ty::Several | Ty::HitObject) => object(cx, position)?,
                _ if !fits => return Ok(None),
                _ if is_unused && !is_token => cx.b.unused(wanted),
                None if wanted == Ty::I8 => {
                    return Err(NotConstant { operation: op.name(), operand: param.name }.into());
                }
                _ if wanted == Ty::I16 => {
                    cx.use_16_bit_types();
                    cx.b.resize(*lane, wanted, false)
                }
                _ => cx.b.resize(*lane, wanted, false),
            };
        }
        operands.push(lanes);
    }
    Ok(Some(operands))
}

fn apply_to_lanes(cx: &mut Context, op: Op, overload: Ty, ty: TypeId, operands: &[Values]) -> Result<Option<Values>> {
    let leaves = cx.leaves(ty)?;
    let lanes = operands.iter().map(|operand| operand.len()).max().unwrap_or(1);
    let fields = leaves.len() / lanes.max(1);
    if fields > Ty::fields(op.result(), overload) as usize {
        return Ok(None);
    }
    let results = math::each_lane(cx, operands, |cx, lane| {
        let result = expand::operation(&mut cx.b, op, overload, lane);
        Ok(Some(match (op.result(), cx.b.ty(result)) {
            (OpType::Void, _) => Values::new(),
            (OpType::HitObject | OpType::NodeHandle | OpType::NodeRecordHandle, _) => {
                cx.objects.push(result);
                one(cx.b.i32(cx.objects.len() as u32))
            }
            (_, Ty::Several) => (0..fields as u32).map(|field| cx.b.extract(result, field)).collect(),
            _ => one(result),
        }))
    })?;
    if op.memory() == Memory::NoReturn && results.is_some() {
        cx.b.unreachable();
    }
    let held = |(value, leaf): (Value, &Leaf)| match (cx.b.ty(value), leaf.bits) {
        (Ty::I16, 16) if !leaf.ty.is_float() => cx.b.resize(value, leaf.ty, false),
        (Ty::I32, 1) if op.is(Traits::WAVE) => cx.b.reinterpret(value, Ty::I1),
        _ => value,
    };
    let results = results.filter(|results| results.len() == leaves.len());
    Ok(results.map(|results| results.into_iter().zip(&cx.shared.types[leaves]).map(held).collect()))
}

fn object(cx: &Context, position: Option<u64>) -> Result<Value> {
    let object = position.and_then(|position| cx.objects.get((position as usize).checked_sub(1)?));
    Ok(*object.ok_or(NoShaderForm { what: "a hit object that is chosen at run time" })?)
}

/// An operation whose operand at `position` is a pointer to a struct. `payload` takes its place.
pub(in crate::front::llvm) fn with_payload(
    cx: &mut Context,
    op: Op,
    ty: TypeId,
    arguments: &[Operand],
    position: usize,
    payload: Value,
) -> Result<Option<Values>> {
    let Some(mut operands) = operation_operands(cx, op, Ty::Void, arguments, true)? else { return Ok(None) };
    operands[position] = one(payload);
    apply_to_lanes(cx, op, Ty::Void, ty, &operands)
}

fn vector_operation(cx: &mut Context, which: Vector, op: Op, ty: TypeId, args: &[Operand]) -> Result<Option<Values>> {
    let first = args[0].ty;
    let is_offered = op.overloads(op.since()).allows(cx.module, first);
    let fits = is_offered && args.iter().all(|&other| other.ty == first);
    if fits { vector::vector_intrinsic(cx, which, ty, args) } else { Ok(None) }
}

/// `RawBufferVectorLoad` or `RawBufferVectorStore`. Only a structured buffer has an offset beside the index.
fn vector_access(cx: &mut Context, ty: TypeId, arguments: &[Operand]) -> Result<Option<Values>> {
    let [handle, index, offset] = joined(&arguments[..3])[..] else { return Ok(None) };
    if [handle, index, offset].iter().any(|&value| cx.b.ty(value) != Ty::I32) {
        return Ok(None);
    }
    let (start, offset) = match cx.b.function()[offset].kind {
        Kind::Undefined => (handle, index),
        _ => (cx.b.element(handle, &[index]), offset),
    };
    let pointer = cx.b.offset(start, offset);
    match (cx.module.types.fields(ty), arguments) {
        (Some(&[vector, TypeId::I32]), [_, _, _, _]) => {
            let mut results = memory::load(cx, vector, pointer, Manner::IN_BUFFER)?;
            // The validator refuses any use of a status that no load gave.
            results.push(cx.b.unused(Ty::I32));
            Ok(Some(results))
        }
        (_, &[_, _, _, value, _]) => {
            let values = value.values();
            memory::store(cx, value.ty, pointer, &values, Manner::IN_BUFFER).map(|()| Some(Values::new()))
        }
        _ => Ok(None),
    }
}
