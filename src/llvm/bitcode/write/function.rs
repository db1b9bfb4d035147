//! A function's block: its instructions, their locations, names and attachments.

use smallvec::SmallVec;

use super::super::debug_records::Slot;
use super::super::records::*;
use super::numbering::of_function;
use super::{Writer, abbreviations};
use crate::arena::List;
use crate::diagnostic::Result;
use crate::diagnostic::table::{NoOlderForm, Raise};
use crate::llvm::debug::Field;
use crate::llvm::*;

pub(super) fn binary_code(op: BinaryOp) -> u64 {
    (op.code() % BinaryOp::FLOAT).into()
}

pub(super) fn binary_flags(op: BinaryOp, flags: Flags) -> u64 {
    if op.is_float() {
        return fast_math(flags);
    }
    (0..).zip(integer_flags(op)).map(|(bit, &flag)| u64::from(flags.contains(flag)) << bit).sum()
}

/// LLVM 3.7 allows reassociation only by `fast`, which implies all its other flags.
fn fast_math(flags: Flags) -> u64 {
    u64::from((flags & OLD_FAST_MATH).bits()) | u64::from(flags.contains(OLD_FAST_MATH | Flags::REASSOC))
}

pub(super) struct FunctionWriter<'a, 'w> {
    out: &'w mut Writer<'a>,
    function: &'a Function,
    first_result: u32,
    /// The number that the next result gets. Operands count back from it.
    next: u32,
}

impl Writer<'_> {
    pub(super) fn function(&mut self, id: FunctionId) -> Result<()> {
        let function = &self.module[id];
        let open = self.bits.enter(block::FUNCTION, 4);
        self.bits.record(function::BLOCKS, &[function.blocks.len() as u64]);
        // A function numbers its parameters, then its constants, then its results.
        let first_constant = self.numbers.module_values + function.params.len() as u32;
        let constants = self.numbers.enter(id, first_constant);
        let first_result = first_constant + constants.len() as u32;
        self.constants(constants);
        let mut writer = FunctionWriter { out: self, function, first_result, next: first_result };
        writer.local_metadata(id);
        writer.instructions()?;
        writer.names();
        writer.attachments();
        self.bits.leave(open);
        Ok(())
    }
}

impl FunctionWriter<'_, '_> {
    fn local_metadata(&mut self, id: FunctionId) {
        let module = self.out.module;
        let own = of_function(&self.out.numbers.local_metadata, id);
        if own.is_empty() {
            return;
        }
        let open = self.out.bits.enter(block::METADATA, 3);
        for value in own.iter().filter_map(|&(_, node)| module.as_value(node)) {
            self.out.bits.record(metadata::VALUE, &[self.type_of(value), self.number(value).into()]);
        }
        self.out.bits.leave(open);
    }

    fn instructions(&mut self) -> Result<()> {
        let module = self.out.module;
        let mut last_location = None;
        for id in self.out.selection.insts(self.function) {
            let inst = &module[id];
            self.instruction(inst)?;
            self.next += u32::from(inst.ty != TypeId::VOID);
            if let Some(location) = self.out.selection.location(inst) {
                let slots = [
                    Slot::Number(Field::Line),
                    Slot::Number(Field::Column),
                    Slot::Node(Field::Scope),
                    Slot::Node(Field::InlinedAt),
                ];
                let fields = slots.map(|slot| self.out.debug_slot(location, slot));
                if last_location.replace(fields) == Some(fields) {
                    self.out.bits.record(function::SAME_LOCATION, &[]);
                } else {
                    self.out.bits.record(function::LOCATION, &fields);
                }
            }
        }
        Ok(())
    }

