//! The walk over one entry point or export, and over every function that it calls, which builds the shader.
//!
//! A value of the input is a list of scalars. No function is active twice, so one table for the module holds them all.

mod arithmetic;
mod boundary;
mod call;
mod constant;
mod constant_buffer;
mod control;
mod debug;
mod math;
mod memory;
mod operation;
mod resource;
mod stage_io;
mod texture;
mod variable;
mod vector;

use hashbrown::{HashMap, HashSet};

use self::constant_buffer::{Member, RowPointer};
use self::control::Frame;
use self::resource::ResourceKey;
use self::stage_io::StageIo;
use self::variable::Variable;
use super::callee::Callees;
use super::exposed::{Exposer, Parameter};
use super::operator;
use super::row_layout::RowLayout;
use super::shape::{Part, Shapes};
use super::signature::Interface;
use crate::arena::{Arena, List};
use crate::diagnostic::Result;
use crate::diagnostic::table::{NoShaderForm, NotKnown};
use crate::dxil::ResourceType;
use crate::llvm::inlining::Origins;
use crate::llvm::{
    self, CastOp, ConstKind, Flags, FunctionId, GlobalId, Inst, InstId, InstKind, Layout, Module, ParamId, TypeId,
    Value as Operand,
};
use crate::options::Options;
use crate::shader::expand::ieee;
use crate::shader::{self, Builder, PrototypeId, ResourceId, SlotId, Ty, Value, Values};

/// What the walks over a module only read.
#[derive(Clone, Copy)]
pub(super) struct Input<'a> {
    pub module: &'a Module,
    pub layout: &'a Layout,
    pub callees: &'a Callees<'a>,
    pub options: &'a Options,
    /// Whether private variables outlive a function: an export's caller and an external callee may use them.
    pub shares_variables: bool,
    /// Whether Clang made the module from HLSL, whose rules then hold where LLVM IR cannot state them.
    pub is_hlsl: bool,
}

/// What the walks over a module share.
pub(super) struct State<'a> {
    pub origins: &'a mut Origins,
    pub exposer: Exposer<'a>,
    pub needs_validation: bool,
    pub shapes: Shapes<'a>,
    rows: RowLayout<'a>,
    results: Arena<InstId, List<Value>>,
    params: Arena<ParamId, List<Value>>,
    /// Scalars read and defined so far. Large values cost time even where they make no instruction.
    work: u64,
    members: HashMap<GlobalId, Member>,
    has_packed_members: bool,
    /// The variables that all functions see.
    variables: HashMap<GlobalId, SlotId>,
    /// What each slot stands for, by ascending slot.
    slots: Vec<Variable>,
    resources: HashMap<ResourceKey, ResourceId>,
    handle_types: Arena<TypeId, Option<ResourceType>>,
    /// The prototype of each function that is called but not defined.
    externals: HashMap<FunctionId, (PrototypeId, Vec<Parameter>)>,
    structs: Option<HashMap<&'a [u8], TypeId>>,
}

impl<'a> State<'a> {
    pub(super) fn new(input: Input<'a>, origins: &'a mut Origins, native_i16: bool) -> Result<Self> {
        let Input { module, layout, options, .. } = input;
        let (needs_validation, work, variables, slots, resources, externals, structs) = Default::default();
        let members = constant_buffer::members(module, layout)?;
        Ok(Self {
            origins,
            exposer: Exposer::new(module, layout, options.limits),
            needs_validation,
            shapes: Shapes::new(module, layout, options.limits, native_i16),
            rows: RowLayout::new(module, layout),
            results: Arena::filled(module.insts.len(), List::EMPTY),
            params: Arena::filled(module.params.len(), List::EMPTY),
            work,
            has_packed_members: members.values().any(|member| member.packed.is_some()),
            members,
            variables,
            slots,
            resources,
            handle_types: Arena::filled(module.types.interned.arena().len(), None),
            externals,
            structs,
        })
    }
}

