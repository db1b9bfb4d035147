//! Rewrites the accesses that memory cannot serve as they are: those of another width than its unit, misaligned ones,
//! booleans, and those that straddle or choose among the members of a declared variable or the components of a texel.
//!
//! ```text
//! %1: i32 = offset %0, +1    =>   %1: i32 = load %0
//! %2: i32 = load.bytes1 %1        %2: i32 = lshr %1, 8
//!                                 %3: i32 = and %2, 255
//! ```
//!
//! Needs the element types of the variables.

use super::units::Units;
use crate::diagnostic::Result;
use crate::diagnostic::table::{BadAccess, Raise};
use crate::dxil::{AtomicBinOp, ResourceClass, ResourceKind};
use crate::shader::ir::*;
use crate::shader::rebuild::{EmptyBlocks, Rebuild};
use crate::shader::segments::{Segment, Segments};
use crate::shader::{Builder, Live};

/// How to serve an access.
enum Route {
    AsItIs,
    /// In whole values of `unit`. Parts of one that other threads see are written with atomics.
    Units {
        unit: Ty,
        is_shared: bool,
    },
    Members(Vec<Segment>),
    /// An earlier step has broken a promise, in the way that this says.
    Broken(&'static str),
}

impl Route {
    fn among(members: impl Iterator<Item = Segment> + Clone, is_accessed: impl Fn(Segment) -> bool) -> Self {
        if members.clone().any(is_accessed) { Self::AsItIs } else { Self::Members(members.collect()) }
    }
}

pub(super) fn run(shader: &mut Shader, function: Live) -> Result<Live> {
    let mut is_needed = false;
    for value in function.instructions().filter(|&value| function[value].kind.is_access()) {
        check(shader, &function, value).map_err(|cause| BadAccess { cause }.at(function[value].origin))?;
        is_needed = is_needed || !matches!(route(shader, &function, value), Route::AsItIs);
    }
    if !is_needed {
        return Ok(function);
    }
    let narrowed = Rebuild::new(shader, &function, EmptyBlocks::Keep).each(replace)?;
    // Folding may have turned a varying offset into one that is constant and misfits in another way.
    if narrowed
        .instructions()
        .any(|value| narrowed[value].kind.is_access() && !matches!(route(shader, &narrowed, value), Route::AsItIs))
    {
        return Rebuild::new(shader, &narrowed, EmptyBlocks::Keep).each(replace);
    }
    Ok(narrowed)
}

/// Why nothing can serve an access, if that is so.
fn check(shader: &Shader, function: &Function, value: Value) -> Result<(), &'static str> {
    let kind = function[value].kind;
    let pointer = function.operands(value)[0];
    let is_atomic = matches!(kind, Kind::Atomic(_) | Kind::CompareExchange);
    let bytes = function.ty(value).bytes();
    let refuse_if = |is_refused: bool, cause| if is_refused { Err(cause) } else { Ok(()) };
    let is_hit_object = function.touch(value).is_some_and(|touch| touch.ty == Ty::HitObject);
    refuse_if(is_hit_object, "an index that is computed at run time can choose among at most 4,096 hit objects")?;
    refuse_if(is_atomic && bytes < 4, "atomics work on 32 or 64 bits")?;
    match function.root(pointer) {
        Some(Root::Slot(slot)) if is_atomic => {
            let slot = &shader.slots[slot];
            let is_record = matches!(slot.home, Home::Record(RecordAccess::Write | RecordAccess::Coherent));
            refuse_if(
                !slot.is_shared() && !is_record,
                "atomics work on group-shared memory and on writable resources",
            )?;
            let member = slot.declared.as_ref().map(|declared| declared.member(function, function.place(pointer)));
            let is_misfit =
                member.is_some_and(|member| member.is_none_or(|member| member.ty.as_int() != function.ty(value)));
            refuse_if(is_misfit, "atomics on a payload or a record need a whole member")
        }
        Some(Root::Resource(resource)) => {
            let ty = &shader.resources[resource].binding.ty;
            refuse_if(kind.has_effect() && ty.class != ResourceClass::Uav, "the resource is read-only")?;
            let coordinates = match ty.kind {
                ResourceKind::RawBuffer | ResourceKind::CBuffer => 0,
                ResourceKind::StructuredBuffer => 1,
                kind if kind.is_typed() && !kind.is_cube() && !kind.is_multisampled() => kind.coordinates(),
                _ => return Err("this kind of resource has no elements that a pointer can reach"),
            };
            refuse_if(
                function.coordinates(pointer).len() != coordinates,
                "the pointer has the wrong number of coordinates for the resource",
            )?;
            if !is_atomic || !ty.kind.is_typed() {
                return Ok(());
            }
            let only_moves = matches!(kind, Kind::Atomic(AtomicBinOp::Exchange) | Kind::CompareExchange);
            let is_whole_integer = (!ty.element.is_float() || only_moves)
                && function.place(pointer) == function.place(function.place(pointer).root);
            let is_one =
                Ty::of_component(ty.element).is_some_and(|lane| u32::from(ty.components) * lane.bytes() <= bytes);
            refuse_if(!(is_whole_integer && is_one), "atomics on a typed resource need elements of one integer")
        }
        Some(Root::Slot(_)) | None => Ok(()),
    }
}

