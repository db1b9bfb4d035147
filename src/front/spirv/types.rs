//! The shapes of a module's types: packed for values and for a shader's own memory, and as decorated for buffers.

use std::ops::Index;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::context::Context;
use super::{invalid, unsupported};
use crate::arena::{Arena, List};
use crate::diagnostic::{Diagnostic, Limits, Result};
use crate::front::common::layout::{Leaf, Packer, Role, Shape, ShapeId, Shapes};
use crate::shader::Ty;
use crate::shader::expand::odd_width::Int;
use crate::spirv::{Decorations, Flags, Module, Type, TypeId, origin};

/// A scalar, a vector or a matrix.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Numeric {
    /// An integer of 8 bits is held in an `I32`, with zeros above it.
    pub ty: Ty,
    pub bits: u8,
    pub is_signed: bool,
    pub rows: u8,
    pub columns: u8,
}

impl Numeric {
    pub(super) fn count(self) -> usize {
        usize::from(self.rows * self.columns)
    }

    pub(super) fn is_integer(self) -> bool {
        matches!(self.ty, Ty::I16 | Ty::I32 | Ty::I64)
    }

    /// How to read its integers. The opcode gives the sign, and not the type.
    pub(super) fn int(self, signed: bool) -> Int {
        Int { bits: self.bits.into(), signed }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Facts {
    /// The packed one.
    pub shape: ShapeId,
    pub numeric: Option<Numeric>,
    /// Of an array, a vector or a matrix, unless it is known only at run time.
    pub len: Option<u32>,
    /// Whether it holds pointers, handles or ray queries.
    pub has_tokens: bool,
    depth: u32,
}

/// A type as it lies in a buffer.
#[derive(Clone, Copy)]
pub(super) struct Explicit {
    pub shape: ShapeId,
    /// Where its last scalar ends. An array without a length never does.
    pub end: u32,
    /// The size of its widest scalar.
    align: u32,
}

pub(super) struct Types {
    pub shapes: Shapes,
    facts: Arena<TypeId, Facts>,
    /// Those of structs.
    explicit: HashMap<TypeId, Explicit>,
}

impl Index<TypeId> for Types {
    type Output = Facts;

    #[inline]
    fn index(&self, ty: TypeId) -> &Facts {
        &self.facts[ty]
    }
}

/// Describes all types in their order. The length of an array is a constant, which needs only the types before it.
pub(super) fn describe_all(cx: &mut Context) -> Result<()> {
    let module = cx.module;
    for (ty, &(id, form)) in module.types.iter().skip(cx.shared.types.facts.len()) {
        let at_type = |error: Diagnostic| error.or_at(origin(module.definition(id).at));
        let len = match form {
            Type::Vector { len, .. } | Type::Matrix { len, .. } => Some(len),
            Type::Array { length: Some(length), .. } => Some(cx.length(length).map_err(at_type)?),
            _ => None,
        };
        let facts = cx.shared.types.describe(module, ty, len);
        cx.limits().check_nesting(facts.depth.into()).map_err(at_type)?;
        cx.shared.types.facts.push(facts);
    }
    Ok(())
}

impl Types {
    pub(super) fn new(module: &Module, limits: Limits) -> Self {
        let count = module.types.len();
        Self { shapes: Shapes::new(limits, 2 * count), facts: Arena::with_capacity(count), explicit: HashMap::new() }
    }

    pub(super) fn shape(&self, ty: TypeId) -> &Shape {
        &self.shapes[self[ty].shape]
    }

    #[inline]
    pub(super) fn leaves(&mut self, ty: TypeId) -> Result<List<Leaf>> {
        self.shapes.leaves(self[ty].shape)
    }

    fn describe(&mut self, module: &Module, ty: TypeId, len: Option<u32>) -> Facts {
        let plain = |shape| Facts { shape, numeric: None, len, has_tokens: false, depth: 0 };
        match module[ty] {
            Type::Bool => self.scalar(Ty::I1, 1, false),
            Type::Int { bits: 16, is_signed } => self.scalar(Ty::I16, 16, is_signed),
            Type::Int { bits: 64, is_signed } => self.scalar(Ty::I64, 64, is_signed),
            Type::Int { bits, is_signed } => self.scalar(Ty::I32, bits as u8, is_signed),
            Type::Float { bits: 16 } => self.scalar(Ty::F16, 16, true),
            Type::Float { bits: 64 } => self.scalar(Ty::F64, 64, true),
            Type::Float { .. } => self.scalar(Ty::F32, 32, true),
            Type::Vector { element: part, len } | Type::Matrix { column: part, len } => {
                let widen = |numeric: Numeric| match numeric.rows {
                    1 => Numeric { rows: len as u8, ..numeric },
                    _ => Numeric { columns: len as u8, ..numeric },
                };
                let shape = self.shapes.add_vector(self[part].shape, len, 8 * u64::from(self.shape(part).bytes));
                Facts { numeric: self[part].numeric.map(widen), ..plain(shape) }
            }
            Type::Array { element, .. } => {
                let Facts { shape, has_tokens, depth, .. } = self[element];
                let shape = self.shapes.add_array(shape, len, self.shapes[shape].bytes);
                Facts { has_tokens, depth: depth + 1, ..plain(shape) }
            }
            Type::Void | Type::Struct(_) => {
                let mut packer = Packer::of_size(0);
                let members = module.fields(ty).iter().map(|&field| self[field]);
                let place =
                    |Facts { shape, .. }| (shape, packer.place(self.shapes[shape].bytes, self.shapes[shape].align));
                let fields: SmallVec<[_; 16]> = members.clone().map(place).collect();
                let has_tokens = members.clone().any(|member| member.has_tokens);
                let depth = members.map(|member| member.depth + 1).max().unwrap_or(0);
                Facts { has_tokens, depth, ..plain(self.shapes.add_struct(&fields, packer)) }
            }
            Type::Pointer { .. } | Type::Image(_) | Type::AccelerationStructure => self.tokens(1, Role::Token),
            // A sampler's type does not say whether it compares, so it has a handle for each kind of use.
            Type::Sampler => self.tokens(2, Role::Token),
            Type::SampledImage(_) => self.tokens(3, Role::Token),
            // The query's number, and its state.
            Type::RayQuery => self.tokens(2, Role::Number),
            Type::Other => plain(self.shapes.add_opaque(|| unsupported("a value of this type"))),
        }
    }

    fn scalar(&mut self, ty: Ty, bits: u8, is_signed: bool) -> Facts {
        let shape = self.shapes.add_scalar(ty, 8 * ty.bytes(), Role::Number);
        let numeric = Some(Numeric { ty, bits, is_signed, rows: 1, columns: 1 });
        Facts { shape, numeric, len: None, has_tokens: false, depth: 0 }
    }

    fn tokens(&mut self, count: u32, role: Role) -> Facts {
        let token = self.shapes.add_scalar(Ty::I32, 32, role);
        Facts { shape: self.shapes.add_vector(token, count, 32), numeric: None, len: None, has_tokens: true, depth: 0 }
    }

    /// A type in a buffer. `member` are the decorations of the member that holds it, which say how matrices lie.
    pub(super) fn explicit(&mut self, module: &Module, ty: TypeId, member: &Decorations) -> Result<Explicit> {
        match (module[ty], self[ty].numeric) {
            (_, Some(numeric)) => self.explicit_numbers(numeric, member),
            (Type::Array { element, .. }, _) => {
                let element = self.explicit(module, element, member)?;
                let stride = aligned(module.type_decorations(ty).stride, element.align, "ArrayStride")?;
                let len = self[ty].len;
                let end = len.map_or(u32::MAX, |len| repeated(element.end, len, stride));
                Ok(Explicit { shape: self.shapes.add_array(element.shape, len, stride), end, ..element })
            }
            (Type::Struct(_), _) => match self.explicit.get(&ty) {
                Some(&known) => Ok(known),
                None => self.explicit_struct(module, ty).inspect(|&made| _ = self.explicit.insert(ty, made)),
            },
            _ => Err(invalid("a buffer holds something that is not made of numbers")),
        }
    }

    fn explicit_numbers(&mut self, numeric: Numeric, member: &Decorations) -> Result<Explicit> {
        let bytes = if numeric.ty == Ty::I1 { 4 } else { u32::from(numeric.bits) / 8 };
        let [rows, columns] = [numeric.rows, numeric.columns].map(u32::from);
        let stride = if columns > 1 { aligned(member.stride, bytes, "MatrixStride")? } else { 0 };
        let is_row_major = columns > 1 && member.flags.contains(Flags::ROW_MAJOR);
        let steps = if is_row_major { [stride, bytes] } else { [bytes, stride] };
        let mut whole =
            Explicit { shape: self.shapes.add_scalar(numeric.ty, 8 * bytes, Role::Number), end: bytes, align: bytes };
        for (len, step) in [rows, columns].into_iter().zip(steps).filter(|&(len, _)| len > 1) {
            whole.shape = self.shapes.add_vector(whole.shape, len, 8 * u64::from(step));
            whole.end = repeated(whole.end, len, step);
        }
        Ok(whole)
    }

    fn explicit_struct(&mut self, module: &Module, ty: TypeId) -> Result<Explicit> {
        let mut fields = SmallVec::<[_; 16]>::new();
        let mut end = 0;
        let mut align = 1;
        for (index, &field) in (0..).zip(module.fields(ty)) {
            let decorations = module.member_decorations(ty, index);
            let member = self.explicit(module, field, decorations)?;
            let offset = aligned(decorations.offset, member.align, "Offset")?;
            end = offset.saturating_add(member.end).max(end);
            align = member.align.max(align);
            fields.push((member.shape, offset));
        }
        Ok(Explicit { shape: self.shapes.add_struct(&fields, Packer::of_size(end)), end, align })
    }
}

/// Where the last of `len` parts ends, if the first does at `end`.
fn repeated(end: u32, len: u32, stride: u32) -> u32 {
    (len - 1).saturating_mul(stride).saturating_add(end)
}

fn aligned(bytes: Option<u32>, align: u32, decoration: &str) -> Result<u32> {
    let fault = || {
        invalid(format_args!("a type in a buffer lacks `{decoration}`, or that is no multiple of its scalars' size"))
    };
    bytes.filter(|bytes| bytes.is_multiple_of(align)).ok_or_else(fault)
}
