//! Refuses a barrier that asks for more than its stage has.

use super::check::needs;
use crate::diagnostic::Result;
use crate::diagnostic::table::BadBarrier;
use crate::dxil::{Barrier, BarrierSemantics, MemoryTypes, Op, Stages};
use crate::shader::ir::*;
use crate::target::{DxilVersion, Stage, Target};

pub(super) fn check(function: &Function, op: Op, operands: &[Value], stage: Stage, target: Target) -> Result<()> {
    let constant = |position: usize| function.constant(operands[position]);
    let exceeds = |position, known: u32| constant(position).is_some_and(|flags| flags & !u64::from(known) != 0);
    let barrier = Barrier::with(op, constant);
    let cause = match stage {
        _ if op == Op::BarrierByMemoryType && exceeds(0, MemoryTypes::all().bits()) => {
            "names an unknown kind of memory"
        }
        _ if op != Op::Barrier && exceeds(1, BarrierSemantics::all().bits()) => "has an unknown flag",
        _ if barrier.reorders && !target.has_model(9) => {
            return Err(needs("`REORDER_SCOPE`".to_owned(), DxilVersion::new(1, 9), target));
        }
        // Its caller decides.
        Stage::Library => return Ok(()),
        _ if barrier.needs_group && !Stages::GROUPS.has(stage) => "needs a thread group, and this stage has none",
        _ if barrier.needs_node && stage != Stage::Node => "names records, which only a node has",
        _ if barrier.reorders && stage != Stage::RayGeneration => "has `REORDER_SCOPE`, which is for ray generation",
        _ => return Ok(()),
    };
    Err(BadBarrier { stage: stage.name(), cause }.into())
}
