//! Records scopes, variables and their values, if debug info is wanted. Nothing here builds anything, so the code stays the
//! same.
//!
//! A variable that is only a name for a value is noted once. One in memory is *bound* to its bytes, and follows the stores
//! and loads that go there. An `out` parameter may be bound to the same bytes as its argument.

mod types;

use hashbrown::HashMap;
use smallvec::SmallVec;

use self::types::{Described, Describer};
use super::place::{Memory, Owner, Place};
use super::{Checked, Walk, origin_of};
use crate::arena::{Arena, List};
use crate::diagnostic::Origin;
use crate::front::common::layout::{Leaf, Shapes};
use crate::front::common::timeline::{Event, Timeline};
use crate::hlsl::tree::{FunctionId, Stmt, StmtId, Storage, VariableId};
use crate::shader::{
    Builder, DebugTable, News, Note, Scope, ScopeId, ScopeKind, Shader, SlotId, SourceVariable, SourceVariableId,
    Subject, Value, Values,
};

/// A larger variable is left out.
const MOST_SCALARS: u32 = 256;
/// Past this, all variables are left out.
const MOST_EVENTS: usize = 1 << 22;

/// A variable of one call, which the table lists.
#[derive(Clone)]
struct Followed {
    id: SourceVariableId,
    described: Described,
}

/// The bytes of a slot that a variable names.
struct Binding {
    variable: Followed,
    start: u32,
    leaves: List<Leaf>,
}

#[derive(Clone, Copy)]
struct Call {
    scope: ScopeId,
    body: Option<StmtId>,
}

pub(super) struct Recorder<'a> {
    source: Checked<'a>,
    /// The scope of the function being built.
    entry: ScopeId,
    table: DebugTable,
    timeline: Timeline,
    describer: Describer<'a>,
    scope: ScopeId,
    is_open: Arena<ScopeId, bool>,
    calls: Vec<Call>,
    /// The rounds of an unrolled loop share their blocks and their variables.
    blocks: HashMap<(ScopeId, StmtId), ScopeId>,
    variables: HashMap<(ScopeId, VariableId), Followed>,
    bindings: HashMap<SlotId, SmallVec<[Binding; 1]>>,
    /// What a copy was made of, until the code that may write to it begins.
    copies: HashMap<SlotId, Values>,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(source: Checked<'a>) -> Self {
        Self {
            source,
            entry: ScopeId::new(0),
            table: DebugTable::default(),
            timeline: Timeline::default(),
            describer: Describer::new(source),
            scope: ScopeId::new(0),
            is_open: Arena::default(),
            calls: Vec::new(),
            blocks: HashMap::new(),
            variables: HashMap::new(),
            bindings: HashMap::new(),
            copies: HashMap::new(),
        }
    }

    pub(super) fn begin_function(&mut self, id: FunctionId) {
        self.entry = self.add_scope(function_scope(self.source, id, None, Origin::default()));
        self.is_open[self.entry] = true;
        self.scope = self.entry;
    }

    pub(super) fn end_function(&mut self, shader: &mut Shader) {
        self.is_open[self.entry] = false;
        self.timeline.end_function(shader, &mut self.table, self.entry);
    }

    pub(super) fn finish(mut self) -> DebugTable {
        let is_whole = self.timeline.len() < MOST_EVENTS;
        self.timeline.finish(&mut self.table);
        self.table.types = self.describer.types;
        if !is_whole {
            self.table.notes.clear();
        }
        self.table
    }

    fn add_scope(&mut self, scope: Scope) -> ScopeId {
        self.is_open.push(false);
        self.table.scopes.push(scope)
    }

    fn enter(&mut self, b: &Builder, scope: ScopeId) {
        self.is_open[scope] = true;
        self.scope = scope;
        self.timeline.add(b, Event::Scope(scope));
    }

    fn leave(&mut self, b: &Builder) {
        if let Some(parent) = self.table.scopes[self.scope].parent {
            self.is_open[self.scope] = false;
            self.enter(b, parent);
        }
    }

    /// The call to which a variable belongs.
    fn owner(&self, id: VariableId) -> ScopeId {
        self.calls.last().filter(|_| !self.is_static(id)).map_or(self.entry, |call| call.scope)
    }

    fn is_static(&self, id: VariableId) -> bool {
        matches!(self.source.tree[id].storage, Storage::Static | Storage::StaticLocal)
    }

    fn followed(&self, id: VariableId) -> Option<Followed> {
        self.variables.get(&(self.owner(id), id)).cloned()
    }

    /// Lists a variable, unless it cannot be shown. As in DXC's output, a static one is the entry point's `global.NAME`.
    fn list(&mut self, id: VariableId, parameter: Option<u32>) {
        let Checked { tree, symbols, .. } = self.source;
        let variable = &tree[id];
        if tree.types.contents(variable.ty).leaves > MOST_SCALARS || self.timeline.len() >= MOST_EVENTS {
            return;
        }
        let Some(described) = self.describer.describe(variable.ty) else { return };
        let name = symbols.text(variable.name);
        let (name, scope) =
            if self.is_static(id) { (format!("global.{name}"), self.entry) } else { (name.into(), self.scope) };
        let listed = SourceVariable { name, place: origin_of(variable.at), scope, ty: described.ty, parameter };
        let followed = Followed { id: self.table.variables.push(listed), described };
        self.variables.insert((self.owner(id), id), followed);
    }
}

