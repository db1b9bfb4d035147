//! Makes the sites and the notes of a [`DebugTable`] from what a walk has recorded beside the function that it built.
//!
//! A note must hold by whichever path it is reached. So a block starts by forgetting what was written since its dominator
//! ended, and a loop what it writes itself. The next read of a variable makes it known again.
//!
//! ```text
//! x = 1;            x is written: 1
//! if (c) x = 2;     x is written: 2
//!                   x is unknown
//! y = x + 1;        x is read: the phi or the select
//! ```

use hashbrown::{HashMap, HashSet};

use crate::arena::Arena;
use crate::diagnostic::Origin;
use crate::shader::{
    BlockId, Builder, DebugTable, Function, News, Note, ScopeId, ScopeKind, Shader, Site, SourceVariableId, Subject,
};

/// How far the builder has got.
#[derive(Clone, Copy)]
struct Moment {
    insts: usize,
    /// How many blocks have their exits.
    exits: usize,
}

#[derive(Clone, Copy)]
pub(crate) enum Event {
    Note(Note),
    /// What follows lies in this scope, which is a child or the parent of the one before.
    Scope(ScopeId),
}

#[derive(Default)]
pub(crate) struct Timeline {
    /// Those of the function being built.
    events: Vec<(Moment, Event)>,
    earlier_events: usize,
    /// How many resources have sites.
    placed_resources: usize,
    /// Whether some notes are missing, since they would have cost too much.
    is_partial: bool,
}

impl Timeline {
    pub(crate) fn len(&self) -> usize {
        self.earlier_events + self.events.len()
    }

    pub(crate) fn add(&mut self, b: &Builder, event: Event) {
        let function = b.function();
        let exits = function.order.len() - usize::from(b.is_open());
        // A block that has ended with a jump may go on after all.
        for (moment, _) in self.events.iter_mut().rev().take_while(|(moment, _)| moment.exits > exits) {
            moment.exits = exits;
        }
        self.events.push((Moment { insts: function.insts.len(), exits }, event));
    }

    /// Adds to `table` what has been recorded for the function that was built last, whose scope is `scope`. Makes each origin
    /// of that function, and of the resources that it has declared, the number of a site.
    pub(crate) fn end_function(&mut self, shader: &mut Shader, table: &mut DebugTable, scope: ScopeId) {
        let Some(function) = shader.functions.last_mut() else { return };
        let mut replay = Replay {
            events: &self.events,
            next: 0,
            scope,
            open: HashSet::from([scope]),
            written: Vec::new(),
            known: HashMap::new(),
            forgotten_at: HashMap::new(),
            budget: DebugTable::budget(self.events.len(), function.insts.len()),
            table,
        };
        function.header.origin = replay.site(function.header.origin);
        for resource in &mut shader.resources.items_mut()[self.placed_resources..] {
            resource.origin = replay.site(resource.origin);
        }
        replay.run(function);
        self.is_partial |= replay.budget == 0;
        self.placed_resources = shader.resources.len();
        self.earlier_events += self.events.len();
        self.events.clear();
    }

    /// After the last function.
    pub(crate) fn finish(self, table: &mut DebugTable) {
        if self.is_partial {
            table.notes.clear();
        }
    }
}

/// Where a note was made.
#[derive(Clone, Copy)]
struct Noted {
    block: BlockId,
    /// Counted from 1.
    number: usize,
}

/// A write that a later block may have to forget.
struct Write {
    event: usize,
    subject: Subject,
}

struct Replay<'a> {
    table: &'a mut DebugTable,
    events: &'a [(Moment, Event)],
    next: usize,
    scope: ScopeId,
    open: HashSet<ScopeId>,
    /// In the order of the events.
    written: Vec<Write>,
    /// The last note on each piece, if that gave it a value.
    known: HashMap<Subject, Noted>,
    /// The number of the last note that made all of a variable unknown.
    forgotten_at: HashMap<SourceVariableId, usize>,
    budget: usize,
}

