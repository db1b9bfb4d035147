//! The inputs and outputs of a work graph's node.
//!
//! A node or a set of records is the `I32` that its operation gives, and must reach each use without a choice on the way.
//! A record is memory: [`record`] gives a pointer into a slot that stands for all records of one type.

use super::border;
use crate::diagnostic::Result;
use crate::dxil::{NodeIo, NodeIoFlags, Op};
use crate::shader::{Builder, Home, OuterTypeId, RecordAccess, Ty, Value};

/// What a handle is annotated with.
#[derive(Clone, Copy)]
pub(crate) struct Info {
    pub flags: NodeIoFlags,
    pub record_size: u32,
}

impl From<&NodeIo> for Info {
    fn from(io: &NodeIo) -> Self {
        Self { flags: io.flags, record_size: io.record_size }
    }
}

/// `op` is `AnnotateNodeHandle` or `AnnotateNodeRecordHandle`. In the IR its two words are one number.
pub(crate) fn annotate(b: &mut Builder, op: Op, handle: Value, info: Info) -> Value {
    let words = b.int(Ty::I64, u64::from(info.record_size) << 32 | u64::from(info.flags.bits()));
    b.op(op, Ty::Void, &[handle, words])
}

/// The records that the node was launched with.
pub(crate) fn input(b: &mut Builder, info: Info) -> Value {
    let only = b.i32(0);
    let records = b.op(Op::CreateNodeInputRecordHandle, Ty::Void, &[only]);
    annotate(b, Op::AnnotateNodeRecordHandle, records, info)
}

/// The node, or the array of nodes, at this position among the entry point's outputs.
pub(crate) fn output(b: &mut Builder, position: u32, info: Info) -> Value {
    let position = b.i32(position);
    let node = b.op(Op::CreateNodeOutputHandle, Ty::Void, &[position]);
    annotate(b, Op::AnnotateNodeHandle, node, info)
}

/// One node of an array.
pub(crate) fn output_at(b: &mut Builder, array: Value, index: Value, info: Info) -> Value {
    let node = b.op(Op::IndexNodeHandle, Ty::Void, &[array, index]);
    annotate(b, Op::AnnotateNodeHandle, node, info)
}

/// New records for a node: the thread's own or the group's, as `info` says.
pub(crate) fn allocate(b: &mut Builder, node: Value, count: Value, info: Info) -> Value {
    let per_thread = b.bool(info.flags & NodeIoFlags::DISPATCH_RECORD == NodeIoFlags::THREAD_RECORD);
    let records = b.op(Op::AllocateNodeOutputRecords, Ty::Void, &[node, count, per_thread]);
    annotate(b, Op::AnnotateNodeRecordHandle, records, info)
}

/// The address of a new slot for the records of a struct type. Records that may be the same memory need the same slot.
pub(crate) fn records(b: &mut Builder, ty: OuterTypeId, access: RecordAccess) -> Result<Value> {
    border::variable(b, Home::Record(access), ty)
}

/// The pointer to one of the records behind a handle. `records` is the slot of their type.
pub(crate) fn record(b: &mut Builder, records: Value, handle: Value, index: Value) -> Value {
    b.element(records, &[handle, index])
}
