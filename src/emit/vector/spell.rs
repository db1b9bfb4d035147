//! Writes the groups of a plan, between the scalars that are left.

use hashbrown::HashMap;

use super::group::{Form, Group, GroupId};
use super::needs::Need;
use super::seeds::Replacement;
use super::survey::InBuffer;
use super::{END, Plan, Position};
use crate::arena::List;
use crate::diagnostic::Result;
use crate::dxil::Op;
use crate::emit::body::{Arguments, Body};
use crate::emit::instruction::arithmetic;
use crate::emit::spelling;
use crate::llvm::{self, ConstKind, InstKind, Ordering, Type, TypeId};
use crate::shader::{BlockId, EdgeId, Kind, Ty, Value};

/// The vectors of the function that is being spelt.
#[derive(Default)]
pub(in crate::emit) struct Spelt {
    placed: HashMap<GroupId, llvm::Value>,
    /// Those that this block has made on demand.
    at_hand: HashMap<GroupId, llvm::Value>,
    /// The latest `WaveMatch` of this block, until an effect.
    matched: Option<(GroupId, llvm::Value)>,
    /// What has been passed to each phi.
    incoming: HashMap<GroupId, Vec<(EdgeId, llvm::Value)>>,
    at: Position,
}

impl Body<'_, '_> {
    /// Spells what lies between a block's scalar phis and its exit.
    pub(in crate::emit) fn with_vectors(&mut self, plan: &Plan, block: BlockId) -> Result<()> {
        self.begin_vectors(plan, block);
        self.function.body(block).try_for_each(|value| self.at_position(plan, value))?;
        self.end_vectors(plan, block)
    }

    /// Adds a block's vector phis, and takes from them the scalars that are wanted.
    fn begin_vectors(&mut self, plan: &Plan, block: BlockId) {
        self.vectors.at_hand.clear();
        self.vectors.matched = None;
        let phis = plan.phis.get(&block).map_or(&[][..], Vec::as_slice);
        for &phi in phis {
            let ty = self.type_of_group(&plan.groups[phi]);
            let spelt = self.add(InstKind::Phi(List::EMPTY), ty);
            self.vectors.placed.insert(phi, spelt);
        }
        phis.iter().for_each(|&phi| self.extract_lanes(plan, phi));
    }

    /// Spells whatever stands at an instruction's position.
    fn at_position(&mut self, plan: &Plan, value: Value) -> Result<()> {
        self.origin = self.function[value].origin;
        self.vectors.at = value.index();
        if self.function[value].kind.has_effect() {
            self.vectors.matched = None;
        }
        for &id in plan.placed.get(&value.index()).into_iter().flatten() {
            let vector = self.placed_group(plan, &plan.groups[id], value)?;
            self.vectors.placed.insert(id, vector);
            self.extract_lanes(plan, id);
        }
        if self.values[value].is_none() && plan.computes(value) {
            self.values[value] = match plan.seeds.replaced.get(&value) {
                Some((replacement, groups)) => self.replacement(plan, value, *replacement, groups)?,
                None => Some(self.instruction(value)?),
            };
        }
        Ok(())
    }

    /// Makes the vectors that a block passes on, before its exit.
    fn end_vectors(&mut self, plan: &Plan, block: BlockId) -> Result<()> {
        self.vectors.at = END;
        for passed in plan.passed.get(&block).into_iter().flatten() {
            let vector = self.vector(plan, passed.argument)?;
            self.vectors.incoming.entry(passed.phi).or_default().push((passed.edge, vector));
        }
        Ok(())
    }

    pub(in crate::emit) fn fill_vector_phis(&mut self, label: impl Fn(BlockId) -> llvm::BlockId) -> Result<()> {
        let function = self.function;
        let mut phis: Vec<_> = std::mem::take(&mut self.vectors.incoming).into_iter().collect();
        phis.sort_unstable_by_key(|&(phi, _)| phi);
        for (phi, incoming) in phis {
            let Some(&llvm::Value::Inst(phi)) = self.vectors.placed.get(&phi) else {
                return Err(self.broken("a vector is passed to no phi"));
            };
            let edges =
                incoming.into_iter().map(|(edge, value)| llvm::Edge { value, block: label(function[edge].from) });
            self.emitter.module.insts[phi].kind = InstKind::Phi(self.emitter.module.edges.add(edges));
        }
        Ok(())
    }

