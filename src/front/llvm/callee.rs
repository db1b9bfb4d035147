//! Says once what a call of each function means, and sizes and plans the functions that are called, before anything is inlined.

use super::intrinsic::Intrinsic;
use super::plan::Plan;
use crate::arena::Arena;
use crate::diagnostic::table::{Raise, Recursion};
use crate::diagnostic::{Limits, Result};
use crate::dxil::{OP_PREFIX, Op, Traits};
use crate::llvm::{AttributeKind, Call, FunctionId, InstKind, Module, Value, excerpt};

/// The size of the largest function that a library both offers and inlines. Without a bound, a chain of exports that call
/// each other would grow with the square of its length.
const MOST_INLINED_OFFER: u64 = 512;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Callee {
    Defined,
    /// Defined, and a function of the output too. Sizing it decides whether it is inlined, or called as an external one.
    Offered,
    Intrinsic(Intrinsic),
    /// An intrinsic that is declared with the wrong operands.
    Misdeclared,
    UnknownIntrinsic,
    /// `dx.op.*`
    Operation,
    NoReturn,
    External,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Size {
    Unknown,
    BeingSummed,
    /// Instructions once its calls are inlined, and whether one of them joins lanes.
    Known(u64, bool),
}

pub(super) struct Callees<'a> {
    module: &'a Module,
    kinds: Arena<FunctionId, Callee>,
    sizes: Arena<FunctionId, Size>,
    /// Of the functions that were sized and have several blocks.
    plans: Arena<FunctionId, Option<Box<Plan>>>,
    straight: Plan,
    is_new: bool,
}

/// [`Callees`] apart from their module.
pub(super) struct CalleeTables {
    kinds: Arena<FunctionId, Callee>,
    sizes: Arena<FunctionId, Size>,
    plans: Arena<FunctionId, Option<Box<Plan>>>,
}

impl<'a> Callees<'a> {
    pub(super) fn new(module: &'a Module) -> Self {
        let mut kinds = Arena::with_capacity(module.functions.len());
        for function in module.functions.ids() {
            kinds.push(classify(module, function));
        }
        let sizes = Arena::filled(kinds.len(), Size::Unknown);
        let plans = Arena::filled(kinds.len(), None);
        Self { module, kinds, sizes, plans, straight: Plan::default(), is_new: true }
    }

    /// Goes on with what an earlier compilation of the module has found, if there was one.
    pub(super) fn resume(module: &'a Module, tables: Option<CalleeTables>) -> Self {
        let Some(CalleeTables { kinds, sizes, plans }) = tables else { return Self::new(module) };
        Self { module, kinds, sizes, plans, straight: Plan::default(), is_new: false }
    }

    pub(super) fn into_tables(self) -> CalleeTables {
        CalleeTables { kinds: self.kinds, sizes: self.sizes, plans: self.plans }
    }

    pub(super) fn is_new(&self) -> bool {
        self.is_new
    }

    pub(super) fn offer(&mut self, function: FunctionId) {
        self.kinds[function] = Callee::Offered;
    }

    /// What [`Self::size`] gave.
    pub(super) fn known_size(&self, function: FunctionId) -> usize {
        if let Size::Known(size, _) = self.sizes[function] { size as usize } else { 0 }
    }

    /// The plan of a function that was sized.
    pub(super) fn plan(&self, function: FunctionId) -> &Plan {
        self.plans[function].as_deref().unwrap_or(&self.straight)
    }

    #[inline]
    pub(super) fn kind(&self, function: FunctionId) -> Callee {
        self.kinds[function]
    }

    /// The function that a callee names, also through aliases and casts.
    #[inline]
    pub(super) fn resolve(&self, callee: Value) -> Option<FunctionId> {
        use crate::llvm::ConstKind::*;
        let Value::Const(mut constant) = callee else { return None };
        for _ in 0..crate::diagnostic::NESTING {
            constant = match self.module[constant].kind {
                Function(function) => return Some(function),
                Alias(alias) => self.module[alias].target,
                Cast { value, .. } => value,
                _ => return None,
            };
        }
        None
    }

