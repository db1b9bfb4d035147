//! The walk over one entry point or export, and over every function that it calls, which builds the shader.
//!
//! A value of the input is a list of scalars. No function is active twice, so one table for the module holds them all.

mod boundary;
mod call;
mod constant;
mod control;
mod debug;
mod dxil;
mod insertion;
mod long_vector;
mod variable;

use hashbrown::HashMap;
use smallvec::SmallVec;

use self::control::Frame;
use self::variable::Variable;
use super::constructors::Slice;
use super::exposed::{Exposer, Parameter};
use super::lower::{self, Context, arithmetic, memory, one, vector};
use super::{Input, operator};
use crate::arena::{Arena, List};
use crate::diagnostic::Result;
use crate::diagnostic::table::NoShaderForm;
use crate::front::common::blocks::Labels;
use crate::front::common::heirs::Heirs;
use crate::llvm::inlining::Origins;
use crate::llvm::{
    self, CastOp, ConstId, ConstKind, Flags, FunctionId, GlobalId, Inst, InstId, InstKind, Module, ParamId, TypeId,
    Value as Operand,
};
use crate::shader::expand::ieee;
use crate::shader::{PrototypeId, RecordAccess, SlotId, Ty, Value, Values};

/// What the walks over a module share.
pub(super) struct State<'a> {
    pub origins: &'a mut Origins,
    pub exposer: Exposer<'a>,
    results: Arena<InstId, List<Value>>,
    params: Arena<ParamId, List<Value>>,
    /// The variables that all functions see.
    variables: HashMap<GlobalId, SlotId>,
    /// What each slot stands for, by ascending slot.
    slots: Vec<Variable>,
    /// The prototype of each function that is called but not defined.
    externals: HashMap<FunctionId, (PrototypeId, Vec<Parameter>)>,
    structs: Option<HashMap<&'a [u8], TypeId>>,
    /// The slot of each struct that an operation of DXIL gives a pointer to: a mesh's payload, or a node's record.
    given_structs: HashMap<(TypeId, Option<RecordAccess>), SlotId>,
    /// By the address of the function.
    heirs: HashMap<ConstId, Heirs<InstId, llvm::BlockId>>,
}

/// The tables of a [`State`] that are as large as the module, with nothing in them.
pub(super) struct ValueTables {
    results: Arena<InstId, List<Value>>,
    params: Arena<ParamId, List<Value>>,
}

impl<'a> State<'a> {
    /// Leaves the tables for the next compilation of the module. Emptying them takes no longer than filling them did.
    pub(super) fn put_back(self, Input { module, survey, .. }: Input) {
        let Self { origins, mut results, mut params, .. } = self;
        if survey.is_kept {
            for (function, insts) in origins.copied() {
                insts.iter().for_each(|inst| results[inst] = List::EMPTY);
                module[function].params.iter().for_each(|param| params[param] = List::EMPTY);
            }
            survey.values.set(Some(ValueTables { results, params }));
        }
    }

    pub(super) fn new(Input { module, layout, options, survey, .. }: Input<'a>, origins: &'a mut Origins) -> Self {
        let ValueTables { results, params } = survey.values.take().unwrap_or_else(|| ValueTables {
            results: Arena::filled(module.insts.len(), List::EMPTY),
            params: Arena::filled(module.params.len(), List::EMPTY),
        });
        Self {
            origins,
            exposer: Exposer::new(module, layout, options.limits),
            results,
            params,
            variables: HashMap::new(),
            slots: Vec::new(),
            externals: HashMap::new(),
            structs: None,
            given_structs: HashMap::new(),
            heirs: HashMap::new(),
        }
    }
}

pub(super) struct Walk<'a, 'w> {
    cx: Context<'a, 'w>,
    module: &'a Module,
    state: &'w mut State<'a>,
    scalars: Vec<Value>,
    /// The function being walked, and those that wait for it.
    frame: Frame<'a>,
    callers: Vec<Frame<'a>>,
    labels: Labels,
    /// The variables that only this function sees.
    variables: HashMap<GlobalId, SlotId>,
    /// How many constants are being evaluated, one inside the other.
    constant_depth: u64,
    /// Whether the module's constructors are running for an export, which may only make handles.
    is_constructing: bool,
    slice: Option<&'w Slice<'w>>,
}

impl<'a, 'w> Walk<'a, 'w> {
    pub(super) fn new(cx: Context<'a, 'w>, state: &'w mut State<'a>, root: FunctionId) -> Result<Self> {
        Ok(Self {
            module: cx.module,
            state,
            scalars: Vec::with_capacity(2 * cx.module[root].insts.len() + 32),
            frame: Frame::new(cx.input, root, cx.b.origin)?,
            callers: Vec::new(),
            labels: Labels::default(),
            variables: HashMap::new(),
            constant_depth: 0,
            is_constructing: false,
            slice: None,
            cx,
        })
    }

