//! The nodes of work graphs. Each of their objects is one handle, so it passes through variables and calls like a number.

mod attributes;
mod parameter;
mod record;

pub(super) use attributes::describe;
use hashbrown::HashMap;

use super::method::MethodCall;
use super::{Walk, malformed};
use crate::diagnostic::Result;
use crate::diagnostic::table::BadNode;
use crate::dxil::{BarrierSemantics, NodeIoFlags, Op};
use crate::front::common::node::{self, Info};
use crate::hlsl::builtin::NodeMethod;
use crate::hlsl::tree::{Object, ObjectKind, TypeId};
use crate::shader::{RecordAccess, Ty, Value, Values};

/// What the walk of one node knows of its records.
#[derive(Default)]
pub(super) struct Records {
    /// The address of each slot.
    slots: HashMap<(TypeId, RecordAccess), Value>,
    is_input_coherent: bool,
}

impl Walk<'_, '_> {
    fn node_info(&mut self, object: Object) -> Result<Info> {
        let flags = object.node_flags().ok_or_else(|| malformed("a node of another type"))?;
        let record_size =
            if flags.contains(NodeIoFlags::EMPTY_RECORD) { 0 } else { self.laid_record(object.element).size };
        Ok(Info { flags, record_size })
    }

    pub(super) fn node_method(&mut self, method: NodeMethod, call: &MethodCall) -> Result<Values> {
        let handle = call.handle;
        let argument =
            || call.operands.values.first().map(|only| only[0]).ok_or_else(|| malformed("a missing argument"));
        let (op, operands) = match method {
            NodeMethod::Output => {
                let info = self.node_info(call.object)?;
                return Ok(Values::from_elem(node::output_at(&mut self.b, handle, argument()?, info), 1));
            }
            NodeMethod::Allocate => {
                let info = self.node_info(self.object(call.result)?)?;
                return Ok(Values::from_elem(node::allocate(&mut self.b, handle, argument()?, info), 1));
            }
            NodeMethod::Increment { per_thread } => {
                (Op::IncrementOutputCount, vec![handle, argument()?, self.b.bool(per_thread)])
            }
            NodeMethod::Complete => (Op::OutputComplete, vec![handle]),
            NodeMethod::Count => (Op::GetInputRecordCount, vec![handle]),
            NodeMethod::IsValid => (Op::NodeOutputIsValid, vec![handle]),
            NodeMethod::FinishedSharing => (Op::FinishedCrossGroupSharing, vec![handle]),
            NodeMethod::Record => return Err(malformed("a record as a call")),
        };
        // The threads that run one of the effects together are those that the source brings there together.
        if op.memory() == crate::dxil::Memory::Write {
            self.flow.note_wave_operation();
        }
        let result = self.b.op(op, Ty::Void, &operands);
        Ok((call.result != TypeId::VOID).then_some(result).into_iter().collect())
    }
}

/// A barrier's scope cannot be wider than the threads that see its records.
pub(super) fn check_barrier(object: Object, semantics: Option<u64>) -> Result<()> {
    let asks = |scope: BarrierSemantics| semantics.is_some_and(|flags| flags & u64::from(scope.bits()) != 0);
    let cause = match object.kind {
        _ if !object.is_records() => "a barrier takes records, and not an output",
        ObjectKind::DispatchInput => return Ok(()),
        _ if asks(BarrierSemantics::DEVICE_SCOPE) => {
            "`DEVICE_SCOPE` is too wide for records that other groups do not see"
        }
        ObjectKind::ThreadInput | ObjectKind::ThreadOutputs if asks(BarrierSemantics::GROUP_SCOPE) => {
            "`GROUP_SCOPE` is too wide for the records of one thread"
        }
        _ => return Ok(()),
    };
    Err(BadNode { cause }.into())
}
