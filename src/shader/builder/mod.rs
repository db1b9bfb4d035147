//! Makes functions, and improves them on the way: it folds constants, reuses equal instructions (global value numbering,
//! GVN) and forwards stores to loads.
//!
//! ```text
//! store $0, %0               store $0, %0
//! %1: i32 = load $0     =>   %1: i32 = shl %0, 2
//! %2: i32 = mul %1, 4        return %1, %1
//! %3: i32 = shl %0, 2
//! return %2, %3
//! ```
//!
//! Front ends and passes all build through it, so a rule written here serves them all. Blocks are started in an order in
//! which every edge but a back edge is known beforehand, which lets it keep the dominator tree as it goes.

mod arithmetic;
mod bytes;
mod compare;
mod float;
mod flow;
mod forwarding;
mod memory;
mod numbering;
mod operation;
mod range;
mod reload;
mod signature;
mod tables;

pub(crate) use flow::{To, Values};
pub(super) use reload::{Series, Spacing};

use super::ir::*;
use crate::arena::{Arena, List, Pool};
use crate::diagnostic::table::{Internal, Raise};
use crate::diagnostic::{Diagnostic, Origin, Result};

/// Constants below this are kept in a table.
const SMALL: usize = 65;

pub(crate) struct Builder<'a> {
    pub shader: &'a mut Shader,
    /// Given to each new instruction.
    pub origin: Origin,
    /// Whether new float operations may be rewritten as if floats were real numbers.
    pub fast: bool,
    /// Set by `lower`. Some folds wait for it, since they would hide from earlier passes the index in `i * stride`, or the
    /// double behind a cast.
    pub(super) is_lowering: bool,
    pub(super) function: Function,
    /// The block being filled or, after its exit, the one that was filled last.
    current: BlockId,
    is_open: bool,
    numbering: numbering::Numbering,
    /// The small `I32` constants and then the `I8` ones, which are needed too often to hash.
    small: [Option<Value>; 2 * SMALL],
    /// The undefined and the unused value of each type.
    blanks: [[Option<Value>; Ty::Several as usize + 1]; 2],
    memory: forwarding::Knowledge,
    /// What the branches on the way here say of a value.
    facts: range::Facts,
    /// The first thing that went wrong. Building goes on, so that no method returns a `Result`, and finishing fails.
    fault: Option<Diagnostic>,
    /// Whether the pixel has been discarded, for models without `IsHelperLane`.
    pub(super) discarded: Option<SlotId>,
}

impl<'a> Builder<'a> {
    /// Starts the entry block of a function with about `size` instructions.
    pub(crate) fn new(shader: &'a mut Shader, header: Header, size: usize) -> Self {
        let blocks = size / 16 + 4;
        let mut order = Vec::with_capacity(blocks);
        order.push(BlockId::ENTRY);
        let function = Function {
            header,
            insts: Arena::with_capacity(size),
            operands: Pool::with_capacity(2 * size),
            blocks: Arena::with_capacity(blocks),
            edges: Arena::with_capacity(blocks),
            order,
            debug_values: Vec::new(),
        };
        let mut builder = Self {
            shader,
            origin: header.origin,
            fast: false,
            is_lowering: false,
            function,
            current: BlockId::ENTRY,
            is_open: true,
            numbering: numbering::Numbering::new(size),
            small: [None; 2 * SMALL],
            blanks: Default::default(),
            memory: forwarding::Knowledge::new(),
            facts: range::Facts::default(),
            fault: None,
            discarded: None,
        };
        let entry = builder.block();
        builder.function.blocks[entry].state = BlockState::Plain;
        builder
    }

    /// Adds the function to the shader. Every block that an edge leads to must have been started and ended.
    pub(crate) fn finish(self) -> Result<()> {
        let (shader, function) = self.into_function()?;
        shader.functions.push(function);
        Ok(())
    }

    pub(super) fn into_function(mut self) -> Result<(&'a mut Shader, Function)> {
        self.check_size()?;
        if self.is_open {
            self.fail("the last block has no exit");
        }
        if self
            .function
            .blocks
            .items()
            .iter()
            .any(|block| block.state == BlockState::Pending && block.incoming.is_some())
        {
            self.fail("an edge leads to a block that was never started");
        }
        match self.fault {
            Some(fault) => Err(fault),
            None => Ok((self.shader, self.function)),
        }
    }