    /// The vector of these scalars that the present call or return passes, if the plan has one.
    pub(in crate::emit) fn passed_vector(&mut self, lanes: &[Value]) -> Result<Option<llvm::Value>> {
        let Some(plan) = self.plan else { return Ok(None) };
        plan.seeds.passed.get(&(self.vectors.at, lanes.to_vec())).map(|&group| self.vector(plan, group)).transpose()
    }

    fn vector_type(&mut self, element: Ty, len: usize) -> TypeId {
        self.emitter.module.types.intern(Type::Vector { element: spelling::ty(element), len: len as u32 })
    }

    fn type_of_group(&mut self, group: &Group) -> TypeId {
        self.vector_type(group.ty, group.lanes.len())
    }

    fn extract_lanes(&mut self, plan: &Plan, id: GroupId) {
        let group = &plan.groups[id];
        for (lane, value) in (0..).zip(&group.lanes).filter_map(|(lane, &value)| Some((lane, value?))) {
            if plan.needs[value] == Need::Extracted && self.values[value].is_none() {
                self.values[value] = Some(self.lane_of(self.vectors.placed[&id], lane, group.ty));
            }
        }
    }

    fn placed_group(&mut self, plan: &Plan, group: &Group, at: Value) -> Result<llvm::Value> {
        let ty = self.type_of_group(group);
        match group.form {
            Form::Variable => {
                let pointer = self.vector_around(self.function.operands(at)[0], ty)?;
                Ok(self.add(InstKind::Load { pointer, align: group.ty.bytes(), ordering: Ordering::NotAtomic }, ty))
            }
            Form::Buffer { address, offset } => {
                let mut arguments = self.place_in_buffer(address, offset)?;
                arguments.push(self.value(self.function.operands(at)[4])?);
                let loaded = self.call(Op::RawBufferVectorLoad, ty, &arguments);
                Ok(self.field(loaded, 0, ty))
            }
            Form::Each(ref vectors) => self.each(plan, vectors, at, ty),
            _ => Err(self.broken("a vector is made in the wrong place")),
        }
    }

    fn place_in_buffer(&mut self, address: InBuffer, offset: u32) -> Result<Arguments> {
        let constant = self.i32(offset);
        let bytes = match address.dynamic.map(|dynamic| self.value(dynamic)).transpose()? {
            None => constant,
            Some(dynamic) if offset == 0 => dynamic,
            Some(left) => self.add(InstKind::Binary { op: llvm::BinaryOp::Add, left, right: constant }, TypeId::I32),
        };
        let coordinates = match address.element {
            Some(element) => [self.value(element)?, bytes],
            None => [bytes, self.constant(TypeId::I32, ConstKind::Undef)],
        };
        Ok(std::iter::once(self.value(address.handle)?).chain(coordinates).collect())
    }

    /// The instruction `model`, with vectors for its first operands.
    fn each(&mut self, plan: &Plan, vectors: &[GroupId], model: Value, ty: TypeId) -> Result<llvm::Value> {
        let kind = self.function[model].kind;
        let mut arguments = Arguments::new();
        for (position, &operand) in self.function.operands(model).iter().enumerate() {
            arguments.push(match vectors.get(position) {
                Some(&vector) => self.vector(plan, vector)?,
                None => self.value(operand)?,
            });
        }
        match (kind, arithmetic(kind, |position| Ok(arguments[position]))?) {
            (_, Some(spelt)) => Ok(self.push_arithmetic(model, spelt, ty)),
            (Kind::Op(op, _), _) => Ok(self.call_for(model, op, self.emitter.module.type_of(arguments[0]), &arguments)),
            (Kind::ArithmeticFence, _) => Ok(arguments[0]),
            _ => Err(self.broken("an instruction has no vector form")),
        }
    }

