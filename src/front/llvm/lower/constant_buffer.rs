//! The members of constant buffers, which are globals that `!hlsl.cbs` ties to the global with their buffer's handle.

use hashbrown::{HashMap, HashSet};

use super::Context;
use crate::diagnostic::table::{NotKnown, RowAddress};
use crate::diagnostic::{Diagnostic, Result};
use crate::front::common::pointer::{Manner, load_bytes};
use crate::front::llvm::Survey;
use crate::front::llvm::metadata::Operands;
use crate::front::llvm::row_layout::{self, Piece, RowLayout};
use crate::llvm::{DataLayout, GlobalId, Module, Type, TypeId};
use crate::shader::{Builder, Kind, OuterType, Ty, Value, expand};

const ADDRESS_SPACE: u32 = 2;

/// What one index of a `getelementptr` adds to the address.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Field(u64),
    Element { index: Value, stride: u64 },
}

impl Step {
    pub(super) fn take(self, b: &mut Builder, pointer: Value) -> Value {
        match self {
            Self::Field(offset) => b.offset_by(pointer, offset as u32),
            Self::Element { index, stride } => match b.as_constant(index) {
                Some(index) => b.offset_by(pointer, index.wrapping_mul(stride) as u32),
                None if spans_variable(b, pointer, stride) => b.subscript(pointer, index, stride as u32, None),
                None => b.index(pointer, index, stride as u32),
            },
        }
    }
}

/// Whether a step goes along the outermost array or vector of a variable that keeps its vectors. LLVM lets any other index
/// run on into the next row.
fn spans_variable(b: &Builder, pointer: Value, stride: u64) -> bool {
    let Kind::Address(slot) = b.function()[pointer].kind else { return false };
    let slot = &b.shader.slots[slot];
    slot.declared.as_ref().filter(|_| slot.only_keeps_vectors).is_some_and(|declared| {
        let is_sequence = !matches!(b.shader.outer_types[declared.ty], OuterType::Struct { .. });
        let second = declared.leaves.get(declared.leaves.partition_point(|leaf| leaf.path[0] == 0));
        is_sequence && second.is_some_and(|second| u64::from(second.offset) == stride)
    })
}

/// The members of a module's constant buffers.
#[derive(Default)]
pub(in crate::front::llvm) struct Members {
    pub by_global: HashMap<GlobalId, Member>,
    has_packed: bool,
}

pub(in crate::front::llvm) struct Rows<'a> {
    pub members: &'a Members,
    pub(super) layout: RowLayout<'a>,
}

impl<'a> Rows<'a> {
    pub(super) fn new(module: &'a Module, layout: &'a DataLayout, survey: &'a Survey) -> Result<Self> {
        Ok(Self {
            members: survey.buffer_members.get(|| members(module, layout))?,
            layout: RowLayout::new(module, layout),
        })
    }
}

/// A function's pointers into those members.
#[derive(Default)]
pub(super) struct RowPointers {
    packed: HashMap<Value, RowPointer>,
    /// Into members that have no padding.
    plain: HashSet<Value>,
}

#[derive(Clone, Copy)]
pub(in crate::front::llvm) struct Member {
    /// The variable that holds the handle.
    pub buffer: GlobalId,
    offset: u32,
    /// The member's type, if the code addresses it without its padding.
    packed: Option<TypeId>,
}

/// A pointer into a member that the code addresses without its padding.
#[derive(Clone, Copy)]
pub(super) struct RowPointer {
    member: TypeId,
    /// The member's real address, moved by the indices that are not constant.
    base: Value,
    /// The constant leaf, as the code counts it.
    offset: u64,
    /// The packed and the real stride of the last index that is not constant.
    strides: Option<(i64, u64)>,
}

pub(in crate::front::llvm) fn members(module: &Module, layout: &DataLayout) -> Result<Members> {
    let mut members = Members::default();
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
                members.by_global.insert(node.global()?, Member { buffer, offset, packed });
                members.has_packed |= packed.is_some();
            }
        }
    }
    Ok(members)
}

/// The offset of each member, and its type if it is addressed without its padding.
fn places(module: &Module, layout: &DataLayout, content: TypeId) -> impl Iterator<Item = (u32, Option<TypeId>)> {
    let (described, _, starts) = row_layout::described(module, content).unwrap_or_default();
    let has_rows = |&ty: &TypeId| matches!(module[ty], Type::Array { .. } | Type::Target { .. });
    let packed = described.iter().zip(starts).map(move |(&ty, &offset)| (offset, Some(ty).filter(has_rows)));
    let fields = module.types.fields(content).unwrap_or_default().iter().zip(layout.offsets(content));
    packed.chain(
        fields.filter(move |field| !row_layout::is_padding(module, *field.0)).map(|(_, &offset)| (offset as u32, None)),
    )
}

fn lost() -> Diagnostic {
    RowAddress {}.into()
}