    /// Whether the result of a call in a function that was sized depends on which lanes run it together.
    pub(super) fn joins_lanes(&self, call: &Call) -> bool {
        self.resolve(call.callee).is_some_and(|callee| match self.kinds[callee] {
            Callee::Defined => matches!(self.sizes[callee], Size::Known(_, true)),
            Callee::Intrinsic(intrinsic) => intrinsic.joins_lanes(),
            Callee::Operation => self.operation(call).is_some_and(|op| op.is(Traits::WAVE | Traits::GRADIENT)),
            _ => false,
        })
    }

    /// The operation whose opcode is the first argument.
    pub(super) fn operation(&self, call: &Call) -> Option<Op> {
        Op::from_code(self.module.constant_int(*self.module[call.arguments].first()?)?)
    }

    /// The instructions of `root` once its calls are inlined. Refuses recursion, and a sum past the limit.
    pub(super) fn size(&mut self, root: FunctionId, limits: &Limits) -> Result<u64> {
        let module = self.module;
        if let Size::Known(size, _) = self.sizes[root] {
            return Ok(size);
        }
        let start = |function: FunctionId| (function, 0, module[function].insts.len() as u64, false);
        let (mut function, mut next, mut size, mut joins) = start(root);
        let mut callers = Vec::new();
        self.sizes[root] = Size::BeingSummed;
        loop {
            let Some(inst) = module[function].insts.get(next) else {
                limits.check_instructions(size).map_err(|error| error.or_at(module[function].header.span))?;
                self.sizes[function] = Size::Known(size, joins);
                if self.kinds[function] == Callee::Offered {
                    let is_called = size > MOST_INLINED_OFFER || has(module, function, AttributeKind::NoInline);
                    self.kinds[function] = if is_called { Callee::External } else { Callee::Defined };
                }
                if module[function].blocks.len() > 1 {
                    let plan = Plan::new(module, &module[function], |call| self.joins_lanes(call));
                    self.plans[function] = Some(Box::new(plan));
                }
                let Some(caller) = callers.pop() else { return Ok(size) };
                (function, next, size, joins) = caller;
                continue;
            };
            if let InstKind::Call(call) = &module[inst].kind {
                match self.resolve(call.callee).map(|callee| (callee, self.kinds[callee], self.sizes[callee])) {
                    Some((callee, Callee::Defined | Callee::Offered, Size::Unknown)) => {
                        self.sizes[callee] = Size::BeingSummed;
                        callers.push((function, next, size, joins));
                        (function, next, size, joins) = start(callee);
                        continue;
                    }
                    Some((callee, _, Size::BeingSummed)) => {
                        let name = |function: FunctionId| excerpt(&module[module[function].header.name]);
                        return Err(Recursion { caller: name(function), callee: name(callee) }.at(module[inst].span));
                    }
                    Some((_, Callee::Defined, Size::Known(inlined, _))) => size += inlined,
                    _ => {}
                }
                joins = joins || self.joins_lanes(call);
            }
            next += 1;
        }
    }
}

fn has(module: &Module, function: FunctionId, kind: AttributeKind) -> bool {
    module.attributes.find(module.attributes.get(module[function].attributes).function, kind).is_some()
}

fn classify(module: &Module, id: FunctionId) -> Callee {
    let function = &module[id];
    let name = &module[function.header.name];
    if !function.is_declaration() {
        Callee::Defined
    } else if name.starts_with(b"llvm.") {
        match Intrinsic::find(module, name, function.header.ty) {
            Some((intrinsic, true)) => Callee::Intrinsic(intrinsic),
            Some(_) => Callee::Misdeclared,
            None => Callee::UnknownIntrinsic,
        }
    } else if name.starts_with(OP_PREFIX.as_bytes()) {
        Callee::Operation
    } else if has(module, id, AttributeKind::NoReturn) {
        Callee::NoReturn
    } else {
        Callee::External
    }
}
