//! How naga's types flatten to scalars, and where those lie in memory.
//!
//! Buffers keep naga's offsets, which the host shares. A shader's own variables are packed instead: naga gives a
//! `bool` one byte, which DXIL lacks, and pads a `vec3`, which would waste registers and group memory.
//! A task's payload is packed too, but keeps the padding that naga's HLSL puts into structs: Direct3D demands the same
//! size of the task shader and the mesh shader, and either may come from DXC.

use naga::proc::{Alignment, IndexableLength};
use naga::{AddressSpace, ArraySize, Handle, Module, Scalar, ScalarKind, Type, TypeInner};

use super::{expression, malformed, unsupported};
use crate::diagnostic::{Limits, Result};
use crate::shader::Ty;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    Host,
    Packed,
    Payload,
}

impl Layout {
    pub(super) fn of(space: AddressSpace) -> Self {
        match space {
            AddressSpace::Uniform | AddressSpace::Storage { .. } | AddressSpace::Immediate => Self::Host,
            AddressSpace::TaskPayload => Self::Payload,
            _ => Self::Packed,
        }
    }
}

/// A type in the packed layout. Sizes saturate, and limits are checked where a type is used.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub scalars: u32,
    pub bytes: u32,
    /// The type of all its scalars, or else an integer of which it holds a whole number.
    pub unit: Ty,
    pub has_array: bool,
    align: u32,
    depth: u32,
    /// Where a struct's members start in `Shapes::members`.
    members: u32,
}

impl Shape {
    fn of_scalars(ty: Ty, scalars: u32) -> Self {
        Self {
            scalars,
            bytes: scalars * ty.bytes(),
            unit: ty,
            has_array: false,
            align: ty.bytes(),
            depth: 1,
            members: 0,
        }
    }

    /// Appends as many whole words as fit into a gap.
    fn pad(&mut self, gap: u32) {
        if gap >= 4 {
            self.bytes = round_up(self.bytes, 4).saturating_add(gap / 4 * 4);
            self.align = self.align.max(4);
        }
    }
}

fn round_up(bytes: u32, align: u32) -> u32 {
    bytes.checked_next_multiple_of(align).unwrap_or(u32::MAX)
}

/// One member, element, column or component.
#[derive(Clone, Copy)]
pub(super) struct Part {
    /// How many scalars come before it.
    pub first: u32,
    pub scalars: u32,
    pub offset: u32,
}

/// The equal parts of an array, a matrix or a vector.
#[derive(Clone, Copy)]
pub(super) struct Sequence {
    /// `None` if the size is known only at run time.
    pub len: Option<u32>,
    pub scalars: u32,
    pub stride: u32,
}

pub(super) struct Shapes<'a> {
    module: &'a Module,
    limits: Limits,
    shapes: Vec<Shape>,
    members: Vec<Part>,
    /// The same tables in the layout of payloads, if the module has one.
    payload: Option<Box<Self>>,
}

pub(super) fn scalar_type(scalar: Scalar) -> Ty {
    match (scalar.kind, scalar.width) {
        (ScalarKind::Bool, _) => Ty::I1,
        (ScalarKind::Float, 2) => Ty::F16,
        (ScalarKind::Float, 4) => Ty::F32,
        (ScalarKind::Float, _) => Ty::F64,
        (_, 2) => Ty::I16,
        (_, 8) => Ty::I64,
        _ => Ty::I32,
    }
}

impl<'a> Shapes<'a> {
    pub(super) fn new(module: &'a Module, limits: Limits) -> Self {
        let has_payload = module.entry_points.iter().any(|entry| entry.task_payload.is_some());
        let payload = has_payload.then(|| Box::new(Self::measure_all(module, limits, Layout::Payload)));
        Self { payload, ..Self::measure_all(module, limits, Layout::Packed) }
    }

    /// naga lists each type after those that it holds.
    fn measure_all(module: &'a Module, limits: Limits, layout: Layout) -> Self {
        let shapes = Vec::with_capacity(module.types.len());
        let mut this = Self { module, limits, shapes, members: Vec::new(), payload: None };
        for (_, ty) in module.types.iter() {
            let shape = match ty.inner {
                TypeInner::Struct { ref members, span } => this.add_struct(members, span, layout),
                ref inner => this.measure(inner),
            };
            this.shapes.push(shape);
        }
        this
    }

