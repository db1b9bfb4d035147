//! Lists a module's entry points and specialization constants.

use super::job::stage_of;
use super::{locate, wrong_type};
use crate::diagnostic::Result;
use crate::options::Language;
use crate::source_info::{OverrideInfo, SourceEntryPoint, SourceInfo};
use crate::spirv::{EntryPoint, Id, Module, Opcode, Type, origin};

pub(crate) fn inspect(input: &[u8]) -> Result<SourceInfo> {
    let module = Module::read(input).map_err(|error| locate(error, None, None))?;
    let entry_point = |entry: &EntryPoint| SourceEntryPoint { name: entry.name.clone(), stage: stage_of(entry).ok() };
    let overrides: Result<_> = module.specialization_constants.iter().map(|&id| constant(&module, id)).collect();
    Ok(SourceInfo {
        language: Some(Language::SpirV),
        entry_points: module.entry_points.iter().map(entry_point).collect(),
        overrides: overrides.map_err(|error| locate(error, Some(&module), None))?,
    })
}

fn constant(module: &Module, id: Id) -> Result<OverrideInfo> {
    let inst = module.instruction(module.definition(id).at);
    let word = |position| inst.operands.get(position).copied().map_or(0, u64::from);
    let value = word(1) << 32 | word(0);
    let (type_name, default) = match module[inst.ty] {
        Type::Bool => ("bool".to_owned(), matches!(inst.op, Opcode::SpecConstantTrue | Opcode::ConstantTrue).into()),
        Type::Float { bits: 16 } => ("f16".to_owned(), half::f16::from_bits(value as u16).to_f64()),
        Type::Float { bits: 32 } => ("f32".to_owned(), f32::from_bits(value as u32).into()),
        Type::Float { bits: 64 } => ("f64".to_owned(), f64::from_bits(value)),
        Type::Int { bits: bits @ 1..=64, is_signed } => {
            let spare = 64 - bits;
            match is_signed {
                true => (format!("i{bits}"), ((value << spare) as i64 >> spare) as f64),
                false => (format!("u{bits}"), (value << spare >> spare) as f64),
            }
        }
        _ => return Err(wrong_type().or_at(origin(inst.at))),
    };
    Ok(OverrideInfo {
        name: Some(module.name(id)).filter(|name| !name.is_empty()),
        id: module.decorations(id).specialization_id,
        type_name,
        default: Some(default),
        is_required: false,
    })
}
