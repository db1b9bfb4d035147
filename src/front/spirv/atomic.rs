//! Atomic operations and barriers, with their scopes and semantics.

use super::context::{Context, Lanes, one};
use super::{memory, wrong_type};
use crate::diagnostic::Result;
use crate::dxil::{AtomicBinOp, BarrierMode};
use crate::front::common::resource;
use crate::shader::expand::{self, Update};
use crate::shader::{Access, Sharing};
use crate::spirv::grammar::{MemorySemantics, Scope};
use crate::spirv::{Instruction, Opcode};
use crate::target::Stage;

const ACQUIRES: MemorySemantics =
    MemorySemantics::ACQUIRE.union(MemorySemantics::ACQUIRE_RELEASE).union(MemorySemantics::SEQUENTIALLY_CONSISTENT);
const RELEASES: MemorySemantics = ACQUIRES.difference(MemorySemantics::ACQUIRE).union(MemorySemantics::RELEASE);

/// Which memory is ordered, and for whom.
#[derive(Clone, Copy)]
struct Order {
    scope: Option<Scope>,
    semantics: MemorySemantics,
}

impl Order {
    /// Reads a scope and the semantics after it.
    fn read(cx: &mut Context, inst: &Instruction, position: usize) -> Result<Self> {
        let scope = Scope::from_u32(cx.constant(inst, position)?);
        Ok(Self { scope, semantics: MemorySemantics::from_bits_truncate(cx.constant(inst, position + 1)?) })
    }

    /// Only stages with groups have the fences of a group.
    fn fences(self, cx: &Context) -> BarrierMode {
        let mut mode = BarrierMode::empty();
        if self.scope == Some(Scope::Invocation) {
            return mode;
        }
        if self.semantics.intersects(MemorySemantics::UNIFORM_MEMORY | MemorySemantics::IMAGE_MEMORY) {
            let is_in_group = cx.has_groups() && matches!(self.scope, Some(Scope::Workgroup | Scope::Subgroup));
            mode |= if is_in_group { BarrierMode::UAV_FENCE_THREAD_GROUP } else { BarrierMode::UAV_FENCE_GLOBAL };
        }
        if cx.has_groups()
            && self.semantics.intersects(MemorySemantics::WORKGROUP_MEMORY | MemorySemantics::OUTPUT_MEMORY)
        {
            mode |= BarrierMode::GROUP_SHARED_FENCE;
        }
        mode
    }

    fn fence_if(self, cx: &mut Context, ordering: MemorySemantics) {
        let mode = self.fences(cx);
        if self.semantics.intersects(ordering) && !mode.is_empty() {
            resource::barrier(&mut cx.b, mode);
        }
    }
}

/// The lanes of a subgroup run in step, so a barrier for them alone orders memory and waits for no one.
pub(super) fn barrier(cx: &mut Context, inst: &Instruction) -> Result<()> {
    let is_control = inst.op == Opcode::ControlBarrier;
    let waits = is_control && cx.constant(inst, 0)? == Scope::Workgroup as u32;
    let mut mode = Order::read(cx, inst, is_control.into())?.fences(cx);
    cx.thread.is_waiting = waits && cx.stage == Stage::Hull;
    if waits && cx.has_groups() {
        // Waiting is valid only together with a fence.
        mode = BarrierMode::SYNC_THREAD_GROUP | if mode.is_empty() { BarrierMode::GROUP_SHARED_FENCE } else { mode };
    }
    if !mode.is_empty() {
        resource::barrier(&mut cx.b, mode);
    }
    Ok(())
}

/// What an instruction does with the old value and its operand.
fn update_of(op: Opcode) -> Option<Update> {
    use Opcode::*;
    Some(match op {
        AtomicExchange => Update::Native(AtomicBinOp::Exchange),
        AtomicIAdd | AtomicIIncrement => Update::Native(AtomicBinOp::Add),
        AtomicISub | AtomicIDecrement => Update::Sub,
        AtomicSMin => Update::Native(AtomicBinOp::IMin),
        AtomicSMax => Update::Native(AtomicBinOp::IMax),
        AtomicUMin => Update::Native(AtomicBinOp::UMin),
        AtomicUMax => Update::Native(AtomicBinOp::UMax),
        AtomicAnd => Update::Native(AtomicBinOp::And),
        AtomicOr => Update::Native(AtomicBinOp::Or),
        AtomicXor => Update::Native(AtomicBinOp::Xor),
        AtomicFAddEXT => Update::FAdd,
        AtomicFMinEXT => Update::FMin,
        AtomicFMaxEXT => Update::FMax,
        _ => return None,
    })
}

/// `None` for an instruction of another family.
pub(super) fn operate(cx: &mut Context, inst: &Instruction) -> Result<Option<Lanes>> {
    use Opcode::*;
    let update = update_of(inst.op);
    if update.is_none() && !matches!(inst.op, AtomicLoad | AtomicStore | AtomicCompareExchange) {
        return Ok(None);
    }
    let pointer = cx.operand(inst, 0)?;
    let (address, _) = memory::address(cx, pointer)?;
    let numeric = cx.numeric(memory::pointee(cx, pointer)?)?;
    let ty = numeric.ty;
    let fits = match inst.op {
        AtomicLoad | AtomicStore | AtomicExchange => true,
        AtomicFAddEXT | AtomicFMinEXT | AtomicFMaxEXT => ty.is_float(),
        _ => numeric.is_integer(),
    };
    if !fits || numeric.count() != 1 || numeric.bits < 16 {
        return Err(wrong_type());
    }
    let order = Order::read(cx, inst, 1)?;
    let whole = Access { sharing: Sharing::Atomic, ..Access::of(ty) };
    order.fence_if(cx, RELEASES);
    let result = match (inst.op, update) {
        (AtomicIIncrement | AtomicIDecrement, Some(update)) => {
            let step = cx.b.int(ty, 1);
            one(expand::atomic(&mut cx.b, update, address, step))
        }
        (_, Some(update)) => {
            let value = cx.scalar(inst, 3, ty)?;
            one(expand::atomic(&mut cx.b, update, address, value))
        }
        (AtomicLoad, _) => one(cx.b.load_with(ty, address, whole)),
        (AtomicStore, _) => {
            let value = cx.scalar(inst, 3, ty)?;
            cx.b.store_with(address, value, whole);
            Lanes::new()
        }
        _ => {
            let new = cx.scalar(inst, 4, ty)?;
            let expected = cx.scalar(inst, 5, ty)?;
            one(cx.b.compare_exchange(address, expected, new))
        }
    };
    order.fence_if(cx, ACQUIRES);
    Ok(Some(result))
}
