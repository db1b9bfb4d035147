//! The members of constant buffers, which are globals that `!hlsl.cbs` ties to the global with their buffer's handle.

use hashbrown::HashMap;

use super::Walk;
use super::memory::{Manner, Step};
use crate::diagnostic::table::{NotKnown, RowAddress};
use crate::diagnostic::{Diagnostic, Result};
use crate::front::llvm::metadata::Operands;
use crate::front::llvm::row_layout::{self, Piece};
use crate::llvm::{GlobalId, Layout, Module, Type, TypeId};
use crate::shader::{Ty, Value, expand};

const ADDRESS_SPACE: u32 = 2;

#[derive(Clone, Copy)]
pub(super) struct Member {
    /// The variable that holds the handle.
    buffer: GlobalId,
    offset: u32,
    /// The member's type, if the code addresses it without its padding.
    pub packed: Option<TypeId>,
}

/// A pointer into a member that the code addresses without its padding.
#[derive(Clone, Copy)]
pub(super) struct RowPointer {
    member: TypeId,
    /// The member's real address, moved by the indices that are not constant.
    base: Value,
    /// The constant part, as the code counts it.
    offset: u64,
    /// The packed and the real stride of the last index that is not constant.
    strides: Option<(i64, u64)>,
}

pub(super) fn members(module: &Module, layout: &Layout) -> Result<HashMap<GlobalId, Member>> {
    let mut members = HashMap::new();
    for node in Operands::of_named(module, "hlsl.cbs") {
        let mut node = node?;
        let buffer = node.global()?;
        let content = match module[module[buffer].header.ty] {
            Type::Target { name, types, .. } if module[name] == *b"dx.CBuffer" => module[types].first().copied(),
            _ => None,
        };
        let content = content.ok_or_else(|| node.lacks("a variable that holds a constant buffer's handle"))?;
        let mut places = places(module, layout, content);
        while !node.is_empty() {
            let (offset, packed) = places.next().ok_or_else(|| node.lacks("no more members than the buffer has"))?;
            if !node.null() {
                members.insert(node.global()?, Member { buffer, offset, packed });
            }
        }
    }
    Ok(members)
}

/// The offset of each member, and its type if it is addressed without its padding.
fn places(module: &Module, layout: &Layout, content: TypeId) -> impl Iterator<Item = (u32, Option<TypeId>)> {
    let (described, _, starts) = row_layout::described(module, content).unwrap_or_default();
    let has_rows = |&ty: &TypeId| matches!(module[ty], Type::Array { .. } | Type::Target { .. });
    let packed = described.iter().zip(starts).map(move |(&ty, &offset)| (offset, Some(ty).filter(has_rows)));
    let is_padding = |ty: TypeId| matches!(module[ty], Type::Target { name, .. } if module[name] == *b"dx.Padding");
    let fields = module.types.fields(content).unwrap_or_default().iter().zip(layout.offsets(content));
    packed.chain(fields.filter(move |field| !is_padding(*field.0)).map(|(_, &offset)| (offset as u32, None)))
}

fn lost() -> Diagnostic {
    RowAddress {}.into()
}

impl Walk<'_, '_> {
    pub(super) fn member_address(&mut self, member: Member) -> Result<Value> {
        let variable = self.nested(|walk| walk.address_of(member.buffer))?;
        let handle = self.b.load(Ty::I32, variable);
        let base = self.b.offset_by(handle, member.offset);
        if let Some(member) = member.packed {
            self.row_pointers.insert(base, RowPointer { member, base, offset: 0, strides: None });
        } else if self.state.has_packed_members {
            self.plain_pointers.insert(base);
        }
        Ok(base)
    }

    /// Whether a pointer of this type may lead into a member that is addressed without its padding.
    #[inline]
    pub(super) fn uses_rows(&self, pointer: TypeId) -> bool {
        self.state.has_packed_members
            && matches!(self.module[self.module.types.scalar(pointer)], Type::Pointer { space: ADDRESS_SPACE, .. })
    }