    /// Translates an instruction other than a phi.
    fn step(&mut self, id: InstId) -> Result<()> {
        const FAST: Flags = Flags::FAST.difference(Flags::CONTRACT).difference(Flags::AFN);
        let inst: &Inst = &self.module[id];
        let ty = inst.ty;
        self.cx.b.fast = inst.flags.contains(FAST) && !self.cx.input.options.strict_float;
        if let Some(tables) = self.cx.input.dxil
            && let Some(result) = self.step_in_dxil(tables, id)?
        {
            self.state.results[id] = self.keep(&result);
            return Ok(());
        }
        let result = match inst.kind {
            // The commonest case, which needs no lanes.
            InstKind::Binary { op, left, right }
                if matches!(ty, TypeId::I32 | TypeId::FLOAT) && op != llvm::BinaryOp::FRem =>
            {
                let left = self.value(left)?;
                let right = self.value(right)?;
                one(self.cx.b.binary(operator::binary(op), left, right))
            }
            InstKind::Cast { op: CastOp::Trunc, value } if ty == TypeId::I1 && inst.flags.contains(Flags::NUW) => {
                one(self.lower([value], |cx, [value]| arithmetic::is_non_zero(cx, value))?)
            }
            InstKind::Alloca { allocated, count, .. } => one(self.alloca(allocated, count)?),
            InstKind::Gep { source, base, indices } => self.gep(ty, source, base, &self.module[indices], inst.flags)?,
            InstKind::Load { pointer, align, ordering } => {
                self.lower([pointer], |cx, [from]| memory::load_instruction(cx, inst, from, align, ordering))?
            }
            InstKind::Store { pointer, value, align, ordering } => {
                self.debug_store(pointer, value)?;
                let store = |cx: &mut Context, [to, value]: [lower::Operand; 2]| {
                    memory::store_instruction(cx, inst, to, value, align, ordering)
                };
                return self.lower([pointer, value], store);
            }
            InstKind::AtomicRmw { op, pointer, value, ordering } => {
                one(self.lower([pointer, value], |cx, [at, value]| {
                    memory::ordered(cx, inst, ordering, |cx| memory::atomic(cx, operator::update(op), at, value))
                })?)
            }
            InstKind::CmpXchg { pointer, expected, replacement, success, failure } => {
                self.lower([pointer, expected, replacement], |cx, [at, expected, new]| {
                    memory::ordered(cx, inst, success.max(failure), |cx| {
                        memory::compare_exchange(cx, at, expected, new)
                    })
                })?
            }
            InstKind::Fence(_) => {
                memory::fence(&mut self.cx, inst);
                return Ok(());
            }
            InstKind::Call(ref call) => return self.call(id, call),
            InstKind::VaArg(_) => return Err(NoShaderForm { what: "`va_arg`" }.into()),
            InstKind::Phi(_) => return Ok(()),
            InstKind::InsertValue { .. } | InstKind::InsertElement { .. } if self.insert_in_place(id)? => return Ok(()),
            ref kind => match self.compute(kind, ty)? {
                Some(result) => result,
                None => return self.terminator(inst),
            },
        };
        self.state.results[id] = self.keep(&result);
        Ok(())
    }

    /// The result of an instruction or a constant expression that only computes; `None` for any other.
    #[inline]
    fn compute(&mut self, kind: &InstKind, ty: TypeId) -> Result<Option<Values>> {
        match *kind {
            InstKind::Binary { op, left, right } => {
                self.lower([left, right], |cx, [x, y]| arithmetic::binary(cx, op, ty, x, y))
            }
            InstKind::FNeg(value) => {
                self.lower([value], |cx, [x]| Ok(x.scalars.iter().map(|&lane| ieee::negate(&mut cx.b, lane)).collect()))
            }
            InstKind::Freeze(value) => self.lower([value], |cx, [x]| arithmetic::freeze(cx, x)),
            InstKind::Cast { op, value } => self.lower([value], |cx, [x]| arithmetic::cast(cx, op, x, ty)),
            InstKind::Compare { predicate, left, right } => {
                self.lower([left, right], |cx, [x, y]| arithmetic::compare(cx, predicate, x, y))
            }
            InstKind::Select { condition, then, otherwise } => self
                .lower([condition, then, otherwise], |cx, [condition, x, y]| arithmetic::select(cx, condition, x, y)),
            InstKind::ExtractElement { vector, index } => {
                self.lower([vector, index], |cx, [whole, index]| vector::extract_element(cx, whole, index, ty))
            }
            InstKind::InsertElement { vector, element, index } => self
                .lower([vector, element, index], |cx, [whole, new, index]| {
                    vector::insert_element(cx, whole, new, index)
                }),
            InstKind::ShuffleVector { left, right, mask } => {
                self.lower([left, right, mask], |cx, [x, y, mask]| vector::shuffle(cx, x, y, mask))
            }
            InstKind::ExtractValue { aggregate, indices } => {
                self.lower([aggregate], |cx, [whole]| vector::extract_value(cx, whole, indices))
            }
            InstKind::InsertValue { aggregate, value, indices } => {
                self.lower([aggregate, value], |cx, [whole, new]| vector::insert_value(cx, whole, new, indices))
            }
            _ => return Ok(None),
        }
        .map(Some)
    }

