//! Spells the instructions of one function.

use smallvec::SmallVec;

use super::{Emitter, TracedValue, flow};
use crate::arena::{Arena, List, Run};
use crate::diagnostic::Origin;
use crate::dxil::{Memory, Op, OpType};
use crate::llvm::{self, ConstKind, Flags, Inst, InstKind, Ordering, Predicate, TypeId};
use crate::shader::{BlockId, Kind, Live, Ty, Value};

pub(super) type Arguments = SmallVec<[llvm::Value; 20]>;

pub(super) struct Body<'a, 'b> {
    pub emitter: &'a mut Emitter<'b>,
    pub function: &'a Live,
    pub values: Arena<Value, Option<llvm::Value>>,
    pub origin: Origin,
    pub params: Run<llvm::ParamId>,
}

pub(super) fn write(emitter: &mut Emitter, function: &Live) {
    let declaration = function.header.declaration;
    let module = &mut *emitter.module;
    let first_block = module.blocks.next_id();
    let first_inst = module.insts.next_id();
    let size = function.instructions().len();
    module.insts.items_mut().reserve(size + size / 8 + 2 * function.order.len());
    module.values.items_mut().reserve(4 * size.min(1024));
    let values = Arena::filled(function.insts.len(), None);
    let mut body = Body { emitter, function, values, origin: function.header.origin, params: Run::default() };
    let mut flow = flow::Flow::new(function, first_block);
    for &block in &function.order {
        let first = body.emitter.module.insts.next_id();
        if block == BlockId::ENTRY {
            body.declare_variables();
            body.take_arguments();
            body.create_single_handles();
        }
        flow.begin(&mut body, block);
        for value in function.body(block) {
            body.origin = function[value].origin;
            body.values[value] = body.values[value].or_else(|| body.instruction(value));
        }
        flow.end(&mut body, block);
        let module = &mut *body.emitter.module;
        module.blocks.push(llvm::Block { name: List::EMPTY, insts: Run::new(first, module.insts.next_id()) });
    }
    flow.fill_phis(&mut body);
    body.trace_function();
    let module = &mut *body.emitter.module;
    let blocks = Run::new(first_block, module.blocks.next_id());
    let insts = Run::new(first_inst, module.insts.next_id());
    module.functions[declaration] = llvm::Function { params: body.params, blocks, insts, ..module[declaration] };
}

impl Body<'_, '_> {
    #[inline]
    pub(super) fn push(&mut self, inst: Inst) -> llvm::InstId {
        if let Some(trace) = &mut self.emitter.trace {
            trace.origins.push(self.origin);
        }
        self.emitter.module.insts.push(inst)
    }

    #[inline]
    pub(super) fn add(&mut self, kind: InstKind, ty: TypeId) -> llvm::Value {
        llvm::Value::Inst(self.push(Inst::new(kind, ty)))
    }

    pub(super) fn constant(&mut self, ty: TypeId, kind: ConstKind) -> llvm::Value {
        self.emitter.module.constants.intern(ty, kind).into()
    }

    pub(super) fn i32(&mut self, value: u32) -> llvm::Value {
        self.emitter.module.constants.i32(value).into()
    }

    #[inline]
    pub(super) fn value(&mut self, value: Value) -> llvm::Value {
        self.values[value].unwrap_or_else(|| {
            let ty = self.function.ty(value);
            let bits = self.function.constant(value).unwrap_or(0);
            let kind = if self.function[value].kind.is(Kind::Unused) { ConstKind::Undef } else { number(ty, bits) };
            let is_word = ty == Ty::I32 && kind != ConstKind::Undef;
            let constant = if is_word { self.i32(bits as u32) } else { self.constant(ty.llvm(), kind) };
            *self.values[value].insert(constant)
        })
    }

