//! Finds which variables of its constant and texture buffers a module reads. One pass over the instructions.
//!
//! ```hlsl
//! cbuffer Scene { float4 tint; float4 lights[8]; float fog; };    // rows 0, 1 to 8, and 9
//! ```
//!
//! A load of row 9 reads `fog`, and one of row `min(i, 7) + 1` reads `lights`. Row `i + 1` may be `lights[i]`, but also
//! `later[i - 9]`. Programs skip the variables that reflection calls unused, so such a load counts for every array and
//! matrix that the source may read.

use super::Handles;
use crate::dxil::{DataMember, DataTypes, Op, OpCall, Program, ROW_BYTES, ResourceClass};
use crate::llvm::{BinaryOp, InstKind, Module, TypeId, Value};

/// How far the computation of a row is followed.
const MAX_DEPTH: u32 = 4;

/// A resource's class, and its position in [`Program::resources`].
type Buffer = (ResourceClass, usize);

/// Bytes of a buffer. They sort by their end.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Read {
    buffer: Buffer,
    end: u32,
    start: u32,
}

pub(crate) struct Reads {
    known: Vec<Read>,
    /// The buffers with a load that may lie anywhere.
    roamed: Vec<Buffer>,
}

impl Reads {
    pub(crate) fn new(module: &Module, program: &Program) -> Self {
        let handles = Handles::new(module, program);
        let mut reads = Self { known: Vec::with_capacity(module.insts.len() / 4), roamed: Vec::new() };
        let mut latest: Option<(Value, Option<Buffer>)> = None;
        for inst in module.insts.items() {
            let InstKind::ExtractValue { aggregate, indices } = inst.kind else { continue };
            let Some(OpCall { op: Op::CBufferLoadLegacy | Op::BufferLoad, arguments: &[handle, row, ..] }) =
                OpCall::of_value(module, aggregate)
            else {
                continue;
            };
            let has_rows = |&(class, position): &Buffer| program.resources[class][position].ty.kind.has_variables();
            latest = latest.filter(|&(known, _)| known == handle);
            let (_, buffer) =
                *latest.get_or_insert_with(|| (handle, handles.resolve(handle).resource.filter(has_rows)));
            let (Some(buffer), &[position]) = (buffer, &module[indices]) else { continue };
            let bytes = match inst.ty {
                TypeId::I64 | TypeId::DOUBLE => 8,
                _ if module.types.member(module.type_of(aggregate), 7).is_some() => 2,
                _ => 4,
            };
            let row = Least::of(module, row, MAX_DEPTH);
            let start = row.value.wrapping_mul(ROW_BYTES).saturating_add(position.saturating_mul(bytes));
            reads.known.push(Read { buffer, start, end: start.saturating_add(bytes) });
            reads.roamed.extend((!row.is_certain).then_some(buffer));
        }
        reads.known.sort_unstable();
        reads.roamed.sort_unstable();
        reads
    }

    pub(crate) fn has(&self, buffer: Buffer, variable: &DataMember, types: &DataTypes) -> bool {
        let extent = types.extent(variable.ty);
        let first = self.known.partition_point(|read| (read.buffer, read.end) <= (buffer, variable.offset));
        let end = variable.offset.saturating_add(extent.in_rows);
        self.known.get(first).is_some_and(|read| read.buffer == buffer && read.start < end)
            || variable.may_be_read && extent.is_indexable && self.roamed.binary_search(&buffer).is_ok()
    }
}

/// What a number is when all the indices in it are 0.
#[derive(Clone, Copy)]
struct Least {
    value: u32,
    /// Whether those indices are clamped, so that 0 is among their values.
    is_certain: bool,
}

impl Least {
    fn of(module: &Module, number: Value, depth: u32) -> Self {
        let unknown = Self { value: 0, is_certain: false };
        let kind = match number {
            Value::Inst(inst) if depth > 0 => module[inst].kind,
            _ => {
                return module
                    .constant_int(number)
                    .map_or(unknown, |value| Self { value: value as u32, is_certain: true });
            }
        };
        let InstKind::Binary { op, left, right } = kind else {
            return Self { is_certain: OpCall::of(module, &kind).is_some_and(|call| call.op == Op::UMin), ..unknown };
        };
        let [left, right] = [left, right].map(|operand| Self::of(module, operand, depth - 1));
        let value = match op {
            BinaryOp::Add => left.value.wrapping_add(right.value),
            BinaryOp::Or => left.value | right.value,
            BinaryOp::Mul => left.value.wrapping_mul(right.value),
            BinaryOp::Shl => left.value.wrapping_shl(right.value),
            BinaryOp::LShr => left.value.wrapping_shr(right.value),
            _ => return unknown,
        };
        Self { value, is_certain: left.is_certain && right.is_certain }
    }
}
