//! DXIL's operations, and calls of external functions.

use super::Builder;
use super::flow::Values;
use crate::dxil::limits::BIAS;
use crate::dxil::{Memory, Op, OpType, ResourceClass, SignatureAccess, TextureOperand};
use crate::shader::ir::*;

impl Builder<'_> {
    /// An operation whose overload is the type of its first operand, such as `Sin` or `UMin`.
    pub(crate) fn apply(&mut self, op: Op, operands: &[Value]) -> Value {
        self.op(op, self.ty(operands[0]), operands)
    }

    /// An operation as it stands. `expand::operation` also serves targets that lack it.
    ///
    /// `overload` is `Void` if the operation has none, or if that is a payload's type: the operand is then the address
    /// of a declared slot or of the task payload. Handles are not made with operations, but with [`Self::handle`].
    pub(crate) fn op(&mut self, op: Op, overload: Ty, operands: &[Value]) -> Value {
        debug_assert!(
            op.params()
                .iter()
                .map(|param| Ty::of_op(param.ty, overload))
                .eq(operands.iter().map(|&value| self.ty(value))),
            "the operands of {op}: {:?}",
            operands.iter().map(|&value| self.ty(value)).collect::<Vec<_>>(),
        );
        let kind = Kind::Op(op, overload);
        let ty = Ty::of_op(op.result(), overload);
        let made_definite: Values;
        let mut operands = operands;
        if operands.iter().any(|&value| self.function[value].kind.is(Kind::Undefined))
            && !(self.shader.is_in_pipeline && self.stores_undefined_output(op, operands))
        {
            let definite = |&value: &Value| {
                if self.function[value].kind.is(Kind::Undefined) { self.defined(value) } else { value }
            };
            made_definite = operands.iter().map(definite).collect();
            operands = &made_definite;
        }
        if op == Op::Discard && self.as_constant(operands[0]) == Some(0) {
            return self.undefined(ty);
        }
        if let Some(clamped) = self.with_bias_in_range(op, operands) {
            return self.op(op, overload, &clamped);
        }
        if op.memory() == Memory::None
            && let Some(folded) = self.fold_op(op, overload, operands)
        {
            return folded;
        }
        match (self.is_pure(op, operands), op.is_convergent()) {
            (true, false) => self.number(kind, ty, operands),
            // Other lanes may be active in another block, so a convergent operation is only reused within its own.
            (true, true) => self.number_within(kind, ty, operands, |_, earlier, here| earlier == here),
            (false, _) => {
                let takes_payload = overload == Ty::Void && op.is_overloaded();
                match op.memory() {
                    Memory::Read => self.memory.note_outside_read(),
                    // The caller of the shader reads its payload then.
                    Memory::NoReturn => self.memory.forget_all(),
                    _ if takes_payload => self.memory.forget_all(),
                    _ => self.memory.forget_outside(),
                }
                self.append(kind, ty, operands)
            }
        }
    }

    /// Whether the value, and no other operand, is undefined.
    fn stores_undefined_output(&self, op: Op, operands: &[Value]) -> bool {
        let is_undefined = operands.iter().map(|&value| self.function[value].kind.is(Kind::Undefined));
        SignatureAccess::signature_of(op).is_some()
            && op.memory() != Memory::None
            && is_undefined.eq((0..operands.len()).map(|position| position == 3))
    }

    /// New operands for a sample whose constant bias the validator would refuse. A GPU clamps a bias likewise.
    fn with_bias_in_range(&mut self, op: Op, operands: &[Value]) -> Option<Values> {
        let position =
            matches!(op, Op::SampleBias | Op::SampleCmpBias).then(|| op.places(TextureOperand::Bias).start)?;
        let bias = self.as_float(operands[position]).map(|bias| bias as f32).filter(|bias| !BIAS.contains(bias))?;
        let mut operands = Values::from_slice(operands);
        operands[position] = self.float(Ty::F32, bias.max(*BIAS.start()).min(*BIAS.end()).into());
        Some(operands)
    }

    /// Whether the same operands always give the same result.
    fn is_pure(&self, op: Op, operands: &[Value]) -> bool {
        let is_constant = |&handle: &Value| {
            let resource = self.function.resource_of(handle);
            resource.is_some_and(|resource| self.shader.resources[resource].binding.ty.class != ResourceClass::Uav)
        };
        match op.memory() {
            Memory::None => true,
            Memory::Read if matches!(op, Op::GetDimensions | Op::GetInputRecordCount | Op::NodeOutputIsValid) => true,
            Memory::Read => {
                op.params().first().is_some_and(|first| first.ty == OpType::Handle) && is_constant(&operands[0])
            }
            _ => false,
        }
    }

    fn fold_op(&mut self, op: Op, ty: Ty, operands: &[Value]) -> Option<Value> {
        match (op, operands) {
            (Op::FMin | Op::FMax | Op::IMin | Op::IMax | Op::UMin | Op::UMax, &[a, b]) if a == b => Some(a),
            (Op::FAbs | Op::Saturate | Op::Round_ne | Op::Round_ni | Op::Round_pi | Op::Round_z, &[x])
                if self.function[x].kind == Kind::Op(op, ty) =>
            {
                Some(x)
            }
            (Op::ThreadIdInGroup, &[axis]) => {
                let size = self.function.header.threads.get(self.as_constant(axis)? as usize);
                (size == Some(&1)).then(|| self.zero(ty))
            }
            (Op::FlattenedThreadIdInGroup, _) => (self.function.header.threads == [1; 3]).then(|| self.zero(ty)),
            (Op::MakeDouble, &[low, high]) => self.fold_make_double(low, high),
            (Op::LegacyF16ToF32, &[word]) => {
                let half = self.as_constant(word).map(|bits| self.int(Ty::F16, bits))?;
                Some(self.cast(CastOp::FpExt, half, Ty::F32))
            }
            (_, &[first, ..]) if ty.is_float() && self.ty(first) == ty => {
                self.evaluate_float_op(op, ty, operands).or_else(|| self.fold_float_op(op, operands))
            }
            _ => self.fold_int_op(op, ty, operands),
        }
    }

    fn fold_float_op(&mut self, op: Op, operands: &[Value]) -> Option<Value> {
        match (op, operands) {
            (Op::FMin, &[x, one]) if self.as_float(one) == Some(1.0) && !self.float_mode().is_invariant => {
                let [x, zero] = self.function.matches(x, Kind::Op(Op::FMax, self.ty(x)))?;
                (self.as_constant(zero) == Some(0)).then(|| self.apply(Op::Saturate, &[x]))
            }
            (Op::FMad, &[a, b, c]) if self.fast => {
                let is_trivial = |value| matches!(self.as_float(value), Some(0.0 | 1.0));
                let are_constant = self.as_constant(a).and(self.as_constant(b)).is_some();
                (is_trivial(a) || is_trivial(b) || are_constant || self.as_float(c) == Some(0.0)).then(|| {
                    let product = self.fmul(a, b);
                    self.fadd(product, c)
                })
            }
            _ => None,
        }
    }

    fn fold_int_op(&mut self, op: Op, ty: Ty, operands: &[Value]) -> Option<Value> {
        let constant = |at: usize| operands.get(at).and_then(|&value| self.as_constant(value));
        let spare = 64 - ty.bits();
        let found = |position: u32| if position < ty.bits() { position } else { u32::MAX };
        Some(match (op, constant(0), constant(1)) {
            (Op::UMin | Op::UMax | Op::IMin | Op::IMax, Some(_), None) => self.op(op, ty, &[operands[1], operands[0]]),
            (Op::UMin, Some(a), Some(b)) => self.int(ty, a.min(b)),
            (Op::UMax, Some(a), Some(b)) => self.int(ty, a.max(b)),
            (Op::IMin, Some(a), Some(b)) => self.int(ty, ty.signed(a).min(ty.signed(b)) as u64),
            (Op::IMax, Some(a), Some(b)) => self.int(ty, ty.signed(a).max(ty.signed(b)) as u64),
            (Op::UMin, None, Some(0)) => operands[1],
            (Op::UMin, None, Some(most)) if self.at_most(operands[0]) <= most => operands[0],
            (Op::UMax, None, Some(0)) => operands[0],
            (Op::IMad | Op::UMad, Some(0 | 1), _)
            | (Op::IMad | Op::UMad, _, Some(0 | 1))
            | (Op::IMad | Op::UMad, Some(_), Some(_)) => {
                let product = self.binary(BinaryOp::Mul, operands[0], operands[1]);
                self.add(product, operands[2])
            }
            (Op::Bfrev, Some(x), _) => self.int(ty, x.reverse_bits() >> spare),
            (Op::Countbits, Some(x), _) => self.i32(x.count_ones()),
            (Op::FirstbitLo, Some(x), _) => self.i32(found(x.trailing_zeros())),
            (Op::FirstbitHi, Some(x), _) => self.i32(found((x << spare).leading_zeros())),
            (Op::FirstbitSHi, Some(x), _) => {
                let differing = if ty.signed(x) < 0 { !x } else { x };
                self.i32(found((differing << spare).leading_zeros()))
            }
            _ => return None,
        })
    }

    /// One of the several results of an operation.
    pub(crate) fn extract(&mut self, results: Value, index: u32) -> Value {
        match self.function[results].kind {
            Kind::Op(op, overload) => self.extract_as(results, index, Ty::of_field(op.result(), overload, index)),
            Kind::Bundle => self.function.operands(results)[index as usize],
            _ => self.failed_value(Ty::I32, "a result is taken from what is no operation"),
        }
    }

    /// Stands for the several results of an operation that was expanded.
    pub(crate) fn bundle(&mut self, results: &[Value]) -> Value {
        self.append(Kind::Bundle, Ty::Several, results)
    }

    /// One scalar of a call's result.
    pub(crate) fn extract_as(&mut self, results: Value, index: u32, ty: Ty) -> Value {
        if self.function[results].kind.is(Kind::Bundle) {
            return self.function.operands(results)[index as usize];
        }
        if self.function[results].kind.is_blockless() {
            return self.failed_value(ty, "a result is taken from what is no operation or call");
        }
        let split = self.function.matches(results, Kind::Op(Op::SplitDouble, Ty::F64));
        match split.and_then(|[double]| self.known_words(double)) {
            Some(words) => words[index as usize % 2],
            None => self.number(Kind::Extract(index), ty, &[results]),
        }
    }

    /// Calls an import. [`Self::extract_as`] reads the scalars of its result.
    pub(crate) fn call(&mut self, function: PrototypeId, arguments: &[Value]) -> Value {
        self.memory.forget_all();
        self.append(Kind::Call(function), Ty::Several, arguments)
    }
}
