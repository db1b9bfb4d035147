//! What each instruction and intrinsic becomes, once the walk has the scalars of its operands.
//!
//! Nothing here knows of blocks, calls or variables. A function that gives `None` has found operands that don't fit together.

pub(super) mod arithmetic;
pub(super) mod constant_buffer;
mod math;
pub(super) mod memory;
pub(super) mod operation;
pub(super) mod resource;
pub(super) mod stage_io;
mod texture;
pub(super) mod vector;

use self::constant_buffer::{RowPointers, Rows};
use self::resource::Handles;
use self::stage_io::StageIo;
use super::Input;
use super::intrinsic::Intrinsic;
use super::reflection::Describer;
use super::shape::TypeShapes;
use crate::arena::List;
use crate::diagnostic::Result;
use crate::diagnostic::table::{NoShaderForm, NotKnown};
use crate::front::common::layout::Leaf;
use crate::front::common::resource::barrier;
use crate::llvm::{self, Call, InstId, Module, TypeId};
use crate::shader::{Builder, Ty, Value, Values};

/// A value of the input, and the scalars that stand for it.
#[derive(Clone, Copy)]
pub(super) struct Operand<'v> {
    pub source: llvm::Value,
    pub ty: TypeId,
    pub scalars: &'v [Value],
}

impl Operand<'_> {
    /// The lowest scalar of a number, or a pointer or a handle.
    #[inline]
    pub(super) fn first(self) -> Result<Value> {
        Ok(*self.scalars.first().ok_or(NoShaderForm { what: "an empty value in place of a number" })?)
    }

    #[inline]
    fn values(self) -> Values {
        Values::from_slice(self.scalars)
    }
}

impl AsRef<[Value]> for Operand<'_> {
    fn as_ref(&self) -> &[Value] {
        self.scalars
    }
}

/// The scalars of all of these, in a row.
fn joined(operands: &[Operand]) -> Values {
    operands.iter().flat_map(|operand| operand.scalars).copied().collect()
}

#[inline]
pub(super) fn one(value: Value) -> Values {
    Values::from_buf_and_len([value; 8], 1)
}

/// What the functions of a module share.
pub(super) struct Shared<'a> {
    pub types: TypeShapes<'a>,
    pub handles: Handles,
    pub rows: Rows<'a>,
    describer: Describer<'a>,
    /// Scalars read and defined so far. Large values cost time even where they make no instruction.
    pub work: u64,
    pub needs_validation: bool,
}

impl<'a> Shared<'a> {
    pub(super) fn new(Input { module, layout, options, survey, .. }: Input<'a>, native_i16: bool) -> Result<Self> {
        Ok(Self {
            types: TypeShapes::new(module, layout, options.limits, native_i16),
            handles: Handles::new(module),
            rows: Rows::new(module, layout, survey)?,
            describer: Describer::new(module, layout, survey)?,
            work: 0,
            needs_validation: false,
        })
    }
}

/// The function that is being built.
pub(super) struct Context<'a, 'w> {
    pub b: Builder<'w>,
    pub module: &'a Module,
    pub input: Input<'a>,
    pub shared: &'w mut Shared<'a>,
    io: Option<StageIo<'w>>,
    pointers: RowPointers,
    /// Results of operations that are no scalars. A constant with the position stands for each.
    objects: Vec<Value>,
}

impl<'a, 'w> Context<'a, 'w> {
    pub(super) fn new(b: Builder<'w>, input: Input<'a>, shared: &'w mut Shared<'a>, io: Option<StageIo<'w>>) -> Self {
        shared.handles.start_function();
        Self { b, module: input.module, input, shared, io, pointers: RowPointers::default(), objects: Vec::new() }
    }

    /// The leaves of a type, which `shared.types` holds.
    #[inline]
    pub(super) fn leaves(&mut self, ty: TypeId) -> Result<List<Leaf>> {
        self.shared.types.leaves(ty)
    }

