//! Making vectors, matrices, arrays and structs, and taking them apart. None of it builds more than selects.

use super::context::{Context, Lanes, Operand, Place};
use super::{invalid, wrong_type};
use crate::diagnostic::Result;
use crate::front::common::heirs::{Heirs, LEAST_SCALARS};
use crate::front::common::value;
use crate::shader::Ty;
use crate::spirv::{Id, Instruction, Module, Opcode, Type, TypeId};

/// The part of a value that literal indices lead to.
fn part(cx: &Context, whole: Operand, indices: &[u32]) -> Result<Operand> {
    let types = &cx.shared.types;
    indices.iter().try_fold(whole, |outer, &index| {
        let is_inside = types[outer.ty].len.is_none_or(|len| index < len);
        let ty =
            cx.module.part(outer.ty, index).filter(|_| is_inside).ok_or_else(|| invalid("an index is out of range"))?;
        let member = types.shapes.member(types[outer.ty].shape, index)?;
        Ok(Operand { start: outer.start + member.first, len: member.scalars, ty, place: Place::Nowhere })
    })
}

/// The same scalars under the type of the result.
fn retyped(cx: &mut Context, operand: Operand, ty: TypeId) -> Result<Operand> {
    cx.check_type(operand, ty)?;
    cx.with_usual_place(Operand { ty, ..operand })
}

pub(super) fn extract(cx: &mut Context, inst: &Instruction) -> Result<Operand> {
    let whole = cx.operand(inst, 0)?;
    let mut found = part(cx, whole, inst.rest(1))?;
    if may_be_inherited(cx, inst.word(0)?, whole) {
        let start = cx.pool.len() as u32;
        cx.pool.extend_from_within(found.range());
        found.start = start;
    }
    retyped(cx, found, inst.ty)
}

pub(super) fn copy(cx: &mut Context, inst: &Instruction) -> Result<Operand> {
    let operand = cx.operand(inst, 0)?;
    if operand.place == Place::Nowhere { retyped(cx, operand, inst.ty) } else { Ok(operand) }
}

pub(super) fn insert(cx: &mut Context, inst: &Instruction) -> Result<Operand> {
    let new = cx.operand(inst, 0)?;
    let whole = cx.operand(inst, 1)?;
    let old = part(cx, whole, inst.rest(2))?;
    cx.check_type(new, old.ty)?;
    let module = cx.module;
    let id = inst.word(1)?;
    let mut start = whole.start;
    if !may_be_inherited(cx, id, whole)
        || !cx.shared.heirs.get_or_insert_with(|| heirs_in(module)).is_heir(inst.result, id)
    {
        start = cx.pool.len() as u32;
        cx.pool.extend_from_within(whole.range());
    }
    cx.pool.copy_within(new.range(), (start + old.start - whole.start) as usize);
    retyped(cx, Operand { start, ..whole }, inst.ty)
}

/// Values share their scalars with those that they are made of. Only an insertion has its own, and no part shares them.
fn may_be_inherited(cx: &Context, id: Id, whole: Operand) -> bool {
    whole.len as usize >= LEAST_SCALARS && cx.module.definition(id).op == Opcode::CompositeInsert
}

/// A literal that looks like the id of an insertion only costs a copy.
fn heirs_in(module: &Module) -> Heirs<Id, u32> {
    let mut heirs = Heirs::new();
    for inst in module.functions.first().into_iter().flat_map(|first| module.instructions(first.at)) {
        let block = module.definition(inst.result).block;
        match (inst.op, inst.operands) {
            (Opcode::CompositeExtract, &[whole, ..]) => heirs.note_read(whole, block),
            (Opcode::CompositeInsert, &[new, whole, ..]) => {
                heirs.note_read(new, block);
                heirs.note_insertion(whole, block, inst.result);
            }
            (Opcode::Line, _) => {}
            (_, operands) => operands.iter().for_each(|&operand| heirs.note_shared(operand)),
        }
    }
    heirs
}

