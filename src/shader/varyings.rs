//! Finds, drops and renumbers the accesses to a stage's signatures, for a pipeline that knows the stages around it.
//!
//! Here the next stage reads only x of the output 2, which becomes the output 1:
//!
//! ```text
//! %1: f32 = Sin.f32 %0
//! StoreOutput.f32 1, 0, 0, %1
//! StoreOutput.f32 2, 0, 0, %0    =>   StoreOutput.f32 1, 0, 0, %0
//! StoreOutput.f32 2, 0, 1, %1
//! ```

use super::ir::*;
use super::rebuild::{EmptyBlocks, Rebuild};
use super::{Dump, Live};
use crate::diagnostic::{Origin, Result};
use crate::dxil::{SIGNATURE_ROWS, SignatureAccess, SignatureKind};

/// Scalars of one element: four bits for each row.
pub(crate) type Cells = u128;

const FIRST_COLUMN: Cells = Cells::MAX / 0xf;

/// An operation that reads or writes a signature.
pub(crate) struct VaryingAccess {
    pub signature: SignatureKind,
    pub element: usize,
    /// Those that it may touch.
    pub cells: Cells,
    pub is_store: bool,
    /// Whether it stores what the source has never given a value.
    pub is_undefined: bool,
    pub origin: Origin,
}

impl VaryingAccess {
    fn of(function: &Function, value: Value) -> Option<Self> {
        let Inst { kind: kind @ Kind::Op(op, _), origin, .. } = function[value] else { return None };
        let signature = SignatureAccess::signature_of(op)?;
        let operands = function.operands(value);
        let rows = match function.constant(operands[1]) {
            Some(row) if row < SIGNATURE_ROWS.into() => 1 << (4 * row),
            _ => FIRST_COLUMN,
        };
        let columns = function.constant(operands[2]).map_or(0xf, |column| 1 << (column % 4));
        let is_store = kind.has_effect();
        let is_undefined = is_store && function[operands[3]].kind.is(Kind::Undefined);
        let element = function.constant(operands[0])? as usize;
        Some(Self { signature, element, cells: rows * columns, is_store, is_undefined, origin })
    }

    pub(crate) fn all(function: &Live) -> impl Iterator<Item = Self> {
        function.instructions().filter_map(|value| Self::of(function, value))
    }
}

/// Settles and optimises a function without the stores that are not wanted, and so without what only they need.
pub(crate) fn improve_for(
    shader: &mut Shader,
    function: Function,
    dump: &mut Dump,
    is_wanted: impl Fn(&VaryingAccess) -> bool,
) -> Result<Live> {
    let trim = |shader: &mut Shader, function: Live| {
        let is_kept = |access: &VaryingAccess| !access.is_store || is_wanted(access);
        if VaryingAccess::all(&function).all(|access| is_kept(&access)) {
            return Ok(function);
        }
        edit(shader, &function, |access| is_kept(access).then_some(access.element))
    };
    let built = Live::new(shader, function);
    let trimmed = trim(shader, built)?;
    let improved = super::improve(shader, trimmed, dump)?;
    // Tracing a pointer may have revealed a store, and unrolling a loop its row.
    trim(shader, improved)
}

/// Gives each access the element that `new_id` names. Without `Shader::is_in_pipeline`, undefined outputs become zeros.
pub(crate) fn renumber(shader: &mut Shader, function: Live, new_id: impl Fn(&VaryingAccess) -> usize) -> Result<Live> {
    if VaryingAccess::all(&function).all(|access| new_id(&access) == access.element && !access.is_undefined) {
        return Ok(function);
    }
    edit(shader, &function, |access| Some(new_id(access)))
}

/// A store without a new id is dropped.
fn edit(shader: &mut Shader, function: &Live, new_id: impl Fn(&VaryingAccess) -> Option<usize>) -> Result<Live> {
    Rebuild::new(shader, function, EmptyBlocks::Skip).each(|rebuild, value| {
        let Some(access) = VaryingAccess::of(function, value) else { return rebuild.copy(value) };
        let Some(id) = new_id(&access) else { return };
        let mut operands = rebuild.operands(value);
        operands[0] = rebuild.b.i32(id as u32);
        let new = rebuild.b.make(function[value].kind, function.ty(value), &operands);
        rebuild.set(value, new);
    })
}