impl Replay<'_> {
    fn run(&mut self, function: &mut Function) {
        let mut positions = Arena::filled(function.blocks.len(), 0);
        function.order.iter().enumerate().for_each(|(position, &block)| positions[block] = position);
        let events = self.events;
        let events_until_end = |block: BlockId| events.partition_point(|(moment, _)| moment.exits <= positions[block]);
        for position in 0..function.order.len() {
            let block = function.order[position];
            self.forget_since(events_until_end(function[block].dominator), block);
            let loop_end = function.incoming(block).map(|edge| events_until_end(function[edge].from)).max();
            self.forget_until(loop_end.unwrap_or(0), block);
            for value in function[block].insts.iter() {
                let count = events[self.next..].iter().take_while(|(moment, _)| moment.insts <= value.index()).count();
                self.play_until(self.next + count, function, block);
                function.insts[value].origin = self.site(function[value].origin);
            }
            self.play_until(events_until_end(block), function, block);
            function.blocks[block].origin = self.site(function[block].origin);
        }
    }

    fn site(&mut self, place: Origin) -> Origin {
        let scope = &self.table.scopes[self.scope];
        // Until a callee's first expression, the builder is still at the call.
        let is_at_call = matches!(scope.kind, ScopeKind::Function { called_at, .. } if called_at == place);
        let scope = scope.parent.filter(|_| is_at_call).unwrap_or(self.scope);
        let site = Site { place, scope, notes: self.table.notes.len() as u32 };
        if self.table.sites.last() != Some(&site) {
            self.table.sites.push(site);
        }
        Origin(self.table.sites.len() as u32 - 1)
    }

    fn play_until(&mut self, end: usize, function: &Function, block: BlockId) {
        while self.next < end {
            match self.events[self.next].1 {
                Event::Scope(scope) => {
                    if self.table.scopes[scope].parent != Some(self.scope) {
                        self.open.remove(&self.scope);
                    }
                    self.open.insert(scope);
                    self.scope = scope;
                }
                Event::Note(note @ Note { subject, news: News::Read(_) }) => {
                    let forgotten_at = self.forgotten_at.get(&subject.variable).copied().unwrap_or(0);
                    let still_holds =
                        |noted: &Noted| noted.number > forgotten_at && function.dominates(noted.block, block);
                    if !self.known.get(&subject).is_some_and(still_holds) {
                        self.note(note, block);
                    }
                }
                Event::Note(note) => {
                    self.written.push(Write { event: self.next, subject: note.subject });
                    self.note(note, block);
                }
            }
            self.next += 1;
        }
    }

    fn note(&mut self, note: Note, block: BlockId) {
        self.table.notes.push(note);
        let number = self.table.notes.len();
        match (note.news, note.subject.piece) {
            (_, None) => _ = self.forgotten_at.insert(note.subject.variable, number),
            (News::Unknown, _) => _ = self.known.remove(&note.subject),
            _ => _ = self.known.insert(note.subject, Noted { block, number }),
        }
    }

    /// Whether the budget allows so many more steps.
    fn afford(&mut self, steps: usize) -> bool {
        self.budget = self.budget.saturating_sub(steps);
        self.budget > 0
    }

    /// Forgets what has been written since an event. Only the last write of each subject stays listed.
    fn forget_since(&mut self, event: usize, block: BlockId) {
        let first = self.written.partition_point(|write| write.event < event);
        if !self.afford(self.written.len() - first) {
            return;
        }
        let mut seen = HashSet::new();
        let mut writes: Vec<_> = self.written.drain(first..).rev().collect();
        writes.retain(|write| self.is_in_scope(write.subject) && seen.insert(write.subject));
        for write in writes.into_iter().rev() {
            self.note(Note { subject: write.subject, news: News::Unknown }, block);
            self.written.push(write);
        }
    }

    /// Forgets what will be written before an event, from which an edge leads back to here.
    fn forget_until(&mut self, end: usize, block: BlockId) {
        let coming = self.events.get(self.next..end).unwrap_or_default();
        if !self.afford(coming.len()) {
            return;
        }
        let mut seen = HashSet::new();
        for &(_, event) in coming {
            if let Event::Note(Note { subject, news: News::Written(_) | News::Unknown }) = event
                && self.is_in_scope(subject)
                && seen.insert(subject)
            {
                self.note(Note { subject, news: News::Unknown }, block);
            }
        }
    }

    fn is_in_scope(&self, subject: Subject) -> bool {
        self.open.contains(&self.table.variables[subject.variable].scope)
    }
}
