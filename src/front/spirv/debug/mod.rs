//! Records calls, variables and their values, if debug info is wanted. Nothing here builds anything, so the code stays the
//! same.
//!
//! A variable gets its name from `DebugDeclare` or `DebugValue`, or from `OpName` in a module without those. One in memory
//! is *bound* to its bytes, and follows the stores and loads that go there.

mod locate;
mod types;

use hashbrown::HashMap;
pub(crate) use locate::locate;
use smallvec::SmallVec;

use super::context::{Context, Operand};
use super::memory;
use crate::arena::List;
use crate::diagnostic::Origin;
use crate::front::common::layout::Leaf;
use crate::front::common::timeline::{Event, Timeline};
use crate::shader::{
    Builder, DebugTable, News, Note, Piece, Scope, ScopeId, ScopeKind, Shader, SlotId, SourceTypeId, SourceVariable,
    SourceVariableId, Subject, Value,
};
use crate::spirv::grammar::NonsemanticShaderDebuginfo100Op as DebugOp;
use crate::spirv::{GLOBAL, Id, Instruction, Module, Opcode, TypeId, origin};

/// A larger variable is left out.
const MOST_SCALARS: u32 = 256;
/// Past this, no more is recorded, and all variables are left out.
const MOST_EVENTS: usize = 1 << 22;

/// The bytes of a slot that a variable names.
#[derive(Clone, Copy)]
struct Binding {
    variable: SourceVariableId,
    start: u32,
    leaves: List<Leaf>,
}

pub(super) struct Recorder<'a> {
    module: &'a Module,
    table: DebugTable,
    timeline: Timeline,
    types: HashMap<TypeId, SourceTypeId>,
    /// The function's scope, and those of the open calls, in rising order.
    scopes: Vec<ScopeId>,
    bindings: HashMap<SlotId, SmallVec<[Binding; 1]>>,
    /// By the call, and by the `DebugLocalVariable` or the id that has the name.
    variables: HashMap<(ScopeId, Id), SourceVariableId>,
    /// Whether the rest of this function gets only lines.
    is_muted: bool,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(module: &'a Module) -> Self {
        Self {
            module,
            table: DebugTable::default(),
            timeline: Timeline::default(),
            types: HashMap::new(),
            scopes: Vec::new(),
            bindings: HashMap::new(),
            variables: HashMap::new(),
            is_muted: false,
        }
    }

    /// Makes the origins of the function that was built last the numbers of sites.
    pub(super) fn end_function(&mut self, shader: &mut Shader) {
        self.timeline.end_function(shader, &mut self.table, self.scopes[0]);
        self.scopes.clear();
        self.is_muted = false;
    }

    pub(super) fn finish(mut self) -> DebugTable {
        if self.timeline.len() >= MOST_EVENTS {
            self.table.notes.clear();
        }
        self.timeline.finish(&mut self.table);
        self.table
    }

    fn open_scope(&mut self, function: Id, called_at: Origin) -> ScopeId {
        // glslang appends the types of the parameters.
        let name = self.module.name(function).split('(').next().unwrap_or_default().to_owned();
        let name = if name.is_empty() { format!("function{function}") } else { name };
        let kind = ScopeKind::Function { definition: function as usize, name, called_at };
        let place = origin(self.module.definition(function).at);
        let scope = self.table.scopes.push(Scope { parent: self.scopes.last().copied(), place, kind });
        self.scopes.push(scope);
        scope
    }

    fn note(&mut self, b: &mut Builder, variable: SourceVariableId, leaf: Leaf, value: Value, is_store: bool) {
        let number = self.timeline.len() as u32;
        let piece = Some(Piece { offset: leaf.offset as u32, size: leaf.bits });
        let news = if is_store { News::Written(number) } else { News::Read(number) };
        b.debug_value(number, value);
        self.timeline.add(b, Event::Note(Note { subject: Subject { variable, piece }, news }));
    }
}

/// The recorder, unless it has nothing to record here.
fn active<'r, 'a>(recorder: &'r mut Option<Recorder<'a>>) -> Option<&'r mut Recorder<'a>> {
    recorder
        .as_mut()
        .filter(|recorder| !recorder.is_muted && !recorder.scopes.is_empty() && recorder.timeline.len() < MOST_EVENTS)
}

/// A function of the shader starts, as this one of the module.
pub(super) fn begin(cx: &mut Context, function: Id) {
    cx.shared.debug.iter_mut().for_each(|recorder| _ = recorder.open_scope(function, Origin::default()));
}

/// For code in which several invocations take turns, so that neither calls nest nor variables have one value.
pub(super) fn keep_to_lines(cx: &mut Context) {
    cx.shared.debug.iter_mut().for_each(|recorder| recorder.is_muted = true);
}

/// A call has begun, and its parameters have their values.
pub(super) fn enter(cx: &mut Context, function: Id) {
    let Some(recorder) = active(&mut cx.shared.debug) else { return };
    let scope = recorder.open_scope(function, cx.b.origin);
    recorder.timeline.add(&cx.b, Event::Scope(scope));
    let module = cx.module;
    let head = module.instructions(module.definition(function).at).take_while(|inst| inst.op != Opcode::Label);
    for (number, parameter) in (1..).zip(head.filter(|inst| inst.op == Opcode::FunctionParameter)) {
        if let Some(operand) = cx.thread.values[module.number(parameter.result)].filter(|_| !module.has_debug_info) {
            follow(cx, parameter.result, module.name(parameter.result), Some(number), operand);
        }
    }
}

