//! Constants, and the specialization constants and their expressions. Each is evaluated at its first use.

use hashbrown::HashMap;
use smallvec::{SmallVec, smallvec};

use super::context::{Context, Lanes, Operand, one};
use super::types::Numeric;
use super::{composite, invalid, walk, wrong_type};
use crate::diagnostic::table::{BadOverride, UnknownOverride};
use crate::diagnostic::{Diagnostic, Result};
use crate::front::common::entry::listed;
use crate::front::common::value;
use crate::shader::{Builder, Ty, Value};
use crate::spirv::{GLOBAL, Id, Instruction, Module, Opcode, origin};

/// The caller's values, by specialization id.
pub(super) fn overrides(module: &Module, given: &[(String, f64)]) -> Result<HashMap<u32, f64>> {
    if given.is_empty() {
        return Ok(HashMap::new());
    }
    let constants = module.specialization_constants.iter();
    let known: Vec<_> =
        constants.filter_map(|&id| Some((module.name(id), module.decorations(id).specialization_id?))).collect();
    let keys = |(name, id): &(String, u32)| [(id.to_string(), *id), (name.clone(), *id)];
    let ids: HashMap<_, _> = known.iter().flat_map(keys).filter(|(key, _)| !key.is_empty()).collect();
    let resolve = |(name, value): &(String, f64)| {
        let shown = known.iter().map(|(name, id)| if name.is_empty() { id.to_string() } else { name.clone() });
        let id = ids.get(name).ok_or_else(|| UnknownOverride { name: name.clone(), known: listed(shown) })?;
        Ok((*id, *value))
    };
    given.iter().map(resolve).collect()
}

/// The value of an id that has none yet, which only a constant may lack. Those that it is made of are evaluated first.
#[inline(never)]
pub(super) fn evaluate(cx: &mut Context, id: Id) -> Result<Operand> {
    let module = cx.module;
    let mut pending: SmallVec<[Id; 8]> = smallvec![id];
    let mut last = None;
    while let Some(&id) = pending.last() {
        let definition = module.definition(id);
        if definition.block != GLOBAL || !definition.op.is_constant() && definition.op != Opcode::Undef {
            return Err(invalid(format_args!("%{id} has no value here")));
        }
        let at_constant = |error: Diagnostic| error.or_at(origin(definition.at));
        let inst = module.instruction(definition.at);
        let waiting = pending.len();
        last = cx.thread.values[module.number(id)];
        if last.is_none() {
            let parts = parts_of(&inst);
            if parts
                .iter()
                .any(|&part| module.definition(part).at >= inst.at || module.definition(part).op == Opcode::Variable)
            {
                return Err(at_constant(invalid("a constant is made of what is no constant before it")));
            }
            pending.extend(parts.iter().copied().filter(|&part| cx.thread.values[module.number(part)].is_none()));
        }
        if pending.len() == waiting {
            pending.pop();
            if last.is_none() {
                let operand = compute(cx, &inst).map_err(at_constant)?;
                cx.define_global(id, operand);
                cx.check_size()?;
                last = Some(operand);
            }
        }
    }
    last.ok_or_else(|| invalid(format_args!("%{id} has no value here")))
}

/// The operands of a constant's instruction that are ids.
fn parts_of<'a>(inst: &Instruction<'a>) -> &'a [Id] {
    let first = |count: usize| &inst.rest(1)[..count.min(inst.rest(1).len())];
    match (inst.op, inst.operands.first().copied().and_then(Opcode::from_u32)) {
        (Opcode::Constant | Opcode::SpecConstant, _) => &[],
        (Opcode::SpecConstantOp, Some(Opcode::CompositeExtract)) => first(1),
        (Opcode::SpecConstantOp, Some(Opcode::CompositeInsert | Opcode::VectorShuffle)) => first(2),
        (Opcode::SpecConstantOp, _) => inst.rest(1),
        _ => inst.operands,
    }
}