    fn names(&mut self) {
        let module = self.out.module;
        let numbers = self.out.numbers;
        let function = self.function;
        let value = |number: u32, name| (symbol::VALUE, u64::from(number), name);
        let params = (numbers.module_values..).zip(function.params.iter());
        let params = params.map(|(number, param)| value(number, module[param].name));
        let results =
            function.insts.iter().filter(|&inst| !module[inst].name.is_empty() && module[inst].ty != TypeId::VOID);
        let first_result = self.first_result;
        let results = results.map(|inst| value(first_result + numbers.insts[inst], module[inst].name));
        let blocks =
            (0..).zip(function.blocks.iter()).map(|(number, block)| (symbol::BLOCK, number, module[block].name));
        self.out.symbols(params.chain(results).chain(blocks));
    }

    fn attachments(&mut self) {
        let module = self.out.module;
        let function = self.function;
        if self.out.numbers.kinds.is_empty() {
            return;
        }
        let of_insts = (0..)
            .zip(self.out.selection.insts(function))
            .map(|(position, inst)| (Some(position), module[inst].attachments));
        let mut open = None;
        for (owner, list) in [(None, function.header.attachments)].into_iter().chain(of_insts) {
            if !list.is_empty() {
                open.get_or_insert_with(|| self.out.bits.enter(block::ATTACHMENTS, 3));
                self.attachment(owner, list);
            }
        }
        if let Some(open) = open {
            self.out.bits.leave(open);
        }
    }

    fn attachment(&mut self, inst: Option<u64>, list: List<Attachment>) {
        let numbers = self.out.numbers;
        let pair = |found: &Attachment| [numbers.kind_numbers[&found.kind].into(), numbers.metadata.of(found.node)];
        let mut pairs: SmallVec<[[u64; 2]; 4]> = self.out.module[list].iter().map(pair).collect();
        pairs.sort_by_key(|pair| pair[0]);
        self.out.fields.extend(inst.iter().chain(pairs.as_flattened()));
        self.out.flush(metadata::ATTACHMENT);
    }

    #[inline]
    fn number(&self, value: Value) -> u32 {
        let numbers = self.out.numbers;
        match value {
            Value::Inst(inst) => self.first_result + numbers.insts[inst],
            Value::Const(constant) => numbers.constants.of(constant) as u32,
            Value::Param(param) => numbers.module_values + self.function.params.position(param).unwrap_or(0) as u32,
            Value::Metadata(node) => numbers.metadata.of(node) as u32,
        }
    }

    #[inline]
    fn type_of(&self, value: Value) -> u64 {
        self.out.type_number(self.out.module.type_of(value))
    }

    fn block(&self, block: BlockId) -> u64 {
        self.function.blocks.position(block).unwrap_or(0) as u64
    }

    #[inline]
    fn distance(&self, value: Value) -> u64 {
        self.next.wrapping_sub(self.number(value)).into()
    }

    #[inline]
    fn push(&mut self, fields: &[u64]) -> &mut Self {
        self.out.fields.extend_from_slice(fields);
        self
    }

    /// Adds an operand whose type follows from the rest of the record.
    #[inline(always)]
    fn operand(&mut self, value: Value) -> &mut Self {
        let distance = self.distance(value);
        self.out.fields.push(distance);
        self
    }

    /// Adds an operand, and its type if its definition is still to come.
    #[inline(always)]
    fn typed(&mut self, value: Value) -> &mut Self {
        self.operand(value);
        if self.is_behind(value) { self } else { self.push(&[self.type_of(value)]) }
    }

    #[inline]
    fn is_behind(&self, value: Value) -> bool {
        self.number(value) < self.next
    }

    #[inline]
    fn end(&mut self, code: u32) {
        self.out.flush(code);
    }

    /// Ends a record that takes an ordering and a scope only if it is atomic.
    fn end_access(&mut self, inst: &Inst, align: u32, ordering: Ordering, [plain, atomic]: [u32; 2]) {
        self.push(&[align_code(align), inst.flags.contains(Flags::VOLATILE).into()]);
        if ordering == Ordering::NotAtomic { self.end(plain) } else { self.ordering(inst, ordering).end(atomic) }
    }

