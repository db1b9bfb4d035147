//! The function that is being built, and the value of each id.
//!
//! A value is a run of scalars in one pool, so taking a member or a column copies nothing. The accessors here check an
//! operand's type and that its definition dominates the use, so that the builder never sees what a valid module lacks.

use std::ops::Range;

use smallvec::SmallVec;

use super::debug::Recorder;
use super::interface::Interface;
use super::job::{Job, Neighbour};
use super::plan::Plans;
use super::ray::OuterTypes;
use super::resource::Resources;
use super::types::{self, Numeric, Types};
use super::variable::SharedSlots;
use super::walk::Thread;
use super::{constant, invalid, memory, wrong_type};
use crate::diagnostic::{Limits, Result};
use crate::front::common::bindings::ActiveGuards;
use crate::front::common::heirs::Heirs;
use crate::front::common::layout::ShapeId;
use crate::shader::expand::odd_width::Int;
use crate::shader::{Builder, Header, Shader, Ty, Value};
use crate::spirv::grammar::BuiltIn;
use crate::spirv::{GLOBAL, Id, Instruction, Module, Type, TypeId};
use crate::target::Stage;

/// The scalars of one result. A matrix fits without allocating.
pub(super) type Lanes = SmallVec<[Value; 16]>;

pub(super) fn one(value: Value) -> Lanes {
    Lanes::from_elem(value, 1)
}

/// What a pointer leads to, and so what its scalars are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    /// It is no pointer, or one that cannot be followed.
    Nowhere,
    /// Bytes of this shape. The scalar is their address. Direct3D keeps the accesses to some buffers within bounds.
    Memory { shape: ShapeId, is_bounded: bool },
    /// A variable that only ever holds one constant, and so ignores its store.
    Table { shape: ShapeId },
    /// An image, a sampler or an acceleration structure. The scalars are its handles.
    Handles,
    /// Some of the resources of the declaration with this number. The scalar is their position among those of their size.
    Resources(u32),
    /// A scalar input that is read anew by each load. It has no scalars.
    BuiltIn(BuiltIn),
    /// A mesh's indices, with no scalars, or those of the primitive that the scalar says.
    Indices,
}

#[derive(Clone, Copy)]
pub(super) struct Operand {
    pub start: u32,
    pub len: u32,
    pub ty: TypeId,
    pub place: Place,
}

impl Operand {
    pub(super) fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

/// What outlives a function, for the next one of a library or of a hull shader.
pub(super) struct Shared<'a> {
    pub types: Types,
    pub plans: Plans,
    pub outer_types: OuterTypes,
    pub slots: SharedSlots,
    pub resources: Resources<'a>,
    pub debug: Option<Recorder<'a>>,
    /// Whether the module has given operands that only the validator checks.
    pub needs_validation: bool,
    /// Steps that make no instruction, but take time.
    pub work: u64,
    /// Found when a large value is first changed.
    pub heirs: Option<Heirs<Id, u32>>,
    /// The last function's table of values, without those of constants and global variables.
    spare_values: Vec<Option<Operand>>,
}

impl<'a> Shared<'a> {
    pub(super) fn new(job: &'a Job) -> Self {
        Self {
            types: Types::new(job.module, job.options.limits),
            plans: Plans::default(),
            outer_types: OuterTypes::default(),
            slots: SharedSlots::default(),
            resources: Resources::new(&job.conventions),
            debug: job.options.debug_info.then(|| Recorder::new(job.module)),
            needs_validation: false,
            work: 0,
            heirs: None,
            spare_values: Vec::new(),
        }
    }
}

pub(super) struct Context<'a, 'b> {
    pub b: Builder<'b>,
    pub job: &'a Job<'a>,
    pub module: &'a Module,
    pub shared: &'b mut Shared<'a>,
    pub stage: Stage,
    pub pool: Vec<Value>,
    pub thread: Thread,
    pub interface: Interface,
    /// Whether float arithmetic may be fast, where no decoration forbids it.
    pub may_be_fast: bool,
    /// How many wave operations have been built.
    pub wave_operations: u32,
    /// The numbers of the ids outside functions that have a value.
    globals: Vec<usize>,
}