fn function_scope(source: Checked, id: FunctionId, parent: Option<ScopeId>, called_at: Origin) -> Scope {
    let function = &source.tree[id];
    let name = source.symbols.text(function.name).to_owned();
    Scope {
        parent,
        place: origin_of(function.at),
        kind: ScopeKind::Function { definition: id.index(), name, called_at },
    }
}

/// [`News::Written`] or [`News::Read`].
type Way = fn(u32) -> News;

impl Followed {
    fn note(&self, timeline: &mut Timeline, b: &mut Builder, leaf: usize, value: Value, way: Way) {
        if let Some(&piece @ Some(_)) = self.described.pieces.get(leaf)
            && timeline.len() < MOST_EVENTS
        {
            let number = timeline.len() as u32;
            b.debug_value(number, value);
            timeline.add(b, Event::Note(Note { subject: Subject { variable: self.id, piece }, news: way(number) }));
        }
    }

    fn note_all(&self, timeline: &mut Timeline, b: &mut Builder, values: &[Value], way: Way) {
        for (leaf, &value) in values.iter().enumerate().take(self.described.pieces.len()) {
            self.note(timeline, b, leaf, value, way);
        }
    }

    fn forget(&self, timeline: &mut Timeline, b: &Builder) {
        let subject = Subject { variable: self.id, piece: None };
        timeline.add(b, Event::Note(Note { subject, news: News::Unknown }));
    }
}

impl Walk<'_, '_> {
    /// A function's body is about to be walked, and its parameters have their places.
    pub(super) fn debug_call(&mut self, id: FunctionId) {
        let Some(debug) = &mut self.debug else { return };
        if id != self.source.entry {
            let scope = debug.add_scope(function_scope(debug.source, id, Some(debug.scope), self.b.origin));
            debug.enter(&self.b, scope);
        }
        if let Some(Place::Memory(object)) = self.this
            && let Some((slot, _)) = slot_and_offset(&self.b, object)
        {
            debug.copies.remove(&slot);
        }
        let function = &self.tree[id];
        debug.calls.push(Call { scope: debug.scope, body: function.body });
        (1..).zip(function.parameters.iter()).for_each(|(number, parameter)| debug.list(parameter, Some(number)));
        function.parameters.iter().for_each(|parameter| self.debug_place(parameter));
    }

    pub(super) fn debug_return(&mut self) {
        if let Some(debug) = &mut self.debug {
            debug.calls.pop();
            debug.leave(&self.b);
        }
    }

    /// Walks a block, which is a scope if it declares something and is not all of a function.
    #[inline]
    pub(super) fn in_debug_scope<T>(&mut self, block: StmtId, walk: impl FnOnce(&mut Self) -> T) -> T {
        let is_scope = self.debug.is_some() && self.enter_block(block).is_some();
        let result = walk(self);
        if is_scope && let Some(debug) = &mut self.debug {
            debug.leave(&self.b);
        }
        result
    }

    fn enter_block(&mut self, block: StmtId) -> Option<()> {
        let tree = self.tree;
        let debug =
            self.debug.as_mut().filter(|debug| debug.calls.last().is_some_and(|call| call.body != Some(block)))?;
        let Stmt::Block(statements) = tree[block] else { return None };
        let first = tree[statements].iter().find_map(|&statement| match tree[statement] {
            Stmt::Declare(variable) => Some(tree[variable].at),
            _ => None,
        })?;
        let parent = debug.scope;
        let scope = debug.blocks.get(&(parent, block)).copied().unwrap_or_else(|| {
            let kind = ScopeKind::Block { definition: block.index() };
            debug.add_scope(Scope { parent: Some(parent), place: origin_of(first), kind })
        });
        debug.blocks.insert((parent, block), scope);
        debug.enter(&self.b, scope);
        Some(())
    }