pub(super) struct Walk<'a, 'w> {
    module: &'a Module,
    input: Input<'a>,
    state: &'w mut State<'a>,
    b: Builder<'w>,
    io: Option<StageIo<'w>>,
    scalars: Vec<Value>,
    /// The function being walked, and those that wait for it.
    frame: Frame<'a>,
    callers: Vec<Frame<'a>>,
    /// A block of the shader for each block of the active functions.
    labels: Vec<shader::BlockId>,
    /// The variables that only this function sees.
    variables: HashMap<GlobalId, SlotId>,
    row_pointers: HashMap<Value, RowPointer>,
    /// Beside those, the pointers into members that have no padding.
    plain_pointers: HashSet<Value>,
    /// Results of operations that are no scalars. A constant with the position stands for each.
    objects: Vec<Value>,
    /// The resource and the index of each handle that awaits its annotation.
    untyped: HashMap<Value, (ResourceKey, Value)>,
    /// How many constants are being evaluated, one inside the other.
    constant_depth: u64,
    /// Whether the module's constructors are running for an export, which may only make handles.
    is_constructing: bool,
}

impl<'a, 'w> Walk<'a, 'w> {
    pub(super) fn new(
        input: Input<'a>,
        state: &'w mut State<'a>,
        b: Builder<'w>,
        interface: Option<&'w mut Interface>,
        root: FunctionId,
    ) -> Result<Self> {
        let (callers, labels, variables, row_pointers, plain_pointers, objects, untyped) = Default::default();
        Ok(Self {
            module: input.module,
            input,
            state,
            frame: Frame::new(input, root, b.origin),
            b,
            io: interface.map(|interface| StageIo::new(input, root, interface)).transpose()?,
            scalars: Vec::with_capacity(2 * input.module[root].insts.len()),
            callers,
            labels,
            variables,
            row_pointers,
            plain_pointers,
            objects,
            untyped,
            constant_depth: 0,
            is_constructing: false,
        })
    }

    /// Translates an instruction other than a phi.
    fn step(&mut self, id: InstId) -> Result<()> {
        const FAST: Flags = Flags::FAST.difference(Flags::CONTRACT).difference(Flags::AFN);
        let inst: &Inst = &self.module[id];
        self.b.fast = inst.flags.contains(FAST) && !self.input.options.strict_float;
        let result = match inst.kind {
            InstKind::Binary { op, left, right } => self.binary(op, inst.ty, left, right)?,
            InstKind::FNeg(value) => {
                self.values(value)?.into_iter().map(|lane| ieee::negate(&mut self.b, lane)).collect()
            }
            InstKind::Freeze(value) => self.freeze(value)?,
            InstKind::Cast { op: CastOp::Trunc, value } if inst.ty == TypeId::I1 && inst.flags.contains(Flags::NUW) => {
                one(self.is_non_zero(value)?)
            }
            InstKind::Cast { op, value } => self.cast(op, value, inst.ty)?,
            InstKind::Compare { predicate, left, right } => self.compare(predicate, left, right)?,
            InstKind::Select { condition, then, otherwise } => self.select(condition, then, otherwise)?,
            InstKind::ExtractElement { vector, index } => self.extract_element(vector, index, inst.ty)?,
            InstKind::InsertElement { vector, element, index } => self.insert_element(vector, element, index)?,
            InstKind::ShuffleVector { left, right, mask } => self.shuffle(left, right, mask)?,
            InstKind::ExtractValue { aggregate, indices } => self.extract_value(aggregate, indices)?,
            InstKind::InsertValue { aggregate, value, indices } => self.insert_value(aggregate, value, indices)?,
            InstKind::Alloca { allocated, count, .. } => one(self.alloca(allocated, count)?),
            InstKind::Gep { source, base, indices } => {
                self.gep(inst.ty, source, base, &self.module[indices], inst.flags)?
            }
            InstKind::Load { pointer, align, ordering } => self.load_instruction(inst, pointer, align, ordering)?,
            InstKind::Store { pointer, value, align, ordering } => {
                return self.store_instruction(inst, pointer, value, align, ordering);
            }
            InstKind::AtomicRmw { op, pointer, value, ordering } => {
                one(self.ordered(inst, ordering, |walk| walk.atomic(operator::update(op), pointer, value))?)
            }
            InstKind::CmpXchg { pointer, expected, replacement, success, failure } => {
                let ordering = success.max(failure);
                self.ordered(inst, ordering, |walk| walk.compare_exchange(pointer, expected, replacement))?
            }
            InstKind::Fence(_) => {
                self.fence(inst);
                return Ok(());
            }
            InstKind::Call(ref call) => return self.call(id, call),
            InstKind::VaArg(_) => return Err(NoShaderForm { what: "`va_arg`" }.into()),
            InstKind::Phi(_) => return Ok(()),
            _ => return self.terminator(inst),
        };
        self.state.results[id] = self.keep(&result);
        Ok(())
    }