    fn add_struct(&mut self, members: &[naga::StructMember], span: u32, layout: Layout) -> Shape {
        let mut whole = Shape { members: self.members.len() as u32, align: 1, ..Shape::of_scalars(Ty::I32, 0) };
        let mut common = members.first().map(|member| self.of(member.ty).unit);
        let is_padded = |member: &naga::StructMember| layout == Layout::Payload && member.binding.is_none();
        let mut host_end = 0;
        for member in members {
            if is_padded(member) {
                whole.pad(member.offset.saturating_sub(host_end));
            }
            if layout == Layout::Payload {
                host_end = member.offset.saturating_add(self.host_extent(member.ty));
            }
            let shape = self.of(member.ty);
            let offset = round_up(whole.bytes, shape.align);
            self.members.push(Part { first: whole.scalars, scalars: shape.scalars, offset });
            (whole.scalars, whole.bytes) =
                (whole.scalars.saturating_add(shape.scalars), offset.saturating_add(shape.bytes));
            (whole.align, whole.depth) = (whole.align.max(shape.align), whole.depth.max(shape.depth + 1));
            whole.has_array |= shape.has_array;
            common = common.filter(|&unit| unit == shape.unit);
        }
        if members.last().is_some_and(is_padded) {
            whole.pad(span.saturating_sub(host_end));
        }
        let unit = common.unwrap_or(if whole.align < 4 { Ty::I16 } else { Ty::I32 });
        Shape { bytes: round_up(whole.bytes, whole.align), unit, ..whole }
    }

    /// A type's size in a buffer, less the padding after its last element or column.
    fn host_extent(&self, ty: Handle<Type>) -> u32 {
        let mut inner = &self.module.types[ty].inner;
        let mut last_start = 0u32;
        while let Ok(Sequence { len, scalars, stride }) = self.sequence(inner, Layout::Host) {
            last_start = last_start.saturating_add(stride.saturating_mul(len.map_or(0, |len| len - 1)));
            match *inner {
                TypeInner::Array { base, .. } => inner = &self.module.types[base].inner,
                _ => return last_start.saturating_add(scalars * inner.scalar_width().map_or(0, u32::from)),
            }
        }
        last_start.saturating_add(inner.try_size(self.module.to_ctx()).unwrap_or(u32::MAX))
    }

    /// The shape of anything but a struct.
    fn measure(&self, inner: &TypeInner) -> Shape {
        match *inner {
            TypeInner::Scalar(scalar) | TypeInner::Atomic(scalar) => Shape::of_scalars(scalar_type(scalar), 1),
            TypeInner::Vector { size, scalar } => Shape::of_scalars(scalar_type(scalar), size as u32),
            TypeInner::Matrix { columns, rows, scalar } => {
                Shape::of_scalars(scalar_type(scalar), columns as u32 * rows as u32)
            }
            TypeInner::Array { base, size, .. } => {
                let element = self.of(base);
                let len = self.length(size).ok().flatten().unwrap_or(1);
                let scalars = element.scalars.saturating_mul(len);
                let bytes = element.bytes.saturating_mul(len);
                Shape { scalars, bytes, has_array: true, depth: element.depth + 1, ..element }
            }
            _ => Shape::of_scalars(Ty::I32, 1),
        }
    }

    pub(super) fn of(&self, ty: Handle<Type>) -> Shape {
        self.shapes[ty.index()]
    }

    /// The tables for a variable in this layout. A buffer's has none: naga gives its offsets.
    pub(super) fn in_layout(&self, layout: Layout) -> &Self {
        self.payload.as_deref().filter(|_| layout == Layout::Payload).unwrap_or(self)
    }

    pub(super) fn length(&self, size: ArraySize) -> Result<Option<u32>> {
        Ok(match size.resolve(self.module.to_ctx()).map_err(|_| expression::unresolved())? {
            IndexableLength::Known(len) => Some(len),
            IndexableLength::Dynamic => None,
        })
    }

