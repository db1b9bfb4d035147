//! Cuts a module's constructors into parts, so that each entry point or export runs only those that it needs.
//!
//! ```text
//! %a = call @handlefrombinding(0)       one part, needed by a function that reaches @first
//! store %a, ptr @first
//! call void @construct(ptr @second)     another
//! ```
//!
//! Clang's constructor makes the handle of every resource. If each function ran all of it, a library would take time in
//! the square of its size. Instructions are in one part if they share a value or a variable, also through what they call.

use hashbrown::{HashMap, HashSet};

use super::callee::{Callee, Callees};
use super::intrinsic::{Intrinsic, Memory, Resource};
use super::lower::constant_buffer::Members;
use crate::diagnostic::{Limits, Result};
use crate::dxil::GROUP_SHARED_SPACE;
use crate::llvm::{ConstId, ConstKind, FunctionId, GlobalId, InstId, InstKind, Module, Type, TypeId, Value};

/// Constructors with fewer instructions in all are run whole.
const LEAST_CUT: u64 = 256;

/// One instruction of a constructor, or all of one that branches.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub constructor: FunctionId,
    pub inst: Option<InstId>,
    /// With its calls inlined.
    size: u64,
}

pub(super) struct Parts {
    steps: Vec<Step>,
    constructors: HashSet<FunctionId>,
    /// The positions of each part's steps, by that of its first.
    parts: HashMap<usize, Vec<usize>>,
    part_of: HashMap<GlobalId, usize>,
    /// Those that do more than set variables.
    with_effects: HashSet<usize>,
    /// Those that set a variable without a handle, which the exports of a library have in common.
    with_data: HashSet<usize>,
}

/// What one function needs of the constructors.
pub(super) struct Slice<'a> {
    parts: &'a Parts,
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub module: &'a Module,
    pub callees: &'a Callees<'a>,
    pub members: &'a Members,
}

impl Parts {
    /// `None` if they are small.
    pub(super) fn new(
        module: &Module,
        constructors: &[FunctionId],
        callees: &mut Callees,
        members: &Members,
        limits: &Limits,
    ) -> Result<Option<Self>> {
        let size = constructors.iter().map(|&constructor| callees.size(constructor, limits)).sum::<Result<u64>>()?;
        limits.check_instructions(size)?;
        let distinct: HashSet<_> = constructors.iter().copied().collect();
        let has_result = |&id: &FunctionId| super::exposed::result(module, &module[id]) != TypeId::VOID;
        if size < LEAST_CUT || distinct.len() < constructors.len() || constructors.iter().any(has_result) {
            return Ok(None);
        }
        let source = Source { module, callees, members };
        let steps = constructors.iter().flat_map(|&constructor| steps_of(source, constructor)).collect();
        Ok(Some(Self::of_steps(source, steps, distinct)))
    }

    fn of_steps(source: Source, steps: Vec<Step>, constructors: HashSet<FunctionId>) -> Self {
        let module = source.module;
        let mut sets = DisjointSets((0..steps.len()).collect());
        let mut makers = HashMap::new();
        let mut first_users = HashMap::new();
        let mut with_effects = Vec::new();
        for (position, step) in steps.iter().enumerate() {
            let mut reach = Reach::new(source);
            match step.inst {
                Some(inst) => {
                    makers.insert(Value::Inst(inst), position);
                    let join = |operand| makers.get(&operand).into_iter().for_each(|&maker| sets.join(maker, position));
                    module.for_each_operand(&module[inst].kind, join);
                    reach.add([inst]);
                }
                None => reach.add(module[step.constructor].insts.iter()),
            }
            reach
                .variables
                .iter()
                .for_each(|&variable| sets.join(*first_users.entry(variable).or_insert(position), position));
            with_effects.extend(reach.has_effects.then_some(position));
        }
        // Any function may find a variable whose address is in the initial value of another.
        let mut escaped = Reach::new(source);
        module
            .globals
            .items()
            .iter()
            .filter_map(|global| global.initializer)
            .for_each(|value| escaped.add_constant(value));
        with_effects.extend(escaped.variables.iter().filter_map(|variable| first_users.get(variable)));

        let mut parts: HashMap<_, Vec<_>> = HashMap::new();
        (0..steps.len()).for_each(|position| parts.entry(sets.find(position)).or_default().push(position));
        let part_of: HashMap<_, _> =
            first_users.into_iter().map(|(variable, user)| (variable, sets.find(user))).collect();
        let data = part_of.iter().filter(|&(&variable, _)| !starts_with_handle(module, module[variable].header.ty));
        let with_data = data.map(|(_, &part)| part).collect();
        let with_effects = with_effects.into_iter().map(|position| sets.find(position)).collect();
        Self { steps, constructors, parts, part_of, with_effects, with_data }
    }

    /// `root` may call constructors itself, as Clang's entry points in a library do. Those calls then run the slice.
    pub(super) fn slice(&self, source: Source, root: FunctionId, shares_variables: bool) -> Slice<'_> {
        let mut slice = Slice { parts: self, steps: Vec::new() };
        let mut reach = Reach::new(source);
        reach.add(
            source.module[root]
                .insts
                .iter()
                .filter(|&inst| !callee_of(source, inst).is_some_and(|it| slice.covers(it))),
        );
        let reached = reach.variables.iter().filter_map(|variable| self.part_of.get(variable));
        let data = self.with_data.iter().take_while(|_| shares_variables);
        let needed: HashSet<_> = reached.chain(&self.with_effects).chain(data).collect();
        let mut positions: Vec<_> = needed.into_iter().flat_map(|part| &self.parts[part]).collect();
        positions.sort_unstable();
        slice.steps = positions.into_iter().map(|&position| self.steps[position]).collect();
        slice
    }
}