    #[inline]
    fn keep(&mut self, values: &[Value]) -> List<Value> {
        let start = self.scalars.len();
        self.scalars.extend_from_slice(values);
        self.state.work += values.len() as u64;
        List::new(start..self.scalars.len())
    }

    /// The scalars of an operand.
    #[inline]
    fn values(&mut self, operand: Operand) -> Result<Values> {
        let kept = match operand {
            Operand::Inst(inst) => self.state.results[inst],
            Operand::Param(param) => self.state.params[param],
            Operand::Const(constant) => return self.constant(constant),
            Operand::Metadata(_) => List::EMPTY,
        };
        self.state.work += kept.len() as u64;
        Ok(Values::from_slice(&self.scalars[kept.range()]))
    }

    /// The first scalar of a number, a pointer or a handle.
    #[inline]
    fn value(&mut self, operand: Operand) -> Result<Value> {
        let kept = match operand {
            Operand::Inst(inst) => self.state.results[inst],
            Operand::Const(constant) => match self.module[constant] {
                llvm::Constant { ty: TypeId::I32, kind: ConstKind::Int(bits) } => return Ok(self.b.i32(bits as u32)),
                llvm::Constant { ty: TypeId::I32, kind: ConstKind::Poison } => return Ok(self.b.undefined(Ty::I32)),
                _ => List::EMPTY,
            },
            _ => List::EMPTY,
        };
        match self.scalars[kept.range()].first() {
            Some(&value) => Ok(value),
            None => Ok(self.values(operand)?.first().copied().unwrap_or_else(|| self.b.i32(0))),
        }
    }

    /// The scalars of all of these operands, in a row.
    fn all_values(&mut self, operands: impl IntoIterator<Item = Operand>) -> Result<Values> {
        let mut all = Values::new();
        for operand in operands {
            if self.module.type_of(operand) == TypeId::I32 {
                all.push(self.value(operand)?);
            } else {
                all.extend_from_slice(&self.values(operand)?);
                self.check_size()?;
            }
        }
        Ok(all)
    }

    /// An integer that must be known by now. `what` names it for the message.
    fn known(&mut self, operand: Operand, what: &'static str) -> Result<u64> {
        let value = self.value(operand)?;
        self.b.as_constant(value).ok_or_else(|| NotKnown { what }.into())
    }

    /// The parts of a type, which `self.state.shapes.parts` holds.
    #[inline]
    fn shape(&mut self, ty: TypeId) -> Result<List<Part>> {
        self.state.shapes.of(ty)
    }

    #[inline]
    fn part(&self, shape: List<Part>, index: usize) -> Part {
        self.state.shapes.parts[shape][index]
    }

    /// How one lane of a number or of a vector is held, if it is one scalar.
    #[inline]
    fn lane(&mut self, ty: TypeId) -> Result<Option<Part>> {
        let shape = self.shape(self.module.types.scalar(ty))?;
        Ok((shape.len() == 1).then(|| self.part(shape, 0)))
    }

    /// LLVM's 16-bit types are exact, whatever the module's flag says.
    fn use_16_bit_types(&mut self) {
        self.b.shader.native_16_bit = true;
    }

    fn native_i16(&mut self) -> Ty {
        self.use_16_bit_types();
        Ty::I16
    }

    #[inline]
    fn check_size(&self) -> Result<()> {
        self.b.check_size()?;
        self.input.options.limits.check_instructions(self.state.work / 8)
    }
}

#[inline]
fn one(value: Value) -> Values {
    Values::from_buf_and_len([value; 8], 1)
}