/// A vector is made of scalars and smaller vectors, and anything else of exactly its parts.
pub(super) fn construct(cx: &mut Context, inst: &Instruction) -> Result<Operand> {
    let scalars = cx.shared.types.leaves(inst.ty)?.len();
    let is_vector = matches!(cx.module[inst.ty], Type::Vector { .. });
    let mut lanes = Lanes::with_capacity(scalars);
    for (index, &id) in (0..).zip(inst.operands) {
        let operand = cx.operand_of(id)?;
        if is_vector {
            cx.numeric(operand.ty)?;
        } else {
            cx.check_type(operand, cx.module.part(inst.ty, index).ok_or_else(wrong_type)?)?;
        }
        lanes.extend_from_slice(&cx.pool[operand.range()]);
        if lanes.len() > scalars {
            break;
        }
    }
    cx.shared.work += inst.operands.len() as u64;
    if inst.operands.is_empty() && scalars > 0 { Err(wrong_type()) } else { cx.value(&lanes, inst.ty) }
}

pub(super) fn replicate(cx: &mut Context, inst: &Instruction) -> Result<Operand> {
    let scalars = cx.shared.types.leaves(inst.ty)?.len();
    let first = cx.module.part(inst.ty, 0).ok_or_else(wrong_type)?;
    if cx.module.fields(inst.ty).iter().any(|&field| field != first) {
        return Err(wrong_type());
    }
    let lanes: Lanes = cx.typed(inst.word(0)?, first)?.iter().copied().cycle().take(scalars).collect();
    cx.value(&lanes, inst.ty)
}

pub(super) fn shuffle(cx: &mut Context, inst: &Instruction) -> Result<Lanes> {
    const UNDEFINED: u32 = u32::MAX;
    let Some(components) = inst.operands.get(2..).filter(|components| components.len() <= 4) else {
        return Err(wrong_type());
    };
    let (mut both, _) = cx.numbers(inst, 0)?;
    both.extend(cx.numbers(inst, 1)?.0);
    let ty = cx.numeric(inst.ty)?.ty;
    let pick = |&index: &u32| match both.get(index as usize) {
        Some(&value) => Ok(value),
        None if index == UNDEFINED => Ok(cx.b.undefined(ty)),
        None => Err(invalid("an index is out of range")),
    };
    components.iter().map(pick).collect()
}

/// `OpVectorExtractDynamic` and `OpVectorInsertDynamic`.
pub(super) fn at_computed_index(cx: &mut Context, inst: &Instruction) -> Result<Lanes> {
    let (mut vector, numeric) = cx.numbers(inst, 0)?;
    if inst.op == Opcode::VectorExtractDynamic {
        let index = cx.word(inst, 1)?;
        cx.numeric(inst.ty)?;
        return Ok(value::clamped_element(&mut cx.b, &vector, 1, index).into_iter().collect());
    }
    let new = cx.scalar(inst, 1, numeric.ty)?;
    let index = cx.word(inst, 2)?;
    value::replace_element(&mut cx.b, &mut vector, index, &[new]);
    cx.numeric(inst.ty).map(|_| vector)
}

pub(super) fn transpose(cx: &mut Context, inst: &Instruction) -> Result<Lanes> {
    let (matrix, numeric) = cx.floats(inst, 0)?;
    let rows = usize::from(numeric.rows);
    Ok((0..rows).flat_map(|row| matrix[row..].iter().copied().step_by(rows)).collect())
}

/// One condition chooses whole values of any type, and a vector of them each component.
pub(super) fn select(cx: &mut Context, inst: &Instruction) -> Result<Lanes> {
    let (conditions, numeric) = cx.numbers(inst, 0)?;
    let then = Lanes::from_slice(cx.typed(inst.word(1)?, inst.ty)?);
    let otherwise = Lanes::from_slice(cx.typed(inst.word(2)?, inst.ty)?);
    if numeric.ty != Ty::I1 || conditions.len() != 1 && conditions.len() != then.len() {
        return Err(wrong_type());
    }
    let triples = conditions.iter().cycle().zip(then).zip(otherwise);
    Ok(triples.map(|((&condition, then), otherwise)| cx.b.select(condition, then, otherwise)).collect())
}