    #[inline]
    pub(super) fn row_pointer(&self, pointer: Value) -> Option<RowPointer> {
        if self.row_pointers.is_empty() { None } else { self.row_pointers.get(&pointer).copied() }
    }

    pub(super) fn step_in_rows(&mut self, pointer: Value, step: Step) -> Result<Value> {
        let Some(mut moved) = self.row_pointer(pointer) else {
            let is_plain = self.plain_pointers.contains(&pointer);
            let moved = Some(self.take_step(pointer, step)).filter(|_| is_plain).ok_or_else(lost)?;
            self.plain_pointers.insert(moved);
            return Ok(moved);
        };
        let mut distance = match step {
            Step::Field(offset) => offset as i64,
            Step::Element { index, stride } => match self.b.as_constant(index) {
                Some(index) => Ty::I32.signed(index).wrapping_mul(stride as i64),
                None => {
                    let real = self.state.rows.stride(moved.member, moved.offset, stride).ok_or_else(lost)?;
                    moved.base = self.b.index(moved.base, index, real as u32);
                    moved.strides = Some((stride as i64, real)).filter(|strides| strides.0 > 0);
                    0
                }
            },
        };
        // An optimiser turns `a[i - 1]` into a step back from `a[i]`.
        if let Some((packed, real)) = moved.strides {
            let elements = distance.div_euclid(packed) as u64;
            moved.base = self.b.offset_by(moved.base, elements.wrapping_mul(real) as u32);
            distance = distance.rem_euclid(packed);
        }
        moved.offset = moved.offset.wrapping_add_signed(distance);
        let real = self.piece(moved, 0)?.offset.ok_or_else(lost)?;
        let pointer = self.b.offset_by(moved.base, real as u32);
        self.row_pointers.insert(pointer, moved);
        Ok(pointer)
    }

    fn piece(&mut self, pointer: RowPointer, further: u32) -> Result<Piece> {
        self.state.work += 1;
        self.check_size()?;
        self.state.rows.piece(pointer.member, pointer.offset.wrapping_add(further.into())).ok_or_else(lost)
    }

    /// The runs that make up `len` bytes from `offset`: where each starts among them, its real offset, and its length.
    fn runs(&mut self, pointer: RowPointer, offset: u32, len: u32) -> Result<Vec<[u32; 3]>> {
        let mut runs = Vec::new();
        let mut done = 0;
        while done < len {
            let piece = self.piece(pointer, offset.wrapping_add(done))?;
            let bytes = piece.bytes.min((len - done).into()) as u32;
            runs.extend(piece.offset.map(|real| [done, real as u32, bytes]));
            done += bytes;
        }
        Ok(runs)
    }

    pub(super) fn load_from_rows(&mut self, pointer: RowPointer, ty: Ty, offset: u32, bytes: u32) -> Result<Value> {
        let runs = self.runs(pointer, offset, bytes)?;
        if let [[0, real, len]] = runs[..]
            && len == bytes
        {
            return Ok(self.load_bytes(ty, pointer.base, real, len, Manner::ALIGNED));
        }
        let mut pieces = Vec::new();
        for [start, real, len] in runs {
            for at in (0..len).step_by(4) {
                let word =
                    self.load_bytes(Ty::I32, pointer.base, real.wrapping_add(at), (len - at).min(4), Manner::ALIGNED);
                pieces.push((start + at, word));
            }
        }
        Ok(self.b.assemble(ty, &pieces))
    }

    pub(super) fn copy_from_rows(&mut self, to: Value, from: RowPointer, len: Value, align: u32) -> Result<()> {
        let len = self.b.as_constant(len).ok_or(NotKnown { what: "the length of a copy from a constant buffer" })?;
        for [start, real, len] in self.runs(from, 0, len as u32)? {
            let to = self.b.offset_by(to, start);
            let from = self.b.offset_by(from.base, real);
            let len = self.b.i32(len);
            expand::copy(&mut self.b, to, from, len, align | start | real, false);
        }
        Ok(())
    }
}