    fn instruction(&mut self, value: Value) -> Option<llvm::Value> {
        let function = self.function;
        let crate::shader::Inst { kind, ty, fast, .. } = function[value];
        let operands = function.operands(value);
        // DXIL has no fence, but a driver joins nothing with an instruction that is not fast.
        let fast = fast && !operands.iter().any(|&operand| function[operand].kind.is(Kind::ArithmeticFence));
        let mut operand = |position: usize| self.value(operands[position]);
        let align = operands.get(1).map_or(ty, |&stored| function.ty(stored)).bytes();
        let spelt = match kind {
            Kind::Binary(op) => InstKind::Binary { op, left: operand(0), right: operand(1) },
            Kind::CompareInt(test) => {
                InstKind::Compare { predicate: Predicate::Int(test), left: operand(0), right: operand(1) }
            }
            Kind::CompareFloat(test) => {
                InstKind::Compare { predicate: Predicate::Float(test), left: operand(0), right: operand(1) }
            }
            Kind::Cast(op) => InstKind::Cast { op, value: operand(0) },
            Kind::Select => InstKind::Select { condition: operand(0), then: operand(1), otherwise: operand(2) },
            Kind::Load(_) => InstKind::Load { pointer: operand(0), align, ordering: Ordering::NotAtomic },
            Kind::Store(_) => {
                InstKind::Store { pointer: operand(0), value: operand(1), align, ordering: Ordering::NotAtomic }
            }
            Kind::Atomic(op) => {
                InstKind::AtomicRmw { op, pointer: operand(0), value: operand(1), ordering: Ordering::SeqCst }
            }
            Kind::CompareExchange => return Some(self.compare_exchange(operands, ty)),
            Kind::Op(op, overload) => return Some(self.operation(op, overload, operands, fast)),
            Kind::Call(callee) => return Some(self.call_external(callee, operands)),
            Kind::Extract(index) => return Some(self.result(operands[0], index, ty)),
            Kind::Handle { resource, non_uniform } => return Some(self.handle(resource, operands[0], non_uniform)),
            Kind::Wrapped | Kind::ArithmeticFence => return Some(operand(0)),
            Kind::Cell => return self.cell(operands[0], operands[1]),
            _ => return None,
        };
        let is_float = matches!(kind, Kind::CompareFloat(_)) || matches!(kind, Kind::Binary(op) if op.is_float());
        let flags = if fast && is_float { Flags::FAST } else { Flags::empty() };
        Some(llvm::Value::Inst(self.push(Inst { flags, ..Inst::new(spelt, ty.llvm()) })))
    }

    fn compare_exchange(&mut self, operands: &[Value], ty: Ty) -> llvm::Value {
        let [pointer, expected, replacement] = [0, 1, 2].map(|position| self.value(operands[position]));
        let pair = self.emitter.module.cmpxchg_type(ty.llvm());
        let success = Ordering::SeqCst;
        let failure = Ordering::SeqCst;
        let results = self.add(InstKind::CmpXchg { pointer, expected, replacement, success, failure }, pair);
        self.field(results, 0, ty.llvm())
    }

    pub(super) fn field(&mut self, aggregate: llvm::Value, index: u32, ty: TypeId) -> llvm::Value {
        let indices = self.emitter.module.indices.add([index]);
        self.add(InstKind::ExtractValue { aggregate, indices }, ty)
    }

    fn result(&mut self, results: Value, index: u32, ty: Ty) -> llvm::Value {
        let aggregate = self.value(results);
        match self.function[results].kind {
            Kind::Call(_) => self.scalar_of(aggregate, index as usize, ty),
            _ => self.field(aggregate, index, ty.llvm()),
        }
    }

    fn operation(&mut self, op: Op, overload: Ty, operands: &[Value], fast: bool) -> llvm::Value {
        let mut arguments = Arguments::new();
        for &operand in operands {
            arguments.push(self.value(operand));
        }
        let params = if overload == Ty::Void { op.params() } else { &[] };
        let payload = params.iter().position(|param| param.ty == OpType::Overload);
        let ty = payload.map_or(overload.llvm(), |position| self.emitter.module.type_of(arguments[position]));
        let call = self.call(op, ty, &arguments);
        let is_arithmetic =
            op.memory() == Memory::None && operands.first().is_some_and(|&first| self.function.ty(first).is_float());
        if let (llvm::Value::Inst(call), true) = (call, is_arithmetic && !fast) {
            // This tells the driver not to rewrite the operation, as the lack of `fast` does for an instruction.
            let module = &mut *self.emitter.module;
            module.insts[call].attachments =
                *self.emitter.precise.get_or_insert_with(|| super::flag(module, "dx.precise"));
        }
        call
    }

    /// Calls an operation with the arguments after its opcode.
    pub(super) fn call(&mut self, op: Op, overload: TypeId, arguments: &[llvm::Value]) -> llvm::Value {
        let callee = self.emitter.callee(op, overload);
        let opcode = self.i32(op.code());
        let arguments = self.emitter.module.values.add(std::iter::once(opcode).chain(arguments.iter().copied()));
        self.add(call_of(callee.address, callee.signature, arguments), callee.result)
    }

    fn trace_function(&mut self) {
        let function = self.function;
        if let Some(trace) = &mut self.emitter.trace {
            trace.functions.push((function.header.declaration, function.header.origin));
        }
        for debug in &function.debug_values {
            let value = match function[debug.value].kind {
                Kind::Const(_) => Some(self.value(debug.value)),
                Kind::Address(_) | Kind::Handle { .. } | Kind::Cell => None,
                _ => self.values[debug.value].filter(|_| function.is_live(debug.value)),
            };
            if let (Some(trace), Some(value)) = (&mut self.emitter.trace, value) {
                trace.values.push(TracedValue { variable: debug.variable, value });
            }
        }
    }
}

pub(super) fn call_of(callee: llvm::Value, signature: TypeId, arguments: List<llvm::Value>) -> InstKind {
    InstKind::Call(llvm::Call {
        callee,
        signature,
        arguments,
        attributes: None,
        calling_convention: 0,
        convergence: None,
    })
}

pub(super) fn number(ty: Ty, bits: u64) -> ConstKind {
    if ty.is_float() { ConstKind::Float(bits) } else { ConstKind::Int(bits) }
}