#[inline(always)]
fn route(shader: &Shader, function: &Function, value: Value) -> Route {
    let Some(Touch { place, access, ty, .. }) = function.touch(value) else { return Route::AsItIs };
    let bytes = u32::from(access.bytes);
    let promised = u32::from(access.align);
    let align = if promised == bytes { bytes } else { function.alignment(place).max(promised) };
    let fits = |unit: Ty| bytes == unit.bytes() && ty.bits() == unit.bits() && align >= bytes;
    let units = |unit: Ty, is_shared| if fits(unit) { Route::AsItIs } else { Route::Units { unit, is_shared } };
    let is_member = |segment: Segment| {
        place.dynamic.is_none()
            && (segment.offset, segment.bytes, segment.ty.bits()) == (place.offset, bytes, ty.bits())
    };
    let segment = |offset, ty: Ty| Segment { offset, bytes: ty.bytes(), ty };
    match function.root(place.root) {
        Some(Root::Slot(slot)) => match &shader.slots[slot] {
            Slot { declared: Some(declared), .. } => match declared.member(function, place) {
                Some(member) if (member.ty.bytes(), member.ty.bits()) == (bytes, ty.bits()) => Route::AsItIs,
                _ => Route::Members(declared.leaves.iter().map(|leaf| segment(leaf.offset, leaf.ty)).collect()),
            },
            slot => units(slot.element, slot.is_shared()),
        },
        Some(Root::Resource(resource)) => {
            let resource = &shader.resources[resource].binding.ty;
            let has_64_bits = shader.target.has_dxil(3) || resource.kind == ResourceKind::CBuffer;
            // A structure's elements are aligned only as far as its stride is.
            let align =
                if resource.stride == 0 { align } else { align.min(1 << resource.stride.trailing_zeros()).max(2) };
            match align.min(bytes) {
                _ if resource.kind.is_typed() => {
                    let Some(lane) = Ty::of_component(resource.element) else {
                        return Route::Broken("a texel has no type");
                    };
                    let components = 0..u32::from(resource.components);
                    Route::among(components.map(|at| segment(at * lane.bytes(), lane)), is_member)
                }
                // An integer of no promised alignment is how LLVM copies a pair of words, which DXC moves as words.
                8 if has_64_bits && (promised >= 4 || ty.is_float()) => Route::AsItIs,
                2 if shader.native_16_bit => units(Ty::I16, true),
                _ => units(Ty::I32, true),
            }
        }
        None => Route::Broken("an access has no root"),
    }
}

fn replace(rebuild: &mut Rebuild, value: Value) {
    let old = rebuild.old;
    let Some(touch) = old.touch(value) else { return rebuild.copy(value) };
    let place = rebuild.place(old.operands(value)[0]);
    let stored = touch.stored.map(|stored| rebuild.value(stored));
    let access = Access {
        align: touch.access.align.max(old.alignment(touch.place) as u8).min(touch.access.bytes),
        ..touch.access
    };
    let b = &mut rebuild.b;
    let loaded = match (route(b.shader, old, value), stored) {
        (Route::AsItIs, _) => return rebuild.copy(value),
        (Route::Broken(what), _) => b.failed_value(touch.ty, what),
        (Route::Members(layout), Some(stored)) => {
            return Members { root: place.root, layout }.write(b, place, access, stored);
        }
        (Route::Members(layout), None) => Members { root: place.root, layout }.read(b, place, access, touch.ty),
        (Route::Units { unit, is_shared }, Some(stored)) => {
            return Units { unit, access }.write(b, place, stored, is_shared);
        }
        (Route::Units { unit, .. }, None) => Units { unit, access }.read(b, place, touch.ty),
    };
    rebuild.set(value, loaded);
}

struct Members {
    root: Value,
    layout: Vec<Segment>,
}

impl Segments for Members {
    fn layout(&self) -> &[Segment] {
        &self.layout
    }

    fn get(&mut self, b: &mut Builder, position: usize) -> Value {
        let pointer = b.offset_by(self.root, self.layout[position].offset);
        b.load(self.layout[position].ty, pointer)
    }

    fn set(&mut self, b: &mut Builder, position: usize, value: Value) {
        let pointer = b.offset_by(self.root, self.layout[position].offset);
        b.store(pointer, value);
    }
}
