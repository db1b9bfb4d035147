//! Finds the vector of which a cell of a declared variable is a lane.
//!
//! A matrix behind an export's parameter counts as one vector of all its scalars, as in DXC's libraries.

use crate::shader::{Function, Home, OuterType, OuterTypeId, Shader, Value};
use crate::target::Stage;

/// The steps from a matrix to a scalar: its only field, the row and the column.
const MATRIX_STEPS: usize = 3;

pub(in crate::emit) struct Around {
    /// How many steps of the cell's path lead to the vector.
    pub depth: usize,
    pub lane: u32,
    pub len: u32,
}

impl Around {
    /// `None` also if the lane is computed.
    pub(in crate::emit) fn of(shader: &Shader, function: &Function, cell: Value) -> Option<Self> {
        let &[address, position, ref computed @ ..] = function.operands(cell) else { return None };
        let slot = &shader.slots[function.slot_of(address)?];
        let declared = slot.declared.as_ref()?;
        let path = &declared.leaves.get(function.constant(position)? as usize)?.path;
        let member = |ty, &index: &u32| match &shader.outer_types[ty] {
            &OuterType::Array { element, .. } => Some(element),
            OuterType::Struct { fields, .. } => fields.get(index as usize).copied(),
            _ => None,
        };
        // The type so many steps before the end of the path, if none of those steps is computed.
        let above = |steps: usize| {
            let depth = path.len().checked_sub(steps)?;
            let is_fixed = computed.iter().step_by(2).all(|&step| function.constant(step) < Some(depth as u64));
            path[..depth].iter().try_fold(declared.ty, member).filter(|_| is_fixed)
        };
        let OuterType::Vector { len: len @ 2.., .. } = shader.outer_types[above(1)?] else { return None };
        let depth = path.len() - 1;
        let is_of_export = matches!(slot.home, Home::Argument(_)) && function.header.stage == Stage::Library;
        Some(match above(MATRIX_STEPS).filter(|_| is_of_export).and_then(|ty| matrix_rows(shader, ty)) {
            Some((_, rows)) => {
                Self { depth: path.len() - MATRIX_STEPS, lane: path[depth - 1] * len + path[depth], len: rows * len }
            }
            None => Self { depth, lane: path[depth], len },
        })
    }
}

/// The type of a matrix's rows, and their number; `None` for another type.
pub(super) fn matrix_rows(shader: &Shader, ty: OuterTypeId) -> Option<(OuterTypeId, u32)> {
    if let OuterType::Struct { name: Some(name), fields, .. } = &shader.outer_types[ty]
        && let &[rows] = &fields[..]
        && let OuterType::Array { element, len: len @ 1..=4 } = shader.outer_types[rows]
    {
        return name.starts_with(b"class.matrix.").then_some((element, len as u32));
    }
    None
}