pub(super) fn leave(cx: &mut Context) {
    if let Some(recorder) = active(&mut cx.shared.debug)
        && let [.., caller, _] = recorder.scopes[..]
    {
        recorder.scopes.pop();
        recorder.timeline.add(&cx.b, Event::Scope(caller));
    }
}

/// A variable has been made. As in DXC's output, a private one is the entry point's `global.NAME`.
#[inline]
pub(super) fn variable(cx: &mut Context, id: Id, pointer: Operand) {
    if cx.shared.debug.is_none() {
        return;
    }
    let name = cx.module.name(id);
    if cx.module.definition(id).block == GLOBAL && !name.is_empty() {
        follow(cx, id, format!("global.{name}"), None, pointer);
    } else if !cx.module.has_debug_info {
        follow(cx, id, name, None, pointer);
    }
}

/// An instruction of the non-semantic debug info. One that makes no sense is passed over.
pub(super) fn instruction(cx: &mut Context, inst: &Instruction) {
    let module = cx.module;
    let Some((recorder, (op, inst))) = active(&mut cx.shared.debug).zip(module.debug_instruction(*inst)) else {
        return;
    };
    let described =
        inst.operands.first().map(|&id| module.definition(id)).filter(|definition| definition.op != Opcode::Nop);
    match (
        op,
        inst.operands,
        described.and_then(|definition| module.debug_instruction(module.instruction(definition.at))),
    ) {
        (DebugOp::DebugFunctionDefinition, _, Some((DebugOp::DebugFunction, function))) => {
            recorder
                .scopes
                .last()
                .into_iter()
                .for_each(|&scope| recorder.table.scopes[scope].place = origin(function.at));
        }
        (
            DebugOp::DebugDeclare | DebugOp::DebugValue,
            &[local, subject, _],
            Some((DebugOp::DebugLocalVariable, declared)),
        ) => {
            let name = declared.operands.first().map(|&name| module.string(name)).unwrap_or_default();
            let parameter = declared.operands.get(7).and_then(|&number| module.literal(number));
            if let Ok(operand) = cx.operand_of(subject) {
                follow(cx, local, name, parameter, operand);
            }
        }
        _ => {}
    }
}

/// Lists the variable that `id` stands for, and binds it to what a pointer leads to, or else notes the value.
fn follow(cx: &mut Context, id: Id, name: String, parameter: Option<u32>, operand: Operand) -> Option<()> {
    let pointee = memory::pointee(cx, operand).ok();
    let address = memory::address(cx, operand).ok().map(|(address, _)| address);
    let ty = pointee.unwrap_or(operand.ty);
    let all_types = &mut cx.shared.types;
    let is_shown =
        !name.is_empty() && !all_types[ty].has_tokens && (1..=MOST_SCALARS).contains(&all_types.shape(ty).scalars);
    let recorder = active(&mut cx.shared.debug).filter(|_| is_shown)?;
    let leaves = all_types.leaves(ty).ok()?;
    let scope = *recorder.scopes.last()?;
    let described = types::describe(cx.module, all_types, &mut recorder.table.types, &mut recorder.types, ty);
    let listed = SourceVariable { name, place: origin(cx.module.definition(id).at), scope, ty: described, parameter };
    let variable = *recorder.variables.entry((scope, id)).or_insert_with(|| recorder.table.variables.push(listed));
    if recorder.table.variables[variable].ty != described {
        return None;
    }
    if pointee.is_none() {
        for (&leaf, &value) in all_types.shapes[leaves].iter().zip(&cx.pool[operand.range()]) {
            recorder.note(&mut cx.b, variable, leaf, value, true);
        }
        return Some(());
    }
    let place = Some(cx.b.function().place(address?)).filter(|place| place.dynamic.is_none())?;
    let bindings = recorder.bindings.entry(cx.b.function().slot_of(place.root)?).or_default();
    bindings.retain(|binding| binding.variable != variable);
    bindings.push(Binding { variable, start: place.offset, leaves });
    Some(())
}

/// The scalars of `value` have been stored at `address`, or loaded from there.
#[inline]
pub(super) fn access(cx: &mut Context, address: Value, touched: List<Leaf>, value: Operand, is_store: bool) {
    if cx.shared.debug.is_some() {
        record_access(cx, address, touched, value, is_store);
    }
}

fn record_access(cx: &mut Context, address: Value, touched: List<Leaf>, value: Operand, is_store: bool) -> Option<()> {
    let recorder = active(&mut cx.shared.debug)?;
    let place = cx.b.function().place(address);
    let bindings = recorder.bindings.get_mut(&cx.b.function().slot_of(address)?)?;
    bindings.retain(|binding| recorder.scopes.binary_search(&recorder.table.variables[binding.variable].scope).is_ok());
    let shapes = &cx.shared.types.shapes;
    for Binding { variable, start, leaves } in bindings.clone() {
        if place.dynamic.is_some() {
            let forgotten = Note { subject: Subject { variable, piece: None }, news: News::Unknown };
            is_store.then(|| recorder.timeline.add(&cx.b, Event::Note(forgotten)));
            continue;
        }
        for (leaf, &scalar) in shapes[touched].iter().zip(&cx.pool[value.range()]) {
            let within = place.offset.wrapping_add(leaf.start()).wrapping_sub(start);
            if let Ok(index) = shapes[leaves].binary_search_by_key(&within, |own| own.start()) {
                recorder.note(&mut cx.b, variable, shapes[leaves][index], scalar, is_store);
            }
        }
    }
    Some(())
}