impl Slice<'_> {
    pub(super) fn covers(&self, function: FunctionId) -> bool {
        self.parts.constructors.contains(&function)
    }

    /// The instructions of the slice.
    pub(super) fn size(&self) -> u64 {
        self.steps.iter().map(|step| step.size).sum()
    }

    /// Those of `root`, with the slice for each call of a constructor.
    pub(super) fn size_of_caller(&self, source: Source, root: FunctionId) -> u64 {
        let whole = |function| source.callees.known_size(function) as u64;
        let called = source.module[root].insts.iter().filter_map(|inst| callee_of(source, inst));
        called
            .filter(|&callee| self.covers(callee))
            .fold(whole(root), |size, callee| size - whole(callee) + self.size())
    }
}

fn callee_of(source: Source, inst: InstId) -> Option<FunctionId> {
    if let InstKind::Call(call) = &source.module[inst].kind { source.callees.resolve(call.callee) } else { None }
}

fn steps_of(source: Source, constructor: FunctionId) -> Vec<Step> {
    let function = &source.module[constructor];
    let size_of = |function| source.callees.known_size(function) as u64;
    let mut insts = function.insts.iter();
    if function.blocks.len() > 1
        || !insts.next_back().is_some_and(|last| matches!(source.module[last].kind, InstKind::Return(_)))
    {
        return vec![Step { constructor, inst: None, size: size_of(constructor) }];
    }
    insts
        .map(|inst| Step { constructor, inst: Some(inst), size: 1 + callee_of(source, inst).map_or(0, size_of) })
        .collect()
}

fn starts_with_handle(module: &Module, ty: TypeId) -> bool {
    let first_part = |&ty: &TypeId| match module[ty] {
        Type::Array { element, len: 1.. } => Some(element),
        _ => module.types.fields(ty)?.first().copied(),
    };
    let mut nested = std::iter::successors(Some(ty), first_part).take(crate::diagnostic::NESTING as usize);
    nested.any(|ty| matches!(module[ty], Type::Target { name, .. } if module[name] != *b"dx.Padding" && module[name] != *b"dx.Layout"))
}

/// What some instructions touch, with all that they call.
struct Reach<'a> {
    source: Source<'a>,
    /// Those that can change.
    variables: Vec<GlobalId>,
    has_effects: bool,
    seen: HashSet<ConstId>,
}

impl<'a> Reach<'a> {
    fn new(source: Source<'a>) -> Self {
        Self { source, variables: Vec::new(), has_effects: false, seen: HashSet::new() }
    }

    fn add(&mut self, insts: impl IntoIterator<Item = InstId>) {
        let Source { module, callees, .. } = self.source;
        let mut pending: Vec<_> = insts.into_iter().collect();
        let mut entered = HashSet::new();
        while let Some(inst) = pending.pop() {
            let kind = &module[inst].kind;
            match callee_of(self.source, inst).map(|callee| (callee, callees.kind(callee))) {
                Some((callee, Callee::Defined)) if entered.insert(callee) => {
                    pending.extend(module[callee].insts.iter())
                }
                Some((_, Callee::Defined)) => {}
                Some((_, Callee::Intrinsic(intrinsic))) => self.has_effects |= !only_sets_variables(intrinsic),
                _ => self.has_effects |= matches!(kind, InstKind::Call(_) | InstKind::Fence(_) | InstKind::Unreachable),
            }
            module.for_each_operand(kind, |operand| {
                if let Value::Const(constant) = operand {
                    self.add_constant(constant)
                }
            });
        }
    }

    fn add_constant(&mut self, constant: ConstId) {
        let Source { module, members, .. } = self.source;
        let mut pending: smallvec::SmallVec<[_; 4]> = smallvec::smallvec![constant];
        while let Some(constant) = pending.pop() {
            match module[constant].kind {
                ConstKind::Int(_) | ConstKind::Float(_) => {}
                _ if !self.seen.insert(constant) => {}
                ConstKind::Global(global) => {
                    // A member of a constant buffer is read through the buffer's handle.
                    let variable = members.by_global.get(&global).map_or(global, |member| member.buffer);
                    self.variables.extend(Some(variable).filter(|&variable| !module[variable].is_constant));
                    self.has_effects |=
                        matches!(module[module[constant].ty], Type::Pointer { space: GROUP_SHARED_SPACE, .. });
                }
                ConstKind::Alias(alias) => pending.push(module[alias].target),
                kind => module.for_each_constant_operand(kind, |operand| pending.push(operand)),
            }
        }
    }
}

fn only_sets_variables(intrinsic: Intrinsic) -> bool {
    use Intrinsic::{DebugDeclare, DebugValue, Float, Identity, Ignored, Integer, Zero};
    matches!(
        intrinsic,
        Ignored
            | DebugValue
            | DebugDeclare
            | Identity
            | Zero
            | Integer(_)
            | Float(_)
            | Intrinsic::Memory(Memory::Copy | Memory::Move | Memory::Fill)
            | Intrinsic::Resource(Resource::FromBinding | Resource::FromImplicitBinding)
    )
}

/// Union-find. Each item has the position of another in its set, and the lowest has its own.
struct DisjointSets(Vec<usize>);

impl DisjointSets {
    fn find(&mut self, mut item: usize) -> usize {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    fn join(&mut self, one: usize, other: usize) {
        let [one, other] = [self.find(one), self.find(other)];
        self.0[one.max(other)] = one.min(other);
    }
}