fn compute(cx: &mut Context, inst: &Instruction) -> Result<Operand> {
    use Opcode::*;
    let scalars = match inst.op {
        Constant | ConstantTrue | ConstantFalse | SpecConstant | SpecConstantTrue | SpecConstantFalse => {
            one(scalar(cx, inst)?)
        }
        ConstantComposite | SpecConstantComposite => return composite::construct(cx, inst),
        ConstantCompositeReplicateEXT | SpecConstantCompositeReplicateEXT => return composite::replicate(cx, inst),
        ConstantNull | Undef => return blank(cx, inst),
        SpecConstantOp => return expression(cx, &inst.shifted(inst.code(0, Opcode::from_u32)?, 1)),
        _ => return Err(wrong_type()),
    };
    cx.value(&scalars, inst.ty)
}

/// The zeros of `OpConstantNull`, or the value of `OpUndef`.
pub(super) fn blank(cx: &mut Context, inst: &Instruction) -> Result<Operand> {
    let leaves = cx.shared.types.leaves(inst.ty)?;
    let leaves = &cx.shared.types.shapes[leaves];
    let scalars =
        if inst.op == Opcode::Undef { value::undefined(&mut cx.b, leaves) } else { value::zeros(&mut cx.b, leaves) };
    cx.value(&scalars, inst.ty)
}

/// The builder folds the instruction as it would in a function.
fn expression(cx: &mut Context, inst: &Instruction) -> Result<Operand> {
    let operand =
        walk::compute(cx, inst)?.ok_or_else(|| invalid(format_args!("`Op{:?}` cannot make a constant", inst.op)))?;
    let scalars = Lanes::from_slice(&cx.pool[operand.range()]);
    cx.shared.work += u64::from(operand.len);
    if scalars.iter().all(|&scalar| cx.b.function()[scalar].kind.is_blockless()) {
        return Ok(operand);
    }
    Err(BadOverride { reason: format!("`Op{:?}` of these values has no constant result", inst.op) }.into())
}

fn scalar(cx: &mut Context, inst: &Instruction) -> Result<Value> {
    let numeric = cx.numeric(inst.ty)?;
    let id = cx.module.decorations(inst.result).specialization_id;
    if let Some((id, &given)) = id.and_then(|id| cx.job.overrides.get_key_value(&id)) {
        let reason = || format!("{given} does not fit the type of the constant with the id {id}");
        return Ok(specialised(&mut cx.b, numeric, given).ok_or_else(|| BadOverride { reason: reason() })?);
    }
    let bits = match (inst.op, numeric.bits, inst.operands) {
        (Opcode::ConstantTrue | Opcode::SpecConstantTrue, 1, _) => 1,
        (Opcode::ConstantFalse | Opcode::SpecConstantFalse, 1, _) => 0,
        (_, 8, &[word]) => u64::from(word as u8),
        (_, 16 | 32, &[word]) => word.into(),
        (_, 64, &[low, high]) => u64::from(high) << 32 | u64::from(low),
        _ => return Err(wrong_type()),
    };
    Ok(cx.b.int(numeric.ty, bits))
}

/// `None` if the type does not hold the number.
fn specialised(b: &mut Builder, Numeric { ty, bits, is_signed, .. }: Numeric, given: f64) -> Option<Value> {
    if ty == Ty::I1 {
        return Some(b.bool(given != 0.0));
    }
    if ty.is_float() {
        let value = b.float(ty, given);
        return b.as_float(value).filter(|held| held.is_finite() == given.is_finite()).map(|_| value);
    }
    let range = if is_signed { -(1 << (bits - 1))..1 << (bits - 1) } else { 0..1i128 << bits };
    let whole = Some(given.trunc() as i128).filter(|whole| given.is_finite() && range.contains(whole))?;
    Some(b.int(ty, whole as u64 & u64::MAX >> (64 - bits)))
}