    fn ordering(&mut self, inst: &Inst, ordering: Ordering) -> &mut Self {
        self.push(&[ordering.code().into(), (!inst.flags.contains(Flags::SINGLE_THREAD)).into()])
    }

    fn indices(&mut self, indices: List<u32>) -> &mut Self {
        self.out.fields.extend(self.out.module[indices].iter().map(|&index| u64::from(index)));
        self
    }

    fn instruction(&mut self, inst: &Inst) -> Result<()> {
        let module = self.out.module;
        let width = self.out.type_width;
        let flag = |flag| u64::from(inst.flags.contains(flag));
        let lacking = |what| Err(NoOlderForm { what }.at(inst.span));
        let ty = self.out.type_number(inst.ty);
        match inst.kind {
            InstKind::Call(call) => self.call(inst, call),
            InstKind::Binary { op, left, right } => self.binary(op, left, right, binary_flags(op, inst.flags)),
            InstKind::Cast { op, value } if self.is_behind(value) => {
                self.out.bits.short(abbreviations::cast(width), &[self.distance(value), ty, op.code().into()]);
            }
            InstKind::Cast { op, value } => self.typed(value).push(&[ty, op.code().into()]).end(function::CAST),
            InstKind::Compare { predicate, left, right } => {
                self.typed(left).operand(right).push(&[predicate_code(predicate)]);
                if let (Predicate::Float(_), flags @ 1..) = (predicate, fast_math(inst.flags)) {
                    self.push(&[flags]);
                }
                self.end(function::COMPARE);
            }
            InstKind::Select { condition, then, otherwise } => {
                self.typed(then).operand(otherwise).typed(condition).end(function::SELECT);
            }
            InstKind::Phi(edges) => {
                self.push(&[ty]);
                for edge in &module[edges] {
                    let distance = i64::from(self.next) - i64::from(self.number(edge.value));
                    self.push(&[signed_code(distance), self.block(edge.block)]);
                }
                self.end(function::PHI);
            }
            InstKind::ExtractElement { vector, index } => {
                self.typed(vector).typed(index).end(function::EXTRACT_ELEMENT)
            }
            InstKind::InsertElement { vector, element, index } => {
                self.typed(vector).operand(element).typed(index).end(function::INSERT_ELEMENT);
            }
            InstKind::ShuffleVector { left, right, mask } => {
                self.typed(left).operand(right).typed(mask).end(function::SHUFFLE);
            }
            InstKind::ExtractValue { aggregate, indices } => {
                self.typed(aggregate).indices(indices).end(function::EXTRACT_VALUE);
            }
            InstKind::InsertValue { aggregate, value, indices } => {
                self.typed(aggregate).typed(value).indices(indices).end(function::INSERT_VALUE);
            }
            InstKind::Alloca { allocated, count, align } => {
                let form = align_code(align)
                    | flag(Flags::IN_ALLOCA) << alloca_bit::IN_ALLOCA
                    | 1 << alloca_bit::EXPLICIT_TYPE;
                let fields = [self.out.type_number(allocated), self.type_of(count), self.number(count).into(), form];
                self.push(&fields).end(function::ALLOCA);
            }
            InstKind::Gep { source, base, indices } => {
                module[indices].iter().fold(self.typed(base), |this, &index| this.typed(index));
                let fields = [flag(Flags::INBOUNDS), self.out.type_number(source)];
                self.out.bits.abbreviated(abbreviations::gep(width), &fields, &self.out.fields);
                self.out.fields.clear();
            }
            InstKind::Load { pointer, align, ordering: Ordering::NotAtomic } if self.is_behind(pointer) => {
                let fields = [self.distance(pointer), ty, align_code(align), flag(Flags::VOLATILE)];
                self.out.bits.short(abbreviations::load(width), &fields);
            }
            InstKind::Load { pointer, align, ordering } => {
                self.typed(pointer).push(&[ty]).end_access(
                    inst,
                    align,
                    ordering,
                    [function::LOAD, function::ATOMIC_LOAD],
                );
            }
            InstKind::Store { pointer, value, align, ordering } => {
                self.typed(pointer).typed(value).end_access(
                    inst,
                    align,
                    ordering,
                    [function::STORE, function::ATOMIC_STORE],
                );
            }
            InstKind::AtomicRmw { op, .. } if op > RmwOp::UMin => return lacking(format!("`atomicrmw {op}`")),
            InstKind::AtomicRmw { op, pointer, value, ordering } => {
                self.typed(pointer).operand(value).push(&[op.code().into(), flag(Flags::VOLATILE)]);
                self.ordering(inst, ordering).end(function::OLD_ATOMIC_RMW);
            }
            InstKind::CmpXchg { pointer, expected, replacement, success, failure } => {
                self.typed(pointer).typed(expected).operand(replacement).push(&[flag(Flags::VOLATILE)]);
                self.ordering(inst, success).push(&[failure.code().into(), flag(Flags::WEAK)]).end(function::CMP_XCHG);
            }
            InstKind::Fence(ordering) => self.ordering(inst, ordering).end(function::FENCE),
            InstKind::VaArg(list) => self.push(&[self.type_of(list)]).operand(list).push(&[ty]).end(function::VA_ARG),
            InstKind::Return(None) => self.end(function::RETURN),
            InstKind::Return(Some(value)) => self.typed(value).end(function::RETURN),
            InstKind::Jump(to) => self.push(&[self.block(to)]).end(function::BRANCH),
            InstKind::Branch { condition, then, otherwise } => {
                self.push(&[self.block(then), self.block(otherwise)]).operand(condition).end(function::BRANCH);
            }
            InstKind::Switch { selector, default, cases } => {
                self.push(&[self.type_of(selector), self.distance(selector), self.block(default)]);
                for case in &module[cases] {
                    self.push(&[self.number(case.value).into(), self.block(case.block)]);
                }
                self.end(function::SWITCH);
            }
            InstKind::Unreachable => self.end(function::UNREACHABLE),
            InstKind::FNeg(_) => return lacking("`fneg`".to_owned()),
            InstKind::Freeze(_) => return lacking("`freeze`".to_owned()),
        }
        Ok(())
    }