    fn gep(&mut self, ty: TypeId, source: TypeId, base: Operand, indices: &[Operand], flags: Flags) -> Result<Values> {
        if let Some(handle) = self.resource_element(source, base, indices)? {
            return Ok(one(handle));
        }
        let pointers = self.values(base)?;
        self.lower_all(indices, |cx, indices| memory::gep(cx, ty, source, pointers, indices, flags))
    }

    /// Calls `build` with the scalars of the operands.
    #[inline]
    fn lower<const N: usize, T>(
        &mut self,
        operands: [Operand; N],
        build: impl FnOnce(&mut Context<'a, 'w>, [lower::Operand; N]) -> Result<T>,
    ) -> Result<T> {
        let end = self.scalars.len();
        let mut lists = [List::EMPTY; N];
        for (list, operand) in lists.iter_mut().zip(operands) {
            *list = self.kept(operand)?;
        }
        let result =
            build(&mut self.cx, std::array::from_fn(|at| lent(self.module, &self.scalars, operands[at], lists[at])));
        self.scalars.truncate(end);
        result
    }

    /// The same for any number of operands.
    fn lower_all<T>(
        &mut self,
        operands: &[Operand],
        build: impl FnOnce(&mut Context<'a, 'w>, &[lower::Operand]) -> Result<T>,
    ) -> Result<T> {
        let end = self.scalars.len();
        let mut lists = SmallVec::<[_; 8]>::new();
        for &operand in operands {
            let list = self.kept(operand)?;
            self.cx.shared.work += list.len() as u64;
            self.cx.check_size()?;
            lists.push(list);
        }
        let lend = |(&operand, &list)| lent(self.module, &self.scalars, operand, list);
        let result = build(&mut self.cx, &operands.iter().zip(&lists).map(lend).collect::<SmallVec<[_; 8]>>());
        self.scalars.truncate(end);
        result
    }

    #[inline]
    fn keep(&mut self, values: &[Value]) -> List<Value> {
        let start = self.scalars.len();
        self.scalars.extend_from_slice(values);
        self.cx.shared.work += values.len() as u64;
        List::new(start..self.scalars.len())
    }

    /// Where an operand's scalars are. Those of a constant are added to the end.
    #[inline(always)]
    fn kept(&mut self, operand: Operand) -> Result<List<Value>> {
        match operand {
            Operand::Inst(inst) => Ok(self.state.results[inst]),
            Operand::Param(param) => Ok(self.state.params[param]),
            Operand::Metadata(_) => Ok(List::EMPTY),
            Operand::Const(constant) => self.keep_constant(constant),
        }
    }

    fn keep_constant(&mut self, constant: ConstId) -> Result<List<Value>> {
        let word = match self.module[constant] {
            llvm::Constant { ty: TypeId::I32, kind: ConstKind::Int(bits) } => self.cx.b.i32(bits as u32),
            llvm::Constant { ty: TypeId::I32, kind: ConstKind::Poison } => self.cx.b.undefined(Ty::I32),
            _ => return self.constant(constant).map(|values| self.keep(&values)),
        };
        Ok(self.keep(&[word]))
    }

    /// A copy of an operand's scalars.
    fn values(&mut self, operand: Operand) -> Result<Values> {
        self.all_values([operand])
    }

    /// The first scalar of a number, a pointer or a handle.
    #[inline]
    fn value(&mut self, operand: Operand) -> Result<Value> {
        self.lower([operand], |_, [operand]| operand.first())
    }

    /// The scalars of all of these operands, in a row.
    fn all_values(&mut self, operands: impl IntoIterator<Item = Operand>) -> Result<Values> {
        let mut all = Values::new();
        for operand in operands {
            self.lower([operand], |cx, [operand]| {
                all.extend_from_slice(operand.scalars);
                cx.shared.work += operand.scalars.len() as u64;
                cx.check_size()
            })?;
        }
        Ok(all)
    }
}

#[inline]
fn lent<'v>(module: &Module, scalars: &'v [Value], source: Operand, list: List<Value>) -> lower::Operand<'v> {
    lower::Operand { source, ty: module.type_of(source), scalars: &scalars[list.range()] }
}
