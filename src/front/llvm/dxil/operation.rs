//! Builds a call of `dx.op.*` whose operands are scalars. The validator has checked their number and their types.

use super::resources::{self, Tables};
use crate::diagnostic::Result;
use crate::diagnostic::table::{Internal, NotConstant, NotKnown};
use crate::dxil::{Memory, NodeIoFlags, Op, OpType, ResourceType};
use crate::front::common::node;
use crate::front::common::pointer::{self, Manner};
use crate::front::llvm::lower::{Context, one};
use crate::front::llvm::operator;
use crate::llvm::{InstId, Module, TypeId, Value as Operand};
use crate::shader::{Builder, Kind, RecordAccess, Ty, Value, Values, expand};

/// The type that a call is overloaded by; `Void` for none, and for a struct. `None` if it is no scalar of the shader's.
pub(in crate::front::llvm) fn overload(module: &Module, op: Op, result: TypeId, arguments: &[Operand]) -> Option<Ty> {
    if !op.is_overloaded() || op == Op::CreateHandleForLib {
        return Some(Ty::Void);
    }
    let typed = op.params().iter().zip(arguments).find(|(param, _)| param.ty == OpType::Overload);
    let ty = match typed {
        Some((_, &argument)) => module.type_of(argument),
        None => module.types.fields(result).and_then(|fields| fields.first().copied()).unwrap_or(result),
    };
    operator::scalar(ty)
}

/// `operands` are the scalars of the arguments after the opcode.
pub(in crate::front::llvm) fn build(
    cx: &mut Context,
    tables: &Tables,
    call: InstId,
    (op, overload): (Op, Ty),
    operands: &mut [Value],
) -> Result<Values> {
    if let Some(handle) = handle(cx, tables, call, op, operands)? {
        return Ok(one(handle));
    }
    let b = &mut cx.b;
    for (param, operand) in op.params().iter().zip(&mut *operands).filter(|(param, _)| param.ty == OpType::I8) {
        let number = b.as_constant(*operand).ok_or(NotConstant { operation: op.name(), operand: param.name })?;
        *operand = b.i8(number as u32);
    }
    if matches!(op, Op::RawBufferLoad | Op::RawBufferStore) && overload.bits() == 64 && !b.shader.target.has_dxil(3) {
        return through_memory(b, overload, operands);
    }
    let result = expand::operation(b, op, overload, operands);
    let fields = cx.module.types.fields(cx.module[call].ty).map_or(0, <[_]>::len);
    let results = match b.ty(result) {
        Ty::Void => Values::new(),
        Ty::Several => (0..fields as u32).map(|field| b.extract(result, field)).collect(),
        _ => one(result),
    };
    if op.memory() == Memory::NoReturn {
        b.unreachable();
    }
    Ok(results)
}

/// The token, if the operation makes or annotates a handle. Each model has its own operations for that.
fn handle(cx: &mut Context, tables: &Tables, call: InstId, op: Op, operands: &[Value]) -> Result<Option<Value>> {
    let word = |value| cx.b.as_constant(value).map(|bits| bits as u32).ok_or(NotKnown { what: "an annotation" });
    let (handle, is_non_uniform) = match (op, operands) {
        (Op::CreateHandle | Op::CreateHandleFromBinding, &[.., register, is_non_uniform]) => {
            (tables.bound_handle(&mut cx.b, call, register)?, is_non_uniform)
        }
        (Op::CreateHandleFromHeap, &[index, _, is_non_uniform]) => {
            (resources::heap_handle(cx, ResourceType::default(), index), is_non_uniform)
        }
        (Op::CreateHandleForLib, &[object]) => return Ok(Some(object)),
        (Op::CreateHandleForLib, _) => return Err(NotKnown { what: "the resource of a handle" }.into()),
        (Op::AnnotateHandle, &[handle, basics, details]) => {
            let said = ResourceType::from_words([word(basics)?, word(details)?]);
            return Ok(Some(resources::annotate(cx, handle, said)));
        }
        (Op::AnnotateNodeHandle | Op::AnnotateNodeRecordHandle, &[handle, flags, size]) => {
            let info = node::Info { flags: NodeIoFlags::from_bits_retain(word(flags)?), record_size: word(size)? };
            return Ok(Some(node::annotate(&mut cx.b, op, handle, info)));
        }
        _ => return Ok(None),
    };
    let is_uniform = cx.b.as_constant(is_non_uniform) == Some(0);
    Ok(Some(if is_uniform { handle } else { resources::non_uniform(&mut cx.b, handle) }))
}

/// Two libraries may give one record two types, and so two slots. Nothing is assumed of a record that can be written.
pub(in crate::front::llvm) fn record_access(b: &Builder, records: Value) -> RecordAccess {
    let annotation = b.function().matches(records, Kind::Op(Op::AnnotateNodeRecordHandle, Ty::Void));
    let flags =
        annotation.and_then(|[_, words]| b.as_constant(words)).map(|words| NodeIoFlags::from_bits_retain(words as u32));
    let is_read_only =
        |flags: NodeIoFlags| flags.contains(NodeIoFlags::INPUT) && !flags.contains(NodeIoFlags::READ_WRITE);
    if flags.is_some_and(is_read_only) { RecordAccess::Read } else { RecordAccess::Coherent }
}

/// A raw load or store of 64-bit numbers as plain accesses, which `legalise` splits into words for a model before 6.3.
fn through_memory(b: &mut Builder, ty: Ty, operands: &[Value]) -> Result<Values> {
    let &[handle, index, offset, ref values @ .., mask, _] = operands else {
        return Err(Internal { what: "a raw access lacks operands" }.into());
    };
    // Only a structured buffer has an offset beside the index.
    let start = match b.function()[offset].kind {
        Kind::Unused => b.offset(handle, index),
        _ => {
            let element = b.element(handle, &[index]);
            b.offset(element, offset)
        }
    };
    let mask = b.as_constant(mask).ok_or(Internal { what: "a mask is no constant" })?;
    let mut results = Values::from_elem(b.undefined(ty), 4);
    for lane in (0..4).filter(|lane| mask >> lane & 1 != 0) {
        let offset = lane as u32 * ty.bytes();
        match values.get(lane) {
            Some(&value) => pointer::store_bytes(b, start, offset, value, ty.bytes(), Manner::IN_BUFFER),
            None => results[lane] = pointer::load_bytes(b, ty, start, offset, ty.bytes(), Manner::IN_BUFFER),
        }
    }
    // The validator refuses any use of a status that no load gave.
    results.push(b.unused(Ty::I32));
    Ok(if values.is_empty() { results } else { Values::new() })
}