    /// A local variable starts to live.
    pub(super) fn debug_declare(&mut self, id: VariableId) {
        let Some(debug) = self.debug.as_mut().filter(|debug| !debug.is_static(id)) else { return };
        match debug.followed(id) {
            Some(earlier) => earlier.forget(&mut debug.timeline, &self.b),
            None => debug.list(id, None),
        }
    }

    /// A variable has got its place.
    pub(super) fn debug_place(&mut self, id: VariableId) {
        let Some(debug) = &mut self.debug else { return };
        if debug.is_static(id) && debug.followed(id).is_none() {
            debug.list(id, None);
        }
        let Some(variable) = debug.followed(id) else { return };
        match self.variables[id] {
            Some(Place::Held(start)) => {
                variable.note_all(&mut debug.timeline, &mut self.b, &self.held[start..], News::Written);
            }
            Some(Place::Memory(memory)) => {
                let Some((slot, Some(start))) = slot_and_offset(&self.b, memory) else { return };
                let Ok(leaves) = self.layouts.shapes.leaves(memory.shape) else { return };
                if let Some(values) = debug.copies.get(&slot).filter(|values| values.len() == leaves.len()) {
                    variable.note_all(&mut debug.timeline, &mut self.b, values, News::Written);
                }
                if memory.owner != Owner::Nobody {
                    debug.copies.remove(&slot);
                }
                debug.bindings.entry(slot).or_default().push(Binding { variable, start, leaves });
            }
            _ => {}
        }
    }

    /// A name for a constant is being used.
    pub(super) fn debug_constant(&mut self, id: VariableId, values: &[Value]) {
        if let Some(debug) = &mut self.debug
            && let Some(variable) = debug.followed(id)
        {
            variable.note_all(&mut debug.timeline, &mut self.b, values, News::Read);
        }
    }

    /// New memory has been filled with `values`.
    pub(super) fn debug_copy(&mut self, memory: Memory, values: &[Value]) {
        if let Some(debug) = self.debug.as_mut().filter(|_| values.len() <= MOST_SCALARS as usize)
            && let Some(slot) = self.b.function().slot_of(memory.pointer)
        {
            debug.copies.insert(slot, values.into());
        }
    }

    #[inline]
    pub(super) fn debug_store(&mut self, memory: Memory, leaves: Leaves, values: &[Value]) {
        if let Some(debug) = &mut self.debug {
            debug.access(&mut self.b, &self.layouts.shapes, Access { memory, leaves, values, is_store: true });
        }
    }

    #[inline]
    pub(super) fn debug_load(&mut self, memory: Memory, leaves: Leaves, values: Values) -> Values {
        if let Some(debug) = &mut self.debug {
            debug.access(
                &mut self.b,
                &self.layouts.shapes,
                Access { memory, leaves, values: &values, is_store: false },
            );
        }
        values
    }
}

/// The leaves that a load or a store touches.
pub(super) enum Leaves<'a> {
    All(List<Leaf>),
    Picked(&'a [Leaf]),
}

struct Access<'a> {
    memory: Memory,
    leaves: Leaves<'a>,
    values: &'a [Value],
    is_store: bool,
}

/// The offset is `None` if it is computed at run time.
fn slot_and_offset(b: &Builder, memory: Memory) -> Option<(SlotId, Option<u32>)> {
    let place = b.function().place(memory.pointer);
    Some((b.function().slot_of(memory.pointer)?, place.dynamic.is_none().then_some(place.offset)))
}

impl Recorder<'_> {
    fn access(&mut self, b: &mut Builder, shapes: &Shapes, Access { memory, leaves, values, is_store }: Access) {
        let Some((slot, offset)) = slot_and_offset(b, memory) else { return };
        let Some(bindings) = self.bindings.get_mut(&slot) else { return };
        bindings.retain(|binding| self.is_open[self.table.variables[binding.variable.id].scope]);
        let touched = match leaves {
            Leaves::All(all) => &shapes[all],
            Leaves::Picked(picked) => picked,
        };
        let way: Way = if is_store { News::Written } else { News::Read };
        for Binding { variable, start, leaves } in bindings {
            let Some(offset) = offset else {
                if is_store {
                    variable.forget(&mut self.timeline, b);
                }
                continue;
            };
            for (leaf, &value) in touched.iter().zip(values) {
                let within = offset.wrapping_add(leaf.start()).wrapping_sub(*start);
                if let Ok(index) = shapes[*leaves].binary_search_by_key(&within, |own| own.start()) {
                    variable.note(&mut self.timeline, b, index, value, way);
                }
            }
        }
    }
}
