//! Turns atomic loads and stores into the atomic operations that DXIL has, and serves atomics narrower than their memory.
//!
//! ```text
//! %1: i32 = load.atomic %0   =>   %1: i32 = atomic.or %0, 0
//! store.atomic %0, 7              %2: i32 = atomic.exchange %0, 7
//! ```
//!
//! A driver may hoist a plain load out of the loop that waits on it, or answer it from a cache that other groups never
//! write. An atomic on a part of a word, or on half of a variable's 64-bit element, exchanges the whole until no other
//! thread came between. Needs the element types of the variables.

use super::units::Units;
use crate::diagnostic::Result;
use crate::dxil::{AtomicBinOp, ResourceClass};
use crate::shader::ir::*;
use crate::shader::rebuild::{EmptyBlocks, Rebuild};
use crate::shader::{Builder, Live, expand};

pub(super) fn run(shader: &mut Shader, function: Live) -> Result<Live> {
    if !function.instructions().any(|value| unit_for(shader, &function, value).is_some()) {
        return Ok(function);
    }
    Rebuild::new(shader, &function, EmptyBlocks::Keep).each(|rebuild, value| {
        match unit_for(rebuild.b.shader, rebuild.old, value) {
            Some(unit) => replace(rebuild, value, unit),
            None => rebuild.copy(value),
        }
    })
}

/// The integer type of the operation that must stand for an instruction, if it cannot stay as it is.
fn unit_for(shader: &Shader, function: &Function, value: Value) -> Option<Ty> {
    let kind = function[value].kind;
    let bytes = match kind {
        Kind::Load(access) | Kind::Store(access) if access.sharing == Sharing::Atomic => access.bytes.into(),
        Kind::Atomic(_) | Kind::CompareExchange => function.ty(value).bytes(),
        _ => return None,
    };
    // What no other thread writes needs no operation.
    let unit = match function.root(function.operands(value)[0])? {
        Root::Slot(slot) => Some(&shader.slots[slot]).filter(|slot| slot.is_shared())?.element,
        Root::Resource(resource) if shader.resources[resource].binding.ty.class != ResourceClass::Uav => return None,
        Root::Resource(_) if bytes == 8 => Ty::I64,
        Root::Resource(_) => Ty::I32,
    };
    (matches!(kind, Kind::Load(_) | Kind::Store(_)) || bytes < unit.bytes()).then_some(unit)
}

fn replace(rebuild: &mut Rebuild, value: Value, unit: Ty) {
    let Inst { kind, ty, .. } = rebuild.old[value];
    let operands = rebuild.operands(value);
    let b = &mut rebuild.b;
    let bytes = if let Kind::Load(access) | Kind::Store(access) = kind { access.bytes.into() } else { ty.bytes() };
    let place = b.function().place(operands[0]);
    let field = Units { unit, access: Access::new(bytes, bytes) }.locate(b, place, 0, bytes);
    let old = match (kind, &operands[1..]) {
        (Kind::Store(_), &[stored]) if bytes == unit.bytes() => {
            b.atomic(AtomicBinOp::Exchange, field.pointer, stored);
            return;
        }
        (Kind::Load(_), _) => {
            let zero = b.zero(unit);
            b.atomic(AtomicBinOp::Or, field.pointer, zero)
        }
        (_, given) => expand::update_atomically(b, unit, field.pointer, |b, whole| {
            let part = field.read(b, whole);
            let new = updated(b, kind, part, given);
            let new = b.bytes_of(new, 0, bytes);
            field.replace(b, whole, new)
        }),
    };
    if ty != Ty::Void {
        let bits = if bytes == unit.bytes() { old } else { field.read(b, old) };
        let result = b.reinterpret(bits, ty);
        rebuild.set(value, result);
    }
}

/// What an instruction with these operands after its pointer leaves of `old`.
fn updated(b: &mut Builder, kind: Kind, old: Value, given: &[Value]) -> Value {
    match kind {
        Kind::Atomic(op) => b.combined(op, old, given[0]),
        Kind::CompareExchange => {
            let matches = b.eq(old, given[0]);
            b.select(matches, given[1], old)
        }
        Kind::Store(_) => given[0],
        _ => b.failed_value(b.ty(old), "an atomic update is made of what writes nothing"),
    }
}