    fn binary(&mut self, op: BinaryOp, left: Value, right: Value, flags: u64) {
        let fields = [self.distance(left), self.distance(right), binary_code(op), flags];
        if !self.is_behind(left) {
            self.typed(left).push(&fields[1..3 + usize::from(flags != 0)]).end(function::BINARY);
        } else if flags == 0 {
            self.out.bits.short(abbreviations::binary(self.out.type_width), &fields);
        } else {
            self.out.bits.short(abbreviations::flagged_binary(self.out.type_width), &fields);
        }
    }

    fn call(&mut self, inst: &Inst, call: Call) {
        let module = self.out.module;
        let form = u64::from(call.calling_convention) << call_bit::CONVENTION
            | u64::from(inst.flags.intersects(Flags::TAIL | Flags::MUST_TAIL)) << call_bit::TAIL
            | u64::from(inst.flags.contains(Flags::MUST_TAIL)) << call_bit::MUST_TAIL
            | 1 << call_bit::EXPLICIT_TYPE;
        let attributes = self.out.numbers.attributes.of_optional(call.attributes);
        self.push(&[attributes, form, self.out.type_number(call.signature)]).typed(call.callee);
        let fixed = if let Type::Function { params, .. } = module[call.signature] { params.len() } else { 0 };
        let (declared, further) = module[call.arguments].split_at(fixed.min(call.arguments.len()));
        let mut fields = std::mem::take(&mut self.out.fields);
        fields.extend(declared.iter().map(|&argument| self.distance(argument)));
        self.out.fields = fields;
        further.iter().fold(&mut *self, |this, &argument| this.typed(argument));
        self.end(function::CALL);
    }
}