    /// Notes a broken invariant, which makes finishing the function fail with the code `internal`.
    #[cold]
    pub(crate) fn fail(&mut self, what: &'static str) {
        self.fault.get_or_insert_with(|| Internal { what }.at(self.origin));
    }

    /// Like [`Self::fail`], for a caller that must give a value. The stand-in reaches no output.
    #[cold]
    pub(crate) fn failed_value(&mut self, ty: Ty, what: &'static str) -> Value {
        self.fail(what);
        self.undefined(ty)
    }

    /// Refuses a function past the limit. Whoever multiplies code calls this as it goes.
    #[inline]
    pub(crate) fn check_size(&self) -> Result<()> {
        let function = &self.function;
        let size = (function.insts.len() + function.edges.len()).max(function.operands.len() / 4);
        self.shader.limits.check_instructions(size as u64).map_err(|error| error.or_at(self.origin))
    }

    /// What has been built so far.
    #[inline]
    pub(crate) fn function(&self) -> &Function {
        &self.function
    }

    /// Replaces the header, for a source that states it in constants. Nothing that depends on it may have been built.
    pub(crate) fn set_header(&mut self, header: Header) {
        self.function.header = header;
    }

    /// Declares the scalars of the function's parameters, before anything else is built.
    pub(crate) fn arguments(&mut self, types: &[Ty]) -> Vec<Value> {
        let arguments: Vec<_> = types.iter().map(|&ty| self.append(Kind::Param, ty, &[])).collect();
        self.function.blocks[BlockId::ENTRY].params = self.function.operands.add(arguments.iter().copied());
        arguments
    }

    /// Records for debuggers that the front end's `variable` holds `value`.
    pub(crate) fn debug_value(&mut self, variable: u32, value: Value) {
        self.function.debug_values.push(DebugValue { variable, value });
    }

    #[inline]
    pub(crate) fn ty(&self, value: Value) -> Ty {
        self.function.ty(value)
    }

    /// Whether a value's definition dominates the open block.
    pub(super) fn can_see(&self, value: Value) -> bool {
        self.function.dominates(self.function[value].block, self.current)
    }

    /// The bits of a constant, zero-extended.
    #[inline]
    pub(crate) fn as_constant(&self, value: Value) -> Option<u64> {
        self.function.constant(value)
    }

    /// A constant of any type, from its bits. Bits beyond the type's width are dropped.
    #[inline]
    pub(crate) fn int(&mut self, ty: Ty, bits: u64) -> Value {
        let bits = bits & ty.mask();
        let small = match ty {
            Ty::I32 if bits < SMALL as u64 => Some(bits as usize),
            Ty::I8 if bits < SMALL as u64 => Some(SMALL + bits as usize),
            _ => None,
        };
        match small {
            Some(index) => self.small[index].unwrap_or_else(|| {
                let value = self.append(Kind::Const([bits as u32, 0]), ty, &[]);
                *self.small[index].insert(value)
            }),
            None => self.number(Kind::Const([bits as u32, (bits >> 32) as u32]), ty, &[]),
        }
    }

    #[inline]
    pub(crate) fn i32(&mut self, value: u32) -> Value {
        self.int(Ty::I32, value.into())
    }

    pub(crate) fn i8(&mut self, value: u32) -> Value {
        self.int(Ty::I8, value.into())
    }

    pub(crate) fn bool(&mut self, value: bool) -> Value {
        self.int(Ty::I1, value.into())
    }

    pub(crate) fn zero(&mut self, ty: Ty) -> Value {
        self.int(ty, 0)
    }

    /// A value that may be anything.
    pub(crate) fn undefined(&mut self, ty: Ty) -> Value {
        self.blank(Kind::Undefined, ty)
    }

    /// The `undef` that an operation demands for an operand that it ignores, such as a third coordinate in two dimensions.
    pub(crate) fn unused(&mut self, ty: Ty) -> Value {
        self.blank(Kind::Unused, ty)
    }

    #[inline]
    fn blank(&mut self, kind: Kind, ty: Ty) -> Value {
        let row = usize::from(matches!(kind, Kind::Unused));
        let column = ty as usize;
        self.blanks[row][column].unwrap_or_else(|| {
            let value = self.append(kind, ty, &[]);
            *self.blanks[row][column].insert(value)
        })
    }

