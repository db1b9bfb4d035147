//! Loads from constant buffers.

use super::operations::resource;
use crate::dxil::{Op, ResourceKind};
use crate::shader::BinaryOp::{And, LShr};
use crate::shader::Builder;
use crate::shader::ir::*;

/// A constant buffer is read in rows of sixteen bytes. The builder shares a row among the loads from it.
pub(super) fn load_constant(b: &mut Builder, place: PointerParts, ty: Ty) -> Value {
    let (handle, buffer) = resource(b, place);
    if buffer.kind != ResourceKind::CBuffer {
        return b.failed_value(ty, "no operation was planned for a load");
    }
    let (row, within) = match place.dynamic {
        Some(dynamic) if b.trailing_zeros(dynamic) >= 4 => {
            (b.distance_in_units(PointerParts { offset: place.offset & !15, ..place }, 4), b.i32(place.offset % 16))
        }
        _ => {
            let distance = b.distance(place);
            (b.binary_with(LShr, distance, 4), b.binary_with(And, distance, 15))
        }
    };
    // The validator refuses a constant row that is out of bounds.
    let row = b.as_constant(row).map_or(row, |row| b.i32((row as u32).min(buffer.size.saturating_sub(1) / 16)));
    let row = b.op(Op::CBufferLoadLegacy, ty, &[handle, row]);
    if let Some(within) = b.as_constant(within) {
        return b.extract(row, within as u32 / ty.bytes());
    }
    let step = b.function().alignment(PointerParts { offset: 0, ..place }).max(ty.bytes());
    // The row's members at which the place may lie are `step` bytes apart. Selects pick among them.
    let lowest = place.offset % step / ty.bytes() * ty.bytes();
    let first = b.extract(row, lowest / ty.bytes());
    (lowest + step..16).step_by(step as usize).fold(first, |chosen, candidate| {
        let offset = b.i32(candidate);
        let value = b.extract(row, candidate / ty.bytes());
        let matches = b.eq(within, offset);
        b.select(matches, value, chosen)
    })
}
