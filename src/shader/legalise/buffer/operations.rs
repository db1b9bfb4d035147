//! Picks the operation that reads or writes a place in a resource, and fills in its operands.

use crate::dxil::{Op, ResourceClass, ResourceKind, ResourceType};
use crate::shader::Builder;
use crate::shader::ir::*;

/// How many values one operation moves at most.
pub(super) const WIDEST: u32 = 4;
/// A buffer may start at any word, so an offset that is a multiple of more promises no more.
const PROMISED_ALIGNMENT: u32 = 4;

/// The resource at a place: its handle and its type.
#[inline(always)]
pub(super) fn resource(b: &mut Builder, place: PointerParts) -> (Value, ResourceType) {
    let function = b.function();
    match function.handle_of(place.root).map(|handle| (handle, function[handle].kind)) {
        Some((handle, Kind::Handle { resource, .. })) => (handle, b.shader.resources[resource].binding.ty),
        _ => (b.failed_value(Ty::I32, "an access leads into no variable and no resource"), ResourceType::default()),
    }
}

/// The operands that say where in a resource a place is.
fn coordinates(b: &mut Builder, place: PointerParts, kind: ResourceKind) -> [Value; 3] {
    let mut operands = [b.unused(Ty::I32); 3];
    let given = b.function().coordinates(place.root);
    let count = given.len().min(3);
    operands[..count].copy_from_slice(&given[..count]);
    if kind.is_raw_or_structured() {
        // The byte offset follows the index of a structured buffer's element, and stands alone for a raw buffer.
        operands[count.min(1)] = b.distance(place);
    }
    operands
}

/// `count` values of type `ty` from a place on, or a whole texel.
pub(super) fn load(b: &mut Builder, place: PointerParts, ty: Ty, count: u32) -> Value {
    let (handle, resource) = resource(b, place);
    let [x, y, z] = coordinates(b, place, resource.kind);
    if resource.kind.is_texture() {
        let unused = b.unused(Ty::I32);
        let level = if resource.class == ResourceClass::Uav { unused } else { b.i32(0) };
        b.op(Op::TextureLoad, ty, &[handle, level, x, y, z, unused, unused, unused])
    } else if resource.kind.is_typed() || !b.shader.target.has_dxil(2) {
        b.op(Op::BufferLoad, ty, &[handle, x, y])
    } else {
        let mask = b.i8((1 << count) - 1);
        let align = b.i32(ty.bytes().min(PROMISED_ALIGNMENT));
        b.op(Op::RawBufferLoad, ty, &[handle, x, y, mask, align])
    }
}

/// Writes values of one type from a place on, or all four of a texel. More than four need model 6.9.
pub(super) fn store(b: &mut Builder, place: PointerParts, values: &[Value]) {
    let (handle, resource) = resource(b, place);
    let ty = b.ty(values[0]);
    let [x, y, z] = coordinates(b, place, resource.kind);
    let align = ty.bytes().min(PROMISED_ALIGNMENT);
    if values.len() > WIDEST as usize {
        let operands = [handle, x, y, b.make(Kind::Bundle, ty, values), b.i32(align)];
        b.op(Op::RawBufferVectorStore, ty, &operands);
        return;
    }
    let mut padded = [values[0]; WIDEST as usize];
    if values.len() < padded.len() {
        padded.fill(b.unused(ty));
    }
    padded[..values.len()].copy_from_slice(values);
    let [first, second, third, fourth] = padded;
    let mask = b.i8((1 << values.len()) - 1);
    if resource.kind.is_texture() {
        b.op(Op::TextureStore, ty, &[handle, x, y, z, first, second, third, fourth, mask]);
    } else if resource.kind.is_typed() || !b.shader.target.has_dxil(2) {
        b.op(Op::BufferStore, ty, &[handle, x, y, first, second, third, fourth, mask]);
    } else {
        let align = b.i32(align);
        b.op(Op::RawBufferStore, ty, &[handle, x, y, first, second, third, fourth, mask, align]);
    }
}

pub(in crate::shader::legalise) fn atomic(b: &mut Builder, kind: Kind, place: PointerParts, values: &[Value]) -> Value {
    let (handle, resource) = resource(b, place);
    let ty = b.ty(values[0]);
    let [x, y, z] = coordinates(b, place, resource.kind);
    match (kind, values) {
        (Kind::Atomic(op), &[value]) => {
            let code = b.i32(op.code());
            b.op(Op::AtomicBinOp, ty, &[handle, code, x, y, z, value])
        }
        (Kind::CompareExchange, &[expected, new]) => {
            b.op(Op::AtomicCompareExchange, ty, &[handle, x, y, z, expected, new])
        }
        _ => b.failed_value(ty, "an access is no load, no store and no atomic"),
    }
}