    /// Builds an instruction of any kind, with all the folding that its own method does.
    pub(super) fn make(&mut self, kind: Kind, ty: Ty, operands: &[Value]) -> Value {
        match (kind, operands) {
            (Kind::Const([low, high]), _) => self.int(ty, u64::from(high) << 32 | u64::from(low)),
            (Kind::Undefined | Kind::Unused, _) => self.blank(kind, ty),
            (Kind::Binary(op), &[a, b]) => self.binary(op, a, b),
            (Kind::CompareInt(predicate), &[a, b]) => self.icmp(predicate, a, b),
            (Kind::CompareFloat(predicate), &[a, b]) => self.fcmp(predicate, a, b),
            (Kind::Cast(op), &[value]) => self.cast(op, value, ty),
            (Kind::Select, &[condition, then, otherwise]) => self.select(condition, then, otherwise),
            (Kind::Op(op, overload), _) => self.op(op, overload, operands),
            (Kind::Call(function), _) => self.call(function, operands),
            (Kind::Extract(index), &[results]) => self.extract_as(results, index, ty),
            (Kind::Offset(offset), &[pointer, ref dynamic @ ..]) => {
                self.moved(pointer, dynamic.first().copied(), offset)
            }
            (Kind::NonUniform, &[value]) => self.non_uniform(value),
            (Kind::Wrapped, &[value]) => self.wrapped(value),
            (Kind::Subscript(stride), &[index]) => self.scaled_index(index, stride),
            (Kind::ArithmeticFence, &[value]) => self.arithmetic_fence(value),
            (Kind::PointerRoot, &[pointer]) => self.pointer_root(pointer),
            (Kind::PointerOffset, &[pointer]) => self.pointer_offset(pointer),
            (Kind::Load(access), &[pointer]) => self.load_with(ty, pointer, access),
            (Kind::Store(access), &[pointer, value]) => {
                self.store_with(pointer, value, access);
                value
            }
            (Kind::Atomic(op), &[pointer, value]) => self.atomic(op, pointer, value),
            (Kind::CompareExchange, &[pointer, expected, new]) => self.compare_exchange(pointer, expected, new),
            (Kind::Bundle, _) => self.append(kind, ty, operands),
            (Kind::LoopExpired, _) => self.loop_expired(),
            (Kind::Address(_) | Kind::Handle { .. } | Kind::Element | Kind::Cell | Kind::OpaqueTruth, _) => {
                self.number(kind, ty, operands)
            }
            _ => self.failed_value(ty, "an instruction has the wrong number of operands, or cannot be copied"),
        }
    }

    /// Adds an instruction, without looking for an equal one.
    #[inline]
    fn append(&mut self, kind: Kind, ty: Ty, operands: &[Value]) -> Value {
        debug_assert!(self.is_open || kind.is_blockless(), "{kind:?} is built outside a block");
        let block = if kind.is_blockless() { BlockId::ENTRY } else { self.current };
        // Most have one or two, for which a call of `memcpy` would cost more than the copy.
        let operands = match *operands {
            [] => List::EMPTY,
            [only] => self.function.operands.add([only]),
            [left, right] => self.function.operands.add([left, right]),
            _ => self.list(operands),
        };
        self.function.insts.push(Inst { kind, ty, fast: self.fast, operands, block, origin: self.origin })
    }

    /// Adds a pure instruction, unless an equal one dominates this place.
    #[inline]
    fn number(&mut self, kind: Kind, ty: Ty, operands: &[Value]) -> Value {
        self.number_within(kind, ty, operands, Function::dominates)
    }

    /// Like [`Self::number`]. `reaches` says whether an instruction in its first block may serve in its second.
    fn number_within(
        &mut self,
        kind: Kind,
        ty: Ty,
        operands: &[Value],
        reaches: impl Fn(&Function, BlockId, BlockId) -> bool,
    ) -> Value {
        let entry = self.numbering.entry(&self.function, kind, ty, operands);
        if let Some(earlier) =
            entry.filter(|&earlier| reaches(&self.function, self.function[earlier].block, self.current))
        {
            self.function.insts[earlier].fast &= self.fast;
            return earlier;
        }
        *entry = Some(self.function.insts.next_id());
        self.append(kind, ty, operands)
    }

    /// Zero in place of an undefined operand, so that folding need not know of those.
    #[inline]
    fn defined(&mut self, value: Value) -> Value {
        let Inst { kind, ty, .. } = self.function[value];
        if matches!(kind, Kind::Undefined | Kind::Unused) { self.zero(ty) } else { value }
    }

    fn list(&mut self, values: &[Value]) -> List<Value> {
        self.function.operands.add(values.iter().copied())
    }
}