/// `variable` is the address of the member's `buffer`.
pub(in crate::front::llvm) fn member_address(cx: &mut Context, member: Member, variable: Value) -> Value {
    let handle = cx.b.load(Ty::I32, variable);
    let base = cx.b.offset_by(handle, member.offset);
    if let Some(member) = member.packed {
        cx.pointers.packed.insert(base, RowPointer { member, base, offset: 0, strides: None });
    } else if cx.shared.rows.members.has_packed {
        cx.pointers.plain.insert(base);
    }
    base
}

/// Whether a pointer of this type may lead into a member that is addressed without its padding.
#[inline]
pub(super) fn uses_rows(cx: &Context, pointer: TypeId) -> bool {
    cx.shared.rows.members.has_packed
        && matches!(cx.module[cx.module.types.scalar(pointer)], Type::Pointer { space: ADDRESS_SPACE, .. })
}

#[inline]
pub(super) fn row_pointer(cx: &Context, pointer: Value) -> Option<RowPointer> {
    if cx.pointers.packed.is_empty() { None } else { cx.pointers.packed.get(&pointer).copied() }
}

pub(super) fn step_in_rows(cx: &mut Context, pointer: Value, step: Step) -> Result<Value> {
    let Some(mut moved) = row_pointer(cx, pointer) else {
        let is_plain = cx.pointers.plain.contains(&pointer);
        let moved = Some(step.take(&mut cx.b, pointer)).filter(|_| is_plain).ok_or_else(lost)?;
        cx.pointers.plain.insert(moved);
        return Ok(moved);
    };
    let mut distance = match step {
        Step::Field(offset) => offset as i64,
        Step::Element { index, stride } => match cx.b.as_constant(index) {
            Some(index) => Ty::I32.signed(index).wrapping_mul(stride as i64),
            None => {
                let real = cx.shared.rows.layout.stride(moved.member, moved.offset, stride).ok_or_else(lost)?;
                moved.base = cx.b.index(moved.base, index, real as u32);
                moved.strides = Some((stride as i64, real)).filter(|strides| strides.0 > 0);
                0
            }
        },
    };
    // An optimiser turns `a[i - 1]` into a step back from `a[i]`.
    if let Some((packed, real)) = moved.strides {
        let elements = distance.div_euclid(packed) as u64;
        moved.base = cx.b.offset_by(moved.base, elements.wrapping_mul(real) as u32);
        distance = distance.rem_euclid(packed);
    }
    moved.offset = moved.offset.wrapping_add_signed(distance);
    let real = piece(cx, moved, 0)?.offset.ok_or_else(lost)?;
    let pointer = cx.b.offset_by(moved.base, real as u32);
    cx.pointers.packed.insert(pointer, moved);
    Ok(pointer)
}

fn piece(cx: &mut Context, pointer: RowPointer, further: u32) -> Result<Piece> {
    cx.shared.work += 1;
    cx.check_size()?;
    cx.shared.rows.layout.piece(pointer.member, pointer.offset.wrapping_add(further.into())).ok_or_else(lost)
}

/// The runs that make up `len` bytes from `offset`: where each starts among them, its real offset, and its length.
fn runs(cx: &mut Context, pointer: RowPointer, offset: u32, len: u32) -> Result<Vec<[u32; 3]>> {
    let mut runs = Vec::new();
    let mut done = 0;
    while done < len {
        let piece = piece(cx, pointer, offset.wrapping_add(done))?;
        let bytes = piece.bytes.min((len - done).into()) as u32;
        runs.extend(piece.offset.map(|real| [done, real as u32, bytes]));
        done += bytes;
    }
    Ok(runs)
}

pub(super) fn load_from_rows(cx: &mut Context, pointer: RowPointer, ty: Ty, offset: u32, bytes: u32) -> Result<Value> {
    let runs = runs(cx, pointer, offset, bytes)?;
    if let [[0, real, len]] = runs[..]
        && len == bytes
    {
        return Ok(load_bytes(&mut cx.b, ty, pointer.base, real, len, Manner::ALIGNED));
    }
    let mut pieces = Vec::new();
    for [start, real, len] in runs {
        for at in (0..len).step_by(4) {
            let word =
                load_bytes(&mut cx.b, Ty::I32, pointer.base, real.wrapping_add(at), (len - at).min(4), Manner::ALIGNED);
            pieces.push((start + at, word));
        }
    }
    Ok(cx.b.assemble(ty, &pieces))
}

pub(super) fn copy_from_rows(cx: &mut Context, to: Value, from: RowPointer, len: Value, align: u32) -> Result<()> {
    let len = cx.b.as_constant(len).ok_or(NotKnown { what: "the length of a copy from a constant buffer" })?;
    for [start, real, len] in runs(cx, from, 0, len as u32)? {
        let to = cx.b.offset_by(to, start);
        let from = cx.b.offset_by(from.base, real);
        let len = cx.b.i32(len);
        expand::copy(&mut cx.b, to, from, len, align | start | real, false);
    }
    Ok(())
}