    /// How one lane of a number or of a vector is held, if it is one scalar.
    #[inline]
    fn lane(&mut self, ty: TypeId) -> Result<Option<Leaf>> {
        let leaves = self.leaves(self.module.types.scalar(ty))?;
        Ok(if let [lane] = self.shared.types[leaves] { Some(lane) } else { None })
    }

    /// How a lane is held, for an operation that is not done in words.
    pub(super) fn narrow_lane(&mut self, ty: TypeId, what: &'static str) -> Result<Leaf> {
        self.lane(ty)?.ok_or_else(|| NoShaderForm { what }.into())
    }

    /// An integer that must be known by now. `what` names it for the message.
    pub(super) fn known(&self, operand: Operand, what: &'static str) -> Result<u64> {
        self.b.as_constant(operand.first()?).ok_or_else(|| NotKnown { what }.into())
    }

    /// A value of type `ty` with the low `bits` in each scalar.
    fn filled(&mut self, ty: TypeId, bits: u64) -> Result<Values> {
        let leaves = self.leaves(ty)?;
        Ok(self.shared.types[leaves]
            .iter()
            .map(|leaf| self.b.int(leaf.ty, bits & u64::MAX >> (64 - leaf.bits)))
            .collect())
    }

    /// LLVM's 16-bit types are exact, whatever the module's flag says. Only DXIL has minimum precision.
    pub(super) fn use_16_bit_types(&mut self) {
        self.b.shader.native_16_bit = !self.b.shader.minimum_precision;
    }

    fn native_i16(&mut self) -> Ty {
        self.use_16_bit_types();
        Ty::I16
    }

    #[inline]
    pub(super) fn check_size(&self) -> Result<()> {
        self.b.check_size()?;
        self.input.options.limits.check_instructions(self.shared.work / 8)
    }
}

/// The intrinsics that are a function of their operands' scalars. The walk translates the others.
pub(super) fn intrinsic(
    cx: &mut Context,
    intrinsic: Intrinsic,
    inst: InstId,
    call: &Call,
    arguments: &[Operand],
) -> Result<Option<Values>> {
    let ty = cx.module[inst].ty;
    match intrinsic {
        Intrinsic::Ignored | Intrinsic::Trap | Intrinsic::DebugValue | Intrinsic::DebugDeclare => {
            Ok(Some(Values::new()))
        }
        Intrinsic::Identity => Ok(arguments.first().map(|first| first.values())),
        Intrinsic::Zero => cx.filled(ty, 0).map(Some),
        Intrinsic::ObjectSize => {
            let wants_least = arguments.get(1).and_then(|least| cx.module.constant_int(least.source)) == Some(1);
            cx.filled(ty, if wants_least { 0 } else { u64::MAX }).map(Some)
        }
        Intrinsic::Operation(op, constants) => operation::operation(cx, op, ty, arguments, constants, false),
        Intrinsic::Barrier(mode) => {
            barrier(&mut cx.b, mode);
            Ok(Some(Values::new()))
        }
        Intrinsic::Integer(which) => math::integer_intrinsic(cx, which, ty, arguments),
        Intrinsic::Float(which) => math::float_intrinsic(cx, which, ty, arguments),
        Intrinsic::SignOf => math::sign_of(cx, arguments[0]).map(Some),
        Intrinsic::Vector(which) => vector::vector_intrinsic(cx, which, ty, arguments),
        Intrinsic::Memory(which) => memory::memory_intrinsic(cx, which, ty, call, arguments),
        Intrinsic::Resource(which) => resource::resource_intrinsic(cx, which, ty, arguments),
        Intrinsic::Texture(which) => texture::texture_intrinsic(cx, which, ty, arguments),
        Intrinsic::LoadInput => stage_io::load_input(cx, inst, arguments),
        Intrinsic::StoreOutput => stage_io::store_output(cx, inst, arguments),
    }
}