    fn vector(&mut self, plan: &Plan, id: GroupId) -> Result<llvm::Value> {
        if let Some(&made) = self.vectors.placed.get(&id).or(self.vectors.at_hand.get(&id)) {
            return Ok(made);
        }
        let group = &plan.groups[id];
        let ty = self.type_of_group(group);
        let vector = match group.form {
            Form::Constant => self.constant_vector(group, ty),
            Form::Splat(value) => {
                let blank = self.constant(ty, ConstKind::Undef);
                let first = self.insert_lane(blank, 0, value)?;
                self.shuffle(first, None, &vec![0; group.lanes.len()], ty)
            }
            Form::Insert { base, ref lanes } => {
                let mut values = lanes.iter().filter_map(|&lane| Some((lane, group.lanes[lane as usize]?)));
                let base = self.vector(plan, base)?;
                values.try_fold(base, |vector, (lane, value)| self.insert_lane(vector, lane, value))?
            }
            Form::Shuffle { of, ref picks } => self.vector(plan, of).map(|of| self.shuffle(of, None, picks, ty))?,
            Form::Blend { base, other, ref lanes } => {
                let len = group.lanes.len() as u32;
                let mut picks: Vec<_> = (0..len).collect();
                lanes.iter().for_each(|&lane| picks[lane as usize] += len);
                let [base, other] = [self.vector(plan, base)?, self.vector(plan, other)?];
                self.shuffle(base, Some(other), &picks, ty)
            }
            Form::Parameter(position) => {
                let param = self.params.get(position as usize).ok_or_else(|| self.broken("a parameter is lost"))?;
                self.flattened(llvm::Value::Param(param))
            }
            Form::Result(call) => self.value(call)?,
            _ => return Err(self.broken("a vector is used before it is made")),
        };
        self.vectors.at_hand.insert(id, vector);
        Ok(vector)
    }

    /// An open lane repeats another, so that it divides by no zero.
    fn constant_vector(&mut self, group: &Group, ty: TypeId) -> llvm::Value {
        let function = self.function;
        let other = group.lanes.iter().flatten().next().copied();
        let module = &mut *self.emitter.module;
        let element = |lane: &Option<Value>| {
            let bits = lane.or(other).and_then(|value| function.constant(value)).unwrap_or(0);
            module.constants.intern(spelling::ty(group.ty), spelling::number(group.ty, bits))
        };
        let elements: Vec<_> = group.lanes.iter().map(element).collect();
        module.aggregate(ty, &elements).into()
    }

    fn insert_lane(&mut self, vector: llvm::Value, lane: u32, value: Value) -> Result<llvm::Value> {
        let inserted = InstKind::InsertElement { vector, element: self.value(value)?, index: self.i32(lane) };
        Ok(self.add(inserted, self.emitter.module.type_of(vector)))
    }

    fn shuffle(&mut self, left: llvm::Value, right: Option<llvm::Value>, picks: &[u32], ty: TypeId) -> llvm::Value {
        let right = right.unwrap_or_else(|| self.constant(self.emitter.module.type_of(left), ConstKind::Undef));
        let mask_type = self.vector_type(Ty::I32, picks.len());
        let module = &mut *self.emitter.module;
        let picks: Vec<_> = picks.iter().map(|&pick| module.constants.i32(pick)).collect();
        let mask = module.aggregate(mask_type, &picks).into();
        self.add(InstKind::ShuffleVector { left, right, mask }, ty)
    }

    fn replacement(
        &mut self,
        plan: &Plan,
        value: Value,
        replacement: Replacement,
        groups: &[GroupId],
    ) -> Result<Option<llvm::Value>> {
        let operands = self.function.operands(value);
        let vectors = groups.iter().map(|&group| self.vector(plan, group)).collect::<Result<Arguments>>()?;
        let Some(&vector) = vectors.first() else { return Ok(None) };
        let ty = self.emitter.module.type_of(vector);
        Ok(Some(match (replacement, operands) {
            (Replacement::StoreVariable, &[cell, lane]) => {
                let pointer = self.vector_around(cell, ty)?;
                let align = self.function.ty(lane).bytes();
                self.add(InstKind::Store { pointer, value: vector, align, ordering: Ordering::NotAtomic }, TypeId::VOID)
            }
            (Replacement::StoreBuffer, &[handle, x, y, .., align]) => {
                let arguments = [self.value(handle)?, self.value(x)?, self.value(y)?, vector, self.value(align)?];
                self.call(Op::RawBufferVectorStore, ty, &arguments)
            }
            (Replacement::Reduce { op, result: None }, _) => self.call(op, ty, &vectors),
            (Replacement::Reduce { op, result: Some(result) }, _) => {
                let earlier = self.vectors.matched.filter(|&(group, _)| group == groups[0]);
                let masks = earlier.map_or_else(|| self.call(op, ty, &vectors), |(_, masks)| masks);
                self.vectors.matched = Some((groups[0], masks));
                self.field(masks, result, TypeId::I32)
            }
            _ => return Err(self.broken("a store has other operands")),
        }))
    }
}
