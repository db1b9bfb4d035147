//! Tells which scalars could be the lanes of one vector.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

use hashbrown::HashMap;

use super::around::{Around, matrix_rows};
use crate::arena::Arena;
use crate::dxil::{Op, OpType, Overloads, ResourceClass};
use crate::shader::{BinaryOp, BlockId, Kind, Live, OuterParameter, OuterType, OuterTypeId, Shader, Ty, Value};

pub(super) struct Survey<'a> {
    pub shader: &'a Shader,
    pub function: &'a Live,
    /// Whether vectors can be computed with, and not only moved.
    pub is_native: bool,
    pub facts: Arena<Value, Facts>,
    /// The scalars of the function's vector parameters.
    parameters: HashMap<Value, Lane<'a>>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Facts {
    /// Equal for instructions of one block with no effect between them.
    pub stretch: u32,
    /// Equal for values that are computed by the same formula.
    pub formula: u64,
    pub uses: u32,
}

/// A vector that exists before any arithmetic.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Source<'a> {
    Parameter(u32),
    /// Of this call.
    Result(Value),
    Variable {
        vector: InVariable<'a>,
        stretch: u32,
    },
    /// All scalars of one type at constant distances from one place.
    Buffer {
        address: InBuffer,
        ty: Ty,
        block: BlockId,
        /// 0 if nothing writes the buffer.
        stretch: u32,
    },
}

/// A scalar's place in its source.
#[derive(Clone, Copy)]
pub(super) struct Lane<'a> {
    pub source: Source<'a>,
    pub index: i64,
    /// Of the source; `None` for a buffer, of which any run can be read.
    pub len: Option<u32>,
    /// The instruction that reads it.
    pub reader: Value,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct InVariable<'a> {
    address: Value,
    first_leaf: u32,
    /// The steps of the path that are computed, each with its index.
    computed: &'a [Value],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct InBuffer {
    pub handle: Value,
    /// Of a structured buffer.
    pub element: Option<Value>,
    /// The bytes that are only known at run time.
    pub dynamic: Option<Value>,
    /// The constant ones, modulo the size of a scalar.
    pub phase: u32,
}

/// What instructions have in common if one vector instruction can stand for them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Likeness<'a> {
    kind: Kind,
    ty: Ty,
    operand_type: Ty,
    is_fast: bool,
    block: BlockId,
    /// 0 unless it involves other lanes of the wave, which a `discard` may end.
    stretch: u32,
    /// The last operands, which stay scalars.
    pub shared: &'a [Value],
}

impl<'a> Survey<'a> {
    pub(super) fn new(shader: &'a Shader, function: &'a Live) -> Self {
        let facts = Arena::filled(function.insts.len(), Facts::default());
        let mut survey =
            Self { shader, function, is_native: shader.target.has_model(9), facts, parameters: HashMap::new() };
        survey.note_parameters();
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let mut stretch = 0;
        for &block in &function.order {
            stretch += 1;
            for value in function.body(block) {
                stretch += u32::from(function[value].kind.has_effect());
                survey.facts[value].stretch = stretch;
                let mut formula = 0;
                if let Some(likeness) = survey.likeness(value) {
                    let operands = function.operands(value).iter().map(|&operand| survey.facts[operand].formula);
                    formula = operands.fold(hasher.hash_one(likeness), |so_far, next| hasher.hash_one([so_far, next]));
                }
                survey.facts[value].formula = formula;
            }
        }
        function.for_each_use(|value, _, _| survey.facts[value].uses += 1);
        survey
    }

    fn note_parameters(&mut self) {
        let mut scalars = &self.function[self.function[BlockId::ENTRY].params];
        for (position, parameter) in (0..).zip(&self.shader.prototypes[self.function.header.prototype].parameters) {
            let &OuterParameter::Value(ty) = parameter else { continue };
            let Some((own, rest)) = scalars.split_at_checked(self.scalars(ty)) else { return };
            scalars = rest;
            if self.is_vector_of(ty, own) {
                let len = Some(own.len() as u32);
                let lane =
                    |(index, &reader)| (reader, Lane { source: Source::Parameter(position), index, len, reader });
                self.parameters.extend((0..).zip(own).map(lane));
            }
        }
    }

    fn scalars(&self, ty: OuterTypeId) -> usize {
        match &self.shader.outer_types[ty] {
            OuterType::Scalar(_) => 1,
            &OuterType::Vector { len, .. } => len as usize,
            &OuterType::Array { element, len } => self.scalars(element).saturating_mul(len as usize),
            OuterType::Struct { fields, .. } => fields.iter().map(|&field| self.scalars(field)).sum(),
        }
    }

    /// A matrix passes as one vector. A vector of one is none to DXIL, and the shader may hold a narrow integer in a wider type.
    fn is_vector_of(&self, ty: OuterTypeId, lanes: &[Value]) -> bool {
        let vector = matrix_rows(self.shader, ty).map_or(ty, |(row, _)| row);
        matches!(self.shader.outer_types[vector], OuterType::Vector { element, len: 2.. } if element == self.function.ty(lanes[0]))
    }

