//! Drops what an amplification shader writes to its payload and no one reads. The payload keeps its layout.
//!
//! Here the mesh shader reads only the bytes from 4 on:
//!
//! ```text
//! %1: f32 = Sin.f32 %0
//! store $0, %1
//! %2: i32 = offset $0, +4     =>   %1: i32 = offset $0, +4
//! store %2, %0                     store %1, %0
//! DispatchMesh 1, 1, 1, $0         DispatchMesh 1, 1, 1, $0
//! ```

use std::collections::BTreeSet;
use std::ops::Range;

use super::ir::*;
use super::rebuild::{EmptyBlocks, Rebuild};
use super::{Live, optimise};
use crate::diagnostic::Result;
use crate::dxil::Op;

/// The bytes of a payload that may be read.
#[derive(Clone, Default)]
pub(crate) struct PayloadReads {
    single: BTreeSet<u32>,
    /// An index may lead to any byte from here on.
    from: Option<u32>,
}

impl PayloadReads {
    /// Those of a mesh shader, once it is settled.
    pub(crate) fn of_mesh(shader: &Shader, function: &Live) -> Self {
        let mut reads = Self::default();
        reads.add(function, |slot| shader.slots[slot].home == Home::MeshPayload);
        reads
    }

    fn add(&mut self, function: &Live, is_payload: impl Fn(SlotId) -> bool) {
        let reads = |&value: &Value| {
            let kind = function[value].kind;
            kind.is_access()
                && !matches!(kind, Kind::Store(_))
                && function.slot_of(function.operands(value)[0]).is_some_and(&is_payload)
        };
        for bytes in function.instructions().filter(reads).map(|value| reach(function, value)) {
            match bytes.end {
                u32::MAX => self.from = Some(bytes.start.min(self.from.unwrap_or(u32::MAX))),
                _ => self.single.extend(bytes),
            }
        }
    }

    fn meet(&self, bytes: Range<u32>) -> bool {
        self.from.is_some_and(|from| from < bytes.end) || self.single.range(bytes).next().is_some()
    }
}

/// The bytes that an access may touch.
fn reach(function: &Function, access: Value) -> Range<u32> {
    let place = function.place(function.operands(access)[0]);
    let ty = function.touch(access).map_or(function.ty(access), |touch| touch.ty);
    match place.dynamic {
        None => place.offset..place.offset.saturating_add(ty.bytes()),
        Some(_) => function.subscripts(place).map_or(0, |subscripts| subscripts.offset)..u32::MAX,
    }
}

/// For a function that is settled. A payload that is only a part of a variable stays as it is.
pub(crate) fn trim_payload(shader: &mut Shader, function: Live, mut reads: PayloadReads) -> Result<Live> {
    let dispatched = |value: Value| match (function[value].kind, function.operands(value)) {
        (Kind::Op(Op::DispatchMesh, _), &[.., payload]) => Some(function[payload].kind),
        _ => None,
    };
    let Some(Kind::Address(payload)) = function.instructions().find_map(dispatched) else { return Ok(function) };
    reads.add(&function, |slot| slot == payload);
    let is_unread = |value: Value| {
        matches!(function[value].kind, Kind::Store(_))
            && function.slot_of(function.operands(value)[0]) == Some(payload)
            && !reads.meet(reach(&function, value))
    };
    if !function.instructions().any(is_unread) {
        return Ok(function);
    }
    let trimmed = Rebuild::new(shader, &function, EmptyBlocks::Skip).each(|rebuild, value| {
        if !is_unread(value) {
            rebuild.copy(value);
        }
    })?;
    optimise::run(shader, trimmed)
}
