//! Sends each instruction to the file of its family.

use super::{branch, call};
use crate::diagnostic::Result;
use crate::dxil::Op;
use crate::front::spirv::context::{Context, Lanes, Operand, one};
use crate::front::spirv::{
    arithmetic, atomic, composite, constant, convert, debug, image, interface, invalid, math, memory, ray, ray_query,
    stage, subgroup, unsupported, variable,
};
use crate::shader::{Ty, expand};
use crate::spirv::grammar::{GlslStd450Op, SpvAmdShaderTrinaryMinmaxOp};
use crate::spirv::{Flags, Instruction, InstructionSet, Opcode};

pub(super) fn step(cx: &mut Context, inst: &Instruction) -> Result<()> {
    use Opcode::*;
    let module = cx.module;
    cx.b.fast = cx.may_be_fast
        && !(module.all_flags.contains(Flags::PRECISE)
            && module.decorations(inst.result).flags.contains(Flags::PRECISE));
    let result = match inst.op {
        Load => memory::load(cx, inst)?,
        Store => return memory::store(cx, inst),
        AccessChain | InBoundsAccessChain | PtrAccessChain => memory::access_chain(cx, inst)?,
        Variable => variable::local(cx, inst)?,
        ImageTexelPointer => image::texel_pointer(cx, inst)?,
        Undef => constant::blank(cx, inst)?,
        FunctionCall => return call(cx, inst),
        Phi if cx.thread.values[module.number(inst.result)].is_none() => {
            return Err(invalid("a phi does not start its block"));
        }
        Label | Phi | LoopMerge | SelectionMerge | Line | NoLine | Nop | AssumeTrueKHR => return Ok(()),
        // The order of fragments holds for all accesses to a resource that asks for it.
        BeginInvocationInterlockEXT | EndInvocationInterlockEXT => return Ok(()),
        ExtInst | ExtInstWithForwardRefsKHR => match extended(cx, inst)? {
            Some(scalars) => cx.value(&scalars, inst.ty)?,
            None => return Ok(()),
        },
        op if crate::spirv::is_terminator(op) => return branch::terminator(cx, inst),
        _ => match compute(cx, inst)? {
            Some(result) => result,
            None => {
                let scalars = operate(cx, inst)?;
                cx.value(&scalars, inst.ty)?
            }
        },
    };
    cx.define(inst.result, result);
    Ok(())
}

/// The result of an instruction that only computes; `None` for any other.
#[inline]
pub(in crate::front::spirv) fn compute(cx: &mut Context, inst: &Instruction) -> Result<Option<Operand>> {
    use Opcode::*;
    let scalars = match inst.op {
        CompositeExtract => return composite::extract(cx, inst).map(Some),
        CompositeConstruct => return composite::construct(cx, inst).map(Some),
        CompositeConstructReplicateEXT => return composite::replicate(cx, inst).map(Some),
        CompositeInsert => return composite::insert(cx, inst).map(Some),
        CopyObject | CopyLogical | ExpectKHR => return composite::copy(cx, inst).map(Some),
        Select => composite::select(cx, inst)?,
        VectorShuffle => composite::shuffle(cx, inst)?,
        VectorExtractDynamic | VectorInsertDynamic => composite::at_computed_index(cx, inst)?,
        Transpose => composite::transpose(cx, inst)?,
        ConvertFToU | ConvertFToS | ConvertSToF | ConvertUToF | UConvert | SConvert | FConvert => {
            convert::number(cx, inst)?
        }
        QuantizeToF16 => convert::quantize(cx, inst)?,
        Bitcast => convert::bitcast(cx, inst)?,
        _ => match arithmetic::compute(cx, inst)? {
            Some(scalars) => scalars,
            None => return Ok(None),
        },
    };
    cx.value(&scalars, inst.ty).map(Some)
}

/// The instructions that need more than their operands. One without a result gives no scalars.
fn operate(cx: &mut Context, inst: &Instruction) -> Result<Lanes> {
    use Opcode::*;
    match inst.op {
        CopyMemory => memory::copy(cx, inst)?,
        ControlBarrier | MemoryBarrier => atomic::barrier(cx, inst)?,
        DemoteToHelperInvocation => branch::demote(cx),
        EmitVertex | EmitStreamVertex | EndPrimitive | EndStreamPrimitive => stage::geometry(cx, inst)?,
        SetMeshOutputsEXT => stage::set_mesh_counts(cx, inst)?,
        ImageWrite => image::write(cx, inst)?,
        ArrayLength => return memory::array_length(cx, inst).map(one),
        PtrEqual | PtrNotEqual | PtrDiff => return memory::compare_pointers(cx, inst).map(one),
        IsHelperInvocationEXT => return Ok(one(expand::operation(&mut cx.b, Op::IsHelperLane, Ty::I1, &[]))),
        TraceRayKHR | ExecuteCallableKHR | ReportIntersectionKHR => return ray::call(cx, inst),
        _ => {
            for family in [image::operate, atomic::operate, subgroup::operate, ray_query::operate] {
                if let Some(scalars) = family(cx, inst)? {
                    return Ok(scalars);
                }
            }
            return Err(unsupported(format_args!("`Op{:?}`", inst.op)));
        }
    }
    Ok(Lanes::new())
}

/// `None` for an instruction that means nothing to the code.
fn extended(cx: &mut Context, inst: &Instruction) -> Result<Option<Lanes>> {
    let own = inst.shifted(inst.op, 2);
    match cx.module.instruction_set(inst.word(0)?)? {
        InstructionSet::Glsl => match inst.code(1, GlslStd450Op::from_u32)? {
            op @ (GlslStd450Op::InterpolateAtCentroid
            | GlslStd450Op::InterpolateAtSample
            | GlslStd450Op::InterpolateAtOffset) => interface::interpolate(cx, op, &own).map(Some),
            op => math::glsl(cx, op, &own).map(Some),
        },
        InstructionSet::TrinaryMinMax => {
            math::of_three(cx, inst.code(1, SpvAmdShaderTrinaryMinmaxOp::from_u32)?, &own).map(Some)
        }
        InstructionSet::DebugInfo => {
            debug::instruction(cx, inst);
            Ok(None)
        }
        InstructionSet::NonSemantic => Ok(None),
        InstructionSet::Unknown => {
            let set = cx.module.instruction(cx.module.definition(inst.word(0)?).at);
            Err(unsupported(format_args!("an instruction of the set {:?}", set.text(1))))
        }
    }
}