impl<'a, 'b> Context<'a, 'b> {
    /// `size` is about how many instructions will be walked.
    pub(super) fn new(
        job: &'a Job<'a>,
        shared: &'b mut Shared<'a>,
        shader: &'b mut Shader,
        header: Header,
        size: usize,
    ) -> Result<Self> {
        let mut values = std::mem::take(&mut shared.spare_values);
        values.resize(job.module.numbers(), None);
        let mut cx = Self {
            b: Builder::new(shader, header, 3 * size + 64),
            job,
            module: job.module,
            shared,
            stage: header.stage,
            pool: Vec::with_capacity(3 * size + 64),
            thread: Thread::new(values),
            interface: Interface::default(),
            may_be_fast: false,
            wave_operations: 0,
            globals: Vec::with_capacity(32),
        };
        types::describe_all(&mut cx).map(|()| cx)
    }

    /// Adds the function to the shader, and gives its interface.
    pub(super) fn finish(self) -> Result<Interface> {
        let Self { b, shared, thread: Thread { mut values, .. }, globals, interface, .. } = self;
        globals.into_iter().for_each(|number| values[number] = None);
        shared.spare_values = values;
        b.finish().map(|()| interface)
    }

    pub(super) fn limits(&self) -> &'a Limits {
        &self.job.options.limits
    }

    pub(super) fn guards(&self) -> &'a ActiveGuards {
        &self.job.conventions.guards
    }

    pub(super) fn has_groups(&self) -> bool {
        matches!(self.stage, Stage::Compute | Stage::Mesh | Stage::Amplification)
    }

    /// The other stage of tessellation, if this is one and the caller has given that.
    pub(super) fn tessellation_partner(&self) -> Option<&'a Neighbour> {
        match self.stage {
            Stage::Hull => self.job.next.as_ref(),
            Stage::Domain => self.job.previous.as_ref(),
            _ => None,
        }
    }

    /// Copies of values take time and room even where they make no instruction.
    #[inline]
    pub(super) fn check_size(&self) -> Result<()> {
        self.limits().check_instructions((self.pool.len() as u64 + self.shared.work) / 4)?;
        self.b.check_size()
    }

    #[inline]
    pub(super) fn keep(&mut self, scalars: &[Value], ty: TypeId, place: Place) -> Operand {
        let start = self.pool.len() as u32;
        self.pool.extend_from_slice(scalars);
        Operand { start, len: scalars.len() as u32, ty, place }
    }

    /// A value of type `ty`, if these scalars make one.
    #[inline]
    pub(super) fn value(&mut self, scalars: &[Value], ty: TypeId) -> Result<Operand> {
        let kept = self.keep(scalars, ty, Place::Nowhere);
        self.check_scalars(kept, ty)?;
        self.with_usual_place(kept)
    }

    /// Lets a pointer that has been passed as a number lead to what its type says.
    #[inline]
    pub(super) fn with_usual_place(&mut self, operand: Operand) -> Result<Operand> {
        match self.module[operand.ty] {
            Type::Pointer { class, pointee } => {
                Ok(Operand { place: memory::usual_place(self, class, pointee)?, ..operand })
            }
            _ => Ok(operand),
        }
    }

    #[inline]
    fn check_scalars(&mut self, operand: Operand, ty: TypeId) -> Result<()> {
        let leaves = self.shared.types.leaves(ty)?;
        let found = self.pool[operand.range()].iter().map(|&value| self.b.ty(value));
        if found.eq(self.shared.types.shapes[leaves].iter().map(|leaf| leaf.ty)) { Ok(()) } else { Err(wrong_type()) }
    }

    /// Checks that a value may stand for one of type `ty`. Among numbers, one with the same scalars may.
    #[inline]
    pub(super) fn check_type(&mut self, operand: Operand, ty: TypeId) -> Result<()> {
        let types = &self.shared.types;
        let is_token = matches!(operand.place, Place::Memory { .. } | Place::Table { .. } | Place::Nowhere);
        match (self.module[operand.ty], self.module[ty]) {
            _ if !is_token => Err(invalid("this kind of pointer cannot be stored, chosen or returned")),
            _ if operand.ty == ty => Ok(()),
            (Type::Pointer { .. }, Type::Pointer { .. }) => Ok(()),
            _ if types[operand.ty].has_tokens || types[ty].has_tokens => Err(wrong_type()),
            _ => {
                self.shared.work += u64::from(operand.len);
                self.check_scalars(operand, ty)
            }
        }
    }

    #[inline]
    pub(super) fn define(&mut self, id: Id, operand: Operand) {
        self.thread.values[self.module.number(id)] = (id != 0).then_some(operand);
    }

    pub(super) fn define_global(&mut self, id: Id, operand: Operand) {
        self.globals.push(self.module.number(id));
        self.define(id, operand);
    }

    #[inline]
    pub(super) fn operand_of(&mut self, id: Id) -> Result<Operand> {
        let definition = self.module.definition(id);
        match self.thread.values[self.module.number(id)] {
            Some(operand) if definition.block == GLOBAL || self.thread.sees(definition) => Ok(operand),
            _ => constant::evaluate(self, id),
        }
    }

    #[inline]
    pub(super) fn operand(&mut self, inst: &Instruction, position: usize) -> Result<Operand> {
        self.operand_of(inst.word(position)?)
    }

    pub(super) fn lanes_of(&mut self, id: Id) -> Result<Lanes> {
        self.operand_of(id).map(|operand| Lanes::from_slice(&self.pool[operand.range()]))
    }

    /// The scalars of an operand that must have the type `ty`.
    #[inline]
    pub(super) fn typed(&mut self, id: Id, ty: TypeId) -> Result<&[Value]> {
        let operand = self.operand_of(id)?;
        self.check_type(operand, ty)?;
        Ok(&self.pool[operand.range()])
    }

    #[inline]
    pub(super) fn numeric(&self, ty: TypeId) -> Result<Numeric> {
        self.shared.types[ty].numeric.ok_or_else(wrong_type)
    }

    /// An operand that is a scalar, a vector or a matrix.
    #[inline]
    pub(super) fn numbers(&mut self, inst: &Instruction, position: usize) -> Result<(Lanes, Numeric)> {
        let operand = self.operand(inst, position)?;
        let numeric = self.numeric(operand.ty)?;
        Ok((Lanes::from_slice(&self.pool[operand.range()]), numeric))
    }

    pub(super) fn floats(&mut self, inst: &Instruction, position: usize) -> Result<(Lanes, Numeric)> {
        self.numbers(inst, position).and_then(|found| if found.1.ty.is_float() { Ok(found) } else { Err(wrong_type()) })
    }

    pub(super) fn integers(&mut self, inst: &Instruction, position: usize) -> Result<(Lanes, Numeric)> {
        self.numbers(inst, position).and_then(|found| if found.1.is_integer() { Ok(found) } else { Err(wrong_type()) })
    }

    /// An operand that must be so many scalars of the type `ty`.
    #[inline]
    pub(super) fn exactly(&mut self, inst: &Instruction, position: usize, ty: Ty, count: usize) -> Result<Lanes> {
        let (lanes, numeric) = self.numbers(inst, position)?;
        if numeric.ty == ty && lanes.len() == count { Ok(lanes) } else { Err(wrong_type()) }
    }

    pub(super) fn scalar(&mut self, inst: &Instruction, position: usize, ty: Ty) -> Result<Value> {
        self.exactly(inst, position, ty, 1).map(|lanes| lanes[0])
    }

    /// An integer of any width as the `I32` that indices are.
    #[inline]
    pub(super) fn index(&mut self, id: Id) -> Result<Value> {
        let operand = self.operand_of(id)?;
        match (self.module[operand.ty], &self.pool[operand.range()]) {
            (Type::Int { bits: 32, .. }, &[value]) => Ok(value),
            (Type::Int { bits, is_signed }, &[value]) => {
                Ok(Int { bits, signed: is_signed }.resize(&mut self.b, value, Ty::I32))
            }
            _ => Err(wrong_type()),
        }
    }

    pub(super) fn word(&mut self, inst: &Instruction, position: usize) -> Result<Value> {
        self.index(inst.word(position)?)
    }

    /// An operand that must be a constant integer.
    pub(super) fn constant(&mut self, inst: &Instruction, position: usize) -> Result<u32> {
        let value = self.word(inst, position)?;
        self.b.as_constant(value).map(|bits| bits as u32).ok_or_else(|| invalid("an operand is not a constant"))
    }

    /// The length of an array.
    pub(super) fn length(&mut self, id: Id) -> Result<u32> {
        let operand = self.operand_of(id)?;
        let Type::Int { bits, is_signed } = self.module[operand.ty] else { return Err(wrong_type()) };
        let is_positive = |&len: &u64| len > 0 && !(is_signed && len >> (bits - 1) == 1);
        let len = self.b.as_constant(self.pool[operand.start as usize]).filter(is_positive);
        len.map(|len| len.try_into().unwrap_or(u32::MAX))
            .ok_or_else(|| invalid("the length of an array is not positive"))
    }
}
