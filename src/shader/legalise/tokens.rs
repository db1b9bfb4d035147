//! Refuses a pointer or handle that is used as a number.

use crate::diagnostic::Result;
use crate::diagnostic::table::{PointerAsNumber, Raise};
use crate::dxil::OpType;
use crate::shader::analysis::{Live, Operand};
use crate::shader::ir::*;
use crate::target::ShaderModel;

/// Refuses a pointer or handle anywhere but where one belongs, since none exists at run time.
pub(super) fn check(shader: &Shader, function: &Live) -> Result<()> {
    let is_exposed = |value| {
        function.slot_of(value).is_some_and(|slot| shader.slots[slot].is_exposed())
            && function[value].kind.is_blockless()
    };
    let is_passable = |value: Value| match function[value].kind {
        Kind::Handle { resource, .. } => {
            shader.target.model == ShaderModel::OFFLINE && shader.resources[resource].placement != Placement::Heap
        }
        _ => false,
    };
    let belongs = |value: Value, Operand { user, position }| match function[user].kind {
        Kind::Op(op, overload) => match op.params()[position].ty {
            OpType::Handle => matches!(function[value].kind, Kind::Handle { .. }),
            ty => ty == OpType::Overload && overload == Ty::Void && is_exposed(value),
        },
        Kind::Call(_) => is_exposed(value) || is_passable(value),
        kind => position == 0 && (kind.is_access() || matches!(kind, Kind::Element | Kind::Offset(_) | Kind::Cell)),
    };
    let mut misuse = None;
    function.for_each_use(|value, block, operand| {
        let is_token =
            matches!(function[value].kind, Kind::Address(_) | Kind::Handle { .. } | Kind::Element | Kind::Offset(_));
        if is_token && !operand.is_some_and(|operand| belongs(value, operand)) {
            misuse.get_or_insert(operand.map_or(function[block].origin, |operand| function[operand.user].origin));
        }
    });
    misuse.map_or(Ok(()), |origin| Err(PointerAsNumber {}.at(origin)))
}