    /// Where the vectors lie among the operands of a call or a return.
    pub(super) fn vectors_among(&self, parameters: &[OuterParameter], operands: &[Value]) -> Vec<Range<usize>> {
        let mut vectors = Vec::new();
        let mut end = 0;
        for &parameter in parameters {
            let start = end;
            end += if let OuterParameter::Value(ty) = parameter { self.scalars(ty) } else { 1 };
            if let (OuterParameter::Value(ty), Some(lanes)) = (parameter, operands.get(start..end))
                && self.is_vector_of(ty, lanes)
            {
                vectors.push(start..end);
            }
        }
        vectors
    }

    pub(super) fn likeness(&self, value: Value) -> Option<Likeness<'a>> {
        let function = self.function;
        let inst = &function[value];
        let operands = function.operands(value);
        let vectors = match inst.kind {
            _ if !self.is_native => return None,
            Kind::Param if inst.block != BlockId::ENTRY => 0,
            Kind::Binary(_) | Kind::CompareInt(_) | Kind::CompareFloat(_) | Kind::Cast(_) => operands.len(),
            Kind::Select | Kind::ArithmeticFence => operands.len(),
            Kind::Op(op, _)
                if op.overloads(self.shader.target.dxil).contains(Overloads::VECTORS)
                    && matches!(op.result(), OpType::Overload | OpType::ShapedI1 | OpType::ShapedI32) =>
            {
                op.params().iter().take_while(|param| param.ty == OpType::Overload).count()
            }
            _ => return None,
        };
        Some(Likeness {
            kind: inst.kind,
            ty: inst.ty,
            operand_type: operands.first().map_or(inst.ty, |&first| function.ty(first)),
            is_fast: function.is_fast(value),
            block: inst.block,
            stretch: if inst.kind.is_convergent() { self.facts[value].stretch } else { 0 },
            shared: &operands[vectors..],
        })
    }

    pub(super) fn lane(&self, value: Value) -> Option<Lane<'a>> {
        let function = self.function;
        match (function[value].kind, function.operands(value)) {
            (Kind::Param, _) => self.parameters.get(&value).copied(),
            (Kind::Load(access), &[cell]) if !access.is_volatile() => {
                let (vector, lanes) = self.in_variable(cell)?;
                let source = Source::Variable { vector, stretch: self.facts[value].stretch };
                Some(Lane { source, index: lanes.start.into(), len: Some(lanes.end), reader: value })
            }
            (Kind::Extract(index), &[reader]) => match function[reader].kind {
                Kind::Op(Op::RawBufferLoad, ty) if index < 4 && self.is_native => {
                    Some(self.in_buffer(reader, ty, index))
                }
                Kind::Call(callee) => {
                    let ty = self.shader.prototypes[callee].result.filter(|&ty| self.is_vector_of(ty, &[value]))?;
                    let len = Some(self.scalars(ty) as u32);
                    Some(Lane { source: Source::Result(reader), index: index.into(), len, reader })
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// The vector that a cell lies in, and its lanes from that cell on.
    pub(super) fn in_variable(&self, cell: Value) -> Option<(InVariable<'a>, Range<u32>)> {
        let function = self.function;
        let &[address, position, ref computed @ ..] = function.operands(cell) else { return None };
        let Around { lane, len, .. } = Around::of(self.shader, function, cell)?;
        Some((InVariable { address, first_leaf: function.constant(position)? as u32 - lane, computed }, lane..len))
    }

    fn in_buffer(&self, reader: Value, ty: Ty, index: u32) -> Lane<'a> {
        let function = self.function;
        let operands = function.operands(reader);
        let handle = operands[0];
        let is_raw = function[operands[2]].kind == Kind::Unused;
        let offset = operands[if is_raw { 1 } else { 2 }];
        let (dynamic, constant) = match (function.constant(offset), function.with_constant(offset, BinaryOp::Add)) {
            (Some(constant), _) => (None, constant),
            (_, Some((dynamic, constant))) => (Some(dynamic), constant),
            _ => (Some(offset), 0),
        };
        let constant = i64::from(constant as i32);
        let size = i64::from(ty.bytes());
        let element = (!is_raw).then_some(operands[1]);
        let address = InBuffer { handle, element, dynamic, phase: constant.rem_euclid(size) as u32 };
        let is_unchanging = function
            .resource_of(handle)
            .is_some_and(|resource| self.shader.resources[resource].binding.ty.class != ResourceClass::Uav);
        let stretch = if is_unchanging { 0 } else { self.facts[reader].stretch };
        let source = Source::Buffer { address, ty, block: function[reader].block, stretch };
        Lane { source, index: constant.div_euclid(size) + i64::from(index), len: None, reader }
    }
}