    pub(super) fn sequence(&self, inner: &TypeInner, layout: Layout) -> Result<Sequence> {
        Ok(match *inner {
            TypeInner::Vector { size, scalar } | TypeInner::ValuePointer { size: Some(size), scalar, .. } => {
                Sequence { len: Some(size as u32), scalars: 1, stride: scalar_type(scalar).bytes() }
            }
            TypeInner::Matrix { columns, rows, scalar } => {
                let padded = if layout == Layout::Host { Alignment::from(rows) * 1 } else { rows as u32 };
                Sequence {
                    len: Some(columns as u32),
                    scalars: rows as u32,
                    stride: padded * scalar_type(scalar).bytes(),
                }
            }
            TypeInner::Array { base, size, stride } => {
                let stride = if layout == Layout::Host { stride } else { self.in_layout(layout).of(base).bytes };
                Sequence { len: self.length(size)?, scalars: self.of(base).scalars, stride }
            }
            _ => return Err(malformed()),
        })
    }

    /// A part of the type `inner`, which has a handle if it is a struct.
    pub(super) fn part(&self, ty: Option<Handle<Type>>, inner: &TypeInner, index: u32, layout: Layout) -> Result<Part> {
        if let (Some(ty), TypeInner::Struct { members, .. }) = (ty, inner) {
            let member = members.get(index as usize).ok_or_else(malformed)?;
            let packed = self.in_layout(layout).members[(self.of(ty).members + index) as usize];
            return Ok(if layout == Layout::Host { Part { offset: member.offset, ..packed } } else { packed });
        }
        let Sequence { len, scalars, stride } = self.sequence(inner, layout)?;
        let index = index.min(len.map_or(u32::MAX, |len| len - 1));
        Ok(Part { first: index.wrapping_mul(scalars), scalars, offset: index.wrapping_mul(stride) })
    }

    /// Replaces `leaves` with the offset and type of each scalar of a value.
    pub(super) fn leaves(
        &self,
        ty: Option<Handle<Type>>,
        inner: &TypeInner,
        layout: Layout,
        leaves: &mut Vec<(u32, Ty)>,
    ) -> Result<()> {
        leaves.clear();
        let shape = ty.map_or_else(|| self.measure(inner), |ty| self.of(ty));
        self.limits.check_scalars(shape.scalars.into())?;
        self.limits.check_nesting(shape.depth.into())?;
        self.add_leaves(ty, inner, layout, 0, leaves)
    }

    fn add_leaves(
        &self,
        ty: Option<Handle<Type>>,
        inner: &TypeInner,
        layout: Layout,
        offset: u32,
        leaves: &mut Vec<(u32, Ty)>,
    ) -> Result<()> {
        let mut add = |ty: Handle<Type>, within: u32| {
            self.add_leaves(Some(ty), &self.module.types[ty].inner, layout, offset.wrapping_add(within), leaves)
        };
        match *inner {
            TypeInner::Scalar(scalar) | TypeInner::Atomic(scalar) => leaves.push((offset, scalar_type(scalar))),
            TypeInner::Vector { scalar, .. } | TypeInner::Matrix { scalar, .. } => {
                let Sequence { len, scalars, stride } = self.sequence(inner, layout)?;
                let ty = scalar_type(scalar);
                for part in 0..len.unwrap_or(0) {
                    leaves.extend((0..scalars).map(|row| (offset.wrapping_add(part * stride + row * ty.bytes()), ty)));
                }
            }
            TypeInner::Array { base, .. } => {
                let Sequence { len, stride, .. } = self.sequence(inner, layout)?;
                let len = len.ok_or_else(|| unsupported("a copy of a runtime-sized array"))?;
                (0..len).try_for_each(|index| add(base, index.wrapping_mul(stride)))?;
            }
            TypeInner::Struct { ref members, .. } => {
                for (index, member) in (0..).zip(members) {
                    add(member.ty, self.part(ty, inner, index, layout)?.offset)?;
                }
            }
            TypeInner::CooperativeMatrix { .. } => return Err(unsupported("a cooperative matrix")),
            _ => return Err(unsupported("a copy of a pointer, a resource or a ray query")),
        }
        Ok(())
    }
}
